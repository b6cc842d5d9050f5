use std::collections::BTreeSet;

use arcade_protocol::games::raid::{Beam, Bullet, Flight, Foe, Route};

use super::sprites::{CLAM, CORE, DRONE, LANCER, POD, TURRET, WISP};
use super::*;
use crate::abilities::Blocks;
use crate::color::Depth;
use crate::games::rehearsal::Rehearsal;

fn foe(kind: Kind) -> Foe {
    Foe {
        id: 1,
        kind,
        hit_points: 1,
        at: Vector::new(40, 10),
        slot: Vector::new(40, 10),
        flight: Flight::Formed { wait: 0 },
        since_hit: u8::MAX,
    }
}

#[test]
fn raid_in_ascii() {
    insta::assert_snapshot!(Rehearsal::<RaidView>::new(2).play(1500).text());
}

#[test]
fn sprites_are_the_size_of_what_they_stand_for() {
    [&SHIP, &DRONE, &CLAM, &POD, &LANCER, &WISP, &TURRET, &CORE]
        .iter()
        .for_each(|sprite| sprite.assert_covers(5, 4));
}

#[test]
fn each_kind_of_foe_has_its_own_shape_without_colour() {
    for (blocks, size) in [Blocks::Ascii, Blocks::Halves, Blocks::Sextants, Blocks::Octants]
        .into_iter()
        .flat_map(|blocks| [(80, 21), (120, 37), (200, 47)].map(|size| (blocks, size)))
    {
        let mut sky = Rehearsal::<RaidView>::new(1);
        sky.on(blocks, Depth::None, size);
        let looks = [Kind::Drone, Kind::Clam, Kind::Pod, Kind::Lancer, Kind::Wisp].map(|kind| {
            sky.game.foes = vec![foe(kind)];
            sky.text()
        });
        assert_eq!(BTreeSet::from(looks).len(), 5);
    }
}

#[test]
fn a_foe_is_drawn_until_its_death_is_certain() {
    let mut sky = Rehearsal::<RaidView>::new(1);
    sky.game.foes = vec![foe(Kind::Pod)];
    let before = sky.game.clone();
    (sky.game.foes[0].hit_points, sky.game.foes[0].since_hit) = (0, 20);
    assert_eq!(
        [sky.picture_ahead_of(&before), sky.picture()].map(|picture| picture.showing(&POD).count()),
        [1, 0]
    );
}

#[test]
fn every_signal_shows_at_any_size() {
    let (from, wait) = (Vector::new(20, 20), 40);
    let signals: [&dyn Fn(&mut Raid); 4] = [
        &|raid| raid.bullets.push(Bullet { from, velocity: Vector::new(0, 20), wait, flown: 0 }),
        &|raid| raid.beams.push(Beam { from, wait, ticks_left: 9 }),
        &|raid| raid.foes[0].flight = Flight::Diving { column: 40, wait, flown: 0 },
        &|raid| {
            raid.foes.push(Foe {
                flight: Flight::Entering { route: Route::Left, wait, flown: 0 },
                ..foe(Kind::Pod)
            })
        },
    ];
    for (signal, (width, height)) in
        signals.iter().flat_map(|signal| [(80, 21), (200, 47)].map(|size| (signal, size)))
    {
        let mut sky = Rehearsal::<RaidView>::new(1);
        sky.on(Blocks::Halves, Depth::True, (width, height)).game.foes = vec![foe(Kind::Drone)];
        let calm = sky.cells();
        signal(&mut sky.game);
        assert!(sky.cells() != calm);
    }
}

#[test]
fn ships_in_a_pile_have_their_letters_in_a_row_above_it() {
    let mut sky = Rehearsal::<RaidView>::new(6);
    for (ship, (x, y)) in
        sky.game.ships.iter_mut().zip([(40, 30), (40, 30), (37, 33), (70, 30), (43, 27), (40, 36)])
    {
        ship.at = Vector::new(x, y);
    }
    for blocks in [Blocks::Ascii, Blocks::Halves, Blocks::Octants] {
        let text = sky.on(blocks, Depth::None, (80, 21)).text();
        assert_eq!(String::from_iter(text.lines().nth(11).unwrap().split_whitespace()), "ABCEF", "{text}");
    }
}

#[test]
fn a_pilot_is_told_what_brought_them_down_and_what_can_bring_them_back() {
    const SPOT: Vector = Vector::new(40, 30);
    type Threat<'a> = &'a dyn Fn(&mut Raid);
    let dangers: [(Threat<'_>, _); 3] = [
        (
            &|raid| raid.bullets.push(Bullet { from: SPOT, velocity: Vector::new(0, 20), wait: 0, flown: 0 }),
            "A bullet got you",
        ),
        (
            &|raid| raid.beams.push(Beam { from: Vector::new(40, 5), wait: 0, ticks_left: 20 }),
            "A beam got you",
        ),
        (&|raid| raid.foes.push(Foe { at: SPOT, slot: SPOT, ..foe(Kind::Pod) }), "A foe rammed you"),
    ];
    for (danger, cause) in dangers {
        let mut sky = Rehearsal::<RaidView>::new(2);
        (sky.game.ships[0].at, sky.game.ships[0].shield, sky.game.ships[1].at.x) = (SPOT, false, 5);
        danger(&mut sky.game);
        // It is first seen a few ticks late, as by a snapshot, and told for as long as the ship is down.
        for ticks in [5, 30] {
            (0..ticks).for_each(|_| {
                arcade_protocol::Game::step(&mut sky.game, &[arcade_protocol::Buttons::NONE; 2])
            });
            assert!(sky.says(cause) && sky.says("your beacon"), "{:?}", sky.picture().labels());
        }
        sky.own = vec![Seat(0), Seat(1)];
        assert!(sky.says(&format!("A: {cause}")));
        sky.game.ending = Some(arcade_protocol::games::raid::Ending { won: false, ticks_left: 60 });
        assert!(sky.says(cause) && !sky.says("your beacon"));
    }
}
