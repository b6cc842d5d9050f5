//! arcade's files hold codes, addresses and secrets, so they are for their owner alone.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use arcade_client::Files;
use rustix::fs::Mode;
use rustix::process::{geteuid, umask};

const OTHERS: u32 = 0o077;
/// Marks a folder that everyone shares, as `/tmp` is.
const STICKY: u32 = 0o1000;
/// What may have been made with a wider mask. The rest has always been private.
const ENTRIES: [&str; 13] = [
    "arcade.db",
    "arcade.db-wal",
    "arcade.db-shm",
    "arcade.log",
    "arcade.log.old",
    "played.jsonl",
    "bans.json",
    "bans.lock",
    "highlights",
    "profiles",
    "relay",
    "replays",
    "servers",
];

pub(crate) fn guard_new_files() {
    umask(Mode::RWXG | Mode::RWXO);
}

pub(crate) fn guard(files: &Files) {
    let (config, data) = (files.config_file(), files.data_folder());
    [&config, data].into_iter().chain(config.parent()).for_each(close);
    ENTRIES.into_iter().for_each(|name| close(&data.join(name)));
}

/// What is missing, shared, someone else's or on a read-only disk is left as it is.
fn close(path: &Path) {
    if let Ok(found) = fs::metadata(path)
        && (found.is_file() || found.is_dir())
        && found.uid() == geteuid().as_raw()
        && found.mode() & OTHERS != 0
        && found.mode() & STICKY == 0
    {
        let _ = fs::set_permissions(path, Permissions::from_mode(found.mode() & !OTHERS));
    }
}
