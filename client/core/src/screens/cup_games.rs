//! Which games the room's cups have.

use arcade_protocol::ClientMessage;

use super::offers::back;
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::description::{Action, Block, Control, Description, Item, Kind};
use crate::games::{self, KnownGame};
use crate::words::say;

pub(super) struct CupGames;

impl Screen for CupGames {
    fn describe(&self, context: &Context) -> Description {
        let words = context.words();
        let item = |game: &'static KnownGame| {
            Item::worded(Action::Game(game.name()), game.name(), words).set_by(
                Control::Switch,
                is_in(game, context),
                words,
            )
        };
        let possible = games::all().iter().filter(|game| game.rules.cup_round.is_some());
        Description::new("cup-games", say!(words, "room-cup-games"))
            .with([Block::List(possible.map(item).collect())])
            .offering(back("back", context))
    }

    fn act(&mut self, action: Action, text: &str, context: &mut Context) -> Step {
        let Action::Game(name) = action else { return Step::Ignored };
        let is_wanted =
            |game: &&KnownGame| if game.name() == name { text == "true" } else { is_in(game, context) };
        let games = Vec::from_iter(games::all().iter().filter(is_wanted).map(|game| game.name().to_owned()));
        if games.is_empty() {
            return Step::or_refuse(Err(say!(context.words(), "cup-needs-game")), context);
        }
        context.send(&ClientMessage::CupGames { games });
        Step::Stay
    }

    fn kind(&self) -> Kind {
        Kind::Dialog
    }
}

fn is_in(game: &KnownGame, context: &Context) -> bool {
    context.party().is_some_and(|party| game.rules.is_in_cup_of(&party.view.agenda.cup_games))
}
