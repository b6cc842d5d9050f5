//! A remote match feels local.

use std::collections::VecDeque;

use arcade_client::{Event, Goal, Key, Stroke};
use arcade_protocol::games::pong::{
    BALL_RADIUS, HEIGHT, PADDLE_HALF_HEIGHT, PADDLE_SPEED, PIXEL, Play, Pong,
};
use arcade_protocol::{Dice, ServerMessage, TICK};

use crate::arcade::{Arcade, SECOND, launch, play, server};
use crate::court::{Court, Finger};
use crate::sample::Sample;
use crate::wire::Route;

const REACTION_TICKS: usize = 12;

/// Returns that a player's screen showed, and what the server made of them.
#[derive(Debug, Default)]
struct Returns {
    shown: u32,
    off_the_edge: u32,
    scored_as_misses: u32,
}

/// Dashes at the last moment to meet each ball with the paddle's edge, and fidgets in between. It knows
/// where the ball will come; only the verdict is read off the screen.
struct Daredevil {
    seat: usize,
    finger: Finger,
    /// The paddle's height if every key has worked, as the screen would show it.
    y: i32,
    /// How near to its own goal line the screen has shown this ball.
    nearest: f32,
    /// The server's count of hits when the screen showed a return.
    awaits_verdict: Option<u16>,

    has_judged: bool,
}

impl Daredevil {
    fn tick(&mut self, arcade: &mut Arcade, returns: &mut Returns) {
        let (pong, seat) = (arcade.truth(self.seat), self.seat);
        let is_coming = pong.receiver().index() == seat && !matches!(pong.play, Play::Goal { .. });
        if let Some(hits) = self.awaits_verdict.take_if(|_| !is_coming) {
            returns.scored_as_misses += u32::from(pong.hits == hits);
        }
        if !is_coming {
            (self.nearest, self.has_judged) = (f32::MAX, false);
        }
        // The screen is ahead of the server by half the ping and a margin.
        let lead = arcade.clients[seat].route.ping_ms * 30 / 1000 + 4;
        let ticks_away = ((pong.ball.x - pong.paddles[seat].x).abs() - 3 * PIXEL / 2) / pong.ball.vx.abs();
        let direction = match landing(&pong, ticks_away) + edge(&pong) - self.y {
            _ if !is_coming || ticks_away > 60 => {
                Dice::scatter((arcade.now.as_millis() / 130) as u32 + seat as u32, 1)
            }
            way if way.abs() / PADDLE_SPEED + lead + 3 >= ticks_away => way / PADDLE_SPEED,
            _ => 0,
        };
        self.finger.hold(arcade, direction);
        self.y = (self.y + direction.signum() * PADDLE_SPEED)
            .clamp(PADDLE_HALF_HEIGHT, HEIGHT - PADDLE_HALF_HEIGHT);
        if !is_coming && ticks_away < 30 {
            self.y = (7 * self.y + pong.paddles[seat].y) / 8;
        }
        if is_coming && !self.has_judged && ticks_away < lead + 14 {
            self.watch(arcade.court(seat), &pong, returns);
        }
    }

    fn watch(&mut self, court: Court, pong: &Pong, returns: &mut Returns) {
        let Some((column, row)) = court.ball else { return };
        let distance = if self.seat == 0 { column } else { 79.0 - column };
        if distance > self.nearest && self.nearest <= 5.0 {
            returns.shown += 1;
            returns.off_the_edge += u32::from((row - court.paddles[self.seat]).abs() >= 1.5);
            (self.awaits_verdict, self.has_judged) = (Some(pong.hits), true);
        }
        self.nearest = self.nearest.min(distance);
    }
}

/// The ball's height after `ticks`.
fn landing(pong: &Pong, ticks: i32) -> i32 {
    BALL_RADIUS
        + reflect(
            (pong.ball.y + pong.ball.vy * ticks - BALL_RADIUS) as f32,
            (HEIGHT - 2 * BALL_RADIUS) as f32,
        ) as i32
}

fn reflect(position: f32, span: f32) -> f32 {
    let along = position.rem_euclid(2.0 * span);
    along.min(2.0 * span - along)
}

/// Up to the very limit of the paddle's reach, on the side that it comes from.
fn edge(pong: &Pong) -> i32 {
    (4 * PIXEL + Dice::scatter(pong.hits.into(), PIXEL)) * if pong.hits % 4 < 2 { 1 } else { -1 }
}

fn returns(route: Route, count: u32, tamper: Option<fn(&mut ServerMessage)>) -> Returns {
    let mut returns = Returns::default();
    for seed in 0.. {
        let mut arcade = Arcade::pong(seed, route, "points=21 speed=fast");
        let mut players = [0, 1].map(|seat| {
            arcade.clients[seat].tamper = tamper;
            let finger = Finger::new(&mut arcade, seat, true);
            Daredevil {
                seat,
                finger,
                y: HEIGHT / 2,
                nearest: f32::MAX,
                awaits_verdict: None,
                has_judged: false,
            }
        });
        while arcade.truth(0).scores.iter().all(|&score| score < 21) {
            if returns.shown >= count && players.iter().all(|player| player.awaits_verdict.is_none()) {
                println!("{route:?}: {returns:?}");
                return returns;
            }
            players.iter_mut().for_each(|player| player.tick(&mut arcade, &mut returns));
            arcade.run(TICK);
        }
        assert!(seed < 500, "too few returns: {returns:?}");
    }
    returns
}

fn check_misses(route: Route, most_per_thousand: i32) {
    check_misses_among(Sample::new(200, 1000), route, most_per_thousand);
}

fn check_misses_among(sample: Sample, route: Route, most_per_thousand: i32) {
    let returns = returns(route, sample.size, None);
    assert!(returns.off_the_edge > returns.shown / 3, "the test needs close calls: {returns:?}");
    assert!(sample.allows(returns.scored_as_misses, f64::from(most_per_thousand) / 1000.0), "{returns:?}");
}

#[test]
fn a_drawn_hit_is_never_a_miss_at_20_ms() {
    check_misses(Route::jittery(20), 0);
}

#[test]
fn a_drawn_hit_is_never_a_miss_at_80_ms() {
    check_misses(Route::jittery(80), 0);
}

#[test]
fn a_drawn_hit_is_never_a_miss_at_150_ms() {
    check_misses(Route::jittery(150), 0);
}

#[test]
fn a_drawn_hit_is_never_a_miss_at_200_ms() {
    check_misses(Route::jittery(200), 0);
}

/// A return rests on about two inputs, the press and the release, and a stall of either can cost it.
#[test]
fn on_a_stream_drawn_hits_are_misses_at_most_twice_as_often_as_packets_are_lost() {
    // Rarer losses take more balls to tell from chance.
    for (loss_per_thousand, sample) in [(1, Sample::new(1000, 10_000)), (10, Sample::new(200, 1000))] {
        check_misses_among(sample, Route { loss_per_thousand, ..Route::jittery(150) }, 2 * loss_per_thousand);
    }
}

#[test]
fn over_datagrams_a_drawn_hit_is_never_a_miss_at_2_percent_loss() {
    check_misses(Route::lossy(150, 2), 0);
}

#[test]
fn over_datagrams_a_drawn_hit_is_never_a_miss_at_5_percent_loss() {
    check_misses(Route::lossy(150, 5), 0);
}

/// Told that its inputs come far earlier than they do, the client stops running ahead of the server. Its
/// own paddle still answers at once, as in a game that does not predict the world.
#[test]
fn without_running_ahead_drawn_hits_are_missed() {
    let stay_behind = |message: &mut ServerMessage| {
        if let ServerMessage::Snapshot(snapshot) = message {
            snapshot.seats.iter_mut().for_each(|seat| seat.early += 9);
        }
    };
    assert!(returns(Route::jittery(150), 100, Some(stay_behind)).scored_as_misses >= 5);
}

/// Plays the left paddle from nothing but the screen as it was 200 ms ago. Like a person, it remembers
/// what it has done since, and knows how far a tap goes.
struct Watcher {
    finger: Finger,
    has_releases: bool,
    seen: VecDeque<Court>,
    /// The ball since it last turned.
    path: Vec<(f32, f32)>,
    /// The rows that the paddle should have moved on each of the ticks not yet seen.
    moves: VecDeque<f32>,
    /// The direction of the latest press, and the ticks since.
    press: (i32, u32),
}

impl Watcher {
    const ROWS_PER_TICK: f32 = PADDLE_SPEED as f32 / PIXEL as f32 / 2.0;
    const STRIDE_TICKS: u32 = 5;
    /// Seven a second, which one finger can keep up.
    const TAP_TICKS: u32 = 9;

    fn tick(&mut self, arcade: &mut Arcade) {
        self.seen.push_back(arcade.court(0));
        let Some(court) = (self.seen.len() > REACTION_TICKS).then(|| self.seen.pop_front()).flatten() else {
            return;
        };
        let gap = self.target(court) - court.paddles[0] - self.moves.iter().sum::<f32>();
        let wanted = if gap.abs() > 1.1 { gap.signum() as i32 } else { 0 };
        let held = if self.has_releases { wanted } else { self.tap(wanted) };
        self.finger.hold(arcade, held);
        let moving = if self.has_releases {
            held
        } else {
            self.press.0 * i32::from(self.press.1 < Self::STRIDE_TICKS)
        };
        self.moves.push_back(moving as f32 * Self::ROWS_PER_TICK);
        self.moves.drain(..self.moves.len().saturating_sub(REACTION_TICKS));
    }

    /// Without releases a held key stalls before it repeats, so people tap.
    fn tap(&mut self, wanted: i32) -> i32 {
        self.press = if wanted != 0 && self.press.1 + 1 >= Self::TAP_TICKS {
            (wanted, 0)
        } else {
            (self.press.0, self.press.1 + 1)
        };
        self.press.0 * i32::from(self.press.1 < Self::TAP_TICKS / 2)
    }

    /// The row where the ball's recent path leads, or the middle while it flies away.
    fn target(&mut self, court: Court) -> f32 {
        match (court.ball, self.path.last()) {
            (Some(ball), Some(last)) if ball.0 > last.0 => self.path = vec![ball],
            (Some(ball), _) => self.path.push(ball),
            (None, _) => self.path.clear(),
        }
        let bounce = self
            .path
            .iter()
            .rposition(|&(_, row)| row <= 1.0 || row >= 21.0)
            .filter(|&at| at + 8 < self.path.len());
        let from = bounce.unwrap_or(0).max(self.path.len().saturating_sub(25));
        match (self.path.get(from), self.path.last()) {
            (Some(&(x0, y0)), Some(&(x, y))) if x0 - x >= 4.0 => {
                1.5 + reflect(y + (y - y0) / (x0 - x) * (x - 3.0) - 1.5, 19.0)
            }
            _ => 11.0,
        }
    }
}

/// Against the hard bot, which aims and speeds the ball up.
fn balls_missed(ping_ms: i32, has_releases: bool, balls: u32) -> u32 {
    let (mut returned, mut missed) = (0, 0);
    for seed in 0.. {
        let mut arcade = Arcade::new(seed);
        arcade.add(
            launch(play(server(), "pong", "points=21 level=hard", 1), "ascii=true"),
            Route::ping(ping_ms),
        );
        arcade.press(0, "b");
        let finger = Finger::new(&mut arcade, 0, has_releases);
        let mut watcher = Watcher {
            finger,
            has_releases,
            seen: VecDeque::new(),
            path: Vec::new(),
            moves: VecDeque::new(),
            press: (0, 99),
        };
        let mut before = arcade.truth(0);
        while before.scores.iter().all(|&score| score < 21) && returned + missed < balls {
            watcher.tick(&mut arcade);
            arcade.run(TICK);
            let now = arcade.truth(0);
            returned += u32::from(now.hits != before.hits && now.ball.vx > 0);
            missed += u32::from(now.scores[1] != before.scores[1]);
            before = now;
        }
        if returned + missed >= balls {
            break;
        }
    }
    println!("{ping_ms} ms, releases {has_releases}: returned {returned} of {balls}");
    missed
}

#[test]
fn a_player_returns_nearly_as_many_balls_at_150_ms_and_in_xterm() {
    let sample = Sample::new(60, 300);
    let missed @ [local, remote, xterm] = std::thread::scope(|scope| {
        [(0, true), (150, true), (150, false)]
            .map(|(ping, releases)| scope.spawn(move || balls_missed(ping, releases, sample.size)))
            .map(|run| run.join().unwrap())
    });
    let is_fallible = missed != [0; 3];
    assert!(local < sample.size / 2 && is_fallible, "the test needs a good player who can miss: {missed:?}");
    let returned = |missed| 1.0 - f64::from(missed) / f64::from(sample.size);
    assert!(sample.allows(remote, 1.0 - 0.95 * returned(local)), "{missed:?}");
    assert!(sample.allows(xterm, 1.0 - 0.85 * returned(remote)), "{missed:?}");
}

#[test]
fn a_key_shows_within_two_ticks_whatever_the_ping() {
    for ping in [0, 150, 400] {
        let mut arcade = Arcade::pong(1, Route::jittery(ping), "");
        arcade.run(4 * SECOND);
        let before = arcade.court(0).paddles[0];
        arcade.event(0, Event::Key(Key::Up, Stroke::Press));
        arcade.run(2 * TICK);
        assert!(arcade.court(0).paddles[0] < before, "at {ping} ms");
    }
}

#[test]
fn a_goal_is_shown_only_once_the_server_has_scored_it() {
    let mut arcade = Arcade::pong(1, Route::jittery(200), "");
    while arcade.text(0).contains("ana 0  B bo 0") {
        arcade.run(TICK);
    }
    assert_eq!(arcade.truth(0).scores.iter().sum::<u8>(), 1);
}

/// The clock is steered, so three ticks may show two or four, in which a fast ball flies 1.6 to 3.1 columns.
#[test]
fn a_spectator_sees_the_ball_move_evenly() {
    for seed in 0..10 {
        let mut arcade = Arcade::pong(seed, Route::ping(20), "speed=fast");
        let spectator =
            arcade.add(launch(Goal::Watch { place: server() }, "ascii=true"), Route::jittery(150));
        while arcade.truth(0).play != Play::Rally {
            arcade.run(TICK);
        }
        arcade.run(16 * TICK);
        let columns: Vec<_> =
            (0..10).map(|_| (arcade.run(3 * TICK), arcade.court(spectator)).1.ball.unwrap().0).collect();
        assert!(
            columns.windows(2).all(|pair| (1.0..=4.0).contains(&(pair[1] - pair[0]).abs())),
            "{columns:?}"
        );
    }
}

#[test]
fn f3_shows_the_state_of_the_link() {
    let mut arcade = Arcade::pong(1, Route::ping(150), "");
    arcade.run(4 * SECOND);
    arcade.press(0, "f3");
    for figure in ["ping 150 ms", "jitter ", "lead 1", "late 0", "corrections 0", " B/s"] {
        arcade.assert_shows(0, figure);
    }
}

#[test]
fn a_spectator_catches_up_after_a_full_socket_made_the_server_skip_snapshots() {
    let mut arcade = Arcade::pong(1, Route::ping(20), "points=21");
    let spectator = arcade.add(launch(Goal::Watch { place: server() }, "ascii=true"), Route::ping(20));
    arcade.run(4 * SECOND);
    // With a key going, every tick has a snapshot, and the skipped ones fill the window of unacknowledged ones.
    arcade.clients[spectator].backed_up_until = arcade.now + 2 * SECOND;
    let mut finger = Finger::new(&mut arcade, 0, true);
    for tick in 0..120 {
        finger.hold(&mut arcade, tick % 2 * 2 - 1);
        arcade.run(TICK);
    }
    assert!(
        arcade.clients[spectator].snapshots_skipped >= 20,
        "{}",
        arcade.clients[spectator].snapshots_skipped
    );

    finger.hold(&mut arcade, -1);
    arcade.run(2 * SECOND);
    let [seen, real] = [spectator, 0].map(|client| arcade.clients[client].snapshot.as_ref().unwrap().tick);
    assert!((real - seen).abs() <= 6, "the spectator is at {seen:?} and the match at {real:?}");
    assert_eq!(arcade.court(spectator).paddles[0], arcade.court(0).paddles[0]);
}
