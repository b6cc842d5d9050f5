//! What a member can do in a room, and what its leader can do to it.

use arcade_protocol::evening::USUAL_CUP_ROUNDS;
use arcade_protocol::{ClientMessage, MemberId, MemberView};

use super::big_screen;
use super::cup_games::CupGames;
use super::dialog::Dialog;
use super::hosting::Hosting;
use super::invite_list::InviteList;
use super::leaving::{step_out, stepping_out};
use super::offers::{back, offer};
use super::screen::{Screen, Step};
use super::seating::{seat_hint, sit_or_stand};
use super::settings::settings;
use super::setup::{Purpose, cup_length, rounds_in, setup};
use super::standings::Standings;
use super::{people, scores};
use crate::context::Context;
use crate::description::{Action, Block, Control, Description, Item, Kind, Rank};
use crate::session::Session;
use crate::words::say;

pub(super) fn room_menu() -> Box<dyn Screen> {
    Box::new(RoomMenu { rounds: USUAL_CUP_ROUNDS })
}

struct RoomMenu {
    rounds: u32,
}

impl Screen for RoomMenu {
    fn describe(&self, context: &Context) -> Description {
        Description::new("room-menu", say!(context.words(), "room-title"))
            .with([Block::List(items(self.rounds, context))])
            .offering(back("back", context))
    }

    fn act(&mut self, action: Action, text: &str, context: &mut Context) -> Step {
        let Some(party) = context.party() else { return Step::Ignored };
        let (request, step) = match action {
            Action::CupLength => {
                self.rounds = rounds_in(text).unwrap_or(self.rounds);
                return Step::Stay;
            }
            Action::BeginCup => (ClientMessage::Cup { rounds: self.rounds }, Step::Close),
            Action::EndCup => {
                return Step::Replace(Box::new(Dialog::question(
                    say!(context.words(), "ask-end-cup"),
                    end_cup,
                )));
            }
            Action::Lead(member) => (ClientMessage::Lead { member }, Step::Close),
            Action::BigScreen => return big_screen::turn(context),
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
            // A finger slips more easily than a key does.
            Action::Kick(member) if context.is_in_browser => return ask_before_kicking(member, context),
            Action::Kick(member) => (ClientMessage::Kick { member }, Step::Close),
            Action::ChangeGame => return Step::Replace(setup(Purpose::Change, context)),
            Action::CupGames => return Step::Replace(Box::new(CupGames)),
            Action::Muting => return Step::Replace(people::muting(context)),
            Action::Claiming => return Step::Replace(people::claiming(context)),
            Action::NewSeason => {
                return Step::Replace(Box::new(Dialog::question(
                    say!(context.words(), "ask-new-season"),
                    new_season,
                )));
            }
            Action::Standings => return Step::Replace(Box::new(Standings)),
            Action::Scores => return Step::Replace(scores::open(context)),
            Action::Settings => return Step::Replace(settings(context)),
            Action::OtherWays => return Step::Replace(Box::new(InviteList)),
            Action::Hosting => return Step::Replace(Box::new(Hosting)),
            _ => return Step::Ignored,
        };
        context.send(&request);
        step
    }

    fn kind(&self) -> Kind {
        Kind::Dialog
    }
}

fn end_cup(context: &mut Context) -> Step {
    context.send(&ClientMessage::EndCup);
    Step::Close
}

fn new_season(context: &mut Context) -> Step {
    context.send(&ClientMessage::NewSeason);
    Step::Close
}

fn end_tournament(context: &mut Context) -> Step {
    context.send(&ClientMessage::Tournament { on: false });
    Step::Close
}

fn items(rounds: u32, context: &Context) -> Vec<Item> {
    let (Some(party), words) = (context.party(), context.words()) else { return Vec::new() };
    let item = |action, id: &str| Item::worded(action, id, words);
    let cup = Item {
        offers: vec![offer(Action::BeginCup, "begin", Rank::Main, context)],
        shown: Some(say!(words, "cup-rounds", count = rounds)),
        ..cup_length(rounds, "room-cup", words)
    };
    let may_arrange = party.leads() && !party.is_live() && !party.is_cup_running();
    let is_free = may_arrange && !party.is_in_tournament();
    let needs_invite = context.door().is_some_and(|door| door.needs_invite);
    let has_season = context.session.as_ref().is_some_and(|session| {
        session.group.champion.is_some()
            || session.history.seasons.first().is_some_and(|it| !it.table.is_empty())
    });
    let tournament = if party.is_in_tournament() { "room-end-tournament" } else { "room-tournament" };
    let offered = [
        (is_free, item(Action::ChangeGame, "room-game")),
        (party.may_begin_cup(), cup),
        (party.leads() && party.view.cup.is_some(), item(Action::CupGames, "room-cup-games")),
        (party.leads() && party.is_in_cup(), item(Action::EndCup, "room-end-cup")),
        (is_free && !party.is_in_cup(), item(Action::AddBot, "room-add-bot")),
        (is_free && party.has_bot_seat(), item(Action::RemoveBot, "room-remove-bot")),
        (may_arrange && !party.is_in_cup(), item(Action::Tournament, tournament)),
        (context.is_hosting() && !party.leads(), item(Action::Lead(party.me), "room-take-lead")),
        (
            party.leads() && !context.is_offline(),
            item(Action::Private, "room-privacy").set_by(Control::Switch, party.view.private, words),
        ),
        (may_arrange && (party.view.private || needs_invite), item(Action::NewCode, "room-new-code")),
        (context.can_talk(), item(Action::Seat, &format!("room-{}", seat_hint(party)))),
        (true, item(Action::Standings, "standings-title")),
        (true, item(Action::Scores, "title-scores")),
        (!context.invites().is_empty() && !context.is_in_browser, item(Action::OtherWays, "room-invites")),
        (context.doors().is_some(), item(Action::Hosting, "hosting-title")),
        (big_screen::may_turn(context), item(Action::BigScreen, "room-big-screen")),
        (true, item(Action::Settings, "title-settings")),
        (context.can_talk() && party.view.members.len() > 1, item(Action::Muting, "room-muting")),
        (context.may_claim(), item(Action::Claiming, "room-claiming")),
        (has_season && (party.leads() || context.is_hosting()), item(Action::NewSeason, "room-new-season")),
        (stepping_out(context).is_some(), item(Action::StepOut, "room-step-out")),
    ];
    let others = || party.view.members.iter().filter(|member| party.leads() && member.id != party.me);
    let about = |action, id: &str, member: &MemberView| Item {
        label: say!(words, id, name = member.name.as_str()),
        ..item(action, id)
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

fn ask_before_kicking(member: MemberId, context: &Context) -> Step {
    let Some(name) = context.party().and_then(|party| Some(party.view.member(member)?.name.as_str())) else {
        return Step::Stay;
    };
    let kick = move |context: &mut Context| {
        context.send(&ClientMessage::Kick { member });
        Step::Close
    };
    Step::Replace(Box::new(Dialog::question(say!(context.words(), "page-kick", name = name), kick)))
}
