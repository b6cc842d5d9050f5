//! `arcade config`: the settings file, from a script.

use std::io::{self, Write};

use anyhow::anyhow;
use arcade_client::{Files, Problem, Setting, SettingError, Settings};
use arcade_protocol::printable;
use clap::error::ErrorKind;

use crate::{home, print};

pub(crate) const EXAMPLES: &str = "\
Examples:
  arcade config set name ana
  arcade config set keys.player1.up z
  arcade config get language
  $EDITOR \"$(arcade config path)\"";

#[derive(clap::Subcommand)]
pub(crate) enum Action {
    /// Print where config.toml is, or would be
    Path,
    /// Print a setting's value
    Get { key: String },
    /// Change a setting, and leave the rest of the file as it is
    Set {
        key: String,
        #[arg(allow_hyphen_values = true)]
        value: String,
    },
}

pub(crate) fn run(action: Action) -> anyhow::Result<()> {
    let files = home::files()?;
    match action {
        Action::Path => print(&format!("{}\n", files.config_file().display())),
        Action::Get { key } => {
            let (settings, problems) = Settings::load(&files);
            report(&files, &problems);
            print(&format!("{}\n", settings.text(Setting::find(&key).map_err(wrong_usage)?)))
        }
        Action::Set { key, value } => {
            let (mut settings, _) = Settings::load(&files);
            let setting = Setting::find(&key).map_err(wrong_usage)?;
            let changed = settings.choose(setting, &value).map_err(wrong_usage)?;
            settings.save(&files, &changed).map_err(|problem| {
                anyhow!("{}; nothing was changed, so mend that and try again", located(&files, &problem))
            })?;
            for &other in &changed[1..] {
                let (key, now) = (other.key(), settings.text(other));
                let _ = writeln!(io::stderr(), "arcade: {key} had that key, and is now {now}");
            }
            report(&files, &Settings::load(&files).1);
            Ok(())
        }
    }
}

fn report(files: &Files, problems: &[Problem]) {
    for problem in problems {
        let _ = writeln!(io::stderr(), "arcade: {}", located(files, problem));
    }
}

fn located(files: &Files, problem: &Problem) -> String {
    printable(&format!("{}: {problem}", files.config_file().display()))
}

fn wrong_usage(error: SettingError) -> clap::Error {
    clap::Error::raw(ErrorKind::InvalidValue, format!("{error}\n"))
}
