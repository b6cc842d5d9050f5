//! Who gets in to a host, and where secrets go.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::json;

use crate::home::{Home, get};
use crate::script::Script;

fn bearer(secret: &str) -> String {
    format!("Authorization: Bearer {secret}\r\n")
}

#[test]
fn a_hosts_routes_and_game_take_the_code_and_its_own_commands_need_none() {
    let (home, neighbour) = (Home::new(), Home::new());
    let host = home.host("pong");
    for (route, inside) in [("/rooms", "hana"), ("/scores", "ratings"), ("/metrics", "arcade_rooms")] {
        for wrong in [String::new(), bearer("AAAAAA")] {
            let answer = get(&host.address, route, &wrong);
            assert!(answer.contains("invite-needed") && !answer.contains(inside), "{answer}");
        }
        assert!(get(&host.address, route, &bearer(&host.code.to_lowercase())).contains(inside));
    }
    neighbour.assert_fails(&format!("rooms {}", host.address), 1, "Ask the host for their invite");
    assert!(neighbour.run(&format!("rooms {}", host.invite)).unwrap().contains("hana"));
    assert!(home.run(&format!("rooms {}", host.address)).unwrap().contains("hana"));
    home.open(&format!("watch {}", host.address)).wait_for(&host.code);

    let mut script = Script::greet(&host.address, json!({"name": "hana"}));
    assert_eq!(script.next("welcome")["name"], "hana");
    script.send(json!("scores"));
    assert_eq!(script.next("refused")["code"], "invite-needed");
    script.send(json!({"join": {"code": host.code}}));
    assert_eq!(script.next("room")["seats"][1]["name"], "hana-2");
}

#[test]
fn an_open_host_needs_no_code() {
    let home = Home::new();
    let host = home.host("pong --open");
    assert!(get(&host.address, "/rooms", "").contains("hana"));
    Home::new().open(&format!("join {} --game pong", host.address)).wait_for("first to");
}

#[test]
fn a_neighbour_knocks_once_and_last_weeks_invite_leads_to_tonights_room() {
    let (home, neighbour) = (Home::new(), Home::new());
    let host = home.host("maze");
    let mut bo = neighbour.open(&format!("join {} --name bo", host.address));
    assert!(!bo.wait_for("You have knocked").contains("hana"));
    host.terminal.wait_for("bo (127.0.0.1) is knocking");
    host.terminal.press("y");
    bo.wait_for(&host.code);
    bo.press("q");
    bo.wait_for_exit();

    let (old_invite, port) = (host.invite.clone(), host.stop());
    let host = home.host(&format!("bombs {port}"));
    neighbour.open(&format!("join {} --name bo", host.address)).wait_for(&host.code);
    Home::new().open(&format!("join {old_invite} --name cy")).wait_for("Bombs");
}

#[test]
fn the_hosts_room_has_the_same_code_on_another_evening() {
    let home = Home::new();
    let first = home.host("pong");
    let (invite, port) = (first.invite.clone(), first.stop());
    assert_eq!(home.host(&format!("maze {port}")).invite, invite);
}

#[test]
fn a_password_and_an_ssh_door_from_the_menu_are_there_after_a_restart() {
    let home = Home::new();
    let host = home.host("pong");
    host.terminal.press("h");
    host.terminal.choose("SSH door");
    host.terminal.choose("Password");
    host.terminal.wait_for("A password for this server");
    host.terminal.press("sesame");
    host.terminal.wait_for("••••••");
    host.terminal.press("\r");
    crate::eventually(|| {
        get(&host.address, "/rooms", "").find("password-needed").ok_or("no password yet".into())
    });
    host.stop();

    let host = home.host("pong");
    assert_eq!(
        Script::greet(&host.address, json!({"name": "bo"})).next("goodbye")["code"],
        "password-needed"
    );
    host.terminal.press("u");
    host.terminal.wait_for("ssh -t -p ");
    assert!(get(&host.address, "/rooms", &bearer("sesame")).contains("invite-needed"));
    assert!(Home::new().run(&format!("rooms {} --password sesame", host.invite)).unwrap().contains("hana"));
}

#[test]
fn another_server_at_the_same_address_gets_neither_the_token_nor_the_password() {
    let [first, second, ana] = [(); 3].map(|()| Home::new());
    let server = first.serve("--password sesame");
    let (address, join) =
        (server.address.clone(), format!("join http://{} --name ana --password sesame", server.address));
    let mut client = ana.open(&join);
    client.wait_for("Lobby");
    drop(server);
    // It has the same password, so the client would be let in if it sent that.
    let _other = second.serve(&format!("--bind {address} --password sesame"));
    let (status, text) = client.wait_for_exit();
    assert!(status == 1 && text.contains("Another server has taken this address"), "{text}");
    assert!(second.run("admin list").unwrap().starts_with("nobody is here"));

    let client = ana.open(&join);
    client.wait_for("This is another server than last time");
    // That is said on connecting, a round trip before the question.
    client.wait_for("has a password");
    client.press("sesame");
    client.wait_for("••••••");
    client.press("\r");
    client.wait_for("Lobby");
    let tokens = crate::eventually(|| {
        let profile: serde_json::Value =
            serde_json::from_slice(&fs::read(ana.path().join("profiles/player-1.json")).unwrap()).unwrap();
        let tokens = Vec::from_iter(profile["tokens"].as_object().unwrap().values().cloned());
        <[_; 2]>::try_from(tokens).map_err(|_| profile.to_string())
    });
    assert_ne!(tokens[0], tokens[1]);
}

#[test]
fn a_home_is_for_its_owner_alone_whatever_the_mask_and_whatever_was_there() {
    let (home, relay) = (Home::new(), format!("relay://{0}@example.org:7879/{0}", "a".repeat(26)));
    let mode = |name: &str| fs::metadata(home.path().join(name)).unwrap().permissions().mode() & 0o777;
    let run_masked = |folder: &str, args: &str| {
        let script = format!("umask 022; exec '{}' {args}", home.command("").get_program().display());
        let mut shell = Command::new("sh");
        shell.args(["-c", &script]).env("ARCADE_HOME", home.path().join(folder)).output().unwrap().status
    };
    fs::create_dir(home.path().join("old")).unwrap();
    for (name, mode) in [("old/config.toml", 0o644), ("old/arcade.db", 0o644), ("old", 0o755)] {
        let _ = fs::write(home.path().join(name), "");
        fs::set_permissions(home.path().join(name), Permissions::from_mode(mode)).unwrap();
    }
    for folder in ["old", "new"] {
        assert!(run_masked(folder, &format!("config set relay {relay}")).success());
        assert!(run_masked(folder, "serve --bind 127.0.0.1:0 --no-relay --tethered").success());
        assert_eq!(
            ["", "/config.toml", "/arcade.db"].map(|name| mode(&format!("{folder}{name}"))),
            [0o700, 0o600, 0o600]
        );
    }
}
