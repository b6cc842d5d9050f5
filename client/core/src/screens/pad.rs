//! A phone as a controller. The big screen shows the rest, so it has only what is its player's own.

use arcade_protocol::evening::CupStage;

use super::verdict::verdict;
use crate::context::Context;
use crate::description::{Block, Mark, Pad, Tone};
use crate::session::Party;
use crate::words::say;

/// `None` on anything but a pad.
pub(super) fn identity(party: &Party, context: &Context) -> Option<Block> {
    if !context.is_pad() {
        return None;
    }
    // Between a cup's rounds, nobody has a seat until the briefing.
    let has_seats =
        party.cup_stage().is_none_or(|stage| matches!(stage, CupStage::Briefing | CupStage::Round));
    let seat = party.own_seats().first().copied().filter(|_| has_seats);
    let is_out = party.is_live() && party.play.as_ref().is_some_and(|play| play.is_out);
    let pad = Pad {
        name: context.name_here(),
        mark: seat.and_then(|seat| Some(Mark::new(seat, party.view.seats.get(seat.index())?.team))),
        job: if is_out {
            context.words().or(&format!("{}-job", party.game.name()), "")
        } else {
            String::new()
        },
        warning: (party.view.screens == 0).then(|| say!(context.words(), "pad-no-screen")),
    };
    Some(Block::Pad(pad))
}

/// In the cup, or else in the last match.
pub(super) fn own_place(party: &Party, context: &Context) -> Vec<Block> {
    let words = context.words();
    let Some(cup) = party.view.cup.as_ref().filter(|cup| !cup.played.is_empty()) else {
        let verdict = verdict(party, words).into_iter();
        return verdict.flat_map(|it| [Block::Verdict(it.banner), Tone::Strong.says(it.headline)]).collect();
    };
    let Some(own) = cup.table.iter().find(|row| row.member == Some(party.me)) else { return Vec::new() };
    vec![
        Block::Verdict(say!(words, "banner-place", place = own.place)),
        Tone::Strong.says(say!(words, "pad-points", points = own.points, gained = own.gained)),
        Tone::Good.says(own.award.as_ref().map(|award| words.award(award)).unwrap_or_default()),
    ]
}
