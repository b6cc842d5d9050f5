//! A picture as real pixels, under the cells.

mod kitty;
mod painting;
mod pixmap;
mod tracing;

use std::sync::Arc;

use ratatui::layout::{Rect, Size};

pub(super) use self::kitty::Placements;
pub use self::kitty::{ASK_ABOUT_PIXELS, ERASE_PIXELS, SENDS_PIXELS};
pub use self::painting::{Label, Painting};
pub(crate) use self::pixmap::paint;
use self::tracing::Tracer;
pub use self::tracing::{Drawing, Path};
use super::palette::Palette;
use super::viewport::Viewport;
use crate::color::Rgb;
use crate::picture::{Picture, point};

/// A picture that is drawn in pixels. The cells over it are see-through, unless a dialog or text has covered them.
pub struct Inset {
    pub(super) picture: Picture,
    pub(super) viewport: Viewport,
    /// `None` over another picture.
    pub(super) ground: Option<Rgb>,
    pub(super) palette: Arc<Palette>,
}

impl Inset {
    /// Its left, top, right and bottom edges, where a `cell` has so many pixels. Nothing of it may show outside them.
    pub(crate) fn edges(&self, cell: Size) -> [u32; 4] {
        edges(self.viewport.area, cell)
    }

    /// From the back to the front, in those pixels.
    pub(crate) fn drawings(&self, cell: Size) -> impl Iterator<Item = Drawing> {
        let [left, top, right, bottom] = self.edges(cell).map(|edge| edge as f32);
        let scale = self.viewport.scale * point(cell.width.into(), cell.height.into());
        let tracer = Tracer::new(&self.picture, point(left, top), right - left, scale, &self.palette);
        let ground = self.ground.map(|color| tracer.ground(point(left, top), point(right, bottom), color));
        ground.into_iter().chain(self.picture.shapes.iter().map(move |shape| tracer.trace(shape)))
    }
}

/// The left, top, right and bottom edges of `area`, in pixels.
pub(super) fn edges(area: Rect, cell: Size) -> [u32; 4] {
    let (across, down) = (u32::from(cell.width), u32::from(cell.height));
    let [left, top, right, bottom] = [area.x, area.y, area.right(), area.bottom()].map(u32::from);
    [left * across, top * down, right * across, bottom * down]
}
