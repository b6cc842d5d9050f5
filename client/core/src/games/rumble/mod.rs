//! Rumble's arena.

mod lens;
mod rim;
#[cfg(test)]
mod tests;

use arcade_protocol::games::party::{HARMLESS_TICKS, Stage, seated};
use arcade_protocol::games::rumble::{
    BRICKS, BUMPER_RADIUS, Ball, Goal, Perk, QUARTER_TURN, RIM_RADIUS, Rumble, Vector, WALL_RADIUS, swing,
};
use arcade_protocol::{Buttons, Seat};
use ratatui::layout::{Position, Rect};

use self::lens::{EDGE, Lens};
use self::rim::Rim;
use super::art::{Burst, badge, dimmed, draw_orb};
use super::field::{FIELD, MIDDLE};
use super::party::{self, Icon, Standoff};
use super::{Mover, Scene, View};
use crate::color::Depth;
use crate::events::{Cue, Tune};
use crate::input::{KeyNames, Steering};
use crate::ui::paint::{Canvas, Hint, Ink, Look, Page, Theme, Viewport};
use crate::words::{Words, say};

const BALL_SIZE: f32 = 2.0;
const NAME_RADIUS: i32 = 6700;
const DEBRIS_TICKS: u32 = 24;

#[derive(Default)]
pub(super) struct RumbleView {
    viewport: Viewport,
    lens: Lens,
    rim: Rim,
}

impl View for RumbleView {
    type Game = Rumble;

    /// A tap moves half a paddle.
    const STEERING: Steering = Steering::OneWay { stride: 6 };
    const FIRES: bool = true;
    const TUNE: Tune = Tune::Brawl;
    const COUNTS_DOWN_IN_MIDDLE: bool = true;
    const USES_MOUSE: bool = true;

    fn arrange(&mut self, scene: &Scene<'_, Rumble>, area: Rect, _: &Look) {
        (self.viewport, self.lens) =
            (Viewport::fit(area, FIELD.0, FIELD.1), Lens::new(scene.shown, scene.cast.own));
    }

    fn draw(&self, scene: &Scene<'_, Rumble>, area: Rect, page: &mut Page<'_>) {
        let (look, rumble) = (page.look, scene.shown);
        let standoff = Standoff::of(scene, |rumble| &rumble.bout, look);
        let mut canvas = Canvas::field(look, area, FIELD.0, FIELD.1);
        self.rim.draw(&mut canvas, scene, self.lens, look);
        self.draw_names(&mut canvas, scene, &standoff, look);
        if scene.confirmed.bout.stage() != Stage::Over {
            self.draw_pickups(&mut canvas, rumble, look);
            self.draw_bumpers(&mut canvas, scene, look);
            self.draw_debris(&mut canvas, scene.confirmed, look);
            rumble.balls.iter().for_each(|ball| self.draw_ball(&mut canvas, scene, ball, look));
        }
        // In the corner, outside the arena.
        standoff.draw_news(&mut canvas, 0.0, |seat| self.on_rim(rumble, seat, 0, RIM_RADIUS));
        canvas.finish(page.buffer);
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

    fn orient(rumble: &Rumble, own: &[Seat], seat: Seat, keys: Buttons) -> Buttons {
        let drawn_at = rumble.bearing(seat) - Lens::new(rumble, own).bottom;
        let along = |angle| {
            let way = Vector::polar(angle, 100);
            (way.x * keys.dx() + way.y * keys.dy()) / 40
        };
        Buttons::towards(along(drawn_at + QUARTER_TURN), along(drawn_at)) | (keys & Buttons::FIRE)
    }

    fn chase(&self, rumble: &Rumble, seat: Seat, mouse: Position) -> Option<Buttons> {
        let ((x, y), goal) = (self.viewport.locate(mouse), rumble.goals.get(seat.index())?);
        let (pointer, bearing) = (Lens::unstretch(x - MIDDLE.0, y - MIDDLE.1), rumble.bearing(seat));
        let angle = swing(bearing, pointer.angle() + self.lens.bottom);
        let Some(bumper) = &goal.bumper else {
            return Some(Buttons::towards((angle - goal.paddle) / Goal::paddle_speed(rumble.mouth()), 0));
        };
        let marker = self.lens.place(bumper.marker);
        let keys = Buttons::towards(((x - marker.0) / 1.5) as i32, ((y - marker.1) / 1.5) as i32);
        Some(Self::orient(rumble, &[seat], seat, keys))
    }
}

impl RumbleView {
    fn on_rim(&self, rumble: &Rumble, seat: Seat, offset: i32, radius: i32) -> (f32, f32) {
        self.lens.place(Vector::polar(rumble.bearing(seat) + offset, radius))
    }

    /// Names give way to letters once the round is on, as they would hide balls.
    fn draw_names(
        &self,
        canvas: &mut Canvas<'_>,
        scene: &Scene<'_, Rumble>,
        standoff: &Standoff<'_>,
        look: &Look,
    ) {
        for seat in scene.confirmed.bout.standing() {
            let (x, y) = self.on_rim(scene.shown, seat, 0, NAME_RADIUS);
            if standoff.is_introducing() {
                standoff.draw_name(canvas, seat, (x, y));
            } else {
                canvas.speck(x, y, Theme::mark(seat), look.theme.player(seat));
            }
        }
    }

    fn draw_pickups(&self, canvas: &mut Canvas<'_>, rumble: &Rumble, look: &Look) {
        let icon = |perk| match perk {
            Perk::Wide => Icon { text: "<=>", art: [".....", ".#.#.", "#####", ".#.#.", "....."] },
            Perk::Mend => Icon { text: "[+]", art: ["..#..", "..#..", "#####", "..#..", "..#.."] },
            Perk::Split => Icon { text: "o:o", art: ["##...", "##...", ".....", "...##", "...##"] },
        };
        for pickup in &rumble.pickups {
            let color = if pickup.due_in == 0 { look.theme.foes[0] } else { look.theme.faint };
            icon(pickup.perk).draw(canvas, look, self.lens.place(pickup.at), color);
        }
        for gift in &rumble.gifts {
            let (from, to) = (self.lens.place(gift.from), self.on_rim(rumble, gift.seat, 0, RIM_RADIUS));
            let left = f32::from(gift.due_in) / f32::from(HARMLESS_TICKS);
            let (x, y) = (to.0 + (from.0 - to.0) * left, to.1 + (from.1 - to.1) * left);
            icon(gift.perk).draw(canvas, look, (x, y), dimmed(look.theme.player(gift.seat), 0.3, look));
        }
    }

    /// Rings, so that none is taken for a ball.
    fn draw_bumpers(&self, canvas: &mut Canvas<'_>, scene: &Scene<'_, Rumble>, look: &Look) {
        let size = 1.6 * BUMPER_RADIUS as f32 / EDGE as f32;
        let (width, height) = (size * MIDDLE.0, (size * MIDDLE.1).max(3.0 / canvas.viewport().scale));
        for (seat, goal) in
            seated(&scene.shown.goals).filter(|(seat, _)| !scene.confirmed.bout.is_standing(*seat))
        {
            let Some(bumper) = &goal.bumper else { continue };
            let (at, color) = (self.lens.place(bumper.at), look.theme.player(seat));
            let shade = dimmed(color, if scene.is_own(seat) { 0.0 } else { 0.5 }, look);
            let ink = Ink { is_faint: !bumper.is_solid(), ..Ink::solid(shade, '+') };
            canvas.shape(at, (width, height), |x, y| {
                (0.3..0.52).contains(&(x / width).hypot(y / height)).then_some(ink)
            });
            let (x, y) = self.lens.place(bumper.marker);
            if scene.is_own(seat) {
                canvas.label(x, y, Theme::mark(seat), badge(color, look));
            } else {
                canvas.speck(x, y, Theme::mark(seat), color);
            }
        }
    }

    fn draw_debris(&self, canvas: &mut Canvas<'_>, rumble: &Rumble, look: &Look) {
        for (seat, blow) in seated(&rumble.goals).filter_map(|(seat, goal)| Some((seat, goal.blow?))) {
            let offset = (2 * i32::from(blow.brick) + 1 - BRICKS as i32) * rumble.mouth() / BRICKS as i32;
            let (at, color) = (self.on_rim(rumble, seat, offset, WALL_RADIUS), look.theme.player(seat));
            let age = rumble.bout.since(blow.clock).into();
            Burst { at, reach: 6.0, sparks: 12, color }.draw(canvas, look, age, DEBRIS_TICKS);
        }
    }

    fn draw_ball(&self, canvas: &mut Canvas<'_>, scene: &Scene<'_, Rumble>, ball: &Ball, look: &Look) {
        let (theme, (x, y)) = (look.theme, scene.eased(flying(ball)));
        let color = ball.owner.map_or(theme.text, |seat| theme.player(seat));
        let after = |ticks: f32| (x + ticks * ball.velocity.x as f32, y + ticks * ball.velocity.y as f32);
        let marks: &[f32] = match ball.waits {
            0 if ball.smashed => &[-7.0, -6.0, -5.0, -4.0, -3.0, -2.0, -1.0],
            0 => &[-3.0, -2.0, -1.0],
            _ => &[10.0, 17.0, 24.0],
        };
        for (&ticks, (x, y)) in marks
            .iter()
            .map(|ticks| (ticks, after(*ticks)))
            .filter(|(_, (x, y))| x.hypot(*y) < RIM_RADIUS as f32)
        {
            let (x, y) = self.lens.project(x, y);
            if look.has_shades() && !look.ascii && ticks < 0.0 {
                canvas.piece(x, y, 0.9, 0.9, Ink::faint(color.mix(theme.background, 0.5), ' '));
            } else if ticks > 0.0 || ball.smashed {
                canvas.speck(x, y, '·', color);
            }
        }
        let (x, y) = self.lens.project(x, y);
        draw_orb(
            canvas,
            look,
            (x, y),
            BALL_SIZE,
            Ink::solid(color, if ball.harmless > 0 { 'o' } else { 'O' }),
        );
        if let (Some(seat), Depth::None) = (ball.owner, look.depth) {
            canvas.label(x, y, Theme::mark(seat).to_ascii_lowercase(), badge(color, look));
        }
    }
}

/// Each round has new paddles, so that they are not seen to glide home.
fn paddle(rumble: &Rumble, seat: Seat) -> Mover {
    let id = u32::from(rumble.bout.round) << 12 | 1 << 8 | u32::from(seat.0);
    Mover { id, x: rumble.goals[seat.index()].paddle as f32, y: 0.0 }
}

fn flying(ball: &Ball) -> Mover {
    Mover { id: ball.id.into(), x: ball.at.x as f32, y: ball.at.y as f32 }
}
