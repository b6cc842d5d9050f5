//! From the dots of one cell to a character and two colours.

use ratatui::style::Style;

use super::dots::{BARE, Paint, PaintId};
use super::glyphs::glyph;
use crate::abilities::Blocks;
use crate::color::{Depth, Rgb};
use crate::picture::Weight;
use crate::ui::paint::Look;
use crate::ui::paint::cell::Cell;

/// Draws `dots`, which are in reading order, over `cell`. Gives the paints that show.
pub(super) fn lay(cell: &mut Cell, dots: &[PaintId], paints: &[Paint], look: &Look) -> [PaintId; 2] {
    match (look.blocks, look.depth) {
        (Blocks::Ascii, _) => [in_ascii(cell, dots, paints); 2],
        (blocks, Depth::None) => [without_colour(cell, dots, paints, blocks); 2],
        (blocks, _) => in_two_colours(cell, dots, paints, blocks),
    }
}

fn in_ascii(cell: &mut Cell, dots: &[PaintId], paints: &[Paint]) -> PaintId {
    let shown = weightiest(dots, paints);
    let Paint { color, glyph, is_outlined, owner, .. } = paints[usize::from(shown)];
    let is_covered = |half: usize| !is_outlined || paints[usize::from(dots[half])].owner == owner;
    if shown != BARE {
        cell.set_char(if !is_covered(1) {
            '"'
        } else if !is_covered(0) {
            '.'
        } else {
            glyph
        })
        .set_fg(color);
    }
    shown
}

fn without_colour(cell: &mut Cell, dots: &[PaintId], paints: &[Paint], blocks: Blocks) -> PaintId {
    let (shown, solid) =
        (weightiest(dots, paints), mask(dots, |dot| paints[usize::from(dot)].weight >= Weight::Solid));
    cell.set_fg(paints[usize::from(shown)].color);
    match glyph(blocks, solid) {
        _ if shown == BARE && solid == 0 => cell.set_char(' '),
        // Scenery is a shade, so that whatever moves stands out. A sprite's is darker than a wall's.
        _ if solid == 0 => cell.set_char(if paints[usize::from(shown)].is_outlined { '▒' } else { '░' }),
        Some(glyph) => cell.set_char(glyph),
        None => cell.set_char(glyph(blocks, !solid).unwrap_or(' ')).set_style(Style::new().reversed()),
    };
    shown
}

/// The weightiest colour is kept, and the commonest of the rest. Any other becomes whichever of those is nearer.
fn in_two_colours(cell: &mut Cell, dots: &[PaintId], paints: &[Paint], blocks: Blocks) -> [PaintId; 2] {
    let (behind, mut room) = (cell.bg(), [Patch::NONE; 8]);
    let patches = Patch::gather(dots, paints, behind, &mut room);
    let of_colour = |color: Rgb| patches.iter().filter(move |patch| patch.color == color);
    let count = |patch: &Patch| of_colour(patch.color).map(|patch| patch.mask.count_ones()).sum::<u32>();
    let paint = |patch: &Patch| &paints[usize::from(patch.paint)];
    let front =
        patches.iter().max_by_key(|patch| (paint(patch).weight, count(patch))).unwrap_or(&Patch::NONE);
    let is_other_piece =
        |patch: &Patch| paint(patch).weight == Weight::Piece && paint(patch).owner != paint(front).owner;
    let rest = patches.iter().filter(|patch| patch.color != front.color);
    let Some(back) = rest.max_by_key(|patch| (is_other_piece(patch), count(patch))) else {
        cell.set_char(' ').set_bg(front.color);
        return [dots[0], dots[dots.len() - 1]];
    };
    let is_lit = |patch: &&Patch| patch.color.distance(front.color) < patch.color.distance(back.color);
    let lit = patches.iter().filter(is_lit).fold(0, |lit, patch| lit | patch.mask);
    match glyph(blocks, lit) {
        Some(glyph) => cell.set_char(glyph).set_fg(front.color).set_bg(back.color),
        None => cell.set_char(glyph(blocks, !lit).unwrap_or(' ')).set_fg(back.color).set_bg(front.color),
    };
    [front.paint, back.paint]
}

/// The dots of a cell that have one paint.
#[derive(Clone, Copy)]
struct Patch {
    paint: PaintId,
    color: Rgb,
    mask: u8,
}

impl Patch {
    const NONE: Self = Self { paint: BARE, color: Rgb(0, 0, 0), mask: 0 };

    fn gather<'a>(dots: &[PaintId], paints: &[Paint], behind: Rgb, room: &'a mut [Self; 8]) -> &'a [Self] {
        let mut found = 0;
        for (bit, &paint) in dots.iter().enumerate() {
            let place = room[..found].iter().position(|patch| patch.paint == paint).unwrap_or(found);
            if place == found {
                let color = if paint == BARE { behind } else { paints[usize::from(paint)].color };
                (room[place], found) = (Self { paint, color, mask: 0 }, found + 1);
            }
            room[place].mask |= 1 << bit;
        }
        &room[..found]
    }
}

/// Of those that have a character.
fn weightiest(dots: &[PaintId], paints: &[Paint]) -> PaintId {
    let visible = dots.iter().copied().filter(|&dot| paints[usize::from(dot)].glyph != ' ');
    visible.max_by_key(|&dot| (paints[usize::from(dot)].weight, dot)).unwrap_or(BARE)
}

fn mask(dots: &[PaintId], is_lit: impl Fn(PaintId) -> bool) -> u8 {
    dots.iter().rev().fold(0, |mask, &dot| mask << 1 | u8::from(is_lit(dot)))
}
