//! The notation of tunes and jingles: words of one step each, with `|` between bars for the eye.
//!
//! | Word | Means |
//! |---|---|
//! | `C4`, `F#3`, `Bb2` | a note; `A4` is 440 Hz |
//! | `-` | the note before goes on |
//! | `.` | a rest |
//! | `k`, `s`, `h` | kick drum, snare, hi-hat |

use super::synth::{Instrument, Note, Wave};

const THUMP: Instrument = Instrument { wave: Wave::Triangle, gain: 0.09, half_life: 0.05 };
const RATTLE: Instrument = Instrument { wave: Wave::Noise, gain: 0.06, half_life: 0.035 };
const TICK: Instrument = Instrument { wave: Wave::Noise, gain: 0.025, half_life: 0.012 };
const KICK: Note = THUMP.slide(170.0, 42.0, 0.13);
const SNARE: Note = RATTLE.slide(7000.0, 4000.0, 0.14);
const HI_HAT: Note = TICK.note(20_000.0, 0.05);

/// The notes of a line whose steps are `step` samples long. Drums keep their own sound.
pub(super) fn read(line: &str, instrument: Instrument, step: u32) -> Vec<Note> {
    let mut notes: Vec<Note> = Vec::new();
    for (index, word) in (0..).zip(words(line)) {
        let start = index * step;
        match Word::parse(word) {
            Some(Word::Pitch(hertz)) => {
                notes.push(Note { instrument, from_hertz: hertz, to_hertz: hertz, start, length: step });
            }
            Some(Word::Drum(drum)) => notes.push(Note { start, ..drum }),
            Some(Word::Hold) => {
                if let Some(held) = notes.last_mut() {
                    held.length += step;
                }
            }
            Some(Word::Rest) => {}
            // Scores are constants and the tests read them all, so a slip never reaches a player.
            None => debug_assert!(false, "`{word}` is not a word of the score notation"),
        }
    }
    notes
}

pub(super) fn steps(line: &str) -> u32 {
    words(line).count() as u32
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split_whitespace().filter(|&word| word != "|")
}

enum Word {
    Pitch(f32),
    Drum(Note),
    Hold,
    Rest,
}

impl Word {
    fn parse(word: &str) -> Option<Self> {
        Some(match word {
            "-" => Self::Hold,
            "." => Self::Rest,
            "k" => Self::Drum(KICK),
            "s" => Self::Drum(SNARE),
            "h" => Self::Drum(HI_HAT),
            _ => Self::Pitch(hertz(word)?),
        })
    }
}

fn hertz(name: &str) -> Option<f32> {
    let (letter, accidental, octave) = match *name.as_bytes() {
        [letter, octave] => (letter, 0.0, octave),
        [letter, b'#', octave] => (letter, 1.0, octave),
        [letter, b'b', octave] => (letter, -1.0, octave),
        _ => return None,
    };
    let above_c = b"C D EF G A B".iter().position(|&key| key == letter)? as f32 + accidental;
    let octave = char::from(octave).to_digit(10)? as f32;
    Some(440.0 * (octave - 4.0 + (above_c - 9.0) / 12.0).exp2())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_give_concert_pitches() {
        for (name, expected) in [("A4", 440.0), ("C4", 261.63), ("F#3", 185.0), ("Bb1", 58.27)] {
            assert!((hertz(name).unwrap() - expected).abs() < 0.01, "{name}");
        }
        for slip in ["H4", "C", "C#", "c4", "C44"] {
            assert_eq!(hertz(slip), None, "{slip}");
        }
    }

    #[test]
    fn holds_lengthen_rests_delay_and_bar_lines_take_no_time() {
        let line = "A4 - | - . A5 k";
        let times: Vec<_> = read(line, TICK, 10).iter().map(|note| (note.start, note.length)).collect();
        assert_eq!(times, [(0, 30), (40, 10), (50, KICK.length)]);
        assert_eq!(steps(line), 6);
    }
}
