//! The nearest ASCII to the letters and signs that the texts use.

const STAND_INS: [(&str, char); 26] = [
    ("áàâãäå", 'a'),
    ("ÁÀÂÃÄÅ", 'A'),
    ("éèêë", 'e'),
    ("ÉÈÊË", 'E'),
    ("íìîï", 'i'),
    ("ÍÌÎÏ", 'I'),
    ("óòôõöøº", 'o'),
    ("ÓÒÔÕÖØ", 'O'),
    ("úùûü", 'u'),
    ("ÚÙÛÜ", 'U'),
    ("ç", 'c'),
    ("Ç", 'C'),
    ("ñ", 'n'),
    ("Ñ", 'N'),
    ("¡¿", ' '),
    ("─━–—", '-'),
    ("│┃▏", '|'),
    ("╭╮╰╯┌┐└┘✓", '+'),
    ("↑▲", '^'),
    ("↓▼", 'v'),
    ("←◂‹«", '<'),
    ("→▸›»", '>'),
    ("·…░", '.'),
    ("♛", 'W'),
    ("★•●◆█▀▄", '*'),
    ("×", 'x'),
];

pub(crate) fn to_ascii(letter: char) -> char {
    let stand_in =
        || STAND_INS.iter().find(|(letters, _)| letters.contains(letter)).map_or('?', |(_, plain)| *plain);
    if letter.is_ascii() { letter } else { stand_in() }
}
