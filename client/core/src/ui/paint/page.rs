//! Text on the screen. Whatever does not fit ends in an ellipsis, so clipping is never silent.

use ratatui::buffer::Buffer as Scratch;
use ratatui::layout::{Alignment, Constraint, Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use ratatui_widgets::block::Block;
use ratatui_widgets::borders::BorderType;
use ratatui_widgets::paragraph::Paragraph;
use unicode_truncate::UnicodeTruncateStr;

use super::blocks;
use super::buffer::Buffer;
use super::cell::Cell;
use super::labels::write_label;
use super::look::{Look, Pixels};
use super::pixels::Inset;
use super::viewport::Viewport;
use super::wrapping::wrap;
use crate::color::Rgb;
use crate::picture::{Form, Picture, Shape};

/// The frame being drawn, and the look to draw it in.
pub(crate) struct Page<'a> {
    pub(crate) buffer: &'a mut Buffer,
    pub(crate) look: &'a Look,
    pub(crate) insets: Vec<Inset>,
}

impl<'a> Page<'a> {
    /// Makes `buffer` an empty screen of `area`.
    pub(crate) fn blank(buffer: &'a mut Buffer, area: Rect, look: &'a Look) -> Self {
        buffer.reset(area, Cell::blank(look.theme.text, look.theme.background));
        Self { buffer, look, insets: Vec::new() }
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

    /// Lets ratatui's widgets draw in a buffer of its own, and lays what they drew over the frame.
    pub(crate) fn render(&mut self, area: Rect, draw: impl FnOnce(Rect, &mut Scratch)) {
        let mut scratch = Scratch::empty(area.intersection(self.buffer.area));
        if scratch.area.is_empty() {
            return;
        }
        draw(scratch.area, &mut scratch);
        let mut next = Position::ORIGIN;
        for (at, cell) in scratch.area.positions().zip(&scratch.content) {
            // A wide letter covers the next cell.
            if *cell != ratatui::buffer::Cell::EMPTY && (at.y, at.x) >= (next.y, next.x) {
                let used = self.buffer.write(at, scratch.area.right() - at.x, cell.symbol(), cell.style());
                next = Position { x: at.x + used, ..at };
            }
        }
    }

    /// Writes on the first row of `area`, aligned as the line says.
    pub(crate) fn line<'t>(&mut self, area: Rect, line: impl Into<Line<'t>>) {
        self.lines(Rect { height: area.height.min(1), ..area }, [line.into()]);
    }

    /// The same with no buffer between, for what is written on every frame of a match.
    pub(crate) fn quick_line(&mut self, area: Rect, line: &Line<'_>) {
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
        let mut lines = lines.into_iter();
        let mut shown = Vec::from_iter(lines.by_ref().take(area.height.into()));
        if let Some(last) = shown.last_mut().filter(|_| lines.next().is_some()) {
            *last += Span::raw(" …");
        }
        let used = shown.len() as u16;
        let text = Paragraph::new(Vec::from_iter(shown.into_iter().map(|line| clip(line, area.width))));
        self.render(Rect { height: used, ..area }, |area, buffer| text.render(area, buffer));
        Rect { y: area.y + used, height: area.height - used, ..area }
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
    pub(crate) fn border(&mut self, area: Rect, color: Rgb, title: &str) {
        let title = if title.is_empty() { String::new() } else { format!(" {title} ") };
        let title = clip(Line::styled(title, self.look.theme.accent.bold()), area.width.saturating_sub(4));
        let frame = Block::bordered().border_type(BorderType::Rounded).border_style(color.plain());
        self.render(area, |area, buffer| frame.title(title.centered()).render(area, buffer));
    }

    /// A box in the middle of `around` with room for this much text. Returns that room.
    pub(crate) fn panel(&mut self, around: Rect, width: u16, height: u16, title: &str) -> Rect {
        let area = around.centered(Constraint::Length(width + 4), Constraint::Length(height + 2));
        self.bar(area);
        self.border(area, self.look.theme.muted, title);
        area.inner(Margin::new(2, 1))
    }
}

/// Within `width` columns.
pub(crate) fn clip(mut line: Line<'_>, width: u16) -> Line<'_> {
    if line.width() > width.into() {
        let mut room = usize::from(width.saturating_sub(1));
        for span in &mut line.spans {
            let (kept, columns) = span.content.unicode_truncate(room);
            room = if kept == span.content { room - columns } else { 0 };
            span.content = kept.to_owned().into();
        }
        line += Span::raw("…");
    }
    line
}
