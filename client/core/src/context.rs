//! The state that every screen shares, and what screens can do to it.

mod appearance;
mod hosting;
mod jukebox;
mod keepsakes;
mod launch;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use arcade_protocol::evening::History;
use arcade_protocol::{ClientMessage, Hello, Options};

use self::jukebox::Jukebox;
use self::keepsakes::Saving;
pub use self::launch::Launch;
use crate::abilities::Abilities;
use crate::color::Depth;
use crate::events::{DoorReport, Effect, Findings, Key, Nearby, Place, ReplayOutcome, Role};
use crate::fineness::PixelTrial;
use crate::games;
use crate::groups::Groups;
use crate::input::{CONTROLS, Control};
use crate::play::{Keyboard, Play};
use crate::remembered::Remembered;
use crate::session::{Destination, GameChoice, News, Party, Sequel, Session};
use crate::settings::{Setting, Settings};
use crate::storage::Storage;
use crate::ui::paint::{Look, Theme};
use crate::words::{Words, say};

const MESSAGE_TIME: Duration = Duration::from_secs(3);
const MESSAGE_TIME_PER_LETTER: Duration = Duration::from_millis(50);
/// How long someone who quits a match waits for its record.
const PARTING_TIME: Duration = Duration::from_secs(1);
const PROBLEMS_SHOWN: usize = 3;

pub(crate) struct Context {
    pub(crate) now: Duration,
    pub(crate) settings: Settings,
    pub(crate) look: Arc<Look>,
    pub(crate) findings: Findings,
    pixel_trial: PixelTrial,
    pub(crate) abilities: Abilities,
    pub(crate) keyboard: Keyboard,
    pub(crate) storage: Option<Arc<dyn Storage>>,
    pub(crate) session: Option<Session>,
    pub(crate) jukebox: Jukebox,
    /// Offered again, so that a mistake in it can be corrected.
    pub(crate) typed_address: String,
    pub(crate) shows_figures: bool,
    /// A message for the user, and when it goes: some time after it is first drawn.
    pub(crate) message: Option<(String, Option<Duration>)>,
    pub(crate) environment: BTreeMap<String, String>,
    pub(crate) effects: VecDeque<Effect>,
    /// Whether the session is the one that the command line asked for, whose failure is the command's.
    pub(crate) is_on_errand: bool,
    pub(crate) has_quit: bool,
    /// The user has asked to quit, and will have by this time.
    pub(crate) quits_by: Option<Duration>,
    pub(crate) is_in_browser: bool,
    /// Whether the user has been seen to have a keyboard.
    pub(crate) has_keys: bool,
    pub(crate) role: Role,
    pub(crate) came_as_pad: bool,
    /// For a big screen that is being streamed.
    pub(crate) hides_code: bool,
    /// `None` until the driver has looked.
    pub(crate) nearby: Option<Vec<Nearby>>,
    pub(crate) remembered: Remembered,
    pub(crate) groups: Groups,
    pub(crate) own_history: fn() -> History,
    pub(crate) way_back: Option<String>,
    pub(crate) today: fn() -> i64,
    saving: Option<Saving>,
    /// `None` if the driver cannot change them.
    doors: Option<DoorReport>,
    /// The tunnel's, which friends may have been sent.
    last_link: Option<String>,
    /// Whether the invite is to be copied once it is there.
    owes_copy: bool,
    password: Option<String>,
}

impl Context {
    pub(crate) fn new(launch: Launch) -> Self {
        let Launch { settings, problems, storage, environment, password, format_date, .. } = launch;
        let look = Look::new(Theme::named(settings.theme), Depth::None, Words::none(), format_date);
        let mut context = Self {
            now: Duration::ZERO,
            findings: Findings::default(),
            pixel_trial: PixelTrial { is_guest: storage.is_none(), ..PixelTrial::default() },
            abilities: Abilities::judge(&environment, &Findings::default()),
            keyboard: Keyboard {
                bindings: settings.bindings,
                has_releases: launch.is_in_browser,
                steers: settings.steer,
            },
            settings,
            look: Arc::new(look),
            remembered: storage.as_deref().map(Remembered::load).unwrap_or_default(),
            groups: storage.as_deref().map(Groups::load).unwrap_or_default(),
            own_history: launch.own_history,
            way_back: launch.way_back,
            today: launch.today,
            saving: None,
            storage,
            session: None,
            jukebox: Jukebox::default(),
            typed_address: String::new(),
            shows_figures: false,
            message: None,
            environment,
            effects: VecDeque::new(),
            is_on_errand: false,
            has_quit: false,
            quits_by: None,
            is_in_browser: launch.is_in_browser,
            has_keys: !launch.is_in_browser,
            role: launch.role,
            came_as_pad: launch.role == Role::Pad,
            hides_code: launch.hides_code,
            nearby: None,
            doors: None,
            last_link: None,
            owes_copy: false,
            password,
        };
        context.refresh_look(true);
        for problem in problems.iter().take(PROBLEMS_SHOWN) {
            context.tell_too(context.words().problem(problem));
        }
        if let Some(code) = &context.way_back {
            context.tell_too(say!(context.words(), "ssh-way-back", code = code));
        }
        context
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

    /// Whether there are others, and the user is somebody to them.
    pub(crate) fn can_talk(&self) -> bool {
        !self.is_offline() && !self.is_screen()
    }

    pub(crate) fn is_screen(&self) -> bool {
        self.role == Role::Screen
    }

    pub(crate) fn is_pad(&self) -> bool {
        self.role == Role::Pad
    }

    pub(crate) fn take_role(&mut self, role: Role) {
        self.role = role;
        self.session.iter_mut().for_each(|session| session.take_role(self.now, role));
    }

    /// Whether the connection is down, and being mended.
    pub(crate) fn is_cut_off(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.connection.is_lost())
    }

    /// Whether the user came in by SSH.
    pub(crate) fn is_guest(&self) -> bool {
        self.session.as_ref().is_some_and(|session| matches!(session.connection.place, Place::Here(_)))
    }

    /// Whether leaving the server is leaving arcade.
    pub(crate) fn has_one_server(&self) -> bool {
        self.is_in_browser || self.is_guest()
    }

    /// What `key` does to a player, here or in any game.
    pub(crate) fn control(&self, key: Key) -> Option<Control> {
        match self.party() {
            Some(party) => self.keyboard.control(key, party.game).map(|(_, control)| control),
            None => self.keyboard.bindings.find(key).map(|(_, control)| CONTROLS[control].1),
        }
    }

    pub(crate) fn name(&self) -> String {
        self.settings.player_name(&self.environment).to_string()
    }

    /// A server may have given us another.
    pub(crate) fn name_here(&self) -> String {
        self.session.as_ref().and_then(Session::name).map_or_else(|| self.name(), ToString::to_string)
    }

    pub(crate) fn tell(&mut self, message: String) {
        self.message = Some((message, None));
    }

    pub(crate) fn drop_message(&mut self) {
        self.message = None;
    }

    /// Adds a line to the message that is showing.
    pub(crate) fn tell_too(&mut self, message: String) {
        let earlier =
            self.message.take().map(|(text, _)| text + "\n").filter(|text| !text.contains(&message));
        self.tell(earlier.unwrap_or_default() + &message);
    }

    pub(crate) fn send(&mut self, message: &ClientMessage) {
        self.session.iter_mut().for_each(|session| session.connection.send(message));
    }

    /// Takes effect at once, and is not saved.
    pub(crate) fn apply(&mut self, settings: Settings) {
        let (changed, name) = (settings.changed_from(&self.settings), self.name());
        self.keyboard = Keyboard { bindings: settings.bindings, steers: settings.steer, ..self.keyboard };
        self.settings = settings;
        self.refresh_look(changed.iter().any(|setting| setting.key().starts_with("looks.")));
        let new_name = self.name();
        if let Some(session) = self.session.as_mut().filter(|_| new_name != name) {
            session.rename(new_name);
        }
    }

    /// Tells the user if they could not be written.
    pub(crate) fn save_settings(&mut self, which: &[Setting]) {
        let storage = self.storage.as_deref().filter(|_| !which.is_empty());
        if let Some(Err(problem)) = storage.map(|storage| self.settings.save(storage, which)) {
            self.tell(say!(self.words(), "settings-not-saved", cause = self.words().problem(&problem)));
        }
    }

    pub(crate) fn visit(&mut self, place: Place, destination: Destination, people: u8) {
        self.hang_up();
        // A password from the command line is for the server named there, and for no other.
        let hello =
            Hello { password: self.password.take(), screen: self.is_screen(), ..Hello::new(&self.name()) };
        self.session = Some(Session::new(
            self.now,
            place,
            hello,
            destination,
            self.role,
            people,
            self.storage.is_some(),
        ));
    }

    pub(crate) fn game_choice(&self, game: &str, options: &Options) -> Result<GameChoice, String> {
        GameChoice::new(game, options, self.storage.as_deref(), self.words())
    }

    pub(crate) fn play(&mut self, place: Place, choice: GameChoice, people: u8) {
        let destination = match place {
            Place::Offline => Destination::NewRoom(choice.with_defaults(&self.settings).for_keyboard(people)),
            Place::Host if people > 0 => Destination::Seat(choice.with_defaults(&self.settings)),
            // Our own defaults are not asked for: they would keep us out of rooms that are just as good.
            _ if people > 0 => Destination::Seat(choice),
            _ => Destination::NewRoom(choice),
        };
        self.visit(place, destination, people);
    }

    /// Its bots have the `level` in `options`, or else the one in the settings.
    pub(crate) fn play_cup(&mut self, place: Place, rounds: u32, options: Options, people: u8) {
        let choice = GameChoice::plain(games::for_two().rules, options).with_defaults(&self.settings);
        let people = people.max((place == Place::Offline).into());
        self.visit(place, Destination::NewRoom(GameChoice { sequel: Sequel::Cup(rounds), ..choice }), people);
    }

    pub(crate) fn hang_up(&mut self) {
        self.session.iter_mut().for_each(Session::save_work);
        self.catch_up();
        (self.is_on_errand, self.last_link, self.owes_copy) = (false, None, false);
        // The title screen is no big screen's.
        if self.session.is_some() && !self.has_one_server() {
            self.role = Role::Whole;
        }
        self.effects.extend(self.session.take().map(Session::close).unwrap_or_default());
    }

    /// At the user's word. If that forfeits a match, its record is waited for.
    pub(crate) fn part(&mut self) {
        if self.quits_by.is_some() || !self.session.as_ref().is_some_and(Session::would_forfeit) {
            return self.quit(Ok(()));
        }
        self.send(&ClientMessage::Leave);
        self.quits_by = Some(self.now + PARTING_TIME);
    }

    pub(crate) fn quit(&mut self, result: Result<(), String>) {
        self.finish_export();
        self.drop_message();
        self.hang_up();
        // Where their work was saved, which they will not see on the screen.
        self.effects.extend(self.message.take().map(|(text, _)| Effect::LastWord(text)));
        self.effects.push_back(Effect::Quit(result));
        self.has_quit = true;
    }

    /// Passes on what the session has to tell, and lets an old message go.
    pub(crate) fn catch_up(&mut self) {
        self.message.take_if(|(_, until)| until.is_some_and(|until| self.now >= until));
        for news in self.session.as_mut().map(|session| std::mem::take(&mut session.news)).unwrap_or_default()
        {
            match news {
                News::Notice(notice) => self.tell(self.words().notice(&notice)),
                News::FileUnused => self.tell(say!(self.words(), "file-unused")),
                News::RoomGone => self.tell(say!(self.words(), "room-gone")),
                News::NewCode => self.tell(say!(self.words(), "room-code-changed")),
                News::OtherServer => self.tell_too(say!(self.words(), "other-server")),
                // An SSH guest's settings start afresh, but the server remembers what they chose.
                News::Named(name) if self.is_guest() => _ = self.settings.set(Setting::Name, name.as_str()),
                News::Named(_) => {}
                News::Host(host) => self.note_host(&host),
                News::Knock if self.is_playing_match() => {}
                News::Knock => self.jukebox.call(),
                News::Played(played) => {
                    self.note_played(played);
                    self.quits_by = self.quits_by.and(Some(self.now));
                }
                News::Made(game, work) => {
                    self.save_work(game, &work).into_iter().for_each(|it| self.tell_too(it))
                }
                News::YourTurn => self.jukebox.call(),
                News::Cue(cue) => self.jukebox.play(cue),
                News::Hit => self.jukebox.has_hit = true,
            }
        }
    }

    pub(crate) fn hear_of_replay(&mut self, outcome: &ReplayOutcome) {
        if let (ReplayOutcome::WriteFailed(_), Some(play)) = (outcome, self.play_mut()) {
            play.recording.has_failed = true;
        }
        match outcome {
            ReplayOutcome::WriteFailed(cause) | ReplayOutcome::MarkFailed(cause) => {
                self.tell(say!(self.words(), "replay-not-saved", cause = cause));
            }
            ReplayOutcome::Kept => self.tell(say!(self.words(), "replay-kept")),
            ReplayOutcome::Marked { .. } => {}
        }
    }

    /// The message is about to be drawn, so its time starts to run.
    pub(crate) fn time_message(&mut self) {
        if let Some((text, until @ None)) = &mut self.message {
            *until = Some(self.now + MESSAGE_TIME + MESSAGE_TIME_PER_LETTER * text.len().min(400) as u32);
        }
    }
}
