//! The grid that cycles ride on.

#[cfg(test)]
mod tests;

use arcade_protocol::Seat;
use arcade_protocol::games::cycles::{
    Arena, CELL, CHARGE, Cycles, Floor, Ghost, MAX_ENERGY, RING_TICKS, Rider, TRAP_SETS, Twist,
};
use arcade_protocol::games::party::{Cell, Fall, HARMLESS_TICKS, Stage, seated};

use super::art::{CROSS, glide, letter_and_arrow, sprite_portrait, step};
use super::field::{self, FIELD, MIDDLE, RIM, backdrop};
use super::party::{self, Mishap, Standoff};
use super::{Scene, View};
use crate::events::{Cue, Tune};
use crate::input::{Hint, KeyNames, Steering};
use crate::picture::sprite::Coat::{Body, Lamp, Shade, White};
use crate::picture::{Band, Form, Hue, Picture, Point, Pose, Sprite, Text, Turn, point};
use crate::ui::paint::Theme;
use crate::words::{Words, say};

/// The side of a cell, and of the rim, in the field's units.
const SIDE: f32 = 2.0;

/// Its lamp is the rider's colour, which the white of our own would hide.
#[rustfmt::skip]
static BIKE: Sprite = Sprite {
    size: point(3.2, 3.2),
    text: &[],
    dots: &[&["...w...", "..###..", "..###..", ".#####.", "o#####o", "o#####o", "oo...oo"]],
    figure: &[
        Shade.symmetric(&[(6, 12), (0, 20)]).on(0),
        Shade.symmetric(&[(5, 12), (0, 17)]).on(1),
        Lamp.polygon(&[(8, -4), (19, 9), (19, 19), (8, 12)]).paired(),
        Body.symmetric(&[(0, -20), (7, -14), (12, -2), (12, 11), (8, 14)]),
        White.symmetric(&[(0, -19), (5, -13), (0, -11)]),
    ],
    chest: 3,
};

/// A rival's wall that has yet to harden.
#[rustfmt::skip]
static FRESH: Sprite = Sprite {
    size: point(1.7, 1.7), text: &[], dots: &[&["....", ".##.", ".##.", "...."]], chest: 0,
    figure: &[Body.disc((0, 0), 10)],
};

#[derive(Default)]
pub(super) struct CyclesView;

impl View for CyclesView {
    type Game = Cycles;

    const STEERING: Steering = Steering::Pulsed;
    const FIRES: bool = true;
    const TUNE: Tune = Tune::Circuit;
    const COUNTS_DOWN_IN_MIDDLE: bool = true;

    fn picture(&self, scene: &Scene<'_, Cycles>) -> Picture {
        let (cycles, standoff) = (scene.shown, Standoff::of(scene, |cycles| &cycles.bout));
        let mut picture = backdrop(FIELD, scene.skins);
        draw_floor(&mut picture, cycles);
        draw_walls(&mut picture, scene);
        let ghosts = seated(&cycles.riders).filter_map(|(seat, rider)| Some((seat, rider.ghost.as_ref()?)));
        for (seat, ghost) in ghosts.filter(|_| scene.confirmed.bout.stage() == Stage::Fight) {
            draw_ghost(&mut picture, scene, seat, ghost);
        }
        let mut riders: Vec<_> =
            seated(&cycles.riders).filter(|(seat, _)| standoff.is_in_sight(*seat)).collect();
        riders.sort_by_key(|(seat, _)| scene.is_own(*seat));
        for (seat, rider) in riders {
            draw_rider(&mut picture, scene, seat, rider, &standoff);
            if cycles.bout.fought() == 0 {
                standoff.draw_name(&mut picture, seat, centre(rider.cell) - point(0.0, 1.2 * SIDE));
            } else {
                // Behind them, where it hides no wall that they could ride into.
                let behind = step(rider.heading) * point(-3.0 * SIDE, -1.6 * SIDE);
                scene.draw_nameplate(&mut picture, seat, centre(rider.cell) + behind);
            }
        }
        draw_energy(&mut picture, scene);
        let news = point(MIDDLE.x, 0.5);
        standoff
            .draw_news(&mut picture, news, "cycles-job", |seat, fall| mishap(scene.confirmed, seat, fall));
        picture
    }

    fn turn(_: &[Seat]) -> Turn {
        Turn::LeftDown
    }

    fn piece(seat: Seat) -> Picture {
        sprite_portrait(&BIKE, seat)
    }

    fn hints(&self, keys: &KeyNames, words: &Words) -> Vec<Hint> {
        vec![
            Hint::new(&keys.arrows, say!(words, "hint-turn")),
            Hint::new(&keys.fire, say!(words, "hint-boost")),
        ]
    }

    fn other_fire(cycles: &Cycles, seat: Seat) -> Option<&'static str> {
        match cycles.bout.loss(seat) {
            Some(_) => Some("hint-trap"),
            None => (cycles.twist == Some(Twist::Hop)).then_some("hint-hop"),
        }
    }

    fn status(&self, cycles: &Cycles, words: &Words) -> String {
        party::status(&cycles.bout, words)
    }

    fn twist(cycles: &Cycles) -> Option<&'static str> {
        cycles.twist.map(Into::into)
    }

    fn cues(shown: &Cycles, confirmed: &Cycles) -> Vec<(Cue, u32)> {
        let is_closing =
            confirmed.closes_in(Cell { x: 0, y: 0 }) <= RING_TICKS && confirmed.bout.decided.is_none();
        let alarms = if is_closing { confirmed.bout.round.into() } else { 0 };
        party::cues(&shown.bout, &confirmed.bout, [(Cue::Boost, shown.bursts), (Cue::Alarm, alarms)])
    }
}

fn mishap(cycles: &Cycles, seat: Seat, fall: Fall) -> Mishap {
    let Some(rider) = cycles.riders.get(seat.index()) else {
        return Mishap { at: MIDDLE, cause: "cycles-stone" };
    };
    let had_closed = |cell| Arena::holds(cell) && is_closed_at(cycles, cell, fall.clock);
    let cause = match fall.by {
        Some(_) => "cycles-own-wall",
        None if had_closed(rider.cell) || had_closed(rider.cell.next(rider.heading)) => "party-closing",
        None => "cycles-stone",
    };
    Mishap { at: centre(rider.cell), cause }
}

fn is_closed_at(cycles: &Cycles, cell: Cell, clock: u16) -> bool {
    cycles.closing.saturating_add(Arena::ring(cell) * RING_TICKS) <= clock
}

/// Once a round is over its rings stay as they were, so that all can see how it ended.
fn looks_closed(cycles: &Cycles, cell: Cell) -> bool {
    let end = cycles.bout.decided.map_or(u16::MAX, |clock| clock.saturating_add(HARMLESS_TICKS.into()));
    is_closed_at(cycles, cell, cycles.bout.clock.min(end))
}

fn draw_floor(picture: &mut Picture, cycles: &Cycles) {
    // What only leads round to the other side is not drawn as a wall.
    let rim = if cycles.twist == Some(Twist::Wrap) { Hue::FOE.dim(7).scenery('~') } else { RIM };
    field::draw_rim(picture, Point::all(SIDE), FIELD - Point::all(SIDE), SIDE, rim);
    let is_on = cycles.bout.stage() != Stage::Over;
    for cell in Arena::cells() {
        match (cycles.arena.get(cell), cycles.closes_in(cell)) {
            _ if looks_closed(cycles, cell) => {
                _ = picture.slab(centre(cell) - Point::all(SIDE / 2.0), Point::all(SIDE), rim)
            }
            (Some(Floor::Block), _) => {
                _ = picture.add(centre(cell), Form::Tile(SIDE), Hue::FAINT.scenery('#'))
            }
            (Some(Floor::Free), ..=RING_TICKS) if is_on => {
                let cross = Pose { zoom: 0.85, ..CROSS.pose(0) };
                picture
                    .sprite(centre(cell), cross, Hue::HAZARD.dim(2).scenery('x'))
                    .captioned(Text::plain('×'));
            }
            _ => {}
        }
    }
}

/// A wall is dots for as long as we could cross it, since a darker shade would be taken for stone. A crashed rider's
/// turns grey before it goes.
fn draw_walls(picture: &mut Picture, scene: &Scene<'_, Cycles>) {
    let cycles = scene.shown;
    let ink = |seat| match scene.confirmed.bout.is_standing(seat) {
        true => Hue::of(seat).dim(4).scenery(Theme::mark(seat).to_ascii_lowercase()),
        false => Hue::FAINT.lit(2).scenery('%'),
    };
    let is_shown = |cell| !looks_closed(cycles, cell);
    for (seat, rider) in seated(&cycles.riders) {
        for at in rider.fresh.iter().map(|piece| piece.cell).filter(|&cell| is_shown(cell)).map(centre) {
            if scene.is_own(seat) {
                picture.add(at, Form::Tile(SIDE), ink(seat));
            } else {
                draw_dots(picture, at, ink(seat).hue);
            }
        }
    }
    for cell in Arena::cells() {
        if let Some(Floor::Wall(seat)) = cycles.arena.get(cell).filter(|_| is_shown(cell)) {
            if is_harmless(scene, seat) {
                draw_dots(picture, centre(cell), ink(seat).hue);
            } else {
                picture.add(centre(cell), Form::Tile(SIDE), ink(seat));
            }
        }
    }
}

/// To everyone at this keyboard, for being a teammate's.
fn is_harmless(scene: &Scene<'_, Cycles>, owner: Seat) -> bool {
    scene.cast.all_own(|own| scene.shown.bout.spares(own, Some(owner)))
}

fn draw_dots(picture: &mut Picture, at: Point, wall: Hue) {
    picture.sprite(at, FRESH.pose(0), wall.lit(3).scenery(':')).captioned(Text::plain("::"));
}

/// Only a letter, so that it is never taken for a rider. It is dim while it has no trap to lay.
fn draw_ghost(picture: &mut Picture, scene: &Scene<'_, Cycles>, seat: Seat, ghost: &Ghost) {
    let (hue, mark) = (Hue::of(seat), Theme::mark(seat).to_ascii_lowercase());
    for piece in &ghost.trap {
        if piece.age < TRAP_SETS || is_harmless(scene, seat) {
            draw_dots(picture, centre(piece.cell), hue.dim(4));
        } else {
            picture.add(centre(piece.cell), Form::Tile(SIDE), hue.dim(4).scenery(mark));
        }
    }
    let (at, stay) = (centre(ghost.cell), f32::from(ghost.progress) / f32::from(CELL));
    picture.drifting(step(ghost.heading) * (SIDE * (stay - 0.5)), |picture| {
        let shade = hue.dim(if ghost.reload > 0 { 5 } else { 2 });
        if scene.is_own(seat) {
            picture.add(at, Form::Arc(Band::ring(Point::all(2.6), 0.8)), Hue::TEXT.scenery('.'));
        }
        picture.add(
            at,
            Form::Tag(mark.into()),
            if scene.is_own(seat) { shade.piece(' ') } else { shade.scenery(' ') },
        );
    });
}

/// Every head is far brighter than any wall, and ours is white, in a ring.
fn draw_rider(
    picture: &mut Picture,
    scene: &Scene<'_, Cycles>,
    seat: Seat,
    rider: &Rider,
    standoff: &Standoff<'_>,
) {
    // The turn that is waiting shows at once, so that a key never seems to be ignored.
    let (at, facing) = (centre(rider.cell), rider.turns.first().copied().unwrap_or(rider.heading));
    let (mark, own) = (Theme::mark(seat), Hue::of(seat));
    let stay = if scene.shown.bout.fought() == 0 { 0.5 } else { f32::from(rider.progress) / f32::from(CELL) };
    picture.drifting(glide(step(rider.heading), step(facing), stay) * SIDE, |picture| {
        picture.disc(at, if rider.burst > 0 { 6.5 } else { 5.0 }, own.glow());
        if rider.burst > 0 || (scene.shown.is_beside_wall(seat) && rider.energy < MAX_ENERGY) {
            for side in rider.heading.sideways() {
                picture.add(at + step(side) * SIDE, Form::Speck(0.5), Hue::TEXT.scenery('·'));
            }
        }
        if scene.is_own(seat) {
            picture.add(at, Form::Arc(Band::ring(Point::all(2.6), 0.9)), Hue::TEXT.wash());
        }
        standoff.draw_help(picture, seat, at, 2.9, step(rider.heading) * (-1.6 * SIDE));
        let zoom = if scene.shown.is_in_air(rider) { 1.6 } else { 1.0 };
        let pose = Pose {
            facing,
            has_heading: true,
            lamp: own,
            zoom,
            ..BIKE.pose(scene.cast.frame / 4).marked(mark)
        };
        let hue = if scene.is_own(seat) { Hue::TEXT } else { own.lit(6) };
        picture.sprite(at, pose, hue.piece('@')).captioned(Text::badge(letter_and_arrow(mark, facing)));
    });
}

/// On the bottom rim, for each person at this keyboard who is riding.
fn draw_energy(picture: &mut Picture, scene: &Scene<'_, Cycles>) {
    for (&seat, x) in scene.cast.own.iter().zip([0.1 * FIELD.x, 0.9 * FIELD.x]) {
        let Some(rider) =
            scene.shown.riders.get(seat.index()).filter(|_| scene.confirmed.bout.is_standing(seat))
        else {
            continue;
        };
        let charges: String = (1..=MAX_ENERGY / CHARGE)
            .map(|nth| if rider.energy >= nth * CHARGE { '»' } else { '·' })
            .collect();
        let name = if scene.shown.twist == Some(Twist::Hop) { "value-hop" } else { "hint-boost" };
        let text = format!("{} {charges}", say!(scene.words, name));
        picture.label(point(x, FIELD.y - 0.5), Text::sign(&text), Hue::of(seat));
    }
}

fn centre(cell: Cell) -> Point {
    point(cell.x as f32 + 1.5, cell.y as f32 + 1.5) * SIDE
}
