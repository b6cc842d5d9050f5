//! Which part of the board is on the screen, and how large. A pixel is a column wide and half a row high.

use std::ops::Range;

use arcade_protocol::games::life::Spot;
use ratatui::layout::{Constraint, Position, Rect};

use crate::picture::Point;

/// Pixels to a cell. From 2 up they are even, so that a cell is whole characters.
const SCALES: [f32; 6] = [0.5, 1.0, 2.0, 4.0, 6.0, 8.0];
/// The cells kept in view beyond a moving cursor.
const LEAD: i32 = 4;

#[derive(Default)]
pub(super) struct Camera {
    room: Rect,
    size: i32,
    /// The scale at which the whole board shows.
    whole: f32,
    /// `None` until someone zooms.
    chosen: Option<f32>,
    /// The cell at the top left.
    corner: (i32, i32),
    followed: Option<Spot>,
    /// Whether it is drawn on a canvas, where a pointer is finer than a character.
    pub(super) is_exact: bool,
}

impl Camera {
    /// Fits a board of `size` to `room`. A board of a new size is seen afresh, from its middle.
    pub(super) fn frame(&mut self, room: Rect, size: usize, whole_characters: bool) {
        let (size, middle) = (size as i32, self.middle());
        let exact = f32::from(room.width.min(room.height.saturating_mul(2)).max(1)) / size as f32;
        let grain = if whole_characters && exact >= 2.0 { 2.0 } else { 1.0 };
        self.whole = if exact < 1.0 { exact } else { ((exact / grain).floor() * grain).min(8.0) };
        if size != self.size {
            *self = Self { room, size, whole: self.whole, ..Self::default() };
            self.centre((size / 2, size / 2));
        } else if room != self.room {
            self.room = room;
            self.centre(middle);
        }
    }

    /// Pixels to a cell. At first every cell has at least one, even if the board must then be panned.
    pub(super) fn scale(&self) -> f32 {
        self.chosen.unwrap_or(1.0).max(self.whole).max(0.001)
    }

    /// The characters that the board covers.
    pub(super) fn area(&self) -> Rect {
        let pixels = (self.size as f32 * self.scale()).round() as u16;
        self.room.centered(Constraint::Length(pixels), Constraint::Length(pixels.div_ceil(2)))
    }

    /// The columns and rows of the board under a block of pixels, counted from the corner of `area`.
    pub(super) fn cells(&self, columns: Range<u16>, rows: Range<u16>) -> (Range<usize>, Range<usize>) {
        let along = |pixels: Range<u16>, corner: i32| {
            let cell = |pixel: u16| corner as usize + (f32::from(pixel) / self.scale()) as usize;
            cell(pixels.start)..cell(pixels.end).max(cell(pixels.end - 1) + 1)
        };
        let (columns, rows) = (along(columns, self.corner.0), along(rows, self.corner.1));
        let on_board = |cells: Range<usize>| cells.start..cells.end.min(self.size as usize);
        (on_board(columns), on_board(rows))
    }

    /// The character that shows a place on the picture, whose unit is a cell.
    pub(super) fn character_at(&self, at: Point) -> Option<Position> {
        let (area, pixel) = (self.area(), at * self.scale());
        let (x, y) = (area.x.saturating_add(pixel.x as u16), area.y.saturating_add(pixel.y as u16 / 2));
        Some(Position::new(x, y))
            .filter(|&found| !self.is_exact && at.x.min(at.y) >= 0.0 && area.contains(found))
    }

    /// The cells that a pointer at that place could mean, in reading order.
    pub(super) fn under(&self, at: Point) -> Vec<Spot> {
        let (x, y) = (self.corner.0 + at.x.floor() as i32, self.corner.1 + at.y.floor() as i32);
        let Some(character) = self.character_at(at) else {
            let is_on_board = self.is_exact && x.min(y) >= 0 && x.max(y) < self.size;
            return Vec::from_iter(is_on_board.then_some(Spot { x: x as u8, y: y as u8 }));
        };
        let (x, y) = (character.x - self.area().x, 2 * (character.y - self.area().y));
        let (columns, rows) = self.cells(x..x + 1, y..y + 2);
        rows.flat_map(|y| columns.clone().map(move |x| Spot { x: x as u8, y: y as u8 })).collect()
    }

    /// The character at the top left of a cell, if it is in view.
    pub(super) fn locate(&self, cell: Spot) -> Option<Position> {
        let area = self.area();
        let pixel = |at: u8, corner: i32| {
            u16::try_from(i32::from(at) - corner).ok().map(|cells| (f32::from(cells) * self.scale()) as u16)
        };
        let (x, y) = (pixel(cell.x, self.corner.0)?, pixel(cell.y, self.corner.1)? / 2);
        Some(Position::new(area.x.saturating_add(x), area.y.saturating_add(y)))
            .filter(|&at| area.contains(at))
    }

    pub(super) fn is_cropped(&self) -> bool {
        self.scale() > self.whole
    }

    /// Whether there is more of the board out of view that way.
    pub(super) fn can_pan(&self, dx: i32, dy: i32) -> bool {
        self.held((self.corner.0 + dx, self.corner.1 + dy)) != self.corner
    }

    /// Moves a quarter of the view.
    pub(super) fn pan(&mut self, dx: i32, dy: i32) {
        let (columns, rows) = self.span();
        self.slide(dx * (columns / 4).max(1), dy * (rows / 4).max(1));
    }

    /// Moves by whole cells.
    pub(super) fn slide(&mut self, dx: i32, dy: i32) {
        self.corner = self.held((self.corner.0 + dx, self.corner.1 + dy));
    }

    /// Goes one step in or out. The cell `about` stays where it is on the screen, if it is in view.
    pub(super) fn zoom(&mut self, inwards: bool, about: Option<Spot>) {
        let (before, middle) = (self.scale(), self.middle());
        let anchor = about.and_then(|cell| Some((cell, self.locate(cell)?)));
        self.chosen = Some(match inwards {
            true => SCALES.into_iter().find(|&scale| scale > before).unwrap_or(before),
            false => SCALES.into_iter().rfind(|&scale| scale < before).unwrap_or(0.0),
        });
        let Some((cell, at)) = anchor else { return self.centre(middle) };
        let (area, scale) = (self.area(), self.scale());
        let corner = |cell: u8, pixels: u16| i32::from(cell) - (f32::from(pixels) / scale) as i32;
        let (x, y) = (at.x.saturating_sub(area.x), 2 * at.y.saturating_sub(area.y));
        self.corner = self.held((corner(cell.x, x), corner(cell.y, y)));
    }

    pub(super) fn show_whole(&mut self) {
        (self.chosen, self.corner) = (Some(0.0), (0, 0));
    }

    /// Keeps a cursor in view when it moves. The board never slides away under the mouse.
    pub(super) fn follow(&mut self, cursor: Spot, by_mouse: bool) {
        if self.followed.replace(cursor) == Some(cursor) || by_mouse {
            return;
        }
        let along = |corner: i32, at: u8, span: i32| {
            let lead = LEAD.min((span - 1) / 2);
            corner.min(i32::from(at) - lead).max(i32::from(at) + lead + 1 - span)
        };
        let (columns, rows) = self.span();
        self.corner =
            self.held((along(self.corner.0, cursor.x, columns), along(self.corner.1, cursor.y, rows)));
    }

    /// How many whole cells fit across and down.
    fn span(&self) -> (i32, i32) {
        let cells = |pixels: u32| ((pixels as f32 / self.scale() + 0.01) as i32).max(1);
        (cells(self.room.width.into()), cells(2 * u32::from(self.room.height)))
    }

    fn middle(&self) -> (i32, i32) {
        let (columns, rows) = self.span();
        (self.corner.0 + columns.min(self.size) / 2, self.corner.1 + rows.min(self.size) / 2)
    }

    fn centre(&mut self, (x, y): (i32, i32)) {
        let (columns, rows) = self.span();
        self.corner = self.held((x - columns / 2, y - rows / 2));
    }

    /// The nearest corner that keeps the view on the board.
    fn held(&self, (x, y): (i32, i32)) -> (i32, i32) {
        let (columns, rows) = self.span();
        (x.min(self.size - columns).max(0), y.min(self.size - rows).max(0))
    }
}
