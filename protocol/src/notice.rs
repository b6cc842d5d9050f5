//! What the server has to say to people. It sends codes and values; each client finds the words.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::OptionError;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notice {
    pub code: Code,
    pub values: BTreeMap<String, String>,
}

/// Travels as its name, so that a refusal from another version can still be shown.
#[derive(
    Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString, strum::EnumIter,
)]
#[serde(from = "String", into = "String")]
#[strum(serialize_all = "kebab-case")]
pub enum Code {
    // Why a connection ends.
    Shutdown,
    Version,
    Malformed,
    TooFast,
    Idle,
    Replaced,
    BadName,
    PasswordNeeded,
    WrongPassword,
    TooManyGuesses,
    Banned,
    Expelled,
    ServerFull,
    AddressFull,
    TlsRequired,
    ForeignOrigin,
    NotLetIn,
    TooManyKnocks,
    // Why a request is refused.
    UnknownGame,
    UnknownOption,
    BadOption,
    BadTeams,
    NoSuchRoom,
    RoomFull,
    TooManyRooms,
    NoOtherMatch,
    NotLeader,
    NotNow,
    NoFreeSeat,
    NeedsPlayers,
    NoPausesLeft,
    TournamentSize,
    TournamentGame,
    ChatTooLong,
    ChatTooFast,
    Muted,
    Kicked,
    ScoresUnavailable,
    InviteNeeded,
    HostOnly,
    NoSuchRecord,
    // What happened in a room.
    Joined,
    Left,
    Away,
    Back,
    BotTookOver,
    NewLeader,
    MatchEnded,
    RoomFailed,
    StartedWithout,
    CupEnded,
    NewSeason,
    Claimed,
    Recognised,
    NotRecognised,
    Knocked,
    HostLeft,
    CupFull,
    TournamentClosed,
    #[strum(default)]
    Other(String),
}

impl Code {
    pub fn with(self, name: &str, value: impl ToString) -> Notice {
        Notice::from(self).with(name, value)
    }
}

impl Notice {
    pub fn bad_option(option: impl ToString, value: impl ToString, allowed: impl ToString) -> Self {
        Code::BadOption.with("option", option).with("value", value).with("allowed", allowed)
    }

    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.values.insert(name.to_owned(), value.to_string());
        self
    }
}

impl From<Code> for Notice {
    fn from(code: Code) -> Self {
        Self { code, values: BTreeMap::new() }
    }
}

impl From<OptionError> for Notice {
    fn from(error: OptionError) -> Self {
        match error {
            OptionError::Unknown { game, option, known } => {
                Code::UnknownOption.with("game", game).with("option", option).with("known", known)
            }
            OptionError::Value { option, value, allowed } => Self::bad_option(option, value, allowed),
            OptionError::Teams { teams, seats, allowed } => {
                Code::BadTeams.with("teams", teams).with("seats", seats).with("allowed", allowed)
            }
        }
    }
}

impl fmt::Display for Notice {
    /// For logs, and for codes that a client has no words for.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.code)?;
        self.values.iter().try_for_each(|(name, value)| write!(f, " {name}={value}"))
    }
}

impl From<String> for Code {
    fn from(name: String) -> Self {
        name.parse().unwrap_or(Self::Other(name))
    }
}

impl From<Code> for String {
    fn from(code: Code) -> Self {
        code.to_string()
    }
}
