//! From the dots of one cell to a character and two colours.

use ratatui::style::Style;

use super::dots::{BARE, Paint, PaintId};
use super::glyphs::glyph;
use crate::abilities::Blocks;
use crate::color::Depth;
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
        _ if solid == 0 => cell.set_char(if shown == BARE { ' ' } else { '░' }),
        Some(glyph) => cell.set_char(glyph),
        None => cell.set_char(glyph(blocks, !solid).unwrap_or(' ')).set_style(Style::new().reversed()),
    };
    shown
}

/// The weightiest colour is kept, and the commonest of the rest. Any other becomes whichever of those is nearer.
fn in_two_colours(cell: &mut Cell, dots: &[PaintId], paints: &[Paint], blocks: Blocks) -> [PaintId; 2] {
    let behind = cell.bg();
    let paint = |dot: PaintId| &paints[usize::from(dot)];
    let color = |dot: PaintId| if dot == BARE { behind } else { paint(dot).color };
    let count = |dot: PaintId| dots.iter().filter(|&&other| color(other) == color(dot)).count();
    if dots.iter().all(|&dot| color(dot) == color(dots[0])) {
        cell.set_char(' ').set_bg(color(dots[0]));
        return [dots[0], dots[dots.len() - 1]];
    }
    let front = dots.iter().copied().max_by_key(|&dot| (paint(dot).weight, count(dot))).unwrap_or(BARE);
    let is_other_piece =
        |dot: PaintId| paint(dot).weight == Weight::Piece && paint(dot).owner != paint(front).owner;
    let rest = dots.iter().copied().filter(|&dot| color(dot) != color(front));
    let back = rest.max_by_key(|&dot| (is_other_piece(dot), count(dot))).unwrap_or(BARE);
    let lit = mask(dots, |dot| color(dot).distance(color(front)) < color(dot).distance(color(back)));
    match glyph(blocks, lit) {
        Some(glyph) => cell.set_char(glyph).set_fg(color(front)).set_bg(color(back)),
        None => cell.set_char(glyph(blocks, !lit).unwrap_or(' ')).set_fg(color(back)).set_bg(color(front)),
    };
    [front, back]
}

/// Of those that have a character.
fn weightiest(dots: &[PaintId], paints: &[Paint]) -> PaintId {
    let visible = dots.iter().copied().filter(|&dot| paints[usize::from(dot)].glyph != ' ');
    visible.max_by_key(|&dot| (paints[usize::from(dot)].weight, dot)).unwrap_or(BARE)
}

fn mask(dots: &[PaintId], is_lit: impl Fn(PaintId) -> bool) -> u8 {
    dots.iter().rev().fold(0, |mask, &dot| mask << 1 | u8::from(is_lit(dot)))
}
