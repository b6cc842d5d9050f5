//! Pattern files, told apart by their content: a matrix of 0 and 1, RLE, plaintext, Life 1.05 and 1.06.

mod coordinates;
mod matrix;
mod pattern;
mod picture;
mod rle;
#[cfg(test)]
mod tests;
mod text;

use std::fmt;

pub use matrix::to_matrix;
pub use rle::to_rle;

use self::text::{Line, Text};
use super::{Area, Board, MAX_SIZE, Rule, RuleError, RuleOnArea, rule};

pub const MAX_FILE_BYTES: usize = 64 << 20;

/// What the reader has chosen, which goes before what the file says.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    pub size: Option<usize>,
    pub rule: Option<RuleOnArea>,
    /// The largest board that can be played.
    pub largest: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    /// From 1. `None` if the fault lies with the file as a whole.
    pub line: Option<usize>,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Cause {
    #[error("the file is over the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("the file is compressed; unpack it, or save it as text")]
    Compressed,
    #[error("the file is not text")]
    NotText,
    #[error("there is no pattern here: no matrix of 0 and 1, RLE, plaintext, Life 1.05 or Life 1.06")]
    NoPattern,
    #[error("macrocell files are not supported; save the pattern as RLE")]
    Macrocell,
    #[error("MCell files are not supported; save the pattern as RLE")]
    Mcell,
    #[error("rule '{0}': {1}")]
    Rule(String, RuleError),
    #[error("'{0}' is a cell of a multi-state pattern, and those are not supported")]
    MultiState(String),
    #[error("found '{0}' where a 0 or a 1 should be")]
    NotABit(String),
    #[error("found '{0}' where a cell should be: . for dead, O or * for alive")]
    NotACell(String),
    #[error("found '{0}' where RLE has a count followed by b, o or $")]
    NotARun(String),
    #[error("found '{0}' where two whole numbers, x and y, should be")]
    NotAPlace(String),
    #[error("found '{0}' where a header such as 'x = 3, y = 3' should be")]
    NotAHeader(String),
    #[error("a cell is empty; write 0 for a dead one")]
    EmptyCell,
    #[error("spaces may or may not be dead cells here; write . for each dead one")]
    Spaces,
    #[error("this row has {found} cells, but the first has {expected}")]
    Ragged { found: usize, expected: usize },
    #[error("a second pattern starts here; keep one in each file")]
    SecondPattern,
    #[error("the pattern stops before its last row and has no closing '!'; the file may be cut off")]
    CutOff,
    #[error("this reaches past the largest board, which has size {MAX_SIZE}")]
    PastLargest,
    #[error("the pattern needs a board of size {needs}, and the size is {size}")]
    NeedsSize { needs: usize, size: usize },
    #[error("the pattern needs a board of size {needs}, and the largest is {largest}")]
    NeedsTooMuch { needs: usize, largest: usize },
    #[error("the pattern needs a grid of {width},{height}, which is more than the rule's suffix gives it")]
    NeedsArea { width: usize, height: usize },
}

/// The board in a file, and the rule to play it by.
pub fn read(bytes: &[u8], wanted: Wanted) -> Result<(Board, Rule), FileError> {
    read_first(bytes, wanted).map(|(board, rule, _)| (board, rule))
}

/// Also gives the line on which a second pattern starts, if one follows the end of RLE.
pub fn read_first(bytes: &[u8], wanted: Wanted) -> Result<(Board, Rule, Option<usize>), FileError> {
    parse(&text::decode(bytes)?, wanted)
}

/// `read` for a file that has been decoded already. Its size is the caller's to limit.
pub fn read_text(text: &str, wanted: Wanted) -> Result<(Board, Rule), FileError> {
    if text::was_compressed(text) {
        return Err(Cause::Compressed.into());
    }
    parse(text, wanted).map(|(board, rule, _)| (board, rule))
}

fn parse(decoded: &str, wanted: Wanted) -> Result<(Board, Rule, Option<usize>), FileError> {
    let (whole, format) = (Text::new(decoded), Format::of(Text::new(decoded)));
    let (text, second) = if let Ok(Format::Rle) = format { rle::first_pattern(whole) } else { (whole, None) };
    if text.is_binary() {
        return Err(Cause::NotText.into());
    }
    let format = format?;
    let (rule, area) = rule_and_area(text, wanted.rule)?;
    let pattern = match format {
        Format::Matrix => matrix::read(text),
        Format::Rle => rle::read(text),
        Format::Plaintext => refuse_second_header(text, "!Name:").and_then(picture::read_plaintext),
        Format::Life105 => refuse_second_header(text, "#Life 1.0").and_then(picture::read_blocks),
        Format::Life106 => refuse_second_header(text, "#Life 1.0").and_then(coordinates::read),
    }?;
    Ok((pattern.place(area, wanted)?, rule, second))
}

/// Two files joined into one would run as one pattern. A header with no cells after it is only a comment.
fn refuse_second_header<'a>(text: Text<'a>, header: &str) -> Result<Text<'a>, FileError> {
    let mut lines = text.body().lines().skip_while(|line| !line.is_data());
    match lines.find(|line| line.after(header).is_some()) {
        Some(second) if lines.any(Line::is_data) => Err(second.fault(Cause::SecondPattern)),
        _ => Ok(text),
    }
}

#[derive(Clone, Copy)]
enum Format {
    Matrix,
    Rle,
    Plaintext,
    Life105,
    Life106,
}

impl Format {
    /// Goes by the cells before any `#Life` line, which is often missing and sometimes wrong.
    fn of(text: Text) -> Result<Self, FileError> {
        let mut declared = None;
        for line in text.lines() {
            if line.after("[M2]").is_some() {
                return Err(line.fault(Cause::Macrocell));
            } else if line.after("#MCell").is_some() {
                return Err(line.fault(Cause::Mcell));
            } else if let Some(version) = line.comment().and_then(|comment| comment.after("Life")) {
                declared = match version.text {
                    "1.05" => Some(Self::Life105),
                    "1.06" => Some(Self::Life106),
                    _ => declared,
                };
            } else if picture::starts_block(line) {
                declared = declared.or(Some(Self::Life105));
            } else if rle::is_header(line) || rle::is_runs(line) {
                return Ok(Self::Rle);
            } else if line.is_data() && !line.is_title() {
                return Ok(match declared {
                    Some(Self::Life105) if picture::is_row(line) => Self::Life105,
                    _ if picture::is_row(line) => Self::Plaintext,
                    Some(Self::Life106) => Self::Life106,
                    _ if rle::header(text).is_some() => Self::Rle,
                    _ if coordinates::is_list(text) => Self::Life106,
                    _ => Self::Matrix,
                });
            }
        }
        let first_words = text.lines().find(|line| line.is_data()).map(|line| line.number);
        declared
            .filter(|_| first_words.is_none())
            .ok_or(FileError { line: first_words, cause: Cause::NoPattern })
    }
}

/// A given rule replaces the file's, but keeps the file's area unless it names its own.
fn rule_and_area(text: Text, given: Option<RuleOnArea>) -> Result<(Rule, Option<Area>), FileError> {
    let in_header = rle::header(text).and_then(rle::rule);
    let Some(own) = in_header.or_else(|| text.lines().find_map(noted_rule)) else {
        return Ok(given.map_or((Rule::CONWAY, None), |given| (given.rule, given.area)));
    };
    let fault = |error| own.fault(Cause::Rule(own.excerpt(), error));
    let (name, suffix) = own.text.split_once(':').unwrap_or((own.text, ""));
    let rule = given.map_or_else(|| name.parse(), |given| Ok(given.rule)).map_err(fault)?;
    let area = given.and_then(|given| given.area).map_or_else(|| rule::area(suffix), |area| Ok(Some(area)));
    Ok((rule, area.map_err(fault)?))
}

/// The rule in `#R 23/3`, or in a comment or title such as `!Rule: B36/S23`.
fn noted_rule(line: Line<'_>) -> Option<Line<'_>> {
    if let Some(rule) = line.tagged("#R") {
        // In RLE the same tag may give a position.
        return (!rule.text.is_empty() && coordinates::pair(rule).is_none()).then_some(rule);
    }
    let note = line.tagged("#C").or(line.tagged("#D")).or(line.comment()).unwrap_or(line).after("rule")?;
    let rule = note.after(":").or(note.after("=")).unwrap_or(note);
    (rule.text.parse::<RuleOnArea>() != Err(RuleError::Unreadable)).then_some(rule)
}

impl From<Cause> for FileError {
    fn from(cause: Cause) -> Self {
        Self { line: None, cause }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => self.cause.fmt(f),
        }
    }
}
