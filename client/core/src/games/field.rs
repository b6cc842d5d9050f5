//! The field of 80×42 units that most games are drawn on.

use arcade_protocol::TICKS_PER_SECOND;
use arcade_protocol::games::fleet::{HEIGHT, WIDTH};

use super::art::draw_skinned;
use crate::picture::{Form, Hue, Ink, Picture, Point, Skins, lettering_width, point};

pub(super) const FIELD: Point = point(WIDTH as f32, HEIGHT as f32);
pub(super) const MIDDLE: Point = point(FIELD.x / 2.0, FIELD.y / 2.0);
/// The outer wall, and what it has closed in on. It is darker than anything that is still in play.
pub(super) const RIM: Ink = Hue { tone: -3, ..Hue::FAINT }.scenery('#');

/// Empty, but for the user's own background.
pub(super) fn backdrop(size: Point, skins: &Skins) -> Picture {
    let mut picture = Picture::new(size);
    if let Some(skin) = &skins.background {
        draw_skinned(
            &mut picture,
            size * 0.5,
            Form::Slab { size, rounding: 0.0 },
            Some(skin),
            Hue::FAINT.scenery(' '),
        );
    }
    picture
}

/// Large letters across the field, as large as the language allows.
pub(super) fn banner(picture: &mut Picture, text: String, hue: Hue) {
    let stroke = ((FIELD.x - 2.0) / f32::from(lettering_width(&text))).min(2.0);
    picture.add(point(MIDDLE.x, FIELD.y * 0.4), Form::Lettering { text, stroke }, hue.solid('#'));
}

/// A wall of `thickness` around the floor between two corners.
pub(super) fn draw_rim(picture: &mut Picture, corner: Point, far_corner: Point, thickness: f32, ink: Ink) {
    let floor = far_corner - corner;
    for y in [corner.y - thickness, far_corner.y] {
        picture.slab(point(corner.x - thickness, y), point(floor.x + 2.0 * thickness, thickness), ink);
    }
    for x in [corner.x - thickness, far_corner.x] {
        picture.slab(point(x, corner.y), point(thickness, floor.y), ink);
    }
}

/// Shows where a field with no walls ends.
pub(super) fn draw_edges(picture: &mut Picture) {
    let size = point(0.3, FIELD.y);
    for x in [0.0, FIELD.x - size.x] {
        picture.slab(point(x, 0.0), size, Hue::SURFACE.wash());
    }
}

/// On and off a little less than three times a second, which is the most that anything may flash.
pub(super) fn blinks(tick: u32) -> bool {
    (tick / 11).is_multiple_of(2)
}

/// Rocks the picture for a moment after a blow. `ages` are those of the latest. One that follows close on another
/// does nothing, as each move redraws every cell, and several would flicker.
pub(super) fn shake(picture: &mut Picture, ages: &[u32]) {
    picture.jolt = match ages.iter().filter(|&&age| age < TICKS_PER_SECOND).max() {
        Some(..4) => 1,
        Some(4..8) => -1,
        _ => 0,
    };
}

pub(super) fn minutes_and_seconds(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
