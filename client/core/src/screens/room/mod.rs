//! A room between matches: the start screen, the waiting room or the result, with the invite and the chat.

mod people;
mod result;
mod waiting;

use arcade_protocol::ClientMessage;
use arcade_protocol::evening::CUP_ROUNDS;
use ratatui::layout::{Constraint, Rect, Size};

use self::waiting::{ONE_COLUMN, TWO_COLUMNS};
use super::game_keys::controls;
use super::hints::{hints, when};
use super::invite::take_invite;
use super::scanning::link_code;
use super::screen::{Screen, Step};
use super::settling::Settling;
use super::side_panel::{draw_panel, take_panel};
use super::{between, chat_log};
use crate::context::Context;
use crate::events::Key;
use crate::input::Input;
use crate::ui::paint::{Hint, Mouse, Page};
use crate::ui::widgets::{QrCode, column, take_rows};
use crate::words::say;

const CHAT_ROWS: u16 = 4;

pub(super) struct RoomScreen {
    settling: Settling,
}

impl RoomScreen {
    pub(super) fn new(context: &Context) -> Self {
        Self { settling: Settling::new(context) }
    }
}

impl Screen for RoomScreen {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        let (&Input::Key(key), Some(party)) = (input, context.party()) else { return Step::Ignored };
        if self.settling.swallows(key, context) {
            return Step::Stay;
        }
        let rounds = match party.view.cup.as_ref().filter(|_| party.leads()) {
            Some(cup) if key == Key::Left => cup.rounds.saturating_sub(1),
            Some(cup) if key == Key::Right => cup.rounds.saturating_add(1),
            _ => return between::press(key, context),
        };
        if CUP_ROUNDS.contains(&rounds) {
            context.send(&ClientMessage::PlanCup { rounds });
        }
        Step::Stay
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        let Some((session, party)) = context.session.as_ref().zip(context.party()) else { return };
        let words = context.words();
        let what = if party.is_in_cup() { say!(words, "cup-title") } else { words.game(party.game.name()) };
        let mut body = between::draw_title(area, what, page, context);
        let (panel, has_table) = (take_panel(&mut body, context), result::is_due(party));
        panel.into_iter().for_each(|panel| draw_panel(panel, !has_table, page, context));

        let code = link_code(context);
        let code_columns = code.as_ref().map_or(0, |code| code.size().width + 2);
        // The chat may use the row for messages too.
        let body = Rect { height: body.height + 1, ..body };
        let mut rest = column(body, 100 + code_columns).centered_vertically(Constraint::Max(34));
        // Once the evening is under way, the invite is a key and no longer takes rows.
        let invites = party.view.round == 0 || party.view.members.len() == 1;
        let invite_rows = if invites { take_invite(context, &mut { rest }).0.height } else { 0 };
        // In a narrow window the code takes the place of the rules, though not for a guest who is about to play.
        let wants_code = context.is_hosting() || party.leads() || !party.is_taking_part();
        let needed = if wants_code && invites && !has_table { ONE_COLUMN } else { TWO_COLUMNS };
        let fits = |code: &QrCode| {
            code_columns + needed <= rest.width && code.size().height + invite_rows <= rest.height
        };
        let draw = if has_table { result::draw } else { waiting::draw };
        let top = match code.filter(fits) {
            Some(code) => {
                let Size { width, height } = code.size();
                let spare = rest.height - height - invite_rows;
                take_rows(&mut rest, u16::from(spare > 3));
                code.draw(Rect { x: rest.right() - width, width, height, ..rest }, page);
                let rows = height + spare.saturating_sub(CHAT_ROWS);
                let beside = Rect { width: rest.width - code_columns, height: rows, ..rest };
                draw(party, (beside, 0), page, context).max(height + u16::from(spare > 2))
            }
            None => {
                let below = if session.is_offline() { 0 } else { (invite_rows + 1).max(CHAT_ROWS) };
                draw(party, (rest, below), page, context)
            }
        };
        take_rows(&mut rest, top);
        if invites {
            let (rows, invite) = take_invite(context, &mut rest);
            page.lines(rows, invite);
        }
        if panel.is_none() {
            chat_log::draw_log(&session.chat, context.now, rest, page);
        }
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let Some(party) = context.party() else { return Vec::new() };
        let mut keys = between::key_hints(party, context);
        let after_enter = keys.len().min(1);
        let rounds = hints(context, [(when(party.is_in_cup() && party.leads(), "←→"), "rounds")]);
        keys.splice(after_enter..after_enter, rounds);
        keys
    }

    fn more_hints(&self, context: &Context) -> Vec<Hint> {
        let controls = context.party().map(|party| controls(party, context)).unwrap_or_default();
        [controls, between::more_hints(context)].concat()
    }

    fn buttons(&self, context: &Context) -> Vec<Hint> {
        [self.hints(context), between::more_hints(context)].concat()
    }

    /// Left to the terminal, so that the invite can be selected.
    fn mouse(&self, _: &Context) -> Mouse {
        Mouse::Off
    }
}
