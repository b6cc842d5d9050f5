//! The arena's rim, with its goals, paddles and bricks.

use arcade_protocol::Seat;
use arcade_protocol::games::party::seated;
use arcade_protocol::games::rumble::{BRICKS, HALF_TURN, Rumble, Twist};

use super::lens::{EDGE, Lens, radians};
use super::paddle;
use crate::games::Scene;
use crate::games::field::MIDDLE;
use crate::picture::{Band, Form, Hue, Ink, Picture};

/// Distances from the centre. Each band starts about a ball's radius beyond where the rules turn one back, and the gap
/// between them is more than a half block at 80×24.
pub(super) const PADDLES: [i32; 2] = [8150, 8720];
pub(super) const WALLS: [i32; 2] = [9380, EDGE];
const POST_ANGLE: i32 = 42;
const MORTAR_ANGLE: i32 = 5;
/// A terminal with pixels is sent an image for each angle that a paddle is drawn at.
const PADDLE_GRAIN: i32 = 2;
const FLASH_TICKS: u16 = 8;
const STONE: Ink = Hue::FAINT.scenery(':');

pub(super) fn draw(picture: &mut Picture, scene: &Scene<'_, Rumble>, lens: Lens) {
    let rumble = scene.shown;
    let (half, sector) = (rumble.mouth(), HALF_TURN / rumble.goals.len() as i32);
    for (seat, _) in seated(&rumble.goals) {
        let mut rim = Rim { picture, lens, bearing: rumble.bearing(seat) };
        if rumble.is_closed(seat) {
            rim.draw(PADDLES, [-sector, sector], STONE);
            continue;
        }
        for [from, to] in [[-sector, -half], [half, sector]] {
            rim.draw(PADDLES, [from, to], STONE);
        }
        let post = (half + POST_ANGLE).min(sector);
        for ends in [[-post, -half], [half, post]] {
            rim.draw([PADDLES[0], EDGE], ends, STONE);
        }
        rim.draw_goal(scene, seat);
    }
}

/// The part around one goal, whose middle its angles count from.
struct Rim<'a> {
    picture: &'a mut Picture,
    lens: Lens,
    bearing: i32,
}

impl Rim<'_> {
    fn draw_goal(&mut self, scene: &Scene<'_, Rumble>, seat: Seat) {
        let (rumble, hue, half) = (scene.shown, Hue::of(seat), scene.shown.mouth());
        let goal = &rumble.goals[seat.index()];
        // A rival's miss is only a guess until the server agrees, but our own is as good as certain.
        let known = if scene.is_own(seat) { rumble } else { scene.confirmed };
        let (wall, is_standing) =
            (known.goals.get(seat.index()).unwrap_or(goal), known.bout.is_standing(seat));
        let will_turn_away = rumble.balls.iter().any(|ball| {
            let (angle, ticks) = ball.arrival();
            let is_harmless = ticks < ball.harmless.into() || rumble.bout.spares(seat, ball.owner);
            ball.past.is_none() && is_harmless && rumble.goal_at(angle) == Some(seat)
        });
        if goal.shimmer > 0 || will_turn_away || !is_standing {
            let shield = if goal.shimmer > 0 { Hue::MUTED.dim(2) } else { Hue::FAINT };
            self.draw(PADDLES, [-half, half], shield.scenery('~'));
        }
        if !is_standing {
            return;
        }
        // A brick is white for a moment as it goes.
        let struck = wall
            .blow
            .filter(|blow| known.bout.since(blow.clock) < FLASH_TICKS)
            .map(|blow| usize::from(blow.brick));
        let bricks = if rumble.twist == Some(Twist::Brittle) { 1 } else { BRICKS };
        let struck = struck.map(|brick| brick * bricks / BRICKS);
        for brick in (0..bricks).filter(|&brick| wall.bricks[brick] || struck == Some(brick)) {
            let ends = [brick, brick + 1].map(|edge| 2 * half * edge as i32 / bricks as i32 - half);
            let shade = if struck == Some(brick) { Hue::TEXT } else { hue.dim([3, 5][brick % 2]) };
            let band = Band { mortar: radians(MORTAR_ANGLE), ..self.band(WALLS, ends) };
            self.picture.add(MIDDLE, Form::Arc(band), shade.scenery(['%', '='][brick % 2]));
        }
        let middle = scene.eased(paddle(rumble, seat)).x as i32 / PADDLE_GRAIN * PADDLE_GRAIN;
        let ink = match goal.swing {
            _ if goal.is_swinging() => Hue::TEXT.piece('@'),
            0 => hue.piece('#'),
            _ => hue.dim(2).piece('#'),
        };
        self.draw(PADDLES, [middle - goal.half_paddle(half), middle + goal.half_paddle(half)], ink);
    }

    fn draw(&mut self, radii: [i32; 2], angles: [i32; 2], ink: Ink) {
        self.picture.add(MIDDLE, Form::Arc(self.band(radii, angles)), ink);
    }

    fn band(&self, radii: [i32; 2], angles: [i32; 2]) -> Band {
        self.lens.band(radii, angles.map(|angle| self.bearing + angle))
    }
}
