//! Large letters, three dots wide and five high.

pub(super) const HEIGHT: u16 = 5;

/// One octal digit a row, from the top.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];
#[rustfmt::skip]
const LETTERS: [u16; 26] = [
    0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644, 0o34553, 0o55755, 0o72227, 0o11152, 0o55655, 0o44447, 0o57755,
    0o65555, 0o25552, 0o65644, 0o25563, 0o65655, 0o34216, 0o72222, 0o55557, 0o55552, 0o55775, 0o55255, 0o55222, 0o71247,
];

/// In dots, with one between letters.
pub(crate) fn big_width(text: &str) -> u16 {
    (text.chars().count().min(1000) as u16 * 4).saturating_sub(1)
}

/// The column and row of every dot of `text`. Accents are dropped.
pub(super) fn dots(text: &str) -> impl Iterator<Item = (u16, u16)> {
    (0..1000).zip(text.chars()).flat_map(|(place, letter)| {
        let shape = match super::to_ascii(letter).to_ascii_uppercase() {
            digit @ '0'..='9' => DIGITS[digit as usize - '0' as usize],
            letter @ 'A'..='Z' => LETTERS[letter as usize - 'A' as usize],
            '!' => 0o22202,
            '-' => 0o00700,
            '+' => 0o02720,
            ':' => 0o02020,
            _ => 0,
        };
        (0..3 * HEIGHT)
            .filter(move |dot| shape >> (14 - dot) & 1 == 1)
            .map(move |dot| (place * 4 + dot % 3, dot / 3))
    })
}
