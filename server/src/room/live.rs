//! A match under way: the game, its clock and each seat's input.

use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::codec::{CodecError, Format, Payload};
use arcade_protocol::{
    Appraisal, Buttons, Code, Contest, HEARTBEAT_TICKS, Held, Hold, Match, MemberId, Notice, Outcome, Phase,
    Rules, Seat, Seed, ServerMessage, Setup, Snapshot, TICKS_PER_SECOND, Tick,
};

use super::doubt::Doubt;
use super::exploits::{Exploit, Exploits};
use super::inputs::Inputs;
use super::lineup::Lineup;
use crate::ids::Recipient;
use crate::outbox::{Delivery, Encoded, Outbox, Topic};

const BULK_EVERY_TICKS: i64 = 12;
/// Commands that one seat may have waiting for the next tick that is played.
const WAITING_COMMANDS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hand {
    Person,
    Bot,
}

#[derive(Clone, Copy)]
pub(super) struct Pause {
    pub(super) by: MemberId,
    pub(super) until: Option<Duration>,
}

pub(super) struct Live {
    pub(super) setup: Setup,
    pub(super) lineup: Lineup,
    pub(super) pause: Option<Pause>,
    /// Why play is stopped, as people are told it.
    pub(super) hold: Option<Hold>,
    pub(super) tick: Tick,
    /// Ticks on which the rules stepped.
    pub(super) played: u32,
    /// As of the latest news. Kept so that listing the room runs none of the game's code, which could panic.
    pub(super) scores: Vec<i32>,
    /// Whether the leader has replaced what the options would have given.
    pub(super) has_own_terms: bool,
    /// Whether the room has been private at any time since the start.
    pub(super) is_private: bool,
    /// Whether it is between the two people who began it, in a game that has ratings.
    pub(super) is_rated: bool,
    /// The seats of those who were put in without being ready, until they press something.
    pub(super) unwilling: Vec<Seat>,
    /// In free play anyone can make the ticks costly, so whoever last changed anything pays for them.
    pub(super) last_editor: Option<IpAddr>,
    game: Box<dyn Match>,
    doubt: Option<Box<Doubt>>,
    contest: Contest,
    cup_round: Option<Box<CupRound>>,
    /// Of the commands that are waiting.
    waiting_work: Duration,
    level: arcade_protocol::Level,
    round: u32,
    runs_from: Option<Tick>,
    seats: Vec<LiveSeat>,
    /// Something changed between ticks that clients could not have foreseen.
    has_news: bool,
    last_news: Tick,
    bulk: Bulk,
}

struct CupRound {
    /// In ticks played.
    limit: u32,
    exploits: Exploits,
}

#[derive(Default)]
struct LiveSeat {
    inputs: Inputs,
    held: Buttons,
    /// Ticks that its present occupant did not play: a bot did, or whoever sat here before.
    stand_in_ticks: u32,
    commands: Vec<Payload>,
}

/// The edition of the game's bulk that viewers should have.
struct Bulk {
    /// `None` for a game that has no bulk.
    edition: Option<Tick>,
    revision: u32,
    encoded: Encoded,
}

impl Live {
    pub(super) fn new(rules: &Rules, setup: Setup, round: u32, countdown: u32, seed: Seed) -> Self {
        let game = rules.start(&setup, seed);
        let edition = game.world().pack_bulk(Format::Binary).map(|_| Tick(0));
        Self {
            lineup: Lineup::default(),
            doubt: None,
            pause: None,
            hold: None,
            tick: Tick(0),
            played: 0,
            scores: game.world().tally(),
            has_own_terms: false,
            is_private: false,
            is_rated: false,
            unwilling: Vec::new(),
            last_editor: None,
            contest: (rules.info.contest)(setup.options()),
            cup_round: None,
            waiting_work: Duration::ZERO,
            bulk: Bulk { edition, revision: game.world().revision(), encoded: Encoded::default() },
            game,
            level: setup.level(),
            round,
            runs_from: Some(Tick(countdown)),
            seats: (0..setup.seats()).map(|_| LiveSeat::default()).collect(),
            setup,
            has_news: true,
            last_news: Tick(0),
        }
    }

    /// It then ends after `limit` ticks of play at the latest, as it stands.
    pub(super) fn make_cup_round(&mut self, limit: u32) {
        self.cup_round = Some(Box::new(CupRound { limit, exploits: Exploits::new(self.game.world()) }));
    }

    pub(super) fn seconds_left(&self) -> Option<u32> {
        Some(self.cup_round.as_ref()?.limit.saturating_sub(self.played).div_ceil(TICKS_PER_SECOND))
    }

    pub(super) fn exploit(&self, seat: Seat) -> Exploit {
        self.cup_round.as_ref().map(|round| round.exploits.of(seat)).unwrap_or_default()
    }

    pub(super) fn phase(&self) -> Phase {
        match self.runs_from {
            None => Phase::Paused,
            Some(start) if self.tick < start => Phase::Countdown,
            Some(_) => Phase::Playing,
        }
    }

    pub(super) fn stop(&mut self) {
        self.has_news |= self.runs_from.take().is_some();
    }

    pub(super) fn run_after(&mut self, countdown: u32) {
        self.has_news |= self.runs_from.is_none();
        self.runs_from.get_or_insert(self.tick + countdown);
    }

    pub(super) fn doubt(&mut self, id: MemberId, heard: Duration) {
        self.doubt.get_or_insert_with(|| Box::new(Doubt::new(&*self.game))).add(id, heard);
    }

    /// For someone who has been heard again, or who is `away`. What was played without them is then taken back.
    pub(super) fn end_doubt(&mut self, id: MemberId, is_away: bool) {
        if let Some(doubt) = &mut self.doubt
            && doubt.remove(id)
            && is_away
        {
            (self.game, self.has_news) = (doubt.checkpoint(), true);
            self.scores = self.tally();
        }
        self.doubt.take_if(|doubt| doubt.is_over());
    }

    /// After a tick: whoever has been silent for too long for its point to stand.
    pub(super) fn missed_player(&mut self, now: Duration) -> Option<MemberId> {
        self.doubt.as_mut()?.judge(&*self.game, now)
    }

    /// What people have built, as a command that `rebuild` takes.
    pub(super) fn work(&self) -> Option<Payload> {
        self.game.restoration()
    }

    pub(super) fn rebuild(&mut self, work: &Payload) {
        if let Err(error) = self.game.obey(Seat(0), work) {
            tracing::warn!("what was built in a saved room is damaged: {error}");
        }
    }

    pub(super) fn counts_for_ratings(&self) -> bool {
        self.is_rated && self.unwilling.is_empty()
    }

    pub(super) fn take_input(&mut self, seat: Seat, buttons: Buttons, stamp: Option<Tick>) {
        self.unwilling.retain(|&other| other != seat || buttons == Buttons::default());
        if let Some(seat) = self.seats.get_mut(seat.index()) {
            seat.inputs.push(self.tick + 1, buttons, stamp);
        }
    }

    pub(super) fn appraise(&self, command: &Payload) -> Result<Appraisal, Notice> {
        self.game.appraise(command).map_err(malformed)
    }

    pub(super) fn take_command(
        &mut self,
        seat: Seat,
        command: &Payload,
        work: Duration,
    ) -> Result<(), Notice> {
        if self.phase() == Phase::Playing {
            self.has_news = true;
            return self.game.obey(seat, command).map_err(malformed);
        }
        let seat = self.seats.get_mut(seat.index()).filter(|seat| seat.commands.len() < WAITING_COMMANDS);
        seat.ok_or(Code::NotNow)?.commands.push(self.game.vet(command).map_err(malformed)?);
        self.waiting_work += work;
        Ok(())
    }

    /// Of the next tick, without sending it.
    pub(super) fn tick_work(&self, hands: &[Hand; Seat::MAX]) -> Duration {
        let packing = if self.is_bulk_due(self.tick + 1) { self.bulk_work() } else { Duration::ZERO };
        if self.runs_from.is_none_or(|start| self.tick + 1 < start) {
            return packing;
        }
        let mut bots = Seat::all(self.seats.len()).filter(|seat| hands[seat.index()] == Hand::Bot);
        self.game.tick_work(&mut bots, self.level) + self.waiting_work + packing
    }

    pub(super) fn bulk_work(&self) -> Duration {
        self.game.bulk_work()
    }

    pub(super) fn release(&mut self, seat: Seat) {
        if let Some(seat) = self.seats.get_mut(seat.index()) {
            seat.inputs = Inputs::default();
        }
    }

    pub(super) fn hand_over(&mut self, seats: &[Seat]) {
        for (_, seat) in Seat::all(Seat::MAX).zip(&mut self.seats).filter(|(id, _)| seats.contains(id)) {
            seat.stand_in_ticks = self.played;
        }
    }

    /// Moves on by one tick. Says whether clients that step the rules need a snapshot of it.
    pub(super) fn tick(&mut self, hands: &[Hand; Seat::MAX]) -> bool {
        self.tick = self.tick + 1;
        let is_playing = self.phase() == Phase::Playing;
        let is_bulk_due = self.is_bulk_due(self.tick);
        let mut is_news = std::mem::take(&mut self.has_news);
        let mut held = [Buttons::NONE; Seat::MAX];
        for (id, seat) in Seat::all(Seat::MAX).zip(&mut self.seats) {
            let mut buttons = seat.inputs.due(self.tick);
            if is_playing && hands[id.index()] == Hand::Bot {
                buttons = self.game.world().bot_buttons(id, self.level);
                is_news |= self.game.obey_bot(id, self.level);
                seat.stand_in_ticks += 1;
            }
            if is_playing {
                is_news |=
                    seat.commands.drain(..).filter(|command| self.game.obey(id, command).is_ok()).count() > 0;
            }
            is_news |= std::mem::replace(&mut seat.held, buttons) != buttons;
            held[id.index()] = buttons;
        }
        if is_playing {
            is_news |= self.game.play(&held);
            (self.played, self.waiting_work) = (self.played + 1, Duration::ZERO);
            if let Some(round) =
                self.cup_round.as_mut().filter(|_| self.played.is_multiple_of(HEARTBEAT_TICKS))
            {
                round.exploits.observe(self.game.world());
            }
        }
        is_news |= self.renew_bulk(is_bulk_due) || self.tick - self.last_news >= HEARTBEAT_TICKS.into();
        if is_news {
            (self.last_news, self.scores) = (self.tick, self.tally());
        }
        is_news
    }

    pub(super) fn tally(&self) -> Vec<i32> {
        self.game.world().tally()
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        let as_it_stands = || match self.contest {
            Contest::Versus => Outcome::by_score(&self.tally()),
            Contest::Together | Contest::FreePlay => Outcome::default(),
        };
        let is_out_of_time = self.cup_round.as_ref().is_some_and(|round| self.played >= round.limit);
        self.game.world().verdict().or_else(|| is_out_of_time.then(as_it_stands))
    }

    pub(super) fn was_mostly_minded(&self, seat: Seat) -> bool {
        self.seats.get(seat.index()).is_some_and(|seat| seat.stand_in_ticks > self.played / 2)
    }

    /// A bot that minds a seat through a short drop does not spoil its owner's high score.
    pub(super) fn was_mostly_played_by_hand(&self, seat: Seat) -> bool {
        self.seats.get(seat.index()).is_some_and(|seat| seat.stand_in_ticks <= self.played / 10)
    }

    pub(super) fn snapshot(&self, format: Format) -> ServerMessage {
        let seats =
            self.seats.iter().map(|seat| Held { buttons: seat.held, ..seat.inputs.report() }).collect();
        let state = self.game.world().pack(format);
        ServerMessage::Snapshot(Snapshot {
            round: self.round,
            tick: self.tick,
            runs_from: self.runs_from,
            seats,
            state,
        })
    }

    pub(super) fn bulk_edition(&self) -> Option<Tick> {
        self.bulk.edition
    }

    pub(super) fn send_bulk(&mut self, to: Recipient, out: &mut Outbox) {
        let bulk = || self.game.world().pack_bulk(to.format).unwrap_or(Payload::Binary(Vec::new()));
        let message = || ServerMessage::Bulk { round: self.round, bulk: bulk() };
        out.send_shared(to, Delivery::State(Topic::Bulk), &mut self.bulk.encoded, message);
    }

    /// Goes by the state before `tick`, so that the work is known, and paid for, in advance.
    fn is_bulk_due(&self, tick: Tick) -> bool {
        self.bulk.edition.is_some_and(|edition| tick - edition >= BULK_EVERY_TICKS) && self.has_bulk_changed()
    }

    fn has_bulk_changed(&self) -> bool {
        self.game.world().revision() != self.bulk.revision
    }

    fn renew_bulk(&mut self, is_due: bool) -> bool {
        let is_due =
            is_due || (self.bulk.edition.is_some() && self.has_bulk_changed() && self.outcome().is_some());
        if is_due {
            let revision = self.game.world().revision();
            self.bulk = Bulk { edition: Some(self.tick), revision, encoded: Encoded::default() };
        }
        is_due
    }
}

fn malformed(error: CodecError) -> Notice {
    Code::Malformed.with("cause", error)
}
