//! The city that the invaders march on.

mod sprites;
#[cfg(test)]
mod tests;

use arcade_protocol::Dice;
use arcade_protocol::games::fleet::FLOOR;
use arcade_protocol::games::invaders::{Invaders, SHIP_HALF_WIDTH, Squad};
use ratatui::layout::Rect;

use self::sprites::{ALIENS, ROCKET};
use super::art::Coat;
use super::field::{self, FIELD};
use super::fleet::{self, Squadron};
use super::{Mover, Scene, View};
use crate::color::Depth;
use crate::events::{Cue, Tune};
use crate::input::{KeyNames, Steering};
use crate::ui::paint::{Canvas, Hint, Ink, Look, Page, Viewport};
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

    fn draw(&self, scene: &Scene<'_, Invaders>, area: Rect, page: &mut Page<'_>) {
        let (look, shown, confirmed) = (page.look, scene.shown, scene.confirmed);
        let mut canvas = Canvas::field(look, area, FIELD.0, FIELD.1);
        let (field, squadron) =
            (canvas.viewport().area, Squadron::of(scene, |invaders| &invaders.fleet, look));
        if look.has_shades() && !look.ascii {
            draw_skyline(&mut canvas, look, shown.squads.iter().any(|squad| squad.y >= ALARM_Y));
        } else {
            sketch_skyline(&mut canvas, look);
        }
        if confirmed.is_between_levels() && confirmed.fleet.tick > 0 {
            let level = say!(look.words, "invaders-level", level = confirmed.level);
            field::banner(&mut canvas, look, &level, look.theme.text);
        }
        squadron.draw_shots(&mut canvas, if look.ascii { '!' } else { '●' }, (1.1, 1.3));
        for squad in &shown.squads {
            draw_squad(&mut canvas, look, squad);
        }
        squadron.draw_ships(&mut canvas, &ROCKET, SHIP_HALF_WIDTH);
        squadron.draw_blasts(&mut canvas, look.theme.foes[0]);
        squadron.draw_ending(&mut canvas);
        canvas.finish(page.buffer);
        field::draw_edges(field, area, page);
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

fn draw_skyline(canvas: &mut Canvas<'_>, look: &Look, is_alarmed: bool) {
    let (theme, pitch) = (look.theme, FIELD.0 / BUILDINGS as f32);
    let light = if is_alarmed { theme.hazard } else { theme.accent.mix(theme.surface, 0.72) };
    for building in 0..BUILDINGS {
        let (left, height) = (building as f32 * pitch, height_of(building));
        canvas.tile(left, FIELD.1 - height, pitch - 0.7, height + 1.0, Ink::faint(theme.surface, ' '));
        for (across, floor) in (1..height as u32 / 2).flat_map(|floor| [(1, floor), (3, floor)]) {
            if Dice::scatter(building << 8 | floor << 2 | across, 1) == 0 {
                let (x, y) = (left + across as f32, FIELD.1 - height + 2.0 * floor as f32 - 1.0);
                canvas.tile(x, y, 1.0, 1.0, Ink::faint(light, ' '));
            }
        }
    }
}

/// For a terminal that has no dark shades. Where grey would be as bright as a ship, only the ground.
fn sketch_skyline(canvas: &mut Canvas<'_>, look: &Look) {
    let Viewport { area, scale } = canvas.viewport();
    for x in (0..area.width).map(|column| (f32::from(column) + 0.5) / scale) {
        let place = x * BUILDINGS as f32 / FIELD.0;
        let (glyph, rows) = match look.ascii || look.depth == Depth::None {
            true => ('_', 1),
            false if place.fract() > 0.85 => continue,
            false => ('░', (height_of(place as u32) * scale / 2.0) as u16),
        };
        for row in area.height.saturating_sub(rows)..area.height {
            canvas.speck(x, (2.0 * f32::from(row) + 1.0) / scale, glyph, look.theme.faint);
        }
    }
}

fn height_of(building: u32) -> f32 {
    (6 + 2 * Dice::scatter(building + 7, 2)) as f32
}

fn draw_squad(canvas: &mut Canvas<'_>, look: &Look, squad: &Squad) {
    let theme = look.theme;
    let colors = [theme.foes[0], theme.timber, theme.foes[1], theme.hazard, theme.muted];
    // Large aliens march two units at a time, which halves what the terminal has to redraw.
    let lead = squad.aliens.first().map_or(0, |alien| alien.x);
    let nudge = if canvas.viewport().scale > 1.5 { 0.5 - (lead % 2) as f32 } else { 0.0 };
    for (alien, (x, y)) in squad.aliens.iter().zip(squad.places().map(fleet::centre)) {
        let kind = usize::from(alien.hit_points - 1).min(ALIENS.len() - 1);
        let coat = Coat { body: if alien.flash > 0 { theme.text } else { colors[kind] }, lamp: theme.hazard };
        ALIENS[kind].draw(canvas, look, (x + nudge, y), lead as u32 / 4, coat);
    }
}
