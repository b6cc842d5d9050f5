//! Where arcade keeps its files.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use arcade_client::{Files, Launch, Settings};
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
pub(crate) fn launch() -> anyhow::Result<Launch> {
    let (mut launch, files) = (Launch::default(), files()?);
    (launch.settings, launch.problems) = Settings::load(&files);
    let folder = files.data_folder();
    launch.own_server =
        arcade_server::own_fingerprint(folder).and_then(|own| Some((own, arcade_server::read_code(folder)?)));
    launch.files = Some(files);
    launch.environment = std::env::vars_os()
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
        .collect();
    Ok(launch)
}
