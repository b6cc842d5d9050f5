//! Stand-ins for what a terminal cannot show in its place, and for `--ascii`.

use ratatui::buffer::Buffer;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::events::Glyphs;

const STAND_INS: [(&str, char); 25] = [
    ("áàâãäå", 'a'),
    ("ÁÀÂÃÄÅ", 'A'),
    ("éèêë", 'e'),
    ("ÉÈÊË", 'E'),
    ("íìîï", 'i'),
    ("ÍÌÎÏ", 'I'),
    ("óòôõöøº", 'o'),
    ("ÓÒÔÕÖØ", 'O'),
    ("úùûü", 'u'),
    ("ÚÙÛÜ", 'U'),
    ("ç", 'c'),
    ("Ç", 'C'),
    ("ñ", 'n'),
    ("Ñ", 'N'),
    ("¡¿", ' '),
    ("─━–—", '-'),
    ("│┃▏", '|'),
    ("╭╮╰╯┌┐└┘✓", '+'),
    ("↑▲", '^'),
    ("↓▼", 'v'),
    ("←◂‹«", '<'),
    ("→▸›»", '>'),
    ("·…░", '.'),
    ("★•●◆█▀▄", '*'),
    ("×", 'x'),
];

pub(crate) fn limit_to(glyphs: Glyphs, frame: &mut Buffer) {
    if glyphs == Glyphs::All {
        return;
    }
    for index in 0..frame.content.len() {
        let cell = &mut frame.content[index];
        let Some(stand_in) = stand_in(cell.symbol(), glyphs) else { continue };
        let (was_wide, style) = (cell.symbol().width() > 1, cell.style());
        cell.set_char(stand_in);
        // The cell that a wide letter covered has no colours of its own.
        if let Some(uncovered) = frame.content.get_mut(index + 1).filter(|_| was_wide) {
            uncovered.set_style(style);
        }
    }
}

/// `None` if `symbol` will do.
fn stand_in(symbol: &str, glyphs: Glyphs) -> Option<char> {
    let mut parts = symbol.chars();
    let first = parts.next().filter(|_| !symbol.is_ascii())?;
    match glyphs {
        Glyphs::Ascii => Some(to_ascii(first)),
        Glyphs::WideSymbols if first.width() != Some(2) => Some(to_ascii(first)),
        _ => (parts.any(is_emoji_part) && !first.is_alphabetic()).then_some(first),
    }
}

/// A joiner, a choice between text and picture, or a skin tone.
fn is_emoji_part(part: char) -> bool {
    matches!(part, '\u{200d}' | '\u{fe0e}' | '\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}')
}

pub(crate) fn to_ascii(letter: char) -> char {
    let stand_in =
        || STAND_INS.iter().find(|(letters, _)| letters.contains(letter)).map_or('?', |(_, plain)| *plain);
    if letter.is_ascii() { letter } else { stand_in() }
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Rect;
    use ratatui::style::{Color, Style};

    use super::*;
    use crate::ui::paint::text_of;

    #[test]
    fn every_stand_in_keeps_its_columns_and_its_colours() {
        for (glyphs, shown) in [
            (Glyphs::All, "é▀小 ❤️ 👍🏽 👨‍👩‍👧 x\n"),
            (Glyphs::SimpleEmoji, "é▀小 ❤ 👍 👨 x\n"),
            (Glyphs::WideSymbols, "e*小 ? 👍 👨 x\n"),
            (Glyphs::Ascii, "e*? ? ? ? x\n"),
        ] {
            let mut frame = Buffer::empty(Rect::new(0, 0, 11, 1));
            frame.set_string(0, 0, "é▀小❤️👍🏽👨‍👩‍👧x", Style::new().bg(Color::Red));
            limit_to(glyphs, &mut frame);
            assert_eq!(text_of(&frame), shown);
            assert_eq!(frame[(5, 0)].bg == Color::Red, glyphs != Glyphs::All);
        }
    }
}
