//! Run-length encoding, the format that patterns are shared in and that boards are saved in.

use super::pattern::{Pattern, REACH};
use super::text::{Line, Text, excerpt, is_space};
use super::{Cause, FileError, coordinates};
use crate::games::life::{Board, MAX_SIZE, Rule, RuleOnArea};

const LINE_CHARS: usize = 70;

/// The header's box is the whole living area, so every cell comes back in its place.
pub fn to_rle(board: &Board, rule: Rule) -> String {
    let area = board.area();
    let rule = RuleOnArea { rule, area: Some(area) };
    let mut text = format!("x = {}, y = {}, rule = {rule}\n", area.width, area.height);
    let mut line_start = text.len();
    let mut write = |count: usize, tag: char| {
        let run = match count {
            0 => return,
            1 => tag.to_string(),
            _ => format!("{count}{tag}"),
        };
        if text.len() + run.len() > line_start + LINE_CHARS {
            text.push('\n');
            line_start = text.len();
        }
        text.push_str(&run);
    };
    let (left, top) = (board.columns().start, board.rows().start);
    let (mut cells, mut column, mut row) = (board.live_cells().peekable(), left, top);
    while let Some((x, y)) = cells.next() {
        let length = 1 + (x + 1..).take_while(|&next| cells.next_if_eq(&(next, y)).is_some()).count();
        write(y - row, '$');
        write(x - if y == row { column } else { left }, 'b');
        write(length, 'o');
        (column, row) = (x + length, y);
    }
    write(1, '!');
    text + "\n"
}

/// RLE ends at its `!`, whatever follows. Also returns the line of any header that does.
pub(super) fn first_pattern(text: Text) -> (Text, Option<usize>) {
    let mut has_begun = false;
    let (first, rest) = text.split_after(|line| {
        has_begun = has_begun || is_header(line) || is_runs(line);
        let is_ended = || line.text.split('#').next().is_some_and(|runs| runs.contains('!'));
        has_begun && (line.text.starts_with('!') || (line.is_data() && is_ended()))
    });
    (first, header(rest).map(|header| header.number))
}

pub(super) fn read(text: Text) -> Result<Pattern, FileError> {
    let mut pen = Pen::default();
    let mut lines = text.lines().skip_while(|&line| !is_header(line) && !is_runs(line)).peekable();
    let header = lines.next_if(|&line| is_header(line));
    if let Some(header) = header {
        pen.pattern.frame = Some(frame(header)?).filter(|&frame| frame != (0, 0));
        pen.pattern.position = text.lines().take_while(|line| line.number < header.number).find_map(position);
    }
    let mut last = header;
    for line in header.map(|header| split_runs(header).1).into_iter().chain(lines) {
        if is_header(line) {
            return Err(line.fault(Cause::SecondPattern));
        } else if !pen.is_done && (line.is_data() || line.text.starts_with('!')) {
            pen.follow(line.text).map_err(|cause| line.fault(cause))?;
            last = Some(line);
        }
    }
    let has_every_row =
        pen.count.is_none() && pen.pattern.frame.is_none_or(|(_, height)| pen.y + 1 >= height);
    match last {
        Some(last) if !pen.is_done && !has_every_row => Err(last.fault(Cause::CutOff)),
        _ => Ok(pen.pattern),
    }
}

pub(super) fn header(text: Text<'_>) -> Option<Line<'_>> {
    text.lines().find(|&line| is_header(line))
}

pub(super) fn is_header(line: Line) -> bool {
    line.after("x").or(line.after("y")).is_some_and(|rest| rest.text.starts_with('='))
}

/// Whether this can be nothing but the start of RLE that has no header.
pub(super) fn is_runs(line: Line) -> bool {
    let fits = |c: char| c.is_ascii_digit() || is_space(c) || "bo$".contains(c.to_ascii_lowercase());
    let runs = line.text.split('!').next().unwrap_or_default();
    let is_marked =
        line.text.contains(['$', '!']) || runs.contains(['b', 'B']) && runs.contains(char::is_numeric);
    runs.contains(['o', 'O', '$']) && is_marked && runs.chars().all(fits)
}

pub(super) fn rule(header: Line<'_>) -> Option<Line<'_>> {
    let (fields, _) = split_runs(header);
    let start = fields.text.to_ascii_lowercase().find("rule")?;
    let text = fields.text[start + "rule".len()..].trim_matches(|c| is_space(c) || "=:,;".contains(c));
    (!text.is_empty()).then_some(Line { text, ..header })
}

/// A header and the runs after it, which pasting can bring onto the same line.
fn split_runs(header: Line<'_>) -> (Line<'_>, Line<'_>) {
    let start = header.text.find(['$', '!']).and_then(|mark| header.text[..mark].rfind(is_space));
    let (fields, runs) = header.text.split_at(start.unwrap_or(header.text.len()));
    (Line { text: fields, ..header }, Line { text: runs, ..header })
}

fn frame(header: Line) -> Result<(i32, i32), FileError> {
    let fields = split_runs(header).0.text.to_ascii_lowercase();
    let sides = fields.split("rule").next().unwrap_or_default();
    let mut words = sides.split(|c| is_space(c) || "=,;".contains(c)).filter(|word| !word.is_empty());
    let sides = match [(); 5].map(|()| words.next()) {
        [Some("x"), Some(x), Some("y"), Some(y), None] | [Some("y"), Some(y), Some("x"), Some(x), None] => {
            coordinates::number(x).zip(coordinates::number(y))
        }
        _ => None,
    };
    match sides {
        Some(frame @ (0..=REACH, 0..=REACH)) => Ok(frame),
        Some((width @ 0..i32::MAX, height @ 0..i32::MAX)) => {
            Err(header
                .fault(Cause::NeedsTooMuch { needs: width.max(height) as usize + 2, largest: MAX_SIZE }))
        }
        Some((0.., 0..)) => Err(header.fault(Cause::PastLargest)),
        _ => Err(header.fault(Cause::NotAHeader(header.excerpt()))),
    }
}

/// Reads `#CXRLE Pos=-2,-9`.
fn position(line: Line) -> Option<(i32, i32)> {
    let text = line.after("#CXRLE")?.after("Pos")?.after("=")?.text.split_whitespace().next()?;
    coordinates::pair(Line { text, ..line })
}

/// Draws runs. A count may be parted from its letter by the end of a line.
#[derive(Default)]
struct Pen {
    pattern: Pattern,
    x: i32,
    y: i32,
    count: Option<i32>,
    /// `B` and `O` are dead and alive in capitals, but further states beside `.` and `A`.
    has_states: bool,
    capital: Option<char>,
    is_done: bool,
}

impl Pen {
    fn follow(&mut self, runs: &str) -> Result<(), Cause> {
        for mark in runs.chars().filter(|&c| !is_space(c)).take_while(|&c| c != '#') {
            match mark.to_digit(10) {
                Some(digit) => self.count = Some(self.count.unwrap_or(0) * 10 + digit as i32),
                None if mark == '!' => {
                    self.is_done = true;
                    break;
                }
                None => self.draw(mark)?,
            }
            if self.x.max(self.y).max(self.count.unwrap_or(0)) > REACH {
                return Err(Cause::PastLargest);
            }
        }
        Ok(())
    }

    fn draw(&mut self, mark: char) -> Result<(), Cause> {
        let count = self.count.take().unwrap_or(1);
        match mark {
            _ if count == 0 => return Err(Cause::NotARun(excerpt(&format!("0{mark}")))),
            '$' => (self.x, self.y) = (0, self.y + count),
            'b' | 'B' | '.' => self.x += count,
            // Older collections mark live cells of interest with x, y and z.
            'o' | 'O' | 'A' | 'x' | 'y' | 'z' => {
                self.pattern.add(self.x, self.y, count)?;
                self.x += count;
            }
            'C'..='X' => return Err(Cause::MultiState(mark.to_string())),
            _ => return Err(Cause::NotARun(excerpt(&mark.to_string()))),
        }
        self.has_states |= matches!(mark, '.' | 'A');
        self.capital = self.capital.or(matches!(mark, 'B' | 'O').then_some(mark));
        self.capital
            .filter(|_| self.has_states)
            .map_or(Ok(()), |state| Err(Cause::MultiState(state.to_string())))
    }
}
