//! Adds the music and the effects together, at the chosen volume.

use super::synth::{Performance, samples};
use crate::events::{Cue, Tune};

const MAX_EFFECTS: usize = 12;
/// A cue that comes again within these samples plays once: six ships firing are not six times as loud.
const SAME_MOMENT: u32 = samples(0.03);
/// The level above which the sum is bent, so that it never passes `CEILING`.
const KNEE: f32 = 0.7;
const CEILING: f32 = 0.95;
/// The most that the gain changes in a sample; a jump would click.
const GAIN_STEP: f32 = 1.0 / samples(0.01) as f32;

/// It starts muted.
#[derive(Default)]
pub struct Mixer {
    effects: Vec<(Cue, Performance)>,
    music: Option<(Tune, Performance)>,
    /// The last notes of tunes that have been stopped.
    endings: Vec<Performance>,
    gain: f32,
    wanted_gain: f32,
}

impl Mixer {
    pub fn play(&mut self, cue: Cue) {
        let mut playing = self.effects.iter();
        let doubled = playing.any(|(other, effect)| *other == cue && effect.samples_played() < SAME_MOMENT);
        if !self.is_muted() && !doubled && self.effects.len() < MAX_EFFECTS {
            self.effects.push((cue, cue.perform()));
        }
    }

    pub fn set_music(&mut self, tune: Option<Tune>) {
        if self.music.as_ref().map(|(playing, _)| *playing) == tune {
            return;
        }
        if let Some((_, mut ending)) = self.music.take() {
            ending.stop();
            if !self.is_muted() && !ending.is_over() {
                self.endings.push(ending);
            }
        }
        self.music = tune.map(|tune| (tune, tune.perform()));
    }

    /// At 0 the effects are dropped, and the music waits where it is.
    pub fn set_volume(&mut self, percent: u8) {
        // Squared, so that equal steps sound about equal.
        self.wanted_gain = (f32::from(percent.min(100)) / 100.0).powi(2);
        if self.is_muted() {
            self.gain = 0.0;
            self.effects.clear();
            self.endings.clear();
        }
    }

    /// While this is false, `render` would give only zeros.
    pub fn is_sounding(&self) -> bool {
        !self.is_muted() && (self.music.is_some() || !self.effects.is_empty() || !self.endings.is_empty())
    }

    pub fn render(&mut self, length: usize) -> Vec<f32> {
        let mut sound = vec![0.0; length];
        if !self.is_sounding() {
            return sound;
        }
        let effects = self.effects.iter_mut().map(|(_, effect)| effect);
        let music = self.music.iter_mut().map(|(_, music)| music);
        for performance in effects.chain(music).chain(&mut self.endings) {
            performance.add_to(&mut sound);
        }
        self.effects.retain(|(_, effect)| !effect.is_over());
        self.endings.retain(|ending| !ending.is_over());
        for sample in &mut sound {
            self.gain += (self.wanted_gain - self.gain).clamp(-GAIN_STEP, GAIN_STEP);
            *sample = limit(*sample) * self.gain;
        }
        sound
    }

    fn is_muted(&self) -> bool {
        self.wanted_gain == 0.0
    }
}

fn limit(sample: f32) -> f32 {
    let (excess, room) = (sample.abs() - KNEE, CEILING - KNEE);
    if excess <= 0.0 { sample } else { (KNEE + room * excess / (excess + room)).copysign(sample) }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::sound::synth::tests::peak;
    use crate::sound::synth::{RATE, RELEASE};

    const TENTH: usize = RATE as usize / 10;

    fn mixer(percent: u8, tune: Option<Tune>, cues: &[Cue]) -> Mixer {
        let mut mixer = Mixer::default();
        mixer.set_volume(percent);
        mixer.set_music(tune);
        cues.iter().for_each(|&cue| mixer.play(cue));
        mixer
    }

    #[test]
    fn it_rests_once_a_cue_is_over() {
        let mut mixer = mixer(100, None, &[Cue::Wall]);
        assert!(peak(&mixer.render(TENTH)) > 0.1);
        assert!(!mixer.is_sounding());
    }

    #[test]
    fn mute_is_exact_silence_at_once_and_keeps_no_cue_for_later() {
        let mut mixer = mixer(100, Some(Tune::Chase), &[Cue::Win]);
        mixer.render(TENTH);
        mixer.set_volume(0);
        mixer.play(Cue::Goal);
        assert_eq!(peak(&mixer.render(TENTH)), 0.0);
        mixer.set_music(None);
        mixer.set_volume(100);
        assert!(!mixer.is_sounding());
    }

    #[test]
    fn half_volume_is_a_quarter_of_the_level_and_full_is_the_most() {
        let level = |percent| peak(&mixer(percent, None, &[Cue::Go]).render(TENTH)[TENTH / 2..]);
        assert!((level(50) / level(100) - 0.25).abs() < 0.001);
        assert_eq!(level(255), level(100));
    }

    #[test]
    fn neither_block_size_nor_naming_the_tune_again_changes_the_music() {
        let whole = mixer(80, Some(Tune::Bounce), &[]).render(TENTH * 5);
        let mut mixer = mixer(80, None, &[]);
        let blocks = (0..50).flat_map(|_| {
            mixer.set_music(Some(Tune::Bounce));
            mixer.render(TENTH / 10)
        });
        assert!(blocks.eq(whole));
    }

    #[test]
    fn stopped_music_dies_away() {
        let mut mixer = mixer(100, Some(Tune::Drift), &[]);
        mixer.render(TENTH);
        mixer.set_music(None);
        let ending = mixer.render(RELEASE as usize);
        assert!(peak(&ending) > 0.01 && peak(&ending[ending.len() - 5..]) < 0.002);
        assert!(!mixer.is_sounding());
    }

    #[test]
    fn a_cue_plays_once_in_a_moment_but_again_in_the_next() {
        let mut twice = mixer(100, None, &[Cue::Shot, Cue::Shot]);
        assert_eq!(twice.render(TENTH), mixer(100, None, &[Cue::Shot]).render(TENTH));
        twice.play(Cue::Shot);
        assert_eq!(twice.effects.len(), 2);
    }

    #[test]
    fn everything_at_once_is_bounded_and_does_not_clip() {
        let mut mixer = mixer(100, Some(Tune::March), Cue::VARIANTS);
        assert_eq!(mixer.effects.len(), MAX_EFFECTS);
        assert!((KNEE..CEILING).contains(&peak(&mixer.render(TENTH * 5))));
    }
}
