//! The screen that a whole room looks at. It is nobody, so it offers little and needs no touching.

use super::dialog::Dialog;
use super::invite;
use super::leaving::lets_others_down;
use super::offers::offers;
use super::scanning::link;
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::description::{Action, Block, Description, Invite, Kind, Rank, Tone};
use crate::events::{Audience, Role};
use crate::words::say;

/// Any of the bottom screens, as a big screen has it: with the way in, and without what only a member could do.
pub(crate) fn adapt(screen: Description, context: &Context) -> Description {
    let (words, is_in_round) = (context.words(), screen.name == "match");
    let mut blocks = screen.blocks;
    blocks.retain(|block| !matches!(block, Block::Invite(_) | Block::Controls(_)));
    blocks.extend((!is_in_round).then(|| way_in(context)).flatten().map(Block::Invite));
    let away = context.party().map(|party| words.names(party.away())).filter(|names| !names.is_empty());
    let footnote = away.map(|names| say!(words, "screen-away", names = names)).unwrap_or_default();
    let own = [
        (true, Action::HideCode, if context.hides_code { "show-code" } else { "hide-code" }, Rank::Menu),
        (context.is_hosting() && !is_in_round, Action::Hosting, "hosting", Rank::Menu),
        (may_turn(context), Action::BigScreen, "own-screen", Rank::Menu),
    ];
    Description { blocks, footnote, offers: offers(context, own), ..screen }
}

/// In the lobby, until there is a room to show.
pub(super) struct Waiting;

impl Screen for Waiting {
    fn describe(&self, context: &Context) -> Description {
        Description::new("waiting", String::new())
            .with([Block::Logo("arcade".into()), Tone::Call.says(say!(context.words(), "screen-waiting"))])
    }

    fn act(&mut self, action: Action, _: &str, context: &mut Context) -> Step {
        invite::act(action, context).unwrap_or(Step::Ignored)
    }

    fn kind(&self) -> Kind {
        Kind::Stage
    }
}

/// A browser's role is in its address.
pub(crate) fn may_turn(context: &Context) -> bool {
    !context.is_offline() && !context.is_in_browser && !context.is_cut_off()
}

/// Into a big screen, or back.
pub(crate) fn turn(context: &mut Context) -> Step {
    match lets_others_down(context) {
        Some(question) => Step::Replace(Box::new(Dialog::question(question, turn_now))),
        None => turn_now(context),
    }
}

fn turn_now(context: &mut Context) -> Step {
    context.take_role(if context.is_screen() { Role::Whole } else { Role::Screen });
    Step::Close
}

/// Its code leads to the pad.
fn way_in(context: &Context) -> Option<Invite> {
    let invite = context.invite().filter(|_| !context.hides_code)?;
    let call = match invite.audience {
        Audience::Machine => Tone::Trouble.passage(say!(context.words(), "screen-only-here")),
        _ => Tone::Call.passage(say!(context.words(), "screen-scan")),
    };
    let link = link(context).map(|link| link + "?pad");
    Some(Invite { notes: vec![call], text: Some(invite.text), link, ..Invite::default() })
}
