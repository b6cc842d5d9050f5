use super::ball::GRACE_ANGLE;
use super::*;
use crate::games::party::start;

const ANA: Seat = Seat(0);
const BO: Seat = Seat(1);

/// Four goals, and nothing in the arena.
fn empty() -> Rumble {
    Rumble { balls: Vec::new(), ..start::<Rumble>(4, 1).0 }
}

/// One of Bo's, that reaches the rim at `angle` on the third tick.
fn ball(angle: i32) -> Ball {
    let (at, velocity) = (Vector::polar(angle, RIM_RADIUS - 500), Vector::polar(angle, 200));
    Ball { id: 0, at, velocity, owner: Some(BO), waits: 0, harmless: 0, smashed: false, past: None, spin: 0 }
}

fn run(rumble: &mut Rumble, held: Buttons, ticks: u32) {
    (0..ticks).for_each(|_| rumble.step(&[held, Buttons::NONE, Buttons::NONE, Buttons::NONE]));
}

fn after(ball: Ball, held: Buttons, ticks: u32) -> Rumble {
    let mut rumble = Rumble { balls: vec![ball], ..empty() };
    run(&mut rumble, held, ticks);
    rumble
}

fn speed(ball: &Ball) -> i64 {
    ball.velocity.dot(ball.velocity).isqrt()
}

#[test]
fn goals_are_evenly_spaced_and_a_paddle_keeps_to_its_own() {
    let mut rumble = empty();
    assert_eq!(
        [0, 450, 900, 1800, -900].map(|angle| rumble.goal_at(angle).map(|seat| seat.0)),
        [Some(0), None, Some(1), Some(2), Some(3)]
    );
    run(&mut rumble, Buttons::RIGHT, 100);
    assert_eq!(rumble.goals[0].paddle + rumble.goals[0].half_paddle(rumble.mouth()), rumble.mouth());
}

#[test]
fn a_ball_that_gets_past_breaks_a_brick_and_one_that_gets_through_knocks_out() {
    let mut rumble = after(ball(350), Buttons::NONE, 12);
    assert_eq!(
        (rumble.goals[0].bricks, rumble.scores()),
        ([true, true, true, true, false], vec![0, 1, 0, 0])
    );
    rumble.balls = vec![ball(350)];
    run(&mut rumble, Buttons::NONE, 12);
    assert_eq!((rumble.bout.fall(ANA).unwrap().by, rumble.scores()), (Some(BO), vec![0, 11, 5, 5]));
    assert_eq!(rumble.goal_at(0), Some(ANA));
    run(&mut rumble, Buttons::NONE, 30);
    assert_eq!(rumble.goal_at(0), None);
}

#[test]
fn the_last_one_in_wins_the_round_and_the_next_has_new_walls() {
    let (mut rumble, mut dice) = start::<Rumble>(2, 1);
    (rumble.goals[0].bricks, rumble.balls) = ([false; BRICKS], vec![ball(350)]);
    run(&mut rumble, Buttons::NONE, 200);
    assert_eq!((rumble.bout.winner, rumble.bout.stage()), (Some(BO), Stage::Over));
    rumble.referee(&mut dice);
    assert_eq!(
        (rumble.bout.round, &rumble.goals[0], rumble.bout.standing().count()),
        (2, &Goal::default(), 2)
    );
}

#[test]
fn a_round_that_runs_out_of_time_goes_to_the_best_wall() {
    let mut rumble = empty();
    [0, 1, 3].into_iter().for_each(|seat| rumble.goals[seat].bricks[0] = false);
    run(&mut rumble, Buttons::NONE, LONGEST_FIGHT_TICKS.into());
    assert_eq!(rumble.bout.winner, Some(Seat(2)));
}

#[test]
fn the_point_of_contact_aims_the_ball_which_takes_the_paddles_colour() {
    let reach = Goal::default().half_paddle(empty().mouth()) + GRACE_ANGLE - 3;
    let [left, middle, right] = [-reach, 0, reach].map(|angle| after(ball(angle), Buttons::NONE, 4).balls[0]);
    assert!(left.velocity.x < -100 && middle.velocity.x.abs() < 15 && right.velocity.x > 100);
    assert!([left, middle, right].iter().all(|ball| ball.velocity.y < 0 && ball.owner == Some(ANA)));
}

#[test]
fn fire_at_the_right_moment_smashes_and_a_smash_breaks_three_bricks() {
    let [plain, smashed] = [Buttons::NONE, Buttons::FIRE].map(|held| after(ball(0), held, 4).balls[0]);
    assert!(smashed.smashed && speed(&smashed) > speed(&plain) * 14 / 10);
    assert!(
        !after(Ball { waits: 20, ..ball(0) }, Buttons::FIRE, 25).balls[0].smashed,
        "too early, though still held"
    );
    let struck = after(Ball { smashed: true, ..ball(180) }, Buttons::NONE, 12);
    assert_eq!(struck.goals[0].bricks, [true, true, false, false, false]);
}

#[test]
fn a_goal_turns_away_a_ball_that_was_touched_in_the_last_30_ticks_and_shows_it() {
    assert_eq!(after(ball(0), Buttons::NONE, 3).balls[0].harmless, HARMLESS_TICKS);
    let rumble = after(Ball { harmless: 4, ..ball(350) }, Buttons::NONE, 12);
    assert!(
        rumble.goals[0].bricks_left() == BRICKS
            && rumble.goals[0].shimmer > 0
            && rumble.balls[0].velocity.y < 0
    );
    assert_eq!(
        after(Ball { harmless: 3, ..ball(350) }, Buttons::NONE, 12).goals[0].bricks_left(),
        BRICKS - 1
    );
}

#[test]
fn more_balls_enter_and_they_speed_up() {
    let [early, late] = [3, 22].map(|seconds| {
        let (mut rumble, mut dice) = start::<Rumble>(2, 1);
        for _ in 0..seconds * 60 {
            rumble.goals.fill(Goal::default());
            rumble.pickups.clear();
            run(&mut rumble, Buttons::NONE, 1);
            rumble.referee(&mut dice);
        }
        (rumble.balls.len(), rumble.balls.iter().map(speed).max().unwrap())
    });
    assert!((early.0, late.0) == (1, 4) && late.1 > early.1 * 3 / 2, "{early:?} {late:?}");
}

#[test]
fn a_pickup_goes_to_the_balls_owner() {
    let [wide, mended, split] = [Perk::Wide, Perk::Mend, Perk::Split].map(|perk| {
        let mut rumble = Rumble { balls: vec![Ball { at: Vector::default(), ..ball(0) }], ..empty() };
        rumble.goals[1].bricks = [false; BRICKS];
        rumble.pickups.push(Pickup { perk, at: Vector::new(0, 500), due_in: 0 });
        run(&mut rumble, Buttons::NONE, 32);
        rumble
    });
    assert!(
        wide.goals[1].half_paddle(400) > wide.goals[0].half_paddle(400) && wide.goals[1].bricks_left() == 0
    );
    assert_eq!(mended.goals[1].bricks_left(), BRICKS);
    assert!(
        matches!(split.balls[..], [one, other] if one.owner == other.owner && one.velocity != other.velocity)
    );
}

#[test]
fn a_player_who_is_out_steers_a_bumper_whose_touch_counts() {
    let mut rumble = empty();
    rumble.bout.knock_out(&[(ANA, None)]);
    run(&mut rumble, Buttons::UP, 20);
    let bumper = rumble.goals[0].bumper.clone().unwrap();
    assert!(bumper.marker.y < bumper.at.y - 2000 && !bumper.is_solid());
    run(&mut rumble, Buttons::NONE, 30);
    assert_eq!(rumble.goals[0].bumper.as_ref().unwrap().at, bumper.marker);

    rumble.balls = vec![Ball { at: bumper.marker - Vector::new(0, BUMPER_RADIUS + 100), ..ball(0) }];
    run(&mut rumble, Buttons::NONE, 1);
    let ball = rumble.balls[0];
    assert!((ball.owner, ball.harmless) == (Some(ANA), HARMLESS_TICKS) && ball.velocity.y < 0);
}
