//! A server's rooms, live.

use arcade_protocol::{ClientMessage, Options, RoomCode, RoomSummary};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::chat_line::{chat_key, reaction_hints};
use super::dialog::Prompt;
use super::hints::{hints, when};
use super::invite::{invite_hints, invite_key, take_invite};
use super::leaving::go_back;
use super::screen::{Screen, Step};
use super::setup::{Purpose, setup};
use super::status::connection_status;
use super::{chat_log, scores};
use crate::context::Context;
use crate::events::{Address, Key, room_code_in};
use crate::input::Input;
use crate::session::{Destination, Whereabouts};
use crate::ui::paint::{Hint, Mouse, Page};
use crate::ui::widgets::{Choice, Item, Menu, below_title, column, pad, shorten, take_rows, title_bar};
use crate::words::{Words, say};

#[derive(Default)]
pub(super) struct Lobby {
    menu: Menu<Action>,
    invite: (Rect, Vec<Line<'static>>),
    heading: Rect,
    chat: Rect,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Room(RoomCode),
    Create,
    Code,
    Bot,
}

impl Screen for Lobby {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        let items = items(context);
        let people = context.session.as_ref().map_or(0, |session| session.people);
        let (action, people) = match (self.menu.handle(input, &items), input) {
            (Some(Choice::Picked(action)), _) => (action, people),
            (Some(_), _) => return Step::Stay,
            (None, Input::Key(key)) => match (key, self.menu.focused(&items).map(|item| item.action)) {
                (Key::Char('w'), Some(room @ Action::Room(_))) => (room, 0),
                (Key::Char('c'), _) => (Action::Create, people),
                (Key::Char('b'), _) => (Action::Bot, people),
                (Key::Char('s'), _) => return Step::Open(scores::open(context)),
                (Key::Esc, _) if !context.is_in_browser => return go_back(context),
                _ => return invite_key(*key, context).unwrap_or_else(|| chat_key(*key, context)),
            },
            (None, _) => return Step::Ignored,
        };
        match action {
            Action::Room(code) => ask(&Destination::Room(code), people, context),
            Action::Create => return Step::Open(setup(Purpose::NewRoom, context)),
            Action::Code => {
                return Step::Open(Box::new(Prompt::new(say!(context.words(), "ask-code"), join_by_code)));
            }
            Action::Bot => {
                if let Ok(choice) = context.game_choice(context.games.0[0].name(), &Options::default()) {
                    ask(
                        &Destination::NewRoom(choice.with_defaults(&context.settings)),
                        people.max(1),
                        context,
                    );
                    context.send(&ClientMessage::Start { bots: true });
                }
            }
        }
        Step::Stay
    }

    fn arrange(&mut self, area: Rect, context: &mut Context) {
        let (items, mut rest) = (items(context), column(below_title(area), 100));
        take_rows(&mut rest, 1);
        self.invite = take_invite(context, &mut rest);
        self.heading = take_rows(&mut rest, 1);
        let menu_rows = (items.len() as u16).min(rest.height * 2 / 3);
        self.menu.arrange(items, take_rows(&mut rest, menu_rows));
        take_rows(&mut rest, 1);
        self.chat = rest;
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        let (Some(session), words) = (&context.session, context.words()) else { return };
        title_bar(area, &say!(words, "lobby-title"), &connection_status(session, words), page);
        let (rows, invite) = &self.invite;
        page.lines(*rows, invite.iter().cloned());
        let heading = say!(words, "lobby-rooms", count = rooms(context).len());
        page.line(self.heading, Line::styled(heading, page.look.theme.good.bold()));
        self.menu.draw(page);
        chat_log::draw_log(&session.chat, self.chat, page);
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let on_room =
            matches!(self.menu.focused(&items(context)).map(|item| item.action), Some(Action::Room(_)));
        let plays = context.session.as_ref().is_some_and(|session| session.people > 0);
        let enter = if !on_room {
            "open"
        } else if plays {
            "join"
        } else {
            "watch"
        };
        let watch = when(on_room && plays, "W");
        hints(
            context,
            [
                ("Enter", enter),
                (watch, "watch"),
                ("C", "create"),
                ("B", "bot"),
                ("T", "chat"),
                (when(!context.is_in_browser, "Esc"), "leave"),
                ("S", "scores"),
            ],
        )
    }

    fn more_hints(&self, context: &Context) -> Vec<Hint> {
        [invite_hints(context), reaction_hints(context)].concat()
    }

    fn about(&self, context: &Context) -> String {
        self.menu.about(&items(context))
    }

    /// A host needs to be able to select the invite.
    fn mouse(&self, context: &Context) -> Mouse {
        if context.session.as_ref().is_some_and(|session| !session.invites.is_empty()) {
            Mouse::Off
        } else {
            Mouse::Clicks
        }
    }
}

fn rooms(context: &Context) -> &[RoomSummary] {
    if let Some(Whereabouts::Lobby(rooms)) = context.session.as_ref().map(|session| &session.at) {
        rooms
    } else {
        &[]
    }
}

fn items(context: &Context) -> Vec<Item<Action>> {
    let words = context.words();
    let others = [(Action::Create, "lobby-create"), (Action::Bot, "lobby-bot"), (Action::Code, "lobby-code")];
    let others =
        others.map(|(action, id)| Item::new(action, say!(words, id), say!(words, format!("{id}-about"))));
    rooms(context).iter().map(|room| room_item(room, words)).chain(others).collect()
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

fn ask(destination: &Destination, people: u8, context: &mut Context) {
    context.session.iter_mut().for_each(|session| session.ask(destination, people));
}

fn join_by_code(typed: &str, context: &mut Context) -> Result<(), String> {
    let flaw = || typed.parse::<Address>().err().and_then(|why| why.message_id()).unwrap_or("bad-code");
    let code = room_code_in(typed).ok_or_else(|| say!(context.words(), flaw()))?;
    ask(&Destination::Room(code), context.session.as_ref().map_or(0, |session| session.people), context);
    Ok(())
}
