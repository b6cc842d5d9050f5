//! Fitting a field to the window.

use ratatui::layout::{Position, Rect};

/// Where a field lies on the screen. Views keep it to make sense of the mouse.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Viewport {
    /// The cells that the field covers.
    pub(crate) area: Rect,
    /// Pixels to one unit of the field.
    pub(crate) scale: f32,
}

impl Viewport {
    /// The largest field of these proportions that fits in the middle of `area`. At 80×24 a field of
    /// 80×42 has one pixel to the unit.
    pub(crate) fn fit(area: Rect, width: f32, height: f32) -> Self {
        let scale = (f32::from(area.width) / width).min(2.0 * f32::from(area.height) / height);
        let columns = ((width * scale).round() as u16).min(area.width);
        let rows = (((height * scale).round() / 2.0).ceil() as u16).min(area.height);
        let area =
            Rect::new(area.x + (area.width - columns) / 2, area.y + (area.height - rows) / 2, columns, rows);
        Self { area, scale }
    }

    /// The point of the field in the middle of a cell.
    pub(crate) fn locate(self, cell: Position) -> (f32, f32) {
        let (x, y) = (f32::from(cell.x) - f32::from(self.area.x), f32::from(cell.y) - f32::from(self.area.y));
        ((x + 0.5) / self.scale.max(0.01), (2.0 * y + 1.0) / self.scale.max(0.01))
    }
}
