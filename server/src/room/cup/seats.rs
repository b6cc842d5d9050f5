//! Who is in a cup, and who has a seat in its next round.

use arcade_protocol::Seat;
use arcade_protocol::evening::{CUP_ROUNDS, CupStage};

use super::table::MAX_ENTRANTS;
use super::{Cup, SEATS_FOR_ONE};
use crate::room::lineup::Entry;
use crate::room::occupant::Occupant;
use crate::room::party::Party;
use crate::room::plan::Plan;

impl Cup {
    pub(super) fn enter_newcomers(&mut self, party: &Party) {
        let newcomers = party.seating.players().filter(|&id| !self.has(Occupant::Member(id), party));
        let players = self.players(party).chain(newcomers.take(MAX_ENTRANTS));
        let people: Vec<_> =
            players.flat_map(|id| party.seating.people_of(id)).filter_map(|it| party.person(it)).collect();
        let entries: Vec<_> = people.iter().map(|person| person.entry).collect();
        self.table.follow(people);
        if self.stage == CupStage::Vote {
            self.make_room_for(&entries, self.played.len());
        }
    }

    /// Those who are here take turns to sit out, if they do not all fit. Teams stay as they are until their people change.
    pub(super) fn seat_round(&mut self, plan: &mut Plan, party: &mut Party, is_new: bool) {
        let claim = |id| Some((self.table.claim_to_seat(party.entry(Occupant::Member(id))?)?, id));
        let mut claims: Vec<_> =
            self.players(party).filter(|&id| party.members.is_here(id)).filter_map(claim).collect();
        claims.sort();
        let (most, mut seats, mut resting) =
            (usize::from(*plan.rules.info.seats.end()), Vec::new(), Vec::new());
        for (_, id) in claims {
            let people: Vec<_> =
                party.seating.people_of(id).filter(|&person| self.has(person, party)).collect();
            if seats.len() + people.len() <= most { &mut seats } else { &mut resting }.extend(people);
        }
        // By arrival, so that people keep their colours from round to round.
        seats.sort_by_key(|seat| seat.member());
        let is_alone = seats.iter().all(|seat| Some(seat.member()) == seats.first().map(|it| it.member()));
        let people = party.seating.seats().iter().filter(|seat| seat.member().is_some());
        let are_seated = !is_new
            && people.clone().count() == seats.len()
            && people.clone().all(|seat| seats.contains(seat));
        plan.setup = plan.setup.with_seats(if is_alone { SEATS_FOR_ONE } else { seats.len() });
        seats.resize(plan.setup.seats().min(most), Occupant::Bot);
        let resting: Vec<_> = resting.into_iter().filter_map(|occupant| party.entry(occupant)).collect();
        self.make_room_for(&resting, self.played.len() + 1);
        self.resting = resting;
        if are_seated && party.seating.seats().len() == seats.len() {
            return;
        }
        party.seating.assign(seats.clone());
        // Bots that are in the table go by their seats.
        if !is_alone {
            let points = Vec::from_iter(Seat::all(seats.len()).map(|seat| self.points_in(seat, party)));
            let strength =
                |person| seats.iter().position(|&seat| seat == person).map_or(0, |seat| points[seat] + 1);
            party.seating.draw_teams(&plan.setup, strength);
        }
    }

    /// A bot that only fills a seat counts as average.
    pub(super) fn points_in(&self, seat: Seat, party: &Party) -> u32 {
        let (entry, name) = (party.entry(party.seating.occupant(seat)), party.name_in(seat));
        name.and_then(|name| self.table.points_of(entry, &name)).unwrap_or_else(|| self.table.average())
    }

    /// Adds rounds, so that those of `people` who have yet to play can do so once `taken` rounds are over.
    fn make_room_for(&mut self, people: &[Entry], taken: usize) {
        let waiting = people.iter().filter(|&&entry| self.table.has_yet_to_play(entry)).count();
        self.rounds = self.rounds.max((taken + waiting.div_ceil(Seat::MAX)) as u32).min(*CUP_ROUNDS.end());
    }
}
