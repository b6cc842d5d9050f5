//! Starting and stopping a server, and the files that it keeps.
#![cfg_attr(not(target_os = "linux"), allow(unused_imports, reason = "some tests need Linux"))]

use std::fs;
use std::process::Stdio;
use std::sync::Arc;

use arcade_client::Address;
use arcade_protocol::{Code, Hello, ServerMessage};
use tempfile::TempDir;

use crate::eventually;
use crate::peer::Peer;
use crate::served::{Reply, Served, arcade};

/// The invite, less the address and port.
fn fingerprint(served: &Served) -> String {
    let log = served.log();
    let invite = log.lines().find_map(|line| line.trim().strip_prefix("arcade join ")).unwrap();
    assert_eq!(invite.parse::<Address>().unwrap().to_string(), invite);
    invite.strip_prefix(&format!("{}/", served.address)).unwrap().to_owned()
}

#[test]
fn the_invite_names_a_certificate_that_outlasts_a_restart() {
    let first = Served::start("");
    assert!(first.log().starts_with("On this machine:\n"));
    assert_eq!(fingerprint(&Served::start_in(first.home.clone(), "")), fingerprint(&first));
    assert_ne!(fingerprint(&Served::start("")), fingerprint(&first));
}

#[test]
fn a_hosts_own_certificate_is_served_and_a_wrong_one_is_named() {
    let home = Arc::new(TempDir::new().unwrap());
    for name in ["real", "other"] {
        let made = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
        fs::write(home.path().join(format!("{name}.crt")), made.cert.pem()).unwrap();
        fs::write(home.path().join(format!("{name}.key")), made.signing_key.serialize_pem()).unwrap();
    }
    let served = Served::start_in(home, "--tls-cert real.crt --tls-key real.key");
    assert_eq!(Reply::fetch(served.dial_tls("real.crt"), "GET /healthz", &[]).status, 200);

    for (flags, status, cause) in [
        ("--tls-cert real.crt --tls-key other.key", 1, "other.key: it is not a usable key"),
        ("--tls-cert real.key --tls-key real.key", 1, "real.key: it holds no certificate"),
        ("--tls-cert real.crt --tls-key real.crt", 1, "real.crt: it holds no unencrypted private key"),
        ("--tls-cert gone.crt --tls-key real.key", 1, "cannot use gone.crt"),
        ("--tls-cert real.crt", 2, "--tls-key"),
    ] {
        served.assert_fails(&format!("serve --bind 127.0.0.1:0 {flags}"), status, cause);
    }
}

#[test]
fn a_server_that_cannot_start_says_why_and_changes_nothing() {
    let served = Served::start("");
    let taken = format!("port {} is already in use", served.address.port());
    served.assert_fails(&format!("serve --bind {}", served.address), 1, &taken);
    served.assert_fails("serve --bind 127.0.0.1:0 --password=", 1, "the password is empty");
    for flags in ["--bind nowhere", "--max-rooms 0", "--allow-origin example.org", "--trusted-proxy nginx"] {
        served.assert_fails(&format!("serve {flags}"), 2, flags.split(' ').next().unwrap());
    }
    for file in ["bans.json", "tls.pem"] {
        fs::write(served.home.path().join(file), "damaged").unwrap();
        served.assert_fails("serve --bind 127.0.0.1:0", 1, file);
        assert_eq!(fs::read_to_string(served.home.path().join(file)).unwrap(), "damaged");
    }
}

#[test]
fn a_log_that_nobody_reads_stops_nothing() {
    let home = Arc::new(TempDir::new().unwrap());
    let mut command = arcade(home.path());
    command.args(["serve", "--bind", "127.0.0.1:0", "--max-per-address", "5000"]);
    let served = Served::spawn(home, command, Some(Stdio::piped()));
    // Well past the 64 KiB that a pipe holds.
    for _ in 0..1500 {
        assert_eq!(Peer::open(&served).greet(Hello::new("")).err(), Some(Code::BadName.into()));
    }
}

#[cfg(unix)]
#[test]
fn a_signal_stops_the_server_and_clients_are_told_why() {
    for signal in ["INT", "TERM"] {
        let mut served = Served::start("");
        let mut peers = [Peer::named(&served, "ana"), Peer::named(&served, "bo")];
        peers[0].find("pong", &[]).unwrap();
        assert!(served.stop(signal).success());
        assert_eq!(peers[0].goodbye(), Code::Shutdown.with("room", "kept"));
        assert_eq!(peers[1].next(), ServerMessage::Goodbye(Code::Shutdown.into()));
        assert!(served.log().contains("shutting down"));
        served.assert_fails("admin list", 1, "no server is running");
    }
}

#[cfg(unix)]
#[test]
fn keys_bans_and_the_admin_socket_are_for_their_owner_alone() {
    use std::os::unix::fs::PermissionsExt;
    let served = Served::start("");
    let _ana = Peer::named(&served, "ana");
    served.run("admin ban ana").unwrap();
    let mode = |file: &str| fs::metadata(served.home.path().join(file)).unwrap().permissions().mode() & 0o777;
    let socket = format!("admin/{}", served.address.port());
    assert_eq!(["tls.pem", "bans.json", &socket, "admin"].map(mode), [0o600, 0o600, 0o600, 0o700]);
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_files_keeps_players_in_and_passes() {
    let served = Served::start("");
    let mut ana = Peer::named(&served, "ana");
    rlimit::prlimit(served.id() as i32, rlimit::Resource::NOFILE, Some((40, 40)), None).unwrap();
    let crowd: Vec<_> = (0..60).map(|_| served.dial()).collect();
    eventually("the warning", || served.log().contains("cannot take new connections").then_some(()));
    ana.assert_is_served();
    drop(crowd);
    Peer::named(&served, "bo").assert_is_served();
}

#[cfg(unix)]
#[test]
fn the_limit_on_files_is_raised_as_far_as_it_goes_and_then_the_server_is_full() {
    let home = Arc::new(TempDir::new().unwrap());
    let mut command = std::process::Command::new("sh");
    let script = r#"ulimit -Sn 32; ulimit -Hn 100; exec "$0" serve --bind 127.0.0.1:0"#;
    command.args(["-c", script, crate::served::ARCADE]).env("ARCADE_HOME", home.path());
    let served = Served::spawn(home, command, None);
    let _crowd: Vec<_> = (0..50).map(|_| Peer::open(&served)).collect();
    assert_eq!(served.get("/rooms").notice(), Code::ServerFull.with("limit", 50));
    eventually("the warning", || served.log().contains("taking only 50 connections").then_some(()));
}
