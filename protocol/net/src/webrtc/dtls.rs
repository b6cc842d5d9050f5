//! Encryption, with the one peer whose certificate has the fingerprint that came by the WebSocket.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use dimpl::{Config, DtlsCertificate, Output};
use ring::digest::{SHA256, digest};

use super::{Ended, MAX_PACKET_BYTES};

/// The smallest packet that IPv6 promises to carry, less its headers and a margin for tunnels.
const MTU: usize = 1200;
/// The usual second would double the time to open, on a link that loses one packet.
const RESEND_AFTER: Duration = Duration::from_millis(400);

/// Made afresh by each server, since pages learn its fingerprint for each channel.
pub struct Identity {
    config: Arc<Config>,
    certificate: DtlsCertificate,
}

pub(super) struct Dtls {
    session: dimpl::Dtls,
    expected: String,
    is_recognised: bool,
    due: Option<Instant>,
}

pub(super) enum Record {
    Sealed(Vec<u8>),
    Opened(Vec<u8>),
    Connected,
}

impl Identity {
    pub fn new() -> io::Result<Self> {
        let made = rcgen::generate_simple_self_signed([]).map_err(io::Error::other)?;
        let certificate = DtlsCertificate {
            certificate: made.cert.der().to_vec(),
            private_key: made.signing_key.serialize_der(),
        };
        let config =
            Config::builder().mtu(MTU).flight_start_rto(RESEND_AFTER).build().map_err(io::Error::other)?;
        Ok(Self { config: config.into(), certificate })
    }

    pub fn fingerprint(&self) -> String {
        fingerprint(&self.certificate.certificate)
    }
}

impl Dtls {
    pub(super) fn new(own: &Identity, expected: &str, begins: bool, now: Instant) -> Self {
        let mut session = dimpl::Dtls::new_12(own.config.clone(), own.certificate.clone(), now);
        session.set_active(begins);
        Self { session, expected: expected.to_uppercase(), is_recognised: false, due: None }
    }

    pub(super) fn take(&mut self, packet: &[u8]) -> Result<(), Ended> {
        Ok(self.session.handle_packet(packet)?)
    }

    pub(super) fn send(&mut self, plain: &[u8]) -> Result<(), Ended> {
        Ok(self.session.send_application_data(plain).map(drop)?)
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        self.due
    }

    pub(super) fn advance(&mut self, now: Instant) -> Result<(), Ended> {
        Ok(self.session.handle_timeout(now)?)
    }

    pub(super) fn poll(&mut self) -> Result<Option<Record>, Ended> {
        let mut buffer = [0; MAX_PACKET_BYTES];
        loop {
            match self.session.poll_output(&mut buffer) {
                Output::PeerCert(shown) if fingerprint(shown) == self.expected => self.is_recognised = true,
                Output::PeerCert(_) => return Err("another certificate was shown".into()),
                Output::KeyingMaterial(..) => {}
                Output::Packet(packet) => return Ok(Some(Record::Sealed(packet.to_vec()))),
                Output::Connected if self.is_recognised => return Ok(Some(Record::Connected)),
                Output::ApplicationData(plain) if self.is_recognised => {
                    return Ok(Some(Record::Opened(plain.to_vec())));
                }
                Output::Timeout(due) => {
                    self.due = Some(due);
                    return Ok(None);
                }
                _ => return Err("the peer has hung up".into()),
            }
        }
    }
}

fn fingerprint(certificate: &[u8]) -> String {
    Vec::from_iter(digest(&SHA256, certificate).as_ref().iter().map(|byte| format!("{byte:02X}"))).join(":")
}
