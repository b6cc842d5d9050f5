//! The web page's routes. `tests/browser` has what a browser makes of them.

use std::io::{Read, Write};

use arcade_protocol::codec::Format;
use arcade_protocol::{ClientMessage, Code, ServerMessage};
use flate2::read::GzDecoder;
use ring::digest::{SHA256, digest};

use crate::eventually;
use crate::peer::Peer;
use crate::served::{Reply, Served};

const WINDOW: (&str, &str) = ("Accept", "text/html,*/*;q=0.8");

/// The paths that the page asks for.
fn files(served: &Served) -> Vec<String> {
    let page = served.get("/").body;
    page.split('"').filter(|text| text.starts_with("_page/")).map(|path| format!("/{path}")).collect()
}

/// The head in lower case, and the body as it was sent.
fn download(served: &Served, path: &str, encodings: &str) -> (String, Vec<u8>) {
    let (mut stream, mut bytes) = (served.dial(), Vec::new());
    write!(stream, "GET {path} HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: {encodings}\r\n\r\n").unwrap();
    stream.read_to_end(&mut bytes).unwrap();
    let body = bytes.split_off(bytes.windows(4).position(|end| end == b"\r\n\r\n").unwrap() + 4);
    (String::from_utf8(bytes).unwrap().to_lowercase(), body)
}

/// Names that a template still has, and messages that do not exist.
fn unfilled(html: &str) -> Vec<&str> {
    let is_name = |name: &&str| name.chars().all(|c| c.is_ascii_alphanumeric() || ":-".contains(c));
    html.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)).filter(is_name).collect()
}

#[test]
fn the_page_is_whole_in_every_language_and_the_same_for_every_room() {
    let served = Served::start("");
    let mut ana = Peer::named(&served, "ana");
    let room = format!("/{}", ana.find("bombs", &[]).unwrap());
    for language in arcade_client::Words::languages() {
        let [page, of_room] =
            ["/", &room].map(|path| served.get_with(path, &[("Accept-Language", language)]));
        assert_eq!((unfilled(&page.body), &page.body), (vec![], &of_room.body), "{language}");
    }
}

#[test]
fn text_is_gzipped_for_those_who_take_it_and_a_visit_is_within_its_budget() {
    let (served, mut total) = (Served::start(""), 0);
    let paths = std::collections::BTreeSet::from_iter(files(&served));
    for path in paths.iter().map(String::as_str).chain(["/"]).filter(|path| !path.ends_with(".png")) {
        let (head, packed) = download(&served, path, "br, gzip;q=0.8");
        assert!(head.contains("content-encoding: gzip") && head.contains("vary: accept-encoding"), "{head}");
        total += head.len() + packed.len();
        for refusal in ["identity", "gzip; q=0"].into_iter().filter(|_| !path.ends_with(".wasm")) {
            let (head, plain) = download(&served, path, refusal);
            assert!(!head.contains("content-encoding"), "{head}");
            assert_eq!(std::io::read_to_string(GzDecoder::new(&packed[..])).unwrap().as_bytes(), plain);
        }
    }
    assert!(total <= 1_200_000, "{total} bytes");
}

#[test]
fn a_crawler_gets_the_picture_from_a_full_server_with_a_password() {
    let served =
        Served::start("--password sesame --max-connections 1 --public-url https://example.org/arcade");
    let folder = files(&served)[0].rsplit_once('/').unwrap().0.to_owned();
    let _only = eventually("the one place", || Peer::over(served.dial(), Format::Binary, &[]).ok());
    let (head, picture) = download(&served, &format!("/arcade{folder}/card.png"), "gzip");
    assert!(head.contains("content-type: image/png") && picture.len() < 40_000, "{head}");
    assert_eq!(picture[16..24], [1200_u32, 630].map(u32::to_be_bytes).concat());
}

#[test]
fn a_code_tells_who_invites_and_to_what_in_the_browser_s_language() {
    let served = Served::start("");
    let mut ana = Peer::named(&served, "<b>ana");
    let code = ana.find("bombs", &[]).unwrap().to_string();
    let ask = |code, language| {
        served.get_with("/_page/invitation", &[("arcade-code", code), ("Accept-Language", language)])
    };
    let reply = ask(&code, "de");
    assert_eq!((reply.status, reply.body.as_str()), (200, "<b>ana invites you to play Bombs"));
    for header in ["content-type: text/plain", "nosniff", "cache-control: no-store"] {
        assert!(reply.head.contains(header), "{header} in {reply:?}");
    }
    assert_eq!(ask(&code, "es-AR").body, "<b>ana te invita a jugar a Bombas");
    ana.send(ClientMessage::PlanCup { rounds: 3 });
    ana.until(|message| matches!(message, ServerMessage::Room(view) if view.cup.is_some()).then_some(()));
    assert_eq!(ask(&code, "en").body, "<b>ana invites you to a cup");
    assert_eq!(["AAAAAA", "", "ñ"].map(|code| ask(code, "en").status), [204; 3]);
}

#[test]
fn the_page_and_all_that_it_names_need_no_password_and_are_guarded() {
    let served = Served::start("--password sesame");
    let paths = files(&served);
    assert!(paths.len() > 10, "{paths:?}");
    for path in paths.iter().map(String::as_str).chain(["/", "/K7QM2X?watch", "/k7qm2x"]) {
        let reply = Reply::fetch(served.dial(), &format!("HEAD {path}"), &[]);
        assert_eq!(reply.status, 200, "{path}");
        for header in
            ["content-security-policy: default-src 'none'", "referrer-policy: no-referrer", "nosniff"]
        {
            assert!(reply.head.contains(header), "{header} in {reply:?}");
        }
    }
    assert_eq!(["/scores", "/_page/0/main.js", "/K7Q"].map(|path| served.get(path).status), [401, 404, 404]);
}

#[test]
fn a_link_that_a_chat_program_has_added_to_leads_to_the_room() {
    let served = Served::start("");
    for (path, tidy) in [
        ("/K7QM2X/abc?watch", "./../k7qm2x?watch"),
        ("/K7QM2X%20", "./k7qm2x"),
        ("/K7QM2X).", "./k7qm2x"),
        ("/K7QM2X&name=bo?x=1", "./k7qm2x?name=bo&x=1"),
        ("//K7QM2X", "./../k7qm2x"),
    ] {
        let reply = served.get(path);
        assert!(reply.head.contains(&format!("location: {tidy}\r\n")), "{path}: {reply:?}");
    }
    assert_eq!(served.get("/robots.txt").status, 404);
}

#[test]
fn the_server_s_own_origin_gets_in_unless_there_is_no_page() {
    let why =
        |flags, origin| Peer::over(Served::start(flags).dial(), Format::Json, &[("Origin", origin)]).err();
    assert_eq!(why("", "http://localhost"), None);
    assert_eq!(why("--public-url https://Example.org:443/arcade/", "https://example.org"), None);
    assert_eq!(why("--no-web", "http://localhost"), Some(Code::ForeignOrigin.into()));

    let refusal = Served::start("").get_with("/ws", &[("Origin", "https://example.org")]);
    assert_eq!(refusal.notice(), Code::ForeignOrigin.into());
    assert!(refusal.body.contains("--public-url") && refusal.body.contains("--allow-origin"), "{refusal:?}");
}

#[test]
fn links_are_printed_beside_the_invites_and_follow_the_flags() {
    let printed = |flags| {
        let served = Served::start(flags);
        (served.log().replace(&served.address.port().to_string(), "PORT"), served.get("/").status)
    };
    for (flags, line) in [
        ("", "\n  http://127.0.0.1:PORT/  in a browser\n"),
        ("--require-tls", "\n  https://127.0.0.1:PORT/  in a browser\n"),
        (
            "--public-url https://example.org/arcade",
            "From anywhere:\n  arcade join wss://example.org:443/arcade\n  https://example.org/arcade/  in",
        ),
    ] {
        let (log, status) = printed(flags);
        assert!(log.contains(line) && status == 200, "{flags}: {log}");
    }
    let (log, status) = printed("--no-web");
    assert!(!log.contains("http") && status == 404, "{log}");
    Served::start("").assert_fails("serve --public-url example.org", 2, "https://example.org/arcade");
}

#[test]
fn a_sub_path_that_the_proxy_leaves_on_is_understood() {
    let served = Served::start("--public-url https://example.org/games/arcade");
    assert_eq!(served.get("/games/arcade/K7QM2X").body, served.get("/").body);
    assert_eq!(served.get("/games/arcade/rooms").body, served.get("/rooms").body);
    assert!(served.get("/games/arcade?watch").head.contains("location: ./arcade/?watch"));
}

#[test]
fn a_browser_s_window_is_refused_in_words_of_its_language() {
    let served = Served::start("--max-connections 1");
    let _only = Peer::named(&served, "ana");
    let refusal = served.get_with("/", &[WINDOW, ("Accept-Language", "de, pt-BR;q=0.9, en;q=0.8")]);
    assert!(refusal.status == 503 && refusal.body.contains("Servidor lotado (limite"), "{refusal:?}");
    assert_eq!(served.get("/").notice().code, Code::ServerFull);

    let Reply { head, body, .. } = &refusal;
    assert!(body.contains("<html lang=\"pt\">") && body.contains("<a href=\"\" >Tentar de novo"), "{body}");
    assert!(head.contains("refresh: 15") && unfilled(body).is_empty(), "{refusal:?}");
    let style = body.split_once("<style>").unwrap().1.split_once("</style>").unwrap().0;
    let hash = data_encoding::BASE64.encode(digest(&SHA256, style.as_bytes()).as_ref()).to_lowercase();
    assert!(
        head.contains("default-src 'none'") && head.contains(&format!("style-src 'sha256-{hash}'\r\n")),
        "{head}"
    );
}

#[cfg(unix)]
#[test]
fn a_banned_address_gets_no_page() {
    let served = Served::start("--trusted-proxy 127.0.0.1");
    served.run("admin ban 198.51.100.7").unwrap();
    let refusal = served.get_with("/", &[WINDOW, ("X-Forwarded-For", "198.51.100.7")]);
    assert!(refusal.status == 403 && refusal.body.contains("banned you"), "{refusal:?}");
    assert!(
        !refusal.head.contains("refresh") && refusal.body.contains("<a href=\"\" hidden>"),
        "{refusal:?}"
    );

    let mut ana = Peer::named(&served, "ana");
    let code = ana.find("pong", &[]).unwrap().to_string();
    let ask =
        |from| served.get_with("/_page/invitation", &[("arcade-code", &code), ("X-Forwarded-For", from)]);
    assert_eq!((ask("198.51.100.7").notice(), ask("198.51.100.8").status), (Code::Banned.into(), 200));
}

#[test]
fn a_slow_download_outlasts_the_time_for_a_handshake() {
    let served = Served::start("--handshake-timeout 1");
    let module = files(&served).into_iter().find(|path| path.ends_with(".wasm")).unwrap();
    let (mut slow, mut bytes) = (served.dial(), Vec::new());
    write!(slow, "GET {module} HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
    let mut silent = served.dial();
    eventually("a later, silent connection to be closed", || silent.read(&mut [0]).ok());
    slow.read_to_end(&mut bytes).unwrap();
    assert!(bytes.ends_with(include_bytes!("../../client/web/built/module.wasm.gz")));
}
