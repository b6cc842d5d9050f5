use arcade_protocol::Seat;

use std::collections::BTreeSet;

use arcade_protocol::games::fleet::Status;
use arcade_protocol::games::invaders::{Alien, MAX_HIT_POINTS, SHIP_HALF_WIDTH};

use super::*;
use crate::abilities::Blocks;
use crate::color::Depth;
use crate::games::rehearsal::Rehearsal;

#[test]
fn invaders_in_ascii() {
    insta::assert_snapshot!(Rehearsal::<InvadersView>::new(2).play(330).text());
}

#[test]
fn sprites_are_the_size_of_what_they_stand_for() {
    for sprite in ALIENS.iter().chain([&ROCKET]) {
        sprite.assert_covers(2 * SHIP_HALF_WIDTH as usize + 1, 4);
    }
}

#[test]
fn hit_points_show_in_an_aliens_shape_without_colour() {
    for (blocks, size) in [Blocks::Ascii, Blocks::Halves, Blocks::Sextants, Blocks::Octants]
        .into_iter()
        .flat_map(|blocks| [(80, 21), (120, 37), (200, 47)].map(|size| (blocks, size)))
    {
        let mut city = Rehearsal::<InvadersView>::new(1);
        city.on(blocks, Depth::None, size);
        let looks = (1..=MAX_HIT_POINTS).map(|hit_points| {
            let aliens = vec![Alien { x: 40, hit_points, flash: 0 }];
            city.game.squads = vec![Squad { y: 0, dx: 1, descends_in: None, aliens }];
            city.text()
        });
        assert_eq!(looks.collect::<BTreeSet<_>>().len(), usize::from(MAX_HIT_POINTS));
    }
}

#[test]
fn a_lost_ship_says_when_it_comes_back() {
    let mut city = Rehearsal::<InvadersView>::new(2);
    city.game.fleet.ships[1].status = Status::Lost { ticks_left: 150 };
    assert!(city.says("B back in 3") && !city.says("hit you"));
    city.own = vec![Seat(1)];
    assert!(city.says("An enemy hit you. A new ship comes in 3"));
}

#[test]
fn one_player_in_a_large_window_is_sent_less_than_30_kb_a_second() {
    let bytes = Rehearsal::<InvadersView>::new(1).play(1800).bytes_per_second();
    assert!(bytes < 30_000, "{bytes}");
}
