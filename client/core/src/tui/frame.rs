//! Putting the screens together into one frame.

use ratatui::layout::{Margin, Rect, Size};
use ratatui::text::Line;

use super::layout::Layout;
use super::pane::Mode;
use super::{Tui, hints};
use crate::description::{Changes, Kind};
use crate::input::Hint;
use crate::ui::paint::{Frame, MAX_FRAME_SIZE, Modes, Mouse, Page, RaggedEdge, limit_to, wrap};
use crate::ui::widgets::hint_row;
use crate::words::say;

/// One row fewer than is asked for, which is what tmux leaves of 80×24.
pub const SMALLEST_SIZE: Size = Size::new(80, 23);

impl Tui {
    /// Draws over all of `frame`, whatever it held. If nothing has changed, leaves it alone and says so.
    pub fn draw(&mut self, frame: &mut Frame) -> bool {
        self.refresh();
        let Changes { is_stale, has_moved } = std::mem::take(&mut self.changes);
        if !(is_stale || has_moved) || self.context().has_quit || self.context().quits_by.is_some() {
            return false;
        }
        let area = Rect::new(
            0,
            0,
            self.size.width.min(MAX_FRAME_SIZE.width),
            self.size.height.min(MAX_FRAME_SIZE.height),
        );
        if is_stale {
            let mut hints = hints::of_screen(self.top(), self.pane(), self.context());
            hints.push(Hint::new(if self.is_typing() { "F1" } else { "?" }, say!(self.words(), "hint-help")));
            self.hint_row = hint_row(&hints, area.width, self.context().look.theme);
        }
        self.paint(area, frame);
        let (context, fineness) = (&self.app.context, self.context().fineness());
        (frame.cell_size, frame.asks_about_pixels) = (fineness.pixels.ok(), fineness.asks_about_pixels());
        self.shows_pixels = !frame.insets.is_empty();
        let key_releases = context.findings.keys.filter(|_| self.wants_releases());
        frame.modes = Modes { key_releases, mouse: self.mouse() };
        frame.depth = context.look.depth;
        frame.ragged_edge = context.abilities.has_ragged_blocks.then(|| RaggedEdge::at(self.cell_height));
        frame.repaints = std::mem::take(&mut self.repaints);
        true
    }

    pub(super) fn is_too_small(&self) -> bool {
        self.size.width < SMALLEST_SIZE.width || self.size.height < SMALLEST_SIZE.height
    }

    fn paint(&mut self, area: Rect, frame: &mut Frame) {
        let look = self.context().look.clone();
        let page = &mut Page::blank(&mut frame.cells, area, &look);
        if self.is_too_small() {
            let text = say!(look.words, "too-small", width = area.width, height = area.height);
            page.paragraph(area, &text, look.theme.accent.plain());
        } else {
            // The bottom row is for key hints.
            let hides_bars = self.hides_bars && self.top().name == "match";
            let body = Rect { height: area.height - u16::from(!hides_bars), ..area };
            self.draw_layers(area, body, page);
            self.draw_foot(area, body, page);
        }
        limit_to(self.context().glyphs(), page.buffer);
        frame.insets = std::mem::take(&mut page.insets);
    }

    fn draw_layers(&mut self, area: Rect, body: Rect, page: &mut Page<'_>) {
        let (demo, in_sight) = (self.demo(), self.outline.in_sight());
        let hidden = self.panes.len() - in_sight.len();
        for (screen, pane) in in_sight.iter().zip(&mut self.panes[hidden..]) {
            let mut layout = Layout {
                screen,
                pane,
                page,
                app: &mut self.app,
                chat_scrolled: self.scrollback.remarks(),
                help: &self.help,
                demo,
                scoreline: (!self.hides_bars || screen.name != "match").then_some(&self.scoreline),
            };
            layout.draw(if screen.kind == Kind::Line { area } else { body });
        }
    }

    /// The last row of the body is for messages.
    fn draw_foot(&mut self, area: Rect, body: Rect, page: &mut Page<'_>) {
        let (theme, last_row) = (page.look.theme, Rect { y: body.bottom() - 1, height: 1, ..area });
        if body != area && self.top().kind != Kind::Line {
            let about = self.pane().about(self.top());
            if !about.is_empty() {
                let style =
                    if self.context().is_screen() { theme.accent.bold() } else { theme.muted.plain() };
                page.clear(last_row);
                page.line(last_row.inner(Margin::new(1, 0)), Line::styled(about, style));
            }
            let row = Rect { y: body.bottom(), ..last_row };
            page.bar(row);
            page.quick_line(row, &self.hint_row);
        }
        if let Some(alarm) = &self.outline.alarm {
            page.line(
                area,
                Line::styled(format!(" {alarm} "), theme.danger.bold().reversed()).right_aligned(),
            );
        }
        self.draw_knock(last_row, page);
        if let Some(message) = self.app.message() {
            let lines = wrap(message, area.width - 2);
            let height = (lines.len() as u16).min(body.height / 2);
            let strip = Rect { y: body.bottom() - height, height, ..area };
            page.bar(strip);
            let lines = lines.into_iter().map(|line| Line::styled(line, theme.accent.plain()));
            page.lines(strip.inner(Margin::new(1, 0)), lines);
        }
    }

    /// It is left to the terminal where there is an invite or a message to select, or nothing to click.
    fn mouse(&self) -> Mouse {
        let (screen, context) = (self.top(), self.context());
        let steers = context.party().is_some_and(|party| party.game.uses_mouse) && context.settings.mouse;
        match (screen.name, self.pane().mode(screen)) {
            ("match", _) if steers => Mouse::Motion,
            ("lobby", _) if context.is_hosting() => Mouse::Off,
            ("match" | "room" | "invites" | "question", _) | (_, Mode::Entry) => Mouse::Off,
            _ => Mouse::Clicks,
        }
    }
}
