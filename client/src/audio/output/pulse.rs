//! A playback stream on the user's PulseAudio or PipeWire server.
//!
//! This uses the crate's wire format rather than its client, so that every wait has a time limit and
//! every message a size limit.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::mem;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

use arcade_client_core::sound::{RATE, samples};
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    self as wire, AuthParams, ChannelMap, Command, CommandTag, PlaybackStreamParams, Prop, Props,
    ProtocolError, SampleFormat, SampleSpec, TagStructReader,
};

const SAMPLE_BYTES: u32 = 2;
/// The whole delay that we ask for, the device's share included.
const BUFFER_BYTES: u32 = samples(0.05) * SAMPLE_BYTES;
const REQUEST_BYTES: u32 = samples(0.01) * SAMPLE_BYTES;
/// A server restarts a dry stream slightly in the past. What that cuts off is this silence, not a note.
const LEAD_IN: usize = samples(0.015) as usize;
/// A server may want a longer buffer than we ask for, but one that wants more than this is broken.
const MAX_ROOM_BYTES: u32 = samples(4.0) * SAMPLE_BYTES;
const MAX_MESSAGE_BYTES: u32 = 64 * 1024;
const COOKIE_BYTES: usize = 256;
/// Longer than the two seconds for which an idle sink may sleep.
const PATIENCE: Duration = Duration::from_secs(3);

pub(in crate::audio) struct Output {
    socket: BufReader<UnixStream>,
    version: u16,
    channel: u32,
    /// What the server has asked for and not yet been sent.
    room_bytes: u32,
    dry: bool,
}

impl Output {
    pub(in crate::audio) fn open() -> io::Result<Self> {
        let path = socket_path(|name| std::env::var_os(name)).ok_or(ErrorKind::NotFound)?;
        Self::start(UnixStream::connect(path)?, cookie()).map_err(io::Error::other)
    }

    pub(in crate::audio) fn catch_up(&mut self) -> io::Result<()> {
        while self.has_news()? {
            self.hear().map_err(io::Error::other)?;
        }
        Ok(())
    }

    pub(in crate::audio) fn wait_for_room(&mut self) -> io::Result<usize> {
        if mem::take(&mut self.dry) {
            self.write(vec![0.0; LEAD_IN.min(self.room())])?;
        }
        while self.room() == 0 {
            self.hear().map_err(io::Error::other)?;
        }
        Ok(self.room())
    }

    pub(in crate::audio) fn write(&mut self, sound: Vec<f32>) -> io::Result<()> {
        // The protocol has no empty packet.
        if sound.is_empty() {
            return Ok(());
        }
        let encode = |sample| ((sample * f32::from(i16::MAX)) as i16).to_le_bytes();
        let bytes: Vec<u8> = sound.into_iter().flat_map(encode).collect();
        self.room_bytes = self.room_bytes.saturating_sub(bytes.len() as u32);
        // One write, or the server is woken for each field of the header.
        let mut packet = Vec::new();
        wire::write_memblock(&mut packet, self.channel, &bytes, 0).map_err(io::Error::other)?;
        self.socket.get_mut().write_all(&packet)
    }

    fn start(socket: UnixStream, cookie: Vec<u8>) -> Result<Self, ProtocolError> {
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_write_timeout(Some(PATIENCE))?;
        let version = wire::MAX_VERSION;
        let mut output =
            Self { socket: BufReader::new(socket), version, channel: 0, room_bytes: 0, dry: true };

        let [offered] = output.ask(Command::Auth(AuthParams { version, cookie, ..Default::default() }))?;
        // The upper half holds flags for shared memory, which we do not use.
        output.version = version.min(offered as u16);
        let [_client] = output.ask(Command::SetClientName(names()))?;
        let [channel, _stream, wanted] = output.ask(Command::CreatePlaybackStream(stream()))?;
        output.channel = channel;
        output.make_room(wanted)?;
        Ok(output)
    }

    /// Sends a command and returns the numbers that its reply starts with.
    fn ask<const N: usize>(&mut self, command: Command) -> Result<[u32; N], ProtocolError> {
        wire::write_command_message(self.socket.get_mut(), 0, &command, self.version)?;
        loop {
            let message = self.receive()?;
            match message.tag {
                CommandTag::Reply => return message.numbers(),
                CommandTag::Error => return Err(ProtocolError::UnexpectedCommand(message.tag)),
                _ => {}
            }
        }
    }

    fn hear(&mut self) -> Result<(), ProtocolError> {
        let message = self.receive()?;
        match message.tag {
            CommandTag::Request => message.numbers().and_then(|[_channel, wanted]| self.make_room(wanted)),
            CommandTag::Underflow => {
                self.dry = true;
                Ok(())
            }
            CommandTag::PlaybackStreamKilled => Err(ProtocolError::UnexpectedCommand(message.tag)),
            _ => Ok(()),
        }
    }

    fn room(&self) -> usize {
        (self.room_bytes / SAMPLE_BYTES) as usize
    }

    fn make_room(&mut self, bytes: u32) -> Result<(), ProtocolError> {
        self.room_bytes = self.room_bytes.saturating_add(bytes);
        if self.room_bytes > MAX_ROOM_BYTES {
            return Err(ProtocolError::Invalid("the server wants too much sound at once".into()));
        }
        Ok(())
    }

    /// A closed socket counts as news, so that reading it gives the error.
    fn has_news(&mut self) -> io::Result<bool> {
        self.socket.get_ref().set_nonblocking(true)?;
        let quiet = self.socket.fill_buf().is_err_and(|error| error.kind() == ErrorKind::WouldBlock);
        self.socket.get_ref().set_nonblocking(false)?;
        Ok(!quiet)
    }

    fn receive(&mut self) -> Result<Message, ProtocolError> {
        let length = wire::read_descriptor(&mut self.socket)?.length;
        if length > MAX_MESSAGE_BYTES {
            return Err(ProtocolError::Invalid("the server's message is too long".into()));
        }
        let mut bytes = vec![0; length as usize];
        self.socket.read_exact(&mut bytes)?;
        let mut rest = bytes.as_slice();
        let mut fields = TagStructReader::new(&mut rest, self.version);
        let (tag, _sequence) = (fields.read_enum()?, fields.read_u32()?);
        Ok(Message { tag, body: rest.to_vec() })
    }
}

struct Message {
    tag: CommandTag,
    body: Vec<u8>,
}

impl Message {
    fn numbers<const N: usize>(&self) -> Result<[u32; N], ProtocolError> {
        let mut body = self.body.as_slice();
        let mut fields = TagStructReader::new(&mut body, wire::MAX_VERSION);
        let mut numbers = [0; N];
        for number in &mut numbers {
            *number = fields.read_u32()?;
        }
        Ok(numbers)
    }
}

/// The local socket that `PULSE_SERVER` names, or else the one in the session's runtime folder. That
/// one must be the user's own: after `su`, the environment can still point at somebody else's.
fn socket_path(variable: impl Fn(&str) -> Option<OsString>) -> Option<PathBuf> {
    let variable = |name| variable(name).filter(|value| !value.is_empty());
    if let Some(servers) = variable("PULSE_SERVER") {
        let servers = servers.to_str()?.split_whitespace();
        return servers
            .map(|server| PathBuf::from(server.strip_prefix("unix:").unwrap_or(server)))
            .find(|path| path.is_absolute());
    }
    let path = match variable("PULSE_RUNTIME_PATH") {
        Some(folder) => PathBuf::from(folder).join("native"),
        None => PathBuf::from(variable("XDG_RUNTIME_DIR")?).join("pulse/native"),
    };
    (fs::metadata(&path).ok()?.uid() == fs::metadata("/proc/self").ok()?.uid()).then_some(path)
}

/// A server admits its own user whatever the cookie holds, but insists on the length.
fn cookie() -> Vec<u8> {
    let read = |path| {
        let mut cookie = vec![0; COOKIE_BYTES];
        File::open(path).ok()?.read_exact(&mut cookie).ok()?;
        Some(cookie)
    };
    pulseaudio::cookie_path_from_env().and_then(read).unwrap_or_else(|| vec![0; COOKIE_BYTES])
}

fn names() -> Props {
    let mut names = Props::new();
    names.set(Prop::ApplicationName, c"arcade");
    names.set(Prop::MediaName, c"arcade");
    names.set(Prop::MediaRole, c"game");
    names
}

fn stream() -> PlaybackStreamParams {
    PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::S16Le, channels: 1, sample_rate: RATE },
        channel_map: ChannelMap::mono(),
        buffer_attr: BufferAttr {
            target_length: BUFFER_BYTES,
            minimum_request_length: REQUEST_BYTES,
            // Above zero, a stream that runs dry waits for us, and resumes with the first new sample.
            pre_buffering: SAMPLE_BYTES,
            ..Default::default()
        },
        flags: StreamFlags { adjust_latency: true, ..Default::default() },
        props: names(),
        ..Default::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An output that has asked for its stream, and the server's end of the socket.
    fn connected() -> (Output, UnixStream) {
        let (client, mut server) = UnixStream::pair().unwrap();
        let version = wire::MAX_VERSION;
        let auth = wire::AuthReply { version, ..Default::default() };
        let stream = wire::CreatePlaybackStreamReply { requested_bytes: 2000, ..Default::default() };
        wire::write_reply_message(&mut server, 0, &auth, version).unwrap();
        wire::write_reply_message(&mut server, 0, &wire::SetClientNameReply { client_id: 1 }, version)
            .unwrap();
        wire::write_reply_message(&mut server, 0, &stream, version).unwrap();
        (Output::start(client, vec![0; COOKIE_BYTES]).unwrap(), server)
    }

    fn say(server: &mut UnixStream, command: Command) {
        wire::write_command_message(server, 0, &command, wire::MAX_VERSION).unwrap();
    }

    fn request(length: u32) -> Command {
        Command::Request(wire::Request { channel: 0, length })
    }

    #[test]
    fn room_is_what_was_requested_less_what_was_written() {
        let (mut output, mut server) = connected();
        let room = output.wait_for_room().unwrap();
        output.write(vec![0.0; room - 30]).unwrap();
        say(&mut server, Command::Started(0));
        say(&mut server, request(40));
        output.catch_up().unwrap();
        assert_eq!(output.wait_for_room().unwrap(), 50);
    }

    #[test]
    fn a_stream_that_ran_dry_restarts_with_silence() {
        let (mut output, mut server) = connected();
        assert_eq!(output.wait_for_room().unwrap(), 1000 - LEAD_IN);
        say(&mut server, request(2000));
        say(&mut server, Command::Underflow(wire::Underflow { channel: 0, offset: 0 }));
        output.catch_up().unwrap();
        assert_eq!(output.wait_for_room().unwrap(), 2000 - 2 * LEAD_IN);
    }

    #[test]
    fn a_dead_or_broken_server_is_an_error() {
        let faults: [fn(&mut UnixStream); 4] = [
            |server| server.shutdown(std::net::Shutdown::Both).unwrap(),
            |server| server.write_all(&[0xff; 64]).unwrap(),
            |server| say(server, request(u32::MAX)),
            |server| say(server, Command::PlaybackStreamKilled(0)),
        ];
        for fault in faults {
            let (mut output, mut server) = connected();
            fault(&mut server);
            assert!(output.catch_up().is_err());
        }
    }

    #[test]
    fn only_a_local_socket_is_chosen() {
        let runtime = tempfile::tempdir().unwrap();
        let own = runtime.path().join("pulse/native");
        fs::create_dir_all(&own).unwrap();
        let chosen = |server: &str| {
            socket_path(|name| match name {
                "PULSE_SERVER" => Some(server.into()),
                "XDG_RUNTIME_DIR" => Some(runtime.path().into()),
                _ => None,
            })
        };
        assert_eq!(chosen(""), Some(own));
        assert_eq!(chosen("tcp:localhost unix:/a/socket"), Some("/a/socket".into()));
        assert_eq!(chosen("/a/socket"), Some("/a/socket".into()));
        assert_eq!(chosen("tcp:localhost"), None);
    }
}
