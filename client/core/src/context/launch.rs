//! How the app starts.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::Arc;

use crate::events::Goal;
use crate::settings::{Problem, Settings};
use crate::storage::Storage;

/// `arcade_client::Launch` says what the fields that it shares mean.
pub struct Launch {
    pub goal: Goal,
    pub settings: Settings,
    pub problems: Vec<Problem>,
    pub storage: Option<Arc<dyn Storage>>,
    pub environment: BTreeMap<String, String>,
    pub password: Option<String>,
    pub ssh_door: Option<SocketAddr>,
    /// There is then one server, no title screen, and a release for every key.
    pub is_in_browser: bool,
    /// Whether the goal waits until the user has given a name.
    pub asks_name: bool,
    /// From seconds since 1970 to the user's local time, which only a driver can know.
    pub format_date: fn(i64) -> String,
    /// Seconds since 1970, to date what the user keeps.
    pub today: fn() -> i64,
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
            ssh_door: None,
            is_in_browser: false,
            asks_name: false,
            format_date,
            today,
            way_back: None,
        }
    }
}
