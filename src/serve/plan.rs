//! All that it takes to start hosting, and the doors that the host wants.

use arcade_client::{DoorReport, Doors, Files, Launch};
use arcade_protocol::Name;
use tokio::sync::watch;

use super::Flags;
use super::choices::Choices;

#[derive(Clone)]
pub(crate) struct Plan {
    pub(super) flags: Flags,
    pub(crate) files: Files,
    /// What the LAN is told.
    pub(super) name: Name,
    /// For a host with a screen.
    pub(super) is_attended: bool,
    /// Why there can be no hosting. It does not stop someone who only plays.
    pub(super) obstacle: Option<String>,
    /// It outlasts any one server, so that a host can choose before starting.
    pub(crate) report: watch::Sender<DoorReport>,
}

impl Plan {
    pub(crate) fn new(
        flags: Flags,
        files: Files,
        launch: &Launch,
        is_attended: bool,
    ) -> anyhow::Result<Self> {
        let chosen = if is_attended { Choices::load(files.data_folder()) } else { Ok(Choices::default()) };
        let obstacle = chosen.as_ref().err().map(|error| format!("{error:#}"));
        let doors = flags.doors(&launch.settings, chosen.unwrap_or_default(), is_attended)?;
        let report = watch::Sender::new(DoorReport {
            doors,
            web: flags.web(),
            public_url: flags.outside.public_url.clone(),
            has_cloudflared: arcade_server::has_cloudflared(),
            ..DoorReport::default()
        });
        let name = launch.settings.player_name(&launch.environment);
        Ok(Self { flags, files, name, is_attended, obstacle, report })
    }

    /// Keeps what has changed since `before` for the next time. The host is told if that fails.
    pub(crate) fn remember_doors(&self, before: &Doors) {
        let after = self.report.borrow().doors.clone();
        if let Err(error) = Choices::keep(self.files.data_folder(), before, &after) {
            self.report.send_modify(|report| report.refusal = Some(format!("{error:#}")));
        }
    }
}
