//! Logging from a thread of its own, so that a full pipe, a paused terminal or a slow disk stops no match.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::Duration;

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// Past this a log file takes the place of the one before it.
const FILE_BYTES: u64 = 1 << 20;
const WAITING_LINES: usize = 4096;
const LAST_LINES_WAIT: Duration = Duration::from_secs(1);

/// Dropping this gives the lines that are still waiting a moment to get out.
pub(crate) struct Log {
    queue: Arc<Queue>,
    written: Receiver<()>,
}

struct Queue {
    /// `None` ends the log.
    lines: SyncSender<Option<Vec<u8>>>,
    lost: AtomicUsize,
}

/// Opened for each line, so that there is none until there is something to say, and processes can share it.
struct LogFile(PathBuf);

pub(crate) fn to_stderr(level: LevelFilter) -> io::Result<Log> {
    start(level, io::stderr())
}

/// For commands whose terminal is taken up by a screen. Keeps warnings and panics, or what `ARCADE_LOG` says.
pub(crate) fn to_file(file: PathBuf) -> io::Result<Log> {
    let level = std::env::var("ARCADE_LOG")
        .ok()
        .filter(|level| !level.is_empty())
        .and_then(|level| level.parse().ok());
    start(level.unwrap_or(LevelFilter::WARN), LogFile(file))
}

fn start(level: LevelFilter, mut sink: impl Write + Send + 'static) -> io::Result<Log> {
    let (lines, waiting) = sync_channel(WAITING_LINES);
    let (writing, written) = sync_channel(0);
    let queue = Arc::new(Queue { lines, lost: AtomicUsize::new(0) });
    // Only our own lines: the libraries' quote what peers send, secrets included.
    let own = Targets::new().with_target("arcade", level);
    let format = tracing_subscriber::fmt().with_max_level(level).with_target(false).with_ansi(false);
    let subscriber = format.with_writer(queue.clone()).finish().with(own);
    tracing::subscriber::set_global_default(subscriber).map_err(io::Error::other)?;
    let log = Log { queue: queue.clone(), written };
    std::thread::Builder::new().name("log".into()).spawn(move || {
        while let Ok(Some(line)) = waiting.recv() {
            let _ = sink.write_all(&line);
            if let lost @ 1.. = queue.lost.swap(0, Ordering::Relaxed) {
                let _ = sink.write_all(
                    format!("{lost} lines were not logged, because the log was too slow\n").as_bytes(),
                );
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

impl Write for LogFile {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.0.parent().map_or(Ok(()), fs::create_dir_all)?;
        if fs::metadata(&self.0).is_ok_and(|file| file.len() >= FILE_BYTES) {
            fs::rename(&self.0, self.0.with_extension("log.old"))?;
        }
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.create(true).append(true).open(&self.0)?.write(line)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_file_and_the_one_before_it_stay_within_their_size() {
        let folder = tempfile::tempdir().unwrap();
        let mut log = LogFile(folder.path().join("arcade.log"));
        (0..50).for_each(|number| log.write_all(&[number; 64 << 10]).unwrap());
        let [old, new] =
            ["arcade.log.old", "arcade.log"].map(|name| fs::read(folder.path().join(name)).unwrap());
        assert_eq!([(old[0], old.len()), (new[0], new.len())], [(32, 1 << 20), (48, 128 << 10)]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
