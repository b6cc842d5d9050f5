//! A match as it is being recorded: to disk for a player, and in memory for a spectator until they ask to keep it.

use std::collections::VecDeque;

use arcade_protocol::codec::Payload;
use arcade_protocol::replay::{Header, Recorder, Replay};

use crate::events::ReplayWrite;

/// About half a minute of pong.
const RECENT_BLOCKS: usize = 7;
/// What a spectator who has files holds on to, which is hours of most games.
const WATCHED_BYTES: usize = 16 << 20;

pub(crate) struct Recording {
    /// For the driver, oldest first.
    pub(crate) writes: VecDeque<ReplayWrite>,
    /// Whether the driver has said that it could not write.
    pub(crate) has_failed: bool,
    game: &'static str,
    /// `None` once the match is over.
    recorder: Option<Recorder>,
    header: Vec<u8>,
    recent: VecDeque<Vec<u8>>,
    recent_bytes: usize,
    may_save: bool,
    is_saving: bool,
    has_frames: bool,
}

impl Recording {
    pub(super) fn new(game: &'static str, header: &Header) -> Self {
        let mut recorder = Recorder::new(header);
        Self {
            writes: VecDeque::new(),
            has_failed: false,
            game,
            header: recorder.take().unwrap_or_default(),
            recorder: Some(recorder),
            recent: VecDeque::new(),
            recent_bytes: 0,
            may_save: false,
            is_saving: false,
            has_frames: false,
        }
    }

    /// The end of the match.
    pub(crate) fn recent(&self) -> Option<Replay> {
        Replay::read(&self.in_memory(RECENT_BLOCKS)).ok()
    }

    pub(crate) fn can_be_kept(&self) -> bool {
        self.may_save && self.has_frames && !self.has_failed
    }

    pub(crate) fn keep(&mut self) {
        if self.can_be_kept() {
            self.start_saving();
            self.writes.push_back(ReplayWrite::Keep);
        }
    }

    /// Writes what is left.
    pub(crate) fn finish(&mut self) {
        if let Some(block) = self.recorder.take().map(Recorder::finish).filter(|block| !block.is_empty()) {
            self.store(block);
        }
        // A match that was left during its countdown has nothing to show.
        if self.recent.is_empty() {
            self.discard();
        }
    }

    /// Seats can change hands. A replay names whoever had them when play began, or when we sat down.
    pub(super) fn retitle(&mut self, header: &Header) {
        let header = Recorder::new(header).finish();
        if header != self.header && !(self.has_frames && self.is_saving) {
            self.discard();
            self.header = header;
        }
    }

    pub(super) fn allow_saving(&mut self, starts_now: bool) {
        self.may_save = true;
        if starts_now {
            self.start_saving();
        }
    }

    fn start_saving(&mut self) {
        if !self.is_saving {
            (self.is_saving, self.has_failed) = (true, false);
            self.writes.extend([
                ReplayWrite::Start { game: self.game },
                ReplayWrite::Append(self.in_memory(usize::MAX)),
            ]);
        }
    }

    pub(super) fn set_bulk(&mut self, bulk: &Payload) {
        self.recorder.iter_mut().for_each(|recorder| recorder.set_bulk(bulk));
    }

    pub(super) fn push(&mut self, state: Payload) {
        let Some(recorder) = &mut self.recorder else { return };
        recorder.push(state);
        self.has_frames = true;
        if let Some(block) = recorder.take() {
            self.store(block);
        }
    }

    fn in_memory(&self, blocks: usize) -> Vec<u8> {
        let last = self.recent.iter().skip(self.recent.len().saturating_sub(blocks));
        std::iter::once(&self.header).chain(last).flatten().copied().collect()
    }

    fn store(&mut self, block: Vec<u8>) {
        self.writes.extend(self.is_saving.then(|| ReplayWrite::Append(block.clone())));
        self.recent_bytes += block.len();
        self.recent.push_back(block);
        let spare = if self.may_save && !self.is_saving { WATCHED_BYTES } else { 0 };
        while self.recent.len() > RECENT_BLOCKS && self.recent_bytes > spare {
            self.recent_bytes -= self.recent.pop_front().map_or(0, |oldest| oldest.len());
        }
    }

    fn discard(&mut self) {
        self.writes.extend(std::mem::take(&mut self.is_saving).then_some(ReplayWrite::Discard));
    }
}
