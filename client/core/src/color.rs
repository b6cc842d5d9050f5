//! Colours, and the nearest that a terminal can show.

use ratatui::style::Color;

/// How many colours a terminal has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Depth {
    #[default]
    None,
    Sixteen,
    Indexed,
    True,
}

impl Depth {
    /// Whether a colour that is mixed with the background stays that colour, only fainter.
    pub(crate) fn has_shades(self) -> bool {
        matches!(self, Self::True | Self::Indexed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rgb(pub(crate) u8, pub(crate) u8, pub(crate) u8);

const NAMED: [(&str, u32); 12] = [
    ("black", 0x000000),
    ("white", 0xffffff),
    ("grey", 0x909090),
    ("gray", 0x909090),
    ("red", 0xff4040),
    ("orange", 0xff9020),
    ("yellow", 0xffe040),
    ("green", 0x40e060),
    ("cyan", 0x40e0ff),
    ("blue", 0x4070ff),
    ("magenta", 0xff00ff),
    ("pink", 0xff90c0),
];

impl Rgb {
    pub(crate) const fn hex(rgb: u32) -> Self {
        Self((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    pub(crate) const fn to_hex(self) -> u32 {
        u32::from_be_bytes([0, self.0, self.1, self.2])
    }

    /// A name, `#rgb` or `#rrggbb`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let Some(digits) =
            text.strip_prefix('#').filter(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()))
        else {
            return NAMED
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(text))
                .map(|(_, rgb)| Self::hex(*rgb));
        };
        let long: String =
            if digits.len() == 3 { digits.chars().flat_map(|d| [d, d]).collect() } else { digits.into() };
        u32::from_str_radix(&long, 16).ok().filter(|_| long.len() == 6).map(Self::hex)
    }

    /// `share` of the way from this colour to `other`.
    pub(crate) fn mix(self, other: Self, share: f32) -> Self {
        // `round` would be a call to the C library, for every pixel.
        let blend =
            |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * share.clamp(0.0, 1.0) + 0.5) as u8;
        Self(blend(self.0, other.0), blend(self.1, other.1), blend(self.2, other.2))
    }

    /// One of the 6×6×6 cube, from 16, or of the 24 greys that follow it.
    pub(crate) fn indexed(index: u8) -> Self {
        let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
        match index.saturating_sub(16) {
            cube @ ..216 => Self(level(cube / 36), level(cube / 6 % 6), level(cube % 6)),
            grey => Self::hex(0x010101 * (8 + 10 * u32::from(grey - 216))),
        }
    }

    /// The nearest of those.
    pub(crate) fn to_indexed(self) -> u8 {
        let step = |level: u8| if level < 48 { 0 } else { (level.max(75) - 35) / 40 };
        let [r, g, b] = [self.0, self.1, self.2].map(step);
        let mean = (u16::from(self.0) + u16::from(self.1) + u16::from(self.2)) / 3;
        let (in_cube, grey) = (16 + 36 * r + 6 * g + b, 232 + mean.saturating_sub(3).min(239) as u8 / 10);
        if self.distance(Self::indexed(grey)) < self.distance(Self::indexed(in_cube)) {
            grey
        } else {
            in_cube
        }
    }

    /// In degrees from red. `None` for a grey.
    pub(crate) fn hue(self) -> Option<i32> {
        let [r, g, b] = [self.0, self.1, self.2].map(i32::from);
        let (high, low) = (r.max(g).max(b), r.min(g).min(b));
        let (sector, lean) = if high == r {
            (360, g - b)
        } else if high == g {
            (120, b - r)
        } else {
            (240, r - g)
        };
        Some((sector + (60 * lean).checked_div(high - low)?) % 360)
    }

    /// By hue and brightness rather than distance: every terminal has its own idea of these colours.
    pub(crate) fn to_sixteen(self) -> u8 {
        let (high, low) = (self.0.max(self.1).max(self.2), self.0.min(self.1).min(self.2));
        if high - low < 64 {
            return match high {
                0..48 => 0,
                48..150 => 8,
                150..225 => 7,
                _ => 15,
            };
        }
        let lit = |level: u8| u8::from(level > low + (high - low) / 2);
        lit(self.0) | lit(self.1) << 1 | lit(self.2) << 2 | u8::from(high > 200) << 3
    }

    /// Squared.
    pub(crate) fn distance(self, other: Self) -> u32 {
        [(self.0, other.0), (self.1, other.1), (self.2, other.2)]
            .iter()
            .map(|&(a, b)| u32::from(a.abs_diff(b)).pow(2))
            .sum()
    }
}

impl From<Rgb> for Color {
    fn from(Rgb(r, g, b): Rgb) -> Self {
        Self::Rgb(r, g, b)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_are_read_and_reduced() {
        assert_eq!(
            ["#F80", "#ff8800", "Cyan", "#ff88"].map(Rgb::parse),
            [Some(Rgb(255, 136, 0)), Some(Rgb(255, 136, 0)), Some(Rgb(64, 224, 255)), None]
        );
        assert_eq!([Rgb(255, 0, 0), Rgb(95, 135, 175), Rgb(18, 18, 18)].map(Rgb::to_indexed), [196, 67, 233]);
        assert_eq!([Rgb(255, 60, 60), Rgb(0, 130, 140), Rgb(13, 15, 26)].map(Rgb::to_sixteen), [9, 6, 0]);
    }
}
