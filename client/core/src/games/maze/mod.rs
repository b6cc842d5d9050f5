//! The maze's floor. A unit of the field is one cell of the arena.

#[cfg(test)]
mod tests;
mod token;

use arcade_protocol::games::maze::{CRASH_COST, Cell, Direction, HEIGHT, Hazard, Maze, Player, WIDTH};
use arcade_protocol::{Seat, TICKS_PER_SECOND};
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use self::token::{Shape, Token, Weight};
use super::art::{Burst, arrow};
use super::field::minutes_and_seconds;
use super::{Mover, Scene, View};
use crate::events::{Cue, Tune};
use crate::input::{KeyNames, Steering};
use crate::ui::paint::{Canvas, Hint, Ink, Look, Page, Theme};
use crate::words::{Words, say};

/// How long a crash or a pickup shows.
const NEWS_TICKS: u32 = 40;
/// The end of a round, when the outer wall turns red and the clock is heard.
const LAST_SECONDS: u32 = 5;

#[derive(Default)]
pub(super) struct MazeView;

impl View for MazeView {
    type Game = Maze;

    const STEERING: Steering = Steering::Pulsed;
    const FIRES: bool = false;
    const TUNE: Tune = Tune::Chase;

    fn draw(&self, scene: &Scene<'_, Maze>, area: Rect, page: &mut Page<'_>) {
        let look = page.look;
        let mut canvas = Canvas::field(look, area, WIDTH as f32, HEIGHT as f32);
        draw_guides(&mut canvas, scene, look);
        draw_walls(&mut canvas, scene.shown, look);
        draw_news(&mut canvas, scene, look);
        draw_names(&mut canvas, scene, look);
        draw_items(&mut canvas, scene, look);
        draw_balls(&mut canvas, scene.shown, look);
        draw_runners(&mut canvas, scene, look);
        canvas.finish(page.buffer);
    }

    fn hints(&self, keys: &KeyNames, words: &Words) -> Vec<Hint> {
        vec![Hint::new(&keys.arrows, say!(words, "hint-turn"))]
    }

    fn status(&self, maze: &Maze, _: &Words) -> String {
        minutes_and_seconds(seconds_left(maze))
    }

    fn cues(shown: &Maze, confirmed: &Maze) -> Vec<(Cue, u32)> {
        let latest_crash = |is_mine: bool| {
            let crashes = confirmed.players.iter().flat_map(|player| player.last_crash);
            crashes.filter(|crash| (crash.into == Hazard::Mine) == is_mine).map(|crash| crash.tick).max()
        };
        let latest_pickup = shown.players.iter().flat_map(|player| player.last_pickup).map(|p| p.tick).max();
        vec![
            (Cue::Pickup, latest_pickup.unwrap_or(0)),
            (Cue::Crash, latest_crash(false).unwrap_or(0)),
            (Cue::Explosion, latest_crash(true).unwrap_or(0)),
            (Cue::Count, (LAST_SECONDS + 1).saturating_sub(seconds_left(shown).max(1))),
        ]
    }

    fn movers(maze: &Maze) -> Vec<Mover> {
        seated(maze).map(|(seat, player)| mover(seat, player)).collect()
    }
}

/// Tints the row and the column of each item that is ours, to show where to turn.
fn draw_guides(canvas: &mut Canvas<'_>, scene: &Scene<'_, Maze>, look: &Look) {
    if !look.has_shades() {
        return;
    }
    for (seat, player) in seated(scene.shown).filter(|(seat, _)| scene.is_own(*seat)) {
        let Some(item) = player.item else { continue };
        let ink = Ink::faint(look.theme.background.mix(look.theme.player(seat), 0.09), ' ');
        for way in Direction::ALL {
            for cell in item.ray(way).take_while(|&cell| scene.shown.arena.is_free(cell)) {
                canvas.tile(cell.x as f32, cell.y as f32, 1.0, 1.0, ink);
            }
        }
    }
}

fn draw_walls(canvas: &mut Canvas<'_>, maze: &Maze, look: &Look) {
    let (theme, pixel) = (look.theme, 1.0 / canvas.viewport().scale);
    let is_ending = seconds_left(maze) <= LAST_SECONDS;
    for cell in Cell::all().filter(|&cell| !maze.arena.is_free(cell)) {
        let is_outer = [0, WIDTH - 1].contains(&cell.x) || [0, HEIGHT - 1].contains(&cell.y);
        let color = if is_outer && is_ending { theme.hazard } else { theme.faint };
        let (x, y) = (cell.x as f32, cell.y as f32);
        canvas.tile(x, y, 1.0, 1.0, Ink::faint(color, '#'));
        if maze.arena.is_free(cell.next(Direction::Up)) && !is_outer {
            canvas.tile(x, y, 1.0, pixel, Ink::faint(color.mix(theme.muted, 0.4), '#'));
        }
    }
}

/// Points won and lost, once they are certain.
fn draw_news(canvas: &mut Canvas<'_>, scene: &Scene<'_, Maze>, look: &Look) {
    let (theme, maze) = (look.theme, scene.confirmed);
    for (seat, player) in seated(maze) {
        let pickup =
            player.last_pickup.map(|p| (p.tick, p.cell, format!("+{}", maze.worth), theme.player(seat), 1.8));
        let crash = player.last_crash.map(|crash| match crash.into {
            Hazard::Mine => (
                crash.tick,
                crash.cell,
                format!("{} -{CRASH_COST}", say!(look.words, "maze-mine")),
                theme.hazard,
                3.5,
            ),
            Hazard::Block | Hazard::Ball => {
                (crash.tick, crash.cell, format!("-{CRASH_COST}"), theme.hazard, 1.5)
            }
        });
        for (tick, cell, text, color, reach) in pickup.into_iter().chain(crash) {
            let Some(age) = news_age(maze, tick) else { continue };
            let (x, y) = centre(cell);
            Burst { at: (x, y), reach, sparks: (5.0 * reach) as u32, color }.draw(
                canvas,
                look,
                age,
                NEWS_TICKS * 2 / 3,
            );
            canvas.label(x, if cell.y > 1 { y - 1.0 } else { y + 1.0 }, text, color.bold());
        }
    }
}

/// Says who is who until they set off.
fn draw_names(canvas: &mut Canvas<'_>, scene: &Scene<'_, Maze>, look: &Look) {
    for (seat, player) in
        seated(scene.shown).filter(|(_, player)| scene.shown.tick == 0 || player.heading.is_none())
    {
        let name = match scene.name(seat) {
            _ if scene.cast.own == [seat] => say!(look.words, "maze-you"),
            Some(name) => name.to_owned(),
            None => continue,
        };
        let ((x, y), is_left) = (centre(player.cell), player.cell.x < WIDTH / 2);
        let text = if is_left { format!("◂ {name}") } else { format!("{name} ▸") };
        let offset = 0.5 + (1.0 + text.width() as f32 / 2.0) / canvas.viewport().scale;
        canvas.label(if is_left { x + offset } else { x - offset }, y, text, look.theme.player(seat).bold());
    }
}

fn draw_items(canvas: &mut Canvas<'_>, scene: &Scene<'_, Maze>, look: &Look) {
    for (seat, player) in seated(scene.shown) {
        let Some(item) = player.item else { continue };
        let weight = match scene.cast.own {
            [] => Weight::Plain,
            _ if scene.is_own(seat) => Weight::Solid,
            _ => Weight::Dull,
        };
        let letter = Theme::mark(seat).to_ascii_lowercase();
        let text = if look.ascii { format!("${letter}") } else { format!("◆{letter}") };
        let token = Token { shape: Shape::Gem, text, color: look.theme.player(seat), weight };
        token.draw(canvas, look, centre(item));
    }
}

fn draw_balls(canvas: &mut Canvas<'_>, maze: &Maze, look: &Look) {
    let color = look.theme.hazard;
    for ball in &maze.balls {
        let behind = ball.cell.offset(-ball.dx, -ball.dy);
        if maze.arena.is_free(behind) {
            let (x, y) = centre(behind);
            canvas.speck(x + 0.2 * ball.dx as f32, y + 0.2 * ball.dy as f32, '·', color);
        }
    }
    for ball in &maze.balls {
        let text = match ball.dx {
            _ if look.ascii => "()",
            1 => "•●",
            _ => "●•",
        };
        let token = Token { shape: Shape::Ball, text: text.into(), color, weight: Weight::Plain };
        token.draw(canvas, look, centre(ball.cell));
    }
}

/// Those at this keyboard go on top.
fn draw_runners(canvas: &mut Canvas<'_>, scene: &Scene<'_, Maze>, look: &Look) {
    let mut runners: Vec<_> = seated(scene.shown).zip(&scene.confirmed.players).collect();
    runners.sort_by_key(|((seat, _), _)| scene.is_own(*seat));
    for ((seat, player), confirmed) in runners {
        let (mark, color) = (Theme::mark(seat), look.theme.player(seat));
        let has_crashed =
            confirmed.last_crash.is_some_and(|crash| news_age(scene.confirmed, crash.tick).is_some());
        // The turn that is waiting shows at once, so that a key never seems to be ignored.
        let text = match player.turns.first().copied().or(player.heading) {
            _ if has_crashed => format!("{mark}*"),
            Some(way) => arrow(mark, way),
            None => format!("{mark} "),
        };
        let color = if has_crashed { color.mix(look.theme.text, 0.7) } else { color };
        let weight =
            if scene.is_own(seat) || scene.cast.own.is_empty() { Weight::Solid } else { Weight::Plain };
        let stride = scene.shown.tick / u32::from(scene.shown.pace) * u32::from(!player.stopped);
        let token = Token { shape: Shape::Runner { stride }, text, color, weight };
        token.draw(canvas, look, scene.eased(mover(seat, player)));
    }
}

fn news_age(maze: &Maze, tick: u32) -> Option<u32> {
    maze.tick.checked_sub(tick).filter(|&age| age < NEWS_TICKS)
}

fn seconds_left(maze: &Maze) -> u32 {
    maze.ticks_left().div_ceil(TICKS_PER_SECOND)
}

fn seated(maze: &Maze) -> impl Iterator<Item = (Seat, &Player)> {
    Seat::all(Seat::MAX).zip(&maze.players)
}

fn mover(seat: Seat, player: &Player) -> Mover {
    let (x, y) = centre(player.cell);
    Mover { id: seat.0.into(), x, y }
}

fn centre(cell: Cell) -> (f32, f32) {
    (cell.x as f32 + 0.5, cell.y as f32 + 0.5)
}
