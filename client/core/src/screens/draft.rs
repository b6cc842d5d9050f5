//! Changes to some of the settings. They show at once, and are then kept or undone.

use super::screen::Step;
use crate::context::Context;
use crate::events::Key;
use crate::input::Input;
use crate::settings::{Setting, Settings};
use crate::ui::widgets::Item;
use crate::words::say;

pub(super) struct Draft {
    before: Settings,
    /// The key bindings, or else everything but them. Each has its own screen.
    is_for_keys: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Apply,
    Cancel,
    Restore,
}

impl Draft {
    pub(super) fn new(context: &Context, is_for_keys: bool) -> Self {
        Self { before: context.settings.clone(), is_for_keys }
    }

    pub(super) fn items<A>(context: &Context, action: fn(Verdict) -> A) -> [Item<A>; 3] {
        [
            (Verdict::Apply, "settings-apply"),
            (Verdict::Cancel, "settings-cancel"),
            (Verdict::Restore, "settings-restore"),
        ]
        .map(|(verdict, id)| {
            Item::new(
                action(verdict),
                say!(context.words(), id),
                say!(context.words(), format!("{id}-about")),
            )
        })
    }

    /// Says whether the value was allowed. If not, the user is told why.
    pub(super) fn set(context: &mut Context, setting: Setting, value: &str) -> bool {
        let mut settings = context.settings.clone();
        match settings.set(setting, value) {
            Ok(()) => context.apply(settings),
            Err(error) => {
                context.tell(context.words().setting_error(&error));
                return false;
            }
        }
        true
    }

    pub(super) fn conclude(&self, verdict: Verdict, context: &mut Context) -> Step {
        match verdict {
            Verdict::Apply => self.save(context),
            Verdict::Cancel => self.copy(&self.before, context),
            Verdict::Restore => self.copy(&Settings::default(), context),
        }
        if verdict == Verdict::Restore { Step::Stay } else { Step::Close }
    }

    /// The keys that apply or cancel from any row.
    pub(super) fn shortcut(&self, input: &Input, context: &mut Context) -> Step {
        match input {
            Input::Key(Key::Char('a')) => self.conclude(Verdict::Apply, context),
            Input::Key(Key::Esc) => self.conclude(Verdict::Cancel, context),
            _ => Step::Ignored,
        }
    }

    fn covers(&self, setting: Setting) -> bool {
        matches!(setting, Setting::Key(..)) == self.is_for_keys
    }

    fn copy(&self, from: &Settings, context: &mut Context) {
        let (keys_from, rest_from) =
            if self.is_for_keys { (from, &context.settings) } else { (&context.settings, from) };
        // These belong to the hosting menu.
        let Settings { internet, relay, tunnel, .. } = context.settings.clone();
        context.apply(Settings {
            bindings: keys_from.bindings,
            internet,
            relay,
            tunnel,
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
