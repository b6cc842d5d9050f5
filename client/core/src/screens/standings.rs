//! How the evening and the tournament stand.

use arcade_protocol::{RoomView, TournamentView};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::hints::hints;
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::input::Input;
use crate::ui::paint::{Hint, Look, Page};
use crate::ui::widgets::{Sheet, below_title, column, pad, title_bar};
use crate::words::say;

pub(super) fn standings() -> Box<dyn Screen> {
    Box::new(Standings(Sheet::default()))
}

/// The evening and the tournament in full.
struct Standings(Sheet);

impl Screen for Standings {
    fn handle(&mut self, input: &Input, _: &mut Context) -> Step {
        if self.0.handle(input) { Step::Stay } else { Step::Ignored }
    }

    fn arrange(&mut self, area: Rect, context: &mut Context) {
        let (look, Some(party)) = (&context.look, context.party()) else { return };
        let mut lines = vec![Line::default()];
        if let Some(tournament) = &party.view.tournament {
            lines.extend(tournament_lines(tournament, look).into_iter().chain([Line::default()]));
        }
        lines.extend(evening_lines(&party.view, look));
        self.0.arrange(lines, column(below_title(area), 60));
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        title_bar(area, &say!(context.words(), "standings-title"), "", page);
        self.0.draw(page);
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        hints(context, [("↑↓", "scroll"), ("Esc", "back")])
    }

    fn about(&self, context: &Context) -> String {
        say!(context.words(), "evening-about")
    }
}

fn evening_lines(view: &RoomView, look: &Look) -> Vec<Line<'static>> {
    let words = &look.words;
    let row = |name: &str, [played, won, points]: [String; 3]| {
        format!("{}{played:>10}{won:>10}{points:>10}", pad(name, 22))
    };
    let heading = row(
        &say!(words, "evening-title"),
        ["evening-played", "evening-won", "people-points"].map(|id| say!(words, id)),
    );
    let mut members: Vec<_> = view.members.iter().collect();
    members.sort_by_key(|member| std::cmp::Reverse((member.points, member.won)));
    let rows = members.iter().zip(1..).map(|(member, rank)| {
        Line::raw(row(
            &format!("{rank:>2} {}", member.name),
            [member.played, member.won, member.points].map(|n| n.to_string()),
        ))
    });
    std::iter::once(Line::styled(heading, look.theme.good.bold())).chain(rows).collect()
}

pub(super) fn tournament_lines(tournament: &TournamentView, look: &Look) -> Vec<Line<'static>> {
    let (theme, words) = (look.theme, &look.words);
    let row = |name: &str, [won, drawn, lost, margin]: [String; 4]| {
        format!("{}{won:>4}{drawn:>4}{lost:>4}{margin:>7}", pad(name, 20))
    };
    let headings = ["tournament-won", "tournament-drawn", "tournament-lost", "tournament-margin"]
        .map(|id| say!(words, id));
    let mut lines = vec![Line::styled(row(&say!(words, "tournament-title"), headings), theme.good.bold())];
    lines.extend(tournament.table.iter().zip(1..).map(|(entrant, rank)| {
        let figures = [
            entrant.won.to_string(),
            entrant.drawn.to_string(),
            entrant.lost.to_string(),
            format!("{:+}", entrant.margin),
        ];
        let is_champion = tournament.champion.as_ref() == Some(&entrant.name);
        let (mark, style) = match (is_champion, entrant.left) {
            (true, _) => (" ★", theme.accent.bold()),
            (false, true) => (" ×", theme.muted.plain()),
            (false, false) => ("", theme.text.plain()),
        };
        Line::styled(row(&format!("{rank:>2} {}", entrant.name), figures) + mark, style)
    }));
    let left = tournament
        .champion
        .is_none()
        .then(|| say!(words, "tournament-left", count = tournament.matches_left));
    let bye = tournament.bye.as_ref().map(|name| say!(words, "tournament-bye", name = name.as_str()));
    lines.extend(left.into_iter().chain(bye).map(|text| Line::styled(text, theme.muted.plain())));
    lines
}
