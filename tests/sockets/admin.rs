//! `arcade admin`, against a running server.

use std::sync::Arc;

use arcade_protocol::{ClientMessage, Code, Hello, Notice, ServerMessage, Token};
use serde_json::{Value, json};

use crate::eventually;
use crate::peer::Peer;
use crate::served::Served;

const BEHIND_A_PROXY: &str = "--trusted-proxy 127.0.0.1";

fn visit(served: &Served, address: &str, token: Option<Token>) -> Result<Peer, Notice> {
    Peer::proxied(served, address)?.greet(Hello { token, ..Hello::new("ana") })
}

#[test]
fn list_shows_who_is_where() {
    let served = Served::start("");
    assert_eq!(served.run("admin list").unwrap(), "nobody is here, and nobody is banned\n");
    let [mut ana, _ming] = ["ana", "小明明"].map(|name| Peer::named(&served, name));
    let code = ana.find("pong", &[]).unwrap();
    served.run("admin mute 小明明").unwrap();
    let list = served.run("admin list").unwrap();
    assert!(list.contains("\n小明明  127.0.0.1  -       connected, muted\n"), "{list}");
    assert!(list.contains(&format!("\nana     127.0.0.1  {code}  ")), "{list}");
    let json: Value = serde_json::from_str(&served.run("admin list --json").unwrap()).unwrap();
    assert_eq!((json[0]["name"].as_str(), json[1]["muted"].as_bool()), (Some("ana"), Some(true)));
}

#[test]
fn a_mute_holds_until_it_is_lifted_and_a_kick_does_not_keep_anyone_out() {
    let served = Served::start("");
    let mut ana = Peer::named(&served, "ana");
    ana.find("pong", &[]).unwrap();
    assert_eq!(served.run("admin mute ANA").unwrap(), "muted ANA\n");
    ana.send(ClientMessage::Chat { text: "one".into() });
    assert_eq!(ana.refusal(), Code::Muted.into());
    served.run("admin unmute ana").unwrap();
    ana.send(ClientMessage::Chat { text: "two".into() });
    let heard = ana.until(|message| match message {
        ServerMessage::Chat { text, .. } => Some(text),
        _ => None,
    });
    assert_eq!(heard, "two");

    served.run("admin kick ana").unwrap();
    assert_eq!(ana.goodbye(), Code::Expelled.into());
    assert!(visit(&served, "198.51.100.1", ana.token).is_ok());
}

#[test]
fn a_ban_holds_the_player_and_their_address_through_a_crash_until_it_is_lifted() {
    let served = Served::start(BEHIND_A_PROXY);
    let mut ana = visit(&served, "198.51.100.1", None).unwrap();
    served.run("admin ban ana").unwrap();
    assert_eq!(ana.goodbye(), Code::Banned.into());
    let home = served.home.clone();
    drop(served);

    let served = Served::start_in(home, BEHIND_A_PROXY);
    assert!(served.run("admin list").unwrap().ends_with("ana   198.51.100.1  -     banned\n"));
    assert_eq!(visit(&served, "198.51.100.1", None).err(), Some(Code::Banned.into()));
    assert_eq!(visit(&served, "198.51.100.2", ana.token).err(), Some(Code::Banned.into()));
    assert_eq!(served.get_with("/rooms", &[("X-Forwarded-For", "ñ, 198.51.100.1")]).status, 403);
    assert!(visit(&served, "198.51.100.2", None).is_ok());

    served.run("admin unban ana").unwrap();
    assert!(visit(&served, "198.51.100.1", ana.token).is_ok());
    assert!(visit(&Served::start_in(served.home.clone(), BEHIND_A_PROXY), "198.51.100.1", None).is_ok());
}

#[test]
fn two_servers_in_one_home_are_told_apart_by_port_and_keep_each_others_bans() {
    let first = Served::start("");
    let second = Served::start_in(first.home.clone(), "");
    first.assert_fails("admin list", 1, "choose one with --port");
    first.assert_fails("admin list --port 1", 1, "no server of yours is on port 1");
    for (served, name) in [(&first, "ana"), (&second, "bo")] {
        let _peer = Peer::named(served, name);
        served.run(&format!("admin ban {name} --port {}", served.address.port())).unwrap();
    }
    let third = Served::start_in(first.home.clone(), "");
    let list = third.run(&format!("admin list --port {}", third.address.port())).unwrap();
    assert_eq!(list.matches("banned").count(), 2, "{list}");
    // A ban on loopback is not of the address, which is the host's own.
    Peer::named(&third, "cy").assert_is_served();
}

#[test]
fn servers_in_one_home_follow_each_others_bans_and_never_bring_a_lifted_one_back() {
    let first = Served::start(BEHIND_A_PROXY);
    let second = Served::start_in(first.home.clone(), BEHIND_A_PROXY);
    let admin = |served: &Served, what: &str| {
        served.run(&format!("admin {what} --port {}", served.address.port())).unwrap()
    };
    admin(&first, "ban 198.51.100.1");
    assert_eq!(visit(&second, "198.51.100.1", None).err(), Some(Code::Banned.into()));
    admin(&second, "unban 198.51.100.1");
    admin(&first, "ban 198.51.100.2");
    for served in [&first, &second] {
        assert_eq!(
            ["198.51.100.1", "198.51.100.2"].map(|from| visit(served, from, None).is_ok()),
            [true, false]
        );
    }
}

#[test]
fn someone_who_has_just_left_is_listed_and_can_be_banned() {
    let served = Served::start(BEHIND_A_PROXY);
    drop(visit(&served, "198.51.100.1", None));
    eventually("the list", || {
        served.run("admin list").unwrap().contains("ana   198.51.100.1  -     seen ").then_some(())
    });
    served.run("admin ban ana").unwrap();
    assert_eq!(visit(&served, "198.51.100.1", None).err(), Some(Code::Banned.into()));
}

#[test]
fn a_ban_that_cannot_be_saved_says_so_and_changes_nothing() {
    let served = Served::start(BEHIND_A_PROXY);
    let mut ana = visit(&served, "198.51.100.1", None).unwrap();
    std::fs::create_dir(served.home.path().join("bans.lock")).unwrap();
    served.assert_fails("admin ban ana", 1, "the bans are as they were");
    ana.assert_is_served();
    assert!(!served.run("admin list").unwrap().contains("banned"));
}

#[test]
fn top_shows_who_has_what() {
    let served = Served::start(BEHIND_A_PROXY);
    let mut ana = visit(&served, "198.51.100.1", None).unwrap();
    ana.find("pong", &[]).unwrap();
    let top: Value = serde_json::from_str(&served.run("admin top --json").unwrap()).unwrap();
    assert_eq!(
        ["address", "names", "rooms"].map(|key| top[0][key].clone()),
        [json!("198.51.100.1"), json!(["ana"]), json!(1)]
    );
    assert!(served.run("admin top").unwrap().contains("\n198.51.100.1  "));
}

#[test]
fn a_wrong_request_is_named() {
    let served = Served::start("");
    served.assert_fails("admin kick nobody", 1, "nobody here is called 'nobody'");
    served.assert_fails("admin unban nobody", 1, "'nobody'");
    served.assert_fails("admin kick", 2, "<NAME>");
    served.assert_fails("admin shout", 2, "possible values");
}

#[test]
fn a_home_too_deep_for_a_sockets_path_still_has_an_admin() {
    let home = tempfile::Builder::new().prefix(&"deep".repeat(40)).tempdir().unwrap();
    let mut served = Served::start_in(Arc::new(home), "");
    assert!(served.run("admin list").is_ok());
    assert!(served.stop("TERM").success());
}
