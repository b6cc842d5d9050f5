//! The line above the field.

use arcade_protocol::{Seat, SeatView};
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::ui::paint::{Page, Theme};
use crate::ui::widgets::shorten;

/// Names give way down to this many columns before anything else does.
const SHORTEST_NAME: usize = 3;

/// Each player's mark, name and score, and then as many of `asides` as there is room for. The
/// last is the first to go.
pub(super) fn draw_scoreline(
    seats: &[SeatView],
    own: &[Seat],
    scores: &[i32],
    asides: &[&str],
    row: Rect,
    page: &mut Page<'_>,
) {
    let theme = page.look.theme;
    let players = |name_width: usize, scores: &[i32]| {
        let named =
            Seat::all(Seat::MAX).zip(seats).filter_map(|(seat, view)| Some((seat, view.name.as_ref()?)));
        let spans = named.flat_map(|(seat, name)| {
            let (style, pointer) = (theme.player(seat).bold(), if own.contains(&seat) { "▸" } else { "" });
            let name = format!(" {}", shorten(name.as_str(), name_width));
            let score = scores.get(seat.index()).map_or(" ".into(), |score| format!(" {score}  "));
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
    let asides: Vec<_> = asides.iter().copied().filter(|text| !text.is_empty()).collect();
    let fitting = |&(shortest, count, scores): &(usize, usize, &[i32])| {
        let aside = asides[..count.min(asides.len())].join(" · ");
        let mut lines = (shortest..=16).rev().map(|width| players(width, scores));
        Some((lines.find(|line| line.width() + aside.width() <= room)?, aside))
    };
    // Only a team's scores are ever so long that they must all give way, and then to its total.
    let attempts = [
        (SHORTEST_NAME, 3, scores),
        (SHORTEST_NAME, 2, scores),
        (SHORTEST_NAME, 1, scores),
        (0, 1, scores),
        (0, 1, &[]),
    ];
    let (line, aside) =
        attempts.iter().find_map(fitting).unwrap_or_else(|| (players(0, scores), String::new()));
    page.line(inside, line);
    page.line(inside, Line::styled(aside, theme.muted.plain()).right_aligned());
}
