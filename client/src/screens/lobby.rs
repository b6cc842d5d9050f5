//! A server's rooms, live.

use arcade_protocol::{ClientMessage, Options, RoomCode, RoomSummary, games};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::chat_line::{chat_key, reaction_hints};
use super::dialog::Prompt;
use super::leaving::go_back;
use super::setup::{Purpose, setup};
use super::table::{draw_invite, link_status};
use super::{Screen, Step, column, hints, scores, take_rows};
use crate::app::Core;
use crate::keys::{Input, Key};
use crate::paint::{Hint, Mouse, Page};
use crate::session::{Whereabouts, Wish};
use crate::widgets::{Choice, Item, Menu, chat, pad, shorten, title_bar};
use crate::words::{Words, say};

#[derive(Default)]
pub(super) struct Lobby {
    menu: Menu<Action>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Room(RoomCode),
    Create,
    Code,
    Bot,
}

impl Screen for Lobby {
    fn handle(&mut self, input: &Input, core: &mut Core) -> Step {
        let items = items(core);
        let people = core.session.as_ref().map_or(0, |session| session.people);
        let (action, people) = match (self.menu.handle(input, &items), input) {
            (Some(Choice::Picked(action)), _) => (action, people),
            (Some(_), _) => return Step::Stay,
            (None, Input::Key(key)) => match (key, self.menu.focused(&items).map(|item| item.action)) {
                (Key::Char('w'), Some(room @ Action::Room(_))) => (room, 0),
                (Key::Char('c'), _) => (Action::Create, people),
                (Key::Char('b'), _) => (Action::Bot, people),
                (Key::Char('s'), _) => return Step::Open(scores::open(core)),
                (Key::Esc, _) => return go_back(core),
                _ => return chat_key(*key, core),
            },
            (None, _) => return Step::Ignored,
        };
        match action {
            Action::Room(code) => ask(&Wish::Room(code), people, core),
            Action::Create => return Step::Open(setup(Purpose::NewRoom, core)),
            Action::Code => {
                return Step::Open(Box::new(Prompt::new(say!(core.words(), "ask-code"), join_by_code)));
            }
            Action::Bot => {
                if let Ok(order) = core.order(games::ALL[0].info.name, &Options::default()) {
                    ask(&Wish::NewRoom(order.with_defaults(&core.settings)), people.max(1), core);
                    core.send(&ClientMessage::Start { bots: true });
                }
            }
        }
        Step::Stay
    }

    fn draw(&mut self, area: Rect, page: &mut Page<'_>, core: &mut Core) {
        let (Some(session), words, items) = (&core.session, core.words(), items(core)) else { return };
        let mut rest =
            column(title_bar(area, &say!(words, "lobby-title"), &link_status(session, words), page), 100);
        take_rows(&mut rest, 1);
        draw_invite(core, &mut rest, page);
        let heading =
            Line::styled(say!(words, "lobby-rooms", count = rooms(core).len()), page.look.theme.good.bold());
        page.line(take_rows(&mut rest, 1), heading);
        let menu_rows = (items.len() as u16).min(rest.height * 2 / 3);
        self.menu.draw(&items, take_rows(&mut rest, menu_rows), page);
        take_rows(&mut rest, 1);
        chat::draw_log(&session.chat, rest, page);
    }

    fn hints(&self, core: &Core) -> Vec<Hint> {
        let on_room =
            matches!(self.menu.focused(&items(core)).map(|item| item.action), Some(Action::Room(_)));
        let plays = core.session.as_ref().is_some_and(|session| session.people > 0);
        let enter = if !on_room {
            "open"
        } else if plays {
            "join"
        } else {
            "watch"
        };
        let watch = super::when(on_room && plays, "W");
        hints(
            core,
            [
                ("Enter", enter),
                (watch, "watch"),
                ("C", "create"),
                ("B", "bot"),
                ("T", "chat"),
                ("Esc", "leave"),
                ("S", "scores"),
            ],
        )
    }

    fn more_hints(&self, core: &Core) -> Vec<Hint> {
        reaction_hints(core)
    }

    fn about(&self, core: &Core) -> String {
        self.menu.about(&items(core))
    }

    /// A host needs to be able to select the invite.
    fn mouse(&self, core: &Core) -> Mouse {
        if core.session.as_ref().is_some_and(|session| !session.invites.is_empty()) {
            Mouse::Off
        } else {
            Mouse::Clicks
        }
    }
}

fn rooms(core: &Core) -> &[RoomSummary] {
    if let Some(Whereabouts::Lobby(rooms)) = core.session.as_ref().map(|session| &session.at) {
        rooms
    } else {
        &[]
    }
}

fn items(core: &Core) -> Vec<Item<Action>> {
    let words = core.words();
    let others = [(Action::Create, "lobby-create"), (Action::Bot, "lobby-bot"), (Action::Code, "lobby-code")];
    let others =
        others.map(|(action, id)| Item::new(action, say!(words, id), say!(words, format!("{id}-about"))));
    rooms(core).iter().map(|room| room_item(room, words)).chain(others).collect()
}

fn room_item(room: &RoomSummary, words: &Words) -> Item<Action> {
    let has_scores = room.phase != arcade_protocol::Phase::Waiting;
    let player = |p: &arcade_protocol::PlayerSummary| {
        if has_scores { format!("{} {}", p.name, p.score) } else { p.name.to_string() }
    };
    let players = room.players.iter().map(player).collect::<Vec<_>>().join(", ");
    let (game, phase) = (words.game(&room.game), say!(words, format!("phase-{}", room.phase)));
    let seats = format!("{}/{}", room.players.len(), room.seats);
    let label = format!("{}  {} {} {seats}  {players}", room.code, pad(&game, 14), pad(&phase, 12));
    Item::new(
        Action::Room(room.code),
        shorten(&label, 76).to_owned(),
        say!(words, "watching", count = room.spectators),
    )
}

fn ask(wish: &Wish, people: u8, core: &mut Core) {
    core.session.iter_mut().for_each(|session| session.ask(wish, people));
}

fn join_by_code(typed: &str, core: &mut Core) -> Result<(), String> {
    let in_invite = || typed.parse::<crate::address::Address>().ok()?.code();
    let code = typed.parse().ok().or_else(in_invite).ok_or_else(|| say!(core.words(), "bad-code"))?;
    ask(&Wish::Room(code), core.session.as_ref().map_or(0, |session| session.people), core);
    Ok(())
}
