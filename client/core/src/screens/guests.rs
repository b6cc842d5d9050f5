//! Those who have been in at the host's door, and need no invite any more.

use arcade_protocol::{ClientMessage, Name};

use super::offers::back;
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::description::{Action, Block, Description, Item, Kind};
use crate::words::say;

pub(super) fn guests(context: &Context) -> Box<dyn Screen> {
    Box::new(Guests(context.door().map(|door| door.guests.clone()).unwrap_or_default()))
}

/// As they were when it opened, so that a newcomer moves nobody under the cursor.
struct Guests(Vec<Name>);

impl Screen for Guests {
    fn describe(&self, context: &Context) -> Description {
        let words = context.words();
        let item = |(row, name): (usize, &Name)| Item {
            about: say!(words, "guests-forget-about"),
            ..Item::new(Action::Forget(row), say!(words, "guests-forget", name = name.as_str()))
        };
        Description::new("guests", say!(words, "hosting-guests"))
            .with([Block::List(self.0.iter().enumerate().map(item).collect())])
            .offering(back("back", context))
    }

    fn act(&mut self, action: Action, _: &str, context: &mut Context) -> Step {
        match action {
            Action::Forget(row) if let Some(name) = self.0.get(row) => {
                context.send(&ClientMessage::Forget { name: name.to_string() });
                context.tell(say!(context.words(), "guests-forgotten", name = name.as_str()));
                Step::Close
            }
            _ => Step::Ignored,
        }
    }

    fn kind(&self) -> Kind {
        Kind::Dialog
    }
}
