//! A match as it is being recorded: all of it to disk for a player, and the end of it in memory for anyone.

use std::collections::VecDeque;
use std::io;
use std::path::Path;

use arcade_protocol::World;
use arcade_protocol::codec::{Format, Payload};
use arcade_protocol::replay::{Header, Recorder, Replay};

use crate::files::Files;
use crate::shelf::Tape;

/// About half a minute of pong.
const RECENT_BLOCKS: usize = 7;

pub(crate) struct Recording {
    /// `None` once the match is over.
    recorder: Option<Recorder>,
    header: Vec<u8>,
    recent: VecDeque<Vec<u8>>,
    tape: Option<Tape>,
    has_tried_tape: bool,
    has_frames: bool,
    /// Why the tape could not be written, until the user has been told.
    pub(crate) failure: Option<io::Error>,
}

impl Recording {
    pub(super) fn new(header: &Header) -> Self {
        let mut recorder = Recorder::new(header);
        let header = recorder.take().unwrap_or_default();
        Self {
            recorder: Some(recorder),
            header,
            recent: VecDeque::new(),
            tape: None,
            has_tried_tape: false,
            has_frames: false,
            failure: None,
        }
    }

    /// The end of the match.
    pub(crate) fn recent(&self) -> Option<Replay> {
        Replay::read(&self.in_memory()).ok()
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.tape.as_ref().map(|tape| tape.path.as_path())
    }

    /// Marks the saved replay to be kept.
    pub(crate) fn keep(&mut self, files: &Files) -> io::Result<()> {
        let tape = self.tape.as_mut().ok_or(io::ErrorKind::NotFound)?;
        files.keep_replay(&tape.path, true).map(|path| tape.path = path)
    }

    /// Seats can change hands. A replay names whoever had them when play began, or when we sat down.
    pub(super) fn retitle(&mut self, header: &Header) {
        let header = Recorder::new(header).finish();
        if header != self.header && !(self.has_frames && self.has_tried_tape) {
            self.tape.take().into_iter().for_each(Tape::discard);
            (self.header, self.has_tried_tape) = (header, false);
        }
    }

    pub(super) fn save_to(&mut self, files: &Files, game: &'static str) {
        if !std::mem::replace(&mut self.has_tried_tape, true) {
            match files.new_tape(game) {
                Ok(tape) => self.tape = Some(tape),
                Err(error) => self.failure = Some(error),
            }
            self.write(&self.in_memory());
        }
    }

    pub(super) fn set_bulk(&mut self, bulk: &Payload) {
        self.recorder.iter_mut().for_each(|recorder| recorder.set_bulk(bulk));
    }

    pub(super) fn push(&mut self, world: &dyn World) {
        let Some(recorder) = &mut self.recorder else { return };
        recorder.push(world.pack(Format::Binary));
        self.has_frames = true;
        if let Some(block) = recorder.take() {
            self.store(block);
        }
    }

    pub(super) fn finish(&mut self) {
        if let Some(block) = self.recorder.take().map(Recorder::finish).filter(|block| !block.is_empty()) {
            self.store(block);
        }
        // A match that was left during its countdown has nothing to show.
        if let Some(tape) = self.tape.take_if(|_| self.recent.is_empty()) {
            tape.discard();
        }
    }

    fn in_memory(&self) -> Vec<u8> {
        std::iter::once(&self.header).chain(&self.recent).flatten().copied().collect()
    }

    fn store(&mut self, block: Vec<u8>) {
        self.write(&block);
        if self.recent.len() == RECENT_BLOCKS {
            self.recent.pop_front();
        }
        self.recent.push_back(block);
    }

    fn write(&mut self, bytes: &[u8]) {
        if let Some(Err(error)) = self.tape.as_mut().map(|tape| tape.append(bytes)) {
            (self.tape, self.failure) = (None, Some(error));
        }
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        self.finish();
    }
}
