//! Text that people type or save, made safe for screens and logs.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

pub const MAX_CHAT_CHARS: usize = 200;
const MAX_NAME_COLUMNS: usize = 16;
const MAX_NAME_BYTES: usize = 128;
/// Room for the longest emoji, but not for a tower of accents.
const MAX_CLUSTER_CHARS: usize = 10;

/// The text of a file that people edit, in any encoding that Notepad offers, without its byte-order mark.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0
}

/// `text` without anything that could move the cursor, restyle the screen or reorder what follows.
pub fn printable(text: &str) -> String {
    let spaced = text.chars().map(|c| if c.is_whitespace() && is_unsafe(c) { ' ' } else { c });
    let plain: String = spaced.filter(|&c| !is_unsafe(c)).collect();
    let visible = plain.graphemes(true).filter(|cluster| cluster.width() > 0);
    visible.flat_map(|cluster| cluster.chars().take(MAX_CLUSTER_CHARS)).collect()
}

/// As much of a stranger's words as a message has room for.
pub fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 120;
    printable(text.trim()).chars().take(MAX_CHARS).collect()
}

/// The cause at the bottom of an error, which is the one that tells a person what happened.
pub fn innermost(error: &(dyn std::error::Error + 'static)) -> String {
    excerpt(&std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error).to_string())
}

fn is_unsafe(c: char) -> bool {
    let steers_direction =
        matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    c.is_control() || steers_direction || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{200b}')
}

/// A player's name: printable, not blank, and at most 16 columns wide.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Name(String);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a name is 1 to {MAX_NAME_COLUMNS} columns of text with no control characters")]
pub struct BadName;

impl Name {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// This name with `suffix` added, shortened as needed to make room for it.
    pub fn with_suffix(&self, suffix: &str) -> Self {
        let kept = fit(
            &self.0,
            MAX_NAME_COLUMNS.saturating_sub(suffix.width()),
            MAX_NAME_BYTES.saturating_sub(suffix.len()),
        );
        // A long last cluster can swallow the suffix, and is then left out.
        let shorter = kept.grapheme_indices(true).rev().map(|(start, _)| &kept[..start]);
        let join = |kept: &str| Self::from(format!("{kept}{suffix}"));
        let mut names = [kept].into_iter().chain(shorter).map(join);
        names.find(|name| name.0.ends_with(suffix)).unwrap_or_else(|| join(kept))
    }
}

/// The longest start of `text` that is within both limits.
fn fit(text: &str, columns: usize, bytes: usize) -> &str {
    let ends = text.grapheme_indices(true).map(|(start, cluster)| start + cluster.len());
    let end = ends.take_while(|&end| end <= bytes && text[..end].width() <= columns).last();
    text[..end.unwrap_or(0)].trim_end()
}

impl From<String> for Name {
    /// The nearest valid name, for text that there is nobody to ask about.
    fn from(text: String) -> Self {
        match fit(printable(&text).trim(), MAX_NAME_COLUMNS, MAX_NAME_BYTES) {
            "" => Self("player".to_owned()),
            name if name == text => Self(text),
            // Trimming can bare an accent that sat on a space, so it goes round until nothing changes.
            name => Self::from(name.to_owned()),
        }
    }
}

impl FromStr for Name {
    type Err = BadName;

    fn from_str(text: &str) -> Result<Self, BadName> {
        Some(Self::from(text.to_owned())).filter(|name| name.0 == text.trim()).ok_or(BadName)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_names_in_any_script_are_kept() {
        for name in ["José", "Jose\u{301}", "小明", "Аня", "محمد", "o'brien", "👨‍👩‍👧", "a b"]
        {
            assert_eq!(name.parse::<Name>().unwrap().as_str(), name);
        }
    }

    #[test]
    fn names_that_could_harm_a_screen_are_refused() {
        let tower = format!("a{}", "\u{301}".repeat(40));
        for name in
            ["", "  ", "a\x1b[2J", "a\rb", "a\u{9b}", "\u{202e}ana", "\u{301}", &tower, "seventeen-columns"]
        {
            assert_eq!(name.parse::<Name>(), Err(BadName), "{name:?}");
        }
    }

    #[test]
    fn printable_keeps_the_words_and_drops_the_controls() {
        assert_eq!(printable("a\x1b[31m\r\nb\u{202e}\u{85}小"), "a[31m  b 小");
    }

    #[test]
    fn each_encoding_that_notepad_offers_gives_the_same_text() {
        for name in
            ["José", "João", "Núria", "Col·le", "Iñaki", "Zoë", "Inês", "Søren", "Åsa", "Àngel", "Müller"]
        {
            let text = format!("name = {name}");
            let marked = format!("\u{feff}{text}");
            let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
            let ansi = text.chars().map(|latin1| latin1 as u8).collect();
            let files: [Vec<u8>; 5] = [
                text.clone().into(),
                utf16(u16::to_le_bytes),
                utf16(u16::to_be_bytes),
                ansi,
                marked.clone().into(),
            ];
            assert_eq!(files.each_ref().map(|file| decode_text(file)), [text.as_str(); 5]);
        }
    }

    #[test]
    fn a_suffix_always_fits() {
        let name: Name = "小明小明小明小明".parse().unwrap();
        assert_eq!(name.with_suffix("-2").as_str(), "小明小明小明小-2");
    }

    #[test]
    fn the_nearest_valid_name_is_itself_valid() {
        for (text, nearest) in
            [(" \u{64d}ana", "ana"), ("\u{b}\u{301} \u{301}bo", "bo"), (" \u{301}", "player")]
        {
            assert_eq!(Name::from(text.to_owned()), nearest.parse().unwrap());
        }
    }
}
