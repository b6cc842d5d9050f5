//! The maze's floor. A unit of the field is one cell of the arena.

mod sprites;
#[cfg(test)]
mod tests;

use arcade_protocol::games::maze::{CRASH_COST, Cell, Direction, HEIGHT, Hazard, Maze, Player, WIDTH};
use arcade_protocol::{Seat, TICKS_PER_SECOND};

use self::sprites::{BALL, GEM, RUNNER};
use super::art::{Burst, draw_pointer, glide, letter_and_arrow, sprite_portrait, step};
use super::field::{self, RIM, backdrop, minutes_and_seconds};
use super::{Mover, Scene, View};
use crate::events::{Cue, Tune};
use crate::input::{Hint, KeyNames, Steering};
use crate::picture::{Form, Hue, Picture, Point, Text, Turn, point};
use crate::ui::paint::Theme;
use crate::words::{Words, say};

const FLOOR: Point = point(WIDTH as f32, HEIGHT as f32);
/// How long a crash or a pickup shows.
const NEWS_TICKS: u32 = 40;
/// The end of a round, when the outer wall turns red and the clock is heard.
const LAST_SECONDS: u32 = 5;

#[derive(Default)]
pub(super) struct MazeView;

impl View for MazeView {
    type Game = Maze;

    const FIELD: Point = FLOOR;
    const STEERING: Steering = Steering::Pulsed;
    const FIRES: bool = false;
    const TUNE: Tune = Tune::Chase;

    fn picture(&self, scene: &Scene<'_, Maze>) -> Picture {
        let mut picture = backdrop(FLOOR, scene.skins);
        draw_guides(&mut picture, scene);
        draw_walls(&mut picture, scene.shown);
        draw_news(&mut picture, scene);
        draw_names(&mut picture, scene);
        draw_items(&mut picture, scene);
        draw_runners(&mut picture, scene);
        draw_balls(&mut picture, scene.shown);
        picture
    }

    fn turn(_: &[Seat]) -> Turn {
        Turn::LeftDown
    }

    fn piece(seat: Seat) -> Picture {
        sprite_portrait(&RUNNER, seat)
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
fn draw_guides(picture: &mut Picture, scene: &Scene<'_, Maze>) {
    for (seat, player) in seated(scene.shown).filter(|(seat, _)| scene.is_own(*seat)) {
        for (item, way) in player.item.into_iter().flat_map(|item| Direction::ALL.map(|way| (item, way))) {
            let Some(end) = item.ray(way).take_while(|&cell| scene.shown.arena.is_free(cell)).last() else {
                continue;
            };
            let (near, far) = Point::bounds([centre(item), centre(end)]);
            picture.slab(near - Point::all(0.5), far - near + Point::all(1.0), Hue::of(seat).dim(9).wash());
        }
    }
}

fn draw_walls(picture: &mut Picture, maze: &Maze) {
    let rim = if seconds_left(maze) <= LAST_SECONDS { Hue::HAZARD.scenery('#') } else { RIM };
    field::draw_rim(picture, Point::all(1.0), FLOOR - Point::all(1.0), 1.0, rim);
    let is_inner = |cell: &Cell| (1..WIDTH - 1).contains(&cell.x) && (1..HEIGHT - 1).contains(&cell.y);
    for cell in Cell::all().filter(is_inner).filter(|&cell| !maze.arena.is_free(cell)) {
        picture.add(centre(cell), Form::Tile(1.0), Hue::FAINT.scenery('#'));
    }
}

/// Points won and lost, once they are certain, and what they were lost to.
fn draw_news(picture: &mut Picture, scene: &Scene<'_, Maze>) {
    let maze = scene.confirmed;
    let mut tell = |tick: u32, cell: Cell, (reach, hue): (f32, Hue), text: &dyn Fn() -> String| {
        let Some(age) = news_age(maze, tick) else { return };
        Burst { at: centre(cell), reach, sparks: (5.0 * reach) as u32, hue }.draw(
            picture,
            scene.aged(age),
            NEWS_TICKS * 2 / 3,
        );
        picture.label(
            centre(cell) + point(0.0, if cell.y > 1 { -1.0 } else { 1.0 }),
            Text::bold(text()),
            hue,
        );
    };
    for (seat, player) in seated(maze) {
        if let Some(pickup) = player.last_pickup {
            tell(pickup.tick, pickup.cell, (1.8, Hue::of(seat)), &|| format!("+{}", maze.worth));
        }
        if let Some(crash) = player.last_crash {
            let (id, reach) = match crash.into {
                Hazard::Mine => ("maze-mine", 3.5),
                Hazard::Block => ("maze-wall", 1.5),
                Hazard::Ball => ("maze-ball", 1.5),
            };
            tell(crash.tick, crash.cell, (reach, Hue::HAZARD), &|| {
                format!("{} -{CRASH_COST}", say!(scene.words, id))
            });
        }
    }
}

/// Says who is who until they set off.
fn draw_names(picture: &mut Picture, scene: &Scene<'_, Maze>) {
    for (seat, player) in seated(scene.shown)
        .filter(|(_, player)| scene.cast.is_big || scene.shown.tick == 0 || player.heading.is_none())
    {
        let text = match scene.name(seat) {
            _ if scene.cast.own == [seat] => Text::sign(&say!(scene.words, "maze-you")),
            Some(name) => Text::bold(name),
            None => continue,
        };
        picture.label(centre(player.cell) + point(0.0, 1.2), text, Hue::of(seat));
    }
}

/// A rival's is dull, and ours stands out without colour too.
fn draw_items(picture: &mut Picture, scene: &Scene<'_, Maze>) {
    for (seat, item) in seated(scene.shown).filter_map(|(seat, player)| Some((seat, centre(player.item?)))) {
        let (letter, is_rivals) =
            (Theme::mark(seat).to_ascii_lowercase(), !scene.cast.own.is_empty() && !scene.is_own(seat));
        let (hue, text) = (Hue::of(seat).dim(if is_rivals { 4 } else { 0 }), format!("◆{letter}"));
        if scene.is_own(seat) {
            picture.disc(item, 2.4, hue.glow());
        }
        let caption = if scene.is_own(seat) { Text::badge(text) } else { Text::plain(text) };
        picture
            .sprite(item, GEM.pose(scene.cast.frame / 20).marked(letter), hue.solid('$'))
            .captioned(caption);
    }
}

fn draw_balls(picture: &mut Picture, maze: &Maze) {
    for ball in &maze.balls {
        let (at, way) = (centre(ball.cell), point(ball.dx as f32, ball.dy as f32));
        let goes = centre(ball.rolled(&maze.arena).cell) - at;
        picture.drifting(gliding(maze, way, goes), |picture| {
            if maze.arena.is_free(ball.cell.offset(-ball.dx, -ball.dy)) {
                picture.add(at - way * 0.8, Form::Speck(0.3), Hue::HAZARD.scenery('·'));
            }
            let caption = Text::bold(if ball.dx == 1 { "•●" } else { "●•" });
            picture.sprite(at, BALL.pose(maze.tick / 8), Hue::HAZARD.piece('O')).captioned(caption);
        });
    }
}

/// Those at this keyboard go on top.
fn draw_runners(picture: &mut Picture, scene: &Scene<'_, Maze>) {
    let maze = scene.shown;
    let mut runners: Vec<_> = seated(maze).zip(&scene.confirmed.players).collect();
    runners.sort_by_key(|((seat, _), _)| scene.is_own(*seat));
    for ((seat, player), confirmed) in runners {
        let (mark, at) = (Theme::mark(seat), scene.eased(mover(seat, player)));
        let has_crashed =
            confirmed.last_crash.is_some_and(|crash| news_age(scene.confirmed, crash.tick).is_some());
        // The turn that is waiting shows at once, so that a key never seems to be ignored.
        let course = player.turns.first().copied().or(player.heading);
        let text = match course {
            _ if has_crashed => format!("{mark}*"),
            Some(way) => letter_and_arrow(mark, way),
            None => format!("{mark} "),
        };
        let caption = if scene.is_own(seat) || scene.cast.own.is_empty() {
            Text::badge(text)
        } else {
            Text::bold(text)
        };
        let came = player.heading.filter(|_| !player.stopped).map_or(Point::ZERO, step);
        let goes = course.filter(|&way| maze.arena.is_free(player.cell.next(way))).map_or(Point::ZERO, step);
        let stride = maze.tick / u32::from(maze.pace) * u32::from(!player.stopped);
        picture.drifting(gliding(maze, came, goes), |picture| {
            if scene.is_own(seat) {
                draw_pointer(picture, at - point(0.0, 1.2), Direction::Down, 0.45, Hue::TEXT);
            }
            let hue = Hue::of(seat).lit(if has_crashed { 7 } else { 0 });
            picture.sprite(at, RUNNER.pose(stride).marked(mark), hue.piece('@')).captioned(caption);
        });
    }
}

fn gliding(maze: &Maze, came: Point, goes: Point) -> Point {
    let pace = u32::from(maze.pace);
    glide(if maze.tick < pace { Point::ZERO } else { came }, goes, (maze.tick % pace) as f32 / pace as f32)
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
    Mover { id: seat.0.into(), at: centre(player.cell) }
}

fn centre(cell: Cell) -> Point {
    point(cell.x as f32 + 0.5, cell.y as f32 + 0.5)
}
