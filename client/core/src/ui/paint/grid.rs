//! How a window is divided into cells.

use ratatui::layout::{Position, Size};

/// Past any real terminal. It bounds the memory that a reported size can claim.
pub const MAX_FRAME_SIZE: Size = Size::new(1000, 500);
const FEWEST: Size = Size::new(80, 24);
/// A larger window gets larger letters, and not a finer field that costs more to draw.
const MOST_ROWS: f64 = 48.0;

/// Cells are twice as high as they are wide, to the nearest pixel. Their edges are on whole pixels of the
/// device, and they leave none over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    pub cells: Size,
    pixels: (u32, u32),
}

impl Grid {
    /// `comfortable` is the width of a cell, in pixels, from which more room gives more cells.
    pub fn new(width: u32, height: u32, comfortable: f64) -> Self {
        let (across, down) = (f64::from(width), f64::from(height) / 2.0);
        let largest = (across / f64::from(FEWEST.width)).min(down / f64::from(FEWEST.height));
        let cell = comfortable.max(down / MOST_ROWS).min(largest);
        let count = |room: f64, fewest, most| ((room / cell).round() as u16).clamp(fewest, most);
        let cells = Size::new(
            count(across, FEWEST.width, MAX_FRAME_SIZE.width),
            count(down, FEWEST.height, MAX_FRAME_SIZE.height),
        );
        Self { cells, pixels: (width, height) }
    }

    pub(crate) fn of_cells(cells: Size, cell: Size) -> Self {
        let times = |count: u16, pixels: u16| u32::from(count) * u32::from(pixels);
        Self { cells, pixels: (times(cells.width, cell.width), times(cells.height, cell.height)) }
    }

    /// The left, top, right and bottom edges of `columns` cells from `at`.
    pub fn edges(self, at: Position, columns: u16) -> [u32; 4] {
        let edge = |place: u16, of: u16, pixels: u32| u32::from(place) * pixels / u32::from(of.max(1));
        let x = |column| edge(column, self.cells.width, self.pixels.0);
        let y = |row| edge(row, self.cells.height, self.pixels.1);
        [x(at.x), y(at.y), x(at.x + columns), y(at.y + 1)]
    }

    /// The largest whose letters fit the narrowest cell: a monospaced font's are 0.6 of its size wide.
    pub(super) fn font_size(self) -> u32 {
        let [_, _, width, height] = self.edges(Position::ORIGIN, 1);
        (width * 5 / 3).min(height * 6 / 7).max(1)
    }

    /// The cell nearest to a point, which is given as shares of the width and the height.
    pub fn cell_at(self, x: f64, y: f64) -> Position {
        let place = |share: f64, of: u16| ((share * f64::from(of)) as u16).min(of.saturating_sub(1));
        Position::new(place(x, self.cells.width), place(y, self.cells.height))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_window_is_filled_by_at_least_80_by_24_cells() {
        for (width, height, comfortable, cells) in [
            (1280, 720, 11.0, (116, 33)),
            (2560, 1440, 22.0, (116, 33)),
            (3840, 2160, 11.0, (171, 48)),
            (1920, 1080, 18.0, (107, 30)),
            (1170, 900, 33.0, (80, 31)),
            (30, 9, 11.0, (160, 24)),
            (0, 0, 11.0, (80, 24)),
        ] {
            let grid = Grid::new(width, height, comfortable);
            assert_eq!(grid.cells, Size::new(cells.0, cells.1), "{width}×{height}");
            assert_eq!(grid.edges(grid.cell_at(1.5, 1.0), 1)[2..], [width, height]);
            assert_eq!(grid.edges(grid.cell_at(-1.0, f64::NAN), 1)[..2], [0, 0]);
        }
    }
}
