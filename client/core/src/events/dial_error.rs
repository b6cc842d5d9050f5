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

impl DialError {
    /// Whether trying again could help.
    pub(crate) fn may_pass(&self) -> bool {
        use Fault::{Dropped, NothingBehind, Refused, Silent, TimedOut, UnknownName, Unreachable};
        match self {
            Self::TurnedAway(notice) => matches!(notice.code, Code::ServerFull | Code::AddressFull),
            Self::Failed(_, Fault::Relay(_) | Fault::HostOffline) => true,
            // A name stops resolving when Wi-Fi drops.
            Self::Failed(_, fault) => matches!(
                fault,
                UnknownName | Unreachable(_) | TimedOut | Refused | Silent | Dropped | NothingBehind(_)
            ),
            Self::CannotHost(_) => false,
        }
    }
}
