//! The moment that decided a round, which is shown again by itself.

use std::time::Duration;

use arcade_protocol::{Contest, TICK};

use crate::playback::{Reel, SECOND};
use crate::session::Party;

pub(super) const LENGTH: Duration = Duration::from_millis(4500);
/// How long the picture goes on after the deciding blow.
const AFTERMATH_FRAMES: usize = SECOND;

pub(super) struct Moment {
    pub(super) reel: Reel,
    first_frame: usize,
}

impl Moment {
    /// `None` for someone who has not seen the round.
    pub(super) fn of(party: &Party) -> Option<Self> {
        let mut reel =
            Reel::new(party.play.as_ref().filter(|_| party.result().is_some())?.recording.recent()?)?;
        let blow = reel.highlights().pop().filter(|_| party.contest() == Contest::Versus);
        let end = blow.map_or(usize::MAX, |blow| blow.frame + AFTERMATH_FRAMES).min(reel.last_frame());
        let first_frame = end.saturating_sub(frames(LENGTH));
        reel.seek(first_frame);
        Some(Self { reel, first_frame })
    }

    /// Says whether that is another frame.
    pub(super) fn show(&mut self, elapsed: Duration) -> bool {
        let before = self.reel.frame();
        self.reel.show(self.first_frame + frames(elapsed));
        self.reel.frame() != before
    }
}

fn frames(time: Duration) -> usize {
    time.div_duration_f64(TICK) as usize
}
