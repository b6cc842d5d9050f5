//! Which ports each host has been lent. Its guests still hold links to them, so they wait for it to come back.

use std::collections::BTreeMap;
use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use arcade_net::versioned;
use arcade_net::whole_file::{self, Readers};
use arcade_protocol::relay::{HostKey, LentPorts};
use iroh::EndpointId;
use serde::{Deserialize, Serialize};

use crate::ServerError;
use crate::store::seconds_since_1970;

const VERSION: u32 = 1;
/// In seconds. Only a host that has been gone this long loses its ports, and only if no others are free.
const KEPT_FOR: i64 = 30 * 24 * 3600;

pub(super) struct Loans {
    path: PathBuf,
    /// `None` for any that are free.
    range: Option<RangeInclusive<u16>>,
    file: LoanFile,
}

#[derive(Serialize, Deserialize)]
struct LoanFile {
    version: u32,
    /// By the start of the host's key.
    hosts: BTreeMap<String, Loan>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Loan {
    ports: LentPorts,
    seen_at: i64,
}

impl Loans {
    /// A file that cannot be read is an error, as going on without it would mix up the hosts' guests.
    pub(super) fn load(folder: &Path, range: Option<RangeInclusive<u16>>) -> Result<Self, ServerError> {
        let path = folder.join("ports.json");
        let file = match std::fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                LoanFile { version: VERSION, hosts: BTreeMap::new() }
            }
            Err(error) => return Err(ServerError::file(&path, error)),
            Ok(bytes) => versioned::read(&bytes, VERSION, "mend it, or delete it to lend every port afresh")
                .map_err(|why| ServerError::file(&path, why))?,
        };
        Ok(Self { path, range, file })
    }

    /// The pairs that `host` may have, best first: its own, those that are nobody's, and those long unused.
    pub(super) fn offers(&self, host: EndpointId, now: i64) -> Vec<LentPorts> {
        let all = self.range.clone().map_or(vec![0, 0], Vec::from_iter);
        let mut pairs: Vec<_> =
            all.as_chunks().0.iter().map(|&[game, ssh]| LentPorts { game, ssh }).collect();
        // Where the search starts follows from the key, so even a relay that has lost this file mostly agrees.
        let start = usize::from(u16::from_be_bytes([host[0], host[1]])).checked_rem(pairs.len());
        pairs.rotate_left(start.unwrap_or(0));
        let last_used = |pair: &LentPorts| {
            self.file.hosts.values().filter(|loan| loan.overlaps(*pair)).map(|loan| loan.seen_at).max()
        };
        pairs.retain(|pair| last_used(pair).is_none_or(|at| now.saturating_sub(at) > KEPT_FOR));
        pairs.sort_by_cached_key(last_used);
        let is_lent = |port| self.range.as_ref().is_none_or(|range| range.contains(&port));
        let own = self.file.hosts.get(&name(host)).map(|loan| loan.ports);
        own.filter(|own| is_lent(own.game) && is_lent(own.ssh)).into_iter().chain(pairs).collect()
    }

    /// Called when `host` comes and when it goes.
    pub(super) fn note(&mut self, host: EndpointId, ports: LentPorts) {
        self.file.hosts.retain(|_, loan| !loan.overlaps(ports));
        self.file.hosts.insert(name(host), Loan { ports, seen_at: seconds_since_1970() });
        let json = serde_json::to_vec(&self.file).unwrap_or_default();
        if let Err(error) = whole_file::replace(&self.path, &json, Readers::Owner) {
            tracing::warn!(
                "hosts may get other ports after a restart: {}",
                ServerError::file(&self.path, error)
            );
        }
    }
}

impl Loan {
    fn overlaps(&self, other: LentPorts) -> bool {
        [self.ports.game, self.ports.ssh].iter().any(|port| [other.game, other.ssh].contains(port))
    }
}

fn name(host: EndpointId) -> String {
    HostKey::start_of(host.as_bytes()).to_string()
}

#[cfg(test)]
mod tests {
    use iroh::SecretKey;

    use super::*;

    #[test]
    fn ports_wait_a_month_for_their_host_and_go_last() {
        let folder = tempfile::tempdir().unwrap();
        let [ana, bo] = [1, 2].map(|seed| SecretKey::from_bytes(&[seed; 32]).public());
        let load = || Loans::load(folder.path(), Some(10..=13)).unwrap();
        let (now, games) =
            (seconds_since_1970(), |offers: Vec<LentPorts>| Vec::from_iter(offers.iter().map(|it| it.game)));
        load().note(ana, LentPorts { game: 12, ssh: 13 });
        assert_eq!([ana, bo].map(|host| games(load().offers(host, now))), [vec![12, 10], vec![10]]);
        assert_eq!(games(load().offers(bo, now + 2 * KEPT_FOR)), [10, 12]);
    }

    #[test]
    fn format_1_is_read_and_anything_else_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let load = |text: &str| {
            std::fs::write(folder.path().join("ports.json"), text).unwrap();
            Loans::load(folder.path(), None)
                .map(|loans| loans.file.hosts.len())
                .map_err(|why| why.to_string())
        };
        assert_eq!(load(r#"{"version":1,"hosts":{"a":{"ports":{"game":1,"ssh":2},"seen_at":3}}}"#), Ok(1));
        assert!(load(r#"{"version":2}"#).unwrap_err().contains("newer arcade"));
        assert!(load("{").unwrap_err().contains("ports.json"));
    }
}
