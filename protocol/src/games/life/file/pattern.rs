//! The cells that a file holds, and how they are laid on a board.

use std::ops::Range;

use super::{Cause, Wanted};
use crate::games::life::{Area, Board, MAX_SIZE, MIN_SIZE};

/// No coordinate in a file may be further from 0.
pub(super) const REACH: i32 = MAX_SIZE as i32;
/// The dead cells on each side of a pattern that leaves the size open, so that it has room to move.
const MARGIN: usize = 16;
/// The least that is added to the room for runs.
const FEWEST_RUNS: usize = 1024;

#[derive(Default)]
pub(super) struct Pattern {
    runs: Vec<Run>,
    /// The box from 0,0 that the file draws or declares, dead cells included. It is what is centred.
    pub frame: Option<(i32, i32)>,
    /// Where 0,0 lies from the middle of the area, if the file names an area and says so.
    pub position: Option<(i32, i32)>,
    /// Whether the frame is the board, as a matrix is.
    pub is_board: bool,
}

/// Live cells side by side. Small, since a file may hold millions.
#[derive(PartialEq)]
struct Run {
    y: i16,
    columns: Range<i16>,
}

impl Pattern {
    /// Brings `length` cells to life, from `x` rightwards.
    pub(super) fn add(&mut self, x: i32, y: i32, length: i32) -> Result<(), Cause> {
        if ![x, y, x.saturating_add(length - 1)].iter().all(|at| (-REACH..=REACH).contains(at)) {
            return Err(Cause::PastLargest);
        }
        let run = Run { y: y as i16, columns: x as i16..(x + length) as i16 };
        match self.runs.last_mut() {
            Some(last) if (last.y, last.columns.end) == (run.y, run.columns.start) => {
                last.columns.end = run.columns.end
            }
            _ => {
                if self.runs.len() == self.runs.capacity() {
                    self.make_room();
                }
                self.runs.push(run);
            }
        }
        Ok(())
    }

    /// Drops repeats before taking more memory, since a file may name the same cells over and over.
    fn make_room(&mut self) {
        self.runs.sort_unstable_by_key(|run| (run.y, run.columns.start, run.columns.end));
        self.runs.dedup();
        self.runs.reserve(self.runs.len().max(FEWEST_RUNS));
    }

    pub(super) fn place(&self, area: Option<Area>, wanted: Wanted) -> Result<Board, Cause> {
        let across = span(self.runs.iter().map(|run| run.columns.clone()));
        let down = span(self.runs.iter().map(|run| run.y..run.y + 1));
        let (width, height) = (across.len(), down.len());
        if area.is_some_and(|area| width > area.width || height > area.height) {
            return Err(Cause::NeedsArea { width, height });
        }
        let needs = area.unwrap_or(Area { width, height, wraps: false }).board_size();
        let size = match wanted.size {
            _ if needs > wanted.largest => {
                return Err(Cause::NeedsTooMuch { needs, largest: wanted.largest });
            }
            Some(size) if size < needs => return Err(Cause::NeedsSize { needs, size }),
            Some(size) => size,
            None if area.is_some() => needs,
            None => self.own_size(&across, &down).unwrap_or(needs + 2 * MARGIN).clamp(needs, wanted.largest),
        };

        let mut board = Board::new(size, area.unwrap_or(Area::inside(size)));
        let centred = match self.frame {
            Some((width, height)) => (-(width / 2), -(height / 2)),
            None => (-across.start - width as i32 / 2, -down.start - height as i32 / 2),
        };
        let (left, top) = self.position.filter(|_| area.is_some()).unwrap_or(centred);
        let (dx, dy) = (shift(left, across, board.columns()), shift(top, down, board.rows()));
        for Run { y, columns } in &self.runs {
            for x in columns.clone() {
                board.set((i32::from(x) + dx) as usize, (i32::from(*y) + dy) as usize, true);
            }
        }
        Ok(board)
    }

    /// The size of a matrix, with a ring added if its edge has live cells.
    fn own_size(&self, across: &Range<i32>, down: &Range<i32>) -> Option<usize> {
        let (width, height) = self.frame.filter(|_| self.is_board)?;
        let on_edge = across.start == 0 || down.start == 0 || across.end == width || down.end == height;
        let ring = if on_edge && !self.runs.is_empty() { 2 } else { 0 };
        Some((width.max(height) as usize + ring).max(MIN_SIZE))
    }
}

fn span(parts: impl Iterator<Item = Range<i16>>) -> Range<i32> {
    let whole = parts.reduce(|all, part| all.start.min(part.start)..all.end.max(part.end));
    whole.map_or(0..0, |whole| whole.start.into()..whole.end.into())
}

/// What takes a file's coordinates to the board's: as near to `from_middle` as keeps `live` within `area`.
fn shift(from_middle: i32, live: Range<i32>, area: Range<usize>) -> i32 {
    let middle = (area.start + area.len() / 2) as i32;
    middle.saturating_add(from_middle).clamp(area.start as i32 - live.start, area.end as i32 - live.end)
}
