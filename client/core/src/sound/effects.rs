//! What each event in a game sounds like.

use super::score;
use super::synth::{Instrument, Note, Performance, Wave, samples};
use crate::events::Cue;

const BLIP: Instrument = Instrument { wave: Wave::Pulse(0.5), gain: 0.26, half_life: 0.07 };
const ZAP: Instrument = Instrument { wave: Wave::Pulse(0.25), gain: 0.2, half_life: 0.07 };
const HORN: Instrument = Instrument { wave: Wave::Pulse(0.25), gain: 0.2, half_life: 0.25 };
const BELL: Instrument = Instrument { wave: Wave::Triangle, gain: 0.42, half_life: 0.12 };
const BODY: Instrument = Instrument { wave: Wave::Triangle, gain: 0.24, half_life: 0.25 };
const BLAST: Instrument = Instrument { wave: Wave::Noise, gain: 0.42, half_life: 0.12 };

impl Cue {
    pub(super) fn perform(self) -> Performance {
        Performance::once(match self {
            Self::Wall => vec![BLIP.note(262.0, 0.06)],
            Self::Paddle => vec![BLIP.note(523.0, 0.09), BODY.slide(262.0, 196.0, 0.05)],
            Self::Goal => duet(0.07, "G4 C5 E5 G5 . E5 G5 - - -", "C3 - - - . G3 C4 - - -"),
            Self::Shot => vec![ZAP.slide(1700.0, 320.0, 0.13)],
            Self::Hit => vec![BLAST.slide(6000.0, 1500.0, 0.09), ZAP.slide(440.0, 170.0, 0.11)],
            Self::Explosion => vec![BLAST.slide(3600.0, 160.0, 0.65), BODY.slide(130.0, 36.0, 0.45)],
            Self::Crash => vec![BLAST.slide(1800.0, 400.0, 0.24), BLIP.slide(165.0, 55.0, 0.22)],
            Self::Pickup => solo(BLIP, 0.045, "G5 C6 G6 - - -"),
            Self::LevelUp => {
                duet(0.055, "C5 E5 G5 D5 F#5 A5 E5 G#5 B5 E6 - - -", "C3 - - D3 - - E3 - - - - - -")
            }
            Self::Place => vec![BELL.slide(520.0, 780.0, 0.05)],
            Self::Count => solo(HORN, 0.12, "A4"),
            Self::Go => duet(0.35, "A5", "A3"),
            Self::Win => {
                duet(0.1, "E5 G5 C6 - A5 C6 D6 - B5 D6 E6 - - - - -", "C3 - - - F3 - - - G3 - C4 - - - - -")
            }
            Self::GameOver => duet(0.15, "E5 - C5 A4 B4 - G#4 - A4 - - -", "A3 - F3 - E3 - - - A2 - - -"),
            Self::YourTurn => solo(BELL, 0.1, "E5 A5 C#6 - - -"),
            Self::Chat => solo(BELL, 0.05, "D6 A5 -"),
            Self::Smash => vec![BLAST.slide(5000.0, 900.0, 0.07), BLIP.slide(1046.0, 392.0, 0.16)],
            Self::Boost => vec![ZAP.slide(220.0, 1320.0, 0.28), BODY.slide(110.0, 330.0, 0.2)],
            Self::Alarm => duet(0.11, "B5 F5 B5 F5 B5 F5", "B2 - - - - -"),
        })
    }
}

fn solo(instrument: Instrument, step_seconds: f32, line: &str) -> Vec<Note> {
    score::read(line, instrument, samples(step_seconds))
}

fn duet(step_seconds: f32, lead: &str, bass: &str) -> Vec<Note> {
    [solo(HORN, step_seconds, lead), solo(BODY, step_seconds, bass)].concat()
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::sound::synth::tests::{peak, record};

    #[test]
    fn every_cue_is_its_own_sound_and_is_prompt_short_and_unclipped() {
        let mut heard = Vec::new();
        for cue in Cue::VARIANTS {
            let mut performance = cue.perform();
            let sound = record(&mut performance, samples(2.0));
            assert!(performance.is_over(), "{cue:?}");
            assert!(peak(&sound[..samples(0.005) as usize]) > 0.1, "{cue:?}");
            assert!((0.25..0.7).contains(&peak(&sound)), "{cue:?} peaks at {}", peak(&sound));
            assert!(!heard.contains(&sound), "{cue:?}");
            heard.push(sound);
        }
    }
}
