//! Cells drawn as `.` and `O` or `*`: plaintext, and Life 1.05, which draws them in blocks.

use super::pattern::Pattern;
use super::text::{Line, Text, excerpt, is_space};
use super::{Cause, FileError, coordinates};

const DEAD: char = '.';
const ALIVE: [char; 5] = ['O', 'o', '*', 'X', 'x'];

/// A blank line between rows is a row of dead cells.
pub(super) fn read_plaintext(text: Text) -> Result<Pattern, FileError> {
    check_marks(text)?;
    let (mut pattern, mut width, mut height) = (Pattern::default(), 0, 0);
    let (mut first, mut comments) = (None, 0);
    for line in text.body().lines() {
        if line.is_data() {
            let y = (line.number - *first.get_or_insert(line.number) - comments) as i32;
            width = draw(&mut pattern, line, 0, y)?.max(width);
            height = y + 1;
        } else {
            comments += 1;
        }
    }
    pattern.frame = Some((width, height));
    Ok(pattern)
}

pub(super) fn read_blocks(text: Text) -> Result<Pattern, FileError> {
    let (mut pattern, mut x, mut y) = (Pattern::default(), 0, 0);
    let first_row = text.body().lines().next().map_or(0, |line| line.number);
    for line in text.lines() {
        if let Some(corner) = line.tagged("#P") {
            (x, y) = if corner.text.is_empty() { (0, 0) } else { coordinates::place(corner)? };
        } else if line.is_data() && line.number >= first_row {
            draw(&mut pattern, line, x, y)?;
            y = y.saturating_add(1);
        }
    }
    Ok(pattern)
}

pub(super) fn starts_block(line: Line) -> bool {
    line.tagged("#P").is_some_and(|corner| corner.text.is_empty() || coordinates::pair(corner).is_some())
}

/// Goes by most of the line, so that a slip is reported in the terms of the right format.
pub(super) fn is_row(line: Line) -> bool {
    let cells = line.text.chars().filter(|c| *c == DEAD || ALIVE.contains(c)).count();
    cells > line.text.chars().filter(char::is_ascii_digit).count()
}

/// Returns the number of cells in the row.
fn draw(pattern: &mut Pattern, row: Line, left: i32, y: i32) -> Result<i32, FileError> {
    let mut width = 0;
    for cell in row.text.chars().filter(|&c| !is_space(c)) {
        if ALIVE.contains(&cell) {
            pattern.add(left.saturating_add(width), y, 1).map_err(|cause| row.fault(cause))?;
        } else if cell != DEAD {
            return Err(row.fault(Cause::NotACell(excerpt(&cell.to_string()))));
        }
        width += 1;
    }
    Ok(width)
}

/// Refuses cells that would otherwise be lost: spaces for dead ones, and `#` for live ones, which
/// makes a row look like a comment.
fn check_marks(text: Text) -> Result<(), FileError> {
    let is_hashes = |row: &Line| row.text.starts_with('#') && row.text.chars().all(|c| c == '#' || c == DEAD);
    if let Some(row) = text.lines().filter(is_hashes).find(|row| row.text.contains(DEAD)) {
        return Err(row.fault(Cause::NotACell("#".to_owned())));
    }
    let mut rows = text.body().lines().filter(|line| line.is_data());
    if rows.clone().any(|row| row.text.contains(DEAD)) {
        return Ok(());
    }
    let indent = rows.clone().next().map(|first| first.indent);
    let spaced = rows.find(|row| Some(row.indent) != indent || row.text.contains(is_space));
    spaced.map_or(Ok(()), |row| Err(row.fault(Cause::Spaces)))
}
