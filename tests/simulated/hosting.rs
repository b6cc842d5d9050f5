//! The host's doors, the invite, and the list of servers nearby, with the test as the driver.

use std::sync::Arc;

use arcade_client::{
    Address, DoorReport, Doors, Effect, Event, Files, Goal, HostsRelay, Nearby, OpenSsh, Password, Place,
    Seclusion, Web,
};
use arcade_protocol::Authority;
use arcade_protocol::relay::{HostKey, LentPorts, Loan, Relay, RelayFault, RelayState};
use arcade_protocol::tunnel::{Service, Stage, TunnelFault, TunnelState};
use tempfile::TempDir;

use crate::arcade::{Arcade, launch, play};
use crate::wire::Route;

const LANGUAGES: [&str; 4] = ["en", "es", "ca", "pt"];
const SRV_US: &str = "https://qp556ma755ktlag5b2xyt334ae.srv.us/";
const CLOUDFLARE: &str = "https://seasonal-deck-organisms-complimentary.trycloudflare.com/";

fn start(goal: Goal, settings: &str) -> (Arcade, TempDir) {
    let (mut arcade, home, mut launch) =
        (Arcade::new(1), tempfile::tempdir().unwrap(), launch(goal, settings));
    launch.storage = Some(Arc::new(Files::new(home.path().into(), home.path().into())));
    arcade.add(launch, Route::default());
    report(&mut arcade, |_| {});
    (arcade, home)
}

fn waiting_room(settings: &str) -> (Arcade, TempDir) {
    start(play(Place::Host, "pong", "", 1), settings)
}

fn asked_for(arcade: &Arcade) -> Option<Doors> {
    let doors =
        |effect: &Effect| if let Effect::SetDoors(doors) = effect { Some(doors.clone()) } else { None };
    arcade.clients[0].effects.iter().rev().find_map(doors)
}

fn report(arcade: &mut Arcade, fill: impl FnOnce(&mut DoorReport)) {
    let (doors, addresses) = (asked_for(arcade).unwrap_or_default(), vec!["192.168.1.7".parse().unwrap()]);
    let mut report = DoorReport { doors, addresses, web: Some(Web::Http), ..DoorReport::default() };
    fill(&mut report);
    arcade.event(0, Event::Doors(Box::new(report)));
}

fn reach(arcade: &mut Arcade, stage: Stage) {
    report(arcade, |report| report.tunnel.trying = Some((Service::SrvUs, stage)));
}

fn own_relay() -> RelayState {
    let lent = Loan { ports: LentPorts { game: 7902, ssh: 7903 }, link_host: "192.0.2.1".into() };
    let at = Authority { host: "relay.dev".into(), port: 7879 };
    RelayState::Ready { key: HostKey::start_of(&[3; 32]), at, lent: Some(lent), is_throttled: false }
}

fn in_room(arcade: &Arcade, start: &str) -> String {
    format!("{start}{}", arcade.clients[0].room.as_ref().unwrap().code)
}

fn copied(arcade: &mut Arcade) -> Vec<String> {
    arcade.look(0);
    let decode = |rest: &str| data_encoding::BASE64.decode(rest.split('\x1b').next().unwrap().as_bytes());
    let written = arcade.clients[0].written.split("\x1b]52;c;").skip(1);
    written.map(|rest| String::from_utf8(decode(rest).unwrap()).unwrap()).collect()
}

fn remembered(home: &TempDir) -> String {
    std::fs::read_to_string(home.path().join("config.toml")).unwrap_or_default()
}

fn qr_corners(arcade: &mut Arcade) -> usize {
    arcade.text(0).matches("█ ▄▄▄▄▄ █").count()
}

#[test]
fn strangers_services_are_used_only_after_a_yes_and_the_answer_can_be_remembered() {
    for (keys, is_yes, kept) in [
        ("enter", true, ""),
        ("down enter", true, "always,srv.us"),
        ("a", true, "always,srv.us"),
        ("up up enter", false, ""),
        ("up enter", false, "never"),
        ("esc", false, ""),
    ] {
        let (mut arcade, home) = waiting_room("");
        arcade.assert_shows(0, "I invite friends anywhere");
        arcade.press(0, "i");
        ["srv.us", "can read and change", "n0", "IP address"]
            .into_iter()
            .for_each(|it| arcade.assert_shows(0, it));
        assert_eq!(asked_for(&arcade), None);
        arcade.press(0, keys);
        let opened = asked_for(&arcade).map(|doors| (doors.relay, doors.tunnel.0));
        assert_eq!(opened, is_yes.then_some((Some(Relay::Public), vec![Service::SrvUs])), "{keys}");
        assert_eq!(remembered(&home).split('"').nth(1).unwrap_or_default(), kept);
        assert_eq!(arcade.text(0).contains("I invite friends anywhere"), !is_yes && kept != "never");
    }
}

#[test]
fn a_yes_is_to_those_that_were_named_and_an_old_one_to_the_relays_is_to_no_tunnel() {
    for language in LANGUAGES {
        let (mut arcade, _home) = waiting_room(&format!("language={language} internet=always"));
        report(&mut arcade, |report| report.has_cloudflared = true);
        arcade.press(0, "i");
        arcade.assert_shows(0, "Cloudflare");
        assert!(asked_for(&arcade).is_none() && !arcade.text(0).contains(['…', '{']));
        arcade.press(0, "enter");
        assert_eq!(asked_for(&arcade).unwrap().tunnel.0, [Service::Cloudflare, Service::SrvUs]);
    }
    let (mut arcade, home) = waiting_room("internet=always,srv.us");
    report(&mut arcade, |report| report.has_cloudflared = true);
    arcade.press(0, "i");
    assert_eq!(asked_for(&arcade).unwrap().tunnel.0, [Service::SrvUs]);
    arcade.press(0, "h enter");
    assert_eq!(asked_for(&arcade), Some(Doors::default()));
    assert!(remembered(&home).contains(r#"internet = "ask""#));
}

#[test]
fn someone_with_a_relay_of_their_own_is_offered_that_first() {
    let relay = format!("relay://{0}@example.org:7879/{0}", "a".repeat(26));
    let (mut arcade, _home) = waiting_room(&format!("relay={relay}"));
    arcade.press(0, "i");
    assert!(arcade.text(0).contains("example.org") && !arcade.text(0).contains("srv.us"));
    arcade.press(0, "enter");
    let own = Doors { relay: Some(Relay::Own(relay.parse().unwrap())), ..Doors::default() };
    assert_eq!(asked_for(&arcade), Some(own));
}

#[test]
fn three_keys_put_the_link_on_the_clipboard_but_only_once_it_works() {
    let (mut arcade, _home) = waiting_room("");
    arcade.press(0, "i enter l");
    for (stage, step) in [(Stage::Contacting, "1 of 4: contacting srv.us"), (Stage::Checking, "4 of 4")] {
        reach(&mut arcade, stage);
        arcade.assert_shows(0, step);
        assert!(!arcade.text(0).contains("http") && copied(&mut arcade).is_empty());
    }
    reach(&mut arcade, Stage::Open(SRV_US.into()));
    assert_eq!(copied(&mut arcade), [in_room(&arcade, SRV_US)]);
    arcade.assert_shows(0, "Copied. From anywhere.");

    reach(&mut arcade, Stage::Open(CLOUDFLARE.into()));
    ["The link has changed", CLOUDFLARE].into_iter().for_each(|it| arcade.assert_shows(0, it));
    arcade.press(0, "l");
    assert_eq!(copied(&mut arcade).last(), Some(&in_room(&arcade, CLOUDFLARE)));
}

#[test]
fn the_one_link_says_who_can_use_it_and_fits_beside_its_code_in_every_language() {
    let open =
        |link: &str| TunnelState { trying: Some((Service::SrvUs, Stage::Open(link.into()))), faults: vec![] };
    for language in LANGUAGES {
        for (tunnel, relay, link, who) in [
            (None, None, "http://192.168.1.7:7878/", "Friends on this network"),
            (None, Some(own_relay()), "http://192.0.2.1:7902/", "Friends anywhere"),
            (Some(open(SRV_US)), Some(own_relay()), SRV_US, "Friends anywhere"),
            (Some(open(CLOUDFLARE)), None, CLOUDFLARE, "Friends anywhere"),
        ] {
            let (mut arcade, _home) = waiting_room(&format!("language={language}"));
            report(&mut arcade, |it| {
                (it.tunnel, it.relay) = (tunnel.unwrap_or_default(), relay.unwrap_or_default())
            });
            let text = arcade.text(0);
            assert!(text.contains(&in_room(&arcade, link)) && text.matches("://").count() == 1, "{text}");
            assert!(language != "en" || text.contains(who), "{text}");
            assert!(qr_corners(&mut arcade) == 3 && !text.contains('…'), "{text}");
        }
    }
}

#[test]
fn z_shows_the_code_of_a_link_that_is_too_long_to_have_it_beside_the_players() {
    let (mut arcade, _home) = waiting_room("");
    let long = format!("https://{}.example/{}", "a".repeat(50), "b".repeat(20));
    report(&mut arcade, |report| report.public_url = Address::of_page(&long).ok());
    arcade.assert_shows(0, "Z QR");
    assert_eq!(qr_corners(&mut arcade), 0);
    arcade.press(0, "z");
    assert_eq!(qr_corners(&mut arcade), 3);
}

#[test]
fn with_only_the_public_relays_the_one_thing_to_send_is_a_line_that_fits() {
    let (key, at) = (HostKey::Whole([3; 32]), Authority { host: "usw".into(), port: 7879 });
    let (mut arcade, _home) = waiting_room("");
    report(&mut arcade, |report| {
        report.relay = RelayState::Ready { key, at, lent: None, is_throttled: true }
    });
    let line = in_room(&arcade, &format!("arcade join {key}@usw/"));
    [&line, "if they have arcade", "slowed you down"].into_iter().for_each(|it| arcade.assert_shows(0, it));
    arcade.press(0, "l");
    assert_eq!(copied(&mut arcade), [line]);
}

#[test]
fn the_other_ways_are_labelled_and_each_can_be_copied() {
    let (mut arcade, _home) = waiting_room("");
    let ssh_door = Some(OpenSsh { address: "[::]:2222".parse().unwrap(), fingerprint: "SHA256:abc".into() });
    report(&mut arcade, |report| (report.relay, report.ssh_door) = (own_relay(), ssh_door));
    assert!(!arcade.text(0).contains("ssh"));
    arcade.press(0, "u");
    let ssh = in_room(&arcade, "ssh -t -p 7903 NAME@relay.dev ");
    for text in
        ["From anywhere, by ssh", &ssh, "host key is SHA256:abc", "On this network, with arcade installed"]
    {
        arcade.assert_shows(0, text);
    }
    arcade.press(0, "down down enter");
    assert_eq!(copied(&mut arcade), [ssh.as_str()]);
    arcade.press(0, "w w s s l");
    assert_eq!(copied(&mut arcade), [ssh]);

    let addresses = Vec::from_iter((1..10).map(|last| format!("10.0.0.{last}").parse().unwrap()));
    report(&mut arcade, |report| report.addresses = addresses);
    arcade.press(0, &["down"; 12].join(" "));
    arcade.assert_shows(0, "http://10.0.0.8:7878/");
}

#[test]
fn each_failure_reads_differently_above_the_link_for_the_lan() {
    use TunnelFault::*;
    let detail = || "detail".to_owned();
    let plain = [Missing, UnknownName, Slow, RateLimited, ForwardRefused, NoLink, Lost];
    let faults =
        plain.into_iter().chain([Down, HostKeyChanged, LoginRefused, DeadLink, Local].map(|it| it(detail())));
    for language in LANGUAGES {
        let ((mut arcade, _home), mut seen) = (waiting_room(&format!("language={language}")), Vec::new());
        arcade.press(0, "i enter");
        for fault in faults.clone() {
            report(&mut arcade, |report| {
                (report.tunnel.faults, report.relay) =
                    (vec![(Service::SrvUs, fault)], RelayState::Failed(RelayFault::Unreachable))
            });
            let text = arcade.text(0);
            assert!(text.contains("http://192.168.1.7:7878/") && text.contains("srv.us"), "{text}");
            assert!(language != "en" || text.contains("The relay cannot be reached. Trying again."));
            assert!(!seen.contains(&text) && !text.contains('{'), "{text}");
            seen.push(text);
        }
    }
}

#[test]
fn a_relay_that_fails_leaves_a_working_link_its_code_and_has_its_cause_in_the_list() {
    let (mut arcade, _home) = waiting_room("");
    report(&mut arcade, |report| {
        report.tunnel.trying = Some((Service::SrvUs, Stage::Open(SRV_US.into())));
        report.relay = RelayState::Failed(RelayFault::Tls("expired".into()));
    });
    arcade.assert_shows(0, "U says why");
    assert_eq!(qr_corners(&mut arcade), 3);
    arcade.press(0, "u");
    arcade.assert_shows(0, "could not be secured (expired)");
}

#[test]
fn an_address_that_no_friend_can_reach_is_said_to_be_one_until_there_is_a_link() {
    let (mut arcade, _home) = waiting_room("");
    report(&mut arcade, |report| report.seclusion = Some(Seclusion::Container));
    arcade.assert_shows(0, "container's own address. Press I or use --public-url");
    report(&mut arcade, |report| {
        (report.seclusion, report.relay) = (Some(Seclusion::Container), own_relay())
    });
    assert!(!arcade.text(0).contains("container"));
}

#[test]
fn each_door_can_be_chosen_before_hosting_and_a_mistyped_relay_is_kept_to_be_corrected() {
    let (mut arcade, home) = start(Goal::Title, "");
    let relay = format!("relay://{0}@example.org:7879/{0}", "a".repeat(26));
    arcade.press(0, "down enter");
    arcade.assert_shows(0, "Who can join");
    arcade.press(0, "right enter enter down down enter");
    arcade.paste(0, &relay[..relay.len() - 1]);
    arcade.press(0, "enter");
    arcade.assert_shows(0, "not a relay's whole name");
    arcade.press(0, "a enter down enter down enter down enter");
    arcade.paste(0, "sesame");
    arcade.press(0, "enter");
    let (relay, password) = (Some(Relay::Own(relay.parse().unwrap())), Some(Password("sesame".into())));
    let all = Doors { relay, is_announced: true, has_ssh: true, password, ..Doors::default() };
    assert_eq!(asked_for(&arcade), Some(all));
    assert!(remembered(&home).contains("relay://aaaa") && !remembered(&home).contains("sesame"));
    assert!(!arcade.text(0).contains("aaaa") && !arcade.text(0).contains("sesame"));
}

#[test]
fn a_guest_is_asked_before_a_link_leads_them_to_the_public_relays() {
    let (mut arcade, _home) = start(play(crate::arcade::server(), "pong", "", 1), "");
    arcade.clients[0].hosts_relay = HostsRelay::NeedsConsent;
    arcade.event(0, Event::Disconnected);
    arcade.run(crate::arcade::SECOND);
    arcade.assert_shows(0, "I play directly");
    let is_allowed = |arcade: &Arcade| arcade.clients[0].effects.contains(&Effect::AllowPublicRelays);
    arcade.press(0, "i");
    arcade.assert_shows(0, "n0 would see");
    assert!(!is_allowed(&arcade));
    let room = in_room(&arcade, "");
    arcade.clients[0].hosts_relay = HostsRelay::Tried;
    arcade.press(0, "y");
    arcade.run(crate::arcade::SECOND);
    assert!(
        is_allowed(&arcade) && arcade.text(0).contains(&room) && !arcade.text(0).contains("play directly")
    );
}

#[test]
fn a_guest_on_another_s_server_has_no_doors_to_open() {
    let (mut arcade, _home) = start(play(crate::arcade::server(), "pong", "", 1), "internet=always");
    arcade.press(0, "i h enter");
    assert_eq!(asked_for(&arcade), None);
}

#[test]
fn the_lan_is_asked_only_while_the_list_is_shown_and_the_choice_follows_its_server() {
    let (mut arcade, _home) = start(Goal::Title, "");
    let looks = |arcade: &Arcade| {
        let look = |effect: &Effect| if let Effect::LookNearby(looks) = effect { Some(*looks) } else { None };
        Vec::from_iter(arcade.clients[0].effects.iter().filter_map(look))
    };
    let list = |names: &[&str]| {
        let server =
            |name: &&str| Nearby { name: name.parse().unwrap(), address: name.parse::<Address>().unwrap() };
        Event::Nearby(names.iter().map(server).collect())
    };
    arcade.press(0, "down down");
    assert!(looks(&arcade).is_empty());
    arcade.press(0, "enter");
    arcade.event(0, list(&["bo", "cy"]));
    arcade.press(0, "down");
    arcade.event(0, list(&["ana", "bo", "cy"]));
    arcade.assert_shows(0, "▸ cy");
    arcade.press(0, "enter");
    arcade.assert_shows(0, "arcade join cy:7878");
    assert_eq!(looks(&arcade), [true, false]);
}
