//! The one question before anything outside the LAN is contacted.

use arcade_protocol::relay::{self, Relay};
use arcade_protocol::tunnel::{Service, Services};

use super::dialog::Prompt;
use super::offers::offers;
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::description::{Action, Block, Description, Item, Kind, Rank, Tone};
use crate::events::Doors;
use crate::settings::{Consent, Setting};
use crate::words::say;

#[derive(Default)]
struct Question {
    /// Whether it offers what the user has set up themselves, and not strangers' services.
    is_about_own: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    Once,
    Always,
    Own,
    NameOwn,
    Public,
    NotNow,
    Never,
}

pub(super) fn open_to_anywhere(context: &mut Context) -> Step {
    let is_about_own = !own_names(context).is_empty();
    match context.settings.internet.clone() {
        Consent::Always(agreed) if !agreed.is_empty() && !is_about_own => use_public(agreed, context),
        _ => return Step::Open(Box::new(Question { is_about_own })),
    }
    Step::Stay
}

/// Also takes back an answer that was to hold every time.
pub(super) fn close_to_anywhere(context: &mut Context) {
    context.change_doors(|doors| (doors.relay, doors.tunnel) = Default::default());
    if matches!(context.settings.internet, Consent::Always(_)) {
        remember(Consent::Ask, context);
    }
}

impl Screen for Question {
    fn describe(&self, context: &Context) -> Description {
        let words = context.words();
        let (relay, tunnel) = if self.is_about_own { own(context) } else { public(context.public_tunnels()) };
        let stun =
            Doors { relay, tunnel, stun: context.settings.stun.clone(), ..Doors::default() }.stun_server();
        let stun = stun.map(|server| say!(words, "anywhere-stun", server = server.host));
        let paragraphs = if self.is_about_own {
            let link = say!(words, "anywhere-about-own", names = own_names(context).join(", "));
            let found = stun.as_ref().map(|_| say!(words, "anywhere-guests-see"));
            vec![vec![Some(link), stun, found, Some(say!(words, "anywhere-nobody-else"))]]
        } else {
            let has_both = context.public_tunnels().0.contains(&Service::Cloudflare);
            let who = if has_both { "anywhere-by-both" } else { "anywhere-by-srv-us" };
            let says = |id: &str| Some(say!(words, id));
            vec![
                vec![says(who), says("anywhere-tunnel-sees")],
                vec![says("anywhere-relays-see"), stun, says("anywhere-guests-see")],
            ]
        };
        let paragraphs = paragraphs.into_iter().map(|it| Vec::from_iter(it.into_iter().flatten()).join(" "));
        let item = |(place, (_, id)): (usize, &(_, &str))| Item::new(Action::Answer(place), say!(words, id));
        let short_cuts = [
            (true, Action::Yes, "", Rank::Unlisted),
            (true, Action::No, "", Rank::Unlisted),
            (!self.is_about_own, Action::Always, "always", Rank::Menu),
            (true, Action::Back, "cancel", Rank::Menu),
        ];
        Description::new("anywhere", say!(words, "anywhere-title"))
            .with(paragraphs.map(|text| Tone::Plain.says(text)))
            .with([Block::List(self.answers().iter().enumerate().map(item).collect())])
            .offering(offers(context, short_cuts))
    }

    fn act(&mut self, action: Action, _: &str, context: &mut Context) -> Step {
        let answer = match action {
            Action::Answer(place) if let Some(&(answer, _)) = self.answers().get(place) => answer,
            Action::Yes => self.answers()[0].0,
            Action::Always => Answer::Always,
            Action::No => Answer::NotNow,
            _ => return Step::Ignored,
        };
        match answer {
            Answer::Once => use_public(context.public_tunnels(), context),
            Answer::Always => {
                remember(Consent::Always(context.public_tunnels()), context);
                use_public(context.public_tunnels(), context);
            }
            Answer::Own => use_own(context),
            Answer::NameOwn => {
                return Step::Replace(Box::new(Prompt::new(say!(context.words(), "ask-own"), name_own)));
            }
            Answer::Public => return Step::Replace(Box::<Self>::default()),
            Answer::NotNow => {}
            Answer::Never => remember(Consent::Never, context),
        }
        Step::Close
    }

    fn kind(&self) -> Kind {
        Kind::Dialog
    }
}

impl Question {
    fn answers(&self) -> &'static [(Answer, &'static str)] {
        if self.is_about_own {
            &[
                (Answer::Own, "anywhere-own"),
                (Answer::NameOwn, "anywhere-change-own"),
                (Answer::Public, "anywhere-public"),
                (Answer::NotNow, "anywhere-not-now"),
            ]
        } else {
            &[
                (Answer::Once, "anywhere-once"),
                (Answer::Always, "anywhere-always"),
                (Answer::NameOwn, "anywhere-name-own"),
                (Answer::NotNow, "anywhere-not-now"),
                (Answer::Never, "anywhere-never"),
            ]
        }
    }
}

fn own_names(context: &Context) -> Vec<&str> {
    let relay = context.settings.relay.iter().map(|relay| relay.at.host.as_str());
    relay.chain(context.settings.tunnel.0.iter().map(Service::name)).collect()
}

fn public(tunnel: Services) -> (Option<Relay>, Services) {
    (Some(Relay::Public), tunnel)
}

fn own(context: &Context) -> (Option<Relay>, Services) {
    (context.settings.relay.clone().map(Relay::Own), context.settings.tunnel.clone())
}

fn use_public(tunnel: Services, context: &mut Context) {
    context.change_doors(|doors| (doors.relay, doors.tunnel) = public(tunnel));
}

fn use_own(context: &mut Context) {
    let own = own(context);
    context.change_doors(|doors| (doors.relay, doors.tunnel) = own);
}

/// Nothing at all forgets both.
fn name_own(typed: &str, context: &mut Context) -> Result<(), String> {
    let which: &[_] = match typed.trim() {
        "" => &[Setting::Relay, Setting::Tunnel],
        name if name.to_lowercase().contains(relay::SCHEME) => &[Setting::Relay],
        _ => &[Setting::Tunnel],
    };
    for &setting in which {
        let id = if setting == Setting::Relay { "bad-relay" } else { "bad-own" };
        context.settings.set(setting, typed).map_err(|_| say!(context.words(), id))?;
    }
    context.save_settings(which);
    use_own(context);
    Ok(())
}

fn remember(consent: Consent, context: &mut Context) {
    context.settings.internet = consent;
    context.save_settings(&[Setting::Internet]);
}
