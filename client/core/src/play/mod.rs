//! One match as this client follows it, from a seat or from the stands.
//!
//! It is given the room's view, snapshots and keys, and gives back the messages to send.

mod controls;
mod recording;

use std::time::Duration;

use arcade_protocol::codec::{CodecError, Payload};
use arcade_protocol::datagram::Arrivals;
use arcade_protocol::replay::Header;
use arcade_protocol::{
    ACK_EVERY_SNAPSHOTS, ClientMessage, RoomView, Seat, SeatView, Snapshot, TICKS_PER_SECOND, Tick,
};

use self::controls::Controls;
pub(crate) use self::controls::Keyboard;
use self::recording::Recording;
use crate::events::{Cue, Gesture, Key, Role, Stroke};
use crate::games::{AnyView, Cast, Deed, Footage, KnownGame, Showing, Viewer, Work};
use crate::netcode::{Confirmed, Moment, Playout, Predictor, Remote, Transcript};
use crate::storage::Storage;
use crate::words::Words;

/// The window also counts snapshots that were skipped on the way, so counting alone could leave it shut.
const ACK_WITHIN: Duration = Duration::from_secs(1);
/// The longest that the server lets pass between snapshots.
const SNAPSHOT_TICKS: i64 = 6;

pub(crate) struct Play {
    pub(crate) view: Box<dyn AnyView>,
    /// As they were while the match was on. The room reseats people as soon as it ends.
    pub(crate) seats: Vec<SeatView>,
    pub(crate) own: Vec<Seat>,
    pub(crate) recording: Recording,
    /// Guesses that turned out visibly wrong.
    pub(crate) corrections: u32,
    /// The score to beat, if it has been asked for and there is one.
    pub(crate) record: Option<i32>,
    /// Whether we have seats, and all of them are out of the round.
    pub(crate) is_out: bool,
    game: &'static KnownGame,
    role: Role,
    round: u32,
    is_over: bool,
    has_given_work: bool,
    confirmed: Confirmed,
    transcript: Transcript,
    arrivals: Option<Arrivals>,
    /// `None` until there is a snapshot to start from.
    pace: Option<Pace>,
    controls: Controls,
    /// Whether a key has just started something that should show without waiting for the next tick.
    is_hurried: bool,
    /// Whether one of our seats has dealt or taken a blow since that was last asked, and whether one is striking now.
    has_hit: bool,
    is_striking: bool,
    commands: Vec<Payload>,
    unacknowledged: u32,
    acknowledged_at: Duration,
    counted: Option<u32>,
    /// The frame last asked for, and whether it was frozen.
    drawn: Option<(u32, bool)>,
    /// The newest confirmed tick, and the one that was shown when it came.
    heard: (Tick, Tick),
    /// The tick after the one that is shown, and how much of the way there the picture is.
    next: Option<(Moment, f32)>,
}

enum Pace {
    Ahead(Predictor),
    Behind(Playout),
    /// For a pad, which shows nothing.
    Blind(Remote),
}

impl Play {
    /// `opening` is sent as soon as there is a seat to send it from.
    pub(crate) fn new(room: &RoomView, game: &'static KnownGame, role: Role, opening: Vec<Payload>) -> Self {
        Self {
            view: (game.new_view)(),
            seats: Vec::new(),
            own: Vec::new(),
            recording: Recording::new(game.name(), &header(room)),
            corrections: 0,
            record: None,
            is_out: false,
            game,
            role,
            round: room.round,
            is_over: false,
            has_given_work: false,
            confirmed: Confirmed::new(game.rules),
            transcript: Transcript::default(),
            arrivals: None,
            pace: None,
            controls: Controls::default(),
            is_hurried: false,
            has_hit: false,
            is_striking: false,
            commands: opening,
            unacknowledged: 0,
            acknowledged_at: Duration::ZERO,
            counted: None,
            drawn: None,
            heard: (Tick(0), Tick(0)),
            next: None,
        }
    }

    /// Keeps up with who sits where, and with the end of the match.
    pub(crate) fn follow(&mut self, room: &RoomView, own: Vec<Seat>, saves_replays: bool) {
        if !room.phase.is_live() {
            (self.is_over, self.pace) = (true, None);
            return self.finish_recording();
        }
        self.seats.clone_from(&room.seats);
        self.recording.retitle(&header(room));
        if self.own != own {
            self.own = own;
            self.resynchronise();
        }
        if saves_replays {
            self.recording.allow_saving(!self.own.is_empty());
        }
    }

    pub(crate) fn take_role(&mut self, role: Role) {
        self.role = role;
        self.resynchronise();
    }

    pub(crate) fn finish_recording(&mut self) {
        self.transcript.finish(|state| self.recording.push(state));
        self.recording.finish();
    }

    /// `None` while datagrams are of no use: before the first snapshot, after the last, and in a game with bulk,
    /// whose inputs, commands and snapshots must keep their order.
    pub(crate) fn arrivals(&self) -> Option<Arrivals> {
        self.arrivals.filter(|_| !self.is_over && !self.confirmed.has_bulk())
    }

    /// Starts again from the next snapshot, with nothing held.
    pub(crate) fn resynchronise(&mut self) {
        self.pace = None;
        self.let_go();
    }

    /// The same on a new connection. No release was missed meanwhile, so a key that is down stays down.
    pub(crate) fn rejoin(&mut self) {
        self.pace = None;
    }

    pub(crate) fn let_go(&mut self) {
        self.controls = Controls::default();
    }

    pub(crate) fn holds_nothing(&self) -> bool {
        self.controls.holds_nothing()
    }

    pub(crate) fn take_record(&mut self, round: u32, record: Option<i32>) {
        if round == self.round {
            self.record = record;
        }
    }

    pub(crate) fn take_bulk(&mut self, round: u32, bulk: &Payload) -> Result<(), CodecError> {
        if round == self.round {
            self.confirmed.take_bulk(bulk)?;
            self.recording.set_bulk(bulk);
        }
        Ok(())
    }

    /// `previous` is for a datagram: the tick of the snapshot that was sent before it.
    pub(crate) fn take_snapshot(
        &mut self,
        now: Duration,
        snapshot: &Snapshot,
        previous: Option<Tick>,
        round_trip: Duration,
    ) -> Result<(), CodecError> {
        if snapshot.round != self.round || self.is_over {
            return Ok(());
        }
        let moment = self.confirmed.decode(snapshot)?;
        self.arrivals.get_or_insert(Arrivals::new(self.round)).add(moment.tick);
        self.transcript.take(moment.clone(), previous, |state| self.recording.push(state));
        if !self.confirmed.is_news(moment.tick) {
            return Ok(());
        }
        if let Some(before) = self.confirmed.latest.as_ref().filter(|_| !self.own.is_empty()) {
            let feats = moment.world.feats_since(&*before.world);
            self.has_hit |= feats.iter().any(|feat| self.own.iter().any(|&seat| feat.involves(seat)));
        }
        let between = self.confirmed.take(moment);
        let Some(newest) = &self.confirmed.latest else { return Ok(()) };
        self.unacknowledged += 1;
        match &mut self.pace {
            Some(Pace::Ahead(predictor)) => {
                let (before, after) =
                    (predictor.correct(newest, &snapshot.seats, round_trip), &predictor.shown);
                self.corrections += u32::from(self.view.correct(&*before.world, &*after.world, after.tick.0));
            }
            Some(Pace::Behind(playout)) => playout.take(now, between, newest),
            Some(Pace::Blind(_)) => {}
            pace @ None if self.own.is_empty() => {
                *pace = Some(Pace::Behind(Playout::new(now, newest, self.role == Role::Screen)));
            }
            pace @ None if self.role == Role::Pad => *pace = Some(Pace::Blind(Remote::default())),
            pace @ None => {
                *pace = Some(Pace::Ahead(Predictor::new(now, self.own.clone(), newest, round_trip)));
            }
        }
        Ok(())
    }

    /// Plays whatever ticks are due. Says whether there is a new frame to show.
    pub(crate) fn advance(&mut self, now: Duration, outbox: &mut Vec<ClientMessage>) -> bool {
        let Some(latest) = &self.confirmed.latest else { return false };
        self.is_out = !self.own.is_empty() && self.own.iter().all(|&seat| latest.world.has_put_out(seat));
        let viewpoint = if self.role == Role::Pad { &[][..] } else { &self.own };
        let mut sample = |shown: &_| self.controls.sample(&*self.view, shown, viewpoint, &self.own);
        let is_hurried = std::mem::take(&mut self.is_hurried);
        match &mut self.pace {
            Some(Pace::Ahead(predictor)) => {
                for input in predictor.advance(now, is_hurried, sample) {
                    outbox.push(input);
                    (self.unacknowledged, self.acknowledged_at) = (0, now);
                }
            }
            Some(Pace::Behind(playout)) => playout.advance(now, |expected, came| {
                self.view.correct(&*expected.world, &*came.world, came.tick.0);
            }),
            Some(Pace::Blind(remote)) => {
                let steer = |&seat| remote.advance(now, is_hurried, seat, || sample(&*latest.world)[0]);
                outbox.extend(self.own.first().and_then(steer));
            }
            None => {}
        }
        let enough = if now < self.acknowledged_at + ACK_WITHIN { ACK_EVERY_SNAPSHOTS } else { 1 };
        if self.unacknowledged >= enough {
            (self.unacknowledged, self.acknowledged_at) = (0, now);
            outbox.push(ClientMessage::Ack { seen: latest.tick });
        }
        let seat = self.own.first().copied();
        outbox.extend(
            self.commands
                .drain(..)
                .filter_map(|command| Some(ClientMessage::Command { seat: seat?, command })),
        );
        let is_waiting = self.predictor().is_some_and(Predictor::waits_for_server);
        let shown = self.moments().map(|(shown, _)| (shown.tick.0 / self.game.ticks_per_frame, is_waiting));
        std::mem::replace(&mut self.drawn, shown) != shown
    }

    pub(crate) fn has_frame(&self) -> bool {
        self.drawn.is_some()
    }

    pub(crate) fn deadline(&self) -> Option<Duration> {
        Some(match self.pace.as_ref()? {
            Pace::Ahead(predictor) => predictor.deadline(),
            Pace::Behind(playout) => playout.deadline(),
            Pace::Blind(remote) => remote.deadline(),
        })
    }

    /// Says whether the key is one of the game's controls.
    pub(crate) fn stroke(&mut self, key: Key, stroke: Stroke, keyboard: Keyboard) -> bool {
        let is_new = self.controls.stroke(key, stroke, keyboard, self.game, self.own.len());
        // A pad has no picture for a release to be in step with.
        self.is_hurried |= is_new == Some(true) || (self.role == Role::Pad && stroke == Stroke::Release);
        is_new.is_some()
    }

    /// Offers something to the game's view. `None` if it was not wanted; otherwise any message for the user.
    pub(crate) fn offer(
        &mut self,
        deed: Deed<'_>,
        storage: Option<&dyn Storage>,
        words: &Words,
    ) -> Option<Option<String>> {
        let (shown, _) = moments(&self.pace, &self.confirmed)?;
        // The server keeps only a few commands while play is stopped, and a moving mouse would make many.
        let is_early = !shown.is_running() && matches!(deed, Deed::Point(Gesture::Move | Gesture::Drag, _));
        let viewer = Viewer { seat: self.own.first().copied(), storage, words };
        let answer = if is_early { None } else { self.view.handle(deed, &*shown.world, &viewer) };
        let (commands, message) = match (answer, deed) {
            (Some(answer), _) => answer,
            (None, Deed::Point(Gesture::Move | Gesture::Drag | Gesture::Click, at)) => {
                let buttons = viewer.seat.and_then(|seat| self.view.chase(&*shown.world, seat, at));
                self.is_hurried |= self.controls.aim(at, buttons);
                return Some(None);
            }
            (None, _) => return None,
        };
        self.commands.extend(commands);
        Some(message)
    }

    pub(crate) fn new_cues(&mut self) -> Vec<Cue> {
        let countdown = self.countdown();
        let Some((shown, confirmed)) = moments(&self.pace, &self.confirmed) else { return Vec::new() };
        let mut cues = self.view.new_cues(&*shown.world, &*confirmed.world);
        match (std::mem::replace(&mut self.counted, countdown), countdown) {
            (before, Some(now)) if before.is_none_or(|before| now < before) => cues.push(Cue::Count),
            (Some(1), None) if shown.is_running() => cues.push(Cue::Go),
            _ => {}
        }
        cues
    }

    /// Says whether one of our seats has dealt or taken a blow, once for each time.
    pub(crate) fn take_hit(&mut self) -> bool {
        let strikes =
            |(shown, _): (&Moment, _)| self.own.iter().any(|&it| self.view.strikes(&*shown.world, it));
        let is_striking = self.moments().is_some_and(strikes);
        let was_striking = std::mem::replace(&mut self.is_striking, is_striking);
        std::mem::take(&mut self.has_hit) || (is_striking && !was_striking)
    }

    /// The seconds until play starts or goes on.
    pub(crate) fn countdown(&self) -> Option<u32> {
        let (shown, _) = self.moments()?;
        let ticks = u32::try_from(shown.runs_from? - shown.tick).ok().filter(|&ticks| ticks > 0)?;
        Some(ticks.div_ceil(TICKS_PER_SECOND))
    }

    /// What is on the screen, and what has certainly happened by then.
    pub(crate) fn moments(&self) -> Option<(&Moment, &Moment)> {
        moments(&self.pace, &self.confirmed)
    }

    /// What the user has had a hand in making, and would lose with this match.
    pub(crate) fn work(&self) -> Option<Work> {
        self.view.work(&*self.confirmed.latest.as_ref().filter(|_| !self.own.is_empty())?.world)
    }

    pub(crate) fn take_work(&mut self) -> Option<Work> {
        self.work().filter(|_| !std::mem::replace(&mut self.has_given_work, true))
    }

    pub(crate) fn is_victory(&self) -> bool {
        self.confirmed.latest.as_ref().is_some_and(|last| self.view.is_victory(&*last.world))
    }

    pub(crate) fn progress(&self, words: &Words) -> Option<String> {
        self.view.progress(&*self.confirmed.latest.as_ref()?.world, words)
    }

    pub(crate) fn predictor(&self) -> Option<&Predictor> {
        if let Some(Pace::Ahead(predictor)) = &self.pace { Some(predictor) } else { None }
    }

    /// For a screen that shows frames at a rate of its own: makes the next one fall where it does between two ticks.
    /// Says whether anything is moving.
    pub(crate) fn glide(&mut self, now: Duration) -> bool {
        let progress = match &self.pace {
            Some(Pace::Ahead(predictor)) => predictor.progress(now),
            Some(Pace::Behind(playout)) => playout.progress(now),
            Some(Pace::Blind(_)) | None => None,
        };
        let shown = self.moments().map(|(shown, _)| shown).filter(|shown| shown.is_running());
        let next = shown.zip(progress).filter(|_| self.game.ticks_per_frame == 1);
        self.next = next.map(|(shown, progress)| (shown.next(), progress));
        self.next.is_some()
    }

    pub(crate) fn footage(&mut self) -> Option<Footage<'_>> {
        let (shown, confirmed) = moments(&self.pace, &self.confirmed)?;
        if self.heard.0 != confirmed.tick {
            self.heard = (confirmed.tick, shown.tick);
        }
        let unconfirmed =
            if shown.is_running() { (shown.tick - self.heard.1).clamp(0, SNAPSHOT_TICKS) } else { 0 };
        let cast = Cast {
            seats: &self.seats,
            own: &self.own,
            frame: shown.tick.0,
            unconfirmed: unconfirmed as u32,
            is_big: self.role == Role::Screen,
        };
        let next = self.next.as_ref().filter(|(next, _)| next.tick == shown.tick + 1);
        let next = next.map(|(next, progress)| (&*next.world, *progress));
        let showing = Showing { shown: &*shown.world, confirmed: &*confirmed.world, cast, next };
        Some(Footage { view: &mut *self.view, showing })
    }
}

fn header(room: &RoomView) -> Header {
    let names = room.seats.iter().map(|seat| seat.name.clone()).collect();
    Header { game: room.game.clone(), layout: room.layout, options: room.options.clone(), names }
}

fn moments<'a>(pace: &'a Option<Pace>, confirmed: &'a Confirmed) -> Option<(&'a Moment, &'a Moment)> {
    let latest = confirmed.latest.as_ref()?;
    Some(match pace {
        Some(Pace::Ahead(predictor)) => (&predictor.shown, latest),
        Some(Pace::Behind(playout)) => (&playout.shown, &playout.shown),
        Some(Pace::Blind(_)) | None => (latest, latest),
    })
}
