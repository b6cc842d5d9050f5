//! Drawings as pixels in memory.

use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, PixmapPaint, PixmapRef, Stroke, Transform,
};

use super::tracing::Drawing;
use crate::color::Rgb;
use crate::picture::Point;

/// With the drawing's origin at `origin`.
pub(crate) fn paint(drawing: &Drawing, origin: Point, softens_edges: bool, pixmap: &mut Pixmap) {
    let there = Transform::from_translate(origin.x, origin.y);
    for path in &drawing.paths {
        let (mut builder, mut paint, Rgb(r, g, b)) =
            (PathBuilder::new(), Paint::default(), Rgb::hex(path.color));
        path.points.iter().take(1).for_each(|first| builder.move_to(first.x, first.y));
        path.points.iter().skip(1).for_each(|next| builder.line_to(next.x, next.y));
        paint.set_color_rgba8(r, g, b, (255.0 * path.opacity) as u8);
        paint.anti_alias = softens_edges;
        let Some(outline) = builder.finish() else { continue };
        if path.width > 0.0 {
            let round = Stroke { line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
            pixmap.stroke_path(&outline, &paint, &Stroke { width: path.width, ..round }, there, None);
        } else {
            pixmap.fill_path(&outline, &paint, FillRule::Winding, there, None);
        }
    }
    if let Some((photo, size)) = &drawing.photo {
        let scaled = photo.scaled(size.x as u32, size.y as u32);
        if let Some(pixels) = PixmapRef::from_bytes(&scaled, scaled.width(), scaled.height()) {
            pixmap.draw_pixmap(0, 0, pixels, &PixmapPaint::default(), there, None);
        }
    }
}
