//! Blocks for xterm, which takes them from the font. There they stop short of the top or the bottom of the
//! cell, and the background shows through as a line. So the half at that edge is drawn as background.

use ratatui::buffer::Cell;
use ratatui::style::Modifier;

use crate::color::Depth;

/// The cell heights, in pixels, at which the blocks of DejaVu Sans Mono reach the top and not the bottom.
/// It is xterm's usual scalable font, and bitmap fonts reach both.
const SHORT_AT_BOTTOM: [u16; 7] = [12, 17, 22, 26, 27, 31, 36];

/// The edge of the cell that blocks fall short of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
        let opposite = match (cell.symbol(), self) {
            ("█", _) => ' ',
            ("▀", Self::Top) => '▄',
            ("▄", Self::Bottom) => '▀',
            _ => return,
        };
        cell.set_char(opposite);
        if depth == Depth::None {
            cell.modifier.toggle(Modifier::REVERSED);
        } else {
            std::mem::swap(&mut cell.fg, &mut cell.bg);
        }
    }
}

#[cfg(test)]
mod tests {
    use ratatui::style::Color::{Blue, Red};

    use super::*;

    #[test]
    fn the_half_at_the_ragged_edge_is_background() {
        for (cell_height, block, drawn) in
            [(17, '▄', ("▀", Blue)), (17, '▀', ("▀", Red)), (19, '▀', ("▄", Blue)), (0, '█', (" ", Blue))]
        {
            let mut cell = Cell::EMPTY;
            cell.set_char(block).set_fg(Red).set_bg(Blue);
            RaggedEdge::at(cell_height).avoid(&mut cell, Depth::True);
            assert_eq!((cell.symbol(), cell.fg), drawn);
        }
    }
}
