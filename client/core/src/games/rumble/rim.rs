//! The arena's rim, with its goals, paddles and bricks.

use arcade_protocol::Seat;
use arcade_protocol::games::party::seated;
use arcade_protocol::games::rumble::{BRICKS, HALF_TURN, Rumble, TURN, Vector, swing};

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

/// Where each of its pixels lies, which takes an arctangent to find and seldom changes.
#[derive(Default)]
pub(super) struct Rim(Memo<Layout, Vec<(Pixel, Spot)>>);

#[derive(PartialEq)]
struct Layout {
    viewport: Viewport,
    lens: Lens,
    goals: usize,
}

struct Spot {
    /// The nearest goal, and the angle from its middle.
    goal: usize,
    offset: i32,
    band: Band,
}

#[derive(Clone, Copy, PartialEq)]
enum Band {
    Paddles,
    Gap,
    Bricks,
}

/// One goal, ready to be asked about each pixel.
struct Mouth {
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
        let (half, viewport) = (scene.shown.mouth(), canvas.viewport());
        let (stone, has_joints) = (Ink::faint(look.theme.faint, ':'), viewport.scale >= 1.5 && !look.ascii);
        let ink_at = |&Spot { goal, offset, band }: &Spot| {
            let mouth = &mouths[goal];
            match band {
                _ if mouth.is_closed || offset.abs() > half + POST_ANGLE => {
                    (band == Band::Paddles).then_some(stone)
                }
                _ if offset.abs() >= half => Some(stone),
                Band::Paddles => {
                    let paddle = mouth.paddle.filter(|(middle, reach, _)| (offset - middle).abs() <= *reach);
                    paddle.map(|(.., ink)| ink).or(mouth.shield)
                }
                Band::Gap => None,
                Band::Bricks => {
                    let along = (offset + half) * BRICKS as i32;
                    let is_joint = has_joints && along % (2 * half) < JOINT_ANGLE * BRICKS as i32;
                    mouth.bricks[(along / (2 * half)) as usize].filter(|_| !is_joint)
                }
            }
        };
        let spots = self.0.get(Layout { viewport, lens, goals: mouths.len() }, |_| {
            canvas.chart(MIDDLE, FIELD, |x, y| Spot::at(Lens::unstretch(x, y), scene.shown, lens))
        });
        for (pixel, spot) in spots.iter() {
            if let Some(ink) = ink_at(spot) {
                canvas.dot(*pixel, ink);
            }
        }
    }
}

impl Spot {
    fn at(point: Vector, rumble: &Rumble, lens: Lens) -> Option<Self> {
        let band = match (point.x.pow(2) + point.y.pow(2)).isqrt() {
            PADDLE_FROM..PADDLE_TO => Band::Paddles,
            PADDLE_TO..BRICKS_FROM => Band::Gap,
            BRICKS_FROM..EDGE => Band::Bricks,
            _ => return None,
        };
        let (angle, goals) = (point.angle() + lens.bottom, rumble.goals.len() as i32);
        let goal = Seat((angle * goals + HALF_TURN).div_euclid(TURN).rem_euclid(goals) as u8);
        Some(Self { goal: goal.index(), offset: swing(rumble.bearing(goal), angle), band })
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
