//! What the room and the cup have in common: their title, and the keys that work between any two matches.

use arcade_protocol::{ClientMessage, Name};
use ratatui::layout::Rect;

use super::chat_line::{chat_key, reaction_hints, scroll_hints};
use super::game_keys::may_switch;
use super::hints::{hints, when};
use super::invite::{invite_hints, invite_key};
use super::leaving::go_back;
use super::replay::{last_point, save_last_point};
use super::room_menu::room_menu;
use super::screen::Step;
use super::seating::{seat_hint, sit_or_stand};
use super::setup::{Purpose, setup};
use super::standings::standings;
use super::starting::{Start, begin_cup, may_start};
use super::status::connection_status;
use crate::context::Context;
use crate::events::Key;
use crate::session::Party;
use crate::ui::paint::{Hint, Page};
use crate::ui::widgets::title_bar;
use crate::words::say;

/// Returns the rest of `area`.
pub(super) fn draw_title(area: Rect, what: String, page: &mut Page<'_>, context: &Context) -> Rect {
    let Some((session, party)) = context.session.as_ref().zip(context.party()) else { return area };
    let (words, view) = (context.words(), &party.view);
    let id = if view.private { "room-private" } else { "room-public" };
    let leader = view.leader.and_then(|id| view.member(id)).map(|leader| Name::as_str(&leader.name));
    let title = match leader {
        _ if session.is_offline() => what,
        Some(name) if view.members.len() > 1 => {
            let lead = if party.leads() {
                say!(words, "room-you-lead")
            } else {
                say!(words, "room-led-by", name = name)
            };
            format!("{} · {lead}", say!(words, id, game = what, code = view.code.to_string()))
        }
        _ => say!(words, id, game = what, code = view.code.to_string()),
    };
    title_bar(area, &title, &connection_status(session, words), page)
}

pub(super) fn press(key: Key, context: &mut Context) -> Step {
    let Some(party) = context.party() else { return Step::Ignored };
    let (is_online, may_start) = (!context.is_offline(), may_start(party));
    let request = match key {
        Key::Enter | Key::Char(' ') if let Some(start) = Start::now(party, context) => {
            start.requests(party).iter().for_each(|request| context.send(request));
            return Step::Stay;
        }
        Key::Char('b') if may_start => ClientMessage::Start { bots: true },
        Key::Char('g') if may_start => ClientMessage::Start { bots: false },
        Key::Char('c') if is_online && party.may_begin_cup() => begin_cup(party),
        Key::Char('j') if is_online => return sit_or_stand(context),
        Key::Char('n') if may_switch(party, context) => ClientMessage::WatchNext,
        Key::Char('o') => {
            return Step::Open(if is_online { room_menu() } else { setup(Purpose::Change, context) });
        }
        Key::Char('v') => return Step::Open(standings()),
        Key::Char('r') => return last_point(context).map_or(Step::Stay, Step::Open),
        Key::Char('e') => return save_last_point(context),
        Key::Char('k') => {
            context.play_mut().into_iter().for_each(|play| play.recording.keep());
            return Step::Stay;
        }
        Key::Esc => return go_back(context),
        _ => return invite_key(key, context).unwrap_or_else(|| chat_key(key, context)),
    };
    context.send(&request);
    Step::Stay
}

pub(super) fn key_hints(party: &Party, context: &Context) -> Vec<Hint> {
    let (is_online, has_played) = (!context.is_offline(), party.view.result.is_some());
    let start = Start::now(party, context);
    let last = party.play.as_ref().filter(|_| has_played);
    hints(
        context,
        [
            (when(start.is_some(), "Enter"), start.map_or("", |start| start.hint(party))),
            (when(is_online && !party.is_taking_part(), "J"), "sit"),
            (when(is_online && party.may_begin_cup() && party.view.cup.is_none(), "C"), "cup"),
            (when(last.is_some(), "R"), "last-point"),
            (when(last.is_some() && context.storage.is_some(), "E"), "gif"),
            ("O", if is_online { "room" } else { "options" }),
            (when(is_online, "T"), "chat"),
            ("Esc", "leave"),
            (when(party.play.as_ref().is_some_and(|play| play.recording.can_be_kept()), "K"), "keep"),
            (when(may_switch(party, context), "N"), "next-match"),
            (when(is_online, "V"), "standings"),
            (when(is_online && party.is_taking_part(), "J"), seat_hint(party)),
        ],
    )
}

pub(super) fn more_hints(context: &Context) -> Vec<Hint> {
    // Enter is enough, so these short cuts are only in the help.
    let party =
        context.party().filter(|party| !context.is_offline() && may_start(party) && !party.is_in_cup());
    let (bots, go) = (when(party.is_some_and(Party::has_empty_seat), "B"), when(party.is_some(), "G"));
    [
        invite_hints(context),
        hints(context, [(bots, "bots"), (go, "go")]),
        reaction_hints(context),
        scroll_hints(context),
    ]
    .concat()
}
