//! Why a server could not be reached.

use std::path::PathBuf;

use arcade_protocol::relay::RelayFault;
use arcade_protocol::{Code, Notice};

use super::address::Address;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DialError {
    /// The server answered, and said no.
    TurnedAway(Notice),
    Failed(Address, Fault),
    /// A server in this process could not start, for this reason.
    CannotHost(String),
}

/// How far an attempt got, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It is before 1970.
    WrongClock,
    UnknownName,
    /// The system's reason for not even trying, such as having no route.
    Unreachable(String),
    /// macOS keeps this program off the LAN.
    LocalNetworkDenied,
    TimedOut,
    Refused,
    /// Something took the connection, and then said nothing.
    Silent,
    /// Something took the connection, and then closed it.
    Dropped,
    NoTls,
    /// The certificate is not the one that the invite names.
    NotInvited,
    /// The certificate is not the one remembered in this file.
    Changed(PathBuf),
    /// A `wss://` certificate failed the usual checks, for this reason.
    Untrusted(String),
    /// A proxy answered with this status, for want of a server behind it.
    NothingBehind(u16),
    /// A proxy answered with this status, and would not pass the call on.
    Blocked(u16),
    /// A proxy or a tunnel has too many calls.
    Busy,
    /// A web server answered with this status.
    WebServer(u16),
    NotArcade,
    /// The certificate is remembered in this file, in the format of a newer arcade.
    NewerPin(PathBuf),
    /// The certificate was remembered in this file, which cannot be read.
    DamagedPin(PathBuf),
    Relay(RelayFault),
    /// The relay answers, and the host is not there.
    HostOffline,
    /// It is no key, or not the one that the relay has for the host.
    WrongKey,
}

impl Fault {
    /// For an answer that is not an arcade server's. Those from 520 on are Cloudflare's.
    pub fn of_status(status: u16) -> Self {
        match status {
            502..=504 | 520..=530 => Self::NothingBehind(status),
            401 | 403 | 407 | 511 => Self::Blocked(status),
            429 => Self::Busy,
            _ => Self::WebServer(status),
        }
    }
}

impl DialError {
    pub(crate) fn is_from_proxy(&self) -> bool {
        use Fault::{Blocked, Busy, NothingBehind, WebServer};
        matches!(self, Self::Failed(_, NothingBehind(_) | Blocked(_) | Busy | WebServer(_)))
    }

    /// Whether trying again could help.
    pub(crate) fn may_pass(&self) -> bool {
        use Fault::{Dropped, LocalNetworkDenied, Refused, Silent, TimedOut, UnknownName, Unreachable};
        match self {
            _ if self.is_from_proxy() => true,
            Self::TurnedAway(notice) => matches!(notice.code, Code::ServerFull | Code::AddressFull),
            Self::Failed(_, Fault::Relay(_) | Fault::HostOffline) => true,
            // A name stops resolving when Wi-Fi drops.
            Self::Failed(_, fault) => matches!(
                fault,
                UnknownName | Unreachable(_) | TimedOut | Refused | Silent | Dropped | LocalNetworkDenied
            ),
            Self::CannotHost(_) => false,
        }
    }
}
