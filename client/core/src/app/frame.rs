//! Putting the screens together into one frame.

use std::time::Duration;

use ratatui::layout::{Margin, Rect, Size};
use ratatui::text::Line;

use super::App;
use crate::events::Key;
use crate::screens::{Base, Cover};
use crate::ui::paint::{Frame, Hint, MAX_FRAME_SIZE, Modes, Page, RaggedEdge, hint_row, limit_to, wrap};
use crate::words::say;

/// One row fewer than is asked for, which is what tmux leaves of 80×24.
pub const SMALLEST_SIZE: Size = Size::new(80, 23);

impl App {
    /// Says whether the terminal's bell is to ring, once for each time.
    pub fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.context.jukebox.rings)
    }

    /// For a screen with a frame rate of its own, before each `draw`: has a match drawn as it is at this very moment,
    /// which may be between two ticks.
    pub fn glide(&mut self, now: Duration) {
        self.has_moved |= self.context.play_mut().is_some_and(|play| play.glide(now));
    }

    /// Draws over all of `frame`, whatever it held. If nothing has changed, leaves it alone and says so.
    pub fn draw(&mut self, frame: &mut Frame) -> bool {
        let (is_stale, has_moved) = (std::mem::take(&mut self.is_stale), std::mem::take(&mut self.has_moved));
        if !(is_stale || has_moved) || self.context.has_quit || self.context.quits_by.is_some() {
            return false;
        }
        let area = Rect::new(
            0,
            0,
            self.size.width.min(MAX_FRAME_SIZE.width),
            self.size.height.min(MAX_FRAME_SIZE.height),
        );
        if !self.is_too_small() {
            self.arrange_screens(area);
        }
        if is_stale {
            self.hint_row = self.hint_row(area.width);
        }
        debug_assert_eq!(self.hint_row, self.hint_row(area.width), "the match alone has changed the hints");
        self.paint(area, frame);
        let fineness = self.context.fineness();
        (frame.cell_size, frame.asks_about_pixels) = (fineness.pixels.ok(), fineness.asks_about_pixels());
        self.shows_pixels = !frame.insets.is_empty();
        let key_releases = self.context.findings.keys.filter(|_| self.wants_releases());
        frame.modes = Modes { key_releases, mouse: self.top().mouse(&self.context) };
        frame.depth = self.context.look.depth;
        frame.ragged_edge =
            self.context.abilities.has_ragged_blocks.then(|| RaggedEdge::at(self.cell_height));
        frame.repaints = std::mem::take(&mut self.repaints);
        true
    }

    fn paint(&self, area: Rect, frame: &mut Frame) {
        let look = &*self.context.look;
        let page = &mut Page::blank(&mut frame.cells, area, look);
        if self.is_too_small() {
            let text = say!(look.words, "too-small", width = area.width, height = area.height);
            page.paragraph(area, &text, look.theme.accent.plain());
        } else {
            self.draw_screens(area, page);
        }
        limit_to(self.context.glyphs(), page.buffer);
        frame.field = page.field.take().filter(|_| self.is_typing());
        frame.insets = std::mem::take(&mut page.insets);
    }

    pub(super) fn is_too_small(&self) -> bool {
        self.size.width < SMALLEST_SIZE.width || self.size.height < SMALLEST_SIZE.height
    }

    fn hides_bars(&self) -> bool {
        self.context.hides_bars && self.base_kind == Base::Match && self.above.is_empty()
    }

    /// How many screens, from the base up, are wholly hidden.
    fn hidden_screens(&self) -> usize {
        self.above.iter().rposition(|screen| screen.cover() == Cover::Full).map_or(0, |index| index + 1)
    }

    /// The bottom row is for key hints.
    fn body(&self, area: Rect) -> Rect {
        Rect { height: area.height - u16::from(!self.hides_bars()), ..area }
    }

    fn arrange_screens(&mut self, area: Rect) {
        let (body, hidden) = (self.body(area), self.hidden_screens());
        for screen in std::iter::once(&mut self.base).chain(&mut self.above).skip(hidden) {
            screen.arrange(if screen.cover() == Cover::BottomRow { area } else { body }, &mut self.context);
        }
        self.context.time_message();
    }

    /// The last row of the body is for messages.
    fn draw_screens(&self, area: Rect, page: &mut Page<'_>) {
        let body = self.body(area);
        for screen in std::iter::once(&self.base).chain(&self.above).skip(self.hidden_screens()) {
            screen.draw(if screen.cover() == Cover::BottomRow { area } else { body }, page, &self.context);
        }
        if !self.hides_bars() && self.top().cover() != Cover::BottomRow {
            let about = self.top().about(&self.context);
            if !about.is_empty() {
                let row = Rect { y: body.bottom() - 1, height: 1, ..area };
                page.clear(row);
                page.line(row.inner(Margin::new(1, 0)), Line::styled(about, page.look.theme.muted.plain()));
            }
            let row = Rect { y: body.bottom(), height: 1, ..area };
            page.bar(row);
            page.borrowed_line(row, &self.hint_row);
        }
        if self.is_missing_match() {
            let warning = format!(" {} ", say!(page.look.words, "match-is-on"));
            page.line(area, Line::styled(warning, page.look.theme.danger.bold().reversed()).right_aligned());
        }
        self.draw_knock(Rect { y: body.bottom() - 1, height: 1, ..area }, page);
        if let Some((message, _)) = &self.context.message {
            let lines = wrap(message, area.width - 2);
            let height = (lines.len() as u16).min(body.height / 2);
            let strip = Rect { y: body.bottom() - height, height, ..area };
            page.bar(strip);
            let style = page.look.theme.accent.plain();
            page.lines(
                strip.inner(Margin::new(1, 0)),
                lines.into_iter().map(|line| Line::styled(line, style)),
            );
        }
    }

    fn hint_row(&self, width: u16) -> Line<'static> {
        let help = if self.is_typing() { Key::F(1) } else { Key::Char('?') };
        let mut hints = self.top().hints(&self.context);
        hints.push(Hint::new(help.to_string(), say!(self.words(), "hint-help")));
        hint_row(&hints, width, self.context.look.theme)
    }
}
