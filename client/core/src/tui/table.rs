//! A described table as ratatui's, with columns as wide as what is in them.

use ratatui::layout::{Alignment, Constraint, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use ratatui_widgets::table::{Row, Table as Grid};

use crate::description::{Cell, Table};
use crate::ui::paint::{Look, Page, clip, wrap};
use crate::ui::widgets::{extent, pad, seat_mark};
use crate::words::say;

const GAP: u16 = 2;
const BAR_COLUMNS: usize = 30;
/// In fewer, words and figures would be taken apart.
const WRAP_COLUMNS: u16 = 12;

pub(super) struct TableWidget {
    /// With the headings first, if it has any.
    rows: Vec<Vec<Line<'static>>>,
    widths: Vec<u16>,
    /// That there are more rows than these.
    more: Option<Line<'static>>,
}

impl TableWidget {
    /// In at most `height` rows.
    pub(super) fn new(table: &Table, height: u16, look: &Look) -> Self {
        let (count, room) = (table.rows.len(), usize::from(height.max(3)) - 1);
        let shown = if count > room { room - 1 } else { count };
        let mut rows = Vec::from_iter(&table.rows);
        if let Some(own) = rows.iter().position(|row| row.is_own).filter(|&own| own >= shown) {
            rows.swap(own, shown - 1);
        }
        let aligned = |cells: &mut dyn Iterator<Item = Line<'static>>| {
            let side = |has_figures| if has_figures { Alignment::Right } else { Alignment::Left };
            Vec::from_iter(
                cells.zip(&table.columns).map(|(line, column)| line.alignment(side(column.has_figures))),
            )
        };
        let mut headings =
            table.columns.iter().map(|column| Line::styled(column.heading.clone(), look.theme.good.bold()));
        let headings =
            Some(aligned(&mut headings)).filter(|headings| headings.iter().any(|line| line.width() > 0));
        let rows = rows[..shown]
            .iter()
            .map(|row| aligned(&mut row.cells.iter().map(|cell| line(cell, row.is_own, look))));
        let rows = Vec::from_iter(headings.into_iter().chain(rows));
        let widest = |column| {
            extent(rows.iter().filter_map(|row| row.get(column)).map(Line::width).max().unwrap_or(0))
        };
        let more = (shown < count).then(|| say!(look.words, "people-more", count = count - shown));
        Self {
            widths: (0..table.columns.len()).map(widest).collect(),
            more: more.map(|text| Line::styled(text, look.theme.muted.plain())),
            rows,
        }
    }

    /// What is too long for the last column goes on under itself, while `room` has rows to spare.
    pub(super) fn wrapped(mut self, room: Size) -> Self {
        let excess = self.width().saturating_sub(room.width);
        let mut spare = usize::from(room.height.saturating_sub(self.height()));
        let Some(width) = self.widths.last_mut().filter(|width| **width >= WRAP_COLUMNS + excess) else {
            return self;
        };
        *width -= excess;
        for row in std::mem::take(&mut self.rows) {
            let rows = wrap_last_cell(&row, *width).filter(|rows| (2..=spare + 1).contains(&rows.len()));
            let rows = rows.unwrap_or_else(|| vec![row]);
            spare -= rows.len() - 1;
            self.rows.extend(rows);
        }
        self
    }

    pub(super) fn height(&self) -> u16 {
        (self.rows.len() + usize::from(self.more.is_some())) as u16
    }

    pub(super) fn width(&self) -> u16 {
        self.widths.iter().map(|width| width + GAP).sum::<u16>().saturating_sub(GAP)
    }

    /// Without its first `skipped` rows. For want of room it is the last columns that give way.
    pub(super) fn draw(self, area: Rect, skipped: u16, page: &mut Page<'_>) {
        let mut room = area.width;
        let fitted = |&width: &u16| {
            let fitted = width.min(room);
            room = room.saturating_sub(width + GAP);
            fitted
        };
        let widths = Vec::from_iter(self.widths.iter().map(fitted).filter(|&width| width > 0));
        let below = area.rows().nth(self.rows.len().saturating_sub(skipped.into()));
        let row = |cells: Vec<Line<'static>>| {
            Row::new(cells.into_iter().zip(&widths).map(|(line, &width)| clip(line, width)))
        };
        let grid = Grid::new(
            self.rows.into_iter().skip(skipped.into()).map(row),
            widths.iter().copied().map(Constraint::Length),
        );
        page.render(area, |area, buffer| grid.column_spacing(GAP).render(area, buffer));
        below.zip(self.more).into_iter().for_each(|(row, more)| page.line(row, more));
    }
}

/// `row` and those that carry on its last cell, if that is all in one style.
fn wrap_last_cell(row: &[Line<'static>], width: u16) -> Option<Vec<Vec<Line<'static>>>> {
    let (last, others) = row.split_last()?;
    let [span] = &last.spans[..] else { return None };
    let blanks = vec![Line::default(); others.len()];
    let starts = std::iter::once(others).chain(std::iter::repeat(&blanks[..]));
    let ends = wrap(&span.content, width).into_iter().map(|text| Span::styled(text, span.style).into());
    Some(starts.zip(ends).map(|(start, end)| [start, &[end]].concat()).collect())
}

/// A star means that they have won, and nothing else.
pub(super) fn name_line(name: &str, is_own: bool, has_won: bool, look: &Look) -> Line<'static> {
    let style = if is_own { look.theme.accent.bold() } else { look.theme.text.plain() };
    let star = Span::styled(if has_won { " ★" } else { "" }, look.theme.accent.bold());
    Line::from_iter([Span::styled(name.to_owned(), style), star])
}

fn line(cell: &Cell, is_own: bool, look: &Look) -> Line<'static> {
    let theme = look.theme;
    match *cell {
        Cell::Empty => Line::default(),
        Cell::Text(ref passage) => Span::styled(passage.text.clone(), theme.style(passage.tone)).into(),
        Cell::Name { ref name, has_won, has_crown } => {
            let mut line = name_line(name, is_own, has_won, look);
            line.extend(has_crown.then(|| Span::styled(" ♛", theme.accent.bold())));
            line
        }
        Cell::Seat(seat) => seat_mark(seat, theme).into(),
        Cell::Rating { rating, change } => {
            let color = if change < 0 { theme.danger } else { theme.good };
            Line::from_iter([
                Span::raw(rating.to_string()),
                Span::styled(format!(" {change:+3}"), color.plain()),
            ])
        }
        Cell::Bar(share) => {
            let bar = pad(&"━".repeat((share * BAR_COLUMNS as f32) as usize), BAR_COLUMNS);
            Span::styled(bar, if is_own { theme.accent.plain() } else { theme.muted.plain() }).into()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::description::Tone;
    use crate::ui::paint::{Buffer, text_of};

    #[test]
    fn empty_columns_go_and_the_readers_row_stays_in_sight() {
        let look = Look::for_tests(crate::abilities::Blocks::Halves, crate::color::Depth::True);
        let mut table = Table::new(&["people-title", "evening-won", ">people-points"], &look.words);
        for (name, points) in [("小明小明", "100"), ("bo", "20"), ("cy", "3"), ("dan", "2"), ("eve", "1")]
        {
            table.push(name == "eve", [name, "", points].map(|text| Tone::Plain.cell(text)));
        }
        let (mut buffer, area) = (Buffer::default(), Rect::new(0, 0, 20, 5));
        TableWidget::new(&table.trimmed(), 5, &look).draw(
            area,
            0,
            &mut Page::blank(&mut buffer, area, &look),
        );
        assert_eq!(
            Vec::from_iter(text_of(&buffer).lines()),
            [
                "Players   Points",
                "小 明 小 明      100",
                "bo            20",
                "eve            1",
                "and 2 more"
            ]
        );
    }
}
