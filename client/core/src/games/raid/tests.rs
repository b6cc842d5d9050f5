use std::collections::BTreeSet;

use arcade_protocol::games::raid::{Beam, Bullet, Flight, Foe, Route};

use super::sprites::{CLAM, CORE, DRONE, LANCER, POD, TURRET, WISP};
use super::*;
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
    [SHIP, DRONE, CLAM, POD, LANCER, WISP, TURRET, CORE].iter().for_each(|sprite| sprite.assert_covers(5, 4));
}

#[test]
fn each_kind_of_foe_has_its_own_shape_without_colour() {
    for (width, height, ascii) in [(80, 21, true), (80, 21, false), (120, 37, false), (200, 47, false)] {
        let mut sky = Rehearsal::<RaidView>::new(1);
        (sky.area, sky.look.ascii, sky.look.depth) = (Rect::new(0, 0, width, height), ascii, Depth::None);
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
    assert!(sky.text_ahead_of(&before).contains("(o|o)") && !sky.text().contains("(o|o)"));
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
        (sky.area, sky.look.ascii, sky.game.foes) =
            (Rect::new(0, 0, width, height), false, vec![foe(Kind::Drone)]);
        // On this tick a diver does not tremble, so only its mark can differ, and that is on our ship.
        sky.game.tick = 14;
        let calm = sky.draw(&sky.game.clone());
        signal(&mut sky.game);
        assert!(sky.draw(&sky.game.clone()) != calm);
    }
}
