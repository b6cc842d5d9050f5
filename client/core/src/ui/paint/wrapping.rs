//! Breaking text into lines.

use textwrap::core::Word;
use textwrap::wrap_algorithms::wrap_first_fit;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Breaks `text` at spaces and line ends, and inside a word only if it is longer than a line.
pub(crate) fn wrap(text: &str, width: u16) -> Vec<String> {
    let width = usize::from(width).max(2);
    let spell = |line: &[Word<'_>]| {
        let words: String = line.iter().flat_map(|word| [word.word, word.whitespace]).collect();
        words.trim_end_matches(' ').to_owned()
    };
    let lines_of = |paragraph: &str| {
        let words: Vec<_> = paragraph.split_inclusive(' ').flat_map(|word| pieces(word, width)).collect();
        wrap_first_fit(&words, &[width as f64]).into_iter().map(spell).collect::<Vec<_>>()
    };
    text.lines().flat_map(lines_of).collect()
}

/// textwrap measures and splits by code points, which would take an emoji or an accented letter apart.
fn pieces(word: &str, width: usize) -> Vec<Word<'_>> {
    let measured = |text| {
        let mut word = Word::from(text);
        word.width = word.word.width();
        word
    };
    let whole = measured(word);
    if whole.width <= width { vec![whole] } else { word.graphemes(true).map(measured).collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_and_keep_every_letter_whole() {
        assert_eq!(wrap("one two  three\n\nfour", 9), ["one two", "three", "", "four"]);
        assert_eq!(wrap("go 10.0.0.2:7878 now", 8), ["go 10.0.", "0.2:7878", "now"]);
        assert_eq!(wrap("小明小 e\u{301}e\u{301}", 5), ["小明", "小 e\u{301}e\u{301}"]);
        assert_eq!(wrap("❤️❤️👨‍👩‍👧👨‍👩‍👧", 3), ["❤️", "❤️", "👨‍👩‍👧", "👨‍👩‍👧"]);
    }
}
