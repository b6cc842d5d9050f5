//! One user's files, and the commands with no screen that they run.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use crate::eventually;
use crate::pty::{Kind, Terminal};

const ARCADE: &str = env!("CARGO_BIN_EXE_arcade");

pub(crate) struct Home(tempfile::TempDir);

/// An `arcade serve`, which is killed when this is dropped.
pub(crate) struct Served {
    child: Child,
    pub(crate) address: String,
    pub(crate) ssh_address: String,
    pub(crate) invite: String,
}

pub(crate) struct Hosted {
    pub(crate) terminal: Terminal,
    pub(crate) invite: String,
    pub(crate) address: String,
    pub(crate) code: String,
}

impl Hosted {
    /// Gives the flag that starts another in its place.
    pub(crate) fn stop(mut self) -> String {
        self.terminal.signal("TERM");
        self.terminal.wait_for_exit();
        format!("--bind {}", self.address)
    }
}

impl Home {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    /// `args` is split at spaces. Nothing is inherited from the environment that the tests run in.
    pub(crate) fn command(&self, args: &str) -> Command {
        let mut command = Command::new(ARCADE);
        command.args(args.split_whitespace()).current_dir(self.path()).env_clear().stdin(Stdio::null());
        command.env("ARCADE_HOME", self.path()).envs([("USER", "tester"), ("LANG", "en_US.UTF-8")]);
        command
            .env("TERM", "xterm-256color")
            .env("PULSE_SERVER", "unix:no-sound")
            .env("ARCADE_NEARBY", "off");
        command
    }

    /// Stdout, or else the exit status and stderr.
    pub(crate) fn run(&self, args: &str) -> Result<String, (i32, String)> {
        let output = self.command(args).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        match output.status.code().unwrap() {
            0 => Ok(stdout),
            status => {
                assert_eq!(stdout, "");
                Err((status, stderr))
            }
        }
    }

    #[track_caller]
    pub(crate) fn assert_fails(&self, args: &str, status: i32, says: &str) {
        let failure = self.run(args).unwrap_err();
        assert!(failure.0 == status && failure.1.contains(says), "arcade {args}: {failure:?}");
    }

    pub(crate) fn open(&self, args: &str) -> Terminal {
        Terminal::open(&self.command(args), Kind::Xterm)
    }

    /// As hana, until the invite shows. `args` has the game.
    pub(crate) fn host(&self, args: &str) -> Hosted {
        let bind = if args.contains("--bind") { "" } else { "--bind 127.0.0.1:0" };
        let terminal = self.open(&format!("host {args} {bind} --name hana"));
        let invite = terminal.link();
        let [address, code] = [2, 3].map(|part| invite.split('/').nth(part).unwrap().to_owned());
        Hosted { terminal, invite, address, code }
    }

    pub(crate) fn serve(&self, flags: &str) -> Served {
        let bind = if flags.contains("--bind") { "" } else { "--bind 127.0.0.1:0" };
        let mut command = self.command(&format!("serve --log off {bind} {flags}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut stdout, mut stderr) = (child.stdout.take().unwrap(), child.stderr.take().unwrap());
        let mut stdout = BufReader::new(&mut stdout);
        let address = announced(&mut stdout, "listening on ");
        let ssh_address =
            if flags.contains("--ssh") { announced(&mut stdout, "ssh on ") } else { String::new() };
        let invite = announced(&mut BufReader::new(&mut stderr), "  arcade join ");
        Served { child, address, ssh_address, invite }
    }
}

fn announced(output: &mut impl BufRead, prefix: &str) -> String {
    output.lines().find_map(|line| Some(line.unwrap().strip_prefix(prefix)?.to_owned())).expect(prefix)
}

/// The body of the answer.
pub(crate) fn get(address: &str, route: &str, headers: &str) -> String {
    let (mut stream, mut response) = (TcpStream::connect(address).unwrap(), String::new());
    stream.write_all(format!("GET {route} HTTP/1.1\r\nHost: arcade\r\n{headers}\r\n").as_bytes()).unwrap();
    stream.read_to_string(&mut response).unwrap();
    response.split_once("\r\n\r\n").unwrap().1.to_owned()
}

impl Served {
    pub(crate) fn get(&self, route: &str, headers: &str) -> String {
        get(&self.address, route, headers)
    }

    pub(crate) fn rooms(&self) -> Value {
        serde_json::from_str(&self.get("/rooms", "")).unwrap()
    }

    /// The first room, once it is as wanted.
    #[track_caller]
    pub(crate) fn room_when(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        eventually(|| match self.rooms()[0].clone() {
            room if room.is_object() && is_wanted(&room) => Ok(room),
            room => Err(format!("the room is still {room}")),
        })
    }

    pub(crate) fn stop(mut self) {
        self.signal("TERM");
        self.child.wait().unwrap();
    }

    pub(crate) fn signal(&self, name: &str) {
        crate::pty::signal(self.child.id(), name);
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
