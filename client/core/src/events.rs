//! What a driver and the app hand each other.

mod address;
mod dial_error;
mod doors;
mod invite;
mod keys;
mod replays;
mod sounds;
mod terminal;

use std::path::PathBuf;

use arcade_protocol::{Options, RoomCode, Token};
use ratatui::layout::{Position, Size};

pub use self::address::{Address, BadAddress, DEFAULT_PORT, Reach, Scheme, Web, room_code_in};
pub use self::dial_error::{DialError, Fault};
pub use self::doors::{
    DoorReport, Doors, MAX_PASSWORD_BYTES, Nearby, OpenSsh, Password, STUN_PORT, Seclusion, Stun,
};
pub use self::invite::{Audience, Invite, Means};
pub use self::keys::{Gesture, Key, Stroke};
pub use self::replays::{ReplayOutcome, ReplayWrite};
pub use self::sounds::{Cue, Tune};
pub use self::terminal::{Findings, Glyphs, KeyProtocol};

/// What the user asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
    /// A visit that begins by watching the place's room.
    Stands {
        place: Place,
        people: u8,
    },
    /// That replay, or else the list of them.
    Replay(Option<PathBuf>),
    /// Opens a room for a cup: hosted, for friends to gather in, or offline against bots.
    Cup {
        place: Place,
        rounds: u32,
        people: u8,
    },
}

/// Where a server is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// In this process, with no port open.
    Offline,
    /// In this process, open to friends.
    Host,
    Remote(Address),
    /// The server that an SSH guest came in by, which is the only one that they can reach.
    Here(Option<RoomCode>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Direct,
    Relayed,
}

/// Which server has answered, and what is kept for it alone.
#[derive(Default)]
pub struct Acquaintance {
    pub identity: String,
    pub token: Option<Token>,
    pub password: Option<String>,
    /// Opens the door of a server that is the user's own.
    pub code: Option<RoomCode>,
    /// Whether the user has been to this address before, and found another server there.
    pub replaces_another: bool,
    pub relay: HostsRelay,
}

/// What this client is to the people in front of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// It shows the game and steers it.
    Whole,
    /// It only steers, and its player looks at a big screen.
    Pad,
    /// It only shows, and is nobody to the server.
    Screen,
}

/// Whether the server that a link leads to has a relay too, by which there may be a direct path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HostsRelay {
    #[default]
    None,
    Tried,
    /// It is a public one, and waits for `Effect::AllowPublicRelays`.
    NeedsConsent,
}

#[derive(Debug)]
pub enum Event {
    /// Also the first event, since nothing is drawn until the size is known. All of the next frame is sent.
    Resize(Size),
    Key(Key, Stroke),
    Mouse(Gesture, Position),
    Paste(String),
    FocusLost,
    /// A `Dial` has worked, and nothing has been sent yet.
    Connected(Acquaintance),
    DialFailed(DialError),
    /// One binary WebSocket message.
    Received(bytes::Bytes),
    Disconnected,
    /// How many others are connected to the server that this process hosts.
    Guests(u32),
    /// There is no sound to be had, so the terminal's bell stands in.
    NoAudio,
    Replay(ReplayOutcome),
    /// Letters and line ends that came together: keys typed ahead, or a paste that was not marked as one.
    Burst(String),
    Findings(Findings),
    /// In pixels, or 0 if the terminal does not say.
    CellHeight(u16),
    /// The terminal has answered for real pixels, and its cells have this many.
    Pixels(Size),
    /// The terminal has been showing far fewer frames than there are, for some seconds.
    FellBehind,
    /// The user may be taken for a new player, because this file could not be read.
    UnreadableProfile(PathBuf),
    /// After `Connected`: `Effect::SendDatagram` may be tried on this connection. Again if a way has just opened.
    DatagramsOffered,
    /// The driver vouches that it is from the server.
    ReceivedDatagram(bytes::Bytes),
    /// A connection is direct until this says otherwise.
    Route(Route),
    /// Only from a driver that can carry out `Effect::SetDoors`.
    Doors(Box<DoorReport>),
    /// Every server that is announced on the LAN, by name.
    Nearby(Vec<Nearby>),
    /// Whether a browser's user has a keyboard.
    HasKeys(bool),
    /// Whether the window is out of sight.
    Hidden(bool),
    /// Whether the terminal has stopped answering.
    Stalled(bool),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Effect {
    /// Drops any connection, or attempt at one, and makes a new one. A server in this process keeps running.
    Dial(Place),
    Send(Vec<u8>),
    /// Sends what is left, closes the connection, and stops any server in this process.
    HangUp,
    /// To be offered again by the next `Connected` for this server.
    KeepToken(Token),
    /// Comes before the first cue, and whenever it changes. At volume 0 the speaker is closed.
    Sound {
        volume: u8,
        music: Option<Tune>,
    },
    Cue(Cue),
    Replay(ReplayWrite),
    /// The last effect. An error is for the user to read once the terminal is restored.
    Quit(Result<(), String>),
    /// May be dropped.
    SendDatagram(Vec<u8>),
    SetDoors(Doors),
    /// From the next `Dial` on, a link may lead to the public relay that its server names.
    AllowPublicRelays,
    /// Starts or stops asking the LAN for servers.
    LookNearby(bool),
    /// Puts text on the user's clipboard.
    Copy(String),
    /// The host wants their terminal back, with the server still running.
    StepOut,
    /// Comes before `Quit` or `StepOut`, for the user to read once they have their terminal back.
    LastWord(String),
}

impl std::fmt::Debug for Acquaintance {
    /// Keeps the secrets out of logs.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Acquaintance").field("identity", &self.identity).finish_non_exhaustive()
    }
}

impl Event {
    /// Whether the whole screen is to be sent again, as it may have been written over.
    pub fn repaints(&self) -> bool {
        matches!(self, Self::Resize(_) | Self::Key(Key::Ctrl('l'), Stroke::Press | Stroke::Repeat))
    }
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
