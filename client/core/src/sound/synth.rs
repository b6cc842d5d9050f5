//! Turns notes into mono samples between -1 and 1.

/// Samples a second.
pub const RATE: u32 = 48_000;

/// Every note swells from nothing and dies to nothing over these many samples, so none can click.
const ATTACK: u32 = samples(0.002);
pub(super) const RELEASE: u32 = samples(0.012);

pub const fn samples(seconds: f32) -> u32 {
    (seconds * RATE as f32) as u32
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Wave {
    /// High for this share of each cycle: a half is hollow, an eighth is reedy.
    Pulse(f32),
    Triangle,
    /// A new random level each cycle: a low pitch rumbles, a high one hisses.
    Noise,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Instrument {
    pub wave: Wave,
    pub gain: f32,
    /// Seconds in which a note loses half its level.
    pub half_life: f32,
}

impl Instrument {
    pub(super) const fn note(self, hertz: f32, seconds: f32) -> Note {
        self.slide(hertz, hertz, seconds)
    }

    pub(super) const fn slide(self, from_hertz: f32, to_hertz: f32, seconds: f32) -> Note {
        Note { instrument: self, from_hertz, to_hertz, start: 0, length: samples(seconds) }
    }
}

/// Its times are in samples.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Note {
    pub instrument: Instrument,
    pub from_hertz: f32,
    pub to_hertz: f32,
    pub start: u32,
    pub length: u32,
}

/// Notes being played, once or for ever.
pub(super) struct Performance {
    /// In order of their start.
    notes: Vec<Note>,
    next: usize,
    clock: u32,
    repeat_at: Option<u32>,
    voices: Vec<Voice>,
}

impl Performance {
    pub(super) fn once(mut notes: Vec<Note>) -> Self {
        notes.sort_by_key(|note| note.start);
        Self { notes, next: 0, clock: 0, repeat_at: None, voices: Vec::new() }
    }

    /// Notes that are sounding at the end ring on into the next round, so the join is not heard.
    pub(super) fn looped(notes: Vec<Note>, length: u32) -> Self {
        Self { repeat_at: Some(length), ..Self::once(notes) }
    }

    pub(super) fn samples_played(&self) -> u32 {
        self.clock
    }

    pub(super) fn is_over(&self) -> bool {
        self.repeat_at.is_none() && self.next == self.notes.len() && self.voices.is_empty()
    }

    /// Starts no more notes, and releases those that are sounding.
    pub(super) fn stop(&mut self) {
        self.repeat_at = None;
        self.next = self.notes.len();
        for voice in &mut self.voices {
            voice.left = voice.left.min(RELEASE);
        }
    }

    pub(super) fn add_to(&mut self, out: &mut [f32]) {
        for sample in out {
            while let Some(note) = self.notes.get(self.next).filter(|note| note.start <= self.clock) {
                self.voices.push(Voice::new(note));
                self.next += 1;
            }
            for voice in &mut self.voices {
                *sample += voice.sample();
            }
            self.clock += 1;
            if self.repeat_at == Some(self.clock) {
                (self.clock, self.next) = (0, 0);
            }
        }
        self.voices.retain(|voice| voice.left > 0);
    }
}

/// One note while it sounds.
struct Voice {
    wave: Wave,
    age: u32,
    left: u32,
    /// The share of a cycle that has passed, and the share that each sample adds.
    phase: f32,
    stride: f32,
    level: f32,
    /// What each sample multiplies `stride` and `level` by.
    glide: f32,
    decay: f32,
    noise: Noise,
}

impl Voice {
    fn new(note: &Note) -> Self {
        let Instrument { wave, gain, half_life } = note.instrument;
        Self {
            wave,
            age: 0,
            left: note.length,
            phase: 0.0,
            stride: note.from_hertz / RATE as f32,
            level: gain,
            glide: (note.to_hertz / note.from_hertz).powf(1.0 / note.length as f32),
            decay: 0.5_f32.powf(1.0 / (half_life * RATE as f32)),
            noise: Noise::default(),
        }
    }

    fn sample(&mut self) -> f32 {
        if self.left == 0 {
            return 0.0;
        }
        self.left -= 1;
        let sample = self.shape() * self.level * ramp(self.age, ATTACK) * ramp(self.left, RELEASE);
        self.age += 1;
        self.level *= self.decay;
        self.stride *= self.glide;
        self.phase += self.stride;
        if self.phase >= 1.0 {
            self.phase -= 1.0;
            self.noise.draw();
        }
        sample
    }

    fn shape(&self) -> f32 {
        match self.wave {
            // The difference of two saws is a pulse that is centred on zero whatever its width.
            Wave::Pulse(width) => self.saw((self.phase + width) % 1.0) - self.saw(self.phase),
            Wave::Triangle => 4.0 * (self.phase - 0.5).abs() - 1.0,
            Wave::Noise => self.noise.from + (self.noise.to - self.noise.from) * self.phase,
        }
    }

    /// The drop is rounded over a sample each side; a sharp one aliases into out-of-tune whistles.
    fn saw(&self, phase: f32) -> f32 {
        let just_after = (1.0 - phase / self.stride).max(0.0);
        let just_before = (1.0 - (1.0 - phase) / self.stride).max(0.0);
        2.0 * phase - 1.0 + just_after * just_after - just_before * just_before
    }
}

#[derive(Default)]
struct Noise {
    seed: u32,
    from: f32,
    to: f32,
}

impl Noise {
    fn draw(&mut self) {
        self.seed = self.seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.from = self.to;
        self.to = self.seed.cast_signed() as f32 / i32::MAX as f32;
    }
}

fn ramp(position: u32, length: u32) -> f32 {
    (position as f32 / length as f32).min(1.0)
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    const FLUTE: Instrument = Instrument { wave: Wave::Triangle, gain: 0.5, half_life: 100.0 };

    pub(in crate::sound) fn peak(sound: &[f32]) -> f32 {
        sound.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    pub(in crate::sound) fn record(performance: &mut Performance, length: u32) -> Vec<f32> {
        let mut sound = vec![0.0; length as usize];
        performance.add_to(&mut sound);
        sound
    }

    fn alone(note: Note) -> Vec<f32> {
        record(&mut Performance::once(vec![note]), note.length)
    }

    fn cycles(sound: &[f32]) -> usize {
        sound.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count()
    }

    fn steepest(sound: &[f32]) -> f32 {
        sound.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max)
    }

    #[test]
    fn notes_are_in_tune_and_centred_on_zero() {
        for wave in [Wave::Triangle, Wave::Pulse(0.5), Wave::Pulse(0.125)] {
            let sound = alone(Instrument { wave, ..FLUTE }.note(440.0, 1.0));
            assert!(cycles(&sound).abs_diff(440) <= 1, "{wave:?}");
            assert!((sound.iter().sum::<f32>() / RATE as f32).abs() < 0.002, "{wave:?}");
        }
    }

    #[test]
    fn a_slide_ends_at_its_second_pitch() {
        let sound = alone(FLUTE.slide(2000.0, 1000.0, 1.0));
        assert!(cycles(&sound[samples(0.98) as usize..]).abs_diff(20) <= 1);
    }

    #[test]
    fn notes_rise_from_silence_and_fall_to_it() {
        for wave in [Wave::Triangle, Wave::Pulse(0.25), Wave::Noise] {
            let sound = alone(Instrument { wave, ..FLUTE }.note(900.0, 0.1));
            assert!(peak(&sound) > 0.3, "{wave:?}");
            assert!(peak(&sound[..2]) < 0.01 && peak(&sound[sound.len() - 2..]) < 0.01, "{wave:?}");
        }
    }

    #[test]
    fn neither_looping_nor_stopping_in_mid_note_clicks() {
        let overhanging = Note { start: samples(0.07), ..FLUTE.note(110.0, 0.06) };
        let mut performance = Performance::looped(vec![overhanging], samples(0.1));
        let mut sound = record(&mut performance, samples(0.3));
        assert!(peak(&sound[samples(0.29) as usize..]) > 0.4);
        performance.stop();
        sound.extend(record(&mut performance, RELEASE + 1));
        assert!(performance.is_over());
        assert!(steepest(&sound) < 0.015);
    }
}
