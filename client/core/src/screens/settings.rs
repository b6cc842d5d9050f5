//! The settings screen.

use ratatui::layout::{Constraint, Rect};

use super::bindings::bindings;
use super::draft::{Draft, Verdict};
use super::hints::hints;
use super::picture::picture;
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::events::Cue;
use crate::input::Input;
use crate::settings::{Kind, Setting};
use crate::ui::paint::{Hint, Page};
use crate::ui::widgets::{Choice, Item, Menu, below_title, column, cycle, title_bar};
use crate::words::say;

const COLORS: [&str; 10] =
    ["", "black", "white", "red", "orange", "yellow", "green", "cyan", "blue", "magenta"];
const GROUPS: [(&str, &[Setting]); 5] = [
    ("group-you", &[Setting::Name, Setting::Language]),
    ("group-games", &[Setting::Speed, Setting::Level, Setting::Players]),
    ("group-controls", &[Setting::Steer, Setting::Mouse]),
    (
        "group-looks",
        &[
            Setting::Theme,
            Setting::Colors,
            Setting::Picture,
            Setting::Ascii,
            Setting::Shake,
            Setting::Background,
            Setting::Paddle,
            Setting::Ball,
            Setting::Transparent,
        ],
    ),
    ("group-sound", &[Setting::Sound, Setting::Music, Setting::Volume]),
];
/// What needs a speaker or the user's own files, neither of which an SSH guest has.
const NOT_FOR_GUESTS: [Setting; 4] =
    [Setting::Music, Setting::Volume, Setting::Players, Setting::Transparent];
/// A canvas has every colour and every pixel, and a page can open no picture.
const NOT_FOR_BROWSERS: [Setting; 3] = [Setting::Colors, Setting::Picture, Setting::Transparent];

pub(crate) fn settings(context: &Context) -> Box<dyn Screen> {
    Box::new(SettingsScreen { draft: Draft::new(context, false), menu: Menu::default() })
}

struct SettingsScreen {
    draft: Draft,
    menu: Menu<Row>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Setting(Setting),
    Keys,
    End(Verdict),
}

impl Screen for SettingsScreen {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        match (self.menu.handle(input, &items(context)), input) {
            (Some(Choice::Picked(Row::Setting(Setting::Picture))), _) => return Step::Open(picture(context)),
            (Some(Choice::Stepped(Row::Setting(Setting::Picture), by)), _) => {
                let preview = picture(context);
                step(Setting::Picture, by, context);
                return Step::Open(preview);
            }
            (Some(Choice::Picked(Row::Setting(setting))), _) if is_typed(context.settings.kind(setting)) => {
                self.menu.edit(&context.settings.text(setting));
            }
            (Some(Choice::Picked(Row::Setting(setting))), _) => step(setting, 1, context),
            (Some(Choice::Stepped(Row::Setting(setting), by)), _) => step(setting, by, context),
            (Some(Choice::Typed(Row::Setting(setting), text)), _) if Draft::set(context, setting, &text) => {
                self.menu.stop_editing();
            }
            (Some(Choice::Picked(Row::Keys)), _) => return Step::Open(bindings(context)),
            (Some(Choice::Picked(Row::End(verdict))), _) => return self.draft.conclude(verdict, context),
            (Some(_), _) => {}
            (None, _) => return self.draft.shortcut(input, context),
        }
        Step::Stay
    }

    fn arrange(&mut self, area: Rect, context: &mut Context) {
        let items = items(context);
        let rows = Constraint::Max(items.len() as u16);
        self.menu.arrange(items, column(below_title(area), 66).centered_vertically(rows));
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        title_bar(area, &say!(context.words(), "title-settings"), "", page);
        self.menu.draw(page);
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        match self.menu.is_editing() {
            true => hints(context, [("Enter", "confirm"), ("Esc", "cancel")]),
            false => {
                hints(context, [("↑↓", "choose"), ("←→/Enter", "change"), ("A", "apply"), ("Esc", "cancel")])
            }
        }
    }

    fn about(&self, context: &Context) -> String {
        self.menu.about(&items(context))
    }

    fn is_typing(&self, _: &Context) -> bool {
        self.menu.is_editing()
    }

    fn holds_work(&self) -> bool {
        true
    }
}

fn items(context: &Context) -> Vec<Item<Row>> {
    let words = context.words();
    let item = |row, id: &str| Item::new(row, say!(words, id), say!(words, format!("{id}-about")));
    let is_offered = |setting: &Setting| {
        !(context.is_guest() && NOT_FOR_GUESTS.contains(setting)
            || context.is_in_browser && NOT_FOR_BROWSERS.contains(setting))
    };
    let setting_item = |setting: Setting| {
        let item = item(Row::Setting(setting), &format!("setting-{}", setting.key().replace('.', "-")));
        match (context.settings.kind(setting), context.settings.text(setting).as_str()) {
            (Kind::Name, _) => item.showing(context.name()),
            (Kind::Skin, "") => item.stepping(words.value("theme")),
            (Kind::Color, "") => item.stepping(words.value("none")),
            (_, value) => item.stepping(words.value(value.rsplit(['/', '\\']).next().unwrap_or(value))),
        }
    };
    let mut items = Vec::new();
    for (group, settings) in GROUPS {
        let keys = (group == "group-controls").then(|| item(Row::Keys, "keys-title"));
        let rows = settings.iter().copied().filter(is_offered).map(setting_item).chain(keys);
        items.extend(rows.map(|row| row.under(say!(words, group))));
    }
    items.into_iter().chain(Draft::items(context, Row::End)).collect()
}

fn is_typed(kind: Kind) -> bool {
    matches!(kind, Kind::Name | Kind::Skin | Kind::Color)
}

fn step(setting: Setting, by: i32, context: &mut Context) {
    let current = &context.settings.text(setting);
    let value = match context.settings.kind(setting) {
        Kind::Choice(choices) => cycle(choices, current, by).to_owned(),
        Kind::Switch => cycle(&["false", "true"], current, by).to_owned(),
        Kind::Skin | Kind::Color => cycle(&COLORS, current, by).to_owned(),
        Kind::Number { max, step } => {
            (current.parse().unwrap_or(0) + by * i32::from(step)).clamp(0, max.into()).to_string()
        }
        Kind::Name | Kind::Key | Kind::Relay | Kind::Tunnel | Kind::Consent => return,
    };
    Draft::set(context, setting, &value);
    if matches!(setting, Setting::Sound | Setting::Volume) {
        context.jukebox.play(Cue::Paddle);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_setting_is_in_one_group_unless_it_has_a_screen_of_its_own() {
        for setting in Setting::all() {
            let is_elsewhere =
                matches!(setting, Setting::Key(..) | Setting::Internet | Setting::Relay | Setting::Tunnel);
            let groups = GROUPS.iter().filter(|(_, settings)| settings.contains(&setting)).count();
            assert_eq!(groups, usize::from(!is_elsewhere), "{setting:?}");
        }
    }
}
