//! What every description owes to whoever draws it.

use arcade_client::Tui;
use arcade_client_core::description::{Action, Block, Description, Offer, Rank};

const KEY_NAMES: [&str; 9] = ["Enter", "Esc", "Ctrl", "Tab", "Space", "←", "→", "↑", "↓"];

/// For the screen that is on top.
pub(crate) fn check(tui: &mut Tui) {
    let outline = tui.app().outline();
    let screen = outline.layers.last().unwrap();
    let mains = screen.offers.iter().filter(|offer| offer.rank == Rank::Main);
    assert!(mains.count() <= 1, "more than one main action: {screen:#?}");
    let written = serde_json::to_value(&outline).unwrap();
    assert_eq!(texts(&written).into_iter().find(|text| text.contains('{')), None, "{}", screen.name);
    for Offer { action, label, .. } in
        listed(screen).chain(&outline.anywhere).filter(|offer| offer.rank != Rank::Unlisted)
    {
        let what = format!("{action:?}, {label:?}, on {}", screen.name);
        assert!(
            !label.is_empty() && !KEY_NAMES.iter().any(|key| label.split(' ').any(|word| word == *key)),
            "{what}"
        );
        assert_eq!(outline.find(&action.id()), Some(*action), "{what}");
        // The room's menu lists it.
        let way = if *action == Action::ChangeGame { Action::RoomMenu } else { *action };
        assert!(outline.find(&way.id()).is_some() && !tui.keys_for(way).is_empty(), "no key for {what}");
    }
}

/// Its own, its invite's and its items'.
fn listed(screen: &Description) -> impl Iterator<Item = &Offer> {
    let of_blocks = screen.blocks.iter().flat_map(|block| match block {
        Block::Invite(invite) => Vec::from_iter(&invite.offers),
        Block::List(items) => items.iter().flat_map(|item| &item.offers).collect(),
        _ => Vec::new(),
    });
    screen.offers.iter().chain(of_blocks)
}

/// With those that a terminal has no room for, or shows only for the item with the focus.
fn texts(value: &serde_json::Value) -> Vec<&str> {
    match value {
        serde_json::Value::String(text) => vec![text],
        serde_json::Value::Array(values) => values.iter().flat_map(texts).collect(),
        serde_json::Value::Object(fields) => fields.values().flat_map(texts).collect(),
        _ => Vec::new(),
    }
}
