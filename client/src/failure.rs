//! Why a server could not be reached, and what to try.

use std::path::PathBuf;

use arcade_protocol::{Code, Notice};

use crate::address::{Address, Reach};
use crate::words::{Words, say};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DialError {
    /// The server answered, and said no.
    TurnedAway(Notice),
    Failed(Address, Fault),
    /// A server in this process could not start, for this reason.
    CannotHost(String),
}

/// How far an attempt got, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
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
}

impl DialError {
    /// Whether trying again could help.
    pub(crate) fn may_pass(&self) -> bool {
        use Fault::{Dropped, NothingBehind, Refused, Silent, TimedOut, UnknownName, Unreachable};
        match self {
            Self::TurnedAway(notice) => matches!(notice.code, Code::ServerFull | Code::AddressFull),
            // A name stops resolving when Wi-Fi drops.
            Self::Failed(_, fault) => matches!(
                fault,
                UnknownName | Unreachable(_) | TimedOut | Refused | Silent | Dropped | NothingBehind(_)
            ),
            Self::CannotHost(_) => false,
        }
    }

    pub(crate) fn explain(&self, words: &Words) -> String {
        match self {
            Self::TurnedAway(notice) => words.notice(notice),
            Self::Failed(address, fault) => fault.explain(address, words),
            Self::CannotHost(cause) => say!(words, "dial-cannot-host", cause = cause.as_str()),
        }
    }
}

impl Fault {
    fn explain(&self, address: &Address, words: &Words) -> String {
        let (id, detail) = match self {
            Self::UnknownName => ("dial-unknown-name", address.host.clone()),
            Self::Unreachable(cause) => ("dial-unreachable", cause.clone()),
            Self::TimedOut => ("dial-timed-out", String::new()),
            Self::Refused => ("dial-refused", String::new()),
            Self::Silent => ("dial-silent", String::new()),
            Self::Dropped => ("dial-dropped", String::new()),
            Self::NoTls => ("dial-no-tls", String::new()),
            Self::NotInvited => ("dial-not-invited", String::new()),
            Self::Changed(file) => ("dial-changed", file.display().to_string()),
            Self::Untrusted(cause) => ("dial-untrusted", cause.clone()),
            Self::NothingBehind(status) => ("dial-nothing-behind", status.to_string()),
            Self::WebServer(status) => ("dial-web-server", status.to_string()),
            Self::NotArcade => ("dial-not-arcade", String::new()),
        };
        let cause = say!(words, id, address = address.authority(), detail = detail);
        let may_be_elsewhere = matches!(self, Self::Unreachable(_) | Self::TimedOut | Self::Refused);
        match address.reach() {
            Reach::Machine if may_be_elsewhere => {
                format!("{cause} {}", say!(words, "dial-only-this-machine"))
            }
            Reach::Network if may_be_elsewhere => {
                format!("{cause} {}", say!(words, "dial-only-that-network"))
            }
            _ => cause,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn explain(address: &str, fault: Fault) -> String {
        DialError::Failed(address.parse().unwrap(), fault).explain(&Words::new("en"))
    }

    #[test]
    fn each_fault_reads_differently_and_names_the_address() {
        let faults = [
            Fault::UnknownName,
            Fault::Unreachable("no route".into()),
            Fault::TimedOut,
            Fault::Refused,
            Fault::Silent,
            Fault::Dropped,
            Fault::NoTls,
            Fault::NotInvited,
            Fault::Changed("pin.json".into()),
            Fault::Untrusted("expired".into()),
            Fault::NothingBehind(502),
            Fault::WebServer(404),
            Fault::NotArcade,
        ];
        let texts = BTreeSet::from(faults.clone().map(|fault| explain("example.org", fault)));
        assert_eq!(texts.len(), faults.len());
        for text in texts {
            assert!(text.contains("example.org:7878") && !text.contains('{'), "{text}");
        }
    }

    #[test]
    fn a_private_address_that_does_not_answer_is_said_to_be_private() {
        assert!(explain("192.168.1.5", Fault::TimedOut).contains("same network"));
        assert!(!explain("example.org", Fault::TimedOut).contains("same network"));
    }
}
