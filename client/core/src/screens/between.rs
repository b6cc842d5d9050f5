//! What the room and the cup have in common: their title, and what can be done between any two matches.

use arcade_protocol::{ClientMessage, Name};

use super::leaving::go_back;
use super::offers::offers;
use super::replay::{has_last_match, keep_last_match, last_point, save_last_point};
use super::room_menu::room_menu;
use super::screen::Step;
use super::seating::{may_switch, seat_hint, sit_or_stand};
use super::setup::{Purpose, setup};
use super::standings::Standings;
use super::starting::{Start, begin_cup, may_start};
use super::status::connection_status;
use super::teams::TeamPicker;
use super::{chat, invite};
use crate::context::Context;
use crate::description::{Action, Description, Offer, Rank};
use crate::session::Party;
use crate::words::say;

/// With nothing in it yet but `what` is played, and where.
pub(super) fn titled(name: &'static str, what: String, party: &Party, context: &Context) -> Description {
    let (words, view) = (context.words(), &party.view);
    let id = if view.private { "room-private" } else { "room-public" };
    let is_hidden = context.is_screen() && context.hides_code;
    let room =
        if is_hidden { what.clone() } else { say!(words, id, game = &what, code = view.code.to_string()) };
    let leader = view.leader.and_then(|id| view.member(id)).map(|leader| Name::as_str(&leader.name));
    let title = match leader.filter(|_| view.members.len() > 1) {
        _ if context.is_offline() => what,
        Some(_) if party.leads() => format!("{room} · {}", say!(words, "room-you-lead")),
        Some(name) => format!("{room} · {}", say!(words, "room-led-by", name = name)),
        None => room,
    };
    Description {
        status: connection_status(context),
        footnote: chat::footnote(context),
        ..Description::new(name, title)
    }
}

pub(super) fn room_offers(party: &Party, context: &Context) -> Vec<Offer> {
    let (is_online, has_played) = (!context.is_offline(), has_last_match(context));
    let (start, plays) = (Start::now(party, context), party.is_taking_part());
    let (may_start, may_sit) = (may_start(party), context.can_talk());
    let start_rank = if start == Some(Start::NotReady) { Rank::Beside } else { Rank::Main };
    let may_choose = party.leads() && !party.is_in_cup() && !party.is_in_tournament();
    // The main action is enough, so these short cuts are out of the way.
    let short_cut = Rank::Rare.when(is_online && !party.is_in_cup());
    let can_keep = party.play.as_ref().map_or(has_played, |play| play.recording.can_be_kept());
    let own = offers(
        context,
        [
            (start.is_some(), Action::Start, start.map_or("", |start| start.hint(party)), start_rank),
            (may_sit && !plays, Action::Seat, "sit", if start.is_some() { Rank::Beside } else { Rank::Main }),
            (
                is_online && party.may_begin_cup(),
                Action::BeginCup,
                "cup",
                Rank::Beside.when(party.view.cup.is_none()),
            ),
            (party.may_pick_teams(), Action::Teams, "teams", Rank::Beside),
            (
                (is_online || party.view.cup.is_some()) && may_choose,
                Action::ChangeGame,
                "other-game",
                Rank::Beside,
            ),
            (has_played, Action::LastPoint, "last-point", Rank::Beside),
            (has_played && context.storage.is_some(), Action::Gif, "gif", Rank::Menu),
            (
                true,
                Action::RoomMenu,
                if has_room_menu(party, context) { "room" } else { "options" },
                Rank::Menu,
            ),
            (context.can_talk(), Action::Chat, "chat", Rank::Menu),
            (true, Action::Back, "leave", Rank::Menu),
            (can_keep, Action::Keep, "keep", Rank::Menu),
            (may_switch(party, context), Action::NextMatch, "next-match", Rank::Menu),
            (true, Action::Standings, "standings", Rank::Menu.when(is_online)),
            (may_sit && plays, Action::Seat, seat_hint(party), Rank::Menu),
            (may_start, Action::StartWithBots, "bots", short_cut.when(party.has_empty_seat())),
            (may_start, Action::StartNow, "go", short_cut),
        ],
    );
    [own, chat::reactions(context)].concat()
}

/// Offline and outside a cup, there is nothing to set but the game.
fn has_room_menu(party: &Party, context: &Context) -> bool {
    !context.is_offline() || party.is_in_cup()
}

pub(super) fn act(action: Action, context: &mut Context) -> Step {
    let Some(party) = context.party() else { return Step::Ignored };
    let requests = match action {
        Action::Start => Start::now(party, context).map(|start| start.requests(party)).unwrap_or_default(),
        Action::StartWithBots => vec![ClientMessage::Start { bots: true }],
        Action::StartNow => vec![ClientMessage::Start { bots: false }],
        Action::BeginCup => vec![begin_cup(party)],
        Action::NextMatch => vec![ClientMessage::WatchNext],
        Action::Seat => return sit_or_stand(context),
        Action::Teams => return Step::Open(Box::<TeamPicker>::default()),
        Action::RoomMenu if has_room_menu(party, context) => return Step::Open(room_menu()),
        Action::RoomMenu | Action::ChangeGame => return Step::Open(setup(Purpose::Change, context)),
        Action::Standings => return Step::Open(Box::new(Standings)),
        Action::LastPoint => return last_point(context).map_or(Step::Stay, Step::Open),
        Action::Gif => return save_last_point(context),
        Action::Keep => return keep_last_match(context),
        Action::Back => return go_back(context),
        _ => return invite::act(action, context).unwrap_or_else(|| chat::act(action, context)),
    };
    requests.iter().for_each(|request| context.send(request));
    Step::Stay
}
