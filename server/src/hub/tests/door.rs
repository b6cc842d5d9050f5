//! Greetings, names, passwords, and what ends a connection.

use super::*;

fn with_password(password: Option<&str>) -> Hello {
    Hello { password: password.map(str::to_owned), ..Hello::new("ana") }
}

#[test]
fn namesakes_are_different_players_with_different_names() {
    let mut arcade = Arcade::new();
    let [one, two, three] = ["ana", "ana", "ANA"].map(|name| arcade.connect(name));
    assert_eq!([one, two, three].map(|who| arcade.name(who)), ["ana", "ana-2", "ANA-3"]);
    assert_ne!(arcade.token(one), arcade.token(two));

    let crowd: Vec<_> = (0..100).map(|_| arcade.connect("sixteen-columns!")).collect();
    let names: std::collections::HashSet<_> = crowd.iter().map(|&who| arcade.name(who)).collect();
    assert_eq!(names.len(), 100);
}

#[test]
fn a_name_is_free_again_once_its_owner_has_gone_or_taken_another() {
    let mut arcade = Arcade::new();
    let gone = arcade.connect("cy");
    arcade.hang_up(gone);
    let [ana, bo] = arcade.party("pong", "", ["ana", "bo"]);
    arcade.ask(ana, Rename { name: "cy".into() }).unwrap();
    arcade.ask(bo, Rename { name: "Cy".into() }).unwrap();
    assert_eq!(arcade.seats(bo), ["cy", "Cy-2"]);
    let newcomer = arcade.connect("ana");
    assert_eq!(arcade.name(newcomer), "ana");
}

#[test]
fn a_name_that_could_harm_a_screen_is_refused_and_ordinary_ones_are_not() {
    let mut arcade = Arcade::new();
    for format in Format::ALL {
        for name in ["", "a\x1b[2J", "a\rb", "a\u{9b}", "\u{202e}ana", "seventeen-columns"] {
            let who = arcade.greet(format, HOME, Hello::new(name));
            assert_eq!(arcade.goodbye(who).unwrap(), "bad-name");
        }
    }
    let [jose, _] = arcade.party("pong", "", ["José", "小明"]);
    assert_eq!(arcade.ask(jose, Rename { name: "\x1b[31m".into() }), refused("bad-name"));
    assert_eq!(arcade.seats(jose), ["José", "小明"]);
}

#[test]
fn a_version_mismatch_names_both_versions_even_if_the_rest_is_unreadable() {
    let mut arcade = Arcade::new();
    let readable = codec::encode(Format::Binary, &Hello(Hello { version: 9, ..Hello::new("ana") }));
    for (format, bytes) in
        [(Format::Binary, &readable[..]), (Format::Json, br#"{"hello": {"version": 9, "name": ["ana"]}}"#)]
    {
        let who = arcade.open(format, HOME);
        arcade.send_bytes(who, bytes);
        assert_eq!(arcade.goodbye(who).unwrap(), "version client=9 server=1");
    }
}

#[test]
fn a_malformed_or_oversized_message_ends_that_connection_and_nothing_else() {
    let mut arcade = Arcade::new();
    let [ana, _] = arcade.duel();
    let long_chat = codec::encode(Format::Binary, &Chat { text: "a".repeat(5000) });
    for (format, bytes, cause) in [
        (Format::Binary, &[][..], "UnexpectedEnd"),
        (Format::Binary, &[11, 253, 255, 255, 255, 255, 255, 255, 255, 127], "LimitExceeded"),
        (Format::Binary, &long_chat, "limit of 4096"),
        (Format::Binary, &[4; 70_000], "limit of 65536"),
        (Format::Json, b"{\"ping\":", "EOF"),
        (Format::Json, br#"{"input": {"seat": 0, "buttons": ["\u001b[2Jump"]}}"#, "`[2Jump`"),
    ] {
        let who = arcade.greet(format, HOME, Hello::new("cy"));
        arcade.ask(who, WatchOnly).unwrap();
        arcade.send_bytes(who, bytes);
        let why = arcade.goodbye(who).unwrap();
        assert!(why.starts_with("malformed") && why.contains(cause), "{why}");
    }
    arcade.wait(1.0);
    assert_eq!((arcade.view(ana).phase, arcade.view(ana).spectators), (Phase::Playing, 0));
}

#[test]
fn hello_comes_first_and_once_and_unknown_kinds_of_json_are_skipped() {
    let mut arcade = Arcade::new();
    let rude = arcade.open(Format::Binary, HOME);
    assert_eq!(arcade.ask(rude, find("pong", "")), refused("malformed cause=hello"));

    let ana = arcade.greet(Format::Json, HOME, Hello::new("ana"));
    assert_eq!(arcade.ask(ana, Hello(Hello::new("bo"))), refused("not-now"));
    assert_eq!(arcade.hear(ana, |arcade| arcade.send_bytes(ana, br#"{"wave": {}}"#)), []);
    assert_eq!(
        arcade.hear(ana, |arcade| arcade.send(ana, Ping { nonce: 7 })),
        [ServerMessage::Pong { nonce: 7 }]
    );
}

#[test]
fn password_guesses_run_out_for_one_address_and_come_back() {
    let mut arcade = Arcade::with(&Config { password: Some("sesame".into()), ..Config::default() });
    let attempt = |arcade: &mut Arcade, address, password| {
        let who = arcade.greet(Format::Binary, address, with_password(password));
        arcade.goodbye(who)
    };
    assert_eq!(attempt(&mut arcade, HOME, None).unwrap(), "password-needed");
    for _ in 0..10 {
        assert_eq!(attempt(&mut arcade, HOME, Some("barley")).unwrap(), "wrong-password");
    }
    assert_eq!(attempt(&mut arcade, HOME, Some("sesame")).unwrap(), "too-many-guesses seconds=6");
    assert_eq!(attempt(&mut arcade, ELSEWHERE, Some("sesame")), None);
    arcade.wait(6.0);
    assert_eq!(attempt(&mut arcade, HOME, Some("sesame")), None);
}

#[test]
fn a_stranger_s_guesses_do_not_lock_out_someone_who_has_played_on_a_public_server() {
    let config = Config { password: Some("sesame".into()), ..Config::default() };
    let mut store = MemoryStore::new();
    let mut arcade = Arcade::upon(&mut store, &config, ALL, 1);
    let [ana, bo] = [(); 2].map(|()| arcade.greet(Format::Binary, HOME, with_password(Some("sesame"))));
    [ana, bo].into_iter().for_each(|who| arcade.send(who, find("pong", "points=1")));
    arcade.win(ana, bo);
    arcade.flush_to(&mut store);
    let token = Some(arcade.token(ana));
    arcade.send(ana, Leave);
    arcade.hang_up(ana);

    let answers = [(None, "barley"); 10].into_iter().chain([(None, "sesame"), (token, "sesame")]);
    let answers = Vec::from_iter(answers.map(|(token, password)| {
        let who = arcade.greet(Format::Binary, HOME, Hello { token, ..with_password(Some(password)) });
        arcade.goodbye(who)
    }));
    assert_eq!(answers[10..], [Some("too-many-guesses seconds=6".into()), None]);
}

#[test]
fn a_flood_ends_the_connection_and_a_busy_player_is_no_flood() {
    let mut arcade = Arcade::new();
    let [ana, bo] = arcade.duel();
    for tick in 0..600 {
        arcade.send(ana, press(0, Buttons::UP.when(tick % 2 == 0)));
        arcade.pass(TICK);
    }
    (0..500).for_each(|nonce| arcade.send(bo, Ping { nonce }));
    assert_eq!([ana, bo].map(|who| arcade.goodbye(who)), [None, Some("too-fast limit=200".into())]);
}

#[test]
fn the_mute_are_let_go_and_the_merely_quiet_are_not() {
    let mut arcade = Arcade::new();
    let (shy, quiet, dead) = (arcade.open(Format::Binary, HOME), arcade.connect("ana"), arcade.connect("bo"));
    arcade.freeze(dead);
    arcade.wait(10.5);
    assert_eq!(arcade.goodbye(shy).unwrap(), "idle seconds=10");
    arcade.wait(180.0);
    arcade.thaw(dead);
    assert_eq!([quiet, dead].map(|who| arcade.goodbye(who)), [None, Some("idle seconds=120".into())]);
}

#[test]
fn a_shutdown_tells_everyone_why() {
    let mut arcade = Arcade::new();
    let ([ana, bo], cy) = (arcade.duel(), arcade.connect("cy"));
    arcade.hub.shut_down(arcade.now);
    arcade.wait(1.0);
    assert_eq!([ana, bo, cy].map(|who| arcade.goodbye(who).unwrap()), ["shutdown"; 3]);
    assert_eq!(arcade.hub.deadline(), None);
}

#[test]
fn what_was_sent_at_a_proper_pace_while_the_server_was_stopped_is_no_flood() {
    for stopped_for in [10, 200] {
        let mut arcade = Arcade::new();
        let ([bot, _], idler) = (arcade.duel(), arcade.connect("cy"));
        arcade.now += Duration::from_secs(stopped_for);
        arcade.hub.advance(arcade.now);
        (0..60 * stopped_for).for_each(|_| arcade.post(bot, &press(0, Buttons::UP)));
        arcade.wait(5.0);
        assert_eq!([bot, idler].map(|who| arcade.goodbye(who)), [None, None]);
    }
}

#[test]
fn a_look_alike_name_is_numbered_on_arrival_and_on_renaming() {
    let mut arcade = Arcade::new();
    let [_, second, third] = arcade.party("maze", "seats=3", ["René", "Rene\u{301}", "bot"]);
    assert_eq!(arcade.seats(third), ["René", "René-2", "bot-7"]);
    arcade.ask(third, Rename { name: "R\u{435}né".into() }).unwrap();
    assert_eq!(arcade.ask(second, Rename { name: "\u{3164}".into() }), refused("bad-name"));
    assert_eq!(arcade.seats(third), ["René", "René-2", "R\u{435}né-3"]);
}

#[test]
fn a_new_key_brings_no_new_guesses_at_the_password() {
    let mut arcade = Arcade::new();
    arcade.moderation().set_password(Some("sesame"));
    let mut guess = |key| {
        let who = arcade.greet(Format::Binary, keyed(key), with_password(Some("wrong")));
        arcade.goodbye(who).unwrap()
    };
    assert_eq!((0..20).filter(|&key| guess(key) == "wrong-password").count(), 10);
}

#[test]
fn a_new_password_is_asked_of_newcomers_and_not_of_those_who_have_a_place() {
    let mut arcade = Arcade::new();
    let [_, bo] = arcade.duel();
    arcade.moderation().set_password(Some("sesame"));
    arcade.hang_up(bo);
    let (back, newcomer) = (arcade.relaunch(bo), arcade.connect("cy"));
    assert_eq!([back, newcomer].map(|who| arcade.goodbye(who)), [None, Some("password-needed".into())]);

    arcade.moderation().set_password(None);
    let newcomer = arcade.connect("cy");
    assert_eq!(arcade.goodbye(newcomer), None);
}
