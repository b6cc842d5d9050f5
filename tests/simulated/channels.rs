//! A browser's data channel: who gets one, what the server sends to whom, and that nothing waits in it.

use std::time::{Duration, Instant};

use arcade_net::webrtc::{Approach, BadSignal, Channel, End, FromPage, Identity, ToPage, Whereabouts};
use arcade_protocol::datagram::MAX_BYTES;
use arcade_protocol::{Authority, Dice, Seed};

use crate::arcade::SECOND;
use crate::webrtc::{
    FAR_AWAY, GUEST, Rig, SERVER_AT_HOME, SERVER_OUTSIDE, STUN, address, tunnel, whereabouts,
};

const NEIGHBOUR: &str = "192.168.1.11:50000";

fn direct(from: &str, dialled: &str) -> Approach {
    Approach::Direct { from: address(from).ip(), dialled: Authority::parse(dialled, 80).ok() }
}

fn told(rig: &Rig) -> Vec<String> {
    let candidate = |(_, signal): &(_, ToPage)| match signal {
        ToPage::Candidate { host, port } => Some(format!("{host}:{port}")),
        _ => None,
    };
    rig.signals.iter().filter_map(candidate).collect()
}

fn invitations(rig: &Rig) -> Vec<u64> {
    let invitations = rig.signals.iter().filter(|(_, signal)| matches!(signal, ToPage::Invitation { .. }));
    invitations.map(|(at, _)| at.as_secs()).collect()
}

fn packets_to(rig: &Rig, at: &str) -> usize {
    rig.sent_to.iter().filter(|&&to| to == address(at)).count()
}

#[test]
fn datagrams_of_every_length_pass_both_ways_in_packets_that_any_path_carries() {
    let mut rig = Rig::far_away();
    rig.offer.ufrag = "a".repeat(64);
    rig.meddle = Box::new(|packet| packet.bytes.len() <= 1200);
    rig.connect();
    let datagrams = [vec![], vec![0], vec![7; MAX_BYTES]];
    for datagram in &datagrams {
        rig.server.send(GUEST, datagram, rig.now);
        rig.browser.as_mut().unwrap().send(datagram);
        rig.run(SECOND / 60);
    }
    rig.run(SECOND);
    assert_eq!(rig.at_server, datagrams);
    assert_eq!(Vec::from_iter(rig.at_browser.into_iter().map(|(_, datagram)| datagram)), datagrams);
}

#[test]
fn a_guest_is_told_only_the_addresses_that_are_of_use_to_them() {
    let beside_the_host = "198.51.100.2:50000";
    for (approach, at, named, has_stun, wanted, asks_stun) in [
        (
            direct(NEIGHBOUR, "attic.local:7878"),
            NEIGHBOUR,
            None,
            true,
            vec![SERVER_AT_HOME, "attic.local:7878"],
            false,
        ),
        (direct(FAR_AWAY, SERVER_OUTSIDE), FAR_AWAY, None, false, vec![SERVER_OUTSIDE], false),
        (tunnel(), FAR_AWAY, Some(FAR_AWAY), true, vec![SERVER_OUTSIDE], true),
        (tunnel(), NEIGHBOUR, Some(beside_the_host), true, vec![SERVER_AT_HOME, SERVER_OUTSIDE], true),
        (
            Approach::Indirect { from: address(FAR_AWAY).ip() },
            FAR_AWAY,
            Some(beside_the_host),
            true,
            vec![SERVER_OUTSIDE],
            true,
        ),
        (direct("[fe80::1]:1", ""), NEIGHBOUR, None, true, vec![SERVER_AT_HOME], false),
    ] {
        let mut rig = Rig::new(approach, at, whereabouts(has_stun));
        rig.make_offer().unwrap();
        named.into_iter().for_each(|named| rig.name(named));
        rig.run(3 * SECOND);
        assert_eq!(told(&rig), wanted);
        assert_eq!((rig.opened.len(), packets_to(&rig, STUN)), (1, asks_stun.into()), "{wanted:?}");
        let stun = asks_stun.then(|| "stun.test:3478".into());
        assert_eq!(rig.signals[0].1, ToPage::Invitation { stun });
    }
}

#[test]
fn behind_a_link_nothing_is_offered_or_told_unless_the_host_has_agreed_to_stun() {
    let public = Whereabouts { addresses: vec![address("[2001:db8::1]:7878")], stun: None };
    let mut rig = Rig::new(tunnel(), FAR_AWAY, public.clone());
    rig.run(60 * SECOND);
    assert_eq!((rig.make_offer(), rig.server.deadline()), (Err(BadSignal::UNINVITED), None));
    assert!(rig.signals.is_empty());

    rig.server.set_whereabouts(whereabouts(true));
    rig.run(SECOND);
    rig.server.set_whereabouts(public);
    rig.connect();
    assert_eq!((rig.signals.len(), invitations(&rig), rig.sent_to), (1, vec![60], vec![]));
}

#[test]
fn an_invitation_is_good_for_one_offer_and_an_outsider_has_none() {
    let mut rig = Rig::far_away();
    let offer = FromPage::Offer(rig.offer.clone());
    assert_eq!(rig.server.take_signal(GUEST + 1, offer, rig.now), Err(BadSignal::UNINVITED));
    assert_eq!([rig.make_offer(), rig.make_offer()], [Ok(()), Err(BadSignal::UNINVITED)]);
}

#[test]
fn a_signal_that_is_too_long_or_unsound_is_refused_with_its_cause() {
    let offer = |ufrag: &str, fingerprint: &str| {
        format!(r#"{{"offer":{{"ufrag":"{ufrag}","password":"secret","fingerprint":"{fingerprint}"}}}}"#)
    };
    let fingerprint = ["aB"; 32].join(":");
    assert!(FromPage::parse(&offer("abcd", &fingerprint)).is_ok());
    for (text, cause) in [
        (format!(r#"{{"candidate":"{}"}}"#, "1".repeat(1024)), "at most 1024 bytes"),
        ("v=0".into(), "neither"),
        (offer("", &fingerprint), "credentials"),
        (offer(&"a".repeat(65), &fingerprint), "credentials"),
        (offer("abcd", &fingerprint[3..]), "credentials"),
    ] {
        assert!(FromPage::parse(&text).unwrap_err().0.contains(cause), "{text}");
    }
}

#[test]
fn a_channel_does_not_open_for_another_certificate_than_the_offer_s() {
    let mut rig = Rig::far_away();
    rig.offer.fingerprint = Identity::new().unwrap().fingerprint();
    rig.connect();
    rig.browser.iter_mut().for_each(|browser| browser.send(b"up"));
    rig.run(2 * SECOND);
    assert_eq!((rig.opened.len(), rig.at_server.len(), invitations(&rig).len()), (0, 0, 2));
}

#[test]
fn an_address_that_is_only_named_gets_a_few_checks_and_a_local_one_gets_none() {
    let server = Whereabouts {
        addresses: ["192.0.2.9:1", "[2001:db8::1]:1"].map(address).into(),
        ..whereabouts(true)
    };
    let local = "127.0.0.1 0.0.0.0 10.0.0.1 172.16.0.1 192.168.1.1 100.64.0.1 169.254.169.254 224.0.0.251 \
        255.255.255.255 192.0.2.9 198.51.100.2 [::1] [::ffff:127.0.0.1] [::ffff:10.0.0.1] [fe80::1] [fd00::1] [ff02::1] \
        [64:ff9b::a00:1] [2002:a00:1::1] [2001:db8::2]";
    let checks = |approach, named: &[String]| {
        let mut rig = Rig::new(approach, FAR_AWAY, server.clone());
        rig.meddle = Box::new(|packet| packet.peer == address(STUN));
        rig.make_offer().unwrap();
        named.iter().for_each(|named| rig.name(named));
        rig.run(60 * SECOND);
        rig.sent_to.retain(|&to| to != address(STUN));
        rig.sent_to.sort();
        rig.sent_to
    };
    let local = local.split(' ').map(|host| format!("{host}:5000")).chain(["203.0.113.9:53".into()]);
    assert_eq!(checks(tunnel(), &Vec::from_iter(local)), []);
    let many = Vec::from_iter((5000..5020).map(|port| format!("203.0.113.9:{port}")));
    assert_eq!(checks(tunnel(), &many), Vec::from_iter(many[..8].iter().flat_map(|it| [address(it); 5])));
    assert_eq!(checks(direct(NEIGHBOUR, SERVER_AT_HOME), &many), []);
}

#[test]
fn checks_from_a_forged_address_earn_it_a_few_replies_and_none_if_it_is_local() {
    for (forged, wanted) in [("203.0.113.9:5000", 12), ("127.0.0.1:5000", 0), (NEIGHBOUR, 0)] {
        let mut rig = Rig::far_away();
        let (keep, kept) = std::sync::mpsc::channel();
        rig.meddle =
            Box::new(move |packet| !packet.is_for_server || keep.send(packet.bytes.clone()).is_err());
        rig.connect();
        let check = kept.recv().unwrap();
        for _ in 0..100 {
            rig.server.take_packet(address(forged), &check, rig.now);
            rig.run(SECOND / 20);
        }
        assert_eq!(packets_to(&rig, forged), wanted, "{forged}");
    }
}

#[test]
fn a_guest_who_keeps_seeing_the_server_at_new_addresses_loses_the_channel() {
    let (mut rig, (keep, kept)) = (Rig::far_away(), std::sync::mpsc::channel());
    rig.meddle = Box::new(move |packet| {
        packet.peer == address(STUN) || (!packet.is_for_server && keep.send(packet.bytes.clone()).is_err())
    });
    rig.connect();
    let (check, identity, now) = (kept.recv().unwrap(), Identity::new().unwrap(), Instant::now());
    let ToPage::Answer(server) = rig.signals[1].1.clone() else { panic!("{:?}", rig.signals) };
    for port in 5000..5020 {
        let mut browser = Channel::new(End::Browser, &identity, &rig.offer, &server, now);
        browser.take(address(&format!("198.51.100.2:{port}")), &check, now).unwrap();
        browser.advance(now).unwrap();
        rig.server.take_packet(rig.at, &browser.packets[0].1, rig.now);
    }
    rig.run(3 * SECOND);
    assert_eq!(invitations(&rig), [0, 4]);
}

#[test]
fn a_lost_channel_is_soon_offered_again_and_one_that_never_opens_ever_more_rarely() {
    let mut rig = Rig::far_away();
    rig.connect();
    rig.run(58 * SECOND);
    rig.meddle = Box::new(|_| false);
    for _ in 0..1000 {
        rig.server.send(GUEST, b"snapshot", rig.now);
        rig.run(SECOND);
        let _ = rig.make_offer();
    }
    let times = invitations(&rig);
    assert!((70..80).contains(&times[1]), "{times:?}");
    // Each try takes 10 s. The first is left out, as its offer waits for this loop's next second.
    let rests = Vec::from_iter(times[2..].windows(2).map(|pair| pair[1] - pair[0] - 10));
    assert_eq!(rests, [8, 16, 32, 64, 128, 256, 300]);

    rig.meddle = Box::new(|_| true);
    while rig.make_offer().is_err() {
        rig.run(SECOND);
    }
    rig.run(2 * SECOND);
    assert_eq!(rig.opened.len(), 2);
    rig.server.remove(GUEST);
    rig.sent_to.clear();
    rig.run(10 * SECOND);
    assert_eq!((rig.server.deadline(), rig.sent_to), (None, vec![]));
}

/// Sends 33 snapshots of Cycles' size a second for a while. Gives how many there were, and how long each that came took.
fn stream(rig: &mut Rig, seconds: u32) -> (usize, Vec<Duration>) {
    rig.at_browser.clear();
    let count = seconds as usize * 1000 / 30;
    for _ in 0..count {
        let snapshot = [&(rig.now.as_millis() as u32).to_le_bytes()[..], &[0; 620]].concat();
        rig.server.send(GUEST, &snapshot, rig.now);
        rig.run(Duration::from_millis(30));
    }
    let sent =
        |snapshot: &[u8]| Duration::from_millis(u32::from_le_bytes(*snapshot.first_chunk().unwrap()).into());
    (count, rig.at_browser.iter().map(|(at, snapshot)| *at - sent(snapshot)).collect())
}

#[test]
fn snapshots_do_not_queue_on_a_slow_lossy_link_or_after_a_blackout() {
    let (mut rig, mut dice) = (Rig::far_away(), Dice::new(Seed([1; 32])));
    rig.delay = Duration::from_millis(125);
    rig.connect();
    let longest = rig.delay + Duration::from_millis(60);
    rig.meddle = Box::new(move |_| dice.roll(0..100) >= 2);
    let (count, took) = stream(&mut rig, 60);
    let at_once = took.iter().filter(|&&took| took <= rig.delay + Duration::from_millis(5)).count();
    assert!(at_once * 100 > count * 96 && took.iter().all(|&took| took <= longest), "{at_once} of {count}");

    for seconds in [1, 6] {
        rig.meddle = Box::new(|_| false);
        stream(&mut rig, seconds);
        rig.meddle = Box::new(|_| true);
        let (_, first) = stream(&mut rig, 2);
        let (count, then) = stream(&mut rig, 2);
        assert!(first.iter().chain(&then).all(|&took| took <= longest));
        assert!(!first.is_empty() && then.len() >= count, "{} and {} of {count}", first.len(), then.len());
    }
}
