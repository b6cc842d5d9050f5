//! What a server tells of an evening: what comes next, its cups, who is about, and who has played what.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::group::Season;
use crate::{MemberId, Name, PastMatch, RoomCode};

pub const CUP_ROUNDS: RangeInclusive<u32> = 3..=10;
pub const USUAL_CUP_ROUNDS: u32 = 5;
/// The points for backing a round's winner from its start.
pub const MOST_FOR_BACKING: u32 = 2;

/// What a room is waiting for, and what comes after.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Agenda {
    /// Once anyone is ready: the seconds until they may start without the others.
    pub wait: Option<u32>,
    /// A tournament's first few matches that are still to be played, in order.
    pub fixtures: Vec<[Name; 2]>,
    /// Who lost the last match by leaving it.
    pub forfeit: Option<Name>,
    /// The games that its cups have. Empty for the usual ones.
    #[serde(default)]
    pub cup_games: Vec<String>,
}

/// Why a match or a cup is paused, and for how much longer at most.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hold {
    pub by: Name,
    /// Whether `by` lost their link, as opposed to asking for a pause.
    pub away: bool,
    pub seconds: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CupView {
    /// Tells one cup from another.
    pub id: u32,
    pub rounds: u32,
    pub stage: CupStage,
    /// Until the stage ends, if that is known. A round has them only near its limit.
    pub seconds: Option<u32>,
    /// The games of the rounds that are over.
    pub played: Vec<String>,
    /// Best first.
    pub table: Vec<CupStanding>,
    pub ballot: Vec<Candidate>,
    /// A break between rounds. The stage begins again after it.
    #[serde(default)]
    pub hold: Option<Hold>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CupStage {
    /// Planned, and waiting for the leader to begin.
    Gathering,
    Vote,
    /// The room has the game that won the vote, and its seats.
    Briefing,
    Round,
    Standings,
    Podium,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CupStanding {
    pub name: Name,
    /// `None` once they have left the room, and for a bot.
    pub member: Option<MemberId>,
    /// From 1, and shared by those who are level.
    pub place: u32,
    pub points: u32,
    /// In the latest round.
    pub gained: u32,
    /// On the podium only.
    pub award: Option<Award>,
}

/// Like a notice, it is a code that each client finds the words for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Award {
    pub code: String,
    pub count: i32,
    pub game: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Candidate {
    pub game: String,
    pub voters: Vec<MemberId>,
    #[serde(default)]
    pub twist: Option<String>,
    #[serde(default)]
    pub teams: Option<u8>,
}

/// Those in the lobby and in public rooms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Online {
    /// The first few, by name.
    pub names: Vec<Name>,
    pub count: u32,
    /// The public rooms that have a cup.
    pub cups: Vec<RoomCode>,
    /// What an invite to this lobby must carry, if anything.
    pub code: Option<RoomCode>,
}

/// A server's players and cups, as its scores screen shows them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct History {
    /// Whoever asked, and then those who have played most lately.
    pub players: Vec<Career>,
    /// Newest first.
    pub cups: Vec<PastCup>,
    /// The present one first.
    #[serde(default)]
    pub seasons: Vec<Season>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Career {
    pub name: Name,
    pub offline: bool,
    pub games: Vec<GameRecord>,
    /// Their own lines of their latest cups.
    pub cups: Vec<PastCup>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameRecord {
    pub game: String,
    pub played: u32,
    pub won: u32,
    pub best: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastCup {
    /// Seconds since 1970.
    pub finished_at: i64,
    pub games: Vec<String>,
    pub table: Vec<CupStanding>,
}

/// Records that name one player. The same one may come more than once.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Played {
    pub matches: Vec<Filed<PastMatch>>,
    pub cups: Vec<Filed<PastCup>>,
}

/// A record as its server has it on disk.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Filed<T> {
    /// Tells it from that server's others of its kind.
    pub id: i64,
    pub private: bool,
    pub record: T,
}

impl CupView {
    /// The round that is under way or comes next, from 1.
    pub fn round(&self) -> u32 {
        (self.played.len() as u32 + 1).min(self.rounds)
    }

    /// Whether it goes on by itself.
    pub fn is_running(&self) -> bool {
        !matches!(self.stage, CupStage::Gathering | CupStage::Podium)
    }
}
