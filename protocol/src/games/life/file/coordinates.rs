//! Life 1.06: the x and y of one live cell on each line.

use std::num::IntErrorKind::{NegOverflow, PosOverflow};

use super::pattern::Pattern;
use super::text::{Line, Text, is_space};
use super::{Cause, FileError};

pub(super) fn read(text: Text) -> Result<Pattern, FileError> {
    let mut pattern = Pattern::default();
    for line in text.body().lines().filter(|line| line.is_data()) {
        let (x, y) = place(line)?;
        pattern.add(x, y, 1).map_err(|cause| line.fault(cause))?;
    }
    Ok(pattern)
}

/// Whether a file with no `#Life` line is pairs of numbers that no matrix of two columns could be.
pub(super) fn is_list(text: Text) -> bool {
    let mut pairs = text.body().lines().filter(|line| line.is_data()).map(pair);
    pairs.clone().all(|pair| pair.is_some()) && pairs.any(|pair| !matches!(pair, Some((0 | 1, 0 | 1))))
}

pub(super) fn place(line: Line) -> Result<(i32, i32), FileError> {
    pair(line).ok_or_else(|| line.fault(Cause::NotAPlace(line.excerpt())))
}

pub(super) fn pair(line: Line) -> Option<(i32, i32)> {
    let uncommented = line.text.split('#').next()?;
    let mut words =
        uncommented.split(|c| is_space(c) || c == ',' || c == ';').filter(|word| !word.is_empty());
    let pair = (number(words.next()?)?, number(words.next()?)?);
    words.next().is_none().then_some(pair)
}

/// Saturates, so that a huge number is refused for its size and not for its spelling.
pub(super) fn number(word: &str) -> Option<i32> {
    match word.parse::<i32>() {
        Ok(number) => Some(number),
        Err(error) if *error.kind() == PosOverflow => Some(i32::MAX),
        Err(error) if *error.kind() == NegOverflow => Some(i32::MIN),
        Err(_) => None,
    }
}
