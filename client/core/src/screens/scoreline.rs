//! The line above the field.

use arcade_protocol::{Seat, SeatView};
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::ui::paint::{Page, Theme};
use crate::ui::widgets::shorten;

/// Names give way down to this many columns before anything else does.
const SHORTEST_NAME: usize = 3;

/// Each player's mark, name and score, and then as many of `asides` as there is room for.
pub(super) fn draw_scoreline(
    seats: &[SeatView],
    own: &[Seat],
    scores: &[i32],
    asides: [&str; 2],
    row: Rect,
    page: &mut Page<'_>,
) {
    let theme = page.look.theme;
    let players = |name_width: usize| {
        let named =
            Seat::all(Seat::MAX).zip(seats).filter_map(|(seat, view)| Some((seat, view.name.as_ref()?)));
        let spans = named.flat_map(|(seat, name)| {
            let (style, pointer) = (theme.player(seat).bold(), if own.contains(&seat) { "▸" } else { "" });
            let name = format!(" {}", shorten(name.as_str(), name_width));
            let score = scores.get(seat.index()).map_or(String::new(), |score| format!(" {score}  "));
            [
                Span::styled(pointer, style),
                Span::styled(Theme::mark(seat).to_string(), style.reversed()),
                Span::styled(name.trim_end().to_owned(), style),
                Span::styled(score, theme.text.bold()),
            ]
        });
        Line::from_iter(spans)
    };
    page.bar(row);
    let inside = row.inner(Margin::new(1, 0));
    let room = usize::from(inside.width);
    let aside = |count: usize| {
        asides.iter().take(count).filter(|text| !text.is_empty()).copied().collect::<Vec<_>>().join(" · ")
    };
    let fitting = |shortest: usize, count: usize| {
        let line =
            (shortest..=16).rev().map(players).find(|line| line.width() + aside(count).width() <= room)?;
        Some((line, aside(count)))
    };
    let attempts = [(SHORTEST_NAME, 2), (SHORTEST_NAME, 1), (0, 1)].into_iter();
    let (line, aside) = attempts
        .filter_map(|(shortest, count)| fitting(shortest, count))
        .next()
        .unwrap_or_else(|| (players(0), String::new()));
    page.line(inside, line);
    page.line(inside, Line::styled(aside, theme.muted.plain()).right_aligned());
}
