//! How to do things on the screen below, and the rules of its game.

use super::offers::back;
use super::screen::Screen;
use crate::context::Context;
use crate::description::{Block, Description, Kind, Tone};
use crate::games;
use crate::words::say;

pub(crate) struct Help;

impl Screen for Help {
    fn describe(&self, context: &Context) -> Description {
        let words = context.words();
        let way_back =
            context.way_back.iter().map(|code| Tone::Plain.says(say!(words, "ssh-way-back", code = code)));
        // A browser's lobby has no keys to list, so its help is about every game.
        let is_wanted =
            |name: &&str| context.party().map_or(context.is_in_browser, |party| party.game.name() == *name);
        let rules = games::all().iter().map(|game| game.name()).filter(is_wanted).flat_map(|game| {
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
