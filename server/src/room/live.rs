//! A match under way: the game, its clock and each seat's input.

use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::codec::{CodecError, Format, Payload};
use arcade_protocol::{
    Buttons, Code, Contest, Dice, HEARTBEAT_TICKS, Held, Match, MemberId, Notice, Outcome, Phase, Rules,
    Seat, Seed, ServerMessage, Setup, Snapshot, TICKS_PER_SECOND, Tick,
};

use super::doubt::Doubt;
use super::exploits::{Exploit, Exploits};
use super::inputs::Inputs;
use super::lineup::Lineup;
use super::members::Member;
use super::occupant::Occupant;
use super::party::Party;
use super::pauses::Pauses;
use super::plan::Plan;
use crate::fairness::{Payer, Work};
use crate::identity::Recipient;
use crate::outbox::{Delivery, Encoded, Outbox, Topic};

const COUNTDOWN_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// Someone who plays alone knows when they press the key, and needs less warning.
const LONE_RESUME_TICKS: u32 = TICKS_PER_SECOND;
const KEEP_WORK_EVERY_TICKS: u32 = 2 * TICKS_PER_SECOND;
const BULK_EVERY_TICKS: i64 = 12;
/// A bulk that has been left alone for this much play needs a command or a key to set it going again.
const COSTLY_FOR_TICKS: u32 = 4 * TICKS_PER_SECOND;
/// Commands that one seat may have waiting for the next tick that is played.
const WAITING_COMMANDS: usize = 8;
/// How many ticks are played in the time of one, while a round is skipped.
const SKIPPING_SPEED: usize = 24;
const WARNING_SECONDS: u32 = 15;

pub(super) struct Live {
    pub(super) rules: &'static Rules,
    pub(super) setup: Setup,
    pub(super) contest: Contest,
    pub(super) round: u32,
    pub(super) lineup: Lineup,
    pub(super) pauses: Pauses,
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
    /// In free play anyone can make the ticks costly, so whoever last changed anything pays for them.
    pub(super) last_editor: Option<IpAddr>,
    game: Box<dyn Match>,
    doubt: Option<Box<Doubt>>,
    cup_round: Option<Box<CupRound>>,
    level: arcade_protocol::Level,
    runs_from: Option<Tick>,
    seats: Vec<LiveSeat>,
    /// Commands that came while play stood still, each with who pays for it.
    waiting: Vec<(Seat, Payload, Payer)>,
    /// Something changed between ticks that clients could not have foreseen.
    has_news: bool,
    last_news: Tick,
    is_skipping: bool,
    bulk: Option<Box<Bulk>>,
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
    /// Kept here because looking members up on every tick misses the CPU's cache.
    is_played_by_bot: bool,
    /// For someone who was put in without being ready, until they press something.
    is_unwilling: bool,
    /// Ticks that its present occupant did not play: a bot did, or whoever sat here before.
    stand_in_ticks: u32,
}

#[derive(Default)]
struct Bulk {
    /// The one that viewers should have, with the game's revision that it shows.
    edition: Tick,
    revision: u32,
    encoded: Encoded,
    /// When it was last worked on, in ticks played.
    worked_at: u32,
}

impl Live {
    pub(super) fn new(plan: &mut Plan, party: &Party, round: u32, dice: &mut Dice) -> Self {
        let (rules, setup) = (plan.rules, plan.setup.with_seats(party.seating.seats().len()));
        let setup = setup.drawn(&rules.info, dice);
        plan.setup.cup_points.clear();
        let mut game = rules.start(&setup, Seed(dice.bytes()));
        if let Some(Err(error)) = plan.work.take().map(|work| game.obey(Seat(0), &work)) {
            tracing::warn!("what was built in a saved room is damaged: {error}");
        }
        let is_person = |&id: &MemberId| party.members.get(id).is_some_and(|member| !member.is_program);
        let seat = |occupant: &Occupant| LiveSeat {
            is_unwilling: matches!(*occupant, Occupant::Member(id) if !party.is_willing(id)),
            ..LiveSeat::default()
        };
        let bulk = || Box::new(Bulk { revision: game.world().revision(), ..Bulk::default() });
        Self {
            rules,
            contest: plan.contest,
            round,
            lineup: Lineup::default(),
            pauses: Pauses::default(),
            tick: Tick(0),
            played: 0,
            scores: game.world().tally(),
            has_own_terms: false,
            is_private: false,
            is_rated: rules.info.rated && party.seating.seated().filter(is_person).count() == 2,
            last_editor: None,
            bulk: game.world().has_bulk().then(bulk),
            game,
            doubt: None,
            cup_round: None,
            level: setup.level(),
            runs_from: Some(Tick(COUNTDOWN_TICKS)),
            seats: party.seating.seats().iter().map(seat).collect(),
            waiting: Vec::new(),
            setup,
            has_news: true,
            last_news: Tick(0),
            is_skipping: false,
        }
    }

    /// It then ends after `limit` ticks of play at the latest, as it stands.
    pub(super) fn make_cup_round(&mut self, limit: u32) {
        self.cup_round = Some(Box::new(CupRound { limit, exploits: Exploits::new(self.game.world()) }));
    }

    pub(super) fn is_cup_round(&self) -> bool {
        self.cup_round.is_some()
    }

    /// Once a round is near its limit.
    pub(super) fn last_seconds(&self) -> Option<u32> {
        let ticks = self.cup_round.as_ref()?.limit.saturating_sub(self.played);
        Some(ticks.div_ceil(TICKS_PER_SECOND)).filter(|&seconds| seconds <= WARNING_SECONDS)
    }

    pub(super) fn exploit(&self, seat: Seat) -> Exploit {
        self.cup_round.as_ref().map(|round| round.exploits.of(seat)).unwrap_or_default()
    }

    /// How far a team has got in a round, in percent. In a game that cannot be won, that is how long it has lasted.
    pub(super) fn headway(&self) -> u32 {
        let lasted = || self.cup_round.as_ref().map_or(0, |round| 100 * self.played / round.limit);
        self.game.world().percent_won().unwrap_or_else(lasted).min(100)
    }

    /// For as long as only bots are in the round.
    pub(super) fn skip(&mut self) {
        self.is_skipping = self.has_only_bots_in();
    }

    pub(super) fn is_team(&self) -> bool {
        self.contest == Contest::Together && self.seats.len() > 1
    }

    pub(super) fn phase(&self) -> Phase {
        match self.runs_from {
            None => Phase::Paused,
            Some(start) if self.tick < start => Phase::Countdown,
            Some(_) => Phase::Playing,
        }
    }

    /// Keeps up with who plays each seat, and stops or restarts as they come and go. Says whether the hold has changed.
    pub(super) fn follow(&mut self, party: &Party, now: Duration) -> bool {
        for (id, seat) in Seat::all(Seat::MAX).zip(&mut self.seats) {
            seat.is_played_by_bot = needs_bot(id, party, self.contest);
            if let Some(person) = party.person(party.seating.occupant(id)) {
                self.lineup.note(id, person, self.played > 0);
            }
        }
        let has_changed = self.pauses.follow(party, self.waits_for_absentees(), now);
        let countdown = if party.seating.seated().count() > 1 { COUNTDOWN_TICKS } else { LONE_RESUME_TICKS };
        let runs_from = self.pauses.hold.is_none().then(|| self.runs_from.unwrap_or(self.tick + countdown));
        self.has_news |= std::mem::replace(&mut self.runs_from, runs_from) != runs_from;
        has_changed
    }

    pub(super) fn has_followed(&self, party: &Party) -> bool {
        Seat::all(self.seats.len())
            .all(|seat| self.is_played_by_bot(seat) == needs_bot(seat, party, self.contest))
    }

    pub(super) fn is_played_by_bot(&self, seat: Seat) -> bool {
        self.seats.get(seat.index()).is_some_and(|seat| seat.is_played_by_bot)
    }

    pub(super) fn would_wait_for(&self, id: MemberId, party: &Party) -> bool {
        let has_patience = party.members.get(id).is_some_and(Member::would_be_awaited);
        self.phase() == Phase::Playing
            && party.seating.is_seated(id)
            && has_patience
            && self.waits_for_absentees()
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

    /// What people have built, as a command.
    pub(super) fn work(&self) -> Option<Payload> {
        self.game.restoration()
    }

    pub(super) fn is_time_to_keep_work(&self) -> bool {
        self.contest == Contest::FreePlay && self.tick.0.is_multiple_of(KEEP_WORK_EVERY_TICKS)
    }

    pub(super) fn counts_for_ratings(&self) -> bool {
        self.is_rated && !self.seats.iter().any(|seat| seat.is_unwilling)
    }

    /// Whether the next tick may take far more than those of other games do.
    pub(super) fn is_costly(&self) -> bool {
        let is_busy =
            |bulk: &Bulk| !self.waiting.is_empty() || self.played - bulk.worked_at <= COSTLY_FOR_TICKS;
        self.bulk.as_deref().is_some_and(is_busy)
    }

    pub(super) fn take_input(&mut self, seat: Seat, buttons: Buttons, stamp: Option<Tick>, out: &mut Outbox) {
        out.metrics.inputs.inc();
        out.metrics.late_inputs.inc_by(stamp.is_some_and(|stamp| stamp <= self.tick).into());
        if let Some(seat) = self.seats.get_mut(seat.index()) {
            seat.is_unwilling &= buttons == Buttons::NONE;
            seat.inputs.push(self.tick + 1, buttons, stamp);
        }
    }

    pub(super) fn take_command(
        &mut self,
        seat: Seat,
        command: &Payload,
        leads: bool,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        let taken = self.obey_or_queue(seat, command, leads, out);
        if taken.is_err() || self.phase() != Phase::Playing {
            out.charge(Work::CommandSetAside);
        }
        taken
    }

    /// Lets go of whatever this member was holding.
    pub(super) fn release(&mut self, id: MemberId, party: &Party) {
        for (_, seat) in
            Seat::all(Seat::MAX).zip(&mut self.seats).filter(|(seat, _)| party.seating.holds(id, *seat))
        {
            seat.inputs = Inputs::default();
        }
    }

    pub(super) fn hand_over(&mut self, seats: &[Seat]) {
        for (_, seat) in Seat::all(Seat::MAX).zip(&mut self.seats).filter(|(id, _)| seats.contains(id)) {
            seat.stand_in_ticks = self.played;
        }
    }

    /// Moves on by one tick. Says whether clients that step the rules need a snapshot of it.
    pub(super) fn tick(&mut self, out: &mut Outbox) -> bool {
        self.tick = self.tick + 1;
        let is_playing = self.phase() == Phase::Playing;
        if is_playing {
            for (seat, command, payer) in std::mem::take(&mut self.waiting) {
                // It was vetted when it came, and its sender may have gone by now.
                let _ = out.at_cost_of(payer, |out| self.obey(seat, &command, out));
            }
        }
        let mut is_news = std::mem::take(&mut self.has_news);
        is_news |= self.step(is_playing, out);
        if self.is_skipping && is_playing {
            self.hurry(out);
            is_news = true;
        }
        self.charge_for_cells(out);
        is_news |= self.renew_bulk(out) || self.tick - self.last_news >= HEARTBEAT_TICKS.into();
        if is_news {
            (self.last_news, self.scores) = (self.tick, self.tally());
        }
        is_news
    }

    #[cfg(test)]
    pub(super) fn world(&self) -> &dyn arcade_protocol::World {
        self.game.world()
    }

    pub(super) fn tally(&self) -> Vec<i32> {
        self.game.world().tally()
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        let as_it_stands = || match self.contest {
            Contest::Versus => self.setup.teams().outcome(&self.tally()),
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
        self.bulk.as_ref().map(|bulk| bulk.edition)
    }

    pub(super) fn send_bulk(&mut self, to: Recipient, out: &mut Outbox) {
        let bulk = || self.game.world().pack_bulk(to.format).unwrap_or(Payload::Binary(Vec::new()));
        let message = || ServerMessage::Bulk { round: self.round, bulk: bulk() };
        if let Some(Bulk { encoded, .. }) = self.bulk.as_deref_mut() {
            out.send_shared(to, Delivery::State(Topic::Bulk), encoded, message);
        }
    }

    /// Takes the inputs, and plays a tick if the match `is_playing`. Says whether anything could not be foreseen.
    fn step(&mut self, is_playing: bool, out: &mut Outbox) -> bool {
        let mut is_news = false;
        let mut held = [Buttons::NONE; Seat::MAX];
        for (id, seat) in Seat::all(Seat::MAX).zip(&mut self.seats) {
            let mut buttons = seat.inputs.due(self.tick);
            if is_playing && seat.is_played_by_bot {
                buttons = self.game.world().bot_buttons(id, self.level);
                if self.game.obey_bot(id, self.level) {
                    out.charge(Work::BotCommand);
                    is_news = true;
                }
                seat.stand_in_ticks += 1;
            }
            is_news |= std::mem::replace(&mut seat.held, buttons) != buttons;
            held[id.index()] = buttons;
        }
        if is_playing {
            is_news |= self.game.play(&held);
            self.played += 1;
            let bots = self.seats.iter().filter(|seat| seat.is_played_by_bot).count();
            out.fairness.charge(Payer::Nobody, Work::Tick { bots });
            if let Some(round) =
                self.cup_round.as_mut().filter(|_| self.played.is_multiple_of(HEARTBEAT_TICKS))
            {
                round.exploits.observe(self.game.world());
            }
        }
        is_news
    }

    fn hurry(&mut self, out: &mut Outbox) {
        for _ in 1..SKIPPING_SPEED {
            self.is_skipping &= self.has_only_bots_in() && self.outcome().is_none();
            if self.is_skipping {
                self.step(true, out);
            }
        }
    }

    fn has_only_bots_in(&self) -> bool {
        let mut people = Seat::all(self.seats.len()).filter(|&seat| !self.is_played_by_bot(seat)).peekable();
        people.peek().is_some() && people.all(|seat| self.game.world().has_put_out(seat))
    }

    fn waits_for_absentees(&self) -> bool {
        self.seats.len() <= 2 && self.contest != Contest::FreePlay
    }

    fn obey_or_queue(
        &mut self,
        seat: Seat,
        command: &Payload,
        leads: bool,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        let changes_terms = self.game.changes_terms(command).map_err(malformed)?;
        if changes_terms && !leads {
            return Err(Code::NotLeader.into());
        } else if self.phase() == Phase::Playing {
            self.obey(seat, command, out)?;
        } else if self.waiting.iter().filter(|(other, ..)| *other == seat).count() < WAITING_COMMANDS {
            self.waiting.push((seat, self.game.vet(command).map_err(malformed)?, out.payer));
        } else {
            return Err(Code::NotNow.into());
        }
        self.has_own_terms |= changes_terms;
        Ok(())
    }

    fn obey(&mut self, seat: Seat, command: &Payload, out: &mut Outbox) -> Result<(), Notice> {
        self.game.obey(seat, command).map_err(malformed)?;
        self.has_news = true;
        if self.charge_for_cells(out) {
            self.last_editor = out.author().filter(|_| self.contest == Contest::FreePlay);
        }
        Ok(())
    }

    /// Says whether there were any.
    fn charge_for_cells(&mut self, out: &mut Outbox) -> bool {
        let Some(bulk) = &mut self.bulk else { return false };
        let cells @ 1.. = self.game.take_cells_worked() else { return false };
        out.charge(Work::Cells(cells));
        bulk.worked_at = self.played;
        true
    }

    /// Says whether there is a new edition. The first is paid for on the first tick.
    fn renew_bulk(&mut self, out: &mut Outbox) -> bool {
        let Some(&Bulk { edition, revision: shown, worked_at, .. }) = self.bulk.as_deref() else {
            return false;
        };
        let revision = self.game.world().revision();
        let is_due =
            revision != shown && (self.tick - edition >= BULK_EVERY_TICKS || self.outcome().is_some());
        if is_due {
            self.bulk =
                Some(Box::new(Bulk { edition: self.tick, revision, worked_at, encoded: Encoded::default() }));
        }
        if is_due || self.tick == Tick(1) {
            out.charge(Work::Packing);
        }
        is_due
    }
}

fn needs_bot(seat: Seat, party: &Party, contest: Contest) -> bool {
    match party.seating.occupant(seat) {
        Occupant::Empty => false,
        Occupant::Bot => true,
        // A bot would only scribble on a board that has no goal.
        Occupant::Member(id) | Occupant::Partner(id) => {
            contest != Contest::FreePlay && !party.members.is_here(id)
        }
    }
}

fn malformed(error: CodecError) -> Notice {
    Code::Malformed.with("cause", error)
}
