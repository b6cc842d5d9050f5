//! Large letters, five dots high.

use super::point::{Point, point};
use crate::words::to_ascii;

pub(crate) const LETTER_HEIGHT: u16 = 5;

/// Three dots wide: one octal digit a row, from the top.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];
#[rustfmt::skip]
const LETTERS: [u16; 26] = [
    0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644, 0, 0o55755, 0o72227, 0o11152, 0o55655, 0o44447, 0,
    0, 0o75557, 0o75744, 0o25563, 0o65655, 0o34216, 0o72222, 0o55557, 0o55552, 0, 0o55255, 0o55222, 0o71247,
];

/// In dots, with one between letters.
pub(crate) fn lettering_width(text: &str) -> u16 {
    text.chars().take(1000).map(|letter| shape(letter).0 + 1).sum::<u16>().saturating_sub(1)
}

/// The column and row of every dot of `text`.
pub(crate) fn letter_dots(text: &str) -> Vec<(u16, u16)> {
    let (mut dots, mut left) = (Vec::new(), 0);
    for (width, rows) in text.chars().take(1000).map(shape) {
        for (y, row) in (0..).zip(rows) {
            dots.extend((0..width).filter(|x| row >> (width - 1 - x) & 1 == 1).map(|x| (left + x, y)));
        }
        left += width + 1;
    }
    dots
}

/// The same as lines from dot to dot, around the middle of `text`. A dot by itself is a line of no length.
pub(crate) fn letter_strokes(text: &str) -> Vec<[Point; 2]> {
    let dots: Vec<_> = letter_dots(text).into_iter().map(|(x, y)| (i32::from(x), i32::from(y))).collect();
    let middle = point(f32::from(lettering_width(text)) - 1.0, f32::from(LETTER_HEIGHT - 1)) * 0.5;
    let (has, place) = (|x, y| dots.contains(&(x, y)), |x, y| point(x as f32, y as f32) - middle);
    let mut strokes = Vec::new();
    for &(x, y) in &dots {
        for (dx, dy) in [(1, 0), (0, 1), (1, 1), (-1, 1)] {
            let cuts_corner = dx != 0 && dy != 0 && (has(x + dx, y) || has(x, y + dy));
            let length = (1..).take_while(|step| has(x + step * dx, y + step * dy)).count() as i32;
            if dx != 0 && dy != 0 && length > 0 && !cuts_corner {
                strokes.push([place(x, y), place(x + dx, y + dy)]);
            } else if (dx == 0 || dy == 0) && length > 0 && !has(x - dx, y - dy) {
                strokes.push([place(x, y), place(x + length * dx, y + length * dy)]);
            }
        }
        if (-1..=1).all(|dx| (-1..=1).all(|dy| (dx, dy) == (0, 0) || !has(x + dx, y + dy))) {
            strokes.push([place(x, y); 2]);
        }
    }
    strokes
}

/// A letter's width, and the bits of each of its rows. Accents are dropped.
fn shape(letter: char) -> (u16, [u16; 5]) {
    let narrow = match to_ascii(letter).to_ascii_uppercase() {
        'M' => return (5, [0b10001, 0b11011, 0b10101, 0b10001, 0b10001]),
        'N' => return (4, [0b1001, 0b1101, 0b1011, 0b1001, 0b1001]),
        'W' => return (5, [0b10001, 0b10001, 0b10101, 0b11011, 0b10001]),
        'G' => return (4, [0b0111, 0b1000, 0b1011, 0b1001, 0b0111]),
        '!' => return (1, [1, 1, 1, 0, 1]),
        digit @ '0'..='9' => DIGITS[digit as usize - '0' as usize],
        letter @ 'A'..='Z' => LETTERS[letter as usize - 'A' as usize],
        '-' => 0o00700,
        '+' => 0o02720,
        ':' => 0o02020,
        _ => return (2, [0; 5]),
    };
    (3, [12, 9, 6, 3, 0].map(|shift| narrow >> shift & 7))
}
