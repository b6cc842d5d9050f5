//! Blocks for xterm, which takes them from the font. There they stop short of the top or the bottom of the
//! cell, and the background shows through as a line. So the half at that edge is drawn as background.

use ratatui::style::Modifier;

use super::cell::Cell;
use crate::color::Depth;

/// The cell heights, in pixels, at which the blocks of DejaVu Sans Mono reach the top and not the bottom.
/// It is xterm's usual scalable font, and bitmap fonts reach both.
const SHORT_AT_BOTTOM: [u16; 7] = [12, 17, 22, 26, 27, 31, 36];

/// The edge of the cell that blocks fall short of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RaggedEdge {
    Top,
    Bottom,
}

impl RaggedEdge {
    pub(crate) fn at(cell_height: u16) -> Self {
        if SHORT_AT_BOTTOM.contains(&cell_height) { Self::Bottom } else { Self::Top }
    }

    /// The same picture, with no block at this edge.
    pub(super) fn avoid(self, cell: &mut Cell, depth: Depth) {
        let opposite = match (cell.letter, self) {
            ('█', _) => ' ',
            ('▀', Self::Top) => '▄',
            ('▄', Self::Bottom) => '▀',
            _ => return,
        };
        let was = *cell.set_char(opposite);
        if depth == Depth::None {
            cell.set_modifier(was.modifier() ^ Modifier::REVERSED);
        } else {
            cell.set_fg(was.bg()).set_bg(was.fg());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::color::Rgb;

    const RED: Rgb = Rgb(255, 0, 0);
    const BLUE: Rgb = Rgb(0, 0, 255);

    #[test]
    fn the_half_at_the_ragged_edge_is_background() {
        for (cell_height, block, drawn) in
            [(17, '▄', ('▀', BLUE)), (17, '▀', ('▀', RED)), (19, '▀', ('▄', BLUE)), (0, '█', (' ', BLUE))]
        {
            let mut cell = *Cell::blank(RED, BLUE).set_char(block);
            RaggedEdge::at(cell_height).avoid(&mut cell, Depth::True);
            assert_eq!((cell.letter, cell.fg()), drawn);
        }
    }
}
