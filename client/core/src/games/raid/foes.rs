//! The enemy's side of the sky: foes, bosses, and the signals of their attacks.

use arcade_protocol::games::party::Vector;
use arcade_protocol::games::raid::{Beam, Boss, Bullet, FINE, Flight, Foe, Kind, Phase, Raid, WRECK_TICKS};

use super::sprites::{CARRIER, CLAM, CORE, DRONE, FORTRESS, LANCER, POD, TURRET, WISP};
use crate::color::Rgb;
use crate::games::Scene;
use crate::games::art::{Burst, Coat, badge, dimmed, draw_mark, draw_orb};
use crate::games::field::{FIELD, blinks};
use crate::ui::paint::{Canvas, Ink, Look};

const FLASH_TICKS: u8 = 4;

pub(super) fn draw_foes(canvas: &mut Canvas<'_>, scene: &Scene<'_, Raid>, look: &Look) {
    let (raid, confirmed) = (scene.shown, scene.confirmed);
    for foe in raid.foes_in_sight(confirmed) {
        if foe.kind == Kind::Core {
            draw_hull(canvas, raid, look);
        }
        draw_foe(canvas, raid, foe, look);
    }
    for wreck in confirmed.foes.iter().filter(|foe| !foe.is_alive()) {
        // It bursts from where it was last drawn whole.
        let latest = raid.foes.iter().find(|foe| foe.id == wreck.id).map(|foe| raid.place(foe, 0));
        let (at, is_boss) =
            (on_field(latest.unwrap_or_else(|| confirmed.place(wreck, 0))), wreck.kind == Kind::Core);
        let (reach, sparks) = if is_boss { (30.0, 70) } else { (6.0, 10) };
        let burst = Burst { at, reach, sparks, color: hull_color(wreck.kind, look) };
        burst.draw(canvas, look, wreck.since_hit.into(), WRECK_TICKS.into());
    }
}

/// They go over the ships, which they are aimed at.
pub(super) fn draw_attacks(canvas: &mut Canvas<'_>, raid: &Raid, look: &Look) {
    raid.beams.iter().for_each(|beam| draw_beam(canvas, beam, look));
    for foe in raid.foes.iter().filter(|foe| foe.is_alive()) {
        if let Flight::Diving { column, flown: ..60, .. } = foe.flight {
            draw_mark(
                canvas,
                look,
                (column.into(), FIELD.1 - 0.5),
                (4.0, 0.9),
                Ink::solid(look.theme.hazard, '▼'),
            );
        }
    }
    raid.bullets.iter().for_each(|bullet| draw_bullet(canvas, bullet, look));
}

/// One that has yet to set off is a glimmer.
fn draw_bullet(canvas: &mut Canvas<'_>, bullet: &Bullet, look: &Look) {
    let (at, theme) = (on_field(bullet.place(0)), look.theme);
    if bullet.wait > 0 {
        let (size, glyph) = if bullet.wait > 20 { (0.8, '+') } else { (1.4, '*') };
        return draw_mark(canvas, look, at, (size, size), Ink::solid(theme.text, glyph));
    }
    draw_orb(canvas, look, at, 2.0, Ink::solid(theme.hazard, '*'));
}

fn draw_beam(canvas: &mut Canvas<'_>, beam: &Beam, look: &Look) {
    let (x, top, theme) = (beam.from.x as f32, beam.from.y as f32, look.theme);
    if beam.wait > 0 {
        let color = if beam.wait < 25 { theme.text } else { theme.hazard };
        let dashes = (beam.from.y + 1..FIELD.1 as i32).step_by(2).map(|y| (x, y as f32));
        return dashes.for_each(|at| draw_mark(canvas, look, at, (0.9, 1.0), Ink::solid(color, ':')));
    }
    for (width, color) in [(4.0, theme.hazard), (2.0, theme.text)] {
        canvas.tile(x - width / 2.0, top, width, FIELD.1 - top, Ink::solid(color, '|'));
    }
}

fn draw_foe(canvas: &mut Canvas<'_>, raid: &Raid, foe: &Foe, look: &Look) {
    let (theme, (mut x, y)) = (look.theme, on_field(raid.place(foe, 0)));
    let (color, is_open) = (hull_color(foe.kind, look), raid.is_open_to_shots(foe) || !foe.is_alive());
    if !foe.has_arrived() {
        let mark = if x < 0.0 {
            "!▸"
        } else if x > FIELD.0 {
            "◂!"
        } else if y < 0.0 {
            "▼"
        } else {
            "+"
        };
        let (x, y) = (x.clamp(1.0, FIELD.0 - 1.0), y.max(3.0));
        draw_mark(canvas, look, (x, y), (2.4, 2.4), Ink::solid(theme.hazard, '!'));
        return canvas.label(x, y, mark, badge(theme.hazard, look));
    }
    let is_winding_up = matches!(foe.flight, Flight::Diving { wait: 1.., .. });
    x += f32::from(is_winding_up && (raid.tick / 4).is_multiple_of(2));
    let (sprite, frame) = match foe.kind {
        Kind::Drone => (&DRONE, u32::from(raid.tick) / 30),
        Kind::Clam => (&CLAM, is_open.into()),
        Kind::Pod => (&POD, 0),
        Kind::Lancer => (&LANCER, 0),
        Kind::Wisp => (&WISP, is_open.into()),
        Kind::Turret => (&TURRET, is_open.into()),
        Kind::Core => (&CORE, is_open.into()),
    };
    let damage = 1.0 - f32::from(foe.hit_points) / f32::from(foe.kind.hit_points(raid.ships.len()));
    let body = match foe.kind {
        _ if foe.since_hit < FLASH_TICKS || !foe.is_alive() => theme.text,
        _ if is_winding_up && blinks(raid.tick.into()) => theme.text,
        Kind::Turret | Kind::Core if !is_open => theme.muted,
        Kind::Wisp if !is_open => dimmed(color, 0.35, look),
        _ => color.mix(theme.hazard, damage),
    };
    sprite.draw(canvas, look, (x, y), frame, Coat { body, lamp: theme.text });
}

fn draw_hull(canvas: &mut Canvas<'_>, raid: &Raid, look: &Look) {
    let (Some(boss), theme) = (raid.boss(), look.theme) else { return };
    let half = match boss {
        Boss::Carrier => CARRIER,
        Boss::Fortress => FORTRESS,
        Boss::Serpent => return,
    };
    let (columns, rows) = (half[0].len() as f32, half.len() as f32);
    let light = if raid.phase() == Some(Phase::Enraged) { theme.hazard } else { theme.foes[0] };
    let at = on_field(boss.place(Vector::default(), raid.clock.into()));
    canvas.shape(at, (2.0 * columns - 1.0, rows), |x, y| {
        let row = half.get((y + rows / 2.0) as usize)?;
        match row.as_bytes().get((columns - 0.5 - x.abs()) as usize)? {
            b'#' => Some(Ink::faint(theme.faint, '=')),
            b'+' => Some(Ink::faint(theme.faint.mix(theme.muted, 0.6), '#')),
            b'o' => Some(Ink::faint(light, 'o')),
            _ => None,
        }
    });
}

fn hull_color(kind: Kind, look: &Look) -> Rgb {
    match kind {
        Kind::Drone | Kind::Turret => look.theme.foes[0],
        Kind::Lancer | Kind::Core => look.theme.foes[1],
        Kind::Pod => look.theme.timber,
        Kind::Clam | Kind::Wisp => look.theme.muted,
    }
}

fn on_field(fine: Vector) -> (f32, f32) {
    (fine.x as f32 / FINE as f32, fine.y as f32 / FINE as f32)
}
