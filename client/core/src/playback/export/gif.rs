//! A GIF in which each picture holds only the cells that have changed.

use std::io;
use std::time::Duration;

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::MonoFont;
use embedded_graphics::mono_font::iso_8859_1::FONT_6X12;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{OriginDimensions, Point};
use ratatui::layout::Size;

use super::Encoder;
use crate::color::Rgb;
use crate::ui::paint::{Frame, Grid, Raster, Surface, to_ascii};

/// The scores, and a field at twice its smallest size, from which games have their large sprites.
const CELLS: Size = Size::new(160, 43);
const FONT: MonoFont<'static> = FONT_6X12;
const CELL: Size = Size::new(FONT.character_size.width as u16, FONT.character_size.height as u16);
const WIDTH: usize = (CELLS.width * CELL.width) as usize;
const HEIGHT: usize = (CELLS.height * CELL.height) as usize;
/// The index of a pixel that stays as it was.
const UNCHANGED: u8 = 0;
/// Together these keep ten seconds of the busiest game under 2 MB.
const BYTES_A_SECOND: f64 = 160_000.0;
const BYTES_AT_START: usize = 100_000;
const BYTES_A_STRIDE: usize = 25_000;
const LONGEST_STRIDE: usize = 12;

pub(super) struct Gif {
    raster: Raster,
    patch: Patch,
    file: gif::Encoder<Vec<u8>>,
    length: Duration,
}

/// What has been painted since the last picture.
struct Patch {
    pixels: Vec<u8>,
    /// From index 1.
    palette: Vec<u32>,
    /// Left, top, right and bottom.
    bounds: Option<[usize; 4]>,
}

impl Gif {
    pub(super) fn new() -> io::Result<Self> {
        let mut file =
            gif::Encoder::new(Vec::new(), WIDTH as u16, HEIGHT as u16, &[]).map_err(io::Error::other)?;
        file.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let patch = Patch { pixels: vec![UNCHANGED; WIDTH * HEIGHT], palette: Vec::new(), bounds: None };
        Ok(Self { raster: Raster::new(Grid::of_cells(CELLS, CELL)), patch, file, length: Duration::ZERO })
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
        self.raster.show(&mut frame.cells, &mut self.patch);
        self.length = until;
        // Rounding both ends keeps the whole to its real length.
        let delay = (until.as_millis() / 10 - from.as_millis() / 10) as u16;
        self.file.write_frame(&gif::Frame { delay, ..self.patch.take() }).map_err(io::Error::other)
    }

    fn finish(self: Box<Self>) -> io::Result<Vec<u8>> {
        self.file.into_inner().map_err(io::Error::other)
    }
}

impl Patch {
    fn take(&mut self) -> gif::Frame<'static> {
        let [left, top, right, bottom] = self.bounds.take().unwrap_or([0, 0, 1, 1]);
        let mut buffer = Vec::with_capacity((right - left) * (bottom - top));
        for row in self.pixels.chunks_mut(WIDTH).take(bottom).skip(top) {
            buffer.extend_from_slice(&row[left..right]);
            row[left..right].fill(UNCHANGED);
        }
        let colors = std::iter::once(0).chain(self.palette.drain(..));
        gif::Frame {
            left: left as u16,
            top: top as u16,
            width: (right - left) as u16,
            height: (bottom - top) as u16,
            buffer: buffer.into(),
            palette: Some(colors.flat_map(|color: u32| color.to_be_bytes().into_iter().skip(1)).collect()),
            transparent: Some(UNCHANGED),
            dispose: gif::DisposalMethod::Keep,
            ..gif::Frame::default()
        }
    }

    /// Once the palette is full, the nearest colour in it stands in.
    fn index(&mut self, color: u32) -> u8 {
        if !self.palette.contains(&color) && self.palette.len() < usize::from(u8::MAX) {
            self.palette.push(color);
        }
        let exact = self.palette.iter().position(|&known| known == color);
        let nearest =
            || (0..self.palette.len()).min_by_key(|&at| Rgb::hex(self.palette[at]).distance(Rgb::hex(color)));
        1 + exact.or_else(nearest).unwrap_or(0) as u8
    }
}

impl Surface for Patch {
    fn fill(&mut self, place: [u32; 4], color: u32) {
        let ([left, top, right, bottom], index) = (place.map(|edge| edge as usize), self.index(color));
        self.pixels.chunks_mut(WIDTH).take(bottom).skip(top).for_each(|row| row[left..right].fill(index));
        let [a, b, c, d] = self.bounds.unwrap_or([left, top, right, bottom]);
        self.bounds = Some([a.min(left), b.min(top), c.max(right), d.max(bottom)]);
    }

    /// The font has Latin-1, and anything else gets its stand-in. The cell has just been filled.
    fn write(&mut self, letter: &str, [left, top, ..]: [u32; 4], color: u32, _: u32, _: bool) {
        let letter = letter
            .chars()
            .next()
            .map_or(' ', |first| if first <= '\u{ff}' { first } else { to_ascii(first) });
        let (glyph, index) = (FONT.glyph_mapping.index(letter) as u32, self.index(color));
        let (size, across) = (FONT.character_size, FONT.image.size().width / FONT.character_size.width);
        let corner = (glyph % across * size.width, glyph / across * size.height);
        for (x, y) in (0..size.height).flat_map(|y| (0..size.width).map(move |x| (x, y))) {
            if FONT.image.pixel(Point::new((corner.0 + x) as i32, (corner.1 + y) as i32))
                == Some(BinaryColor::On)
            {
                self.pixels[(top + y) as usize * WIDTH + (left + x) as usize] = index;
            }
        }
    }
}
