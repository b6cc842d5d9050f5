//! Input from a Windows console, which comes as records and not as bytes, and has key releases.

use arcade_client_core::events::{Event, Gesture, Key, Stroke};
use crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, KeyCode, KeyEvent, KeyEventKind, KeyModifiers,
    MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;
use tokio::sync::mpsc;

use super::window::window;
use crate::console::{Arrival, chord, translations};

pub(super) fn read(arrivals: &mpsc::Sender<Arrival>) {
    let mut keyboard = ConsoleKeys::default();
    while let Ok(record) = event::read() {
        if let Some(event) = keyboard.translate(record) {
            let _ = arrivals.blocking_send(Arrival::Event(event));
        }
    }
}

/// A console takes no notice of the escape codes that ask for the mouse, so it is told what `written` asked.
/// While the mouse is captured, text such as the invite cannot be selected.
pub(super) fn follow_mouse_mode(written: &str) {
    let mut screen = std::io::stdout();
    let _ = match asks_for_mouse(written) {
        Some(true) => crossterm::execute!(screen, EnableMouseCapture),
        Some(false) => crossterm::execute!(screen, DisableMouseCapture),
        None => Ok(()),
    };
}

/// Every change of the mouse's mode sets or resets mode 1006.
fn asks_for_mouse(written: &str) -> Option<bool> {
    written.rsplit_once("\x1b[?1006").map(|(_, rest)| rest.starts_with('h'))
}

/// A console reports a repeat as another press. Only the key that went down last can repeat.
#[derive(Default)]
struct ConsoleKeys {
    last_down: Option<Key>,
}

impl ConsoleKeys {
    fn translate(&mut self, record: event::Event) -> Option<Event> {
        match record {
            event::Event::Key(key) => self.translate_key(key),
            event::Event::Mouse(mouse) => translate_mouse(mouse),
            event::Event::Paste(text) => Some(Event::Paste(text)),
            event::Event::Resize(..) => Some(Event::Resize(window().size)),
            event::Event::FocusLost => {
                self.last_down = None;
                Some(Event::FocusLost)
            }
            event::Event::FocusGained => None,
        }
    }

    fn translate_key(&mut self, event: KeyEvent) -> Option<Event> {
        let key = key_of(event.code)?;
        if event.kind == KeyEventKind::Release {
            self.last_down.take_if(|down| *down == key.folded());
            return Some(Event::Key(key, Stroke::Release));
        }
        let is_repeat = self.last_down.replace(key.folded()) == Some(key.folded());
        let stroke = if is_repeat { Stroke::Repeat } else { Stroke::Press };
        let has = |modifier| event.modifiers.contains(modifier);
        Some(chord(key, stroke, has(KeyModifiers::CONTROL), has(KeyModifiers::ALT)))
    }
}

translations!(KeyCode::Esc, KeyCode::F);

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use KeyEventKind::{Press, Release};
    use ratatui::layout::Size;

    use super::*;

    #[test]
    fn a_held_key_repeats_and_alt_gr_types() {
        let (plain, alt_gr) = (KeyModifiers::NONE, KeyModifiers::CONTROL | KeyModifiers::ALT);
        let mut keyboard = ConsoleKeys::default();
        for (letter, modifiers, kind, expected) in [
            ('w', plain, Press, "Key(Char('w'), Press)"),
            ('w', plain, Press, "Key(Char('w'), Repeat)"),
            ('W', plain, Release, "Key(Char('W'), Release)"),
            ('w', plain, Press, "Key(Char('w'), Press)"),
            ('@', alt_gr, Press, "Key(Char('@'), Press)"),
            ('c', KeyModifiers::CONTROL, Press, "Key(Ctrl('c'), Press)"),
        ] {
            let event =
                keyboard.translate_key(KeyEvent::new_with_kind(KeyCode::Char(letter), modifiers, kind));
            assert_eq!(format!("{:?}", event.unwrap()), expected);
        }
    }

    #[test]
    fn the_mouse_is_captured_in_a_menu_and_let_go_where_text_is_selected_and_on_leaving() {
        let launch = crate::default_launch();
        let (mut peripherals, mut app) = (crate::Peripherals::new(&launch), crate::Tui::new(launch));
        let mut asked_after = |event| {
            app.handle(Duration::ZERO, event);
            app.advance(Duration::ZERO);
            asks_for_mouse(&peripherals.draw(&mut app))
        };
        assert_eq!(asked_after(Event::Resize(Size::new(80, 24))), Some(true));
        let on_the_way_to_join = [Key::Down, Key::Down, Key::Enter].map(|key| Event::Key(key, Stroke::Press));
        assert_eq!(on_the_way_to_join.map(asked_after), [None, None, Some(false)]);
        assert_eq!(asks_for_mouse(arcade_client_core::LEAVE), Some(false));
    }
}
