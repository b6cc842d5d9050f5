//! A host's door: codes, knocks, and who is remembered.

use arcade_protocol::door::DoorView;

use super::records::host;
use super::*;
use crate::Admission;

/// A host in a room of pong, and the database that their server keeps.
struct Home {
    arcade: Arcade,
    store: MemoryStore,
    hana: LinkId,
}

impl Home {
    fn new() -> Self {
        Self::start(MemoryStore::new(), Admission::ByInvite, None, "pong")
    }

    fn start(mut store: MemoryStore, admission: Admission, token: Option<Token>, game: &str) -> Self {
        let config = Config { admission, ..Config::default() };
        let mut arcade = Arcade::upon(&mut store, &config, ALL, token.map_or(1, |_| 2 + admission as u64));
        let hana = host(&mut arcade, token);
        arcade.send(hana, find(game, ""));
        Self { arcade, store, hana }
    }

    fn restart(mut self, admission: Admission, game: &str) -> Self {
        self.arcade.flush_to(&mut self.store);
        Self::start(self.store, admission, Some(self.arcade.token(self.hana)), game)
    }

    fn code(&self) -> RoomCode {
        self.arcade.view(self.hana).code
    }

    fn door(&self) -> &DoorView {
        newest!(self.arcade, self.hana, ServerMessage::Door(door) => door).unwrap()
    }

    fn greet(&mut self, name: &str, token: Option<Token>) -> LinkId {
        self.arcade.greet(Format::Binary, HOME, Hello { token, ..Hello::new(name) })
    }

    fn is_let_in(&mut self, token: Token) -> bool {
        let link = self.greet("back", Some(token));
        self.arcade.send(link, Leave);
        newest!(self.arcade, link, ServerMessage::Rooms(_) => ()).is_some()
    }
}

fn join(code: RoomCode) -> ClientMessage {
    Join { code, people: 1 }
}

fn wrong() -> ClientMessage {
    join("AAAAAA".parse().unwrap())
}

#[test]
fn someone_with_no_code_hears_nothing_of_the_inside_whatever_they_say() {
    let Home { mut arcade, hana, .. } = Home::new();
    let stranger = arcade.greet(Format::Json, [127, 0, 0, 1], Hello::new("hana"));
    let requests = [Scores, History, Played, Record, wrong(), say("hi"), Sit, NewCode, WatchOnly, WatchNext];
    let answers =
        [Answer { knock: stranger.0 as u32, lets_in: true }, Leave, find("pong", ""), create("maze", "")];
    requests.into_iter().chain(answers).for_each(|request| arcade.send(stranger, request));
    arcade.send(hana, say("secret"));
    arcade.wait(5.0);
    for message in &arcade.clients[&stranger].inbox {
        match message {
            ServerMessage::Welcome { name, room, .. } => assert_eq!((name.as_str(), *room), ("hana", None)),
            ServerMessage::Refused(why) => assert_eq!(why.to_string(), "invite-needed"),
            ServerMessage::Notice(notice) => assert_eq!(notice.to_string(), "knocked"),
            other => panic!("{other:?}"),
        }
    }
    assert!(std::iter::from_fn(|| arcade.hub.poll_errand()).all(|errand| matches!(errand, Errand::Keep(_))));
    assert_eq!((arcade.seats(hana), arcade.hub.inside.rooms.iter().len()), (vec!["hana", "-"], 1));
}

#[test]
fn a_knock_waits_for_the_host_who_lets_one_in_and_sends_one_away() {
    let mut home = Home::new();
    let [bo, mal, late] = ["bo", "mal", "late"].map(|name| home.arcade.enter(name, find("pong", "")));
    let knocks = home.door().knocks.clone();
    assert_eq!((knocks[0].name.as_str(), knocks[0].address, knocks.len()), ("bo", HOME.into(), 3));
    home.arcade.send(home.hana, Answer { knock: knocks[0].id, lets_in: true });
    assert_eq!(home.arcade.ask(bo, Answer { knock: knocks[1].id, lets_in: true }), refused("host-only"));
    home.arcade.send(home.hana, Answer { knock: knocks[1].id, lets_in: false });
    assert_eq!(
        (home.arcade.seats(bo), home.arcade.goodbye(mal).unwrap()),
        (vec!["hana", "bo"], "not-let-in".into())
    );
    home.arcade.wait(601.0);
    assert_eq!((home.arcade.goodbye(late).unwrap(), home.door().knocks.len()), ("not-let-in".into(), 0));
}

#[test]
fn knocks_are_limited_for_each_address_and_in_all() {
    let mut home = Home::new();
    let knock = |home: &mut Home, address: u8| {
        let link = home.arcade.connect_from([198, 51, 100, address], "mal");
        (home.arcade.ask(link, Leave), link)
    };
    for number in 0..20 {
        let (answer, link) = knock(&mut home, 1);
        assert_eq!(answer, if number < 3 { Ok(()) } else { refused("too-many-knocks") });
        home.arcade.hang_up(link);
    }
    (2..100).for_each(|address| drop(knock(&mut home, address)));
    assert_eq!(home.door().knocks.len(), 12);
}

#[test]
fn wrong_codes_and_passwords_run_out_for_strangers_but_not_for_a_guest_at_their_address() {
    let mut home = Home::new();
    let code = home.code();
    let bo = home.arcade.enter("bo", join(code));
    home.arcade.send(bo, Leave);
    home.arcade.hang_up(bo);
    let mal = home.greet("mal", None);
    let answers = Vec::from_iter((0..11).map(|_| home.arcade.ask(mal, wrong()).unwrap_err()));
    assert_eq!(answers[9..], ["invite-needed", "too-many-guesses seconds=6"]);
    assert_eq!(home.arcade.ask(mal, join(code)), refused("too-many-guesses seconds=6"));

    home.arcade.moderation().set_password(Some("sesame"));
    let mut try_password = |password: &str, token| {
        let hello = Hello { password: Some(password.into()), token, ..Hello::new("bo") };
        let link = home.arcade.greet(Format::Binary, HOME, hello);
        home.arcade.goodbye(link).map_or_else(|| home.arcade.ask(link, join(code)), Err)
    };
    (0..10).for_each(|_| assert_eq!(try_password("guess", None), refused("wrong-password")));
    assert_eq!(try_password("sesame", None), refused("too-many-guesses seconds=6"));
    let token = Some(home.arcade.token(bo));
    let back = home.arcade.greet(
        Format::Binary,
        HOME,
        Hello { password: Some("sesame".into()), token, ..Hello::new("bo") },
    );
    assert_eq!(home.arcade.ask(back, join(code)), Ok(()));
}

#[test]
fn the_code_and_the_guests_last_until_the_host_changes_the_one_or_forgets_the_other() {
    let mut home = Home::new();
    let first = home.code();
    let [bo, cy] = ["bo", "cy"].map(|name| home.arcade.enter(name, Join { code: first, people: 0 }));
    let tokens = [bo, cy].map(|who| home.arcade.token(who));

    let mut home = home.restart(Admission::ByInvite, "maze");
    let dan = home.arcade.enter("dan", Join { code: first, people: 0 });
    assert_eq!((home.code(), home.arcade.view(dan).game.as_str()), (first, "maze"));
    home.arcade.send(home.hana, Lead { member: home.arcade.member(dan) });
    assert_eq!(home.arcade.ask(dan, NewCode), refused("host-only"));
    for request in [Lead { member: home.arcade.member(home.hana) }, NewCode, Forget { name: "cy".into() }] {
        home.arcade.ask(home.hana, request).unwrap();
    }
    let second = home.code();

    let mut home = home.restart(Admission::ByInvite, "maze");
    assert_eq!((home.code(), tokens.map(|token| home.is_let_in(token))), (second, [true, false]));
    let eve = home.greet("eve", None);
    assert_eq!(home.arcade.ask(eve, join(first)), refused("invite-needed"));
}

#[test]
fn a_hosts_new_code_shuts_out_the_old_invite_whichever_room_had_it() {
    let mut home = Home::new();
    let (old, hana) = (home.code(), home.hana);
    let [bo, cy] = ["bo", "cy"].map(|name| home.arcade.enter(name, Join { code: old, people: 0 }));
    home.arcade.send(cy, create("maze", ""));
    home.arcade.send(hana, join(home.arcade.view(cy).code));
    [Lead { member: home.arcade.member(hana) }, NewCode]
        .into_iter()
        .for_each(|it| home.arcade.ask(hana, it).unwrap());
    assert!(home.door().code == home.code() && home.arcade.view(bo).code != old);
    let mal = home.greet("mal", None);
    assert_eq!(home.arcade.ask(mal, join(old)), refused("invite-needed"));
}

#[test]
fn the_hosts_code_leads_to_the_lobby_while_they_have_no_room_and_never_to_a_private_one() {
    let mut home = Home::new();
    let code = home.code();
    [Leave, PrivateNext, create("maze", "")]
        .into_iter()
        .for_each(|request| home.arcade.send(home.hana, request));
    let bo = home.arcade.enter("bo", join(code));
    assert_ne!(home.code(), code);
    assert_eq!((home.arcade.room(bo), home.arcade.list(bo)), (None, &[][..]));
}

#[test]
fn a_code_that_an_open_server_showed_is_no_key_and_its_visitors_are_no_guests() {
    let home = Home::new();
    let key = home.code();
    let mut home = home.restart(Admission::Open, "pong");
    let (shown, mal) = (home.code(), home.arcade.enter("mal", find("pong", "")));
    assert_eq!(home.arcade.seats(mal), ["hana", "mal"]);
    let token = home.arcade.token(mal);

    let mut home = home.restart(Admission::ByInvite, "pong");
    let mal = home.greet("mal", Some(token));
    assert!(shown != key && home.arcade.ask(mal, join(shown)) == refused("invite-needed"));
    let bo = home.arcade.enter("bo", join(key));
    assert_eq!(home.arcade.room(bo), Some(home.code()));
}

#[test]
fn an_ssh_guest_whose_terminal_stalls_is_waited_for() {
    let mut arcade = Arcade::new();
    let dan = arcade.open_as(Caller { in_process: true, ..Caller::remote(Format::Binary, HOME.into()) });
    [Hello(Hello::new("dan")), find("pong", "points=21")]
        .into_iter()
        .for_each(|request| arcade.send(dan, request));
    let bo = arcade.enter("bo", find("pong", ""));
    arcade.until(bo, Phase::Playing);
    arcade.send(dan, Stalled { stalled: true });
    for _ in 0..25 {
        arcade.send(dan, Input { seat: Seat(0), buttons: Buttons::NONE, tick: Some(Tick(0)), seen: None });
        arcade.wait(0.2);
    }
    assert_eq!((arcade.view(bo).phase, arcade.pong(bo).scores), (Phase::Paused, [0, 0]));
    [Stalled { stalled: false }, Ping { nonce: 0 }].into_iter().for_each(|request| arcade.send(dan, request));
    assert_eq!(arcade.view(bo).phase, Phase::Countdown);
}
