//! The settings by their keys in `config.toml`, as the command line names them.

use std::collections::BTreeMap;

use arcade_client_core::settings::{Problem, Setting, SettingError, Settings as Values};

use crate::disk::Files;

/// Every value is valid, and in its usual spelling.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    values: Values,
    /// Each value as text, for `get` to lend.
    texts: BTreeMap<&'static str, String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self::of(Values::default())
    }
}

impl Settings {
    /// The defaults, overridden by whatever can be read from the file.
    pub fn load(files: &Files) -> (Self, Vec<Problem>) {
        let (values, problems) = Values::load(files);
        (Self::of(values), problems)
    }

    /// Writes these `keys` to the file, unless something else in it could not be read.
    pub fn save(&self, files: &Files, keys: &[&str]) -> Result<(), Problem> {
        let settings: Vec<_> = keys.iter().filter_map(|key| Setting::find(key).ok()).collect();
        self.values.save(files, &settings)
    }

    pub fn get(&self, key: &str) -> Result<&str, SettingError> {
        Ok(self.text(Setting::find(key)?))
    }

    /// Takes the key and the value in any letter case. Returns the key's usual spelling.
    pub fn set(&mut self, key: &str, value: &str) -> Result<&'static str, SettingError> {
        let setting = Setting::find(key)?;
        self.values.set(setting, value)?;
        self.texts.insert(setting.key(), self.values.text(setting));
        Ok(setting.key())
    }

    pub(crate) fn text(&self, setting: Setting) -> &str {
        self.texts.get(setting.key()).map_or("", String::as_str)
    }

    pub(crate) fn values(&self) -> &Values {
        &self.values
    }

    fn of(values: Values) -> Self {
        Self { texts: Setting::all().map(|setting| (setting.key(), values.text(setting))).collect(), values }
    }
}
