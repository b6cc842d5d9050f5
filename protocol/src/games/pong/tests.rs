use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn start(speed: &str, seed: u64) -> (Pong, Dice) {
    Pong::start(&Pong::INFO.setup(&[("speed", speed)].into_iter().collect()).unwrap(), seed.into())
}

/// The ball after it meets the left paddle `offset` below its centre while `held` is down.
fn returned(speed: i32, offset: i32, held: Buttons) -> Ball {
    let (mut pong, _) = start("normal", 1);
    pong.paddles[0].x = 10 * PIXEL;
    pong.ball = Ball { x: 10 * PIXEL + REACH_X + 1, y: HEIGHT / 2 + offset, vx: -speed, vy: 0 };
    pong.play = Play::Rally;
    pong.step(&[held, Buttons::NONE]);
    pong.ball
}

fn play_out(seed: u64, levels: [Level; 2]) -> Pong {
    let (mut pong, mut dice) = start("normal", seed);
    for _ in 0..30 * 60 * 60 {
        pong.step(&[pong.bot(Seat(0), levels[0]), pong.bot(Seat(1), levels[1])]);
        pong.referee(&mut dice);
        if pong.outcome().is_some() {
            return pong;
        }
    }
    panic!("{levels:?} did not finish in half an hour: {pong:?}");
}

fn wins_in_100(level: Level, rival: Level) -> usize {
    (0..100).filter(|&seed| play_out(seed, [level, rival]).scores[0] == 7).count()
}

#[test]
fn a_forward_hit_speeds_the_ball_up_and_a_backward_hit_slows_it() {
    let speeds = [Buttons::RIGHT, Buttons::NONE, Buttons::LEFT].map(|held| returned(160, 0, held).vx);
    assert_eq!(speeds, [200, 166, 128]);
}

#[test]
fn speed_has_a_floor_and_a_cap() {
    assert_eq!(returned(250, 0, Buttons::RIGHT).vx, 256);
    assert_eq!(returned(125, 0, Buttons::LEFT).vx, 120);
}

#[test]
fn the_point_of_contact_sets_the_angle() {
    let rises =
        [-REACH_Y, -2 * PIXEL, 0, 2 * PIXEL, REACH_Y].map(|offset| returned(160, offset, Buttons::NONE).vy);
    assert!(rises.is_sorted() && rises[0] < -130 && rises[2].abs() < 15 && rises[4] > 130, "{rises:?}");
    assert!(returned(160, REACH_Y + 1, Buttons::NONE).vx < 0);
}

#[test]
fn the_front_lines_are_32_ticks_of_the_fastest_ball_apart() {
    let (fast, _) = start("fast", 1);
    let flight = lane(Seat(1)).start() - lane(Seat(0)).end() - 2 * REACH_X;
    assert!(flight / fast.speeds().end() >= 32);
    assert!(PADDLE_ADVANCE < *start("slow", 1).0.speeds().start());
}

#[test]
fn a_goal_stops_play_and_the_serve_goes_to_who_conceded_with_notice() {
    let (mut pong, mut dice) = start("normal", 1);
    (pong.ball, pong.play) = (Ball { x: 10, y: PIXEL, vx: -160, vy: 0 }, Play::Rally);
    for _ in 0..=GOAL_TICKS {
        pong.step(&[Buttons::NONE; 2]);
        assert!(matches!(pong.play, Play::Goal { scorer: Seat(1), .. }));
        pong.referee(&mut dice);
    }
    assert_eq!((pong.scores, pong.receiver()), ([0, 1], Seat(0)));
    assert!(matches!(pong.play, Play::Serve { ticks_left: 30.. }) && pong.ball.vy != 0);
}

#[test]
fn each_level_beats_the_one_below() {
    assert!(wins_in_100(Level::Hard, Level::Easy) >= 90);
    assert!(wins_in_100(Level::Hard, Level::Normal) >= 75);
    assert!(wins_in_100(Level::Normal, Level::Easy) >= 75);
}

#[test]
fn hard_can_be_beaten() {
    assert!((25..=75).contains(&wins_in_100(Level::Hard, Level::Hard)));
}

#[test]
fn easy_waits_until_the_ball_is_on_its_side() {
    let (mut pong, _) = start("normal", 1);
    (pong.ball, pong.play) = (Ball { x: WIDTH / 2 + 1, y: PIXEL, vx: -160, vy: 0 }, Play::Rally);
    assert_eq!(pong.bot(Seat(0), Level::Easy), Buttons::NONE);
    pong.ball.x -= 2;
    assert_eq!(pong.bot(Seat(0), Level::Easy), Buttons::UP);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_ball_stays_in_the_court_and_never_passes_through_a_paddle(
        seed: u64,
        speed in prop::sample::select(vec!["slow", "normal", "fast"]),
        holds in prop::collection::vec((any::<[u8; 2]>(), 1..30), 200),
    ) {
        let (mut pong, mut dice) = start(speed, seed);
        for bits in holds.into_iter().flat_map(|(bits, ticks)| std::iter::repeat_n(bits, ticks as usize)) {
            let before = pong.clone();
            pong.step(&bits.map(Buttons::from_bits));
            prop_assert!(pong.is_sound());
            prop_assert!(pong.play != Play::Rally || (0..=WIDTH).contains(&pong.ball.x));
            for side in (0..2).filter(|_| before.play == Play::Rally && before.hits == pong.hits) {
                let crossed = (before.ball.x < before.paddles[side].x) != (pong.ball.x < pong.paddles[side].x);
                let clear = (pong.ball.y - pong.paddles[side].y).abs() > PADDLE_HALF_HEIGHT + BALL_RADIUS;
                prop_assert!(!crossed || clear, "{before:?} -> {pong:?}");
            }
            pong.referee(&mut dice);
        }
    }

    #[test]
    fn no_rally_between_idle_players_lasts(seed: u64, y in PADDLE_Y, depth in DEPTH) {
        let (mut pong, _) = start("normal", seed);
        pong.paddles = [Paddle { x: depth, y }, Paddle { x: WIDTH - depth, y }];
        (pong.ball.y, pong.ball.vy) = (y, 0);
        for _ in 0..60 * 60 {
            pong.step(&[Buttons::NONE; 2]);
        }
        prop_assert_ne!(pong.scores, [0, 0]);
    }
}
