//! The computer's paddle. It takes time to notice a return, misjudges fast balls, and follows one at a time.

use super::ball::{GRACE_ANGLE, SHARPEST_AIM};
use super::bumper::BUMPER_SPEED;
use super::goal::SWING_TICKS;
use super::{Bumper, Goal, HALF_TURN, QUARTER_TURN, Rumble, Vector, swing};
use crate::games::party::{HARMLESS_TICKS, Whim};
use crate::{Buttons, Level, Seat};

/// Bots keep their buttons for this long, and all change them on the same tick, which spares snapshots.
const DECISION_TICKS: u16 = 3;

pub(super) fn buttons(rumble: &Rumble, seat: Seat, level: Level) -> Buttons {
    let Some(goal) = rumble.goals.get(seat.index()) else { return Buttons::NONE };
    match &goal.bumper {
        _ if !rumble.bout.clock.is_multiple_of(DECISION_TICKS) => goal.held,
        Some(bumper) => chase(rumble, seat, bumper),
        None => defend(rumble, seat, goal, level),
    }
}

fn defend(rumble: &Rumble, seat: Seat, goal: &Goal, level: Level) -> Buttons {
    let (bearing, mouth) = (rumble.bearing(seat), rumble.mouth());
    let stride = Goal::paddle_speed(mouth) * i32::from(DECISION_TICKS);
    let (reaction_ticks, foresight) = level.pick((20, 32), (14, 44), (9, 70));
    let noticed = rumble
        .balls
        .iter()
        .filter(|ball| !rumble.bout.spares(seat, ball.owner))
        .filter(|ball| ball.past.is_none() && ball.harmless <= HARMLESS_TICKS - reaction_ticks);
    let coming = noticed.map(|ball| (ball.arrival(), ball));
    let coming =
        coming.filter(|&((angle, ticks), _)| swing(bearing, angle).abs() <= mouth && ticks <= foresight);
    let Some(((angle, ticks), ball)) = coming.min_by_key(|&((_, ticks), _)| ticks) else {
        return Buttons::towards(level.pick(0, -goal.paddle / (3 * stride), -goal.paddle / stride), 0);
    };

    // It keeps to its mistake for as long as the ball keeps to its course.
    let course =
        if ball.spin == 0 { ball.velocity } else { Vector::new(ball.id.into(), rumble.counts.hits.into()) };
    let whim = Whim::of(rumble.bout.luck, seat).and(course.x).and(course.y);
    let reach = goal.half_paddle(mouth) + GRACE_ANGLE;
    let speed = ball.velocity.length();
    let error = whim.error(reach * level.pick(210, 160, 110) / 100 * (speed + 200) / 480);
    let aim = if level == Level::Easy { 0 } else { aim(rumble, seat, angle) * reach / SHARPEST_AIM };
    let wanted = swing(bearing, angle) + error - aim.clamp(-reach / 3, reach / 3);
    let smashes = ticks < SWING_TICKS.into() && whim.and(2).happens(level.pick(50, 250, 600));
    Buttons::towards((wanted - goal.paddle) * 3 / (2 * stride), 0) | Buttons::FIRE.when(smashes)
}

/// How far from straight across a ball must leave `angle` to reach the leader, or else the weakest wall.
fn aim(rumble: &Rumble, seat: Seat, angle: i32) -> i32 {
    let slant = |rival: Seat| swing(rumble.bearing(rival), angle + HALF_TURN) / 2;
    let bricks = |rival: Seat| rumble.goals[rival.index()].bricks_left();
    let appeal = |&rival: &Seat| (!rumble.bout.leads(rival), bricks(rival), slant(rival).abs());
    rumble.bout.rivals(seat).min_by_key(appeal).map_or(0, slant)
}

/// Puts the marker where a ball will be once the bumper has caught up. Each seat picks on another ball.
fn chase(rumble: &Rumble, seat: Seat, bumper: &Bumper) -> Buttons {
    let Some(ball) = rumble.balls.iter().cycle().nth(seat.index()) else { return Buttons::NONE };
    let way = ball.at + ball.velocity.times(ball.arrival().1.min(HARMLESS_TICKS.into())) - bumper.marker;
    let strides = |angle| (way.dot(Vector::polar(angle, 100)) / i64::from(600 * BUMPER_SPEED)) as i32;
    Buttons::towards(strides(rumble.bearing(seat) + QUARTER_TURN), strides(rumble.bearing(seat)))
}
