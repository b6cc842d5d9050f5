//! What one address may hold and say, however many tokens and connections it goes through.

use super::*;
use crate::fairness::{Fairness, Quota};

#[test]
fn an_address_that_makes_rooms_and_keeps_touching_them_holds_only_its_share() {
    for (rooms, share) in [(2000, 128), (100, 50)] {
        let (mut arcade, mut hoard) = (Arcade::limited(|limits| limits.rooms = rooms), Vec::new());
        for _ in 0..6 {
            let refusal = loop {
                let who = arcade.connect("hoarder");
                let made = arcade.ask(who, create("pong", ""));
                arcade.hang_up(who);
                match made {
                    Ok(()) => hoard.push(who),
                    Err(why) => break why,
                }
            };
            assert_eq!(refusal, format!("too-many-rooms limit={share}"));
            arcade.wait(20.0);
            hoard.retain(|&old| {
                let who = arcade.relaunch(old);
                let is_kept = arcade.ask(who, Join { code: arcade.view(old).code, people: 1 }).is_ok();
                arcade.hang_up(who);
                is_kept
            });
            assert_eq!(hoard.len(), share, "only those that gave way to new ones are gone");
        }
        let honest = arcade.connect_from(ELSEWHERE, "ana");
        assert_eq!(arcade.hub.inside.rooms.iter().len(), share);
        arcade.ask(honest, create("pong", "")).unwrap();
    }
}

#[test]
fn an_address_has_only_so_many_places_held_in_other_peoples_rooms() {
    let mut arcade = Arcade::limited(|limits| limits.per_address = 16);
    let ana = arcade.connect_from(ELSEWHERE, "ana");
    arcade.send(ana, create("pong", ""));
    for _ in 0..40 {
        let who = arcade.join("ghost", ana, 1);
        arcade.hang_up(who);
    }
    assert_eq!(arcade.hub.inside.people.len(), 1 + 16);
}

#[test]
fn a_room_counts_against_whoever_leads_it() {
    let mut arcade = Arcade::new();
    let ([ana], bo) = (arcade.party("pong", "", ["ana"]), arcade.connect_from(ELSEWHERE, "bo"));
    arcade.send(bo, Join { code: arcade.view(ana).code, people: 1 });
    arcade.send(ana, Leave);
    assert_eq!(
        [HOME, ELSEWHERE].map(|address| *arcade.hub.out.fairness.quotas(address.into()).rooms()),
        [0, 1]
    );
}

#[test]
fn one_address_cannot_push_the_others_rooms_off_the_lobbys_list() {
    let mut arcade = Arcade::new();
    (0..120).for_each(|_| _ = arcade.party("pong", "", ["hoarder"]));
    let [ana, bo] = ["ana", "bo"].map(|name| arcade.connect_from(ELSEWHERE, name));
    [create("maze", ""), Start { bots: true }].into_iter().for_each(|request| arcade.send(ana, request));
    arcade.send(bo, Leave);
    assert_eq!((arcade.list(bo).len(), arcade.list(bo)[99].code), (100, arcade.view(ana).code));
}

#[test]
fn a_spent_chat_rate_is_still_spent_under_a_fresh_token() {
    let mut arcade = Arcade::new();
    let first = arcade.enter("ana", Leave);
    (0..8).for_each(|_| arcade.ask(first, say("spam")).unwrap());
    arcade.hang_up(first);
    let second = arcade.enter("bo", Leave);
    assert_eq!(arcade.ask(second, say("more")), refused("chat-too-fast limit=40"));
}

#[test]
fn addresses_that_shout_with_every_connection_do_not_silence_the_lobby() {
    let mut arcade = Arcade::new();
    let crowd: Vec<_> = (0..90).map(|n| arcade.connect_from([198, 51, 100, n % 3], "shouter")).collect();
    let ana = arcade.connect("ana");
    crowd.iter().chain([&ana]).for_each(|&who| arcade.send(who, Leave));
    for _ in 0..10 {
        (0..3).for_each(|_| crowd.iter().for_each(|&who| arcade.send(who, say("spam"))));
        assert_eq!(arcade.ask(ana, say("hello")), Ok(()));
        arcade.wait(1.5);
    }
}

#[test]
fn a_day_of_matches_and_connections_leaves_a_bounded_record() {
    let (mut fairness, mut results, mut lines) = (Fairness::new(Limits::default()), 0, 0);
    for now in (0..86_400).map(Duration::from_secs).flat_map(|now| [now; 16]) {
        fairness.now = now;
        results += u32::from(fairness.quotas(HOME.into()).allow(Quota::Result));
        lines += u32::from(fairness.allow_log(HOME.into()));
    }
    assert_eq!((results, lines), (2000 + 2879, 500 + 8639));
    assert!(fairness.quotas(ELSEWHERE.into()).allow(Quota::Result) && fairness.allow_log(ELSEWHERE.into()));
}

#[test]
fn a_result_past_an_addresses_quota_is_shown_as_not_saved() {
    let mut arcade = Arcade::new();
    while arcade.hub.out.fairness.quotas(HOME.into()).allow(Quota::Result) {}
    let [ana] = arcade.party("maze", "seconds=5", ["ana"]);
    arcade.send(ana, Start { bots: true });
    arcade.until(ana, Phase::Finished);
    let unsaved = arcade_protocol::Saving::Failed(Code::ScoresUnavailable.with("cause", "too-many"));
    assert_eq!(arcade.view(ana).result.as_ref().unwrap().saving, unsaved);
    assert!(arcade.saved_match().is_none());
}
