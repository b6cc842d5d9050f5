//! The computer's paddle. It presses the same buttons as a person, and knows only what they can see.

use super::{HEIGHT, PADDLE_ADVANCE, PADDLE_SPEED, PIXEL, Play, Pong, REACH_X, WIDTH, fold, forward};
use crate::{Buttons, Level, Seat};

/// How long before contact the hard bot steps into the ball.
const LUNGE_TICKS: i32 = 6;

pub(super) fn buttons(pong: &Pong, seat: Seat, level: Level) -> Buttons {
    let Some(paddle) = pong.paddles.get(seat.index()) else { return Buttons::NONE };
    let (ball, forward) = (pong.ball, forward(seat));
    let coming = pong.play == Play::Rally && pong.receiver() == seat;
    let ticks_away = ((ball.x - paddle.x) * forward - REACH_X).max(0) / ball.vx.abs();
    let unbounced = ball.y + ball.vy * ticks_away;
    // Errors grow with the ball's speed, so every level can be beaten with forward hits.
    let error = |pixels: i32| pong.scatter(1, pixels * PIXEL * (ball.vx.abs() + 80) / 240);

    let target = match level {
        Level::Easy if coming && (ball.x - WIDTH / 2) * forward < 0 => ball.y + error(8),
        Level::Easy => paddle.y,
        _ if !coming => HEIGHT / 2,
        // Normal sees a bounce only once it is close.
        Level::Normal if ticks_away > 40 => unbounced.clamp(HEIGHT / 4, HEIGHT * 3 / 4),
        Level::Normal => fold(unbounced) + error(6),
        Level::Hard => {
            fold(unbounced - ball.vy * LUNGE_TICKS * PADDLE_ADVANCE / ball.vx.abs() / 2) + error(4) * 11 / 10
        }
    };
    let lunges = level == Level::Hard && coming && ticks_away <= LUNGE_TICKS;
    let along = if lunges {
        forward
    } else if coming {
        0
    } else {
        -forward
    };
    // Moving in strides, as fingers do, also spares the network a snapshot on every tick.
    let slack = if level == Level::Easy { 3 * PADDLE_SPEED } else { PADDLE_SPEED };
    Buttons::towards(along, (target - paddle.y) / slack)
}
