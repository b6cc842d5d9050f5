//! What can be done just now, for a user who points and taps.

use arcade_protocol::{Buttons, RoomCode};

use super::App;
use crate::events::Key;
use crate::input::{Control, Thumb};
use crate::ui::paint::Hint;
use crate::words::say;

const MENU_KEYS: [Key; 5] = [Key::Up, Key::Left, Key::Down, Key::Right, Key::Enter];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    /// Most important first. The game's own controls are not among them.
    pub buttons: Vec<Button>,
    pub thumb: Thumb,
    /// Up, left, down, right and fire, for each of two people. `None` while they steer no game.
    pub bindings: Option<[[Key; 5]; 2]>,
    /// What the fire key is called, if the game has a use for it.
    pub fire: Option<String>,
    pub room: Option<RoomCode>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Button {
    pub key: Key,
    pub label: String,
}

impl Controls {
    /// Up, left, down, right and fire, in a game or a menu.
    pub fn keys(&self, person: usize) -> [Key; 5] {
        self.bindings.map_or(MENU_KEYS, |bindings| bindings[person.min(1)])
    }
}

impl App {
    pub fn controls(&self) -> Controls {
        let context = &self.context;
        let game = context.party().map(|party| party.game).filter(|_| self.is_steering() && self.is_seated());
        let control = |key| game.and_then(|_| context.control(key));
        // In a text field the other keys are only letters.
        let offered = if self.is_typing() { self.top().hints(context) } else { self.top().buttons(context) };
        let (of_game, mut hints): (Vec<_>, Vec<_>) =
            offered.into_iter().partition(|hint| hint.keys().any(|key| control(key).is_some()));
        let anywhere = [("F2", "hint-settings", self.above.is_empty()), ("?", "hint-help", true)];
        for (key, id, _) in anywhere.into_iter().filter(|(.., is_offered)| *is_offered && !self.is_typing()) {
            hints.push(Hint::new(key, say!(context.words(), id)));
        }
        let fires = |hint: &Hint| hint.keys().any(|key| control(key) == Some(Control::Button(Buttons::FIRE)));
        Controls {
            buttons: hints.iter().flat_map(buttons).collect(),
            thumb: game.map(|game| game.thumb).unwrap_or_default(),
            bindings: game.map(|_| context.keyboard.bindings.0.map(|[steering @ .., _stop]| steering)),
            fire: of_game.into_iter().find(fires).map(|hint| hint.label),
            room: context.party().map(|party| party.view.code),
        }
    }
}

/// A hint such as `- + zoom` makes one for each key, which must then say which it is.
fn buttons(hint: &Hint) -> Vec<Button> {
    let is_shared = hint.keys().nth(1).is_some();
    let label = |key| if is_shared { format!("{} {key}", hint.label) } else { hint.label.clone() };
    hint.keys().map(|key| Button { key, label: label(key) }).collect()
}
