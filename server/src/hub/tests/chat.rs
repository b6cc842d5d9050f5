//! Chat and reactions.

use arcade_protocol::Reaction;

use super::*;

fn heard(arcade: &Arcade, who: LinkId) -> Option<String> {
    newest!(arcade, who, ServerMessage::Chat { from, text } => format!("{from}: {text}"))
}

#[test]
fn chat_reaches_the_room_or_the_lobby_that_it_was_said_in() {
    let mut arcade = Arcade::new();
    let ([ana, bo], [other, _]) = (arcade.duel(), arcade.duel());
    let (fan, idler) = (arcade.join("fan", ana, 0), arcade.enter("idler", Leave));
    arcade.send(fan, say("¡olé! 加油"));
    arcade.send(idler, say("anyone?"));
    arcade.send(bo, React { reaction: Reaction::Oops });
    assert_eq!([ana, bo, fan].map(|who| heard(&arcade, who).unwrap()), ["fan: ¡olé! 加油"; 3]);
    assert_eq!([idler, other].map(|who| heard(&arcade, who)), [Some("idler: anyone?".into()), None]);
    let reaction =
        |who| newest!(arcade, who, ServerMessage::Reaction { from, reaction } => (from.as_str(), *reaction));
    assert_eq!([fan, other].map(reaction), [Some(("bo", Reaction::Oops)), None]);
}

#[test]
fn chat_stays_text() {
    let mut arcade = Arcade::new();
    let [ana, bo] = arcade.party("pong", "", ["ana", "bo"]);
    arcade.send(ana, say("\x1b[2Jhi\r\u{9b}\u{202e}there\x07"));
    arcade.send(ana, say("\x1b\u{202e} "));
    assert_eq!(heard(&arcade, bo).unwrap(), "ana: [2Jhi there");
}

#[test]
fn chat_has_a_length_and_a_rate() {
    let mut arcade = Arcade::new();
    let [ana, bo] = arcade.party("pong", "", ["ana", "bo"]);
    assert_eq!(arcade.ask(ana, say(&"明".repeat(201))), refused("chat-too-long limit=200"));
    (0..8).for_each(|_| arcade.ask(ana, say(&"明".repeat(200))).unwrap());
    assert_eq!(arcade.ask(ana, React { reaction: Reaction::Wow }), refused("chat-too-fast limit=40"));
    assert_eq!(arcade.ask(bo, say("hush")), Ok(()));
    arcade.wait(1.5);
    assert_eq!(arcade.ask(ana, say("sorry")), Ok(()));
}
