//! The key bindings screen.

use ratatui::layout::{Constraint, Rect};

use super::draft::{Draft, Verdict};
use super::{Screen, Step, column, cycle, hints};
use crate::app::Core;
use crate::bindings::{Bindings, CONTROLS, PRESETS};
use crate::keys::{Input, Key};
use crate::paint::{Hint, Page};
use crate::widgets::{Choice, Item, Menu, title_bar};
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

pub(super) fn bindings(core: &Core) -> Box<dyn Screen> {
    Box::new(BindingsScreen { draft: Draft::new(core, true), menu: Menu::default(), awaited: None })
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
    fn handle(&mut self, input: &Input, core: &mut Core) -> Step {
        if let Some(slot) = self.awaited {
            match *input {
                Input::Key(Key::F(1)) => return Step::Ignored,
                Input::Key(key) if key == Key::Esc || bind(slot, key.folded(), core) => self.awaited = None,
                _ => {}
            }
            return Step::Stay;
        }
        match (self.menu.handle(input, &self.items(core)), input) {
            (Some(Choice::Picked(Row::Preset)), _) => step_preset(1, core),
            (Some(Choice::Stepped(Row::Preset, by)), _) => step_preset(by, core),
            (Some(Choice::Picked(Row::Key(slot))), _) => self.awaited = Some(slot),
            (Some(Choice::Picked(Row::End(verdict))), _) => return self.draft.conclude(verdict, core),
            (Some(_), _) => {}
            (None, _) => return self.draft.shortcut(input, core),
        }
        Step::Stay
    }

    fn draw(&mut self, area: Rect, page: &mut Page<'_>, core: &mut Core) {
        let items = self.items(core);
        let area = column(title_bar(area, &say!(core.words(), "keys-title"), "", page), 60);
        self.menu.draw(&items, area.centered_vertically(Constraint::Max(items.len() as u16)), page);
    }

    fn hints(&self, core: &Core) -> Vec<Hint> {
        match self.awaited {
            Some(_) => hints(core, [("Esc", "cancel")]),
            None => hints(core, [("↑↓", "choose"), ("Enter", "change"), ("A", "apply"), ("Esc", "cancel")]),
        }
    }

    fn about(&self, core: &Core) -> String {
        self.menu.about(&self.items(core))
    }

    fn is_typing(&self, _: &Core) -> bool {
        self.awaited.is_some()
    }

    fn holds_work(&self) -> bool {
        true
    }
}

impl BindingsScreen {
    fn items(&self, core: &Core) -> Vec<Item<Row>> {
        let (words, keys) = (core.words(), core.keyboard.bindings.0);
        let preset = Item::new(Row::Preset, say!(words, "keys-preset"), say!(words, "keys-preset-about"));
        let preset =
            preset.stepping(current_preset(core).map_or_else(|| say!(words, "keys-own"), str::to_owned));
        let slots = (0..2).flat_map(|player| (0..CONTROLS.len()).map(move |control| (player, control)));
        let controls = slots.map(|slot| {
            let value = if self.awaited == Some(slot) {
                say!(words, "keys-press")
            } else {
                keys[slot.0][slot.1].to_string()
            };
            Item::new(Row::Key(slot), slot_name(slot, words), say!(words, "keys-about")).showing(value)
        });
        std::iter::once(preset).chain(controls).chain(Draft::items(core, Row::End)).collect()
    }
}

/// A key that is taken is swapped, so that no control is ever left without one. Says whether it worked.
fn bind(slot: Slot, key: Key, core: &mut Core) -> bool {
    let (look, before) = (core.look.clone(), core.keyboard.bindings);
    let (words, old, name) = (&look.words, before.0[slot.0][slot.1], key.to_string());
    // These two are the way to the help and to a pause whatever else is bound.
    let Some(spelling) = key.spelling().filter(|_| key != Key::Char('?') && key != Key::Tab) else {
        core.tell(say!(words, "keys-reserved", key = name));
        return false;
    };
    if let Some(other) = before.find(key).filter(|&other| other != slot) {
        Draft::set(core, &[(&Bindings::setting(other.0, other.1), &old.spelling().unwrap_or_default())]);
        core.tell(say!(
            words,
            "keys-swapped",
            key = name,
            control = slot_name(other, words),
            other = old.to_string()
        ));
    } else if let Some((_, id)) = SHORTCUTS.iter().find(|(letter, _)| key == Key::Char(*letter)) {
        core.tell(say!(words, "keys-shadows", key = name, action = say!(words, format!("hint-{id}"))));
    }
    Draft::set(core, &[(&Bindings::setting(slot.0, slot.1), &spelling)])
}

fn slot_name((player, control): Slot, words: &Words) -> String {
    say!(
        words,
        "keys-slot",
        player = player + 1,
        control = say!(words, format!("control-{}", CONTROLS[control].0))
    )
}

fn current_preset(core: &Core) -> Option<&'static str> {
    let bound = core.keyboard.bindings.0[0].map(Some);
    PRESETS.iter().find(|(_, keys)| keys.map(Key::parse) == bound).map(|(name, _)| *name)
}

fn step_preset(by: i32, core: &mut Core) {
    core.drop_message();
    let name = cycle(&PRESETS.map(|(name, _)| name), current_preset(core).unwrap_or_default(), by);
    let keys =
        PRESETS.iter().filter(|(preset, _)| *preset == name).flat_map(|(_, keys)| keys.map(Key::parse));
    for (control, key) in keys.enumerate() {
        if let Some(key) = key {
            bind((0, control), key, core);
        }
    }
}
