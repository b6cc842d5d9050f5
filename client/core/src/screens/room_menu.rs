//! What a member can do in a room, and what its leader can do to it.

use arcade_protocol::evening::{CUP_ROUNDS, USUAL_CUP_ROUNDS};
use arcade_protocol::{ClientMessage, MemberId, MemberView};
use ratatui::layout::Rect;

use super::dialog::Dialog;
use super::hints::hints;
use super::hosting::hosting;
use super::invite_list::invite_list;
use super::leaving::{step_out, stepping_out};
use super::scores;
use super::screen::{Cover, Screen, Step};
use super::seating::{seat_hint, sit_or_stand};
use super::settings::settings;
use super::setup::{Purpose, setup};
use super::standings::standings;
use crate::context::Context;
use crate::events::Key;
use crate::input::Input;
use crate::session::Session;
use crate::ui::paint::{Hint, Page, panel_inside};
use crate::ui::widgets::{Choice, Item, Menu};
use crate::words::say;

const WIDTH: u16 = 44;

pub(super) fn room_menu() -> Box<dyn Screen> {
    Box::new(RoomMenu { menu: Menu::default(), rows: 0, rounds: USUAL_CUP_ROUNDS })
}

struct RoomMenu {
    menu: Menu<Action>,
    rows: u16,
    rounds: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Game,
    Cup,
    EndCup,
    AddBot,
    RemoveBot,
    Tournament,
    Private,
    NewCode,
    Seat,
    Standings,
    Scores,
    Invites,
    Hosting,
    Settings,
    StepOut,
    Lead(MemberId),
    Kick(MemberId),
}

impl Screen for RoomMenu {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        let (action, party) = match (self.menu.handle(input, &items(self.rounds, context)), context.party()) {
            (Some(Choice::Stepped(Action::Cup, by)), _) => {
                self.rounds =
                    self.rounds.saturating_add_signed(by).clamp(*CUP_ROUNDS.start(), *CUP_ROUNDS.end());
                return Step::Stay;
            }
            (Some(Choice::Picked(action) | Choice::Stepped(action, _)), Some(party)) => (action, party),
            (Some(_), _) => return Step::Stay,
            (None, _) if *input == Input::Key(Key::Char('o')) => return Step::Close,
            (None, _) => return Step::Ignored,
        };
        let (request, step) = match action {
            Action::Cup => (ClientMessage::Cup { rounds: self.rounds }, Step::Close),
            Action::EndCup => {
                return Step::Replace(Box::new(Dialog::question(
                    say!(context.words(), "ask-end-cup"),
                    end_cup,
                )));
            }
            Action::Lead(member) => (ClientMessage::Lead { member }, Step::Close),
            Action::StepOut => return step_out(context),
            Action::AddBot => (ClientMessage::AddBot, Step::Stay),
            Action::RemoveBot => (ClientMessage::RemoveBot, Step::Stay),
            Action::Private if party.view.private => (ClientMessage::Private { private: false }, Step::Stay),
            Action::Private => {
                context.session.iter_mut().for_each(Session::make_private);
                return Step::Stay;
            }
            Action::NewCode => (ClientMessage::NewCode, Step::Close),
            Action::Tournament if party.is_in_tournament() => {
                let question = say!(context.words(), "ask-end-tournament");
                return Step::Replace(Box::new(Dialog::question(question, end_tournament)));
            }
            Action::Tournament => (ClientMessage::Tournament { on: true }, Step::Close),
            Action::Seat => return sit_or_stand(context),
            Action::Kick(member) => (ClientMessage::Kick { member }, Step::Close),
            Action::Game => return Step::Replace(setup(Purpose::Change, context)),
            Action::Standings => return Step::Replace(standings()),
            Action::Scores => return Step::Replace(scores::open(context)),
            Action::Settings => return Step::Replace(settings(context)),
            Action::Invites => return Step::Replace(invite_list()),
            Action::Hosting => return Step::Replace(hosting()),
        };
        context.send(&request);
        step
    }

    fn arrange(&mut self, area: Rect, context: &mut Context) {
        let items = items(self.rounds, context);
        self.rows = items.len().min(16) as u16;
        self.menu.arrange(items, panel_inside(area, WIDTH, self.rows));
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        page.panel(area, WIDTH, self.rows, &say!(context.words(), "room-title"));
        self.menu.draw(page);
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        hints(context, [("↑↓", "choose"), ("Enter", "confirm"), ("Esc", "back")])
    }

    fn about(&self, context: &Context) -> String {
        self.menu.about(&items(self.rounds, context))
    }

    fn cover(&self) -> Cover {
        Cover::Panel
    }
}

fn end_cup(context: &mut Context) -> Step {
    context.send(&ClientMessage::EndCup);
    Step::Close
}

fn end_tournament(context: &mut Context) -> Step {
    context.send(&ClientMessage::Tournament { on: false });
    Step::Close
}

fn items(rounds: u32, context: &Context) -> Vec<Item<Action>> {
    let (Some(party), words) = (context.party(), context.words()) else { return Vec::new() };
    let item = |action, id: &str| Item::new(action, say!(words, id), say!(words, format!("{id}-about")));
    let may_arrange = party.leads() && !party.is_live() && !party.is_cup_running();
    let is_free = may_arrange && !party.is_in_tournament();
    let needs_invite = context.door().is_some_and(|door| door.needs_invite);
    let tournament = if party.is_in_tournament() { "room-end-tournament" } else { "room-tournament" };
    let offered = [
        (is_free, item(Action::Game, "room-game")),
        (
            party.may_begin_cup(),
            item(Action::Cup, "room-cup").stepping(say!(words, "cup-rounds", count = rounds)),
        ),
        (party.leads() && party.is_in_cup(), item(Action::EndCup, "room-end-cup")),
        (is_free && !party.is_in_cup(), item(Action::AddBot, "room-add-bot")),
        (is_free && party.has_bot_seat(), item(Action::RemoveBot, "room-remove-bot")),
        (may_arrange && !party.is_in_cup(), item(Action::Tournament, tournament)),
        (context.is_hosting() && !party.leads(), item(Action::Lead(party.me), "room-take-lead")),
        (
            party.leads(),
            item(Action::Private, "room-privacy").stepping(words.value(&party.view.private.to_string())),
        ),
        (may_arrange && (party.view.private || needs_invite), item(Action::NewCode, "room-new-code")),
        (true, item(Action::Seat, &format!("room-{}", seat_hint(party)))),
        (true, item(Action::Standings, "standings-title")),
        (true, item(Action::Scores, "title-scores")),
        (!context.invites().is_empty(), item(Action::Invites, "room-invites")),
        (context.doors().is_some(), item(Action::Hosting, "hosting-title")),
        (true, item(Action::Settings, "title-settings")),
        (stepping_out(context).is_some(), item(Action::StepOut, "room-step-out")),
    ];
    let others = || party.view.members.iter().filter(|member| party.leads() && member.id != party.me);
    let about = |action, id: &str, member: &MemberView| {
        Item::new(action, say!(words, id, name = member.name.as_str()), say!(words, format!("{id}-about")))
    };
    let heirs = others().filter(|member| member.connected);
    let leads = heirs.map(|member| about(Action::Lead(member.id), "room-hand-on", member));
    let kicks = others().map(|member| about(Action::Kick(member.id), "room-kick", member));
    offered
        .into_iter()
        .filter(|(is_offered, _)| *is_offered)
        .map(|(_, item)| item)
        .chain(leads)
        .chain(kicks)
        .collect()
}
