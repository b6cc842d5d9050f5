//! What happens next in a room, and who is being waited for.

use arcade_protocol::Name;

use super::starting::Start;
use crate::context::Context;
use crate::session::Party;
use crate::words::{Words, say};

const FIXTURES_NAMED: usize = 3;

/// The next match, and in a tournament the few after it.
pub(super) fn next_match(party: &Party, words: &Words) -> String {
    let seated: Vec<_> = party.view.seats.iter().filter_map(|seat| seat.name.clone()).collect();
    let players = match <&[Name; 2]>::try_from(&seated[..]) {
        Ok(pair) if party.contest() == arcade_protocol::Contest::Versus => fixture(pair, words),
        _ => words.names(&seated),
    };
    let later =
        party.view.agenda.fixtures.iter().skip(1).take(FIXTURES_NAMED - 1).map(|pair| fixture(pair, words));
    match Vec::from_iter(later).join(", ") {
        later if later.is_empty() => {
            say!(words, "next-match", game = words.game(party.game.name()), players = players)
        }
        later => say!(words, "next-fixtures", players = players, later = later),
    }
}

pub(super) fn fixture([one, other]: &[Name; 2], words: &Words) -> String {
    say!(words, "next-versus", one = one.as_str(), other = other.as_str())
}

/// What the reader can do to get it going, or else who has yet to.
pub(super) fn call(party: &Party, context: &Context) -> String {
    let words = context.words();
    if context.is_offline() {
        return say!(words, if party.result().is_some() { "next-again" } else { "next-start" });
    }
    let others =
        words.names(party.awaited().filter(|member| member.id != party.me).map(|member| &member.name));
    let is_awaited = party.awaited().any(|member| member.id == party.me);
    let is_short =
        party.has_empty_seat() && !party.is_in_cup() && (party.result().is_none() || others.is_empty());
    let start = Start::now(party, context);
    match party.view.agenda.wait {
        _ if start == Some(Start::Cup) => say!(words, "next-begin-cup"),
        Some(0) if is_awaited => say!(words, "next-last-call"),
        Some(seconds) if is_awaited => say!(words, "next-others-wait", seconds = seconds),
        Some(0) if party.is_ready() && !others.is_empty() => say!(words, "next-go-without", names = others),
        Some(seconds @ 1..) if party.is_ready() && !others.is_empty() => {
            say!(words, "next-waiting-for-now", names = others, seconds = seconds)
        }
        _ if start == Some(Start::WithBots) => say!(words, "next-waiting-leader"),
        _ if start == Some(Start::AsWeAre) => say!(words, "next-start-short"),
        _ if is_short && others.is_empty() && !is_awaited => say!(words, "next-waiting"),
        _ if is_awaited && party.has_had_seat() && !party.is_in_tournament() => say!(words, "next-again"),
        _ if is_awaited => say!(words, "next-get-ready"),
        _ if others.is_empty() => say!(words, "next-waiting"),
        _ => say!(words, "next-waiting-for", names = others),
    }
}
