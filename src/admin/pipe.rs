//! On Windows a server's entry is a file that names a pipe. Only the pipe's creator and administrators
//! may write to it, and only from this machine.

use std::path::Path;
use std::time::Duration;
use std::{fs, io, mem, thread};

pub(super) use tokio::net::windows::named_pipe::NamedPipeClient as Stream;
use tokio::net::windows::named_pipe::{ClientOptions, NamedPipeServer, ServerOptions};

const ERROR_PIPE_BUSY: i32 = 231;
const RETRY_AFTER: Duration = Duration::from_millis(20);
const RETRIES: u32 = 500;

pub(super) struct Listener {
    name: String,
    /// An instance of a pipe takes one caller.
    next: NamedPipeServer,
}

impl Listener {
    pub(super) fn bind(entry: &Path) -> io::Result<Self> {
        // All users share one list of names, so one that could be guessed could be taken first.
        let id = u128::from_le_bytes(arcade_net::random()?).to_string();
        let name = pipe_name(&id);
        let next = ServerOptions::new().first_pipe_instance(true).create(&name)?;
        fs::write(entry, id)?;
        Ok(Self { name, next })
    }

    pub(super) async fn accept(&mut self) -> io::Result<NamedPipeServer> {
        let connected = self.next.connect().await;
        // An instance whose caller has already gone is spent too.
        let taken = mem::replace(&mut self.next, ServerOptions::new().create(&self.name)?);
        connected.map(|()| taken)
    }
}

pub(super) fn connect(entry: &Path) -> io::Result<Stream> {
    let name = pipe_name(&fs::read_to_string(entry)?);
    for _ in 0..RETRIES {
        match ClientOptions::new().open(&name) {
            Err(error) if error.raw_os_error() == Some(ERROR_PIPE_BUSY) => thread::sleep(RETRY_AFTER),
            opened => return opened,
        }
    }
    Err(io::ErrorKind::TimedOut.into())
}

fn pipe_name(id: &str) -> String {
    format!(r"\\.\pipe\arcade-admin-{id}")
}
