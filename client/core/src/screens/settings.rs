//! The settings screen.

use super::bindings::bindings;
use super::draft::{Draft, setting_item};
use super::offers::offer;
use super::picture::picture;
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::description::{Action, Block, Description, Item, Rank};
use crate::events::Cue;
use crate::settings::Setting;
use crate::words::say;

const GROUPS: [(&str, &[Setting]); 5] = [
    ("group-you", &[Setting::Name, Setting::Language]),
    ("group-games", &[Setting::Speed, Setting::Level, Setting::Players]),
    ("group-controls", &[Setting::Steer, Setting::Mouse]),
    (
        "group-looks",
        &[
            Setting::Theme,
            Setting::Colors,
            Setting::Picture,
            Setting::Ascii,
            Setting::Shake,
            Setting::Background,
            Setting::Paddle,
            Setting::Ball,
            Setting::Transparent,
        ],
    ),
    ("group-sound", &[Setting::Sound, Setting::Music, Setting::Volume]),
];
/// What needs a speaker or the user's own files, neither of which an SSH guest has.
const NOT_FOR_GUESTS: [Setting; 4] =
    [Setting::Music, Setting::Volume, Setting::Players, Setting::Transparent];
/// A canvas has every colour and every pixel.
const NOT_FOR_BROWSERS: [Setting; 3] = [Setting::Colors, Setting::Picture, Setting::Ascii];
const NEED_KEYS: [Setting; 3] = [Setting::Players, Setting::Steer, Setting::Mouse];

pub(crate) fn settings(context: &Context) -> Box<dyn Screen> {
    Box::new(SettingsScreen(Draft::new(context, false)))
}

struct SettingsScreen(Draft);

impl Screen for SettingsScreen {
    fn describe(&self, context: &Context) -> Description {
        Description::new("settings", say!(context.words(), "title-settings"))
            .with([Block::List([items(context), Draft::items(context)].concat())])
            .offering(Draft::offers(context))
    }

    fn act(&mut self, action: Action, text: &str, context: &mut Context) -> Step {
        match action {
            Action::Keys => Step::Open(bindings(context)),
            Action::Try => Step::Open(picture(context)),
            Action::Set(setting) => {
                let step =
                    if setting == Setting::Picture { Step::Open(picture(context)) } else { Step::Stay };
                if matches!(setting, Setting::Sound | Setting::Volume) {
                    context.jukebox.play(Cue::Paddle);
                }
                if Draft::set(context, setting, text) { step } else { Step::Refused }
            }
            _ => self.0.conclude(action, context),
        }
    }

    fn holds_work(&self) -> bool {
        true
    }
}

fn items(context: &Context) -> Vec<Item> {
    let is_offered = |setting: &&Setting| {
        !(context.is_guest() && NOT_FOR_GUESTS.contains(setting)
            || context.is_in_browser && NOT_FOR_BROWSERS.contains(setting)
            || !context.has_keys && NEED_KEYS.contains(setting))
    };
    let item = |&setting: &Setting| Item {
        offers: Vec::from_iter(
            (setting == Setting::Picture).then(|| offer(Action::Try, "change", Rank::Main, context)),
        ),
        ..setting_item(setting, context)
    };
    let mut items = Vec::new();
    for (group, settings) in GROUPS {
        let keys = (group == "group-controls" && context.has_keys)
            .then(|| Item::worded(Action::Keys, "keys-title", context.words()));
        let rows = settings.iter().filter(is_offered).map(item).chain(keys);
        items.extend(rows.map(|row| Item { group: say!(context.words(), group), ..row }));
    }
    items
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_setting_is_in_one_group_unless_it_has_a_screen_of_its_own() {
        for setting in Setting::all() {
            let is_elsewhere = matches!(
                setting,
                Setting::Key(..) | Setting::Internet | Setting::Relay | Setting::Tunnel | Setting::Stun
            );
            let groups = GROUPS.iter().filter(|(_, settings)| settings.contains(&setting)).count();
            assert_eq!(groups, usize::from(!is_elsewhere), "{setting:?}");
        }
    }
}
