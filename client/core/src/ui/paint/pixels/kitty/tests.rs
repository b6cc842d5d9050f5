use std::collections::BTreeMap;
use std::io::Read;

use arcade_protocol::Dice;
use ratatui::layout::Rect;

use super::*;
use crate::abilities::Blocks;
use crate::color::Depth;
use crate::picture::{Form, Hue, Picture, Text};
use crate::ui::paint::{Display, Frame, Look, Page, Pixels};

const CELL: Size = Size::new(5, 10);
const SCREEN: Rect = Rect::new(0, 0, 44, 12);
const WIDTH: usize = 220;

/// It keeps to the protocol's documentation, and refuses whatever that does not allow.
#[derive(Default)]
struct Terminal {
    display: Display,
    /// Each with its width.
    images: BTreeMap<i64, (usize, Vec<u8>)>,
    /// By image and id, the keys of each, with `X` and `Y` counted from the corner of the screen.
    placements: BTreeMap<(i64, i64), BTreeMap<char, i64>>,
    uploads: usize,
}

impl Terminal {
    fn show(&mut self, picture: &Picture, repaints: bool) -> String {
        let look =
            Look { pixels: Some(Pixels::Placed(CELL)), ..Look::for_tests(Blocks::Halves, Depth::True) };
        let mut frame = Frame { cell_size: Some(CELL), depth: Depth::True, repaints, ..Frame::default() };
        let mut page = Page::blank(&mut frame.cells, SCREEN, &look);
        page.picture(Rect::new(2, 1, 40, 10), picture.clone());
        frame.insets = page.insets;
        let output = self.display.show(&mut frame);
        self.take(&output);
        output
    }

    fn take(&mut self, output: &str) {
        let (mut cursor, mut head, mut data) = ((0, 0), String::new(), Vec::new());
        for sequence in output.split('\x1b') {
            if let Some((row, column)) =
                sequence.strip_prefix('[').and_then(|rest| rest.strip_suffix('H')?.split_once(';'))
            {
                cursor = (column.parse::<i64>().unwrap() - 1, row.parse::<i64>().unwrap() - 1);
            }
            let Some(command) = sequence.strip_prefix("_G") else { continue };
            let (keys, payload) = command.split_once(';').unwrap_or((command, ""));
            assert!(keys.contains("q=2") && payload.len() <= 4096, "{keys}");
            head = if head.is_empty() { keys.to_owned() } else { head };
            data.extend(BASE64.decode(payload.as_bytes()).unwrap());
            if !keys.contains("m=1") {
                self.obey(&std::mem::take(&mut head), &std::mem::take(&mut data), cursor);
            }
        }
    }

    fn obey(&mut self, command: &str, data: &[u8], (column, row): (i64, i64)) {
        let numbers =
            command.split(',').filter_map(|pair| Some((pair.chars().next()?, pair[2..].parse().ok()?)));
        let mut keys: BTreeMap<char, i64> = numbers.collect();
        match &command[..7] {
            "a=d,d=A" => self.placements.clear(),
            "a=d,d=R" => self.images.clear(),
            "a=d,d=i" => _ = self.placements.remove(&(keys[&'i'], keys[&'p'])).unwrap(),
            "a=d,d=I" => _ = self.images.remove(&keys[&'i']).unwrap(),
            start if start.starts_with("a=t") => {
                let mut pixels = Vec::new();
                flate2::read::ZlibDecoder::new(data).read_to_end(&mut pixels).unwrap();
                assert_eq!(pixels.len() as i64, 4 * keys[&'s'] * keys[&'v']);
                assert!(self.images.insert(keys[&'i'], (keys[&'s'] as usize, pixels)).is_none());
                self.uploads += 1;
            }
            _ => {
                assert!(
                    keys[&'X'] < 5 && keys[&'Y'] < 10 && keys[&'z'] < -1_073_741_824 && keys[&'C'] == 1,
                    "{command}"
                );
                keys.extend([('X', keys[&'X'] + 5 * column), ('Y', keys[&'Y'] + 10 * row)]);
                self.placements.insert((keys[&'i'], keys[&'p']), keys);
            }
        }
    }

    /// The topmost opaque pixel of each place.
    fn screen(&self) -> Vec<Option<[u8; 3]>> {
        let (mut screen, mut placements) =
            (vec![None; WIDTH * 120], Vec::from_iter(self.placements.values()));
        placements.sort_by_key(|keys| (keys[&'z'], keys[&'i']));
        for keys in placements {
            let ((width, pixels), key) =
                (&self.images[&keys[&'i']], |name, or| keys.get(&name).map_or(or, |&value| value as usize));
            for (x, y) in (0..key('h', pixels.len() / 4 / width))
                .flat_map(|y| (0..key('w', *width)).map(move |x| (x, y)))
            {
                if let [r, g, b, 255] = pixels.as_chunks().0[(key('y', 0) + y) * width + key('x', 0) + x] {
                    screen[(key('Y', 0) + y) * WIDTH + key('X', 0) + x] = Some([r, g, b]);
                }
            }
        }
        screen
    }
}

fn discs(places: &[(Point, Hue)]) -> Picture {
    let mut picture = Picture::new(point(40.0, 20.0));
    places.iter().for_each(|&(at, hue)| _ = picture.disc(at, 6.0, hue.solid('O')));
    picture
}

#[test]
fn after_any_run_of_frames_a_terminal_shows_what_a_fresh_one_would_and_nothing_outside_the_field() {
    let (mut terminal, mut dice, mut places) = (Terminal::default(), Dice::new(1.into()), Vec::new());
    for _ in 0..150 {
        places.retain(|_| dice.roll(0..5) > 0);
        for _ in 0..dice.roll(0..4) {
            let at = point(dice.roll(-4..44) as f32, dice.roll(-4..24) as f32);
            places.insert(
                dice.roll(0..places.len() as i32 + 1) as usize,
                (at, [Hue::FOE, Hue::TEXT][dice.roll(0..2) as usize]),
            );
        }
        let mut fresh = Terminal::default();
        for terminal in [&mut terminal, &mut fresh] {
            terminal.show(&discs(&places), false);
        }
        assert!(terminal.screen() == fresh.screen());
        let is_inside = |at: usize| (10..210).contains(&(at % WIDTH)) && (10..110).contains(&(at / WIDTH));
        assert!(fresh.screen().iter().enumerate().all(|(at, pixel)| pixel.is_some() == is_inside(at)));
    }
    assert_eq!(terminal.uploads, 3, "the ground, and a disc of each colour");
}

#[test]
fn a_later_shape_lies_over_an_earlier_one_whichever_was_sent_first() {
    let (mut terminal, middle) = (Terminal::default(), point(20.0, 10.0));
    let tops = [[Hue::FOE, Hue::TEXT], [Hue::TEXT, Hue::FOE]].map(|hues| {
        terminal.show(&discs(&hues.map(|hue| (middle, hue))), false);
        terminal.screen()[60 * WIDTH + 110]
    });
    assert_eq!(tops, [Some([0xee, 0xf1, 0xff]), Some([0x20, 0xa0, 0x90])]);
}

#[test]
fn a_still_picture_costs_nothing_and_a_label_is_text_on_the_terminals_own_background() {
    let (mut terminal, mut picture) = (Terminal::default(), discs(&[(point(9.0, 9.0), Hue::FOE)]));
    picture.label(point(20.0, 1.0), Text::plain("hello"), Hue::TEXT);
    let mut text = vt100::Parser::new(12, 44, 0);
    text.process(terminal.show(&picture, false).as_bytes());
    assert_eq!(text.screen().contents().trim(), "hello");
    let is_see_through =
        |row, column| text.screen().cell(row, column).unwrap().bgcolor() == vt100::Color::Default;
    assert_eq!(
        [(1, 21), (10, 41), (0, 21), (10, 42)].map(|(row, column)| is_see_through(row, column)),
        [true, true, false, false]
    );
    assert_eq!(terminal.show(&picture, false), "");
}

#[test]
fn a_repaint_starts_from_nothing_and_a_frame_in_blocks_leaves_nothing() {
    let (mut terminal, picture) = (Terminal::default(), discs(&[(point(9.0, 9.0), Hue::FOE)]));
    terminal.show(&picture, false);
    assert!(terminal.show(&picture, true).contains(ERASE_PIXELS));
    assert_eq!((terminal.uploads, terminal.placements.len()), (4, 2));
    let output = terminal.display.show(&mut Frame::default());
    terminal.take(&output);
    assert!(terminal.images.is_empty() && terminal.placements.is_empty());
}

#[test]
fn images_that_are_no_longer_used_make_way_and_their_ids_are_used_again() {
    let mut terminal = Terminal::default();
    for round in 0..20 {
        let mut picture = Picture::new(point(40.0, 20.0));
        for shade in 0..100 {
            let hue = Hue::chosen(crate::color::Rgb(round, shade, 0));
            picture.add(point(9.0, 9.0), Form::Speck(0.4), hue.solid('*'));
        }
        terminal.show(&picture, false);
    }
    assert_eq!((terminal.uploads, terminal.images.len()), (2001, MOST_IMAGES));
    assert!(terminal.images.keys().all(|&id| id <= MOST_IMAGES as i64 + 100));
}
