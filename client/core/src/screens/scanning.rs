//! The link's QR code with the window to itself, for when there is no room for it beside anything else.

use super::offers::back;
use super::screen::Screen;
use crate::context::Context;
use crate::description::{Block, Description, Kind};
use crate::events::Means;

pub(super) struct Scanning;

/// `None` without block characters, and while the link is about to give way to a better one.
pub(super) fn link(context: &Context) -> Option<String> {
    let can_draw = context.is_in_browser || !context.look.ascii;
    Some(context.invite().filter(|invite| invite.means == Means::Link && can_draw)?.text)
}

impl Screen for Scanning {
    fn describe(&self, context: &Context) -> Description {
        Description::new("code", String::new())
            .with(link(context).map(Block::Code))
            .offering(back("back", context))
    }

    fn kind(&self) -> Kind {
        Kind::Stage
    }
}
