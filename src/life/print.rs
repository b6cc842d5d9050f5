//! A board on stdout.

use std::io::{self, BufWriter, Write};

use arcade_protocol::games::life::{Area, Board, Rule, RuleOnArea, file};

pub(super) fn rows(board: &Board, _rule: Rule, _turns: u64) -> io::Result<()> {
    io::stdout().write_all(file::to_matrix(board).as_bytes())
}

/// Written as it goes, since a board may have millions of cells.
pub(super) fn json(board: &Board, rule: Rule, turns: u64) -> io::Result<()> {
    let (size, population) = (board.size(), board.population());
    let rule = RuleOnArea { rule, area: Some(board.area()).filter(|&area| area != Area::inside(size)) };
    let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    write!(out, r#"{{"size":{size},"rule":"{rule}","turns":{turns},"population":{population},"cells":["#)?;
    for (index, (column, row)) in board.live_cells().enumerate() {
        write!(out, "{}[{row},{column}]", if index == 0 { "" } else { "," })?;
    }
    writeln!(out, "]}}")?;
    out.flush()
}
