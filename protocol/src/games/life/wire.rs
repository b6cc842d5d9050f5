//! How a colony travels: compressed in bincode, and as rows that can be read in JSON.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::colony::HISTORY;
use super::{Area, Board, Colony, Owner, ROOM_SIZES};

/// By code: dead, wild, then the seats.
const SYMBOLS: &[u8; Owner::CODES] = b".o012345";

#[derive(Serialize, Deserialize)]
struct Wire<Rows> {
    size: usize,
    area: Area,
    #[serde(default)]
    generation: u32,
    #[serde(default)]
    history: Vec<u16>,
    rows: Rows,
}

impl Serialize for Colony {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            Wire::of(self, spell(&self.codes, self.board.size())).serialize(serializer)
        } else {
            Wire::of(self, compress(&self.codes)).serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Colony {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let colony = if deserializer.is_human_readable() {
            Wire::<Vec<String>>::deserialize(deserializer)?.open(|rows, size| unspell(rows, size))
        } else {
            Wire::<Vec<u8>>::deserialize(deserializer)?.open(|bytes, size| inflate(bytes, size * size))
        };
        colony.map_err(D::Error::custom)
    }
}

impl<Rows> Wire<Rows> {
    fn of(colony: &Colony, rows: Rows) -> Self {
        let Colony { board, generation, history, .. } = colony;
        Self {
            size: board.size(),
            area: board.area(),
            generation: *generation,
            history: history.clone(),
            rows,
        }
    }

    fn open(self, codes: impl Fn(&Rows, usize) -> Option<Vec<u8>>) -> Result<Colony, &'static str> {
        let Self { size, area, generation, history, rows } = self;
        if !ROOM_SIZES.contains(&size) {
            return Err("a board in a room has a size from 4 to 128");
        } else if area.board_size() > size || area.width.min(area.height) == 0 {
            return Err("the living area does not fit the board");
        } else if history.len() > HISTORY {
            return Err("the history is too long");
        }
        let codes = codes(&rows, size).ok_or("the rows are not a board of that size")?;
        let mut board = Board::new(size, area);
        for (x, y) in
            (0..codes.len()).filter(|&index| codes[index] != 0).map(|index| (index % size, index / size))
        {
            if !board.is_habitable(x, y) {
                return Err("a cell is alive outside the living area");
            }
            board.set(x, y, true);
        }
        Ok(Colony { board, codes, generation, history })
    }
}

fn spell(codes: &[u8], size: usize) -> Vec<String> {
    codes
        .chunks(size)
        .map(|row| row.iter().map(|&code| char::from(SYMBOLS[usize::from(code)])).collect())
        .collect()
}

fn unspell(rows: &[String], size: usize) -> Option<Vec<u8>> {
    let is_square = rows.len() == size && rows.iter().all(|row| row.len() == size);
    let code = |symbol| SYMBOLS.iter().position(|&known| known == symbol).map(|code| code as u8);
    is_square.then(|| rows.iter().flat_map(|row| row.bytes()).map(code).collect())?
}

/// A bit for each cell, then half a byte for each live one. Apart, and each with its own Huffman
/// table, the two come close to their entropy.
fn compress(codes: &[u8]) -> Vec<u8> {
    let pack = |values: &[u8], bits: usize| -> Vec<u8> {
        values
            .chunks(8 / bits)
            .map(|group| group.iter().rfold(0, |byte, value| byte << bits | value))
            .collect()
    };
    let alive: Vec<_> = codes.iter().map(|&code| u8::from(code != 0)).collect();
    let owners: Vec<_> = codes.iter().copied().filter(|&code| code != 0).collect();
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
    let written = [pack(&alive, 1), pack(&owners, 4)]
        .iter()
        .try_for_each(|part| encoder.write_all(part).and_then(|()| encoder.flush()));
    written.and_then(|()| encoder.finish()).unwrap_or_default()
}

/// Reads no more than a full board needs, whatever the bytes would expand to.
fn inflate(compressed: &[u8], cells: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    DeflateDecoder::new(compressed).take(cells as u64).read_to_end(&mut bytes).ok()?;
    let (alive, owners) = bytes.split_at_checked(cells.div_ceil(8))?;
    let mut owners = owners.iter().flat_map(|byte| [byte & 15, byte >> 4]);
    let code = |index: usize| match alive[index / 8] >> (index % 8) & 1 {
        0 => Some(0),
        _ => owners.next().filter(|&code| (1..Owner::CODES).contains(&code.into())),
    };
    (0..cells).map(code).collect()
}
