//! `config.toml`: read as people save it, and written back with everything else left as it was.

use std::io;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use toml_edit::{Document, DocumentMut, Item, TableLike, Value};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::values::Kind;
use super::{Setting, SettingError, Settings};
use crate::storage::Storage;

const VERSION: i64 = 1;
const MAX_BYTES: u64 = 1 << 20;
/// Past this many unreadable lines it is not a settings file, and the rest is not tried.
const MAX_SYNTAX_ERRORS: usize = 20;
/// Stands in for a table header that could not be read, so that its keys land in no other table.
const LOST_TABLE: &str = "unreadable-line-";

/// Something wrong with the settings file. Whatever else it says still applies.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("line {line}: {cause}")]
    Syntax { line: usize, cause: String },
    #[error("line {line}: {error}")]
    Setting { line: usize, error: SettingError },
    #[error("it is in settings format {0}, from a newer arcade")]
    Newer(i64),
    #[error("{0}")]
    File(String),
}

impl Problem {
    /// A file with only warnings may still be written to.
    pub(crate) fn is_warning(&self) -> bool {
        matches!(self, Self::Setting { error: SettingError::Unknown { .. }, .. })
    }
}

impl Settings {
    /// The defaults, overridden by whatever can be read from the file.
    pub fn load(storage: &dyn Storage) -> (Self, Vec<Problem>) {
        Self::load_over(Self::default(), storage)
    }

    /// The same with other defaults, such as the system's preferences.
    pub fn load_over(defaults: Self, storage: &dyn Storage) -> (Self, Vec<Problem>) {
        match read(storage) {
            Ok(text) => interpret(defaults, &text),
            Err(problem) => (defaults, vec![problem]),
        }
    }

    /// Writes these `settings` to the file, unless something else in it could not be read.
    pub fn save(&self, storage: &dyn Storage, settings: &[Setting]) -> Result<(), Problem> {
        let text = read(storage)?;
        let (mended, syntax_errors) = mend(&text);
        syntax_errors.into_iter().next().map_or(Ok(()), Err)?;
        let mut document: DocumentMut =
            mended.parse().map_err(|error: toml_edit::TomlError| Problem::File(error.to_string()))?;
        if text.trim().is_empty() {
            document.insert("version", toml_edit::value(VERSION));
        }
        for &setting in settings {
            let (key, text) = (setting.key(), self.text(setting));
            let value = match self.kind(setting) {
                Kind::Switch | Kind::Number { .. } => text.parse().unwrap_or_else(|_| Value::from(text)),
                _ => Value::from(text),
            };
            put(document.as_table_mut(), key, value)
                .ok_or_else(|| Problem::File(format!("{key} has no table to go in")))?;
        }
        let saved = document.to_string().replace("\r\n", "\n");
        let first_error =
            |text| interpret(Self::default(), text).1.into_iter().find(|problem| !problem.is_warning());
        if first_error(&saved).is_some() {
            return first_error(&text).map_or(Ok(()), Err);
        }
        let saved = if text.contains("\r\n") { saved.replace('\n', "\r\n") } else { saved };
        let path = storage.settings_file();
        storage
            .replace(&path, &encode_like(&storage.read(&path, MAX_BYTES).unwrap_or_default(), &saved))
            .map_err(|error| Problem::File(error.to_string()))
    }
}

fn read(storage: &dyn Storage) -> Result<String, Problem> {
    let text = match storage.read_text(&storage.settings_file(), MAX_BYTES) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
        read => read.map_err(|error| Problem::File(error.to_string()))?,
    };
    Ok(if text.contains('\n') { text } else { text.replace('\r', "\n") })
}

/// A file with a byte-order mark keeps it, and the encoding that it names. Any other is written in UTF-8.
fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    match Encoding::for_bom(original) {
        Some((encoding, _)) if encoding == UTF_16LE => {
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
        }
        Some((encoding, _)) if encoding == UTF_16BE => {
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect()
        }
        Some(_) => marked.into_bytes(),
        None => text.into(),
    }
}

fn interpret(mut settings: Settings, text: &str) -> (Settings, Vec<Problem>) {
    let (mended, mut problems) = mend(text);
    let (mut entries, breaks) = (Vec::new(), line_breaks(&mended));
    if let Ok(document) = Document::parse(mended.as_str()) {
        flatten(document.as_table(), "", &mut entries);
    }
    for (key, value, offset) in entries.into_iter().filter(|(key, ..)| !key.starts_with(LOST_TABLE)) {
        if key.eq_ignore_ascii_case("version") {
            problems.extend(value.parse().ok().filter(|&version| version > VERSION).map(Problem::Newer));
        } else if let Err(error) = Setting::find(&key).and_then(|setting| settings.set(setting, &value)) {
            problems.push(Problem::Setting { line: breaks.partition_point(|&at| at < offset) + 1, error });
        }
    }
    problems.sort_by_key(|problem| match problem {
        Problem::Syntax { line, .. } | Problem::Setting { line, .. } => *line,
        Problem::Newer(_) | Problem::File(_) => 0,
    });
    (settings, problems)
}

/// Turns `text` into valid TOML with the same line numbers. A line that does not parse even when it is taken as
/// meant is blanked and reported.
fn mend(text: &str) -> (String, Vec<Problem>) {
    let mut lines: Vec<_> = as_meant(text).lines().map(str::to_owned).collect();
    let mut problems = Vec::new();
    while problems.len() < MAX_SYNTAX_ERRORS {
        let joined = lines.join("\n") + "\n";
        let Err(error) = Document::parse(joined.as_str()) else { return (joined, problems) };
        let offset = error.span().map_or(0, |span| span.start);
        let at = line_breaks(&joined).partition_point(|&at| at < offset);
        // An unclosed bracket is reported where the parser gives up, which may be a blank line further on.
        let Some(index) = lines.iter().take(at + 1).rposition(|line| !line.trim().is_empty()) else { break };
        problems
            .push(Problem::Syntax { line: index + 1, cause: arcade_protocol::printable(error.message()) });
        let is_header = lines[index].trim_start().starts_with('[');
        lines[index] = if is_header { format!("[{LOST_TABLE}{}]", problems.len()) } else { String::new() };
    }
    (String::new(), problems)
}

/// Puts right bare words such as `es` or `FALSE`, and pasted typography, in each line that is not TOML as it stands.
fn as_meant(text: &str) -> String {
    // The lexer tells the end of a line from a break inside a string.
    let ends =
        Source::new(text).lex().filter(|token| matches!(token.kind(), TokenKind::Newline | TokenKind::Eof));
    let (mut meant, mut start) = (String::new(), 0);
    for end in ends.map(|token| token.span().end()) {
        let line = &text[std::mem::replace(&mut start, end)..end];
        let plain = retype(line);
        let mended = quote_bare_word(&plain).unwrap_or(plain);
        meant += if mended == line || Document::parse(line).is_ok() { line } else { &mended };
    }
    meant
}

/// Web pages and word processors put in no-break spaces and curly quotes.
fn retype(line: &str) -> String {
    let plain = line.replace(|c: char| c.is_whitespace() && !c.is_ascii(), " ");
    if plain.contains('"') { plain } else { plain.replace(['“', '”'], "\"") }
}

fn quote_bare_word(line: &str) -> Option<String> {
    let (key, rest) = line.split_once('=')?;
    let word = rest.split('#').next()?.trim();
    let is_bare = word.starts_with(char::is_alphabetic)
        && word.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
    let lower = word.to_lowercase();
    let mended = if lower == "true" || lower == "false" { lower } else { format!("\"{word}\"") };
    is_bare.then(|| format!("{key}={}", rest.replacen(word, &mended, 1)))
}

/// Every value with its dotted key and its place in the text.
fn flatten(table: &dyn TableLike, prefix: &str, entries: &mut Vec<(String, String, usize)>) {
    for (key, item) in table.iter() {
        let offset = table.key(key).and_then(|key| key.span()).map_or(0, |span| span.start);
        let text = match (item.as_table_like(), item) {
            (Some(inner), _) => {
                flatten(inner, &format!("{prefix}{key}."), entries);
                continue;
            }
            (_, Item::Value(Value::String(text))) => text.value().clone(),
            (_, Item::Value(Value::Integer(number))) => number.value().to_string(),
            (_, Item::Value(Value::Float(number))) => number.value().to_string(),
            (_, Item::Value(Value::Boolean(switch))) => switch.value().to_string(),
            // No setting takes a list or a date, and none takes this.
            _ => format!("\u{0}{}", item.type_name()),
        };
        entries.push((format!("{prefix}{key}"), text, offset));
    }
}

/// Sets a dotted key, in the letter case that the file already has for it, and keeps its comments.
fn put(table: &mut dyn TableLike, dotted: &str, mut value: Value) -> Option<()> {
    let (head, rest) = dotted.split_once('.').map_or((dotted, None), |(head, rest)| (head, Some(rest)));
    let key = table
        .iter()
        .map(|(key, _)| key)
        .filter(|key| key.eq_ignore_ascii_case(head))
        .last()
        .unwrap_or(head)
        .to_owned();
    let mut new_table = toml_edit::Table::new();
    new_table.set_implicit(true);
    match (rest, table.get_mut(&key).and_then(Item::as_value_mut)) {
        (None, Some(old)) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        (None, None) => drop(table.insert(&key, Item::Value(value))),
        (Some(rest), _) => {
            put(table.entry(&key).or_insert(Item::Table(new_table)).as_table_like_mut()?, rest, value)?
        }
    }
    Some(())
}

fn line_breaks(text: &str) -> Vec<usize> {
    text.match_indices('\n').map(|(at, _)| at).collect()
}
