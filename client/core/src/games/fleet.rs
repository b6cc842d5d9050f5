//! What Shooter and Invaders show alike: ships, their wrecks and the end of the game.

use arcade_protocol::games::fleet::{Fleet, Point, SPRITE_HEIGHT, Ship, Status, home};
use arcade_protocol::{Seat, TICKS_PER_SECOND};

use super::art::{Burst, Coat, Sprite, badge, draw_shot};
use super::field::{FIELD, banner, blinks, flank, ship_marks};
use super::{Mover, Scene};
use crate::color::Rgb;
use crate::events::Cue;
use crate::ui::paint::{Canvas, Ink, Look, Theme};
use crate::words::say;

/// A fleet as predicted and as confirmed.
pub(super) struct Squadron<'a, G> {
    scene: &'a Scene<'a, G>,
    shown: &'a Fleet,
    confirmed: &'a Fleet,
    look: &'a Look,
}

impl<'a, G> Squadron<'a, G> {
    pub(super) fn of(scene: &'a Scene<'a, G>, fleet: fn(&G) -> &Fleet, look: &'a Look) -> Self {
        Self { scene, shown: fleet(scene.shown), confirmed: fleet(scene.confirmed), look }
    }

    pub(super) fn draw_shots(&self, canvas: &mut Canvas<'_>, glyph: char, size: (f32, f32)) {
        for (seat, ship) in seated(self.shown) {
            let ink = Ink::solid(self.look.theme.player(seat), glyph);
            for shot in &ship.shots {
                draw_shot(canvas, self.look, (shot.x as f32 + 0.5, shot.y as f32 + 0.5), size, ink);
            }
        }
    }

    /// Ships pass through each other, so those at this keyboard go on top.
    pub(super) fn draw_ships(&self, canvas: &mut Canvas<'_>, sprite: &Sprite, half_width: i32) {
        let mut ships: Vec<_> = seated(self.shown).zip(&self.confirmed.ships).collect();
        ships.sort_by_key(|((seat, _), _)| self.scene.is_own(*seat));
        for ((seat, ship), confirmed) in ships {
            // A loss that is only predicted may yet be taken back.
            if ship.is_alive() || confirmed.is_alive() {
                self.draw_ship(canvas, seat, ship, sprite, half_width as f32);
            } else {
                self.draw_wait(canvas, seat, ship);
            }
        }
    }

    /// A foe bursts at once. A ship bursts only when that is certain.
    pub(super) fn draw_blasts(&self, canvas: &mut Canvas<'_>, foe_color: Rgb) {
        for blast in self.shown.blasts.iter().filter(|blast| !blast.of_ship) {
            let burst = Burst { at: centre(blast.at), reach: 6.0, sparks: 10, color: foe_color };
            burst.draw(canvas, self.look, blast.age.into(), blast.lifetime().into());
        }
        for blast in self.confirmed.blasts.iter().filter(|blast| blast.of_ship) {
            let burst = Burst {
                at: centre(blast.at),
                reach: 16.0,
                sparks: 40,
                color: self.look.theme.player(blast.seat),
            };
            burst.draw(canvas, self.look, blast.age.into(), blast.lifetime().into());
        }
    }

    /// Shows who got the points for each kill.
    pub(super) fn draw_points(&self, canvas: &mut Canvas<'_>, points: i32) {
        for blast in self.confirmed.blasts.iter().filter(|blast| !blast.of_ship && blast.age >= 6) {
            let (x, y) = centre(blast.at);
            canvas.label(x, y, format!("+{points}"), self.look.theme.player(blast.seat).bold());
        }
    }

    pub(super) fn draw_ending(&self, canvas: &mut Canvas<'_>) {
        if self.confirmed.ending.is_some() {
            banner(canvas, self.look, &say!(self.look.words, "fleet-game-over"), self.look.theme.hazard);
        }
    }

    fn draw_ship(&self, canvas: &mut Canvas<'_>, seat: Seat, ship: &Ship, sprite: &Sprite, half_width: f32) {
        let (theme, is_shielded) = (self.look.theme, matches!(ship.status, Status::Shielded { .. }));
        let body = if is_shielded && blinks(self.shown.tick) { theme.text } else { theme.player(seat) };
        let at = self.scene.eased(mover(seat, ship));
        let (x, y) =
            sprite.draw(canvas, self.look, at, self.shown.tick / 10, Coat { body, lamp: theme.text });
        canvas.label(x, y, Theme::mark(seat), badge(body, self.look));
        flank(canvas, (x, y), half_width + 0.5, ship_marks(self.scene.is_own(seat), is_shielded), body);
    }

    fn draw_wait(&self, canvas: &mut Canvas<'_>, seat: Seat, ship: &Ship) {
        if let (Status::Lost { ticks_left }, None) = (ship.status, self.shown.ending) {
            let seconds = u32::from(ticks_left).div_ceil(TICKS_PER_SECOND).max(1);
            let text = format!(
                "{} {}",
                Theme::mark(seat),
                say!(self.look.words, "fleet-back-in", seconds = seconds)
            );
            canvas.label(
                centre(home(seat, self.shown.ships.len())).0,
                FIELD.1 - 1.0,
                text,
                self.look.theme.player(seat).plain(),
            );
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

pub(super) fn centre(at: Point) -> (f32, f32) {
    (at.x as f32 + 0.5, (at.y + SPRITE_HEIGHT / 2) as f32)
}

fn seated(fleet: &Fleet) -> impl Iterator<Item = (Seat, &Ship)> {
    Seat::all(Seat::MAX).zip(&fleet.ships)
}

fn mover(seat: Seat, ship: &Ship) -> Mover {
    let (x, y) = centre(ship.at);
    Mover { id: seat.0.into(), x, y }
}
