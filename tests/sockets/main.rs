//! The real binary as a server, met over real sockets on loopback.
#![cfg(test)]

mod peer;
mod served;

#[cfg(unix)]
mod admin;
mod crashes;
mod datagrams;
mod entry;
mod limits;
mod page;
mod routes;
mod running;
mod tools;

use std::time::{Duration, Instant};

/// How long anything may take. It is generous, because only a failing test waits it out.
const PATIENCE: Duration = Duration::from_secs(30);

/// Waits until `look` finds something.
#[track_caller]
fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}
