//! A replay that is open, at one of its frames.

use std::path::Path;

use arcade_protocol::replay::{MAX_FILE_BYTES, Replay, ReplayError};
use arcade_protocol::{Contest, Decoder, Feat, Name, Seat, SeatView, TICKS_PER_SECOND, Teams, World};

use crate::description::{Live, Player};
use crate::games::{self, AnyView, Footage, KnownGame, Showing};
use crate::storage::Storage;
use crate::words::{Words, say};

/// In frames.
pub(crate) const SECOND: usize = TICKS_PER_SECOND as usize;
const LAST_POINT_FRAMES: std::ops::RangeInclusive<usize> = 5 * SECOND..=20 * SECOND;
/// Highlights are looked for at every so many frames, and only so far, so that opening any replay is quick.
const SEARCH_STRIDE: usize = 6;
const SEARCHED_FRAMES: usize = 3600 * SECOND;

pub(crate) struct Reel {
    pub(crate) game: &'static KnownGame,
    pub(crate) view: Box<dyn AnyView>,
    /// The state at `frame`, or the last one that could be read before it.
    pub(crate) world: Box<dyn World>,
    frame: usize,
    replay: Replay,
    decoder: Decoder,
    seats: Vec<SeatView>,
}

pub(crate) struct Highlight {
    pub(crate) frame: usize,
    pub(crate) feat: Feat,
    /// Just after it.
    pub(crate) scores: Vec<i32>,
}

impl Reel {
    /// An error is for the user to read.
    pub(crate) fn open(path: &Path, storage: Option<&dyn Storage>, words: &Words) -> Result<Self, String> {
        let file = path.display().to_string();
        let read = storage.map_or(Ok(Vec::new()), |storage| storage.read(path, MAX_FILE_BYTES as u64));
        let bytes =
            read.map_err(|error| say!(words, "replay-unreadable", file = &file, cause = error.to_string()))?;
        let replay = Replay::read(&bytes).map_err(|error| match error {
            ReplayError::NotAReplay => say!(words, "replay-foreign", file = &file),
            ReplayError::Newer(version) => say!(words, "replay-newer", file = &file, version = version),
            ReplayError::Empty => say!(words, "replay-empty", file = &file),
        })?;
        let header = replay.header();
        if games::find(&header.game).and_then(|game| game.rules.decoder(header.layout)).is_none() {
            return Err(say!(words, "replay-newer-game", file = file, game = words.game(&header.game)));
        }
        Self::new(replay).ok_or_else(|| say!(words, "replay-empty", file = file))
    }

    /// `None` if this version cannot show its first frame.
    pub(crate) fn new(mut replay: Replay) -> Option<Self> {
        let header = replay.header();
        let game = games::find(&header.game)?;
        let decoder = game.rules.decoder(header.layout)?;
        let teams = Teams::of(&header.options, header.names.len());
        let seats = Seat::all(Seat::MAX)
            .zip(&header.names)
            .map(|(seat, name)| SeatView {
                name: name.clone(),
                member: None,
                bot: false,
                team: teams.team(seat),
            })
            .collect();
        let world = world_at(&mut replay, decoder, 0)?;
        Some(Self { game, view: (game.new_view)(), world, frame: 0, replay, decoder, seats })
    }

    pub(crate) fn frame(&self) -> usize {
        self.frame
    }

    pub(crate) fn last_frame(&self) -> usize {
        self.replay.frames() - 1
    }

    pub(crate) fn name(&self, seat: Seat) -> Option<&Name> {
        self.seats.get(seat.index())?.name.as_ref()
    }

    /// Another reel of the same replay.
    pub(crate) fn copy(&self) -> Option<Self> {
        Self::new(self.replay.clone())
    }

    pub(crate) fn show(&mut self, frame: usize) {
        self.frame = frame.min(self.last_frame());
        if let Some(world) = world_at(&mut self.replay, self.decoder, self.frame) {
            self.world = world;
        }
    }

    /// A fresh view has no trail, and no sounds, left over from another moment.
    pub(crate) fn seek(&mut self, frame: usize) {
        self.view = (self.game.new_view)();
        self.show(frame);
    }

    pub(crate) fn highlights(&mut self) -> Vec<Highlight> {
        let last = self.last_frame().min(SEARCHED_FRAMES);
        let (mut highlights, mut before) = (Vec::new(), None::<Box<dyn World>>);
        for frame in (0..last).step_by(SEARCH_STRIDE).chain([last]) {
            let Some(world) =
                self.replay.frame(frame).and_then(|stored| self.decoder.state(&stored.state).ok())
            else {
                continue;
            };
            let feats = before.map(|before| world.feats_since(&*before)).unwrap_or_default();
            highlights.extend(feats.into_iter().map(|feat| Highlight { frame, feat, scores: world.tally() }));
            before = Some(world);
        }
        highlights
    }

    /// Where the stretch that leads up to `end` begins: just after the highlight before its last.
    pub(crate) fn start_of_point(highlights: &[Highlight], end: usize) -> usize {
        let mut earlier =
            highlights.iter().rev().map(|highlight| highlight.frame).filter(|&frame| frame <= end);
        let after_previous = earlier.nth(1).map_or(0, |frame| frame + SECOND);
        after_previous.clamp(
            end.saturating_sub(*LAST_POINT_FRAMES.end()),
            end.saturating_sub(*LAST_POINT_FRAMES.start()),
        )
    }

    /// The scores, with `title` beside them.
    pub(crate) fn live(&self, title: String, words: &Words) -> Live {
        let (world, scores) = (&*self.world, self.world.tally());
        let is_team = scores.len() > 1
            && (self.game.rules.info.contest)(&self.replay.header().options) == Contest::Together;
        let team: Option<i64> = is_team.then(|| scores.iter().copied().map(i64::from).sum());
        let total = team.map(|score| say!(words, "scores-team", score = score));
        let asides = vec![total.unwrap_or_default(), title, self.view.status(world, words)];
        Live { players: Player::all(&self.seats, &[], &scores), team, asides, ..Live::default() }
    }

    pub(crate) fn footage(&mut self) -> Footage<'_> {
        Footage { view: &mut *self.view, showing: Showing::of(&*self.world, &self.seats, self.frame as u32) }
    }
}

fn world_at(replay: &mut Replay, decoder: Decoder, frame: usize) -> Option<Box<dyn World>> {
    let frame = replay.frame(frame)?;
    let mut world = decoder.state(&frame.state).ok()?;
    if let Some(bulk) = &frame.bulk {
        world.attach_bulk(&*decoder.bulk(bulk).ok()?);
    }
    Some(world)
}
