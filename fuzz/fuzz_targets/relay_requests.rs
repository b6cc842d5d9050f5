//! One caller of a real relay on loopback: a request, and then whatever follows its upgrade. The relay must
//! hang up once the caller has, and the same bytes are read as a relay's answers to a host.
#![no_main]

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::LazyLock;
use std::time::Duration;

use arcade_net::lending::{Found, FromRelay, Proof};
use arcade_server::relay::{Config, Relay};
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::runtime::{Builder, Runtime};
use tokio::time::timeout;

/// Stands for the relay's secret, which no fuzzer could guess.
const SECRET: u8 = 0xFD;
/// A request that is not yet whole gets no answer.
const ANSWER_TIME: Duration = Duration::from_millis(2);
const HANG_UP_TIME: Duration = Duration::from_secs(20);

static STAGE: LazyLock<(Runtime, Relay, TempDir)> = LazyLock::new(|| {
    let runtime = Builder::new_current_thread().enable_all().build().expect("a runtime");
    let folder = TempDir::new().expect("a folder");
    let relay = runtime.block_on(Relay::start(Config {
        bind: (Ipv4Addr::LOCALHOST, 0).into(),
        public: Ipv4Addr::LOCALHOST.to_string(),
        folder: folder.path().into(),
        certificate: None,
        lent_ports: None,
        max_hosts: 8,
        max_connections: 1 << 20,
        max_per_address: 1 << 20,
        bytes_per_second: 1 << 30,
    }));
    (runtime, relay.expect("a relay"), folder)
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let _ = (serde_json::from_slice::<FromRelay>(input), serde_json::from_slice::<Found>(input));
    let _ = serde_json::from_slice::<Proof>(input).map(|proof| assert!(proof.check([0; 16]).is_none()));
    let (runtime, relay, _) = &*STAGE;
    runtime.block_on(async { timeout(HANG_UP_TIME, call(relay, input)).await }).expect("the relay hangs up");
});

async fn call(relay: &Relay, input: &[u8]) {
    let address = SocketAddr::from((Ipv4Addr::LOCALHOST, relay.name().at.port));
    let mut stream = TcpStream::connect(address).await.expect("the relay still listens");
    let secret = relay.name().secret.to_string();
    let mut parts = arcade_fuzz::parts(input);
    let request = Vec::from_iter(parts.next().unwrap_or_default().split(|&byte| byte == SECRET));
    let _ = stream.write_all(&request.join(secret.as_bytes())).await;
    let rest = Vec::from_iter(parts).concat();
    if !rest.is_empty() {
        let _ = timeout(ANSWER_TIME, stream.readable()).await;
        let _ = stream.write_all(&rest).await;
    }
    let _ = stream.shutdown().await;
    let _ = stream.read_to_end(&mut Vec::new()).await;
}
