//! Logging to stderr from a thread of its own, so that a full pipe or a paused terminal stops no match.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::Duration;

use tracing::level_filters::LevelFilter;

const WAITING_LINES: usize = 4096;
const LAST_LINES_WAIT: Duration = Duration::from_secs(1);

/// Dropping this gives the lines that are still waiting a moment to get out.
pub(super) struct Log {
    queue: Arc<Queue>,
    written: Receiver<()>,
}

struct Queue {
    /// `None` ends the log.
    lines: SyncSender<Option<Vec<u8>>>,
    lost: AtomicUsize,
}

pub(super) fn start(level: LevelFilter) -> io::Result<Log> {
    let (lines, waiting) = sync_channel(WAITING_LINES);
    let (writing, written) = sync_channel(0);
    let queue = Arc::new(Queue { lines, lost: AtomicUsize::new(0) });
    tracing_subscriber::fmt().with_max_level(level).with_target(false).with_writer(queue.clone()).init();
    let log = Log { queue: queue.clone(), written };
    std::thread::Builder::new().name("log".into()).spawn(move || {
        while let Ok(Some(line)) = waiting.recv() {
            let _ = io::stderr().write_all(&line);
            if let lost @ 1.. = queue.lost.swap(0, Ordering::Relaxed) {
                let _ = writeln!(io::stderr(), "{lost} lines were not logged, because stderr was too slow");
            }
        }
        drop(writing);
    })?;
    Ok(log)
}

impl Drop for Log {
    fn drop(&mut self) {
        let _ = self.queue.lines.try_send(None);
        let _ = self.written.recv_timeout(LAST_LINES_WAIT);
    }
}

impl Write for &Queue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if self.lines.try_send(Some(line.to_vec())).is_err() {
            self.lost.fetch_add(1, Ordering::Relaxed);
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
