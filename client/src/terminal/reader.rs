//! The thread that reads the terminal.

use std::io::{self, Read};
use std::thread;

use tokio::sync::{mpsc, oneshot};
use tokio::time::Instant;

use super::{console_keys, jobs};
use crate::console::Arrival;

/// What it gives resolves when the terminal has closed.
pub(super) fn start_reading(arrivals: mpsc::Sender<Arrival>) -> io::Result<oneshot::Receiver<()>> {
    let (closing, closed) = oneshot::channel();
    thread::Builder::new().name("keys".into()).spawn(move || {
        if cfg!(windows) {
            console_keys::read(&arrivals)
        } else {
            read_bytes(&arrivals)
        }
        closing.send(())
    })?;
    Ok(closed)
}

/// crossterm's own reader holds keys back for 2 s while it probes a silent terminal, and spins on a
/// closed one.
fn read_bytes(arrivals: &mpsc::Sender<Arrival>) {
    let mut buffer = [0; 16 << 10];
    loop {
        jobs::wait_for_own_input();
        let count = match io::stdin().read(&mut buffer) {
            Ok(count @ 1..) => count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            _ => return,
        };
        let _ = arrivals.blocking_send(Arrival::Bytes(Instant::now(), buffer[..count].to_vec()));
    }
}
