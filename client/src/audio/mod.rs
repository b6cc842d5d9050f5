//! The speaker: a handle that frames talk to, and the thread behind it that does all the waiting.

mod output;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};
use std::{io, thread};

use arcade_client_core::events::{Cue, Tune};
use arcade_client_core::sound::Mixer;
use strum::VariantArray;

use self::output::Output;

const QUEUE: usize = 32;
/// A cue that has waited this long no longer belongs to what is on screen.
const STALE: Duration = Duration::from_millis(250);
/// How often a silent speaker checks that its output is still there.
const CHECK_EVERY: Duration = Duration::from_secs(1);
const RETRY_AFTER: Duration = Duration::from_secs(3);

/// Waits to see whether there is anything to play through.
pub(crate) fn try_output() -> io::Result<()> {
    Output::open().map(drop)
}

/// No call waits, and neither does dropping it: the thread ends by itself afterwards.
pub(crate) struct Speaker {
    commands: SyncSender<Command>,
    dials: Arc<Dials>,
}

impl Speaker {
    /// Starts at full volume, with no music.
    pub(crate) fn new() -> Self {
        let (speaker, playback) = Self::with_playback();
        if thread::Builder::new().name("sound".into()).spawn(|| playback.run()).is_err() {
            speaker.dials.missing.store(true, Relaxed);
        }
        speaker
    }

    pub(crate) fn play(&self, cue: Cue) {
        self.send(Command::Play(cue, Instant::now()));
    }

    /// Naming the tune that is playing does not restart it.
    pub(crate) fn set_music(&self, tune: Option<Tune>) {
        self.turn(&self.dials.tune, tune.map_or(Dials::NO_TUNE, |tune| tune as u8));
    }

    pub(crate) fn set_volume(&self, percent: u8) {
        self.turn(&self.dials.volume, percent);
    }

    /// True from a failure of the output until it is back. It is tried again every few seconds.
    pub(crate) fn is_missing(&self) -> bool {
        self.dials.missing.load(Relaxed)
    }

    fn with_playback() -> (Self, Playback) {
        let (commands, inbox) = mpsc::sync_channel(QUEUE);
        let dials =
            Arc::new(Dials { volume: 100.into(), tune: Dials::NO_TUNE.into(), missing: false.into() });
        let playback =
            Playback { inbox, dials: Arc::clone(&dials), mixer: Mixer::default(), dismissed: false };
        (Self { commands, dials }, playback)
    }

    fn turn(&self, dial: &AtomicU8, value: u8) {
        if dial.swap(value, Relaxed) != value {
            self.send(Command::ReadDials);
        }
    }

    fn send(&self, command: Command) {
        // The queue is full only when the output is stuck, and then there is nothing to hear.
        let _ = self.commands.try_send(command);
    }
}

enum Command {
    Play(Cue, Instant),
    ReadDials,
}

/// Kept out of the queue, so that a full queue can lose a cue but never a mute.
struct Dials {
    volume: AtomicU8,
    /// An index into `Tune::VARIANTS`.
    tune: AtomicU8,
    missing: AtomicBool,
}

impl Dials {
    const NO_TUNE: u8 = u8::MAX;
}

struct Playback {
    inbox: Receiver<Command>,
    dials: Arc<Dials>,
    mixer: Mixer,
    dismissed: bool,
}

impl Playback {
    fn run(mut self) {
        while !self.dismissed {
            if Output::open().and_then(|output| self.feed(output)).is_err() {
                self.dials.missing.store(true, Relaxed);
                self.mixer = Mixer::default();
                thread::sleep(RETRY_AFTER);
                self.obey(Duration::ZERO);
            }
        }
    }

    /// In silence the output stays open, so that the next cue is prompt, but it is sent nothing.
    fn feed(&mut self, mut output: Output) -> io::Result<()> {
        self.dials.missing.store(false, Relaxed);
        while !self.dismissed {
            if self.mixer.is_sounding() {
                let room = output.wait_for_room()?;
                self.obey(Duration::ZERO);
                output.write(self.mixer.render(room))?;
            } else {
                self.obey(CHECK_EVERY);
                output.catch_up()?;
            }
        }
        Ok(())
    }

    /// Waits up to `patience` for a command, then takes all that there are.
    fn obey(&mut self, patience: Duration) {
        let first = self.inbox.recv_timeout(patience);
        self.dismissed = matches!(first, Err(RecvTimeoutError::Disconnected));
        // The dials are read last, so that a cue is never judged by a volume older than itself.
        let commands: Vec<Command> = first.into_iter().chain(self.inbox.try_iter().take(QUEUE)).collect();
        self.mixer.set_volume(self.dials.volume.load(Relaxed));
        self.mixer.set_music(Tune::VARIANTS.get(usize::from(self.dials.tune.load(Relaxed))).copied());
        for command in commands {
            if let Command::Play(cue, asked) = command
                && asked.elapsed() < STALE
            {
                self.mixer.play(cue);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_queue_blocks_nobody_and_loses_no_mute() {
        let (speaker, mut playback) = Speaker::with_playback();
        speaker.set_music(Some(Tune::March));
        playback.obey(Duration::ZERO);
        assert!(playback.mixer.is_sounding());
        (0..QUEUE * 10).for_each(|_| speaker.play(Cue::Shot));
        speaker.set_volume(0);
        playback.obey(Duration::ZERO);
        assert!(!playback.mixer.is_sounding());
    }

    #[test]
    fn only_a_change_wakes_the_playback() {
        let (speaker, playback) = Speaker::with_playback();
        for _frame in 0..10 {
            speaker.set_volume(60);
            speaker.set_music(Some(Tune::Drift));
        }
        assert_eq!(playback.inbox.try_iter().count(), 2);
    }

    #[test]
    fn a_stale_cue_is_not_played() {
        let (speaker, mut playback) = Speaker::with_playback();
        speaker.send(Command::Play(Cue::Goal, Instant::now() - STALE));
        playback.obey(Duration::ZERO);
        assert!(!playback.mixer.is_sounding());
    }

    #[test]
    fn dropping_the_speaker_dismisses_the_playback() {
        let (speaker, mut playback) = Speaker::with_playback();
        drop(speaker);
        playback.obey(CHECK_EVERY);
        assert!(playback.dismissed);
    }
}
