//! The settings screen.

use ratatui::layout::{Constraint, Rect};

use super::bindings::bindings;
use super::draft::{Draft, Verdict};
use super::{Screen, Step, column, cycle, hints};
use crate::app::Core;
use crate::keys::Input;
use crate::paint::{Hint, Page};
use crate::settings::{Kind, SPECS, Spec};
use crate::sound::Cue;
use crate::widgets::{Choice, Item, Menu, title_bar};
use crate::words::say;

const COLORS: [&str; 10] =
    ["", "black", "white", "red", "orange", "yellow", "green", "cyan", "blue", "magenta"];
/// What needs a speaker or the user's own files, neither of which an SSH guest has.
const NOT_FOR_GUESTS: [&str; 4] = ["music", "volume", "players", "looks.transparent"];

pub(crate) fn settings(core: &Core) -> Box<dyn Screen> {
    Box::new(SettingsScreen { draft: Draft::new(core, false), menu: Menu::default() })
}

struct SettingsScreen {
    draft: Draft,
    menu: Menu<Row>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    /// A place in `SPECS`.
    Setting(usize),
    Keys,
    End(Verdict),
}

impl Screen for SettingsScreen {
    fn handle(&mut self, input: &Input, core: &mut Core) -> Step {
        match (self.menu.handle(input, &items(core)), input) {
            (Some(Choice::Picked(Row::Setting(index))), _) if is_typed(&SPECS[index]) => {
                self.menu.edit(core.settings.text(SPECS[index].key));
            }
            (Some(Choice::Picked(Row::Setting(index))), _) => step(&SPECS[index], 1, core),
            (Some(Choice::Stepped(Row::Setting(index), by)), _) => step(&SPECS[index], by, core),
            (Some(Choice::Typed(Row::Setting(index), text)), _)
                if Draft::set(core, &[(SPECS[index].key, &text)]) =>
            {
                self.menu.stop_editing();
            }
            (Some(Choice::Picked(Row::Keys)), _) => return Step::Open(bindings(core)),
            (Some(Choice::Picked(Row::End(verdict))), _) => return self.draft.conclude(verdict, core),
            (Some(_), _) => {}
            (None, _) => return self.draft.shortcut(input, core),
        }
        Step::Stay
    }

    fn draw(&mut self, area: Rect, page: &mut Page<'_>, core: &mut Core) {
        let items = items(core);
        let area = column(title_bar(area, &say!(core.words(), "title-settings"), "", page), 60);
        self.menu.draw(&items, area.centered_vertically(Constraint::Max(items.len() as u16)), page);
    }

    fn hints(&self, core: &Core) -> Vec<Hint> {
        match self.menu.is_editing() {
            true => hints(core, [("Enter", "confirm"), ("Esc", "cancel")]),
            false => {
                hints(core, [("↑↓", "choose"), ("←→/Enter", "change"), ("A", "apply"), ("Esc", "cancel")])
            }
        }
    }

    fn about(&self, core: &Core) -> String {
        self.menu.about(&items(core))
    }

    fn is_typing(&self, _: &Core) -> bool {
        self.menu.is_editing()
    }

    fn holds_work(&self) -> bool {
        true
    }
}

fn items(core: &Core) -> Vec<Item<Row>> {
    let words = core.words();
    let item = |row, id: &str| Item::new(row, say!(words, id), say!(words, format!("{id}-about")));
    let is_offered =
        |spec: &Spec| spec.kind != Kind::Key && !(core.is_guest() && NOT_FOR_GUESTS.contains(&spec.key));
    let settings = SPECS.iter().enumerate().filter(|(_, spec)| is_offered(spec)).map(|(index, spec)| {
        let item = item(Row::Setting(index), &format!("setting-{}", spec.key.replace('.', "-")));
        match (spec.kind, core.settings.text(spec.key)) {
            (Kind::Name, _) => item.showing(core.name()),
            (Kind::Skin, "") => item.stepping(words.value("theme")),
            (Kind::Color, "") => item.stepping(words.value("none")),
            (_, value) => item.stepping(words.value(value.rsplit(['/', '\\']).next().unwrap_or(value))),
        }
    });
    settings.chain([item(Row::Keys, "keys-title")]).chain(Draft::items(core, Row::End)).collect()
}

fn is_typed(spec: &Spec) -> bool {
    matches!(spec.kind, Kind::Name | Kind::Skin | Kind::Color)
}

fn step(spec: &Spec, by: i32, core: &mut Core) {
    let current = core.settings.text(spec.key);
    let value = match spec.kind {
        Kind::Choice(choices) => cycle(choices, current, by).to_owned(),
        Kind::Switch => cycle(&["false", "true"], current, by).to_owned(),
        Kind::Skin | Kind::Color => cycle(&COLORS, current, by).to_owned(),
        Kind::Number { max, step } => (i32::from(core.settings.number(spec.key)) + by * i32::from(step))
            .clamp(0, max.into())
            .to_string(),
        Kind::Name | Kind::Key => return,
    };
    Draft::set(core, &[(spec.key, &value)]);
    if ["sound", "volume"].contains(&spec.key) {
        core.jukebox.play(Cue::Paddle);
    }
}
