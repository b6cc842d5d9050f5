//! Every screen, in every language, at 80×24.

use std::sync::Arc;

use arcade_client::{Files, Goal, Place};
use arcade_protocol::evening::{Award, Career, CupStage, CupStanding, GameRecord, History, PastCup};
use arcade_protocol::group::{Season, SeasonStanding};
use arcade_protocol::{
    HighScore, HighScores, Name, Options, PastMatch, PlayerResult, Rating, Receipt, Rivalry, Saving, Scores,
    ServerMessage, games,
};

use crate::arcade::{Arcade, SECOND, launch, play, server};
use crate::promises;
use crate::wire::Route;

const LONGEST_NAME: &str = "Wolfeschlegelste";

struct Tour {
    arcade: Arcade,
    language: &'static str,
    home: tempfile::TempDir,
    faults: Vec<String>,
}

impl Tour {
    fn start(&mut self, goal: Goal) -> usize {
        let mut launch = launch(goal, &format!("language={} name={LONGEST_NAME}", self.language));
        launch.storage = Some(Arc::new(Files::new(self.home.path().into(), self.home.path().into())));
        self.arcade.add(launch, Route::default())
    }

    /// Text that does not fit ends in an ellipsis, and a message that does not exist shows in braces.
    fn look(&mut self, client: usize) {
        let text = self.arcade.text(client);
        if text.contains(['…', '{']) || text.lines().last().is_none_or(|hints| hints.trim().is_empty()) {
            self.faults.push(text);
        }
        promises::check(&mut self.arcade.clients[client].app);
    }

    /// Checks the screen after each key.
    fn press(&mut self, client: usize, keys: &str) {
        self.look(client);
        for key in keys.split_whitespace() {
            self.arcade.press(client, key);
            self.look(client);
        }
    }

    fn read_help(&mut self, client: usize) {
        let before = self.arcade.text(client);
        self.arcade.press(client, "?");
        assert!(self.arcade.text(client) != before, "{before}");
        self.press(client, "down esc");
    }

    fn walk_menu(&mut self, client: usize, items: usize) {
        self.read_help(client);
        self.press(client, &"down ".repeat(items));
    }

    fn menus(&mut self) {
        let client = self.start(Goal::Title);
        self.walk_menu(client, 8);
        self.press(client, "enter");
        for _ in games::ALL {
            self.press(client, "right");
            self.walk_menu(client, 9);
            self.press(client, "esc down");
        }
        self.press(client, "esc down enter right end esc esc down enter x esc down down enter");
        self.arcade.inject(client, &ServerMessage::Scores(scores()));
        self.arcade.inject(client, &ServerMessage::History(history()));
        self.press(client, "right right right pagedown right ? esc esc f2");
        self.walk_menu(client, 22);
        self.press(
            client,
            &format!("down down {} home {} enter", "right left down ".repeat(17), "down ".repeat(7)),
        );
        self.walk_menu(client, 16);
        self.press(client, "right down enter ? left enter f");
        self.arcade.kill(client);
    }

    fn offline(&mut self, game: &str) {
        let client = self.start(play(Place::Offline, game, "", 2));
        self.read_help(client);
        self.press(client, "enter");
        self.arcade.run(4 * SECOND);
        self.read_help(client);
        self.press(client, "p e n f3 m esc");
        self.arcade.kill(client);
    }

    /// A full room with a crowd, from its waiting room to its result.
    fn party(&mut self, game: &str, options: &str) {
        let leader = self.start(play(server(), game, options, 1));
        self.read_help(leader);
        self.press(leader, "o");
        self.walk_menu(leader, 10);
        self.press(leader, "esc b");
        let visitor = self.start(Goal::Visit { place: server(), people: 1 });
        self.walk_menu(visitor, 4);
        self.press(visitor, "home enter o down esc");
        self.read_help(visitor);
        self.arcade.run(4 * SECOND);
        self.press(leader, "t x enter 1");
        self.arcade.finish_match(leader);
        self.arcade.run(SECOND);

        let mut room = self.arcade.clients[leader].room.clone().unwrap();
        let Scores { mut high_scores, ratings, mut head_to_head, .. } = scores();
        let receipt =
            Receipt { high_scores: high_scores.remove(0).best, ratings, head_to_head: head_to_head.pop() };
        room.result.as_mut().unwrap().saving = Saving::Saved(receipt);
        self.arcade.inject(leader, &ServerMessage::Room(room.into()));
        self.press(leader, "v esc r ? esc esc k");
        self.look(visitor);
        for client in [visitor, leader] {
            self.press(client, "q");
        }
    }

    fn tournament(&mut self) {
        let leader = self.start(Goal::Visit { place: server(), people: 1 });
        self.press(leader, "c enter");
        for _ in 0..14 {
            let guest = self.start(Goal::Visit { place: server(), people: 1 });
            self.arcade.press(guest, "enter");
        }
        self.press(leader, "o down down down enter v down end esc o end esc enter");
        self.arcade.run(21 * SECOND);
        self.press(leader, "g");
        assert!(self.arcade.clients[leader].room.as_ref().unwrap().tournament.is_some());
        let viewer = self.start(Goal::Replay(None));
        self.press(viewer, "k enter space");
    }

    /// Every stage, for someone who plays and someone who watches, and every award.
    fn cup(&mut self) {
        let leader = self.start(Goal::Cup { place: arcade_client::Place::Host, rounds: 3, people: 1 });
        let guests = [1, 1, 1, 1, 1, 1, 0].map(|people| {
            let guest = self.start(Goal::Visit { place: server(), people });
            self.arcade.run(SECOND);
            self.look(guest);
            self.arcade.press(guest, "enter");
            guest
        });
        self.press(leader, "right left esc esc c down o down enter n esc esc");
        while self.arcade.clients[leader].room.as_ref().unwrap().cup.as_ref().unwrap().stage
            != CupStage::Podium
        {
            [leader, guests[5], guests[6]].into_iter().for_each(|client| self.look(client));
            self.arcade.run(3 * SECOND);
        }
        let mut room = self.arcade.clients[leader].room.clone().unwrap();
        room.cup.as_mut().unwrap().table = history().cups.remove(0).table;
        for client in [leader, guests[0]] {
            self.look(client);
            self.arcade.inject(client, &ServerMessage::Room(Box::new(room.clone())));
            self.press(client, "c v esc r l down enter esc");
        }
    }
}

fn scores() -> Scores {
    let name: Name = LONGEST_NAME.parse().unwrap();
    let options = games::find("maze").unwrap().info.setup(&Options::default()).unwrap().options().clone();
    let players =
        vec![PlayerResult { name: name.clone(), score: 123_400, bot: false, won: true, left: true }; 6];
    let best = vec![HighScore { name: name.clone(), score: 123_400, finished_at: 0 }; 5];
    Scores {
        matches: vec![PastMatch { game: "maze".into(), options: options.clone(), finished_at: 0, players }],
        high_scores: vec![HighScores { game: "maze".into(), options, offline: true, best }],
        ratings: vec![Rating {
            game: "pong".into(),
            name: name.clone(),
            rating: 1234,
            change: -16,
            won: 100,
            lost: 100,
        }],
        head_to_head: vec![Rivalry { game: "pong".into(), names: [name.clone(), name], wins: [100, 100] }],
    }
}

fn history() -> History {
    let name: Name = LONGEST_NAME.parse().unwrap();
    let row = |(code, place): (&str, u32)| CupStanding {
        name: name.clone(),
        member: None,
        place,
        points: 110,
        gained: 20,
        award: Some(Award { code: code.into(), count: 120, game: Some("maze".into()) }),
    };
    let codes = ["comeback", "knock-outs", "wins", "climb", "team", "falls", "best-round"];
    let cup = PastCup {
        finished_at: 0,
        games: vec!["maze".into(); 10],
        table: codes.into_iter().zip(1..).map(row).collect(),
    };
    let games = vec![GameRecord { game: "maze".into(), played: 1000, won: 100, best: 123_400 }];
    History {
        players: vec![Career { name: name.clone(), offline: true, games, cups: vec![cup.clone()] }],
        cups: vec![cup],
        seasons: vec![Season {
            number: 12,
            began_at: 0,
            champion: Some(name.clone()),
            table: vec![SeasonStanding { name: name.clone(), cups: 1000, won: 100, points: 12_345 }],
        }],
    }
}

/// Each screen's description is held to its promises on the way.
fn check_nothing_is_clipped(language: &'static str) {
    let mut tour =
        Tour { arcade: Arcade::new(1), language, home: tempfile::tempdir().unwrap(), faults: Vec::new() };
    tour.menus();
    for rules in games::ALL {
        tour.arcade = Arcade::new(1);
        tour.offline(rules.info.name);
    }
    for (game, options) in
        [("pong", "points=1"), ("maze", "seats=6 seconds=15"), ("life", "seats=6 mode=duel seconds=15")]
    {
        tour.arcade = Arcade::new(1);
        tour.party(game, options);
    }
    tour.arcade = Arcade::new(1);
    tour.tournament();
    tour.arcade = Arcade::new(1);
    tour.cup();
    let mut seen = std::collections::HashSet::new();
    tour.faults.retain(|text| {
        text.lines().filter(|row| row.contains(['…', '{'])).all(|row| seen.insert(row.to_owned()))
    });
    assert!(tour.faults.is_empty(), "{}", tour.faults.join("\n"));
}

#[test]
fn nothing_is_clipped_in_english() {
    check_nothing_is_clipped("en");
}

#[test]
fn nothing_is_clipped_in_spanish() {
    check_nothing_is_clipped("es");
}

#[test]
fn nothing_is_clipped_in_catalan() {
    check_nothing_is_clipped("ca");
}

#[test]
fn nothing_is_clipped_in_portuguese() {
    check_nothing_is_clipped("pt");
}

#[test]
fn players_with_different_languages_share_a_match() {
    let mut arcade = Arcade::new(1);
    for (name, locale) in [("ana", "es_ES.UTF-8"), ("bo", "pt_BR.UTF-8")] {
        let mut launch = launch(play(server(), "pong", "points=1", 1), &format!("name={name}"));
        launch.environment.insert("LANG".into(), locale.into());
        arcade.add(launch, Route::ping(20));
    }
    arcade.finish_match(0);
    arcade.assert_shows(0, "Resultado guardado");
    arcade.assert_shows(1, "Resultado salvo");
}

#[test]
fn in_ascii_only_the_paddles_are_hashes_and_only_the_ball_is_an_o() {
    let mut arcade = Arcade::pong(1, Route::ping(20), "points=2");
    while arcade.clients[0].room.as_ref().unwrap().phase.is_live() {
        let text = arcade.text(0);
        assert!(arcade.clients[0].written.is_ascii());
        assert!((8..=10).contains(&text.matches('#').count()) && text.matches('O').count() <= 1, "{text}");
        arcade.run(SECOND / 10);
    }
}
