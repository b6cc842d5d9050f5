//! `arcade life`, as scripts and people at a terminal use it.
#![cfg(test)]

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

const ARCADE: &str = env!("CARGO_BIN_EXE_arcade");
const ACROSS: &str = "00000\n00000\n01110\n00000\n00000\n";
const UPRIGHT: &str = "00000\n00100\n00100\n00100\n00000\n";

fn spawn(args: &str, folder: &tempfile::TempDir) -> Child {
    let mut command = Command::new(ARCADE);
    command.arg("life").args(args.split(' ')).current_dir(folder).env("ARCADE_HOME", folder.path());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Stdout, or else the exit status and stderr.
fn life_in(folder: &tempfile::TempDir, args: &str, stdin: &str) -> Result<String, (i32, String)> {
    let mut child = spawn(args, folder);
    child.stdin.take().unwrap().write_all(stdin.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    match (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap()) {
        (0, stderr) if stderr.is_empty() => Ok(String::from_utf8(output.stdout).unwrap()),
        failure => Err(failure),
    }
}

fn life(args: &str, stdin: &str) -> Result<String, (i32, String)> {
    life_in(&tempfile::tempdir().unwrap(), args, stdin)
}

#[test]
fn it_prints_the_last_board_or_each() {
    assert_eq!(life("- --turns 3", ACROSS).unwrap(), UPRIGHT);
    assert_eq!(life("- --turns 2 --show each", ACROSS).unwrap(), [ACROSS, UPRIGHT, ACROSS].join("\n"));
}

#[test]
fn json_gives_rows_and_columns_on_the_whole_board() {
    let printed: Value =
        serde_json::from_str(&life("- --turns 1 --json --rule 3,2,3", ACROSS).unwrap()).unwrap();
    let cells = [[1, 2], [2, 2], [3, 2]];
    assert_eq!(printed, json!({"size": 5, "rule": "B3/S23", "turns": 1, "population": 3, "cells": cells}));
}

#[test]
fn a_seed_decides_the_random_board() {
    assert_eq!(life("--seed 1", "").unwrap(), life("--seed 1", "").unwrap());
    assert_ne!(life("--seed 1", "").unwrap(), life("--seed 2", "").unwrap());
    assert_eq!(life("--size 4 --density 1", "").unwrap(), "0000\n0110\n0110\n0000\n");
}

#[test]
fn a_run_goes_on_from_what_it_printed_or_saved() {
    let folder = tempfile::tempdir().unwrap();
    let whole = life("--size 70 --seed 3 --rule 23/36 --turns 50", "");
    let half = life_in(&folder, "--size 70 --seed 3 --rule 23/36 --turns 20 --out half.rle", "").unwrap();
    assert_eq!(life("- --rule 23/36 --turns 30", &half), whole);
    assert_eq!(life_in(&folder, "half.rle --turns 30 --out half.rle", ""), whole);
    assert_eq!(life_in(&folder, "half.rle", ""), whole);
}

#[test]
fn a_closed_pipe_is_no_error_and_the_last_board_is_still_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = spawn("--size 200 --seed 1 --turns 99 --show each --out last.rle", &folder);
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    assert_eq!(life_in(&folder, "last.rle", ""), life("--size 200 --seed 1 --turns 99", ""));
}

#[test]
fn a_refusal_gives_the_cause_and_the_right_status() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("ragged.txt"), "010\n01\n").unwrap();
    std::fs::write(folder.path().join("blinker.txt"), ACROSS).unwrap();
    std::fs::File::create(folder.path().join("huge.rle")).unwrap().set_len((64 << 20) + 1).unwrap();
    for (args, status, cause) in [
        ("ragged.txt", 1, "ragged.txt: line 2: this row has 2 cells"),
        ("blinker.txt --size 4", 1, "needs a board of size 5"),
        ("missing.rle", 1, "cannot read missing.rle"),
        ("huge.rle", 1, "64 MiB"),
        ("--turns 99999999999 --out no/such.rle", 1, "cannot write no/such.rle"),
        ("--size 9 --rule B3/S23:T9,9", 1, "needs a board of size 11"),
        ("--size 4097", 2, "from 4 to 4096"),
        ("--size -1", 2, "from 4 to 4096"),
        ("--density -0.5", 2, "from 0 to 1"),
        ("--rule 9,2,3", 2, "from 0 to 8"),
    ] {
        let (code, message) = life_in(&folder, args, "").unwrap_err();
        assert!(code == status && message.contains(cause), "{args}: {code}: {message}");
    }
}

#[cfg(unix)]
#[test]
fn on_a_terminal_each_waits_for_a_key_and_a_long_run_shows_progress() {
    let start = |args: &str| {
        let pty = portable_pty::native_pty_system().openpty(portable_pty::PtySize::default()).unwrap();
        let mut command = portable_pty::CommandBuilder::new(ARCADE);
        command.args(args.split(' '));
        (pty.slave.spawn_command(command).unwrap(), pty.master)
    };
    let read_until = |screen: &mut dyn Read, wanted: &str| {
        let (mut seen, mut byte) = (Vec::new(), [0]);
        while !seen.ends_with(wanted.as_bytes()) {
            screen.read_exact(&mut byte).unwrap();
            seen.extend(byte);
        }
        String::from_utf8(seen).unwrap()
    };

    let (mut child, terminal) = start("life --size 4 --density 1 --turns 9 --show each");
    let (mut screen, mut keys) = (terminal.try_clone_reader().unwrap(), terminal.take_writer().unwrap());
    for (prompt, key) in [("turn 0 of 9", b" "), ("turn 1 of 9", b"q")] {
        assert_eq!(read_until(&mut screen, prompt).matches("0110\r\n").count(), 2);
        keys.write_all(key).unwrap();
    }
    assert!(child.wait().unwrap().success());

    let (mut child, terminal) = start("life --turns 999999999999");
    let progress = read_until(&mut terminal.try_clone_reader().unwrap(), "s left");
    child.kill().unwrap();
    assert!(progress.contains("of 999999999999 (0%)"), "{progress}");
}

#[test]
fn a_second_pattern_is_left_out_with_a_word_on_stderr() {
    let said = life("- --rule B234", "x = 3, y = 1\n3o!\nx = 1, y = 1\no!\n").unwrap_err();
    assert_eq!(said, (0, "arcade: stdin: line 3: a second pattern starts here, and was left out\n".into()));
}
