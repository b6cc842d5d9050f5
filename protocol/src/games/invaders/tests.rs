use std::collections::BTreeSet;

use super::*;
use crate::games::fleet::trial::{self, EXPERT, NEWCOMER, Person, start};
use crate::games::fleet::{ENDING_TICKS, Point, Status, WIDTH};

/// Ships facing one squad of one alien for each `(x, y, hit_points)`. No descent is near.
fn facing(seats: usize, aliens: &[(i32, i32, u8)]) -> Invaders {
    let squad = |&(x, y, hit_points)| {
        let aliens = vec![Alien { x, hit_points, flash: 0 }];
        Squad { y, dx: 1, descends_in: None, aliens }
    };
    Invaders { squads: aliens.iter().map(squad).collect(), march_in: 5000, reserves: 1, ..start(seats, 1).0 }
}

/// Holds `buttons` for the first seat.
fn hold(invaders: &mut Invaders, buttons: Buttons, ticks: usize) {
    (0..ticks).for_each(|_| invaders.step(&[buttons, Buttons::NONE]));
}

/// The squads that the referee musters for one ship on `level`.
fn mustered(level: u8) -> Vec<Squad> {
    let muster = |seed| {
        let (mut invaders, mut dice) = start::<Invaders>(1, seed);
        invaders.level = level;
        invaders.referee(&mut dice);
        invaders.incoming.unwrap().squad
    };
    (0..200).map(muster).collect()
}

fn seconds_survived(person: Person, seats: usize) -> u32 {
    trial::seconds_survived(person, seats, |invaders: &mut Invaders| &mut invaders.fleet)
}

#[test]
fn a_ship_moves_four_ways_while_a_button_is_held_and_stays_on_the_field() {
    let mut invaders = facing(1, &[]);
    let moves = [
        (Buttons::UP, 30, (40, 26)),
        (Buttons::LEFT, 30, (20, 26)),
        (Buttons::NONE, 30, (20, 26)),
        (Buttons::DOWN | Buttons::RIGHT, 15, (30, 32)),
        (Buttons::UP | Buttons::LEFT, 200, (SHIP_HALF_WIDTH, TOP_ROW)),
        (Buttons::DOWN | Buttons::RIGHT, 200, (WIDTH - 1 - SHIP_HALF_WIDTH, FLOOR)),
    ];
    for (held, ticks, (x, y)) in moves {
        hold(&mut invaders, held, ticks);
        assert_eq!(invaders.fleet.ships[0].at, Point { x, y });
    }
}

#[test]
fn bullets_leave_from_just_above_the_ship_and_at_most_ten_are_in_flight() {
    let mut invaders = facing(1, &[]);
    hold(&mut invaders, Buttons::FIRE, 1);
    assert_eq!(invaders.fleet.ships[0].shots, [Point { x: 40, y: FLOOR - 1 }]);
    let in_flight = (0..300).map(|_| {
        hold(&mut invaders, Buttons::FIRE, 1);
        invaders.fleet.ships[0].shots.len()
    });
    assert_eq!(in_flight.max(), Some(10));
}

#[test]
fn a_repeating_key_fires_as_fast_as_a_held_one() {
    let fired = [1, 2, 3].map(|period| {
        let mut invaders = facing(1, &[]);
        (0..60).for_each(|tick| invaders.step(&[Buttons::FIRE.when(tick % period == 0)]));
        invaders.fleet.ships[0].fired
    });
    assert_eq!(fired, [9; 3]);
}

#[test]
fn a_squad_is_a_row_of_one_to_ten_at_random_places_that_do_not_overlap() {
    assert_eq!(mustered(1).iter().map(|squad| squad.aliens.len()).max(), Some(6));
    let squads = mustered(3);
    let sizes: BTreeSet<_> = squads.iter().map(|squad| squad.aliens.len()).collect();
    assert_eq!(sizes, (1..=10).collect());
    assert!(squads.iter().all(|squad| squad.is_sound() && squad.y == 0));
    assert!(squads.iter().all(|squad| squad.aliens.is_sorted_by(|a, b| b.x - a.x > 2 * ALIEN_HALF_WIDTH)));
    assert!(squads.iter().flat_map(Squad::places).map(|place| place.x).collect::<BTreeSet<_>>().len() > 70);
}

#[test]
fn a_squad_is_announced_when_the_top_row_is_clear_and_fewer_than_five_are_alive() {
    let announced = |rows: &[i32]| {
        let mut invaders = facing(1, &rows.iter().map(|&y| (10, y, 1)).collect::<Vec<_>>());
        invaders.referee(&mut Dice::new(1.into()));
        hold(&mut invaders, Buttons::NONE, 29);
        assert_eq!(invaders.squads.len(), rows.len(), "it must give 30 ticks of notice");
        hold(&mut invaders, Buttons::NONE, 1);
        invaders.squads.len() > rows.len()
    };
    assert!(announced(&[]) && announced(&[24, 18, 12, 6]));
    assert!(!announced(&[4]) && !announced(&[30, 24, 18, 12, 6]));
}

#[test]
fn squads_descend_the_lowest_first() {
    let mut invaders = Invaders { march_in: 0, ..facing(1, &[(10, 12, 1), (10, 6, 1), (10, 0, 1)]) };
    let rows = [(); 4].map(|()| {
        hold(&mut invaders, Buttons::NONE, RIPPLE_TICKS.into());
        invaders.squads.iter().map(|squad| squad.y).collect::<Vec<_>>()
    });
    assert_eq!(rows, [[14, 6, 0], [14, 8, 0], [14, 8, 2], [14, 8, 2]]);
}

#[test]
fn squads_sweep_from_edge_to_edge() {
    let mut invaders = facing(1, &[(40, 0, 1)]);
    let visit = |_| {
        hold(&mut invaders, Buttons::NONE, 1);
        invaders.squads[0].aliens[0].x
    };
    assert_eq!((0..1500).map(visit).collect::<BTreeSet<_>>(), (2..=77).collect());
}

#[test]
fn each_bullet_takes_a_hit_point_and_a_squad_goes_with_its_last_alien() {
    let mut invaders = facing(2, &[(18, FLOOR - 6, 3)]);
    let states = [(); 3].map(|()| {
        hold(&mut invaders, Buttons::FIRE, SHIP.reload_ticks.into());
        (invaders.squads.first().map(|squad| squad.aliens[0].hit_points), invaders.scores()[0])
    });
    assert_eq!(states, [(Some(2), 0), (Some(1), 0), (None, 10)]);
    assert_eq!((invaders.fleet.ships[0].shots.len(), invaders.fleet.blasts.len()), (0, 1));
}

#[test]
fn a_descending_squad_never_skips_a_bullet() {
    for march_in in 0..20 {
        let mut invaders = Invaders { march_in, ..facing(1, &[(39, 26, 1)]) };
        hold(&mut invaders, Buttons::FIRE, 1);
        hold(&mut invaders, Buttons::NONE, 25);
        assert_eq!(invaders.fleet.kills, 1);
    }
}

#[test]
fn the_game_is_lost_when_a_squad_lands() {
    let mut invaders = Invaders { march_in: 0, ..facing(1, &[(10, FLOOR - DESCENT, 1)]) };
    hold(&mut invaders, Buttons::NONE, 1 + usize::from(ENDING_TICKS));
    assert!(invaders.outcome().is_some() && invaders.fleet.ships[0].is_alive());
}

#[test]
fn an_aliens_touch_destroys_a_ship_and_the_game_is_lost_with_the_last() {
    for (seats, x, lost) in [(1, 39, true), (2, 19, false)] {
        let mut invaders = facing(seats, &[(x, 30, 1)]);
        hold(&mut invaders, Buttons::UP, 20);
        assert!(!invaders.fleet.ships[0].is_alive());
        hold(&mut invaders, Buttons::NONE, ENDING_TICKS.into());
        assert_eq!(invaders.outcome().is_some(), lost);
    }
}

#[test]
fn clearing_the_last_squad_starts_the_next_level_and_brings_back_lost_ships() {
    let mut invaders = Invaders { reserves: 0, ..facing(2, &[(20, FLOOR - 6, 1)]) };
    invaders.fleet.ships[1].status = Status::Lost { ticks_left: 200 };
    hold(&mut invaders, Buttons::FIRE, 10);
    assert!(invaders.level == 2 && invaders.is_between_levels() && invaders.fleet.ships[1].is_alive());
}

#[test]
fn later_levels_have_faster_aliens_with_more_hit_points() {
    let difficulty = [1, 2, 3, 8].map(|level| {
        let invaders = Invaders { level, ..facing(1, &[]) };
        let aliens = mustered(level).into_iter().flat_map(|squad| squad.aliens);
        let hit_points: i32 = aliens.map(|alien| i32::from(alien.hit_points)).sum();
        [hit_points, invaders.sweep_speed(), -i32::from(invaders.march_ticks())]
    });
    let is_harder = |a: &[i32; 3], b: &[i32; 3]| a[0] < b[0] && a[1] < b[1] && a[2] <= b[2];
    assert!(difficulty.is_sorted_by(is_harder), "{difficulty:?}");
    assert!(difficulty[0][2] < difficulty[3][2], "the descent quickens by a tick every few levels");
}

#[test]
fn a_newcomer_lasts_about_a_minute_and_a_good_player_several() {
    let [newcomer, expert] = [NEWCOMER, EXPERT].map(|person| seconds_survived(person, 1));
    assert!((45..=90).contains(&newcomer) && (150..=420).contains(&expert), "{newcomer}, {expert}");
}

#[test]
fn better_bots_last_longer_and_even_six_of_the_best_lose() {
    let lasts = |level, seats| seconds_survived(trial::bot(level), seats);
    assert!([Level::Easy, Level::Normal, Level::Hard].map(|level| lasts(level, 1)).is_sorted());
    assert!((120..600).contains(&lasts(Level::Hard, 6)));
}
