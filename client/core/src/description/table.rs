//! Rows under headings.

use arcade_protocol::Name;
use serde::Serialize;

use super::live::Mark;
use super::passage::{Passage, Tone};
use crate::words::{Words, say};

#[derive(Clone, Debug, Serialize)]
pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Column {
    pub heading: String,
    pub has_figures: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Row {
    pub cells: Vec<Cell>,
    /// The reader's, which is never among those left out.
    pub is_own: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cell {
    #[default]
    Empty,
    Text(Passage),
    Name {
        name: String,
        has_won: bool,
        has_crown: bool,
    },
    Seat(Mark),
    Rating {
        rating: i32,
        change: i32,
    },
    /// A share of the longest.
    Bar(f32),
}

impl Table {
    /// Each heading is a message's id, or empty. Those that start with `>` head figures.
    pub(crate) fn new(headings: &[&str], words: &Words) -> Self {
        let column = |heading: &&str| {
            let id = heading.trim_start_matches('>');
            Column {
                heading: if id.is_empty() { String::new() } else { say!(words, id) },
                has_figures: id != *heading,
            }
        };
        Self { columns: headings.iter().map(column).collect(), rows: Vec::new() }
    }

    pub(crate) fn push(&mut self, is_own: bool, cells: impl IntoIterator<Item = Cell>) {
        self.rows.push(Row { cells: cells.into_iter().collect(), is_own });
    }

    pub(crate) fn without_bars(mut self) -> Self {
        let cells = self.rows.iter_mut().flat_map(|row| &mut row.cells);
        cells.filter(|cell| matches!(cell, Cell::Bar(_))).for_each(|bar| *bar = Cell::Empty);
        self.trimmed()
    }

    /// Without the columns that have nothing in them.
    pub(crate) fn trimmed(mut self) -> Self {
        for column in (0..self.columns.len()).rev() {
            if self.rows.iter().all(|row| matches!(row.cells.get(column), Some(Cell::Empty))) {
                self.columns.remove(column);
                self.rows.iter_mut().for_each(|row| _ = row.cells.remove(column));
            }
        }
        self
    }
}

impl Cell {
    pub(crate) fn name(name: &Name, has_won: bool) -> Self {
        Self::Name { name: name.to_string(), has_won, has_crown: false }
    }
}

impl Tone {
    pub(crate) fn cell(self, text: impl ToString) -> Cell {
        Some(text.to_string())
            .filter(|text| !text.is_empty())
            .map_or(Cell::Empty, |text| Cell::Text(self.passage(text)))
    }
}
