//! What the user wants from a server, and the messages that ask for it.

use arcade_protocol::codec::Payload;
use arcade_protocol::{ClientMessage, Code, Contest, Kind, Notice, Options, RoomCode, Rules};

use crate::games;
use crate::settings::Settings;
use crate::storage::Storage;
use crate::words::Words;

#[derive(Clone, Debug)]
pub(crate) enum Destination {
    /// The room where a place is held, or else the lobby.
    Lobby,
    Room(RoomCode),
    /// The lobby, and from there wherever its host is.
    Host,
    /// That room, with no seat.
    Stands(RoomCode),
    OnlyMatch,
    Scores,
    /// Any free seat at this game, or a new room that starts once it is full.
    Seat(GameChoice),
    NewRoom(GameChoice),
}

/// A game and its options, as the server is to be asked for them.
#[derive(Clone, Debug)]
pub(crate) struct GameChoice {
    pub(crate) game: &'static Rules,
    pub(crate) options: Options,
    /// Commands that set the match up from the user's file.
    pub(crate) opening: Vec<Payload>,
    /// For a new room.
    pub(crate) is_private: bool,
    pub(crate) sequel: Sequel,
}

/// What to ask for as soon as a room of our own has the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sequel {
    Nothing,
    Start,
    Cup(u32),
}

impl Sequel {
    pub(super) fn message(self) -> Option<ClientMessage> {
        match self {
            Self::Nothing => None,
            Self::Start => Some(ClientMessage::Start { bots: true }),
            Self::Cup(rounds) => Some(ClientMessage::PlanCup { rounds }),
        }
    }
}

impl Destination {
    pub(super) fn message(&self, people: u8) -> ClientMessage {
        match self.clone() {
            Self::Lobby | Self::Host => ClientMessage::Leave,
            Self::Room(code) => ClientMessage::Join { code, people },
            Self::Stands(code) => ClientMessage::Join { code, people: 0 },
            Self::OnlyMatch => ClientMessage::WatchOnly,
            Self::Scores => ClientMessage::Scores,
            Self::Seat(GameChoice { game, options, is_private: private, .. }) => {
                ClientMessage::Find { game: game.info.name.to_owned(), options, people, private }
            }
            Self::NewRoom(GameChoice { game, options, is_private: private, .. }) => {
                ClientMessage::Create { game: game.info.name.to_owned(), options, people, private }
            }
        }
    }
}

impl GameChoice {
    /// Reads any file that the options name, since a path never goes to the server.
    pub(crate) fn new(
        name: &str,
        given: &Options,
        storage: Option<&dyn Storage>,
        words: &Words,
    ) -> Result<Self, String> {
        let unknown = || {
            words.notice(&Code::UnknownGame.with("game", name).with("known", arcade_protocol::games::names()))
        };
        let game = games::find(name).ok_or_else(unknown)?;
        let info = &game.rules.info;
        let is_file = |name| info.option(name).is_some_and(|spec| matches!(spec.kind, Kind::File));
        let shared = given.iter().filter(|(name, _)| !is_file(name)).collect();
        let mut options = info.check(&shared).map_err(|error| words.notice(&Notice::from(error)))?;
        info.setup(&options).map_err(|error| words.notice(&Notice::from(error)))?;

        let path = given.iter().find(|(name, path)| is_file(name) && !path.trim().is_empty());
        let opening = match path.zip(storage) {
            Some(((_, path), storage)) => (game.open)(path, &mut options, storage, words)?,
            None => Vec::new(),
        };
        Ok(Self { opening, ..Self::plain(game.rules, options) })
    }

    pub(crate) fn plain(game: &'static Rules, options: Options) -> Self {
        Self { game, options, opening: Vec::new(), is_private: false, sequel: Sequel::Nothing }
    }

    /// Fills in the options that the user's settings have a default for.
    pub(crate) fn with_defaults(mut self, settings: &Settings) -> Self {
        self.suggest("speed", settings.speed.into());
        self.suggest("level", settings.level.into());
        self
    }

    /// Offline nobody else will come: there is a seat for each person, and rivals if the game needs them.
    pub(crate) fn for_keyboard(mut self, people: u8) -> Self {
        let info = &self.game.info;
        let setup = info.setup(&self.options).ok();
        let contest = setup.as_ref().map(|setup| (info.contest)(setup.options()));
        let needs_company = contest == Some(Contest::Versus) || people == 0;
        let seats = if needs_company { 2 * info.seats.start() } else { people };
        let seats = setup.map_or(seats.into(), |setup| setup.with_seats(seats.into()).seats());
        self.suggest("seats", &seats.to_string());
        self
    }

    fn suggest(&mut self, name: &str, value: &str) {
        let is_option = self.game.info.option(name).is_some();
        if is_option && self.options.get(name).is_none() {
            self.options.set(name, value);
        }
    }
}
