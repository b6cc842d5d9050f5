//! All that it takes to start hosting, and the doors that the host wants.

use arcade_client::{DoorReport, Files, Launch};
use arcade_protocol::Name;
use tokio::sync::watch;

use super::Flags;

#[derive(Clone)]
pub(crate) struct Plan {
    pub(super) flags: Flags,
    pub(crate) files: Files,
    /// What the LAN is told.
    pub(super) name: Name,
    /// It outlasts any one server, so that a host can choose before starting.
    pub(crate) report: watch::Sender<DoorReport>,
}

impl Plan {
    /// `is_attended` is for a host with a screen.
    pub(crate) fn new(
        flags: Flags,
        files: Files,
        launch: &Launch,
        is_attended: bool,
    ) -> anyhow::Result<Self> {
        let doors = flags.doors(&launch.settings, is_attended)?;
        let report = watch::Sender::new(DoorReport { doors, web: flags.web(), ..DoorReport::default() });
        Ok(Self { flags, files, name: launch.player_name(), report })
    }
}
