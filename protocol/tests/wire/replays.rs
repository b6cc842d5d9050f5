//! Recording matches, and reading them back whole, cut off and damaged.

use std::sync::Arc;

use arcade_protocol::codec::Format;
use arcade_protocol::games::pong::Pong;
use arcade_protocol::replay::{Frame, Header, Recorder, Replay, ReplayError};
use arcade_protocol::{Dice, Seat, games};

const FORMAT_1: &[u8] = include_bytes!("golden/format-1.replay");

/// Bots play for up to `ticks`. Returns the file, and the match's own frames.
fn record(game: &str, set: &str, ticks: usize) -> (Vec<u8>, Vec<Frame>) {
    let rules = games::find(game).unwrap();
    let setup = rules.info.setup(&arcade_protocol::Options::from_pairs(set)).unwrap();
    let names = Seat::all(setup.seats()).map(|seat| Some(format!("bot {}", seat.0 + 1).into())).collect();
    let header =
        Header { game: game.into(), layout: rules.info.layout, options: setup.options().clone(), names };
    let (mut live, mut recorder) = (rules.start(&setup, 1.into()), Recorder::new(&header));
    let (mut file, mut frames, mut revision, mut bulk) = (Vec::new(), Vec::new(), None, None);
    while frames.len() < ticks && live.world().verdict().is_none() {
        let held: Vec<_> =
            Seat::all(setup.seats()).map(|seat| live.world().bot_buttons(seat, setup.level())).collect();
        live.play(&held);
        if revision.replace(live.world().revision()) != revision {
            bulk =
                live.world().pack_bulk(Format::Binary).inspect(|bulk| recorder.set_bulk(bulk)).map(Arc::new);
        }
        let state = live.world().pack(Format::Binary);
        recorder.push(state.clone());
        frames.push(Frame { state, bulk: bulk.clone() });
        file.extend(recorder.take().unwrap_or_default());
    }
    file.extend(recorder.finish());
    (file, frames)
}

fn play(replay: &mut Replay) -> Vec<Frame> {
    (0..replay.frames()).filter_map(|index| replay.frame(index).cloned()).collect()
}

#[test]
fn every_frame_of_every_game_comes_back_in_any_order() {
    for (game, set) in
        games::ALL.iter().map(|rules| (rules.info.name, "")).chain([("life", "mode=duel size=128")])
    {
        let (file, frames) = record(game, set, 1000);
        let mut replay = Replay::read(&file).unwrap();
        assert_eq!((replay.header().game.as_str(), replay.frames()), (game, 1000));
        for index in [999, 0, 600, 599, 1000] {
            assert_eq!(replay.frame(index), frames.get(index), "{game} {index}");
        }
        assert!(play(&mut replay) == frames, "{game}");
    }
}

#[test]
fn the_last_frame_is_the_one_that_ended_the_match() {
    let (file, frames) = record("pong", "points=2 level=easy", usize::MAX);
    let last = play(&mut Replay::read(&file).unwrap()).pop().unwrap();
    assert_eq!(Some(&last), frames.last());
    assert!(games::find("pong").unwrap().decode(&last.state).unwrap().verdict().is_some());
}

#[test]
fn five_minutes_of_pong_take_under_a_hundred_kilobytes() {
    let (file, frames) = record("pong", "points=21 level=hard speed=fast", 5 * 60 * 60);
    println!("{} bytes", file.len());
    assert_eq!(frames.len(), 5 * 60 * 60);
    assert!(file.len() < 100_000);
}

#[test]
fn a_file_cut_off_at_any_byte_plays_up_to_the_cut() {
    let (file, frames) = record("pong", "", 700);
    let played_until = |cut| match Replay::read(&file[..cut]) {
        Ok(mut replay) => {
            assert!(play(&mut replay) == frames[..replay.frames()], "cut at {cut}");
            replay.frames()
        }
        Err(_) => 0,
    };
    let mut lengths: Vec<_> = (0..=file.len()).map(played_until).collect();
    assert!(lengths.is_sorted() && lengths.last() == Some(&700));
    lengths.dedup();
    assert!(lengths.len() > 50, "a block that is cut short still plays in part: {lengths:?}");
}

#[test]
fn damage_within_a_block_spoils_no_other() {
    let ((file, frames), mut dice) = (record("maze", "", 900), Dice::new(1.into()));
    let body = Header::read(&file).unwrap().1;
    let (start, length) = (file.len() - body.len() + 6, i32::from_le_bytes(body[2..6].try_into().unwrap()));
    for _ in 0..30 {
        let mut damaged = file.clone();
        damaged[start + dice.roll(0..length) as usize] ^= 0x55;
        assert!(play(&mut Replay::read(&damaged).unwrap()).ends_with(&frames[300..]));
    }
}

#[test]
fn a_file_that_cannot_be_played_says_why() {
    let mut newer = FORMAT_1.to_vec();
    newer[12] = 2;
    let errors = [&b"#!/bin/sh"[..], &newer, &FORMAT_1[..40]].map(|file| Replay::read(file).unwrap_err());
    assert_eq!(errors, [ReplayError::NotAReplay, ReplayError::Newer(2), ReplayError::Empty]);
}

#[test]
fn a_replay_of_format_1_plays() {
    let mut replay = Replay::read(FORMAT_1).unwrap();
    assert_eq!((replay.header().game.as_str(), replay.header().layout), ("pong", 1));
    let states: Vec<Pong> = play(&mut replay).iter().map(|frame| frame.state.open().unwrap()).collect();
    assert_eq!((states.len(), states[0].scores, states[states.len() - 1].scores), (166, [0, 0], [1, 0]));
}

#[test]
fn a_file_of_empty_blocks_takes_no_more_memory_than_its_length() {
    for empty in [[0, 0, 0, 0, 0, 0], [1, 0, 0, 0, 0, 0]] {
        let file = [FORMAT_1, &empty.repeat(200_000)].concat();
        let memory = allocation_counter::measure(|| assert_eq!(Replay::read(&file).unwrap().frames(), 166));
        assert!(memory.bytes_max as usize <= file.len() + 1000, "{memory:?}");
    }
}
