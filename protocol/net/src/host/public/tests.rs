use std::net::{Ipv4Addr, SocketAddr};

use iroh::{RelayConfig, SecretKey};
use iroh_relay::server::{self, Server, ServerConfig};
use iroh_relay::tls::CaTlsConfig;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::mpsc;

use super::*;
use crate::host::arrivals::Arrivals;
use crate::{endpoint, guest};

/// iroh's own relay server, which is what n0 runs.
async fn stock_relay(change: impl FnOnce(&mut server::RelayConfig)) -> (Server, String) {
    let mut config = ServerConfig::default();
    change(config.relay.insert(server::RelayConfig::new((Ipv4Addr::LOCALHOST, 0))));
    let server = Server::spawn(config).await.unwrap();
    let url = format!("http://localhost:{}", server.http_addr().unwrap().port());
    (server, url)
}

fn relays(urls: &[&str]) -> Relays {
    let named = ["eu", "ap"].iter().zip(urls);
    let named = named.map(|(name, url)| (name.to_string(), RelayConfig::new(url.parse().unwrap(), None)));
    Relays { named: named.collect(), trust: CaTlsConfig::embedded(), is_loopback: true, proxy: None }
}

/// Runs a host until `watch` has seen enough.
async fn hosting<T>(
    relays: &Relays,
    region: Option<&str>,
    watch: impl AsyncFnOnce(&Endpoint, &mut mpsc::Receiver<News>) -> T,
) -> T {
    let endpoint = endpoint::bind(&relays.only(region), Some(SecretKey::from_bytes(&[1; 32]))).await.unwrap();
    let (tell, mut news) = mpsc::channel(64);
    let listener: Listener = Arc::new(move |item| drop(tell.try_send(item)));
    let patience = Duration::from_millis(300);
    tokio::select! {
        seen = timeout(Duration::from_secs(60), watch(&endpoint, &mut news)) => seen.unwrap(),
        () = stay(&endpoint, relays, region.map(String::from), patience, &listener) => panic!("the host gave up"),
        () = Arc::new(Arrivals::new(false)).accept(&endpoint, &listener) => panic!("the host stopped listening"),
    }
}

async fn next<T>(news: &mut mpsc::Receiver<News>, pick: impl Fn(News) -> Option<T>) -> T {
    loop {
        if let Some(picked) = pick(news.recv().await.unwrap()) {
            return picked;
        }
    }
}

fn region_of(news: News) -> Option<String> {
    if let News::State(RelayState::Ready { at, .. }) = news { Some(at.host) } else { None }
}

/// A port that refuses every call, for as long as the socket is kept.
fn deaf() -> (TcpSocket, SocketAddr) {
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
    let address = socket.local_addr().unwrap();
    (socket, address)
}

async fn web_server(status: &'static str) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(async move {
        while let Ok((mut stream, _)) = listener.accept().await {
            let _ = stream.read(&mut [0; 4096]).await;
            let _ =
                stream.write_all(format!("HTTP/1.1 {status}\r\ncontent-length: 0\r\n\r\n").as_bytes()).await;
        }
    });
    address
}

#[tokio::test]
async fn a_host_settles_on_one_stock_relay_and_a_guest_comes_through_it_known_by_key() {
    let ((_eu, eu), (_ap, ap)) = (stock_relay(|_| {}).await, stock_relay(|_| {}).await);
    let relays = relays(&[&eu, &ap]);
    hosting(&relays, None, async |endpoint, news| {
        let region = next(news, region_of).await;
        let (_, other) = relays.named.iter().find(|(name, _)| *name != region).unwrap();
        assert!(endpoint.remove_relay(&other.url).await.is_none());

        let mut guest = guest::dial_through(&relays.only(Some(&region)), endpoint.id()).await.unwrap();
        guest.stream.write_u8(7).await.unwrap();
        let arrival =
            |news| if let News::Quic(channel, address) = news { Some((channel, address)) } else { None };
        let (mut host, address) = next(news, arrival).await;
        assert_eq!((host.stream.read_u8().await.unwrap(), arcade_protocol::is_keyed(address)), (7, true));
    })
    .await;
}

#[tokio::test]
async fn a_host_whose_region_stays_down_is_told_why_and_moves_to_one_that_answers() {
    let ((_closed, down), (_ap, ap)) = (deaf(), stock_relay(|_| {}).await);
    hosting(&relays(&[&format!("http://{down}"), &ap]), Some("eu"), async |_, news| {
        assert!(matches!(news.recv().await, Some(News::State(RelayState::Failed(RelayFault::Unreachable)))));
        assert_eq!(next(news, region_of).await, "ap");
    })
    .await;
}

#[tokio::test]
async fn a_host_who_reaches_no_region_is_told_so_and_keeps_their_own() {
    let (_closed, down) = deaf();
    let relays = relays(&[&format!("http://{down}"), &format!("https://{down}")]);
    hosting(&relays, Some("eu"), async |endpoint, news| {
        let is_last =
            |news| matches!(news, News::State(RelayState::Failed(RelayFault::NoneReachable))).then_some(());
        next(news, is_last).await;
        assert!(endpoint.remove_relay(&relays.named[0].1.url).await.is_some());
    })
    .await;
}

#[tokio::test]
async fn a_relay_s_reason_for_denying_a_host_is_passed_on() {
    #[derive(Debug)]
    struct TooOld;
    impl server::AccessControl for TooOld {
        async fn on_connect(&self, _: &server::ClientRequest) -> server::Access {
            server::Access::Deny { reason: Some("too \x1bold".into()) }
        }
    }
    let (_relay, url) = stock_relay(|config| config.access = Arc::new(TooOld)).await;
    let fault = |news| if let News::State(RelayState::Failed(fault)) = news { Some(fault) } else { None };
    let told = hosting(&relays(&[&url]), None, async |_, news| next(news, fault).await).await;
    assert!(matches!(&told, RelayFault::Refused(why) if why.contains("too old")), "{told}");
}

#[tokio::test]
async fn a_host_is_told_when_the_relay_slows_it_down() {
    let limit = |config: &mut server::RelayConfig| {
        config.limits.client_rx = Some(server::ClientRateLimit::new(1000.try_into().unwrap()));
    };
    let (_relay, url) = stock_relay(limit).await;
    let relays = relays(&[&url]);
    hosting(&relays, None, async |endpoint, news| {
        next(news, region_of).await;
        let is_throttled =
            |news| matches!(news, News::State(RelayState::Ready { is_throttled: true, .. })).then_some(());
        let call = async {
            let _guest = guest::dial_through(&relays, endpoint.id()).await;
            std::future::pending().await
        };
        tokio::select! { () = next(news, is_throttled) => {}, () = call => {} }
    })
    .await;
}

#[tokio::test]
async fn each_way_for_a_relay_to_fail_has_its_cause() {
    let (_closed, down) = deaf();
    let (busy, gone, asks) = ("429 Too Many Requests", "410 Gone", "407 Proxy Authentication Required");
    let (busy, gone, asks) = (web_server(busy).await, web_server(gone).await, web_server(asks).await);
    for (url, proxy, cause) in [
        (format!("http://{down}"), None, "cannot be reached"),
        (format!("https://{gone}"), None, "could not be secured"),
        (format!("http://{busy}"), None, "limiting this address"),
        (format!("http://{gone}"), None, "410); try later, or update arcade"),
        (format!("https://{gone}"), Some(asks), "does not lead to the relay (Failed proxy connection: 407"),
        (format!("https://{gone}"), Some(down), "HTTPS_PROXY"),
    ] {
        let relays =
            Relays { proxy: proxy.map(|at| format!("http://{at}").parse().unwrap()), ..relays(&[&url]) };
        let fault = diagnosis::try_relay(&relays, &relays.named[0].1).await.unwrap_err().to_string();
        assert!(fault.contains(cause), "{url}: {fault}");
    }
}
