//! The chat: what has been said, cheering, and a line to type.

use std::time::Duration;

use arcade_protocol::{ClientMessage, MAX_CHAT_CHARS, Reaction};

use super::offers::{back, offer};
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::description::{Action, Block, ChatLog, Description, Entry, Kind, Offer, Rank, Remark};
use crate::session::Happening;
use crate::words::say;

const FOOTNOTE_TIME: Duration = Duration::from_secs(60);
const REACTIONS: [Reaction; 4] = [Reaction::Nice, Reaction::Oops, Reaction::Wow, Reaction::GoodGame];

/// `None` where there is nobody to talk to.
pub(super) fn log(context: &Context) -> Option<Block> {
    let session = context.session.as_ref().filter(|session| !session.is_offline())?;
    let (chat, words) = (&session.chat, context.words());
    let talk = chat.talk().filter(|said| !session.muted.contains(&said.from)).map(|said| Remark {
        at: said.at,
        from: Some(said.from.to_string()),
        text: said.text.clone(),
    });
    let news = chat.happenings().map(|&(at, ref what)| match what {
        Happening::Reaction(name, reaction) => {
            Remark { at, from: Some(name.to_string()), text: words.reaction(*reaction) }
        }
        Happening::Notice(notice) => Remark { at, from: None, text: words.notice(notice) },
    });
    Some(Block::Chat(ChatLog { talk: talk.collect(), news: news.collect(), heard: chat.heard }))
}

/// Where there is no log: the latest thing to have happened, while it is fresh.
pub(super) fn footnote(context: &Context) -> String {
    let session = context.session.as_ref().filter(|session| session.is_offline());
    match session.and_then(|session| session.chat.happenings().next()) {
        Some((at, Happening::Notice(notice))) if context.now < *at + FOOTNOTE_TIME => {
            context.words().notice(notice)
        }
        _ => String::new(),
    }
}

pub(super) fn reactions(context: &Context) -> Vec<Offer> {
    let offer = |reaction| Offer {
        action: Action::React(reaction),
        label: context.words().reaction(reaction),
        rank: Rank::Rare,
    };
    REACTIONS.into_iter().filter(|_| context.can_talk()).map(offer).collect()
}

pub(super) fn act(action: Action, context: &mut Context) -> Step {
    match action {
        Action::Chat => Step::Open(Box::new(ChatLine)),
        Action::React(reaction) => {
            context.send(&ClientMessage::React { reaction });
            Step::Stay
        }
        _ => Step::Ignored,
    }
}

struct ChatLine;

impl Screen for ChatLine {
    fn describe(&self, context: &Context) -> Description {
        let label = say!(context.words(), "chat-say");
        let entry = Entry { label, text: String::new(), is_secret: false, max_chars: MAX_CHAT_CHARS };
        Description::new("chat", say!(context.words(), "chat-title"))
            .with(log(context))
            .with([Block::Entry(entry)])
            .offering([offer(Action::Confirm, "send", Rank::Main, context)])
            .offering(back("cancel", context))
            .offering(reactions(context))
    }

    fn act(&mut self, action: Action, text: &str, context: &mut Context) -> Step {
        let message = match action {
            Action::Confirm if context.is_cut_off() => {
                return Step::or_refuse(Err(say!(context.words(), "reconnecting")), context);
            }
            Action::Confirm => ClientMessage::Chat { text: text.to_owned() },
            Action::React(reaction) => ClientMessage::React { reaction },
            _ => return Step::Ignored,
        };
        context.drop_message();
        context.send(&message);
        Step::Close
    }

    fn kind(&self) -> Kind {
        Kind::Line
    }

    fn holds_work(&self) -> bool {
        true
    }
}
