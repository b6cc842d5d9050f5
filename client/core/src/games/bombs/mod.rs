//! The maze that bombs are laid in.

mod sprites;
#[cfg(test)]
mod tests;

use arcade_protocol::Seat;
use arcade_protocol::games::bombs::{
    Arena, Blast, Bomb, Bombs, FLAME_TICKS, Floor, Forecast, LOB_TICKS, Perk, RING_TICKS, Runner,
};
use arcade_protocol::games::party::{Cell, Stage, seated};
use ratatui::layout::Rect;

use self::sprites::{BOMB, CRATE, RUNNER};
use super::art::{Coat, badge, dimmed, draw_mark};
use super::field::{FIELD, MIDDLE};
use super::party::{self, Icon, Standoff};
use super::{Mover, Scene, View};
use crate::color::{Depth, Rgb};
use crate::events::{Cue, Tune};
use crate::input::{KeyNames, Steering};
use crate::ui::paint::{Canvas, Hint, Ink, Look, Page, Theme};
use crate::words::{Words, say};

/// The side of a cell, and where the first one starts, in the field's units. Cells fall on whole rows of text.
const SIDE: f32 = 4.0;
const CORNER: (f32, f32) = (2.0, 4.0);
/// How long before it burns a cell is marked.
const MARK_TICKS: u16 = 60;

#[derive(Default)]
pub(super) struct BombsView;

impl View for BombsView {
    type Game = Bombs;

    /// A tap is one cell.
    const STEERING: Steering = Steering::OneWay { stride: 3 };
    const FIRES: bool = true;
    const TUNE: Tune = Tune::Fuse;
    const COUNTS_DOWN_IN_MIDDLE: bool = true;

    fn draw(&self, scene: &Scene<'_, Bombs>, area: Rect, page: &mut Page<'_>) {
        let (look, game) = (page.look, scene.shown);
        let standoff = Standoff::of(scene, |bombs| &bombs.bout, look);
        let mut canvas = Canvas::field(look, area, FIELD.0, FIELD.1);
        draw_maze(&mut canvas, game, look);
        if scene.confirmed.bout.stage() != Stage::Over {
            draw_marks(&mut canvas, game, look);
            draw_pickups(&mut canvas, scene, look);
            game.bombs.iter().for_each(|bomb| draw_bomb(&mut canvas, bomb, look));
            game.blasts.iter().for_each(|blast| draw_blast(&mut canvas, blast, look));
        }
        let mut runners: Vec<_> = seated(&game.runners).collect();
        runners.sort_by_key(|(seat, _)| (standoff.is_in_sight(*seat), scene.is_own(*seat)));
        for (seat, runner) in runners {
            let (x, y) = scene.eased(mover(game, seat, runner));
            if standoff.is_in_sight(seat) {
                draw_runner(&mut canvas, scene, seat, runner, look);
            } else if scene.confirmed.bout.stage() == Stage::Fight {
                draw_heckler(&mut canvas, scene, seat, runner, look);
            }
            if standoff.is_introducing() {
                standoff.draw_name(&mut canvas, seat, (x, y - 0.75 * SIDE));
            }
        }
        if scene.confirmed.bout.stage() != Stage::Over {
            draw_hidden_bombs(&mut canvas, game, look);
        }
        let place = |seat: Seat| {
            scene.confirmed.runners.get(seat.index()).map_or(MIDDLE, |runner| centre(runner.fell_at))
        };
        standoff.draw_news(&mut canvas, MIDDLE.0, place);
        canvas.finish(page.buffer);
    }

    fn hints(&self, keys: &KeyNames, words: &Words) -> Vec<Hint> {
        vec![
            Hint::new(&keys.arrows, say!(words, "hint-move")),
            Hint::new(&keys.fire, say!(words, "hint-bomb")),
        ]
    }

    fn status(&self, game: &Bombs, words: &Words) -> String {
        party::status(&game.bout, words)
    }

    fn cues(shown: &Bombs, confirmed: &Bombs) -> Vec<(Cue, u32)> {
        let is_closing =
            confirmed.closes_in(Cell { x: 0, y: 0 }) <= RING_TICKS && confirmed.bout.decided.is_none();
        let own = [
            (Cue::Place, shown.counts.bombs),
            (Cue::Crash, shown.counts.blasts),
            (Cue::Pickup, shown.counts.pickups),
            (Cue::Alarm, if is_closing { confirmed.bout.round.into() } else { 0 }),
        ];
        party::cues(&shown.bout, &confirmed.bout, own)
    }

    fn movers(game: &Bombs) -> Vec<Mover> {
        seated(&game.runners).map(|(seat, runner)| mover(game, seat, runner)).collect()
    }
}

fn draw_maze(canvas: &mut Canvas<'_>, game: &Bombs, look: &Look) {
    let (theme, pixel) = (look.theme, 1.0 / canvas.viewport().scale);
    let stone = Ink::faint(theme.faint, '#');
    for (x, y, width, height) in [
        (0.0, CORNER.1 - 2.0, FIELD.0, 2.0),
        (0.0, FIELD.1 - 2.0, FIELD.0, 2.0),
        (0.0, CORNER.1, CORNER.0, FIELD.1),
        (FIELD.0 - CORNER.0, CORNER.1, CORNER.0, FIELD.1),
    ] {
        canvas.tile(x, y, width, height, stone);
    }
    for cell in Arena::cells() {
        let (x, y) = centre(cell);
        match game.floor(cell) {
            Floor::Free => {}
            // Without colour a solid crate would look like a flame or a runner.
            Floor::Crate if look.depth == Depth::None && !look.ascii => {
                let across = (0..(SIDE / pixel) as u8)
                    .map(|column| x - SIDE / 2.0 + (f32::from(column) + 0.5) * pixel);
                for (x, dy) in across.flat_map(|x| [(x, -1.0), (x, 0.0), (x, 1.0)]) {
                    canvas.speck(x, y + dy, '×', theme.timber);
                }
            }
            Floor::Crate => {
                CRATE.draw(
                    canvas,
                    look,
                    (x, y),
                    0,
                    Coat { body: dimmed(theme.timber, 0.2, look), lamp: theme.text },
                );
            }
            Floor::Pillar => {
                fill(canvas, cell, stone);
                if game.closes_in(cell) > 0 && look.has_shades() && !look.ascii {
                    let top = Ink::faint(theme.faint.mix(theme.muted, 0.3), '#');
                    canvas.tile(x - SIDE / 2.0, y - SIDE / 2.0, SIDE, pixel, top);
                }
            }
        }
    }
}

/// The cells that will burn, or be walled up.
fn draw_marks(canvas: &mut Canvas<'_>, game: &Bombs, look: &Look) {
    let (forecast, hazard) = (Forecast::new(game), look.theme.hazard);
    for cell in Arena::cells().filter(|&cell| game.floor(cell) == Floor::Free) {
        let (shade, glyph) = match forecast.burns_in(cell) {
            Some(ticks @ ..=MARK_TICKS) => (if ticks < MARK_TICKS / 2 { 0.3 } else { 0.55 }, '!'),
            _ if game.closes_in(cell) <= RING_TICKS => (1.0, '×'),
            _ => continue,
        };
        if look.has_shades() && shade < 1.0 {
            fill(canvas, cell, Ink::faint(dimmed(hazard, shade, look), ' '));
        }
        let (x, y) = centre(cell);
        for (dx, dy) in [(-1.0, -1.0), (1.0, 1.0)] {
            draw_mark(canvas, look, (x + dx, y + dy), (0.9, 0.9), Ink::faint(hazard, glyph));
        }
    }
}

fn draw_pickups(canvas: &mut Canvas<'_>, scene: &Scene<'_, Bombs>, look: &Look) {
    for pickup in scene.shown.pickups.iter().filter(|pickup| scene.shown.floor(pickup.cell) == Floor::Free) {
        let icon = match pickup.perk {
            Perk::Bomb => Icon { text: "+@", art: ["...#.", ".##..", "####.", "####.", ".##.."] },
            Perk::Reach => Icon { text: "<>", art: ["..#..", "..#..", "#####", "..#..", "..#.."] },
            Perk::Speed => Icon { text: ">>", art: ["#.#..", ".#.#.", "..#.#", ".#.#.", "#.#.."] },
        };
        let color = if pickup.claim.taken_by.is_empty() { look.theme.foes[0] } else { look.theme.faint };
        icon.draw(canvas, look, centre(pickup.cell), color);
    }
}

/// It has its owner's full colour once it is solid, and flickers before it goes.
fn draw_bomb(canvas: &mut Canvas<'_>, bomb: &Bomb, look: &Look) {
    let (color, (x, mut y)) = (color_of(bomb.owner, look), centre(bomb.cell));
    if bomb.lobbed && bomb.arming > 0 {
        let left = f32::from(bomb.arming) / f32::from(LOB_TICKS);
        y += (rim_beside(y) - y) * left * left.min(1.0);
    }
    let is_flashing = bomb.fuse < 40 && (bomb.fuse / 5).is_multiple_of(2);
    let body = if is_flashing {
        look.theme.text
    } else {
        dimmed(color, if bomb.arming > 0 { 0.2 } else { 0.0 }, look)
    };
    BOMB.draw(canvas, look, (x, y), (bomb.fuse / 12).into(), Coat { body, lamp: look.theme.text });
}

/// Brackets where one is going to land, and where a runner is standing on one.
fn draw_hidden_bombs(canvas: &mut Canvas<'_>, game: &Bombs, look: &Look) {
    let is_covered = |cell| game.bout.standing().any(|seat| game.runners[seat.index()].at() == cell);
    for bomb in game.bombs.iter().filter(|bomb| (bomb.lobbed && bomb.arming > 0) || is_covered(bomb.cell)) {
        draw_sights(canvas, centre(bomb.cell), ['(', ')'], color_of(bomb.owner, look), look);
    }
}

/// White at the heart and its owner's colour outside, thinning as it dies.
fn draw_blast(canvas: &mut Canvas<'_>, blast: &Blast, look: &Look) {
    let ((x, y), [up, down, left, right]) =
        (centre(blast.cell), blast.arms.map(|cells| SIDE * f32::from(cells)));
    let heart = [2.8, 2.0, 1.0][usize::from(blast.age.min(FLAME_TICKS - 1) / (FLAME_TICKS / 3))];
    for (width, ink) in
        [(SIDE, Ink::solid(color_of(blast.owner, look), '*')), (heart, Ink::solid(look.theme.text, '*'))]
    {
        canvas.tile(x - left - width / 2.0, y - width / 2.0, left + right + width, width, ink);
        canvas.tile(x - width / 2.0, y - up - width / 2.0, width, up + down + width, ink);
    }
}

fn draw_runner(canvas: &mut Canvas<'_>, scene: &Scene<'_, Bombs>, seat: Seat, runner: &Runner, look: &Look) {
    let (body, at) = (look.theme.player(seat), scene.eased(mover(scene.shown, seat, runner)));
    let frame = u32::from(runner.arrives_in > runner.pace / 2);
    let (x, y) = RUNNER.draw(canvas, look, at, frame, Coat { body, lamp: look.theme.text });
    let mark = Theme::mark(seat);
    if scene.is_own(seat) {
        canvas.label(x, y, format!("▸{mark}"), badge(look.theme.text, look));
        // In a large window that label is too small to catch the eye.
        if canvas.viewport().scale >= 1.5 {
            canvas.sprite((at.0, at.1 - 0.75 * SIDE), &["#####", ".###.", "..#.."], 1, |pixel| {
                (pixel == b'#').then_some(Ink::solid(look.theme.text, 'V'))
            });
        }
    } else {
        canvas.label(x, y, mark, badge(body, look));
    }
}

/// Someone who is out sits on the rim, in line with their aim.
fn draw_heckler(canvas: &mut Canvas<'_>, scene: &Scene<'_, Bombs>, seat: Seat, aim: &Runner, look: &Look) {
    let (color, (x, y)) = (look.theme.player(seat), scene.eased(mover(scene.shown, seat, aim)));
    let text = format!("{}{}", Theme::mark(seat), if aim.reload == 0 { '@' } else { ' ' });
    canvas.label(x, rim_beside(y), text, badge(color, look));
    if scene.is_own(seat) {
        draw_sights(canvas, (x, y), ['[', ']'], color, look);
    }
}

fn draw_sights(canvas: &mut Canvas<'_>, (x, y): (f32, f32), sides: [char; 2], color: Rgb, look: &Look) {
    for (dx, glyph) in [-1.5, 1.5].into_iter().zip(sides) {
        for dy in [-1.0, 1.0] {
            draw_mark(canvas, look, (x + dx, y + 1.4 * dy), (0.9, 0.9), Ink::solid(color, glyph));
        }
    }
}

fn fill(canvas: &mut Canvas<'_>, cell: Cell, ink: Ink) {
    let (x, y) = centre(cell);
    canvas.tile(x - SIDE / 2.0, y - SIDE / 2.0, SIDE, SIDE, ink);
}

fn color_of(owner: Option<Seat>, look: &Look) -> Rgb {
    owner.map_or(look.theme.hazard, |seat| look.theme.player(seat))
}

/// The top or the bottom one, whichever is nearer.
fn rim_beside(y: f32) -> f32 {
    if y < MIDDLE.1 + SIDE { CORNER.1 - 1.0 } else { FIELD.1 - 1.0 }
}

/// Each round has new runners, so that they are not seen to glide home.
fn mover(game: &Bombs, seat: Seat, runner: &Runner) -> Mover {
    let (from, to) = (centre(runner.from), centre(runner.cell));
    let left = (f32::from(runner.arrives_in) / f32::from(runner.pace.max(1))).min(1.0);
    let id = u32::from(game.bout.round) << 8 | u32::from(seat.0);
    Mover { id, x: to.0 + (from.0 - to.0) * left, y: to.1 + (from.1 - to.1) * left }
}

fn centre(cell: Cell) -> (f32, f32) {
    (CORNER.0 + SIDE * (cell.x as f32 + 0.5), CORNER.1 + SIDE * (cell.y as f32 + 0.5))
}
