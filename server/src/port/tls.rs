//! The server's certificate: the host's own, or one that the server makes once and keeps.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use arcade_net::whole_file;
use arcade_protocol::{Fingerprint, decode_text};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::TlsAcceptor;

use crate::ServerError;

/// Certificate and key share a file, so that two servers starting at once cannot end up with half each.
const OWN_FILE: &str = "tls.pem";

#[derive(Clone)]
pub(crate) struct Certificate {
    pub(crate) acceptor: TlsAcceptor,
    pub(crate) fingerprint: Fingerprint,
}

/// Of the certificate that a server has made for itself in `folder`, if one has.
pub fn own_fingerprint(folder: &Path) -> Option<Fingerprint> {
    let path = folder.join(OWN_FILE);
    Certificate::read(&path, &path).ok().map(|certificate| certificate.fingerprint)
}

impl Certificate {
    /// `given` is a chain and its key.
    pub(crate) fn load(folder: &Path, given: Option<&(PathBuf, PathBuf)>) -> Result<Self, ServerError> {
        if let Some((chain, key)) = given {
            return Self::read(chain, key);
        }
        let path = folder.join(OWN_FILE);
        let make = || {
            let names = ["localhost", "127.0.0.1", "::1"].map(String::from);
            let made = rcgen::generate_simple_self_signed(names).map_err(std::io::Error::other)?;
            Ok(made.cert.pem() + &made.signing_key.serialize_pem())
        };
        whole_file::create_if_missing(&path, make).map_err(|error| {
            let advice = "a server keeps its key there, so make that folder writable, or set ARCADE_HOME to one that is";
            ServerError::file(&path, format!("{}; {advice}", error.kind()))
        })?;
        Self::read(&path, &path).map_err(|error| match error {
            ServerError::File { path, cause } => {
                ServerError::file(&path, format!("{cause}; delete it to get a new one, and new invites"))
            }
            other => other,
        })
    }

    fn read(chain_path: &Path, key_path: &Path) -> Result<Self, ServerError> {
        let pem = |path| std::fs::read(path).map_err(|error| ServerError::file(path, error));
        let (chain, key) = (pem(chain_path)?, pem(key_path)?);
        let chain: Vec<_> =
            CertificateDer::pem_slice_iter(decode_text(&chain).as_bytes()).flatten().collect();
        let leaf = chain
            .first()
            .ok_or_else(|| ServerError::file(chain_path, "it holds no certificate in PEM form"))?;
        let fingerprint = arcade_net::tls::fingerprint(leaf);
        let key = PrivateKeyDer::from_pem_slice(decode_text(&key).as_bytes())
            .map_err(|_| ServerError::file(key_path, "it holds no unencrypted private key in PEM form"))?;
        let mut tls = rustls::ServerConfig::builder_with_provider(arcade_net::tls::PROVIDER.clone())
            .with_safe_default_protocol_versions()
            .and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, key))
            .map_err(|error| {
                ServerError::file(key_path, format!("it is not a usable key for that certificate ({error})"))
            })?;
        // Clients check the certificate afresh on every connection, so tickets would only cost memory.
        tls.send_tls13_tickets = 0;
        Ok(Self { acceptor: TlsAcceptor::from(Arc::new(tls)), fingerprint })
    }
}
