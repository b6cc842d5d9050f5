//! The real binary in pseudo-terminals, used as people use it.
#![cfg(test)]
#![cfg(unix)]

mod commands;
mod door;
mod evening;
mod exports;
mod home;
mod joining;
mod keys;
mod manners;
mod manual;
mod matches;
mod pictures;
mod pty;
mod records;
mod relay;
mod released;
mod script;
mod ssh;

use std::time::{Duration, Instant};

/// Far longer than anything takes, for machines that are slow and busy.
const PATIENCE: Duration = Duration::from_secs(90);
const GLANCE: Duration = Duration::from_millis(20);

/// Looks until `look` gives what is wanted. Its error says what it saw instead.
#[track_caller]
fn eventually<T>(mut look: impl FnMut() -> Result<T, String>) -> T {
    let start = Instant::now();
    loop {
        match look() {
            Ok(found) => return found,
            Err(seen) => assert!(start.elapsed() < PATIENCE, "{seen}"),
        }
        std::thread::sleep(GLANCE);
    }
}
