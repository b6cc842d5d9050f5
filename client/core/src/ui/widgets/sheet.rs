//! Lines to read, which scroll when there are more than fit.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::events::{Gesture, Key};
use crate::input::Input;
use crate::ui::paint::Page;

#[derive(Default)]
pub(crate) struct Sheet {
    top: usize,
    lines: Vec<Line<'static>>,
    area: Rect,
}

impl Sheet {
    /// Says whether the input was one that scrolls.
    pub(crate) fn handle(&mut self, input: &Input) -> bool {
        let rows = usize::from(self.area.height);
        self.top = match input {
            Input::Key(Key::Up) | Input::Mouse(Gesture::ScrollUp, _) => self.top.saturating_sub(1),
            Input::Key(Key::Down) | Input::Mouse(Gesture::ScrollDown, _) => self.top + 1,
            Input::Key(Key::PageUp) => self.top.saturating_sub(rows),
            Input::Key(Key::PageDown) => self.top + rows,
            Input::Key(Key::Home) => 0,
            _ => return false,
        };
        true
    }

    /// The last column of `area` is for the arrows that say there is more.
    pub(crate) fn arrange(&mut self, lines: Vec<Line<'static>>, area: Rect) {
        self.top = self.top.min(lines.len().saturating_sub(area.height.into()));
        (self.lines, self.area) = (lines, area);
    }

    pub(crate) fn draw(&self, page: &mut Page<'_>) {
        let (area, rows) = (self.area, usize::from(self.area.height));
        let hidden = self.lines.len().saturating_sub(rows);
        page.lines(
            Rect { width: area.width.saturating_sub(1), ..area },
            self.lines.iter().skip(self.top).take(rows).cloned(),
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
