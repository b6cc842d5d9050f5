//! Who gets in: passwords, origins, plain text and proxies.
#![cfg_attr(not(target_os = "linux"), allow(unused_imports, reason = "some tests need Linux"))]

use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;

use arcade_protocol::codec::Format;
use arcade_protocol::{ClientMessage, Code, Hello, Notice};
use socket2::{Domain, Socket, Type};
use tempfile::TempDir;
use tokio_tungstenite::tungstenite::Message;

use crate::peer::Peer;
use crate::served::{Reply, Served, arcade};

const GUARDED: [&str; 3] = ["/rooms", "/scores", "/metrics"];

fn enter(peer: Peer, password: Option<&str>) -> Result<Peer, Notice> {
    peer.greet(Hello { password: password.map(String::from), ..Hello::new("ana") })
}

#[test]
fn a_password_guards_the_game_and_every_route_but_health() {
    let served = Served::start("--password sésame:1");
    let why = |password| enter(Peer::open(&served), password).err().map(|why| why.code);
    assert_eq!([None, Some("sesame:1")].map(why), [Code::PasswordNeeded, Code::WrongPassword].map(Some));
    assert_eq!(why(Some("sésame:1")), None);

    assert_eq!(served.get("/healthz").status, 200);
    for route in GUARDED {
        let with = |authorization| served.get_with(route, &[("Authorization", authorization)]);
        let (missing, wrong) = (served.get(route), with("Bearer sesame"));
        assert_eq!((missing.status, missing.notice()), (401, Code::PasswordNeeded.into()));
        assert_eq!((wrong.status, wrong.notice()), (401, Code::WrongPassword.into()));
        assert!(missing.head.contains("www-authenticate: basic"));
        assert_eq!([with("Bearer sésame:1").status, with("Basic eDpzw6lzYW1lOjE=").status], [200, 200]);
    }
}

#[test]
fn the_password_can_come_from_the_environment() {
    let home = Arc::new(TempDir::new().unwrap());
    let mut command = arcade(home.path());
    command.args(["serve", "--bind", "127.0.0.1:0"]).env("ARCADE_PASSWORD", "two words");
    let served = Served::spawn(home, command, None);
    assert!(
        enter(Peer::open(&served), None).is_err() && enter(Peer::open(&served), Some("two words")).is_ok()
    );
}

#[test]
fn guesses_at_the_password_run_out_for_that_address_at_every_door() {
    let served = Served::start("--password right --trusted-proxy 127.0.0.1");
    let guess = |password: &str| {
        served.get_with("/rooms", &[("X-Forwarded-For", "198.51.100.1"), ("Authorization", password)]).status
    };
    assert_eq!([(); 10].map(|()| guess("Bearer wrong")), [401; 10]);
    // A slow machine may earn a guess back at any moment, so each check comes after more wrong ones.
    let is_locked_out = |check: &dyn Fn() -> bool| (0..5).any(|_| guess("Bearer wrong") == 429 && check());
    assert!(is_locked_out(&|| guess("Bearer right") == 429));
    let why =
        |address| enter(Peer::proxied(&served, address).unwrap(), Some("right")).err().map(|why| why.code);
    assert!(is_locked_out(&|| why("198.51.100.1") == Some(Code::TooManyGuesses)));
    assert_eq!(why("198.51.100.2"), None);
}

#[test]
fn guesses_at_room_codes_run_out_and_reconnecting_does_not_help() {
    let served = Served::start("");
    let join = ClientMessage::Join { code: "AAAAAA".parse().unwrap(), people: 1 };
    let guess = |_| Peer::named(&served, "bo").enter(join.clone()).unwrap_err().code;
    let answers: Vec<_> = (0..20).map(guess).collect();
    assert_eq!(answers[..10], [const { Code::NoSuchRoom }; 10]);
    assert!(answers.contains(&Code::TooManyGuesses));
}

#[test]
fn secrets_stay_out_of_the_log() {
    let served = Served::start("--password 90210777 --log trace");
    let token = enter(Peer::open(&served), Some("90210777")).unwrap().token.unwrap();
    assert!(enter(Peer::open(&served), Some("near-miss")).is_err());
    served.get_with("/rooms?password=near-miss", &[("Authorization", "Bearer near-miss")]);
    let mut careless = Peer::over(served.dial(), Format::Json, &[]).unwrap();
    careless.socket.send(Message::text(r#"{"hello":{"version":1,"name":"a","password":90210777}}"#)).unwrap();
    assert_eq!(careless.goodbye().code, Code::Malformed);

    let log = crate::eventually("the log", || Some(served.log()).filter(|log| log.contains("malformed")));
    assert_eq!(log.matches("wrong-password").count(), 2, "{log}");
    assert!(
        ["90210777", "near-miss", &String::from(token)].iter().all(|secret| !log.contains(secret)),
        "{log}"
    );
}

#[test]
fn a_web_page_gets_in_only_from_an_allowed_origin() {
    let (closed, open) = (Served::start(""), Served::start("--allow-origin https://Example.org/"));
    let why = |served: &Served, origin| Peer::over(served.dial(), Format::Json, &[("Origin", origin)]).err();
    assert_eq!(why(&open, "https://example.org"), None);
    let refusal = Some(Code::ForeignOrigin.into());
    for foreign in ["http://example.org", "https://example.org.test", "http://localhost:1", "null"] {
        assert_eq!(why(&open, foreign), refusal);
    }
    assert_eq!(why(&closed, "https://example.org"), refusal);
}

#[test]
fn a_forwarded_address_is_believed_only_from_a_trusted_proxy() {
    let seen_as = |flags, forwarded| {
        let served = Served::start(flags);
        let _ana = enter(Peer::proxied(&served, forwarded).unwrap(), None).unwrap();
        let log = crate::eventually("the log", || Some(served.log()).filter(|log| log.contains("address=")));
        log.rsplit("address=").next().unwrap().trim().to_owned()
    };
    assert_eq!(seen_as("", "198.51.100.7"), "127.0.0.1");
    assert_eq!(seen_as("--trusted-proxy 10.0.0.0/8", "198.51.100.7"), "127.0.0.1");
    assert_eq!(seen_as("--trusted-proxy 127.0.0.1", "203.0.113.1, 198.51.100.7"), "198.51.100.7");
}

/// The server stays on loopback. It is called from this machine's other address, if there is one.
#[cfg(target_os = "linux")]
#[test]
fn require_tls_takes_plain_text_only_from_loopback() {
    let served = Served::start("--require-tls");
    assert_eq!(served.get("/rooms").status, 200);
    let own = netdev::get_interfaces().into_iter().flat_map(|interface| interface.ip_addrs());
    for outside in own.filter(|ip| ip.is_ipv4() && !ip.is_loopback()).take(1) {
        let dial = || {
            let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
            socket.bind(&SocketAddr::new(outside, 0).into()).unwrap();
            socket.connect(&served.address.into()).unwrap();
            TcpStream::from(socket)
        };
        let refused = Reply::fetch(dial(), "GET /rooms", &[("X-Forwarded-For", "127.0.0.1")]);
        assert_eq!((refused.status, refused.notice()), (403, Code::TlsRequired.into()));
        assert_eq!(Peer::over(dial(), Format::Binary, &[]).err(), Some(Code::TlsRequired.into()));
        let page = Reply::fetch(dial(), "GET /", &[("Accept", "text/html")]);
        assert!(page.status == 403 && page.body.contains("Put https:// in place of"), "{page:?}");
        assert_eq!(Reply::fetch(served.encrypt(dial(), "tls.pem"), "GET /rooms", &[]).status, 200);
    }
}
