//! A field's keys, for a driver whose other screens need none. They are the terminal's, so that a player learns one set.

use crate::app::App;
use crate::description::{Action, Description, Rank};
use crate::events::Key;
use crate::input::Hint;
use crate::tui::keymap;

pub fn action(app: &App, field: &Description, key: Key) -> Option<Action> {
    let anywhere = [Action::Help, Action::Settings, Action::Mute].map(Action::unlisted);
    keymap::action_of(key, field.offers.iter().chain(&anywhere), field, &app.context)
}

pub fn hints(app: &App, field: &Description) -> Vec<Hint> {
    let listed =
        field.offers.iter().filter(|offer| offer.rank != Rank::Unlisted && offer.action != Action::Back);
    let is_free = |key: &Key| field.controls().is_none() || app.context.control(*key).is_none();
    let key = |action| keymap::keys(action, field, &app.context).into_iter().next().filter(is_free);
    listed.filter_map(|offer| Some(Hint::new(key(offer.action)?.to_string(), offer.label.clone()))).collect()
}
