//! Choosing a game and its options.

use arcade_protocol::{Kind, Notice, OptionSpec, Options, Rules, games};
use ratatui::layout::{Constraint, Rect};

use super::{Screen, Step, column, cycle, hints, take_rows};
use crate::app::{Core, Place};
use crate::keys::Input;
use crate::paint::{Hint, Page};
use crate::session::{Order, Wish};
use crate::widgets::{Choice, Item, Menu, banner, title_bar};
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

pub(super) fn setup(purpose: Purpose, core: &Core) -> Box<dyn Screen> {
    let people = match &core.session {
        Some(session) => session.people.max(u8::from(!session.is_offline())),
        None => core.settings.number("players").max(u8::from(purpose != Purpose::Offline)),
    };
    let party = core.party().filter(|_| purpose == Purpose::Change);
    let rules = party.map_or(&games::ALL[0], |party| party.rules);
    let chosen = party.map(|party| party.view.options.clone()).unwrap_or_default();
    Box::new(Setup { purpose, rules, people, chosen, menu: Menu::default() })
}

struct Setup {
    purpose: Purpose,
    rules: &'static Rules,
    people: u8,
    /// Only what the user has set. The rest follows the settings, the game and the size of the party.
    chosen: Options,
    menu: Menu<Row>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Game,
    People,
    Option(&'static str),
    Start,
}

impl Screen for Setup {
    fn handle(&mut self, input: &Input, core: &mut Core) -> Step {
        let spec = |name| self.rules.info.option(name);
        let done = match self.menu.handle(input, &self.items(core)) {
            None => return Step::Ignored,
            Some(Choice::Picked(Row::Option(name))) if spec(name).is_some_and(is_typed) => {
                self.menu.edit(self.options(core).get(name).unwrap_or_default());
                Ok(())
            }
            Some(Choice::Picked(_)) => match self.start(core) {
                Ok(()) => return Step::Close,
                refused => refused,
            },
            Some(Choice::Typed(Row::Option(name), text)) => self.type_in(name, &text, core),
            Some(Choice::Stepped(row, by)) => {
                self.step(row, by, core);
                Ok(())
            }
            Some(_) => Ok(()),
        };
        done.unwrap_or_else(|why| core.tell(why));
        Step::Stay
    }

    fn draw(&mut self, area: Rect, page: &mut Page<'_>, core: &mut Core) {
        let (words, name) = (core.words(), self.rules.info.name);
        let title = say!(words, format!("setup-{}", <&str>::from(self.purpose)));
        let mut rest = column(title_bar(area, &title, "", page), 78).centered_vertically(Constraint::Max(24));
        let (items, banner_rows) = (self.items(core), if rest.height < 24 { 3 } else { 5 });
        take_rows(&mut rest, 1);
        banner(
            take_rows(&mut rest, banner_rows + u16::from(items.len() < 10)),
            &words.game(name),
            None,
            page,
        );
        let menu = take_rows(&mut rest, items.len().max(8) as u16 + 1);
        self.menu.draw(&items, menu.centered_horizontally(Constraint::Length(46)), page);
        page.paragraph(
            rest,
            &say!(words, format!("{name}-rules")).replace('\n', " "),
            page.look.theme.muted.plain(),
        );
    }

    fn hints(&self, core: &Core) -> Vec<Hint> {
        let row = self.menu.focused(&self.items(core)).map(|item| item.action);
        let types =
            matches!(row, Some(Row::Option(name)) if self.rules.info.option(name).is_some_and(is_typed));
        match self.menu.is_editing() {
            true => hints(core, [("Enter", "confirm"), ("Esc", "cancel")]),
            false => hints(
                core,
                [
                    ("Enter", if types { "type" } else { "start" }),
                    ("↑↓", "choose"),
                    ("←→", "change"),
                    ("Esc", "back"),
                ],
            ),
        }
    }

    fn about(&self, core: &Core) -> String {
        self.menu.about(&self.items(core))
    }

    fn is_typing(&self, _: &Core) -> bool {
        self.menu.is_editing()
    }
}

impl Setup {
    fn items(&self, core: &Core) -> Vec<Item<Row>> {
        let (words, info, options) = (core.words(), &self.rules.info, self.options(core));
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
                Kind::File if core.files.is_none() => {}
                Kind::File => {
                    items.push(item.showing(value.rsplit(['/', '\\']).next().unwrap_or_default().to_owned()))
                }
                _ => items.push(item.stepping(words.value(value))),
            }
        }
        items.push(Item::new(Row::Start, say!(words, "setup-start"), String::new()));
        items
    }

    /// Every option, as it would be if the match started now.
    fn options(&self, core: &Core) -> Options {
        let order = Order {
            game: self.rules.info.name.to_owned(),
            options: self.chosen.clone(),
            opening: Vec::new(),
        };
        let defaults = self.rules.info.options.iter().map(|spec| (spec.name, spec.default));
        defaults.chain(self.complete(order, core).options.iter()).collect()
    }

    fn complete(&self, order: Order, core: &Core) -> Order {
        let order = order.with_defaults(&core.settings);
        if self.purpose == Purpose::Offline || core.is_offline() {
            order.for_keyboard(self.people)
        } else {
            order
        }
    }

    fn step(&mut self, row: Row, by: i32, core: &Core) {
        match row {
            Row::Game => {
                let names: Vec<_> = games::ALL.iter().map(|rules| rules.info.name).collect();
                self.rules = games::find(cycle(&names, self.rules.info.name, by)).unwrap_or(self.rules);
                self.chosen = Options::default();
            }
            Row::People => {
                let counts: &[_] =
                    if self.purpose == Purpose::Offline { &["0", "1", "2"] } else { &["1", "2"] };
                self.people = cycle(counts, &self.people.to_string(), by).parse().unwrap_or(1);
            }
            Row::Option(name) => {
                let options = self.options(core);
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
            Row::Start => {}
        }
    }

    fn type_in(&mut self, name: &'static str, text: &str, core: &Core) -> Result<(), String> {
        let mut chosen = self.chosen.clone();
        chosen.set(name, text);
        if self.rules.info.option(name).is_some_and(|spec| matches!(spec.kind, Kind::File)) {
            // A new file brings its own options, which the menu then shows and lets the user change.
            let of_file = core.order(self.rules.info.name, &Options::from_iter([(name, text)]))?.options;
            chosen = chosen.iter().chain(of_file.iter()).collect();
        }
        // Checks the value, or reads the file, while it can still be corrected.
        let checked = core.order(self.rules.info.name, &chosen)?.options;
        self.rules.info.setup(&checked).map_err(|error| core.words().notice(&Notice::from(error)))?;
        self.chosen = chosen.iter().chain(checked.iter().filter(|(checked, _)| *checked == name)).collect();
        self.menu.stop_editing();
        self.menu.focus(Row::Start);
        Ok(())
    }

    fn start(&self, core: &mut Core) -> Result<(), String> {
        let order = self.complete(core.order(self.rules.info.name, &self.chosen)?, core);
        match (self.purpose, &mut core.session) {
            (Purpose::Offline, _) => core.play(Place::Offline, order, self.people),
            (Purpose::Host, _) => core.play(Place::Host, order, self.people),
            (Purpose::NewRoom, Some(session)) => {
                session.people = self.people;
                session.ask(&Wish::NewRoom(order), self.people);
            }
            (Purpose::Change, Some(session)) => session.choose(order),
            (_, None) => {}
        }
        Ok(())
    }
}

fn is_typed(spec: &OptionSpec) -> bool {
    matches!(spec.kind, Kind::Text { .. } | Kind::File)
}
