//! Leaving a link for a better way to the same server: its own port, or its key.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use arcade_client_core::events::{Address, DialError, Fault, HostsRelay, Reach};
use arcade_net::{Stream, pipe};
use arcade_protocol::Fingerprint;
use arcade_protocol::relay::HostKey;
use futures_util::future::select_ok;
use tokio::time::timeout;

use super::datagrams::Way;
use super::upgrade::{Answer, upgrade};
use super::{open_by_key, tcp, trust};

/// The link works, so nothing else is waited for long.
const PATIENCE: Duration = Duration::from_secs(3);
/// An address on the host's network answers sooner than this, if that is our network too.
const NEARBY: Duration = Duration::from_millis(300);
const MAX_SHORTCUTS: usize = 5;

#[derive(Default)]
pub(super) struct Shortcuts {
    allows_public_relays: AtomicBool,
    /// The latest that worked, after the link that led to it.
    last: Mutex<Option<(Address, Address, Vouching)>>,
    /// The latest link, and who was first found there.
    met: Mutex<Option<(Address, Fingerprint)>>,
}

/// Who a server has proved to be.
#[derive(Clone)]
pub(super) struct Vouching {
    pub(super) identity: String,
    /// What led to it, if that was a link.
    pub(super) link: Option<String>,
    pub(super) relay: HostsRelay,
}

impl Shortcuts {
    pub(super) fn allow_public_relays(&self) {
        self.allows_public_relays.store(true, Ordering::Relaxed);
    }

    /// False if another server has answered at this link before, whose code this one must not be told.
    pub(super) fn meet(&self, link: &Address, proven: Fingerprint) -> bool {
        let mut met = self.met.lock().unwrap_or_else(PoisonError::into_inner);
        met.take_if(|(earlier, _)| earlier != link);
        met.get_or_insert_with(|| (link.clone(), proven)).1 == proven
    }

    pub(super) fn last_from(&self, link: &Address) -> Option<(Address, Vouching)> {
        self.last()
            .clone()
            .filter(|(from, ..)| from == link)
            .map(|(_, shortcut, vouching)| (shortcut, vouching))
    }

    /// `piped` came by `link` from the holder of `proven`. It is given back unless a shortcut that it names works.
    pub(super) async fn improve_on(
        &self,
        piped: Answer,
        link: &Address,
        proven: Fingerprint,
        link_name: String,
    ) -> (Answer, Vouching) {
        let offered = piped.headers.get(pipe::SHORTCUTS_HEADER).and_then(|list| list.to_str().ok());
        let allows_public_relays = self.allows_public_relays.load(Ordering::Relaxed);
        let (shortcuts, relay) = choose(offered.unwrap_or_default(), link, proven, allows_public_relays);
        let mut vouching = Vouching { identity: proven.to_string(), link: Some(link_name), relay };
        if shortcuts.is_empty() {
            return (piped, vouching);
        }
        let tries = shortcuts.iter().map(|it| {
            Box::pin(async move { take(it, link, &proven.to_string()).await.map(|answer| (answer, it)) })
        });
        let Ok(Ok(((answer, shortcut), _))) = timeout(PATIENCE, select_ok(tries)).await else {
            return (piped, vouching);
        };
        vouching.relay = if shortcut.key().is_some() { HostsRelay::Tried } else { HostsRelay::None };
        *self.last() = Some((link.clone(), shortcut.clone(), vouching.clone()));
        (answer, vouching)
    }

    fn last(&self) -> MutexGuard<'_, Option<(Address, Address, Vouching)>> {
        self.last.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A server may name addresses on its LAN and a relay of its own. A public relay needs the guest's yes.
fn choose(
    offered: &str,
    link: &Address,
    proven: Fingerprint,
    allows_public_relays: bool,
) -> (Vec<Address>, HostsRelay) {
    let (mut shortcuts, mut relay) = (Vec::new(), HostsRelay::None);
    for word in offered.split(',').take(MAX_SHORTCUTS) {
        if word == pipe::SAME_ADDRESS {
            shortcuts.push(Address::invite_at(link.place(), Some(proven)));
        } else if let Ok(address) = word.parse::<Address>() {
            match (address.key(), address.reach()) {
                (_, Reach::Machine) if link.reach() != Reach::Machine => continue,
                (None, Reach::Internet) => continue,
                (Some(HostKey::Whole(_)), _) if !allows_public_relays => {
                    relay = HostsRelay::NeedsConsent;
                    continue;
                }
                (Some(_), _) => relay = HostsRelay::Tried,
                (None, _) => {}
            }
            shortcuts.push(address);
        }
    }
    (shortcuts, relay)
}

/// It pins nothing, since it was not the user who named it.
pub(super) async fn take(shortcut: &Address, link: &Address, identity: &str) -> Result<Answer, DialError> {
    let failed = |fault| DialError::Failed(link.clone(), fault);
    let (stream, holder, way) = match shortcut.key() {
        Some(key) => open_by_key(key, shortcut).await,
        None => open_port(shortcut, if shortcut.place() == link.place() { PATIENCE } else { NEARBY }).await,
    }
    .map_err(failed)?;
    // Another server at that address is no reason to give up the link.
    if shortcut.fingerprint != Some(holder) {
        return Err(failed(Fault::Dropped));
    }
    let (socket, headers) = upgrade(shortcut, stream, None).await?;
    let answer = Answer::hear(shortcut, socket, headers, way).await?;
    if answer.claim.to_string() == identity { Ok(answer) } else { Err(failed(Fault::Dropped)) }
}

async fn open_port(address: &Address, patience: Duration) -> Result<(Stream, Fingerprint, Way), Fault> {
    let stream = timeout(patience, tcp::connect(address)).await.map_err(|_| Fault::TimedOut)??;
    let way = Way::tls(&stream)?;
    let (stream, holder) = trust::identify(Box::new(stream)).await.map_err(|_| Fault::Dropped)?;
    Ok((Box::new(stream), holder, way))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_can_name_its_own_network_and_its_relay_and_a_public_one_waits_for_a_yes() {
        let (public, own) = (HostKey::Whole([3; 32]), HostKey::start_of(&[3; 32]));
        let chosen = |offered: &str, allows| {
            let link = "https://a.example/".parse().unwrap();
            let (shortcuts, relay) = choose(offered, &link, Fingerprint::from_digest(&[1; 32]), allows);
            (Vec::from_iter(shortcuts.into_iter().map(|it| it.host)), relay)
        };
        let offered = format!("{public}@eu,192.168.1.7:1,127.0.0.1:22,example.org:25,{own}@localhost,?");
        assert_eq!(chosen(&offered, false), (vec!["192.168.1.7".into()], HostsRelay::NeedsConsent));
        assert_eq!(chosen(&offered, true), (vec!["eu".into(), "192.168.1.7".into()], HostsRelay::Tried));
        assert_eq!(chosen(&format!("{own}@r.example"), false), (vec!["r.example".into()], HostsRelay::Tried));
        assert_eq!(chosen(&"10.0.0.1,".repeat(99), false).0.len(), MAX_SHORTCUTS);
    }
}
