//! The replay format: a match's confirmed states, one per tick. Playing one needs no rules.
//!
//! ```text
//! file   = "ARCADEREPLAY" version:u16 length:u32 header-json block*
//! block  = frames:u16 length:u32 deflate(frame*)
//! frame  = length:u32 state  length:u32 bulk
//! ```
//!
//! Numbers are little-endian. A state is stored as its bytewise difference from the one before, which
//! for anything moving steadily is the same every tick. A bulk is stored when it changes. Each block
//! starts from nothing, so it is a keyframe, and damage costs no more than the rest of one block.

use std::io::{Read, Write};
use std::ops::Range;
use std::sync::Arc;

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::{Deserialize, Serialize};

use crate::codec::{MAX_SERVER_BYTES, Payload};
use crate::{Name, Options};

pub const MAX_FILE_BYTES: usize = 64 << 20;
const MAGIC: &[u8] = b"ARCADEREPLAY";
const VERSION: u16 = 1;
const BLOCK_FRAMES: usize = 300;
/// A block also ends at this size, so that compressing one never costs a frame.
const BLOCK_BYTES: usize = 64 << 10;
/// A month of play. Any more are left out, so that a file of tiny blocks cannot have a huge index.
const MAX_BLOCKS: usize = 1 << 19;
const MAX_BLOCK_BYTES: usize = BLOCK_BYTES + 2 * MAX_SERVER_BYTES + 8;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error("it is not an arcade replay")]
    NotAReplay,
    #[error("it is in replay format {0} and this arcade reads format {VERSION}; update arcade")]
    Newer(u16),
    #[error("it is cut off or damaged before its first frame")]
    Empty,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    pub game: String,
    pub layout: u16,
    pub options: Options,
    /// By seat; `None` for an empty one.
    pub names: Vec<Option<Name>>,
}

impl Header {
    /// Reads the start of a file, and returns what follows the header too.
    pub fn read(file: &[u8]) -> Result<(Self, &[u8]), ReplayError> {
        let mut rest = file.strip_prefix(MAGIC).ok_or(ReplayError::NotAReplay)?;
        match take(&mut rest).map(u16::from_le_bytes).ok_or(ReplayError::Empty)? {
            VERSION => {}
            version => return Err(ReplayError::Newer(version)),
        }
        let header = take_sized(&mut rest).and_then(|json| serde_json::from_slice(json).ok());
        Ok((header.ok_or(ReplayError::Empty)?, rest))
    }
}

/// Turns states into bytes to append to a file.
#[derive(Debug, Default)]
pub struct Recorder {
    ready: Vec<u8>,
    block: Vec<u8>,
    frames: usize,
    previous: Vec<u8>,
    bulk: Vec<u8>,
    bulk_is_new: bool,
}

impl Recorder {
    pub fn new(header: &Header) -> Self {
        let mut ready = [MAGIC, &VERSION.to_le_bytes()].concat();
        put_sized(&mut ready, &serde_json::to_vec(header).unwrap_or_default());
        Self { ready, ..Self::default() }
    }

    /// Sets the bulk for the frames that follow.
    pub fn set_bulk(&mut self, bulk: &Payload) {
        if let Payload::Binary(bulk) = bulk {
            self.bulk.clone_from(bulk);
            self.bulk_is_new = true;
        }
    }

    pub fn push(&mut self, state: Payload) {
        let Payload::Binary(state) = state else { return };
        put_sized(&mut self.block, &combine(&state, &self.previous, u8::wrapping_sub));
        put_sized(&mut self.block, if self.bulk_is_new { &self.bulk } else { &[] });
        (self.previous, self.bulk_is_new) = (state, false);
        self.frames += 1;
        if self.frames == BLOCK_FRAMES || self.block.len() >= BLOCK_BYTES {
            self.end_block();
        }
    }

    /// The bytes that are ready, if a block has ended since the last call.
    pub fn take(&mut self) -> Option<Vec<u8>> {
        (self.frames == 0 && !self.ready.is_empty()).then(|| std::mem::take(&mut self.ready))
    }

    pub fn finish(mut self) -> Vec<u8> {
        if self.frames > 0 {
            self.end_block();
        }
        self.ready
    }

    fn end_block(&mut self) {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
        let packed = encoder.write_all(&self.block).and_then(|()| encoder.finish()).unwrap_or_default();
        self.ready.extend((self.frames as u16).to_le_bytes());
        put_sized(&mut self.ready, &packed);
        self.block.clear();
        self.previous.clear();
        (self.frames, self.bulk_is_new) = (0, true);
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub state: Payload,
    pub bulk: Option<Arc<Payload>>,
}

/// A replay file in memory. Only the block being watched is unpacked.
#[derive(Clone, Debug)]
pub struct Replay {
    header: Header,
    body: Vec<u8>,
    blocks: Vec<Block>,
    open: Option<(usize, Vec<Frame>)>,
}

#[derive(Clone, Debug)]
struct Block {
    frames: Range<usize>,
    bytes: Range<usize>,
}

impl Replay {
    /// A file that is cut off gives the frames up to the cut.
    pub fn read(file: &[u8]) -> Result<Self, ReplayError> {
        let (header, body) = Header::read(file)?;
        let (mut rest, mut blocks, mut first) = (body, Vec::new(), 0);
        while let (Some(count), Some(length)) = (take(&mut rest), take(&mut rest)) {
            let start = body.len() - rest.len();
            let (packed, count) = match rest.split_off(..u32::from_le_bytes(length) as usize) {
                Some(packed) => (packed, usize::from(u16::from_le_bytes(count)).min(BLOCK_FRAMES)),
                None => (rest, unpack(std::mem::take(&mut rest)).len()),
            };
            // No recorder writes an empty block.
            if count > 0 && !packed.is_empty() && blocks.len() < MAX_BLOCKS {
                blocks.push(Block { frames: first..first + count, bytes: start..start + packed.len() });
                first += count;
            }
        }
        if first == 0 {
            return Err(ReplayError::Empty);
        }
        Ok(Self { header, body: body.to_vec(), blocks, open: None })
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    /// At least one.
    pub fn frames(&self) -> usize {
        self.blocks.last().map_or(0, |block| block.frames.end)
    }

    /// `None` past the end, and where the file is damaged.
    pub fn frame(&mut self, index: usize) -> Option<&Frame> {
        let at = self.blocks.partition_point(|block| block.frames.end <= index);
        let block = self.blocks.get(at)?;
        self.open.take_if(|(open, _)| *open != at);
        let (_, frames) = self.open.get_or_insert_with(|| (at, unpack(&self.body[block.bytes.clone()])));
        frames.get(index - block.frames.start)
    }
}

fn unpack(packed: &[u8]) -> Vec<Frame> {
    let mut block = Vec::new();
    // An error is a cut or damage. What came before it is in `block` and is still good.
    let _ = DeflateDecoder::new(packed).take(MAX_BLOCK_BYTES as u64).read_to_end(&mut block);
    let (mut rest, mut state, mut bulk) = (block.as_slice(), Vec::new(), None);
    let next_frame = || {
        state = combine(take_sized(&mut rest)?, &state, u8::wrapping_add);
        if let new @ [_, ..] = take_sized(&mut rest)? {
            bulk = Some(Arc::new(Payload::Binary(new.to_vec())));
        }
        Some(Frame { state: Payload::Binary(state.clone()), bulk: bulk.clone() })
    };
    std::iter::from_fn(next_frame).take(BLOCK_FRAMES).collect()
}

fn combine(bytes: &[u8], previous: &[u8], operation: fn(u8, u8) -> u8) -> Vec<u8> {
    let padded = previous.iter().chain(std::iter::repeat(&0));
    bytes.iter().zip(padded).map(|(&byte, &before)| operation(byte, before)).collect()
}

fn put_sized(out: &mut Vec<u8>, bytes: &[u8]) {
    out.extend((bytes.len() as u32).to_le_bytes());
    out.extend(bytes);
}

fn take<const N: usize>(rest: &mut &[u8]) -> Option<[u8; N]> {
    rest.split_off(..N)?.try_into().ok()
}

fn take_sized<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(take(rest)?);
    rest.split_off(..length as usize)
}
