//! The text in a picture, which is text however the rest is drawn.

use std::ops::Range;

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::buffer::Buffer;
use super::look::Look;
use super::scanline::round;
use crate::picture::{Hue, Point, Text, TextStyle};

/// `at` is its middle, in columns and rows of `area`, and it is moved in from the sides. Gives the columns that it took.
pub(super) fn write_label(
    buffer: &mut Buffer,
    area: Rect,
    at: Point,
    text: &Text,
    hue: Hue,
    look: &Look,
) -> Range<i32> {
    let columns = columns_of(&text.text, at.x);
    let left = columns.start.min(i32::from(area.width) - columns.len() as i32).max(0);
    if !(0.0..f32::from(area.height)).contains(&at.y) {
        return 0..0;
    }
    let (corner, room) =
        (Position::new(area.x + left as u16, area.y + at.y as u16), area.width - left as u16);
    left..left + i32::from(buffer.write(corner, room, &text.text, style_of(text.style, hue, look)))
}

pub(super) fn columns_of(text: &str, middle: f32) -> Range<i32> {
    let width = text.width() as i32;
    let left = round(middle - width as f32 / 2.0);
    left..left + width
}

pub(super) fn style_of(style: TextStyle, hue: Hue, look: &Look) -> Style {
    let color = look.palette.color(hue);
    match style {
        TextStyle::Plain => color.plain().not_bold().not_reversed(),
        TextStyle::Bold => color.bold().not_reversed(),
        // Reversed, so that it stays solid where there are no colours.
        TextStyle::Badge => color.bold().bg(look.theme.background.into()).reversed(),
    }
}
