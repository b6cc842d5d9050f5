//! The score to beat, on the screen while it is being played for.

use arcade_client::{Event, Key, Stroke};

use crate::arcade::{Arcade, SECOND, launch, play, server};
use crate::wire::Route;

fn join(arcade: &mut Arcade, name: &str, game: &str, options: &str) -> usize {
    arcade.add(launch(play(server(), game, options, 1), &format!("name={name}")), Route::ping(20))
}

fn scores(arcade: &Arcade) -> Vec<i32> {
    let result = arcade.clients[0].room.as_ref().unwrap().result.as_ref().unwrap();
    result.players.iter().map(|player| player.score).collect()
}

fn top_line(arcade: &mut Arcade, client: usize) -> String {
    arcade.text(client).lines().next().unwrap().to_owned()
}

/// Ana fires for a while from where she starts, and then waits for the end.
fn fire_to_the_end(arcade: &mut Arcade, presses: usize) {
    arcade.run(3 * SECOND);
    for _ in 0..presses {
        arcade.event(0, Event::Key(Key::Char(' '), Stroke::Press));
        arcade.run(SECOND / 8);
    }
    arcade.wait_to_show(0, " scored ", 600);
    arcade.run(SECOND);
}

#[test]
fn a_team_has_one_score_and_one_record() {
    let mut arcade = Arcade::new(1);
    let [ana, bo] = ["ana", "bo"].map(|name| join(&mut arcade, name, "invaders", "seats=2 speed=fast"));
    arcade.assert_shows(bo, "team 0");
    assert!(!top_line(&mut arcade, bo).contains("best"));
    fire_to_the_end(&mut arcade, 50);
    let first: i32 = scores(&arcade).iter().sum();
    assert!(first > 0 && !arcade.text(bo).contains("a new record"));

    [ana, bo].into_iter().for_each(|client| arcade.press(client, "enter"));
    arcade.assert_shows(bo, &format!("team 0 · best {first}"));
    fire_to_the_end(&mut arcade, 120);
    arcade.assert_shows(bo, "a new record");

    let tables = arcade_server::read_scores(arcade.home.path()).unwrap().high_scores;
    let team = tables.iter().find(|table| table.options.get("team") == Some("true")).unwrap();
    let best: Vec<_> = team.best.iter().map(|best| (best.name.as_str(), best.score)).collect();
    assert_eq!(best, [("ana+bo", scores(&arcade).iter().sum()), ("ana+bo", first)]);
}

#[test]
fn someone_who_plays_alone_sees_the_score_to_beat() {
    let mut arcade = Arcade::new(1);
    join(&mut arcade, "ana", "invaders", "seats=1 speed=fast");
    fire_to_the_end(&mut arcade, 50);
    let score = scores(&arcade)[0];
    arcade.press(0, "enter");
    let line = top_line(&mut arcade, 0);
    assert!(line.contains(&format!("best {score}")) && !line.contains("team"), "{line}");
}

#[test]
fn a_team_that_beats_the_last_wave_is_told_that_it_won() {
    let mut arcade = Arcade::new(1);
    arcade.add(
        launch(play(server(), "raid", "seats=3 waves=1 level=hard", 1), "name=ana ascii=true"),
        Route::ping(20),
    );
    arcade.press(0, "b");
    arcade.wait_to_show(0, "V I C T O R Y", 120);
    arcade.assert_shows(0, "wave 1/1");
    let tables = arcade_server::read_scores(arcade.home.path()).unwrap().high_scores;
    assert_eq!(tables[0].best[0].name.as_str(), "ana+bots");
}
