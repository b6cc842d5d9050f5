use arcade_protocol::games::life::file::Cause;
use arcade_protocol::games::life::{OPENING_TICKS, RuleError, Secret, Stamp};
use arcade_protocol::{Buttons, Dice, Game, SeatView};
use ratatui::layout::Position;
use strum::{IntoEnumIterator, VariantArray};

use super::*;
use crate::abilities::Blocks;
use crate::color::Depth;
use crate::description::{Block, Kind};
use crate::events::{Gesture, Key};
use crate::games::any_view::Erased;
use crate::games::{AnyView, Footage, Showing, Viewer};
use crate::storage::Memory;
use crate::tui::stand::{Input, Stand};
use crate::ui::paint::{Buffer, Look, text_of};

const NAMES: [&str; 6] = ["ana", "bo", "小明", "José", "a very long name", "flo"];

/// A view between a terminal's keys and the rules.
struct Sitting {
    erased: Erased<LifeView>,
    stand: Stand,
    life: Life,
    secret: Secret,
    look: Look,
    size: (u16, u16),
    seat: Option<Seat>,
    storage: Option<Memory>,
    message: Option<String>,
    commands_sent: usize,
}

impl Sitting {
    fn new(options: &str) -> Self {
        let options = Options::from_pairs(options);
        let (life, secret) = Life::start(&Life::INFO.setup(&options).unwrap(), 1.into());
        Self {
            erased: Erased::default(),
            stand: Stand::new(),
            life,
            secret,
            look: Look::for_tests(Blocks::Ascii, Depth::True),
            size: (80, 21),
            seat: Some(Seat(0)),
            storage: Some(Memory::default()),
            message: None,
            commands_sent: 0,
        }
    }

    fn screen(&mut self) -> String {
        let seats =
            NAMES.map(|name| SeatView { name: name.parse().ok(), member: None, bot: false, team: None });
        let mut showing = Showing::of(&self.life, &seats, 0);
        showing.cast.own = self.seat.as_slice();
        let (mut buffer, area) = (Buffer::default(), Rect::new(0, 0, self.size.0, self.size.1));
        let page = &mut Page::blank(&mut buffer, area, &self.look);
        let buttons = Footage { view: &mut self.erased, showing }.draw(area, page);
        if let Some(question) = self.erased.question(&self.look.words) {
            self.stand.put(Description { kind: Kind::Dialog, ..question });
            self.stand.draw(area, page);
        } else {
            let tools = self.erased.tools(Some(&self.life), self.seat, &self.look.words);
            self.stand
                .put(Description::new("match", String::new()).with([Block::Field("life")]).offering(tools));
            self.stand.set_buttons(buttons);
        }
        text_of(&buffer)
    }

    fn input(&mut self, input: Input) {
        self.screen();
        let taken = self.stand.handle(&input);
        let deed = match (&taken, input) {
            (Some((action, text)), _) => Deed::Act(*action, text),
            (None, Input::Mouse(gesture, at)) if self.erased.view.question.is_none() => {
                Deed::Point(gesture, self.erased.at_cell(at))
            }
            _ => return,
        };
        let viewer = Viewer {
            seat: self.seat,
            storage: self.storage.as_ref().map(|memory| memory as _),
            words: &self.look.words,
        };
        let mut context =
            InputContext { game: &self.life, viewer: &viewer, commands: Vec::new(), message: None };
        self.erased.view.handle(deed, &mut context);
        let InputContext { commands, message, .. } = context;
        (self.message, self.commands_sent) = (message, self.commands_sent + commands.len());
        commands.into_iter().for_each(|command| self.life.obey(Seat(0), command, &mut self.secret));
    }

    /// `⏎` is Enter, `⎋` is Esc, `↓` and `→` are arrows, and `Ⓞ` and `Ⓢ` are O and S with Ctrl.
    fn keys(&mut self, keys: &str) -> String {
        for letter in keys.chars() {
            self.input(Input::Key(match letter {
                '⏎' => Key::Enter,
                '⎋' => Key::Esc,
                '↓' => Key::Down,
                '→' => Key::Right,
                'Ⓞ' => Key::Ctrl('o'),
                'Ⓢ' => Key::Ctrl('s'),
                letter => Key::Char(letter),
            }));
        }
        self.screen()
    }

    fn mouse(&mut self, gesture: Gesture, (x, y): (u8, u8)) {
        self.screen();
        let at = self.erased.view.camera.locate(Spot { x, y }).unwrap();
        self.input(Input::Mouse(gesture, at));
    }

    fn click_on(&mut self, text: &str) {
        let screen = self.screen();
        let (y, row) = screen.lines().enumerate().find(|(_, row)| row.contains(text)).unwrap();
        let x = row[..row.find(text).unwrap()].chars().count();
        self.input(Input::Mouse(Gesture::Click, Position::new(x as u16, y as u16)));
    }

    fn wait(&mut self, ticks: u32, held: Buttons) {
        for _ in 0..ticks {
            self.life.step(&[held]);
            self.life.referee(&mut self.secret);
        }
    }

    fn cells(&self) -> Vec<(usize, usize)> {
        self.life.colony.board().live_cells().collect()
    }
}

#[test]
fn a_sandbox_of_six_in_ascii() {
    let mut sitting = Sitting::new("seats=6");
    sitting.keys("bbr");
    sitting.wait(600, Buttons::NONE);
    insta::assert_snapshot!(sitting.screen());
}

#[test]
fn a_duel_without_colour_tells_players_apart() {
    let mut sitting = Sitting::new("mode=duel seats=2 size=20 density=0.1");
    sitting.look = Look::for_tests(Blocks::Halves, Depth::None);
    let rival = Brush { stamp: Some(Stamp::Beehive), ..Brush::default() }.command(Spot { x: 14, y: 4 });
    sitting.life.obey(Seat(1), rival, &mut sitting.secret);
    sitting.mouse(Gesture::Click, (5, 5));
    sitting.wait(OPENING_TICKS, Buttons::NONE);
    sitting.mouse(Gesture::Move, (6, 15));
    insta::assert_snapshot!(sitting.screen());
}

#[test]
fn the_rule_editor_explains_what_is_typed_or_clicked_and_keeps_the_board() {
    let mut sitting = Sitting::new("seats=1 density=0.05");
    let cells = sitting.cells();
    assert!(sitting.keys("u2,1,4").contains("Born with 2 live neighbours. Survives with 1-4."));
    sitting.click_on("8");
    insta::assert_snapshot!(sitting.screen());
    sitting.click_on("Enter");
    assert_eq!((sitting.life.rule.to_string(), sitting.cells()), ("B28/S1234".into(), cells));
}

#[test]
fn a_bad_answer_is_refused_with_its_range_and_stays_to_be_mended() {
    for (keys, fault) in [
        ("u9,2,3⏎", "from 0 to 8"),
        ("y0⏎", "from 1 to 1000000"),
        ("c1.5⏎", "from 0 to 1"),
        ("c↓129⏎", "from 4 to 128"),
        ("Ⓞ⏎", "Type the name"),
    ] {
        let mut sitting = Sitting::new("");
        assert!(sitting.keys(keys).contains(fault), "{keys}");
        assert!(!sitting.keys("⎋").contains(fault) && sitting.commands_sent == 0, "{keys}");
    }
}

#[test]
fn a_run_shows_each_turn_waits_for_a_key_or_shows_the_last() {
    for (keys, after_a_second) in
        [("r", 5), ("]r", 10), ("rr", 0), ("y3⏎", 3), ("y9↓→⏎gg", 2), ("y500↓→→⏎", 500)]
    {
        let mut sitting = Sitting::new("");
        sitting.keys(keys);
        sitting.wait(60, Buttons::NONE);
        assert_eq!(sitting.life.colony.generation(), after_a_second, "{keys}");
    }
}

#[test]
fn a_new_board_has_the_size_and_density_asked_for() {
    let mut sitting = Sitting::new("");
    sitting.click_on("New board");
    sitting.keys("1↓12⏎");
    assert_eq!((sitting.life.size, sitting.cells().len()), (12, 100));
}

#[test]
fn the_mouse_draws_and_wipes_strokes_at_any_zoom() {
    for zoom in ["", "+", "++"] {
        let mut sitting = Sitting::new("density=0 seats=1");
        sitting.keys(zoom);
        sitting.mouse(Gesture::Click, (18, 20));
        sitting.mouse(Gesture::Drag, (21, 20));
        sitting.mouse(Gesture::Click, (19, 20));
        sitting.mouse(Gesture::Move, (20, 22));
        assert_eq!(sitting.cells(), [(18, 20), (20, 20), (21, 20)], "{zoom}");
        assert_eq!(sitting.life.players[0].cursor, Spot { x: 20, y: 22 });
    }
}

#[test]
fn a_stamp_lands_where_its_preview_was() {
    let mut sitting = Sitting::new("density=0 seats=1 size=20");
    let board = |screen: String| screen.lines().map(|row| format!("{row:44.44}\n")).collect::<String>();
    let preview = board(sitting.keys("bbvi"));
    sitting.wait(1, Buttons::FIRE);
    let placed = board(sitting.keys("bbbbbbbb"));
    assert_eq!(sitting.cells().len(), 9);
    assert_eq!(placed, preview.replace('+', "#"));
}

#[test]
fn a_wild_mouse_stays_under_the_rate_limit() {
    let mut sitting = Sitting::new("size=20");
    for event in 0..600u32 {
        sitting.mouse(Gesture::Move, (2 + (event % 9) as u8, 4));
        sitting.wait((event % 10 == 0).into(), Buttons::NONE);
    }
    assert!((60..=120).contains(&sitting.commands_sent), "{}", sitting.commands_sent);
}

#[test]
fn the_view_follows_the_cursor_pans_and_shows_the_whole_board() {
    let mut sitting = Sitting::new("size=128 seats=1");
    let corners = |sitting: &mut Sitting| {
        sitting.screen();
        [1, 126].map(|at| sitting.erased.view.camera.locate(Spot { x: at, y: at }).is_some())
    };
    assert_eq!(corners(&mut sitting), [false, false]);
    sitting.wait(99, Buttons::UP | Buttons::LEFT);
    assert_eq!(corners(&mut sitting), [true, false]);
    sitting.keys(&"→↓".repeat(10));
    assert_eq!(corners(&mut sitting), [false, true]);
    sitting.keys("0");
    assert_eq!(corners(&mut sitting), [true, true]);
}

#[test]
fn a_saved_board_loads_back_and_no_file_is_replaced_unasked() {
    let mut sitting = Sitting::new("rule=B36/S23");
    let (path, cells) = ("a.rle", sitting.cells());
    sitting.storage.as_ref().unwrap().put(path, "precious");
    assert!(sitting.keys(&format!("Ⓢ{path}⏎⏎⏎")).contains("keep it"));
    assert_eq!(sitting.storage.as_ref().unwrap().get(path).unwrap(), b"precious");
    sitting.keys("→⏎");
    assert_eq!(sitting.message, Some(format!("Saved {path}")));

    sitting.keys(&format!("c↓9⏎u3,2,3⏎Ⓞ{path}⏎"));
    assert_eq!((sitting.cells(), sitting.life.rule.to_string()), (cells, "B36/S23".into()));
}

#[test]
fn what_a_guest_a_spectator_or_a_duellist_may_not_do_is_explained() {
    for (options, seat, keys, why) in [
        ("", Some(Seat(0)), "ⓄⓈ", "SSH"),
        ("", None, "rgybucⓄ", "Only players"),
        ("mode=duel", Some(Seat(0)), "rgyucⓄ", "not a duel"),
    ] {
        let mut sitting = Sitting { seat, storage: None, ..Sitting::new(options) };
        for key in keys.chars() {
            sitting.message = None;
            sitting.keys(&key.to_string());
            assert!(sitting.message.as_ref().is_some_and(|message| message.contains(why)), "{key}");
            assert!(sitting.erased.view.question.is_none() && sitting.commands_sent == 0);
        }
    }
}

#[test]
fn a_file_sets_the_options_that_were_left_open() {
    let sitting = Sitting::new("");
    let open = |text: &str, given: &[(&str, &str)]| {
        let (storage, mut options): (_, Options) = (Memory::default(), given.iter().copied().collect());
        storage.put("p", text);
        let opened = LifeView::open("p", &mut options, &storage, &sitting.look.words);
        opened.map_or_else(|fault| fault, |_| options.to_string())
    };
    let row = "x = 9, y = 1, rule = 23/36\n9o!";
    assert_eq!(open(row, &[]), "density=0 rule=B36/S23 size=43");
    assert_eq!(open(row, &[("size", "11"), ("rule", "3,2,3")]), "density=0 rule=B3/S23 size=11");
    assert_eq!(open(row, &[("size", "8")]), "p: the pattern needs a board of size 11, and the size is 8.");
    assert_eq!(open("010\n01", &[]), "p, line 2: this row has 2 cells, but the first has 3.");
    assert!(open("200o!", &[]).contains("size 202, and a room's largest is 128"));
}

#[test]
fn every_stamp_and_refusal_has_words() {
    let (words, text) = (Words::new("en"), String::new);
    let causes = [
        Cause::TooLarge,
        Cause::Compressed,
        Cause::NotText,
        Cause::NoPattern,
        Cause::Macrocell,
        Cause::Mcell,
        Cause::MultiState(text()),
        Cause::NotABit(text()),
        Cause::NotACell(text()),
        Cause::NotARun(text()),
        Cause::NotAPlace(text()),
        Cause::NotAHeader(text()),
        Cause::EmptyCell,
        Cause::Spaces,
        Cause::SecondPattern,
        Cause::CutOff,
        Cause::PastLargest,
        Cause::NeedsArea { width: 1, height: 1 },
    ];
    let causes = causes.into_iter().chain(RuleError::iter().map(|error| Cause::Rule(text(), error)));
    let stamps =
        Stamp::VARIANTS.iter().map(|stamp| say!(words, format!("life-stamp-{}", <&str>::from(stamp))));
    for said in causes.map(|cause| files::explain(&cause, &words)).chain(stamps) {
        assert!(!said.contains('{'), "{said}");
    }
}

#[test]
fn no_input_at_any_size_upsets_it() {
    let mut dice = Dice::new(1.into());
    let keys: Vec<_> = "rgy[]bviuc+-0⏎⎋⎋↓→9".chars().collect();
    let gestures = [Gesture::Move, Gesture::Click, Gesture::Drag, Gesture::ScrollUp, Gesture::ScrollDown];
    for options in ["size=4", "size=43 mode=duel", "size=128 seats=6"] {
        let mut sitting = Sitting { storage: None, ..Sitting::new(options) };
        for _ in 0..60 {
            let mut roll = |below: usize| dice.roll(0..below as i32) as usize;
            sitting.size = (roll(100) as u16, roll(30) as u16);
            sitting.look.blocks = [Blocks::Ascii, Blocks::Halves, Blocks::Sextants, Blocks::Octants][roll(4)];
            sitting.keys(&keys[roll(keys.len())].to_string());
            sitting.input(Input::Mouse(gestures[roll(5)], Position::new(roll(100) as u16, roll(30) as u16)));
            assert!(sitting.life.is_sound());
        }
    }
}
