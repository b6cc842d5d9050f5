//! Text on the screen. Whatever does not fit ends in an ellipsis, so clipping is never silent.

use ratatui::layout::{Alignment, Constraint, Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::blocks;
use super::buffer::Buffer;
use super::cell::Cell;
use super::frame::Field;
use super::labels::write_label;
use super::look::{Look, Pixels};
use super::pixels::Inset;
use super::theme::Theme;
use super::viewport::Viewport;
use super::wrapping::wrap;
use crate::color::Rgb;
use crate::events::Key;
use crate::picture::{Form, Picture, Shape};

/// A key and what it does.
#[derive(Clone, Debug)]
pub(crate) struct Hint {
    pub(crate) key: String,
    pub(crate) label: String,
}

impl Hint {
    pub(crate) fn new(key: impl Into<String>, label: String) -> Self {
        Self { key: key.into(), label }
    }

    /// The keys that it names one by one: none for `↑↓` or `1-4`.
    pub(crate) fn keys(&self) -> impl Iterator<Item = Key> {
        self.key.split([' ', '/']).filter_map(Key::from_label)
    }

    /// With the gap after it.
    pub(crate) fn width(&self) -> usize {
        self.key.width() + self.label.width() + 3
    }
}

/// The frame being drawn, and the look to draw it in.
pub(crate) struct Page<'a> {
    pub(crate) buffer: &'a mut Buffer,
    pub(crate) look: &'a Look,
    pub(crate) field: Option<Field>,
    pub(crate) insets: Vec<Inset>,
}

impl<'a> Page<'a> {
    /// Makes `buffer` an empty screen of `area`.
    pub(crate) fn blank(buffer: &'a mut Buffer, area: Rect, look: &'a Look) -> Self {
        buffer.reset(area, Cell::blank(look.theme.text, look.theme.background));
        Self { buffer, look, field: None, insets: Vec::new() }
    }

    /// As large as fits in the middle of `area`.
    pub(crate) fn picture(&mut self, area: Rect, picture: Picture) {
        self.picture_in(Viewport::fit(area, picture.size, self.look), picture);
    }

    pub(crate) fn picture_in(&mut self, viewport: Viewport, mut picture: Picture) {
        let (look, area) = (self.look, viewport.area);
        picture.jolt *= i8::from(look.shakes);
        let is_board = |shape: &Shape| matches!(shape.form, Form::Board(_));
        let has_pixels = match look.pixels {
            // A board would be a whole new image for each of its turns, and its squares are as sharp in blocks.
            Some(Pixels::Placed(_)) => !picture.shapes.iter().any(is_board),
            pixels => pixels.is_some(),
        };
        if !has_pixels || area.is_empty() {
            return blocks::draw(&picture, viewport, self.buffer, look);
        }
        let ground =
            self.buffer.cell(area.as_position()).filter(|under| !under.is_see_through()).map(Cell::bg);
        self.buffer.fill(area, Cell::blank(look.theme.text, look.theme.background).see_through());
        for Shape { at, form, ink, .. } in &picture.shapes {
            if let Form::Label(text) = form {
                write_label(self.buffer, area, *at * viewport.scale, text, ink.hue, look);
            }
        }
        self.insets.push(Inset { picture, viewport, ground, palette: look.palette.clone() });
    }

    /// Writes on the first row of `area`, aligned as the line says.
    pub(crate) fn line<'t>(&mut self, area: Rect, line: impl Into<Line<'t>>) {
        self.borrowed_line(area, &line.into());
    }

    /// `line`, for one that is kept from frame to frame.
    pub(crate) fn borrowed_line(&mut self, area: Rect, line: &Line<'_>) {
        let area = area.intersection(self.buffer.area);
        if area.is_empty() {
            return;
        }
        let spare = usize::from(area.width).checked_sub(line.width());
        let indent = match line.alignment {
            Some(Alignment::Center) => spare.unwrap_or(0) / 2,
            Some(Alignment::Right) => spare.unwrap_or(0),
            _ => 0,
        };
        let mut used = 0;
        for span in line {
            let at = Position::new(area.x + indent as u16 + used, area.y);
            used += self.buffer.write(at, area.width - used, &span.content, line.style.patch(span.style));
        }
        if let Some(last) = self.buffer.cell_mut((area.right() - 1, area.y)).filter(|_| spare.is_none()) {
            last.set_char('…');
        }
    }

    /// Writes one line a row. Returns the part of `area` below them.
    pub(crate) fn lines<'t>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'t>>) -> Rect {
        let mut lines = lines.into_iter().peekable();
        let mut used = 0;
        for row in area.rows() {
            let Some(line) = lines.next() else { break };
            let is_cut = row.bottom() == area.bottom() && lines.peek().is_some();
            self.line(row, if is_cut { line + Span::raw(" …") } else { line });
            used += 1;
        }
        Rect { y: area.y + used, height: area.height - used, ..area }
    }

    /// Writes them as one block in the middle of `area`'s width. Returns the part of `area` below them.
    pub(crate) fn block(&mut self, area: Rect, lines: Vec<Line<'_>>) -> Rect {
        let width = lines.iter().map(Line::width).max().unwrap_or(0).min(area.width.into()) as u16;
        let below = self.lines(area.centered_horizontally(Constraint::Length(width)), lines);
        Rect { y: below.y, height: below.height, ..area }
    }

    /// Writes wrapped text. Returns the part of `area` below it.
    pub(crate) fn paragraph(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        self.lines(area, wrap(text, area.width).into_iter().map(|line| Line::styled(line, style)))
    }

    pub(crate) fn clear(&mut self, area: Rect) {
        self.buffer.fill(area, Cell::blank(self.look.theme.text, self.look.theme.background));
    }

    pub(crate) fn bar(&mut self, area: Rect) {
        self.buffer.fill(area, Cell::blank(self.look.theme.text, self.look.theme.surface));
    }

    /// Along the inside of `area`'s edge.
    pub(crate) fn border(&mut self, area: Rect, color: Rgb) {
        let inside = area.inner(Margin::new(1, 1));
        for at in area.positions().filter(|&at| !inside.contains(at)) {
            let side =
                |place: u16, start: u16, end: u16| usize::from(place > start) + usize::from(place + 1 == end);
            let letters = [['╭', '─', '╮'], ['│', ' ', '│'], ['╰', '─', '╯']];
            let letter = letters[side(at.y, area.y, area.bottom())][side(at.x, area.x, area.right())];
            self.buffer.cell_mut(at).into_iter().for_each(|cell| _ = cell.set_char(letter).set_fg(color));
        }
    }

    /// A box in the middle of `around` with room for this much text. Returns that room.
    pub(crate) fn panel(&mut self, around: Rect, width: u16, height: u16, title: &str) -> Rect {
        let area = panel_outside(around, width, height);
        self.bar(area);
        self.border(area, self.look.theme.muted);
        if !title.is_empty() {
            self.line(
                area.inner(Margin::new(2, 0)),
                Line::styled(format!(" {title} "), self.look.theme.accent.bold()).centered(),
            );
        }
        panel_inside(around, width, height)
    }

    pub(crate) fn hints(&mut self, area: Rect, hints: &[Hint]) {
        self.line(area, hint_row(hints, area.width, self.look.theme));
    }
}

pub(crate) fn hint_row(hints: &[Hint], width: u16, theme: &Theme) -> Line<'static> {
    let mut line = hint_line(fitting(hints, width), theme);
    line.spans.first_mut().into_iter().for_each(|first| first.content.to_mut().insert(0, ' '));
    line
}

/// As many as fit, in order. The last is always shown, as it leads to the rest.
fn fitting(hints: &[Hint], width: u16) -> impl Iterator<Item = &Hint> {
    let mut room = usize::from(width + 1).saturating_sub(hints.last().map_or(0, Hint::width));
    let mut fits = move |hint: &Hint| room.checked_sub(hint.width()).inspect(|left| room = *left).is_some();
    let shown = hints.iter().enumerate().filter(move |(index, hint)| index + 1 == hints.len() || fits(hint));
    shown.map(|(_, hint)| hint)
}

pub(crate) fn hint_line<'a>(hints: impl IntoIterator<Item = &'a Hint>, theme: &Theme) -> Line<'static> {
    let mut line = Line::default();
    for hint in hints {
        let gap = if line.spans.is_empty() { "" } else { "  " };
        line += Span::styled(format!("{gap}{}", hint.key), theme.accent.bold());
        line += Span::styled(format!(" {}", hint.label), theme.muted.plain());
    }
    line
}

/// Where `Page::panel` has room for this much text.
pub(crate) fn panel_inside(around: Rect, width: u16, height: u16) -> Rect {
    panel_outside(around, width, height).inner(Margin::new(2, 1))
}

fn panel_outside(around: Rect, width: u16, height: u16) -> Rect {
    around.centered(Constraint::Length(width + 4), Constraint::Length(height + 2))
}
