//! A cup's entrants, and their points.

use std::cmp::Reverse;

use arcade_protocol::evening::CupStanding;
use arcade_protocol::{Name, Seat};
use serde::{Deserialize, Serialize};

use super::awards::{self, Deed};
use crate::player::PlayerId;
use crate::room::exploits::Exploit;

pub(in crate::room) const MAX_ENTRANTS: usize = 32;
const POINTS_BY_PLACE: [u32; Seat::MAX] = [10, 7, 5, 3, 2, 1];
const POINTS_TOGETHER: u32 = 5;

/// One person. By player, so that stepping out of the room loses nothing.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::room) struct Entry {
    pub(in crate::room) player: PlayerId,
    /// The second at that player's keyboard.
    pub(in crate::room) is_partner: bool,
}

pub(in crate::room) struct Round {
    pub(in crate::room) game: &'static str,
    pub(in crate::room) is_together: bool,
    pub(in crate::room) is_private: bool,
    pub(in crate::room) showings: Vec<Showing>,
}

/// How one person did in a round.
pub(in crate::room) struct Showing {
    pub(in crate::room) entry: Entry,
    /// From 1, among those who stayed.
    pub(in crate::room) place: u32,
    pub(in crate::room) has_won: bool,
    /// Whether they did better than someone, in a round that is worth remembering.
    pub(in crate::room) has_shone: bool,
    pub(in crate::room) exploit: Exploit,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::room) struct Table(Vec<Entrant>);

#[derive(Clone, Serialize, Deserialize)]
struct Entrant {
    entry: Entry,
    name: Name,
    points: u32,
    gained: u32,
    /// Rounds sat out.
    rests: u32,
    deeds: Vec<Deed>,
}

impl Entry {
    pub(in crate::room) fn identity(self) -> Option<PlayerId> {
        (!self.is_partner).then_some(self.player)
    }
}

impl Table {
    /// Enters newcomers while there is room, follows changes of name, and drops whoever left before playing.
    pub(in crate::room) fn follow(&mut self, people: Vec<(Entry, Name)>) {
        self.0
            .retain(|entrant| entrant.has_begun() || people.iter().any(|(entry, _)| *entry == entrant.entry));
        for (entry, name) in people {
            if let Some(entrant) = self.0.iter_mut().find(|entrant| entrant.entry == entry) {
                entrant.name = name;
            } else if self.0.len() < MAX_ENTRANTS {
                self.0.push(Entrant { entry, name, points: 0, gained: 0, rests: 0, deeds: Vec::new() });
            }
        }
    }

    pub(in crate::room) fn has(&self, entry: Entry) -> bool {
        self.0.iter().any(|entrant| entrant.entry == entry)
    }

    pub(super) fn has_yet_to_play(&self, entry: Entry) -> bool {
        self.0.iter().any(|entrant| entrant.entry == entry && entrant.deeds.is_empty())
    }

    /// Lower goes first: whoever has sat out most, and then whoever has played least. `None` if not entered.
    pub(in crate::room) fn claim_to_seat(&self, entry: Entry) -> Option<impl Ord + use<>> {
        let entrant = self.0.iter().find(|entrant| entrant.entry == entry)?;
        Some((!entrant.deeds.is_empty(), Reverse(entrant.rests), entrant.deeds.len()))
    }

    pub(super) fn score(&mut self, round: &Round, resting: &[Entry], factor: u32) {
        let worth = |place: u32| match round.is_together {
            true => POINTS_TOGETHER,
            false => POINTS_BY_PLACE.get(place as usize - 1).copied().unwrap_or(0),
        };
        let usual = average(round.showings.iter().map(|showing| worth(showing.place)));
        let places_before: Vec<_> = self.0.iter().map(|entrant| self.place(entrant)).collect();
        for (entrant, place_before) in self.0.iter_mut().zip(places_before) {
            let points = match round.showings.iter().find(|showing| showing.entry == entrant.entry) {
                Some(&Showing { place, has_won, has_shone, exploit, .. }) => {
                    let (game, is_together, points) =
                        (round.game.to_owned(), round.is_together, worth(place));
                    let place_before = entrant.has_begun().then_some(place_before);
                    entrant.deeds.push(Deed {
                        game,
                        is_together,
                        place,
                        has_won,
                        has_shone,
                        points,
                        exploit,
                        place_before,
                    });
                    points
                }
                None if resting.contains(&entrant.entry) => {
                    entrant.rests += 1;
                    let versus = entrant.deeds.iter().filter(|deed| !deed.is_together && !round.is_together);
                    usual.max(average(versus.map(|deed| deed.points)))
                }
                None => 0,
            };
            entrant.gained = points * factor;
            entrant.points = entrant.points.saturating_add(entrant.gained);
        }
    }

    /// Nobody is placed who played no round.
    pub(super) fn close(&mut self) {
        self.0.retain(|entrant| !entrant.deeds.is_empty());
    }

    /// Best first.
    pub(super) fn rows(&self, with_awards: bool) -> impl Iterator<Item = (Entry, CupStanding)> {
        let mut ranked: Vec<_> = self.0.iter().map(|entrant| (self.place(entrant), entrant)).collect();
        ranked.sort_by_key(|(place, _)| *place);
        let records: Vec<_> = ranked.iter().map(|(place, entrant)| (*place, &entrant.deeds[..])).collect();
        let mut awards = if with_awards { awards::hand_out(&records) } else { Vec::new() }.into_iter();
        ranked.into_iter().map(move |(place, &Entrant { entry, ref name, points, gained, .. })| {
            (
                entry,
                CupStanding {
                    name: name.clone(),
                    member: None,
                    place,
                    points,
                    gained,
                    award: awards.next().flatten(),
                },
            )
        })
    }

    /// Rounds won break a tie.
    fn place(&self, entrant: &Entrant) -> u32 {
        let merit =
            |entrant: &Entrant| (entrant.points, entrant.deeds.iter().filter(|deed| deed.has_won).count());
        1 + self.0.iter().filter(|other| merit(other) > merit(entrant)).count() as u32
    }
}

impl Entrant {
    fn has_begun(&self) -> bool {
        !self.deeds.is_empty() || self.rests > 0
    }
}

/// Rounded up, and 0 of nothing.
fn average(points: impl Iterator<Item = u32>) -> u32 {
    let (sum, count) = points.fold((0u32, 0), |(sum, count), points| (sum.saturating_add(points), count + 1));
    sum.div_ceil(count.max(1))
}
