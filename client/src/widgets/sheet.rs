//! Lines to read, which scroll when there are more than fit.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::keys::{Gesture, Input, Key};
use crate::paint::Page;

#[derive(Default)]
pub(crate) struct Sheet {
    top: usize,
    rows: usize,
}

impl Sheet {
    /// Says whether the input was one that scrolls.
    pub(crate) fn handle(&mut self, input: &Input) -> bool {
        self.top = match input {
            Input::Key(Key::Up) | Input::Mouse(Gesture::ScrollUp, _) => self.top.saturating_sub(1),
            Input::Key(Key::Down) | Input::Mouse(Gesture::ScrollDown, _) => self.top + 1,
            Input::Key(Key::PageUp) => self.top.saturating_sub(self.rows),
            Input::Key(Key::PageDown) => self.top + self.rows,
            Input::Key(Key::Home) => 0,
            _ => return false,
        };
        true
    }

    /// The last column of `area` is for the arrows that say there is more.
    pub(crate) fn draw(&mut self, lines: Vec<Line<'_>>, area: Rect, page: &mut Page<'_>) {
        self.rows = area.height.into();
        let hidden = lines.len().saturating_sub(self.rows);
        self.top = self.top.min(hidden);
        page.lines(
            Rect { width: area.width.saturating_sub(1), ..area },
            lines.into_iter().skip(self.top).take(self.rows),
        );
        for (has_more, arrow, y) in
            [(self.top > 0, "↑", area.y), (self.top < hidden, "↓", area.bottom().saturating_sub(1))]
        {
            if has_more {
                page.line(
                    Rect::new(area.right().saturating_sub(1), y, 1, 1),
                    Line::styled(arrow, page.look.theme.accent.bold()),
                );
            }
        }
    }
}
