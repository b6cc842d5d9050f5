//! A cup's entrants, and their points.

use std::cmp::Reverse;

use arcade_protocol::evening::CupStanding;
use arcade_protocol::{Contest, Name, Seat, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};

use super::awards::{self, Deed};
use super::backing::Backing;
use crate::identity::PlayerId;
use crate::room::finish::{Finish, Finisher};
use crate::room::lineup::{Entry, Person};

pub(super) const MAX_ENTRANTS: usize = 32;
const POINTS_BY_PLACE: [u32; Seat::MAX] = [10, 7, 5, 3, 2, 1];
/// For a team that gets nowhere, and for one that wins.
const POINTS_TOGETHER: [u32; 2] = [2, 10];
/// A team that is beaten sooner has nothing to be praised for.
const GOOD_RUN_TICKS: u32 = 60 * TICKS_PER_SECOND;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::room) struct Table(Vec<Entrant>);

#[derive(Clone, Serialize, Deserialize)]
struct Entrant {
    /// `None` for a bot, which is an entrant only while one keyboard has the cup to itself.
    entry: Option<Entry>,
    name: Name,
    points: u32,
    gained: u32,
    /// Rounds sat out.
    rests: u32,
    deeds: Vec<Deed>,
    /// A round that is cut short by a restart is played afresh.
    #[serde(skip)]
    backing: Backing,
}

impl Table {
    /// Enters newcomers while there is room, follows changes of name, and drops whoever left before playing.
    pub(super) fn follow(&mut self, people: Vec<Person>) {
        self.0.retain(|entrant| {
            entrant.has_begun() || people.iter().any(|person| Some(person.entry) == entrant.entry)
        });
        for Person { entry, name, .. } in people {
            if let Some(entrant) = self.0.iter_mut().find(|entrant| entrant.entry == Some(entry)) {
                entrant.name = name;
            } else if self.0.len() < MAX_ENTRANTS {
                self.0.push(Entrant::new(Some(entry), name));
            }
        }
        if !self.is_against_bots() {
            self.0.retain(|entrant| entrant.entry.is_some());
        }
    }

    /// What `earlier` has played for goes to `now`.
    pub(in crate::room) fn merge(&mut self, earlier: PlayerId, now: PlayerId) {
        let entry = |player| Some(Entry { player, is_partner: false });
        let Some(mut old) = self.0.extract_if(.., |entrant| entrant.entry == entry(earlier)).last() else {
            return;
        };
        if let Some(new) = self.0.extract_if(.., |entrant| entrant.entry == entry(now)).last() {
            (old.points, old.gained) = (old.points + new.points, old.gained + new.gained);
            old.deeds.extend(new.deeds);
            old.backing = new.backing;
        }
        self.0.push(Entrant { entry: entry(now), ..old });
    }

    pub(super) fn points_of(&self, entry: Option<Entry>, name: &Name) -> Option<u32> {
        self.0.iter().find(|entrant| entrant.is(entry, name)).map(|entrant| entrant.points)
    }

    pub(super) fn average(&self) -> u32 {
        average(self.0.iter().map(|entrant| entrant.points))
    }

    pub(super) fn has(&self, entry: Entry) -> bool {
        self.0.iter().any(|entrant| entrant.entry == Some(entry))
    }

    pub(super) fn has_yet_to_play(&self, entry: Entry) -> bool {
        self.0.iter().any(|entrant| entrant.entry == Some(entry) && entrant.deeds.is_empty())
    }

    /// Lower goes first: whoever has sat out most, and then whoever has played least. `None` if not entered.
    pub(super) fn claim_to_seat(&self, entry: Entry) -> Option<impl Ord + use<>> {
        let entrant = self.0.iter().find(|entrant| entrant.entry == Some(entry))?;
        Some((!entrant.deeds.is_empty(), Reverse(entrant.rests), entrant.deeds.len()))
    }

    pub(super) fn back(&mut self, entry: Entry, seat: Seat, played: u32) {
        let backer = self.0.iter_mut().find(|entrant| entrant.entry == Some(entry));
        backer.into_iter().for_each(|backer| backer.backing.switch_to(seat, played));
    }

    /// A leaver's stand-in takes no place.
    pub(super) fn score(&mut self, finish: &Finish, resting: &[Entry], factor: u32) {
        let (is_together, [least, most]) = (finish.live.contest == Contest::Together, POINTS_TOGETHER);
        let has_bots = self.is_against_bots();
        for Finisher { entry, result, .. } in finish.finishers.iter().filter(|_| has_bots) {
            if entry.is_none() && self.points_of(None, &result.name).is_none() {
                self.0.push(Entrant::new(None, result.name.clone()));
            }
        }
        let worth = |finisher: &Finisher| match is_together {
            true => least + (most - least) * finish.live.headway() / 100,
            false => POINTS_BY_PLACE.get(finish.ahead_of(finisher)).copied().unwrap_or(0),
        };
        let stayers = || {
            Seat::all(Seat::MAX)
                .zip(&finish.finishers)
                .filter(|(_, finisher)| (has_bots || finisher.entry.is_some()) && !finisher.result.left)
        };
        let usual = average(stayers().map(|(_, finisher)| worth(finisher)));
        let has_won =
            |seat: Seat| finish.finishers.get(seat.index()).is_some_and(|it| finish.ahead_of(it) == 0);
        let places_before: Vec<_> = self.0.iter().map(|entrant| self.place(entrant)).collect();
        for (entrant, place_before) in self.0.iter_mut().zip(places_before) {
            let points =
                match stayers().find(|(_, finisher)| entrant.is(finisher.entry, &finisher.result.name)) {
                    Some((seat, finisher)) => {
                        let is_memorable = !is_together
                            || (finish.live.played >= GOOD_RUN_TICKS && finisher.result.score > 0);
                        entrant.deeds.push(Deed {
                            game: finish.live.rules.info.name.to_owned(),
                            is_together,
                            place: finish.place(seat),
                            has_won: finisher.result.won,
                            has_shone: is_memorable && finish.beaten(finisher).any(|other| other.was_there),
                            points: worth(finisher),
                            exploit: finisher.exploit,
                            place_before: entrant.has_begun().then_some(place_before),
                        });
                        worth(finisher)
                    }
                    None if entrant.entry.is_some_and(|entry| resting.contains(&entry)) => {
                        entrant.rests += 1;
                        let versus = entrant.deeds.iter().filter(|deed| !deed.is_together && !is_together);
                        usual.max(average(versus.map(|deed| deed.points)))
                    }
                    None => 0,
                };
            let for_backing = std::mem::take(&mut entrant.backing).points(has_won, finish.live.played);
            entrant.gained = (points + for_backing).min(POINTS_BY_PLACE[0]) * factor;
            entrant.points = entrant.points.saturating_add(entrant.gained);
        }
    }

    /// Nobody is placed who played no round.
    pub(super) fn close(&mut self) {
        self.0.retain(|entrant| !entrant.deeds.is_empty());
    }

    /// Best first.
    pub(super) fn rows(&self, with_awards: bool) -> impl Iterator<Item = (Option<Entry>, CupStanding)> {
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

    fn is_against_bots(&self) -> bool {
        let mut players = self.0.iter().filter_map(|entrant| Some(entrant.entry?.player));
        players.next().is_some_and(|first| players.all(|other| other == first))
    }

    /// Rounds won break a tie.
    fn place(&self, entrant: &Entrant) -> u32 {
        let merit =
            |entrant: &Entrant| (entrant.points, entrant.deeds.iter().filter(|deed| deed.has_won).count());
        1 + self.0.iter().filter(|other| merit(other) > merit(entrant)).count() as u32
    }
}

impl Entrant {
    fn new(entry: Option<Entry>, name: Name) -> Self {
        Self { entry, name, points: 0, gained: 0, rests: 0, deeds: Vec::new(), backing: Backing::default() }
    }

    fn is(&self, entry: Option<Entry>, name: &Name) -> bool {
        self.entry == entry && (entry.is_some() || self.name == *name)
    }

    fn has_begun(&self) -> bool {
        !self.deeds.is_empty() || self.rests > 0
    }
}

/// Rounded up, and 0 of nothing.
fn average(points: impl Iterator<Item = u32>) -> u32 {
    let (sum, count) = points.fold((0u32, 0), |(sum, count), points| (sum.saturating_add(points), count + 1));
    sum.div_ceil(count.max(1))
}
