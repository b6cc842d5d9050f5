//! Picking someone: to mute them, or to say that they are who we are.

use arcade_protocol::{ClientMessage, Name};

use super::offers::back;
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::description::{Action, Block, Control, Description, Item, Kind, Tone};
use crate::session::Session;
use crate::words::say;

pub(super) fn muting(context: &Context) -> Box<dyn Screen> {
    Box::new(Muting(context.session.as_ref().map(Session::others).unwrap_or_default()))
}

pub(super) fn claiming(context: &mut Context) -> Box<dyn Screen> {
    context.send(&ClientMessage::History);
    Box::new(Claiming)
}

/// Those who were there when it was opened, so that nobody moves from under a finger.
struct Muting(Vec<Name>);

impl Screen for Muting {
    fn describe(&self, context: &Context) -> Description {
        let is_muted = |name| context.session.as_ref().is_some_and(|session| session.muted.contains(name));
        let item = |(place, name): (usize, _)| {
            Item::new(Action::Person(place), Name::to_string(name)).set_by(
                Control::Switch,
                is_muted(name),
                context.words(),
            )
        };
        picker("muting", self.0.iter().enumerate().map(item).collect(), context)
    }

    fn act(&mut self, action: Action, text: &str, context: &mut Context) -> Step {
        let (Action::Person(place), Some(session)) = (action, &mut context.session) else {
            return Step::Ignored;
        };
        if let Some(name) = self.0.get(place) {
            _ = if text == "true" { session.muted.insert(name.clone()) } else { session.muted.remove(name) };
        }
        Step::Stay
    }

    fn kind(&self) -> Kind {
        Kind::Dialog
    }
}

struct Claiming;

impl Screen for Claiming {
    fn describe(&self, context: &Context) -> Description {
        let item = |(place, name): (usize, &Name)| Item::new(Action::Person(place), name.to_string());
        picker("claiming", absentees(context).map(item).collect(), context)
    }

    fn act(&mut self, action: Action, _: &str, context: &mut Context) -> Step {
        let Some((_, name)) = absentees(context).find(|&(place, _)| action == Action::Person(place)) else {
            return Step::Ignored;
        };
        context.send(&ClientMessage::Claim { name: name.to_string() });
        Step::Close
    }

    fn kind(&self) -> Kind {
        Kind::Dialog
    }
}

/// Those on record who are not seen to be here, by their places in the history.
fn absentees(context: &Context) -> impl Iterator<Item = (usize, &Name)> {
    context.session.iter().flat_map(|session| {
        let here = session.others();
        let names = session.history.players.iter().map(|career| &career.name).enumerate();
        names.filter(move |(_, name)| !here.contains(name) && session.name() != Some(name))
    })
}

fn picker(name: &'static str, items: Vec<Item>, context: &Context) -> Description {
    let words = context.words();
    let about =
        say!(words, if items.is_empty() { "people-nobody".into() } else { format!("room-{name}-about") });
    Description::new(name, say!(words, format!("room-{name}")))
        .with([Tone::Muted.says(about)])
        .with((!items.is_empty()).then_some(Block::List(items)))
        .offering(back("back", context))
}
