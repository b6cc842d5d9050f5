//! What Shooter and Invaders show alike: ships, their wrecks and the end of the game.

use arcade_protocol::games::fleet::{self, Fleet, SPRITE_HEIGHT, Ship, Status, home};
use arcade_protocol::{Seat, TICKS_PER_SECOND};

use super::art::Burst;
use super::field::{FIELD, MIDDLE, banner};
use super::ships::{Craft, draw_ships};
use super::{Mover, Scene};
use crate::events::Cue;
use crate::picture::{Form, Hue, Picture, Point, Sprite, Text, point};
use crate::ui::paint::Theme;
use crate::words::say;

/// A fleet as predicted and as confirmed.
pub(super) struct Squadron<'a, G> {
    scene: &'a Scene<'a, G>,
    shown: &'a Fleet,
    confirmed: &'a Fleet,
}

impl<'a, G> Squadron<'a, G> {
    pub(super) fn of(scene: &'a Scene<'a, G>, fleet: fn(&G) -> &Fleet) -> Self {
        Self { scene, shown: fleet(scene.shown), confirmed: fleet(scene.confirmed) }
    }

    pub(super) fn draw_shots(&self, picture: &mut Picture, glyph: char, size: Point) {
        for (seat, ship) in seated(self.shown) {
            for shot in &ship.shots {
                let at = point(shot.x as f32 + 0.5, shot.y as f32 + size.y / 2.0);
                picture.add(
                    at,
                    Form::Streak { tail: point(0.0, size.y + 3.0), width: 1.8 * size.x },
                    Hue::of(seat).glow(),
                );
                picture.add(at, Form::Bolt(size), Hue::of(seat).solid(glyph));
            }
        }
    }

    pub(super) fn draw_ships(&self, picture: &mut Picture, sprite: &'static Sprite) {
        let mut crafts = Vec::new();
        for ((seat, ship), confirmed) in seated(self.shown).zip(&self.confirmed.ships) {
            // A loss that is only predicted may yet be taken back.
            if ship.is_alive() || confirmed.is_alive() {
                let is_safe = matches!(ship.status, Status::Shielded { .. });
                crafts.push(Craft { seat, mover: mover(seat, ship), is_safe, has_shield: is_safe });
            } else {
                self.draw_wait(picture, seat, ship);
            }
        }
        draw_ships(picture, self.scene, sprite, crafts);
    }

    /// A foe bursts at once. A ship bursts only when that is certain.
    pub(super) fn draw_blasts(&self, picture: &mut Picture, foe: Hue) {
        for blast in self.shown.blasts.iter().filter(|blast| !blast.of_ship) {
            let burst = Burst { at: centre(blast.at), reach: 6.0, sparks: 10, hue: foe };
            burst.draw(picture, blast.age.into(), blast.lifetime().into());
        }
        for blast in self.confirmed.blasts.iter().filter(|blast| blast.of_ship) {
            let burst = Burst { at: centre(blast.at), reach: 16.0, sparks: 40, hue: Hue::of(blast.seat) };
            burst.draw(picture, self.scene.aged(blast.age), blast.lifetime().into());
        }
    }

    /// Shows who got the points for each kill.
    pub(super) fn draw_points(&self, picture: &mut Picture, points: i32) {
        for blast in self.confirmed.blasts.iter().filter(|blast| !blast.of_ship && blast.age >= 6) {
            picture.label(centre(blast.at), Text::bold(format!("+{points}")), Hue::of(blast.seat));
        }
    }

    pub(super) fn draw_ending(&self, picture: &mut Picture) {
        if self.confirmed.ending.is_some() {
            let (words, has_ships) = (self.scene.words, self.confirmed.ships.iter().any(Ship::is_alive));
            banner(picture, say!(words, "fleet-game-over"), Hue::HAZARD);
            let why = say!(words, if has_ships { "fleet-landed" } else { "fleet-last-ship" });
            picture.label(point(MIDDLE.x, FIELD.y * 0.6), Text::sign(&why), Hue::TEXT);
        }
    }

    fn draw_wait(&self, picture: &mut Picture, seat: Seat, ship: &Ship) {
        if let (Status::Lost { ticks_left }, None) = (ship.status, self.shown.ending) {
            let (words, seconds) =
                (self.scene.words, u32::from(ticks_left).div_ceil(TICKS_PER_SECOND).max(1));
            let (text, x) = (
                say!(words, "fleet-back-in", seconds = seconds),
                centre(home(seat, self.shown.ships.len())).x,
            );
            picture.label(
                point(x, FIELD.y - 1.0),
                Text::plain(format!("{} {text}", Theme::mark(seat))),
                Hue::of(seat),
            );
            self.scene.tell(picture, seat, MIDDLE, &say!(words, "fleet-rammed", seconds = seconds));
        }
    }
}

pub(super) fn cues(shown: &Fleet, confirmed: &Fleet) -> Vec<(Cue, u32)> {
    let fired = shown.ships.iter().map(|ship| u32::from(ship.fired)).sum();
    vec![(Cue::Shot, fired), (Cue::Hit, shown.kills.into()), (Cue::Explosion, confirmed.wrecks.into())]
}

/// A lost ship is no mover, so that it is not seen to glide home.
pub(super) fn movers(fleet: &Fleet) -> Vec<Mover> {
    seated(fleet).filter(|(_, ship)| ship.is_alive()).map(|(seat, ship)| mover(seat, ship)).collect()
}

pub(super) fn centre(at: fleet::Point) -> Point {
    point(at.x as f32 + 0.5, (at.y + SPRITE_HEIGHT / 2) as f32)
}

fn seated(fleet: &Fleet) -> impl Iterator<Item = (Seat, &Ship)> {
    Seat::all(Seat::MAX).zip(&fleet.ships)
}

fn mover(seat: Seat, ship: &Ship) -> Mover {
    Mover { id: seat.0.into(), at: centre(ship.at) }
}
