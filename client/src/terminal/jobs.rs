//! Being one of a shell's jobs: stopping, and keeping off the terminal while in the background.

use std::io::stdin;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{Signal, getpgrp, getpid, getsid, kill_current_process_group, kill_process};
use rustix::termios::tcgetpgrp;

/// No signal says that a job which is running has been brought to the foreground.
const LOOK_EVERY: Duration = Duration::from_millis(100);

/// Without one, as under `xterm -e arcade`, nothing could bring a stopped process back.
pub(super) fn has_shell() -> bool {
    getsid(None).is_ok_and(|session| session != getpgrp())
}

/// Returns when the process is continued. The whole job includes any script that started it.
pub(super) fn stop(is_whole_job: bool) {
    let _ = if is_whole_job {
        kill_current_process_group(Signal::STOP)
    } else {
        kill_process(getpid(), Signal::STOP)
    };
}

pub(super) async fn until_foreground() {
    while !is_foreground() {
        tokio::time::sleep(LOOK_EVERY).await;
    }
}

/// Reading in the background would stop the process, and with it a host's server.
pub(super) fn wait_for_own_input() {
    loop {
        match poll(&mut [PollFd::new(&stdin(), PollFlags::IN)], None) {
            Err(rustix::io::Errno::INTR) => {}
            _ if is_foreground() => return,
            _ => std::thread::sleep(LOOK_EVERY),
        }
    }
}

fn is_foreground() -> bool {
    tcgetpgrp(stdin()).ok().is_none_or(|job| job == getpgrp())
}
