//! The grid that cycles ride on.

#[cfg(test)]
mod tests;

use arcade_protocol::Seat;
use arcade_protocol::games::cycles::{
    Arena, CELL, CHARGE, Cycles, Floor, HEIGHT, MAX_ENERGY, RING_TICKS, Rider, WIDTH,
};
use arcade_protocol::games::party::{Cell, Direction, Stage, seated};
use ratatui::layout::Rect;

use super::art::{arrow, badge, dimmed, draw_mark};
use super::field::FIELD;
use super::party::{self, Standoff};
use super::{Scene, View};
use crate::color::Rgb;
use crate::events::{Cue, Tune};
use crate::input::{KeyNames, Steering};
use crate::ui::paint::{Canvas, Hint, Ink, Look, Page, Theme};
use crate::words::{Words, say};

/// The side of a cell, and of the rim, in the field's units.
const SIDE: f32 = 2.0;
/// From this scale up, walls have seams and riders are sprites.
const FINE_SCALE: f32 = 1.9;
/// Facing right: `#` is the body, `+` the canopy and `o` the lamp.
const BIKE: [&str; 5] = ["##.....", ".####..", "##++##o", ".####..", "##....."];

#[derive(Default)]
pub(super) struct CyclesView;

impl View for CyclesView {
    type Game = Cycles;

    const STEERING: Steering = Steering::Pulsed;
    const FIRES: bool = true;
    const TUNE: Tune = Tune::Circuit;
    const COUNTS_DOWN_IN_MIDDLE: bool = true;

    fn draw(&self, scene: &Scene<'_, Cycles>, area: Rect, page: &mut Page<'_>) {
        let (look, cycles) = (page.look, scene.shown);
        let standoff = Standoff::of(scene, |cycles| &cycles.bout, look);
        let mut canvas = Canvas::field(look, area, FIELD.0, FIELD.1);
        draw_floor(&mut canvas, cycles, look);
        draw_walls(&mut canvas, scene, look);
        let mut riders: Vec<_> =
            seated(&cycles.riders).filter(|(seat, _)| standoff.is_in_sight(*seat)).collect();
        riders.sort_by_key(|(seat, _)| scene.is_own(*seat));
        for (seat, rider) in riders {
            draw_rider(&mut canvas, scene, seat, rider, look);
            if cycles.bout.fought() == 0 {
                let (x, y) = centre(rider.cell);
                standoff.draw_name(&mut canvas, seat, (x, y - SIDE));
            }
        }
        draw_energy(&mut canvas, scene, look);
        let place = |seat: Seat| {
            scene.confirmed.riders.get(seat.index()).map_or((0.0, 0.0), |rider| centre(rider.cell))
        };
        standoff.draw_news(&mut canvas, FIELD.0 / 2.0, place);
        canvas.finish(page.buffer);
    }

    fn hints(&self, keys: &KeyNames, words: &Words) -> Vec<Hint> {
        vec![
            Hint::new(&keys.arrows, say!(words, "hint-turn")),
            Hint::new(&keys.fire, say!(words, "hint-boost")),
        ]
    }

    fn status(&self, cycles: &Cycles, words: &Words) -> String {
        party::status(&cycles.bout, words)
    }

    fn cues(shown: &Cycles, confirmed: &Cycles) -> Vec<(Cue, u32)> {
        let is_closing =
            confirmed.closes_in(Cell { x: 0, y: 0 }) <= RING_TICKS && confirmed.bout.decided.is_none();
        let alarms = if is_closing { confirmed.bout.round.into() } else { 0 };
        party::cues(&shown.bout, &confirmed.bout, [(Cue::Boost, shown.bursts), (Cue::Alarm, alarms)])
    }
}

fn draw_floor(canvas: &mut Canvas<'_>, cycles: &Cycles, look: &Look) {
    let (theme, is_on) = (look.theme, cycles.bout.stage() != Stage::Over);
    for cell in (-1..=HEIGHT as i32).flat_map(|y| (-1..=WIDTH as i32).map(move |x| Cell { x, y })) {
        let (x, y) = centre(cell);
        let ink = match (cycles.arena.get(cell), cycles.closes_in(cell)) {
            (None | Some(Floor::Block), _) => Ink::faint(theme.faint, '#'),
            _ if !is_on => continue,
            (_, 0) => Ink::faint(theme.faint, '#'),
            (Some(Floor::Free), ..=RING_TICKS) => {
                draw_mark(canvas, look, (x, y), (0.9, 0.9), Ink::faint(theme.hazard, '×'));
                continue;
            }
            _ => continue,
        };
        canvas.tile(x - SIDE / 2.0, y - SIDE / 2.0, SIDE, SIDE, ink);
    }
}

/// A wall is faint for as long as we could cross it. A crashed rider's turns grey before it goes.
fn draw_walls(canvas: &mut Canvas<'_>, scene: &Scene<'_, Cycles>, look: &Look) {
    let cycles = scene.shown;
    let solid = |seat| match scene.confirmed.bout.is_standing(seat) {
        true => {
            Ink::solid(dimmed(look.theme.player(seat), 0.15, look), Theme::mark(seat).to_ascii_lowercase())
        }
        false => Ink::solid(look.theme.faint.mix(look.theme.text, 0.25), '%'),
    };
    let is_shown = |cell| cycles.closes_in(cell) > 0 || cycles.bout.stage() == Stage::Over;
    for (seat, rider) in seated(&cycles.riders) {
        for cell in rider.fresh.iter().map(|piece| piece.cell).filter(|&cell| is_shown(cell)) {
            if scene.is_own(seat) {
                draw_wall(canvas, cell, solid(seat), look);
            } else {
                draw_faint_wall(canvas, cell, solid(seat).color, look);
            }
        }
    }
    for cell in Arena::cells().filter(|&cell| is_shown(cell)) {
        if let Some(Floor::Wall(seat)) = cycles.arena.get(cell) {
            draw_wall(canvas, cell, solid(seat), look);
        }
    }
}

/// Dotted, since a darker shade would be taken for stone.
fn draw_faint_wall(canvas: &mut Canvas<'_>, cell: Cell, color: Rgb, look: &Look) {
    let (x, y) = centre(cell);
    if canvas.viewport().scale >= FINE_SCALE && !look.ascii {
        return canvas.piece(x, y, SIDE / 2.0, SIDE / 2.0, Ink::faint(dimmed(color, 0.3, look), ':'));
    }
    [x - 0.5, x + 0.5].into_iter().for_each(|x| canvas.speck(x, y, ':', color));
}

fn draw_wall(canvas: &mut Canvas<'_>, cell: Cell, ink: Ink, look: &Look) {
    let ((x, y), scale) = (centre(cell), canvas.viewport().scale);
    let (left, top) = (x - SIDE / 2.0, y - SIDE / 2.0);
    canvas.tile(left, top, SIDE, SIDE, ink);
    if scale >= FINE_SCALE && look.has_shades() && !look.ascii {
        let (seam, pixel) = (Ink { color: dimmed(ink.color, 0.3, look), ..ink }, 1.0 / scale);
        canvas.tile(left, top + SIDE - pixel, SIDE, pixel, seam);
        canvas.tile(left + SIDE - pixel, top, pixel, SIDE, seam);
    }
}

fn draw_rider(canvas: &mut Canvas<'_>, scene: &Scene<'_, Cycles>, seat: Seat, rider: &Rider, look: &Look) {
    let (theme, (x, y)) = (look.theme, centre(rider.cell));
    // The turn that is waiting shows at once, so that a key never seems to be ignored.
    let facing = rider.turns.first().copied().unwrap_or(rider.heading);
    let (color, is_own) = (theme.player(seat), scene.is_own(seat));
    let bright = if is_own || rider.burst > 0 { theme.text } else { color };
    if rider.burst > 0 || (scene.shown.is_beside_wall(seat) && rider.energy < MAX_ENERGY) {
        for side in [-SIDE, SIDE] {
            let way = rider.heading.button();
            canvas.speck(x + side * way.dy() as f32, y + side * way.dx() as f32, '·', theme.text);
        }
    }
    if canvas.viewport().scale < FINE_SCALE || look.ascii {
        let style = if is_own { badge(bright, look) } else { bright.bold() };
        return canvas.label(x, y, arrow(Theme::mark(seat), facing), style);
    }
    // It glides into the cell that it will turn in.
    let behind = if scene.shown.bout.fought() == 0 {
        0.0
    } else {
        SIDE * (1.0 - f32::from(rider.progress.min(CELL)) / f32::from(CELL))
    };
    let way = rider.heading.button();
    let at = (x - 0.5 * behind * way.dx() as f32, y - 0.5 * behind * way.dy() as f32);
    let (rows, dot) = (turned(&BIKE, facing), (canvas.viewport().scale / FINE_SCALE) as i32);
    canvas.sprite(at, &Vec::from_iter(rows.iter().map(String::as_str)), dot, |pixel| match pixel {
        b'#' => Some(Ink::solid(color.mix(bright, 0.6), '#')),
        b'+' | b'o' => Some(Ink::solid(theme.text, '#')),
        _ => None,
    });
    if !look.has_shades() {
        canvas.label(at.0, at.1, Theme::mark(seat), if is_own { badge(bright, look) } else { bright.bold() });
    }
}

/// Art that faces right, made to face `way`.
fn turned(rows: &[&str], way: Direction) -> Vec<String> {
    let column = |x: usize| rows.iter().filter_map(|row| row.get(x..=x)).collect();
    let columns = 0..rows.first().map_or(0, |row| row.len());
    match way {
        Direction::Right => rows.iter().map(|row| row.to_string()).collect(),
        Direction::Left => rows.iter().map(|row| row.chars().rev().collect()).collect(),
        Direction::Down => columns.map(column).collect(),
        Direction::Up => columns.rev().map(column).collect(),
    }
}

/// On the bottom rim, for each person at this keyboard.
fn draw_energy(canvas: &mut Canvas<'_>, scene: &Scene<'_, Cycles>, look: &Look) {
    for (&seat, x) in scene.cast.own.iter().zip([0.15 * FIELD.0, 0.85 * FIELD.0]) {
        let Some(rider) = scene.shown.riders.get(seat.index()) else { continue };
        let charges: String = (1..=MAX_ENERGY / CHARGE)
            .map(|nth| if rider.energy >= nth * CHARGE { '»' } else { '·' })
            .collect();
        let text = format!(" {} {charges} ", say!(look.words, "hint-boost"));
        canvas.label(x, FIELD.1 - SIDE / 2.0, text, badge(look.theme.player(seat), look));
    }
}

fn centre(cell: Cell) -> (f32, f32) {
    (SIDE * (cell.x as f32 + 1.5), SIDE * (cell.y as f32 + 1.5))
}
