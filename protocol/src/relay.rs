//! Naming a relay, and a host that is reached through one.

use std::fmt;
use std::str::FromStr;

use data_encoding::BASE32_NOPAD_NOCASE;
use serde::{Deserialize, Serialize};

use crate::{Authority, BadAuthority, Fingerprint};

pub const DEFAULT_PORT: u16 = 7879;
pub const SCHEME: &str = "relay://";
/// What invites call each of n0's public relays.
pub const REGIONS: [&str; 4] = ["eu", "ap", "use", "usw"];

/// What a host asks to be reached through.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Relay {
    Public,
    Own(OwnRelay),
}

/// The word that `arcade relay` prints, which lets its holder host there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnRelay {
    pub secret: Secret,
    pub at: Authority,
    pub fingerprint: Fingerprint,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Secret(pub [u8; 16]);

/// Never repeats what was typed, since that may hold the secret.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}; give the whole word that `arcade relay` prints, which starts with {SCHEME}")]
pub struct BadRelay(&'static str);

/// What an invite has of a host's public key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HostKey {
    /// For a public relay.
    Whole([u8; 32]),
    /// Leaves room for the name of one's own relay, which knows the rest.
    Start([u8; 16]),
}

/// How a host's link with its relay stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum RelayState {
    #[default]
    Connecting,
    /// For a public relay, the host of `at` is one of `REGIONS`.
    Ready { key: HostKey, at: Authority, lent: Option<Loan>, is_throttled: bool },
    /// It is being tried again.
    Failed(RelayFault),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loan {
    pub ports: LentPorts,
    /// The relay's IP address, if that is public. Browsers refuse plain http under many names, such as any `.dev`.
    pub link_host: String,
}

/// TCP ports of the relay that lead to one host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LentPorts {
    pub game: u16,
    pub ssh: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RelayFault {
    #[error("the relay cannot be reached")]
    Unreachable,
    #[error("no public relay can be reached; check that you are online, or update arcade")]
    NoneReachable,
    #[error("the relay's name was not found")]
    UnknownName,
    #[error("the connection to the relay could not be secured ({0})")]
    Tls(String),
    #[error("the proxy in HTTPS_PROXY does not lead to the relay ({0})")]
    Proxy(String),
    #[error("the relay refuses this arcade ({0}); try later, or update arcade")]
    Refused(String),
    #[error("the relay is limiting this address")]
    Throttled,
    #[error("what answers there is not an arcade relay")]
    NotRelay,
    #[error("the relay's certificate is not the one that RELAY names")]
    WrongCertificate,
    #[error("the relay does not take the secret in RELAY")]
    WrongSecret,
    #[error("the relay is full")]
    Full,
    #[error("another server has this one's key; delete host-key-1.json where it was copied to")]
    KeyInUse,
}

impl FromStr for OwnRelay {
    type Err = BadRelay;

    /// Takes it along with whatever was copied around it, such as `relay at` or quotes.
    fn from_str(text: &str) -> Result<Self, BadRelay> {
        const CUT_SHORT: BadRelay = BadRelay("the relay's name is cut short or changed");
        let text = text.to_lowercase();
        let (_, rest) = text.split_once(SCHEME).ok_or(BadRelay("that is not a relay's name"))?;
        let (secret, rest) = rest.split_once('@').ok_or(CUT_SHORT)?;
        let (at, rest) = rest.split_once('/').ok_or(CUT_SHORT)?;
        let fingerprint = rest.split(|letter: char| !letter.is_alphanumeric()).next();
        Ok(Self {
            secret: Secret::parse(secret).ok_or(CUT_SHORT)?,
            at: Authority::parse(at, DEFAULT_PORT).map_err(|BadAuthority(flaw)| BadRelay(flaw))?,
            fingerprint: fingerprint.and_then(Fingerprint::parse).ok_or(CUT_SHORT)?,
        })
    }
}

impl fmt::Display for OwnRelay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{SCHEME}{}@{}/{}", self.secret, self.at.for_shell(), self.fingerprint)
    }
}

impl Secret {
    pub fn parse(text: &str) -> Option<Self> {
        BASE32_NOPAD_NOCASE.decode(text.as_bytes()).ok()?.try_into().ok().map(Self)
    }
}

impl fmt::Display for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&spell(&self.0))
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

impl HostKey {
    pub fn start_of(key: &[u8; 32]) -> Self {
        Self::Start(std::array::from_fn(|at| key[at]))
    }

    /// `None` if a letter has been changed or lost, which tells a wrong key from a host that is away.
    pub fn parse(text: &str) -> Option<Self> {
        let bytes = BASE32_NOPAD_NOCASE.decode(text.as_bytes()).ok()?;
        let (key, _) = bytes.split_last_chunk().filter(|&(key, sum)| *sum == checksum(key))?;
        key.try_into().map(Self::Whole).or(key.try_into().map(Self::Start)).ok()
    }
}

impl fmt::Display for HostKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key: &[u8] = match self {
            Self::Whole(key) => key,
            Self::Start(key) => key,
        };
        f.write_str(&spell(&[key, &checksum(key)].concat()))
    }
}

fn spell(bytes: &[u8]) -> String {
    BASE32_NOPAD_NOCASE.encode(bytes).to_ascii_lowercase()
}

fn checksum(key: &[u8]) -> [u8; 2] {
    let mut crc = flate2::Crc::new();
    crc.update(key);
    (crc.sum() as u16).to_be_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    const RELAY: &str = "relay://aeaqcaibaeaqcaibaeaqcaibae@192.0.2.1:7879/abcdefghijklmnopqrstuvwxya";

    #[test]
    fn a_relay_s_name_is_read_as_people_paste_it_and_refused_when_cut_short() {
        for pasted in ["{}", "relay at {}\r\n", "'{}'", "“{}”.", " {}/"] {
            let pasted = pasted.replace("{}", RELAY);
            for text in [pasted.to_uppercase(), pasted] {
                assert_eq!(text.parse::<OwnRelay>().unwrap().to_string(), RELAY);
            }
        }
        assert!((0..RELAY.len()).all(|length| RELAY[..length].parse::<OwnRelay>().is_err()));
    }

    #[test]
    fn a_key_keeps_its_spelling_and_any_changed_letter_is_noticed() {
        assert_eq!(HostKey::start_of(&[1; 32]).to_string(), "aeaqcaibaeaqcaibaeaqcaibaeulo");
        for key in [HostKey::Whole([7; 32]), HostKey::start_of(&[7; 32])] {
            let text = key.to_string();
            assert_eq!(HostKey::parse(&text.to_uppercase()), Some(key));
            for (at, letter) in (0..text.len()).flat_map(|at| ('a'..='z').map(move |letter| (at, letter))) {
                let changed = format!("{}{letter}{}", &text[..at], &text[at + 1..]);
                assert!(changed == text || HostKey::parse(&changed).is_none(), "{changed}");
            }
        }
    }
}
