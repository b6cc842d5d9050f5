//! The end of a cup: the podium, everyone's award, and a recap to paste.

use arcade_protocol::evening::{CupStanding, CupView};

use crate::context::Context;
use crate::description::{Block, Place, Tone};
use crate::screens::next_up::call;
use crate::screens::tables::cup_table;
use crate::screens::verdict::{Verdict, winner_banner};
use crate::session::Party;
use crate::words::{Words, say};

pub(super) fn describe(party: &Party, cup: &CupView, context: &Context) -> Vec<Block> {
    let words = context.words();
    let Verdict { banner, headline } = verdict(party, cup, words);
    let next = match (party.view.agenda.wait, if party.leads() { "cup-over-leader" } else { "cup-over" }) {
        (Some(_), _) if !party.leads() => call(party, context),
        (_, id) => say!(words, id),
    };
    let place = |row: &CupStanding| Place {
        place: row.place,
        name: row.name.to_string(),
        is_own: row.member == Some(party.me),
    };
    vec![
        Block::Verdict(banner),
        Tone::Strong.says(headline),
        Block::Podium(cup.table.iter().take(3).map(place).collect()),
        cup_table(&cup.table, Some(party.me), true, words).into(),
        Tone::Notice.says(next),
    ]
}

/// Plain lines, for a chat or a mail.
pub(super) fn recap(cup: &CupView, context: &Context) -> String {
    let words = context.words();
    let games = Vec::from_iter(cup.played.iter().map(|game| words.game(game))).join(", ");
    let heading =
        say!(words, "cup-recap", date = (context.look.format_date)((context.today)()), games = games);
    let line = |row: &CupStanding| {
        let award = row.award.as_ref().map(|award| format!(" · {}", words.award(award)));
        format!("\n{}. {} {}{}", row.place, row.name, row.points, award.unwrap_or_default())
    };
    heading + &String::from_iter(cup.table.iter().map(line))
}

fn verdict(party: &Party, cup: &CupView, words: &Words) -> Verdict {
    let winners: Vec<_> = cup.table.iter().filter(|row| row.place == 1).map(|row| &row.name).collect();
    let wins = say!(words, "cup-won", names = words.names(winners.iter().copied()), count = winners.len());
    // Of two at one keyboard, one has lost.
    let mut own = cup.table.iter().filter(|row| row.member == Some(party.me));
    match (own.next().filter(|_| own.next().is_none()), &winners[..]) {
        (Some(own), _) if own.place == 1 => {
            Verdict { banner: say!(words, "banner-champion"), headline: wins }
        }
        (Some(own), _) => {
            let yours = say!(words, "headline-your-place", place = own.place, count = cup.table.len());
            Verdict {
                banner: say!(words, "banner-place", place = own.place),
                headline: format!("{wins} · {yours}"),
            }
        }
        (None, [winner]) => Verdict { banner: winner_banner(winner, words), headline: wins },
        (None, _) => Verdict { banner: say!(words, "banner-result"), headline: wins },
    }
}
