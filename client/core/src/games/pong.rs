//! Pong's court.

use std::collections::VecDeque;

use arcade_protocol::games::pong::{
    GOAL_TICKS, HEIGHT, PADDLE_ADVANCE, PADDLE_HALF_HEIGHT, PADDLE_SPEED, PIXEL, Play, Pong, WIDTH,
};
use arcade_protocol::{Buttons, Dice, Seat};
use ratatui::layout::{Position, Rect};

use super::{Mover, Scene, View};
use crate::events::{Cue, Tune};
use crate::input::{KeyNames, Steering};
use crate::ui::paint::{Canvas, Hint, Ink, Look, Page, Viewport};
use crate::words::{Words, say};

const WALL: f32 = 1.0;
const FIELD_WIDTH: f32 = (WIDTH / PIXEL) as f32;
const FIELD_HEIGHT: f32 = (HEIGHT / PIXEL) as f32 + 2.0 * WALL;
const PADDLE: (f32, f32) = (1.5, (2 * PADDLE_HALF_HEIGHT / PIXEL) as f32);
const TRAIL_FRAMES: usize = 7;
const FLASH_FRAMES: u32 = 5;
const LONG_RALLY: u16 = 10;

#[derive(Default)]
pub(crate) struct PongView {
    viewport: Viewport,
    /// Where the ball was drawn on the latest frames, oldest first.
    trail: VecDeque<(u32, (f32, f32))>,
    /// The latest hit, and the frame on which it was first drawn.
    hit: (u16, u32),
    /// The count of hits at the latest serve that was seen, and that serve's luck.
    serve: Option<(u16, u16)>,
}

impl View for PongView {
    type Game = Pong;

    /// A tap moves half a paddle.
    const STEERING: Steering = Steering::Held { stride: 5 };
    const FIRES: bool = false;
    const TUNE: Tune = Tune::Bounce;
    const USES_MOUSE: bool = true;

    fn arrange(&mut self, scene: &Scene<'_, Pong>, area: Rect, _: &Look) {
        let frame = scene.cast.frame;
        self.viewport = Viewport::fit(area, FIELD_WIDTH, FIELD_HEIGHT);
        if scene.shown.hits != self.hit.0 {
            self.hit = (scene.shown.hits, frame);
        }
        if let Play::Serve { .. } = scene.shown.play {
            self.serve = Some((scene.shown.hits, scene.shown.luck));
        }
        self.trail.retain(|(drawn, _)| {
            frame.checked_sub(*drawn).is_some_and(|age| (1..=TRAIL_FRAMES as u32).contains(&age))
        });
        if !matches!(scene.shown.play, Play::Goal { .. }) {
            self.trail.push_back((frame, scene.eased(ball(scene.shown))));
        }
    }

    fn draw(&self, scene: &Scene<'_, Pong>, area: Rect, page: &mut Page<'_>) {
        let mut canvas = Canvas::field(page.look, area, FIELD_WIDTH, FIELD_HEIGHT);
        draw_court(&mut canvas, scene.confirmed, page.look);
        draw_goal(&mut canvas, scene.confirmed, page.look);
        self.draw_rally(&mut canvas, scene.shown, page.look);
        self.draw_ball(&mut canvas, scene, page.look);
        self.draw_paddles(&mut canvas, scene, page.look);
        canvas.finish(page.buffer);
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

    fn chase(&self, pong: &Pong, seat: Seat, mouse: Position) -> Option<Buttons> {
        let ((x, y), paddle) = (self.viewport.locate(mouse), pong.paddles.get(seat.index())?);
        let steps =
            |to: f32, from: i32, speed: i32| ((to * PIXEL as f32 - from as f32) / speed as f32) as i32;
        Some(Buttons::towards(steps(x, paddle.x, PADDLE_ADVANCE), steps(y - WALL, paddle.y, PADDLE_SPEED)))
    }
}

impl PongView {
    /// On the bottom wall, out of the way. The state does not have it, so a rally whose serve was
    /// not seen goes uncounted.
    fn draw_rally(&self, canvas: &mut Canvas<'_>, pong: &Pong, look: &Look) {
        let serve = self.serve.filter(|&(_, luck)| luck == pong.luck);
        if let Some(hits @ 2..) = serve.and_then(|(hits, _)| pong.hits.checked_sub(hits)) {
            let color = if hits < LONG_RALLY { look.theme.muted } else { look.theme.text };
            let text = format!(" {} ", say!(look.words, "pong-rally", hits = hits));
            canvas.label(
                FIELD_WIDTH / 2.0,
                FIELD_HEIGHT - WALL / 2.0,
                text,
                color.bold().bg(look.theme.background.into()),
            );
        }
    }

    fn draw_ball(&self, canvas: &mut Canvas<'_>, scene: &Scene<'_, Pong>, look: &Look) {
        let (theme, frame, pong) = (look.theme, scene.cast.frame, scene.shown);
        if matches!(pong.play, Play::Goal { .. }) {
            return;
        }
        let at = scene.eased(ball(pong));
        // A plain terminal has no smaller mark than a cell, so there the ball is exactly one.
        let size = if look.ascii { 0.0 } else { 1.5 };
        if pong.play == Play::Rally && look.has_shades() {
            let color = theme.player(Seat(1 - pong.receiver().0));
            for &(drawn, (x, y)) in self.trail.iter().filter(|(drawn, _)| *drawn != frame) {
                // In steps, since a cell that keeps its shade need not be sent again.
                let faded = color.mix(theme.background, 0.4 + 0.2 * ((frame - drawn) / 3) as f32);
                canvas.piece(x, y, size, size, Ink::faint(faded, ' '));
            }
        }
        if let Play::Serve { .. } = pong.play {
            let speed = pong.ball.vx.abs() as f32;
            for step in [4.0, 7.0, 10.0] {
                let (dx, dy) = (step * pong.ball.vx as f32 / speed, step * pong.ball.vy as f32 / speed);
                canvas.piece(at.0 + dx, at.1 + dy, 0.6, 0.6, Ink::faint(theme.muted, '.'));
            }
        }
        canvas.skinned(at, (size, size), look.skins.ball.as_ref(), Ink::solid(theme.text, 'O'));
    }

    fn draw_paddles(&self, canvas: &mut Canvas<'_>, scene: &Scene<'_, Pong>, look: &Look) {
        let just_hit = self.hit.0 > 0 && scene.cast.frame.abs_diff(self.hit.1) < FLASH_FRAMES;
        for seat in Seat::all(2) {
            let (x, y) = scene.eased(paddle(scene.shown, seat));
            let flash = if just_hit && seat != scene.shown.receiver() { 0.7 } else { 0.0 };
            let color = look.theme.player(seat);
            let size = if look.ascii { (1.0, PADDLE.1) } else { PADDLE };
            canvas.skinned(
                (x, y),
                size,
                look.skins.paddle.as_ref(),
                Ink::solid(color.mix(look.theme.text, flash), '#'),
            );
            if scene.is_own(seat) {
                let (behind, pointer) = if seat.0 == 0 { (-1.6, "▸") } else { (1.6, "◂") };
                canvas.label(x + behind, y, pointer, color.bold());
            }
        }
    }
}

fn draw_court(canvas: &mut Canvas<'_>, pong: &Pong, look: &Look) {
    let theme = look.theme;
    for y in [0.0, FIELD_HEIGHT - WALL] {
        canvas.tile(0.0, y, FIELD_WIDTH, WALL, Ink::faint(theme.muted, '-'));
    }
    for dash in 0..10 {
        canvas.tile(FIELD_WIDTH / 2.0 - 0.5, 2.0 + 4.0 * dash as f32, 1.0, 2.0, Ink::faint(theme.faint, ':'));
    }
    for (seat, score) in Seat::all(2).zip(pong.scores) {
        let x = FIELD_WIDTH / 2.0 + if seat.0 == 0 { -12.0 } else { 12.0 };
        let color = theme.player(seat).mix(theme.background, 0.55);
        canvas.big_text(x, 9.0, 2.0, &score.to_string(), Ink::faint(color, '%'));
    }
}

/// Sparks fly back from where the ball left the court. They move on every third tick, to spare the terminal.
fn draw_goal(canvas: &mut Canvas<'_>, pong: &Pong, look: &Look) {
    let Play::Goal { scorer, ticks_left } = pong.play else { return };
    let progress = 1.0 - f32::from(ticks_left.min(GOAL_TICKS) / 3 * 3) / f32::from(GOAL_TICKS);
    let (color, origin) = (look.theme.player(scorer), ball(pong));
    let inwards = if scorer.0 == 0 { -1.0 } else { 1.0 };
    for spark in 0..36 {
        let spread =
            |axis: u32| Dice::scatter(u32::from(pong.luck) << 8 | spark << 1 | axis, 100) as f32 / 100.0;
        let (angle, reach) = (spread(0) * 1.5, (22.0 + 16.0 * spread(1)) * progress.sqrt());
        let hot = if spark % 3 == 0 { look.theme.accent } else { color };
        let ink = Ink::solid(hot.mix(look.theme.background, (progress * 4.0).floor() / 5.0), '*');
        canvas.piece(origin.x + inwards * reach * angle.cos(), origin.y + reach * angle.sin(), 1.0, 1.0, ink);
    }
    let ink = Ink::solid(if ticks_left / 20 % 2 == 0 { color } else { look.theme.accent }, '*');
    canvas.big_text(FIELD_WIDTH / 2.0, FIELD_HEIGHT / 2.0 + 3.0, 2.0, &say!(look.words, "pong-goal"), ink);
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
    Mover { id, x: x as f32 / PIXEL as f32, y: y as f32 / PIXEL as f32 + WALL }
}
