//! Choosing a game and its options.

use arcade_protocol::{Kind, Name, Notice, OptionSpec, Options, Rules};
use ratatui::layout::{Constraint, Rect};

use super::hints::hints;
use super::hosting::hosting;
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::events::Place;
use crate::input::Input;
use crate::session::{Destination, GameChoice};
use crate::ui::paint::{Hint, Page};
use crate::ui::widgets::{Choice, Item, Menu, banner, below_title, column, cycle, take_rows, title_bar};
use crate::words::say;

#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Purpose {
    Offline,
    Host,
    NewRoom,
    /// The next game of the room that we lead.
    Change,
}

pub(super) fn setup(purpose: Purpose, context: &Context) -> Box<dyn Screen> {
    let people = match &context.session {
        Some(session) => session.people.max(u8::from(!session.is_offline())),
        None => context.settings.players.0.max(u8::from(purpose != Purpose::Offline)),
    };
    let party = context.party().filter(|_| purpose == Purpose::Change);
    let rules = &party.map_or(&context.games.0[0], |party| party.game).rules;
    let chosen = party.map(|party| party.view.options.clone()).unwrap_or_default();
    Box::new(Setup {
        purpose,
        rules,
        people,
        chosen,
        is_private: false,
        menu: Menu::default(),
        banner: Rect::ZERO,
        footnote: Rect::ZERO,
    })
}

struct Setup {
    purpose: Purpose,
    rules: &'static Rules,
    people: u8,
    /// Only what the user has set. The rest follows the settings, the game and the size of the party.
    chosen: Options,
    is_private: bool,
    menu: Menu<Row>,
    banner: Rect,
    footnote: Rect,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Game,
    People,
    Option(&'static str),
    Private,
    Hosting,
    Start,
}

impl Screen for Setup {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        let spec = |name| self.rules.info.option(name);
        let done = match self.menu.handle(input, &self.items(context)) {
            None => return Step::Ignored,
            Some(Choice::Picked(Row::Option(name))) if spec(name).is_some_and(is_typed) => {
                self.menu.edit(self.options(context).get(name).unwrap_or_default());
                Ok(())
            }
            Some(Choice::Picked(Row::Hosting)) => return Step::Open(hosting()),
            Some(Choice::Picked(_)) => match self.start(context) {
                Ok(()) => return Step::Close,
                refused => refused,
            },
            Some(Choice::Typed(Row::Option(name), text)) => self.type_in(name, &text, context),
            Some(Choice::Stepped(row, by)) => {
                self.step(row, by, context);
                Ok(())
            }
            Some(_) => Ok(()),
        };
        done.unwrap_or_else(|why| context.tell(why));
        Step::Stay
    }

    fn arrange(&mut self, area: Rect, context: &mut Context) {
        let mut rest = column(below_title(area), 78).centered_vertically(Constraint::Max(24));
        let (items, banner_rows) = (self.items(context), if rest.height < 24 { 3 } else { 5 });
        take_rows(&mut rest, 1);
        self.banner = take_rows(&mut rest, banner_rows + u16::from(items.len() < 10));
        let menu = take_rows(&mut rest, items.len().max(8) as u16 + 1);
        self.menu.arrange(items, menu.centered_horizontally(Constraint::Length(46)));
        self.footnote = rest;
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        let (words, name) = (context.words(), self.rules.info.name);
        title_bar(area, &say!(words, format!("setup-{}", <&str>::from(self.purpose))), "", page);
        banner(self.banner, &words.game(name), None, page);
        self.menu.draw(page);
        let (theme, mut rest) = (page.look.theme, self.footnote);
        if let Some(names) = context.session.as_ref().and_then(|session| session.cannot_show.get(name)) {
            let names = names.iter().map(Name::as_str).collect::<Vec<_>>().join(", ");
            rest =
                page.paragraph(rest, &say!(words, "others-need-update", names = names), theme.danger.bold());
        }
        page.paragraph(rest, &say!(words, format!("{name}-rules")).replace('\n', " "), theme.muted.plain());
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let row = self.menu.focused(&self.items(context)).map(|item| item.action);
        let enter = match row {
            Some(Row::Option(name)) if self.rules.info.option(name).is_some_and(is_typed) => "type",
            Some(Row::Hosting) => "open",
            _ => "start",
        };
        match self.menu.is_editing() {
            true => hints(context, [("Enter", "confirm"), ("Esc", "cancel")]),
            false => hints(context, [("Enter", enter), ("↑↓", "choose"), ("←→", "change"), ("Esc", "back")]),
        }
    }

    fn about(&self, context: &Context) -> String {
        self.menu.about(&self.items(context))
    }

    fn is_typing(&self, _: &Context) -> bool {
        self.menu.is_editing()
    }
}

impl Setup {
    fn items(&self, context: &Context) -> Vec<Item<Row>> {
        let (words, info, options) = (context.words(), &self.rules.info, self.options(context));
        let item = |row, id: &str| Item::new(row, say!(words, id), say!(words, format!("{id}-about")));
        let game =
            Item::new(Row::Game, say!(words, "setup-game"), say!(words, format!("{}-about", info.name)));
        let mut items = vec![game.stepping(words.game(info.name))];
        if self.purpose != Purpose::Change {
            items.push(item(Row::People, "setting-players").stepping(self.people.to_string()));
        }
        for spec in info.options {
            let item = item(Row::Option(spec.name), &format!("option-{}", spec.name));
            let value = options.get(spec.name).unwrap_or_default();
            match spec.kind {
                Kind::File if context.storage.is_none() => {}
                Kind::File => {
                    items.push(item.showing(value.rsplit(['/', '\\']).next().unwrap_or_default().to_owned()))
                }
                _ => items.push(item.stepping(words.value(value))),
            }
        }
        if self.purpose == Purpose::Host || (self.purpose == Purpose::NewRoom && !context.is_offline()) {
            items
                .push(item(Row::Private, "room-privacy").stepping(words.value(&self.is_private.to_string())));
        }
        if self.purpose == Purpose::Host && context.doors().is_some() {
            items.push(item(Row::Hosting, "hosting-title"));
        }
        items.push(Item::new(Row::Start, say!(words, "setup-start"), String::new()));
        items
    }

    /// Every option, as it would be if the match started now.
    fn options(&self, context: &Context) -> Options {
        let choice = GameChoice {
            game: self.rules,
            options: self.chosen.clone(),
            opening: Vec::new(),
            is_private: false,
        };
        let defaults = self.rules.info.options.iter().map(|spec| (spec.name, spec.default));
        defaults.chain(self.complete(choice, context).options.iter()).collect()
    }

    fn complete(&self, choice: GameChoice, context: &Context) -> GameChoice {
        let choice = choice.with_defaults(&context.settings);
        if self.purpose == Purpose::Offline || context.is_offline() {
            choice.for_keyboard(self.people)
        } else {
            choice
        }
    }

    fn step(&mut self, row: Row, by: i32, context: &Context) {
        match row {
            Row::Game => {
                let next = context.games.find(cycle(&context.games.names(), self.rules.info.name, by));
                self.rules = next.map_or(self.rules, |game| &game.rules);
                self.chosen = Options::default();
            }
            Row::People => {
                let counts: &[_] =
                    if self.purpose == Purpose::Offline { &["0", "1", "2"] } else { &["1", "2"] };
                self.people = cycle(counts, &self.people.to_string(), by).parse().unwrap_or(1);
            }
            Row::Option(name) => {
                let options = self.options(context);
                let current = options.get(name).unwrap_or_default();
                match self.rules.info.option(name).map(|spec| &spec.kind) {
                    Some(&Kind::Number { min, max, step }) => {
                        self.chosen.set(name, (current.parse().unwrap_or(min) + by * step).clamp(min, max));
                    }
                    Some(Kind::Choice(choices) | Kind::Text { examples: choices, .. }) => {
                        self.chosen.set(name, cycle(choices, current, by))
                    }
                    Some(Kind::File) | None => {}
                }
            }
            Row::Private => self.is_private ^= true,
            Row::Hosting | Row::Start => {}
        }
    }

    fn type_in(&mut self, name: &'static str, text: &str, context: &Context) -> Result<(), String> {
        let mut chosen = self.chosen.clone();
        chosen.set(name, text);
        if self.rules.info.option(name).is_some_and(|spec| matches!(spec.kind, Kind::File)) {
            // A new file brings its own options, which the menu then shows and lets the user change.
            let of_file =
                context.game_choice(self.rules.info.name, &Options::from_iter([(name, text)]))?.options;
            chosen = chosen.iter().chain(of_file.iter()).collect();
        }
        // Checks the value, or reads the file, while it can still be corrected.
        let checked = context.game_choice(self.rules.info.name, &chosen)?.options;
        self.rules.info.setup(&checked).map_err(|error| context.words().notice(&Notice::from(error)))?;
        self.chosen = chosen.iter().chain(checked.iter().filter(|(checked, _)| *checked == name)).collect();
        self.menu.stop_editing();
        self.menu.focus(Row::Start);
        Ok(())
    }

    fn start(&self, context: &mut Context) -> Result<(), String> {
        let choice = self.complete(context.game_choice(self.rules.info.name, &self.chosen)?, context);
        let choice = GameChoice { is_private: self.is_private, ..choice };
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
}

fn is_typed(spec: &OptionSpec) -> bool {
    matches!(spec.kind, Kind::Text { .. } | Kind::File)
}
