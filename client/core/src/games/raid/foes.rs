//! The enemy's side of the sky: foes, bosses, and the signals of their attacks.

use arcade_protocol::games::party::{Direction, Vector};
use arcade_protocol::games::raid::{Beam, Boss, Bullet, FINE, Flight, Foe, Kind, Phase, Raid, WRECK_TICKS};

use super::sprites::{CARRIER, CLAM, CORE, DRONE, FORTRESS, LANCER, POD, TURRET, WISP};
use crate::games::Scene;
use crate::games::art::{Burst, WARNING, draw_impact, draw_orb, draw_pointer};
use crate::games::field::FIELD;
use crate::picture::{Form, Hue, Picture, Point, Pose, Text, point};

const FLASH_TICKS: u8 = 4;

pub(super) fn draw_foes(picture: &mut Picture, scene: &Scene<'_, Raid>) {
    let (raid, confirmed) = (scene.shown, scene.confirmed);
    let in_sight = || raid.foes_in_sight(confirmed);
    if in_sight().any(|foe| foe.kind == Kind::Core) {
        draw_hull(picture, raid);
    }
    in_sight().for_each(|foe| draw_foe(picture, raid, foe));
    for wreck in confirmed.foes.iter().filter(|foe| !foe.is_alive()) {
        // It bursts from where it was last drawn whole.
        let latest = raid.foes.iter().find(|foe| foe.id == wreck.id).map(|foe| raid.place(foe, 0));
        let at = on_field(latest.unwrap_or_else(|| confirmed.place(wreck, 0)));
        let (reach, sparks) = if wreck.kind == Kind::Core { (30.0, 70) } else { (6.0, 10) };
        Burst { at, reach, sparks, hue: hue_of(wreck.kind) }.draw(
            picture,
            scene.aged(wreck.since_hit),
            WRECK_TICKS.into(),
        );
    }
}

/// They go over the ships, which they are aimed at.
pub(super) fn draw_attacks(picture: &mut Picture, raid: &Raid) {
    raid.beams.iter().for_each(|beam| draw_beam(picture, beam));
    for foe in raid.foes.iter().filter(|foe| foe.is_alive()) {
        if let Flight::Diving { column, flown: ..60, .. } = foe.flight {
            draw_pointer(picture, point(column.into(), FIELD.y - 1.0), Direction::Down, 1.2, Hue::HAZARD);
        }
    }
    raid.bullets.iter().for_each(|bullet| draw_bullet(picture, bullet));
}

/// One that has yet to set off is a glimmer.
fn draw_bullet(picture: &mut Picture, bullet: &Bullet) {
    let at = on_field(bullet.place(0));
    match bullet.wait {
        0 => draw_orb(picture, at, 2.0, Hue::HAZARD.piece('*')),
        1..=20 => _ = picture.disc(at, 1.4, Hue::TEXT.solid('*')),
        _ => _ = picture.disc(at, 0.8, Hue::TEXT.solid('+')),
    }
}

fn draw_beam(picture: &mut Picture, beam: &Beam) {
    let (x, top) = (beam.from.x as f32, beam.from.y as f32);
    if beam.wait > 0 {
        let hue = if beam.wait < 25 { Hue::TEXT } else { Hue::HAZARD };
        for y in (beam.from.y.max(0) + 1..FIELD.y as i32).step_by(2) {
            picture.add(point(x, y as f32), Form::Bolt(point(0.5, 1.0)), hue.solid(':'));
        }
        return;
    }
    for (width, ink) in
        [(6.0, Hue::HAZARD.glow()), (4.0, Hue::HAZARD.solid('|')), (1.6, Hue::TEXT.solid('|'))]
    {
        // It is always as long, and runs off the field.
        picture.add(
            point(x, top + FIELD.y / 2.0),
            Form::Slab { size: point(width, FIELD.y), rounding: 0.3 * width },
            ink,
        );
    }
}

fn draw_foe(picture: &mut Picture, raid: &Raid, foe: &Foe) {
    let (at, is_open) = (on_field(raid.place(foe, 0)), raid.is_open_to_shots(foe) || !foe.is_alive());
    if !foe.has_arrived() {
        let text = match at {
            Point { x: ..0.0, .. } => "!▸",
            Point { x, .. } if x > FIELD.x => "◂!",
            Point { y: ..0.0, .. } => "▼",
            _ => "+",
        };
        let at = point(at.x.clamp(1.5, FIELD.x - 1.5), at.y.max(3.5));
        picture.disc(at, 4.0, Hue::HAZARD.glow());
        picture.sprite(at, WARNING.pose(0), Hue::HAZARD.lit(4).solid('!')).captioned(Text::badge(text));
        return;
    }
    let is_winding_up = matches!(foe.flight, Flight::Diving { wait: 1.., .. });
    let tremor = if is_winding_up { 0.25 * f32::from(raid.tick / 3 % 2) } else { 0.0 };
    let (sprite, frame) = match foe.kind {
        Kind::Drone => (&DRONE, u32::from(raid.tick) / 30),
        Kind::Clam => (&CLAM, is_open.into()),
        Kind::Pod => (&POD, u32::from(raid.tick) / 30),
        Kind::Lancer => (&LANCER, u32::from(raid.tick) / 30),
        Kind::Wisp => (&WISP, is_open.into()),
        Kind::Turret => (&TURRET, is_open.into()),
        Kind::Core => (&CORE, is_open.into()),
    };
    let (left, full) = (u32::from(foe.hit_points), u32::from(foe.kind.hit_points(raid.ships.len())));
    let body = match foe.kind {
        _ if !foe.is_alive() => Hue::TEXT,
        _ if is_winding_up => hue_of(foe.kind).lit(7),
        Kind::Turret | Kind::Core if !is_open => Hue::MUTED,
        Kind::Wisp if !is_open => Hue::MUTED.dim(4),
        _ if 2 * left <= full => Hue::HAZARD.lit(1),
        kind => hue_of(kind),
    };
    let lamp = if 2 * left > full && left < full { Hue::HAZARD } else { Hue::TEXT };
    picture.sprite(at, Pose { lamp, ..sprite.pose(frame) }, body.solid('#')).drift.x = tremor;
    if foe.since_hit < FLASH_TICKS {
        draw_impact(picture, at);
    }
}

fn draw_hull(picture: &mut Picture, raid: &Raid) {
    let (boss, hull) = match raid.boss() {
        Some(boss @ Boss::Carrier) => (boss, &CARRIER),
        Some(boss @ Boss::Fortress) => (boss, &FORTRESS),
        Some(Boss::Serpent) | None => return,
    };
    let lamp = if raid.phase() == Some(Phase::Enraged) { Hue::HAZARD } else { Hue::FOE };
    let at = on_field(boss.place(Vector::default(), raid.clock.into()));
    picture.sprite(at, Pose { lamp, ..hull.pose(0) }, Hue::FAINT.scenery('='));
}

fn hue_of(kind: Kind) -> Hue {
    match kind {
        Kind::Drone | Kind::Turret => Hue::FOE,
        Kind::Lancer | Kind::Core => Hue::ELITE,
        Kind::Pod => Hue::TIMBER,
        Kind::Clam | Kind::Wisp => Hue::MUTED,
    }
}

fn on_field(fine: Vector) -> Point {
    point(fine.x as f32, fine.y as f32) * (1.0 / FINE as f32)
}
