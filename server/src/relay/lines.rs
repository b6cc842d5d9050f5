//! One host's line, and the ports that it is lent for as long as the line lasts.

use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use arcade_net::Stream;
use arcade_net::lending::{Door, FromRelay, Line, Proof};
use arcade_protocol::relay::{HostKey, LentPorts, Secret};
use iroh::EndpointId;
use serde::de::IgnoredAny;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinSet;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::protocol::Role;

use super::Shared;
use super::throttle::Throttled;
use crate::port::{Listener, Pass, listen};
use crate::store::seconds_since_1970;

/// For a host to prove its key, and to fetch a caller.
const PATIENCE: Duration = Duration::from_secs(10);
/// After one side of a call has closed.
const LAST_WORDS: Duration = Duration::from_secs(5);

pub(super) async fn hold(stream: Stream, address: IpAddr, relay: &Arc<Shared>) -> Option<()> {
    let mut line = Line::new(Box::new(Throttled::guest(stream, relay)), Role::Server).await;
    let challenge = arcade_net::random().ok()?;
    line.send(&FromRelay::Challenge(challenge)).await?;
    let key = timeout(PATIENCE, line.receive::<Proof>()).await.ok()??.check(challenge)?;
    let stay = relay.hosts.arrive(key, relay.config.max_hosts).await;
    let Some((mut stay, (doors, ports))) = stay.and_then(|stay| Some((stay, lend(key, relay)?))) else {
        relay.metrics.refuse("too-many-hosts");
        return line.send(&FromRelay::Full).await;
    };
    line.send(&FromRelay::Lent(ports)).await?;
    // The whole name would be an invite.
    let host = format!("{:.6}", HostKey::start_of(key.as_bytes()).to_string());
    tracing::info!(%host, %address, game = ports.game, ssh = ports.ssh, "a host has come");
    attend(&mut line, &mut stay.messages, doors, relay).await;
    relay.loans().note(key, ports);
    tracing::info!(%host, %address, "a host has gone");
    Some(())
}

/// Every call ends with the line.
async fn attend(
    line: &mut Line,
    messages: &mut mpsc::Receiver<FromRelay>,
    [game, ssh]: [Listener; 2],
    relay: &Arc<Shared>,
) -> Option<()> {
    let mut calls = JoinSet::new();
    loop {
        let (door, (stream, address)) = tokio::select! {
            caller = game.accept() => (Door::Game, caller),
            caller = ssh.accept() => (Door::Ssh, caller),
            message = messages.recv() => {
                let Some(message) = message else { return line.send(&FromRelay::Replaced).await };
                line.send(&message).await?;
                continue;
            }
            heard = line.receive::<IgnoredAny>() => match heard {
                Some(_) => continue,
                None => return None,
            },
            Some(_) = calls.join_next() => continue,
        };
        let Some(pass) = relay.admit(address) else { continue };
        let ticket = Secret(arcade_net::random().ok()?).to_string();
        calls.spawn(carry(stream, relay.hosts.await_answer(ticket.clone()), pass, relay.clone()));
        line.send(&FromRelay::Call { door, address, ticket }).await?;
    }
}

async fn carry(guest: TcpStream, answer: oneshot::Receiver<Stream>, _pass: Pass, relay: Arc<Shared>) {
    let Ok(Ok(host)) = timeout(PATIENCE, answer).await else { return };
    relay.metrics.calls.inc();
    let [(mut from_guest, mut to_guest), (mut from_host, mut to_host)] =
        [Box::new(guest), host].map(|stream| tokio::io::split(Throttled::guest(stream, &relay)));
    let up = async {
        let _ = tokio::io::copy(&mut from_guest, &mut to_host).await;
        let _ = to_host.shutdown().await;
    };
    let down = async {
        let _ = tokio::io::copy(&mut from_host, &mut to_guest).await;
        let _ = to_guest.shutdown().await;
    };
    // A guest whom the host has dropped must not keep a place here by staying silent.
    let (mut up, mut down) = (pin!(up), pin!(down));
    tokio::select! {
        () = &mut up => drop(timeout(LAST_WORDS, down).await),
        () = &mut down => drop(timeout(LAST_WORDS, up).await),
    }
}

fn lend(key: EndpointId, relay: &Shared) -> Option<([Listener; 2], LentPorts)> {
    let open = |port| {
        let listener = listen(SocketAddr::new(relay.config.bind.ip(), port)).ok()?;
        Some((listener.local_addr().ok()?.port(), Listener::new(listener).ok()?))
    };
    let open_pair = |LentPorts { game, ssh }| {
        let ((game, game_door), (ssh, ssh_door)) = (open(game)?, open(ssh)?);
        Some(([game_door, ssh_door], LentPorts { game, ssh }))
    };
    let mut loans = relay.loans();
    let (doors, ports) = loans.offers(key, seconds_since_1970()).into_iter().find_map(open_pair)?;
    loans.note(key, ports);
    Some((doors, ports))
}
