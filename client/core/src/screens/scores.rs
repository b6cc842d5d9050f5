//! The lasting records of this machine, or of the server that we are on.

use arcade_protocol::{ClientMessage, PlayerResult, Rating, Rivalry, Scores};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::hints::hints;
use super::leaving::leave_server;
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::events::{Gesture, Key};
use crate::input::Input;
use crate::ui::paint::{Hint, Look, Page, wrap};
use crate::ui::widgets::{Sheet, below_title, column, cycle, options_text, pad, take_rows, title_bar};
use crate::words::say;

const TABS: [&str; 3] = ["scores-matches", "scores-best", "scores-ratings"];
const TAB_WIDTH: u16 = 24;

pub(super) fn open(context: &mut Context) -> Box<dyn Screen> {
    context.session.iter_mut().for_each(|session| session.scores = None);
    context.send(&ClientMessage::Scores);
    Box::<ScoresScreen>::default()
}

pub(super) struct ScoresScreen {
    tab: &'static str,
    tabs: Rect,
    sheet: Sheet,
}

impl Default for ScoresScreen {
    fn default() -> Self {
        Self { tab: TABS[0], tabs: Rect::ZERO, sheet: Sheet::default() }
    }
}

impl Screen for ScoresScreen {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        self.tab = match input {
            Input::Key(Key::Left | Key::BackTab) => cycle(&TABS, self.tab, -1),
            Input::Key(Key::Right | Key::Tab) => cycle(&TABS, self.tab, 1),
            Input::Mouse(Gesture::Click, at) if self.tabs.contains(*at) => {
                TABS.get(usize::from((at.x - self.tabs.x) / TAB_WIDTH)).unwrap_or(&self.tab)
            }
            Input::Key(Key::Esc)
                if context.session.as_ref().is_some_and(|session| session.is_for_scores()) =>
            {
                return leave_server(context);
            }
            _ => return if self.sheet.handle(input) { Step::Stay } else { Step::Ignored },
        };
        self.sheet = Sheet::default();
        Step::Stay
    }

    fn arrange(&mut self, area: Rect, context: &mut Context) {
        let (look, words) = (&*context.look, context.words());
        let mut rest = column(below_title(area), 100);
        take_rows(&mut rest, 1);
        self.tabs = Rect { height: 1, ..take_rows(&mut rest, 2) };

        let note = |text: String| {
            wrap(&text, rest.width - 1)
                .into_iter()
                .map(|line| Line::styled(line, look.theme.muted.plain()))
                .collect()
        };
        let lines: Vec<_> = match context.session.as_ref().and_then(|session| session.scores.as_ref()) {
            None => note(say!(words, "scores-loading")),
            Some(Err(why)) => note(words.notice(why)),
            Some(Ok(scores)) if self.tab == TABS[0] => matches(scores, rest.width - 1, look),
            Some(Ok(scores)) if self.tab == TABS[1] => high_scores(scores, rest.width - 1, look),
            Some(Ok(scores)) => ratings(scores, look),
        };
        self.sheet.arrange(if lines.is_empty() { note(say!(words, "scores-none")) } else { lines }, rest);
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        title_bar(area, &say!(context.words(), "title-scores"), "", page);
        let (look, words) = (page.look, context.words());
        let tab = |id: &&str| {
            let (mark, style) = if *id == self.tab {
                ("▸", look.theme.accent.bold())
            } else {
                (" ", look.theme.muted.plain())
            };
            Span::styled(pad(&format!("{mark} {}", say!(words, id)), TAB_WIDTH.into()), style)
        };
        page.line(self.tabs, Line::from_iter(TABS.iter().map(tab)));
        self.sheet.draw(page);
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        hints(context, [("←→", "choose"), ("↑↓", "scroll"), ("Esc", "back")])
    }
}

fn matches(scores: &Scores, width: u16, look: &Look) -> Vec<Line<'static>> {
    const INDENT: u16 = 33;
    let player = |player: &PlayerResult| {
        format!("{} {}{}", player.name, player.score, if player.won { " ★" } else { "" })
    };
    let mut lines = Vec::new();
    for past in &scores.matches {
        let mut heading =
            format!("{}  {}", (look.format_date)(past.finished_at), look.words.game(&past.game));
        for players in wrap(
            &past.players.iter().map(player).collect::<Vec<_>>().join(", "),
            width.saturating_sub(INDENT),
        ) {
            let heading =
                Span::styled(pad(&std::mem::take(&mut heading), INDENT.into()), look.theme.muted.plain());
            lines.push(Line::from_iter([heading, Span::raw(players)]));
        }
    }
    lines
}

fn high_scores(scores: &Scores, width: u16, look: &Look) -> Vec<Line<'static>> {
    let (theme, words, mut lines) = (look.theme, &look.words, Vec::new());
    for table in &scores.high_scores {
        let game = words.game(&table.game);
        let title = if table.offline { say!(words, "scores-offline", game = game) } else { game };
        lines.push(Line::styled(title, theme.good.bold()));
        lines.extend(
            wrap(&options_text(&table.options, words), width)
                .into_iter()
                .map(|line| Line::styled(line, theme.muted.plain())),
        );
        lines.extend(table.best.iter().zip(1..).map(|(best, rank)| {
            Line::raw(format!(
                "{rank:>2} {}{:>8}  {}",
                pad(best.name.as_str(), 17),
                best.score,
                (look.format_date)(best.finished_at)
            ))
        }));
        lines.push(Line::default());
    }
    lines
}

fn ratings(scores: &Scores, look: &Look) -> Vec<Line<'static>> {
    let heading = |text| Line::styled(text, look.theme.good.bold());
    let mut lines = Vec::new();
    for ratings in scores.ratings.chunk_by(|a, b| a.game == b.game) {
        lines.push(heading(look.words.game(&ratings[0].game)));
        lines.extend(ratings.iter().map(|rating| rating_line(rating, look)).chain([Line::default()]));
    }
    if !scores.head_to_head.is_empty() {
        lines.push(heading(say!(look.words, "scores-head-to-head")));
        lines.extend(scores.head_to_head.iter().map(rivalry_line));
    }
    lines
}

pub(super) fn rating_line(rating: &Rating, look: &Look) -> Line<'static> {
    let color = if rating.change < 0 { look.theme.danger } else { look.theme.good };
    Line::from_iter([
        Span::raw(format!("{}{:>6}", pad(rating.name.as_str(), 19), rating.rating)),
        Span::styled(format!(" {:<+5}", rating.change), color.plain()),
        Span::styled(format!("{}-{}", rating.won, rating.lost), look.theme.muted.plain()),
    ])
}

pub(super) fn rivalry_line(Rivalry { names, wins, .. }: &Rivalry) -> Line<'static> {
    Line::raw(format!("{} {}-{} {}", names[0], wins[0], wins[1], names[1]))
}
