//! The state that every screen shares, and what screens can do to it.

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use arcade_protocol::{ClientMessage, Hello, Name, Options};

use super::jukebox::Jukebox;
use super::{Effect, Launch, Place};
use crate::address::Address;
use crate::files::Files;
use crate::keys::Key;
use crate::paint::{Depth, Look, THEMES};
use crate::play::{Keyboard, Play};
use crate::session::{News, Order, Party, Session, Wish};
use crate::settings::Settings;
use crate::words::{Words, say};

const MESSAGE_TIME: Duration = Duration::from_secs(3);
const MESSAGE_TIME_PER_LETTER: Duration = Duration::from_millis(50);
const PROBLEMS_SHOWN: usize = 3;

pub(crate) struct Core {
    pub(crate) now: Duration,
    pub(crate) settings: Settings,
    pub(crate) look: Arc<Look>,
    pub(crate) keyboard: Keyboard,
    pub(crate) files: Option<Files>,
    pub(crate) session: Option<Session>,
    pub(crate) jukebox: Jukebox,
    /// Offered again, so that a mistake in it can be corrected.
    pub(crate) typed_address: String,
    pub(crate) hides_bars: bool,
    pub(crate) shows_figures: bool,
    /// A message for the user, and when it goes: some time after it is first drawn.
    pub(super) message: Option<(String, Option<Duration>)>,
    pub(super) environment: BTreeMap<String, String>,
    pub(super) effects: VecDeque<Effect>,
    /// Whether the session is the one that the command line asked for, whose failure is the command's.
    pub(super) is_on_errand: bool,
    pub(super) has_quit: bool,
    password: Option<String>,
    ssh_door: Option<SocketAddr>,
}

impl Core {
    pub(super) fn new(launch: Launch) -> Self {
        let Launch { settings, problems, files, environment, password, ssh_door, .. } = launch;
        let look = Look {
            theme: &THEMES[0],
            depth: Depth::None,
            ascii: false,
            words: Words::none(),
            skins: Arc::default(),
        };
        let mut core = Self {
            now: Duration::ZERO,
            keyboard: Keyboard {
                bindings: settings.bindings(),
                has_releases: false,
                steers: settings.is_on("steer"),
            },
            settings,
            look: Arc::new(look),
            files,
            session: None,
            jukebox: Jukebox::default(),
            typed_address: String::new(),
            hides_bars: false,
            shows_figures: false,
            message: None,
            environment,
            effects: VecDeque::new(),
            is_on_errand: false,
            has_quit: false,
            password,
            ssh_door,
        };
        core.refresh_look(true);
        for problem in problems.iter().take(PROBLEMS_SHOWN) {
            core.tell_too(problem.explain(core.words()));
        }
        core
    }

    pub(crate) fn words(&self) -> &Words {
        &self.look.words
    }

    pub(crate) fn party(&self) -> Option<&Party> {
        self.session.as_ref()?.party()
    }

    pub(crate) fn play_mut(&mut self) -> Option<&mut Play> {
        self.session.as_mut()?.play_mut()
    }

    pub(crate) fn is_offline(&self) -> bool {
        self.session.as_ref().is_some_and(Session::is_offline)
    }

    /// An SSH guest has no title screen to go back to, and nowhere else to go.
    pub(crate) fn is_guest(&self) -> bool {
        self.session.as_ref().is_some_and(|session| matches!(session.link.place, Place::Here(_)))
    }

    /// Q, unless it is one of the user's controls.
    pub(crate) fn quit_key(&self) -> Key {
        Some(Key::Char('q'))
            .filter(|&key| self.keyboard.bindings.find(key).is_none())
            .unwrap_or(Key::Ctrl('c'))
    }

    pub(crate) fn name(&self) -> String {
        let login =
            ["USER", "USERNAME", "LOGNAME"].iter().find_map(|variable| self.environment.get(*variable));
        let chosen = Some(self.settings.text("name")).filter(|name| !name.is_empty());
        Name::from(chosen.or(login.map(String::as_str)).unwrap_or_default().to_owned()).to_string()
    }

    /// The commands that bring a friend to where `invite` leads: arcade's own, and `ssh` if there is a door.
    pub(crate) fn invite_commands(&self, invite: &Address) -> Vec<String> {
        let is_hosting = self.session.as_ref().is_some_and(|session| session.link.place == Place::Host);
        let ssh = self.ssh_door.filter(|_| is_hosting).map(|door| {
            let host = if door.ip().is_unspecified() { invite.host.clone() } else { door.ip().to_string() };
            let code = invite.code.map(|code| format!(" {code}")).unwrap_or_default();
            format!("ssh -t -p {} {host}{code}", door.port())
        });
        std::iter::once(format!("arcade join {invite}")).chain(ssh).collect()
    }

    pub(crate) fn tell(&mut self, message: String) {
        self.message = Some((message, None));
    }

    pub(crate) fn drop_message(&mut self) {
        self.message = None;
    }

    /// Adds a line to the message that is showing.
    pub(super) fn tell_too(&mut self, message: String) {
        let earlier =
            self.message.take().map(|(text, _)| text + "\n").filter(|text| !text.contains(&message));
        self.tell(earlier.unwrap_or_default() + &message);
    }

    pub(crate) fn send(&mut self, message: &ClientMessage) {
        self.session.iter_mut().for_each(|session| session.link.send(message));
    }

    /// Takes effect at once, and is not saved.
    pub(crate) fn apply(&mut self, settings: Settings) {
        let (changed, name) = (settings.changed_from(&self.settings), self.name());
        self.keyboard =
            Keyboard { bindings: settings.bindings(), steers: settings.is_on("steer"), ..self.keyboard };
        self.settings = settings;
        self.refresh_look(changed.iter().any(|key| key.starts_with("looks.")));
        let new_name = self.name();
        if let Some(session) = self.session.as_mut().filter(|_| new_name != name) {
            session.rename(new_name);
        }
    }

    pub(crate) fn visit(&mut self, place: Place, wish: Wish, people: u8) {
        self.hang_up();
        // A password from the command line is for the server named there, and for no other.
        let hello = Hello { password: self.password.take(), ..Hello::new(&self.name()) };
        self.session = Some(Session::new(self.now, place, hello, wish, people, self.files.clone()));
    }

    pub(crate) fn order(&self, game: &str, options: &Options) -> Result<Order, String> {
        Order::new(game, options, self.files.as_ref(), self.words())
    }

    pub(crate) fn play(&mut self, place: Place, order: Order, people: u8) {
        let wish = match place {
            Place::Offline => Wish::NewRoom(order.with_defaults(&self.settings).for_keyboard(people)),
            Place::Host if people > 0 => Wish::Seat(order.with_defaults(&self.settings)),
            // Our own defaults are not asked for: they would keep us out of rooms that are just as good.
            _ if people > 0 => Wish::Seat(order),
            _ => Wish::NewRoom(order),
        };
        self.visit(place, wish, people);
    }

    pub(crate) fn hang_up(&mut self) {
        self.is_on_errand = false;
        self.effects.extend(self.session.take().map(Session::close).unwrap_or_default());
    }

    pub(crate) fn quit(&mut self, result: Result<(), String>) {
        self.hang_up();
        self.effects.push_back(Effect::Quit(result));
        self.has_quit = true;
    }

    /// Passes on what the session has to tell, and lets an old message go.
    pub(super) fn catch_up(&mut self) {
        self.message.take_if(|(_, until)| until.is_some_and(|until| self.now >= until));
        for news in self.session.as_mut().map(|session| std::mem::take(&mut session.news)).unwrap_or_default()
        {
            match news {
                News::Notice(notice) => self.tell(self.words().notice(&notice)),
                News::NeedsUpdate(game) => self.tell(say!(self.words(), "needs-update", game = game)),
                News::FileUnused => self.tell(say!(self.words(), "file-unused")),
                News::RoomGone => self.tell(say!(self.words(), "room-gone")),
                News::YourTurn => self.jukebox.call(),
                News::Cue(cue) => self.jukebox.play(cue),
            }
        }
        if let Some(error) = self.play_mut().and_then(|play| play.recording.failure.take()) {
            self.tell(say!(self.words(), "replay-not-saved", cause = error.to_string()));
        }
    }

    /// The message to draw now. Its time starts to run.
    pub(super) fn show_message(&mut self) -> Option<&str> {
        let (text, until) = self.message.as_mut()?;
        until.get_or_insert(self.now + MESSAGE_TIME + MESSAGE_TIME_PER_LETTER * text.len().min(400) as u32);
        Some(text)
    }
}
