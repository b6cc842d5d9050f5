//! The user's own matches and cups, wherever they were played.

use std::cmp::Reverse;

use arcade_protocol::evening::PastCup;
use arcade_protocol::{Name, PastMatch};

use super::lists::{past_cup, past_match, section};
use super::records::Records;
use crate::context::Context;
use crate::description::Block;
use crate::journal::Journal;

const CUPS_LISTED: usize = 10;

/// The latest cup, the matches, and then the earlier cups. Each says where it was, unless that is here.
pub(super) fn page(records: Option<Records<'_>>, journal: &Journal, context: &Context) -> Vec<Block> {
    let (look, me) = (&*context.look, context.name_here());
    let is_me = |name: &Name| name.as_str() == me;
    let host = |server: &String| {
        let known = context.groups.all().find(|(_, address)| address.label() == *server);
        known.map_or(server.clone(), |(host, _)| arcade_protocol::printable(host))
    };
    let cups_here = records
        .iter()
        .flat_map(|it| &it.history.cups)
        .filter(|cup| cup.table.iter().any(|row| is_me(&row.name)));
    let copies = journal.cups.iter().map(|played| (&played.what, host(&played.server)));
    let mut cups = merged(cups_here, copies, is_same_cup);
    cups.sort_by_key(|(cup, _)| Reverse(cup.finished_at));
    let is_mine = |past: &&PastMatch| past.players.iter().any(|player| is_me(&player.name));
    let matches_here = records.iter().flat_map(|it| &it.scores.matches).filter(is_mine);
    let copies = journal.matches.iter().map(|played| (&played.what, host(&played.server)));
    let mut matches = merged(matches_here, copies, PastMatch::eq);
    matches.sort_by_key(|(past, _)| Reverse(past.finished_at));

    let mut cups = cups.iter().take(CUPS_LISTED).map(|(cup, at)| past_cup(cup, at.as_deref(), look));
    let matches = matches.iter().map(|(past, at)| past_match(past, at.as_deref(), look));
    let latest = section("scores-latest-cup", cups.next().into_iter().flatten(), &look.words);
    [
        latest,
        section("scores-matches", matches, &look.words),
        section("scores-cups", cups.flatten(), &look.words),
    ]
    .concat()
}

/// A copy in the journal's first format has a date of its own, and the room's numbers for its people.
fn is_same_cup(one: &PastCup, other: &PastCup) -> bool {
    let rows = |cup: &PastCup| Vec::from_iter(cup.table.iter().map(|row| (row.name.clone(), row.points)));
    one.games == other.games && rows(one) == rows(other)
}

/// The journal has copies of what is here too.
fn merged<'a, T>(
    here: impl Iterator<Item = &'a T>,
    copies: impl Iterator<Item = (&'a T, String)>,
    is_same: fn(&T, &T) -> bool,
) -> Vec<(&'a T, Option<String>)> {
    let here = Vec::from_iter(here);
    let copies = copies.filter(|(copy, _)| !here.iter().any(|record| is_same(record, copy)));
    let elsewhere = Vec::from_iter(copies.map(|(copy, at)| (copy, Some(at))));
    here.into_iter().map(|record| (record, None)).chain(elsewhere).collect()
}
