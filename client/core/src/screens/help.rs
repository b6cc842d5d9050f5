//! How to do things on the screen below, and the rules of its game.

use super::offers::back;
use super::screen::Screen;
use crate::context::Context;
use crate::description::{Block, Description, Kind, Tone};
use crate::words::say;

pub(crate) struct Help;

impl Screen for Help {
    fn describe(&self, context: &Context) -> Description {
        let words = context.words();
        let way_back =
            context.way_back.iter().map(|code| Tone::Plain.says(say!(words, "ssh-way-back", code = code)));
        let rules = context.party().into_iter().map(|party| party.game.name()).flat_map(|game| {
            [Tone::Heading.says(words.game(game)), Tone::Plain.says(say!(words, format!("{game}-rules")))]
        });
        Description::new("help", say!(words, "help-title"))
            .with([Block::Shortcuts])
            .with(way_back)
            .with(rules)
            .offering(back("back", context))
    }

    fn kind(&self) -> Kind {
        Kind::Reading
    }
}
