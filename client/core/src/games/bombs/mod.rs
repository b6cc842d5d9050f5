//! The maze that bombs are laid in.

mod sprites;
#[cfg(test)]
mod tests;

use arcade_protocol::Seat;
use arcade_protocol::games::bombs::{
    Arena, Blast, Bomb, Bombs, FLAME_TICKS, Floor, Forecast, LOB_TICKS, Perk, RING_TICKS, Runner,
    THROW_TICKS, Twist,
};
use arcade_protocol::games::party::{Cell, Direction, Fall, Stage, seated};

use self::sprites::{BOMB, CRATE, RUNNER, SIGHTS};
use super::art::{CROSS, WARNING, draw_pointer, sprite_portrait};
use super::field::{self, FIELD, MIDDLE, RIM, backdrop, blinks};
use super::party::{self, Mishap, Standoff};
use super::{Mover, Scene, View, pickups};
use crate::events::{Cue, Tune};
use crate::input::{Hint, KeyNames, Steering};
use crate::picture::{Form, Hue, Picture, Point, Pose, Text, Turn, point};
use crate::ui::paint::Theme;
use crate::words::{Words, say};

/// The side of a cell, and where the first one starts, in the field's units.
const SIDE: f32 = 4.0;
const CORNER: Point = point(2.0, 4.0);
/// How long before it burns a cell is marked.
const MARK_TICKS: u16 = 60;
/// From here on, all who are left are pointed at.
const LAST_RUNNERS: usize = 2;

#[derive(Default)]
pub(super) struct BombsView {
    /// For those who are out, whether the walls had reached them by then.
    were_walled_in: [Option<bool>; Seat::MAX],
}

impl View for BombsView {
    type Game = Bombs;

    /// A tap is one cell.
    const STEERING: Steering = Steering::OneWay { stride: 3 };
    const FIRES: bool = true;
    const TUNE: Tune = Tune::Fuse;
    const COUNTS_DOWN_IN_MIDDLE: bool = true;

    fn follow(&mut self, scene: &Scene<'_, Bombs>) {
        let game = scene.confirmed;
        for (seat, runner) in seated(&game.runners) {
            let is_walled_in = || Arena::holds(runner.fell_at) && game.closes_in(runner.fell_at) == 0;
            let known = &mut self.were_walled_in[seat.index()];
            *known = game.bout.fall(seat).map(|_| known.unwrap_or_else(is_walled_in));
        }
    }

    fn picture(&self, scene: &Scene<'_, Bombs>) -> Picture {
        let (game, standoff) = (scene.shown, Standoff::of(scene, |bombs| &bombs.bout));
        let (mut picture, stage) = (backdrop(FIELD, scene.skins), scene.confirmed.bout.stage());
        draw_maze(&mut picture, game);
        if stage != Stage::Over {
            draw_marks(&mut picture, game);
            draw_pickups(&mut picture, game);
            game.bombs.iter().for_each(|bomb| draw_bomb(&mut picture, game, bomb));
            draw_blasts(&mut picture, scene);
        }
        let mut runners: Vec<_> = seated(&game.runners).collect();
        runners.sort_by_key(|(seat, _)| (standoff.is_in_sight(*seat), scene.is_own(*seat)));
        for (seat, runner) in runners {
            let at = scene.eased(mover(game, seat, runner));
            if standoff.is_in_sight(seat) {
                standoff.draw_help(&mut picture, seat, at, 0.8 * SIDE, point(0.75 * SIDE, -0.5 * SIDE));
                draw_runner(&mut picture, scene, seat, runner, at);
            } else if stage == Stage::Fight {
                draw_heckler(&mut picture, scene, seat, runner, at);
            }
            if standoff.is_introducing() {
                standoff.draw_name(&mut picture, seat, at - point(0.0, 0.75 * SIDE));
            } else if standoff.is_in_sight(seat) {
                scene.draw_nameplate(&mut picture, seat, at - point(0.0, 0.75 * SIDE));
            }
        }
        if stage != Stage::Over {
            draw_hidden_bombs(&mut picture, game);
        }
        let news = point(MIDDLE.x, 0.5);
        standoff.draw_news(&mut picture, news, "bombs-job", |seat, fall| {
            self.mishap(scene.confirmed, seat, fall)
        });
        picture
    }

    fn turn(_: &[Seat]) -> Turn {
        Turn::LeftDown
    }

    fn piece(seat: Seat) -> Picture {
        sprite_portrait(&RUNNER, seat)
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

    fn twist(game: &Bombs) -> Option<&'static str> {
        game.twist.map(Into::into)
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

impl BombsView {
    fn mishap(&self, game: &Bombs, seat: Seat, fall: Fall) -> Mishap {
        let cause = match fall.by {
            Some(_) => "bombs-own-bomb",
            None if self.were_walled_in[seat.index()] == Some(true) => "party-closing",
            None => "bombs-arena",
        };
        Mishap { at: game.runners.get(seat.index()).map_or(MIDDLE, |runner| centre(runner.fell_at)), cause }
    }
}

fn draw_maze(picture: &mut Picture, game: &Bombs) {
    field::draw_rim(picture, CORNER, FIELD - Point::all(2.0), 2.0, RIM);
    for cell in Arena::cells() {
        match game.floor(cell) {
            Floor::Free if game.is_on_hill(cell) => {
                _ = picture.add(centre(cell), square(), Hue::ELITE.dim(6).scenery('.'))
            }
            Floor::Free => {}
            Floor::Pillar if game.closes_in(cell) == 0 => _ = picture.add(centre(cell), square(), RIM),
            Floor::Pillar => _ = picture.add(centre(cell), Form::Tile(SIDE), Hue::FAINT.scenery('#')),
            Floor::Crate => _ = picture.sprite(centre(cell), CRATE.pose(0), Hue::TIMBER.dim(3).scenery('%')),
        }
    }
}

/// The cells that will burn, or be walled up.
fn draw_marks(picture: &mut Picture, game: &Bombs) {
    let forecast = Forecast::new(game);
    for cell in Arena::cells().filter(|&cell| game.floor(cell) == Floor::Free) {
        let (sprite, caption) = match forecast.burns_in(cell) {
            Some(ticks @ ..=MARK_TICKS) => {
                picture.add(
                    centre(cell),
                    square(),
                    Hue::HAZARD.dim(if ticks < MARK_TICKS / 2 { 6 } else { 8 }).wash(),
                );
                (&WARNING, "!!")
            }
            _ if game.closes_in(cell) <= RING_TICKS => (&CROSS, "××"),
            _ => continue,
        };
        picture.sprite(centre(cell), sprite.pose(0), Hue::HAZARD.scenery('!')).captioned(Text::bold(caption));
    }
}

fn draw_pickups(picture: &mut Picture, game: &Bombs) {
    for pickup in game.pickups.iter().filter(|pickup| game.floor(pickup.cell) == Floor::Free) {
        let sprite = match pickup.perk {
            Perk::Bomb => &pickups::BOMB,
            Perk::Reach => &pickups::REACH,
            Perk::Speed => &pickups::SPEED,
        };
        let plate = if pickup.claim.taken_by.is_empty() { Hue::FOE } else { Hue::FAINT };
        pickups::draw(picture, centre(pickup.cell), sprite, plate);
    }
}

/// It is iron, so that it is never taken for a runner, and only its spark is its owner's. It flashes before it goes.
fn draw_bomb(picture: &mut Picture, game: &Bombs, bomb: &Bomb) {
    let mut at = centre(bomb.cell);
    let thrower = bomb
        .owner
        .filter(|&seat| game.bout.is_standing(seat))
        .and_then(|seat| game.runners.get(seat.index()));
    if let Some(thrower) = thrower.filter(|_| bomb.lobbed) {
        at = at.towards(
            centre(thrower.at()),
            (f32::from(bomb.arming) / f32::from(THROW_TICKS)).min(1.0).powi(2),
        );
    } else if bomb.lobbed && bomb.arming > 0 {
        let left = f32::from(bomb.arming) / f32::from(LOB_TICKS);
        at.y += (rim_beside(at.y) - at.y) * left * left.min(1.0);
    }
    let iron = match bomb.fuse {
        ..44 if blinks(game.bout.clock.into()) => Hue::TEXT,
        _ => Hue::MUTED.dim(if bomb.arming > 0 { 3 } else { 1 }),
    };
    picture.sprite(
        at,
        Pose { lamp: hue_of(bomb.owner), ..BOMB.pose((bomb.fuse / 12).into()) },
        iron.solid('@'),
    );
}

/// Where one is going to land, and where a runner is standing on one.
fn draw_hidden_bombs(picture: &mut Picture, game: &Bombs) {
    let is_covered = |cell| game.bout.standing().any(|seat| game.runners[seat.index()].at() == cell);
    for bomb in game.bombs.iter().filter(|bomb| (bomb.lobbed && bomb.arming > 0) || is_covered(bomb.cell)) {
        picture.sprite(centre(bomb.cell), SIGHTS.pose(0), Hue::HAZARD.lit(1).solid('+'));
    }
}

/// Red, with a white heart that thins as it dies. Only the middle of each is its owner's, unless it is a
/// teammate's and cannot hurt.
fn draw_blasts(picture: &mut Picture, scene: &Scene<'_, Bombs>) {
    let blasts = &scene.shown.blasts;
    let (harmless, harmful): (Vec<&Blast>, Vec<_>) = blasts
        .iter()
        .partition(|blast| scene.cast.all_own(|seat| scene.shown.bout.spares(seat, blast.owner)));
    let mut draw_arms = |blast: &Blast, width: f32, hue: Hue| {
        let [up, down, left, right] = blast.arms.map(|cells| SIDE * f32::from(cells));
        for (back, forth) in [(point(left, 0.0), point(right, 0.0)), (point(0.0, up), point(0.0, down))] {
            let arm = Form::Slab { size: back + forth + Point::all(width), rounding: 0.36 * width };
            picture.add(centre(blast.cell) + (forth - back) * 0.5, arm, hue.solid('*'));
        }
    };
    harmless.iter().for_each(|blast| draw_arms(blast, SIDE / 2.0, hue_of(blast.owner).dim(3)));
    harmful.iter().for_each(|blast| draw_arms(blast, SIDE, Hue::HAZARD));
    for blast in harmful {
        draw_arms(
            blast,
            [2.0, 1.4, 0.7][usize::from(blast.age.min(FLAME_TICKS - 1) / (FLAME_TICKS / 3))],
            Hue::TEXT,
        );
    }
    blasts.iter().for_each(|blast| _ = picture.disc(centre(blast.cell), 2.0, hue_of(blast.owner).solid('*')));
}

fn draw_runner(picture: &mut Picture, scene: &Scene<'_, Bombs>, seat: Seat, runner: &Runner, at: Point) {
    let (hue, frame) = (Hue::of(seat), u32::from(runner.arrives_in > runner.pace / 2));
    let is_among_last =
        scene.confirmed.bout.standing().count() <= LAST_RUNNERS && scene.shown.runners.len() > LAST_RUNNERS;
    picture.disc(at, if is_among_last { 8.0 } else { 5.6 }, hue.glow());
    picture.sprite(at, RUNNER.pose(frame).marked(Theme::mark(seat)), hue.piece('#'));
    if scene.is_own(seat) && scene.shown.twist == Some(Twist::Throw) {
        let landing = centre(scene.shown.landing(runner.at(), runner.heading));
        picture.sprite(landing, SIGHTS.pose(0), hue.dim(4).scenery('+'));
    }
    if scene.is_own(seat) || is_among_last {
        let pointer = if scene.is_own(seat) { Hue::TEXT } else { hue };
        draw_pointer(picture, at - point(0.0, 0.78 * SIDE), Direction::Down, 1.0, pointer);
    }
}

/// Someone who is out sits on the rim, in line with their aim, and is dim while they reload.
fn draw_heckler(picture: &mut Picture, scene: &Scene<'_, Bombs>, seat: Seat, aim: &Runner, at: Point) {
    let ink = if aim.reload == 0 { Hue::of(seat).solid(' ') } else { Hue::of(seat).dim(4).scenery(' ') };
    picture.add(point(at.x, rim_beside(at.y)), Form::Tag(Theme::mark(seat).into()), ink);
    if scene.is_own(seat) {
        picture.sprite(at, SIGHTS.pose(0), Hue::of(seat).piece('+'));
    }
}

fn square() -> Form {
    Form::Slab { size: Point::all(SIDE), rounding: 0.0 }
}

fn hue_of(owner: Option<Seat>) -> Hue {
    owner.map_or(Hue::TEXT, Hue::of)
}

/// The top or the bottom one, whichever is nearer.
fn rim_beside(y: f32) -> f32 {
    if y < MIDDLE.y + SIDE { CORNER.y - 1.0 } else { FIELD.y - 1.0 }
}

/// Each round has new runners, so that they are not seen to glide home.
fn mover(game: &Bombs, seat: Seat, runner: &Runner) -> Mover {
    let left = (f32::from(runner.arrives_in) / f32::from(runner.pace.max(1))).min(1.0);
    let id = u32::from(game.bout.round) << 8 | u32::from(seat.0);
    Mover { id, at: centre(runner.cell).towards(centre(runner.from), left) }
}

fn centre(cell: Cell) -> Point {
    CORNER + point(cell.x as f32 + 0.5, cell.y as f32 + 0.5) * SIDE
}
