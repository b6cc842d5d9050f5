//! Where arcade keeps its files.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, ensure};
use arcade_client::{Files, Launch, Network, Settings, default_launch};
use arcade_protocol::printable;
use etcetera::BaseStrategy;

/// Creates nothing, but closes what is there to other users.
pub(crate) fn files() -> anyhow::Result<Files> {
    let files = find()?;
    #[cfg(unix)]
    crate::privacy::guard(&files);
    Ok(files)
}

/// `ARCADE_HOME`, or else the platform's usual places.
fn find() -> anyhow::Result<Files> {
    if let Some(home) = std::env::var_os("ARCADE_HOME").filter(|home| !home.is_empty()).map(PathBuf::from) {
        let shown = printable(&home.to_string_lossy());
        ensure!(home.is_dir() || !home.exists(), "ARCADE_HOME is {shown}, which is not a folder");
        return Ok(Files::new(home.clone(), home));
    }
    let places = etcetera::choose_base_strategy().ok();
    let places = places.context("cannot find your home folder; set ARCADE_HOME to a folder for arcade")?;
    Ok(Files::new(places.config_dir().join("arcade"), places.data_dir().join("arcade")))
}

/// This user's files, settings and environment.
pub(crate) fn launch(files: &Files) -> Launch {
    let (settings, problems) = Settings::load(files);
    let environment = std::env::vars_os()
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
        .collect();
    // The scores screen is the place to hear of a database that cannot be read.
    let own_history = || {
        self::files()
            .ok()
            .and_then(|files| arcade_server::read_history(files.data_folder()).ok())
            .unwrap_or_default()
    };
    Launch {
        settings,
        problems,
        storage: Some(Arc::new(files.clone())),
        environment,
        own_history,
        ..default_launch()
    }
}

pub(crate) fn network(files: Files) -> Network {
    let folder = files.data_folder();
    let own_server =
        arcade_server::own_fingerprint(folder).and_then(|own| Some((own, arcade_server::read_code(folder)?)));
    Network::new(files, own_server)
}
