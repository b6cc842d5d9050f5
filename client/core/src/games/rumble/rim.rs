//! The arena's rim, with its goals, paddles and bricks.

use arcade_protocol::Seat;
use arcade_protocol::games::party::seated;
use arcade_protocol::games::rumble::{BRICKS, HALF_TURN, Rumble, TURN, swing};

use super::lens::{EDGE, Lens};
use super::paddle;
use crate::color::Depth;
use crate::games::Scene;
use crate::games::art::dimmed;
use crate::games::field::{FIELD, MIDDLE};
use crate::ui::paint::{Canvas, Ink, Look, Memo, Pixel, Viewport};

/// Distances from the centre. Each band starts a ball's radius beyond where the rules turn one back.
const PADDLE_FROM: i32 = 8250;
const PADDLE_TO: i32 = 8950;
const BRICKS_FROM: i32 = 9150;
const POST_ANGLE: i32 = 42;
/// The angle of the mortar between bricks, which only a large window has pixels for.
const JOINT_ANGLE: i32 = 9;
const FLASH_TICKS: u16 = 8;

/// The pixels of the ring that it lies in. Finding them takes longer than all the rest of a frame.
#[derive(Default)]
pub(super) struct Rim(Memo<Viewport, Vec<(Pixel, Spot)>>);

#[derive(Clone, Copy)]
struct Spot {
    /// Before the arena is turned.
    angle: i32,
    distance_squared: i32,
}

/// One goal, ready to be asked about each pixel.
struct Mouth {
    bearing: i32,
    is_closed: bool,
    /// The paddle's middle, and how far it reaches.
    paddle: Option<(i32, i32, Ink)>,
    shield: Option<Ink>,
    bricks: [Option<Ink>; BRICKS],
}

impl Rim {
    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, scene: &Scene<'_, Rumble>, lens: Lens, look: &Look) {
        let mouths: Vec<_> =
            seated(&scene.shown.goals).map(|(seat, _)| Mouth::new(scene, seat, look)).collect();
        let (half, count) = (scene.shown.mouth(), mouths.len() as i32);
        let (stone, has_joints) =
            (Ink::faint(look.theme.faint, ':'), canvas.viewport().scale >= 1.5 && !look.ascii);
        let ink_at = |spot: Spot| {
            let is_within = |radius: i32| spot.distance_squared < radius.pow(2);
            let angle = spot.angle + lens.bottom;
            let mouth = &mouths[((angle * count + HALF_TURN).div_euclid(TURN)).rem_euclid(count) as usize];
            match swing(mouth.bearing, angle) {
                offset if mouth.is_closed || offset.abs() > half + POST_ANGLE => {
                    is_within(PADDLE_TO).then_some(stone)
                }
                offset if offset.abs() >= half => Some(stone),
                offset if is_within(PADDLE_TO) => {
                    let paddle = mouth.paddle.filter(|(middle, reach, _)| (offset - middle).abs() <= *reach);
                    paddle.map(|(.., ink)| ink).or(mouth.shield)
                }
                _ if is_within(BRICKS_FROM) => None,
                offset => {
                    let along = (offset + half) * BRICKS as i32;
                    let is_joint = has_joints && along % (2 * half) < JOINT_ANGLE * BRICKS as i32;
                    mouth.bricks[(along / (2 * half)) as usize].filter(|_| !is_joint)
                }
            }
        };
        for &(pixel, spot) in self.0.get(canvas.viewport(), |_| canvas.chart(MIDDLE, FIELD, Spot::at)).iter()
        {
            ink_at(spot).into_iter().for_each(|ink| canvas.dot(pixel, ink));
        }
    }
}

impl Spot {
    fn at(x: f32, y: f32) -> Option<Self> {
        let point = Lens::unstretch(x, y);
        let distance_squared = point.x.pow(2) + point.y.pow(2);
        (PADDLE_FROM.pow(2)..EDGE.pow(2))
            .contains(&distance_squared)
            .then(|| Self { angle: point.angle(), distance_squared })
    }
}

impl Mouth {
    fn new(scene: &Scene<'_, Rumble>, seat: Seat, look: &Look) -> Self {
        let (rumble, theme) = (scene.shown, look.theme);
        let (goal, color) = (&rumble.goals[seat.index()], theme.player(seat));
        // A rival's miss is only a guess until the server agrees, but our own is as good as certain.
        let known = if scene.is_own(seat) { rumble } else { scene.confirmed };
        let wall = known.goals.get(seat.index()).unwrap_or(goal);
        let is_struck = wall.blow.is_some_and(|blow| known.bout.since(blow.clock) < FLASH_TICKS);
        let dimmed = |share| dimmed(color, share, look);
        let brick = |index: usize| match index % 2 {
            _ if is_struck => Ink::solid(theme.text, '%'),
            // Without colour a solid brick would run into the paddle.
            _ if look.depth == Depth::None => Ink::faint(color, '%'),
            0 => Ink::solid(dimmed(0.35), '%'),
            _ => Ink::solid(dimmed(0.5), '='),
        };
        let paddle_ink = match goal.swing {
            _ if goal.is_swinging() => Ink::solid(theme.text, '@'),
            0 => Ink::solid(color, '#'),
            _ => Ink::solid(dimmed(0.2), '#'),
        };
        let middle = scene.eased(paddle(rumble, seat)).0 as i32;
        let will_turn_away = rumble.balls.iter().any(|ball| {
            let (angle, ticks) = ball.arrival();
            ball.past.is_none() && ticks < ball.harmless.into() && rumble.goal_at(angle) == Some(seat)
        });
        let is_standing = known.bout.is_standing(seat);
        Self {
            bearing: rumble.bearing(seat),
            is_closed: rumble.is_closed(seat),
            paddle: is_standing.then(|| (middle, goal.half_paddle(rumble.mouth()), paddle_ink)),
            shield: match goal.shimmer {
                1.. => Some(Ink::faint(theme.muted, '~')),
                0 => (will_turn_away || !is_standing).then_some(Ink::faint(theme.faint, '~')),
            },
            bricks: std::array::from_fn(|index| (wall.bricks[index] && is_standing).then(|| brick(index))),
        }
    }
}
