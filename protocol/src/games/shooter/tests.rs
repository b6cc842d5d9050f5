use super::*;
use crate::games::fleet::trial::{self, EXPERT, NEWCOMER, Person, start};
use crate::games::fleet::{ENDING_TICKS, RETURN_TICKS, SHIELD_TICKS, Status};

/// Ships under a sky that holds only enemies at `places`.
fn facing(seats: usize, places: &[(i32, i32)]) -> Shooter {
    let enemy = |&(x, y)| Enemy { at: Point { x, y }, fraction: 0, due_in: 0 };
    Shooter { enemies: places.iter().map(enemy).collect(), ..start(seats, 1).0 }
}

/// Presses `buttons` for the first seat on one tick, and lets `ticks` pass in all.
fn tap(shooter: &mut Shooter, buttons: Buttons, ticks: u16) {
    (0..ticks).for_each(|tick| shooter.step(&[buttons.when(tick == 0), Buttons::NONE]));
}

fn seconds_survived(person: Person, seats: usize) -> u32 {
    trial::seconds_survived(person, seats, |shooter: &mut Shooter| &mut shooter.fleet)
}

#[test]
fn one_press_keeps_the_ship_moving_until_the_other_direction_the_stop_key_or_the_edge() {
    let mut shooter = facing(1, &[]);
    let presses = [Buttons::RIGHT, Buttons::FIRE, Buttons::LEFT, Buttons::DOWN, Buttons::UP, Buttons::LEFT];
    let places = presses.map(|press| {
        tap(&mut shooter, press, 20);
        shooter.fleet.ships[0].at.x
    });
    assert_eq!(places, [50, 60, 50, 50, 50, 40]);
    tap(&mut shooter, Buttons::NONE, 200);
    let ship = &shooter.fleet.ships[0];
    assert_eq!((ship.at, ship.controls), (Point { x: HALF_WIDTH, y: FLOOR }, Buttons::NONE));
}

#[test]
fn a_shot_leaves_from_the_middle_of_the_ship_and_ends_at_the_top() {
    let mut shooter = facing(1, &[]);
    tap(&mut shooter, Buttons::FIRE, 1);
    assert_eq!(shooter.fleet.ships[0].shots, [Point { x: 40, y: FLOOR - 1 }]);
    tap(&mut shooter, Buttons::NONE, 24);
    assert_eq!(shooter.fleet.ships[0].shots, [Point { x: 40, y: 1 }]);
    tap(&mut shooter, Buttons::NONE, 2);
    assert_eq!(shooter.fleet.ships[0].shots, []);
}

#[test]
fn at_most_two_shots_of_a_ship_are_in_flight() {
    let mut shooter = facing(1, &[]);
    let in_flight = (0..200).map(|_| {
        shooter.step(&[Buttons::FIRE]);
        shooter.fleet.ships[0].shots.len()
    });
    assert_eq!(in_flight.max(), Some(2));
}

#[test]
fn a_shot_never_skips_an_enemy_even_at_its_thin_edge_and_top_speed() {
    for (y, delay, kills) in (0..30).flat_map(|y| [(y, 0, 0), (y, 1, 0), (y, 0, 9999), (y, 1, 9999)]) {
        for (x, score) in [(40 - HALF_WIDTH, POINTS), (40 + HALF_WIDTH, POINTS), (41 + HALF_WIDTH, 0)] {
            let mut shooter = facing(1, &[(x, y)]);
            shooter.fleet.kills = kills;
            tap(&mut shooter, Buttons::NONE, delay);
            tap(&mut shooter, Buttons::FIRE, 30);
            assert_eq!(shooter.scores(), [score], "enemy at {x}, {y}");
        }
    }
}

#[test]
fn a_hit_removes_the_shot_and_the_nearest_enemy_and_scores_100_for_who_fired() {
    let mut shooter = facing(2, &[(20, 21), (20, 20)]);
    tap(&mut shooter, Buttons::FIRE, 12);
    assert_eq!((shooter.scores(), shooter.fleet.kills), (vec![100, 0], 1));
    assert_eq!((shooter.fleet.ships[0].shots.len(), shooter.enemies.len()), (0, 1));
    assert_eq!(shooter.fleet.blasts[0].at, Point { x: 20, y: 21 });
}

#[test]
fn enemies_appear_one_at_a_time_with_notice_and_the_dead_are_replaced_up_to_a_limit() {
    for (seats, limit) in [(1, 4), (2, 6), (6, 14)] {
        let (mut shooter, mut dice) = start::<Shooter>(seats, 1);
        let mut appearances = Vec::new();
        for tick in 0..1200 {
            appearances.extend(shooter.enemies.iter().filter(|e| e.due_in == 1).map(|e| (tick, e.at)));
            shooter.step(&Seat::all(seats).map(|seat| shooter.bot(seat, Level::Hard)).collect::<Vec<_>>());
            let known = shooter.enemies.len();
            shooter.referee(&mut dice);
            assert!(shooter.enemies[known..].iter().all(|enemy| enemy.due_in >= 30));
            assert_eq!(shooter.enemies.len(), limit);
        }
        assert!(appearances.len() > 2 * limit && appearances.iter().all(|(_, at)| at.y == 0));
        assert!(appearances.windows(2).all(|pair| pair[1].0 - pair[0].0 >= shooter.gap()));
        assert!(appearances.iter().any(|(_, at)| at.x < 20) && appearances.iter().any(|(_, at)| at.x > 60));
    }
}

#[test]
fn an_enemy_that_has_not_appeared_cannot_be_hit() {
    let mut shooter = facing(1, &[(40, 0)]);
    shooter.enemies[0].due_in = 30;
    tap(&mut shooter, Buttons::FIRE, 30);
    assert_eq!((shooter.scores(), shooter.in_play().count()), (vec![0], 1));
}

#[test]
fn enemies_sink_faster_as_the_score_grows() {
    let depths = [0, 50, 200].map(|kills| {
        let mut shooter = facing(1, &[(10, 0)]);
        shooter.fleet.kills = kills;
        tap(&mut shooter, Buttons::NONE, 120);
        shooter.enemies[0].at.y
    });
    assert!(depths[0] > 0 && depths.is_sorted_by(|slower, faster| slower < faster), "{depths:?}");
}

#[test]
fn the_game_ends_when_an_enemy_reaches_the_bottom() {
    let mut shooter = facing(2, &[(40, FLOOR - 1)]);
    tap(&mut shooter, Buttons::NONE, 30);
    assert!(shooter.fleet.ending.is_some() && shooter.outcome().is_none());
    tap(&mut shooter, Buttons::NONE, ENDING_TICKS.into());
    assert_eq!(shooter.outcome(), Some(Outcome { winner: None }));
}

#[test]
fn a_touch_destroys_the_last_ship_and_ends_the_game_with_or_without_a_shot_in_flight() {
    for held in [Buttons::NONE, Buttons::FIRE] {
        let mut shooter = facing(1, &[(45, FLOOR - 2)]);
        tap(&mut shooter, held, 1);
        assert_eq!(shooter.fleet.ships[0].shots.len(), usize::from(held == Buttons::FIRE));
        assert!(!shooter.fleet.ships[0].is_alive() && shooter.fleet.blasts[0].of_ship);
        tap(&mut shooter, Buttons::NONE, ENDING_TICKS.into());
        assert!(shooter.outcome().is_some());
    }
}

#[test]
fn a_lost_ship_comes_back_while_another_lives() {
    let mut shooter = facing(2, &[(22, FLOOR - 2)]);
    tap(&mut shooter, Buttons::NONE, 1);
    tap(&mut shooter, Buttons::FIRE, RETURN_TICKS - 1);
    assert!(!shooter.fleet.ships[0].is_alive() && shooter.fleet.ships[0].fired == 0);
    tap(&mut shooter, Buttons::NONE, 1);
    assert_eq!(shooter.fleet.ships[0].status, Status::Shielded { ticks_left: SHIELD_TICKS });
    tap(&mut shooter, Buttons::NONE, SHIELD_TICKS + 1);
    assert_eq!((shooter.fleet.ships[0].status, shooter.fleet.ending), (Status::Flying, None));
}

#[test]
fn a_newcomer_lasts_about_a_minute_and_a_good_player_several() {
    let seconds = [NEWCOMER, EXPERT].map(|person| seconds_survived(person, 1));
    assert!((45..=90).contains(&seconds[0]) && (150..=420).contains(&seconds[1]), "{seconds:?}");
}

#[test]
fn better_bots_last_longer_and_even_six_of_the_best_lose() {
    let seconds =
        [Level::Easy, Level::Normal, Level::Hard].map(|level| seconds_survived(trial::bot(level), 1));
    assert!(seconds.is_sorted(), "{seconds:?}");
    assert!((120..600).contains(&seconds_survived(trial::bot(Level::Hard), 6)));
}
