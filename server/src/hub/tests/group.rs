//! The group from one evening to the next: its table, its crown, and who is who.

use arcade_protocol::door::Knock;
use arcade_protocol::group::GroupView;

use super::records::host;
use super::*;
use crate::Admission;

struct Evening {
    arcade: Arcade,
    store: MemoryStore,
    hana: LinkId,
}

impl Evening {
    fn start(mut store: MemoryStore, token: Option<Token>, seed: u64) -> Self {
        let config = Config { admission: Admission::ByInvite, ..Config::default() };
        let mut arcade = Arcade::upon(&mut store, &config, ALL, seed);
        let hana = host(&mut arcade, token);
        for request in [create("pong", ""), CupGames { games: vec!["bombs".into()] }, Group] {
            arcade.ask(hana, request).unwrap();
        }
        Self { arcade, store, hana }
    }

    fn next_week(mut self) -> Self {
        let token = self.arcade.token(self.hana);
        let people = Vec::from_iter(self.arcade.clients.keys().copied());
        people.into_iter().for_each(|who| self.arcade.send(who, Leave));
        self.arcade.flush_to(&mut self.store);
        Self::start(self.store, Some(token), self.arcade.now.as_millis() as u64)
    }

    fn guest(&mut self, name: &str, token: Option<Token>) -> LinkId {
        let code = self.arcade.view(self.hana).code;
        let link =
            self.arcade.greet(Format::Binary, HOME, Hello { token, code: Some(code), ..Hello::new(name) });
        self.arcade.ask(link, Join { code, people: 1 }).unwrap();
        link
    }

    /// Only `winner` keeps moving, so bombs are thrown at the rest.
    fn play_cup(&mut self, winner: LinkId) {
        let arcade = &mut self.arcade;
        arcade.ask(self.hana, EndCup).unwrap();
        arcade.ask(self.hana, Cup { rounds: 3 }).unwrap();
        while arcade.cup(winner).stage != CupStage::Podium {
            if arcade.view(winner).phase == Phase::Playing {
                let seat = arcade.view(winner).seats_of(arcade.member(winner))[0];
                let way = if arcade.now.as_millis() % 1000 < 500 { Buttons::LEFT } else { Buttons::RIGHT };
                arcade.send(winner, press(seat.0, way));
            }
            arcade.wait(0.5);
        }
        assert_eq!(arcade.cup(winner).table[0].member, Some(arcade.member(winner)));
        arcade.flush_to(&mut self.store);
        arcade.wait(0.5);
    }

    fn champion(&self) -> Option<&str> {
        newest!(self.arcade, self.hana, ServerMessage::Group(GroupView { champion, .. }) => champion)
            .unwrap()
            .as_ref()
            .map(|name| name.as_str())
    }

    fn knocks(&mut self) -> Vec<Knock> {
        self.arcade.wait(0.5);
        newest!(self.arcade, self.hana, ServerMessage::Door(door) => door.knocks.clone()).unwrap()
    }

    fn answer(&mut self, lets_in: bool) {
        let knock = self.knocks()[0].id;
        self.arcade.ask(self.hana, Answer { knock, lets_in }).unwrap();
        self.arcade.flush_to(&mut self.store);
    }

    /// Each season, newest first, with everyone's cups played and won.
    fn tables(&mut self) -> Vec<String> {
        let season = |season: &arcade_protocol::group::Season| {
            let mut rows = Vec::from_iter(
                season.table.iter().map(|row| format!("{} {}/{}", row.name, row.won, row.cups)),
            );
            rows.sort();
            rows.join(", ")
        };
        self.store.records().1.seasons.iter().map(season).collect()
    }
}

/// Dee has won a cup, and a week has gone by.
fn after_one_evening() -> (Evening, Token) {
    let mut evening = Evening::start(MemoryStore::new(), None, 1);
    let dee = evening.guest("dee", None);
    evening.play_cup(dee);
    let token = evening.arcade.token(dee);
    (evening.next_week(), token)
}

#[test]
fn the_champion_wears_the_crown_until_beaten_and_a_new_season_keeps_the_old() {
    let (mut evening, token) = after_one_evening();
    let bo = evening.guest("bo", None);
    evening.play_cup(bo);
    assert_eq!(evening.champion(), Some("dee"));
    evening.guest("dee", Some(token));
    evening.play_cup(bo);
    assert_eq!(evening.champion(), Some("bo"));

    assert_eq!(evening.arcade.ask(bo, NewSeason), refused("not-leader"));
    evening.arcade.ask(bo, create("pong", "")).unwrap();
    assert_eq!(evening.arcade.ask(bo, NewSeason), refused("not-leader"));
    for _ in 0..2 {
        evening.arcade.ask(evening.hana, NewSeason).unwrap();
    }
    evening.arcade.flush_to(&mut evening.store);
    let tables = evening.tables();
    assert_eq!(
        (evening.champion(), &tables[..]),
        (None, &[String::new(), "bo 2/2, dee 1/2, hana 0/3".into()][..])
    );
}

#[test]
fn a_friend_on_a_new_device_is_themselves_on_both_once_the_host_says_so() {
    let (mut evening, old_device) = after_one_evening();
    let dee = evening.guest("dee", None);
    assert_eq!(evening.arcade.name(dee), "dee-2");
    evening.play_cup(dee);
    assert_eq!(evening.tables(), ["dee 1/1, dee-2 1/1, hana 0/2"]);

    evening.answer(true);
    assert_eq!(evening.arcade.notice(dee).unwrap(), "recognised name=dee");
    assert_eq!((evening.champion(), evening.arcade.view(dee).members[1].name.as_str()), (Some("dee"), "dee"));
    assert_eq!(evening.tables(), ["dee 2/2, hana 0/2"]);

    let new_device = evening.arcade.token(dee);
    let mut evening = evening.next_week();
    for token in [old_device, new_device] {
        let dee =
            evening.arcade.greet(Format::Binary, HOME, Hello { token: Some(token), ..Hello::new("dee") });
        evening.arcade.ask(dee, Leave).unwrap();
        assert_eq!((evening.arcade.name(dee), evening.arcade.list(dee).len()), ("dee", 1));
        assert_eq!(evening.knocks(), []);
    }
}

#[test]
fn nobody_gets_a_record_without_the_host_s_yes_or_while_its_owner_is_here() {
    let (mut evening, token) = after_one_evening();
    let eve = evening.guest("eve", None);
    assert_eq!(evening.arcade.ask(eve, Claim { name: "hana".into() }), refused("no-such-record name=hana"));
    evening.arcade.ask(eve, Claim { name: "dee".into() }).unwrap();
    let knock = evening.knocks()[0].id;
    assert_eq!(evening.arcade.ask(eve, Answer { knock, lets_in: true }), refused("host-only"));
    evening.answer(false);
    assert_eq!(evening.arcade.notice(eve).unwrap(), "not-recognised name=dee");

    evening.arcade.ask(eve, Claim { name: "dee".into() }).unwrap();
    let dee = evening.guest("dee", Some(token));
    evening.arcade.ask(evening.hana, Answer { knock, lets_in: true }).unwrap();
    evening.arcade.flush_to(&mut evening.store);
    let names = Vec::from_iter(evening.arcade.view(dee).members.iter().map(|member| member.name.to_string()));
    assert_eq!(
        (names.join(" "), evening.tables()),
        ("hana eve dee".into(), vec!["dee 1/1, hana 0/1".into()])
    );
}

#[test]
fn a_friend_who_changes_device_in_the_last_round_has_one_record_of_that_cup() {
    let (mut evening, old_device) = after_one_evening();
    let (old, hana) = (evening.guest("dee", Some(old_device)), evening.hana);
    evening.arcade.ask(hana, Cup { rounds: 3 }).unwrap();
    while evening.arcade.cup(hana).round() < 3 || evening.arcade.view(hana).phase != Phase::Playing {
        evening.arcade.wait(0.5);
    }
    evening.arcade.send(old, Leave);
    evening.arcade.hang_up(old);
    let code = Some(evening.arcade.view(hana).code);
    let new = evening.arcade.greet(Format::Binary, HOME, Hello { code, ..Hello::new("dee") });
    evening.arcade.ask(new, Leave).unwrap();
    evening.answer(true);
    while evening.arcade.cup(hana).stage != CupStage::Podium {
        evening.arcade.wait(0.5);
    }
    for _ in 0..2 {
        evening.arcade.flush_to(&mut evening.store);
        evening.arcade.wait(0.5);
    }
    let (_, history) = evening.store.records();
    let cups = Vec::from_iter(history.seasons[0].table.iter().map(|row| row.cups));
    assert_eq!((cups, history.players.len()), (vec![2, 2], 2));
}

#[test]
fn nobody_wears_the_crown_by_taking_a_name_that_the_champion_has_left() {
    let (mut evening, token) = after_one_evening();
    let dee = evening.guest("dee", Some(token));
    evening.arcade.ask(dee, Rename { name: "queen".into() }).unwrap();
    evening.arcade.wait(0.5);
    evening.arcade.send(dee, Leave);
    evening.arcade.hang_up(dee);
    evening.arcade.wait(0.5);
    assert_eq!(evening.champion(), Some("queen"));
    evening.guest("queen", None);
    evening.arcade.wait(0.5);
    assert_eq!(evening.champion(), None);
}

#[test]
fn the_way_to_the_host_is_not_told_while_it_leads_into_a_private_match() {
    let Evening { mut arcade, hana, .. } = Evening::start(MemoryStore::new(), None, 1);
    let code = |arcade: &mut Arcade| {
        arcade.wait(0.5);
        newest!(arcade, hana, ServerMessage::Group(group) => group.code).unwrap()
    };
    arcade.ask(hana, Start { bots: true }).unwrap();
    assert_eq!(code(&mut arcade), Some(arcade.view(hana).code));
    arcade.ask(hana, Private { private: true }).unwrap();
    assert_eq!(code(&mut arcade), None);
}

#[test]
fn a_public_server_has_nobody_to_confirm_a_claim_and_no_leader_ends_its_season() {
    let mut arcade = Arcade::new();
    let [ana] = arcade.party("pong", "", ["ana"]);
    assert_eq!(
        [NewSeason, Claim { name: "bo".into() }].map(|it| arcade.ask(ana, it)),
        [(); 2].map(|()| refused("host-only"))
    );
}

#[test]
fn someone_who_arrives_is_shown_the_last_lines_of_that_place_and_none_that_were_private() {
    let mut arcade = Arcade::new();
    let earlier = |arcade: &mut Arcade, who| {
        arcade.ask(who, Earlier).unwrap();
        let lines = newest!(arcade, who, ServerMessage::Earlier(lines) => lines).unwrap();
        Vec::from_iter(lines.iter().map(|line| format!("{}: {}", line.from, line.text))).join(", ")
    };
    let [ana] = arcade.party("pong", "", ["ana"]);
    let bo = arcade.enter("bo", Leave);
    for (who, request) in
        [(bo, say("anyone?")), (ana, say("one")), (ana, Private { private: true }), (ana, say("secret"))]
    {
        arcade.ask(who, request).unwrap();
    }
    arcade.ask(ana, Private { private: false }).unwrap();
    arcade.ask(ana, say("two")).unwrap();
    let (cy, dan) = (arcade.join("cy", ana, 1), arcade.enter("dan", Leave));
    assert_eq!([cy, dan].map(|who| earlier(&mut arcade, who)), ["ana: one, ana: two", "bo: anyone?"]);
    arcade.ask(ana, Private { private: true }).unwrap();
    assert_eq!(earlier(&mut arcade, cy), "");
    arcade.ask(ana, Private { private: false }).unwrap();
    arcade.moderation().mute("bo").unwrap();
    assert_eq!(earlier(&mut arcade, dan), "");
    arcade.wait(3600.0);
    assert_eq!(earlier(&mut arcade, cy), "");
}
