//! An asciicast: a line of JSON for the header, and one for each write to the terminal.

use std::io;
use std::time::Duration;

use ratatui::layout::Size;
use serde_json::json;

use super::Encoder;
use crate::ui::paint::{Display, Frame};

/// With one more row for the prompt, it plays in the smallest terminal that arcade asks for.
const SIZE: Size = Size::new(80, 23);
const HIDE_CURSOR: &str = "\x1b[?25l\x1b[?7l";
/// Leaves the last picture up, with the prompt under it.
const SHOW_CURSOR: &str = "\x1b[0m\x1b[24;1H\x1b[?7h\x1b[?25h";

pub(super) struct Cast {
    display: Display,
    text: String,
    end: Duration,
}

impl Cast {
    pub(super) fn new(title: &str) -> Self {
        let header = json!({"version": 2, "width": SIZE.width, "height": SIZE.height + 1, "title": title});
        let mut cast = Self { display: Display::default(), text: format!("{header}\n"), end: Duration::ZERO };
        cast.write(Duration::ZERO, HIDE_CURSOR);
        cast
    }

    fn write(&mut self, at: Duration, bytes: &str) {
        if !bytes.is_empty() {
            self.text += &format!("{}\n", json!([at.as_millis() as f64 / 1000.0, "o", bytes]));
        }
    }
}

impl Encoder for Cast {
    fn size(&self) -> Size {
        SIZE
    }

    fn stride(&self) -> usize {
        1
    }

    fn add(&mut self, frame: &mut Frame, (from, until): (Duration, Duration)) -> io::Result<()> {
        let bytes = self.display.show(frame);
        self.write(from, &bytes);
        self.end = until;
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<Vec<u8>> {
        self.write(self.end, SHOW_CURSOR);
        Ok(self.text.into_bytes())
    }
}
