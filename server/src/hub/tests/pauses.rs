//! Pauses, and their limits.

use super::*;

#[test]
fn each_player_has_three_pauses_and_either_may_resume() {
    let mut arcade = Arcade::new();
    let [ana, bo] = arcade.duel();
    for _ in 0..3 {
        arcade.ask(ana, Pause).unwrap();
        arcade.pass(TICK);
        let paused = arcade.pong(bo);
        arcade.wait(5.0);
        assert_eq!((arcade.snapshot(bo).runs_from, arcade.pong(bo)), (None, paused));
        arcade.ask(bo, Resume).unwrap();
        assert_eq!(arcade.until(bo, Phase::Playing), 180);
    }
    assert_eq!(arcade.ask(ana, Pause), refused("no-pauses-left"));

    let ana = arcade.relaunch(ana);
    arcade.send(ana, find("pong", ""));
    assert_eq!([ana, bo].map(|who| arcade.ask(who, Pause)), [refused("no-pauses-left"), Ok(())]);
}

#[test]
fn a_pause_ends_by_itself_after_a_minute() {
    let mut arcade = Arcade::new();
    let [ana, bo] = arcade.duel();
    arcade.send(ana, Pause);
    assert_eq!(arcade.until(bo, Phase::Countdown) / 60, 60);
}

#[test]
fn a_pause_leaves_with_whoever_asked_for_it() {
    let mut arcade = Arcade::new();
    let [ana, bo] = arcade.unrated_duel();
    arcade.send(ana, Pause);
    arcade.send(ana, Leave);
    assert_eq!((arcade.view(bo).phase, &arcade.view(bo).hold), (Phase::Countdown, &None));
}

#[test]
fn someone_who_plays_alone_pauses_as_often_and_as_long_as_they_like() {
    let mut arcade = Arcade::new();
    let [ana] = arcade.party("pong", "", ["ana"]);
    arcade.send(ana, Start { bots: true });
    for _ in 0..5 {
        arcade.ask(ana, Resume).unwrap();
        arcade.ask(ana, Pause).unwrap();
    }
    arcade.wait(90.0);
    assert_eq!(arcade.view(ana).phase, Phase::Paused);
}
