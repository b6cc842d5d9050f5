//! Lines that need other programs are run by `tests/browser/test_manual.py`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use arcade_client::Setting;
use serde_json::json;

use super::Page;
use crate::home::Home;
use crate::pty::{Kind, Terminal};
use crate::script::Script;

const REPLAY: &str = "tests/released/1e6306c/home/replays/2026-12-31_13-48-38_rumble.replay";
/// These contact a public service, so here their words are only checked. The lab runs them.
const OUTWARD: [&str; 3] = ["--tunnel", "--internet", "--network"];

/// The same environment as `arcade` gets, with that on the path.
fn shell(home: &Home, line: &str) -> Command {
    let (arcade, mut shell) = (home.command(""), Command::new("/bin/sh"));
    let folder = Path::new(arcade.get_program()).parent().unwrap().display();
    shell.env_clear().envs(arcade.get_envs().map(|(name, value)| (name, value.unwrap())));
    shell.env("PATH", format!("{folder}:/usr/bin:/bin")).env("HOME", home.path());
    shell.args(["-c", line]).current_dir(home.path());
    shell
}

fn on_loopback(line: &str) -> String {
    let line = line.replace("--bind 127.0.0.1:7878", "").replace("--ssh 2222", "--ssh 127.0.0.1:0");
    format!("{line} --bind 127.0.0.1:0")
}

/// Those that stay open must get as far as their first screen or their first line.
fn run(home: &Home, line: &str) {
    println!("{line}");
    let open = |line: &str| Terminal::open(&shell(home, &format!("exec {line}")), Kind::Xterm);
    let (command, elsewhere) = (line.split(' ').nth(1).unwrap(), Home::new());
    // A second server in the same home would make `admin` ask which is meant.
    let apart = |line| open(&format!("env ARCADE_HOME={} {}", elsewhere.path().display(), on_loopback(line)));
    match command {
        _ if OUTWARD.iter().any(|flag| line.contains(flag)) => {
            home.run(&format!("{} --help", line.strip_prefix("arcade").unwrap())).unwrap()
        }
        "serve" => apart(line).wait_for("listening on"),
        "host" => apart(line).link(),
        "join" => open(line).wait_for("room "),
        "play" | "replay" if !line.contains("--export") => open(line).wait_for("? help"),
        _ => {
            let output = shell(home, line).output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            String::new()
        }
    };
}

#[test]
fn every_command_in_a_block_runs() {
    let (home, other_home) = (Home::new(), Home::new());
    let (host, public) = (home.host("maze"), other_home.serve(""));
    let mut guest = Script::greet(&host.address, json!({"name": "mal", "code": host.code}));
    guest.next("welcome");
    fs::write(home.path().join("gun.rle"), "x = 3, y = 3\nbo$2bo$3o!").unwrap();
    let replay = Path::new(env!("CARGO_MANIFEST_DIR")).join(REPLAY);
    let stand_ins = [
        ("LINK", &*host.invite),
        ("localhost", &public.address),
        ("WHO", "mal"),
        ("FILE", replay.to_str().unwrap()),
    ];

    let (pages, mut done) = (Page::all(), BTreeSet::new());
    for line in pages.iter().flat_map(|page| page.blocks("sh")).flat_map(str::lines) {
        let line = line.split("  #").next().unwrap().trim_end();
        if ["arcade ", "echo ", "mkdir "].iter().any(|start| line.starts_with(start)) && done.insert(line) {
            run(
                &home,
                &stand_ins.iter().fold(line.to_owned(), |line, (word, real)| line.replace(word, real)),
            );
        }
    }
    assert!(done.len() > 30, "{done:?}");
}

#[test]
fn the_manual_and_the_help_have_the_same_commands_and_flags() {
    let (home, pages) = (Home::new(), Page::all());
    let flags_in = |text: &str| {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
        BTreeSet::from_iter(words.filter(|it| it.len() > 2 && it.starts_with("--")).map(str::to_owned))
    };
    let (help, whole_manual) =
        (home.run("--help").unwrap(), String::from_iter(pages.iter().map(|it| &*it.text)));
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|it| !it.is_empty());
    let commands = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let spans = BTreeSet::from_iter(pages.iter().flat_map(Page::spans));
    for command in commands.filter(|&it| !it.is_empty() && it != "help") {
        let real = flags_in(&home.run(&format!("{command} --help")).unwrap());
        let uses = Vec::from_iter(spans.iter().filter(|span| span.starts_with(&format!("arcade {command}"))));
        assert!(!uses.is_empty(), "the manual lacks `arcade {command}`");
        for span in uses {
            assert!(flags_in(span).is_subset(&real), "`{span}` has a flag that the command lacks");
        }
        let missing = &real - &flags_in(&whole_manual);
        assert!(missing.is_empty(), "the manual lacks {missing:?} of `arcade {command}`");
    }
}

#[test]
fn the_settings_and_the_metrics_are_those_that_there_are() {
    let (home, page) = (Home::new(), Page::read("docs/reference/settings.md"));
    for key in Setting::all().map(Setting::key).filter(|key| !key.contains('.')) {
        assert!(page.spans().any(|span| span == key), "{key}");
    }
    fs::write(home.path().join("config.toml"), String::from_iter(page.blocks("toml"))).unwrap();
    let read = home.command("config get keys.player1.up").output().unwrap();
    assert_eq!((&read.stdout[..], &read.stderr[..]), (&b"z\n"[..], &b""[..]));

    let served = home.serve("");
    // A count by reason is left out until it has one.
    Script::greet(&served.address, json!({"name": ""})).next("goodbye");
    let (metrics, page) = (served.get("/metrics", ""), Page::read("docs/reference/server.md"));
    let real = metrics.lines().filter_map(|line| line.strip_prefix("# TYPE ")?.split(' ').next());
    let named = page.spans().filter(|span| span.starts_with("arcade_"));
    let named = named.map(|span| span.split('{').next().unwrap().trim_end_matches("_total"));
    assert_eq!(BTreeSet::from_iter(named), BTreeSet::from_iter(real));
}
