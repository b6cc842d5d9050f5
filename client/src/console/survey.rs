//! Finding out about a terminal by asking it. Nothing waits for the answers.

use arcade_client_core::events::{Findings, Glyphs, KeyProtocol};

use super::answer::{ASK_KITTY_KEYS, ASK_NAME, ASK_POSITION, Answer};

/// Each is written to see how far it moves the cursor: a letter of two bytes, a block, and an emoji of two
/// parts. Read as Latin-1, only the block's bytes change anything, and `ESC W` undoes that.
const SAMPLES: [&str; 3] = ["ñ", "▀\x1bW", "⤴\u{fe0f}"];

#[derive(Default)]
pub(super) struct Survey {
    widths: Vec<u16>,
    findings: Findings,
}

impl Survey {
    /// They leave the cursor's line blank. The attributes are to be asked for next, to mark the end.
    pub(super) fn questions(is_seven_bit: bool) -> String {
        let samples = SAMPLES.iter().filter(|_| !is_seven_bit);
        let measuring: String = samples.map(|sample| format!("\r{sample}{ASK_POSITION}")).collect();
        format!("{measuring}{ASK_NAME}{ASK_KITTY_KEYS}\r\x1b[K")
    }

    pub(super) fn hear(&mut self, answer: Answer) {
        match answer {
            Answer::Column(column) if self.widths.len() < SAMPLES.len() => {
                self.widths.push(column.saturating_sub(1))
            }
            Answer::Name(name) => self.findings.name = Some(name),
            Answer::KittyKeys => self.findings.keys = Some(KeyProtocol::Kitty),
            _ => {}
        }
    }

    pub(super) fn conclude(mut self) -> Findings {
        self.findings.glyphs = match self.widths[..] {
            [(2..), _, _] => Some(Glyphs::Ascii),
            [1, 2, _] => Some(Glyphs::WideSymbols),
            [1, 1, 2] => Some(Glyphs::All),
            [1, 1, _] => Some(Glyphs::SimpleEmoji),
            _ => None,
        };
        // A terminal that lacks this mode ignores the request, and no release is believed until it comes.
        self.findings.keys.get_or_insert(KeyProtocol::Win32);
        self.findings
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cursors_columns_tell_the_encoding_and_the_widths() {
        for (columns, glyphs) in [
            (&[2, 2, 3][..], Some(Glyphs::All)),
            (&[2, 2, 2], Some(Glyphs::SimpleEmoji)),
            (&[2, 3, 2], Some(Glyphs::WideSymbols)),
            (&[3, 2, 6], Some(Glyphs::Ascii)),
            (&[1, 1, 1], None),
            (&[], None),
        ] {
            let mut survey = Survey::default();
            columns.iter().for_each(|&column| survey.hear(Answer::Column(column)));
            assert_eq!(survey.conclude().glyphs, glyphs);
        }
        assert!(Survey::questions(true).is_ascii());
    }
}
