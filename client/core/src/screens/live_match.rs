//! A match under way.

use arcade_protocol::{ClientMessage, Contest, Phase};
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::chat_line::{chat_key, reaction_hints};
use super::chat_log;
use super::dialog::Dialog;
use super::game_keys::{controls, may_switch};
use super::hints::{hints, when};
use super::large_score;
use super::leaving::{go_back, loses_work};
use super::room_menu::room_menu;
use super::screen::{Screen, Step};
use super::seating::{seat_hint, sit_or_stand};
use super::side_panel::{draw_match_panel, take_spare_panel};
use super::status::{connection_status, figures};
use crate::context::Context;
use crate::events::Key;
use crate::input::Input;
use crate::picture::{Form, Hue, Picture, point};
use crate::session::{Party, Session};
use crate::ui::paint::{Hint, Mouse, Page};
use crate::ui::widgets::{Scoreline, take_rows};
use crate::words::{Words, say};

/// With fewer, two rows of the maze would share one of the terminal.
const FIELD_ROWS: u16 = 21;
/// From here a window with no side panel can spare a strip for the score.
const STRIP_FROM_ROWS: u16 = 36;

#[derive(Default)]
pub(super) struct MatchScreen {
    scoreline: Scoreline,
}

impl Screen for MatchScreen {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        let (look, storage) = (context.look.clone(), context.storage.clone());
        if let Some(message) =
            context.play_mut().and_then(|play| play.offer(input, storage.as_deref(), &look.words))
        {
            message.into_iter().for_each(|message| context.tell(message));
            return Step::Stay;
        }
        let (&Input::Key(key), Some(party)) = (input, context.party()) else { return Step::Ignored };
        let request = match key {
            Key::Char('p') | Key::Tab => match &party.view.hold {
                None => ClientMessage::Pause,
                Some(hold) if hold.away => return Step::Stay,
                Some(_) => ClientMessage::Resume,
            },
            Key::Char('j') if !party.is_seated() => return sit_or_stand(context),
            Key::Char('n') if may_switch(party, context) => ClientMessage::WatchNext,
            Key::Char('e') if party.may_end_match() => {
                let question = loses_work(context).unwrap_or_else(|| say!(context.words(), "ask-end-match"));
                return Step::Open(Box::new(Dialog::question(question, end_match)));
            }
            Key::Char('k') if !party.is_seated() => {
                context.play_mut().into_iter().for_each(|play| play.recording.keep());
                return Step::Stay;
            }
            Key::Char('o') if !context.is_offline() => return Step::Open(room_menu()),
            Key::Char('f') => {
                context.hides_bars ^= true;
                return Step::Stay;
            }
            Key::Esc => return go_back(context),
            _ => return chat_key(key, context),
        };
        context.send(&request);
        Step::Stay
    }

    fn arrange(&mut self, mut area: Rect, context: &mut Context) {
        if !context.hides_bars {
            take_bars(&mut area, context);
        }
        let look = context.look.clone();
        context.play_mut().into_iter().for_each(|play| play.arrange(area, &look));
    }

    fn draw(&self, mut area: Rect, page: &mut Page<'_>, context: &Context) {
        let bars = (!context.hides_bars).then(|| take_bars(&mut area, context));
        let Some((session, party)) = context.session.as_ref().zip(context.party()) else { return };
        party.play.iter().for_each(|play| play.draw(area, page));
        bars.into_iter().for_each(|bars| draw_bars(bars, &self.scoreline, page, context));
        if let Some(text) = interruption(session, party, context.words()) {
            let inside = page.panel(area, text.width() as u16, 1, "");
            page.line(inside, Line::styled(text, page.look.theme.accent.bold()));
        } else if let Some(seconds) = party.play.as_ref().and_then(|play| play.countdown()) {
            draw_countdown(seconds, party.game.counts_down_in_middle, area, page);
        }
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let Some(party) = context.party() else { return Vec::new() };
        if self.is_typing(context) {
            return controls(party, context);
        }
        let free = |letter, name| when(is_free(Key::Char(letter), party, context), name);
        let is_waiting = party.view.hold.as_ref().is_some_and(|hold| hold.away);
        let pause =
            when(party.is_in_charge() && !is_waiting, if free('p', "P").is_empty() { "Tab" } else { "P" });
        let is_held = party.view.phase == Phase::Paused;
        let first = hints(
            context,
            [
                (when(is_held, pause), "resume"),
                (when(is_held && party.may_end_match(), free('e', "E")), "end"),
                (when(!party.is_seated() && !context.is_offline(), "J"), seat_hint(party)),
                (when(may_switch(party, context), "N"), "next-match"),
            ],
        );
        let last = hints(
            context,
            [
                (when(!is_held, pause), "pause"),
                (when(!context.is_offline(), free('t', "T")), "chat"),
                ("Esc", "leave"),
                (when(!context.is_offline(), "1-4"), "react"),
            ],
        );
        [first, controls(party, context), last].concat()
    }

    fn more_hints(&self, context: &Context) -> Vec<Hint> {
        let Some(party) = context.party() else { return Vec::new() };
        let free = |letter, name| when(is_free(Key::Char(letter), party, context), name);
        let more = hints(
            context,
            [
                (when(party.view.phase != Phase::Paused && party.may_end_match(), free('e', "E")), "end"),
                (when(!context.is_offline(), free('o', "O")), "room"),
                (
                    when(
                        !party.is_seated()
                            && party.play.as_ref().is_some_and(|play| play.recording.can_be_kept()),
                        "K",
                    ),
                    "keep",
                ),
                (free('f', "F"), "full-window"),
                ("F3", "figures"),
            ],
        );
        [more, reaction_hints(context)].concat()
    }

    fn mouse(&self, context: &Context) -> Mouse {
        let is_wanted = context.party().is_some_and(|party| party.game.uses_mouse) && context.settings.mouse;
        if is_wanted { Mouse::Motion } else { Mouse::Off }
    }

    fn is_typing(&self, context: &Context) -> bool {
        context.party().and_then(|party| party.play.as_ref()).is_some_and(|play| play.view.is_typing())
    }
}

/// Whether a key reaches this screen, rather than the game.
fn is_free(key: Key, party: &Party, context: &Context) -> bool {
    !party.is_seated() || context.keyboard.control(key, party.game).is_none()
}

fn end_match(context: &mut Context) -> Step {
    context.send(&ClientMessage::End);
    Step::Close
}

struct Bars {
    scores: Rect,
    ticker: Rect,
    panel: Option<Rect>,
    strip: Option<Rect>,
}

/// Leaves the field in `area`.
fn take_bars(area: &mut Rect, context: &Context) -> Bars {
    let (scores, panel) = (take_rows(area, 1), take_spare_panel(area));
    let strip =
        (panel.is_none() && area.height >= STRIP_FROM_ROWS).then(|| take_rows(area, large_score::ROWS));
    Bars { scores, ticker: take_ticker(area, context.is_offline() || panel.is_some()), panel, strip }
}

/// With no row to spare, it passes over the top of the field.
fn take_ticker(area: &mut Rect, is_quiet: bool) -> Rect {
    if area.height <= FIELD_ROWS {
        return Rect { height: 1, ..*area }.inner(Margin::new(1, 0));
    }
    let rows = if is_quiet { 1 } else { (area.height / 16).clamp(1, 3) };
    area.height -= rows;
    Rect { y: area.bottom(), height: rows, ..*area }.inner(Margin::new(1, 0))
}

fn draw_bars(
    Bars { scores: top, ticker: bottom, panel, strip }: Bars,
    scoreline: &Scoreline,
    page: &mut Page<'_>,
    context: &Context,
) {
    let (Some(session), words) = (&context.session, context.words()) else { return };
    let Some((party, play)) = session.party().and_then(|party| Some((party, party.play.as_ref()?))) else {
        return;
    };
    panel.into_iter().for_each(|panel| draw_match_panel(panel, play, party.contest(), page, context));
    strip.into_iter().for_each(|strip| large_score::draw_across(strip, play, party.contest(), page));
    let world = play.moments().map(|(_, confirmed)| &*confirmed.world);
    let status = world.map(|world| play.view.status(world, words)).unwrap_or_default();
    let scores = world.map(|world| world.tally()).unwrap_or_default();
    let is_team = party.contest() == Contest::Together && scores.len() > 1;
    let total = is_team.then(|| {
        say!(words, "scores-team", score = scores.iter().map(|&score| i64::from(score)).sum::<i64>())
    });
    let record = play.record.map(|score| say!(words, "scores-to-beat", score = score));
    let cup = party.view.cup.as_ref().filter(|cup| cup.is_running());
    // A round that is about to be stopped says so in place of anything else.
    let status = cup
        .and_then(|cup| cup.seconds)
        .map_or(status, |seconds| say!(words, "cup-time-left", seconds = seconds));
    let record =
        cup.map(|cup| say!(words, "cup-progress", round = cup.round(), rounds = cup.rounds)).or(record);
    // What comes first is the last to give way, and a team has nothing but its score to play for.
    let standing = match total {
        Some(total) => [Vec::from_iter([total].into_iter().chain(record)).join(" · "), status],
        None => [status, record.unwrap_or_default()],
    };
    let asides = standing.into_iter().chain([connection_status(session, words)]).collect();
    scoreline.draw(&play.seats, &play.own, scores, asides, top, page);
    if context.shows_figures {
        page.line(
            bottom,
            Line::styled(
                figures(&session.connection, play, context.now, words),
                page.look.theme.good.plain(),
            ),
        );
    } else if panel.is_none() {
        chat_log::draw_ticker(&session.chat, context.now, bottom, page);
    }
}

/// Why the picture is standing still, if it is.
fn interruption(session: &Session, party: &Party, words: &Words) -> Option<String> {
    let is_frozen =
        party.play.as_ref().and_then(|play| play.predictor()).is_some_and(|ahead| ahead.is_frozen());
    match party.view.hold.as_ref().map(|hold| (hold.away, hold.by.as_str(), hold.seconds)) {
        _ if let Some(why) = &session.connection.shutdown => {
            Some(format!("{} {}", words.notice(why), say!(words, "awaiting-restart")))
        }
        _ if session.connection.is_lost() => Some(say!(words, "reconnecting")),
        Some((true, name, seconds)) => {
            Some(say!(words, "hold-away", name = name, seconds = seconds.unwrap_or(0)))
        }
        Some((false, name, Some(seconds))) => {
            Some(say!(words, "hold-paused-by", name = name, seconds = seconds))
        }
        Some(_) => Some(say!(words, "hold-paused")),
        None => is_frozen.then(|| say!(words, "hold-frozen")),
    }
}

/// Below the middle it hides neither pong's serve nor its score.
fn draw_countdown(seconds: u32, is_in_middle: bool, area: Rect, page: &mut Page<'_>) {
    // Each stroke is a row high and two columns wide, or a whole number of times that.
    let stroke = (area.height / 20).max(1);
    let middle = if is_in_middle { area.height / 2 } else { area.height * 3 / 5 + 5 * stroke / 2 };
    let top = area.y + middle.saturating_sub(7 * stroke / 2);
    let place =
        Rect { y: top, height: 7 * stroke, ..area }.centered_horizontally(Constraint::Length(10 * stroke));
    let mut picture = Picture::new(point(10.0, 14.0));
    let (middle, size) = (picture.size * 0.5, picture.size);
    picture.add(middle, Form::Slab { size, rounding: 1.4 }, Hue::SURFACE.scenery(' '));
    picture.add(
        middle,
        Form::Lettering { text: seconds.min(9).to_string(), stroke: 2.0 },
        Hue::ACCENT.solid('*'),
    );
    page.picture(place.intersection(area), picture);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_field_keeps_its_rows_when_tmux_takes_one_of_24() {
        let rows_of_field_and_chat = [22, 23].map(|height| {
            let mut area = Rect::new(0, 1, 80, height - 1);
            let chat = take_ticker(&mut area, false);
            (area.height, chat.y)
        });
        assert_eq!(rows_of_field_and_chat, [(21, 1), (21, 22)]);
    }
}
