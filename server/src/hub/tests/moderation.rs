//! Bans, mutes and kicks, against people who come back as someone else.

use super::*;
use crate::hub::BanChange;

impl Arcade {
    fn change_bans(&mut self, change: BanChange) {
        let mut bans = self.hub.connections.door.bans.clone();
        change.apply(&mut bans).unwrap();
        self.moderation().set_bans(bans);
        self.deliver();
    }

    fn ban(&mut self, typed: &str) {
        let ban = self.moderation().ban_of(typed).unwrap();
        self.change_bans(BanChange::Add(ban));
    }

    /// What someone new from `address` is told on trying to chat in the lobby.
    fn chat_as(&mut self, address: [u8; 4], name: &str) -> Result<(), String> {
        let who = self.connect_from(address, name);
        self.goodbye(who).map_or(Ok(()), Err)?;
        self.send(who, Leave);
        self.ask(who, say("hello?"))
    }
}

#[test]
fn a_ban_holds_for_the_token_and_the_address_until_it_is_lifted() {
    let mut arcade = Arcade::new();
    let ana = arcade.enter("ana", find("pong", ""));
    let [bo, second] = ["bo", "alias"].map(|name| arcade.connect_from(ELSEWHERE, name));
    let shy = arcade.open(Format::Binary, ELSEWHERE);
    arcade.send(bo, find("pong", ""));
    arcade.ban(" BO ");
    assert_eq!([bo, second, shy].map(|who| arcade.goodbye(who).unwrap()), ["banned"; 3]);
    assert_eq!(arcade.seats(ana), ["ana", "-"]);

    let moved = arcade.relaunch(bo);
    assert_eq!(
        (arcade.goodbye(moved).unwrap(), arcade.chat_as(ELSEWHERE, "not bo")),
        ("banned".into(), refused("banned"))
    );
    arcade.change_bans(BanChange::Lift("bo".into()));
    assert_eq!(arcade.chat_as(ELSEWHERE, "bo"), Ok(()));
}

#[test]
fn someone_who_has_left_or_taken_another_name_is_listed_and_can_be_banned() {
    for vanishes in [true, false] {
        let mut arcade = Arcade::new();
        let troll = arcade.connect_from(ELSEWHERE, "troll");
        if vanishes {
            arcade.hang_up(troll)
        } else {
            arcade.send(troll, Rename { name: "angel".into() })
        }
        // A crowd from another address does not make the server forget them.
        for number in 0..600 {
            let who = arcade.connect(&format!("passer {number}"));
            arcade.hang_up(who);
        }
        arcade.now = Duration::from_secs(90);
        let seen =
            arcade.moderation().visitors().into_iter().find(|seen| seen.name.as_str() == "troll").unwrap();
        assert_eq!((seen.address, seen.seconds_since_seen), (Some(ELSEWHERE.into()), Some(90)));
        arcade.ban("troll");
        assert_eq!(arcade.chat_as(ELSEWHERE, "new"), refused("banned"));
    }
}

#[test]
fn an_address_is_banned_however_it_is_written_unless_it_is_this_machine() {
    let mut arcade = Arcade::new();
    for typed in ["192.0.2.2", " ::ffff:192.0.2.2", "192.0.2.2:4000", "192.0.2.2/32"] {
        arcade.ban(typed);
        assert_eq!([arcade.chat_as(ELSEWHERE, "a"), arcade.chat_as(HOME, "b")], [refused("banned"), Ok(())]);
        arcade.change_bans(BanChange::Lift("192.0.2.2".into()));
    }
    for typed in ["2001:db8::7", "[2001:db8::7]", "2001:db8::/64"] {
        assert_eq!(arcade.moderation().ban_of(typed).unwrap().address, "2001:db8::".parse().ok());
    }
    assert!(arcade.moderation().ban_of("127.0.0.1").unwrap_err().to_string().contains("this machine"));
    assert!(arcade.moderation().ban_of("192.0.2.0/24").is_err());
}

#[test]
fn a_mute_outlasts_a_fresh_token_and_name_and_spares_the_friends_who_were_there() {
    let mut arcade = Arcade::new();
    let [troll, friend] = ["troll", "friend"].map(|name| arcade.connect(name));
    arcade.moderation().mute("troll").unwrap();
    let [troll, friend] = [troll, friend].map(|who| arcade.relaunch(who));
    [troll, friend].into_iter().for_each(|who| arcade.send(who, Leave));
    assert_eq!([troll, friend].map(|who| arcade.ask(who, say("hi"))), [refused("muted"), Ok(())]);
    assert_eq!([arcade.chat_as(HOME, "new"), arcade.chat_as(ELSEWHERE, "far")], [refused("muted"), Ok(())]);

    arcade.moderation().unmute("troll").unwrap();
    assert_eq!([arcade.ask(troll, say("sorry")), arcade.chat_as(HOME, "newer")], [Ok(()), Ok(())]);
}

#[test]
fn behind_a_tunnel_a_mute_holds_for_the_name_and_for_nobody_else() {
    let (mut arcade, tunnel) = (Arcade::new(), [127, 0, 0, 1]);
    let troll = arcade.connect_from(tunnel, "troll");
    arcade.moderation().mute("troll").unwrap();
    arcade.hang_up(troll);
    assert_eq!(["TROLL", "guest"].map(|name| arcade.chat_as(tunnel, name)), [refused("muted"), Ok(())]);
}

#[test]
fn a_kick_outlasts_a_fresh_token_and_name_and_spares_the_friends_who_were_there() {
    let mut arcade = Arcade::new();
    let [ana] = arcade.party("maze", "", ["ana"]);
    let join = Join { code: arcade.view(ana).code, people: 1 };
    let [troll, friend, disguised] =
        ["troll", "friend", "angel"].map(|name| arcade.connect_from(ELSEWHERE, name));
    [troll, friend].into_iter().for_each(|who| arcade.send(who, join.clone()));
    arcade.ask(ana, Kick { member: arcade.member(troll) }).unwrap();
    arcade.send(friend, Leave);
    let answers = [troll, disguised, friend].map(|who| arcade.ask(who, join.clone()));
    assert_eq!(answers, [refused("kicked"), refused("kicked"), Ok(())]);
}

#[test]
fn pauses_do_not_come_back_with_a_fresh_token() {
    let mut arcade = Arcade::new();
    let [ana, bo] = arcade.unrated_duel();
    for _ in 0..3 {
        [Pause, Resume].into_iter().for_each(|request| arcade.ask(bo, request).unwrap());
    }
    arcade.send(bo, Leave);
    let disguised = arcade.join("cy", ana, 1);
    arcade.ask(disguised, Sit).unwrap();
    assert_eq!(arcade.seats(ana), ["ana", "cy"]);
    assert_eq!([disguised, ana].map(|who| arcade.ask(who, Pause)), [refused("no-pauses-left"), Ok(())]);
}

#[test]
fn a_ban_finds_a_guest_with_a_new_key_once_their_path_is_direct() {
    let mut arcade = Arcade::new();
    let [bo, cy] = [(1, "bo"), (2, "cy")].map(|(key, name)| arcade.connect_from(keyed(key), name));
    arcade.moderation().locate(bo, ELSEWHERE.into());
    arcade.ban("bo");
    let disguised = arcade.connect_from(keyed(3), "not bo");
    assert_eq!([bo, cy, disguised].map(|who| arcade.goodbye(who).is_some()), [true, false, false]);

    arcade.moderation().locate(disguised, ELSEWHERE.into());
    arcade.deliver();
    assert_eq!(arcade.goodbye(disguised).unwrap(), "banned");
}
