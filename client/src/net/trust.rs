//! Which certificates are believed.
//!
//! The handshake proves only that the server holds the key of the certificate that it showed. Whether
//! that certificate will do is decided afterwards, before a byte is sent.

use std::collections::HashMap;
use std::io;
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use arcade_client_core::events::{Address, Fault, Scheme};
use arcade_client_core::storage::Storage;
use arcade_net::tls::{Accepting, check_publicly, connector, fingerprint};
use arcade_net::{Io, Stream};
use arcade_protocol::Fingerprint;
use rustls::pki_types::ServerName;
use serde::{Deserialize, Serialize};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_rustls::client::TlsStream;

use super::PATIENCE;
use crate::disk::Files;

const PIN_VERSION: u32 = 1;
const MAX_PIN_BYTES: u64 = 1 << 20;

#[derive(Clone)]
pub(super) struct Trust {
    files: Files,
    /// This run's pins, which hold even where they cannot be written.
    seen: Arc<Mutex<HashMap<String, Fingerprint>>>,
}

/// One file for each server, so that clients running at once cannot lose each other's pins.
#[derive(Serialize, Deserialize)]
struct Pin {
    version: u32,
    fingerprint: String,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl Trust {
    pub(super) fn new(files: Files) -> Self {
        Self { files, seen: Arc::default() }
    }

    /// Also says who the server has proved to be: a public name, or else the holder of a certificate.
    pub(super) async fn secure(
        &self,
        stream: TcpStream,
        address: &Address,
    ) -> Result<(TlsStream<TcpStream>, String), Fault> {
        let name = ServerName::try_from(address.host.clone()).map_err(|_| Fault::UnknownName)?;
        let stream = shake_hands(stream, name.clone()).await?;
        let chain = stream.get_ref().1.peer_certificates().unwrap_or_default().to_vec();
        let (trust, address) = (self.clone(), address.clone());
        let judged = tokio::task::spawn_blocking(move || {
            let (leaf, issuers) = chain.split_first().ok_or(Fault::NoTls)?;
            trust.judge(&address, fingerprint(leaf), check_publicly(leaf, issuers, &name))
        });
        Ok((stream, judged.await.map_err(|_| Fault::Dropped)??))
    }

    fn judge(
        &self,
        address: &Address,
        shown: Fingerprint,
        public: Result<(), String>,
    ) -> Result<String, Fault> {
        let pinned = self.pinned(address);
        let is_public = public.is_ok();
        match (public, address.fingerprint) {
            (Ok(()), _) => {}
            (Err(_), Some(invited)) if invited == shown => {}
            (Err(_), Some(_)) => return Err(Fault::NotInvited),
            (Err(cause), None) if address.scheme == Scheme::Wss => return Err(Fault::Untrusted(cause)),
            (Err(_), None) if pinned.as_ref().is_ok_and(|pin| pin.is_none_or(|pin| pin == shown)) => {}
            (Err(_), None) => {
                return Err(pinned.err().unwrap_or_else(|| Fault::Changed(self.pin_file(address))));
            }
        }
        // A public certificate is pinned too, so that a home-made one cannot later pass as a first visit.
        self.seen.lock().unwrap_or_else(PoisonError::into_inner).insert(address.authority(), shown);
        if !matches!(pinned, Err(Fault::NewerPin(_))) && pinned != Ok(Some(shown)) {
            self.write_pin(address, shown);
        }
        // Public certificates are renewed every few weeks, and a player's record must outlast them.
        Ok(if is_public { format!("wss://{}", address.authority()) } else { shown.to_string() })
    }

    /// A pin that is there but cannot be understood is an error, since ignoring it would trust anyone.
    fn pinned(&self, address: &Address) -> Result<Option<Fingerprint>, Fault> {
        let seen =
            self.seen.lock().unwrap_or_else(PoisonError::into_inner).get(&address.authority()).copied();
        let Some(path) = Some(self.pin_file(address)).filter(|path| path.exists()) else { return Ok(seen) };
        let damaged = || Fault::DamagedPin(path.clone());
        let bytes = self.files.read(&path, MAX_PIN_BYTES).map_err(|_| damaged())?;
        // The version is read apart from the rest, which a newer format need not have.
        if serde_json::from_slice(&bytes).is_ok_and(|Versioned { version }| version > PIN_VERSION) {
            return Err(Fault::NewerPin(path));
        }
        let pin = serde_json::from_slice::<Pin>(&bytes).ok().filter(|pin| pin.version == PIN_VERSION);
        pin.and_then(|pin| Fingerprint::parse(&pin.fingerprint)).map(Some).ok_or_else(damaged)
    }

    fn write_pin(&self, address: &Address, fingerprint: Fingerprint) {
        let path = self.pin_file(address);
        let pin = Pin { version: PIN_VERSION, fingerprint: fingerprint.to_string() };
        if let Err(error) = self.files.replace(&path, &serde_json::to_vec(&pin).unwrap_or_default()) {
            tracing::warn!("cannot save {}: {error}", path.display());
        }
    }

    fn pin_file(&self, address: &Address) -> PathBuf {
        let name = format!("{}+{}.json", address.host.replace(':', "_"), address.port);
        self.files.data_folder().join("servers").join(name)
    }
}

/// Takes any certificate, and says which it was. A server is so the same to its players by every door.
pub(super) async fn identify(stream: Stream) -> Result<(TlsStream<Stream>, Fingerprint), Fault> {
    let stream = shake_hands(stream, ServerName::IpAddress(Ipv4Addr::UNSPECIFIED.into())).await?;
    let leaf = stream.get_ref().1.peer_certificates().and_then(<[_]>::first).ok_or(Fault::NoTls)?;
    let holder = fingerprint(leaf);
    Ok((stream, holder))
}

async fn shake_hands<S: Io>(stream: S, name: ServerName<'static>) -> Result<TlsStream<S>, Fault> {
    let handshake = connector(Accepting::Any).map_err(|_| Fault::NoTls)?.connect(name, stream);
    timeout(PATIENCE, handshake).await.map_err(|_| Fault::Silent)?.map_err(fault_of)
}

fn fault_of(error: io::Error) -> Fault {
    match error.downcast::<rustls::Error>() {
        Ok(rustls::Error::InvalidCertificate(cause)) => Fault::Untrusted(cause.to_string()),
        Ok(rustls::Error::InvalidMessage(_)) => Fault::NoTls,
        Ok(_) => Fault::NotArcade,
        Err(_) => Fault::Dropped,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn certificate(number: u8) -> Fingerprint {
        Fingerprint::from_digest(&[number; 32])
    }

    /// Each call is a new run of the client.
    fn visit(home: &tempfile::TempDir, address: &str, shown: u8, is_public: bool) -> Result<String, Fault> {
        let trust = Trust::new(Files::new(home.path().into(), home.path().into()));
        let public = if is_public { Ok(()) } else { Err("unknown issuer".to_owned()) };
        trust.judge(&address.parse().unwrap(), certificate(shown), public)
    }

    #[test]
    fn a_changed_certificate_is_refused_until_an_invite_vouches_for_it() {
        let home = tempfile::tempdir().unwrap();
        assert_eq!(visit(&home, "h", 1, false), Ok(certificate(1).to_string()));
        assert!(matches!(visit(&home, "h", 2, false), Err(Fault::Changed(file)) if file.exists()));
        assert_eq!(visit(&home, &format!("h/{}", certificate(1)), 2, false), Err(Fault::NotInvited));
        assert!(visit(&home, &format!("h/{}", certificate(2)), 2, false).is_ok());
        assert!(visit(&home, "h", 2, false).is_ok());
        assert!(visit(&home, "h", 1, false).is_err());
    }

    #[test]
    fn a_public_certificate_may_be_renewed_but_not_swapped_for_a_home_made_one() {
        let home = tempfile::tempdir().unwrap();
        assert_eq!(visit(&home, "h", 1, true), Ok("wss://h:7878".into()));
        assert_eq!(visit(&home, "h", 2, true), Ok("wss://h:7878".into()));
        assert!(matches!(visit(&home, "h", 3, false), Err(Fault::Changed(_))));
    }

    #[test]
    fn wss_is_never_trusted_on_first_use() {
        let home = tempfile::tempdir().unwrap();
        assert_eq!(visit(&home, "wss://h", 1, false), Err(Fault::Untrusted("unknown issuer".into())));
    }

    #[test]
    fn a_pin_from_a_newer_arcade_is_neither_believed_nor_overwritten() {
        let home = tempfile::tempdir().unwrap();
        visit(&home, "h", 1, false).unwrap();
        let file = home.path().join("servers/h+7878.json");
        let newer = std::fs::read_to_string(&file).unwrap().replace(r#""version":1"#, r#""version":2"#);
        std::fs::write(&file, &newer).unwrap();
        assert_eq!(visit(&home, "h", 1, false), Err(Fault::NewerPin(file.clone())));
        assert!(visit(&home, &format!("h/{}", certificate(2)), 2, false).is_ok());
        assert_eq!(std::fs::read_to_string(&file).unwrap(), newer);
    }

    #[test]
    fn a_damaged_pin_trusts_nobody_and_accuses_nobody_until_an_invite_mends_it() {
        let home = tempfile::tempdir().unwrap();
        visit(&home, "h", 1, false).unwrap();
        std::fs::write(home.path().join("servers/h+7878.json"), "").unwrap();
        assert!(matches!(visit(&home, "h", 1, false), Err(Fault::DamagedPin(file)) if file.exists()));
        visit(&home, &format!("h/{}", certificate(1)), 1, false).unwrap();
        assert!(visit(&home, "h", 1, false).is_ok());
    }
}
