//! The colour schemes.

use arcade_protocol::Seat;
use ratatui::style::Style;

use crate::color::Rgb;
use crate::description::Tone;
use crate::settings::ThemeName;

/// Tells players apart where colour cannot.
const MARKS: [char; Seat::MAX] = ['A', 'B', 'C', 'D', 'E', 'F'];

pub(crate) struct Theme {
    pub(crate) name: ThemeName,
    pub(crate) background: Rgb,
    /// Bars and panels.
    pub(crate) surface: Rgb,
    /// Lines and scenery, which must not compete with the pieces.
    pub(crate) faint: Rgb,
    pub(crate) muted: Rgb,
    pub(crate) text: Rgb,
    pub(crate) accent: Rgb,
    pub(crate) good: Rgb,
    pub(crate) danger: Rgb,
    /// For what is on a field but is no player's: `accent`, `good` and `danger` are too like the players.
    pub(crate) hazard: Rgb,
    pub(crate) timber: Rgb,
    pub(crate) foes: [Rgb; 2],
    players: [Rgb; Seat::MAX],
}

/// A theme's, as `0xRRGGBB`, for a driver that draws with parts of its own.
#[derive(serde::Serialize)]
pub struct Colors {
    background: u32,
    surface: u32,
    faint: u32,
    muted: u32,
    text: u32,
    accent: u32,
    good: u32,
    danger: u32,
    timber: u32,
    seats: [u32; Seat::MAX],
}

static THEMES: [Theme; 4] = [
    Theme::new(
        ThemeName::Neon,
        [0x0b0d17, 0x1a1e2e, 0x394060, 0x959cbd, 0xeef1ff, 0xffd84d, 0x5cf08a, 0xff4d4d],
        [0x35dcff, 0xff5cd0, 0x7dff5a, 0xffc233, 0x7080ff, 0xff6a45],
        [0xd01020, 0xa8845c, 0x20a090, 0x9838c8],
    ),
    Theme::new(
        ThemeName::Amber,
        [0x120b02, 0x261805, 0x54401f, 0xc08f3e, 0xffe2a8, 0xffb000, 0xb8e04a, 0xff5030],
        [0xffb000, 0xfff3d6, 0xff7038, 0xa8d848, 0x68c8c8, 0xe888c0],
        [0xd81830, 0x94703c, 0x408858, 0x8060c8],
    ),
    Theme::new(
        ThemeName::Light,
        [0xfbfaf5, 0xe9e6dc, 0xbfbcb2, 0x5f6270, 0x1b1d28, 0xa34a00, 0x14752f, 0xc01c1c],
        [0x0a56c2, 0xb5137e, 0x1d7d1d, 0x9a6a00, 0x007a85, 0xc23a10],
        [0x781020, 0x9c8878, 0x505868, 0x6838a8],
    ),
    // The players' colours are from Okabe and Ito's palette for colour-blind readers.
    Theme::new(
        ThemeName::Colorblind,
        [0x000000, 0x1e1e1e, 0x484848, 0xb0b0b0, 0xffffff, 0xf0e442, 0x56b4e9, 0xe69f00],
        [0x56b4e9, 0xe69f00, 0xf0e442, 0xcc79a7, 0x009e73, 0xd55e00],
        [0xd00038, 0x908068, 0x2060c8, 0x8840c8],
    ),
];

impl Theme {
    const fn new(name: ThemeName, base: [u32; 8], players: [u32; Seat::MAX], others: [u32; 4]) -> Self {
        let [a, b, c, d, e, f] = players;
        Self {
            name,
            background: Rgb::hex(base[0]),
            surface: Rgb::hex(base[1]),
            faint: Rgb::hex(base[2]),
            muted: Rgb::hex(base[3]),
            text: Rgb::hex(base[4]),
            accent: Rgb::hex(base[5]),
            good: Rgb::hex(base[6]),
            danger: Rgb::hex(base[7]),
            hazard: Rgb::hex(others[0]),
            timber: Rgb::hex(others[1]),
            foes: [Rgb::hex(others[2]), Rgb::hex(others[3])],
            players: [Rgb::hex(a), Rgb::hex(b), Rgb::hex(c), Rgb::hex(d), Rgb::hex(e), Rgb::hex(f)],
        }
    }

    pub(crate) fn named(name: ThemeName) -> &'static Self {
        THEMES.iter().find(|theme| theme.name == name).unwrap_or(&THEMES[0])
    }

    pub(crate) fn style(&self, tone: Tone) -> Style {
        match tone {
            Tone::Plain => self.text.plain(),
            Tone::Strong => self.text.bold(),
            Tone::Muted => self.muted.plain(),
            Tone::Heading | Tone::Good => self.good.bold(),
            Tone::Subject | Tone::Call => self.accent.bold(),
            Tone::Notice => self.accent.plain(),
            Tone::Trouble => self.danger.plain(),
        }
    }

    pub(crate) fn colors(&self) -> Colors {
        let [background, surface, faint, muted, text, accent, good, danger, timber] = [
            self.background,
            self.surface,
            self.faint,
            self.muted,
            self.text,
            self.accent,
            self.good,
            self.danger,
            self.timber,
        ]
        .map(Rgb::to_hex);
        let seats = self.players.map(Rgb::to_hex);
        Colors { background, surface, faint, muted, text, accent, good, danger, timber, seats }
    }

    pub(crate) fn player(&self, seat: Seat) -> Rgb {
        self.players[seat.index() % Seat::MAX]
    }

    pub(crate) fn mark(seat: Seat) -> char {
        MARKS[seat.index() % Seat::MAX]
    }
}

impl Rgb {
    pub(crate) fn plain(self) -> Style {
        Style::new().fg(self.into())
    }

    pub(crate) fn bold(self) -> Style {
        self.plain().bold()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_no_players_has_a_colour_that_is_far_from_every_players() {
        for theme in &THEMES {
            for color in [theme.hazard, theme.timber].into_iter().chain(theme.foes) {
                let nearest = theme.players.iter().map(|&player| color.distance(player).isqrt()).min();
                assert!(nearest > Some(80), "{:?} {color:?} {nearest:?}", theme.name);
            }
        }
    }

    #[test]
    fn nothing_vanishes_into_the_background_with_fewer_colours() {
        for theme in &THEMES {
            let colors =
                [theme.muted, theme.text, theme.accent, theme.good, theme.danger, theme.hazard, theme.timber];
            for color in colors.iter().chain(&theme.foes).chain(&theme.players) {
                for behind in [theme.background, theme.surface] {
                    assert_ne!(color.to_sixteen(), behind.to_sixteen(), "{:?} {color:?}", theme.name);
                    assert_ne!(color.to_indexed(), behind.to_indexed(), "{:?} {color:?}", theme.name);
                }
            }
        }
    }
}
