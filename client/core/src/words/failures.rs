//! Errors in words.

use arcade_protocol::relay::{RelayFault, RelayState};
use arcade_protocol::tunnel::{Service, TunnelFault};

use super::{Words, say};
use crate::events::{Address, DialError, DoorReport, Fault, Reach};
use crate::settings::{Problem, SettingError};

impl Words {
    /// Why a server could not be reached, and what to try.
    pub fn dial_error(&self, error: &DialError) -> String {
        match error {
            DialError::TurnedAway(notice) => self.notice(notice),
            DialError::Failed(address, fault) => self.fault(fault, address),
            DialError::CannotHost(cause) => say!(self, "dial-cannot-host", cause = cause.as_str()),
        }
    }

    fn fault(&self, fault: &Fault, address: &Address) -> String {
        let (id, detail) = match fault {
            Fault::WrongClock => ("dial-wrong-clock", String::new()),
            Fault::UnknownName => ("dial-unknown-name", address.host.clone()),
            Fault::Unreachable(cause) => ("dial-unreachable", cause.clone()),
            Fault::LocalNetworkDenied => ("dial-local-network", String::new()),
            Fault::TimedOut => ("dial-timed-out", String::new()),
            Fault::Refused => ("dial-refused", String::new()),
            Fault::Silent => ("dial-silent", String::new()),
            Fault::Dropped => ("dial-dropped", String::new()),
            Fault::NoTls => ("dial-no-tls", String::new()),
            Fault::NotInvited => ("dial-not-invited", String::new()),
            Fault::Changed(file) => ("dial-changed", file.display().to_string()),
            Fault::NewerPin(file) => ("dial-newer-pin", file.display().to_string()),
            Fault::DamagedPin(file) => ("dial-damaged-pin", file.display().to_string()),
            Fault::Untrusted(cause) => ("dial-untrusted", cause.clone()),
            Fault::NothingBehind(status) => ("dial-nothing-behind", status.to_string()),
            Fault::Blocked(status) => ("dial-blocked", status.to_string()),
            Fault::Busy => ("dial-busy", String::new()),
            Fault::WebServer(status) => ("dial-web-server", status.to_string()),
            Fault::NotArcade => ("dial-not-arcade", String::new()),
            Fault::Relay(RelayFault::Unreachable) => ("dial-relay-unreachable", String::new()),
            Fault::Relay(RelayFault::Full) => ("dial-relay-full", String::new()),
            Fault::Relay(RelayFault::NotRelay) => ("dial-not-relay", String::new()),
            Fault::Relay(fault) => ("dial-relay-failed", self.relay_cause(fault)),
            Fault::HostOffline => ("dial-host-offline", String::new()),
            Fault::WrongKey => ("dial-wrong-key", String::new()),
        };
        let cause = say!(self, id, address = address.label(), detail = detail);
        let may_be_elsewhere = matches!(fault, Fault::Unreachable(_) | Fault::TimedOut | Fault::Refused);
        match address.reach() {
            Reach::Machine if may_be_elsewhere => {
                format!("{cause} {}", say!(self, "dial-only-this-machine"))
            }
            Reach::Network if may_be_elsewhere => {
                format!("{cause} {}", say!(self, "dial-only-that-network"))
            }
            _ => cause,
        }
    }

    /// What has gone wrong with a host's ways from outside.
    pub(crate) fn troubles(&self, report: &DoorReport) -> Vec<String> {
        let relay = match &report.relay {
            RelayState::Failed(fault) => Some(say!(self, "trying-again", cause = self.relay_cause(fault))),
            RelayState::Ready { is_throttled: true, .. } => Some(say!(self, "relay-slowing")),
            _ => None,
        };
        let tunnel = report.tunnel.faults.iter().map(|(service, fault)| self.tunnel_fault(service, fault));
        tunnel.chain(relay).collect()
    }

    fn relay_cause(&self, fault: &RelayFault) -> String {
        let (id, detail) = match fault {
            RelayFault::Unreachable => ("relay-unreachable", ""),
            RelayFault::NoneReachable => ("relays-gone", ""),
            RelayFault::UnknownName => ("relay-unknown-name", ""),
            RelayFault::Tls(cause) => ("relay-tls", cause.as_str()),
            RelayFault::Proxy(cause) => ("relay-proxy", cause.as_str()),
            RelayFault::Refused(cause) => ("relay-refused", cause.as_str()),
            RelayFault::Throttled => ("relay-throttled", ""),
            RelayFault::NotRelay => ("relay-not-relay", ""),
            RelayFault::WrongCertificate => ("relay-wrong-certificate", ""),
            RelayFault::WrongSecret => ("relay-wrong-secret", ""),
            RelayFault::Full => ("relay-full", ""),
            RelayFault::KeyInUse => ("relay-key-in-use", ""),
        };
        say!(self, id, detail = detail)
    }

    fn tunnel_fault(&self, service: &Service, fault: &TunnelFault) -> String {
        let (id, detail) = match fault {
            TunnelFault::Missing => ("tunnel-missing", ""),
            TunnelFault::UnknownName => ("tunnel-unknown-name", ""),
            TunnelFault::Down(cause) => ("tunnel-down", cause.as_str()),
            TunnelFault::Slow => ("tunnel-slow", ""),
            TunnelFault::RateLimited => ("tunnel-rate-limited", ""),
            TunnelFault::HostKeyChanged(file) => ("tunnel-key-changed", file.as_str()),
            TunnelFault::LoginRefused(file) => ("tunnel-login-refused", file.as_str()),
            TunnelFault::ForwardRefused => ("tunnel-forward-refused", ""),
            TunnelFault::NoLink => ("tunnel-no-link", ""),
            TunnelFault::DeadLink(cause) => ("tunnel-dead-link", cause.as_str()),
            TunnelFault::Lost => ("tunnel-lost", ""),
            TunnelFault::Local(cause) => ("tunnel-local", cause.as_str()),
        };
        say!(self, id, service = service.name(), detail = detail)
    }

    pub(crate) fn problem(&self, problem: &Problem) -> String {
        match problem {
            Problem::Syntax { line, cause } => say!(self, "problem-line", line = *line, cause = cause),
            Problem::Setting { line, error } => {
                say!(self, "problem-line", line = *line, cause = self.setting_error(error))
            }
            Problem::Newer(version) => say!(self, "problem-newer", version = *version),
            Problem::File(cause) => say!(self, "problem-file", cause = cause),
        }
    }

    pub(crate) fn setting_error(&self, error: &SettingError) -> String {
        match error {
            SettingError::Unknown { key, nearest } => {
                say!(self, "problem-unknown", key = key, nearest = *nearest)
            }
            SettingError::Value { key, value, allowed } => {
                say!(self, "problem-value", key = *key, value = value, allowed = allowed)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn explain(address: &str, fault: Fault) -> String {
        Words::new("en").fault(&fault, &address.parse().unwrap())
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
            Fault::WebServer(500),
            Fault::Blocked(407),
            Fault::Busy,
            Fault::LocalNetworkDenied,
            Fault::Relay(RelayFault::UnknownName),
            Fault::Relay(RelayFault::Tls("expired".into())),
            Fault::Relay(RelayFault::Proxy("407".into())),
            Fault::Relay(RelayFault::Refused("410".into())),
            Fault::Relay(RelayFault::Throttled),
            Fault::NotArcade,
            Fault::NewerPin("pin.json".into()),
            Fault::DamagedPin("pin.json".into()),
            Fault::Relay(RelayFault::Unreachable),
            Fault::Relay(RelayFault::Full),
            Fault::Relay(RelayFault::NotRelay),
            Fault::HostOffline,
            Fault::WrongKey,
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
