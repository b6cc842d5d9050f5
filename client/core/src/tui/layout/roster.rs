//! A stage's table of people: by itself, or with the rules of what they are about to play.

use ratatui::layout::{Constraint, Layout, Offset, Rect, Size};
use ratatui::text::Line;

use crate::description::Table;
use crate::tui::table::TableWidget;
use crate::ui::paint::{Look, Page, wrap};
use crate::ui::widgets::extent;

/// The widths that the people need, alone and with the rules beside them.
pub(super) const ONE_COLUMN: u16 = 39;
pub(super) const TWO_COLUMNS: u16 = 72;
const PEOPLE_COLUMNS: u16 = 33;
/// What the smallest window has room for there, beside the invite and two lines of chat.
const PEOPLE_ROWS: u16 = 12;

/// Its places count from its own corner.
pub(super) struct Roster {
    table: TableWidget,
    table_place: Rect,
    notes: Vec<Line<'static>>,
    notes_place: Rect,
}

impl Roster {
    /// In the middle of `room`. Bars that were cut short would all look alike, so they go if they do not fit.
    pub(super) fn alone(table: &Table, room: Size, look: &Look) -> Self {
        let table = match TableWidget::new(table, room.height, look) {
            whole if whole.width() <= room.width => whole,
            _ => TableWidget::new(&table.clone().without_bars(), room.height, look).wrapped(room),
        };
        let table_place = Rect::new(0, 0, room.width, table.height())
            .centered_horizontally(Constraint::Length(table.width()));
        Self { table, table_place, notes: Vec::new(), notes_place: Rect::ZERO }
    }

    /// The rules go beside the people, or not at all. The options go under them if they fit.
    pub(super) fn with_rules(table: &Table, [rules, options]: [&str; 2], room: Size, look: &Look) -> Self {
        let area = Rect::new(0, 0, room.width, room.height.min(PEOPLE_ROWS));
        let (table, mut notes) = (TableWidget::new(table, area.height, look), Vec::new());
        let [left, right] = if area.width < TWO_COLUMNS {
            [area, Rect { y: table.height(), height: area.height.saturating_sub(table.height()), ..area }]
        } else {
            let widths = [Constraint::Length(PEOPLE_COLUMNS), Constraint::Fill(1)];
            let columns = Layout::horizontal(widths).spacing(area.width / 30).areas(area);
            notes.extend(wrap(rules, columns[1].width).into_iter().map(Line::raw));
            columns
        };
        let options = wrap(&format!("\n{options}"), right.width);
        if notes.len() + options.len() <= right.height.into() {
            notes.extend(options.into_iter().map(|line| Line::styled(line, look.theme.muted.plain())));
        }
        let notes_place = Rect { height: extent(notes.len()).min(right.height), ..right };
        Self { table_place: Rect { height: table.height(), ..left }, table, notes, notes_place }
    }

    pub(super) fn height(&self) -> u16 {
        self.table_place.bottom().max(self.notes_place.bottom())
    }

    pub(super) fn draw(self, area: Rect, page: &mut Page<'_>) {
        let within =
            |place: Rect| place.offset(Offset { x: area.x.into(), y: area.y.into() }).intersection(area);
        self.table.draw(within(self.table_place), 0, page);
        page.lines(within(self.notes_place), self.notes);
    }
}
