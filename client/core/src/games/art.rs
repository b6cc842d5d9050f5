//! Sprites and explosions.

use std::f32::consts::TAU;

use arcade_protocol::Dice;
use arcade_protocol::games::maze::Direction;
use ratatui::style::Style;

use crate::color::{Depth, Rgb};
use crate::ui::paint::{Canvas, Ink, Look};

/// The scale that each size of a sprite is drawn for.
const SCALES: [f32; 3] = [1.0, 1.5, 2.2];
/// A sprite may be this much larger than the thing that it stands for.
const OVERHANG: f32 = 1.13;
/// An explosion is redrawn only this many times, as every spark costs the terminal a move and a colour.
const BURST_STAGES: f32 = 7.0;

/// One thing drawn at several sizes, since pixel art does not survive scaling by a fraction.
///
/// A row holds its frames side by side, with a space between them.
pub(super) struct Sprite {
    /// For `--ascii` in a small window.
    pub(super) text: &'static [&'static str],
    /// `#` is the body, `+` its highlight, `-` its shade, `o` a lamp and `.` nothing.
    pub(super) sizes: [&'static [&'static str]; SCALES.len()],
}

#[derive(Clone, Copy)]
pub(super) struct Coat {
    pub(super) body: Rgb,
    pub(super) lamp: Rgb,
}

impl Sprite {
    /// By its centre. Returns the point of its body that can carry a letter.
    pub(super) fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        look: &Look,
        (x, y): (f32, f32),
        frame: u32,
        coat: Coat,
    ) -> (f32, f32) {
        let scale = canvas.viewport().scale;
        let (size, dot) = best_fit(scale);
        if look.ascii && size == 0 {
            for (dy, row) in [-1.0, 1.0].into_iter().zip(frame_of(self.text, frame)) {
                canvas.label(x, y + dy / scale, row, coat.body.bold());
            }
            return (x, y + 1.0 / scale);
        }
        draw_art(canvas, look, (x, y), (self.sizes[size], dot), frame, coat)
    }
}

/// One size of a sprite, with `dot` pixels to each of its characters. Returns what `Sprite::draw` does.
pub(super) fn draw_art(
    canvas: &mut Canvas<'_>,
    look: &Look,
    (x, y): (f32, f32),
    (art, dot): (&[&'static str], i32),
    frame: u32,
    coat: Coat,
) -> (f32, f32) {
    let (rows, theme) = (frame_of(art, frame), look.theme);
    let (highlight, shade) = (coat.body.mix(theme.text, 0.75), dimmed(coat.body, 0.4, look));
    canvas.sprite((x, y), &rows, dot, |pixel| {
        let color = match pixel {
            b'.' => return None,
            b'o' if look.depth == Depth::None => return None,
            b'o' => coat.lamp,
            b'+' => highlight,
            b'-' => shade,
            _ => coat.body,
        };
        Some(Ink::solid(color, if pixel == b'o' { 'o' } else { '#' }))
    });
    let height = (rows.len() as i32 * dot) as f32;
    (x, y + ((height * 2.0 / 3.0).floor() + 0.5 - height / 2.0) / canvas.viewport().scale)
}

/// Sparks that fly apart and cool from white heat to `color`.
pub(super) struct Burst {
    pub(super) at: (f32, f32),
    pub(super) reach: f32,
    pub(super) sparks: u32,
    pub(super) color: Rgb,
}

impl Burst {
    /// Draws nothing once `age` reaches `lifetime`.
    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, look: &Look, age: u32, lifetime: u32) {
        if age >= lifetime {
            return;
        }
        let (theme, (x, y)) = (look.theme, self.at);
        let progress = (age as f32 / lifetime as f32 * BURST_STAGES + 1.0).floor() / BURST_STAGES;
        let (glyph, color) = match progress {
            ..0.2 => ('*', theme.text),
            ..0.5 => ('*', self.color.mix(theme.text, 0.5)),
            ..0.7 => ('*', self.color),
            ..0.9 => ('+', self.color),
            _ => ('·', self.color),
        };
        let size = (self.reach / 6.0).min(1.0);
        for spark in 0..self.sparks {
            let luck = Dice::scatter(x.to_bits() ^ spark, 100) as f32 / 100.0;
            let angle = (spark as f32 + 0.4 * luck) * TAU / self.sparks as f32;
            let distance = self.reach * progress.powf(0.7) * ([0.9, 0.55][spark as usize % 2] + 0.1 * luck);
            let (x, y) = (x + distance * angle.cos(), y + distance * angle.sin());
            if progress < 0.3 {
                canvas.piece(x, y, size, size, Ink::solid(color, glyph));
            } else {
                canvas.speck(x, y, glyph, color);
            }
        }
    }
}

/// A ball that nothing drawn so far hides, lit from the top left where there are pixels enough. In ASCII it is one `glyph`.
pub(super) fn draw_orb(canvas: &mut Canvas<'_>, look: &Look, at: (f32, f32), size: f32, ink: Ink) {
    if look.ascii && size * canvas.viewport().scale < 4.0 {
        return canvas.label(at.0, at.1, ink.glyph, ink.color.bold());
    }
    canvas.uncover(at.0, at.1);
    let (radius, is_lit) = (size * 0.46, size * canvas.viewport().scale >= 3.5);
    let light = Ink { color: ink.color.mix(look.theme.text, 0.7), ..ink };
    canvas.shape(at, (size, size), |x, y| {
        let shines = is_lit && (x + 0.3 * radius).hypot(y + 0.3 * radius) < 0.4 * radius;
        (x.hypot(y) <= radius).then_some(if shines { light } else { ink })
    });
}

/// A shot of this size: a column of `ink`'s glyph in a small window, and of blocks in a larger one. It keeps to
/// whole cells, which cost the terminal half of what pixels do.
pub(super) fn draw_shot(
    canvas: &mut Canvas<'_>,
    look: &Look,
    (x, y): (f32, f32),
    (width, length): (f32, f32),
    ink: Ink,
) {
    let scale = canvas.viewport().scale;
    let (columns, rows) =
        (((width * scale).round() as u8).max(1), ((length * scale / 2.0).round() as u8).max(1));
    let glyph = if columns > 1 && !look.ascii { '█' } else { ink.glyph };
    for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
        let across = f32::from(column) - f32::from(columns - 1) / 2.0;
        canvas.speck(x + across / scale, y + 2.0 * f32::from(row) / scale, glyph, ink.color);
    }
}

/// A warning: one character in a small window, and in a larger one a block that grows with it. A faint one
/// lies on the floor, under whatever comes after it.
pub(super) fn draw_mark(
    canvas: &mut Canvas<'_>,
    look: &Look,
    (x, y): (f32, f32),
    (width, height): (f32, f32),
    ink: Ink,
) {
    if !look.ascii && canvas.viewport().scale >= SCALES[1] {
        canvas.piece(x, y, width, height, Ink { is_faint: false, ..ink });
    } else if ink.is_faint {
        canvas.speck(x, y, ink.glyph, ink.color);
    } else {
        canvas.label(x, y, ink.glyph, ink.color.bold());
    }
}

/// A letter and an arrow, in two columns.
pub(super) fn arrow(mark: char, way: Direction) -> String {
    match way {
        Direction::Left => format!("◂{mark}"),
        Direction::Right => format!("{mark}▸"),
        Direction::Up => format!("{mark}▲"),
        Direction::Down => format!("{mark}▼"),
    }
}

/// `share` of the way to the background, where the terminal has such colours.
pub(super) fn dimmed(color: Rgb, share: f32, look: &Look) -> Rgb {
    if look.has_shades() { color.mix(look.theme.background, share) } else { color }
}

/// Letters cut out of a solid colour. Reversed, so that it stays solid where there are no colours.
pub(super) fn badge(color: Rgb, look: &Look) -> Style {
    color.bold().bg(look.theme.background.into()).reversed()
}

/// The size of sprite, and the pixels to each of its dots, that come closest to `scale`.
fn best_fit(scale: f32) -> (usize, i32) {
    let dots = |size: usize| (scale * OVERHANG / SCALES[size]) as i32;
    let coverage = |size: usize| dots(size) as f32 * SCALES[size];
    // The smallest size is never enlarged: by then a finer one fits almost as well.
    let finest =
        (1..SCALES.len()).filter(|&size| dots(size) > 0).max_by(|&a, &b| coverage(a).total_cmp(&coverage(b)));
    finest.map_or((0, 1), |size| (size, dots(size)))
}

fn frame_of(rows: &[&'static str], frame: u32) -> Vec<&'static str> {
    let pick = |row: &&'static str| {
        let width = row.bytes().position(|byte| byte == b' ').unwrap_or(row.len());
        let start = frame as usize % ((row.len() + 1) / (width + 1)) * (width + 1);
        row.get(start..start + width)
    };
    rows.iter().filter_map(pick).collect()
}

#[cfg(test)]
impl Sprite {
    /// Checks that every frame is a rectangle, and that the smallest is just what can be hit.
    pub(super) fn assert_covers(&self, width: usize, height: usize) {
        let widths = |rows: &[&str]| -> std::collections::BTreeSet<_> {
            rows.iter().flat_map(|row| row.split(' ')).map(str::len).collect()
        };
        assert_eq!((widths(self.text), 2 * self.text.len()), ([width].into(), height), "{:?}", self.text);
        for (rows, scale) in self.sizes.into_iter().zip(SCALES) {
            let near = |pixels: usize, units: usize| (pixels as f32 - units as f32 * scale).abs() < 1.0;
            assert!(widths(rows).len() == 1 && widths(rows).iter().all(|&w| near(w, width)), "{rows:#?}");
            assert!(near(rows.len(), height), "{rows:#?}");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_larger_window_gets_a_finer_sprite_and_then_whole_multiples() {
        let fits = [0.2, 1.0, 1.3, 1.5, 2.24, 3.0, 4.0].map(best_fit);
        assert_eq!(fits, [(0, 1), (0, 1), (0, 1), (1, 1), (2, 1), (1, 2), (1, 3)]);
    }
}
