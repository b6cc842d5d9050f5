//! What should be heard, and whether through the speaker or the terminal's bell.

use std::collections::VecDeque;
use std::time::Duration;

use crate::events::{Cue, Effect, Tune};
use crate::settings::Settings;

const BELL_GAP: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(crate) struct Jukebox {
    pub(crate) is_muted: bool,
    pub(crate) has_no_audio: bool,
    /// Whether the next frame rings the bell.
    pub(crate) rings: bool,
    /// Whether the user has dealt or taken a blow since the driver last asked, with sound or without.
    pub(crate) has_hit: bool,
    cues: Vec<Cue>,
    next_bell: Duration,
    /// The volume and the music as the speaker has them.
    sent: (u8, Option<Tune>),
}

impl Jukebox {
    pub(crate) fn play(&mut self, cue: Cue) {
        self.cues.push(cue);
    }

    /// The bell rings even when there is audio: it is what makes a hidden window ask for attention.
    pub(crate) fn call(&mut self) {
        self.play(Cue::YourTurn);
        self.rings |= !self.is_muted;
    }

    pub(crate) fn flush(
        &mut self,
        now: Duration,
        tune: Option<Tune>,
        is_silent: bool,
        settings: &Settings,
        effects: &mut VecDeque<Effect>,
    ) {
        let (has_sound, has_music) = (settings.sound, settings.music);
        let volume =
            if self.is_muted || is_silent || !(has_sound || has_music) { 0 } else { settings.volume.0 };
        let music = tune.filter(|_| has_music && volume > 0);
        self.cues.retain(|_| has_sound && volume > 0);
        // The speaker stays closed until there is something to hear.
        let is_needed = self.sent.0 > 0 || music.is_some() || !self.cues.is_empty();
        if is_needed && std::mem::replace(&mut self.sent, (volume, music)) != (volume, music) {
            effects.push_back(Effect::Sound { volume, music });
        }
        let matters = |cue: &Cue| {
            matches!(cue, Cue::Goal | Cue::Hit | Cue::Explosion | Cue::Crash | Cue::Win | Cue::GameOver)
        };
        if self.has_no_audio && now >= self.next_bell && self.cues.iter().any(matters) {
            (self.rings, self.next_bell) = (true, now + BELL_GAP);
        }
        effects.extend(self.cues.drain(..).map(Effect::Cue));
    }
}
