//! A server's rooms, live.

use arcade_protocol::{Options, Phase, PlayerSummary, RoomCode, RoomSummary};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::chat_line::{chat_key, reaction_hints, scroll_hints};
use super::dialog::Prompt;
use super::hints::{hints, when};
use super::invite::{invite_hints, invite_key, take_invite};
use super::leaving::go_back;
use super::screen::{Screen, Step};
use super::setup::{Purpose, setup};
use super::side_panel::{draw_panel, take_panel};
use super::status::connection_status;
use super::{chat_log, scores};
use crate::context::Context;
use crate::events::{Address, Key, room_code_in};
use crate::games;
use crate::input::Input;
use crate::session::{Destination, GameChoice, Sequel, Whereabouts};
use crate::ui::paint::{Hint, Mouse, Page};
use crate::ui::widgets::{Choice, Item, Menu, below_title, column, listing, pad, take_rows, title_bar};
use crate::words::{Words, say};

#[derive(Default)]
pub(super) struct Lobby {
    menu: Menu<Action>,
    invite: (Rect, Vec<Line<'static>>),
    online: (Rect, Line<'static>),
    heading: Rect,
    panel: Option<Rect>,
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
        if let Input::Key(key @ (Key::PageUp | Key::PageDown)) = input {
            return chat_key(*key, context);
        }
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
                if let Ok(choice) = context.game_choice(games::all()[0].name(), &Options::default()) {
                    let choice =
                        GameChoice { sequel: Sequel::Start, ..choice.with_defaults(&context.settings) };
                    ask(&Destination::NewRoom(choice), people.max(1), context);
                }
            }
        }
        Step::Stay
    }

    fn arrange(&mut self, area: Rect, context: &mut Context) {
        let mut body = below_title(area);
        self.panel = take_panel(&mut body, context);
        let mut rest = column(body, 100);
        let items = items_within(rest.width, context);
        take_rows(&mut rest, 1);
        self.invite = take_invite(context, &mut rest);
        // The names come a moment after the rooms. Their row is kept, or the menu would jump from under a finger.
        self.online = (take_rows(&mut rest, 1), online_line(rest.width, context));
        let gap = u16::from(rest.height > 12);
        take_rows(&mut rest, gap);
        self.heading = take_rows(&mut rest, 1);
        let menu_rows = (items.len() as u16).min(rest.height * 2 / 3);
        self.menu.arrange(items, take_rows(&mut rest, menu_rows));
        take_rows(&mut rest, 1);
        self.chat = rest;
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        let (Some(session), words) = (&context.session, context.words()) else { return };
        title_bar(area, &say!(words, "lobby-title"), &connection_status(session, words), page);
        page.lines(self.invite.0, self.invite.1.iter().cloned());
        page.line(self.online.0, self.online.1.clone());
        let heading = say!(words, "lobby-rooms", count = rooms(context).len());
        page.line(self.heading, Line::styled(heading, page.look.theme.good.bold()));
        self.menu.draw(page);
        match self.panel {
            Some(panel) => draw_panel(panel, false, page, context),
            None => chat_log::draw_log(&session.chat, context.now, self.chat, page),
        }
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
        [invite_hints(context), reaction_hints(context), scroll_hints(context)].concat()
    }

    fn about(&self, context: &Context) -> String {
        self.menu.about(&items(context))
    }

    /// A host needs to be able to select the invite.
    fn mouse(&self, context: &Context) -> Mouse {
        if context.is_hosting() { Mouse::Off } else { Mouse::Clicks }
    }
}

fn rooms(context: &Context) -> &[RoomSummary] {
    if let Some(Whereabouts::Lobby(rooms)) = context.session.as_ref().map(|session| &session.at) {
        rooms
    } else {
        &[]
    }
}

/// For what they do, and not for how they look.
fn items(context: &Context) -> Vec<Item<Action>> {
    items_within(0, context)
}

fn items_within(width: u16, context: &Context) -> Vec<Item<Action>> {
    let words = context.words();
    let others = [(Action::Create, "lobby-create"), (Action::Bot, "lobby-bot"), (Action::Code, "lobby-code")];
    let others =
        others.map(|(action, id)| Item::new(action, say!(words, id), say!(words, format!("{id}-about"))));
    let Some(session) = &context.session else { return Vec::new() };
    let back = session.former_room.map(|code| {
        Item::new(Action::Room(code), say!(words, "lobby-back", code = code.to_string()), String::new())
    });
    let listed = rooms(context)
        .iter()
        .map(|room| room_item(room, session.online.cups.contains(&room.code), width, words));
    back.into_iter().chain(listed).chain(others).collect()
}

fn room_item(room: &RoomSummary, has_cup: bool, width: u16, words: &Words) -> Item<Action> {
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
    let columns =
        [pad(&game, 13), pad(&phase, 10), seats, format!("{mark} {}", pad(&say!(words, way_in), 11))];
    let label = format!("{}  {} ", room.code, columns.join(" "));
    let players = Vec::from_iter(room.players.iter().map(player));
    let players = listing(&players, players.len(), usize::from(width).saturating_sub(label.width() + 2));
    let watching = (!has_cup).then(|| format!(" · {}", say!(words, "watching", count = room.spectators)));
    Item::new(
        Action::Room(room.code),
        label + &players,
        say!(words, format!("{way_in}-about")) + &watching.unwrap_or_default(),
    )
}

/// As many names as fit on one line.
fn online_line(width: u16, context: &Context) -> Line<'static> {
    let Some(online) =
        context.session.as_ref().map(|session| &session.online).filter(|online| online.count > 0)
    else {
        return Line::default();
    };
    let heading = say!(context.words(), "lobby-online", count = online.count) + " ";
    let names = Vec::from_iter(online.names.iter().map(ToString::to_string));
    let names = listing(&names, online.count as usize, usize::from(width).saturating_sub(heading.width()));
    Line::from_iter([Span::styled(heading, context.look.theme.good.bold()), Span::raw(names)])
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
