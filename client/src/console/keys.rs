//! What one whole piece of input means, if it is a key or the mouse.

use arcade_client_core::events::{Event, Gesture, Key, Stroke};
use ratatui::layout::Position;
use termina::Parser;
use termina::event::{KeyCode, KeyEvent, KeyEventKind, Modifiers, MouseButton, MouseEvent, MouseEventKind};

use super::framing::ESCAPE;

/// A key with its modifiers, however they were reported.
pub(crate) fn chord(key: Key, stroke: Stroke, has_control: bool, has_alt: bool) -> Event {
    let key = match key {
        // A key that comes up while Ctrl is down must still end its hold.
        _ if stroke == Stroke::Release || !(has_control || has_alt) => key,
        Key::Left => Key::WordLeft,
        Key::Right => Key::WordRight,
        Key::Backspace => Key::WordBackspace,
        Key::Delete => Key::WordDelete,
        // Windows reports AltGr, which types a letter, as Ctrl and Alt together.
        Key::Char(_) if has_control && has_alt => key,
        Key::Char(letter) if has_alt => Key::word_key(letter).unwrap_or(key),
        Key::Char('h') => Key::Backspace,
        Key::Char('j' | 'm') => Key::Enter,
        Key::Char(letter) => Key::Ctrl(letter).folded(),
        _ => key,
    };
    Event::Key(key, stroke)
}

pub(super) fn of_letter(letter: char) -> Option<Event> {
    let (key, has_control) = match letter {
        '\t' => (Key::Tab, false),
        '\x1b' => (Key::Esc, false),
        '\x7f' => (Key::Backspace, false),
        '\x1f' => (Key::Char('_'), true),
        '\x01'..='\x1a' => (Key::Char(char::from(b'a' - 1 + letter as u8)), true),
        _ if letter.is_control() => return None,
        _ => (Key::Char(letter), false),
    };
    Some(chord(key, Stroke::Press, has_control, false))
}

pub(super) fn of_sequence(sequence: &[u8]) -> Option<Event> {
    let key = match *sequence {
        [ESCAPE, 0x7f] => Key::WordBackspace,
        [ESCAPE, letter] => Key::Meta(letter.into()),
        // The keypad, in application mode.
        [ESCAPE, b'O', b'M'] => Key::Enter,
        [ESCAPE, b'O', b'X'] => Key::Char('='),
        [ESCAPE, b'O', letter @ b'j'..=b'y'] => Key::Char((letter - b'j' + b'*').into()),
        // rxvt's arrows with Ctrl and with Shift, and its other keys with either.
        [ESCAPE, b'O', arrow @ b'a'..=b'd'] => return parse(&[b"\x1b[1;5", &[arrow.to_ascii_uppercase()]]),
        [ESCAPE, b'[', arrow @ b'a'..=b'd'] => return parse(&[b"\x1b[", &[arrow.to_ascii_uppercase()]]),
        [ESCAPE, b'[', b'0'..=b'9', .., b'$' | b'^' | b'@'] => {
            return parse(&[sequence.split_last()?.1, b"~"]);
        }
        [ESCAPE, b'O', b'0'..=b'9', ..] => return parse(&[b"\x1b[", &sequence[2..]]),
        // termina gives up on any other start, and would then read the rest as letters.
        [ESCAPE, b'[' | b'O', b'A'..=b'Z'] | [ESCAPE, b'[', b'0'..=b'9' | b'<' | b'[' | b'M', ..] => {
            return parse(&[sequence]);
        }
        _ => return None,
    };
    Some(Event::Key(key, Stroke::Press))
}

fn parse(parts: &[&[u8]]) -> Option<Event> {
    let mut parser = Parser::default();
    parser.parse(&parts.concat(), false);
    match parser.pop()? {
        termina::Event::Key(key) => translate_key(key),
        termina::Event::Mouse(mouse) => translate_mouse(mouse),
        termina::Event::FocusOut => Some(Event::FocusLost),
        _ => None,
    }
}

fn translate_key(event: KeyEvent) -> Option<Event> {
    let stroke = match event.kind {
        KeyEventKind::Press => Stroke::Press,
        KeyEventKind::Repeat => Stroke::Repeat,
        KeyEventKind::Release => Stroke::Release,
    };
    let has = |modifier| event.modifiers.contains(modifier);
    Some(chord(key_of(event.code)?, stroke, has(Modifiers::CONTROL), has(Modifiers::ALT)))
}

/// Defines `key_of` and `translate_mouse` for the library whose types are in scope. termina, which reads bytes, and
/// crossterm, which reads a Windows console, name everything alike but Esc and the function keys.
macro_rules! translations {
    ($escape:path, $function:path) => {
        fn key_of(code: KeyCode) -> Option<Key> {
            Some(match code {
                KeyCode::Char(letter) => Key::Char(letter),
                $function(number) => Key::F(number),
                $escape => Key::Esc,
                KeyCode::Up => Key::Up,
                KeyCode::Down => Key::Down,
                KeyCode::Left => Key::Left,
                KeyCode::Right => Key::Right,
                KeyCode::Enter => Key::Enter,
                KeyCode::Tab => Key::Tab,
                KeyCode::BackTab => Key::BackTab,
                KeyCode::Backspace => Key::Backspace,
                KeyCode::Delete => Key::Delete,
                KeyCode::Home => Key::Home,
                KeyCode::End => Key::End,
                KeyCode::PageUp => Key::PageUp,
                KeyCode::PageDown => Key::PageDown,
                _ => return None,
            })
        }

        fn translate_mouse(event: MouseEvent) -> Option<Event> {
            let gesture = match event.kind {
                MouseEventKind::Moved => Gesture::Move,
                MouseEventKind::Down(MouseButton::Left) => Gesture::Click,
                MouseEventKind::Drag(MouseButton::Left) => Gesture::Drag,
                MouseEventKind::ScrollUp => Gesture::ScrollUp,
                MouseEventKind::ScrollDown => Gesture::ScrollDown,
                _ => return None,
            };
            Some(Event::Mouse(gesture, Position::new(event.column, event.row)))
        }
    };
}
pub(crate) use translations;

translations!(KeyCode::Escape, KeyCode::Function);
