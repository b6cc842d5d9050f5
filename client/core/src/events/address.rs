//! Addresses and invites, as people type and paste them.

mod finding;
mod links;

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use arcade_protocol::relay::{self, HostKey};
use arcade_protocol::{Authority, BadAuthority, Fingerprint, RoomCode, printable};

pub use self::finding::room_code_in;
pub use self::links::Web;

pub const DEFAULT_PORT: u16 = 7878;
/// Before an `@`, anything shorter is more likely a login than a damaged key.
const SHORTEST_KEY: usize = 16;

/// A server, and perhaps a room on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub scheme: Scheme,
    /// A name or an IP address, without brackets.
    pub host: String,
    pub port: u16,
    /// A proxy's sub-path: empty, or with a slash before it and none after.
    pub path: String,
    pub(crate) code: Option<RoomCode>,
    pub fingerprint: Option<Fingerprint>,
    /// If there is one, `host` and `port` are its relay's.
    pub(crate) key: Option<Box<HostKey>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    /// TLS, trusting a certificate that is pinned, publicly valid or seen for the first time.
    Bare,
    Ws,
    Wss,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{text}' {flaw}")]
pub struct BadAddress {
    text: String,
    flaw: Flaw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Flaw {
    #[error(
        "is cut short: a room code has 6 letters and digits and a fingerprint has 26. Copy the whole invite"
    )]
    CutShort,
    #[error(
        "is not an address: {0}. Use HOST, HOST:PORT, a link or a ws:// or wss:// URL, with /CODE after it for a room"
    )]
    Malformed(&'static str),
    #[error("has a wrong key: a letter of it was changed or lost. Copy the invite again")]
    WrongKey,
    #[error("names a relay, and is for the host: arcade host --relay RELAY. Ask the host for their invite")]
    Relay,
}

impl BadAddress {
    /// The message that says more than that it is not an address, if there is one.
    pub(crate) fn message_id(&self) -> Option<&'static str> {
        match self.flaw {
            Flaw::CutShort => Some("invite-cut-short"),
            Flaw::WrongKey => Some("invite-wrong-key"),
            Flaw::Relay => Some("invite-is-relay"),
            Flaw::Malformed(_) => None,
        }
    }
}

/// Who can use an invite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Internet,
    Network,
    Machine,
}

impl Address {
    /// What a host hands out.
    pub fn invite(socket: SocketAddr, fingerprint: Option<Fingerprint>) -> Self {
        let at = Authority { host: socket.ip().to_canonical().to_string(), port: socket.port() };
        Self::invite_at(at, fingerprint)
    }

    pub fn invite_at(at: Authority, fingerprint: Option<Fingerprint>) -> Self {
        Self { fingerprint, ..Self::at(at, None) }
    }

    pub fn at(Authority { host, port }: Authority, key: Option<HostKey>) -> Self {
        let key = key.map(Box::new);
        Self { scheme: Scheme::Bare, host, port, path: String::new(), code: None, fingerprint: None, key }
    }

    pub fn key(&self) -> Option<HostKey> {
        self.key.as_deref().copied()
    }

    pub fn code(&self) -> Option<RoomCode> {
        self.code
    }

    pub fn in_room(self, code: Option<RoomCode>) -> Self {
        Self { code, ..self }
    }

    /// As far as the address itself tells. A name is taken to be public unless it is plainly local.
    pub fn reach(&self) -> Reach {
        match self.host.parse::<IpAddr>() {
            _ if self.key.is_some() && !self.place().is_loopback() => Reach::Internet,
            Ok(ip) if ip.is_loopback() || ip.is_unspecified() => Reach::Machine,
            Ok(IpAddr::V4(ip)) if ip.is_link_local() || ip.is_documentation() => Reach::Network,
            Ok(IpAddr::V6(ip)) if ip.is_unicast_link_local() => Reach::Network,
            Ok(ip) if arcade_protocol::is_private(ip) => Reach::Network,
            Err(_) if self.host == "localhost" => Reach::Machine,
            Err(_) if arcade_protocol::is_local_name(&self.host) => Reach::Network,
            _ => Reach::Internet,
        }
    }

    /// `host:port`, as HTTP and people write it.
    pub fn authority(&self) -> String {
        self.place().to_string()
    }

    pub fn place(&self) -> Authority {
        Authority { host: self.host.clone(), port: self.port }
    }

    /// What messages call the server, or its relay.
    pub(crate) fn label(&self) -> String {
        if matches!(self.key(), Some(HostKey::Whole(_))) {
            format!("n0 ({})", self.host)
        } else {
            self.authority()
        }
    }

    /// Whether it says who the server is, and not only where.
    pub fn names_identity(&self) -> bool {
        self.fingerprint.is_some() || self.key.is_some()
    }

    /// `text` is an address and nothing else.
    fn parse(text: &str) -> Result<Self, Flaw> {
        let (scheme, usual_port, rest) = match text.split_once("://") {
            None => (Scheme::Bare, DEFAULT_PORT, text),
            Some((scheme, rest)) if scheme.eq_ignore_ascii_case("ws") => (Scheme::Ws, 80, rest),
            Some((scheme, rest)) if scheme.eq_ignore_ascii_case("wss") => (Scheme::Wss, 443, rest),
            Some(_) => return Self::parse_link(text),
        };
        let (authority, tail) = rest.split_once('/').unwrap_or((rest, ""));
        let (key, authority) = if scheme == Scheme::Bare { split_key(authority)? } else { (None, authority) };
        let at = Authority::parse(authority, if key.is_some() { relay::DEFAULT_PORT } else { usual_port });
        let at = at.map_err(|BadAuthority(flaw)| Flaw::Malformed(flaw))?;

        let mut parts: Vec<_> = tail.split('/').filter(|part| !part.is_empty()).collect();
        let fingerprint = parts.last().and_then(|last| Fingerprint::parse(last));
        parts.pop_if(|_| fingerprint.is_some());
        // In a URL, six lower-case letters such as `arcade` are more likely a sub-path than a code.
        let is_code = |part: &str, code: &RoomCode| {
            scheme == Scheme::Bare || code.is_plausible() || !part.contains(char::is_lowercase)
        };
        let code = parts.last().and_then(|last| last.parse().ok().filter(|code| is_code(last, code)));
        parts.pop_if(|_| code.is_some());
        if scheme == Scheme::Bare && !parts.is_empty() {
            return Err(Flaw::CutShort);
        }
        parts.pop_if(|last| *last == "ws");
        Ok(Self { scheme, path: sub_path(&parts)?, code, fingerprint, ..Self::at(at, key) })
    }
}

fn sub_path(parts: &[&str]) -> Result<String, Flaw> {
    let is_allowed = |byte: u8| byte.is_ascii_graphic() && !b"?#\"<>\\".contains(&byte);
    if !parts.iter().all(|part| part.bytes().all(is_allowed)) {
        return Err(Flaw::Malformed("its path has a character that a URL cannot have"));
    }
    Ok(parts.iter().filter(|part| !part.is_empty()).map(|part| format!("/{part}")).collect())
}

/// Any other ending is taken for the punctuation of a message.
fn ends_in_word(text: &str) -> bool {
    text.ends_with(char::is_alphanumeric)
}

fn split_key(authority: &str) -> Result<(Option<HostKey>, &str), Flaw> {
    let (before, relay) = authority.split_once('@').unwrap_or((authority, ""));
    let is_region = relay::REGIONS.iter().any(|region| region.eq_ignore_ascii_case(relay));
    let is_like_key = before.len() >= SHORTEST_KEY && before.bytes().all(|byte| byte.is_ascii_alphanumeric());
    match HostKey::parse(before) {
        Some(_) if relay.is_empty() => Err(Flaw::CutShort),
        Some(HostKey::Whole(_)) if !is_region => Err(Flaw::CutShort),
        Some(key) => Ok((Some(key), relay)),
        None if is_like_key && !relay.is_empty() => Err(Flaw::WrongKey),
        None => Ok((None, authority)),
    }
}

impl FromStr for Address {
    type Err = BadAddress;

    /// Also finds an address in whatever a person or a chat program put around it.
    fn from_str(text: &str) -> Result<Self, BadAddress> {
        finding::find(text).map_err(|flaw| BadAddress { text: printable(text), flaw })
    }
}

impl fmt::Display for Address {
    /// Safe to paste unquoted into a shell.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scheme = match self.scheme {
            Scheme::Bare => "",
            Scheme::Ws => "ws://",
            Scheme::Wss => "wss://",
        };
        match self.key() {
            Some(key) if self.port == relay::DEFAULT_PORT && ends_in_word(&self.host) => {
                write!(f, "{key}@{}", self.host)?
            }
            Some(key) => write!(f, "{key}@{}", self.place().for_shell())?,
            None => write!(f, "{scheme}{}{}", self.place().for_shell(), self.path)?,
        }
        // The game's own route marks the end of a sub-path that would be read as something else.
        let is_read_back =
            || Self::parse(&format!("ws://h{}", self.path)).is_ok_and(|read| read.path == self.path);
        if !(self.path.is_empty() || (ends_in_word(&self.path) && is_read_back())) {
            f.write_str("/ws")?;
        }
        self.code.iter().try_for_each(|code| write!(f, "/{code}"))?;
        self.fingerprint.iter().try_for_each(|fingerprint| write!(f, "/{fingerprint}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_as_people_give_them_and_written_safe_for_any_shell() {
        let pin = "abcdefghijklmnopqrstuvwxya";
        for (typed, tidy) in [
            ("localhost", "localhost:7878"),
            ("::1", "::1+7878"),
            ("[::1]", "::1+7878"),
            ("[::1]:9/k7qm2x", "::1+9/K7QM2X"),
            ("  Example.org:80/K7QM2X/ ", "example.org:80/K7QM2X"),
            (&format!("arcade join 10.0.0.2/k7qm2x/{pin}\n"), &format!("10.0.0.2:7878/K7QM2X/{pin}")),
            (&format!("h/{pin}"), &format!("h:7878/{pin}")),
            ("wss://example.org/arcade", "wss://example.org:443/arcade"),
            ("WS://h:1/games/arcade/k7qm2x", "ws://h:1/games/arcade/K7QM2X"),
            ("ws://h:1/ws", "ws://h:1"),
            ("https://h/games_/", "wss://h:443/games_/ws"),
            ("ws://h:1/ws/ws/k7qm2x", "ws://h:1/ws/ws/K7QM2X"),
            ("ws://h:1/K7QM2X/ws", "ws://h:1/K7QM2X/ws"),
            (&format!("https://h/games/{pin}"), &format!("wss://h:443/games/{pin}")),
            ("aeaqcaibaeaqcaibaeaqcaibaeulo@h./", "aeaqcaibaeaqcaibaeaqcaibaeulo@h.:7879"),
        ] {
            let address: Address = typed.parse().unwrap();
            assert_eq!(address.to_string(), tidy);
            assert_eq!(tidy.parse(), Ok(address));
        }
        assert_eq!("wss://h/arcade".parse::<Address>().unwrap().code, None);
    }

    #[test]
    fn a_wrong_address_is_refused_with_its_cause() {
        for (typed, cause) in [
            ("", "host"),
            ("a b", "host"),
            ("h:0", "the port"),
            ("h:99999", "the port"),
            ("http://h", "ends in a room's code, a slash or a port"),
            ("ftp://h", "only http, https, ws and wss"),
            ("h/K7Q", "room code"),
        ] {
            assert!(typed.parse::<Address>().unwrap_err().to_string().contains(cause), "{typed}");
        }
    }

    #[test]
    fn an_invite_by_key_reads_back_and_a_public_one_fits_80_columns_with_its_command() {
        let (whole, start) = (HostKey::Whole([9; 32]), HostKey::start_of(&[9; 32]));
        let public = relay::REGIONS.map(|region| format!("{whole}@{region}/K7QM2X"));
        let own = ["example.org", "192.0.2.1:443/K7QM2X", "2001:db8::1+9"].map(|at| format!("{start}@{at}"));
        for invite in public.iter().chain(&own) {
            for message in [invite.to_uppercase(), format!("¿jugamos? <arcade join {invite}>.")] {
                assert_eq!(&message.parse::<Address>().unwrap().to_string(), invite);
            }
        }
        assert!(public.iter().all(|invite| format!("arcade join {invite}").len() <= 78));
        for (start, end) in (1..public[0].len()).map(|at| public[0].split_at(at)) {
            assert_eq!(format!("{start}\n{end}").parse::<Address>().unwrap().to_string(), public[0]);
        }
    }

    #[test]
    fn a_damaged_key_and_a_relay_s_name_are_told_from_other_mistakes() {
        let key = HostKey::Whole([9; 32]).to_string();
        for (typed, cause) in [
            (format!("a{}@eu/K7QM2X", &key[1..]), "wrong key"),
            (format!("arcade join {}@eu/K7QM2X", &key[1..]), "wrong key"),
            (format!("{key}@e"), "cut short"),
            (key, "cut short"),
            ("ana@example.org".into(), "the host is not"),
            ("relay://aaaa@192.0.2.1:7879/abcdefghijklmnopqrstuvwxya".into(), "names a relay"),
        ] {
            assert!(typed.parse::<Address>().unwrap_err().to_string().contains(cause), "{typed}");
        }
    }

    #[test]
    fn an_invite_knows_who_can_use_it() {
        let reach = |text: &str| text.parse::<Address>().unwrap().reach();
        assert_eq!(
            ["::1", "192.168.1.5", "fd00::2", "example.org"].map(reach),
            [Reach::Machine, Reach::Network, Reach::Network, Reach::Internet]
        );
    }
}
