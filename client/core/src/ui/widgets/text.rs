//! Headings, large letters, and text that must fit its columns.

use arcade_protocol::Seat;
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::text::{Line, Span};
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use super::layout::take_rows;
use crate::abilities::Blocks;
use crate::color::Rgb;
use crate::description::{Mark, Passage};
use crate::picture::{Form, Hue, LETTER_HEIGHT, Picture, lettering_width, point};
use crate::ui::paint::{Look, Page, Theme, wrap};

/// `text` with spaces after it, to fill `columns`.
pub(crate) fn pad(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(text.width())))
}

/// As much of the start of `text` as fits in `columns`.
pub(crate) fn shorten(text: &str, columns: usize) -> &str {
    text.unicode_truncate(columns).0
}

/// As many of the first of `count` items as fit in `columns`, and how many more there are.
pub(crate) fn listing(items: &[String], count: usize, columns: usize) -> String {
    let first = |shown: usize| match (items[..shown].join(", "), count.saturating_sub(shown)) {
        (list, 0) => list,
        (list, more) => format!("{list} +{more}").trim_start().to_owned(),
    };
    (0..=items.len()).rev().map(first).find(|list| list.width() <= columns).unwrap_or_default()
}

/// The top row of a screen. Returns the rest of `area`.
pub(crate) fn title_bar(mut area: Rect, title: &str, aside: &str, page: &mut Page<'_>) -> Rect {
    let (row, theme) = (take_rows(&mut area, 1), page.look.theme);
    page.bar(row);
    let inside = row.inner(Margin::new(1, 0));
    page.line(inside, Line::styled(aside, theme.muted.plain()).right_aligned());
    page.line(
        Rect { width: inside.width.saturating_sub(aside.width() as u16 + 1), ..inside },
        Line::styled(title, theme.accent.bold()),
    );
    area
}

/// Text as large as `area` allows. With no `color`, each letter takes a player's.
pub(crate) fn banner(area: Rect, text: &str, color: Option<Rgb>, page: &mut Page<'_>) {
    let (look, is_ascii) = (page.look, page.look.blocks == Blocks::Ascii);
    let size = (area.width / lettering_width(text).max(1)).min(2 * area.height / 5);
    if size < if is_ascii { 2 } else { 1 } {
        let spaced: Vec<_> = text.to_uppercase().chars().map(String::from).collect();
        let style = color.unwrap_or(look.theme.accent).bold();
        return page.line(
            Rect { y: area.y + area.height / 2, height: 1, ..area },
            Line::styled(spaced.join(" "), style).centered(),
        );
    }
    let stroke = f32::from(if is_ascii { size / 2 * 2 } else { size });
    let rows = (f32::from(LETTER_HEIGHT) * stroke / 2.0).ceil();
    let mut picture = Picture::new(point(f32::from(lettering_width(text)) * stroke, 2.0 * rows));
    let mut left = 0.0;
    for (place, letter) in Seat::all(usize::MAX).zip(text.chars().map(String::from)) {
        let size = point(lettering_width(&letter).into(), LETTER_HEIGHT.into()) * stroke;
        let ink = color.map_or(Hue::of(place), Hue::chosen).solid('*');
        picture.add(point(left, 0.0) + size * 0.5, Form::Lettering { text: letter, stroke }, ink);
        left += size.x + stroke;
    }
    let area =
        Rect { height: rows as u16, ..area }.centered_horizontally(Constraint::Length(picture.size.x as u16));
    page.picture(area, picture);
}

pub(crate) fn wrapped(passage: &Passage, width: u16, look: &Look) -> Vec<Line<'static>> {
    wrap(&passage.text, width)
        .into_iter()
        .map(|line| Line::styled(line, look.theme.style(passage.tone)))
        .collect()
}

/// Its letter, cut out of its colour.
pub(crate) fn seat_mark(Mark { seat, hue }: Mark, theme: &Theme) -> Span<'static> {
    Span::styled(Theme::mark(seat).to_string(), theme.player(hue).bold().reversed())
}
