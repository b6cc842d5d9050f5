//! Who sits where, and who is next.

use arcade_protocol::{Code, Contest, MemberId, Name, Options, Seat};

use super::{Autostart, Plan, Room};
use crate::outbox::Outbox;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Occupant {
    Empty,
    Bot,
    Member(MemberId),
    /// The second person at a member's keyboard.
    Partner(MemberId),
}

impl Occupant {
    pub(super) fn member(self) -> Option<MemberId> {
        match self {
            Self::Member(id) | Self::Partner(id) => Some(id),
            Self::Empty | Self::Bot => None,
        }
    }
}

impl Room {
    /// Whether someone who asks for any game of `plan` with these `wishes` should be put here.
    pub(crate) fn suits(&self, plan: &Plan, wishes: &Options, people: u8) -> bool {
        !self.private
            && self.plays(plan)
            && self.free_seats() >= usize::from(people).clamp(1, self.seats.len())
            && wishes.iter().all(|(name, value)| self.plan.setup.text(name) == value)
            && self.members.values().any(|member| member.absence.is_none())
    }

    /// Seats that the next person in the queue would get without asking. Between matches a bot gives way.
    pub(super) fn free_seats(&self) -> usize {
        let is_free =
            |seat: &&Occupant| **seat == Occupant::Empty || (**seat == Occupant::Bot && !self.is_live());
        if self.in_tournament() { 0 } else { self.seats.iter().filter(is_free).count() }
    }

    pub(super) fn is_seated(&self, id: MemberId) -> bool {
        self.seats.contains(&Occupant::Member(id))
    }

    pub(super) fn wants_to_play(&self, id: MemberId) -> bool {
        self.members.get(&id).is_some_and(|member| member.plays)
    }

    /// Each once, in seat order.
    pub(super) fn seated(&self) -> impl Iterator<Item = MemberId> + Clone {
        self.seats.iter().filter_map(|seat| if let Occupant::Member(id) = seat { Some(*id) } else { None })
    }

    pub(super) fn spectators(&self) -> u32 {
        (self.members.len() - self.seated().count()) as u32
    }

    pub(super) fn name_of(&self, seat: Seat) -> Option<Name> {
        let name = |id| self.members.get(id).map(|member| &member.who.name);
        match self.seats.get(seat.index())? {
            Occupant::Empty => None,
            Occupant::Bot if self.seats.iter().filter(|&&seat| seat == Occupant::Bot).count() == 1 => {
                Some("bot".to_owned().into())
            }
            Occupant::Bot => Some(format!("bot-{}", seat.0 + 1).into()),
            Occupant::Member(id) => name(id).cloned(),
            Occupant::Partner(id) => name(id).map(|name| name.with_suffix("+1")),
        }
    }

    pub(super) fn fill_seats(&mut self) {
        while self.free_seats() > 0
            && let Some(next) = self.queue.pop_front()
        {
            self.take_seats(next);
        }
        // A pair who found only one seat get the second once nobody else wants it.
        for id in self.seated().collect::<Vec<_>>() {
            if self.free_seats() > 0 {
                self.take_seats(id);
            }
        }
    }

    pub(super) fn line_up(&mut self, id: MemberId) {
        if let Some(member) = self.members.get_mut(&id).filter(|member| !member.plays) {
            member.plays = true;
            self.queue.push_back(id);
        }
    }

    /// Joins the queue, or takes over from a bot in mid-match.
    pub(super) fn sit(&mut self, id: MemberId) {
        self.line_up(id);
        if self.is_live() && !self.is_seated(id) && self.seats.contains(&Occupant::Bot) {
            self.queue.retain(|&queued| queued != id);
            self.take_seats(id);
        }
    }

    /// Whether a match would be a player short without them.
    pub(super) fn needs_stand_in(&self, id: MemberId) -> bool {
        self.is_live() && self.is_seated(id) && self.plan.contest() != Contest::FreePlay
    }

    /// Gives up seat, place in the queue and place in a tournament. A match is never left a player short.
    pub(super) fn stand(&mut self, id: MemberId, out: &mut Outbox) {
        self.changed = true;
        self.queue.retain(|&queued| queued != id);
        if let Some(member) = self.members.get_mut(&id) {
            (member.plays, member.ready) = (false, false);
        }
        if self.in_tournament() {
            return self.withdraw(id, out);
        }
        let needs_stand_in = self.needs_stand_in(id);
        if needs_stand_in {
            self.announce(Code::BotTookOver, id, out);
        }
        self.release_buttons(id);
        self.vacate(id, if needs_stand_in { Occupant::Bot } else { Occupant::Empty });
    }

    /// Winner stays: for each person waiting, the lowest scorer who did not win goes to the back.
    pub(super) fn rotate(&mut self, scores: &[i32], winner: Option<Seat>) {
        let champion = winner.and_then(|seat| self.seats.get(seat.index())?.member());
        let mut others: Vec<_> =
            self.seats.iter().zip(scores).filter(|(seat, _)| matches!(seat, Occupant::Member(_))).collect();
        others.sort_by_key(|(_, score)| **score);
        let others: Vec<_> =
            others.iter().filter_map(|(seat, _)| seat.member()).filter(|&id| Some(id) != champion).collect();
        // A pair who hold every seat would otherwise never give way.
        let holds_the_table = |&id: &MemberId| self.seats.iter().all(|seat| seat.member() == Some(id));
        let losers = others.into_iter().chain(champion.filter(holds_the_table));
        self.fill_seats();
        for loser in losers.take(self.queue.len()) {
            self.vacate(loser, Occupant::Empty);
            self.queue.push_back(loser);
        }
    }

    /// Lays out `count` seats. Everyone who was seated is first in line for them, in the same order.
    pub(super) fn reseat(&mut self, count: usize) {
        let seated: Vec<_> = self.seated().filter(|id| !self.queue.contains(id)).collect();
        for id in seated.into_iter().rev() {
            self.queue.push_front(id);
        }
        self.seats = vec![Occupant::Empty; count];
        self.autostart.shift(Autostart::Armed, Autostart::Spent);
        self.members.values_mut().for_each(|member| member.ready = false);
    }

    fn take_seats(&mut self, id: MemberId) {
        let people = self.members.get(&id).map_or(0, |member| member.people);
        for occupant in [Occupant::Member(id), Occupant::Partner(id)].into_iter().take(people.into()) {
            let position = |wanted| self.seats.iter().position(|&seat| seat == wanted);
            let free = position(Occupant::Empty).or_else(|| position(Occupant::Bot));
            if let (None, Some(free)) = (position(occupant), free) {
                self.seats[free] = occupant;
                self.live.iter_mut().for_each(|live| live.hand_over(Seat(free as u8)));
            }
        }
    }

    fn vacate(&mut self, id: MemberId, successor: Occupant) {
        self.seats.iter_mut().filter(|seat| seat.member() == Some(id)).for_each(|seat| *seat = successor);
    }
}
