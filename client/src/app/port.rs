//! What a driver and the app hand each other.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::path::PathBuf;

use arcade_protocol::{Options, RoomCode, Token};
use ratatui::layout::{Position, Size};

use crate::address::Address;
use crate::failure::DialError;
use crate::files::Files;
use crate::keys::{Gesture, Key, Stroke};
use crate::settings::{Problem, Settings};
use crate::sound::{Cue, Tune};

/// How the app starts.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Launch {
    pub goal: Goal,
    /// The file's settings, with any flags on top.
    pub settings: Settings,
    /// What was wrong with that file.
    pub problems: Vec<Problem>,
    /// `None` for an SSH guest.
    pub files: Option<Files>,
    /// The user's `TERM`, `COLORTERM`, `NO_COLOR`, `LANG`, `USER` and the like.
    pub environment: BTreeMap<String, String>,
    pub password: Option<String>,
    /// Where the server that this process hosts takes SSH guests.
    pub ssh_door: Option<SocketAddr>,
}

/// What the user asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    #[default]
    Title,
    /// The lobby, or the room whose code the place has.
    Visit {
        place: Place,
        people: u8,
    },
    /// A seat at a game. With no people, the bots play.
    Play {
        place: Place,
        game: String,
        options: Options,
        people: u8,
    },
    Watch {
        place: Place,
    },
    /// That replay, or else the list of them.
    Replay(Option<PathBuf>),
}

/// Where a server is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// In this process, with no port open.
    Offline,
    /// In this process, open to friends.
    Host,
    Remote(Address),
    /// The server that an SSH guest came in by, which is the only one that they can reach.
    Here(Option<RoomCode>),
}

#[derive(Debug)]
#[non_exhaustive]
pub enum Event {
    /// Also the first event, since nothing is drawn until the size is known.
    Resize(Size),
    Key(Key, Stroke),
    Mouse(Gesture, Position),
    Paste(String),
    FocusLost,
    /// The terminal has said that it can report key releases.
    ReportsReleases,
    /// A `Dial` has worked. `token` is the one kept for that server. A host has `invites`, best first.
    Connected {
        token: Option<Token>,
        invites: Vec<Address>,
    },
    DialFailed(DialError),
    /// One binary WebSocket message.
    Received(bytes::Bytes),
    Disconnected,
    /// How many others are connected to the server that this process hosts.
    Guests(u32),
    /// There is no sound to be had, so the terminal's bell stands in.
    NoAudio,
}

#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// Drops any link, or attempt at one, and makes a new one. A server in this process keeps running.
    Dial(Place),
    Send(Vec<u8>),
    /// Sends what is left, closes the link, and stops any server in this process.
    HangUp,
    /// To be offered again by the next `Connected` for this server.
    KeepToken(Token),
    /// Comes before the first cue, and whenever it changes. At volume 0 the speaker is closed.
    Sound {
        volume: u8,
        music: Option<Tune>,
    },
    Cue(Cue),
    /// The last effect. An error is for the user to read once the terminal is restored.
    Quit(Result<(), String>),
}

impl Place {
    pub(crate) fn code(&self) -> Option<RoomCode> {
        match self {
            Self::Remote(address) => address.code(),
            Self::Here(code) => *code,
            Self::Offline | Self::Host => None,
        }
    }
}
