//! Shooter's starry sky, above the rim of a planet.

mod sprites;
mod stars;
#[cfg(test)]
mod tests;

use std::f32::consts::{PI, TAU};

use arcade_protocol::games::fleet::{FLOOR, NOTICE_TICKS};
use arcade_protocol::games::shooter::{Enemy, POINTS, Shooter};
use arcade_protocol::{Buttons, Seat};

use self::sprites::{ENEMIES, FIGHTER};
use self::stars::Stars;
use super::art::{WARNING, sprite_portrait};
use super::field::{self, FIELD, MIDDLE, backdrop};
use super::fleet::{self, Squadron};
use super::{Mover, Scene, View};
use crate::events::{Cue, Key, Tune};
use crate::input::{Hint, KeyNames, Steering, Thumb};
use crate::picture::{Band, Form, Hue, Picture, Pose, Text, point};
use crate::words::{Words, say};

/// An enemy this low flashes a warning.
const ALARM_Y: i32 = FLOOR - 10;

#[derive(Default)]
pub(super) struct ShooterView {
    stars: Stars,
}

impl View for ShooterView {
    type Game = Shooter;

    const STEERING: Steering = Steering::Pulsed;
    const THUMB: Thumb = Thumb::Slider;
    const FIRES: bool = true;
    const TUNE: Tune = Tune::Starfield;
    const EXTRA_KEYS: &[(Key, Buttons)] =
        &[(Key::Char('o'), Buttons::LEFT), (Key::Char('p'), Buttons::RIGHT)];

    fn follow(&mut self, scene: &Scene<'_, Shooter>) {
        self.stars.twinkle(scene.cast.frame);
    }

    fn picture(&self, scene: &Scene<'_, Shooter>) -> Picture {
        let (mut picture, squadron) =
            (backdrop(FIELD, scene.skins), Squadron::of(scene, |shooter| &shooter.fleet));
        self.stars.draw(&mut picture, point(FIELD.x, FIELD.y - 6.0));
        draw_planet(&mut picture);
        field::draw_edges(&mut picture);
        squadron.draw_shots(&mut picture, '┃', point(0.8, 3.0));
        for enemy in &scene.shown.enemies {
            draw_enemy(&mut picture, enemy, scene.shown.fleet.tick);
        }
        squadron.draw_ships(&mut picture, &FIGHTER);
        squadron.draw_blasts(&mut picture, Hue::HAZARD);
        squadron.draw_points(&mut picture, POINTS);
        squadron.draw_ending(&mut picture);
        picture
    }

    fn piece(seat: Seat) -> Picture {
        sprite_portrait(&FIGHTER, seat)
    }

    fn hints(&self, keys: &KeyNames, words: &Words) -> Vec<Hint> {
        vec![
            Hint::new(format!("{}/OP", keys.sideways), say!(words, "hint-move")),
            Hint::new(&keys.fire, say!(words, "hint-fire")),
            Hint::new(&keys.down, say!(words, "hint-stop")),
        ]
    }

    fn status(&self, shooter: &Shooter, words: &Words) -> String {
        say!(words, "shooter-kills", kills = shooter.fleet.kills)
    }

    fn cues(shown: &Shooter, confirmed: &Shooter) -> Vec<(Cue, u32)> {
        fleet::cues(&shown.fleet, &confirmed.fleet)
    }

    fn movers(shooter: &Shooter) -> Vec<Mover> {
        fleet::movers(&shooter.fleet)
    }
}

/// Its air, its lit rim and its ground.
fn draw_planet(picture: &mut Picture) {
    let centre = point(MIDDLE.x, FIELD.y + 14.0);
    for (height, hollow, ink) in [
        (22.0, 0.85, Hue::FAINT.glow()),
        (20.5, 0.9, Hue::FAINT.dim(2).wash()),
        (19.8, 0.6, Hue::SURFACE.wash()),
    ] {
        let band =
            Band { radii: point(height * 3.0, height), hollow, angles: [PI + 0.8, TAU - 0.8], mortar: 0.0 };
        picture.add(centre, Form::Arc(band), ink);
    }
}

fn draw_enemy(picture: &mut Picture, enemy: &Enemy, tick: u32) {
    // Its column is all that stays the same about an enemy, so that decides its kind.
    let (at, kind) = (fleet::centre(enemy.at), enemy.at.x as usize % ENEMIES.len());
    let hull = [Hue::MUTED, Hue::FOE, Hue::ELITE][kind];
    match enemy.due_in {
        0 => {
            let is_alarming = enemy.at.y >= ALARM_Y && field::blinks(tick);
            let (body, lamp) = if is_alarming { (Hue::HAZARD, Hue::TEXT) } else { (hull, Hue::HAZARD) };
            // Whole units are what can be hit, so in a small window it must still round to those.
            let sunk = point(0.0, 0.49 * f32::from(enemy.fraction) / 256.0);
            picture
                .sprite(at + sunk, Pose { lamp, ..ENEMIES[kind].pose(tick / 30) }, body.solid('#'))
                .drift = sunk;
        }
        due_in @ 1..=NOTICE_TICKS => {
            let nearness = usize::from(2 - 3 * (due_in - 1) / NOTICE_TICKS);
            picture.disc(at, 2.0 + 1.5 * nearness as f32, hull.glow());
            picture
                .sprite(at, WARNING.pose(0), hull.solid('!'))
                .captioned(Text::plain(["!", "‹!›", "‹ ! ›"][nearness]));
        }
        _ => {}
    }
}
