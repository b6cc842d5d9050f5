//! The one controller that every game is played with.

use std::ops::{BitAnd, BitOr, BitOrAssign};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// What a seat holds down on a tick. One byte in bincode, a list of names in JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Buttons(u8);

impl Buttons {
    pub const NONE: Self = Self(0);
    pub const UP: Self = Self(1);
    pub const DOWN: Self = Self(2);
    pub const LEFT: Self = Self(4);
    pub const RIGHT: Self = Self(8);
    pub const FIRE: Self = Self(16);

    const NAMED: [(&str, Self); 5] = [
        ("up", Self::UP),
        ("down", Self::DOWN),
        ("left", Self::LEFT),
        ("right", Self::RIGHT),
        ("fire", Self::FIRE),
    ];

    /// Drops bits that name no button.
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & 0b1_1111)
    }

    /// The arrows that point the way of `dx` and `dy`. Y grows downwards.
    pub fn towards(dx: i32, dy: i32) -> Self {
        Self::LEFT.when(dx < 0) | Self::RIGHT.when(dx > 0) | Self::UP.when(dy < 0) | Self::DOWN.when(dy > 0)
    }

    /// Whether any of `buttons` is held.
    pub const fn has(self, buttons: Self) -> bool {
        self.0 & buttons.0 != 0
    }

    pub const fn without(self, buttons: Self) -> Self {
        Self(self.0 & !buttons.0)
    }

    pub const fn when(self, held: bool) -> Self {
        if held { self } else { Self::NONE }
    }

    /// -1 for left, 1 for right, 0 for both or neither.
    pub const fn dx(self) -> i32 {
        self.has(Self::RIGHT) as i32 - self.has(Self::LEFT) as i32
    }

    /// -1 for up, 1 for down, 0 for both or neither.
    pub const fn dy(self) -> i32 {
        self.has(Self::DOWN) as i32 - self.has(Self::UP) as i32
    }
}

impl BitOr for Buttons {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Buttons {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Buttons {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Serialize for Buttons {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return serializer.serialize_u8(self.0);
        }
        serializer
            .collect_seq(Self::NAMED.iter().filter(|(_, button)| self.has(*button)).map(|(name, _)| name))
    }
}

impl<'de> Deserialize<'de> for Buttons {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return u8::deserialize(deserializer).map(Self::from_bits);
        }
        Vec::<String>::deserialize(deserializer)?.iter().try_fold(Self::NONE, |held, wanted| {
            let found = Self::NAMED.iter().find(|(name, _)| name == wanted);
            let unknown = || D::Error::unknown_variant(wanted, &["up", "down", "left", "right", "fire"]);
            found.map(|(_, button)| held | *button).ok_or_else(unknown)
        })
    }
}
