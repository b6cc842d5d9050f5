//! Choosing how finely pictures are drawn in a terminal.

use ratatui::layout::Size;

use crate::abilities::{Abilities, Blocks};
use crate::color::Depth;
use crate::events::Glyphs;
use crate::settings::{PictureChoice, Settings};

/// Cells outside these sizes are a terminal's mistake.
const CELL_WIDTHS: std::ops::RangeInclusive<u16> = 3..=64;
const CELL_HEIGHTS: std::ops::RangeInclusive<u16> = 6..=128;

/// What has come to light about real pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PixelTrial {
    /// Once the terminal has answered for them.
    pub cell: Option<Size>,
    pub has_fallen_behind: bool,
    /// Making them for an SSH guest would take the server's time.
    pub is_guest: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fineness {
    pub blocks: Blocks,
    /// The size of a cell, or why there are to be no pixels.
    pub pixels: Result<Size, Obstacle>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Setting,
    NoBlocks,
    Multiplexed,
    /// A terminal that does not give its name may print the question.
    Nameless,
    Remote,
    NotKnown,
    FewColours,
    FellBehind,
    NoAnswer,
}

impl Fineness {
    pub fn choose(settings: &Settings, abilities: &Abilities, trial: PixelTrial) -> Self {
        let has_blocks = !settings.ascii && !matches!(abilities.glyphs, Glyphs::Ascii | Glyphs::WideSymbols);
        let blocks = match settings.picture {
            _ if !has_blocks => Blocks::Ascii,
            PictureChoice::Auto | PictureChoice::Pixels => abilities.blocks,
            PictureChoice::Octants => Blocks::Octants,
            PictureChoice::Sextants => Blocks::Sextants,
            PictureChoice::Halves => Blocks::Halves,
            PictureChoice::Ascii => Blocks::Ascii,
        };
        let (is_asked_for, is_auto) =
            (settings.picture == PictureChoice::Pixels, settings.picture == PictureChoice::Auto);
        let obstacles = [
            (Obstacle::Setting, settings.ascii || !(is_auto || is_asked_for)),
            (Obstacle::NoBlocks, !has_blocks),
            (Obstacle::Multiplexed, abilities.is_multiplexed),
            (Obstacle::Nameless, !abilities.is_named),
            (Obstacle::Remote, trial.is_guest || (is_auto && abilities.is_remote)),
            (Obstacle::NotKnown, is_auto && !abilities.places_pixels),
            (Obstacle::FewColours, settings.colors.depth(abilities.depth) != Depth::True),
            (Obstacle::FellBehind, is_auto && trial.has_fallen_behind),
        ];
        let cell = trial
            .cell
            .filter(|cell| CELL_WIDTHS.contains(&cell.width) && CELL_HEIGHTS.contains(&cell.height));
        let obstacle = obstacles.into_iter().find(|(_, stands)| *stands);
        Self {
            blocks,
            pixels: obstacle.map_or(cell.ok_or(Obstacle::NoAnswer), |(obstacle, _)| Err(obstacle)),
        }
    }

    /// Whether only the terminal's answer decides. It is asked again after each resize, as its font may have changed.
    pub fn asks_about_pixels(self) -> bool {
        matches!(self.pixels, Ok(_) | Err(Obstacle::NoAnswer))
    }

    /// As the `picture` setting spells it.
    pub fn name(self) -> &'static str {
        if self.pixels.is_ok() { "pixels" } else { self.blocks.into() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::events::Findings;
    use crate::settings::Setting;

    const ANSWERED: PixelTrial =
        PixelTrial { cell: Some(Size::new(9, 18)), has_fallen_behind: false, is_guest: false };

    fn choose(
        picture: &str,
        name: &str,
        variable: &str,
        trial: PixelTrial,
    ) -> (&'static str, Option<Obstacle>) {
        let environment =
            variable.split_once('=').map(|(name, value)| (name.into(), value.into())).into_iter().collect();
        let (mut settings, findings) =
            (Settings::default(), Findings { name: Some(name.into()), ..Findings::default() });
        settings.set(Setting::Picture, picture).unwrap();
        let fineness = Fineness::choose(&settings, &Abilities::judge(&environment, &findings), trial);
        (fineness.name(), fineness.pixels.err())
    }

    #[test]
    fn the_finest_way_that_is_known_to_work_is_chosen_unless_the_setting_says_otherwise() {
        use Obstacle::*;
        let (kitty, silent) = ("kitty(0.41.1)", PixelTrial::default());
        let (slow, guest) =
            (PixelTrial { has_fallen_behind: true, ..ANSWERED }, PixelTrial { is_guest: true, ..ANSWERED });
        let absurd = PixelTrial { cell: Some(Size::new(0, 9000)), ..ANSWERED };
        for (picture, name, variable, trial, chosen) in [
            ("auto", kitty, "", ANSWERED, ("pixels", None)),
            ("auto", "Konsole 22.12.3", "COLORTERM=truecolor", ANSWERED, ("pixels", None)),
            ("auto", kitty, "", silent, ("octants", Some(NoAnswer))),
            ("auto", kitty, "", absurd, ("octants", Some(NoAnswer))),
            ("auto", kitty, "", slow, ("octants", Some(FellBehind))),
            ("pixels", kitty, "", slow, ("pixels", None)),
            ("auto", kitty, "NO_COLOR=1", ANSWERED, ("octants", Some(FewColours))),
            ("auto", kitty, "SSH_TTY=/dev/pts/0", ANSWERED, ("octants", Some(Remote))),
            ("pixels", kitty, "SSH_TTY=/dev/pts/0", ANSWERED, ("pixels", None)),
            ("pixels", kitty, "", guest, ("octants", Some(Remote))),
            ("auto", "WezTerm 20240203-110809", "", ANSWERED, ("sextants", Some(NotKnown))),
            ("pixels", "tmux 3.5a", "TERM=xterm-kitty", ANSWERED, ("halves", Some(Multiplexed))),
            ("pixels", "", "TERM=xterm-kitty", ANSWERED, ("halves", Some(Nameless))),
            ("octants", "XTerm(379)", "", silent, ("octants", Some(Setting))),
            ("octants", "", "LANG=C", silent, ("ascii", Some(Setting))),
            ("ascii", kitty, "", ANSWERED, ("ascii", Some(Setting))),
        ] {
            assert_eq!(choose(picture, name, variable, trial), chosen, "{picture} {name} {variable}");
        }
    }
}
