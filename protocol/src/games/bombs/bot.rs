//! The computer's runner. It dithers, is slow to notice other people's bombs, and now and then walls itself in.

use std::collections::VecDeque;

use super::bomb::{FUSE_TICKS, TRIGGER_TICKS};
use super::{Bomb, Bombs, Floor, Forecast, HEIGHT, RING_TICKS, Runner, Twist, WIDTH};
use crate::games::party::{Cell, Direction, Grid, Whim};
use crate::{Buttons, Level, Seat};

/// A bot that is standing thinks this often, and on the same tick as the others, which spares snapshots.
const DECISION_TICKS: u16 = 6;

/// A cell that can be reached without being burnt.
#[derive(Clone, Copy)]
struct Route {
    cell: Cell,
    steps: u16,
    first: Option<Direction>,
}

pub(super) fn buttons(game: &Bombs, seat: Seat, level: Level) -> Buttons {
    let Some(runner) = game.runners.get(seat.index()) else { return Buttons::NONE };
    if runner.arrives_in > 1 || (runner.arrives_in == 0 && !game.bout.clock.is_multiple_of(DECISION_TICKS)) {
        return runner.held;
    }
    let whim = Whim::of(game.bout.luck, seat);
    if whim.and(game.bout.clock).happens(level.pick(450, 250, 40)) {
        return Buttons::NONE;
    }
    let buttons = if game.bout.is_standing(seat) {
        run(game, seat, runner, level, whim)
    } else {
        heckle(game, seat, runner)
    };
    // Only a new press lays a bomb.
    buttons.without(runner.held & Buttons::FIRE)
}

fn run(game: &Bombs, seat: Seat, runner: &Runner, level: Level, whim: Whim) -> Buttons {
    let is_noticed = |bomb: &&Bomb| {
        let whim = whim.and(bomb.cell.x).and(bomb.cell.y);
        let ticks =
            if whim.happens(level.pick(300, 130, 40)) { FUSE_TICKS - 20 } else { level.pick(45, 25, 10) };
        bomb.owner == Some(seat) || bomb.fuse <= FUSE_TICKS - ticks || bomb.fuse > FUSE_TICKS
    };
    let mut known: Vec<_> = game.bombs.iter().filter(is_noticed).copied().collect();
    let forecast = Forecast::of(game, known.clone());
    let is_calm = forecast.burns_in(runner.cell).is_none_or(|ticks| ticks > 100);
    let next = game.next_bomb(seat, runner);
    if is_calm && game.can_lay(seat, runner) && worth_of_bomb(game, seat, next.cell) > 0 {
        known.push(next);
        let after = Forecast::of(game, known);
        let refuge = routes(game, seat, &after).find(|route| is_refuge(game, &after, route.cell));
        let refuge = refuge.filter(|route| route.steps <= level.pick(4, 5, 6));
        if refuge.is_some() || whim.and(game.bout.clock).and(1).happens(level.pick(12, 3, 0)) {
            return Buttons::FIRE | press(refuge);
        }
    }
    let merit = |route: &Route| {
        let cell = route.cell;
        let has_pickup =
            game.pickups.iter().any(|pickup| pickup.cell == cell && pickup.claim.taken_by.is_empty());
        let fancy = whim.and(game.bout.clock / 90).and(cell.x).and(cell.y).within(5);
        // Near enough to threaten a rival, but not so near as to share their fate.
        let gap = rivals(game, seat).map(|rival| rival.distance(cell)).min().unwrap_or(2);
        let safety = i32::from(game.closes_in(cell).min(2 * RING_TICKS)) / 4;
        i32::from(has_pickup) * level.pick(12, 24, 36)
            + 4 * worth_of_bomb(game, seat, cell).min(3)
            + i32::from(game.is_on_hill(cell)) * level.pick(8, 16, 24)
            + fancy
            + safety
            - if gap < 2 { 12 - 6 * gap } else { gap - 2 }
            - 3 * i32::from(route.steps)
    };
    let nearby = routes(game, seat, &forecast).take_while(|route| route.steps <= 9);
    let best = nearby.max_by_key(|route| match forecast.burns_in(route.cell) {
        None => (u16::MAX, merit(route)),
        Some(ticks) => (ticks, 0),
    });
    press(best) | Buttons::FIRE.when(should_set_off(game, seat, runner, level))
}

/// Once clear of it: at once if it is for a crate or the bot is easy, and otherwise when a rival is in its way.
fn should_set_off(game: &Bombs, seat: Seat, runner: &Runner, level: Level) -> bool {
    let waiting = game.bombs.iter().filter(|bomb| bomb.owner == Some(seat) && bomb.fuse > TRIGGER_TICKS);
    waiting.filter(|_| game.twist == Some(Twist::Remote)).map(|bomb| bomb.blast(|cell| game.floor(cell))).any(
        |blast| {
            let has_mark = level == Level::Easy
                || blast.cells().any(|cell| game.floor(cell) == Floor::Crate)
                || rivals(game, seat).any(|rival| blast.covers(rival));
            has_mark && !blast.covers(runner.cell)
        },
    )
}

/// Aims at the leader, or else at the nearest rival.
fn heckle(game: &Bombs, seat: Seat, aim: &Runner) -> Buttons {
    let marks =
        game.bout.rivals(seat).map(|rival| (!game.bout.leads(rival), game.runners[rival.index()].at()));
    match marks.min_by_key(|&(follows, cell)| (follows, cell.distance(aim.cell))).map(|(_, cell)| cell) {
        Some(prey) if aim.reload == 0 && prey.distance(aim.cell) <= 1 && game.is_open(seat, aim.cell) => {
            Buttons::FIRE
        }
        Some(prey) if aim.reload < 60 && prey.x != aim.cell.x => Buttons::towards(prey.x - aim.cell.x, 0),
        Some(prey) if aim.reload < 60 => Buttons::towards(0, prey.y - aim.cell.y),
        _ => Buttons::NONE,
    }
}

fn press(route: Option<Route>) -> Buttons {
    route.and_then(|route| route.first).map_or(Buttons::NONE, Direction::button)
}

fn rivals(game: &Bombs, seat: Seat) -> impl Iterator<Item = Cell> {
    game.bout.rivals(seat).map(|rival| game.runners[rival.index()].at())
}

/// One for each crate that a bomb in `cell` would break, and two for each rival nearby.
fn worth_of_bomb(game: &Bombs, seat: Seat, cell: Cell) -> i32 {
    let reach = game.runners[seat.index()].reach;
    let first_hit = |way| {
        cell.ray(way).take(reach.into()).map(|cell| game.floor(cell)).find(|&floor| floor != Floor::Free)
    };
    let crates = Direction::ALL.into_iter().filter(|&way| first_hit(way) == Some(Floor::Crate)).count();
    (crates + 2 * rivals(game, seat).filter(|rival| rival.distance(cell) <= 2).count()) as i32
}

fn is_refuge(game: &Bombs, forecast: &Forecast, cell: Cell) -> bool {
    forecast.burns_in(cell).is_none() && game.closes_in(cell) > RING_TICKS + u16::from(FUSE_TICKS)
}

/// The nearest first.
fn routes(game: &Bombs, seat: Seat, forecast: &Forecast) -> impl Iterator<Item = Route> {
    let runner = &game.runners[seat.index()];
    let (mut seen, pace) = (Grid::<bool, WIDTH, HEIGHT>::filled(false), u16::from(runner.pace));
    let mut frontier = VecDeque::from([Route { cell: runner.cell, steps: 0, first: None }]);
    seen.set(runner.cell, true);
    std::iter::from_fn(move || {
        let route = frontier.pop_front()?;
        let (enters, leaves) = (route.steps * pace, (route.steps + 2) * pace);
        for way in Direction::ALL {
            let cell = route.cell.next(way);
            let is_new = seen.get(cell) == Some(false);
            if is_new
                && game.is_open(seat, cell)
                && forecast.is_clear(cell, enters, leaves)
                && game.closes_in(cell) > leaves
            {
                seen.set(cell, true);
                frontier.push_back(Route { cell, steps: route.steps + 1, first: route.first.or(Some(way)) });
            }
        }
        Some(route)
    })
}
