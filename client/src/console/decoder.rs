//! The bytes that a terminal sends, as events and answers, however they are cut into reads.

use std::time::Duration;

use arcade_client_core::events::Event;

use super::answer::Answer;
use super::framing::{ESCAPE, first_piece};
use super::keys;
use super::win32::{Record, Win32Keys};

/// An escape with nothing after it for this long is the Esc key.
const ESCAPE_WAIT: Duration = Duration::from_millis(50);
/// For the rest of anything that has clearly begun.
const SEQUENCE_WAIT: Duration = Duration::from_secs(1);
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// Far more than any field takes, so a longer paste is still refused as too long.
const MAX_PASTE_BYTES: usize = 64 << 10;

#[derive(Default)]
pub(super) struct Decoder {
    /// The start of a piece.
    pending: Vec<u8>,
    /// The same, of what came wrapped in win32 records.
    unwrapped: Vec<u8>,
    heard_at: Duration,
    paste: Option<String>,
    win32: Win32Keys,
}

#[derive(Default)]
pub(super) struct Decoded {
    pub(super) events: Vec<Event>,
    pub(super) answers: Vec<Answer>,
    /// Plain text that is not yet among the events.
    run: String,
}

impl Decoder {
    /// `bytes` is one read's worth, or nothing at the deadline.
    pub(super) fn decode(&mut self, now: Duration, bytes: &[u8]) -> Decoded {
        let mut decoded = Decoded::default();
        if self.deadline().is_some_and(|deadline| now >= deadline) {
            for piece in [&mut self.unwrapped, &mut self.pending].map(std::mem::take) {
                self.take_piece(&piece, &mut decoded);
            }
            self.paste.take().into_iter().for_each(|text| decoded.push(Event::Paste(text)));
        }
        if !bytes.is_empty() {
            self.heard_at = now;
            let bytes = [&self.pending, bytes].concat();
            self.pending = self.take_pieces(&bytes, &mut decoded);
        }
        decoded.end_run();
        decoded
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        let wait = match (&self.pending[..], &self.unwrapped[..], &self.paste) {
            ([], [], None) => return None,
            ([ESCAPE], [], None) | ([], [ESCAPE], None) => ESCAPE_WAIT,
            _ => SEQUENCE_WAIT,
        };
        Some(self.heard_at + wait)
    }

    /// Gives back what is left over.
    fn take_pieces(&mut self, mut bytes: &[u8], decoded: &mut Decoded) -> Vec<u8> {
        while let Some((piece, rest)) = first_piece(bytes).map(|length| bytes.split_at(length)) {
            self.take_piece(piece, decoded);
            bytes = rest;
        }
        bytes.to_vec()
    }

    fn take_piece(&mut self, piece: &[u8], decoded: &mut Decoded) {
        if !matches!(piece, [ESCAPE, _, ..]) {
            str::from_utf8(piece)
                .unwrap_or_default()
                .chars()
                .for_each(|letter| self.take_letter(letter, decoded));
        } else if let Some(record) = Record::parse(piece) {
            self.take_record(&record, decoded);
        } else if let Some(answer) = Answer::parse(piece) {
            decoded.answers.push(answer);
        } else if piece == PASTE_START {
            self.paste.get_or_insert_default();
        } else if let Some(text) = self.paste.take_if(|_| piece == PASTE_END) {
            decoded.push(Event::Paste(text));
        } else if self.paste.is_none() {
            keys::of_sequence(piece).into_iter().for_each(|event| decoded.push(event));
        }
    }

    fn take_letter(&mut self, letter: char, decoded: &mut Decoded) {
        match &mut self.paste {
            Some(text) if text.len() < MAX_PASTE_BYTES => text.push(letter),
            Some(_) => {}
            None if !letter.is_control() || matches!(letter, '\r' | '\n') => decoded.run.push(letter),
            None => keys::of_letter(letter).into_iter().for_each(|event| decoded.push(event)),
        }
    }

    fn take_record(&mut self, record: &Record, decoded: &mut Decoded) {
        if !record.is_text() && self.paste.is_none() {
            self.win32.events(record).into_iter().for_each(|event| decoded.push(event));
        } else if let Some(letter) = self.win32.letter(record) {
            let mut bytes = std::mem::take(&mut self.unwrapped);
            bytes.extend(letter.encode_utf8(&mut [0; 4]).bytes());
            self.unwrapped = self.take_pieces(&bytes, decoded);
        }
    }
}

impl Decoded {
    fn push(&mut self, event: Event) {
        self.end_run();
        self.events.push(event);
    }

    fn end_run(&mut self) {
        let run = std::mem::take(&mut self.run);
        match run.parse() {
            Ok(letter) => self.events.extend(keys::of_letter(letter)),
            Err(_) => self.events.extend((!run.is_empty()).then_some(Event::Burst(run))),
        }
    }
}

#[cfg(test)]
mod tests;
