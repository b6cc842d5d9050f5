//! A room between matches: the start screen, the waiting room and the result, all in one.

mod people;
mod results;
mod summary;

use std::time::Duration;

use arcade_protocol::{ClientMessage, Phase};
use ratatui::layout::{Constraint, Rect, Size};

use self::summary::{ONE_COLUMN, TWO_COLUMNS};
use super::chat_line::{chat_key, reaction_hints};
use super::chat_log;
use super::game_keys::{controls, may_switch};
use super::hints::{hints, when};
use super::invite::{invite_hints, invite_key, take_invite};
use super::leaving::go_back;
use super::replay::last_point;
use super::room_menu::room_menu;
use super::scanning::link_code;
use super::screen::{Screen, Step};
use super::seating::{seat_hint, sit_or_stand};
use super::setup::{Purpose, setup};
use super::standings::standings;
use super::status::connection_status;
use crate::context::Context;
use crate::events::Key;
use crate::input::Input;
use crate::session::Party;
use crate::ui::paint::{Hint, Mouse, Page};
use crate::ui::widgets::{QrCode, column, take_rows, title_bar};
use crate::words::say;

/// After a match, the game's keys do nothing until they have been left alone this long. It is more than
/// the silence between a key's press and its first repeat.
const SETTLE_TIME: Duration = Duration::from_millis(700);

pub(super) struct RoomScreen {
    deaf_until: Duration,
}

impl RoomScreen {
    pub(super) fn new(context: &Context) -> Self {
        let has_played = context.party().is_some_and(has_had_seat);
        Self { deaf_until: if has_played { context.now + SETTLE_TIME } else { Duration::ZERO } }
    }
}

impl Screen for RoomScreen {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        let (&Input::Key(key), Some(party)) = (input, context.party()) else { return Step::Ignored };
        if context.now < self.deaf_until && context.keyboard.control(key, party.game).is_some() {
            self.deaf_until = context.now + SETTLE_TIME;
            return Step::Stay;
        }
        let request = match key {
            Key::Enter | Key::Char(' ') if context.is_offline() => ClientMessage::Start { bots: true },
            Key::Enter | Key::Char(' ') if party.is_seated() => {
                ClientMessage::Ready { ready: !is_ready(party) }
            }
            Key::Char('b') if party.leads() => ClientMessage::Start { bots: true },
            Key::Char('g') if party.leads() => ClientMessage::Start { bots: false },
            Key::Char('j') if !context.is_offline() => return sit_or_stand(context),
            Key::Char('n') if may_switch(party, context) => ClientMessage::WatchNext,
            Key::Char('o') if context.is_offline() => return Step::Open(setup(Purpose::Change, context)),
            Key::Char('o') => return Step::Open(room_menu()),
            Key::Char('v') => return Step::Open(standings()),
            Key::Char('r') => return last_point(party, context).map_or(Step::Stay, Step::Open),
            Key::Char('k') => return keep_replay(context),
            Key::Esc => return go_back(context),
            _ => return invite_key(key, context).unwrap_or_else(|| chat_key(key, context)),
        };
        context.send(&request);
        Step::Stay
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        let Some((session, party)) = context.session.as_ref().zip(context.party()) else { return };
        let (words, game) = (context.words(), party.game.name());
        let title = match (session.is_offline(), party.view.private) {
            (true, _) => words.game(game),
            (false, is_private) => {
                let id = if is_private { "room-private" } else { "room-public" };
                say!(words, id, game = words.game(game), code = party.view.code.to_string())
            }
        };
        let below = title_bar(area, &title, &connection_status(session, words), page);
        // The chat may use the row for messages too.
        let area = Rect { height: below.height + 1, ..below };
        let result = party.view.result.as_ref().filter(|_| party.view.phase == Phase::Finished);
        let code = link_code(context);
        let code_columns = code.as_ref().map_or(0, |code| code.size().width + 2);
        let mut rest = column(area, 100 + code_columns).centered_vertically(Constraint::Max(34));
        let invite_rows = take_invite(context, &mut { rest }).0.height;
        // In a narrow window the code takes the place of the rules, though not for a guest who is about to play.
        let invites = context.is_hosting() || party.leads() || !party.is_taking_part();
        let needed = if invites && result.is_none() { ONE_COLUMN } else { TWO_COLUMNS };
        let fits = |code: &QrCode| {
            code_columns + needed <= rest.width && code.size().height + invite_rows < rest.height
        };
        let top = match code.filter(fits) {
            Some(code) => {
                let Size { width, height } = code.size();
                let spare = rest.height - height - invite_rows;
                take_rows(&mut rest, u16::from(spare > 3));
                code.draw(Rect { x: rest.right() - width, width, height, ..rest }, page);
                let rows = height + spare.saturating_sub(4);
                let beside = Rect { width: rest.width - code_columns, height: rows, ..rest };
                summary::draw(party, result, (beside, 0), page, context).max(height + u16::from(spare > 2))
            }
            None => {
                let below = if session.is_offline() { 0 } else { (invite_rows + 1).max(4) };
                summary::draw(party, result, (rest, below), page, context)
            }
        };
        take_rows(&mut rest, top);
        let (rows, invite) = take_invite(context, &mut rest);
        page.lines(rows, invite);
        chat_log::draw_log(&session.chat, rest, page);
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let Some(party) = context.party() else { return Vec::new() };
        let (is_offline, has_played) = (context.is_offline(), party.view.result.is_some());
        let may_start = party.leads() && !is_offline;
        let enter = match (is_offline, has_played && (is_offline || has_had_seat(party))) {
            (false, _) if is_ready(party) => "not-ready",
            (_, true) => "again",
            (true, false) => "start",
            (false, false) => "ready",
        };
        let is_saved = party.play.as_ref().is_some_and(|play| play.recording.is_saved());
        hints(
            context,
            [
                (when(is_offline || party.is_seated(), "Enter"), enter),
                (when(!is_offline && !party.is_taking_part(), "J"), "sit"),
                (when(may_start && party.has_empty_seat(), "B"), "bots"),
                (when(has_played && party.play.is_some(), "R"), "last-point"),
                ("O", if is_offline { "options" } else { "room" }),
                (when(!is_offline, "T"), "chat"),
                ("Esc", "leave"),
                (when(may_start, "G"), "go"),
                (when(is_saved, "K"), "keep"),
                (when(may_switch(party, context), "N"), "next-match"),
                (when(!is_offline, "V"), "standings"),
                (when(!is_offline && party.is_taking_part(), "J"), seat_hint(party)),
            ],
        )
    }

    fn more_hints(&self, context: &Context) -> Vec<Hint> {
        let controls = context.party().map(|party| controls(party, context)).unwrap_or_default();
        [invite_hints(context), controls, reaction_hints(context)].concat()
    }

    fn buttons(&self, context: &Context) -> Vec<Hint> {
        [self.hints(context), invite_hints(context), reaction_hints(context)].concat()
    }

    /// Left to the terminal, so that the invite can be selected.
    fn mouse(&self, _: &Context) -> Mouse {
        Mouse::Off
    }
}

/// In the match that has just ended.
fn has_had_seat(party: &Party) -> bool {
    party.play.as_ref().is_some_and(|play| !play.own.is_empty())
}

fn is_ready(party: &Party) -> bool {
    party.myself().is_some_and(|me| me.ready)
}

fn keep_replay(context: &mut Context) -> Step {
    context.play_mut().into_iter().for_each(|play| play.recording.keep());
    Step::Stay
}
