//! The field of 80×42 units that most games are drawn on.

use arcade_protocol::games::fleet::{HEIGHT, WIDTH};
use ratatui::layout::Rect;
use ratatui::text::Span;

use super::art::badge;
use crate::color::Rgb;
use crate::ui::paint::{Canvas, Ink, Look, Page, big_width};

pub(super) const FIELD: (f32, f32) = (WIDTH as f32, HEIGHT as f32);
pub(super) const MIDDLE: (f32, f32) = (FIELD.0 / 2.0, FIELD.1 / 2.0);

/// Large letters across the field, as large as the language allows.
pub(super) fn banner(canvas: &mut Canvas<'_>, look: &Look, text: &str, color: Rgb) {
    let (x, y, scale) = (FIELD.0 / 2.0, FIELD.1 * 0.4, canvas.viewport().scale);
    let dot = (FIELD.0 * scale / f32::from(big_width(text))).min(2.0 * scale).floor();
    if dot >= if look.ascii { 2.0 } else { 1.0 } {
        canvas.big_text(x, y, dot / scale, text, Ink::solid(color, '#'));
    } else {
        canvas.label(x, y, format!(" {text} "), badge(color, look));
    }
}

/// Shows where the field ends in a window that is wider.
pub(super) fn draw_edges(field: Rect, area: Rect, page: &mut Page<'_>) {
    if field.x > area.x {
        for (x, y) in
            [field.x - 1, field.right()].into_iter().flat_map(|x| field.rows().map(move |row| (x, row.y)))
        {
            page.line(Rect::new(x, y, 1, 1), Span::styled("│", page.look.theme.faint.plain()));
        }
    }
}

/// On and off three times a second.
pub(super) fn blinks(tick: u32) -> bool {
    (tick / 10).is_multiple_of(2)
}

/// Marks on either side of something that reaches `half_width` from its centre.
pub(super) fn flank(
    canvas: &mut Canvas<'_>,
    (x, y): (f32, f32),
    half_width: f32,
    marks: [&str; 2],
    color: Rgb,
) {
    let reach = half_width + 1.5 / canvas.viewport().scale;
    for (x, mark) in [x - reach, x + reach].into_iter().zip(marks).filter(|(x, _)| (0.0..FIELD.0).contains(x))
    {
        canvas.label(x, y, mark, color.bold());
    }
}

/// Marks our own ship, and one that is shielded.
pub(super) fn ship_marks(is_own: bool, is_shielded: bool) -> [&'static str; 2] {
    match (is_own, is_shielded) {
        (true, false) => ["▸", "◂"],
        (true, true) => ["«", "»"],
        (false, true) => ["(", ")"],
        (false, false) => ["", ""],
    }
}

/// Rocks the picture for a moment after a blow `age` ticks ago. Seldom, as each move redraws every cell.
pub(super) fn shake(canvas: &mut Canvas<'_>, look: &Look, age: u32) {
    if look.shakes && age < 9 {
        canvas.jolt(age / 3 != 1);
    }
}

pub(super) fn minutes_and_seconds(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
