//! A cup: a few rounds of different games, which everyone plays and which follow one another by themselves.

mod awards;
mod backing;
mod ballot;
mod repertoire;
mod seats;
mod table;

use std::time::Duration;

use arcade_protocol::evening::{CUP_ROUNDS, CupStage, CupStanding, CupView};
use arcade_protocol::{Code, Dice, Hold, MemberId, Name, Notice, Seat, TICKS_PER_SECOND, Teams, printable};
use serde::{Deserialize, Serialize};

use self::ballot::Ballot;
pub(super) use self::repertoire::Repertoire;
use self::repertoire::Slot;
use self::table::{MAX_ENTRANTS, Table};
use super::finish::Finish;
use super::lineup::Entry;
use super::live::Live;
use super::occupant::Occupant;
use super::party::Party;
use super::plan::Plan;
use crate::outbox::Outbox;
use crate::store::errand::FinishedCup;

/// How much longer a cup that has stood still waits for the rest, once the first of its people is back.
const WAIT_FOR_REST: Duration = Duration::from_secs(20);
/// With its countdown, a round stays under two minutes.
const LONGEST_ROUND_TICKS: u32 = 115 * TICKS_PER_SECOND;
/// One keyboard by itself gets bots, up to this many seats.
const SEATS_FOR_ONE: usize = 4;
/// After a round in teams, there are this many without.
const ROUNDS_BETWEEN_TEAMS: usize = 2;
const LONGEST_BREAK: Duration = Duration::from_secs(15 * 60);

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Cup {
    pub(super) table: Table,
    pub(super) ballot: Ballot,
    /// Who is there, but has no seat in this round.
    resting: Vec<Entry>,
    id: u32,
    rounds: u32,
    stage: CupStage,
    played: Vec<String>,
    /// Whether any round was.
    #[serde(default)]
    is_private: bool,
    /// How many rounds had been played after the last one in teams.
    #[serde(default)]
    last_in_teams: Option<usize>,
    #[serde(skip)]
    pause: Option<Break>,
    /// When the stage ends. `None` while nobody is there, and for a stage that ends by other means.
    #[serde(skip)]
    until: Option<Duration>,
}

#[derive(Clone)]
struct Break {
    by: MemberId,
    /// They may have left the room since.
    name: Name,
    until: Duration,
}

/// What the end of a stage means for the room.
pub(super) enum Step {
    NewGame,
    Round,
}

impl Cup {
    pub(super) fn plan(id: u32, rounds: u32) -> Result<Self, Notice> {
        if !CUP_ROUNDS.contains(&rounds) {
            let allowed = format!("{}-{}", CUP_ROUNDS.start(), CUP_ROUNDS.end());
            return Err(Notice::bad_option("rounds", rounds, allowed));
        }
        Ok(Self {
            table: Table::default(),
            ballot: Ballot::default(),
            resting: Vec::new(),
            id,
            rounds,
            stage: CupStage::Gathering,
            played: Vec::new(),
            is_private: false,
            last_in_teams: None,
            pause: None,
            until: None,
        })
    }

    pub(super) fn stage(&self) -> CupStage {
        self.stage
    }

    pub(super) fn rounds(&self) -> u32 {
        self.rounds
    }

    pub(super) fn is_over(&self) -> bool {
        self.stage == CupStage::Podium
    }

    /// Whether the room's game and options are now the cup's choice.
    pub(super) fn has_chosen_game(&self) -> bool {
        !self.played.is_empty() || !matches!(self.stage, CupStage::Gathering | CupStage::Vote)
    }

    pub(super) fn until(&self) -> Option<Duration> {
        self.pause.as_ref().map(|pause| pause.until).or(self.until)
    }

    /// Those in the room who play in it, in order of arrival.
    pub(super) fn players(&self, party: &Party) -> impl Iterator<Item = MemberId> {
        party.seating.players().filter(|&id| self.has(Occupant::Member(id), party))
    }

    /// Enters newcomers, and follows changes of name.
    pub(super) fn follow(&mut self, party: &mut Party, out: &mut Outbox) {
        if !self.is_over() {
            self.enter_newcomers(party);
            let has_place =
                |party: &Party, id| party.seating.people_of(id).all(|person| self.has(person, party));
            party.tell_those_left_out(has_place, &Code::CupFull.with("limit", MAX_ENTRANTS), out);
        }
    }

    pub(super) fn open_vote(
        &mut self,
        plan: &Plan,
        repertoire: &Repertoire,
        party: &mut Party,
        dice: &mut Dice,
        now: Duration,
    ) {
        self.enter(CupStage::Vote, now);
        self.enter_newcomers(party);
        let seats =
            if self.players(party).count() == 1 { SEATS_FOR_ONE } else { party.seating.seats_wanted() };
        let mut slot = Slot { played: &self.played, rounds: self.rounds as usize, seats, teams: None };
        let is_due = self.last_in_teams.is_none_or(|last| self.played.len() >= last + ROUNDS_BETWEEN_TEAMS);
        slot.teams = match seats {
            _ if !is_due || !slot.has_twists() || slot.is_last() => None,
            ..=2 => None,
            3..Seat::MAX => Some(2),
            _ => Some(dice.roll(2..4) as u8),
        };
        self.ballot = Ballot(repertoire.offer(plan.games, &slot, dice));
        party.members.clear_ready();
    }

    pub(super) fn vote(
        &mut self,
        id: MemberId,
        game: &str,
        twist: Option<&str>,
        party: &Party,
    ) -> Result<(), Notice> {
        match self.stage {
            _ if !self.players(party).any(|player| player == id) => Err(Code::NotNow.into()),
            CupStage::Vote => self
                .ballot
                .vote(id, game, twist)
                .map_err(|allowed| Notice::bad_option("game", printable(game), allowed)),
            // A vote that comes just too late is nothing to complain of.
            _ => Ok(()),
        }
    }

    pub(super) fn back(
        &mut self,
        id: MemberId,
        seat: Seat,
        round: Option<&Live>,
        party: &Party,
    ) -> Result<(), Notice> {
        if party.seating.is_seated(id) || !self.players(party).any(|player| player == id) {
            return Err(Code::NotNow.into());
        }
        // Like a vote, it may come just too late.
        let Some(round) = round else { return Ok(()) };
        if seat.index() >= round.setup.seats() {
            let allowed = format!("0-{}", round.setup.seats() - 1);
            return Err(Notice::bad_option("seat", seat.0, allowed));
        }
        for entry in party.seating.people_of(id).filter_map(|person| party.entry(person)) {
            self.table.back(entry, seat, round.played);
        }
        Ok(())
    }

    /// Open to anyone who plays, between rounds.
    pub(super) fn take_break(&mut self, id: MemberId, party: &Party, now: Duration) -> Result<(), Notice> {
        if length(self.stage).is_none()
            || !(party.leads(id) || self.players(party).any(|player| player == id))
        {
            return Err(Code::NotNow.into());
        }
        let name = party.members.get(id).ok_or(Code::NotNow)?.name.clone();
        self.pause.get_or_insert(Break { by: id, name, until: now + LONGEST_BREAK });
        Ok(())
    }

    /// A break is ended by whoever called it or by the leader, and by anyone once its caller has left.
    pub(super) fn go_on(&mut self, id: MemberId, party: &Party, now: Duration) -> Result<(), Notice> {
        match self.pause {
            Some(Break { by, .. }) if by != id && party.members.get(by).is_some() && !party.leads(id) => {
                return Err(Code::NotLeader.into());
            }
            Some(_) => self.end_break(now),
            None => {}
        }
        Ok(())
    }

    /// Between rounds, moves on once a stage's time is up. During a briefing the seats follow who is there.
    pub(super) fn advance(
        &mut self,
        plan: &mut Plan,
        repertoire: &Repertoire,
        party: &mut Party,
        dice: &mut Dice,
        now: Duration,
    ) -> Option<Step> {
        if self.pause.as_ref().is_some_and(|pause| now >= pause.until) {
            self.end_break(now);
        }
        let step = match (self.pause.is_none() && self.keep_time(party, now)).then_some(self.stage) {
            Some(CupStage::Vote) => {
                self.close_vote(plan, party, dice, now);
                Some(Step::NewGame)
            }
            Some(CupStage::Briefing) => Some(Step::Round),
            Some(_) => {
                self.open_vote(plan, repertoire, party, dice, now);
                None
            }
            None => None,
        };
        if self.stage == CupStage::Briefing {
            self.seat_round(plan, party, matches!(step, Some(Step::NewGame)));
        }
        if matches!(step, Some(Step::Round)) {
            plan.setup.cup_points =
                Seat::all(party.seating.seats().len()).map(|seat| self.points_in(seat, party)).collect();
        }
        step
    }

    /// A round that could not be started is passed over.
    pub(super) fn begin_round(&mut self, mut live: Option<Live>, now: Duration) -> Option<Live> {
        self.enter(if live.is_some() { CupStage::Round } else { CupStage::Standings }, now);
        live.iter_mut().for_each(|live| live.make_cup_round(LONGEST_ROUND_TICKS));
        live
    }

    /// Gives the whole cup's result after its last round.
    pub(super) fn end_round(
        &mut self,
        finish: &Finish,
        repertoire: &mut Repertoire,
        now: Duration,
    ) -> Option<FinishedCup> {
        let is_last = self.is_on_last_round();
        self.table.score(finish, &std::mem::take(&mut self.resting), 1 + u32::from(is_last));
        self.played.push(finish.live.rules.info.name.to_owned());
        repertoire.note(finish.live.rules.info.name, finish.live.setup.options().get("twist"));
        if finish.live.setup.teams() != Teams::NONE {
            self.last_in_teams = Some(self.played.len());
        }
        self.is_private |= finish.live.is_private;
        self.enter(if is_last { CupStage::Podium } else { CupStage::Standings }, now);
        is_last.then(|| {
            self.table.close();
            FinishedCup {
                games: self.played.clone(),
                table: self
                    .table
                    .rows(true)
                    .map(|(entry, row)| (entry.and_then(Entry::identity), row))
                    .collect(),
                is_private: self.is_private,
            }
        })
    }

    pub(super) fn view(&self, party: &Party, seconds: Option<u32>) -> CupView {
        let players: Vec<_> =
            self.players(party).filter_map(|id| Some((party.members.get(id)?.player, id))).collect();
        let member_of =
            |entry: Entry| players.iter().find(|(player, _)| *player == entry.player).map(|(_, id)| *id);
        let rows = self.table.rows(self.is_over());
        CupView {
            id: self.id,
            rounds: self.rounds,
            stage: self.stage,
            seconds: seconds.filter(|_| self.pause.is_none()),
            hold: self.pause.as_ref().map(|pause| Hold { by: pause.name.clone(), away: false, seconds }),
            played: self.played.clone(),
            table: rows
                .map(|(entry, row)| CupStanding { member: entry.and_then(member_of), ..row })
                .collect(),
            ballot: if self.stage == CupStage::Vote { self.ballot.0.clone() } else { Vec::new() },
        }
    }

    /// A round that was under way is played again.
    pub(super) fn restored(mut self) -> Option<Self> {
        if self.stage == CupStage::Round {
            self.stage = CupStage::Briefing;
        }
        let is_over = self.played.len() >= self.rounds as usize;
        (CUP_ROUNDS.contains(&self.rounds) && is_over == self.is_over()).then_some(self)
    }

    fn end_break(&mut self, now: Duration) {
        self.pause = None;
        self.enter(self.stage, now);
    }

    fn has(&self, person: Occupant, party: &Party) -> bool {
        party.entry(person).is_some_and(|entry| self.table.has(entry))
    }

    fn is_on_last_round(&self) -> bool {
        self.played.len() + 1 == self.rounds as usize
    }

    fn enter(&mut self, stage: CupStage, now: Duration) {
        (self.stage, self.until) = (stage, length(stage).map(|length| now + length));
    }

    /// Says whether the stage's time is up. It stands still while nobody is there.
    fn keep_time(&mut self, party: &Party, now: Duration) -> bool {
        let (here, away): (Vec<_>, Vec<_>) = self.players(party).partition(|&id| party.members.is_here(id));
        self.until = length(self.stage).filter(|_| !here.is_empty()).map(|length| match away.is_empty() {
            true => self.until.unwrap_or(Duration::MAX).min(now + length),
            false => self.until.unwrap_or(now + length + WAIT_FOR_REST),
        });
        self.until.is_some_and(|until| now >= until)
    }

    /// Someone may have come since the ballot was drawn. If no game on it has seats for all, the votes decide alone.
    fn close_vote(&mut self, plan: &mut Plan, party: &Party, dice: &mut Dice, now: Duration) {
        let people = party.seating.seats_wanted().min(Seat::MAX);
        let plans = self.ballot.ranking(dice).into_iter().filter_map(|candidate| plan.for_cup(candidate));
        if let Some(next) = plans.min_by_key(|plan| usize::from(*plan.rules.info.seats.end()) < people) {
            *plan = next;
        }
        self.enter(CupStage::Briefing, now);
    }
}

fn length(stage: CupStage) -> Option<Duration> {
    match stage {
        CupStage::Vote => Some(Duration::from_secs(7)),
        CupStage::Briefing => Some(Duration::from_secs(6)),
        // The deciding moment, the match's scores, and then the cup's.
        CupStage::Standings => Some(Duration::from_secs(13)),
        CupStage::Gathering | CupStage::Round | CupStage::Podium => None,
    }
}
