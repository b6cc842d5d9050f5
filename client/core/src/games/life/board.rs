//! The board on the screen: coloured squares, or letters where there is no colour or no block to draw with.

use std::ops::Range;

use arcade_protocol::Seat;
use arcade_protocol::games::life::{Colony, Life, Mode, Owner, Pace, Player};
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::camera::Camera;
use super::tools::Tool;
use crate::abilities::Blocks;
use crate::color::Depth;
use crate::games::Scene;
use crate::picture::{Board, Form, Hue, Ink, Picture};
use crate::ui::paint::{Look, Page, Theme, Viewport};

const BLINK_FRAMES: u32 = 24;

pub(super) struct BoardPicture<'a> {
    pub(super) scene: &'a Scene<'a, Life>,
    pub(super) players: &'a [Player],
    pub(super) camera: &'a Camera,
    /// An earlier generation. While the board runs, its cells leave a trace.
    pub(super) before: &'a Colony,
    /// Cells that the mouse has just brought to life or wiped.
    pub(super) drawn: Vec<((usize, usize), bool)>,
}

/// What a cell shows. Where several cells share a pixel, the last of these wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sight {
    Outside,
    Dead,
    /// Dead, and in line with one's own cursor.
    Guide(Seat),
    /// Alive a moment ago, with whose it was.
    Trace(Option<Seat>),
    Wall,
    Wild,
    Owned(Seat),
    /// Where a stamp would put a cell, and whether the budget allows it.
    Preview(Seat, bool),
    Cursor {
        seat: Seat,
        on_life: bool,
    },
}

/// A `Sight` for each cell, in reading order.
struct Sights {
    size: usize,
    cells: Vec<Sight>,
}

pub(super) fn is_lettered(look: &Look) -> bool {
    look.blocks == Blocks::Ascii || look.depth == Depth::None
}

/// They show where there is more of the board, and pan there when clicked.
pub(super) fn arrows(camera: &Camera) -> impl Iterator<Item = (Position, char, Tool)> {
    let area = camera.area();
    let along = |start: u16, length: u16, way: i32| start + (length.saturating_sub(1)) * (way + 1) as u16 / 2;
    let ways = [(Tool::PanLeft, '←'), (Tool::PanRight, '→'), (Tool::PanUp, '↑'), (Tool::PanDown, '↓')];
    ways.into_iter().filter_map(move |(pan, arrow)| {
        let (dx, dy) = pan.way().filter(|&(dx, dy)| !area.is_empty() && camera.can_pan(dx, dy))?;
        let at = Position::new(along(area.x, area.width, dx), along(area.y, area.height, dy));
        Some((at, arrow, pan))
    })
}

impl BoardPicture<'_> {
    /// The cells that are in view, a unit to each.
    pub(super) fn picture(&self) -> Picture {
        let (sights, area) = (self.sights(), self.camera.area());
        let (columns, rows) = self.camera.cells(0..area.width.max(1), 0..2 * area.height.max(1));
        let is_large = self.camera.scale() >= 2.0;
        let square = |x: usize, y: usize| match sights.cells[y * sights.size + x] {
            Sight::Dead if is_large && (x + y).is_multiple_of(2) => Some(Hue::SURFACE.dim(5).wash()),
            sight => self.ink(sight),
        };
        let squares = rows.flat_map(|y| columns.clone().map(move |x| (x, y))).map(|(x, y)| square(x, y));
        let board = Board { columns: columns.len(), squares: squares.collect() };
        let mut picture = Picture::new(board.size());
        picture.add(board.size() * 0.5, Form::Board(board), Hue::TEXT.solid('#'));
        picture
    }

    pub(super) fn present(&self, picture: Picture, page: &mut Page<'_>) {
        if is_lettered(page.look) {
            self.draw_letters(&self.sights(), page);
        } else {
            page.picture_in(Viewport::of_half_blocks(self.camera.area(), self.camera.scale()), picture);
            self.label_cursors(page);
        }
        let style = page.look.theme.accent.bold().bg(page.look.theme.surface.into());
        arrows(self.camera).for_each(|(at, arrow, _)| write(page, at, arrow, style));
    }

    fn sights(&self) -> Sights {
        let (life, own) = (self.scene.shown, self.scene.cast.own);
        let (board, size) = (life.colony.board(), life.colony.board().size());
        let ring = |area: Range<usize>| area.start - 1..=area.end;
        let in_line = |x, y| {
            let cursor = |seat: &Seat| self.players.get(seat.index()).map(|player| player.cursor.into());
            own.iter().copied().find(|seat| cursor(seat).is_some_and(|(cx, cy)| cx == x || cy == y))
        };
        let has_traces = life.pace == Pace::Running && self.before.generation() < life.colony.generation();
        let dead = |x, y| match self.before.owner(x, y).filter(|_| has_traces) {
            Some(Owner::Player(seat)) => Sight::Trace(Some(seat)),
            Some(Owner::Wild) => Sight::Trace(None),
            None => in_line(x, y).map_or(Sight::Dead, Sight::Guide),
        };
        let sight = |(x, y)| match life.colony.owner(x, y) {
            Some(Owner::Player(seat)) => Sight::Owned(seat),
            Some(Owner::Wild) => Sight::Wild,
            None if board.is_habitable(x, y) => dead(x, y),
            None if ring(board.columns()).contains(&x) && ring(board.rows()).contains(&y) => Sight::Wall,
            None => Sight::Outside,
        };
        let mut sights =
            Sights { size, cells: (0..size * size).map(|at| sight((at % size, at / size))).collect() };

        for &(cell, alive) in self.drawn.iter().filter(|((x, y), _)| board.is_habitable(*x, *y)) {
            sights.put(cell, own.first().filter(|_| alive).map_or(Sight::Dead, |&seat| Sight::Owned(seat)));
        }
        for (seat, player) in self.cursors() {
            if let Some(stamp) = player.brush.stamp.filter(|_| self.scene.is_own(seat)) {
                let cells = stamp.cells(player.brush.facing, player.cursor, board);
                let cost = cells.iter().filter(|&&(x, y)| !board.is_alive(x, y)).count();
                let affordable = life.mode == Mode::Sandbox || cost <= player.budget.into();
                cells.into_iter().for_each(|cell| sights.put(cell, Sight::Preview(seat, affordable)));
            }
            // One's own cursor blinks on a live cell, so that the cell's colour can be seen too.
            let (x, y) = player.cursor.into();
            let on_life = board.is_alive(x, y);
            if !(on_life && self.scene.is_own(seat) && self.scene.cast.frame / BLINK_FRAMES % 3 == 2) {
                sights.put((x, y), Sight::Cursor { seat, on_life });
            }
        }
        sights
    }

    /// The players who are there.
    fn cursors(&self) -> impl Iterator<Item = (Seat, &Player)> {
        Seat::all(Seat::MAX).zip(self.players).filter(|(seat, _)| self.scene.name(*seat).is_some())
    }

    fn ink(&self, sight: Sight) -> Option<Ink> {
        Some(match sight {
            Sight::Outside | Sight::Dead => return None,
            Sight::Guide(seat) => Hue::of(seat).dim(9).wash(),
            Sight::Trace(seat) => seat.map_or(Hue::MUTED, Hue::of).dim(8).wash(),
            Sight::Wall if self.scene.shown.colony.board().area().wraps => Hue::FOE.dim(4).scenery('%'),
            Sight::Wall => Hue::FAINT.scenery('%'),
            Sight::Wild => Hue::MUTED.dim(1).solid('#'),
            Sight::Owned(seat) => Hue::of(seat).solid('#'),
            Sight::Preview(seat, true) => Hue::of(seat).dim(4).piece('+'),
            Sight::Preview(_, false) => Hue::DANGER.dim(3).piece('x'),
            Sight::Cursor { seat, on_life } => Hue::of(seat).lit(if on_life { 9 } else { 7 }).piece('@'),
        })
    }

    /// Puts each player's letter beside their cursor, unless they are the only one at this keyboard.
    fn label_cursors(&self, page: &mut Page<'_>) {
        let (area, theme) = (self.camera.area(), page.look.theme);
        for (seat, player) in self.cursors().filter(|(seat, _)| self.scene.cast.own != [*seat]) {
            let Some(at) = self.camera.locate(player.cursor) else { continue };
            let beside = Position::new(at.x + (self.camera.scale() as u16).max(1), at.y.saturating_sub(1));
            let label = Rect::new(beside.x.min(area.right() - 1), beside.y.max(area.y), 1, 1);
            let style = theme.background.plain().bg(theme.player(seat).into());
            write(page, label.as_position(), Theme::mark(seat), style);
        }
    }

    fn draw_letters(&self, sights: &Sights, page: &mut Page<'_>) {
        let (area, look) = (self.camera.area(), page.look);
        for at in area.positions() {
            let (x, y) = (at.x - area.x, 2 * (at.y - area.y));
            let halves = [y, y + 1].map(|y| {
                let (columns, rows) = self.camera.cells(x..x + 1, y..y + 1);
                sights.strongest(columns, rows)
            });
            let sight = halves[0].max(halves[1]);
            let style = match sight {
                Sight::Cursor { seat, .. } => look.theme.player(seat).bold().reversed(),
                Sight::Preview(seat, true) => look.theme.player(seat).plain(),
                Sight::Dead | Sight::Guide(_) | Sight::Wall => look.theme.muted.plain(),
                _ => look.palette.color(self.ink(sight).map_or(Hue::BACKGROUND, |ink| ink.hue)).plain(),
            };
            write(page, at, self.letter(halves, x, look.blocks == Blocks::Ascii), style);
        }
    }

    /// A character holds two cells at the smallest scales, so most things have a mark for the upper
    /// one, for the lower one and for both.
    fn letter(&self, [upper, lower]: [Sight; 2], column: u16, ascii: bool) -> char {
        let (sight, scale) = (upper.max(lower), self.camera.scale() as u16);
        let is_lit = |half: Sight| half >= sight.min(Sight::Wild);
        let half = |[top, bottom, both]: [char; 3]| match (is_lit(upper), is_lit(lower)) {
            (true, true) => both,
            (true, false) => top,
            (false, _) => bottom,
        };
        let (is_large, is_first) = (scale >= 2, column.is_multiple_of(scale.max(1)));
        match sight {
            Sight::Guide(_) if is_large && is_first => '.',
            Sight::Outside | Sight::Dead | Sight::Guide(_) | Sight::Trace(_) => ' ',
            Sight::Wall if ascii => '%',
            Sight::Wall => '░',
            Sight::Wild if is_large => ['(', ')'][usize::from(column % 2)],
            Sight::Wild => half(['\'', '.', ':']),
            Sight::Owned(seat) if self.scene.cast.own == [seat] => {
                half(if ascii { ['"', 'o', '#'] } else { ['▀', '▄', '█'] })
            }
            Sight::Owned(seat) => {
                let (capital, small) = (Theme::mark(seat), Theme::mark(seat).to_ascii_lowercase());
                half([small, small, capital])
            }
            Sight::Preview(_, true) => '+',
            Sight::Preview(_, false) => 'x',
            Sight::Cursor { seat, .. } if self.scene.cast.own == [seat] => '@',
            Sight::Cursor { seat, .. } => Theme::mark(seat),
        }
    }
}

impl Sights {
    /// Does nothing off the board, where a cursor can be while a board of a new size is on its way.
    fn put(&mut self, (x, y): (usize, usize), sight: Sight) {
        if x.max(y) < self.size {
            self.cells[y * self.size + x] = sight;
        }
    }

    /// What stands for a block of cells. Of several players, the one with most cells there is shown.
    fn strongest(&self, columns: Range<usize>, rows: Range<usize>) -> Sight {
        let block = rows.flat_map(|y| columns.clone().map(move |x| self.cells[y * self.size + x]));
        match block.clone().max().unwrap_or(Sight::Outside) {
            any @ Sight::Owned(_) => {
                let owned = block.clone().filter(|sight| matches!(sight, Sight::Owned(_)));
                owned
                    .max_by_key(|&sight| block.clone().filter(|&other| other == sight).count())
                    .unwrap_or(any)
            }
            sight => sight,
        }
    }
}

fn write(page: &mut Page<'_>, at: Position, letter: char, style: Style) {
    if let Some(cell) = page.buffer.cell_mut(at) {
        cell.set_char(letter).set_style(style);
    }
}
