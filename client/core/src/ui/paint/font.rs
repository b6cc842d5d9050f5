//! Large letters, five dots high.

pub(super) const HEIGHT: u16 = 5;

/// Three dots wide: one octal digit a row, from the top.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];
#[rustfmt::skip]
const LETTERS: [u16; 26] = [
    0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644, 0, 0o55755, 0o72227, 0o11152, 0o55655, 0o44447, 0,
    0, 0o75557, 0o75744, 0o25563, 0o65655, 0o34216, 0o72222, 0o55557, 0o55552, 0, 0o55255, 0o55222, 0o71247,
];

/// In dots, with one between letters.
pub(crate) fn big_width(text: &str) -> u16 {
    text.chars().take(1000).map(|letter| shape(letter).0 + 1).sum::<u16>().saturating_sub(1)
}

/// The column and row of every dot of `text`.
pub(super) fn dots(text: &str) -> Vec<(u16, u16)> {
    let (mut dots, mut left) = (Vec::new(), 0);
    for (width, rows) in text.chars().take(1000).map(shape) {
        for (y, row) in (0..).zip(rows) {
            dots.extend((0..width).filter(|x| row >> (width - 1 - x) & 1 == 1).map(|x| (left + x, y)));
        }
        left += width + 1;
    }
    dots
}

/// A letter's width, and the bits of each of its rows. Accents are dropped.
fn shape(letter: char) -> (u16, [u16; 5]) {
    let narrow = match super::stand_ins::to_ascii(letter).to_ascii_uppercase() {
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
