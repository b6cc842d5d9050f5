//! A picture as real pixels, under the cells.

mod kitty;
mod painting;
mod pixmap;
mod tracing;

use std::sync::Arc;

use ratatui::layout::Rect;

pub(super) use self::kitty::Placements;
pub use self::kitty::{ASK_ABOUT_PIXELS, ERASE_PIXELS, SENDS_PIXELS};
pub use self::painting::{Label, Painting};
pub(crate) use self::pixmap::paint;
use self::tracing::Tracer;
pub use self::tracing::{Drawing, Path};
use super::grid::Grid;
use super::palette::Palette;
use super::viewport::Viewport;
use crate::color::Rgb;
use crate::picture::{Picture, point};

/// A picture that is left to the driver. The cells over it are see-through, unless a dialog or text has covered them.
pub struct Inset {
    pub(super) picture: Picture,
    pub(super) viewport: Viewport,
    /// `None` over another picture.
    pub(super) ground: Option<Rgb>,
    pub(super) palette: Arc<Palette>,
}

impl Inset {
    /// Its left, top, right and bottom edges. Nothing of it may show outside them.
    pub fn edges(&self, grid: Grid) -> [u32; 4] {
        let area = self.viewport.area;
        let last_row = Rect { y: area.bottom().saturating_sub(1), ..area };
        let ([left, top, right, _], [.., bottom]) =
            (grid.edges(area.as_position(), area.width), grid.edges(last_row.as_position(), area.width));
        [left, top, right, bottom]
    }

    /// From the back to the front, in the pixels of `grid`.
    pub fn drawings(&self, grid: Grid) -> impl Iterator<Item = Drawing> {
        let (Viewport { area, scale }, [left, top, right, bottom]) =
            (self.viewport, self.edges(grid).map(|edge| edge as f32));
        let cell = point((right - left) / f32::from(area.width), (bottom - top) / f32::from(area.height));
        let tracer = Tracer::new(&self.picture, point(left, top), right - left, scale * cell, &self.palette);
        let ground = self.ground.map(|color| tracer.ground(point(left, top), point(right, bottom), color));
        ground.into_iter().chain(self.picture.shapes.iter().map(move |shape| tracer.trace(shape)))
    }
}
