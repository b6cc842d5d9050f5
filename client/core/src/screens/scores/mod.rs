//! The lasting records of this machine, or of the server that we are on.

mod career;
mod lists;

use arcade_protocol::ClientMessage;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::hints::{hints, when};
use super::leaving::leave_server;
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::events::{Gesture, Key};
use crate::input::Input;
use crate::journal::Journal;
use crate::ui::paint::{Hint, Page, wrap};
use crate::ui::widgets::{Item, Menu, Sheet, below_title, column, cycle, take_rows, title_bar};
use crate::words::{Words, say};

const MATCHES: &str = "scores-matches";
const BEST: &str = "scores-best";
const RATINGS: &str = "scores-ratings";
const PLAYERS: &str = "people-title";
const CUPS: &str = "scores-cups";
const ELSEWHERE: &str = "scores-elsewhere";
const NAME_COLUMNS: u16 = 20;

pub(super) fn open(context: &mut Context) -> Box<dyn Screen> {
    context.session.iter_mut().for_each(|session| session.scores = None);
    context.send(&ClientMessage::Scores);
    context.send(&ClientMessage::History);
    Box::new(ScoresScreen::new(context))
}

pub(super) struct ScoresScreen {
    tab: &'static str,
    tabs: Rect,
    /// Of places in the history's list of players.
    players: Menu<usize>,
    sheet: Sheet,
    /// Only beside this machine's own records, or in a browser, which has no others.
    journal: Journal,
}

impl ScoresScreen {
    pub(super) fn new(context: &Context) -> Self {
        let storage = context.storage.as_deref().filter(|_| context.is_offline() || context.is_in_browser);
        let journal = storage.and_then(|storage| Journal::read(storage).ok()).unwrap_or_default();
        Self { tab: MATCHES, tabs: Rect::ZERO, players: Menu::default(), sheet: Sheet::default(), journal }
    }

    fn tabs(&self) -> &'static [&'static str] {
        &[MATCHES, BEST, RATINGS, PLAYERS, CUPS, ELSEWHERE][..if self.journal.is_empty() { 5 } else { 6 }]
    }

    fn label(&self, tab: &str, words: &Words) -> String {
        format!("{} {} ", if tab == self.tab { "▸" } else { " " }, say!(words, tab))
    }

    fn tab_at(&self, column: u16, words: &Words) -> &'static str {
        let mut end = usize::from(self.tabs.x);
        let is_hit = |tab: &&str| {
            end += self.label(tab, words).width();
            usize::from(column) < end
        };
        self.tabs().iter().copied().find(is_hit).unwrap_or(self.tab)
    }
}

impl Screen for ScoresScreen {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        let is_paging = matches!(input, Input::Key(Key::PageUp | Key::PageDown));
        self.tab = match input {
            Input::Key(Key::Left | Key::BackTab) => cycle(self.tabs(), self.tab, -1),
            Input::Key(Key::Right | Key::Tab) => cycle(self.tabs(), self.tab, 1),
            Input::Mouse(Gesture::Click, at) if self.tabs.contains(*at) => self.tab_at(at.x, context.words()),
            Input::Key(Key::Esc)
                if context.session.as_ref().is_some_and(|session| session.is_for_scores()) =>
            {
                return leave_server(context);
            }
            _ if self.tab == PLAYERS
                && !is_paging
                && self.players.handle(input, &players(context)).is_some() =>
            {
                PLAYERS
            }
            _ => return if self.sheet.handle(input) { Step::Stay } else { Step::Ignored },
        };
        self.sheet = Sheet::default();
        Step::Stay
    }

    fn arrange(&mut self, area: Rect, context: &mut Context) {
        let (Some(session), look, words) = (&context.session, &*context.look, context.words()) else {
            return;
        };
        let mut rest = column(below_title(area), 100);
        take_rows(&mut rest, 1);
        self.tabs = Rect { height: 1, ..take_rows(&mut rest, 2) };
        let players = if self.tab == PLAYERS { players(context) } else { Vec::new() };
        let career = self.players.focused(&players).and_then(|item| session.history.players.get(item.action));
        let names = Constraint::Length(if players.is_empty() { 0 } else { NAME_COLUMNS });
        let [names, rest] = Layout::horizontal([names, Constraint::Fill(1)]).areas(rest);
        self.players.arrange(players, names);

        let width = rest.width - 1;
        let note = |text: String| {
            wrap(&text, width).into_iter().map(|line| Line::styled(line, look.theme.muted.plain())).collect()
        };
        let lines: Vec<_> = match (&session.scores, self.tab) {
            (_, ELSEWHERE) => lists::elsewhere(&self.journal, width, look),
            (None, _) => note(say!(words, "scores-loading")),
            (Some(Err(why)), _) => note(words.notice(why)),
            (Some(Ok(scores)), MATCHES) => {
                scores.matches.iter().flat_map(|past| lists::past_match(past, width, look)).collect()
            }
            (Some(Ok(scores)), BEST) => lists::high_scores(scores, width, look),
            (Some(Ok(scores)), RATINGS) => lists::ratings(scores, look),
            (Some(Ok(scores)), PLAYERS) => {
                career.map(|career| career::page(career, scores, look)).unwrap_or_default()
            }
            (Some(Ok(_)), _) => {
                session.history.cups.iter().flat_map(|cup| lists::past_cup(cup, width, look)).collect()
            }
        };
        self.sheet.arrange(if lines.is_empty() { note(say!(words, "scores-none")) } else { lines }, rest);
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        let (theme, words) = (page.look.theme, context.words());
        title_bar(area, &say!(words, "title-scores"), "", page);
        let tab = |&tab: &&str| {
            Span::styled(
                self.label(tab, words),
                if tab == self.tab { theme.accent.bold() } else { theme.muted.plain() },
            )
        };
        page.line(self.tabs, Line::from_iter(self.tabs().iter().map(tab)));
        self.players.draw(page);
        self.sheet.draw(page);
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let is_players = self.tab == PLAYERS;
        let scroll = if is_players { "PageUp/PageDown" } else { "↑↓" };
        hints(
            context,
            [("←→", "choose"), (when(is_players, "↑↓"), "player"), (scroll, "scroll"), ("Esc", "back")],
        )
    }
}

fn players(context: &Context) -> Vec<Item<usize>> {
    let careers = context.session.iter().flat_map(|session| &session.history.players);
    careers
        .enumerate()
        .map(|(index, career)| Item::new(index, career.name.to_string(), String::new()))
        .collect()
}
