//! Choosing a game and its options.

mod form;

use arcade_protocol::evening::{CUP_ROUNDS, USUAL_CUP_ROUNDS};

use self::form::Form;
pub(super) use self::form::Purpose;
use super::hosting::Hosting;
use super::offers::{back, offer};
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::description::{Action, Block, Card, Control, Description, Item, Rank, Tone};
use crate::games::{self, KnownGame};
use crate::words::{Words, say};

pub(super) fn setup(purpose: Purpose, context: &Context) -> Box<dyn Screen> {
    Box::new(Setup { form: Form::new(purpose, context), is_cup: false, rounds: USUAL_CUP_ROUNDS })
}

struct Setup {
    form: Form,
    /// Whether the cup is chosen in place of the form's game.
    is_cup: bool,
    rounds: u32,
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
            votes: 0,
            voters: String::new(),
            is_chosen: !self.is_cup && game.name() == form.game.name(),
        };
        let cup = (form.purpose == Purpose::Offline).then(|| Card {
            action: Action::HostCup,
            title: say!(words, "cup-title"),
            about: say!(words, "cup-about"),
            players: "1-2".into(),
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

pub(super) fn cup_length(rounds: u32, id: &str, words: &Words) -> Item {
    let lengths = Control::Number { min: *CUP_ROUNDS.start() as i32, max: *CUP_ROUNDS.end() as i32, step: 1 };
    Item::worded(Action::CupLength, id, words).set_by(lengths, rounds, words)
}

pub(super) fn rounds_in(text: &str) -> Option<u32> {
    text.parse().ok().filter(|rounds| CUP_ROUNDS.contains(rounds))
}
