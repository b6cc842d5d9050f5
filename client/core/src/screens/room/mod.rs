//! A room between matches: the start screen, the waiting room or the result, with the invite and the chat.

mod people;
mod result;

use arcade_protocol::ClientMessage;
use arcade_protocol::evening::CUP_ROUNDS;

use super::controls::controls;
use super::next_up::call;
use super::offers::offers;
use super::screen::{Screen, Step};
use super::tables::brief_table;
use super::{between, chat, invite, pad};
use crate::context::Context;
use crate::description::{Action, Block, Description, Invite, Kind, Rank, Tone};
use crate::session::Party;
use crate::words::say;

pub(super) struct RoomScreen;

impl Screen for RoomScreen {
    fn describe(&self, context: &Context) -> Description {
        let (Some(party), words) = (context.party(), context.words()) else { return Description::default() };
        let what = if party.is_in_cup() { say!(words, "cup-title") } else { words.game(party.game.name()) };
        let has_table = result::is_due(party);
        // Once the evening is under way, the invite is only an offer.
        let invites = party.view.round == 0 || party.view.members.len() == 1;
        let is_pressing =
            invites && !has_table && (context.is_hosting() || party.leads() || !party.is_taking_part());
        let (invite, other_offers) = invite::describe(invites, context);
        let sets_rounds = party.is_in_cup() && party.leads();
        let rounds = [
            (sets_rounds, Action::Rounds(-1), "fewer-rounds", Rank::Beside),
            (sets_rounds, Action::Rounds(1), "more-rounds", Rank::Beside),
        ];
        let mut own = between::room_offers(party, context);
        own.splice(own.len().min(1)..own.len().min(1), offers(context, rounds));
        let blocks = match has_table {
            _ if context.is_pad() => on_pad(party, context),
            true => result::describe(party, context),
            false => waiting(party, context),
        };
        between::titled("room", what, party, context)
            .with(blocks)
            .with(
                invite
                    .filter(|_| !context.is_pad())
                    .map(|invite| Block::Invite(Invite { is_pressing, ..invite })),
            )
            .with(chat::log(context))
            .offering(own)
            .offering(other_offers)
    }

    fn act(&mut self, action: Action, _: &str, context: &mut Context) -> Step {
        let Action::Rounds(by) = action else { return between::act(action, context) };
        let rounds =
            context.party().and_then(|party| party.view.cup.as_ref()?.rounds.checked_add_signed(by.into()));
        if let Some(rounds) = rounds.filter(|rounds| CUP_ROUNDS.contains(rounds)) {
            context.send(&ClientMessage::PlanCup { rounds });
        }
        Step::Stay
    }

    fn kind(&self) -> Kind {
        Kind::Stage
    }
}

fn on_pad(party: &Party, context: &Context) -> Vec<Block> {
    let identity = pad::identity(party, context).into_iter();
    identity.chain(pad::own_place(party, context)).chain([Tone::Call.says(call(party, context))]).collect()
}

/// Before a match or a cup: its name, who is being waited for, the people and the rules.
fn waiting(party: &Party, context: &Context) -> Vec<Block> {
    let (words, game) = (context.words(), party.game.name());
    let [name, text, options] = match &party.view.cup {
        Some(cup) => [
            say!(words, "cup-title"),
            if context.is_offline() {
                say!(words, "cup-rules")
            } else {
                [say!(words, "cup-rules"), say!(words, "cup-late")].join("\n")
            },
            say!(words, "cup-rounds", count = cup.rounds),
        ],
        None => [words.game(game), say!(words, format!("{game}-rules")), words.options(&party.view.options)],
    };
    let champion = context
        .session
        .as_ref()
        .and_then(|session| session.group.champion.as_ref())
        .filter(|_| party.is_in_cup());
    let blocks = [
        Block::Logo(name),
        Tone::Strong.says(call(party, context)),
        people::table(party, context).into(),
        Tone::Notice.says(if party.view.cup.is_some() {
            String::new()
        } else {
            words.extras(&party.view.options)
        }),
        Tone::Muted
            .says(champion.map(|name| say!(words, "cup-champion", name = name.as_str())).unwrap_or_default()),
        Block::Rules { text, options },
        Block::Standings(brief_table(party, words)),
    ];
    blocks.into_iter().chain(party.view.cup.is_none().then(|| controls(party, context))).collect()
}
