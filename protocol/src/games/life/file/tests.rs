use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::games::life::board::tests::{any_board, any_rule};

const ANY: Wanted = Wanted { size: None, rule: None, largest: MAX_SIZE };
/// One shape with no symmetry and an empty row, in each format.
const SHAPE: &str = "0110/0001/0000/1011";
const SAMPLES: [&str; 7] = [
    "0110\n0001\n0000\n1011\n",
    "My board\n0, 1, 1, 0\n0, 0, 0, 1\n0, 0, 0, 0\n1, 0, 1, 1\n",
    "#N Café\nx = 4, y = 4, rule = B3/S23\nb2o$3bo2$\nob2o!\n",
    "!Name: Café\n.OO\n...O\n\nO.OO\n",
    "#Life 1.05\n#D Café\n#N\n#P -1 -2\n**\n..*\n#P -2 1\n*.**\n",
    "#Life 1.06\n-1 -2\n0 -2\n1 -1\n-2 1\n0 1\n1 1\n",
    "0\t1\t1\t0\n0\t0\t0\t1\n0\t0\t0\t0\n1\t0\t1\t1\n",
];

fn board(file: &str, wanted: Wanted) -> Board {
    read(file.as_bytes(), wanted).unwrap().0
}

fn sized(size: usize) -> Wanted {
    Wanted { size: Some(size), ..ANY }
}

/// The box around the live cells, as rows between slashes; or the refusal.
fn shape(file: impl AsRef<[u8]>) -> String {
    let board = match read(file.as_ref(), ANY) {
        Ok((board, _)) => board,
        Err(error) => return error.to_string(),
    };
    let (xs, ys): (Vec<_>, Vec<_>) = board.live_cells().unzip();
    let span = |all: &[usize]| *all.iter().min().unwrap()..=*all.iter().max().unwrap();
    let row = |y| span(&xs).map(|x| if board.is_alive(x, y) { '1' } else { '0' }).collect::<String>();
    span(&ys).map(row).collect::<Vec<_>>().join("/")
}

#[test]
fn every_format_is_read_however_it_is_saved() {
    for sample in SAMPLES {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let notepad = format!("\u{feff}{}", sample.replace('\n', "\r\n"));
        let saved: [Vec<u8>; 13] = [
            sample.into(),
            notepad.clone().into(),
            utf16(&notepad, u16::to_le_bytes),
            utf16(&notepad, u16::to_be_bytes),
            sample.chars().map(|latin1| latin1 as u8).collect(),
            sample.replace('\n', "\r").into(),
            sample.replace('\n', "\r\r\n").into(),
            sample.replace('\n', " \t\n  ").into(),
            sample.trim_end().into(),
            sample.to_uppercase().into(),
            sample.to_lowercase().into(),
            format!("\n \n{sample}\n\n\x1a").into(),
            format!("Found on a forum, 2024\n{sample}").into(),
        ];
        for file in saved {
            assert_eq!(shape(&file), SHAPE, "{:?}", String::from_utf8_lossy(&file));
        }
    }
}

#[test]
fn what_people_type_and_scripts_write_is_read() {
    for file in [
        "0 1 1 0\n\n0 0 0 1 # moving\n0  0 0 0\n\n1 0 1 1",
        "sep=;\n;0;1;1;0;\n;0;0;0;1;\n;0;0;0;0;\n;1;0;1;1;\n;;;;;",
        "c1,c2,c3,c4\n\"0\",\"1\",\"1\",\"0\"\n0.0,0.0,0.0,1.0\n0,0,0,0\n1,0,1,1",
        "[[0. 1. 1. 0.]\n [0. 0. 0. 1.]\n [0. 0. 0. 0.]\n [1.000e+00 0. 1. 1.]]",
        "```text\n0 1E+00 1 0\n0001\n0000\n1011\n```",
        "4 4\n0110\n0001\n0000\n1011",
        "b2o$3bo2$ob2o!",
        "x=4,y=4\nb2o$3\nbo$$ob2o",
        "x = 0, y = 0\n.2A$3.A2$A.2A\n!\nA remark after the end.",
        "x = 4, y = 4, rule = B3/S23 b2o$3bo2$ob2o!",
        "#Life 1.05\n#R 5 5\nx = 2, y = 2\nb2o$3bo2$ob2o!",
        ". X X .\n. . . X\n. . . .\nX . X X",
        ".OO\n...O\n!A remark\n\nO.OO\n!Name: written last",
        "#P\n.**\n\n...*\n.\n*.**",
        "1 0\n2 0\n3 1\n0 3\n2 3\n3 3",
    ] {
        assert_eq!(shape(file), SHAPE, "{file:?}");
    }
}

#[test]
fn a_file_reads_the_same_if_it_is_decoded_first() {
    let wanted = Wanted { size: None, rule: None, largest: MAX_SIZE };
    let utf16 = Vec::from_iter("\u{feff}#C año\r\n3o!".encode_utf16().flat_map(u16::to_le_bytes));
    let gzip = b"\x1f\x8b\x08\0\0\0\0\0\0\x033\xceW\x04\0";
    for file in [&utf16[..], b"!a\xf1o\n.O.", gzip, &gzip[..2], b"PK\x03\x04\xff", b"\x1f\n010", b"01\n0"] {
        assert_eq!(read_text(&crate::decode_text(file), wanted), read(file, wanted), "{file:?}");
    }
    assert_eq!(read_text(&String::from_utf8_lossy(gzip), wanted), Err(Cause::Compressed.into()));
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    for (file, refusal) in [
        ("", "there is no pattern here"),
        ("\nDear diary", "line 2: there is no pattern here"),
        ("\x7fELF\x02\0\0\x01", "the file is not text"),
        ("PK\x03\x04", "the file is compressed"),
        ("[M2] (made by hand)\n$$*$", "line 1: macrocell"),
        ("#C\nx = 1, y = 1, rule = 12/34/3\nC!", "line 2: rule '12/34/3': multi-state"),
        ("#Life 1.05\n#R B2a/S\n*", "line 2: rule 'B2a/S': non-totalistic"),
        ("x = 2, y = 1\nAB!", "line 2: 'B' is a cell of a multi-state"),
        ("x = 2, y = 1\no?!", "line 2: found '?'"),
        ("x = two, y = 1\no!", "line 1: found 'x = two, y = 1'"),
        ("x = 3, y = 3\nbo$2b", "line 2: the pattern stops before its last row"),
        ("x = 1, y = 1\no\nx = 1, y = 1\no!", "line 3: a second pattern"),
        ("010\n010\n010\n\n000\n111\n000", "line 5: a second pattern"),
        ("#Life 1.06\n0 0\n#Life 1.06\n0 1", "line 3: a second pattern"),
        ("#Life 1.05\n#P\n**\n#Life 1.05\n#P\n.*", "line 4: a second pattern"),
        ("!Name: Block\nOO\nOO\n!Name: Blinker\nOOO", "line 4: a second pattern"),
        ("0120\n0110", "line 1: found '2'"),
        ("01O0\n0110", "line 1: found 'O'"),
        ("0,1,a,0\n0,1,1,0", "line 1: found 'a'"),
        ("NaN,1,1\n0,1,1", "line 1: found 'NaN'"),
        ("0,1,1\n#N/A,1,1", "line 2: found '#N/A'"),
        ("010\n01", "line 2: this row has 2 cells, but the first has 3"),
        ("1,,1\n1,1,1", "line 1: a cell is empty"),
        (",1,\n,,1", "line 2: a cell is empty"),
        (".O.\n.Q.", "line 2: found 'Q'"),
        ("#.#\n...", "line 1: found '#'"),
        (" O\n  O\nOOO", "line 2: spaces may or may not be dead cells"),
        ("#Life 1.06\n1 2\n3", "line 3: found '3'"),
        ("#Life 1.06\n0 -99999999999999999999", "line 2: this reaches past the largest board"),
        ("#Life 1.05\n#P 2147483647 0\n.*", "line 3: this reaches past the largest board"),
        ("x = 1, y = 1\n99999999999999999999o!", "line 2: this reaches past the largest board"),
        ("x = 1, y = 1\n4000$4000$o!", "line 2: this reaches past the largest board"),
        ("x = 5000, y = 1\no!", "line 1: the pattern needs a board of size 5002, and the largest is 4096"),
        ("#Life 1.06\n-3000 0\n3000 0", "the pattern needs a board of size 6003"),
        ("x = 3, y = 1, rule = B3/S23:P2,2\n3o!", "the pattern needs a grid of 3,1"),
    ] {
        assert!(shape(file).starts_with(refusal), "{file:?}: {}", shape(file));
    }
    assert_eq!(shape(vec![b'0'; MAX_FILE_BYTES + 1]), "the file is over the limit of 64 MiB");
}

#[test]
fn rle_ends_at_its_mark_whatever_follows() {
    for (after, second) in [
        ("\n\n#N Another\nx = 1, y = 1, rule = B2/S\no!", Some(4)),
        (" and words\n#C Rule: B2/S\n3o$3o!", None),
        ("\n\0\x01 not text", None),
    ] {
        let (board, rule, left) = read_first(format!("b2o$3bo2$ob2o!{after}").as_bytes(), ANY).unwrap();
        assert_eq!((board.population(), rule, left), (6, Rule::CONWAY, second), "{after:?}");
    }
}

#[test]
fn a_file_of_tiny_lines_is_read_in_little_more_memory_than_its_board() {
    for (start, line) in [("3o!\n", "\r\n"), ("#Life 1.06\n", "0 0\n"), ("x = 1, y = 1\n", "#\r")] {
        let file = start.to_owned() + &line.repeat(1_000_000);
        let memory = allocation_counter::measure(|| assert!(read(file.as_bytes(), ANY).is_ok()));
        assert!(memory.bytes_max < 1 << 20, "{line:?}: {memory:?}");
    }
}

#[test]
fn a_pattern_is_centred_and_never_cropped() {
    assert_eq!(to_matrix(&board("3o!", sized(5))), "00000\n00000\n01110\n00000\n00000\n");
    assert_eq!(board("x = 90, y = 90\n3o!", sized(5)).population(), 3);
    assert_eq!(read(b"3o!", sized(4)).unwrap_err().cause, Cause::NeedsSize { needs: 5, size: 4 });
    assert_eq!([MAX_SIZE, 20].map(|largest| board("3o!", Wanted { largest, ..ANY }).size()), [37, 20]);
}

#[test]
fn a_matrix_is_the_board_and_gains_a_ring_only_if_it_needs_one() {
    let ringed = "0000\n0100\n0000\n0000\n";
    assert_eq!(to_matrix(&board(ringed, ANY)), ringed);
    assert_eq!(to_matrix(&board("100\n000\n000", ANY)), "00000\n01000\n00000\n00000\n00000\n");
    assert_eq!(board("000000\n001100\n000000", ANY).size(), 6);
}

#[test]
fn a_files_rule_applies_unless_one_is_given() {
    let rule = |file: &str, given: Option<&str>| {
        let (board, rule) =
            read(file.as_bytes(), Wanted { rule: given.map(|r| r.parse().unwrap()), ..ANY }).unwrap();
        RuleOnArea { rule, area: Some(board.area()).filter(|area| area.wraps) }.to_string()
    };
    for file in
        ["x = 1, y = 1, rule = 23/36\no!", "#r 23/36\no!", "#Life 1.05\n#R 23/36\n*", "!Rule: HighLife\nO"]
    {
        assert_eq!([rule(file, None), rule(file, Some("2,1,1"))], ["B36/S23", "B2/S1"], "{file:?}");
    }
    assert_eq!(rule("! Rule of thumb: start small\nO", None), "B3/S23");
    assert_eq!(rule("x = 1, y = 1, rule = B2a/S:T9,7\no!", Some("B2/S")), "B2/S:T9,7");
    assert_eq!(rule("x = 1, y = 1, rule = B3/S:P9,7\no!", Some("B2/S:T5")), "B2/S:T5,5");
}

#[test]
fn a_position_counts_from_the_middle_of_a_named_area() {
    let board = board("#CXRLE Pos=-3,1 Gen=7\nx = 1, y = 1, rule = B3/S23:P6,4\no!", ANY);
    assert_eq!((board.size(), board.columns(), board.rows()), (8, 1..7, 2..6));
    assert!(board.live_cells().eq([(1, 5)]));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn rle_keeps_the_cells_the_area_and_the_rule(board in any_board(), rule in any_rule()) {
        let file = to_rle(&board, rule);
        prop_assert!(file.lines().all(|line| line.len() <= 70));
        prop_assert_eq!(read(file.as_bytes(), sized(board.size())), Ok((board, rule)));
    }

    #[test]
    fn every_format_gives_back_the_cells(original in any_board()) {
        let matrix = to_matrix(&original);
        prop_assert_eq!(&to_matrix(&board(&matrix, ANY)), &matrix);
        let plaintext = matrix.replace('0', ".").replace('1', "O");
        prop_assert_eq!(&to_matrix(&board(&plaintext, sized(original.size()))), &matrix);
        if original.population() > 0 {
            let cells = |line: fn((usize, usize)) -> String| original.live_cells().map(line).collect::<String>();
            let expected = shape(&matrix);
            prop_assert_eq!(&shape(format!("#Life 1.05\n{}", cells(|(x, y)| format!("#P {x} {y}\n*\n")))), &expected);
            prop_assert_eq!(&shape(format!("#Life 1.06\n{}", cells(|(x, y)| format!("{x} {y}\n")))), &expected);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_bytes_give_a_board_or_a_printable_refusal(
        start in prop::sample::select([&SAMPLES[..], &["", "#CXRLE Pos=1,2\nx=1,y=1,rule=b3s2:T9,9\no!"]].concat()),
        edits in prop::collection::vec(
            (any::<prop::sample::Index>(), prop_oneof![
                prop::collection::vec(any::<u8>(), 0..12),
                "[-0-9 \n,;:=/#$!.*boxyPRTé]{1,4}|-?2147483648|409[3-7]".prop_map(String::into_bytes),
            ]),
            1..5,
        ),
    ) {
        let mut file = start.as_bytes().to_vec();
        for (at, bytes) in edits {
            let at = at.index(file.len() + 1);
            file.splice(at..at, bytes);
        }
        match read(&file, ANY) {
            Ok((board, _)) => prop_assert!(board.live_cells().all(|(x, y)| board.is_habitable(x, y))),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}
