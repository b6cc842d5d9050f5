//! What a room plays. It seats the next match and starts it, records its result, and gives the standings.

use std::time::Duration;

use arcade_protocol::evening::{CupStage, CupView};
use arcade_protocol::{
    Code, Contest, Dice, MatchResult, MemberId, Name, Notice, Options, Saving, Seat, Seed, Teams,
    TournamentView,
};

use super::cup::{Cup, Repertoire, Step};
use super::finish::Finish;
use super::lineup::Entry;
use super::live::Live;
use super::occupant::Occupant;
use super::party::{Autostart, Party};
use super::plan::Plan;
use super::points::Points;
use super::seating::Openings;
use super::tournament::Tournament;
use crate::outbox::Outbox;
use crate::store::errand::FinishedCup;

pub(super) struct Programme {
    pub(super) plan: Plan,
    pub(super) order: Order,
    pub(super) points: Points,
    pub(super) repertoire: Repertoire,
    /// Until then they are drawn anew whenever anything changes.
    pub(super) has_picked_teams: bool,
    /// Which match is on, or was last.
    pub(super) round: u32,
    pub(super) result: Option<MatchResult>,
    /// Whether the last match was, and so the podium or the final table that it led to.
    pub(super) is_result_private: bool,
    dice: Dice,
}

/// The order of play. A tournament or a cup that is over stays to be looked at, and meanwhile the winner stays.
#[derive(Clone)]
pub(super) enum Order {
    WinnerStays,
    Tournament(Tournament),
    Cup(Cup),
}

#[derive(Default)]
pub(super) struct Standings {
    pub(super) tournament: Option<TournamentView>,
    pub(super) fixtures: Vec<[Name; 2]>,
    pub(super) cup: Option<CupView>,
}

impl Programme {
    pub(super) fn new(plan: Plan, seed: Seed) -> Self {
        Self {
            plan,
            order: Order::WinnerStays,
            points: Points::default(),
            repertoire: Repertoire::default(),
            has_picked_teams: false,
            round: 0,
            result: None,
            is_result_private: false,
            dice: Dice::new(seed),
        }
    }

    /// From when it is planned until its podium.
    pub(super) fn cup(&self) -> Option<&Cup> {
        if let Order::Cup(cup) = &self.order { Some(cup).filter(|cup| !cup.is_over()) } else { None }
    }

    /// Whether matches follow one another by the clock, with nobody getting ready.
    pub(super) fn runs_by_itself(&self) -> bool {
        self.cup().is_some_and(|cup| cup.stage() != CupStage::Gathering)
    }

    /// Whether it is settled who meets whom, so that whoever gives up a seat loses.
    pub(super) fn has_fixtures(&self) -> bool {
        matches!(&self.order, Order::Tournament(tournament) if !tournament.is_over())
    }

    /// Whether seats go by the queue.
    pub(super) fn is_open(&self) -> bool {
        !self.has_fixtures() && self.cup().is_none()
    }

    /// Between matches a bot gives way.
    pub(super) fn openings(&self, is_live: bool) -> Openings {
        match (self.is_open(), is_live) {
            (false, _) => Openings::None,
            (true, true) => Openings::Empty,
            (true, false) => Openings::EmptyOrBots,
        }
    }

    /// When it next moves on by itself.
    pub(super) fn deadline(&self) -> Option<Duration> {
        self.cup()?.until()
    }

    pub(super) fn standings(&self, party: &Party, seconds: Option<u32>) -> Standings {
        match &self.order {
            Order::WinnerStays => Standings::default(),
            Order::Tournament(it) => {
                Standings { tournament: Some(it.view()), fixtures: it.fixtures(), cup: None }
            }
            Order::Cup(cup) => Standings { cup: Some(cup.view(party, seconds)), ..Standings::default() },
        }
    }

    /// Enters newcomers, and follows changes of name.
    pub(super) fn follow(&mut self, party: &mut Party, out: &mut Outbox) {
        match &mut self.order {
            Order::WinnerStays => {}
            Order::Tournament(tournament) => tournament.follow(party, out),
            Order::Cup(cup) => cup.follow(party, out),
        }
    }

    /// Between matches, moves on as far as people and the clock allow. Gives any match that is to begin.
    pub(super) fn advance(&mut self, party: &mut Party, now: Duration) -> Option<Live> {
        self.draw_teams(party);
        let needed: Vec<_> =
            self.cup().map_or_else(|| party.seating.seated().collect(), |cup| cup.players(party).collect());
        if !self.runs_by_itself() && !needed.is_empty() && needed.iter().all(|&id| party.is_set(id)) {
            // With too few players the room simply goes on waiting.
            return self.start(false, party, now).ok().flatten();
        }
        let Order::Cup(cup) = &mut self.order else { return None };
        match cup.advance(&mut self.plan, &self.repertoire, party, &mut self.dice, now)? {
            Step::NewGame => self.result = None,
            Step::Round => {
                let live = self.begin_match(true, party).ok();
                if let Order::Cup(cup) = &mut self.order {
                    return cup.begin_round(live, now);
                }
            }
        }
        None
    }

    /// Open to the leader, and to anyone who is ready once they have waited long enough.
    pub(super) fn start_on_request(
        &mut self,
        id: MemberId,
        with_bots: bool,
        is_live: bool,
        party: &mut Party,
        out: &mut Outbox,
    ) -> Result<Option<Live>, Notice> {
        if party.is_ready(id) && party.has_waited(out.now()) {
            self.start_without_absent(with_bots, party, out)
        } else if !party.leads(id) {
            Err(Code::NotLeader.into())
        } else if is_live || self.runs_by_itself() {
            Err(Code::NotNow.into())
        } else {
            self.start(with_bots, party, out.now())
        }
    }

    /// Seats the next match too. Gives the cup that this one has ended, if any.
    pub(super) fn record(
        &mut self,
        finish: &Finish,
        party: &mut Party,
        now: Duration,
    ) -> Option<FinishedCup> {
        let players = finish.finishers.iter().map(|finisher| finisher.result.clone()).collect();
        let result = self.result.insert(MatchResult { players, saving: Saving::Pending });
        self.is_result_private = finish.live.is_private;
        self.points.add(finish, &party.members);
        let seats = self.plan.setup.seats();
        match &mut self.order {
            Order::WinnerStays => {
                party.seating.rotate(&result.players, &self.plan.setup);
            }
            Order::Tournament(tournament) => {
                // The score of a match that was given up says nothing of a margin.
                tournament
                    .record(finish.winner, &if finish.is_conceded { Vec::new() } else { finish.scores() });
                tournament.seat_next(seats, party);
            }
            Order::Cup(cup) => {
                return cup.end_round(finish, &mut self.repertoire, now).inspect(|_| party.reseat(seats, 0));
            }
        }
        None
    }

    /// For someone who no longer plays. If there `were_fixtures` when they gave up, the rest of theirs are lost.
    pub(super) fn withdraw(&mut self, id: MemberId, were_fixtures: bool, party: &mut Party) {
        match &mut self.order {
            Order::Tournament(tournament) if were_fixtures => {
                tournament.withdraw(id);
                if party.seating.is_seated(id) {
                    tournament.seat_next(self.plan.setup.seats(), party);
                }
            }
            Order::Cup(cup) => cup.ballot.withdraw(id),
            Order::WinnerStays | Order::Tournament(_) => {}
        }
    }

    pub(super) fn choose(&mut self, game: &str, options: &Options, party: &mut Party) -> Result<(), Notice> {
        let mut plan = Plan::new(self.plan.games, game, options)?;
        let bots = if plan.has_game_of(&self.plan) { party.seating.count(Occupant::Bot) } else { 0 };
        if options.get("seats").is_none() {
            plan.setup = plan.setup.with_seats(plan.setup.seats().max(party.seating.seats_wanted()));
        }
        party.reseat(plan.setup.seats(), bots);
        (self.plan, self.order, self.result) = (plan, Order::WinnerStays, None);
        self.has_picked_teams = false;
        Ok(())
    }

    /// Everyone stays in the queue meanwhile, for afterwards. The same goes for a cup.
    pub(super) fn begin_tournament(&mut self, party: &mut Party) -> Result<(), Notice> {
        if self.plan.contest != Contest::Versus {
            return Err(Code::TournamentGame.into());
        }
        let tournament = Tournament::of(party)?;
        self.leave_cup();
        self.plan.drop_teams()?;
        party.reseat(2, 0);
        tournament.seat_next(self.plan.setup.seats(), party);
        (self.order, self.result) = (Order::Tournament(tournament), None);
        Ok(())
    }

    pub(super) fn plan_cup(&mut self, rounds: u32, party: &mut Party) -> Result<(), Notice> {
        let cup = Cup::plan(u32::from_le_bytes(self.dice.bytes()), rounds)?;
        self.leave_cup();
        (self.order, self.result) = (Order::Cup(cup), None);
        party.reseat(self.plan.setup.seats(), 0);
        Ok(())
    }

    pub(super) fn cup_mut(&mut self) -> Result<&mut Cup, Notice> {
        if let Order::Cup(cup) = &mut self.order { Ok(cup) } else { Err(Code::NotNow.into()) }
    }

    /// A vote that is under way begins again.
    pub(super) fn choose_cup_games(
        &mut self,
        games: &[String],
        party: &mut Party,
        now: Duration,
    ) -> Result<(), Notice> {
        self.repertoire.choose(games, self.plan.games)?;
        if let Order::Cup(cup) = &mut self.order
            && cup.stage() == CupStage::Vote
        {
            cup.open_vote(&self.plan, &self.repertoire, party, &mut self.dice, now);
        }
        Ok(())
    }

    pub(super) fn swap(&mut self, seats: [Seat; 2], party: &mut Party) -> Result<(), Notice> {
        let is_seated = self.is_open() || self.cup().is_some_and(|cup| cup.stage() == CupStage::Briefing);
        if !is_seated || self.plan.setup.teams() == Teams::NONE {
            return Err(Code::NotNow.into());
        }
        party.seating.swap(seats).ok_or(Code::NotNow)?;
        self.has_picked_teams = self.is_open();
        Ok(())
    }

    /// Goes back to the queue, if the order of play `is_meant`.
    pub(super) fn cancel(&mut self, is_meant: fn(&Order) -> bool, party: &mut Party) {
        if is_meant(&self.order) {
            self.leave_cup();
            if !self.is_open() {
                party.reseat(self.plan.setup.seats(), 0);
            }
            self.order = Order::WinnerStays;
        }
    }

    /// A cup stays planned, with nobody in it.
    pub(super) fn start_afresh(&mut self, party: &mut Party) {
        match &self.order {
            Order::Cup(cup) => _ = self.plan_cup(cup.rounds(), party),
            Order::WinnerStays | Order::Tournament(_) => self.cancel(|_| true, party),
        }
        party.reseat(self.plan.setup.seats(), 0);
    }

    pub(super) fn drop_private_result(&mut self) {
        if std::mem::take(&mut self.is_result_private) {
            self.result = None;
            self.drop_finished_table();
        }
    }

    /// A cup begins with a vote, and so gives no match yet.
    pub(super) fn start(
        &mut self,
        with_bots: bool,
        party: &mut Party,
        now: Duration,
    ) -> Result<Option<Live>, Notice> {
        match &mut self.order {
            Order::Cup(cup) if !cup.is_over() => {
                cup.open_vote(&self.plan, &self.repertoire, party, &mut self.dice, now)
            }
            _ => return self.begin_match(with_bots, party).map(Some),
        }
        Ok(None)
    }

    /// They go to the stands, and their seats to whoever is ready in the queue. In a tournament they lose one match.
    fn start_without_absent(
        &mut self,
        with_bots: bool,
        party: &mut Party,
        out: &mut Outbox,
    ) -> Result<Option<Live>, Notice> {
        let absent: Vec<_> = party.seating.seated().filter(|&id| !party.is_ready(id)).collect();
        absent.iter().for_each(|&id| party.announce(Code::StartedWithout, id, out));
        if let (true, Order::Tournament(tournament)) = (self.has_fixtures(), &mut self.order) {
            tournament.walk_over(&absent);
            tournament.seat_next(self.plan.setup.seats(), party);
            (self.result, party.waits_until) = (None, None);
            return Ok(None);
        }
        absent.into_iter().for_each(|id| party.stand(id, Occupant::Empty));
        let ready: Vec<_> =
            party.seating.queue().filter(|&id| self.is_open() && party.is_ready(id)).collect();
        ready.into_iter().for_each(|id| party.seating.seat_out_of_turn(id));
        self.start(with_bots || !self.has_enough_seated(party), party, out.now())
    }

    fn begin_match(&mut self, with_bots: bool, party: &mut Party) -> Result<Live, Notice> {
        if with_bots {
            party.seating.replace_all(Occupant::Empty, Occupant::Bot);
        }
        if !self.has_enough_seated(party) {
            return Err(Code::NeedsPlayers.with("count", self.plan.rules.info.seats.start()));
        }
        self.drop_finished_table();
        if self.plan.contest != Contest::FreePlay {
            party.seating.remove_empty_seats(&self.plan.setup);
        }
        (self.round, self.result) = (self.round + 1, None);
        let live = Live::new(&mut self.plan, party, self.round, &mut self.dice);
        party.autostart = Autostart::Never;
        party.members.begin_match();
        Ok(live)
    }

    fn draw_teams(&self, party: &mut Party) {
        if self.is_open() && !self.has_picked_teams {
            let entries = Vec::from_iter(party.seating.seats().iter().map(|&seat| (seat, party.entry(seat))));
            let entry = |person| entries.iter().find(|(seat, _)| *seat == person)?.1;
            party.seating.draw_teams(&self.plan.setup, |person| {
                self.points.strength(entry(person).and_then(Entry::identity))
            });
        }
    }

    fn has_enough_seated(&self, party: &Party) -> bool {
        let taken = party.seating.seats().len() - party.seating.count(Occupant::Empty);
        taken >= usize::from(*self.plan.rules.info.seats.start())
    }

    fn drop_finished_table(&mut self) {
        if self.is_open() {
            self.leave_cup();
            self.order = Order::WinnerStays;
        }
    }

    /// Before the order of play changes. A cup's help, twist and teams end with it.
    fn leave_cup(&mut self) {
        if matches!(&self.order, Order::Cup(cup) if cup.has_chosen_game())
            && let Some(plain) = self.plan.after_cup()
        {
            self.plan = plain;
        }
    }
}
