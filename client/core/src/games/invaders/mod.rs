//! The city that the invaders march on.

mod sprites;
#[cfg(test)]
mod tests;

use arcade_protocol::games::fleet::FLOOR;
use arcade_protocol::games::invaders::{Invaders, Squad};
use arcade_protocol::{Dice, Seat};

use self::sprites::{ALIENS, ROCKET};
use super::art::{draw_impact, sprite_portrait};
use super::field::{self, FIELD, backdrop};
use super::fleet::{self, Squadron};
use super::{Mover, Scene, View};
use crate::events::{Cue, Tune};
use crate::input::{Hint, KeyNames, Steering};
use crate::picture::{Hue, Picture, Point, Pose, point};
use crate::words::{Words, say};

/// A squad this low turns the city's windows red.
const ALARM_Y: i32 = FLOOR - 8;
const BUILDINGS: u32 = 14;

#[derive(Default)]
pub(super) struct InvadersView;

impl View for InvadersView {
    type Game = Invaders;

    /// A tap moves a ship by a little less than its width.
    const STEERING: Steering = Steering::Held { stride: 6 };
    const FIRES: bool = true;
    const TUNE: Tune = Tune::March;

    fn picture(&self, scene: &Scene<'_, Invaders>) -> Picture {
        let (shown, confirmed) = (scene.shown, scene.confirmed);
        let (mut picture, squadron) =
            (backdrop(FIELD, scene.skins), Squadron::of(scene, |invaders| &invaders.fleet));
        draw_city(&mut picture, shown.squads.iter().any(|squad| squad.y >= ALARM_Y));
        field::draw_edges(&mut picture);
        if confirmed.is_between_levels() && confirmed.fleet.tick > 0 {
            field::banner(
                &mut picture,
                say!(scene.words, "invaders-level", level = confirmed.level),
                Hue::TEXT,
            );
        }
        squadron.draw_shots(&mut picture, '│', point(0.9, 1.3));
        shown.squads.iter().for_each(|squad| draw_squad(&mut picture, squad));
        squadron.draw_ships(&mut picture, &ROCKET);
        squadron.draw_blasts(&mut picture, Hue::FOE);
        squadron.draw_ending(&mut picture);
        picture
    }

    fn piece(seat: Seat) -> Picture {
        sprite_portrait(&ROCKET, seat)
    }

    fn hints(&self, keys: &KeyNames, words: &Words) -> Vec<Hint> {
        vec![
            Hint::new(&keys.arrows, say!(words, "hint-move")),
            Hint::new(&keys.fire, say!(words, "hint-fire")),
        ]
    }

    fn status(&self, invaders: &Invaders, words: &Words) -> String {
        let squads = invaders.squads.len() + usize::from(invaders.reserves);
        say!(words, "invaders-status", level = invaders.level, squads = squads)
    }

    fn cues(shown: &Invaders, confirmed: &Invaders) -> Vec<(Cue, u32)> {
        let mut cues = fleet::cues(&shown.fleet, &confirmed.fleet);
        cues.push((Cue::LevelUp, confirmed.level.into()));
        cues
    }

    fn movers(invaders: &Invaders) -> Vec<Mover> {
        fleet::movers(&invaders.fleet)
    }
}

/// Where there are no dark shades, only the street is left of it.
fn draw_city(picture: &mut Picture, is_alarmed: bool) {
    let (pitch, light) =
        (FIELD.x / BUILDINGS as f32, if is_alarmed { Hue::HAZARD } else { Hue::TIMBER.dim(5) });
    picture.disc(point(68.0, 8.0), 7.0, Hue::FAINT.glow());
    for building in 0..BUILDINGS {
        let height = (6 + 2 * Dice::scatter(building + 7, 2)) as f32;
        let corner = point(building as f32 * pitch + 0.35, FIELD.y - height);
        picture.slab(corner, point(pitch - 0.7, height), Hue::SURFACE.wash());
        for (across, floor) in (1..height as u32 / 2).flat_map(|floor| [(1, floor), (3, floor)]) {
            if Dice::scatter(building << 8 | floor << 2 | across, 1) == 0 {
                picture.slab(
                    corner + point(across as f32, 2.0 * floor as f32 - 1.0),
                    Point::all(1.0),
                    light.wash(),
                );
            }
        }
    }
    picture.slab(point(0.0, FIELD.y - 0.6), point(FIELD.x, 0.6), Hue::FAINT.dim(4).scenery('_'));
}

fn draw_squad(picture: &mut Picture, squad: &Squad) {
    let hues = [Hue::FOE, Hue::TIMBER, Hue::ELITE, Hue::HAZARD, Hue::MUTED];
    // In blocks, large aliens march two units at a time, which halves what the terminal has to redraw. In a small
    // window this rounds away.
    let lead = squad.aliens.first().map_or(0, |alien| alien.x);
    let nudge = point(if lead % 2 == 0 { 0.49 } else { -0.49 }, 0.0);
    for (alien, at) in squad.aliens.iter().zip(squad.places().map(fleet::centre)) {
        let kind = usize::from(alien.hit_points - 1).min(ALIENS.len() - 1);
        let pose = Pose { lamp: Hue::HAZARD, ..ALIENS[kind].pose(lead as u32 / 4) };
        picture.sprite(at + nudge, pose, hues[kind].solid('#')).drift = nudge * -1.0;
        if alien.flash > 0 {
            draw_impact(picture, at);
        }
    }
}
