//! What the app asks of a screen.

use std::time::Duration;

use ratatui::layout::Rect;

use crate::context::Context;
use crate::events::ReplayOutcome;
use crate::input::Input;
use crate::ui::paint::{Hint, Mouse, Page};

pub(crate) trait Screen: Send {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step;

    /// Comes before each `draw`. Settles what depends on the size: scrolling, and where a click lands.
    fn arrange(&mut self, _area: Rect, _context: &mut Context) {}

    /// The last row of `area` may be drawn over by `about` or by a message.
    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context);

    /// Most important first. Those that do not fit the bottom row are still in the help.
    fn hints(&self, context: &Context) -> Vec<Hint>;

    /// Keys that only the help lists.
    fn more_hints(&self, _context: &Context) -> Vec<Hint> {
        Vec::new()
    }

    /// What a touch screen offers in place of keys.
    fn buttons(&self, context: &Context) -> Vec<Hint> {
        [self.hints(context), self.more_hints(context)].concat()
    }

    /// What the focused item is for.
    fn about(&self, _context: &Context) -> String {
        String::new()
    }

    fn cover(&self) -> Cover {
        Cover::Full
    }

    fn mouse(&self, _context: &Context) -> Mouse {
        Mouse::Clicks
    }

    /// Whether letters are to arrive as they were typed.
    fn is_typing(&self, _context: &Context) -> bool {
        false
    }

    /// Whether closing it unasked would lose something that the user has entered.
    fn holds_work(&self) -> bool {
        false
    }

    fn is_chat(&self) -> bool {
        false
    }

    /// Whether it waits for a yes or a no.
    fn is_question(&self) -> bool {
        false
    }

    fn asks_to_quit(&self) -> bool {
        false
    }

    /// The LAN is asked for servers only while a screen shows them.
    fn lists_nearby(&self) -> bool {
        false
    }

    fn hear_of_replay(&mut self, _outcome: &ReplayOutcome, _context: &Context) {}

    fn advance(&mut self, _context: &mut Context) {}

    fn deadline(&self) -> Option<Duration> {
        None
    }
}

/// What a screen made of an input.
pub(crate) enum Step {
    Ignored,
    Stay,
    /// A text field would not take it, and has said why. Text that came with it is dropped.
    Refused,
    Open(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    Close,
}

/// How much of the screen below is hidden.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cover {
    Full,
    Panel,
    BottomRow,
}
