//! The key bindings screen.

use ratatui::layout::{Constraint, Rect};

use super::draft::{Draft, Verdict};
use super::hints::hints;
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::events::Key;
use crate::input::{CONTROLS, Input, PRESETS};
use crate::settings::Setting;
use crate::ui::paint::{Hint, Page};
use crate::ui::widgets::{Choice, Item, Menu, below_title, column, cycle, title_bar};
use crate::words::{Words, say};

/// The keys of a match, which a binding takes over. The help says what each does.
const SHORTCUTS: [(char, &str); 11] = [
    ('p', "pause"),
    ('t', "chat"),
    ('m', "mute"),
    ('f', "full-window"),
    ('e', "end"),
    ('o', "room"),
    ('q', "quit"),
    ('1', "react"),
    ('2', "react"),
    ('3', "react"),
    ('4', "react"),
];

pub(super) fn bindings(context: &Context) -> Box<dyn Screen> {
    Box::new(BindingsScreen { draft: Draft::new(context, true), menu: Menu::default(), awaited: None })
}

/// A player, and a place in `CONTROLS`.
type Slot = (usize, usize);

struct BindingsScreen {
    draft: Draft,
    menu: Menu<Row>,
    /// What the next key will be bound to.
    awaited: Option<Slot>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Preset,
    Key(Slot),
    End(Verdict),
}

impl Screen for BindingsScreen {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        if let Some(slot) = self.awaited {
            match *input {
                Input::Key(Key::F(1)) => return Step::Ignored,
                Input::Key(key) if key == Key::Esc || bind(slot, key.folded(), context) => {
                    self.awaited = None
                }
                _ => {}
            }
            return Step::Stay;
        }
        match (self.menu.handle(input, &self.items(context)), input) {
            (Some(Choice::Picked(Row::Preset)), _) => step_preset(1, context),
            (Some(Choice::Stepped(Row::Preset, by)), _) => step_preset(by, context),
            (Some(Choice::Picked(Row::Key(slot))), _) => self.awaited = Some(slot),
            (Some(Choice::Picked(Row::End(verdict))), _) => return self.draft.conclude(verdict, context),
            (Some(_), _) => {}
            (None, _) => return self.draft.shortcut(input, context),
        }
        Step::Stay
    }

    fn arrange(&mut self, area: Rect, context: &mut Context) {
        let items = self.items(context);
        let rows = Constraint::Max(items.len() as u16);
        self.menu.arrange(items, column(below_title(area), 60).centered_vertically(rows));
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        title_bar(area, &say!(context.words(), "keys-title"), "", page);
        self.menu.draw(page);
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        match self.awaited {
            Some(_) => hints(context, [("Esc", "cancel")]),
            None => {
                hints(context, [("↑↓", "choose"), ("Enter", "change"), ("A", "apply"), ("Esc", "cancel")])
            }
        }
    }

    fn about(&self, context: &Context) -> String {
        self.menu.about(&self.items(context))
    }

    fn is_typing(&self, _: &Context) -> bool {
        self.awaited.is_some()
    }

    fn holds_work(&self) -> bool {
        true
    }
}

impl BindingsScreen {
    fn items(&self, context: &Context) -> Vec<Item<Row>> {
        let (words, keys) = (context.words(), context.keyboard.bindings.0);
        let preset = Item::new(Row::Preset, say!(words, "keys-preset"), say!(words, "keys-preset-about"));
        let preset =
            preset.stepping(current_preset(context).map_or_else(|| say!(words, "keys-own"), str::to_owned));
        let slots = (0..2).flat_map(|player| (0..CONTROLS.len()).map(move |control| (player, control)));
        let controls = slots.map(|slot| {
            let value = if self.awaited == Some(slot) {
                say!(words, "keys-press")
            } else {
                keys[slot.0][slot.1].to_string()
            };
            Item::new(Row::Key(slot), slot_name(slot, words), say!(words, "keys-about")).showing(value)
        });
        std::iter::once(preset).chain(controls).chain(Draft::items(context, Row::End)).collect()
    }
}

/// A key that is taken is swapped, so that no control is ever left without one. Says whether it worked.
fn bind(slot: Slot, key: Key, context: &mut Context) -> bool {
    let (look, before) = (context.look.clone(), context.keyboard.bindings);
    let (words, old, name) = (&look.words, before.0[slot.0][slot.1], key.to_string());
    // These two are the way to the help and to a pause whatever else is bound.
    let Some(spelling) = key.spelling().filter(|_| key != Key::Char('?') && key != Key::Tab) else {
        context.tell(say!(words, "keys-reserved", key = name));
        return false;
    };
    if let Some(other) = before.find(key).filter(|&other| other != slot) {
        Draft::set(context, Setting::Key(other.0, other.1), &old.spelling().unwrap_or_default());
        context.tell(say!(
            words,
            "keys-swapped",
            key = name,
            control = slot_name(other, words),
            other = old.to_string()
        ));
    } else if let Some((_, id)) = SHORTCUTS.iter().find(|(letter, _)| key == Key::Char(*letter)) {
        context.tell(say!(words, "keys-shadows", key = name, action = say!(words, format!("hint-{id}"))));
    }
    Draft::set(context, Setting::Key(slot.0, slot.1), &spelling)
}

fn slot_name((player, control): Slot, words: &Words) -> String {
    say!(
        words,
        "keys-slot",
        player = player + 1,
        control = say!(words, format!("control-{}", CONTROLS[control].0))
    )
}

fn current_preset(context: &Context) -> Option<&'static str> {
    let bound = context.keyboard.bindings.0[0].map(Some);
    PRESETS.iter().find(|(_, keys)| keys.map(Key::parse) == bound).map(|(name, _)| *name)
}

fn step_preset(by: i32, context: &mut Context) {
    context.drop_message();
    let name = cycle(&PRESETS.map(|(name, _)| name), current_preset(context).unwrap_or_default(), by);
    let keys =
        PRESETS.iter().filter(|(preset, _)| *preset == name).flat_map(|(_, keys)| keys.map(Key::parse));
    for (control, key) in keys.enumerate() {
        if let Some(key) = key {
            bind((0, control), key, context);
        }
    }
}
