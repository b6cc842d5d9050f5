//! `doors.json`: what the host has changed in the hosting menu, which holds the next time too.

use std::collections::BTreeSet;
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::{Path, PathBuf};

use anyhow::Context;
use arcade_client::Doors;
use arcade_net::versioned;
use arcade_net::whole_file::{self, Readers};
use arcade_protocol::printable;
use arcade_protocol::relay::Relay;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Choices {
    version: u32,
    pub(super) password: Option<String>,
    pub(super) ssh: bool,
    pub(super) unannounced: bool,
    pub(super) own_relay_off: bool,
    /// Those that were turned off, and so stay off though the setting names them.
    pub(super) unwanted_tunnels: BTreeSet<String>,
}

impl Choices {
    /// A file that cannot be read is an error, as going on without it could drop a password.
    pub(super) fn load(folder: &Path) -> anyhow::Result<Self> {
        let read = || match std::fs::read(path(folder)) {
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(Self::default()),
            read => versioned::read(&read?, VERSION, "mend it, or delete it to set the doors afresh")
                .map_err(anyhow::Error::msg),
        };
        read().with_context(|| cannot_use(folder))
    }

    /// Keeps only what differs, so that a flag does not outlast its run.
    pub(super) fn keep(folder: &Path, before: &Doors, after: &Doors) -> anyhow::Result<()> {
        let has_own_relay = |doors: &Doors| matches!(doors.relay, Some(Relay::Own(_)));
        let mut choices = Self { version: VERSION, ..Self::load(folder)? };
        if after.password != before.password {
            choices.password = after.password.clone().map(|password| password.0);
        }
        if after.tunnel != before.tunnel {
            choices.unwanted_tunnels.extend((!before.tunnel.is_empty()).then(|| before.tunnel.to_string()));
            choices.unwanted_tunnels.remove(&after.tunnel.to_string());
        }
        for (choice, was, is) in [
            (&mut choices.ssh, before.has_ssh, after.has_ssh),
            (&mut choices.unannounced, !before.is_announced, !after.is_announced),
            (&mut choices.own_relay_off, !has_own_relay(before), !has_own_relay(after)),
        ] {
            *choice = if is == was { *choice } else { is };
        }
        let json = serde_json::to_vec_pretty(&choices)?;
        whole_file::replace(&path(folder), &json, Readers::Owner).with_context(|| cannot_use(folder))
    }
}

fn path(folder: &Path) -> PathBuf {
    folder.join("doors.json")
}

fn cannot_use(folder: &Path) -> String {
    format!("cannot use {}", printable(&path(folder).to_string_lossy()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tunnel_that_was_turned_off_stays_off_until_that_one_is_turned_on() {
        let (folder, mut doors) = (tempfile::tempdir().unwrap(), Doors::default());
        let mut turn_to = |tunnel: &str| {
            let after = Doors { tunnel: tunnel.parse().unwrap(), ..Doors::default() };
            Choices::keep(folder.path(), &std::mem::replace(&mut doors, after.clone()), &after).unwrap();
            Choices::load(folder.path()).unwrap().unwanted_tunnels.contains("ssh://me@h")
        };
        let steps = ["ssh://me@h", "", "srv.us", "", "ssh://me@h"];
        assert_eq!(steps.map(&mut turn_to), [false, true, true, true, false]);
    }

    #[test]
    fn format_1_is_read_and_anything_else_is_named_without_quoting_it() {
        let folder = tempfile::tempdir().unwrap();
        let load = |text: &str| {
            std::fs::write(path(folder.path()), text).unwrap();
            Choices::load(folder.path())
                .map(|it| (it.password, it.ssh, it.unannounced, it.own_relay_off))
                .map_err(|why| format!("{why:#}"))
        };
        let first = r#"{"version":1,"password":"sesame","ssh":true,"unannounced":true,"own_relay_off":true}"#;
        assert_eq!(load(first), Ok((Some("sesame".into()), true, true, true)));
        assert!(load(r#"{"version":2}"#).unwrap_err().contains("newer arcade"));
        let damaged = load(r#"{"version":1,"ssh":"sesame"}"#).unwrap_err();
        assert!(damaged.contains("doors.json: line 1") && !damaged.contains("sesame"), "{damaged}");
    }
}
