//! The music: a looping tune for each game, in the notation of `score`, eight steps to a bar.

use super::score;
use super::synth::{Instrument, Note, Performance, Wave, samples};
use crate::events::Tune;

const BASS: Instrument = Instrument { wave: Wave::Triangle, gain: 0.06, half_life: 0.6 };
const SQUARE: Instrument = Instrument { wave: Wave::Pulse(0.5), gain: 0.032, half_life: 0.25 };
const BRASS: Instrument = Instrument { wave: Wave::Pulse(0.25), gain: 0.032, half_life: 0.45 };
const REED: Instrument = Instrument { wave: Wave::Pulse(0.125), gain: 0.034, half_life: 0.3 };
const CHIME: Instrument = Instrument { wave: Wave::Triangle, gain: 0.06, half_life: 0.5 };

/// The lead is heard again, softly, a moment later: a sound chip's stand-in for a room.
const ECHO_GAIN: f32 = 0.25;
const ECHO_HALF_STEPS: u32 = 3;

impl Tune {
    pub(super) fn perform(self) -> Performance {
        let song = self.song();
        Performance::looped(song.notes(), song.length())
    }

    fn song(self) -> &'static Song {
        match self {
            Self::Bounce => &BOUNCE,
            Self::Chase => &CHASE,
            Self::Starfield => &STARFIELD,
            Self::March => &MARCH,
            Self::Drift => &DRIFT,
            Self::Brawl => &BRAWL,
            Self::Circuit => &CIRCUIT,
            Self::Fuse => &FUSE,
            Self::Sortie => &SORTIE,
        }
    }
}

/// The bass and the drums repeat for as long as the lead lasts.
struct Song {
    /// A beat is two steps.
    beats_a_minute: f32,
    voice: Instrument,
    lead: &'static str,
    bass: &'static str,
    drums: &'static str,
}

impl Song {
    fn step(&self) -> u32 {
        samples(30.0 / self.beats_a_minute)
    }

    fn length(&self) -> u32 {
        score::steps(self.lead) * self.step()
    }

    fn notes(&self) -> Vec<Note> {
        let echo = Instrument { gain: self.voice.gain * ECHO_GAIN, ..self.voice };
        let mut notes = self.part(self.lead, echo);
        for note in &mut notes {
            note.start = (note.start + ECHO_HALF_STEPS * self.step() / 2) % self.length();
        }
        notes.extend(self.part(self.lead, self.voice));
        notes.extend(self.part(self.bass, BASS));
        notes.extend(self.part(self.drums, BASS));
        notes
    }

    fn part(&self, line: &str, instrument: Instrument) -> Vec<Note> {
        let rounds = score::steps(self.lead) / score::steps(line);
        score::read(&format!("{line} ").repeat(rounds as usize), instrument, self.step())
    }
}

/// Jaunty, in C major: C Am F G, C Am Dm-G C.
const BOUNCE: Song = Song {
    beats_a_minute: 126.0,
    voice: SQUARE,
    lead: "E5 .  G5 E5 .  C5 D5 E5 | C5 .  E5 C5 .  A4 -  .  | A4 C5 F5 .  E5 .  C5 A4 | B4 -  D5 -  G4 -  .  .  |
           E5 .  G5 E5 .  C5 D5 E5 | A5 .  G5 E5 .  C5 -  .  | D5 F5 A5 .  G5 .  D5 B4 | C5 -  -  .  .  .  .  .  |
           G5 -  .  E5 G5 .  C6 .  | B5 A5 .  E5 -  .  .  .  | F5 -  .  C5 F5 .  A5 .  | G5 F5 .  D5 -  .  .  .  |
           E5 G5 .  E5 C5 .  G4 .  | A4 C5 .  E5 A5 -  G5 .  | F5 .  D5 .  B4 .  D5 .  | C5 -  -  .  .  G4 C5 D5",
    bass: "C3 .  G2 .  C3 .  G2 B2 | A2 .  E2 .  A2 .  E2 G2 | F2 .  C3 .  F2 .  C3 A2 | G2 .  D3 .  G2 .  A2 B2 |
           C3 .  G2 .  C3 .  G2 B2 | A2 .  E2 .  A2 .  E2 A2 | D3 .  A2 .  G2 .  B2 .  | C3 .  G2 .  C3 .  G2 .",
    drums: "k h s h k h s h | k h s h k k s h",
};

/// Hurried, in E minor: Em Em C D, Em Em Am B.
const CHASE: Song = Song {
    beats_a_minute: 156.0,
    voice: REED,
    lead: "B4 .  E5 .  G5 F#5 E5 . | B4 E5 .  G5 -  A5 G5 E5 | G5 .  E5 .  C5 D5 E5 .  | F#5 - D5 .  A4 -  .  .  |
           B4 .  E5 .  G5 F#5 E5 . | B5 -  A5 G5 .  E5 G5 .  | A5 .  E5 .  C5 E5 A5 G5 | F#5 - D#5 - B4 -  .  .  |
           E5 E5 .  B5 .  G5 .  E5 | D5 E5 .  G5 -  .  .  .  | E5 E5 .  C6 .  G5 .  E5 | D5 F#5 . A5 -  .  .  .  |
           B5 A5 G5 .  A5 G5 F#5 . | G5 F#5 E5 . B4 -  .  .  | C5 E5 A5 .  C6 -  B5 A5 | B5 .  F#5 . D#5 . B4 .",
    bass: "E2 E3 E2 E3 E2 E3 D3 B2 | E2 E3 E2 E3 E2 E3 G2 B2 | C2 C3 C2 C3 C2 C3 G2 C3 | D2 D3 D2 D3 D2 D3 A2 D3 |
           E2 E3 E2 E3 E2 E3 D3 B2 | E2 E3 E2 E3 E2 E3 B2 G2 | A2 A3 A2 A3 A2 A3 E3 C3 | B2 B2 F#2 B2 B2 A2 G2 F#2",
    drums: "k h s h k k s h | k h s h k h s h | k h s h k k s h | k h s k h s s s",
};

/// Wide and hopeful, in D minor: Dm Bb F C, Dm Bb Gm A.
const STARFIELD: Song = Song {
    beats_a_minute: 138.0,
    voice: BRASS,
    lead: "D5 -  -  A5 -  -  G5 A5 | F5 -  -  D5 -  -  .  .  | C5 -  -  F5 -  -  G5 A5 | G5 -  -  -  E5 -  .  .  |
           D5 -  -  A5 -  -  G5 A5 | Bb5 - -  F5 -  -  D5 F5 | G5 -  -  Bb5 - -  A5 G5 | A5 -  -  -  -  -  .  .  |
           D6 -  A5 -  F5 A5 D6 -  | D6 -  C6 Bb5 - -  F5 -  | A5 -  F5 -  C5 F5 A5 -  | C6 -  -  G5 -  -  .  .  |
           F5 G5 A5 -  D5 -  F5 -  | F5 G5 Bb5 - D5 -  F5 -  | G5 -  F5 -  D5 -  Bb4 - | C#5 - -  E5 -  -  A4 -",
    bass: "D2 D2 A2 D2 D3 D2 A2 D2 | Bb2 Bb2 F2 Bb2 D3 Bb2 F2 Bb2 | F2 F2 C3 F2 F3 F2 C3 F2 | C3 C3 G2 C3 E3 C3 G2 E2 |
           D2 D2 A2 D2 D3 D2 A2 D2 | Bb2 Bb2 F2 Bb2 D3 Bb2 F2 Bb2 | G2 G2 D3 G2 G3 G2 D3 G2 | A2 A2 E3 A2 A2 G2 F2 E2",
    drums: "k h h k s h h h | k h h k s h k s",
};

/// Menacing, in C minor: Cm Cm Ab G, Cm Fm Db G.
const MARCH: Song = Song {
    beats_a_minute: 116.0,
    voice: BRASS,
    lead: "C4 -  .  C4 Eb4 . G4 .  | F#4 G4 . Eb4 C4 - .  .  | Ab4 - .  Ab4 C5 . Eb5 . | D5 -  B4 -  G4 -  .  .  |
           C5 -  .  C5 G4 .  Eb4 G4 | Ab4 - .  F4 C5 -  .  . | Db5 - .  Ab4 F4 . Ab4 . | G4 -  -  -  .  .  G4 B4 |
           C5 .  C5 D5 Eb5 - C5 .  | G5 -  F#5 G5 Eb5 - .  . | Eb5 . Eb5 F5 Eb5 - C5 . | D5 -  G4 B4 D5 -  .  .  |
           Eb5 D5 C5 . G5 -  Eb5 . | F5 Eb5 C5 . Ab5 - F5 .  | F5 -  Db5 - Ab4 - F4 -  | G4 .  G4 G4 B3 -  D4 -",
    bass: "C3 .  G2 .  C3 .  G2 .  | C3 .  G2 .  C3 .  Bb2 . | Ab2 . Eb2 . Ab2 . Eb2 . | G2 .  D2 .  G2 .  B2 .  |
           C3 .  G2 .  C3 .  G2 .  | F2 .  C3 .  F2 .  C3 .  | Db3 . Ab2 . Db3 . Ab2 . | G2 .  G2 .  G2 G2 A2 B2",
    drums: "k . s . k . s s | k . s . k s s s",
};

/// Calm, in F lydian: F G Em Am, F G C C.
const DRIFT: Song = Song {
    beats_a_minute: 76.0,
    voice: CHIME,
    lead: "A4 -  C5 -  E5 -  -  -  | D5 -  -  B4 -  -  .  .  | G4 -  B4 -  D5 -  E5 -  | C5 -  -  -  -  -  .  .  |
           A4 -  C5 -  G5 -  E5 -  | D5 -  -  E5 B4 -  -  -  | G4 -  D5 -  E5 -  -  -  | -  -  -  -  .  .  .  .  |
           E5 -  A5 -  G5 -  E5 -  | B5 -  -  G5 -  -  D5 -  | E5 -  -  G5 B4 -  -  -  | C5 -  B4 -  A4 -  -  -  |
           C5 -  E5 -  A5 -  -  -  | G5 -  D5 -  B4 -  A4 -  | G4 -  -  C5 -  -  D5 -  | C5 -  -  -  -  -  .  .",
    bass: "F2 -  -  C3 -  -  A3 -  | G2 -  -  D3 -  -  B3 -  | E2 -  -  B2 -  -  G3 -  | A2 -  -  E3 -  -  A3 -  |
           F2 -  -  C3 -  -  A3 -  | G2 -  -  D3 -  -  B3 -  | C3 -  -  G3 -  -  E3 -  | C3 -  -  G2 -  -  E2 -",
    drums: "k . . . h . . . | . . h . h . . .",
};

/// Swaggering, in A mixolydian: A A G D, A A G E.
const BRAWL: Song = Song {
    beats_a_minute: 144.0,
    voice: SQUARE,
    lead: "A4 .  A4 C#5 . E5 .  A5 | G5 E5 .  C#5 E5 - .  .  | G4 .  G4 B4 .  D5 .  G5 | F#5 D5 . A4 D5 -  .  .  |
           A4 .  A4 C#5 . E5 .  A5 | B5 A5 .  G5 A5 -  E5 .  | G5 .  D5 .  B4 D5 G5 .  | E5 -  G#4 - B4 -  .  .  |
           E5 E5 .  E5 G5 -  E5 .  | A5 -  .  E5 C#5 - .  .  | D5 D5 .  D5 G5 -  B5 .  | A5 -  F#5 - D5 -  .  .  |
           C#5 D5 E5 . A5 .  G5 E5 | C#5 D5 E5 . G5 -  E5 .  | B5 .  G5 .  D5 .  B4 D5 | E5 .  E5 .  B4 .  G#4 .",
    bass: "A2 .  A2 A3 .  A2 G2 A2 | A2 .  A2 A3 .  E3 C#3 A2 | G2 . G2 G3 .  G2 F#2 G2 | D2 .  D2 D3 .  A2 F#2 G2 |
           A2 .  A2 A3 .  A2 G2 A2 | A2 .  A2 A3 .  E3 C#3 A2 | G2 . G2 G3 .  D3 B2 G2  | E2 .  E2 E3 .  E2 F#2 G#2",
    drums: "k . s k . k s h | k . s k . k s s",
};

/// Driving, in F sharp minor: F#m F#m D E, F#m A D C#.
const CIRCUIT: Song = Song {
    beats_a_minute: 168.0,
    voice: REED,
    lead: "F#4 C#5 F#5 C#5 A5 C#5 F#5 C#5 | F#4 C#5 F#5 C#5 G#5 - E5 . | D4 A4 D5 A4 F#5 A4 D5 A4 | E4 B4 E5 B4 G#5 - B5 . |
           F#4 C#5 F#5 C#5 A5 C#5 F#5 C#5 | A4 E5 A5 E5 C#6 - B5 A5   | D5 F#5 A5 F#5 D6 - A5 . | C#5 F5 G#5 F5 C#5 - . . |
           C#6 - - A5 - - F#5 -           | G#5 A5 G#5 E5 C#5 - . .   | A5 - - F#5 - - D5 -     | E5 F#5 G#5 B5 G#5 - . . |
           C#6 - - A5 - - F#5 A5          | E6 - - C#6 - - A5 -       | D6 C#6 A5 F#5 D5 - F#5 - | G#5 - F5 - C#5 - . .",
    bass: "F#2 F#2 F#3 F#2 F#2 F#3 F#2 E3 | F#2 F#2 F#3 F#2 F#2 F#3 E2 F#2 | D2 D2 D3 D2 D2 D3 D2 A2 | E2 E2 E3 E2 E2 E3 E2 B2 |
           F#2 F#2 F#3 F#2 F#2 F#3 F#2 E3 | A2 A2 A3 A2 A2 A3 A2 E3        | D2 D2 D3 D2 D2 D3 D2 A2 | C#2 C#2 C#3 C#2 C#3 C#2 F2 G#2",
    drums: "k h k h k h k h | k h k h k h s h",
};

/// On tiptoe, in G minor: Gm Gm Cm D, Gm Eb Cm-D Gm.
const FUSE: Song = Song {
    beats_a_minute: 132.0,
    voice: SQUARE,
    lead: "G4 .  Bb4 . D5 C#5 D5 . | .  G5 .  D5 Bb4 . G4 .  | C5 .  Eb5 . G5 F#5 G5 . | F#5 . A5 .  D5 -  .  .  |
           G4 .  Bb4 . D5 C#5 D5 . | Eb5 . G5 .  Bb5 A5 G5 . | Eb5 . C5 .  D5 .  F#4 . | G4 .  .  G5 .  .  .  .  |
           D5 Eb5 D5 . .  Bb5 . .  | D5 Eb5 D5 . .  G5 .  .  | C5 D5 Eb5 . G5 .  C6 .  | A5 G5 F#5 . D5 .  .  .  |
           Bb5 . A5 .  G5 .  D5 .  | Eb5 F5 G5 . Bb4 . Eb5 . | C5 Eb5 G5 . A4 C5 F#5 . | G5 .  D5 .  G4 .  .  .",
    bass: "G2 .  D3 .  G2 .  D3 .  | G2 .  D3 .  G2 A2 Bb2 B2 | C3 . G2 .  C3 .  G2 .  | D3 .  A2 .  D2 E2 F2 F#2 |
           G2 .  D3 .  G2 .  D3 .  | Eb2 . Bb2 . Eb3 . Bb2 .  | C3 . G2 .  D3 .  D2 .  | G2 .  D2 .  G2 .  .  .",
    drums: "k h . h s h . h | k h . h s . s h",
};

/// Bold, in B minor: Bm G D A, Bm G Em F#.
const SORTIE: Song = Song {
    beats_a_minute: 150.0,
    voice: BRASS,
    lead: "B4 -  F#5 - -  E5 D5 E5 | D5 -  B4 -  -  -  G4 B4 | A4 -  D5 -  F#5 - A5 -  | E5 -  -  -  C#5 - .  .  |
           B4 -  F#5 - -  E5 F#5 A5 | B5 - G5 -  D5 -  G5 A5 | B5 -  G5 E5 -  G5 B5 -  | A#5 - -  -  F#5 - .  .  |
           B5 .  B5 A5 B5 -  F#5 . | G5 .  G5 F#5 G5 - D5 .  | F#5 . F#5 E5 F#5 A5 D6 - | C#6 - A5 - E5 -  .  .  |
           D6 C#6 B5 . F#5 - D5 .  | B5 A5 G5 .  D5 -  B4 .  | E5 G5 B5 -  E6 -  B5 G5 | F#5 - A#4 - C#5 - .  .",
    bass: "B2 .  B2 B2 F#2 . B2 A2 | G2 .  G2 G2 D2 .  G2 B2 | D3 .  D3 D3 A2 .  D3 B2 | A2 .  A2 A2 E2 .  A2 A#2 |
           B2 .  B2 B2 F#2 . B2 A2 | G2 .  G2 G2 D2 .  G2 F#2 | E2 . E2 E2 B2 .  E3 E2 | F#2 . F#2 F#2 C#3 . F#2 A#2",
    drums: "k h s k k h s h | k h s k k s s s",
};

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::sound::synth::tests::{peak, record};

    #[test]
    fn every_bar_is_full_and_the_parts_end_together() {
        for tune in Tune::VARIANTS {
            let Song { lead, bass, drums, .. } = tune.song();
            for line in [lead, bass, drums] {
                for bar in line.split('|') {
                    assert_eq!(score::steps(bar), 8, "{tune:?}: {bar}");
                }
                assert_eq!(score::steps(lead) % score::steps(line), 0, "{tune:?}");
            }
        }
    }

    #[test]
    fn every_tune_is_quieter_than_any_cue_and_comes_round_without_a_click() {
        for tune in Tune::VARIANTS {
            let mut performance = tune.perform();
            let first = record(&mut performance, tune.song().length());
            let again = record(&mut performance, samples(0.1));
            assert!((0.1..0.25).contains(&peak(&first)), "{tune:?} peaks at {}", peak(&first));
            assert!(peak(&again) > 0.05, "{tune:?}");
            // Only the echo rings over the join, and one edge of its pulse is this tall at most.
            assert!((first[first.len() - 1] - again[0]).abs() < 0.017, "{tune:?}");
        }
    }
}
