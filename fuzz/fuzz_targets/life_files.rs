//! Life's pattern files, rules and densities. Whatever is read must save and read back the same.
#![no_main]

use arcade_protocol::games::life::file::{self, Wanted};
use arcade_protocol::games::life::{Density, Rule, RuleOnArea};

const ANY: Wanted = Wanted { size: None, rule: None, largest: 256 };

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for size in [None, Some(24)] {
        if let Ok((board, rule)) = file::read(input, Wanted { size, ..ANY }) {
            let saved = file::to_rle(&board, rule);
            let same_size = Wanted { size: Some(board.size()), ..ANY };
            assert_eq!(file::read(saved.as_bytes(), same_size), Ok((board, rule)), "{saved}");
        }
    }
    let Ok(text) = str::from_utf8(input) else { return };
    if let Ok(rule) = text.parse::<Rule>() {
        assert_eq!(String::from(rule).parse().ok(), Some(rule));
    }
    if let Ok(density) = text.parse::<Density>() {
        assert_eq!(String::from(density).parse().ok(), Some(density));
    }
    if let Ok(rule) = text.parse::<RuleOnArea>() {
        let _ = file::read(b".O.\n..O\nOOO\n", Wanted { rule: Some(rule), ..ANY });
    }
});
