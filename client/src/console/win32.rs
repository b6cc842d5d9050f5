//! win32-input-mode, in which Windows Terminal reports each key going down and coming up.
//!
//! A record is `CSI Vk ; Sc ; Uc ; Kd ; Cs ; Rc _`: the virtual key, its scan code, a UTF-16 unit, whether
//! it is down, the modifiers and a repeat count. Microsoft's specification is "Improved keyboard handling in
//! Conpty", number 4999 in the terminal's repository.

use std::collections::BTreeMap;

use arcade_client_core::events::{Event, Key, Stroke};

use super::keys::chord;

/// The left and the right key of each.
const ALT: u32 = 0x01 | 0x02;
const CONTROL: u32 = 0x04 | 0x08;
const SHIFT: u32 = 0x10;
/// Stand for no key, and carry text: from an input method, or a whole escape sequence letter by letter.
const TEXT_KEYS: [u8; 2] = [0x00, 0xe7];
const MAX_REPEATS: usize = 8;

pub(super) struct Record {
    virtual_key: u8,
    unit: u16,
    is_down: bool,
    modifiers: u32,
    count: usize,
}

#[derive(Default)]
pub(super) struct Win32Keys {
    /// What each key meant as it went down, since a modifier may change before it comes up.
    down: BTreeMap<u8, Key>,
    high_surrogate: Option<u16>,
}

impl Record {
    pub(super) fn parse(sequence: &[u8]) -> Option<Self> {
        let fields = str::from_utf8(sequence).ok()?.strip_prefix("\x1b[")?.strip_suffix('_')?;
        let mut numbers: [u32; 6] = [0, 0, 0, 0, 0, 1];
        for (number, field) in
            numbers.iter_mut().zip(fields.split(';')).filter(|(_, field)| !field.is_empty())
        {
            *number = field.parse().ok()?;
        }
        let [virtual_key, _, unit, is_down, modifiers, count] = numbers;
        Some(Self {
            virtual_key: virtual_key.try_into().ok()?,
            unit: unit.try_into().ok()?,
            is_down: is_down != 0,
            modifiers,
            count: (count as usize).clamp(1, MAX_REPEATS),
        })
    }

    pub(super) fn is_text(&self) -> bool {
        TEXT_KEYS.contains(&self.virtual_key) || char::from_u32(self.unit.into()).is_none()
    }

    fn key(&self) -> Option<Key> {
        let typed = char::from_u32(self.unit.into()).filter(|letter| !letter.is_control());
        Some(match self.virtual_key {
            0x08 => Key::Backspace,
            0x09 if self.modifiers & SHIFT != 0 => Key::BackTab,
            0x09 => Key::Tab,
            0x0d => Key::Enter,
            0x1b => Key::Esc,
            0x21 => Key::PageUp,
            0x22 => Key::PageDown,
            0x23 => Key::End,
            0x24 => Key::Home,
            0x25 => Key::Left,
            0x26 => Key::Up,
            0x27 => Key::Right,
            0x28 => Key::Down,
            0x2e => Key::Delete,
            function @ 0x70..=0x87 => Key::F(function - 0x6f),
            // With Ctrl, a letter's unit is a control code.
            letter @ b'A'..=b'Z' if typed.is_none() && self.modifiers & CONTROL != 0 => {
                Key::Char(letter.to_ascii_lowercase().into())
            }
            _ => Key::Char(typed?),
        })
    }
}

impl Win32Keys {
    /// What the record types. Half of a surrogate pair waits for the other.
    pub(super) fn letter(&mut self, record: &Record) -> Option<char> {
        let unit = Some(record.unit).filter(|&unit| record.is_down && unit > 0)?;
        let letter = char::decode_utf16(self.high_surrogate.take().into_iter().chain([unit])).last()?;
        letter.inspect_err(|_| self.high_surrogate = Some(unit)).ok()
    }

    pub(super) fn events(&mut self, record: &Record) -> Vec<Event> {
        if !record.is_down {
            let key = self.down.remove(&record.virtual_key).or_else(|| record.key());
            return key.map(|key| Event::Key(key, Stroke::Release)).into_iter().collect();
        }
        let Some(key) = record.key() else { return Vec::new() };
        let press = |_| {
            let is_repeat = self.down.insert(record.virtual_key, key).is_some();
            let stroke = if is_repeat { Stroke::Repeat } else { Stroke::Press };
            chord(key, stroke, record.modifiers & CONTROL != 0, record.modifiers & ALT != 0)
        };
        (0..record.count).map(press).collect()
    }
}
