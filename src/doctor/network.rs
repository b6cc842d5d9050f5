//! `arcade doctor --network`: each way from outside, step by step. The report has no address, name, path or secret.

use std::net::Ipv4Addr;
use std::path::Path;
use std::time::Duration;

use anyhow::ensure;
use arcade_client::{Address, DEFAULT_PORT, Reach, Settings};
use arcade_protocol::relay::{Relay, RelayFault, RelayState};
use arcade_protocol::tunnel::{Service, Services, Stage, TunnelFault, TunnelState};
use arcade_server::{Admission, Config, Server, SideDoor};
use tokio::sync::mpsc::{self, Receiver};

use crate::print;
use crate::serve::{self, EVERYWHERE, Outside, Survey};

/// More than all of a try's own limits together.
const PATIENCE: Duration = Duration::from_secs(90);
const TUNNEL_STEPS: [&str; 4] = ["contact it", "log in", "get a name", "open the link"];
const RELAY_STEPS: [&str; 4] = ["look up its name", "connect", "encrypt", "be let in"];

/// Which step failed, and why.
type Failure = (usize, String);

pub(super) async fn run(outside: &Outside, settings: &Settings, folder: &Path) -> anyhow::Result<()> {
    let (relay, tunnel) = outside.agreed(settings, &serve::Choices::default(), true, false)?;
    print(&surroundings())?;
    if relay.is_none() && tunnel.is_empty() {
        return print(
            "\nYou have agreed to no relay or tunnel, so nothing was contacted.\n\
             To try the free ones: arcade doctor --network --tunnel --internet\n",
        );
    }
    // It has the real keys, so that it is treated as the real one is, and a password that nobody knows.
    let config = Config {
        folder: folder.to_owned(),
        admission: Admission::ByInvite,
        password: Some(format!("{:?}", arcade_net::random::<16>()?)),
        ..Config::default()
    };
    let server = Server::start(config, arcade_server::listen((Ipv4Addr::LOCALHOST, 0).into())?)?;
    let mut has_failed = false;
    for service in tunnel.0 {
        let name = if let Service::Ssh(_) = service { "your SSH server" } else { service.name() };
        print(&format!("\nTunnel by {name}\n"))?;
        has_failed |= tell(TUNNEL_STEPS, try_tunnel(&server, service, outside.link()).await?)?;
    }
    if let Some(relay) = relay {
        print(if relay == Relay::Public { "\nThe public relays\n" } else { "\nYour relay\n" })?;
        has_failed |= tell(RELAY_STEPS, try_relay(&server, relay).await?)?;
    }
    server.shut_down().await;
    ensure!(!has_failed, "not every way from outside works");
    Ok(())
}

fn surroundings() -> String {
    let Survey { sockets, seclusion } = Survey::take((EVERYWHERE, DEFAULT_PORT).into());
    let kinds = sockets.into_iter().filter_map(|socket| {
        let family = if socket.is_ipv4() { "IPv4" } else { "IPv6" };
        match Address::invite(socket, None).reach() {
            Reach::Internet => Some(format!("public {family}")),
            Reach::Network => Some(format!("private {family}")),
            Reach::Machine => None,
        }
    });
    let addresses = Vec::from_iter(kinds.chain(seclusion.map(|it| serve::explain(it).to_owned()))).join(", ");
    let has_proxy = ["HTTPS_PROXY", "https_proxy"].iter().any(|name| std::env::var_os(name).is_some());
    let facts = [
        ("Version", format!("arcade {} on {}", env!("CARGO_PKG_VERSION"), std::env::consts::OS)),
        ("Addresses", addresses),
        ("HTTPS_PROXY", if has_proxy { "set" } else { "not set" }.into()),
        ("cloudflared", if arcade_server::has_cloudflared() { "installed" } else { "not installed" }.into()),
    ];
    facts.map(|(label, fact)| format!("{label:15}{fact}\n")).concat()
}

async fn try_tunnel(
    server: &Server,
    service: Service,
    link: Option<String>,
) -> anyhow::Result<Option<Failure>> {
    let (tell, states) = mpsc::channel(64);
    let door =
        SideDoor::tunnel(server, Services(vec![service]), link, move |state| drop(tell.try_send(state)))?;
    let mut step = 0;
    let judge = |state: TunnelState| match (state.trying, state.faults.into_iter().next()) {
        (_, Some((_, fault))) => Some(Some((step, without_paths(fault).to_string()))),
        (Some((_, Stage::Open(_))), None) => Some(None),
        (trying, None) => {
            let stages = [Stage::Contacting, Stage::LoggingIn, Stage::Naming, Stage::Checking];
            step = stages.iter().position(|it| Some(it) == trying.as_ref().map(|(_, stage)| stage))?;
            None
        }
    };
    Ok(verdict(door, states, judge).await)
}

async fn try_relay(server: &Server, relay: Relay) -> anyhow::Result<Option<Failure>> {
    let (tell, states) = mpsc::channel(64);
    let door = SideDoor::relay(server, relay, move |state| drop(tell.try_send(state)), |_, _| {})?;
    let judge = |state| match state {
        RelayState::Connecting => None,
        RelayState::Ready { .. } => Some(None),
        RelayState::Failed(fault) => {
            let step = match fault {
                RelayFault::UnknownName => 0,
                RelayFault::Unreachable | RelayFault::NoneReachable | RelayFault::Proxy(_) => 1,
                RelayFault::Tls(_) | RelayFault::WrongCertificate | RelayFault::NotRelay => 2,
                _ => 3,
            };
            Some(Some((step, fault.to_string())))
        }
    };
    Ok(verdict(door, states, judge).await)
}

/// `judge` gives `None` for as long as it cannot tell.
async fn verdict<T>(
    door: SideDoor,
    mut states: Receiver<T>,
    mut judge: impl FnMut(T) -> Option<Option<Failure>>,
) -> Option<Failure> {
    let watch = async {
        loop {
            if let Some(verdict) = judge(states.recv().await?) {
                return Some(verdict);
            }
        }
    };
    let verdict = tokio::time::timeout(PATIENCE, watch).await.ok().flatten();
    door.close().await;
    verdict.unwrap_or_else(|| Some((0, "there was no answer either way".into())))
}

/// Says whether it failed.
fn tell(steps: [&str; 4], failure: Option<Failure>) -> anyhow::Result<bool> {
    for (place, step) in steps.iter().enumerate() {
        let outcome = match &failure {
            Some((failed, why)) if *failed == place => format!("FAILED: {}", without_names(why)),
            Some((failed, _)) if *failed < place => "not tried".into(),
            _ => "ok".into(),
        };
        print(&format!("  {step:18}{outcome}\n"))?;
    }
    Ok(failure.is_some())
}

fn without_paths(fault: TunnelFault) -> TunnelFault {
    match fault {
        TunnelFault::HostKeyChanged(_) => {
            TunnelFault::HostKeyChanged("known_hosts, in arcade's data folder".into())
        }
        TunnelFault::LoginRefused(_) => {
            TunnelFault::LoginRefused("the .pub file in arcade's data folder".into())
        }
        other => other,
    }
}

/// A cause may be in another program's words. Any of them that could be a name, an address or a path is left out.
fn without_names(cause: &str) -> String {
    let is_telling = |word: &str| {
        word.trim_matches(|letter: char| !letter.is_alphanumeric()).contains(['.', ':', '/', '\\', '@'])
    };
    Vec::from_iter(cause.split(' ').map(|word| if is_telling(word) { "..." } else { word })).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cause_keeps_its_words_and_loses_its_names() {
        let cause = r#"bad certificate: not for "a.example"; dial 10.0.0.1:22 or [fd00::1], see /home/ana/x (error 111)."#;
        assert_eq!(without_names(cause), "bad certificate: not for ... dial ... or ... see ... (error 111).");
    }
}
