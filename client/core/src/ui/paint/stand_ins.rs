//! Stand-ins for what a terminal cannot show in its place, and for `--ascii`.

use unicode_width::UnicodeWidthChar;

use super::buffer::Buffer;
use crate::events::Glyphs;
use crate::words::to_ascii;

pub(crate) fn limit_to(glyphs: Glyphs, frame: &mut Buffer) {
    if glyphs == Glyphs::All {
        return;
    }
    for index in 0..frame.content.len() {
        let cell = frame.content[index];
        if let Some(stand_in) = stand_in(cell.letter, frame.cluster(cell), glyphs) {
            frame.content[index].set_char(stand_in).columns = stand_in.width().unwrap_or(1).max(1) as u16;
        }
    }
}

/// `None` if it will do as it is.
fn stand_in(first: char, cluster: Option<&str>, glyphs: Glyphs) -> Option<char> {
    match glyphs {
        _ if first.is_ascii() && cluster.is_none() => None,
        Glyphs::Ascii => Some(to_ascii(first)),
        Glyphs::WideSymbols if first.width() != Some(2) => Some(to_ascii(first)),
        _ => (cluster?.chars().skip(1).any(is_emoji_part) && !first.is_alphabetic()).then_some(first),
    }
}

/// A joiner, a choice between text and picture, or a skin tone.
fn is_emoji_part(part: char) -> bool {
    matches!(part, '\u{200d}' | '\u{fe0e}' | '\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::color::Rgb;
    use crate::ui::paint::text_of;

    #[test]
    fn every_stand_in_keeps_its_columns_and_its_colours() {
        for (glyphs, shown) in [
            (Glyphs::All, "é▀小 ❤️ 👍🏽 👨‍👩‍👧 x\n"),
            (Glyphs::SimpleEmoji, "é▀小 ❤ 👍 👨 x\n"),
            (Glyphs::WideSymbols, "e*小 ? 👍 👨 x\n"),
            (Glyphs::Ascii, "e*? ? ? ? x\n"),
        ] {
            let mut frame = Buffer::of_line(11, "é▀小❤️👍🏽👨‍👩‍👧x", Rgb(9, 9, 9).plain());
            limit_to(glyphs, &mut frame);
            assert_eq!(text_of(&frame), shown);
            assert_eq!(frame.content[5].fg(), Rgb(9, 9, 9));
        }
    }
}
