//! Winner stays, tournaments, and the evening's table.

use super::*;

const FIVE: [&str; 5] = ["ana", "bo", "cy", "di", "ed"];

/// Plays the next match, which whoever comes first in `ranking` wins. Returns who played.
fn play_next(arcade: &mut Arcade, ranking: &[LinkId]) -> [LinkId; 2] {
    let is_seated = |&who: &LinkId| !arcade.view(who).seats_of(arcade.member(who)).is_empty();
    let pair: [_; 2] = ranking.iter().copied().filter(is_seated).collect::<Vec<_>>().try_into().unwrap();
    pair.into_iter().for_each(|who| arcade.ask(who, Ready { ready: true }).unwrap());
    arcade.win(pair[0], pair[1]);
    pair
}

fn table(arcade: &Arcade, who: LinkId) -> Vec<String> {
    let rows = arcade.view(who).tournament.as_ref().unwrap().table.iter();
    rows.map(|row| format!("{} {}-{}{}", row.name, row.won, row.lost, if row.left { " left" } else { "" }))
        .collect()
}

#[test]
fn five_people_at_one_table_have_all_played_within_four_matches() {
    let mut arcade = Arcade::new();
    let [ana, bo, cy, di, ed] = arcade.party("pong", "points=1", FIVE);
    let matches = [(); 4].map(|()| play_next(&mut arcade, &[cy, ana, bo, di, ed]));
    assert_eq!(matches, [[ana, bo], [cy, ana], [cy, di], [cy, ed]]);
    assert_eq!((arcade.seats(ana), arcade.queue(ana)), (vec!["bo", "cy"], vec!["ana", "di", "ed"]));
}

#[test]
fn a_pair_at_one_keyboard_cannot_keep_the_table_for_ever() {
    let mut arcade = Arcade::new();
    let pair = arcade
        .enter("ana", Find { game: "pong".into(), options: options("points=1"), people: 2, private: false });
    arcade.join("cy", pair, 1);
    arcade.until(pair, Phase::Finished);
    assert_eq!(arcade.seats(pair), ["cy", "ana"]);
}

#[test]
fn in_a_game_with_no_winner_everyone_gives_way() {
    let mut arcade = Arcade::new();
    let [ana, ..] = arcade.party("shooter", "seats=2 speed=fast", FIVE);
    arcade.send(ana, Start { bots: false });
    arcade.until(ana, Phase::Finished);
    assert_eq!((arcade.seats(ana), arcade.queue(ana)), (vec!["cy", "di"], vec!["ed", "ana", "bo"]));
}

#[test]
fn a_tournament_needs_three_to_sixteen_players_and_a_game_with_a_winner() {
    let mut arcade = Arcade::new();
    let [ana] = arcade.party("pong", "", ["ana"]);
    arcade.join("fan", ana, 0);
    for players in 2..=17 {
        arcade.join("bo", ana, 1);
        let begun = arcade.ask(ana, Tournament { on: true });
        if (3..=16).contains(&players) {
            assert_eq!(
                arcade.view(ana).tournament.as_ref().unwrap().matches_left,
                players * (players - 1) / 2
            );
            arcade.ask(ana, Tournament { on: false }).unwrap();
        } else {
            assert_eq!(begun, refused("tournament-size max=16 min=3"));
        }
        assert_eq!(arcade.queue(ana).len() as u32, players - 2);
    }
    arcade.send(ana, choose("shooter", ""));
    assert_eq!(arcade.ask(ana, Tournament { on: true }), refused("tournament-game"));
}

#[test]
fn a_tournament_of_three_gives_each_a_bye_and_crowns_the_best() {
    let mut arcade = Arcade::new();
    let [ana, bo, cy] = arcade.party("pong", "points=1", ["ana", "bo", "cy"]);
    arcade.send(ana, Tournament { on: true });
    let fan = arcade.join("di", ana, 0);
    arcade.send(cy, Rename { name: "cyd".into() });
    let byes = [(); 3].map(|()| {
        let tournament = arcade.view(ana).tournament.clone().unwrap();
        assert_eq!(tournament.champion, None);
        play_next(&mut arcade, &[cy, ana, bo]);
        tournament.bye.unwrap().to_string()
    });
    assert_eq!(byes, ["ana", "bo", "cyd"]);
    assert_eq!(table(&arcade, fan), ["cyd 2-0", "ana 1-1", "bo 0-2"]);
    assert_eq!(arcade.view(ana).tournament.clone().unwrap().champion.unwrap().as_str(), "cyd");
    assert_eq!((arcade.seats(ana), arcade.queue(ana)), (vec!["ana", "bo"], vec!["cyd"]));
}

#[test]
fn an_evening_goes_on_through_a_dropout_and_a_change_of_game() {
    let mut arcade = Arcade::new();
    let [ana, bo, cy, di, ed] = arcade.party("pong", "points=1", FIVE);
    arcade.send(ana, Tournament { on: true });
    assert_eq!(play_next(&mut arcade, &[ed, di, cy, bo, ana]), [ed, bo]);
    assert_eq!(arcade.seats(ana), ["cy", "di"]);
    arcade.send(ana, Start { bots: false });
    arcade.hang_up(di);
    arcade.wait(31.0);
    while arcade.view(ana).tournament.as_ref().unwrap().matches_left > 0 {
        play_next(&mut arcade, &[ed, cy, bo, ana]);
    }
    assert_eq!(table(&arcade, ana), ["ed 4-0", "cy 3-1", "bo 2-2", "ana 1-3", "di 0-4 left"]);

    arcade.ask(ana, choose("shooter", "speed=fast")).unwrap();
    arcade.ask(ana, Start { bots: false }).unwrap();
    arcade.until(ana, Phase::Finished);
    arcade.send(ed, Leave);
    arcade.send(ed, Join { code: arcade.view(ana).code, people: 1 });
    let evening = arcade.view(ana).members.iter().map(|m| (m.name.as_str(), m.played, m.won, m.points));
    assert_eq!(
        evening.collect::<Vec<_>>(),
        [("ana", 4, 0, 3 + 3), ("bo", 4, 1, 4 + 3), ("cy", 5, 3, 7 + 3), ("ed", 4, 3, 6 + 3)]
    );
}

#[test]
fn a_tournament_that_all_but_one_leave_has_that_one_as_champion() {
    let mut arcade = Arcade::new();
    let [ana, bo, cy] = arcade.party("maze", "", ["ana", "bo", "cy"]);
    arcade.send(ana, Tournament { on: true });
    arcade.send(ana, Start { bots: true });
    arcade.send(bo, Leave);
    arcade.send(ana, Leave);
    assert_eq!(table(&arcade, cy), ["cy 2-0", "ana 1-1 left", "bo 0-2 left"]);
    assert_eq!((arcade.view(cy).phase, arcade.seats(cy)), (Phase::Finished, vec!["cy", "-", "-", "-"]));
}
