//! A seat's cursor, and what it puts down.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use strum::VariantArray;

use super::{FULL_BUDGET, Facing, Mode, Spot, Stamp};
use crate::Buttons;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub cursor: Spot,
    pub brush: Brush,
    /// The cells that they may still place, in a duel.
    pub budget: u8,
    /// The live cells of their colour.
    pub cells: u16,
    trigger: Trigger,
}

/// What the fire button puts down. Every snapshot has one for each seat, so in bincode it is one byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Brush {
    /// `None` toggles one cell.
    pub stamp: Option<Stamp>,
    #[serde(default)]
    pub facing: Facing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Trigger {
    Up,
    Pressed,
    Held,
}

impl Player {
    /// A duellist starts with a stamp, because single cells die at once on a running board.
    pub(super) fn new(cursor: Spot, mode: Mode) -> Self {
        let brush = Brush { stamp: (mode != Mode::Sandbox).then_some(Stamp::RPentomino), ..Brush::default() };
        Self { cursor, brush, budget: FULL_BUDGET, cells: 0, trigger: Trigger::Up }
    }

    pub(super) fn steer(&mut self, held: Buttons, size: u8) {
        self.cursor = self.cursor.moved(held.dx(), held.dy(), size);
        self.trigger = match self.trigger {
            _ if !held.has(Buttons::FIRE) => Trigger::Up,
            Trigger::Up => Trigger::Pressed,
            Trigger::Pressed | Trigger::Held => Trigger::Held,
        };
    }

    /// True on the one tick that they press fire.
    pub(super) fn fires(&self) -> bool {
        self.trigger == Trigger::Pressed
    }
}

impl Serialize for Brush {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return Self::serialize(self, serializer);
        }
        let stamp = self.stamp.map_or(0, |stamp| stamp as u8 + 1);
        serializer
            .serialize_u8(stamp << 3 | u8::from(self.facing.mirrored) << 2 | self.facing.quarter_turns & 3)
    }
}

impl<'de> Deserialize<'de> for Brush {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return Self::deserialize(deserializer);
        }
        let byte = u8::deserialize(deserializer)?;
        let stamp = usize::from(byte >> 3).checked_sub(1).map(|index| Stamp::VARIANTS.get(index).copied());
        let stamp = stamp.map(|known| known.ok_or_else(|| D::Error::custom("no such stamp"))).transpose()?;
        Ok(Self { stamp, facing: Facing { quarter_turns: byte & 3, mirrored: byte & 4 != 0 } })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::{self, Format, Payload};

    #[test]
    fn every_brush_survives_both_formats() {
        let brushes: Vec<Brush> =
            (0..=u8::MAX).filter_map(|byte| Payload::Binary(vec![byte]).open().ok()).collect();
        assert_eq!(brushes.len(), 8 * (Stamp::VARIANTS.len() + 1));
        for (brush, format) in brushes.into_iter().flat_map(|brush| Format::ALL.map(|format| (brush, format)))
        {
            assert_eq!(codec::pack(format, &brush).open::<Brush>().unwrap(), brush);
        }
    }
}
