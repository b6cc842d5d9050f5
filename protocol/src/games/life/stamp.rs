//! Well-known patterns that a player can put down whole.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Board, Spot};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "kebab-case")]
pub enum Stamp {
    Glider,
    Spaceship,
    RPentomino,
    Acorn,
    Block,
    Beehive,
    Blinker,
    Pulsar,
    GliderGun,
}

/// One of the eight ways to lay a stamp down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Facing {
    /// Clockwise, after any mirroring.
    pub quarter_turns: u8,
    pub mirrored: bool,
}

impl Stamp {
    pub fn population(self) -> usize {
        self.picture().matches('O').count()
    }

    /// Its cells when centred on `at`, and moved in from the edge if need be, so that it is never
    /// cropped. Empty if the living area is too small for it.
    pub fn cells(self, facing: Facing, at: Spot, board: &Board) -> Vec<(usize, usize)> {
        let rows = self.picture().split_whitespace().zip(0..);
        let drawn = rows.flat_map(|(row, y)| row.match_indices('O').map(move |(x, _)| (x as i32, y)));
        let (xs, ys): (Vec<_>, Vec<_>) = drawn.map(|cell| facing.turn(cell)).unzip();
        let placed = centre(&xs, at.x, board.columns()).zip(centre(&ys, at.y, board.rows()));
        placed.map(|(xs, ys)| xs.into_iter().zip(ys).collect()).unwrap_or_default()
    }

    fn picture(self) -> &'static str {
        match self {
            Self::Glider => ".O. ..O OOO",
            Self::Spaceship => "O..O. ....O O...O .OOOO",
            Self::RPentomino => ".OO OO. .O.",
            Self::Acorn => ".O..... ...O... OO..OOO",
            Self::Block => "OO OO",
            Self::Beehive => ".OO. O..O .OO.",
            Self::Blinker => "OOO",
            Self::Pulsar => {
                "..OOO...OOO..
                 .............
                 O....O.O....O
                 O....O.O....O
                 O....O.O....O
                 ..OOO...OOO..
                 .............
                 ..OOO...OOO..
                 O....O.O....O
                 O....O.O....O
                 O....O.O....O
                 .............
                 ..OOO...OOO.."
            }
            Self::GliderGun => {
                "........................O...........
                 ......................O.O...........
                 ............OO......OO............OO
                 ...........O...O....OO............OO
                 OO........O.....O...OO..............
                 OO........O...O.OO....O.O...........
                 ..........O.....O.......O...........
                 ...........O...O....................
                 ............OO......................"
            }
        }
    }
}

impl Facing {
    fn turn(self, (x, y): (i32, i32)) -> (i32, i32) {
        (0..self.quarter_turns % 4).fold((if self.mirrored { -x } else { x }, y), |(x, y), _| (-y, x))
    }
}

/// Moves `offsets` along one axis so that they lie around `at` and within `area`.
fn centre(offsets: &[i32], at: u8, area: Range<usize>) -> Option<Vec<usize>> {
    let (least, most) = (*offsets.iter().min()?, *offsets.iter().max()?);
    let length = (most - least) as usize + 1;
    let slack = area.len().checked_sub(length)?;
    let start = usize::from(at).saturating_sub(length / 2).clamp(area.start, area.start + slack);
    Some(offsets.iter().map(|offset| start + (offset - least) as usize).collect())
}
