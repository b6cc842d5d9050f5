//! Pong's court.

use arcade_protocol::games::maze::Direction;
use arcade_protocol::games::pong::{
    GOAL_TICKS, HEIGHT, PADDLE_ADVANCE, PADDLE_HALF_HEIGHT, PADDLE_SPEED, PIXEL, Play, Pong, WIDTH,
};
use arcade_protocol::{Buttons, Dice, Seat};

use super::art::{draw_pointer, draw_skinned, portrait};
use super::field::backdrop;
use super::{Mover, Scene, View};
use crate::events::{Cue, Tune};
use crate::input::{Hint, KeyNames, Steering};
use crate::picture::{Form, Hue, Picture, Point, Text, Turn, point};
use crate::words::{Words, say};

const WALL: f32 = 1.0;
const COURT: Point = point((WIDTH / PIXEL) as f32, (HEIGHT / PIXEL) as f32 + 2.0 * WALL);
const PADDLE: Point = point(1.5, (2 * PADDLE_HALF_HEIGHT / PIXEL) as f32);
const BALL: f32 = 1.7;
const TRAIL_FRAMES: u32 = 8;
const FLASH_FRAMES: u32 = 5;
const LONG_RALLY: u16 = 10;

#[derive(Default)]
pub(crate) struct PongView {
    /// The latest hit, and the frame on which it was first drawn.
    hit: (u16, u32),
    /// The same for the ball's course.
    course: ((i32, i32), u32),
    /// The count of hits at the latest serve that was seen, and that serve's luck.
    serve: Option<(u16, u16)>,
}

impl View for PongView {
    type Game = Pong;

    const FIELD: Point = COURT;
    /// A tap moves half a paddle.
    const STEERING: Steering = Steering::Held { stride: 5 };
    const FIRES: bool = false;
    const TUNE: Tune = Tune::Bounce;
    const USES_MOUSE: bool = true;

    fn follow(&mut self, scene: &Scene<'_, Pong>) {
        let (pong, frame) = (scene.shown, scene.cast.frame);
        if pong.hits != self.hit.0 {
            self.hit = (pong.hits, frame);
        }
        if (pong.ball.vx, pong.ball.vy) != self.course.0 || pong.play != Play::Rally {
            self.course = ((pong.ball.vx, pong.ball.vy), frame);
        }
        if let Play::Serve { .. } = pong.play {
            self.serve = Some((pong.hits, pong.luck));
        }
    }

    fn picture(&self, scene: &Scene<'_, Pong>) -> Picture {
        let mut picture = backdrop(COURT, scene.skins);
        draw_court(&mut picture, scene.confirmed);
        draw_goal(&mut picture, scene);
        self.draw_rally(&mut picture, scene);
        self.draw_ball(&mut picture, scene);
        self.draw_paddles(&mut picture, scene);
        picture
    }

    /// Our own end is the nearer.
    fn turn(own: &[Seat]) -> Turn {
        if own == [Seat(1)] { Turn::RightDown } else { Turn::LeftDown }
    }

    fn piece(seat: Seat) -> Picture {
        portrait(Form::Slab { size: PADDLE, rounding: 0.6 }, PADDLE, seat)
    }

    fn strikes(pong: &Pong, seat: Seat) -> bool {
        let is_at_our_end = (pong.ball.x < WIDTH / 2) == (seat == Seat(0));
        match pong.play {
            Play::Rally => is_at_our_end && pong.receiver() != seat,
            Play::Goal { .. } => is_at_our_end,
            Play::Serve { .. } => false,
        }
    }

    fn hints(&self, keys: &KeyNames, words: &Words) -> Vec<Hint> {
        vec![Hint::new(&keys.arrows, say!(words, "hint-move"))]
    }

    fn status(&self, pong: &Pong, words: &Words) -> String {
        say!(words, "pong-first-to", points = pong.points)
    }

    fn cues(shown: &Pong, confirmed: &Pong) -> Vec<(Cue, u32)> {
        let goals = confirmed.scores.map(u32::from).iter().sum();
        vec![(Cue::Paddle, shown.hits.into()), (Cue::Wall, shown.bounces.into()), (Cue::Goal, goals)]
    }

    fn movers(pong: &Pong) -> Vec<Mover> {
        vec![paddle(pong, Seat(0)), paddle(pong, Seat(1)), ball(pong)]
    }

    fn chase(&self, pong: &Pong, seat: Seat, mouse: Point) -> Option<Buttons> {
        let (Point { x, y }, paddle) = (mouse, pong.paddles.get(seat.index())?);
        let steps =
            |to: f32, from: i32, speed: i32| ((to * PIXEL as f32 - from as f32) / speed as f32) as i32;
        Some(Buttons::towards(steps(x, paddle.x, PADDLE_ADVANCE), steps(y - WALL, paddle.y, PADDLE_SPEED)))
    }
}

impl PongView {
    /// On the bottom wall, out of the way. The state does not have it, so a rally whose serve was
    /// not seen goes uncounted.
    fn draw_rally(&self, picture: &mut Picture, scene: &Scene<'_, Pong>) {
        let serve = self.serve.filter(|&(_, luck)| luck == scene.shown.luck);
        if let Some(hits @ 2..) = serve.and_then(|(hits, _)| scene.shown.hits.checked_sub(hits)) {
            let (text, hue) = (
                say!(scene.words, "pong-rally", hits = hits),
                if hits < LONG_RALLY { Hue::MUTED } else { Hue::TEXT },
            );
            picture.label(point(COURT.x / 2.0, COURT.y - WALL / 2.0), Text::sign(&text), hue);
        }
    }

    fn draw_ball(&self, picture: &mut Picture, scene: &Scene<'_, Pong>) {
        let (pong, at) = (scene.shown, scene.eased(ball(scene.shown)));
        let velocity = point(pong.ball.vx as f32, pong.ball.vy as f32) * (1.0 / PIXEL as f32);
        match pong.play {
            Play::Goal { .. } => return,
            Play::Rally => {
                let (hue, flown) =
                    (Hue::of(Seat(1 - pong.receiver().0)), scene.cast.frame.abs_diff(self.course.1));
                let tail = velocity * -(flown.min(TRAIL_FRAMES) as f32);
                picture.add(at, Form::Streak { tail, width: BALL }, hue.dim(5).wash());
                picture.disc(at, 1.8 * BALL, hue.glow());
            }
            Play::Serve { .. } => {
                for step in [4.0, 7.0, 10.0] {
                    picture.add(
                        at + velocity * (step / velocity.x.abs()),
                        Form::Speck(0.5),
                        Hue::MUTED.scenery('·'),
                    );
                }
            }
        }
        draw_skinned(
            picture,
            at,
            Form::Oval(Point::all(BALL)),
            scene.skins.ball.as_ref(),
            Hue::TEXT.piece('O'),
        );
    }

    fn draw_paddles(&self, picture: &mut Picture, scene: &Scene<'_, Pong>) {
        let just_hit = self.hit.0 > 0 && scene.cast.frame.abs_diff(self.hit.1) < FLASH_FRAMES;
        for seat in Seat::all(2) {
            let at = scene.eased(paddle(scene.shown, seat));
            let hue = Hue::of(seat).lit(if just_hit && seat != scene.shown.receiver() { 6 } else { 0 });
            picture.add(at, Form::Slab { size: PADDLE + Point::all(1.0), rounding: 1.1 }, hue.glow());
            draw_skinned(
                picture,
                at,
                Form::Slab { size: PADDLE, rounding: 0.6 },
                scene.skins.paddle.as_ref(),
                hue.piece('#'),
            );
            scene.draw_nameplate(picture, seat, at - point(0.0, PADDLE.y / 2.0 + 1.5));
            if scene.is_own(seat) {
                let (behind, facing) =
                    if seat.0 == 0 { (-1.7, Direction::Right) } else { (1.7, Direction::Left) };
                draw_pointer(picture, at + point(behind, 0.0), facing, 0.6, Hue::of(seat));
            }
        }
    }
}

fn draw_court(picture: &mut Picture, pong: &Pong) {
    for y in [0.0, COURT.y - WALL] {
        picture.slab(point(0.0, y), point(COURT.x, WALL), Hue::MUTED.dim(3).scenery('-'));
    }
    for dash in 0..10 {
        let form = Form::Slab { size: point(0.6, 2.0), rounding: 0.3 };
        picture.add(point(COURT.x / 2.0, 3.0 + 4.0 * dash as f32), form, Hue::FAINT.scenery(':'));
    }
    for (seat, score) in Seat::all(2).zip(pong.scores) {
        let at = point(COURT.x / 2.0 + if seat.0 == 0 { -12.0 } else { 12.0 }, 9.0);
        picture.add(
            at,
            Form::Lettering { text: score.to_string(), stroke: 2.0 },
            Hue::of(seat).dim(6).scenery('%'),
        );
    }
}

/// Sparks fly back from where the ball left the court. In blocks they move on every third tick, to spare the terminal.
fn draw_goal(picture: &mut Picture, scene: &Scene<'_, Pong>) {
    let (pong, Play::Goal { scorer, ticks_left }) = (scene.confirmed, scene.confirmed.play) else { return };
    let age = scene.aged(GOAL_TICKS.saturating_sub(ticks_left));
    let [staged, exact] =
        [age.next_multiple_of(3), age].map(|age| (age as f32 / f32::from(GOAL_TICKS)).min(1.0));
    let (hue, inwards) = (Hue::of(scorer), point(if scorer.0 == 0 { -1.0 } else { 1.0 }, 1.0));
    for spark in 0..36 {
        let spread =
            |axis: u32| Dice::scatter(u32::from(pong.luck) << 8 | spark << 1 | axis, 100) as f32 / 100.0;
        let flight = Point::heading(spread(0) * 1.5) * inwards * (22.0 + 16.0 * spread(1));
        let hot = if spark % 3 == 0 { Hue::TEXT } else { hue }.dim(2 * (staged * 3.9) as i8);
        let shape = picture.disc(ball(pong).at + flight * staged.sqrt(), 0.9, hot.solid('*'));
        shape.drift = flight * (exact.sqrt() - staged.sqrt());
    }
    let lettering = Form::Lettering { text: say!(scene.words, "pong-goal"), stroke: 2.0 };
    picture.add(
        COURT * 0.5 + point(0.0, 3.0),
        lettering,
        hue.lit(if ticks_left / 20 % 2 == 0 { 0 } else { 5 }).solid('*'),
    );
}

fn paddle(pong: &Pong, seat: Seat) -> Mover {
    let paddle = pong.paddles[seat.index()];
    mover(seat.0.into(), paddle.x, paddle.y)
}

/// Each serve is a new ball, so that it is not seen to glide back to the middle.
fn ball(pong: &Pong) -> Mover {
    mover(2 + u32::from(pong.luck), pong.ball.x, pong.ball.y)
}

fn mover(id: u32, x: i32, y: i32) -> Mover {
    Mover { id, at: point(x as f32 / PIXEL as f32, y as f32 / PIXEL as f32 + WALL) }
}
