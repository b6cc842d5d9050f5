//! Rows under headings, in columns as wide as what is in them.

use ratatui::layout::Alignment;
use ratatui::text::{Line, Span};

use crate::ui::paint::Look;
use crate::words::say;

const GAP: usize = 2;

pub(crate) struct Table {
    /// A column takes its heading's alignment.
    headings: Vec<Line<'static>>,
    rows: Vec<Vec<Line<'static>>>,
    /// The reader's own row, which is never among those left out.
    own: Option<usize>,
}

impl Table {
    /// Each heading is a message's id, or empty. Those that start with `>` head figures, which go to the right.
    pub(crate) fn new(headings: &[&str], look: &Look) -> Self {
        let heading = |id: &&str| {
            let (id, side) = id.strip_prefix('>').map_or((*id, Alignment::Left), |id| (id, Alignment::Right));
            let text = if id.is_empty() { String::new() } else { say!(look.words, id) };
            Line::styled(text, look.theme.good.bold()).alignment(side)
        };
        Self { headings: headings.iter().map(heading).collect(), rows: Vec::new(), own: None }
    }

    pub(crate) fn push<T: Into<Line<'static>>>(&mut self, is_own: bool, cells: impl IntoIterator<Item = T>) {
        self.own = self.own.or(is_own.then_some(self.rows.len()));
        self.rows.push(cells.into_iter().map(Into::into).collect());
    }

    /// With the headings.
    pub(crate) fn height(&self) -> u16 {
        u16::try_from(1 + self.rows.len()).unwrap_or(u16::MAX)
    }

    /// At most `height` of them, all equally wide. A column with nothing in it is left out.
    pub(crate) fn lines(mut self, height: u16, look: &Look) -> Vec<Line<'static>> {
        let room = usize::from(height.max(3)) - 1;
        let hidden = if self.rows.len() > room { self.rows.len() + 1 - room } else { 0 };
        let shown = self.rows.len() - hidden;
        if let Some(own) = self.own.filter(|&own| own >= shown) {
            self.rows.swap(own, shown - 1);
        }
        self.rows.truncate(shown);
        let widest = |(column, heading): (usize, &Line<'_>)| {
            let cells = self.rows.iter().filter_map(|row| row.get(column)).map(Line::width);
            cells.max().filter(|&width| width > 0).map(|width| width.max(heading.width()))
        };
        let widths: Vec<_> = self.headings.iter().enumerate().map(widest).collect();
        let join = |cells: &Vec<Line<'static>>| {
            let mut line = Line::default();
            for ((cell, heading), width) in cells.iter().zip(&self.headings).zip(&widths) {
                let Some(spare) = width.map(|width| width - cell.width()) else { continue };
                let before = if heading.alignment == Some(Alignment::Right) { spare } else { 0 };
                line += Span::raw(" ".repeat(before + if line.spans.is_empty() { 0 } else { GAP }));
                line.extend(
                    cell.iter().map(|span| Span::styled(span.content.clone(), cell.style.patch(span.style))),
                );
                line += Span::raw(" ".repeat(spare - before));
            }
            line
        };
        let more = (hidden > 0)
            .then(|| Line::styled(say!(look.words, "people-more", count = hidden), look.theme.muted.plain()));
        std::iter::once(&self.headings).chain(&self.rows).map(join).chain(more).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn empty_columns_go_and_the_readers_row_stays_in_sight() {
        let look = Look::for_tests(crate::abilities::Blocks::Halves, crate::color::Depth::True);
        let mut table = Table::new(&["people-title", "evening-won", ">people-points"], &look);
        for (name, points) in [("小明小明", "100"), ("bo", "20"), ("cy", "3"), ("dan", "2"), ("eve", "1")]
        {
            table.push(name == "eve", [name, "", points]);
        }
        assert_eq!(
            Vec::from_iter(table.lines(5, &look).iter().map(Line::to_string)),
            ["Players   Points", "小明小明     100", "bo            20", "eve            1", "and 2 more"]
        );
    }
}
