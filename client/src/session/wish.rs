//! What the user wants from a server, and the messages that ask for it.

use arcade_protocol::codec::Payload;
use arcade_protocol::{ClientMessage, Code, Contest, Kind, Notice, Options, RoomCode, games};

use crate::files::Files;
use crate::settings::Settings;
use crate::views;
use crate::words::Words;

#[derive(Clone, Debug)]
pub(crate) enum Wish {
    /// The room where a place is held, or else the lobby.
    Lobby,
    Room(RoomCode),
    OnlyMatch,
    Scores,
    /// Any free seat at this game, or a new room that starts once it is full.
    Seat(Order),
    NewRoom(Order),
}

/// A game and its options, as the server is to be asked for them.
#[derive(Clone, Debug)]
pub(crate) struct Order {
    pub(crate) game: String,
    pub(crate) options: Options,
    /// Commands that set the match up from the user's file.
    pub(crate) opening: Vec<Payload>,
}

impl Wish {
    pub(super) fn message(&self, people: u8) -> ClientMessage {
        match self.clone() {
            Self::Lobby => ClientMessage::Leave,
            Self::Room(code) => ClientMessage::Join { code, people },
            Self::OnlyMatch => ClientMessage::WatchOnly,
            Self::Scores => ClientMessage::Scores,
            Self::Seat(Order { game, options, .. }) => ClientMessage::Find { game, options, people },
            Self::NewRoom(Order { game, options, .. }) => ClientMessage::Create { game, options, people },
        }
    }
}

impl Order {
    /// Reads any file that the options name, since a path never goes to the server.
    pub(crate) fn new(
        game: &str,
        given: &Options,
        files: Option<&Files>,
        words: &Words,
    ) -> Result<Self, String> {
        let unknown = || words.notice(&Code::UnknownGame.with("game", game).with("known", games::names()));
        let info = &games::find(game).ok_or_else(unknown)?.info;
        let is_file = |name| info.option(name).is_some_and(|spec| matches!(spec.kind, Kind::File));
        let shared = given.iter().filter(|(name, _)| !is_file(name)).collect();
        let mut options = info.check(&shared).map_err(|error| words.notice(&Notice::from(error)))?;

        let path = given.iter().find(|(name, path)| is_file(name) && !path.trim().is_empty());
        let opening = match (path, files, views::find(info.name)) {
            (Some((_, path)), Some(files), Some(entry)) => (entry.open)(path, &mut options, files, words)?,
            _ => Vec::new(),
        };
        Ok(Self { game: info.name.to_owned(), options, opening })
    }

    /// Fills in the options that the user's settings have a default for.
    pub(crate) fn with_defaults(mut self, settings: &Settings) -> Self {
        for name in ["speed", "level"] {
            self.suggest(name, settings.text(name));
        }
        self
    }

    /// Offline nobody else will come: there is a seat for each person, and a rival if the game needs one.
    pub(crate) fn for_keyboard(mut self, people: u8) -> Self {
        let contest = games::find(&self.game).and_then(|rules| {
            let setup = rules.info.setup(&self.options).ok()?;
            Some((rules.info.contest)(setup.options()))
        });
        let seats = if contest == Some(Contest::Versus) || people == 0 { 2 } else { people };
        self.suggest("seats", &seats.to_string());
        self
    }

    fn suggest(&mut self, name: &str, value: &str) {
        let is_option = games::find(&self.game).is_some_and(|rules| rules.info.option(name).is_some());
        if is_option && self.options.get(name).is_none() {
            self.options.set(name, value);
        }
    }
}
