//! Changes to some of the settings. They show at once, and are then kept or undone.

use super::Step;
use crate::app::Core;
use crate::keys::{Input, Key};
use crate::settings::{SPECS, Settings};
use crate::widgets::Item;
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
    pub(super) fn new(core: &Core, is_for_keys: bool) -> Self {
        Self { before: core.settings.clone(), is_for_keys }
    }

    pub(super) fn items<A>(core: &Core, action: fn(Verdict) -> A) -> [Item<A>; 3] {
        [
            (Verdict::Apply, "settings-apply"),
            (Verdict::Cancel, "settings-cancel"),
            (Verdict::Restore, "settings-restore"),
        ]
        .map(|(verdict, id)| {
            Item::new(action(verdict), say!(core.words(), id), say!(core.words(), format!("{id}-about")))
        })
    }

    /// Says whether the values were allowed. If not, the user is told why and none is set.
    pub(super) fn set(core: &mut Core, values: &[(&str, &str)]) -> bool {
        let mut settings = core.settings.clone();
        match values.iter().try_for_each(|(key, value)| settings.set(key, value).map(drop)) {
            Ok(()) => core.apply(settings),
            Err(error) => {
                core.tell(error.explain(core.words()));
                return false;
            }
        }
        true
    }

    pub(super) fn conclude(&self, verdict: Verdict, core: &mut Core) -> Step {
        match verdict {
            Verdict::Apply => self.save(core),
            Verdict::Cancel => self.copy(&self.before, core),
            Verdict::Restore => self.copy(&Settings::default(), core),
        }
        if verdict == Verdict::Restore { Step::Stay } else { Step::Close }
    }

    /// The keys that apply or cancel from any row.
    pub(super) fn shortcut(&self, input: &Input, core: &mut Core) -> Step {
        match input {
            Input::Key(Key::Char('a')) => self.conclude(Verdict::Apply, core),
            Input::Key(Key::Esc) => self.conclude(Verdict::Cancel, core),
            _ => Step::Ignored,
        }
    }

    fn covers(&self, key: &str) -> bool {
        key.starts_with("keys.") == self.is_for_keys
    }

    fn copy(&self, from: &Settings, core: &mut Core) {
        let keys = SPECS.iter().map(|spec| spec.key).filter(|key| self.covers(key));
        Self::set(core, &keys.map(|key| (key, from.text(key))).collect::<Vec<_>>());
    }

    /// Only what was changed here is written, so a flag such as `--name` stays out of the file.
    fn save(&self, core: &mut Core) {
        let mut changed = core.settings.changed_from(&self.before);
        changed.retain(|key| self.covers(key));
        let files = core.files.as_ref().filter(|_| !changed.is_empty());
        if let Some(Err(problem)) = files.map(|files| core.settings.save(files, &changed)) {
            core.tell(say!(core.words(), "settings-not-saved", cause = problem.explain(core.words())));
        }
    }
}
