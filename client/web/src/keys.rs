//! A browser's keyboard events as the core's.

use arcade_client_core::events::{Key, Stroke};

/// The keys that are down, by where they are on the keyboard. Shift may change a key's name before it is let go.
#[derive(Default)]
pub struct Keyboard(Vec<(String, Key)>);

impl Keyboard {
    /// `name` and `place` are the event's `key` and `code`.
    pub fn press(&mut self, name: &str, place: &str, held: Held, focus: Focus) -> Option<(Key, Stroke)> {
        let key = read(name, held).filter(|&key| focus.passes_on(key))?;
        if self.0.iter().any(|(down, _)| down == place) {
            return Some((key, Stroke::Repeat));
        }
        self.0.push((place.to_owned(), key));
        Some((key, Stroke::Press))
    }

    pub fn release(&mut self, place: &str) -> Option<Key> {
        let index = self.0.iter().position(|(down, _)| down == place)?;
        Some(self.0.swap_remove(index).1)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Held {
    pub ctrl: bool,
    pub shift: bool,
}

/// `None` for what is left to the browser, such as F5, Ctrl+L and Ctrl+V.
fn read(name: &str, held: Held) -> Option<Key> {
    match Key::named(name.trim_start_matches("Arrow"))? {
        Key::Char(letter) if held.ctrl => {
            Some(Key::Ctrl(letter).folded()).filter(|key| matches!(key, Key::Ctrl('s' | 'o' | 'y')))
        }
        _ if held.ctrl => None,
        Key::Tab if held.shift => Some(Key::BackTab),
        Key::F(4..) => None,
        key => Some(key),
    }
}

/// What has the keyboard.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    Canvas,
    Text,
    /// A field with nothing typed in it, where Left and Right may step through examples.
    Example,
}

impl Focus {
    /// In a field, the browser does the editing.
    fn passes_on(self, key: Key) -> bool {
        match key {
            Key::Enter | Key::Esc | Key::Up | Key::Down | Key::Tab | Key::BackTab | Key::F(_) => true,
            Key::Left | Key::Right => self != Self::Text,
            _ => self == Self::Canvas,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_browser_keeps_its_own_keys_and_a_field_its_editing() {
        let press = |name, ctrl, focus| {
            Keyboard::default().press(name, "", Held { ctrl, shift: false }, focus).map(|(key, _)| key)
        };
        for name in ["F5", "F11", "Shift", "Dead", "Process"] {
            assert_eq!(press(name, false, Focus::Canvas), None, "{name}");
        }
        assert_eq!(
            ["r", "v", "Tab", "S"].map(|name| press(name, true, Focus::Canvas)),
            [None, None, None, Some(Key::Ctrl('s'))]
        );
        assert_eq!(
            ["a", "ArrowLeft", "Escape"].map(|name| press(name, false, Focus::Text)),
            [None, None, Some(Key::Esc)]
        );
    }

    #[test]
    fn a_key_is_released_under_the_name_that_it_was_pressed_with() {
        let mut keyboard = Keyboard::default();
        let strokes =
            [",", "<"].map(|name| keyboard.press(name, "Comma", Held::default(), Focus::Canvas).unwrap().1);
        assert_eq!(strokes, [Stroke::Press, Stroke::Repeat]);
        assert_eq!([keyboard.release("Comma"), keyboard.release("Comma")], [Some(Key::Char(',')), None]);
    }
}
