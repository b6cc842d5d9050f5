//! A room between matches: the start screen, the waiting room and the result, all in one.

mod people;
mod results;

use std::time::Duration;

use arcade_protocol::{ClientMessage, Contest, MatchResult, Phase};
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Line;

pub(super) use self::people::standings;
use super::chat_line::{chat_key, reaction_hints};
use super::field::{controls, may_switch};
use super::leaving::go_back;
use super::room_menu::room_menu;
use super::seating::{seat_hint, sit_or_stand};
use super::setup::{Purpose, setup};
use super::{Screen, Step, column, hints, player, take_rows, when};
use crate::address::Reach;
use crate::app::Core;
use crate::keys::{Input, Key};
use crate::paint::{Hint, Mouse, Page};
use crate::session::{Party, Session};
use crate::widgets::{banner, chat, title_bar};
use crate::words::{Words, say};

/// After a match, the game's keys do nothing until they have been left alone this long. It is more than
/// the silence between a key's press and its first repeat.
const SETTLE_TIME: Duration = Duration::from_millis(700);

/// What the smallest window has room for, beside the invite and two lines of chat.
const COLUMN_ROWS: usize = 12;

pub(super) struct Table {
    deaf_until: Duration,
}

impl Table {
    pub(super) fn new(core: &Core) -> Self {
        let has_played = core.party().is_some_and(has_had_seat);
        Self { deaf_until: if has_played { core.now + SETTLE_TIME } else { Duration::ZERO } }
    }
}

impl Screen for Table {
    fn handle(&mut self, input: &Input, core: &mut Core) -> Step {
        let (&Input::Key(key), Some(party)) = (input, core.party()) else { return Step::Ignored };
        if core.now < self.deaf_until && core.keyboard.control(key, party.entry).is_some() {
            self.deaf_until = core.now + SETTLE_TIME;
            return Step::Stay;
        }
        let order = match key {
            Key::Enter | Key::Char(' ') if core.is_offline() => ClientMessage::Start { bots: true },
            Key::Enter | Key::Char(' ') if party.is_seated() => {
                ClientMessage::Ready { ready: !is_ready(party) }
            }
            Key::Char('b') if party.leads() => ClientMessage::Start { bots: true },
            Key::Char('g') if party.leads() => ClientMessage::Start { bots: false },
            Key::Char('j') if !core.is_offline() => return sit_or_stand(core),
            Key::Char('n') if may_switch(party, core) => ClientMessage::WatchNext,
            Key::Char('o') if core.is_offline() => return Step::Open(setup(Purpose::Change, core)),
            Key::Char('o') => return Step::Open(room_menu()),
            Key::Char('v') => return Step::Open(standings()),
            Key::Char('r') => return player::last_point(party).map_or(Step::Stay, Step::Open),
            Key::Char('k') => return keep_replay(core),
            Key::Esc => return go_back(core),
            _ => return chat_key(key, core),
        };
        core.send(&order);
        Step::Stay
    }

    fn draw(&mut self, area: Rect, page: &mut Page<'_>, core: &mut Core) {
        let Some((session, party)) = core.session.as_ref().zip(core.party()) else { return };
        let (theme, words, game) = (page.look.theme, core.words(), party.rules.info.name);
        let title = match (session.is_offline(), party.view.private) {
            (true, _) => words.game(game),
            (false, is_private) => {
                let id = if is_private { "room-private" } else { "room-public" };
                say!(words, id, game = words.game(game), code = party.view.code.to_string())
            }
        };
        let below = title_bar(area, &title, &link_status(session, words), page);
        // The chat may use the row for messages too.
        let mut rest =
            column(Rect { height: below.height + 1, ..below }, 100).centered_vertically(Constraint::Max(34));
        let result = party.view.result.as_ref().filter(|_| party.view.phase == Phase::Finished);
        let columns =
            Layout::horizontal([Constraint::Length(33), Constraint::Fill(1)]).spacing(rest.width / 30);
        let width = columns.areas::<2>(rest)[1].width;
        let left = people::lines(party, COLUMN_ROWS, core);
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
            Line::styled(headline(party, core), theme.text.bold()).centered(),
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
                &controls(party, core).into_iter().take(4).collect::<Vec<_>>(),
            );
        }
        draw_invite(core, &mut rest, page);
        chat::draw_log(&session.chat, rest, page);
    }

    fn hints(&self, core: &Core) -> Vec<Hint> {
        let Some(party) = core.party() else { return Vec::new() };
        let (is_offline, has_played) = (core.is_offline(), party.view.result.is_some());
        let may_start = party.leads() && !is_offline;
        let enter = match (is_offline, has_played && (is_offline || has_had_seat(party))) {
            (false, _) if is_ready(party) => "not-ready",
            (_, true) => "again",
            (true, false) => "start",
            (false, false) => "ready",
        };
        let is_saved = party.play.as_ref().is_some_and(|play| play.recording.path().is_some());
        hints(
            core,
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
                (when(may_switch(party, core), "N"), "next-match"),
                (when(!is_offline, "V"), "standings"),
                (when(!is_offline && party.is_taking_part(), "J"), seat_hint(party)),
            ],
        )
    }

    fn more_hints(&self, core: &Core) -> Vec<Hint> {
        [core.party().map(|party| controls(party, core)).unwrap_or_default(), reaction_hints(core)].concat()
    }

    /// Left to the terminal, so that the invite can be selected.
    fn mouse(&self, _: &Core) -> Mouse {
        Mouse::Off
    }
}

/// The spectators and the ping, or that the link is down.
pub(super) fn link_status(session: &Session, words: &Words) -> String {
    if session.link.is_lost() {
        return say!(words, "link-lost");
    }
    let watching = session
        .party()
        .map(|party| party.view.spectators)
        .filter(|&count| count > 0 && !session.is_offline());
    let watching = watching.map(|count| say!(words, "watching", count = count));
    let ping =
        session.link.is_remote().then(|| say!(words, "ping", ping = session.link.round_trip().as_millis()));
    watching.into_iter().chain(ping).collect::<Vec<_>>().join(" · ")
}

/// Takes the rows that it needs from `area`. Each command has a row to itself, for copying.
pub(super) fn draw_invite(core: &Core, area: &mut Rect, page: &mut Page<'_>) {
    let Some(invite) = core.session.as_ref().and_then(|session| session.invites().next()) else { return };
    let (theme, words) = (page.look.theme, &page.look.words);
    let who = match invite.reach() {
        Reach::Internet => say!(words, "invite-internet"),
        Reach::Network => say!(words, "invite-network"),
        Reach::Machine => say!(words, "invite-machine"),
    };
    *area = page.paragraph(*area, &who, theme.muted.plain());
    *area = page.paragraph(*area, &core.invite_commands(&invite).join("\n"), theme.good.bold());
    take_rows(area, u16::from(area.height > 4));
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
fn headline(party: &Party, core: &Core) -> String {
    let words = core.words();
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
        _ if core.is_offline() => "headline-start",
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

fn keep_replay(core: &mut Core) -> Step {
    let Some(files) = core.files.clone() else { return Step::Stay };
    match core
        .play_mut()
        .filter(|play| play.recording.path().is_some())
        .map(|play| play.recording.keep(&files))
    {
        Some(Ok(())) => core.tell(say!(core.words(), "replay-kept")),
        Some(Err(error)) => core.tell(say!(core.words(), "replay-not-saved", cause = error.to_string())),
        None => {}
    }
    Step::Stay
}
