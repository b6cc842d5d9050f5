//! Another program, which cannot outlive this one however this one ends.

use std::io;
use std::path::Path;
use std::process::Stdio;

use tokio::process::{Child, Command};

/// Dropping it ends the program too.
pub(super) struct Tethered {
    pub(super) child: Child,
    /// The system closes it when this process ends.
    #[cfg(unix)]
    _tether: Option<tokio::process::ChildStdin>,
    #[cfg(windows)]
    _tether: win32job::Job,
}

impl Tethered {
    /// Its stderr is piped.
    pub(super) fn start(program: &Path, set_up: impl FnOnce(&mut Command)) -> io::Result<Self> {
        let mut command = command(program);
        set_up(command.stdout(Stdio::null()).stderr(Stdio::piped()).kill_on_drop(true));
        tether(command.spawn()?)
    }
}

/// The shell becomes the program, and leaves a copy of itself behind that kills both once its stdin closes.
#[cfg(unix)]
fn command(program: &Path) -> Command {
    const SCRIPT: &str = r#"exec 3<&0; (read _ <&3; kill -9 0) 2>/dev/null & exec "$0" "$@" 3<&- </dev/null"#;
    let mut command = Command::new("/bin/sh");
    command.args(["-c", SCRIPT]).arg(program).stdin(Stdio::piped()).process_group(0);
    command
}

#[cfg(unix)]
fn tether(mut child: Child) -> io::Result<Tethered> {
    Ok(Tethered { _tether: child.stdin.take(), child })
}

#[cfg(windows)]
fn command(program: &Path) -> Command {
    let mut command = Command::new(program);
    command.stdin(Stdio::null());
    command
}

#[cfg(windows)]
fn tether(child: Child) -> io::Result<Tethered> {
    let job =
        win32job::Job::create_with_limit_info(win32job::ExtendedLimitInfo::new().limit_kill_on_job_close())?;
    job.assign_process(child.raw_handle().ok_or(io::ErrorKind::NotFound)? as isize)?;
    Ok(Tethered { child, _tether: job })
}
