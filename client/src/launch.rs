//! What the client is started with.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;

use arcade_client_core::events::Goal;
use arcade_client_core::settings::{Problem, Setting};
use arcade_client_core::words::Words;
use arcade_client_core::{Export, ExportFormat};
use arcade_protocol::{Fingerprint, RoomCode};

use crate::disk::Files;
use crate::settings::Settings;

/// How the app starts.
#[derive(Clone, Default)]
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
    /// The certificate of the server that this user hosts, and the code that opens its door.
    pub own_server: Option<(Fingerprint, RoomCode)>,
    pub(crate) way_back: Option<String>,
}

impl Launch {
    /// For what a driver has to say before the app starts, or without it.
    pub(crate) fn words(&self) -> Words {
        Words::chosen(self.settings.values(), &self.environment)
    }

    pub fn player_name(&self) -> arcade_protocol::Name {
        self.settings.values().player_name(&self.environment)
    }

    /// Of a stretch of `replay`, given in seconds. An error is for the user to read.
    pub fn export(
        self,
        replay: &Path,
        format: ExportFormat,
        stretch: [Option<f64>; 2],
    ) -> Result<Export, String> {
        arcade_client_core::export(self.for_core(), replay, format, stretch)
    }

    /// Whether only seven-bit bytes may be written.
    pub(crate) fn is_ascii(&self) -> bool {
        self.settings.text(Setting::Ascii) == "true"
    }

    pub(crate) fn for_core(self) -> arcade_client_core::Launch {
        let mut launch = arcade_client_core::Launch::new(local_date, || jiff::Timestamp::now().as_second());
        launch.goal = self.goal;
        launch.settings = self.settings.values().clone();
        launch.problems = self.problems;
        launch.storage = self.files.map(|files| Arc::new(files) as _);
        launch.environment = self.environment;
        launch.password = self.password;
        launch.ssh_door = self.ssh_door;
        launch.way_back = self.way_back;
        launch
    }
}

/// In the one order that reads the same in every language.
fn local_date(seconds_since_1970: i64) -> String {
    let time = jiff::Timestamp::from_second(seconds_since_1970).unwrap_or_default();
    time.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string()
}
