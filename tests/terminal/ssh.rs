//! The SSH door, with russh's client for a guest.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use russh::client::{self, KeyboardInteractiveAuthResponse as Interactive, Msg};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg};
use tokio::io::AsyncReadExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;

use crate::home::{Home, Served};
use crate::pty::{CTRL_C, Kind, Responder};
use crate::{PATIENCE, eventually};

const DOOR: &str = "--ssh 127.0.0.1:0";

/// What the server says before anyone logs in.
#[derive(Clone, Default)]
struct Greeting {
    host_key: Arc<Mutex<String>>,
    banner: Arc<Mutex<String>>,
}

impl client::Handler for Greeting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, key: &PublicKeyOrCertificate) -> Result<bool, russh::Error> {
        *self.host_key.lock().unwrap() = format!("{key:?}");
        Ok(true)
    }

    async fn auth_banner(&mut self, banner: &str, _: &mut client::Session) -> Result<(), russh::Error> {
        banner.clone_into(&mut self.banner.lock().unwrap());
        Ok(())
    }
}

struct Caller {
    ssh: client::Handle<Greeting>,
    greeting: Greeting,
}

impl Caller {
    async fn new(server: &Served) -> Self {
        let greeting = Greeting::default();
        let ssh = client::connect(Arc::default(), &server.ssh_address, greeting.clone()).await.unwrap();
        Self { ssh, greeting }
    }

    async fn without_key(server: &Served, name: &str) -> Self {
        let mut caller = Self::new(server).await;
        let login = caller.ssh.authenticate_keyboard_interactive_start(name, None).await.unwrap();
        assert!(matches!(login, Interactive::Success));
        caller
    }

    async fn offer_key(&mut self, name: &str) -> bool {
        let key = PrivateKeyWithHashAlg::new(Arc::new(Ed25519Keypair::from_seed(&[7; 32]).into()), None);
        self.ssh.authenticate_publickey(name, key).await.unwrap().success()
    }

    async fn offer_password(&mut self, password: &str) -> bool {
        self.ssh.authenticate_password("ana", password).await.unwrap().success()
    }

    async fn session(&self) -> Session {
        let channel = self.ssh.channel_open_session().await.unwrap();
        Session { channel, parser: Responder::terminal(Kind::Xterm), errors: String::new() }
    }

    async fn terminal(&self) -> Session {
        let session = self.session().await;
        session.channel.request_pty(false, "xterm-256color", 80, 24, 0, 0, &[]).await.unwrap();
        session
    }
}

struct Session {
    channel: Channel<Msg>,
    parser: vt100::Parser<Responder>,
    errors: String,
}

impl Session {
    async fn next(&mut self) -> ChannelMsg {
        let message = timeout(PATIENCE, self.channel.wait()).await.ok().flatten();
        let message =
            message.unwrap_or_else(|| panic!("{}\n{}", self.parser.screen().contents(), self.errors));
        match &message {
            ChannelMsg::Data { data } => self.parser.process(data),
            ChannelMsg::ExtendedData { data, .. } => self.errors += &String::from_utf8_lossy(data),
            _ => {}
        }
        let answers = std::mem::take(&mut self.parser.callbacks_mut().answers);
        if !answers.is_empty() {
            let _ = self.channel.data_bytes(answers).await;
        }
        message
    }

    async fn wait_for(&mut self, wanted: &str) {
        let look = async {
            while !self.parser.screen().contents().contains(wanted) {
                self.next().await;
            }
        };
        assert!(timeout(PATIENCE, look).await.is_ok(), "{}", self.parser.screen().contents());
    }

    async fn press(&self, keys: &'static str) {
        self.channel.data_bytes(keys).await.unwrap();
    }

    async fn wait_for_exit(&mut self) -> u32 {
        loop {
            if let ChannelMsg::ExitStatus { exit_status } = self.next().await {
                assert!(!self.parser.screen().alternate_screen());
                return exit_status;
            }
        }
    }
}

/// `ssh -t name@host command`, always with the same key.
async fn come_in(server: &Served, name: &str, command: &str) -> (Caller, Session) {
    let mut caller = Caller::new(server).await;
    assert!(caller.offer_key(name).await);
    let session = caller.terminal().await;
    session.channel.exec(false, command).await.unwrap();
    (caller, session)
}

#[tokio::test(flavor = "multi_thread")]
async fn a_guest_plays_a_native_client_and_their_key_gets_their_seat_back() {
    let home = Home::new();
    let server = home.serve(DOOR);
    let native = home.open(&format!("join {} --game pong --set points=21 --name bo", server.address));
    let code = server.room_when(|_| true)["code"].as_str().unwrap().to_lowercase();
    let (caller, mut session) = come_in(&server, "ana", &code).await;
    session.wait_for("first to 21").await;
    native.wait_for("ana");
    session.channel.close().await.unwrap();
    drop((caller, session));
    native.wait_for("Waiting for ana to reconnect");

    let (_caller, mut session) = come_in(&server, "ana", "").await;
    session.wait_for("first to 21").await;
    server.room_when(|room| room["players"][1]["name"] == "ana" && room["players"][1]["connected"] == true);
    server.signal("TERM");
    assert_eq!(session.wait_for_exit().await, 1);
    assert!(session.errors.contains("The server has shut down"), "{}", session.errors);
}

#[tokio::test]
async fn a_guest_has_their_own_size_and_colours_and_leaves_the_hosts_files_alone() {
    let home = Home::new();
    home.run("config set ascii true").unwrap();
    let settings = std::fs::read(home.path().join("config.toml")).unwrap();
    let server = home.serve(DOOR);
    let caller = Caller::without_key(&server, "ana").await;
    let mut session = caller.terminal().await;
    session.channel.set_env(false, "COLORTERM", "truecolor").await.unwrap();
    session.channel.request_shell(false).await.unwrap();
    session.wait_for("Create a room").await;
    let screen = session.parser.screen();
    assert!(matches!(screen.cell(0, 0).unwrap().bgcolor(), vt100::Color::Rgb(..)));
    assert!(!screen.contents().is_ascii());

    session.channel.window_change(u32::MAX, 10, 0, 0).await.unwrap();
    session.parser.screen_mut().set_size(24, 400);
    session.wait_for("400x10").await;
    session.channel.window_change(80, 24, 0, 0).await.unwrap();
    session.press("\x1bOQ").await;
    session.wait_for("Language").await;
    session.press("\x1b[B\x1b[B\x1b[Ca").await;
    session.wait_for("Create a room").await;
    session.press(CTRL_C).await;
    assert_eq!(session.wait_for_exit().await, 0);
    assert_eq!(std::fs::read(home.path().join("config.toml")).unwrap(), settings);
    assert!(!home.path().join("profiles").exists());
}

#[tokio::test]
async fn a_guest_with_no_key_is_shown_a_way_back_and_a_mistyped_one_is_refused() {
    let home = Home::new();
    let server = home.serve(DOOR);
    let visit = async |command: &str| {
        let caller = Caller::without_key(&server, "dan").await;
        let session = caller.terminal().await;
        session.channel.exec(false, command).await.unwrap();
        (caller, session)
    };
    let (_first, mut session) = visit("").await;
    session.wait_for("Create a room").await;
    session.press("b").await;
    session.wait_for("first to").await;
    // As the guest's terminal is after a broken connection and `reset`.
    session.parser.process(b"\x1b[?1049l");
    let printed = session.parser.screen().contents();
    let way_back = &printed[printed.find("me-").unwrap()..][..19];

    let (_second, mut back) = visit(&way_back.to_uppercase()).await;
    back.wait_for("▸A dan ").await;
    let (_third, mut wrong) = visit(&way_back[..18]).await;
    assert_eq!(wrong.wait_for_exit().await, 1);
    assert!(wrong.errors.contains("is not a code that this server gave"), "{}", wrong.errors);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_guest_who_comes_back_has_the_name_that_they_last_chose() {
    let home = Home::new();
    let server = home.serve(DOOR);
    let (_first, mut session) = come_in(&server, "dan", "").await;
    session.wait_for("Create a room").await;
    session.press("\x1bOQ").await;
    session.wait_for("Apply").await;
    session.press("\r").await;
    session.wait_for("confirm").await;
    session.press("\x15zed").await;
    session.wait_for("zed").await;
    session.press("\r").await;
    eventually(|| home.run("admin list").unwrap().find("zed").ok_or("not renamed".into()));
    server.stop();

    let server = home.serve(DOOR);
    for (login, name) in [("dan", "zed"), ("eve", "eve")] {
        let (_caller, mut session) = come_in(&server, login, "").await;
        session.wait_for(&format!("Online (1): {name}")).await;
        session.press("q").await;
        session.wait_for_exit().await;
    }
}

#[tokio::test]
async fn a_guest_reads_their_own_language_and_not_the_hosts() {
    let home = Home::new();
    home.run("config set language pt").unwrap();
    let server = home.serve(DOOR);
    let caller = Caller::without_key(&server, "ana").await;
    let mut session = caller.terminal().await;
    session.channel.set_env(false, "LANG", "es_ES.UTF-8").await.unwrap();
    session.channel.request_shell(false).await.unwrap();
    session.wait_for("Crear una sala").await;
}

#[tokio::test]
async fn a_ban_holds_for_a_key_under_any_name() {
    let home = Home::new();
    let server = home.serve(DOOR);
    let (_caller, mut session) = come_in(&server, "ana", "").await;
    session.wait_for("Create a room").await;
    home.run("admin ban ana").unwrap();
    assert_eq!(session.wait_for_exit().await, 1);
    let (_caller, mut again) = come_in(&server, "other", "").await;
    assert_eq!(again.wait_for_exit().await, 1);
    assert!(session.errors.contains("banned") && again.errors.contains("banned"), "{}", again.errors);
}

#[tokio::test]
async fn a_guest_gets_no_command_and_no_game_without_a_terminal() {
    let home = Home::new();
    let server = home.serve(DOOR);
    for command in ["whoami", "touch was-here"] {
        let caller = Caller::without_key(&server, "ana").await;
        let mut session = caller.terminal().await;
        session.channel.exec(false, command).await.unwrap();
        assert_eq!(session.wait_for_exit().await, 1);
        assert!(session.errors.contains("the game and nothing else"), "{}", session.errors);
    }
    assert!(!home.path().join("was-here").exists());

    let caller = Caller::without_key(&server, "ana").await;
    let mut session = caller.session().await;
    session.channel.request_shell(false).await.unwrap();
    assert_eq!(session.wait_for_exit().await, 1);
    assert!(session.errors.contains("ssh -t"), "{}", session.errors);
}

#[tokio::test]
async fn a_guest_gets_no_subsystem_no_forwarding_and_no_second_session() {
    let home = Home::new();
    let server = home.serve(DOOR);
    let caller = Caller::without_key(&server, "ana").await;
    let mut session = caller.session().await;
    session.channel.request_subsystem(true, "sftp").await.unwrap();
    assert!(matches!(session.next().await, ChannelMsg::Failure));
    session.channel.agent_forward(true).await.unwrap();
    assert!(matches!(session.next().await, ChannelMsg::Failure));
    session.channel.request_x11(true, true, "MIT-MAGIC-COOKIE-1", "00", 0).await.unwrap();
    assert!(matches!(session.next().await, ChannelMsg::Failure));

    let target = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = target.local_addr().unwrap().port().into();
    let forwarded = caller.ssh.channel_open_direct_tcpip("127.0.0.1", port, "127.0.0.1", 0).await;
    assert!(matches!(forwarded, Err(russh::Error::ChannelOpenFailure(_))));
    assert!(matches!(caller.ssh.tcpip_forward("127.0.0.1", 0).await, Err(russh::Error::RequestDenied)));
    assert!(matches!(caller.ssh.channel_open_session().await, Err(russh::Error::ChannelOpenFailure(_))));
}

#[tokio::test]
async fn a_key_is_no_way_round_the_password() {
    let home = Home::new();
    let server = home.serve(&format!("{DOOR} --password sesame"));
    let mut caller = Caller::new(&server).await;
    assert!(!caller.ssh.authenticate_none("ana").await.unwrap().success());
    assert!(!caller.offer_key("ana").await);
    assert!(!caller.offer_password("open").await);
    let asked = caller.ssh.authenticate_keyboard_interactive_start("ana", None).await.unwrap();
    assert!(matches!(asked, Interactive::InfoRequest { prompts, .. } if !prompts[0].echo));
    let answered = caller.ssh.authenticate_keyboard_interactive_respond(vec!["sesame".into()]).await.unwrap();
    assert!(matches!(answered, Interactive::Success));
    assert!(Caller::new(&server).await.offer_password("sesame").await);
    let metrics = server.get("/metrics", "Authorization: Bearer sesame\r\n");
    let refusals: Vec<_> = metrics.lines().filter(|line| line.starts_with("arcade_turned_away")).collect();
    assert_eq!(refusals, [r#"arcade_turned_away_total{why="wrong-password"} 1"#]);
}

#[tokio::test]
async fn guesses_run_out_across_connections() {
    let home = Home::new();
    let server = home.serve(&format!("{DOOR} --password sesame"));
    for _ in 0..30 {
        let mut caller = Caller::new(&server).await;
        for _ in 0..5 {
            assert!(!caller.offer_password("open").await);
        }
        if !caller.offer_password("sesame").await {
            return;
        }
    }
    panic!("150 guesses were allowed");
}

#[tokio::test]
async fn a_guest_past_the_limit_is_told_so() {
    let home = Home::new();
    let server = home.serve(&format!("{DOOR} --max-per-address 1"));
    let _first = Caller::without_key(&server, "ana").await;
    let mut second = Caller::new(&server).await;
    assert!(!second.offer_key("bo").await && !second.offer_password("").await);
    let banner = second.greeting.banner.lock().unwrap().clone();
    assert!(banner.contains("address") && banner.contains('1'), "{banner}");
}

#[tokio::test]
async fn a_caller_who_says_nothing_is_dropped() {
    let home = Home::new();
    let server = home.serve(&format!("{DOOR} --handshake-timeout 1"));
    let (mut stream, mut heard) = (TcpStream::connect(&server.ssh_address).await.unwrap(), String::new());
    timeout(PATIENCE, stream.read_to_string(&mut heard)).await.unwrap().unwrap();
    assert_eq!(heard, "SSH-2.0-arcade\r\n");
}

#[tokio::test]
async fn the_host_key_lasts_and_is_private() {
    use std::os::unix::fs::PermissionsExt;

    let home = Home::new();
    let host_key = async || Caller::new(&home.serve(DOOR)).await.greeting.host_key.lock().unwrap().clone();
    assert_eq!(host_key().await, host_key().await);
    assert_eq!(home.path().join("ssh_host_key").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_host_s_list_has_the_ssh_command_and_the_host_key_as_ssh_shows_it() {
    let home = Home::new();
    let host = home.open(&format!("host pong --bind 127.0.0.1:0 {DOOR}"));
    let link = host.link();
    host.press("u");
    host.wait_for(&format!(" NAME@127.0.0.1 {}", &link[link.len() - 6..]));
    let key = russh::keys::load_secret_key(home.path().join("ssh_host_key"), None).unwrap();
    host.wait_for(&key.fingerprint(russh::keys::HashAlg::Sha256).to_string());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_guest_whose_terminal_falls_behind_is_sent_no_backlog() {
    let home = Home::new();
    let server = home.serve(DOOR);
    let native = home.open(&format!("join {} --game maze --set seats=2 --set speed=fast", server.address));
    let code = server.room_when(|_| true)["code"].as_str().unwrap().to_owned();
    let (_caller, mut session) = come_in(&server, "ana", &format!("{code}.")).await;
    session.wait_for("1:2").await;
    let frames_to_native = || native.output().matches("\x1b[?2026h").count();
    while frames_to_native() < 40 {
        session.next().await;
    }
    // The SSH window stays open all the while. Only the terminal is silent.
    let start = frames_to_native();
    let mut unshown = 0;
    while frames_to_native() < start + 200 {
        if let Ok(Some(ChannelMsg::Data { data })) =
            timeout(Duration::from_millis(20), session.channel.wait()).await
        {
            unshown += String::from_utf8_lossy(&data).matches("\x1b[?2026h").count();
            session.parser.process(&data);
        }
    }
    assert!(unshown < 100, "{unshown} frames");
    let stale = session.parser.screen().contents();
    session.channel.data_bytes(std::mem::take(&mut session.parser.callbacks_mut().answers)).await.unwrap();
    while session.parser.screen().contents() == stale {
        session.next().await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_client_that_has_only_ecdh_and_aes_ctr_gets_in() {
    let home = Home::new();
    let server = home.serve(DOOR);
    let (kex, cipher) =
        (vec![russh::kex::ECDH_SHA2_NISTP256].into(), vec![russh::cipher::AES_128_CTR].into());
    let config = client::Config {
        preferred: russh::Preferred { kex, cipher, ..Default::default() },
        ..Default::default()
    };
    let mut ssh = client::connect(config.into(), &server.ssh_address, Greeting::default()).await.unwrap();
    assert!(matches!(
        ssh.authenticate_keyboard_interactive_start("ana", None).await,
        Ok(Interactive::Success)
    ));
}
