//! A terminal with a program in it.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Command;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::eventually;

pub(crate) const UP: &str = "\x1b[A";
pub(crate) const DOWN: &str = "\x1b[B";
pub(crate) const ESC: &str = "\x1b";
pub(crate) const CTRL_C: &str = "\x03";
pub(crate) const PLACES_IMAGE: &str = "\x1b_Ga=p";
pub(crate) const ERASES_IMAGES: &str = "\x1b_Ga=d,d=A";
pub(crate) const KITTY: Kind = Kind::Named("kitty(0.41.1)");

/// What a terminal says when it is asked about itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Silent,
    Xterm,
    /// It says that it can report key releases.
    Kitty,
    /// It moves the cursor a column for each byte.
    Latin1,
    /// It gives this name, and answers for real pixels.
    Named(&'static str),
    /// A kitty that takes a tenth of a second over each frame.
    SlowKitty,
}

/// Answers questions as it comes to them.
pub(crate) struct Responder {
    kind: Kind,
    pub(crate) answers: String,
}

impl Responder {
    pub(crate) fn terminal(kind: Kind) -> vt100::Parser<Self> {
        vt100::Parser::new_with_callbacks(24, 80, 0, Self { kind, answers: String::new() })
    }
}

impl vt100::Callbacks for Responder {
    fn unhandled_csi(
        &mut self,
        screen: &mut vt100::Screen,
        mark: Option<u8>,
        _: Option<u8>,
        numbers: &[&[u16]],
        end: char,
    ) {
        let (row, column) = screen.cursor_position();
        let column = if self.kind == Kind::Latin1 { 2 * column } else { column };
        self.answers += &match (self.kind, mark, numbers, end) {
            (Kind::Silent, ..) => return,
            (Kind::Named(name), Some(b'>'), _, 'q') => format!("\x1bP>|{name}\x1b\\"),
            (Kind::SlowKitty, Some(b'>'), _, 'q') => "\x1bP>|kitty(0.41.1)\x1b\\".to_owned(),
            (Kind::SlowKitty, Some(b'?'), [[2026]], 'h') => {
                return std::thread::sleep(Duration::from_millis(100));
            }
            // The emulator passes on no question about images, but this one comes straight after that.
            (_, None, [[16]], 't') => "\x1b_Gi=1;OK\x1b\\\x1b[6;12;6t".to_owned(),
            (_, None, _, 'c') => "\x1b[?62c".to_owned(),
            (_, None, [[5]], 'n') => "\x1b[0n".to_owned(),
            (_, None, [[6]], 'n') => format!("\x1b[{};{}R", row + 1, column + 1),
            (Kind::Kitty, Some(b'?'), _, 'u') => "\x1b[?0u".to_owned(),
            // The key that quit comes up before the terminal has read that it should stop reporting.
            (Kind::Kitty, Some(b'?'), [[9001]], 'l') => "\x1b[113;1:3u".to_owned(),
            _ => return,
        };
    }
}

/// Dropping it kills the program.
pub(crate) struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    window: Option<Window>,
    first_settings: String,
}

struct Window {
    master: Box<dyn MasterPty + Send>,
    glass: Arc<Mutex<Glass>>,
}

struct Glass {
    parser: vt100::Parser<Responder>,
    output: Vec<u8>,
    keyboard: Box<dyn Write + Send>,
    has_ended: bool,
}

impl Terminal {
    pub(crate) fn open(command: &Command, kind: Kind) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let first_settings = format!("{:?}", pair.master.get_termios());
        let mut program = CommandBuilder::new(command.get_program());
        program.args(command.get_args());
        program.cwd(command.get_current_dir().unwrap());
        program.env_clear();
        command.get_envs().for_each(|(name, value)| program.env(name, value.unwrap()));
        let child = pair.slave.spawn_command(program).unwrap();
        let glass = Arc::new(Mutex::new(Glass {
            parser: Responder::terminal(kind),
            output: Vec::new(),
            keyboard: pair.master.take_writer().unwrap(),
            has_ended: false,
        }));
        let (output, watched) = (pair.master.try_clone_reader().unwrap(), Arc::downgrade(&glass));
        std::thread::spawn(move || show(output, &watched));
        Self { child, window: Some(Window { master: pair.master, glass }), first_settings }
    }

    pub(crate) fn press(&self, keys: &str) {
        self.with_glass(|glass| glass.keyboard.write_all(keys.as_bytes())).unwrap();
    }

    /// Goes down a menu to the item that starts with `label`.
    #[track_caller]
    pub(crate) fn go_to(&self, label: &str) {
        let focus = |text: &str| text.lines().position(|line| line.contains("▸ "));
        while let Some(row) =
            self.wait_until(|text| Some(Some(focus(text)?).filter(|_| !text.contains(&format!("▸ {label}")))))
        {
            self.wait_for(label);
            self.press(DOWN);
            self.wait_until(|text| focus(text).filter(|&now| now != row));
        }
    }

    /// The one that a host's screen offers, once it has its code.
    pub(crate) fn link(&self) -> String {
        let is_whole = |word: &&str| word.starts_with("http://") && word.rfind('/') == Some(word.len() - 7);
        self.wait_until(|text| text.split_whitespace().find(is_whole).map(str::to_owned))
    }

    #[track_caller]
    pub(crate) fn choose(&self, label: &str) {
        self.go_to(label);
        self.press("\r");
    }

    /// As another program would.
    pub(crate) fn scribble(&self, text: &str) {
        self.with_glass(|glass| glass.parser.process(text.as_bytes()));
    }

    pub(crate) fn resize(&self, cols: u16, rows: u16) {
        // The emulator itself panics when a frame that was on its way wraps in a single row.
        self.with_glass(|glass| glass.parser.screen_mut().set_size(rows.max(2), cols.max(2)));
        self.window().master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    pub(crate) fn signal(&self, name: &str) {
        signal(self.child.process_id().unwrap(), name);
    }

    pub(crate) fn text(&self) -> String {
        self.with_glass(|glass| glass.parser.screen().rows(0, u16::MAX).collect::<Vec<_>>().join("\n"))
    }

    /// Everything that the program has written.
    pub(crate) fn output(&self) -> String {
        self.with_glass(|glass| String::from_utf8_lossy(&glass.output).into_owned())
    }

    #[track_caller]
    pub(crate) fn wait_for(&self, wanted: &str) -> String {
        self.wait_until(|text| text.contains(wanted).then(|| text.to_owned()))
    }

    /// `read` is given the screen's text.
    #[track_caller]
    pub(crate) fn wait_until<T>(&self, mut read: impl FnMut(&str) -> Option<T>) -> T {
        eventually(|| {
            let (has_ended, text) = (self.with_glass(|glass| glass.has_ended), self.text());
            let found = read(&text);
            assert!(found.is_some() || !has_ended, "the program has ended:\n{text}");
            found.ok_or_else(|| format!("the screen is still:\n{text}"))
        })
    }

    /// Waits for the program to end and checks that it left the terminal as it found it. Gives its exit
    /// status and what it printed.
    #[track_caller]
    pub(crate) fn wait_for_exit(&mut self) -> (u32, String) {
        eventually(|| match self.with_glass(|glass| glass.has_ended) {
            true => Ok(()),
            false => Err(format!("it is still running:\n{}", self.text())),
        });
        let printed = self.assert_given_back();
        (self.child.wait().unwrap().exit_code(), printed)
    }

    pub(crate) fn is_raw(&self) -> bool {
        format!("{:?}", self.window().master.get_termios()) != self.first_settings
    }

    /// Gives what is on the screen.
    #[track_caller]
    pub(crate) fn assert_given_back(&self) -> String {
        assert!(!self.is_raw());
        let output = self.output();
        for (on, off) in [
            ("\x1b[>15u", "\x1b[<u"),
            ("\x1b[?9001h", "\x1b[?9001l"),
            ("\x1b[?1004h", "\x1b[?1004l"),
            ("\x1b[?7l", "\x1b[?7h"),
            (PLACES_IMAGE, ERASES_IMAGES),
        ] {
            assert!(output.rfind(on) <= output.rfind(off), "{on:?} is left on");
        }
        let screen = self.with_glass(|glass| glass.parser.screen().clone());
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        screen.contents().trim().to_owned()
    }

    /// Closes the window under the program, and waits for the program to end by itself.
    pub(crate) fn close_window(&mut self) {
        self.hang_up();
        eventually(|| self.child.try_wait().unwrap().ok_or("it is still running".to_owned()));
    }

    pub(crate) fn hang_up(&mut self) {
        let Window { master, glass } = self.window.take().unwrap();
        let open_tty = || File::options().read(true).write(true).open(master.tty_name().unwrap()).unwrap();
        // Dropping the keyboard types Enter and the EOF key, unless that key is NUL. A real window types nothing.
        assert!(Command::new("stty").args(["eof", "^@"]).stdin(open_tty()).status().unwrap().success());
        drop(glass);
        // Output wakes the thread that reads, so that it lets go of its end too.
        open_tty().write_all(b" ").unwrap();
    }

    fn window(&self) -> &Window {
        self.window.as_ref().unwrap()
    }

    fn with_glass<T>(&self, act: impl FnOnce(&mut Glass) -> T) -> T {
        act(&mut self.window().glass.lock().unwrap())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            self.signal("KILL");
            let _ = self.child.wait();
        }
    }
}

fn show(mut output: Box<dyn Read + Send>, glass: &Weak<Mutex<Glass>>) {
    let mut buffer = [0; 16 << 10];
    loop {
        let count = output.read(&mut buffer).unwrap_or(0);
        let Some(glass) = glass.upgrade() else { return };
        let (mut glass, bytes) = (glass.lock().unwrap(), &buffer[..count]);
        glass.parser.process(bytes);
        glass.output.extend(bytes);
        let answers = std::mem::take(&mut glass.parser.callbacks_mut().answers);
        let _ = glass.keyboard.write_all(answers.as_bytes());
        if count == 0 {
            return glass.has_ended = true;
        }
    }
}

pub(crate) fn signal(process: u32, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {process}")]).status().unwrap().success());
}
