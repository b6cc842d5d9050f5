//! A GIF in which each picture holds only the pixels that have changed.

use std::io;
use std::time::Duration;

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::MonoFont;
use embedded_graphics::mono_font::iso_8859_1::FONT_6X12;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{OriginDimensions, Point};
use ratatui::layout::Size;
use rustc_hash::FxHashMap;
use tiny_skia::Pixmap;

use super::Encoder;
use crate::color::Rgb;
use crate::ui::paint::{Frame, Raster, Surface, paint};
use crate::words::to_ascii;

/// The scores, and under them a field of 960×504 pixels.
const CELLS: Size = Size::new(160, 43);
const FONT: MonoFont<'static> = FONT_6X12;
const CELL: Size = Size::new(FONT.character_size.width as u16, FONT.character_size.height as u16);
const WIDTH: usize = (CELLS.width * CELL.width) as usize;
const HEIGHT: usize = (CELLS.height * CELL.height) as usize;
/// The index of a pixel that stays as it was.
const UNCHANGED: u8 = 0;
/// No colour is this.
const NOTHING: u32 = u32::MAX;
/// Together these keep ten seconds of the busiest game under 2 MB.
const BYTES_A_SECOND: f64 = 160_000.0;
const BYTES_AT_START: usize = 100_000;
const BYTES_A_STRIDE: usize = 25_000;
const LONGEST_STRIDE: usize = 12;

pub(super) struct Gif {
    raster: Raster,
    text: TextLayer,
    field: Pixmap,
    shown: Vec<u32>,
    file: gif::Encoder<Vec<u8>>,
    length: Duration,
}

/// The cells' pixels, which lie over the field's.
struct TextLayer(Vec<u32>);

impl Gif {
    pub(super) fn new() -> io::Result<Self> {
        let mut file =
            gif::Encoder::new(Vec::new(), WIDTH as u16, HEIGHT as u16, &[]).map_err(io::Error::other)?;
        file.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self {
            raster: Raster::new(CELL),
            text: TextLayer(vec![NOTHING; WIDTH * HEIGHT]),
            field: Pixmap::new(WIDTH as u32, HEIGHT as u32).ok_or(io::ErrorKind::OutOfMemory)?,
            shown: vec![NOTHING; WIDTH * HEIGHT],
            file,
            length: Duration::ZERO,
        })
    }

    /// Each with its place, in reading order.
    fn take_changes(&mut self) -> Vec<(usize, u32)> {
        let mut changes = Vec::new();
        let layers = self.text.0.iter().zip(self.field.data().as_chunks().0);
        for (place, ((&text, &pixel), shown)) in layers.zip(&mut self.shown).enumerate() {
            let color = if text == NOTHING { u32::from_be_bytes(pixel) >> 8 } else { text };
            if std::mem::replace(shown, color) != color {
                changes.push((place, color));
            }
        }
        changes
    }
}

impl Encoder for Gif {
    fn size(&self) -> Size {
        CELLS
    }

    /// Thirty pictures a second, and fewer for as long as the file is over its budget.
    fn stride(&self) -> usize {
        let budget = BYTES_AT_START + (self.length.as_secs_f64() * BYTES_A_SECOND) as usize;
        (2 + self.file.get_ref().len().saturating_sub(budget).div_ceil(BYTES_A_STRIDE)).min(LONGEST_STRIDE)
    }

    fn add(&mut self, frame: &mut Frame, (from, until): (Duration, Duration)) -> io::Result<()> {
        for drawing in frame.insets.iter().flat_map(|inset| inset.drawings(CELL)) {
            // Soft edges would cost a busy game a third of its pictures.
            paint(&drawing, drawing.origin, false, &mut self.field);
        }
        self.raster.show(&mut frame.cells, &mut self.text);
        self.length = until;
        // Rounding both ends keeps the whole to its real length.
        let delay = (until.as_millis() / 10 - from.as_millis() / 10) as u16;
        let patch = patch(&self.take_changes());
        self.file.write_frame(&gif::Frame { delay, ..patch }).map_err(io::Error::other)
    }

    fn finish(self: Box<Self>) -> io::Result<Vec<u8>> {
        self.file.into_inner().map_err(io::Error::other)
    }
}

/// The commonest colours are kept as they are, and the nearest of them stands in for any other.
fn patch(changes: &[(usize, u32)]) -> gif::Frame<'static> {
    let mut counts = FxHashMap::<u32, usize>::default();
    changes.chunk_by(|a, b| a.1 == b.1).for_each(|run| *counts.entry(run[0].1).or_default() += run.len());
    let mut colors = Vec::from_iter(counts.keys().copied());
    colors.sort_unstable_by_key(|color| (std::cmp::Reverse(counts[color]), *color));
    let palette = &colors[..colors.len().min(u8::MAX.into())];
    let nearest =
        |color| (1..=u8::MAX).zip(palette).min_by_key(|&(_, &kept)| Rgb::hex(kept).distance(Rgb::hex(color)));
    let indices: FxHashMap<_, _> =
        colors.iter().filter_map(|&color| Some((color, nearest(color)?.0))).collect();

    let span = |along: fn(usize) -> usize| {
        let places = changes.iter().map(|&(place, _)| along(place));
        places.clone().min().unwrap_or(0)..places.max().unwrap_or(0) + 1
    };
    let (columns, rows) = (span(|place| place % WIDTH), span(|place| place / WIDTH));
    let mut buffer = vec![UNCHANGED; columns.len() * rows.len()];
    for (place, color) in changes {
        buffer[(place / WIDTH - rows.start) * columns.len() + place % WIDTH - columns.start] = indices[color];
    }
    gif::Frame {
        left: columns.start as u16,
        top: rows.start as u16,
        width: columns.len() as u16,
        height: rows.len() as u16,
        buffer: buffer.into(),
        palette: Some(
            [0].iter().chain(palette).flat_map(|color| color.to_be_bytes().into_iter().skip(1)).collect(),
        ),
        transparent: Some(UNCHANGED),
        dispose: gif::DisposalMethod::Keep,
        ..gif::Frame::default()
    }
}

impl Surface for TextLayer {
    fn fill(&mut self, place: [u32; 4], color: u32) {
        let [left, top, right, bottom] = place.map(|edge| edge as usize);
        self.0.chunks_mut(WIDTH).take(bottom).skip(top).for_each(|row| row[left..right].fill(color));
    }

    fn clear(&mut self, place: [u32; 4]) {
        self.fill(place, NOTHING);
    }

    /// The font has Latin-1, and anything else gets its stand-in. The cell has just been filled.
    fn write(&mut self, letter: &str, [left, top, ..]: [u32; 4], color: u32) {
        let letter = letter
            .chars()
            .next()
            .map_or(' ', |first| if first <= '\u{ff}' { first } else { to_ascii(first) });
        let glyph = FONT.glyph_mapping.index(letter) as u32;
        let (size, across) = (FONT.character_size, FONT.image.size().width / FONT.character_size.width);
        let corner = (glyph % across * size.width, glyph / across * size.height);
        for (x, y) in (0..size.height).flat_map(|y| (0..size.width).map(move |x| (x, y))) {
            if FONT.image.pixel(Point::new((corner.0 + x) as i32, (corner.1 + y) as i32))
                == Some(BinaryColor::On)
            {
                self.0[(top + y) as usize * WIDTH + (left + x) as usize] = color;
            }
        }
    }
}
