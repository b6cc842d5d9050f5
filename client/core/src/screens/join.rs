//! Joining a server: by its invite or address, or from those that are announced nearby.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::dialog::Prompt;
use super::offers::{back, offer};
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::description::{Action, Block, Description, Item, Kind, Rank, Tone};
use crate::events::{Address, BadAddress, Nearby, Place};
use crate::session::Destination;
use crate::words::say;

pub(super) fn join(context: &Context) -> Box<dyn Screen> {
    let prompt = Prompt::new(say!(context.words(), "ask-address"), join_typed);
    Box::new(Join(Prompt { suggestion: context.typed_address.clone(), ..prompt }))
}

struct Join(Prompt);

impl Screen for Join {
    fn describe(&self, context: &Context) -> Description {
        let item = |server: &Nearby| Item {
            details: vec![server.address.to_string()],
            ..Item::new(joining(server), server.name.to_string())
        };
        let nearby = context.nearby.iter().flat_map(|servers| {
            let heading = say!(context.words(), "nearby", count = servers.len());
            [Tone::Muted.says(heading), Block::List(servers.iter().map(item).collect())]
        });
        Description {
            offers: vec![offer(Action::Confirm, "join", Rank::Main, context)],
            ..self.0.describe(context)
        }
        .with(nearby)
        .offering(back("cancel", context))
    }

    fn act(&mut self, action: Action, text: &str, context: &mut Context) -> Step {
        let Some(server) = context.nearby.iter().flatten().find(|server| joining(server) == action) else {
            return self.0.act(action, text, context);
        };
        context.visit(Place::Remote(server.address.clone()), Destination::Lobby, 1);
        Step::Close
    }

    fn kind(&self) -> Kind {
        Kind::Dialog
    }

    fn lists_nearby(&self) -> bool {
        true
    }
}

/// It stays the same as other servers come and go.
fn joining(server: &Nearby) -> Action {
    Action::Nearby(FxBuildHasher.hash_one(server.address.to_string()))
}

fn join_typed(typed: &str, context: &mut Context) -> Result<(), String> {
    let address: Address = typed
        .parse()
        .map_err(|why: BadAddress| say!(context.words(), why.message_id().unwrap_or("bad-address")))?;
    let destination = address.code().map_or(Destination::Lobby, Destination::Room);
    context.typed_address = typed.to_owned();
    context.visit(Place::Remote(address), destination, 1);
    Ok(())
}
