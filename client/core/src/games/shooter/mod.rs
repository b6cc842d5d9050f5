//! Shooter's starry sky, above the rim of a planet.

mod sprites;
mod stars;
#[cfg(test)]
mod tests;

use arcade_protocol::Buttons;
use arcade_protocol::games::fleet::{FLOOR, NOTICE_TICKS};
use arcade_protocol::games::shooter::{Enemy, HALF_WIDTH, POINTS, Shooter};
use ratatui::layout::Rect;

use self::sprites::{ENEMIES, FIGHTER};
use self::stars::Stars;
use super::art::Coat;
use super::field::{self, FIELD};
use super::fleet::{self, Squadron};
use super::{Mover, Scene, View};
use crate::events::{Cue, Key, Tune};
use crate::input::{KeyNames, Steering, Thumb};
use crate::ui::paint::{Canvas, Hint, Ink, Look, Page, Viewport};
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

    fn arrange(&mut self, scene: &Scene<'_, Shooter>, _: Rect, _: &Look) {
        self.stars.twinkle(scene.cast.frame);
    }

    fn draw(&self, scene: &Scene<'_, Shooter>, area: Rect, page: &mut Page<'_>) {
        let look = page.look;
        let mut canvas = Canvas::field(look, area, FIELD.0, FIELD.1);
        let (field, squadron) = (canvas.viewport().area, Squadron::of(scene, |shooter| &shooter.fleet, look));
        draw_planet(&mut canvas, look);
        squadron.draw_shots(&mut canvas, '┃', (1.0, 3.0));
        for enemy in &scene.shown.enemies {
            draw_enemy(&mut canvas, look, enemy, scene.shown.fleet.tick);
        }
        squadron.draw_ships(&mut canvas, &FIGHTER, HALF_WIDTH);
        squadron.draw_blasts(&mut canvas, look.theme.hazard);
        squadron.draw_points(&mut canvas, POINTS);
        squadron.draw_ending(&mut canvas);
        canvas.finish(page.buffer);
        field::draw_edges(field, area, page);
        self.stars.draw(Rect { height: field.height - field.height / 7, ..field }, page);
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

fn draw_planet(canvas: &mut Canvas<'_>, look: &Look) {
    let (theme, Viewport { area, scale }) = (look.theme, canvas.viewport());
    let (pixel, glow) = (1.0 / scale, theme.faint.mix(theme.background, 0.25));
    for x in (0..area.width).map(|column| f32::from(column) * pixel) {
        let from_middle = (2.0 * x + pixel) / FIELD.0 - 1.0;
        let height = 6.0 - 5.0 * from_middle * from_middle;
        canvas.tile(x, FIELD.1 - height, pixel, height + 1.0, Ink::faint(theme.surface, ' '));
        canvas.tile(x, FIELD.1 - height, pixel, pixel, Ink::faint(glow, ' '));
    }
}

fn draw_enemy(canvas: &mut Canvas<'_>, look: &Look, enemy: &Enemy, tick: u32) {
    let (theme, (x, y)) = (look.theme, fleet::centre(enemy.at));
    // Its column is all that stays the same about an enemy, so that decides its kind.
    let kind = enemy.at.x as usize % ENEMIES.len();
    let hull = [theme.muted, theme.foes[0], theme.foes[1]][kind];
    match enemy.due_in {
        0 => {
            let is_alarming = enemy.at.y >= ALARM_Y && field::blinks(tick);
            let (body, lamp) = if is_alarming { (theme.hazard, theme.text) } else { (hull, theme.hazard) };
            // Whole pixels are what can be hit, and only a larger window has anything between them.
            let between = f32::from(enemy.fraction) / 256.0 * (1.0 - 1.0 / canvas.viewport().scale).max(0.0);
            ENEMIES[kind].draw(canvas, look, (x, y + between), tick / 30, Coat { body, lamp });
        }
        due_in @ 1..=NOTICE_TICKS => {
            let glimmer = ["‹ + ›", "‹+›", "+"][usize::from(3 * (due_in - 1) / NOTICE_TICKS)];
            canvas.label(x, y, glimmer, hull.plain());
        }
        _ => {}
    }
}
