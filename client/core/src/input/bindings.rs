//! Which key does what, for each of the two people at a keyboard.

use arcade_protocol::Buttons;

use crate::events::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    Button(Buttons),
    /// Ends latched movement.
    Stop,
}

/// In the order of a player's keys, with each one's name in `config.toml`.
pub(crate) const CONTROLS: [(&str, Control); 6] = [
    ("up", Control::Button(Buttons::UP)),
    ("left", Control::Button(Buttons::LEFT)),
    ("down", Control::Button(Buttons::DOWN)),
    ("right", Control::Button(Buttons::RIGHT)),
    ("fire", Control::Button(Buttons::FIRE)),
    ("stop", Control::Stop),
];

/// For the first player. The second has the arrows in all of them.
pub(crate) const PRESETS: [(&str, [&str; 6]); 3] = [
    ("QWERTY", ["w", "a", "s", "d", "space", "x"]),
    ("AZERTY", ["z", "q", "s", "d", "space", "x"]),
    ("vi", ["k", "h", "j", "l", "space", "x"]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bindings(pub(crate) [[Key; 6]; 2]);

/// Key names for hints, for whoever is at the keyboard.
pub(crate) struct KeyNames {
    /// All four directions, such as `WASD/↑←↓→`.
    pub(crate) arrows: String,
    pub(crate) sideways: String,
    pub(crate) down: String,
    pub(crate) fire: String,
    pub(crate) stop: String,
}

/// A key and what it does.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Hint {
    pub(crate) key: String,
    pub(crate) label: String,
}

impl Hint {
    pub(crate) fn new(key: impl Into<String>, label: String) -> Self {
        Self { key: key.into(), label }
    }
}

impl Bindings {
    pub(crate) const DEFAULT: Self = Self([
        [Key::Char('w'), Key::Char('a'), Key::Char('s'), Key::Char('d'), Key::Char(' '), Key::Char('x')],
        [Key::Up, Key::Left, Key::Down, Key::Right, Key::Enter, Key::Char('.')],
    ]);

    /// The player and the place in `CONTROLS` that `key` is bound to.
    pub(crate) fn find(&self, key: Key) -> Option<(usize, usize)> {
        self.0
            .iter()
            .enumerate()
            .find_map(|(player, keys)| Some((player, keys.iter().position(|&bound| bound == key)?)))
    }

    /// One player's four direction keys.
    pub(crate) fn arrows_of(&self, player: usize) -> String {
        Self([self.0[player % 2]; 2]).name(&[0, 1, 2, 3], 1)
    }

    /// One person may use either set of keys, but is told of one fire key only.
    pub(crate) fn names(&self, people: usize) -> KeyNames {
        let sets = people.max(1);
        KeyNames {
            arrows: self.name(&[0, 1, 2, 3], 2),
            sideways: self.name(&[1, 3], 2),
            down: self.name(&[2], 2),
            fire: self.name(&[4], sets),
            stop: self.name(&[5], sets),
        }
    }

    /// The keys of these `controls`, for the first `sets` players.
    fn name(&self, controls: &[usize], sets: usize) -> String {
        let of_player = |keys: &[Key; 6]| {
            let names: Vec<_> = controls.iter().map(|&control| keys[control].to_string()).collect();
            names.join(if names.iter().all(|name| name.chars().count() == 1) { "" } else { " " })
        };
        self.0.iter().take(sets).map(of_player).collect::<Vec<_>>().join("/")
    }
}
