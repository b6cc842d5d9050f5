//! What a terminal can show: by its own answers where it gave any, and else by the environment.

use std::collections::BTreeMap;

use crate::color::Depth;
use crate::events::{Findings, Glyphs};

/// Parts of a `TERM`, or of a terminal's own name.
const FULL_COLOUR: [&str; 9] =
    ["kitty", "konsole", "foot", "alacritty", "ghostty", "wezterm", "iterm", "contour", "direct"];

/// No terminal says which characters it has. These draw them by themselves, whatever the font, from these versions on.
/// foot's 1.20.0 has octants and can crash on them, and VTE gives 0.78.0 as 7800.
const FINE_BLOCKS: [(&str, &[u32], Blocks); 11] = [
    ("kitty", &[0, 40], Blocks::Octants),
    ("kitty", &[0, 19, 3], Blocks::Sextants),
    ("ghostty", &[1, 1, 1], Blocks::Octants),
    ("ghostty", &[], Blocks::Sextants),
    ("foot", &[1, 20, 1], Blocks::Octants),
    ("foot", &[1, 20], Blocks::Halves),
    ("foot", &[], Blocks::Sextants),
    ("vte", &[7800], Blocks::Octants),
    ("vte", &[6200], Blocks::Sextants),
    ("wezterm", &[20210814], Blocks::Sextants),
    ("konsole", &[22, 4], Blocks::Sextants),
];
/// Others answer for the kitty graphics protocol too, but may not keep images under the text.
const PLACE_PIXELS: [&str; 3] = ["kitty", "konsole", "ghostty"];

/// What pictures are made of where there are no real pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Blocks {
    Ascii,
    Halves,
    Sextants,
    Octants,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    pub depth: Depth,
    pub glyphs: Glyphs,
    /// xterm takes block characters from the font. Other terminals draw their own, which fit the cell.
    pub has_ragged_blocks: bool,
    /// Inside tmux, GNU screen, Zellij or Neovim, which answer for themselves and not for the terminal that shows them.
    pub is_multiplexed: bool,
    /// The finest that it is known to draw.
    pub blocks: Blocks,
    pub(crate) places_pixels: bool,
    pub(crate) is_named: bool,
    /// At the far end of an SSH login.
    pub(crate) is_remote: bool,
}

struct Clues<'a> {
    environment: &'a BTreeMap<String, String>,
    /// The terminal's own, in lower case.
    name: String,
}

impl Blocks {
    /// Across and down one cell.
    pub(crate) fn dots(self) -> (u8, u8) {
        match self {
            Self::Ascii | Self::Halves => (1, 2),
            Self::Sextants => (2, 3),
            Self::Octants => (2, 4),
        }
    }
}

impl Abilities {
    /// `environment` may be an SSH guest's.
    pub fn judge(environment: &BTreeMap<String, String>, findings: &Findings) -> Self {
        let clues = Clues { environment, name: findings.name.as_deref().unwrap_or_default().to_lowercase() };
        let is_multiplexed = clues.is_tmux() || clues.is_screen() || clues.is_in_pane();
        Self {
            depth: clues.depth(),
            glyphs: clues.glyphs(findings.glyphs),
            has_ragged_blocks: clues.name.starts_with("xterm(") || clues.has("XTERM_VERSION"),
            is_multiplexed,
            blocks: if is_multiplexed { Blocks::Halves } else { clues.blocks() },
            places_pixels: PLACE_PIXELS.iter().any(|name| clues.name.starts_with(name)),
            is_named: !clues.name.is_empty(),
            is_remote: clues.has("SSH_TTY"),
        }
    }
}

impl Clues<'_> {
    fn depth(&self) -> Depth {
        let term = self.get("TERM");
        let is_dec =
            term.strip_prefix("vt").is_some_and(|model| model.starts_with(|c: char| c.is_ascii_digit()));
        let is_windows_console =
            self.has("WT_SESSION") || (term.is_empty() && self.get("OS") == "windows_nt");
        let claims_full_colour = is_windows_console
            || matches!(self.get("COLORTERM").as_str(), "truecolor" | "24bit")
            || FULL_COLOUR.iter().any(|mark| term.contains(mark) || self.name.contains(mark));
        if self.has("NO_COLOR") || term == "dumb" || is_dec || term.ends_with("-mono") || term.ends_with("-m")
        {
            Depth::None
        } else if claims_full_colour {
            // screen hands on its parent's variables, and garbles such colours.
            if self.is_screen() { Depth::Indexed } else { Depth::True }
        } else if term.contains("256") || term.starts_with("vte") || self.name.starts_with("xterm(") {
            Depth::Indexed
        } else {
            Depth::Sixteen
        }
    }

    /// With no locale at all, as in a container, the terminal most likely reads UTF-8.
    fn glyphs(&self, measured: Option<Glyphs>) -> Glyphs {
        let locale =
            ["LC_ALL", "LC_CTYPE", "LANG"].map(|name| self.get(name)).into_iter().find(|l| !l.is_empty());
        let denies_utf8 = locale.is_some_and(|locale| !locale.replace('-', "").contains("utf8"));
        match measured {
            None if denies_utf8 => Glyphs::Ascii,
            // tmux always reads UTF-8, and in such a locale shows it as underscores.
            Some(_) if denies_utf8 && self.is_tmux() => Glyphs::Ascii,
            None | Some(Glyphs::All) if self.is_tmux() || self.is_screen() => Glyphs::SimpleEmoji,
            None => Glyphs::All,
            Some(measured) => measured,
        }
    }

    /// By its own name alone, since variables are handed on to any terminal that is started from it.
    fn blocks(&self) -> Blocks {
        let version: Vec<u32> = self.name.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect();
        let known =
            FINE_BLOCKS.iter().find(|(name, first, _)| self.name.starts_with(name) && version[..] >= **first);
        known.map_or(Blocks::Halves, |(.., blocks)| *blocks)
    }

    fn is_in_pane(&self) -> bool {
        let is_likely = self.has("ZELLIJ") || self.has("NVIM");
        self.name.starts_with("zellij")
            || self.name.starts_with("libvterm")
            || (self.name.is_empty() && is_likely)
    }

    fn is_tmux(&self) -> bool {
        let is_likely = self.has("TMUX") || self.get("TERM").starts_with("tmux");
        self.name.starts_with("tmux") || (self.name.is_empty() && is_likely)
    }

    /// It gives no name, and tmux often goes by its `TERM`.
    fn is_screen(&self) -> bool {
        self.name.is_empty()
            && (self.has("STY") || (self.get("TERM").starts_with("screen") && !self.is_tmux()))
    }

    fn get(&self, variable: &str) -> String {
        self.environment.get(variable).map(|value| value.to_lowercase()).unwrap_or_default()
    }

    fn has(&self, variable: &str) -> bool {
        !self.get(variable).is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judge(variables: &str, name: &str, glyphs: Option<Glyphs>) -> Abilities {
        let pairs = variables.split_whitespace().map(|pair| pair.split_once('=').unwrap());
        let environment = pairs.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
        Abilities::judge(&environment, &Findings { name: Some(name.into()), glyphs, keys: None })
    }

    #[test]
    fn each_terminal_gets_the_colours_that_it_can_show() {
        for (variables, name, depth) in [
            ("TERM=xterm", "", Depth::Sixteen),
            ("TERM=xterm", "XTerm(379)", Depth::Indexed),
            ("TERM=linux", "", Depth::Sixteen),
            ("TERM=vt220", "", Depth::None),
            ("TERM=vte-256color", "", Depth::Indexed),
            ("TERM=wezterm", "", Depth::True),
            ("TERM=xterm-256color", "WezTerm 20240203", Depth::True),
            ("OS=Windows_NT", "", Depth::True),
            ("TERM=tmux-256color NO_COLOR=", "", Depth::Indexed),
            ("TERM=xterm COLORTERM=truecolor", "", Depth::True),
            ("COLORTERM=truecolor NO_COLOR=1", "", Depth::None),
            ("TERM=screen.xterm-256color COLORTERM=truecolor", "", Depth::Indexed),
            ("TERM=xterm-256color COLORTERM=truecolor STY=1.pts TMUX=x", "", Depth::Indexed),
            ("TERM=screen COLORTERM=truecolor", "tmux 3.3a", Depth::True),
        ] {
            assert_eq!(judge(variables, name, None).depth, depth, "{variables} {name}");
        }
    }

    #[test]
    fn finer_blocks_are_only_for_versions_that_draw_them_by_themselves() {
        for (variables, name, blocks) in [
            ("", "kitty(0.41.1)", Blocks::Octants),
            ("", "kitty(0.26.5)", Blocks::Sextants),
            ("", "ghostty 1.1.0", Blocks::Sextants),
            ("", "ghostty 1.2.3-arch1", Blocks::Octants),
            ("", "foot(1.13.1)", Blocks::Sextants),
            ("", "foot(1.20.0)", Blocks::Halves),
            ("", "foot(1.21.0)", Blocks::Octants),
            ("", "VTE(7802)", Blocks::Octants),
            ("", "VTE(7600)", Blocks::Sextants),
            ("", "Konsole 22.12.3", Blocks::Sextants),
            ("", "Konsole 21.12.3", Blocks::Halves),
            ("", "XTerm(379)", Blocks::Halves),
            ("TERM=xterm-kitty VTE_VERSION=7802", "", Blocks::Halves),
            ("TERM=xterm-kitty", "Zellij(4301)", Blocks::Halves),
            ("TMUX=handed-on", "kitty(0.41.1)", Blocks::Octants),
        ] {
            assert_eq!(judge(variables, name, None).blocks, blocks, "{variables} {name}");
        }
    }

    #[test]
    fn a_measurement_outweighs_the_locale_unless_tmux_made_it() {
        for (variables, name, measured, glyphs) in [
            ("", "", None, Glyphs::All),
            ("LANG=C", "", None, Glyphs::Ascii),
            ("LANG=C.utf8", "", None, Glyphs::All),
            ("LANG=en_US.UTF-8 LC_ALL=POSIX", "", None, Glyphs::Ascii),
            ("LANG=C", "kitty(0.26.5)", Some(Glyphs::All), Glyphs::All),
            ("LANG=en_US.UTF-8", "", Some(Glyphs::Ascii), Glyphs::Ascii),
            ("LANG=C", "tmux 3.3a", Some(Glyphs::SimpleEmoji), Glyphs::Ascii),
            ("", "tmux 3.5", Some(Glyphs::All), Glyphs::SimpleEmoji),
        ] {
            assert_eq!(judge(variables, name, measured).glyphs, glyphs, "{variables} {name}");
        }
    }
}
