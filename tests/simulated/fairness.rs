//! In the party games nothing hurts a player that their screen could not have shown.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, VecDeque};

use arcade_protocol::games::bombs::Bombs;
use arcade_protocol::games::cycles::Cycles;
use arcade_protocol::games::party::{Bout, HARMLESS_TICKS};
use arcade_protocol::games::raid::Raid;
use arcade_protocol::games::rumble::Rumble;
use arcade_protocol::{Buttons, Dice, Game, Level, Seat, Snapshot, TICK, Tick};

use crate::arcade::{Arcade, launch, play, server};
use crate::sample::Sample;
use crate::wire::Route;

/// A harm counts as shown if the frame from this long before had all that led to it.
const WARNING_TICKS: u32 = 6;

const NAMES: [&str; 6] = ["ana", "bo", "cy", "di", "ed", "flo"];

trait Harmful: Game {
    /// Whether the tick that led to this state cost `seat` a brick, the round or a ship.
    fn has_hurt(&self, seat: Seat) -> bool;

    /// Whether this guess at a tick, made from `confirmed`, shows what hurt `seat` in `truth`.
    fn shows_harm(&self, _confirmed: &Self, _truth: &Self, seat: Seat) -> bool {
        self.has_hurt(seat)
    }
}

fn has_fallen(bout: &Bout, seat: Seat) -> bool {
    bout.fall(seat).is_some_and(|fall| fall.clock == bout.clock)
}

impl Harmful for Rumble {
    fn has_hurt(&self, seat: Seat) -> bool {
        self.goals[seat.index()].blow.is_some_and(|blow| blow.clock == self.bout.clock)
    }

    fn shows_harm(&self, _: &Self, truth: &Self, seat: Seat) -> bool {
        let harm =
            |game: &Self| (game.goals[seat.index()].blow.map(|blow| blow.brick), game.bout.is_standing(seat));
        self.has_hurt(seat) && harm(self) == harm(truth)
    }
}

impl Harmful for Cycles {
    fn has_hurt(&self, seat: Seat) -> bool {
        has_fallen(&self.bout, seat)
    }
}

impl Harmful for Bombs {
    fn has_hurt(&self, seat: Seat) -> bool {
        has_fallen(&self.bout, seat)
    }
}

impl Harmful for Raid {
    fn has_hurt(&self, seat: Seat) -> bool {
        self.ships[seat.index()].down == Some(0)
    }

    fn shows_harm(&self, confirmed: &Self, truth: &Self, seat: Seat) -> bool {
        self.is_deadly(truth.ships[seat.index()].at, self.foes_in_sight(confirmed))
    }
}

/// A state of the server's, and the buttons that led to it.
type Truth<G> = (G, [Buttons; Seat::MAX]);

#[derive(Debug, Default)]
struct Harms {
    all: u32,
    unshown: u32,
}

impl Harms {
    /// Plays `guess` on through the ticks of `truth`, with the victim's real buttons and `others` for the rest.
    fn judge<G: Harmful>(
        &mut self,
        (mut guess, confirmed): (G, &G),
        truth: &[&Truth<G>],
        victim: Seat,
        mut others: impl FnMut() -> Buttons,
    ) {
        for (_, held) in truth {
            guess.step(&Vec::from_iter(
                Seat::all(Seat::MAX).map(|seat| if seat == victim { held[seat.index()] } else { others() }),
            ));
        }
        self.all += 1;
        self.unshown += u32::from(!guess.shows_harm(confirmed, &truth.last().unwrap().0, victim));
    }
}

/// The rules alone: from `ticks` before each harm, with no dice, and with everyone else pressing something else.
fn foresee<G: Harmful>(extras: &str, ticks: u8, count: u32) -> Harms {
    let (mut harms, mut dice) = (Harms::default(), Dice::new(1.into()));
    for seed in 0.. {
        let options = arcade_protocol::Options::from_pairs(extras);
        let setup = G::INFO.setup(&options).unwrap().with_seats(6 - seed as usize % 5);
        let seats = setup.seats();
        let ((mut game, mut secret), mut recent) =
            (G::start(&setup, seed.into()), VecDeque::<Truth<G>>::new());
        while game.outcome().is_none() {
            let held = std::array::from_fn(|seat| game.bot(Seat(seat as u8), Level::Easy));
            game.step(&held);
            game.referee(&mut secret);
            recent.drain(..recent.len().saturating_sub(ticks.into()));
            recent.push_back((game.clone(), held));
            for victim in Seat::all(seats).filter(|&seat| game.has_hurt(seat)) {
                let (known, since) = (&recent[0].0, Vec::from_iter(recent.iter().skip(1)));
                let mut mashed = Buttons::NONE;
                harms.judge((known.clone(), known), &since, victim, || {
                    if dice.roll(0..20) == 0 {
                        mashed = Buttons::from_bits(dice.bytes::<1>()[0]);
                    }
                    mashed
                });
            }
            if harms.all >= count {
                return harms;
            }
        }
    }
    unreachable!()
}

/// A whole client, whose player presses what the easy bot would on seeing its screen.
struct Player<G> {
    held: Buttons,
    /// Each tick as it was first drawn, with what was confirmed by then.
    frames: BTreeMap<Tick, (G, G)>,
}

impl<G: Game> Player<G> {
    fn play(&mut self, arcade: &mut Arcade, client: usize, seat: Seat) {
        let Some((tick, shown, confirmed)) = arcade.clients[client].app.sight() else { return };
        let [shown, confirmed] = [shown, confirmed].map(|world| world.downcast::<G>().unwrap());
        let Entry::Vacant(frame) = self.frames.entry(tick) else { return };
        frame.insert((shown.clone(), confirmed.clone()));
        self.frames.extract_if(..Tick(tick.0.saturating_sub(120)), |_, _| true).for_each(drop);
        let wanted = shown.bot(seat, Level::Easy);
        arcade.hold(client, std::mem::replace(&mut self.held, wanted), wanted);
    }
}

/// Adds every tick up to that of `snapshot`. The server sends one whenever stepping would not do.
fn follow<G: Game>(truth: &mut BTreeMap<Tick, Truth<G>>, snapshot: &Snapshot) {
    while let Some((&tick, (game, held))) =
        truth.last_key_value().filter(|(tick, _)| **tick + 1 < snapshot.tick)
    {
        let (mut game, held) = (game.clone(), *held);
        if snapshot.runs_from.is_some_and(|start| tick + 1 >= start) {
            game.step(&held);
        }
        truth.insert(tick + 1, (game, held));
    }
    truth.insert(
        snapshot.tick,
        (snapshot.state.open().unwrap(), std::array::from_fn(|seat| snapshot.seats[seat].buttons)),
    );
}

/// Six clients, each at `ping_ms`.
fn play_online<G: Harmful>(extras: &str, ping_ms: i32, count: u32) -> Harms {
    let mut harms = Harms::default();
    for seed in 0.. {
        let mut arcade = Arcade::new(seed);
        let mut players = NAMES.map(|name| {
            let goal = play(server(), G::INFO.name, &format!("seats=6 {extras}"), 1);
            let client = arcade.add(launch(goal, &format!("name={name}")), Route::jittery(ping_ms));
            arcade.claim_releases(client);
            Player::<G> { held: Buttons::NONE, frames: BTreeMap::new() }
        });
        // Teams are drawn, so seats do not follow the order of arrival.
        let seats = arcade.clients[0].room.clone().unwrap().seats;
        let client_in = |seat: Seat| {
            NAMES
                .iter()
                .position(|name| seats[seat.index()].name.as_ref().unwrap().as_str() == *name)
                .unwrap()
        };
        let (mut truth, mut judged) = (BTreeMap::<Tick, Truth<G>>::new(), Tick(0));
        while truth.last_key_value().is_none_or(|(_, (game, _))| game.outcome().is_none()) {
            for _ in 0..2 {
                arcade.run(TICK / 2);
                Seat::all(Seat::MAX)
                    .for_each(|seat| players[client_in(seat)].play(&mut arcade, client_in(seat), seat));
                arcade.clients[0]
                    .snapshot
                    .take()
                    .into_iter()
                    .for_each(|snapshot| follow(&mut truth, &snapshot));
            }
            for (&tick, (game, _)) in truth.range(judged + 1..) {
                for victim in Seat::all(Seat::MAX).filter(|&seat| game.has_hurt(seat)) {
                    let mut earlier =
                        players[client_in(victim)].frames.range(..=Tick(tick.0 - WARNING_TICKS));
                    let (&drawn, (shown, confirmed)) = earlier.next_back().unwrap();
                    let since: Vec<_> = truth.range(drawn + 1..=tick).map(|(_, truth)| truth).collect();
                    harms.judge((shown.clone(), confirmed), &since, victim, || Buttons::NONE);
                }
                judged = tick;
            }
            truth.extract_if(..Tick(judged.0.saturating_sub(120)), |_, _| true).for_each(drop);
            if harms.all >= count {
                return harms;
            }
        }
    }
    unreachable!()
}

fn check_all_shown(harms: Harms) {
    assert_eq!(harms.unshown, 0, "of {}", harms.all);
}

/// Each twist, and teams and help if the game has them.
fn check_extras<G: Harmful>(judge: impl Fn(&str) -> Harms) {
    let twists = G::INFO.twists().iter().map(|twist| format!("twist={twist}"));
    let others = ["teams=2", "teams=3", "help=on"].into_iter().filter(|_| G::INFO.option("teams").is_some());
    let judged = twists.chain(others.map(String::from)).map(|extras| (judge(&extras), extras));
    let unfair = judged.inspect(|(harms, extras)| println!("{} {extras}: {harms:?}", G::INFO.name));
    assert_eq!(
        Vec::from_iter(unfair.filter(|(harms, _)| harms.unshown > 0).map(|(_, extras)| extras)),
        [""; 0]
    );
}

macro_rules! fair {
    ($($module:ident: $game:ty),+) => {$(
        mod $module {
            use super::*;

            #[test]
            fn the_rules_give_warning_of_every_harm() {
                check_all_shown(foresee::<$game>("", HARMLESS_TICKS, Sample::new(300, 20_000).size));
            }

            #[test]
            fn every_harm_is_shown_at_150_ms() {
                check_all_shown(play_online::<$game>("", 150, Sample::new(10, 100).size));
            }

            #[test]
            fn every_harm_is_shown_at_200_ms() {
                check_all_shown(play_online::<$game>("", 200, Sample::new(20, 1000).size));
            }

            #[test]
            fn with_each_extra_the_rules_give_warning_of_every_harm() {
                check_extras::<$game>(|extras| foresee::<$game>(extras, HARMLESS_TICKS, Sample::of_variant(300, 5000).size));
            }

            #[test]
            fn with_each_extra_every_harm_is_shown_at_200_ms() {
                check_extras::<$game>(|extras| play_online::<$game>(extras, 200, Sample::of_variant(10, 1000).size));
            }

            #[test]
            fn what_happens_four_seconds_on_is_not_foreseen() {
                assert!(foresee::<$game>("", 240, 30).unshown > 0);
            }
        }
    )+};
}

fair!(rumble: Rumble, cycles: Cycles, bombs: Bombs, raid: Raid);

#[test]
fn a_link_that_is_slower_than_the_rules_allow_for_does_hide_harms() {
    assert!(play_online::<Rumble>("", 900, 20).unshown > 0);
}
