//! The calling side of TLS.

use std::sync::{Arc, LazyLock};

use arcade_protocol::Fingerprint;
use ring::digest::{SHA256, digest};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{Resumption, WebPkiServerVerifier};
use rustls::crypto::{CryptoProvider, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{CertificateError, ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme};
use tokio_rustls::TlsConnector;

#[allow(deprecated, reason = "ring builds with only a C compiler; it lacks post-quantum key exchange")]
pub static PROVIDER: LazyLock<Arc<CryptoProvider>> =
    LazyLock::new(|| Arc::new(rustls::crypto::ring::default_provider()));

/// The system's certificate authorities, if it has any.
static AUTHORITIES: LazyLock<Option<Arc<WebPkiServerVerifier>>> = LazyLock::new(|| {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    WebPkiServerVerifier::builder_with_provider(roots.into(), PROVIDER.clone()).build().ok()
});

/// Which certificate lets a handshake finish. The peer must always prove that it holds its key.
#[derive(Clone, Copy, Debug)]
pub enum Accepting {
    /// For a caller that judges it afterwards, or trusts the peer with nothing.
    Any,
    ThisOrPublic(Fingerprint),
    /// As a browser would.
    Public,
}

pub fn connector(accepting: Accepting) -> Result<TlsConnector, rustls::Error> {
    Ok(TlsConnector::from(Arc::new(config(accepting)?)))
}

pub fn config(accepting: Accepting) -> Result<ClientConfig, rustls::Error> {
    let mut config = ClientConfig::builder_with_provider(PROVIDER.clone())
        .with_safe_default_protocol_versions()?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(accepting))
        .with_no_client_auth();
    config.resumption = Resumption::disabled();
    Ok(config)
}

pub fn fingerprint(certificate: &CertificateDer<'_>) -> Fingerprint {
    Fingerprint::from_digest(digest(&SHA256, certificate).as_ref())
}

pub fn check_publicly(
    leaf: &CertificateDer<'_>,
    issuers: &[CertificateDer<'_>],
    name: &ServerName<'_>,
) -> Result<(), String> {
    let authorities = AUTHORITIES.as_ref().ok_or("this system has no certificate authorities")?;
    let checked = authorities.verify_server_cert(leaf, issuers, name, &[], UnixTime::now());
    checked.map(drop).map_err(|error| match error {
        rustls::Error::InvalidCertificate(cause) => cause.to_string(),
        other => other.to_string(),
    })
}

impl ServerCertVerifier for Accepting {
    fn verify_server_cert(
        &self,
        leaf: &CertificateDer<'_>,
        issuers: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp: &[u8],
        _now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        match *self {
            Self::ThisOrPublic(pin)
                if pin != fingerprint(leaf) && check_publicly(leaf, issuers, name).is_err() =>
            {
                Err(CertificateError::UnknownIssuer.into())
            }
            Self::Public => {
                let authorities = AUTHORITIES.as_ref().ok_or(CertificateError::UnknownIssuer)?;
                authorities.verify_server_cert(leaf, issuers, name, &[], UnixTime::now())
            }
            _ => Ok(ServerCertVerified::assertion()),
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls12_signature(message, certificate, signature, &PROVIDER.signature_verification_algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls13_signature(message, certificate, signature, &PROVIDER.signature_verification_algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        PROVIDER.signature_verification_algorithms.supported_schemes()
    }
}
