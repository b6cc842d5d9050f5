//! `arcade life`: a board from a file or from dice, run with no server and no screen.

mod print;
mod terminal;

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use arcade_protocol::games::life::file::{self, Cause, MAX_FILE_BYTES, Wanted};
use arcade_protocol::games::life::{Area, Board, Density, MAX_SIZE, MIN_SIZE, Rule, RuleOnArea};
use arcade_protocol::{Dice, printable};

use self::terminal::Progress;

pub(crate) const EXAMPLES: &str = "\
Examples:
  arcade life --seed 7 --turns 10 --show each
  arcade life gun.rle --size 200 --turns 1000 --out later.rle
  arcade life --rule B36/S23 --density 0.3 --turns 50 --json";

/// A random board of this size fits a terminal of 24 rows.
const DEFAULT_SIZE: usize = 20;
/// The work between looks at the clock: a few milliseconds.
const BATCH_CELLS: usize = 1 << 25;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A matrix of 0 and 1, RLE, plaintext, Life 1.05 or Life 1.06; - for stdin [default: a random board]
    file: Option<PathBuf>,
    /// The board's side, counting its dead outer ring: 4 to 4096 [default: enough for FILE, or 20]
    #[arg(long, value_name = "N", value_parser = size, allow_negative_numbers = true)]
    size: Option<usize>,
    /// The chance that a cell of a random board is alive: 0 to 1
    #[arg(long, value_name = "P", default_value_t, conflicts_with = "file", allow_negative_numbers = true)]
    density: Density,
    /// Makes the random board the same each time
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// a,b,c (born with a neighbours, survives with b to c) or B3/S23 [default: FILE's own, or 3,2,3]
    #[arg(long, allow_hyphen_values = true)]
    rule: Option<RuleOnArea>,
    /// The number of generations to play
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = turns, allow_negative_numbers = true)]
    turns: u64,
    /// Which boards to print
    #[arg(long, value_enum, default_value_t = Show::Last, ignore_case = true)]
    show: Show,
    /// Save the last board as RLE
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print a board as an object with size, rule, turns, population and cells
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Show {
    /// The start and every turn; on a terminal, a key press apart
    Each,
    /// Only the board after the last turn
    Last,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let (mut board, rule) = match &args.file {
        Some(path) => load(path, &args)?,
        None => random(&args)?,
    };
    // Opened first, so that a wrong path does not cost a long run.
    let out = args.out.as_deref().map(Out::open).transpose()?;
    let mut played = 0;
    match play(&mut board, rule, &mut played, &args) {
        // The reader has seen enough, but the file is still owed the last board.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe && out.is_some() => {
            advance(&mut board, rule, args.turns - played);
        }
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
        result => result.context("cannot print the board")?,
    }
    out.map_or(Ok(()), |out| out.save(&file::to_rle(&board, rule)))
}

fn play(board: &mut Board, rule: Rule, played: &mut u64, args: &Args) -> io::Result<()> {
    let show = if args.json { print::json } else { print::rows };
    if args.show == Show::Last {
        advance(board, rule, args.turns);
        *played = args.turns;
        return show(board, rule, *played);
    }
    let waits = terminal::is_attended();
    let mut progress = Progress::new(args.turns, !io::stdout().is_terminal());
    show(board, rule, 0)?;
    while *played < args.turns && (!waits || terminal::wants_next(*played, args.turns)?) {
        board.run(rule, 1);
        *played += 1;
        progress.report(*played);
        if !args.json {
            writeln!(io::stdout())?;
        }
        show(board, rule, *played)?;
    }
    Ok(())
}

fn advance(board: &mut Board, rule: Rule, turns: u64) {
    let batch = BATCH_CELLS / (board.size() * board.size().next_multiple_of(256));
    let mut progress = Progress::new(turns, true);
    for played in (0..turns).step_by(batch) {
        progress.report(played);
        board.run(rule, (turns - played).min(batch as u64));
    }
}

fn random(args: &Args) -> anyhow::Result<(Board, Rule)> {
    let RuleOnArea { rule, area } = args.rule.unwrap_or(RuleOnArea { rule: Rule::CONWAY, area: None });
    let size = args.size.or(area.map(Area::board_size)).unwrap_or(DEFAULT_SIZE);
    let area = area.unwrap_or(Area::inside(size));
    if area.board_size() > size {
        bail!("the rule's grid needs a board of size {}, and the size is {size}", area.board_size());
    }
    let seed = args.seed.map_or_else(getrandom::u64, Ok);
    let seed = seed.map_err(|error| anyhow!("cannot get random numbers ({error}); give --seed"))?;
    Ok((Board::random(size, area, args.density, &mut Dice::new(seed.into())), rule))
}

fn load(path: &Path, args: &Args) -> anyhow::Result<(Board, Rule)> {
    let is_stdin = path == "-";
    let name = if is_stdin { "stdin".to_owned() } else { shown(path) };
    let bytes = if is_stdin { read_bounded(io::stdin()) } else { read_file(path) };
    let bytes = bytes.map_err(|error| anyhow!("cannot read {name}: {error}"))?;
    let wanted = Wanted { size: args.size, rule: args.rule, largest: MAX_SIZE };
    let (board, rule, second) =
        file::read_first(&bytes, wanted).map_err(|error| anyhow!("{name}: {error}"))?;
    if let Some(line) = second {
        let _ = writeln!(
            io::stderr(),
            "arcade: {name}: line {line}: a second pattern starts here, and was left out"
        );
    }
    Ok((board, rule))
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_FILE_BYTES as u64 {
        return Err(io::Error::other(Cause::TooLarge));
    }
    read_bounded(file)
}

/// Stops one byte over the limit, since a pipe or a device does not tell its length.
fn read_bounded(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A file that is known to be writable, and keeps what it holds until there is a board to save.
struct Out<'a>(&'a Path);

impl<'a> Out<'a> {
    fn open(path: &'a Path) -> anyhow::Result<Self> {
        let out = Self(path);
        File::options().append(true).create(true).open(path).map_err(|error| out.fault(error))?;
        Ok(out)
    }

    fn save(&self, text: &str) -> anyhow::Result<()> {
        std::fs::write(self.0, text).map_err(|error| self.fault(error))
    }

    fn fault(&self, error: io::Error) -> anyhow::Error {
        anyhow!("cannot write {}: {error}", shown(self.0))
    }
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

fn size(text: &str) -> Result<usize, String> {
    let size = text.trim().parse().ok().filter(|size| (MIN_SIZE..=MAX_SIZE).contains(size));
    size.ok_or_else(|| format!("a size is a whole number from {MIN_SIZE} to {MAX_SIZE}"))
}

fn turns(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("turns are a whole number from 0 to {}", u64::MAX))
}
