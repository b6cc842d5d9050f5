//! Hosting through an `arcade relay` on loopback.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::MetadataExt;
use std::process::Child;

use arcade_protocol::relay::{OwnRelay, Secret};
use russh::keys::ssh_key::private::Ed25519Keypair;
use tempfile::NamedTempFile;

use crate::eventually;
use crate::home::Home;

const F3: &str = "\x1bOR";

/// A command with no screen, which is killed when this is dropped.
pub(crate) struct Running {
    child: Child,
    output: NamedTempFile,
}

impl Running {
    fn start(home: &Home, args: &str) -> Self {
        let output = NamedTempFile::new().unwrap();
        let file = || File::options().append(true).open(&output).unwrap();
        Self { child: home.command(args).stdout(file()).stderr(file()).spawn().unwrap(), output }
    }

    /// The rest of the first line that has `text`.
    #[track_caller]
    pub(crate) fn after(&self, text: &str) -> String {
        eventually(|| {
            let output = fs::read_to_string(&self.output).unwrap();
            let rest = output.split_once(text).and_then(|(_, rest)| rest.split_once('\n'));
            rest.map(|(line, _)| line.to_owned()).ok_or(format!("no {text:?} in:\n{output}"))
        })
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub(crate) fn relay(home: &Home, flags: &str) -> (Running, OwnRelay) {
    let relay = Running::start(home, &format!("relay --bind 127.0.0.1:0 {flags}"));
    let name = relay.after("relay at ").parse().unwrap();
    (relay, name)
}

pub(crate) fn serve(home: &Home, relay: &OwnRelay, flags: &str) -> Running {
    Running::start(home, &format!("serve --bind 127.0.0.1:0 --relay {relay} {flags}"))
}

fn get(relay: &OwnRelay, route: &str, token: &str) -> String {
    let (mut stream, mut response) = (TcpStream::connect(relay.at.to_string()).unwrap(), String::new());
    write!(stream, "GET {route} HTTP/1.1\r\nHost: relay\r\nAuthorization: Bearer {token}\r\n\r\n").unwrap();
    stream.read_to_string(&mut response).unwrap();
    response
}

#[test]
fn every_command_takes_the_invite_and_a_player_is_the_same_by_either_door() {
    let [host, ana, bo] = [(); 3].map(|()| Home::new());
    let (_relay, name) = relay(&host, "--public localhost");
    let server = serve(&host, &name, "--password sesame");
    let (invite, lent) = (server.after("\ninvite "), server.after("lent port "));
    assert!(!invite.contains(&name.secret.to_string()));
    ana.assert_fails(&format!("rooms {invite}"), 1, "password");

    let play = |home: &Home, at: &str, who| {
        home.open(&format!("join {at} --game pong --password sesame --name {who}"))
    };
    let (by_key, by_port) = (play(&ana, &invite, "ana"), play(&bo, &lent, "bo"));
    for (player, path) in [(&by_key, "direct UDP  ping"), (&by_port, "relayed  ping")] {
        player.wait_for(" ms");
        player.press(F3);
        player.wait_for(path);
    }
    bo.open(&format!("watch {invite} --password sesame")).wait_for("ana");
    assert!(ana.run(&format!("rooms {invite} --password sesame")).unwrap().contains("2/2"));
    assert!(ana.run(&format!("scores {invite} --password sesame --json")).unwrap().contains("ratings"));

    drop(by_key);
    let back = play(&ana, &server.after("  arcade join "), "ana");
    back.wait_for(" ms");
    back.press(F3);
    back.wait_for("direct UDP  ping");
    let metrics = get(&name, "/metrics", "");
    assert!(
        metrics.contains("arcade_relay_hosts 1\n") && metrics.contains("arcade_relay_calls_total 1\n"),
        "{metrics}"
    );
}

#[test]
fn an_invite_outlasts_a_restart_and_each_way_to_fail_reads_differently() {
    let [host, guest] = [(); 2].map(|()| Home::new());
    let (running, name) = relay(&host, "");
    let invite = serve(&host, &name, "").after("\ninvite ");
    let rooms = format!("rooms {invite}");
    eventually(|| match guest.run(&rooms) {
        Err((1, why)) if why.contains("The host is offline") => Ok(()),
        other => Err(format!("{other:?}")),
    });

    let first = serve(&host, &name, "");
    assert_eq!(first.after("\ninvite "), invite);
    assert_ne!(serve(&host, &name, "").after("\ninvite "), invite);
    assert!(guest.run(&rooms).unwrap().contains("no public rooms"));

    let changed = if invite.starts_with('a') { 'b' } else { 'a' };
    guest.assert_fails(&format!("rooms {changed}{}", &invite[1..]), 2, "wrong key");
    guest.assert_fails(&format!("rooms {name}"), 2, "names a relay");
    let (key, _) = invite.split_once('@').unwrap();
    guest.assert_fails(&format!("rooms {key}@{}", first.after("listening on ")), 1, "not an arcade relay");
    drop(running);
    guest.assert_fails(&rooms, 1, "The relay cannot be reached");
}

#[test]
fn a_relay_that_is_wrong_full_or_slow_is_named_and_the_server_serves() {
    let home = Home::new();
    let ((_relay, name), (_other, other)) = (relay(&home, "--max-hosts 1"), relay(&Home::new(), ""));
    let first = serve(&home, &name, "");
    let invite = first.after("\ninvite ");
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut slow = name.clone();
    slow.at.port = silent.local_addr().unwrap().port();
    for (wrong, says) in [
        (OwnRelay { secret: Secret([0; 16]), ..name.clone() }, "does not take the secret"),
        (OwnRelay { fingerprint: other.fingerprint, ..name.clone() }, "certificate is not the one"),
        (slow, "cannot be reached"),
        (name.clone(), "is full"),
    ] {
        let server = serve(&home, &wrong, "");
        assert!(home.run(&format!("rooms ws://{}", server.after("listening on "))).is_ok());
        assert!(server.after(says).contains("trying again"));
    }

    let (key, _) = invite.split_once('@').unwrap();
    for token in [key, &format!("guest-of-{key}")] {
        assert!(get(&name, "/v1/line", token).starts_with("HTTP/1.1 401"));
    }
    assert!(get(&name, "/relay", key).starts_with("HTTP/1.1 401"));
    let waiting = serve(&home, &name, "");
    waiting.after("is full");
    drop(first);
    waiting.after("\ninvite ");
}

#[test]
fn a_relay_shows_a_certificate_that_it_is_given() {
    let home = Home::new();
    let made = rcgen::generate_simple_self_signed(["relay.test".to_owned()]).unwrap();
    fs::write(home.path().join("chain"), made.cert.pem()).unwrap();
    fs::write(home.path().join("key"), made.signing_key.serialize_pem()).unwrap();
    let (_relay, name) = relay(&home, "--tls-cert chain --tls-key key");
    assert_eq!(name.fingerprint, arcade_net::tls::fingerprint(made.cert.der()));

    let host = home.open(&format!("host pong --bind 127.0.0.1:0 --relay {name}"));
    host.link();
    host.press("u");
    host.wait_for(&format!("@{}/", name.at));
    home.assert_fails("serve --bind 127.0.0.1:0 --relay 127.0.0.1:7879", 2, "not a relay's name");
    for (flags, says) in [
        ("127.0.0.1:0 --public example.org:80", "the host alone"),
        ("127.0.0.1:0 --public 0.0.0.0", "that others can reach"),
        ("[::1]:0", "give a name"),
        ("127.0.0.1:9 --lend 8-9", "own port"),
    ] {
        home.assert_fails(&format!("relay --bind {flags}"), 2, says);
    }
}

#[test]
fn guests_are_told_when_the_host_turns_the_relay_off_and_the_invite_works_again_after() {
    let [ana, bo] = [(); 2].map(|()| Home::new());
    let (_relay, name) = relay(&ana, "");
    ana.run(&format!("config set relay {name}")).unwrap();
    let host = ana.open(&format!("host --bind 127.0.0.1:0 --relay {name}"));
    let invite = host.link();
    let mut guest = bo.open(&format!("join {invite}"));
    guest.wait_for("Lobby");
    host.press("h");
    host.wait_for("▸ From anywhere");
    host.press("\r");
    let (status, why) = guest.wait_for_exit();
    assert!(status == 1 && why.contains("host"), "{why}");
    host.press("\r");
    host.wait_for("▸ Yes");
    host.press("\r");
    host.wait_for(&invite);
    eventually(|| bo.run(&format!("rooms {invite}")).map_err(|(_, why)| why));
}

#[test]
fn a_copied_key_is_named_as_the_reason() {
    let [home, clone] = [(); 2].map(|()| Home::new());
    let (_relay, name) = relay(&home, "");
    let first = serve(&home, &name, "");
    first.after("\ninvite ");
    fs::copy(home.path().join("host-key-1.json"), clone.path().join("host-key-1.json")).unwrap();
    let _second = serve(&clone, &name, "");
    assert!(first.after("another server has this one's key").contains("host-key-1.json"));
}

#[test]
fn a_relay_that_restarts_lends_each_host_its_own_ports_whoever_comes_first() {
    let [owner, ana, bo] = [(); 3].map(|()| Home::new());
    // With two keys that start alike, both would look at the same pair first.
    for (home, seed) in [(&ana, 1), (&bo, 2)] {
        let is_even = |secret: &[u8; 32]| Ed25519Keypair::from_seed(secret).public.0[1].is_multiple_of(2);
        let secret =
            (0..=255).map(|byte| std::array::from_fn(|at| if at == 0 { seed } else { byte })).find(is_even);
        let secret = String::from_iter(secret.unwrap().map(|byte| format!("{byte:02x}")));
        fs::write(home.path().join("host-key-1.json"), format!(r#"{{"version":1,"secret":"{secret}"}}"#))
            .unwrap();
    }
    let lend = format!("--lend {}", free_ports(4));
    let in_turn = |first: &Home, second: &Home| {
        let (_relay, name) = relay(&owner, &lend);
        let come = |home| {
            let server = serve(home, &name, "");
            (server.after("lent link "), server)
        };
        [first, second].map(come).map(|(link, _)| link)
    };
    let ([anas, bos], [bos_again, anas_again]) = (in_turn(&ana, &bo), in_turn(&bo, &ana));
    assert_eq!([anas_again, bos_again], [anas, bos]);
}

/// A range that is below those that the system hands out for port 0.
fn free_ports(count: u16) -> String {
    let is_free =
        |first: &u16| (*first..first + count).all(|port| TcpListener::bind(("127.0.0.1", port)).is_ok());
    let first = (20_000 + (std::process::id() % 9000) as u16..30_000).find(is_free).unwrap();
    format!("{first}-{}", first + count - 1)
}

#[test]
fn a_relay_in_the_settings_does_not_publish_a_server_on_loopback() {
    let home = Home::new();
    let (_relay, name) = relay(&home, "");
    home.run(&format!("config set relay {name}")).unwrap();
    let (kept_in, other) = (Running::start(&home, "serve --bind 127.0.0.1:0"), Home::new());
    kept_in.after("listening on ");
    let published = serve(&other, &name, "");
    published.after("lent port ");
    assert!(
        get(&name, "/metrics", "").contains("arcade_relay_hosts 1\n")
            && !home.path().join("host-key-1.json").exists()
    );
}

#[test]
fn a_relay_whose_output_is_the_journal_keeps_its_secret_to_a_file() {
    let (home, journal) = (Home::new(), NamedTempFile::new().unwrap());
    let (file, found) =
        (|| File::options().append(true).open(&journal).unwrap(), fs::metadata(&journal).unwrap());
    let mut command = home.command("relay --bind 127.0.0.1:0");
    command.env("JOURNAL_STREAM", format!("{}:{}", found.dev(), found.ino())).stdout(file()).stderr(file());
    let mut relay = Running { child: command.spawn().unwrap(), output: journal };
    relay.after("can host here");
    crate::pty::signal(relay.child.id(), "TERM");
    relay.child.wait().unwrap();
    assert!(!fs::read_to_string(&relay.output).unwrap().contains("relay://"));
    assert!(
        fs::read_to_string(home.path().join("relay/relay.txt")).unwrap().starts_with("relay at relay://")
    );
}
