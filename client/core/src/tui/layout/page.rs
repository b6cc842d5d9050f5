//! Something to choose from: the title's menu, or a list under whatever introduces it.

use ratatui::layout::{Constraint, Rect};

use super::Layout;
use crate::description::{Block, Passage, Tone};
use crate::tui::side_panel::take_column;
use crate::ui::widgets::{banner, column, extent, take_rows};

const TITLE_MENU_COLUMNS: u16 = 22;
/// For a list that has the screen to itself.
const LIST_COLUMNS: u16 = 66;

impl Layout<'_, '_> {
    pub(super) fn title(&mut self, area: Rect) {
        let (screen, mut around) = (self.screen, area);
        let items = screen.list().unwrap_or_default();
        let rows = extent(items.len());
        if let Some(game) = self.demo {
            self.preview(game, Rect { height: area.height - 1, ..area });
        } else {
            let logo_rows = (area.height / 3 + 1).min(13);
            around = area.centered_vertically(Constraint::Length(logo_rows + rows + 5));
            for block in &screen.blocks {
                if let Block::Logo(name) = block {
                    banner(take_rows(&mut around, logo_rows), name, None, self.page);
                    take_rows(&mut around, 1);
                } else if let Some(line) = self.lines(block, area.width).pop() {
                    self.page.line(take_rows(&mut around, 2), line.centered());
                }
            }
        }
        let title = if self.demo.is_some() { &screen.title } else { "" };
        let inside = self.page.panel(around, TITLE_MENU_COLUMNS, rows, title);
        self.list(items, inside);
    }

    pub(super) fn page(&mut self, area: Rect) {
        let (screen, mut body) = (self.screen, self.title_bar(area));
        if let [Block::List(items)] = &screen.blocks[..]
            && items.iter().all(|item| item.passages.is_empty())
        {
            return self.list(
                items,
                column(body, LIST_COLUMNS).centered_vertically(Constraint::Max(extent(items.len()))),
            );
        }
        let panel = screen.chat().and_then(|_| take_column(&mut body));
        let mut rest = column(body, 100);
        take_rows(&mut rest, 1);
        for block in &screen.blocks {
            let wants_gap = match block {
                Block::List(items) => {
                    let rows = if screen.chat().is_some() {
                        extent(items.len()).min(rest.height * 2 / 3)
                    } else {
                        rest.height
                    };
                    self.list(items, take_rows(&mut rest, rows));
                    true
                }
                _ => {
                    let lines = self.lines(block, rest.width);
                    let has_any = !lines.is_empty();
                    rest = self.page.lines(rest, lines);
                    let is_heading = matches!(block, Block::Passage(Passage { tone: Tone::Heading, .. }));
                    has_any && !is_heading && rest.height > 12
                }
            };
            take_rows(&mut rest, wants_gap.into());
        }
        match panel {
            Some(panel) => self.side_panel(panel),
            None => self.chat(rest),
        }
    }
}
