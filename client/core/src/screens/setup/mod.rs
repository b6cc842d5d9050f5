//! Choosing a game and its options.

mod form;

use self::form::Form;
pub(super) use self::form::Purpose;
use super::hosting::Hosting;
use super::offers::{back, offer};
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::description::{Action, Block, Card, Description, Rank, Tone};
use crate::games::{self, KnownGame};
use crate::words::say;

pub(super) fn setup(purpose: Purpose, context: &Context) -> Box<dyn Screen> {
    Box::new(Setup(Form::new(purpose, context)))
}

struct Setup(Form);

impl Screen for Setup {
    fn describe(&self, context: &Context) -> Description {
        let (Self(form), words) = (self, context.words());
        let card = |game: &'static KnownGame| Card {
            action: Action::Game(game.name()),
            game: game.name(),
            title: words.game(game.name()),
            about: say!(words, format!("{}-about", game.name())),
            players: match game.rules.info.seats.clone().into_inner() {
                (fewest, most) if fewest == most => most.to_string(),
                (fewest, most) => format!("{fewest}-{most}"),
            },
            votes: 0,
            voters: String::new(),
            is_chosen: game.name() == form.game.name(),
        };
        let rules = say!(words, format!("{}-rules", form.game.name())).replace('\n', " ");
        let start = match form.purpose {
            Purpose::NewRoom if context.is_in_browser => "new-room",
            Purpose::Change if context.is_in_browser => "change-game",
            _ => "start",
        };
        Description::new("setup", say!(words, format!("setup-{}", <&str>::from(form.purpose))))
            .with([Block::Cards(in_order(context).into_iter().map(card).collect())])
            .with([Tone::Muted.says(rules), Block::List(form.items(context))])
            .offering([offer(Action::Start, start, Rank::Main, context)])
            .offering(back("back", context))
    }

    fn act(&mut self, action: Action, text: &str, context: &mut Context) -> Step {
        let Self(form) = self;
        let step = match action {
            Action::Game(name) if let Some(game) = games::find(name) => {
                form.turn_to(game, context);
                Ok(Step::Stay)
            }
            Action::Start => form.start(context).map(|()| Step::Close),
            Action::Hosting => Ok(Step::Open(Box::new(Hosting))),
            Action::Option(_) | Action::People | Action::Private => {
                form.set(action, text, context).map(|()| Step::Stay)
            }
            _ => Ok(Step::Ignored),
        };
        Step::or_refuse(step, context)
    }
}

/// Whoever has come by a link has come for a party.
fn in_order(context: &Context) -> Vec<&'static KnownGame> {
    let (first, rest): (Vec<_>, Vec<_>) =
        games::all().iter().partition(|game| game.is_for_parties && context.is_in_browser);
    [first, rest].concat()
}
