//! A room between matches: the start screen, the waiting room and the result, all in one.

mod people;
mod results;

use std::time::Duration;

use arcade_protocol::{ClientMessage, Contest, MatchResult, Phase};
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Line;

use super::chat_line::{chat_key, reaction_hints};
use super::chat_log;
use super::game_keys::{controls, may_switch};
use super::hints::{hints, when};
use super::invite::{invite_hints, invite_key, take_invite};
use super::leaving::go_back;
use super::replay::last_point;
use super::room_menu::room_menu;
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
use crate::ui::widgets::{banner, column, take_rows, title_bar};
use crate::words::{Words, say};

/// After a match, the game's keys do nothing until they have been left alone this long. It is more than
/// the silence between a key's press and its first repeat.
const SETTLE_TIME: Duration = Duration::from_millis(700);

/// What the smallest window has room for, beside the invite and two lines of chat.
const COLUMN_ROWS: usize = 12;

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
        let (theme, words, game) = (page.look.theme, context.words(), party.game.name());
        let title = match (session.is_offline(), party.view.private) {
            (true, _) => words.game(game),
            (false, is_private) => {
                let id = if is_private { "room-private" } else { "room-public" };
                say!(words, id, game = words.game(game), code = party.view.code.to_string())
            }
        };
        let below = title_bar(area, &title, &connection_status(session, words), page);
        // The chat may use the row for messages too.
        let mut rest =
            column(Rect { height: below.height + 1, ..below }, 100).centered_vertically(Constraint::Max(34));
        let result = party.view.result.as_ref().filter(|_| party.view.phase == Phase::Finished);
        let columns =
            Layout::horizontal([Constraint::Length(33), Constraint::Fill(1)]).spacing(rest.width / 30);
        let width = columns.areas::<2>(rest)[1].width;
        let left = people::lines(party, COLUMN_ROWS, context);
        let right = results::lines(party, result, (width, COLUMN_ROWS), page.look);

        let (banner_rows, column_rows) =
            (if rest.height < 28 { 3 } else { 5 }, left.len().max(right.len()) as u16);
        let needed = banner_rows + column_rows + if session.is_offline() { 2 } else { 6 };
        let spare = rest.height.saturating_sub(needed);
        // Blank rows are handed out in order of how much each helps.
        let gap = |rank: u16| u16::from(spare > rank);
        take_rows(&mut rest, gap(2));
        let heading = result.map_or_else(|| words.game(game), |result| verdict(result, party, words));
        banner(take_rows(&mut rest, banner_rows + gap(5)), &heading, result.map(|_| theme.accent), page);
        page.line(
            take_rows(&mut rest, 1 + gap(0)),
            Line::styled(headline(party, context), theme.text.bold()).centered(),
        );
        for (area, lines) in
            columns.split(take_rows(&mut rest, column_rows + gap(1))).iter().zip([left, right])
        {
            page.lines(*area, lines);
        }
        if result.is_none() {
            let row = take_rows(&mut rest, 1 + gap(3));
            page.hints(
                row.outer(Margin::new(1, 0)),
                &controls(party, context).into_iter().take(4).collect::<Vec<_>>(),
            );
        }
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

/// The large words over a result.
fn verdict(result: &MatchResult, party: &Party, words: &Words) -> String {
    let own = party.play.as_ref().map_or(&[][..], |play| &play.own);
    let has_won = matches!(own, [seat] if result.players.get(seat.index()).is_some_and(|player| player.won));
    say!(words, if has_won { "banner-win" } else { "banner-over" })
}

/// What has happened, or else what everyone is waiting for.
fn headline(party: &Party, context: &Context) -> String {
    let words = context.words();
    if let Some(champion) = party.view.tournament.as_ref().and_then(|tournament| tournament.champion.as_ref())
    {
        return say!(words, "headline-champion", name = champion.as_str());
    }
    if let Some(result) = party.view.result.as_ref().filter(|_| party.view.phase == Phase::Finished) {
        let is_called =
            party.is_seated() && !is_ready(party) && (!has_had_seat(party) || party.is_in_tournament());
        let call = is_called.then(|| format!(" · {}", say!(words, "headline-your-turn")));
        return outcome(result, party, words) + &call.unwrap_or_default();
    }
    let id = match (party.has_empty_seat(), party.leads()) {
        _ if context.is_offline() => "headline-start",
        (true, true) => "headline-waiting-leader",
        (true, false) => "headline-waiting",
        _ if party.is_seated() && !is_ready(party) => "headline-get-ready",
        _ => "headline-waiting-ready",
    };
    say!(words, id)
}

fn outcome(result: &MatchResult, party: &Party, words: &Words) -> String {
    let scores: Vec<_> = result.players.iter().map(|player| i64::from(player.score)).collect();
    match (result.players.iter().find(|player| player.won), &scores[..]) {
        (Some(winner), [left, right]) if *left.min(right) >= 0 => {
            say!(
                words,
                "headline-winner",
                name = winner.name.as_str(),
                scores = format!("{}-{}", left.max(right), left.min(right))
            )
        }
        (Some(winner), _) => say!(
            words,
            "headline-winner",
            name = winner.name.as_str(),
            scores = format!("({})", winner.score)
        ),
        (None, [_, _, ..]) if party.contest() == Contest::Versus => say!(words, "headline-draw"),
        (None, _) => say!(words, "headline-over", score = scores.iter().sum::<i64>()),
    }
}

fn keep_replay(context: &mut Context) -> Step {
    context.play_mut().into_iter().for_each(|play| play.recording.keep());
    Step::Stay
}
