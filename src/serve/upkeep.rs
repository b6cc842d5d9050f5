//! What follows the network and the doors while a server runs: its addresses, its shortcuts and its log.

use std::net::SocketAddr;
use std::time::Duration;

use arcade_client::{Address, DoorReport, Reach};
use arcade_protocol::Fingerprint;
use arcade_protocol::relay::RelayState;
use arcade_server::Server;
use tokio::sync::watch;
use tokio::task::{JoinSet, spawn_blocking};

use super::addresses::Survey;

const SURVEY_EVERY: Duration = Duration::from_secs(2);

/// It goes on for as long as the set is kept. The report has its addresses before this returns.
pub(super) fn start(reports: &watch::Sender<DoorReport>, server: &Server, bound: SocketAddr) -> JoinSet<()> {
    let mut tasks = JoinSet::new();
    publish(Survey::take(bound), server.fingerprint(), reports);
    if bound.ip().is_unspecified() {
        tasks.spawn(follow_network(reports.clone(), bound, server.fingerprint()));
    }
    tasks.spawn(follow_doors(reports.subscribe(), server.clone()));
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

/// No public address is among them, since a tunnel alone does not give the host's away.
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
