//! Fitting a field to the window.

use ratatui::layout::{Position, Rect};

use super::look::Look;
use crate::picture::{Point, point};

/// Where a field lies on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Viewport {
    /// The cells that the field covers.
    pub(crate) area: Rect,
    /// Columns and rows to one unit of the field.
    pub(crate) scale: Point,
}

impl Viewport {
    /// The largest field of these proportions that fits in the middle of `area`. At 80×24 a field of
    /// 80×42 has one half block to the unit.
    pub(crate) fn fit(area: Rect, size: Point, look: &Look) -> Self {
        let tallness = look.cell_tallness();
        let across = (f32::from(area.width) / size.x).min(tallness * f32::from(area.height) / size.y);
        let columns = ((size.x * across).round() as u16).min(area.width);
        let rows = (((size.y * across).round() / tallness).ceil() as u16).min(area.height);
        let area =
            Rect::new(area.x + (area.width - columns) / 2, area.y + (area.height - rows) / 2, columns, rows);
        match look.pixels {
            Some(_) => Self { area, scale: point(f32::from(columns) / size.x, f32::from(rows) / size.y) },
            None => Self::of_half_blocks(area, across),
        }
    }

    /// With so many to a unit.
    pub(crate) fn of_half_blocks(area: Rect, count: f32) -> Self {
        Self { area, scale: point(count, count / 2.0) }
    }

    /// The point of the field in the middle of a cell.
    pub(crate) fn locate(self, cell: Position) -> Point {
        let along =
            |at: u16, start: u16, scale: f32| (f32::from(at) - f32::from(start) + 0.5) / scale.max(0.01);
        point(along(cell.x, self.area.x, self.scale.x), along(cell.y, self.area.y, self.scale.y))
    }
}
