//! A server's rooms, live.

use arcade_protocol::{Options, Phase, PlayerSummary, RoomSummary};

use super::dialog::Prompt;
use super::leaving::go_back;
use super::offers::offers;
use super::screen::{Screen, Step};
use super::setup::{Purpose, setup};
use super::status::connection_status;
use super::{chat, invite, people, scores};
use crate::context::Context;
use crate::description::{Action, Block, Description, Item, Rank, Tone};
use crate::events::{Address, room_code_in};
use crate::games;
use crate::session::{Destination, GameChoice, Sequel, Session, Whereabouts};
use crate::words::{Words, say};

pub(super) struct Lobby;

impl Screen for Lobby {
    fn describe(&self, context: &Context) -> Description {
        let (Some(session), words) = (&context.session, context.words()) else {
            return Description::default();
        };
        let (invite, other_offers) = invite::describe(true, context);
        // The names come a moment after the rooms. Their place is kept, or the list would jump from under a finger.
        let online = Block::Names {
            label: say!(words, "lobby-online", count = session.online.count),
            names: session.online.names.iter().map(ToString::to_string).collect(),
            count: session.online.count as usize,
        };
        let heading = Tone::Heading.says(say!(words, "lobby-rooms", count = rooms(session).len()));
        let own = [
            (true, Action::Create, "create", Rank::Main),
            (true, Action::PlayBot, "bot", Rank::Beside),
            (context.can_talk(), Action::Chat, "chat", Rank::Menu),
            (!context.is_in_browser, Action::Back, "leave", Rank::Menu),
            (true, Action::Scores, "scores", Rank::Menu),
            (context.can_talk(), Action::Muting, "muting", Rank::Rare),
        ];
        Description {
            status: connection_status(context),
            ..Description::new("lobby", say!(words, "lobby-title"))
        }
        .with(invite.map(Block::Invite))
        .with([online, heading, Block::List(items(session, context))])
        .with(chat::log(context))
        .offering(offers(context, own))
        .offering(other_offers)
        .offering(chat::reactions(context))
    }

    fn act(&mut self, action: Action, _: &str, context: &mut Context) -> Step {
        let people = context.session.as_ref().map_or(0, |session| session.people);
        match action {
            Action::Enter(code) => ask(&Destination::Room(code), people, context),
            Action::Watch(code) => ask(&Destination::Room(code), 0, context),
            Action::PlayBot => {
                if let Ok(choice) = context.game_choice(games::for_two().name(), &Options::default()) {
                    let choice =
                        GameChoice { sequel: Sequel::Start, ..choice.with_defaults(&context.settings) };
                    ask(&Destination::NewRoom(choice), people.max(1), context);
                }
            }
            Action::Create => return Step::Open(setup(Purpose::NewRoom, context)),
            Action::AskCode => {
                return Step::Open(Box::new(Prompt::new(say!(context.words(), "ask-code"), join_by_code)));
            }
            Action::Muting => return Step::Open(people::muting(context)),
            Action::Scores => return Step::Open(scores::open(context)),
            Action::Back => return go_back(context),
            _ => return invite::act(action, context).unwrap_or_else(|| chat::act(action, context)),
        }
        Step::Stay
    }
}

fn rooms(session: &Session) -> &[RoomSummary] {
    if let Whereabouts::Lobby(rooms) = &session.at { rooms } else { &[] }
}

fn items(session: &Session, context: &Context) -> Vec<Item> {
    let (words, plays) = (context.words(), session.people > 0);
    let ways_in = |code| {
        let enter = (true, Action::Enter(code), if plays { "join" } else { "watch" }, Rank::Main);
        offers(context, [enter, (plays, Action::Watch(code), "watch", Rank::Beside)])
    };
    let back = session.former_room.map(|code| Item {
        offers: ways_in(code),
        ..Item::new(Action::Enter(code), say!(words, "lobby-back", code = code.to_string()))
    });
    let listed = rooms(session).iter().map(|room| Item {
        offers: ways_in(room.code),
        ..room_item(room, session.online.cups.contains(&room.code), words)
    });
    // A browser has the first two as its buttons.
    let others =
        [(Action::Create, "lobby-create"), (Action::PlayBot, "lobby-bot"), (Action::AskCode, "lobby-code")];
    let others =
        others.into_iter().filter(|(action, _)| *action == Action::AskCode || !context.is_in_browser);
    back.into_iter().chain(listed).chain(others.map(|(action, id)| Item::worded(action, id, words))).collect()
}

fn room_item(room: &RoomSummary, has_cup: bool, words: &Words) -> Item {
    let has_scores = room.phase != Phase::Waiting && (room.phase.is_live() || !has_cup);
    let player = |player: &PlayerSummary| {
        if has_scores {
            words.score(&player.name, player.score, player.left)
        } else {
            player.name.to_string()
        }
    };
    // A finished room lists those who played, who may have gone since.
    let gives_way =
        |player: &PlayerSummary| player.bot || (room.phase == Phase::Finished && !player.connected);
    let has_seat = room.players.len() < room.seats.into() || room.players.iter().any(gives_way);
    let (game, way_in) = match has_cup {
        true => (say!(words, "cup-title"), "lobby-open-cup"),
        false => (words.game(&room.game), if has_seat { "lobby-open" } else { "lobby-full" }),
    };
    let phase = say!(
        words,
        format!(
            "phase-{}",
            if has_cup && room.phase == Phase::Finished { Phase::Playing } else { room.phase }
        )
    );
    let (seats, mark) =
        (format!("{}/{}", room.players.len(), room.seats), if has_seat || has_cup { '●' } else { ' ' });
    let watching = (!has_cup).then(|| format!(" · {}", say!(words, "watching", count = room.spectators)));
    Item {
        tag: room.code.to_string(),
        details: vec![phase, format!("{seats} {mark} {}", say!(words, way_in))],
        names: room.players.iter().map(player).collect(),
        about: say!(words, format!("{way_in}-about")) + &watching.unwrap_or_default(),
        ..Item::new(Action::Enter(room.code), game)
    }
}

fn ask(destination: &Destination, people: u8, context: &mut Context) {
    context.session.iter_mut().for_each(|session| session.ask(destination, people));
}

fn join_by_code(typed: &str, context: &mut Context) -> Result<(), String> {
    let flaw = || typed.parse::<Address>().err().and_then(|why| why.message_id()).unwrap_or("bad-code");
    let code = room_code_in(typed).ok_or_else(|| say!(context.words(), flaw()))?;
    ask(&Destination::Room(code), context.session.as_ref().map_or(0, |session| session.people), context);
    Ok(())
}
