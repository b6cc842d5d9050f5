//! Clients that cannot show every game that the server has.

use std::collections::BTreeMap;

use arcade_protocol::Rules;
use arcade_protocol::games::maze::Maze;

use super::*;

const fn renamed(name: &'static str, layout: u16) -> Rules {
    let mut rules = Rules::of::<Pong>();
    (rules.info.name, rules.info.layout) = (name, layout);
    rules
}

/// A server from the future, with pong in a new layout and a new game.
static LATER_GAMES: [Rules; 3] = [renamed("pong", 2), renamed("squash", 1), Rules::of::<Maze>()];

fn later() -> Arcade {
    Arcade::with(&Config { games: Some(&LATER_GAMES), ..Config::default() })
}

fn declare(arcade: &mut Arcade, name: &str, pong: &[u16]) -> LinkId {
    let link = arcade.connect(name);
    let layouts = [("pong", pong), ("squash", &[1]), ("maze", &[1])];
    arcade.send(link, Shows { layouts: layouts.map(|(game, all)| (game.into(), all.to_vec())).into() });
    link
}

fn cannot_show(arcade: &Arcade, who: LinkId) -> Option<String> {
    let games: &BTreeMap<_, _> = newest!(arcade, who, ServerMessage::CannotShow { games } => games)?;
    Some(serde_json::to_string(games).unwrap())
}

#[test]
fn a_client_that_lacks_the_layout_is_never_seated_and_gets_no_snapshots() {
    let mut arcade = later();
    let (ana, bo) = (declare(&mut arcade, "ana", &[1, 2]), declare(&mut arcade, "bo", &[1]));
    arcade.send(ana, create("pong", ""));
    arcade.send(bo, Join { code: arcade.view(ana).code, people: 1 });
    assert_eq!((arcade.seats(ana), arcade.queue(ana)), (vec!["ana", "-"], vec![]));
    assert_eq!(arcade.ask(bo, Sit), refused("needs-update game=pong"));

    arcade.send(ana, Start { bots: true });
    arcade.until(bo, Phase::Playing);
    assert_eq!(arcade.ask(bo, Sit), refused("needs-update game=pong"));
    assert_eq!(arcade.view(bo).layout, 2);
    assert!(snapshots(&arcade.clients[&bo].inbox).is_empty());
    assert!(!snapshots(&arcade.clients[&ana].inbox).is_empty());
}

#[test]
fn a_client_that_says_nothing_has_only_the_first_releases_games() {
    for (game, seated) in [("maze", "old"), ("pong", "-"), ("squash", "-")] {
        for request in [find, create] {
            let mut arcade = later();
            let old = arcade.enter("old", request(game, ""));
            assert_eq!(arcade.seats(old)[0], seated, "{game}");
            assert_eq!(cannot_show(&arcade, old), None, "it would not know the message");
        }
    }
}

#[test]
fn a_json_client_can_show_anything() {
    let mut arcade = later();
    let script = arcade.greet(Format::Json, HOME, Hello::new("script"));
    arcade.send(script, create("squash", ""));
    assert_eq!(arcade.seats(script), ["script", "-"]);
}

#[test]
fn the_room_hears_who_cannot_show_what_and_choosing_such_a_game_unseats_them() {
    let mut arcade = later();
    let ana = declare(&mut arcade, "ana", &[2]);
    arcade.send(ana, create("maze", "seats=2"));
    assert_eq!(cannot_show(&arcade, ana), None);

    let old = arcade.join("old", ana, 1);
    assert_eq!(arcade.seats(ana), ["ana", "old"]);
    assert_eq!(cannot_show(&arcade, ana).unwrap(), r#"{"pong":["old"],"squash":["old"]}"#);

    arcade.send(ana, choose("squash", ""));
    assert_eq!((arcade.seats(old), arcade.queue(old)), (vec!["ana", "-"], vec![]));
    arcade.send(old, Leave);
    assert_eq!(cannot_show(&arcade, ana).unwrap(), "{}");
}

#[test]
fn a_player_who_comes_back_with_an_older_client_gives_up_the_seat() {
    let mut arcade = later();
    let [ana, bo] = ["ana", "bo"].map(|name| declare(&mut arcade, name, &[2]));
    [ana, bo].into_iter().for_each(|who| arcade.send(who, find("pong", "points=21")));
    arcade.until(ana, Phase::Playing);

    let older = arcade.relaunch(bo);
    arcade.send(older, Join { code: arcade.view(ana).code, people: 1 });
    assert_eq!(arcade.view(older).seats_of(arcade.member(older)), []);
    assert!(snapshots(&arcade.clients[&older].inbox).is_empty());
}

#[test]
fn a_client_of_the_first_release_is_never_seated_in_a_party_game() {
    for game in ["rumble", "cycles", "bombs", "raid"] {
        let mut arcade = Arcade::new();
        let ana = arcade.connect_up_to_date("ana");
        arcade.send(ana, create("maze", "seats=2"));
        let old = arcade.join("old", ana, 1);
        arcade.send(ana, choose(game, "seats=2"));
        assert_eq!(arcade.seats(old), ["ana", "-"]);
        assert_eq!(arcade.ask(old, Sit), refused(&format!("needs-update game={game}")));
    }
}
