//! What follows the network and the doors while a server runs: its addresses, its shortcuts, its STUN server and its log.

use std::net::SocketAddr;
use std::time::Duration;

use arcade_client::{Address, DoorReport, Reach};
use arcade_net::webrtc::Whereabouts;
use arcade_protocol::relay::RelayState;
use arcade_protocol::{Authority, Fingerprint};
use arcade_server::Server;
use tokio::sync::watch;
use tokio::task::{JoinSet, spawn_blocking};

use super::addresses::Survey;

const SURVEY_EVERY: Duration = Duration::from_secs(2);
/// For the STUN server's name: after it was not found, and after it was.
const LOOK_UP_AFTER: [Duration; 2] = [Duration::from_secs(10), Duration::from_secs(600)];

/// It goes on for as long as the set is kept. The report has its addresses before this returns.
pub(super) fn start(reports: &watch::Sender<DoorReport>, server: &Server, bound: SocketAddr) -> JoinSet<()> {
    let mut tasks = JoinSet::new();
    publish(Survey::take(bound), server.fingerprint(), reports);
    if bound.ip().is_unspecified() {
        tasks.spawn(follow_network(reports.clone(), bound, server.fingerprint()));
    }
    tasks.spawn(follow_doors(reports.subscribe(), server.clone()));
    tasks.spawn(follow_whereabouts(reports.subscribe(), server.clone()));
    tasks
}

async fn follow_network(reports: watch::Sender<DoorReport>, bound: SocketAddr, own: Option<Fingerprint>) {
    loop {
        tokio::time::sleep(SURVEY_EVERY).await;
        spawn_blocking(move || Survey::take(bound))
            .await
            .into_iter()
            .for_each(|it| publish(it, own, &reports));
    }
}

fn publish(
    Survey { sockets, seclusion }: Survey,
    own: Option<Fingerprint>,
    reports: &watch::Sender<DoorReport>,
) {
    let addresses = Vec::from_iter(sockets.into_iter().map(|socket| Address::invite(socket, own)));
    reports.send_if_modified(|report| {
        let is_news = report.addresses != addresses || report.seclusion != seclusion;
        if is_news {
            (report.addresses, report.seclusion, report.refusal) = (addresses, seclusion, None);
        }
        is_news
    });
}

async fn follow_doors(mut reports: watch::Receiver<DoorReport>, server: Server) {
    let mut before = DoorReport::default();
    reports.mark_changed();
    while reports.changed().await.is_ok() {
        let report = reports.borrow_and_update().clone();
        server.set_shortcuts(shortcuts(&report, server.fingerprint()));
        log(&before, &report);
        before = report;
    }
}

async fn follow_whereabouts(mut reports: watch::Receiver<DoorReport>, server: Server) {
    let wanted = |report: &DoorReport| {
        let own =
            report.addresses.iter().flat_map(|it| it.host.parse().map(|ip| SocketAddr::new(ip, it.port)));
        let is_reachable = report.addresses.iter().any(|address| address.reach() != Reach::Machine);
        (Vec::from_iter(own), report.doors.stun_server().filter(|_| is_reachable))
    };
    let mut stun = None;
    loop {
        let now = wanted(&reports.borrow_and_update());
        let (addresses, name) = now.clone();
        // A yes that is taken back must not wait for a name server.
        stun = stun.filter(|(known, _)| Some(known) == name.as_ref());
        server.set_whereabouts(Whereabouts { addresses: addresses.clone(), stun: stun.clone() }).await;
        let refresh = async {
            if let Some(found) = look_up(name).await {
                server.set_whereabouts(Whereabouts { addresses, stun: Some(found.clone()) }).await;
                stun = Some(found);
            }
            tokio::time::sleep(LOOK_UP_AFTER[usize::from(stun.is_some())]).await;
        };
        tokio::select! {
            () = refresh => {}
            changed = reports.wait_for(|report| wanted(report) != now) => if changed.is_err() { return },
        }
    }
}

/// IPv4 if it can be, since that is where a router stands between a machine and its public address.
async fn look_up(name: Option<Authority>) -> Option<(Authority, SocketAddr)> {
    let name = name?;
    let found = tokio::net::lookup_host(name.to_string()).await.ok()?.min_by_key(SocketAddr::is_ipv6)?;
    Some((name, found))
}

/// No public address is among them, since a tunnel of one's own does not give the host's away.
fn shortcuts(report: &DoorReport, fingerprint: Option<Fingerprint>) -> Vec<String> {
    let mut by_key = report.by_key();
    by_key.iter_mut().for_each(|address| address.fingerprint = fingerprint);
    let nearby = report.addresses.iter().filter(|address| address.reach() == Reach::Network);
    by_key.iter().chain(nearby).map(Address::to_string).collect()
}

fn log(before: &DoorReport, now: &DoorReport) {
    match &now.relay {
        relay if *relay == before.relay => {}
        RelayState::Connecting => {}
        RelayState::Failed(fault) => tracing::warn!("{fault}; trying again"),
        RelayState::Ready { is_throttled: true, .. } => {
            tracing::warn!("the relay is slowing this server down")
        }
        RelayState::Ready { .. } => tracing::info!("friends can join through the relay"),
    }
    for (service, fault) in now.tunnel.faults.iter().filter(|it| !before.tunnel.faults.contains(it)) {
        tracing::warn!("no tunnel by {}: {fault}; trying again", service.name());
    }
    if now.tunnel.link().is_some() && before.tunnel.link().is_none() {
        tracing::info!("friends can join through the tunnel");
    }
}
