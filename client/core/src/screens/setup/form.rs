//! What has been chosen so far, and asking for it.

use std::collections::BTreeMap;

use arcade_protocol::{Kind, Notice, Options, Seat, Teams};

use crate::context::Context;
use crate::description::{Action, Choice, Control, Item};
use crate::events::Place;
use crate::games::{self, KnownGame};
use crate::session::{Destination, GameChoice, Sequel};
use crate::words::say;

#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(in crate::screens) enum Purpose {
    Offline,
    Host,
    NewRoom,
    /// The next game of the room that we lead.
    Change,
}

pub(super) struct Form {
    pub(super) purpose: Purpose,
    pub(super) game: &'static KnownGame,
    people: u8,
    /// Only what the user has set. The rest follows the settings, the game and the size of the party.
    chosen: Options,
    /// What was set for the games that the user has moved on from.
    set_aside: BTreeMap<&'static str, Options>,
    is_private: bool,
}

impl Form {
    pub(super) fn new(purpose: Purpose, context: &Context) -> Self {
        let people = match &context.session {
            Some(session) => session.people.max(u8::from(!session.is_offline())),
            None => context.settings.players.0.max(u8::from(purpose != Purpose::Offline)),
        };
        let party = context.party().filter(|_| purpose == Purpose::Change);
        let game = party.map_or(&games::all()[0], |party| party.game);
        let mut form = Self {
            purpose,
            game,
            people,
            chosen: Options::default(),
            set_aside: BTreeMap::new(),
            is_private: false,
        };
        // A cup's options are the cup's choice.
        form.chosen = party
            .filter(|party| party.view.cup.is_none())
            .map_or_else(|| form.remembered(context), |party| party.view.options.clone());
        form
    }

    pub(super) fn turn_to(&mut self, game: &'static KnownGame, context: &Context) {
        self.set_aside
            .insert(std::mem::replace(&mut self.game, game).name(), std::mem::take(&mut self.chosen));
        self.chosen = self.set_aside.remove(game.name()).unwrap_or_else(|| self.remembered(context));
    }

    pub(super) fn items(&self, context: &Context) -> Vec<Item> {
        let (words, options) = (context.words(), self.options(context));
        let item = |action, id: &str, control, value: &str| {
            Item::worded(action, id, words).set_by(control, value, words)
        };
        let mut items = Vec::new();
        // First, so that no game has enough options to push it out of sight.
        if self.purpose == Purpose::Host && context.doors().is_some() {
            items.push(Item::worded(Action::Hosting, "hosting-title", words));
        }
        for spec in
            self.game.rules.info.options.iter().filter(|spec| self.applies(spec.name, &options, context))
        {
            let control = match spec.kind {
                Kind::File if context.storage.is_none() => continue,
                Kind::File => Control::Text { choices: Vec::new(), file: Some("") },
                Kind::Text { examples, .. } => {
                    Control::Text { choices: Choice::all(examples, words), file: None }
                }
                Kind::Choice(choices) => Control::Choice { choices: Choice::all(choices, words) },
                Kind::Number { .. }
                    if let Some(count) = Teams::count_in(&options).filter(|_| spec.name == "seats") =>
                {
                    let (min, max) = (Teams::SMALLEST * count, Seat::MAX);
                    Control::Number { min: min as i32, max: max as i32, step: count as i32 }
                }
                Kind::Number { min, max, step } => Control::Number { min, max, step },
            };
            let value = options.get(spec.name).unwrap_or_default();
            let mut item = item(Action::Option(spec.name), &format!("option-{}", spec.name), control, value);
            if spec.name == "twist" && !spec.is_off(value) {
                item.about = say!(words, format!("twist-{value}"));
            }
            items.push(item);
        }
        if self.purpose != Purpose::Change && context.has_keys {
            let counts =
                Choice::all(&["0", "1", "2"][usize::from(self.purpose != Purpose::Offline)..], words);
            let counts = Control::Choice { choices: counts };
            items.push(item(Action::People, "setting-players", counts, &self.people.to_string()));
        }
        if self.purpose != Purpose::Change && !self.is_offline(context) {
            items.push(item(Action::Private, "room-privacy", Control::Switch, &self.is_private.to_string()));
        }
        items
    }

    /// Every option, as it would be if the match started now.
    fn options(&self, context: &Context) -> Options {
        let choice = self.complete(GameChoice::plain(self.game.rules, self.chosen.clone()), context);
        let defaults = self.game.rules.info.options.iter().map(|spec| (spec.name, spec.default));
        defaults.chain(choice.options.iter()).collect()
    }

    pub(super) fn set(&mut self, what: Action, value: &str, context: &Context) -> Result<(), String> {
        match what {
            Action::Option(name) if matches!(self.kind(name), Some(Kind::Text { .. } | Kind::File)) => {
                return self.type_in(name, value, context);
            }
            Action::Option(name) => {
                self.chosen.set(name, value);
                // New teams may not come out even in the seats that were chosen.
                if name == "teams" && self.game.rules.info.setup(&self.chosen).is_err() {
                    self.chosen.remove("seats");
                }
            }
            Action::People => self.people = value.parse().unwrap_or(1).min(2),
            _ => self.is_private = value == "true",
        }
        Ok(())
    }

    /// For a cup, which has only its players and its bots to choose.
    pub(super) fn cup_items(&self, context: &Context) -> Vec<Item> {
        let is_for_cup = |item: &Item| [Action::Option("level"), Action::People].contains(&item.action);
        self.items(context).into_iter().filter(is_for_cup).collect()
    }

    pub(super) fn start_cup(&self, rounds: u32, context: &mut Context) {
        let level = self.chosen.iter().filter(|(name, _)| *name == "level").collect();
        context.play_cup(Place::Offline, rounds, level, self.people);
    }

    fn type_in(&mut self, name: &'static str, text: &str, context: &Context) -> Result<(), String> {
        let (game, mut chosen) = (self.game.name(), self.chosen.clone());
        chosen.set(name, text);
        if self.is_file(name) {
            // A new file brings its own options, which the menu then shows and lets the user change.
            let of_file = context.game_choice(game, &Options::from_iter([(name, text)]))?.options;
            chosen = chosen.iter().chain(of_file.iter()).collect();
        }
        // Checks the value, or reads the file, while it can still be corrected.
        let checked = context.game_choice(game, &chosen)?.options;
        self.game.rules.info.setup(&checked).map_err(|error| context.words().notice(&Notice::from(error)))?;
        self.chosen = chosen.iter().chain(checked.iter().filter(|(checked, _)| *checked == name)).collect();
        Ok(())
    }

    pub(super) fn start(&self, context: &mut Context) -> Result<(), String> {
        let choice = self.complete(context.game_choice(self.game.name(), &self.chosen)?, context);
        let sequel = if self.is_offline(context) { Sequel::Start } else { Sequel::Nothing };
        let choice = GameChoice { is_private: self.is_private, sequel, ..choice };
        // What came from a file makes no sense without it.
        if !self.chosen.iter().any(|(name, path)| self.is_file(name) && !path.is_empty()) {
            let kept = self.chosen.iter().filter(|(name, _)| self.is_remembered(name, context)).collect();
            context.remembered.keep(&self.game.rules.info, kept, context.storage.as_deref());
        }
        match (self.purpose, &mut context.session) {
            (Purpose::Offline, _) => context.play(Place::Offline, choice, self.people),
            (Purpose::Host, _) => context.play(Place::Host, choice, self.people),
            (Purpose::NewRoom, Some(session)) => {
                session.people = self.people;
                session.ask(&Destination::NewRoom(choice), self.people);
            }
            (Purpose::Change, Some(session)) => session.choose(choice),
            (_, None) => {}
        }
        Ok(())
    }

    /// Offline, bots play only in the seats that are left over.
    fn applies(&self, option: &str, options: &Options, context: &Context) -> bool {
        let seats =
            self.game.rules.info.setup(&options.iter().filter(|(name, _)| !self.is_file(name)).collect());
        let has_no_bots =
            self.is_offline(context) && seats.is_ok_and(|setup| setup.seats() <= self.people.into());
        (self.game.applies)(option, options) && !(option == "level" && has_no_bots)
    }

    fn remembered(&self, context: &Context) -> Options {
        context
            .remembered
            .of(&self.game.rules.info)
            .iter()
            .filter(|(name, _)| self.is_remembered(name, context))
            .collect()
    }

    /// Among friends, the seats follow how many have come.
    fn is_remembered(&self, option: &str, context: &Context) -> bool {
        !self.is_file(option) && (option != "seats" || (self.is_offline(context) && self.people < 2))
    }

    fn complete(&self, choice: GameChoice, context: &Context) -> GameChoice {
        let choice = choice.with_defaults(&context.settings);
        if self.is_offline(context) { choice.for_keyboard(self.people) } else { choice }
    }

    fn is_offline(&self, context: &Context) -> bool {
        self.purpose == Purpose::Offline || context.is_offline()
    }

    fn is_file(&self, option: &str) -> bool {
        matches!(self.kind(option), Some(Kind::File))
    }

    fn kind(&self, option: &str) -> Option<&'static Kind> {
        self.game.rules.info.option(option).map(|spec| &spec.kind)
    }
}
