//! A cup between its rounds: the standings, the vote, the briefing, and at last the podium.

mod briefing;
mod podium;
mod race;
mod vote;

use std::time::Duration;

use arcade_protocol::ClientMessage;
use arcade_protocol::evening::{CupStage, CupView};
use ratatui::layout::{Constraint, Rect};

use self::vote::Vote;
use super::hints::{hints, when};
use super::screen::{Screen, Step};
use super::settling::Settling;
use super::side_panel::{draw_panel, take_panel};
use super::{between, chat_log};
use crate::context::Context;
use crate::events::{Effect, Key};
use crate::input::Input;
use crate::ui::paint::{Hint, Page};
use crate::ui::widgets::{below_title, column, take_rows};
use crate::words::{Words, say};

/// Whoever is still hammering Fire must not start another match over the podium.
const PODIUM_DEAF_TIME: Duration = Duration::from_secs(4);
const CHAT_ROWS: u16 = 2;

pub(super) struct CupScreen {
    /// With how many rounds had been played.
    stage: Option<(CupStage, usize)>,
    since: Duration,
    next_frame: Option<Duration>,
    vote: Vote,
    settling: Settling,
}

impl CupScreen {
    pub(super) fn new(context: &Context) -> Self {
        Self {
            stage: None,
            since: context.now,
            next_frame: None,
            vote: Vote::default(),
            settling: Settling::new(context),
        }
    }
}

impl Screen for CupScreen {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        let Some((party, cup)) = context.party().zip(cup(context)) else { return Step::Ignored };
        if let Some(request) =
            (cup.stage == CupStage::Vote).then(|| self.vote.handle(input, cup, context)).flatten()
        {
            request.filter(|_| party.is_taking_part()).iter().for_each(|request| context.send(request));
            return Step::Stay;
        }
        let (&Input::Key(key), is_podium) = (input, cup.stage == CupStage::Podium) else {
            return Step::Ignored;
        };
        match key {
            _ if self.settling.swallows(key, context) => {}
            _ if is_podium
                && context.now < self.since + PODIUM_DEAF_TIME
                && context.control(key).is_some() => {}
            Key::Char('c') if is_podium => {
                context.effects.push_back(Effect::Copy(podium::recap(cup, context)));
                context.tell(say!(context.words(), "cup-recap-copied"));
            }
            Key::Char('n') if party.may_begin_cup() => {
                context.send(&ClientMessage::Cup { rounds: cup.rounds })
            }
            _ => return between::press(key, context),
        }
        Step::Stay
    }

    fn arrange(&mut self, area: Rect, context: &mut Context) {
        if let Some(cup) = cup(context).filter(|cup| cup.stage == CupStage::Vote) {
            self.vote.arrange(places(area, context).0, cup, context);
        }
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        let Some(((session, party), cup)) = context.session.as_ref().zip(context.party()).zip(cup(context))
        else {
            return;
        };
        between::draw_title(area, title(cup, context.words()), page, context);
        let (main, chat) = places(area, context);
        match cup.stage {
            CupStage::Vote => self.vote.draw(main, cup, page, context),
            CupStage::Briefing => briefing::draw(main, party, cup, page, context),
            CupStage::Podium => podium::draw(main, party, cup, page, context),
            _ => race::draw(main, party, cup, context.now - self.since, page),
        }
        match chat {
            Chat::Below(rows) => chat_log::draw_log(&session.chat, context.now, rows, page),
            Chat::Beside(panel) => {
                draw_panel(panel, matches!(cup.stage, CupStage::Vote | CupStage::Briefing), page, context)
            }
        }
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let Some(party) = context.party() else { return Vec::new() };
        let is_at = |stage| party.cup_stage() == Some(stage);
        let own = [
            (when(is_at(CupStage::Vote) && party.is_taking_part(), "↑↓/Enter"), "vote"),
            (when(is_at(CupStage::Podium), "C"), "recap"),
            (when(party.may_begin_cup(), "N"), "new-cup"),
        ];
        [hints(context, own), between::key_hints(party, context)].concat()
    }

    fn more_hints(&self, context: &Context) -> Vec<Hint> {
        between::more_hints(context)
    }

    fn advance(&mut self, context: &mut Context) {
        let Some(cup) = cup(context) else { return };
        let stage = Some((cup.stage, cup.played.len()));
        if stage != self.stage {
            *self = Self { stage, ..Self::new(context) };
        }
        self.next_frame = match cup.stage {
            CupStage::Vote => self.vote.advance(cup, context),
            CupStage::Standings if context.now < self.since + race::LENGTH => {
                self.next_frame.filter(|&due| due > context.now).or(Some(context.now + race::FRAME))
            }
            _ => None,
        };
    }

    fn deadline(&self) -> Option<Duration> {
        self.next_frame
    }
}

enum Chat {
    Below(Rect),
    Beside(Rect),
}

fn places(area: Rect, context: &Context) -> (Rect, Chat) {
    let mut body = below_title(area);
    let panel = take_panel(&mut body, context);
    let mut rest =
        column(Rect { height: body.height + 1, ..body }, 120).centered_vertically(Constraint::Max(36));
    let rows = rest.height - if panel.is_some() { 0 } else { CHAT_ROWS.max(rest.height / 7) };
    (take_rows(&mut rest, rows), panel.map_or(Chat::Below(rest), Chat::Beside))
}

fn cup(context: &Context) -> Option<&CupView> {
    context.party()?.view.cup.as_ref()
}

fn title(cup: &CupView, words: &Words) -> String {
    match cup.stage {
        CupStage::Vote | CupStage::Briefing => {
            say!(words, "cup-progress", round = cup.round(), rounds = cup.rounds)
        }
        _ => say!(words, "cup-title"),
    }
}

/// Which round comes next, and in how long.
fn countdown(id: &str, cup: &CupView, words: &Words) -> String {
    let round = match cup.round() {
        round if round == cup.rounds => say!(words, "cup-last-round"),
        round => say!(words, "cup-round", round = round, rounds = cup.rounds),
    };
    cup.seconds.map_or(round.clone(), |seconds| format!("{round} · {}", say!(words, id, seconds = seconds)))
}
