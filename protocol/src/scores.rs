//! Lasting records, as `/scores` and the scores screen show them.

use serde::{Deserialize, Serialize};

use crate::{Name, Options};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scores {
    /// Newest first.
    pub matches: Vec<PastMatch>,
    pub high_scores: Vec<HighScores>,
    /// Best first.
    pub ratings: Vec<Rating>,
    /// Most recently played first.
    pub head_to_head: Vec<Rivalry>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastMatch {
    pub game: String,
    pub options: Options,
    /// Seconds since 1970.
    pub finished_at: i64,
    pub players: Vec<PlayerResult>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerResult {
    pub name: Name,
    pub score: i32,
    pub bot: bool,
    pub won: bool,
    /// Whether they gave up the seat before the end, which forfeits the match.
    #[serde(default)]
    pub left: bool,
}

/// The table for one game with one set of options.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HighScores {
    pub game: String,
    pub options: Options,
    pub offline: bool,
    pub best: Vec<HighScore>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HighScore {
    pub name: Name,
    pub score: i32,
    pub finished_at: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    pub game: String,
    pub name: Name,
    pub rating: i32,
    /// What the latest match did to it.
    pub change: i32,
    pub won: u32,
    pub lost: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rivalry {
    pub game: String,
    pub names: [Name; 2],
    pub wins: [u32; 2],
}

/// The records that a match touched, as they stand after it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Receipt {
    pub high_scores: Vec<HighScore>,
    pub ratings: Vec<Rating>,
    pub head_to_head: Option<Rivalry>,
}
