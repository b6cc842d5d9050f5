//! The first screen.

use arcade_protocol::Options;
use arcade_protocol::evening::USUAL_CUP_ROUNDS;

use super::join::join;
use super::leaving::quit;
use super::screen::{Screen, Step};
use super::setup::{Purpose, setup};
use crate::context::Context;
use crate::description::{Action, Block, Description, Item, Kind, Tone};
use crate::events::Place;
use crate::session::Destination;
use crate::words::say;

const ITEMS: [(Action, &str); 8] = [
    (Action::Play, "title-play"),
    (Action::Host, "title-host"),
    (Action::Join, "title-join"),
    (Action::HostCup, "title-cup"),
    (Action::Scores, "title-scores"),
    (Action::Replays, "title-replays"),
    (Action::Settings, "title-settings"),
    (Action::Quit, "title-quit"),
];

pub(super) struct Title;

impl Screen for Title {
    fn describe(&self, context: &Context) -> Description {
        let words = context.words();
        let items = ITEMS.map(|(action, id)| Item::worded(action, id, words));
        let rejoin = context.groups.all().next().map(|(host, _)| Item {
            label: say!(words, "title-rejoin", host = host),
            ..Item::worded(Action::Rejoin, "title-rejoin", words)
        });
        Description::new("title", "arcade".into())
            .with([Block::Logo("ARCADE".into()), Tone::Muted.says(say!(words, "title-tagline"))])
            .with([Block::List(rejoin.into_iter().chain(items).collect())])
            .offering([Action::Back.unlisted()])
    }

    fn act(&mut self, action: Action, _: &str, context: &mut Context) -> Step {
        match action {
            Action::Play => return Step::Open(setup(Purpose::Offline, context)),
            Action::Host => return Step::Open(setup(Purpose::Host, context)),
            Action::Join => return Step::Open(join(context)),
            Action::Back => return quit(context),
            Action::HostCup => {
                context.play_cup(
                    Place::Host,
                    USUAL_CUP_ROUNDS,
                    Options::default(),
                    context.settings.players.0.max(1),
                );
            }
            Action::Rejoin if let Some((_, address)) = { context.groups.all().next() } => {
                context.visit(Place::Remote(address), Destination::Host, context.settings.players.0.max(1));
            }
            Action::Scores => context.visit(Place::Offline, Destination::Scores, 0),
            _ => return Step::Ignored,
        }
        Step::Stay
    }

    fn kind(&self) -> Kind {
        Kind::Title
    }
}
