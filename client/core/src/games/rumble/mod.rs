//! Rumble's arena.

mod lens;
mod rim;
#[cfg(test)]
mod tests;

use std::f32::consts::PI;

use arcade_protocol::games::party::{HARMLESS_TICKS, Stage, seated};
use arcade_protocol::games::rumble::{
    BRICKS, BUMPER_RADIUS, Ball, Blow, Goal, POST_RADIUS, Perk, QUARTER_TURN, RIM_RADIUS, Rumble, Twist,
    Vector, WALL_RADIUS, swing,
};
use arcade_protocol::{Buttons, Seat};

use self::lens::{EDGE, Lens, in_arena};
use super::art::{Burst, draw_orb, portrait};
use super::field::{FIELD, MIDDLE, backdrop};
use super::party::{self, Mishap, Standoff};
use super::{Mover, Scene, View, pickups};
use crate::events::{Cue, Tune};
use crate::input::{Hint, KeyNames, Steering};
use crate::picture::{Band, Form, Hue, Picture, Point, Turn, point};
use crate::ui::paint::Theme;
use crate::words::{Words, say};

const BALL_SIZE: f32 = 2.0;
const NAME_RADIUS: i32 = 6700;
const DEBRIS_TICKS: u32 = 24;
const BLOW_TICKS: u16 = 8;

#[derive(Default)]
pub(super) struct RumbleView {
    lens: Lens,
    turn: Turn,
}

impl View for RumbleView {
    type Game = Rumble;

    /// A tap moves half a paddle.
    const STEERING: Steering = Steering::OneWay { stride: 6 };
    const FIRES: bool = true;
    const TUNE: Tune = Tune::Brawl;
    const COUNTS_DOWN_IN_MIDDLE: bool = true;
    const USES_MOUSE: bool = true;

    fn follow(&mut self, scene: &Scene<'_, Rumble>) {
        *self = Self { lens: Lens::new(scene.shown, scene.cast.own, scene.turn), turn: scene.turn };
    }

    fn picture(&self, scene: &Scene<'_, Rumble>) -> Picture {
        let (rumble, standoff) = (scene.shown, Standoff::of(scene, |rumble| &rumble.bout));
        let mut picture = backdrop(FIELD, scene.skins);
        picture.add(MIDDLE, Form::Arc(Band::ring(MIDDLE * 0.22, 0.93)), Hue::MUTED.dim(4).glow());
        if rumble.twist == Some(Twist::Pinball) {
            // Short of where a ball's middle turns, by the ball's radius.
            let size = FIELD * (POST_RADIUS as f32 / EDGE as f32) - Point::all(BALL_SIZE / 2.0);
            picture.add(MIDDLE, Form::Oval(size), Hue::FAINT.scenery(':'));
        }
        rim::draw(&mut picture, scene, self.lens);
        self.draw_names(&mut picture, scene, &standoff);
        if scene.confirmed.bout.stage() != Stage::Over {
            self.draw_pickups(&mut picture, rumble);
            self.draw_bumpers(&mut picture, scene);
            self.draw_debris(&mut picture, scene);
            rumble.balls.iter().for_each(|ball| self.draw_ball(&mut picture, scene, ball));
        }
        // In the corner, outside the arena.
        standoff.draw_news(&mut picture, point(0.0, 0.5), "rumble-job", |seat, fall| Mishap {
            at: self.on_rim(rumble, seat, 0, RIM_RADIUS),
            cause: if fall.by.is_some() { "rumble-own-ball" } else { "rumble-serve" },
        });
        picture
    }

    fn turn(_: &[Seat]) -> Turn {
        Turn::LeftDown
    }

    fn piece(seat: Seat) -> Picture {
        let paddle = Band { angles: [0.5, PI - 0.5], ..Band::ring(Point::all(5.0), 0.7) };
        portrait(Form::Arc(paddle), Point::all(9.0), seat)
    }

    fn strikes(rumble: &Rumble, seat: Seat) -> bool {
        let is_fresh = |blow: Blow| rumble.bout.since(blow.clock) < BLOW_TICKS;
        rumble.goals.get(seat.index()).is_some_and(|goal| goal.shimmer > 0 || goal.blow.is_some_and(is_fresh))
    }

    fn hints(&self, keys: &KeyNames, words: &Words) -> Vec<Hint> {
        vec![
            Hint::new(&keys.arrows, say!(words, "hint-move")),
            Hint::new(&keys.fire, say!(words, "hint-smash")),
        ]
    }

    fn status(&self, rumble: &Rumble, words: &Words) -> String {
        party::status(&rumble.bout, words)
    }

    fn twist(rumble: &Rumble) -> Option<&'static str> {
        rumble.twist.map(Into::into)
    }

    fn cues(shown: &Rumble, confirmed: &Rumble) -> Vec<(Cue, u32)> {
        let own = [
            (Cue::Paddle, shown.counts.hits),
            (Cue::Smash, shown.counts.smashes),
            (Cue::Wall, shown.counts.bounces),
            (Cue::Hit, confirmed.counts.blows),
            (Cue::Pickup, confirmed.counts.pickups),
        ];
        party::cues(&shown.bout, &confirmed.bout, own)
    }

    fn movers(rumble: &Rumble) -> Vec<Mover> {
        let paddles = seated(&rumble.goals).map(|(seat, _)| paddle(rumble, seat));
        paddles.chain(rumble.balls.iter().map(flying)).collect()
    }

    fn orient(&self, rumble: &Rumble, own: &[Seat], seat: Seat, keys: Buttons) -> Buttons {
        let drawn_at = rumble.bearing(seat) - Lens::new(rumble, own, self.turn).bottom;
        let along = |angle| {
            let way = Vector::polar(angle, 100);
            (way.x * keys.dx() + way.y * keys.dy()) / 40
        };
        Buttons::towards(along(drawn_at + QUARTER_TURN), along(drawn_at)) | (keys & Buttons::FIRE)
    }

    fn chase(&self, rumble: &Rumble, seat: Seat, mouse: Point) -> Option<Buttons> {
        let goal = rumble.goals.get(seat.index())?;
        let (pointer, bearing) = (Lens::unstretch(mouse), rumble.bearing(seat));
        let angle = swing(bearing, pointer.angle() + self.lens.bottom);
        let Some(bumper) = &goal.bumper else {
            return Some(Buttons::towards((angle - goal.paddle) / Goal::paddle_speed(rumble.mouth()), 0));
        };
        let steps = (mouse - self.lens.place(bumper.marker)) * (1.0 / 1.5);
        let keys = Buttons::towards(steps.x as i32, steps.y as i32);
        Some(self.orient(rumble, &[seat], seat, keys))
    }
}

impl RumbleView {
    fn on_rim(&self, rumble: &Rumble, seat: Seat, offset: i32, radius: i32) -> Point {
        self.lens.place(Vector::polar(rumble.bearing(seat) + offset, radius))
    }

    /// Names give way to letters once the round is on, as they would hide balls.
    fn draw_names(&self, picture: &mut Picture, scene: &Scene<'_, Rumble>, standoff: &Standoff<'_>) {
        for seat in scene.confirmed.bout.standing() {
            let at = self.on_rim(scene.shown, seat, 0, NAME_RADIUS);
            standoff.draw_help(picture, seat, at, 2.8, point(4.0, 0.0));
            if standoff.is_introducing() {
                standoff.draw_name(picture, seat, at);
            } else if scene.cast.is_big {
                scene.draw_nameplate(picture, seat, at);
            } else {
                picture.add(at, Form::Tag(Theme::mark(seat).into()), Hue::of(seat).dim(2).scenery(' '));
            }
        }
    }

    fn draw_pickups(&self, picture: &mut Picture, rumble: &Rumble) {
        let sprite = |perk| match perk {
            Perk::Wide => &pickups::WIDE,
            Perk::Mend => &pickups::MEND,
            Perk::Split => &pickups::SPLIT,
        };
        for pickup in &rumble.pickups {
            let plate = if pickup.due_in == 0 { Hue::FOE } else { Hue::FAINT };
            pickups::draw(picture, self.lens.place(pickup.at), sprite(pickup.perk), plate);
        }
        for gift in &rumble.gifts {
            let (from, to) = (self.lens.place(gift.from), self.on_rim(rumble, gift.seat, 0, RIM_RADIUS));
            let at = to.towards(from, f32::from(gift.due_in) / f32::from(HARMLESS_TICKS));
            pickups::draw(picture, at, sprite(gift.perk), Hue::of(gift.seat).dim(4));
        }
    }

    /// Rings, so that none is taken for a ball.
    fn draw_bumpers(&self, picture: &mut Picture, scene: &Scene<'_, Rumble>) {
        let ring = Band::ring(MIDDLE * (0.85 * BUMPER_RADIUS as f32 / EDGE as f32), 0.68);
        for (seat, goal) in
            seated(&scene.shown.goals).filter(|(seat, _)| !scene.confirmed.bout.is_standing(*seat))
        {
            let Some(bumper) = &goal.bumper else { continue };
            let hue = Hue::of(seat).dim(if scene.is_own(seat) { 0 } else { 4 });
            let ink = if bumper.is_solid() { hue.solid('+') } else { hue.dim(2).scenery('+') };
            picture.add(self.lens.place(bumper.at), Form::Arc(ring), ink);
            let marker = if scene.is_own(seat) { hue.piece(' ') } else { hue.scenery(' ') };
            picture.add(self.lens.place(bumper.marker), Form::Tag(Theme::mark(seat).into()), marker);
        }
    }

    fn draw_debris(&self, picture: &mut Picture, scene: &Scene<'_, Rumble>) {
        let rumble = scene.confirmed;
        for (seat, blow) in seated(&rumble.goals).filter_map(|(seat, goal)| Some((seat, goal.blow?))) {
            let offset = (2 * i32::from(blow.brick) + 1 - BRICKS as i32) * rumble.mouth() / BRICKS as i32;
            let burst = Burst {
                at: self.on_rim(rumble, seat, offset, WALL_RADIUS),
                reach: 6.0,
                sparks: 12,
                hue: Hue::of(seat),
            };
            burst.draw(picture, scene.aged(rumble.bout.since(blow.clock)), DEBRIS_TICKS);
        }
    }

    fn draw_ball(&self, picture: &mut Picture, scene: &Scene<'_, Rumble>, ball: &Ball) {
        let (place, velocity) = (scene.eased(flying(ball)), in_arena(ball.velocity));
        let (at, hue) = (MIDDLE + self.lens.turn(place), ball.owner.map_or(Hue::TEXT, Hue::of));
        let is_inside = |ticks: &f32| (place + velocity * *ticks).length() < RIM_RADIUS as f32;
        if ball.waits > 0 {
            for ticks in [10.0, 17.0, 24.0].into_iter().filter(is_inside) {
                picture.add(at + self.lens.turn(velocity * ticks), Form::Speck(0.5), hue.scenery('·'));
            }
        } else if let Some(ticks) =
            [-11.0, -6.0, -3.0].into_iter().skip(usize::from(!ball.smashed)).find(is_inside)
        {
            let trail = Form::Streak { tail: self.lens.turn(velocity * ticks), width: 0.65 * BALL_SIZE };
            picture.add(at, trail, if ball.smashed { hue.dim(3).scenery('.') } else { hue.dim(6).wash() });
        }
        draw_orb(picture, at, BALL_SIZE, hue.piece(if ball.harmless > 0 { 'o' } else { 'O' }));
    }
}

/// Each round has new paddles, so that they are not seen to glide home.
fn paddle(rumble: &Rumble, seat: Seat) -> Mover {
    let id = u32::from(rumble.bout.round) << 12 | 1 << 8 | u32::from(seat.0);
    Mover { id, at: point(rumble.goals[seat.index()].paddle as f32, 0.0) }
}

fn flying(ball: &Ball) -> Mover {
    Mover { id: ball.id.into(), at: in_arena(ball.at) }
}
