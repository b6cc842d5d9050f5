//! Something to read, which scrolls when there is more than fits.

use ratatui::layout::{self, Constraint, Rect};
use ratatui::text::Line;
use ratatui::widgets::{StatefulWidget, Widget};
use ratatui_widgets::scrollbar::{Scrollbar, ScrollbarOrientation, ScrollbarState};
use ratatui_widgets::tabs::Tabs;

use super::Layout;
use crate::description::{Block, Item, Offer, Passage, Rank, Tone};
use crate::tui::menu::Focus;
use crate::tui::pane::open_tab;
use crate::tui::table::TableWidget;
use crate::ui::widgets::{column, extent, take_rows};

const INDEX_COLUMNS: u16 = 20;

enum Part {
    Lines(Vec<Line<'static>>),
    Table(TableWidget),
}

impl Layout<'_, '_> {
    pub(super) fn reading(&mut self, area: Rect) {
        let (screen, theme) = (self.screen, self.page.look.theme);
        let mut rest = column(self.title_bar(area), 100);
        take_rows(&mut rest, 1);
        if let Some(tabs) = screen.tabs() {
            self.tabs(tabs, Rect { height: 1, ..take_rows(&mut rest, 2) });
        }
        if let Some(index) = screen.index() {
            let names;
            [names, rest] =
                layout::Layout::horizontal([Constraint::Length(INDEX_COLUMNS), Constraint::Fill(1)])
                    .areas(rest);
            self.index(index, names);
        }
        let mut text = Rect { width: rest.width - 1, ..rest };
        let parts = self.parts(text.width);
        let hidden = parts.iter().map(Part::height).fold(0, u16::saturating_add).saturating_sub(text.height);
        let scrolled = self.pane.reader.settle(text.height, hidden);
        let mut above = scrolled;
        for part in parts {
            let skipped = above.min(part.height());
            above -= skipped;
            let rows = take_rows(&mut text, part.height() - skipped);
            match part {
                _ if rows.is_empty() => {}
                Part::Lines(lines) => {
                    _ = self.page.lines(rows, lines.into_iter().skip(skipped.into()).take(rows.height.into()))
                }
                Part::Table(table) => table.draw(rows, skipped, self.page),
            }
        }
        if hidden > 0 {
            let bar = Scrollbar::new(ScrollbarOrientation::VerticalRight)
                .begin_symbol(Some("↑"))
                .end_symbol(Some("↓"));
            let bar = bar.track_symbol(None).thumb_symbol("┃").style(theme.accent.plain());
            let mut state = ScrollbarState::new(usize::from(hidden) + 1).position(scrolled.into());
            self.page.render(rest, |area, buffer| bar.render(area, buffer, &mut state));
        }
    }

    /// A blank row comes before a heading, and after whatever is not running text. A table is set apart from such
    /// text, but not from its caption.
    fn parts(&self, width: u16) -> Vec<Part> {
        let (mut parts, mut wants_gap, mut is_in_text) = (Vec::new(), false, false);
        for block in &self.screen.blocks {
            let part = match block {
                Block::Tabs(_) | Block::Index(_) => continue,
                Block::Table(table) => Part::Table(TableWidget::new(table, u16::MAX, self.page.look)),
                _ => Part::Lines(self.lines(block, width)),
            };
            let tone = if let Block::Passage(Passage { tone, .. }) = block { Some(*tone) } else { None };
            let is_heading = matches!(tone, Some(Tone::Heading | Tone::Subject));
            if !parts.is_empty()
                && (wants_gap || is_heading || (is_in_text && matches!(part, Part::Table(_))))
            {
                parts.push(Part::Lines(vec![Line::default()]));
            }
            wants_gap = matches!(block, Block::Table(_) | Block::Shortcuts) || tone == Some(Tone::Subject);
            is_in_text = tone == Some(Tone::Plain) || (is_in_text && tone == Some(Tone::Muted));
            parts.push(part);
        }
        parts
    }

    fn tabs(&mut self, tabs: &[Offer], row: Rect) {
        let theme = self.page.look.theme;
        let label = |tab: &Offer| {
            Line::raw(format!("{} {} ", if tab.rank == Rank::Main { "▸" } else { " " }, tab.label))
        };
        let mut x = row.x;
        for tab in tabs {
            let width = label(tab).width() as u16;
            self.pane.buttons.push((Rect { x, width, ..row }, tab.action));
            x += width;
        }
        let widget = Tabs::new(tabs.iter().map(label)).select(open_tab(tabs)).divider("").padding("", "");
        let widget = widget.style(theme.muted.plain()).highlight_style(theme.accent.bold());
        self.page.render(row, |area, buffer| widget.render(area, buffer));
    }

    fn index(&mut self, tabs: &[Offer], area: Rect) {
        let item = |tab: &Offer| Item {
            is_current: tab.rank == Rank::Main,
            ..Item::new(tab.action, tab.label.clone())
        };
        self.pane.list.draw(&Vec::from_iter(tabs.iter().map(item)), Focus::Shown, area, self.page);
        let in_sight = tabs.iter().skip(self.pane.list.scrolled()).map(|tab| tab.action);
        self.pane.buttons.extend(area.rows().zip(in_sight));
    }
}

impl Part {
    fn height(&self) -> u16 {
        match self {
            Self::Lines(lines) => extent(lines.len()),
            Self::Table(table) => table.height(),
        }
    }
}
