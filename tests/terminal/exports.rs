//! `arcade replay FILE --export`.

use std::fs;
use std::process::Command;

use crate::home::Home;
use crate::pty::CTRL_C;

#[test]
fn a_replay_is_exported_whole_or_not_at_all() {
    let home = Home::new();
    let mut player = home.open("play maze --set seconds=5");
    player.wait_for("Press Enter");
    player.press("\r");
    player.wait_for("Result saved");
    player.press(CTRL_C);
    player.wait_for_exit();
    let replay = fs::read_dir(home.path().join("replays")).unwrap().next().unwrap().unwrap().path();
    let export = |flags: &str| format!("replay {} --export {flags}", replay.display());

    fs::create_dir(home.path().join("out")).unwrap();
    fs::write(home.path().join("out/old.gif"), "precious").unwrap();
    for (flags, status, says) in [
        ("out/a.mp4", 2, "end it in .gif or .cast"),
        ("out/old.gif --from 3 --to 0:02", 2, "--to has to be later"),
        ("out/old.gif --from=-1", 2, "give seconds"),
        ("out/old.gif --to nan", 2, "give seconds"),
        ("out/old.gif --from 1:00", 1, "past the end: this replay lasts 0:05"),
        ("nowhere/a.gif", 1, "cannot write nowhere/a.gif: No such file"),
    ] {
        home.assert_fails(&export(flags), status, says);
    }
    home.assert_fails("replay out/old.gif --export out/a.gif", 1, "is not an arcade replay");
    let mut cramped = Command::new("sh");
    cramped.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$@\"", "sh", env!("CARGO_BIN_EXE_arcade")]);
    let full = cramped
        .args(export("out/old.gif").split(' '))
        .current_dir(home.path())
        .env("ARCADE_HOME", home.path())
        .output()
        .unwrap();
    assert!(
        String::from_utf8_lossy(&full.stderr).contains("cannot write out/old.gif: File too large"),
        "{full:?}"
    );
    assert_eq!(fs::read_dir(home.path().join("out")).unwrap().count(), 1);
    assert_eq!(fs::read(home.path().join("out/old.gif")).unwrap(), b"precious");

    let mut exporter = home.open(&export("out/old.gif"));
    assert!(
        exporter.wait_for_exit().1.starts_with("wrote out/old.gif, ") && exporter.output().contains("%  ")
    );
    home.run(&export("out/A.CAST --from 1 --to 99")).unwrap();
    assert!(fs::read(home.path().join("out/old.gif")).unwrap().starts_with(b"GIF89a"));
    assert!(fs::read(home.path().join("out/A.CAST")).unwrap().starts_with(b"{"));
}
