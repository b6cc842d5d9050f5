//! Opening the database file, and refusing to touch one that is not ours to change.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags};
use rusqlite_migration::{M, Migrations};

/// Append only: a database's format version is the number of these that it has been through.
const MIGRATIONS: &[M<'_>] = &[
    M::up(include_str!("schema-1.sql")),
    M::up(include_str!("schema-2.sql")),
    M::up(include_str!("schema-3.sql")),
    M::up(include_str!("schema-4.sql")),
];
const APPLICATION_ID: i64 = 0x4152_4344;
pub(super) const LOCK_WAIT: Duration = Duration::from_secs(2);
pub(super) const LOCKED: &str = "locked";

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{} is damaged or is not an arcade database; it was left untouched; move it aside to start afresh", .0.display())]
    Damaged(PathBuf),
    #[error("{} is from a newer arcade (format {}); it was left untouched; update arcade", .0.display(), .1)]
    Newer(PathBuf, i64),
    #[error("cannot use {}: {}", .0.display(), .1)]
    Unusable(PathBuf, String, &'static str),
}

impl StoreError {
    pub(super) fn new(path: &Path, error: rusqlite::Error) -> Self {
        let cause = match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
                return Self::Damaged(path.to_owned());
            }
            // What a full disk looks like before there is a log to write to.
            _ if error.sqlite_extended_error_code() == Some(rusqlite::ffi::SQLITE_IOERR_SHMSIZE) => {
                return Self::Unusable(path.to_owned(), "the disk is full".to_owned(), "full");
            }
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => LOCKED,
            Some(ErrorCode::DiskFull) => "full",
            Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => "read-only",
            _ => "other",
        };
        Self::Unusable(path.to_owned(), error.to_string(), cause)
    }

    /// One word for players, who have no business with the host's paths.
    pub(super) fn cause(&self) -> &'static str {
        match self {
            Self::Damaged(_) => "damaged",
            Self::Newer(..) => "newer",
            Self::Unusable(_, _, cause) => cause,
        }
    }
}

pub(super) fn open(path: &Path) -> Result<Connection, StoreError> {
    let failed = |error| StoreError::new(path, error);
    // Opening the file reports the failure, if this is one.
    let _ = path.parent().map(std::fs::create_dir_all);
    let mut db = connect(path, OpenFlags::default()).map_err(failed)?;
    let version = inspect(&db, path)?;
    if db.is_readonly(MAIN_DB).map_err(failed)? {
        return Err(StoreError::Unusable(path.to_owned(), "it is read-only".to_owned(), "read-only"));
    }
    if db.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0)).map_err(failed)? != "ok" {
        return Err(StoreError::Damaged(path.to_owned()));
    }
    db.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false).map_err(failed)?;
    // FULL syncs the log on every commit: a result that was shown as saved survives a power cut too.
    db.pragma_update(None, "synchronous", "FULL").map_err(failed)?;
    // On macOS a plain sync stops at the drive's cache. Other systems ignore this.
    db.pragma_update(None, "fullfsync", true).map_err(failed)?;
    if version < MIGRATIONS.len() as i64 {
        db.pragma_update(None, "journal_mode", "WAL").map_err(failed)?;
        // Another process that shares the folder may have won the race to migrate.
        if let Err(error) = Migrations::from_slice(MIGRATIONS).to_latest(&mut db)
            && inspect(&db, path)? < MIGRATIONS.len() as i64
        {
            return Err(match error {
                rusqlite_migration::Error::RusqliteError { err, .. } => failed(err),
                other => StoreError::Unusable(path.to_owned(), other.to_string(), "other"),
            });
        }
    }
    Ok(db)
}

/// `None` unless the file has reached `format`, which only the writer brings it to.
pub(super) fn open_to_read(path: &Path, format: i64) -> Result<Option<Connection>, StoreError> {
    if !path.exists() {
        return Ok(None);
    }
    let db = connect(path, OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE);
    let db = db.map_err(|error| StoreError::new(path, error))?;
    Ok((inspect(&db, path)? >= format).then_some(db))
}

fn connect(path: &Path, flags: OpenFlags) -> rusqlite::Result<Connection> {
    let has_log = path.with_extension("db-wal").exists();
    let mut db = Connection::open_with_flags(path, flags)?;
    if !has_log && db.is_readonly(MAIN_DB)? {
        // Reading it as usual would leave a read-only log behind, to block saving once the file is writable.
        let escaped: String =
            path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}")).collect();
        db = Connection::open_with_flags(format!("file:{escaped}?immutable=1"), flags)?;
    }
    // Closing would write a leftover log into the file, which may prove not to be ours to change.
    db.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log)?;
    db.busy_timeout(LOCK_WAIT)?;
    Ok(db)
}

/// Returns the format version, 0 for a blank file.
pub(super) fn inspect(db: &Connection, path: &Path) -> Result<i64, StoreError> {
    const MARKS: &str = "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)
                         FROM pragma_user_version, pragma_application_id";
    let marks = db.query_row(MARKS, [], |row| <(i64, i64, i64)>::try_from(row));
    match marks.map_err(|error| StoreError::new(path, error))? {
        (version, APPLICATION_ID, _) if version > MIGRATIONS.len() as i64 => {
            Err(StoreError::Newer(path.to_owned(), version))
        }
        (version @ 1.., APPLICATION_ID, _) | (version @ 0, _, 0) => Ok(version),
        _ => Err(StoreError::Damaged(path.to_owned())),
    }
}
