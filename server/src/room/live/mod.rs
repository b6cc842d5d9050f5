//! A match under way: the game, its clock and each seat's input.

mod building;
mod cup_round;

use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::codec::{Format, Payload};
use arcade_protocol::{
    Buttons, Contest, Dice, HEARTBEAT_TICKS, Held, Match, MemberId, Outcome, Phase, Rules, Seat, Seed,
    ServerMessage, Setup, Snapshot, TICKS_PER_SECOND, Tick,
};

use self::building::Bulk;
use self::cup_round::CupRound;
use super::doubt::Doubt;
use super::inputs::Inputs;
use super::lineup::Lineup;
use super::members::Member;
use super::occupant::Occupant;
use super::party::Party;
use super::pauses::Pauses;
use super::plan::Plan;
use crate::fairness::{Payer, Work};
use crate::outbox::Outbox;

const COUNTDOWN_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// Someone who plays alone knows when they press the key, and needs less warning.
const LONE_RESUME_TICKS: u32 = TICKS_PER_SECOND;
/// How many ticks are played in the time of one, while a round is skipped.
const SKIPPING_SPEED: usize = 24;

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
    /// Who pays for the extra ticks, while a round is skipped.
    skipper: Option<Payer>,
    bulk: Option<Box<Bulk>>,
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
            bulk: Bulk::of(game.world()),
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
            skipper: None,
        }
    }

    /// For as long as only bots are in the round.
    pub(super) fn skip(&mut self, payer: Payer) {
        self.skipper = self.has_only_bots_in().then_some(payer);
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

    pub(super) fn counts_for_ratings(&self) -> bool {
        self.is_rated && !self.seats.iter().any(|seat| seat.is_unwilling)
    }

    /// Whether the match counts for ratings from this input on, and did not before.
    pub(super) fn take_input(
        &mut self,
        seat: Seat,
        buttons: Buttons,
        stamp: Option<Tick>,
        out: &mut Outbox,
    ) -> bool {
        out.metrics.inputs.inc();
        out.metrics.late_inputs.inc_by(stamp.is_some_and(|stamp| stamp <= self.tick).into());
        let Some(seat) = self.seats.get_mut(seat.index()) else { return false };
        seat.inputs.push(self.tick + 1, buttons, stamp);
        let joins_in = buttons != Buttons::NONE && std::mem::take(&mut seat.is_unwilling);
        joins_in && self.counts_for_ratings()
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
            self.obey_waiting(out);
        }
        let mut is_news = std::mem::take(&mut self.has_news);
        is_news |= self.step(is_playing, Payer::Nobody, out);
        if self.skipper.is_some() && is_playing {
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
        self.game.world().verdict().or_else(|| self.is_out_of_time().then(as_it_stands))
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

    /// Takes the inputs, and plays a tick if the match `is_playing`. Says whether anything could not be foreseen.
    fn step(&mut self, is_playing: bool, payer: Payer, out: &mut Outbox) -> bool {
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
            out.fairness.charge(payer, Work::Tick { bots });
            self.note_exploits();
        }
        is_news
    }

    fn hurry(&mut self, out: &mut Outbox) {
        for _ in 1..SKIPPING_SPEED {
            self.skipper = self.skipper.filter(|_| self.has_only_bots_in() && self.outcome().is_none());
            let Some(skipper) = self.skipper else { return };
            self.step(true, skipper, out);
        }
    }

    fn has_only_bots_in(&self) -> bool {
        let mut people = Seat::all(self.seats.len()).filter(|&seat| !self.is_played_by_bot(seat)).peekable();
        people.peek().is_some() && people.all(|seat| self.game.world().has_put_out(seat))
    }

    fn waits_for_absentees(&self) -> bool {
        self.seats.len() <= 2 && self.contest != Contest::FreePlay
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
