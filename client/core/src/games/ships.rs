//! A player's ship, as Shooter, Invaders and Raid all draw it.

use arcade_protocol::Seat;
use arcade_protocol::games::maze::Direction;

use super::art::draw_pointer;
use super::field::FIELD;
use super::{Mover, Scene};
use crate::picture::sprite::Coat::Body;
use crate::picture::{Form, Hue, Picture, Point, Pose, Sprite, Text, point};
use crate::ui::paint::Theme;

/// Of ships that are nearer than this, across and down, one hides the other's letter, or would be under a pile's letters.
const PILED: Point = point(4.5, 5.5);
const TAG_SLOT: Point = point(2.0, 2.0);
/// From the middle of the highest ship in a pile to that of its letters.
const TAG_CLEARANCE: f32 = 3.0;

/// One side of a shield.
#[rustfmt::skip]
static BRACKET: Sprite = Sprite {
    size: point(1.5, 1.5), text: &[], dots: &[], chest: 0,
    figure: &[Body.symmetric(&[(0, -8), (12, -4), (20, 4), (17, 8), (9, 3), (0, 1)])],
};

pub(super) struct Craft {
    pub(super) seat: Seat,
    pub(super) mover: Mover,
    /// Whether nothing can hurt it just now, for which it is pale.
    pub(super) is_safe: bool,
    pub(super) has_shield: bool,
}

/// Ships pass through each other, so those at this keyboard go on top, and a pile has its letters in a row over it.
pub(super) fn draw_ships<G>(
    picture: &mut Picture,
    scene: &Scene<'_, G>,
    sprite: &'static Sprite,
    mut crafts: Vec<Craft>,
) {
    crafts.sort_by_key(|craft| scene.is_own(craft.seat));
    for craft in &crafts {
        picture.drifting(scene.lag(craft.mover), |picture| craft.draw(picture, scene, sprite));
    }
    crafts.sort_by_key(|craft| craft.seat);
    let places: Vec<_> = crafts.iter().map(|craft| scene.eased(craft.mover)).collect();
    for pile in piles(&places).into_iter().filter(|pile| pile.len() > 1) {
        let bounds = Point::bounds(pile.iter().map(|&index| places[index]));
        for (at, index) in tag_places(bounds, pile.len()).zip(pile) {
            let seat = crafts[index].seat;
            picture.add(at, Form::Tag(Theme::mark(seat).into()), Hue::of(seat).solid(' '));
        }
    }
}

/// They keep to fixed slots. A row that followed every dart of the ships would flicker, and could not be read.
fn tag_places((least, most): (Point, Point), count: usize) -> impl Iterator<Item = Point> {
    let last_start = (FIELD.x / TAG_SLOT.x).floor() - count as f32;
    let first = (least.x.midpoint(most.x) / TAG_SLOT.x - count as f32 / 2.0).round().min(last_start).max(0.0);
    let row = ((least.y - TAG_CLEARANCE) / TAG_SLOT.y - 0.5).floor().max(0.0);
    (0..count).map(move |place| point(first + place as f32 + 0.5, row + 0.5) * TAG_SLOT)
}

/// Which of `places` touch, if only by way of others. Each pile keeps their order.
fn piles(places: &[Point]) -> Vec<Vec<usize>> {
    let mut piles: Vec<Vec<usize>> = Vec::new();
    for (index, &place) in places.iter().enumerate() {
        let is_near = |&other: &usize| {
            (places[other].x - place.x).abs() < PILED.x && (places[other].y - place.y).abs() < PILED.y
        };
        let mut pile: Vec<_> =
            piles.extract_if(.., |pile| pile.iter().any(is_near)).flatten().chain([index]).collect();
        pile.sort_unstable();
        piles.push(pile);
    }
    piles
}

impl Craft {
    fn draw<G>(&self, picture: &mut Picture, scene: &Scene<'_, G>, sprite: &'static Sprite) {
        let (at, frame, own) = (scene.eased(self.mover), scene.cast.frame, Hue::of(self.seat));
        let hue = own.lit(if self.is_safe { 6 } else { 0 });
        if self.has_shield {
            picture.add(at, Form::Oval(sprite.size + point(2.4, 2.0)), own.glow());
        }
        picture.sprite(at, sprite.pose(frame / 6).marked(Theme::mark(self.seat)), hue.piece('#'));
        // Danger comes from above, so it goes below if there is room.
        let clear = point(0.0, sprite.size.y / 2.0 + 1.0);
        scene.draw_nameplate(
            picture,
            self.seat,
            if at.y + clear.y < FIELD.y - 1.0 { at + clear } else { at - clear },
        );
        for (side, outwards, inwards, bracket) in
            [(-1.0, Direction::Left, Direction::Right, '('), (1.0, Direction::Right, Direction::Left, ')')]
        {
            let beside = |gap: f32| at + point(side * (sprite.size.x / 2.0 + gap), 1.0);
            if self.has_shield {
                let pose = Pose { facing: outwards, ..BRACKET.pose(0) };
                picture.sprite(beside(0.5), pose, own.solid(bracket)).captioned(Text::bold(bracket));
            }
            if scene.is_own(self.seat) {
                draw_pointer(picture, beside(1.5), inwards, 0.75, Hue::TEXT);
            }
        }
    }
}
