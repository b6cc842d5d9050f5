//! What the app asks of a screen.

use std::time::Duration;

use crate::context::Context;
use crate::description::{Action, Changes, Description, Kind, Live};
use crate::events::{Gesture, ReplayOutcome};
use crate::games::Footage;
use crate::picture::Point;

pub(crate) trait Screen: Send {
    fn describe(&self, context: &Context) -> Description;

    /// Takes an action that its description has. `text` is the value, for one that sets something.
    fn act(&mut self, _action: Action, _text: &str, _context: &mut Context) -> Step {
        Step::Ignored
    }

    fn kind(&self) -> Kind {
        Kind::Page
    }

    /// A dialog of its own, under which a match goes on.
    fn question(&self, _context: &Context) -> Option<Description> {
        None
    }

    /// For a `Kind::Field`, as are the next two.
    fn live(&self, _context: &Context) -> Option<Live> {
        None
    }

    fn footage<'a>(&'a mut self, _context: &'a mut Context) -> Option<Footage<'a>> {
        None
    }

    fn point(&mut self, _gesture: Gesture, _at: Point, _context: &mut Context) {}

    /// The user has come to the item with this action.
    fn look_at(&mut self, _action: Action, _context: &Context) {}

    /// Whether closing it unasked would lose something that the user has entered.
    fn holds_work(&self) -> bool {
        false
    }

    /// The LAN is asked for servers only while a screen shows them.
    fn lists_nearby(&self) -> bool {
        false
    }

    fn hear_of_replay(&mut self, _outcome: &ReplayOutcome) {}

    /// Does what is due, and says what that has changed.
    fn advance(&mut self, _context: &mut Context) -> Changes {
        Changes::default()
    }

    fn deadline(&self) -> Option<Duration> {
        None
    }
}

/// What a screen made of an action.
pub(crate) enum Step {
    /// `Action::Back` then closes it.
    Ignored,
    Stay,
    /// The value would not do, and the user has been told why.
    Refused,
    Open(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    Close,
}

impl Step {
    pub(super) fn or_refuse(step: Result<Self, String>, context: &mut Context) -> Self {
        step.unwrap_or_else(|why| {
            context.tell(why);
            Self::Refused
        })
    }
}
