//! From a name to a connection, by whichever of its addresses answers first.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use arcade_client_core::events::{Address, Fault, Reach};
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::net::{TcpStream, lookup_host};
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::PATIENCE;

/// How long an address has to itself before the next is tried as well, as RFC 8305 suggests.
const HEAD_START: Duration = Duration::from_millis(250);

pub(super) async fn connect(address: &Address) -> Result<TcpStream, Fault> {
    let found = timeout(PATIENCE, lookup_host((address.host.as_str(), address.port))).await;
    let Ok(Ok(candidates)) = found else { return Err(Fault::UnknownName) };
    let may_be_denied = cfg!(target_os = "macos") && address.reach() == Reach::Network;
    let stream = race(candidates.collect(), may_be_denied).await?;
    stream.set_nodelay(true).map_err(|_| Fault::Dropped)?;
    Ok(stream)
}

async fn race(candidates: Vec<SocketAddr>, may_be_denied: bool) -> Result<TcpStream, Fault> {
    let deadline = Instant::now() + PATIENCE;
    let (mut untried, mut attempts) = (candidates.into_iter(), FuturesUnordered::new());
    let mut fault = Fault::UnknownName;
    loop {
        attempts.extend(untried.next().map(TcpStream::connect));
        tokio::select! {
            attempt = attempts.next() => match attempt {
                Some(Ok(stream)) => return Ok(stream),
                // A refusal says the most: that machine is there.
                Some(Err(_)) if fault == Fault::Refused => {}
                Some(Err(error)) => fault = fault_of(&error, may_be_denied),
                None => return Err(fault),
            },
            () = sleep(HEAD_START), if untried.len() > 0 => {}
            () = sleep_until(deadline) => return Err(Fault::TimedOut),
        }
    }
}

/// macOS reports that a program may not use the LAN as there being no route.
fn fault_of(error: &io::Error, may_be_denied: bool) -> Fault {
    match error.kind() {
        io::ErrorKind::HostUnreachable if may_be_denied => Fault::LocalNetworkDenied,
        io::ErrorKind::ConnectionRefused => Fault::Refused,
        io::ErrorKind::TimedOut => Fault::TimedOut,
        _ => Fault::Unreachable(error.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use tokio::net::{TcpListener, TcpSocket};

    use super::*;

    #[test]
    fn no_route_to_a_neighbour_is_put_down_to_the_setting_only_where_there_is_one() {
        let no_route = io::ErrorKind::HostUnreachable.into();
        assert_eq!(fault_of(&no_route, true), Fault::LocalNetworkDenied);
        assert!(matches!(fault_of(&no_route, false), Fault::Unreachable(_)));
    }

    #[tokio::test]
    async fn every_address_of_a_name_is_tried() {
        let deaf = TcpSocket::new_v4().unwrap();
        deaf.bind(([127, 0, 0, 1], 0).into()).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (closed, open) = (deaf.local_addr().unwrap(), listener.local_addr().unwrap());
        assert_eq!(race(vec![closed, closed, open], false).await.unwrap().peer_addr().unwrap(), open);
    }
}
