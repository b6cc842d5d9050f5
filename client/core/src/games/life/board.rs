//! The board on the screen: coloured pixels, or letters where there is no colour or no block to draw with.

use std::ops::Range;

use arcade_protocol::Seat;
use arcade_protocol::games::life::{Colony, Life, Mode, Owner, Pace, Player};
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::camera::Camera;
use super::controls::Action;
use crate::color::{Depth, Rgb};
use crate::games::Scene;
use crate::ui::paint::{Canvas, Ink, Look, Page, Theme};

const BLINK_FRAMES: u32 = 24;
/// Wild cells lean towards this, away from every player's colour.
const GREY: Rgb = Rgb::hex(0x8c8c94);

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
    look.ascii || look.depth == Depth::None
}

/// They show where there is more of the board, and pan there when clicked.
pub(super) fn arrows(camera: &Camera) -> impl Iterator<Item = (Position, char, Action)> {
    let area = camera.area();
    let along = |start: u16, length: u16, way: i32| start + (length.saturating_sub(1)) * (way + 1) as u16 / 2;
    let ways = [(-1, 0, '←'), (1, 0, '→'), (0, -1, '↑'), (0, 1, '↓')].into_iter();
    ways.filter(move |&(dx, dy, _)| !area.is_empty() && camera.can_pan(dx, dy)).map(move |(dx, dy, arrow)| {
        let at = Position::new(along(area.x, area.width, dx), along(area.y, area.height, dy));
        (at, arrow, Action::Pan(dx, dy))
    })
}

impl BoardPicture<'_> {
    pub(super) fn draw(&self, page: &mut Page<'_>) {
        let sights = self.sights();
        if is_lettered(page.look) {
            self.draw_letters(&sights, page);
        } else {
            self.draw_pixels(&sights, page);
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

    fn draw_pixels(&self, sights: &Sights, page: &mut Page<'_>) {
        let (area, theme) = (self.camera.area(), page.look.theme);
        let mut canvas = Canvas::plain(page.look, area);
        for (x, y) in (0..2 * area.height).flat_map(|y| (0..area.width).map(move |x| (x, y))) {
            let (columns, rows) = self.camera.cells(x..x + 1, y..y + 1);
            let is_shaded = self.camera.scale() >= 2.0 && (columns.start + rows.start) % 2 == 0;
            let sight = sights.strongest(columns, rows);
            let ink = match self.color(sight, page.look) {
                _ if sight == Sight::Outside => continue,
                color if sight >= Sight::Wild => Ink::solid(color, '#'),
                color if is_shaded && sight != Sight::Wall => Ink::faint(color.mix(theme.faint, 0.16), ' '),
                color => Ink::faint(color, ' '),
            };
            canvas.tile(x.into(), y.into(), 1.0, 1.0, ink);
        }
        canvas.finish(page.buffer);
    }

    fn color(&self, sight: Sight, look: &Look) -> Rgb {
        let theme = look.theme;
        match sight {
            // Sixteen colours have no tints, and the nearest to one would pass for a live cell.
            Sight::Guide(_) | Sight::Trace(_) if look.depth == Depth::Sixteen => theme.background,
            Sight::Preview(seat, true) if look.depth == Depth::Sixteen => theme.player(seat),
            Sight::Outside | Sight::Dead => theme.background,
            Sight::Guide(seat) => theme.background.mix(theme.player(seat), 0.14),
            Sight::Trace(seat) => {
                theme.background.mix(seat.map_or(theme.muted, |seat| theme.player(seat)), 0.17)
            }
            Sight::Wall if self.scene.shown.colony.board().area().wraps => theme.faint.mix(theme.good, 0.3),
            Sight::Wall => theme.faint,
            Sight::Wild => theme.muted.mix(GREY, 0.6),
            Sight::Owned(seat) => theme.player(seat),
            Sight::Preview(seat, true) => theme.player(seat).mix(theme.background, 0.45),
            Sight::Preview(_, false) => theme.danger.mix(theme.background, 0.3),
            Sight::Cursor { seat, on_life } => {
                theme.player(seat).mix(theme.text, if on_life { 0.9 } else { 0.6 })
            }
        }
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
                _ => self.color(sight, look).plain(),
            };
            write(page, at, self.letter(halves, x, look.ascii), style);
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
