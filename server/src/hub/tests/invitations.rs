//! What a code tells of who is behind it, before its holder has come in.

use super::records::host;
use super::*;
use crate::{Admission, Invitation, Occasion};

fn told(arcade: &mut Arcade, address: [u8; 4], code: RoomCode) -> Option<(String, Occasion)> {
    let invitation = arcade.hub.invitation(arcade.now, address.into(), Some(code)).unwrap();
    invitation.map(|Invitation { from, to }| (from.to_string(), to))
}

fn by_invite() -> Arcade {
    Arcade::with(&Config { admission: Admission::ByInvite, ..Config::default() })
}

#[test]
fn a_host_s_code_names_the_host_and_any_other_its_room_s_leader() {
    let mut arcade = by_invite();
    let hana = host(&mut arcade, None);
    let code = arcade.hub.inside.rooms.codes.hosts().unwrap();
    assert_eq!(told(&mut arcade, ELSEWHERE, code), Some(("hana".into(), Occasion::Lobby)));
    arcade.send(hana, create("bombs", ""));
    let bo = arcade.join("bo", hana, 1);
    arcade.ask(hana, Lead { member: arcade.member(bo) }).unwrap();
    assert_eq!(told(&mut arcade, ELSEWHERE, code), Some(("hana".into(), Occasion::Game("bombs"))));
    arcade.send(bo, create("maze", ""));
    let bos = arcade.view(bo).code;
    assert_eq!(told(&mut arcade, ELSEWHERE, bos), Some(("bo".into(), Occasion::Game("maze"))));
}

#[test]
fn wrong_codes_use_up_the_guesses_of_the_other_doors_and_theirs_use_up_these() {
    let wrong: RoomCode = "AAAAAA".parse().unwrap();
    for (mut arcade, is_by_join) in
        [false, true].into_iter().flat_map(|it| [(Arcade::new(), it), (by_invite(), it)])
    {
        let hana = host(&mut arcade, None);
        arcade.send(hana, Create { game: "pong".into(), options: options(""), people: 1, private: true });
        let (code, guesser) = (arcade.view(hana).code, arcade.connect_from(ELSEWHERE, "mal"));
        for _ in 0..10 {
            assert!(told(&mut arcade, ELSEWHERE, code).is_some());
            if is_by_join {
                arcade.ask(guesser, Join { code: wrong, people: 1 }).unwrap_err();
            } else {
                assert_eq!(told(&mut arcade, ELSEWHERE, wrong), None);
            }
        }
        assert_eq!(told(&mut arcade, ELSEWHERE, code), None);
        assert_eq!(arcade.ask(guesser, Join { code, people: 1 }), refused("too-many-guesses seconds=6"));
        assert!(told(&mut arcade, HOME, code).is_some());
    }
}

#[test]
fn nothing_is_told_to_an_address_that_was_kicked_or_where_there_is_a_password() {
    let mut arcade = Arcade::new();
    let [ana] = arcade.party("pong", "", ["ana"]);
    let (code, mal) = (arcade.view(ana).code, arcade.connect_from(ELSEWHERE, "mal"));
    arcade.ask(mal, Join { code, people: 1 }).unwrap();
    arcade.ask(ana, Kick { member: arcade.member(mal) }).unwrap();
    assert_eq!([ELSEWHERE, HOME].map(|address| told(&mut arcade, address, code).is_some()), [false, true]);
    arcade.moderation().set_password(Some("sesame"));
    assert_eq!(told(&mut arcade, HOME, code), None);
}
