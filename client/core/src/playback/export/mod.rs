//! A stretch of a replay as a file that anyone can play.

mod cast;
mod gif;

use std::io;
use std::ops::RangeInclusive;
use std::time::Duration;

use arcade_protocol::TICK;
use ratatui::layout::{Rect, Size};

use super::Reel;
use crate::abilities::Blocks;
use crate::color::Depth;
use crate::events::Glyphs;
use crate::ui::paint::{Frame, Look, Page, Pixels, limit_to};
use crate::ui::widgets::{Scoreline, take_rows};
use crate::words::Words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
    Gif,
    /// asciinema's format, version 2.
    Cast,
}

/// It is made a picture at a time, so that a driver can show progress and stay responsive.
pub struct Export {
    reel: Reel,
    look: Look,
    stretch: RangeInclusive<usize>,
    next: usize,
    frame: Frame,
    scoreline: Scoreline,
    encoder: Box<dyn Encoder>,
}

trait Encoder: Send {
    /// In cells.
    fn size(&self) -> Size;

    /// Of the replay's frames, one in this many becomes a picture.
    fn stride(&self) -> usize;

    /// The picture is up from `shown.0` to `shown.1`.
    fn add(&mut self, frame: &mut Frame, shown: (Duration, Duration)) -> io::Result<()>;

    fn finish(self: Box<Self>) -> io::Result<Vec<u8>>;
}

impl Export {
    /// In the user's theme and language. A shake would make every pixel new, and the file several times as large.
    pub(crate) fn new(
        reel: Reel,
        stretch: RangeInclusive<usize>,
        format: ExportFormat,
        like: &Look,
    ) -> io::Result<Self> {
        let words = Words::new(like.words.language());
        let look =
            Look { skins: like.skins.clone(), ..Look::new(like.theme, Depth::True, words, like.format_date) };
        let look = match format {
            ExportFormat::Gif => Look { pixels: Some(Pixels::Painted), ..look },
            ExportFormat::Cast if like.ascii => Look { ascii: true, blocks: Blocks::Ascii, ..look },
            // Whatever plays it may have no finer blocks.
            ExportFormat::Cast => look,
        };
        let encoder: Box<dyn Encoder> = match format {
            ExportFormat::Gif => Box::new(gif::Gif::new()?),
            ExportFormat::Cast => Box::new(cast::Cast::new(&look.words.game(reel.game.name()))),
        };
        let mut export = Self {
            reel,
            look,
            next: *stretch.start(),
            stretch,
            frame: Frame::default(),
            scoreline: Scoreline::default(),
            encoder,
        };
        export.reel.seek(export.next);
        Ok(export)
    }

    /// Says whether there is more to do.
    pub fn step(&mut self) -> io::Result<bool> {
        if self.next > *self.stretch.end() {
            return Ok(false);
        }
        let mut area = Rect::from(self.encoder.size());
        self.reel.show(self.next);
        let mut page = Page::blank(&mut self.frame.cells, area, &self.look);
        self.scoreline.draw(
            &self.reel.live("arcade".into(), &self.look.words),
            take_rows(&mut area, 1),
            &mut page,
        );
        self.reel.footage().draw(area, &mut page);
        self.frame.insets = page.insets;
        limit_to(if self.look.ascii { Glyphs::Ascii } else { Glyphs::All }, &mut self.frame.cells);
        self.frame.depth = self.look.depth;
        let (from, until) = (self.next, (self.next + self.encoder.stride()).min(self.stretch.end() + 1));
        let time = |frame: usize| TICK * (frame - self.stretch.start()) as u32;
        self.encoder.add(&mut self.frame, (time(from), time(until)))?;
        self.next = until;
        Ok(true)
    }

    pub fn percent(&self) -> usize {
        let (start, end) = (*self.stretch.start(), *self.stretch.end());
        (100 * (self.next - start) / (end - start + 1)).min(100)
    }

    /// The file's content.
    pub fn finish(self) -> io::Result<Vec<u8>> {
        self.encoder.finish()
    }
}
