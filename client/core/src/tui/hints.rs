//! Saying what the keys do.

use super::keymap::keys;
use super::pane::{Mode, Pane};
use crate::context::Context;
use crate::description::{Action, Control, Controls, Description, Item, Kind, Offer, Rank};
use crate::input::Hint;
use crate::words::say;

/// For the bottom row, most important first. Those that do not fit are still in the help.
pub(super) fn of_screen(screen: &Description, pane: &Pane, context: &Context) -> Vec<Hint> {
    let worded = |rows: &[(&str, &str)]| worded(rows, context);
    let ranked = |ranks: &[Rank]| {
        of_offers(screen.offers.iter().filter(|offer| ranks.contains(&offer.rank)), screen, context)
    };
    let offered = ranked(&[Rank::Main, Rank::Beside, Rank::Menu]);
    let (choose, items) = (worded(&[("↑↓", "choose")]), screen.list().unwrap_or_default());
    let parts = match pane.mode(screen) {
        Mode::Editing => vec![worded(&[("Enter", "confirm"), ("Esc", "cancel")])],
        Mode::AwaitingKey => vec![worded(&[("Esc", "cancel")])],
        Mode::Entry if items.is_empty() => {
            vec![of_offers(screen.offers.iter().filter(|offer| offer.rank < Rank::Rare), screen, context)]
        }
        Mode::Entry => vec![ranked(&[Rank::Main]), choose, ranked(&[Rank::Menu])],
        Mode::Form(blanks) => {
            vec![worded(&[("↑↓", "line"), ("←→", "change")][usize::from(blanks.len() < 2)..]), offered]
        }
        Mode::Cards(_) if screen.list().is_some() => {
            vec![ranked(&[Rank::Main]), choose, worded(&[("→", "options")]), ranked(&[Rank::Menu])]
        }
        Mode::Cards(_) if context.party().is_some_and(|party| party.is_taking_part()) => {
            vec![worded(&[("↑↓/Enter", "vote")]), offered]
        }
        Mode::List(items) if screen.cards().is_some() => {
            let enter = match pane.list.focused(items).map(|item| &item.control) {
                Some(Control::Text { .. }) => "type",
                Some(Control::Button) => "open",
                _ => "start",
            };
            vec![worded(&[("Enter", enter), ("↑↓", "choose"), ("←→", "change")]), ranked(&[Rank::Menu])]
        }
        Mode::List(items) => {
            let of_item = pane.list.focused(items).map(|item| of_item(item, screen, context));
            let quit = Vec::from_iter(
                (screen.kind == Kind::Title).then(|| named(Action::Quit, "quit", screen, context)),
            );
            // A lobby has no room for the obvious.
            vec![
                if screen.chat().is_some() { Vec::new() } else { choose },
                of_item.unwrap_or_default(),
                offered,
                quit,
            ]
        }
        _ if screen.index().is_some() => {
            vec![worded(&[("←→", "choose"), ("↑↓", "player"), ("PageUp/PageDown", "scroll")]), offered]
        }
        _ if screen.kind == Kind::Reading => {
            vec![
                worded(&[("←→", "choose"), ("↑↓", "scroll")][usize::from(screen.tabs().is_none())..]),
                offered,
            ]
        }
        _ if screen.kind == Kind::Field => {
            let steering = screen.controls().map(|controls| controls.hints.clone()).unwrap_or_default();
            let cheers = screen.offers.iter().any(|offer| matches!(offer.action, Action::React(_)));
            let cheers = worded(&[("1-4", "react")][usize::from(!cheers)..]);
            vec![ranked(&[Rank::Main, Rank::Beside]), steering, ranked(&[Rank::Menu]), cheers]
        }
        _ => vec![offered],
    };
    parts.concat()
}

/// Those that only the help lists.
pub(super) fn rare(screen: &Description, context: &Context) -> Vec<Hint> {
    let steering = screen.controls().filter(|_| screen.kind != Kind::Field);
    let steering = steering.map(|controls| of_controls(controls, screen, context));
    let offered = of_offers(screen.all_offers().filter(|offer| offer.rank == Rank::Rare), screen, context);
    let own: &[_] = match screen.chat() {
        _ if screen.name == "match" => &[("F", "full-window")],
        Some(chat) if chat.talk.len() > 1 => &[("PageUp", "older-chat"), ("PageDown", "newer-chat")],
        _ => &[],
    };
    [steering.unwrap_or_default(), offered, worded(own, context)].concat()
}

/// For a match that is yet to come.
pub(super) fn of_controls(controls: &Controls, screen: &Description, context: &Context) -> Vec<Hint> {
    [controls.hints.clone(), of_offers(&controls.tools, screen, context)].concat()
}

pub(super) fn anywhere(screen: &Description, context: &Context) -> Vec<Hint> {
    let fixed = [("?/F1", "help"), ("F2", "settings"), ("M", "mute"), ("Ctrl+L", "redraw")];
    let big = [("F4", "big-screen")];
    let fixed = [&fixed[..], &big[usize::from(!context.can_talk() || context.party().is_none())..]].concat();
    [worded(&fixed, context), vec![named(Action::Quit, "quit", screen, context)]].concat()
}

/// A step back and a step on share one. A key that steers the user's piece has none.
pub(super) fn of_offers<'a>(
    offers: impl IntoIterator<Item = &'a Offer>,
    screen: &Description,
    context: &Context,
) -> Vec<Hint> {
    let is_steered = screen.kind == Kind::Field && screen.controls().is_some();
    let hint = |offer: &Offer| {
        let (by, pair) = match offer.action {
            Action::Rounds(by) => (by, ("←→", "rounds")),
            Action::Fineness(by) => (by, ("←→", "change")),
            Action::OtherGame(by) => (by, ("↑↓", "other-game")),
            Action::Seek(by) => (by, ("←→", "seek")),
            Action::Highlight(by) => (by, ("B/N", "highlight")),
            Action::Speed(by) => (by, ("↑↓", "speed")),
            Action::Frame(by) => (by, (", .", "step")),
            Action::NextFavourite(_) => return Some(Hint::new("←→", offer.label.clone())),
            action => {
                let mut keys = keys(action, screen, context).into_iter();
                let key = keys.find(|&key| !is_steered || context.control(key).is_none())?;
                return Some(Hint::new(key.to_string(), offer.label.clone()));
            }
        };
        worded(&[pair], context).pop().filter(|_| by < 0)
    };
    offers.into_iter().filter(|offer| offer.rank != Rank::Unlisted).filter_map(hint).collect()
}

fn of_item(item: &Item, screen: &Description, context: &Context) -> Vec<Hint> {
    match item.control {
        Control::Button | Control::Number { .. } if !item.offers.is_empty() => {
            of_offers(&item.offers, screen, context)
        }
        Control::Button => {
            let concludes = matches!(item.action, Action::Apply | Action::Back | Action::Restore);
            worded(
                &[("Enter", if concludes || screen.kind == Kind::Dialog { "confirm" } else { "open" })],
                context,
            )
        }
        Control::Key => worded(&[("Enter", "change")], context),
        _ => worded(&[("←→/Enter", "change")], context),
    }
}

fn named(action: Action, id: &str, screen: &Description, context: &Context) -> Hint {
    let key = keys(action, screen, context).first().map(ToString::to_string).unwrap_or_default();
    Hint::new(key, say!(context.words(), format!("hint-{id}")))
}

/// From keys and the ends of their messages' ids.
fn worded(rows: &[(&str, &str)], context: &Context) -> Vec<Hint> {
    rows.iter().map(|&(key, id)| Hint::new(key, say!(context.words(), format!("hint-{id}")))).collect()
}
