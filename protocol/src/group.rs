//! The people who come to one host are a group, with a table for each season and a champion.

use serde::{Deserialize, Serialize};

use crate::{Name, RoomCode};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GroupView {
    /// `None` on a server that nobody hosts.
    pub host: Option<Name>,
    /// What leads to the host, wherever they are.
    pub code: Option<RoomCode>,
    /// Who wears the crown.
    pub champion: Option<Name>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Season {
    /// From 1.
    pub number: u32,
    /// Seconds since 1970.
    pub began_at: i64,
    pub champion: Option<Name>,
    /// Best first.
    pub table: Vec<SeasonStanding>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeasonStanding {
    pub name: Name,
    pub cups: u32,
    pub won: u32,
    pub points: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatLine {
    pub from: Name,
    pub text: String,
}
