//! Changes to some of the settings. They show at once, and are then kept or undone.

use super::offers::offers;
use super::screen::Step;
use crate::context::Context;
use crate::description::{Action, Choice, Control, Item, Offer, Rank};
use crate::settings::{Kind, Setting, Settings};
use crate::words::say;

const COLORS: [&str; 9] = ["black", "white", "red", "orange", "yellow", "green", "cyan", "blue", "magenta"];

pub(super) struct Draft {
    before: Settings,
    /// The key bindings, or else everything but them. Each has its own screen.
    is_for_keys: bool,
}

impl Draft {
    pub(super) fn new(context: &Context, is_for_keys: bool) -> Self {
        Self { before: context.settings.clone(), is_for_keys }
    }

    /// A browser has the first two as its buttons.
    pub(super) fn items(context: &Context) -> Vec<Item> {
        let verdicts = [
            (Action::Apply, "settings-apply"),
            (Action::Back, "settings-cancel"),
            (Action::Restore, "settings-restore"),
        ];
        let listed =
            verdicts.into_iter().filter(|(action, _)| *action == Action::Restore || !context.is_in_browser);
        listed.map(|(action, id)| Item::worded(action, id, context.words())).collect()
    }

    pub(super) fn offers(context: &Context) -> Vec<Offer> {
        offers(
            context,
            [(true, Action::Apply, "apply", Rank::Main), (true, Action::Back, "cancel", Rank::Beside)],
        )
    }

    /// Says whether the value was allowed. If not, the user is told why.
    pub(super) fn set(context: &mut Context, setting: Setting, value: &str) -> bool {
        let mut settings = context.settings.clone();
        match settings.choose(setting, value) {
            Ok(_) => context.apply(settings),
            Err(error) => {
                let words = context.words();
                let is_name = setting == Setting::Name;
                context.tell(if is_name {
                    say!(words, "notice-bad-name")
                } else {
                    words.setting_error(&error)
                });
                return false;
            }
        }
        true
    }

    pub(super) fn conclude(&self, action: Action, context: &mut Context) -> Step {
        match action {
            Action::Apply => self.save(context),
            Action::Back => self.copy(&self.before, context),
            Action::Restore => self.copy(&Settings::default(), context),
            _ => return Step::Ignored,
        }
        if action == Action::Restore { Step::Stay } else { Step::Close }
    }

    fn covers(&self, setting: Setting) -> bool {
        matches!(setting, Setting::Key(..)) == self.is_for_keys
    }

    fn copy(&self, from: &Settings, context: &mut Context) {
        let (keys_from, rest_from) =
            if self.is_for_keys { (from, &context.settings) } else { (&context.settings, from) };
        // These belong to the hosting menu.
        let Settings { internet, relay, tunnel, stun, .. } = context.settings.clone();
        context.apply(Settings {
            bindings: keys_from.bindings,
            internet,
            relay,
            tunnel,
            stun,
            ..rest_from.clone()
        });
    }

    /// Only what was changed here is written, so a flag such as `--name` stays out of the file.
    fn save(&self, context: &mut Context) {
        let mut changed = context.settings.changed_from(&self.before);
        changed.retain(|&setting| self.covers(setting));
        context.save_settings(&changed);
    }
}

pub(super) fn setting_item(setting: Setting, context: &Context) -> Item {
    let (words, value) = (context.words(), context.settings.text(setting));
    let item =
        Item::worded(Action::Set(setting), &format!("setting-{}", setting.key().replace('.', "-")), words);
    let colours = |none: &str, file| {
        let none = Choice { value: String::new(), label: words.value(none) };
        Control::Text { choices: [vec![none], Choice::all(&COLORS, words)].concat(), file }
    };
    let control = match context.settings.kind(setting) {
        Kind::Choice(choices) => Control::Choice { choices: Choice::all(choices, words) },
        Kind::Switch => Control::Switch,
        Kind::Number { max, step } => Control::Number { min: 0, max: max.into(), step: step.into() },
        Kind::Skin => colours("theme", Some("image/*")),
        Kind::Color => colours("none", None),
        Kind::Name | Kind::Key | Kind::Relay | Kind::Tunnel | Kind::Stun | Kind::Consent => {
            Control::Text { choices: Vec::new(), file: None }
        }
    };
    let item = item.set_by(control, value, words);
    if setting == Setting::Name { item.showing(context.name()) } else { item }
}
