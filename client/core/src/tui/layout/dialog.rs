//! What lies over another screen: a box in its middle, or a line in place of the key hints.

use ratatui::layout::{self, Constraint, Rect};
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::Layout;
use crate::description::{Block, Item, Tone};
use crate::tui::hints;
use crate::tui::menu::Menu;
use crate::ui::widgets::{hint_line, hint_row, hint_width, pad, take_rows, wrapped};

const TEXT_COLUMNS: u16 = 70;
const FORM_COLUMNS: u16 = 62;
const LIST_COLUMNS: std::ops::RangeInclusive<u16> = 44..=72;
/// Under an entry, so that the box does not jump as things come and go.
const SUGGESTION_ROWS: u16 = 5;
/// The same for a form's note, as one types.
const NOTE_ROWS: u16 = 2;
/// Of blanks and of toggles alike, so that their values line up.
const LABEL_COLUMNS: u16 = 20;

impl Layout<'_, '_> {
    pub(super) fn dialog(&mut self, area: Rect) {
        let (screen, look) = (self.screen, self.page.look);
        let width = match (&screen.blocks[..], screen.list()) {
            ([Block::List(items)], _) => {
                (Menu::width(items) + 2).clamp(*LIST_COLUMNS.start(), *LIST_COLUMNS.end())
            }
            _ if screen.form().is_some() => FORM_COLUMNS,
            (_, Some(_)) if screen.entry().is_none() => *LIST_COLUMNS.end(),
            _ => TEXT_COLUMNS,
        };
        let texts = |block: &Block| match block {
            Block::Entry(entry) => wrapped(&Tone::Plain.passage(entry.label.clone()), width, look),
            _ => self.lines(block, width),
        };
        let texts = Vec::from_iter(screen.blocks.iter().map(texts));
        // With the blank row before each.
        let rows = |(place, block): (usize, &Block)| match (block, texts[place].len().min(100) as u16) {
            (Block::List(_), _) if screen.entry().is_some() => (0, SUGGESTION_ROWS),
            (Block::List(items) | Block::Form(items), _) => (place.min(1), items.len().min(16) as u16),
            (Block::Toggles { .. }, _) => (0, 1),
            (Block::Entry(_), lines) => (place.min(1), lines + 2),
            (_, lines) => (place.min(1), if screen.form().is_some() { lines.max(NOTE_ROWS) } else { lines }),
        };
        let rows = Vec::from_iter(screen.blocks.iter().enumerate().map(rows));
        let has_foot = screen.list().is_none() && screen.entry().is_none();
        let height = rows.iter().map(|&(gap, rows)| gap as u16 + rows).sum::<u16>() + 2 * u16::from(has_foot);
        let mut inside = self.page.panel(area, width, height, &screen.title);
        for ((block, lines), (gap, rows)) in screen.blocks.iter().zip(texts).zip(rows) {
            take_rows(&mut inside, gap as u16);
            let place = take_rows(&mut inside, rows);
            match block {
                Block::List(items) => self.list(items, place),
                Block::Form(blanks) => self.form(blanks, place),
                Block::Toggles { label, toggles } => self.toggles(label, toggles, place),
                _ => _ = self.page.lines(place, lines),
            }
            if let (Block::Entry(_), Some(editor), Some(row)) =
                (block, &self.pane.editor, place.rows().next_back())
            {
                self.page.clear(row);
                editor.draw(row, self.page);
            }
        }
        inside.rows().nth(1).into_iter().for_each(|row| self.answers(row));
    }

    pub(super) fn line(&mut self, area: Rect) {
        let (Some(entry), Some(editor)) = (self.screen.entry(), &self.pane.editor) else { return };
        let (row, label) = (Rect { y: area.bottom() - 1, height: 1, ..area }, format!(" {} ", entry.label));
        let (keys, theme) =
            (hints::of_screen(self.screen, self.pane, &self.app.context), self.page.look.theme);
        let widths =
            [label.width(), keys.iter().map(hint_width).sum()].map(|width| Constraint::Length(width as u16));
        let [start, middle, end] =
            layout::Layout::horizontal([widths[0], Constraint::Fill(1), widths[1]]).areas(row);
        self.page.bar(row);
        self.page.line(start, Line::styled(label, theme.good.bold()));
        editor.draw(middle, self.page);
        self.page.line(end, hint_row(&keys, end.width, theme));
    }

    fn answers(&mut self, mut row: Rect) {
        (row.x, row.width) = (row.x + 1, row.width.saturating_sub(1));
        for offer in &self.screen.offers {
            let Some(hint) = hints::of_offers([offer], self.screen, &self.app.context).pop() else {
                continue;
            };
            let width = (hint_width(&hint) as u16 - 1).min(row.width);
            self.page.line(Rect { width, ..row }, hint_line([&hint], self.page.look.theme));
            self.pane.buttons.push((Rect { width, ..row }, offer.action));
            (row.x, row.width) = (row.x + width + 1, row.width.saturating_sub(width + 1));
        }
    }

    fn form(&mut self, blanks: &[Item], area: Rect) {
        // The menu puts a mark before a label, and a gap after it.
        let padded =
            |blank: &Item| Item { label: pad(&blank.label, usize::from(LABEL_COLUMNS) - 4), ..blank.clone() };
        self.list(&Vec::from_iter(blanks.iter().map(padded)), area);
    }

    fn toggles(&mut self, label: &str, toggles: &[Item], row: Rect) {
        let theme = self.page.look.theme;
        let widths = [Constraint::Length(LABEL_COLUMNS)]
            .into_iter()
            .chain(toggles.iter().map(|_| Constraint::Length(3)));
        let places = layout::Layout::horizontal(widths).split(row);
        self.page.line(places[0], Line::styled(format!("  {label}"), theme.muted.plain()));
        for (toggle, &place) in toggles.iter().zip(&places[1..]) {
            let line = match toggle.value.as_str() {
                "true" => Line::styled(format!("[{}]", toggle.label), theme.good.bold()),
                _ => Line::styled(format!(" {} ", toggle.label), theme.muted.plain()),
            };
            self.page.line(place, line);
            self.pane.buttons.push((place, toggle.action));
        }
    }
}
