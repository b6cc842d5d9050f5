//! A room as its people, and the lobby, see it.

use serde::{Deserialize, Serialize};

use crate::evening::{Agenda, CupView, Hold};
use crate::{MemberId, Name, Notice, Options, PlayerResult, Receipt, RoomCode, Seat};

/// One line of the lobby's list, and of `/rooms`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomSummary {
    pub code: RoomCode,
    pub game: String,
    pub phase: Phase,
    /// How many ticks of the match have been played.
    pub tick: u32,
    pub spectators: u32,
    pub players: Vec<PlayerSummary>,
    pub seats: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerSummary {
    pub name: Name,
    pub score: i32,
    pub bot: bool,
    pub connected: bool,
    /// In a match that is over: whether they forfeited it.
    #[serde(default)]
    pub left: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Phase {
    Waiting,
    Countdown,
    Playing,
    Paused,
    Finished,
}

impl Phase {
    /// Whether a match is under way.
    pub fn is_live(self) -> bool {
        matches!(self, Self::Countdown | Self::Playing | Self::Paused)
    }
}

/// Everything about a room but the state of its match. Sent whole whenever it changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomView {
    pub code: RoomCode,
    pub game: String,
    pub rules: u16,
    pub layout: u16,
    pub options: Options,
    pub phase: Phase,
    /// Which match this is, or was last, from 1.
    pub round: u32,
    pub private: bool,
    pub leader: Option<MemberId>,
    pub seats: Vec<SeatView>,
    /// Everyone who plays or waits to, and as many of the others as make 32.
    pub members: Vec<MemberView>,
    pub queue: Vec<MemberId>,
    /// Everyone without a seat.
    pub spectators: u32,
    pub hold: Option<Hold>,
    pub result: Option<MatchResult>,
    pub tournament: Option<TournamentView>,
    pub cup: Option<CupView>,
    #[serde(default)]
    pub agenda: Agenda,
    /// How many big screens show it.
    #[serde(default)]
    pub screens: u32,
    /// Whether a match is on that counts for ratings, which a player loses by leaving.
    #[serde(default)]
    pub rated: bool,
}

impl RoomView {
    pub fn member(&self, id: MemberId) -> Option<&MemberView> {
        self.members.iter().find(|member| member.id == id)
    }

    pub fn seats_of(&self, id: MemberId) -> Vec<Seat> {
        let seats = Seat::all(self.seats.len()).zip(&self.seats);
        seats.filter(|(_, seat)| seat.member == Some(id)).map(|(seat, _)| seat).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatView {
    /// `None` if the seat is empty.
    pub name: Option<Name>,
    pub member: Option<MemberId>,
    /// Whether a bot plays it, perhaps while its member is away.
    pub bot: bool,
    /// From 0, in a match with teams.
    #[serde(default)]
    pub team: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MemberView {
    pub id: MemberId,
    pub name: Name,
    pub connected: bool,
    pub ready: bool,
    /// The evening so far, across all games.
    pub played: u32,
    pub won: u32,
    pub points: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchResult {
    /// In the order of the match's seats.
    pub players: Vec<PlayerResult>,
    pub saving: Saving,
}

impl MatchResult {
    /// Who lost a match of two by leaving it.
    pub fn forfeit(&self) -> Option<&Name> {
        match &self.players[..] {
            [loser, winner] | [winner, loser] if loser.left && winner.won => Some(&loser.name),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Saving {
    Pending,
    /// The result is on disk, and survives a crash.
    Saved(Receipt),
    Failed(Notice),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TournamentView {
    /// Best first.
    pub table: Vec<Standing>,
    pub matches_left: u32,
    /// Who sits out the current round.
    pub bye: Option<Name>,
    pub champion: Option<Name>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub name: Name,
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    /// Score for, less score against.
    pub margin: i32,
    pub left: bool,
}
