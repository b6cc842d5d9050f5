//! What a member can do in a room, and what its leader can do to it.

use arcade_protocol::{ClientMessage, MemberId};
use ratatui::layout::Rect;

use super::dialog::notice;
use super::seating::{seat_hint, sit_or_stand};
use super::setup::{Purpose, setup};
use super::table::standings;
use super::{Cover, Screen, Step, hints, scores, settings};
use crate::app::Core;
use crate::keys::{Input, Key};
use crate::paint::{Hint, Page};
use crate::widgets::{Choice, Item, Menu};
use crate::words::say;

pub(super) fn room_menu() -> Box<dyn Screen> {
    Box::new(RoomMenu(Menu::default()))
}

struct RoomMenu(Menu<Action>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Game,
    AddBot,
    RemoveBot,
    Tournament,
    Private,
    Seat,
    Standings,
    Scores,
    Invites,
    Settings,
    Kick(MemberId),
}

impl Screen for RoomMenu {
    fn handle(&mut self, input: &Input, core: &mut Core) -> Step {
        let (action, party) = match (self.0.handle(input, &items(core)), core.party()) {
            (Some(Choice::Picked(action) | Choice::Stepped(action, _)), Some(party)) => (action, party),
            (Some(_), _) => return Step::Stay,
            (None, _) if *input == Input::Key(Key::Char('o')) => return Step::Close,
            (None, _) => return Step::Ignored,
        };
        let (order, step) = match action {
            Action::AddBot => (ClientMessage::AddBot, Step::Stay),
            Action::RemoveBot => (ClientMessage::RemoveBot, Step::Stay),
            Action::Private => (ClientMessage::Private { private: !party.view.private }, Step::Stay),
            Action::Tournament => (ClientMessage::Tournament { on: !party.is_in_tournament() }, Step::Close),
            Action::Seat => return sit_or_stand(core),
            Action::Kick(member) => (ClientMessage::Kick { member }, Step::Close),
            Action::Game => return Step::Replace(setup(Purpose::Change, core)),
            Action::Standings => return Step::Replace(standings()),
            Action::Scores => return Step::Replace(scores::open(core)),
            Action::Settings => return Step::Replace(settings(core)),
            Action::Invites => {
                let invites = core.session.iter().flat_map(|session| session.invites()).take(6);
                return Step::Replace(notice(
                    invites.flat_map(|invite| core.invite_commands(&invite)).collect::<Vec<_>>().join("\n"),
                ));
            }
        };
        core.send(&order);
        step
    }

    fn draw(&mut self, area: Rect, page: &mut Page<'_>, core: &mut Core) {
        let items = items(core);
        let inside = page.panel(area, 38, items.len().min(16) as u16, &say!(core.words(), "room-title"));
        self.0.draw(&items, inside, page);
    }

    fn hints(&self, core: &Core) -> Vec<Hint> {
        hints(core, [("↑↓", "choose"), ("Enter", "confirm"), ("Esc", "back")])
    }

    fn about(&self, core: &Core) -> String {
        self.0.about(&items(core))
    }

    fn cover(&self) -> Cover {
        Cover::Panel
    }
}

fn items(core: &Core) -> Vec<Item<Action>> {
    let (Some(party), words) = (core.party(), core.words()) else { return Vec::new() };
    let item = |action, id: &str| Item::new(action, say!(words, id), say!(words, format!("{id}-about")));
    let may_arrange = party.leads() && !party.is_live();
    let is_free = may_arrange && !party.is_in_tournament();
    let tournament = if party.is_in_tournament() { "room-end-tournament" } else { "room-tournament" };
    let has_invites = core.session.as_ref().is_some_and(|session| session.invites().next().is_some());
    let offered = [
        (is_free, item(Action::Game, "room-game")),
        (is_free, item(Action::AddBot, "room-add-bot")),
        (is_free, item(Action::RemoveBot, "room-remove-bot")),
        (may_arrange, item(Action::Tournament, tournament)),
        (
            party.leads(),
            item(Action::Private, "room-privacy").stepping(words.value(&party.view.private.to_string())),
        ),
        (true, item(Action::Seat, &format!("room-{}", seat_hint(party)))),
        (true, item(Action::Standings, "standings-title")),
        (true, item(Action::Scores, "title-scores")),
        (has_invites, item(Action::Invites, "room-invites")),
        (true, item(Action::Settings, "title-settings")),
    ];
    let kicks =
        party.view.members.iter().filter(|member| party.leads() && member.id != party.me).map(|member| {
            Item::new(
                Action::Kick(member.id),
                say!(words, "room-kick", name = member.name.as_str()),
                say!(words, "room-kick-about"),
            )
        });
    offered.into_iter().filter(|(is_offered, _)| *is_offered).map(|(_, item)| item).chain(kicks).collect()
}
