use std::collections::BTreeMap;

use serde_json::Value;

use super::*;
use crate::store::errand::{Answer, KeptRoom, Memory};

/// One in a cup, and one in a tournament.
const FORMAT_2: &str = include_str!("rooms-format-2.jsonl");

/// Each room's state, by its code.
type Disk = BTreeMap<String, String>;

fn start_on(disk: &Disk) -> Arcade {
    let mut arcade = Arcade::with_games(&Config::default(), ALL, 2 + disk.len() as u64);
    let room = |(code, state): (&String, &String)| KeptRoom {
        code: code.clone(),
        needs_invite: None,
        state: state.clone(),
    };
    let rooms = (0..).zip(disk.iter().map(room)).collect();
    arcade.hub.take_up(arcade.now, Memory { rooms, first_key: 100, ..Memory::default() });
    arcade
}

/// What a store would hold if the server were killed in a second from now.
fn disk_of(arcade: &mut Arcade) -> Disk {
    let mut rows = BTreeMap::new();
    for _ in 0..4 {
        while let Some(errand) = arcade.hub.poll_errand() {
            let Errand::Keep(changes) = errand else { continue };
            rows.extend(changes.rooms);
            arcade.hub.take_answer(arcade.now, Answer::Kept(Vec::new()));
        }
        arcade.wait(0.25);
    }
    rows.into_values().flatten().map(|room| (room.code, room.state)).collect()
}

fn come_back(after: &mut Arcade, (name, token): (&str, Token), code: RoomCode) -> LinkId {
    let link = after.greet(Format::Binary, HOME, Hello { token: Some(token), ..Hello::new(name) });
    after.ask(link, Join { code, people: 1 }).unwrap();
    link
}

fn restart<const N: usize>(before: &mut Arcade, people: [LinkId; N]) -> (Arcade, [LinkId; N]) {
    let (mut after, code) = (start_on(&disk_of(before)), before.view(people[0]).code);
    after.wait(45.0);
    let people = people.map(|who| come_back(&mut after, (before.name(who), before.token(who)), code));
    (after, people)
}

#[test]
fn a_cup_goes_on_after_a_crash_and_only_the_round_under_way_is_played_again() {
    let mut before = start_on(&Disk::new());
    let people @ [ana, ..] = before.begin_cup(3, ["ana", "bo", "cy"]);
    before.until_stage(ana, CupStage::Standings);
    before.until_stage(ana, CupStage::Round);
    before.wait(5.0);
    let (mut after, [back, ..]) = restart(&mut before, people);
    after.until_stage(back, CupStage::Round);
    assert_eq!(
        (after.cup_points(back), &after.cup(back).played),
        (before.cup_points(ana), &before.cup(ana).played)
    );
    assert_eq!((&after.view(back).game, after.seats(back)), (&before.view(ana).game, before.seats(ana)));
    assert_eq!((after.leader(back), after.view(back).phase), ("ana", Phase::Countdown));
    after.until_stage(back, CupStage::Podium);
    assert_eq!(after.cup(back).played.len(), 3);
}

#[test]
fn a_tournament_and_the_evenings_points_outlive_a_crash() {
    let mut before = start_on(&Disk::new());
    let people @ [ana, ..] = before.party("pong", "points=1", ["ana", "bo", "cy"]);
    before.send(ana, Private { private: true });
    before.send(ana, Tournament { on: true });
    before.send(ana, Start { bots: false });
    let seated =
        |seat: usize| *people.iter().find(|&&who| before.name(who) == before.seats(ana)[seat]).unwrap();
    before.win(seated(0), seated(1));
    let (after, [back, ..]) = restart(&mut before, people);
    let lasting = |view: &RoomView| RoomView { result: None, phase: Phase::Waiting, ..view.clone() };
    assert_eq!(lasting(after.view(back)), lasting(before.view(ana)));
    assert_eq!(after.agenda(back).fixtures.len(), 2);
}

#[test]
fn a_crash_costs_nobody_a_rated_match_and_a_host_who_repeats_the_command_is_back_in_the_room() {
    let mut before = start_on(&Disk::new());
    let [ana, bo] = ["ana", "bo"].map(|name| before.enter(name, find("maze", "seats=2 seconds=5")));
    before.until(ana, Phase::Finished);
    before.send(ana, choose("pong", ""));
    [ana, bo].into_iter().for_each(|who| before.send(who, Ready { ready: true }));
    before.until(ana, Phase::Playing);
    let (mut after, code) = (start_on(&disk_of(&mut before)), before.view(ana).code);
    let host =
        after.greet(Format::Binary, HOME, Hello { token: Some(before.token(ana)), ..Hello::new("ana") });
    after.send(host, find("maze", ""));
    after.wait(100.0);
    assert_eq!((after.room(host), after.view(host).phase), (Some(code), Phase::Waiting));
    come_back(&mut after, ("bo", before.token(bo)), code);
    assert_eq!((after.seats(host), after.view(host).phase), (vec!["ana", "bo"], Phase::Countdown));
}

#[test]
fn a_host_who_names_another_game_gets_it_and_a_guest_is_not_left_alone_in_the_old_room() {
    let mut before = start_on(&Disk::new());
    let people = before.duel();
    let mut after = start_on(&disk_of(&mut before));
    let [ana, bo] = people.map(|who| {
        after.greet(
            Format::Binary,
            HOME,
            Hello { token: Some(before.token(who)), ..Hello::new(before.name(who)) },
        )
    });
    after.send(ana, find("maze", ""));
    assert_eq!(after.view(ana).game, "maze");
    after.send(ana, Leave);
    after.send(ana, find("pong", "points=3"));
    after.send(bo, find("pong", ""));
    assert_eq!((after.room(bo), after.seats(bo)), (after.room(ana), vec!["ana", "bo"]));
}

#[test]
fn a_room_that_nobody_comes_back_to_is_forgotten() {
    let mut after = start_on(&Disk::from([("K7QM2X".into(), FORMAT_2.lines().next().unwrap().into())]));
    assert_eq!(disk_of(&mut after).len(), 1);
    after.wait(301.0);
    assert!(
        after.hub.inside.rooms.iter().len() == 0
            && after.hub.inside.people.len() == 0
            && disk_of(&mut after).is_empty()
    );
}

#[test]
fn rooms_of_format_2_open_whole() {
    let json = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    for state in FORMAT_2.lines() {
        let mut after = start_on(&Disk::from([("K7QM2X".into(), state.into())]));
        assert_kept(&json(&disk_of(&mut after)["K7QM2X"]), &json(state));
    }
}

fn assert_kept(now: &Value, before: &Value) {
    match (now, before) {
        (_, Value::Object(fields)) => fields.iter().for_each(|(name, field)| assert_kept(&now[name], field)),
        (Value::Array(now), Value::Array(before)) if now.len() == before.len() => {
            now.iter().zip(before).for_each(|(now, before)| assert_kept(now, before));
        }
        _ => assert_eq!(now, before),
    }
}

#[test]
fn a_forfeit_that_format_2_kept_apart_is_in_the_result() {
    let mut before = start_on(&Disk::new());
    let [ana, bo] = before.duel();
    before.send(bo, Leave);
    let as_format_2 = |state: &String| {
        let mut room: Value = serde_json::from_str(&state.replace(r#","left":true"#, "")).unwrap();
        room["forfeit"] = "bo".into();
        room.to_string()
    };
    let disk = disk_of(&mut before).iter().map(|(code, state)| (code.clone(), as_format_2(state))).collect();
    let mut after = start_on(&disk);
    let back = come_back(&mut after, ("ana", before.token(ana)), before.view(ana).code);
    assert_eq!(after.view(back).result.as_ref().unwrap().forfeit().unwrap().as_str(), "bo");
}

#[test]
fn a_match_its_room_and_its_cup_go_to_the_store_as_one() {
    let mut arcade = start_on(&Disk::new());
    let [ana, _] = arcade.begin_cup(3, ["ana", "bo"]);
    arcade.until_stage(ana, CupStage::Podium);
    let mut told = Vec::new();
    while let Some(errand) = arcade.hub.poll_errand() {
        let Errand::Keep(changes) = errand else { panic!("not a write") };
        let room: Value = serde_json::from_str(&changes.rooms[0].1.as_ref().unwrap().state).unwrap();
        let rounds = room["cup"]["played"].as_array().unwrap().len();
        told.push((rounds, changes.results.len(), changes.results.iter().any(|it| it.cup.is_some())));
    }
    told.dedup();
    assert_eq!(told, [(0, 0, false), (1, 1, false), (2, 1, false), (3, 1, true)]);
}

/// Every number in turn is made wrong. The room is then skipped or works, and the room beside it is unharmed.
#[test]
fn no_damage_to_a_saved_room_harms_the_server() {
    let mut sound = start_on(&Disk::from([("AAAAAA".into(), String::new())]));
    let [zoe] = sound.party("maze", "", ["zoe"]);
    let (disk, code) = (disk_of(&mut sound), sound.view(zoe).code);
    let mut skipped = 0;
    for state in FORMAT_2.lines().flat_map(spoilt) {
        let mut after =
            start_on(&disk.clone().into_iter().chain([("K7QM2X".into(), state.clone())]).collect());
        skipped += 2 - after.hub.inside.rooms.iter().len();
        let back = come_back(&mut after, ("zoe", sound.token(zoe)), code);
        let visitor = after.connect("visitor");
        after.send(visitor, Join { code: "K7QM2X".parse().unwrap(), people: 1 });
        after.wait(40.0);
        assert_ne!(after.notice(visitor).as_deref(), Some("room-failed"), "{state}");
        assert_eq!(after.seats(back)[0], "zoe");
    }
    assert!(skipped > 20, "{skipped}");
}

fn spoilt(whole: &str) -> impl Iterator<Item = String> {
    let is_start =
        |&at: &usize| whole.as_bytes()[at].is_ascii_digit() && b":[".contains(&whole.as_bytes()[at - 1]);
    let changed = (1..whole.len()).filter(is_start).flat_map(move |at| {
        let end = at + whole[at..].find(|letter: char| !letter.is_ascii_digit()).unwrap();
        ["0", "9", "4294967295"].map(|number| format!("{}{number}{}", &whole[..at], &whole[end..]))
    });
    Vec::from_iter(changed).into_iter().chain([whole[..200].to_owned(), String::new(), "[]".into()])
}
