//! The character that shows some of a cell's dots. A dot is a bit of the mask, in reading order from the lowest.

use crate::abilities::Blocks;

/// Unicode's octants leave out what it had already. `None` is for those outside its Block Elements, which not every
/// terminal with octants draws.
#[rustfmt::skip]
const NOT_OCTANTS: [(u8, Option<char>); 26] = [
    (0x00, Some(' ')), (0x01, None), (0x02, None), (0x03, None), (0x05, Some('▘')), (0x0a, Some('▝')),
    (0x0f, Some('▀')), (0x14, None), (0x28, None), (0x3f, None), (0x40, None), (0x50, Some('▖')),
    (0x55, Some('▌')), (0x5a, Some('▞')), (0x5f, Some('▛')), (0x80, None), (0xa0, Some('▗')), (0xa5, Some('▚')),
    (0xaa, Some('▐')), (0xaf, Some('▜')), (0xc0, Some('▂')), (0xf0, Some('▄')), (0xf5, Some('▙')),
    (0xfa, Some('▟')), (0xfc, Some('▆')), (0xff, Some('█')),
];

/// `None` if there is only one for the opposite mask.
pub(super) fn glyph(blocks: Blocks, mask: u8) -> Option<char> {
    match (blocks, mask) {
        (Blocks::Ascii | Blocks::Halves, _) => Some([' ', '▀', '▄', '█'][usize::from(mask & 3)]),
        (Blocks::Sextants, 0) => Some(' '),
        (Blocks::Sextants, 0b010101) => Some('▌'),
        (Blocks::Sextants, 0b101010) => Some('▐'),
        (Blocks::Sextants, 0b111111) => Some('█'),
        (Blocks::Sextants, _) => char::from_u32(0x1fb00 + u32::from(mask - 1 - mask / 0b010101)),
        (Blocks::Octants, _) => match NOT_OCTANTS.binary_search_by_key(&mask, |(mask, _)| *mask) {
            Ok(index) => NOT_OCTANTS[index].1,
            Err(left_out) => char::from_u32(0x1cd00 + u32::from(mask) - left_out as u32),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The dots are numbered as in Unicode's names, such as BLOCK OCTANT-235.
    #[test]
    fn each_mask_has_the_character_that_unicode_names_for_it() {
        for (blocks, dots, code) in [
            (Blocks::Sextants, "1", 0x1fb00),
            (Blocks::Sextants, "35", 0x1fb13),
            (Blocks::Sextants, "235", 0x1fb14),
            (Blocks::Sextants, "1246", 0x1fb28),
            (Blocks::Sextants, "23456", 0x1fb3b),
            (Blocks::Octants, "3", 0x1cd00),
            (Blocks::Octants, "23", 0x1cd01),
            (Blocks::Octants, "1357", 0x258c),
            (Blocks::Octants, "2345678", 0x1cde5),
        ] {
            let mask = dots.bytes().map(|dot| 1 << (dot - b'1')).sum();
            assert_eq!(glyph(blocks, mask).map(u32::from), Some(code), "{blocks:?} {dots}");
        }
        assert!(
            (0..=255).all(|mask| glyph(Blocks::Octants, mask).or(glyph(Blocks::Octants, !mask)).is_some())
        );
    }
}
