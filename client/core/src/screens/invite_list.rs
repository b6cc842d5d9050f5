//! Every way in, each labelled with who can use it and how.

use super::offers::{back, offer};
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::description::{Action, Block, Description, Item, Rank, Tone};
use crate::events::{Invite, Means};
use crate::words::say;

pub(super) struct InviteList;

impl Screen for InviteList {
    fn describe(&self, context: &Context) -> Description {
        let troubles = context.report().map(|report| context.words().troubles(report)).unwrap_or_default();
        let invites = context.invites().into_iter().enumerate();
        Description::new("invites", say!(context.words(), "room-invites"))
            .with(troubles.into_iter().map(|trouble| Tone::Trouble.says(trouble)))
            .with([Block::List(invites.map(|(place, invite)| item(place, invite, context)).collect())])
            .offering(back("back", context))
    }

    fn act(&mut self, action: Action, _: &str, context: &mut Context) -> Step {
        let Action::Copy(place) = action else { return Step::Ignored };
        context.invites().into_iter().nth(place).into_iter().for_each(|invite| context.copy(invite));
        Step::Stay
    }
}

fn item(place: usize, invite: Invite, context: &Context) -> Item {
    let (words, audience, means): (_, &str, &str) =
        (context.words(), invite.audience.into(), invite.means.into());
    let label =
        format!("{}, {}", say!(words, format!("audience-{audience}")), say!(words, format!("means-{means}")));
    let door =
        context.report().and_then(|report| report.ssh_door.as_ref()).filter(|_| invite.means == Means::Ssh);
    let key =
        door.map(|door| Tone::Muted.passage(say!(words, "invite-host-key", fingerprint = &door.fingerprint)));
    Item {
        passages: [Tone::Good.passage(invite.text)].into_iter().chain(key).collect(),
        offers: vec![offer(Action::Copy(place), "copy", Rank::Main, context)],
        ..Item::new(Action::Copy(place), label)
    }
}
