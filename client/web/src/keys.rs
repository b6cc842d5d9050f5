//! A browser's keyboard events as the core's.

use arcade_client_core::events::{Key, Stroke};

/// The first person's up, left, down and right, unless the user has bound others.
const USUAL: [(&str, Key); 4] =
    [("KeyW", Key::Char('w')), ("KeyA", Key::Char('a')), ("KeyS", Key::Char('s')), ("KeyD", Key::Char('d'))];

/// The keys that are down, oldest first, by where they are on the keyboard. Shift may change a key's name before it
/// is let go.
#[derive(Default)]
pub struct Keyboard(Vec<(String, Key)>);

impl Keyboard {
    /// `name` and `place` are the event's `key` and `code`. `steering` are the first person's keys.
    pub fn press(
        &mut self,
        name: &str,
        place: &str,
        has_ctrl: bool,
        steering: &[Key],
    ) -> Option<(Key, Stroke)> {
        // They are chosen for their places, which other layouts give other letters.
        let is_usual = !has_ctrl && steering.starts_with(&USUAL.map(|(_, key)| key));
        let by_place = USUAL.iter().find(|(usual, _)| is_usual && *usual == place).map(|(_, key)| *key);
        let key = by_place.or_else(|| read(name, has_ctrl))?;
        if self.0.iter().any(|(down, _)| down == place) {
            return Some((key, Stroke::Repeat));
        }
        self.0.push((place.to_owned(), key));
        Some((key, Stroke::Press))
    }

    pub fn release(&mut self, place: &str) -> Option<Key> {
        let index = self.0.iter().position(|(down, _)| down == place)?;
        Some(self.0.remove(index).1)
    }

    pub fn held(&self) -> impl Iterator<Item = Key> {
        self.0.iter().map(|(_, key)| *key)
    }
}

/// `None` for what is left to the browser and the page, such as F5, Ctrl+L, Tab and Esc.
fn read(name: &str, has_ctrl: bool) -> Option<Key> {
    match Key::named(name.trim_start_matches("Arrow"))?.folded() {
        Key::Char(letter @ ('s' | 'o')) if has_ctrl => Some(Key::Ctrl(letter)),
        Key::Tab | Key::Esc | Key::F(4..) => None,
        key => Some(key).filter(|_| !has_ctrl),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn press(name: &str, place: &str, has_ctrl: bool, steering: &str) -> Option<Key> {
        let steering = Vec::from_iter(steering.chars().map(Key::Char));
        Keyboard::default().press(name, place, has_ctrl, &steering).map(|(key, _)| key)
    }

    #[test]
    fn the_browser_keeps_its_own_keys() {
        for name in ["F5", "F11", "Shift", "Dead", "Process", "Tab", "Escape"] {
            assert_eq!(press(name, "", false, "wasd"), None, "{name}");
        }
        let with_ctrl = [("r", "KeyR"), ("w", "KeyW"), ("S", "KeyS")]
            .map(|(name, place)| press(name, place, true, "wasd"));
        assert_eq!(with_ctrl, [None, None, Some(Key::Ctrl('s'))]);
    }

    #[test]
    fn the_usual_keys_go_by_their_places_and_the_users_own_by_their_letters() {
        for (name, place, steering, meant) in [
            ("z", "KeyW", "wasd", 'w'),
            ("q", "KeyA", "wasd", 'a'),
            ("e", "KeyD", "wasd", 'd'),
            ("ㅈ", "KeyW", "wasd", 'w'),
            ("z", "KeyW", "zqsd", 'z'),
        ] {
            assert_eq!(press(name, place, false, steering), Some(Key::Char(meant)), "{name}");
        }
    }

    #[test]
    fn a_key_is_released_under_the_name_that_it_was_pressed_with() {
        let mut keyboard = Keyboard::default();
        let strokes = [",", "<"].map(|name| keyboard.press(name, "Comma", false, &[]).unwrap().1);
        assert_eq!(strokes, [Stroke::Press, Stroke::Repeat]);
        assert_eq!([keyboard.release("Comma"), keyboard.release("Comma")], [Some(Key::Char(',')), None]);
    }
}
