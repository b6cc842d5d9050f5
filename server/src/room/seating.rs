//! Who sits where, and who is next.

use std::collections::{BTreeMap, VecDeque};

use arcade_protocol::{MemberId, PlayerResult, Seat, Setup, Teams};

use super::occupant::Occupant;
use super::teams;

pub(super) struct Seating {
    seats: Vec<Occupant>,
    queue: VecDeque<MemberId>,
    /// Everyone who is seated or queued, with the number of people at their keyboard.
    players: BTreeMap<MemberId, u8>,
}

/// The seats that the next person in the queue gets without asking.
#[derive(Clone, Copy)]
pub(super) enum Openings {
    None,
    Empty,
    EmptyOrBots,
}

impl Seating {
    pub(super) fn new(count: usize) -> Self {
        Self { seats: vec![Occupant::Empty; count], queue: VecDeque::new(), players: BTreeMap::new() }
    }

    /// `None` if it names someone for whom `people` has no count, or has someone in two places of a kind.
    pub(super) fn restore(
        seats: Vec<Occupant>,
        queue: Vec<MemberId>,
        people: impl Fn(MemberId) -> Option<u8>,
    ) -> Option<Self> {
        let named = seats.iter().filter_map(|seat| seat.member()).chain(queue.iter().copied());
        let players = named.map(|id| Some((id, people(id)?))).collect::<Option<_>>()?;
        let seating = Self { seats, queue: queue.into(), players };
        let is_sound = seating.seated().all(|id| seating.count(Occupant::Member(id)) == 1)
            && seating.queue().all(|id| seating.queue().filter(|&other| other == id).count() == 1);
        is_sound.then_some(seating)
    }

    pub(super) fn seats(&self) -> &[Occupant] {
        &self.seats
    }

    pub(super) fn occupant(&self, seat: Seat) -> Occupant {
        self.seats.get(seat.index()).copied().unwrap_or(Occupant::Empty)
    }

    pub(super) fn count(&self, occupant: Occupant) -> usize {
        self.seats.iter().filter(|&&seat| seat == occupant).count()
    }

    pub(super) fn free_seats(&self, openings: Openings) -> usize {
        match openings {
            Openings::None => 0,
            Openings::Empty => self.count(Occupant::Empty),
            Openings::EmptyOrBots => self.count(Occupant::Empty) + self.count(Occupant::Bot),
        }
    }

    /// Each once, in seat order.
    pub(super) fn seated(&self) -> impl Iterator<Item = MemberId> + Clone {
        self.seats.iter().filter_map(|seat| if let Occupant::Member(id) = seat { Some(*id) } else { None })
    }

    pub(super) fn is_seated(&self, id: MemberId) -> bool {
        self.seats.contains(&Occupant::Member(id))
    }

    pub(super) fn holds(&self, id: MemberId, seat: Seat) -> bool {
        self.occupant(seat).member() == Some(id)
    }

    pub(super) fn seats_of(&self, id: MemberId) -> impl Iterator<Item = Seat> {
        Seat::all(self.seats.len()).filter(move |&seat| self.holds(id, seat))
    }

    pub(super) fn queue(&self) -> impl Iterator<Item = MemberId> {
        self.queue.iter().copied()
    }

    /// Everyone who is seated or queued, in order of arrival.
    pub(super) fn players(&self) -> impl Iterator<Item = MemberId> {
        self.players.keys().copied()
    }

    pub(super) fn plays(&self, id: MemberId) -> bool {
        self.players.contains_key(&id)
    }

    /// One for each person at their keyboard, if they play.
    pub(super) fn people_of(&self, id: MemberId) -> impl Iterator<Item = Occupant> + use<> {
        let people = self.players.get(&id).copied().unwrap_or(0);
        [Occupant::Member(id), Occupant::Partner(id)].into_iter().take(people.into())
    }

    pub(super) fn seats_wanted(&self) -> usize {
        self.players.values().map(|&people| usize::from(people)).sum()
    }

    pub(super) fn line_up(&mut self, id: MemberId, people: u8) {
        if self.players.insert(id, people).is_none() {
            self.queue.push_back(id);
        }
    }

    pub(super) fn leave_queue(&mut self, id: MemberId) {
        self.players.remove(&id);
        self.queue.retain(|&queued| queued != id);
    }

    /// Seats people from the queue. Returns the seats that changed hands.
    pub(super) fn fill(&mut self, openings: Openings) -> Vec<Seat> {
        let mut taken = Vec::new();
        while self.free_seats(openings) > 0
            && let Some(next) = self.queue.pop_front()
        {
            taken.extend(self.take_seats(next));
        }
        // A pair who found only one seat get the second once nobody else wants it.
        for id in self.seated().collect::<Vec<_>>() {
            if self.free_seats(openings) > 0 {
                taken.extend(self.take_seats(id));
            }
        }
        taken
    }

    /// Goes past the queue, if a bot has a seat. Returns the seats that changed hands.
    pub(super) fn take_over_from_bot(&mut self, id: MemberId) -> Vec<Seat> {
        if self.is_seated(id) || self.count(Occupant::Bot) == 0 {
            return Vec::new();
        }
        self.queue.retain(|&queued| queued != id);
        self.take_seats(id)
    }

    /// Goes past the queue, if a seat is empty or a bot's.
    pub(super) fn seat_out_of_turn(&mut self, id: MemberId) {
        if !self.take_seats(id).is_empty() {
            self.queue.retain(|&queued| queued != id);
        }
    }

    pub(super) fn vacate(&mut self, id: MemberId, successor: Occupant) {
        self.seats.iter_mut().filter(|seat| seat.member() == Some(id)).for_each(|seat| *seat = successor);
    }

    pub(super) fn replace_all(&mut self, occupant: Occupant, successor: Occupant) {
        self.seats.iter_mut().filter(|seat| **seat == occupant).for_each(|seat| *seat = successor);
    }

    /// `None` if no seat is empty.
    pub(super) fn add_bot(&mut self) -> Option<()> {
        self.seats.iter_mut().find(|seat| **seat == Occupant::Empty).map(|seat| *seat = Occupant::Bot)
    }

    /// `None` if there is no bot.
    pub(super) fn remove_bot(&mut self) -> Option<()> {
        self.seats.iter_mut().rfind(|seat| **seat == Occupant::Bot).map(|seat| *seat = Occupant::Empty)
    }

    /// Bots fill a team that is then short.
    pub(super) fn remove_empty_seats(&mut self, setup: &Setup) {
        match Teams::count_in(setup.options()) {
            Some(count) => self.seats = teams::resized(&self.seats, count, 0, Occupant::Bot),
            None => self.seats.retain(|&seat| seat != Occupant::Empty),
        }
    }

    pub(super) fn add_seats_for(&mut self, setup: &Setup) {
        match Teams::count_in(setup.options()) {
            Some(count) => {
                self.seats = teams::resized(&self.seats, count, setup.teams().size(), Occupant::Empty)
            }
            None => self.seats.resize(setup.seats().max(self.seats.len()), Occupant::Empty),
        }
    }

    /// Does nothing unless `setup` has teams.
    pub(super) fn draw_teams(&mut self, setup: &Setup, strength: impl Fn(Occupant) -> u32) {
        if let Some(count) = Teams::count_in(setup.options()) {
            self.assign(teams::draw(&self.seats, count, strength));
        }
    }

    /// `None` if there is no such seat.
    pub(super) fn swap(&mut self, [one, other]: [Seat; 2]) -> Option<()> {
        let mut seats = self.seats.clone();
        (one.index().max(other.index()) < seats.len()).then(|| {
            seats.swap(one.index(), other.index());
            self.assign(seats);
        })
    }

    /// Lays out `count` seats, the last of them for `bots`. Whoever was seated is first in line, in order.
    pub(super) fn reseat(&mut self, count: usize, bots: usize) {
        let seated: Vec<_> = self.seated().filter(|id| !self.queue.contains(id)).collect();
        for id in seated.into_iter().rev() {
            self.queue.push_front(id);
        }
        self.seats = vec![Occupant::Empty; count];
        self.seats.iter_mut().rev().take(bots).for_each(|seat| *seat = Occupant::Bot);
    }

    /// Sets the seats outright and leaves the queue as it is, as a tournament or a cup does.
    pub(super) fn assign(&mut self, seats: Vec<Occupant>) {
        self.seats = seats;
        // A client gives the earlier of its two seats to the first person at its keyboard.
        for id in Vec::from_iter(self.seated()) {
            for (seat, person) in Vec::from_iter(self.seats_of(id).zip(self.people_of(id))) {
                self.seats[seat.index()] = person;
            }
        }
    }

    /// Winner stays: for each person waiting, the lowest scorer who did not win goes to the back.
    pub(super) fn rotate(&mut self, players: &[PlayerResult], next: &Setup) {
        let results = || self.seats.iter().zip(players);
        let champions =
            Vec::from_iter(results().filter(|(_, it)| it.won).filter_map(|(seat, _)| seat.member()));
        let mut others: Vec<_> = results().filter(|(seat, _)| matches!(seat, Occupant::Member(_))).collect();
        others.sort_by_key(|(_, result)| result.score);
        let others = others.iter().filter_map(|(seat, _)| seat.member()).filter(|id| !champions.contains(id));
        // A pair who hold every seat would otherwise never give way.
        let holds_every_seat = |&&id: &&MemberId| self.seats.iter().all(|seat| seat.member() == Some(id));
        let champion =
            champions.first().filter(|id| holds_every_seat(id) && self.seats.len() >= next.seats());
        let losers = Vec::from_iter(others.chain(champion.copied()));
        self.add_seats_for(next);
        self.fill(Openings::EmptyOrBots);
        for loser in losers.into_iter().take(self.queue.len()) {
            self.vacate(loser, Occupant::Empty);
            self.queue.push_back(loser);
        }
    }

    fn take_seats(&mut self, id: MemberId) -> Vec<Seat> {
        let mut taken = Vec::new();
        for occupant in self.people_of(id) {
            let position = |wanted| self.seats.iter().position(|&seat| seat == wanted);
            let free = position(Occupant::Empty).or_else(|| position(Occupant::Bot));
            if let (None, Some(free)) = (position(occupant), free) {
                self.seats[free] = occupant;
                taken.push(Seat(free as u8));
            }
        }
        taken
    }
}
