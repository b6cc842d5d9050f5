//! Boards to and from the user's own disk. Only the board ever reaches the server.

use std::io::ErrorKind;
use std::sync::Arc;

use arcade_protocol::games::life::file::{self, Cause, FileError, MAX_FILE_BYTES, Wanted};
use arcade_protocol::games::life::{Board, Colony, Command, Life, MAX_SIZE, ROOM_SIZES, Rule, RuleOnArea};
use fluent_bundle::FluentValue;

use super::rule;
use crate::storage::Storage;
use crate::words::{Words, say};

pub(super) enum Unsaved {
    Exists,
    Failed(String),
}

/// With no `size` the board is large enough for the pattern, and with no `rule` it has the file's own.
pub(super) fn load(
    typed: &str,
    size: Option<usize>,
    rule: Option<Rule>,
    storage: &dyn Storage,
    words: &Words,
) -> Result<(Board, Rule), String> {
    let refusal = |FileError { line, cause }| {
        let cause = explain(&cause, words);
        match line {
            Some(line) => say!(words, "life-file-line", file = typed, line = line, cause = cause),
            None => say!(words, "life-file", file = typed, cause = cause),
        }
    };
    let text =
        storage.read_text(&storage.resolve(typed), MAX_FILE_BYTES as u64).map_err(|error| {
            match error.kind() {
                ErrorKind::FileTooLarge => refusal(Cause::TooLarge.into()),
                ErrorKind::NotFound => say!(words, "life-not-found", file = typed),
                _ => say!(words, "life-cannot-read", file = typed, cause = error.to_string()),
            }
        })?;
    let wanted = Wanted {
        size: size.filter(|size| ROOM_SIZES.contains(size)),
        rule: rule.map(|rule| RuleOnArea { rule, area: None }),
        largest: *ROOM_SIZES.end(),
    };
    file::read_text(&text, wanted).map_err(refusal)
}

pub(super) fn upload(board: Board, rule: Rule) -> Command {
    Command::Load { board: Arc::new(Colony::wild(board)), rule }
}

/// Returns a message that says where the board went.
pub(super) fn save(
    typed: &str,
    life: &Life,
    replaces: bool,
    storage: &dyn Storage,
    words: &Words,
) -> Result<String, Unsaved> {
    let (path, text) = (storage.resolve(typed), file::to_rle(life.colony.board(), life.rule));
    let written = if replaces {
        storage.replace(&path, text.as_bytes())
    } else {
        storage.create(&path, text.as_bytes())
    };
    match written {
        Ok(()) => {
            let whole = storage.absolute(&path);
            Ok(say!(words, "life-saved", file = whole.display().to_string()))
        }
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(Unsaved::Exists),
        Err(error) => {
            Err(Unsaved::Failed(say!(words, "life-cannot-write", file = typed, cause = error.to_string())))
        }
    }
}

pub(super) fn explain(cause: &Cause, words: &Words) -> String {
    let values: Vec<(&str, FluentValue<'_>)> = match cause {
        Cause::TooLarge => vec![("mebibytes", (MAX_FILE_BYTES >> 20).into())],
        Cause::PastLargest => vec![("largest", MAX_SIZE.into())],
        Cause::Rule(text, error) => vec![("text", text.into()), ("cause", rule::fault(*error, words).into())],
        Cause::MultiState(text)
        | Cause::NotABit(text)
        | Cause::NotACell(text)
        | Cause::NotARun(text)
        | Cause::NotAPlace(text)
        | Cause::NotAHeader(text) => vec![("text", text.into())],
        Cause::Ragged { found, expected } => vec![("found", found.into()), ("expected", expected.into())],
        Cause::NeedsSize { needs, size } => vec![("needs", needs.into()), ("size", size.into())],
        Cause::NeedsTooMuch { needs, .. } => {
            vec![("needs", needs.into()), ("largest", ROOM_SIZES.end().into())]
        }
        Cause::NeedsArea { width, height } => vec![("width", width.into()), ("height", height.into())],
        Cause::Compressed
        | Cause::NotText
        | Cause::NoPattern
        | Cause::Macrocell
        | Cause::Mcell
        | Cause::EmptyCell
        | Cause::Spaces
        | Cause::SecondPattern
        | Cause::CutOff => Vec::new(),
    };
    words.format(&format!("life-file-{}", <&str>::from(cause)), values)
}
