//! How the app starts.

use std::collections::BTreeMap;
use std::sync::Arc;

use arcade_protocol::evening::History;

use crate::events::{Goal, Role};
use crate::settings::{Problem, Settings};
use crate::storage::Storage;
use crate::words::Words;

pub struct Launch {
    pub goal: Goal,
    /// The file's settings, with any flags on top.
    pub settings: Settings,
    /// What was wrong with that file.
    pub problems: Vec<Problem>,
    /// `None` for an SSH guest.
    pub storage: Option<Arc<dyn Storage>>,
    /// The user's `TERM`, `COLORTERM`, `NO_COLOR`, `LANG`, `USER` and the like.
    pub environment: BTreeMap<String, String>,
    pub password: Option<String>,
    /// There is then one server, no title screen, and a release for every key.
    pub is_in_browser: bool,
    pub role: Role,
    /// Whether a big screen starts with the room's code out of sight, as for a stream.
    pub hides_code: bool,
    /// From seconds since 1970 to the user's local time, which only a driver can know.
    pub format_date: fn(i64) -> String,
    /// Seconds since 1970, to date what the user keeps.
    pub today: fn() -> i64,
    /// What this machine has on record. It is read when a list of games is opened.
    pub own_history: fn() -> History,
    /// For a guest who has nowhere to keep a token: what to add to their `ssh` command to be themselves again.
    pub way_back: Option<String>,
}

impl Launch {
    pub fn new(format_date: fn(i64) -> String, today: fn() -> i64) -> Self {
        Self {
            goal: Goal::Title,
            settings: Settings::default(),
            problems: Vec::new(),
            storage: None,
            environment: BTreeMap::new(),
            password: None,
            is_in_browser: false,
            role: Role::Whole,
            hides_code: false,
            format_date,
            today,
            own_history: History::default,
            way_back: None,
        }
    }

    /// For what a driver has to say before the app starts, or without it.
    pub fn words(&self) -> Words {
        Words::chosen(&self.settings, &self.environment)
    }
}
