//! The key bindings screen.

use super::draft::Draft;
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::description::{Action, Block, Choice, Control, Description, Item};
use crate::events::Key;
use crate::input::{CONTROLS, PRESETS};
use crate::settings::Setting;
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
    Box::new(BindingsScreen(Draft::new(context, true)))
}

/// A player, and a place in `CONTROLS`.
type Slot = (usize, usize);

struct BindingsScreen(Draft);

impl Screen for BindingsScreen {
    fn describe(&self, context: &Context) -> Description {
        let (words, keys) = (context.words(), context.keyboard.bindings.0);
        let presets = Control::Choice { choices: Choice::all(&PRESETS.map(|(name, _)| name), words) };
        let own = say!(words, "keys-own");
        let preset = Item::worded(Action::Preset, "keys-preset", words);
        let slots = (0..2).flat_map(|player| (0..CONTROLS.len()).map(move |control| (player, control)));
        let controls = slots.map(|(player, control)| Item {
            about: say!(words, "keys-about"),
            control: Control::Key,
            shown: Some(keys[player][control].to_string()),
            ..Item::new(Action::Set(Setting::Key(player, control)), slot_name((player, control), words))
        });
        let items = [preset.set_by(presets, current_preset(context).unwrap_or(&own), words)]
            .into_iter()
            .chain(controls);
        Description::new("keys", say!(words, "keys-title"))
            .with([Block::List(items.chain(Draft::items(context)).collect())])
            .offering(Draft::offers(context))
    }

    fn act(&mut self, action: Action, text: &str, context: &mut Context) -> Step {
        match action {
            Action::Preset => use_preset(text, context),
            Action::Set(Setting::Key(player, control)) => {
                if !Key::named(text).is_some_and(|key| bind((player, control), key.folded(), context)) {
                    return Step::or_refuse(Err(say!(context.words(), "keys-reserved", key = text)), context);
                }
            }
            _ => return self.0.conclude(action, context),
        }
        Step::Stay
    }

    fn holds_work(&self) -> bool {
        true
    }
}

/// Tells of a key that was swapped, or that hides a shortcut. Says whether it worked.
fn bind(slot: Slot, key: Key, context: &mut Context) -> bool {
    let (look, before) = (context.look.clone(), context.keyboard.bindings);
    let (words, old, name) = (&look.words, before.0[slot.0][slot.1], key.to_string());
    // These two are the way to the help and to a pause whatever else is bound.
    let Some(spelling) = key.spelling().filter(|_| key != Key::Char('?') && key != Key::Tab) else {
        return false;
    };
    if let Some(other) = before.find(key).filter(|&other| other != slot) {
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

fn use_preset(name: &str, context: &mut Context) {
    context.drop_message();
    let keys =
        PRESETS.iter().filter(|(preset, _)| *preset == name).flat_map(|(_, keys)| keys.map(Key::parse));
    for (control, key) in keys.enumerate() {
        if let Some(key) = key {
            bind((0, control), key, context);
        }
    }
}
