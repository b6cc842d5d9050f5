//! `arcade serve` as a child process, with a home folder of its own.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;

use arcade_protocol::Notice;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use serde_json::Value;
use tempfile::{NamedTempFile, TempDir};

use crate::{PATIENCE, eventually};

pub(crate) const ARCADE: &str = env!("CARGO_BIN_EXE_arcade");

/// Dropping it kills the server, as a crash would.
pub(crate) struct Served {
    pub(crate) address: SocketAddr,
    pub(crate) home: Arc<TempDir>,
    child: Child,
    log: NamedTempFile,
}

/// An HTTP response.
#[derive(Debug)]
pub(crate) struct Reply {
    pub(crate) status: u16,
    /// The status line and the headers, in lower case.
    pub(crate) head: String,
    pub(crate) body: String,
}

/// The binary, with `home` for its files and none of the user's own settings.
pub(crate) fn arcade(home: &Path) -> Command {
    let mut command = Command::new(ARCADE);
    command.env("ARCADE_HOME", home).env_remove("ARCADE_PASSWORD").env_remove("ARCADE_LOG");
    command.current_dir(home).stdin(Stdio::null()).env("ARCADE_NEARBY", "off");
    command
}

impl Served {
    /// `flags` are split at spaces.
    pub(crate) fn start(flags: &str) -> Self {
        Self::start_in(Arc::new(TempDir::new().unwrap()), flags)
    }

    pub(crate) fn start_in(home: Arc<TempDir>, flags: &str) -> Self {
        let mut command = arcade(home.path());
        command.arg("serve").args(flags.split_whitespace());
        if !flags.contains("--bind") {
            command.args(["--bind", "127.0.0.1:0"]);
        }
        Self::spawn(home, command, None)
    }

    /// Its stderr goes to `log` unless another place is given.
    pub(crate) fn spawn(home: Arc<TempDir>, mut command: Command, stderr: Option<Stdio>) -> Self {
        let log = NamedTempFile::new().unwrap();
        let stderr = stderr.unwrap_or_else(|| log.reopen().unwrap().into());
        let mut child = command.stdout(Stdio::piped()).stderr(stderr).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let Some(address) = line.trim_end().strip_prefix("listening on ") else {
            panic!("no server ({:?}): {}", child.wait(), std::fs::read_to_string(&log).unwrap());
        };
        Self { address: address.parse().unwrap(), home, child, log }
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }

    /// Everything that it has written to stderr.
    pub(crate) fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap()
    }

    /// Sends a signal such as `TERM`, and waits for the exit.
    pub(crate) fn stop(&mut self, signal: &str) -> ExitStatus {
        let kill = format!("kill -s {signal} {}", self.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        eventually("the server to exit", || self.child.try_wait().unwrap())
    }

    /// Runs another command in the same home. Gives its stdout, or else its exit status and stderr.
    pub(crate) fn run(&self, args: &str) -> Result<String, (i32, String)> {
        outcome(arcade(self.home.path()).args(args.split_whitespace()))
    }

    #[track_caller]
    pub(crate) fn assert_fails(&self, args: &str, status: i32, cause: &str) {
        let failure = self.run(args).unwrap_err();
        assert!(failure.0 == status && failure.1.contains(cause), "{args}: {failure:?}");
    }

    pub(crate) fn dial(&self) -> TcpStream {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    /// Trusts only the certificate in that file of its home.
    pub(crate) fn dial_tls(&self, certificate: &str) -> impl Read + Write + use<> {
        self.encrypt(self.dial(), certificate)
    }

    #[expect(deprecated, reason = "ring, the one provider built in, lacks post-quantum key exchange")]
    pub(crate) fn encrypt(&self, stream: TcpStream, certificate: &str) -> impl Read + Write + use<> {
        let mut roots = RootCertStore::empty();
        roots.add(CertificateDer::from_pem_file(self.home.path().join(certificate)).unwrap()).unwrap();
        let config = ClientConfig::builder().with_root_certificates(roots).with_no_client_auth();
        StreamOwned::new(
            ClientConnection::new(config.into(), "localhost".try_into().unwrap()).unwrap(),
            stream,
        )
    }

    pub(crate) fn get(&self, path: &str) -> Reply {
        self.get_with(path, &[])
    }

    pub(crate) fn get_with(&self, path: &str, headers: &[(&str, &str)]) -> Reply {
        Reply::fetch(self.dial(), &format!("GET {path}"), headers)
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub(crate) fn outcome(command: &mut Command) -> Result<String, (i32, String)> {
    let output = command.output().unwrap();
    match output.status.code().unwrap() {
        0 => Ok(String::from_utf8(output.stdout).unwrap()),
        status => Err((status, String::from_utf8(output.stderr).unwrap())),
    }
}

impl Reply {
    /// `request` is a method and a path.
    pub(crate) fn fetch(mut stream: impl Read + Write, request: &str, headers: &[(&str, &str)]) -> Self {
        let headers: String = headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        stream
            .write_all(format!("{request} HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n").as_bytes())
            .unwrap();
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Self { status: head[9..12].parse().unwrap(), head: head.to_lowercase(), body: body.to_owned() }
    }

    pub(crate) fn notice(&self) -> Notice {
        serde_json::from_str(&self.body).unwrap()
    }

    pub(crate) fn metric(&self, name: &str) -> u64 {
        let value = self.body.lines().find_map(|line| line.strip_prefix(&format!("arcade_{name} ")));
        value.unwrap_or_else(|| panic!("no {name} in {}", self.body)).parse().unwrap()
    }

    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }
}
