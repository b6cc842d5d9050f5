//! A file's bytes as numbered lines, whichever editor saved them.

use std::borrow::Cow;

use super::{Cause, FileError, MAX_FILE_BYTES};
use crate::{decode_text, printable};

const EXCERPT_CHARS: usize = 40;
const COMMENT_MARKS: [&str; 5] = ["#", "!", "//", "%", "```"];
/// These start like a comment, but stand where a cell should.
const SPREADSHEET_ERRORS: [&str; 6] = ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];

/// Borrowed, since a copy of the largest file would double the memory that reading it takes.
#[derive(Clone, Copy)]
pub(super) struct Text<'a> {
    text: &'a str,
    first_line: usize,
}

/// A line without the spaces around it, or a part of one.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
    /// How many bytes of space came before it.
    pub indent: usize,
}

pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Cause> {
    match bytes {
        _ if bytes.len() > MAX_FILE_BYTES => Err(Cause::TooLarge),
        [0x1f, 0x8b, ..] | [b'P', b'K', 3, 4, ..] => Err(Cause::Compressed),
        _ => Ok(decode_text(bytes)),
    }
}

/// The same marks after decoding. Gzip's second byte is a different character in each encoding, but is never ASCII.
pub(super) fn was_compressed(text: &str) -> bool {
    text.starts_with("PK\x03\x04")
        || text.strip_prefix('\x1f').is_some_and(|rest| rest.starts_with(|second: char| !second.is_ascii()))
}

impl<'a> Text<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        // DOS editors end a file with Ctrl-Z, and some pad it.
        Self { text: text.trim_end_matches(['\x1a', '\0']), first_line: 1 }
    }

    pub(super) fn is_binary(self) -> bool {
        self.text.contains('\0')
    }

    /// The lines that are not blank. Their numbers tell where blank ones were.
    pub(super) fn lines(mut self) -> impl Iterator<Item = Line<'a>> + Clone {
        std::iter::from_fn(move || self.take_line())
    }

    /// The lines from the first that is not a comment or a title.
    pub(super) fn body(mut self) -> Self {
        let mut rest = self;
        while rest.take_line().is_some_and(|line| !line.is_data() || line.is_title()) {
            self = rest;
        }
        self
    }

    /// Up to and with the first line that `is_last`, and what follows it.
    pub(super) fn split_after(self, mut is_last: impl FnMut(Line<'a>) -> bool) -> (Self, Self) {
        let mut rest = self;
        while rest.take_line().is_some_and(|line| !is_last(line)) {}
        (Self { text: &self.text[..self.text.len() - rest.text.len()], ..self }, rest)
    }

    fn take_line(&mut self) -> Option<Line<'a>> {
        while !self.text.is_empty() {
            let end =
                self.text.bytes().position(|byte| matches!(byte, b'\r' | b'\n')).unwrap_or(self.text.len());
            let ((whole, rest), number) = (self.text.split_at(end), self.first_line);
            let ending = match rest.as_bytes() {
                // A file that is converted to CRLF twice has two CRs on each line.
                [b'\r', b'\r', b'\n', ..] => 3,
                [b'\r', b'\n', ..] => 2,
                rest => rest.len().min(1),
            };
            *self = Self { text: &rest[ending..], first_line: number + 1 };
            let text = whole.trim_start_matches(is_space);
            if !text.is_empty() {
                return Some(Line {
                    number,
                    text: text.trim_end_matches(is_space),
                    indent: whole.len() - text.len(),
                });
            }
        }
        None
    }
}

impl Line<'_> {
    /// What follows `start`, which may be in either case.
    pub(super) fn after(self, start: &str) -> Option<Self> {
        let (head, rest) = self.text.split_at_checked(start.len())?;
        head.eq_ignore_ascii_case(start).then(|| Self { text: rest.trim_start_matches(is_space), ..self })
    }

    /// What follows `tag`, unless that is only the start of a word.
    pub(super) fn tagged(self, tag: &str) -> Option<Self> {
        self.after(tag).filter(|_| !self.text[tag.len()..].starts_with(char::is_alphabetic))
    }

    pub(super) fn comment(self) -> Option<Self> {
        if !self.text.starts_with(|first: char| first.is_ascii_punctuation()) {
            return None;
        }
        let comment = COMMENT_MARKS.iter().find_map(|mark| self.after(mark));
        comment.filter(|_| !SPREADSHEET_ERRORS.iter().any(|error| self.text.starts_with(error)))
    }

    pub(super) fn is_data(self) -> bool {
        !self.text.is_empty() && self.comment().is_none()
    }

    /// Whether this is words. A row with a slip in it is not, so that it is reported and never dropped.
    pub(super) fn is_title(self) -> bool {
        let is_cell = |c: char| c.is_ascii_digit() || ".*oOxX".contains(c);
        let is_letter = |c: char| c.is_alphabetic() && !is_cell(c);
        let words = self.text.split(|c| is_space(c) || ",;\"'[]".contains(c)).filter(|word| !word.is_empty());
        let marks = words.clone().flat_map(str::chars);
        let cells = marks.clone().filter(|&c| is_cell(c)).count();
        let letters = marks.clone().filter(|&c| is_letter(c)).count();
        let bits = words.clone().filter(|word| matches!(*word, "0" | "1" | "0.0" | "1.0")).count();
        match letters {
            0 => cells == 0,
            _ if bits >= 2 && 2 * bits >= words.clone().count() => false,
            1 | 2 => marks.count() > 2 * cells,
            _ => true,
        }
    }

    /// Enough of the text to find it by, safe to show.
    pub(super) fn excerpt(self) -> String {
        excerpt(self.text)
    }

    pub(super) fn fault(self, cause: Cause) -> FileError {
        FileError { line: Some(self.number), cause }
    }
}

pub(super) fn excerpt(text: &str) -> String {
    let start: String = text.chars().take(EXCERPT_CHARS).collect();
    let shown = printable(&start);
    if shown.is_empty() { start.escape_default().collect() } else { shown }
}

/// Includes the invisible space that comes with text from a web page.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{200b}'
}
