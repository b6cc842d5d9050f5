//! The user's own disk. The client can reach it only through this, and an SSH guest is not given one.

use std::path::{Path, PathBuf};

/// Where arcade keeps its files.
#[derive(Clone, Debug)]
pub struct Files {
    config: PathBuf,
    data: PathBuf,
}

impl Files {
    /// `config` is the folder for `config.toml`, and `data` the one for everything else.
    pub fn new(config: PathBuf, data: PathBuf) -> Self {
        Self { config, data }
    }

    pub fn config_file(&self) -> PathBuf {
        self.config.join("config.toml")
    }

    /// For what goes wrong while a screen is up.
    pub fn log_file(&self) -> PathBuf {
        self.data.join("arcade.log")
    }

    pub fn data_folder(&self) -> &Path {
        &self.data
    }
}
