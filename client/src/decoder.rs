//! The bytes that a terminal sends, as events. The same for this machine's terminal and an SSH guest's.

use std::time::Duration;

use arcade_client_core::events::{Event, Gesture, Key, Stroke};
use ratatui::layout::Position;
use termina::Parser;
use termina::escape::csi::{Csi, Keyboard};
use termina::event::{KeyCode, KeyEvent, KeyEventKind, Modifiers, MouseButton, MouseEvent, MouseEventKind};
use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};

/// Asks whether key releases can be reported, and then `FENCE`. The answers arrive among the keys, so
/// nothing waits for them.
pub(crate) const PROBE: &str = "\x1b[?u\x1b[c";
/// A question that nearly every terminal answers, after whatever else it had to send.
pub(crate) const FENCE: &str = "\x1b[c";

/// How long a terminal has to answer at all, and then to answer again.
const FIRST_ANSWER_TIME: Duration = Duration::from_millis(300);
const ANSWER_TIME: Duration = Duration::from_millis(800);
const ESCAPE: u8 = 0x1b;
/// A paste or an escape sequence that is longer than this is thrown away.
const MAX_SEQUENCE_BYTES: usize = 64 << 10;

#[derive(Default)]
pub(crate) struct Decoder {
    parser: Parser,
    /// How much the parser has been given since it last made anything of it.
    undigested: usize,
    fences: watch::Sender<u8>,
}

/// A terminal's answers to `FENCE`: one on the way in, and one on the way out.
pub(crate) struct Answers {
    count: watch::Receiver<u8>,
    start: Instant,
}

impl Answers {
    /// Waits for the second. Until it comes, a key's release or a move of the mouse may still be on its
    /// way, and would be typed into the user's shell.
    pub(crate) async fn settle(mut self) {
        if timeout_at(self.start + FIRST_ANSWER_TIME, self.count.wait_for(|&count| count > 0)).await.is_ok() {
            let _ = timeout_at(Instant::now() + ANSWER_TIME, self.count.wait_for(|&count| count > 1)).await;
        }
    }
}

impl Decoder {
    pub(crate) fn answers(&self) -> Answers {
        Answers { count: self.fences.subscribe(), start: Instant::now() }
    }

    /// `bytes` is one read's worth. An escape at its end is the Esc key.
    pub(crate) fn decode(&mut self, bytes: &[u8]) -> Vec<Event> {
        let mut events = Vec::new();
        // Cut before each escape, or Esc and then an arrow would be read as Esc, `[` and `A`.
        for piece in bytes.chunk_by(|_, next| *next != ESCAPE) {
            if self.undigested > MAX_SEQUENCE_BYTES {
                if piece.first() != Some(&ESCAPE) {
                    continue;
                }
                (self.parser, self.undigested) = (Parser::default(), 0);
            }
            // Nothing is asked that has these as its answer. They are Alt and a key, and the parser would
            // swallow all that follows while it waited for their end.
            let piece = if let [ESCAPE, b']' | b'P', ..] = piece { &piece[1..] } else { piece };
            self.undigested += piece.len();
            self.parser.parse(piece, false);
            while let Some(parsed) = self.parser.pop() {
                self.undigested = 0;
                if matches!(parsed, termina::Event::Csi(Csi::Device(_))) {
                    self.fences.send_modify(|count| *count = count.saturating_add(1));
                }
                events.extend(translate(parsed));
            }
        }
        events
    }
}

fn translate(event: termina::Event) -> Option<Event> {
    match event {
        termina::Event::Key(key) => translate_key(key),
        termina::Event::Mouse(mouse) => translate_mouse(mouse),
        termina::Event::Paste(text) => Some(Event::Paste(text)),
        termina::Event::FocusOut => Some(Event::FocusLost),
        termina::Event::Csi(Csi::Keyboard(Keyboard::ReportFlags(_))) => Some(Event::ReportsReleases),
        _ => None,
    }
}

fn translate_key(event: KeyEvent) -> Option<Event> {
    let stroke = match event.kind {
        KeyEventKind::Press => Stroke::Press,
        KeyEventKind::Repeat => Stroke::Repeat,
        KeyEventKind::Release => Stroke::Release,
    };
    // A key that comes up while Ctrl is down must still end its hold.
    let is_control = event.modifiers.contains(Modifiers::CONTROL) && stroke != Stroke::Release;
    let key = match event.code {
        KeyCode::Char('h') if is_control => Key::Backspace,
        KeyCode::Char('j') if is_control => Key::Enter,
        KeyCode::Char(letter) if is_control => Key::Ctrl(letter).folded(),
        KeyCode::Char(letter) => Key::Char(letter),
        KeyCode::Function(number) => Key::F(number),
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Enter => Key::Enter,
        KeyCode::Escape => Key::Esc,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return None,
    };
    Some(Event::Key(key, stroke))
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn decoded(reads: &[&[u8]]) -> String {
        let mut decoder = Decoder::default();
        let events = reads.iter().flat_map(|bytes| decoder.decode(bytes));
        events.map(|event| format!("{event:?}")).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn bytes_become_the_events_that_were_meant() {
        for (bytes, events) in [
            ("\x03", "Key(Ctrl('c'), Press)"),
            ("\x1b[1089;5u", "Key(Ctrl('c'), Press)"),
            ("\x1b[119u\x1b[119:87;2:3u", "Key(Char('w'), Press) Key(Char('W'), Release)"),
            ("\x1b[119;5:3u", "Key(Char('w'), Release)"),
            ("\x1b[1;1:2A", "Key(Up, Repeat)"),
            ("\x1b\x1b\x1b[A", "Key(Esc, Press) Key(Esc, Press) Key(Up, Press)"),
            ("\x1b]\r", "Key(Char(']'), Press) Key(Enter, Press)"),
            ("\x08", "Key(Backspace, Press)"),
            ("\x1b[O", "FocusLost"),
            ("a\x1b[?0u\x1b[?62cb", "Key(Char('a'), Press) ReportsReleases Key(Char('b'), Press)"),
            ("\x1b[200~q\r\x1b[201~", "Paste(\"q\\r\")"),
            ("\x1b[<35;3;2M", "Mouse(Move, Position { x: 2, y: 1 })"),
        ] {
            assert_eq!(decoded(&[bytes.as_bytes()]), events, "{bytes:?}");
        }
    }

    #[test]
    fn a_letter_or_a_sequence_may_span_two_reads() {
        assert_eq!(decoded(&[b"\xc3", b"\xa9\x1b[", b"B"]), "Key(Char('é'), Press) Key(Down, Press)");
    }

    #[test]
    fn an_endless_paste_is_neither_kept_nor_taken_for_keys() {
        let mut reads: Vec<&[u8]> = vec![b"\x1b[200~"];
        reads.extend([&[b'q'; 1024][..]; 200]);
        reads.push(b"\x1b[201~a");
        assert_eq!(decoded(&reads), "Key(Char('a'), Press)");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn no_bytes_give_more_events_than_bytes(text in "(\x1b[\\[\\]PO]?[<>?]?[0-9;:$ ]{0,9}[ -~é]?){0,20}") {
            prop_assert!(Decoder::default().decode(text.as_bytes()).len() <= text.len());
        }
    }
}
