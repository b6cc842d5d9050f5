//! The standings in full.

use super::next_up::fixture;
use super::offers::back;
use super::screen::Screen;
use super::tables::{cup_table, evening_table, tournament_table};
use crate::context::Context;
use crate::description::{Block, Description, Kind, Tone};
use crate::session::Party;
use crate::words::{Words, say};

pub(super) struct Standings;

impl Screen for Standings {
    fn describe(&self, context: &Context) -> Description {
        let words = context.words();
        let page = Description {
            footnote: say!(words, "evening-about"),
            ..Description::new("standings", say!(words, "standings-title")).offering(back("back", context))
        };
        let Some(party) = context.party() else { return page };
        page.with(
            party.view.cup.as_ref().map(|cup| cup_table(&cup.table, Some(party.me), true, words).into()),
        )
        .with(
            party
                .view
                .tournament
                .as_ref()
                .map(|tournament| tournament_table(tournament, party, words).into()),
        )
        .with(fixtures(party, words))
        .with([evening_table(party, words).into()])
    }

    fn kind(&self) -> Kind {
        Kind::Reading
    }
}

fn fixtures(party: &Party, words: &Words) -> Vec<Block> {
    let Some(tournament) = party.view.tournament.as_ref().filter(|_| party.is_in_tournament()) else {
        return Vec::new();
    };
    let pairs = Vec::from_iter(party.view.agenda.fixtures.iter().map(|pair| fixture(pair, words)));
    let bye = tournament.bye.as_ref().map(|name| say!(words, "tournament-bye", name = name.as_str()));
    vec![
        Tone::Heading.says(say!(words, "tournament-left", count = tournament.matches_left)),
        Tone::Plain.says(pairs.join("\n")),
        Tone::Muted.says(bye.unwrap_or_default()),
    ]
}
