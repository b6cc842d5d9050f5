//! Taking a room through its cup.

use std::time::Duration;

use arcade_protocol::evening::{CupStage, CupView};
use arcade_protocol::{Code, MemberId, Notice, Rules, Seat, TICKS_PER_SECOND, printable};

use super::cup::{Ballot, Cup, Entry, MAX_ENTRANTS, Turnout};
use super::seating::Occupant;
use super::{Autostart, Room, seconds_until};
use crate::budget::price;
use crate::outbox::Outbox;

/// With its countdown, a round stays under two minutes.
const LONGEST_ROUND_TICKS: u32 = 115 * TICKS_PER_SECOND;
const WARNING_SECONDS: u32 = 15;
/// Someone who is alone gets bots, up to this many seats.
const SEATS_FOR_ONE: usize = 4;

impl Room {
    /// From when it is planned until its podium.
    pub(crate) fn in_cup(&self) -> bool {
        self.cup_stage().is_some_and(|stage| stage != CupStage::Podium)
    }

    pub(super) fn cup_stage(&self) -> Option<CupStage> {
        self.cup.as_ref().map(Cup::stage)
    }

    pub(super) fn is_cup_running(&self) -> bool {
        self.in_cup() && self.cup_stage() != Some(CupStage::Gathering)
    }

    /// Everyone stays in the queue meanwhile, for afterwards.
    pub(super) fn plan_cup(&mut self, rounds: u32) -> Result<(), Notice> {
        self.cup = Some(Cup::plan(u32::from_le_bytes(self.dice.bytes()), rounds)?);
        (self.result, self.tournament, self.work) = (None, None, None);
        self.seating.reseat(self.plan.setup.seats(), 0);
        self.autostart.shift(Autostart::Armed, Autostart::Spent);
        self.members.clear_ready();
        Ok(())
    }

    pub(super) fn cancel_cup(&mut self, by: MemberId, out: &mut Outbox) {
        let was_on = self.in_cup();
        self.cup = None;
        if was_on {
            self.announce(Code::CupEnded, by, out);
            self.end_match();
            self.leave_cup_seats(out);
        }
    }

    pub(super) fn leave_cup_seats(&mut self, out: &mut Outbox) {
        self.stand_those_who_cannot_show(out);
        self.reseat(self.plan.setup.seats(), 0);
    }

    pub(super) fn open_vote(&mut self, out: &mut Outbox) {
        self.cup.iter_mut().for_each(|cup| cup.enter(CupStage::Vote, out.now()));
        self.enter_newcomers();
        let Some(mut cup) = self.cup.take() else { return };
        out.add_work(price::GLANCE * (self.members.len() * self.plan.games.len()) as u32);
        let (needs, members) = ((self.seating.seats_wanted(), cup.is_on_last_round()), &self.members);
        let shut_out =
            |game: &Rules| members.iter().filter(|(_, member)| !member.abilities.can_show(game)).count();
        cup.ballot = Ballot::draw(self.plan.games, cup.played(), needs, shut_out, &mut self.dice);
        self.cup = Some(cup);
        self.members.clear_ready();
    }

    pub(super) fn vote(&mut self, id: MemberId, game: &str) -> Result<(), Notice> {
        let has_say = self.seating.plays(id) && self.is_entered(Occupant::Member(id));
        // A vote that comes just too late is nothing to complain of.
        match self.cup.as_mut().filter(|_| has_say).ok_or(Code::NotNow)? {
            cup if cup.stage() == CupStage::Vote => cup.ballot.vote(id, game).map_err(|allowed| {
                Code::BadOption.with("option", "game").with("value", printable(game)).with("allowed", allowed)
            }),
            _ => Ok(()),
        }
    }

    /// Enters newcomers, and moves on once a stage's time is up.
    pub(super) fn advance_cup(&mut self, now: Duration, out: &mut Outbox) {
        if !self.in_cup() {
            return;
        }
        self.enter_newcomers();
        let turnout = match self.cup_players().filter(|&id| self.members.is_here(id)).count() {
            0 => Turnout::Nobody,
            here if here < self.cup_players().count() => Turnout::Some,
            _ => Turnout::All,
        };
        let Some(cup) = &mut self.cup else { return };
        match cup.keep_time(now, turnout).then_some(cup.stage()) {
            Some(CupStage::Vote) => self.close_vote(out),
            Some(CupStage::Briefing) => self.start_round(out),
            Some(_) => self.open_vote(out),
            None if self.changed && self.cup_stage() == Some(CupStage::Briefing) => self.seat_round(),
            None => {}
        }
    }

    pub(super) fn is_stage_over(&self, now: Duration) -> bool {
        self.cup.as_ref().and_then(Cup::until).is_some_and(|until| now >= until)
    }

    pub(super) fn cup_seconds(&self, now: Duration) -> Option<u32> {
        let of_round =
            self.live.as_ref().and_then(|live| live.seconds_left()).filter(|&left| left <= WARNING_SECONDS);
        self.cup.as_ref()?.until().map(|until| seconds_until(until, now)).or(of_round)
    }

    pub(super) fn cup_view(&self, now: Duration) -> Option<CupView> {
        let cup = self.cup.as_ref()?;
        let member_of = |entry: Entry| {
            self.cup_players()
                .find(|&id| self.members.get(id).is_some_and(|member| member.player == entry.player))
        };
        Some(cup.view(self.cup_seconds(now), member_of))
    }

    pub(super) fn entry_of(&self, occupant: Occupant) -> Option<Entry> {
        let player = self.members.get(occupant.member()?)?.player;
        Some(Entry { player, is_partner: matches!(occupant, Occupant::Partner(_)) })
    }

    pub(super) fn cup_players(&self) -> impl Iterator<Item = MemberId> {
        self.seating.players().filter(|&id| self.is_entered(Occupant::Member(id)))
    }

    pub(super) fn is_entered(&self, person: Occupant) -> bool {
        self.cup.as_ref().zip(self.entry_of(person)).is_some_and(|(cup, entry)| cup.table.has(entry))
    }

    fn enter_newcomers(&mut self) {
        let newcomers = self.seating.players().filter(|&id| !self.is_entered(Occupant::Member(id)));
        let players = self.cup_players().chain(newcomers.take(MAX_ENTRANTS));
        let named = |occupant| Some((self.entry_of(occupant)?, self.name_of_person(occupant)?));
        let people = players.flat_map(|id| self.seating.people_of(id)).filter_map(named).collect();
        if let Some(cup) = &mut self.cup {
            cup.follow(people);
        }
    }

    /// Someone may have come since the ballot was drawn. If no game on it suits them, the votes decide alone.
    fn close_vote(&mut self, out: &mut Outbox) {
        let Some(mut cup) = self.cup.take() else { return };
        let find = |name: &str| self.plan.games.iter().find(|game| game.info.name == name);
        let (members, people) = (&self.members, self.seating.seats_wanted().min(Seat::MAX));
        let suits_all = |name: &str| {
            find(name).is_some_and(|game| {
                usize::from(*game.info.seats.end()) >= people
                    && members.iter().all(|(_, member)| member.abilities.can_show(game))
            })
        };
        let winner = cup
            .ballot
            .winner(suits_all, &mut self.dice)
            .or_else(|| cup.ballot.winner(|_| true, &mut self.dice));
        out.add_work(price::SET_UP);
        if let Some(plan) = winner.and_then(find).and_then(|game| self.plan.for_cup(game)) {
            (self.plan, self.result) = (plan, None);
        }
        cup.enter(CupStage::Briefing, out.now());
        self.cup = Some(cup);
        self.seat_round();
    }

    fn start_round(&mut self, out: &mut Outbox) {
        self.seat_round();
        let stage = if self.start(true, out).is_ok() { CupStage::Round } else { CupStage::Standings };
        self.cup.iter_mut().for_each(|cup| cup.enter(stage, out.now()));
        self.live.iter_mut().for_each(|live| live.make_cup_round(LONGEST_ROUND_TICKS));
    }

    /// Those who are here and can show the game take turns to sit out, if they do not all fit.
    fn seat_round(&mut self) {
        let (Some(cup), info) = (&self.cup, &self.plan.rules.info) else { return };
        let can_play = |&id: &MemberId| {
            self.members
                .get(id)
                .is_some_and(|member| !member.is_away() && member.abilities.can_show(self.plan.rules))
        };
        let claim = |id| Some((cup.table.claim_to_seat(self.entry_of(Occupant::Member(id))?)?, id));
        let mut claims: Vec<_> = self.cup_players().filter(can_play).filter_map(claim).collect();
        claims.sort();
        let (most, mut seats, mut resting) = (usize::from(*info.seats.end()), Vec::new(), Vec::new());
        for (_, id) in claims {
            let people: Vec<_> =
                self.seating.people_of(id).filter(|&person| self.is_entered(person)).collect();
            if seats.len() + people.len() <= most { &mut seats } else { &mut resting }.extend(people);
        }
        // By arrival, so that people keep their colours from round to round.
        seats.sort_by_key(|seat| seat.member());
        if seats.len() < 2 {
            seats.resize(SEATS_FOR_ONE.min(most), Occupant::Bot);
        }
        let resting = resting.into_iter().filter_map(|occupant| self.entry_of(occupant)).collect();
        self.plan.setup = self.plan.setup.with_seats(seats.len());
        self.seating.assign(seats);
        if let Some(cup) = &mut self.cup {
            cup.rest(resting);
        }
    }
}
