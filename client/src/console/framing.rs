//! Where each key, letter or report ends in the bytes that a terminal sends.

pub(super) const ESCAPE: u8 = 0x1b;
const BELL: u8 = 0x07;
/// Longer than anything that a terminal has reason to send.
const MAX_SEQUENCE_BYTES: usize = 256;

/// How long the first piece is. `None` if there is none yet, or more bytes could change it.
///
/// A piece that is broken off ends before the byte that broke it, so the next key is never lost with it.
pub(super) fn first_piece(bytes: &[u8]) -> Option<usize> {
    let bytes = &bytes[..bytes.len().min(MAX_SEQUENCE_BYTES)];
    let length = match bytes {
        [] | [ESCAPE] | [ESCAPE, b'P' | b']' | b'_'] => None,
        // The Linux console's function keys, and the oldest kind of mouse report.
        [ESCAPE, b'[', b'[', rest @ ..] => fixed(rest, 1).map(|length| 3 + length),
        [ESCAPE, b'[', b'M', rest @ ..] => fixed(rest, 3).map(|length| 3 + length),
        [ESCAPE, b'[' | b'O', rest @ ..] => control_sequence(rest).map(|length| 2 + length),
        [ESCAPE, b'P' | b']', rest @ ..] if matches!(rest, [b'0'..=b'9' | b'>' | b'!', ..]) => {
            string(rest).map(|length| 2 + length)
        }
        [ESCAPE, b'_', b'G', rest @ ..] => string(rest).map(|length| 3 + length),
        [ESCAPE, b' '..=0x7f, ..] => Some(2),
        _ => letter(&bytes[..bytes.len().min(4)]),
    };
    length.or((bytes.len() == MAX_SEQUENCE_BYTES).then_some(MAX_SEQUENCE_BYTES))
}

fn fixed(rest: &[u8], length: usize) -> Option<usize> {
    rest.iter().take(length).position(|&byte| byte < b' ').or((rest.len() >= length).then_some(length))
}

fn control_sequence(rest: &[u8]) -> Option<usize> {
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    // rxvt ends its shifted keys with a sign that may not end a sequence.
    if digits > 0 && rest.get(digits) == Some(&b'$') {
        return Some(digits + 1);
    }
    let end = rest.iter().position(|byte| !(b' '..=b'?').contains(byte))?;
    Some(end + usize::from((b'@'..=b'~').contains(&rest[end])))
}

fn string(rest: &[u8]) -> Option<usize> {
    let end = rest.iter().position(|&byte| byte < b' ')?;
    match rest[end..] {
        [ESCAPE] => None,
        [ESCAPE, b'\\', ..] => Some(end + 2),
        [BELL, ..] => Some(end + 1),
        _ => Some(end),
    }
}

fn letter(bytes: &[u8]) -> Option<usize> {
    match bytes.utf8_chunks().next()?.valid().chars().next() {
        Some(letter) => Some(letter.len_utf8()),
        None => str::from_utf8(bytes).err()?.error_len(),
    }
}
