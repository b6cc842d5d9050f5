//! The commands that print and end, and what every command does with bad input.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpListener;

use crate::home::Home;

/// Something that is not an arcade server, and gives every caller the same answer.
pub(crate) fn impostor(answer: &'static str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let _ = stream.read(&mut [0; 4096]).and_then(|_| stream.write_all(answer.as_bytes()));
        }
    });
    address
}

#[test]
fn wrong_usage_has_status_2_and_says_what_is_allowed() {
    let home = Home::new();
    for (args, says) in [
        ("play chess", "pong, maze, shooter, invaders, life"),
        ("play pong --set points=22", "allowed: 1-21"),
        ("host pong --set balls=2", "its options are points, speed, level"),
        ("play pong --set points", "like points=11"),
        ("play pong --players 3", "0..=2"),
        ("play pong --name seventeen-columns", "1 to 16 columns"),
        ("join 127.0.0.1 --set points=1", "--game"),
        ("join 127.0.0.1:99999", "1 to 65535"),
        ("watch 127.0.0.1/K7Q", "room code"),
        ("rooms http://127.0.0.1", "ws://"),
        ("config get colour", "the nearest is 'colors'"),
        ("config set volume -1", "allowed: 0-100"),
    ] {
        home.assert_fails(args, 2, says);
    }
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
}

#[test]
fn with_no_terminal_there_is_a_message_and_no_escape_code() {
    let home = Home::new();
    for args in ["", "play pong", "host --bind 127.0.0.1:0", "replay"] {
        let (status, message) = home.run(args).unwrap_err();
        assert!(status == 1 && message.contains("terminal") && !message.contains('\x1b'), "{message}");
    }
}

#[test]
fn a_port_in_use_is_reported_before_the_screen_opens() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap();
    for flags in [format!("--bind {address}"), format!("--bind 127.0.0.1:0 --ssh {address}")] {
        let home = Home::new();
        let mut host = home.open(&format!("host pong {flags}"));
        let (status, message) = host.wait_for_exit();
        assert!(
            status == 1 && message.contains(&format!("port {} is already in use", address.port())),
            "{message}"
        );
        assert!(!host.output().contains('\x1b'));
    }
}

#[test]
fn rooms_and_scores_ask_over_tls_or_plain_text_with_the_password() {
    let home = Home::new();
    let server = home.serve("--password sésamo");
    for address in [server.invite.clone(), server.address.clone(), format!("ws://{}", server.address)] {
        assert_eq!(home.run(&format!("rooms {address} --json --password sésamo")).unwrap(), "[]\n");
    }
    home.assert_fails(&format!("scores {} --password open", server.address), 1, "password");
    home.assert_fails(&format!("rooms {}", server.address), 1, "password");

    let mut asked = home.open(&format!("scores {}", server.address));
    asked.wait_for("Password:");
    asked.press("sésamo\r");
    let (status, printed) = asked.wait_for_exit();
    assert!(status == 0 && printed.ends_with("no match has been finished yet"), "{printed}");
}

#[test]
fn a_changed_certificate_is_refused_until_a_new_invite_vouches_for_it() {
    let (visitor, [old_home, new_home]) = (Home::new(), [Home::new(), Home::new()]);
    let old = old_home.serve("");
    let (address, old_invite) = (old.address.clone(), old.invite.clone());
    visitor.run(&format!("rooms {address}")).unwrap();
    visitor.assert_fails(&format!("rooms wss://{address}"), 1, "is not trusted");
    drop(old);

    let new = new_home.serve(&format!("--bind {address}"));
    visitor.assert_fails(&format!("rooms {address}"), 1, "has changed since your last visit");
    visitor.assert_fails(&format!("rooms {old_invite}"), 1, "not the one in the invite");
    visitor.run(&format!("rooms {}", new.invite)).unwrap();
    visitor.run(&format!("rooms {address}")).unwrap();
}

#[test]
fn a_publicly_valid_certificate_needs_no_pin_and_may_be_renewed() {
    let home = Home::new();
    let mut authority = rcgen::CertificateParams::default();
    authority.is_ca = rcgen::IsCa::Ca(rcgen::BasicConstraints::Unconstrained);
    let authority =
        rcgen::CertifiedIssuer::self_signed(authority, rcgen::KeyPair::generate().unwrap()).unwrap();
    fs::write(home.path().join("authority.pem"), authority.pem()).unwrap();

    let mut address = "127.0.0.1:0".to_owned();
    for (name, is_valid) in [("127.0.0.1", true), ("127.0.0.1", true), ("other.invalid", false)] {
        let key = rcgen::KeyPair::generate().unwrap();
        let leaf =
            rcgen::CertificateParams::new([name.to_owned()]).unwrap().signed_by(&key, &authority).unwrap();
        fs::write(home.path().join("leaf.pem"), leaf.pem() + &key.serialize_pem()).unwrap();
        let server = home.serve(&format!("--bind {address} --tls-cert leaf.pem --tls-key leaf.pem"));
        address.clone_from(&server.address);
        for scheme in ["", "wss://"] {
            let mut rooms = home.command(&format!("rooms {scheme}{address}"));
            let output = rooms.env("SSL_CERT_FILE", "authority.pem").output().unwrap();
            assert_eq!(output.status.success(), is_valid, "{scheme}{name}: {output:?}");
        }
    }
}

#[test]
fn what_is_not_an_arcade_server_is_called_so() {
    let (home, web) = (Home::new(), impostor("HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n"));
    home.assert_fails(&format!("rooms {web}"), 1, "does not speak TLS");
    home.assert_fails(&format!("rooms ws://{web}"), 1, "is a web server");
    home.assert_fails(&format!("rooms ws://{}", impostor("SSH-2.0-other\r\n")), 1, "not an arcade server");
    let page = impostor("HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nhi");
    home.assert_fails(&format!("scores ws://{page}"), 1, "not an arcade server");
}

#[test]
fn config_changes_one_setting_and_keeps_the_rest_of_the_file() {
    let home = Home::new();
    let file = home.run("config path").unwrap().trim_end().to_owned();
    fs::write(&file, "# mine\nvolume = 10 # quiet\n").unwrap();
    home.run("config set Volume 20").unwrap();
    assert_eq!(home.run("config get volume").unwrap(), "20\n");
    assert_eq!(fs::read_to_string(&file).unwrap(), "# mine\nvolume = 20 # quiet\n");

    let swap = home.command("config set keys.player1.up s").output().unwrap();
    assert_eq!(swap.stderr, b"arcade: keys.player1.down had that key, and is now w\n");
    assert_eq!(home.run("config get keys.player1.down").unwrap(), "w\n");

    fs::write(&file, "volume = 10\nmusic = [\n").unwrap();
    home.assert_fails("config set volume 30", 1, "line 2");
    let read = home.command("config get volume").output().unwrap();
    assert!(read.stdout == b"10\n" && String::from_utf8(read.stderr).unwrap().contains("line 2"));
}

#[test]
fn a_host_whose_home_cannot_be_written_is_told_what_to_do() {
    let home = Home::new();
    // Unlike a folder's permissions, a file in its way stops root too.
    fs::write(home.path().join("file"), "").unwrap();
    let mut host = home.command("host --bind 127.0.0.1:0");
    let said = host.env("ARCADE_HOME", home.path().join("file/home")).output().unwrap().stderr;
    let said = String::from_utf8(said).unwrap();
    assert!(said.contains("tls.pem") && said.contains("set ARCADE_HOME"), "{said}");
}

#[test]
fn warnings_under_a_screen_are_kept_in_a_log_file() {
    let home = Home::new();
    fs::write(home.path().join("arcade.db"), "not a database").unwrap();
    let mut terminal = home.open("host pong --bind 127.0.0.1:0");
    terminal.link();
    terminal.press(crate::pty::CTRL_C);
    terminal.wait_for_exit();
    let log = fs::read_to_string(home.path().join("arcade.log")).unwrap();
    assert!(log.contains("WARN scores are not being saved") && log.lines().count() == 1, "{log}");
}

#[test]
fn a_profile_that_is_cut_off_is_named_on_the_screen() {
    let home = Home::new();
    fs::create_dir(home.path().join("profiles")).unwrap();
    fs::write(home.path().join("profiles/player-1.json"), "{\"version\": 1, \"tok").unwrap();
    home.open("play pong").wait_for("Servers may take you for a new player");
}
