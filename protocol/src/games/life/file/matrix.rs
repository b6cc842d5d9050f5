//! Rows of 0 and 1: bare, typed with separators, or saved by a spreadsheet or a script.

use super::pattern::{Pattern, REACH};
use super::text::{Line, Text, excerpt, is_space};
use super::{Cause, FileError, coordinates};
use crate::games::life::Board;

const SEPARATORS: [char; 2] = [';', ','];

/// The whole board, ring included.
pub fn to_matrix(board: &Board) -> String {
    let size = board.size();
    let mut text = format!("{:0<size$}\n", "").repeat(size).into_bytes();
    board.live_cells().for_each(|(x, y)| text[y * (size + 1) + x] = b'1');
    text.into_iter().map(char::from).collect()
}

pub(super) fn read(text: Text) -> Result<Pattern, FileError> {
    let rows = text.body().lines().filter(|line| line.is_data() && !content(*line).is_empty());
    let rows = rows.clone().skip(usize::from(starts_with_dimensions(rows)));
    let (mut pattern, mut first, mut height) = (Pattern::default(), None, 0);
    for line in rows.clone() {
        let (cells, margin) = (cells(line).map_err(|cause| line.fault(cause))?, margin(line));
        let (expected, first_margin) = *first.get_or_insert((cells.len(), margin));
        if margin != first_margin {
            return Err(line.fault(Cause::EmptyCell));
        } else if cells.len() != expected {
            return Err(line.fault(Cause::Ragged { found: cells.len(), expected }));
        } else if height == REACH {
            return Err(line.fault(Cause::PastLargest));
        }
        for (_, x) in cells.into_iter().zip(0..).filter(|&(alive, _)| alive) {
            pattern.add(x, height, 1)?;
        }
        height += 1;
    }
    let (width, _) = first.ok_or(Cause::NoPattern)?;
    if let Some(line) = second_board(rows, width) {
        return Err(line.fault(Cause::SecondPattern));
    }
    (pattern.frame, pattern.is_board) = (Some((width as i32, height)), true);
    Ok(pattern)
}

/// A row without its comment, its brackets, and the separators at its ends.
fn content(line: Line<'_>) -> &str {
    let uncommented = line.text.split('#').next().filter(|row| !row.is_empty()).unwrap_or(line.text);
    uncommented.trim_matches(|c| is_space(c) || SEPARATORS.contains(&c) || "[]{}".contains(c))
}

/// The number of empty spreadsheet columns before a row.
fn margin(line: Line) -> usize {
    line.text.chars().take_while(|c| SEPARATORS.contains(c)).count()
}

fn cells(line: Line) -> Result<Vec<bool>, Cause> {
    let (row, most) = (content(line), REACH as usize + 1);
    let cells: Result<Vec<_>, _> = match SEPARATORS.iter().find(|&&separator| row.contains(separator)) {
        Some(&separator) => row.split(separator).map(bit).take(most).collect(),
        None if row.contains(['.', '"', 'e', 'E']) => row.split_whitespace().map(bit).take(most).collect(),
        None => row.matches(|c| !is_space(c)).map(bit).take(most).collect(),
    };
    Some(cells?).filter(|cells| cells.len() < most).ok_or(Cause::PastLargest)
}

/// Also takes `"1"`, `1.0` and `1.000e+00`.
fn bit(field: &str) -> Result<bool, Cause> {
    if let "0" | "1" = field {
        return Ok(field == "1");
    }
    let field = field.trim_matches(|c| is_space(c) || c == '"' || c == '\'');
    let number = match field.split_once(['e', 'E']) {
        Some((number, exponent)) if exponent.parse() == Ok(0) => number,
        _ => field,
    };
    let whole = number.trim_end_matches('0').strip_suffix(['.', ',']).unwrap_or(number);
    match whole {
        "0" | "1" => Ok(whole == "1"),
        _ if field.is_empty() => Err(Cause::EmptyCell),
        _ => Err(Cause::NotABit(excerpt(field))),
    }
}

/// Whether the first line is the size of what follows, as in `10`, `10 12` or `10x12`.
fn starts_with_dimensions<'a>(mut rows: impl Iterator<Item = Line<'a>> + Clone) -> bool {
    let Some(first) = rows.next() else { return false };
    let words = content(first).split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|word| !word.is_empty());
    let numbers: Option<Vec<_>> = words.take(3).map(coordinates::number).collect();
    let width = rows.clone().next().and_then(|row| cells(row).ok()).map_or(0, |cells| cells.len() as i32);
    let sides = match numbers.as_deref() {
        _ if width < 3
            || first.text.starts_with('0')
            || cells(first).is_ok_and(|row| row.len() as i32 == width) =>
        {
            return false;
        }
        Some(&[side]) => [side, side],
        Some(&[one, other]) => [one, other],
        _ => return false,
    };
    let height = rows.count() as i32;
    sides == [width, height] || sides == [height, width]
}

/// Where another board starts, if the rows are square boards with gaps between, as a run prints them.
fn second_board<'a>(rows: impl Iterator<Item = Line<'a>> + Clone, size: usize) -> Option<Line<'a>> {
    let gaps = rows.clone().zip(rows.clone().skip(1)).map(|(row, next)| next.number > row.number + 1);
    let between_squares = gaps.zip(1..).all(|(gap, above)| gap == (above % size == 0));
    rows.clone().nth(size).filter(|_| between_squares && size > 1)
}
