//! Choosing a game and its options.

mod form;

use arcade_protocol::ClientMessage;
use arcade_protocol::evening::{CUP_ROUNDS, History, USUAL_CUP_ROUNDS};

use self::form::Form;
pub(super) use self::form::Purpose;
use super::hosting::Hosting;
use super::offers::{back, offer};
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::description::{Action, Block, Card, Control, Description, Item, Rank, Tone};
use crate::games::{self, KnownGame};
use crate::words::{Words, say};

pub(super) fn setup(purpose: Purpose, context: &mut Context) -> Box<dyn Screen> {
    let is_elsewhere =
        context.session.as_ref().is_some_and(|session| !session.is_offline() && !session.is_hosted_here());
    if is_elsewhere {
        context.send(&ClientMessage::History);
    }
    Box::new(Setup {
        form: Form::new(purpose, context),
        is_cup: false,
        rounds: USUAL_CUP_ROUNDS,
        own_history: (context.own_history)(),
    })
}

struct Setup {
    form: Form,
    /// Whether the cup is chosen in place of the form's game.
    is_cup: bool,
    rounds: u32,
    own_history: History,
}

impl Screen for Setup {
    fn describe(&self, context: &Context) -> Description {
        let (form, words) = (&self.form, context.words());
        let card = |game: &'static KnownGame| Card {
            action: Action::Game(game.name()),
            game: game.name(),
            title: words.game(game.name()),
            about: say!(words, format!("{}-about", game.name())),
            players: match game.rules.info.seats.clone().into_inner() {
                (fewest, most) if fewest == most => most.to_string(),
                (fewest, most) => format!("{fewest}-{most}"),
            },
            best: self.best(game, context).map(|score| say!(words, "scores-to-beat", score = score)),
            votes: 0,
            voters: String::new(),
            is_chosen: !self.is_cup && game.name() == form.game.name(),
        };
        let cup = (form.purpose == Purpose::Offline).then(|| Card {
            action: Action::HostCup,
            title: say!(words, "cup-title"),
            about: say!(words, "cup-about"),
            players: "1-2".into(),
            best: None,
            is_chosen: self.is_cup,
            ..card(&games::all()[0])
        });
        let (name, items) = match self.is_cup {
            true => (
                "cup",
                [cup_length(self.rounds, "setup-rounds", words)]
                    .into_iter()
                    .chain(form.cup_items(context))
                    .collect(),
            ),
            false => (form.game.name(), form.items(context)),
        };
        let rules = say!(words, format!("{name}-rules")).replace('\n', " ");
        let start = match form.purpose {
            Purpose::NewRoom if context.is_in_browser => "new-room",
            Purpose::Change if context.is_in_browser => "change-game",
            _ => "start",
        };
        Description::new("setup", say!(words, format!("setup-{}", <&str>::from(form.purpose))))
            .with([Block::Cards(games::all().iter().map(card).chain(cup).collect())])
            .with([Tone::Muted.says(rules), Block::List(items)])
            .offering([offer(Action::Start, start, Rank::Main, context)])
            .offering(back("back", context))
    }

    fn act(&mut self, action: Action, text: &str, context: &mut Context) -> Step {
        let form = &mut self.form;
        let step = match action {
            Action::Game(name) if let Some(game) = games::find(name) => {
                form.turn_to(game, context);
                self.is_cup = false;
                Ok(Step::Stay)
            }
            Action::HostCup => {
                form.turn_to(&games::all()[0], context);
                self.is_cup = true;
                Ok(Step::Stay)
            }
            Action::CupLength => {
                self.rounds = rounds_in(text).unwrap_or(self.rounds);
                Ok(Step::Stay)
            }
            Action::Start if self.is_cup => {
                form.start_cup(self.rounds, context);
                Ok(Step::Close)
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

impl Setup {
    /// On this machine, or on the server that we are on. A rated game has no high scores.
    fn best(&self, game: &KnownGame, context: &Context) -> Option<i32> {
        let on_server = context.session.iter().map(|session| (&session.history, context.name_here()));
        let histories = on_server.chain([(&self.own_history, context.name())]);
        let careers = histories.flat_map(|(history, me)| {
            history.players.iter().filter(move |career| career.name.as_str() == me)
        });
        let records = careers.flat_map(|career| &career.games).filter(|record| record.game == game.name());
        records.map(|record| record.best).max().filter(|&best| best > 0 && !game.rules.info.rated)
    }
}

pub(super) fn cup_length(rounds: u32, id: &str, words: &Words) -> Item {
    let lengths = Control::Number { min: *CUP_ROUNDS.start() as i32, max: *CUP_ROUNDS.end() as i32, step: 1 };
    Item::worded(Action::CupLength, id, words).set_by(lengths, rounds, words)
}

pub(super) fn rounds_in(text: &str) -> Option<u32> {
    text.parse().ok().filter(|rounds| CUP_ROUNDS.contains(rounds))
}
