//! Pictures in a terminal, by the kitty graphics protocol.
//!
//! kitty writes every image to disk, so whole frames are out of the question. Each shape is sent once, as an image of
//! its own, and from then on a frame says only which have moved.

use std::fmt::Write as _;
use std::hash::{Hash, Hasher};
use std::io::Write as _;

use data_encoding::BASE64;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use ratatui::layout::Size;
use rustc_hash::{FxHashMap, FxHasher};
use tiny_skia::Pixmap;

use super::tracing::Drawing;
use super::{Inset, pixmap};
use crate::picture::{Point, point};
use crate::ui::paint::scanline::round;

/// Whether it takes an image of one pixel, and how large its cells are.
pub const ASK_ABOUT_PIXELS: &str = "\x1b_Gi=1,a=q,t=d,f=24,s=1,v=1;AAAA\x1b\\\x1b[16t";
/// What is on the screen, and then what is not, where a terminal knows of ranges.
pub const ERASE_PIXELS: &str = "\x1b_Ga=d,d=A,q=2\x1b\\\x1b_Ga=d,d=R,x=1,y=9999,q=2\x1b\\";
/// Output with this in it must be followed by `ERASE_PIXELS` before the screen is given back.
pub const SENDS_PIXELS: &str = "\x1b_Ga=t";

/// From here up to half of it, images lie under every cell that has a background of its own.
const LOWEST_LAYER: i32 = i32::MIN + 1;
const CHUNK_BYTES: usize = 4096;
/// Well within the 320 MB that kitty keeps for a screen.
const MOST_BYTES: usize = 96 << 20;
const MOST_IMAGES: usize = 1500;

/// What the terminal has been sent.
#[derive(Default)]
pub(crate) struct Placements {
    /// By what they look like.
    images: FxHashMap<u64, Image>,
    /// With the id of each.
    shown: FxHashMap<Placement, u32>,
    /// Konsole frees an image only when another takes its id.
    spare_ids: Vec<u32>,
    last_placement: u32,
    frame: u64,
}

#[derive(Clone, Copy)]
struct Image {
    id: u32,
    /// Left, top, right and bottom, from its drawing's origin.
    edges: [i32; 4],
    last_shown: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Placement {
    image: u32,
    /// Left, top, right and bottom, on the screen.
    edges: [i32; 4],
    /// Where in the image they start, if it is cut.
    cut: Option<[i32; 2]>,
    layer: i32,
}

impl Placements {
    /// Takes every image away, and out of the terminal's memory.
    pub(crate) fn erase(&mut self, out: &mut String) {
        if !std::mem::take(self).images.is_empty() {
            *out += ERASE_PIXELS;
        }
    }

    /// It leaves the cursor anywhere.
    pub(crate) fn show(&mut self, insets: &[Inset], cell: Size, out: &mut String) {
        self.frame += 1;
        let mut wanted = Vec::with_capacity(self.shown.len());
        for inset in insets {
            let window = inset.edges(cell).map(|edge| edge as i32);
            for drawing in inset.drawings(cell) {
                let placement =
                    self.image_of(&drawing, window, out).and_then(|image| image.at(drawing.origin, window));
                wanted.extend(placement.map(|placement| placement.over(&wanted)));
            }
        }
        self.replace(wanted, cell, out);
        self.evict(out);
    }

    /// `None` if there is nothing to see, or if it is so large, by itself or beside the `window`, that it cannot be real.
    fn image_of(&mut self, drawing: &Drawing, window: [i32; 4], out: &mut String) -> Option<Image> {
        let look = fingerprint(drawing);
        if let Some(image) = self.images.get_mut(&look) {
            image.last_shown = self.frame;
            return Some(*image);
        }
        let edges @ [left, top, right, bottom] = edges_of(drawing);
        let fits = |length: i32, room: i32| u32::try_from(length).ok().filter(|_| length <= 2 * room);
        let (width, height) =
            (fits(right - left, window[2] - window[0])?, fits(bottom - top, window[3] - window[1])?);
        let is_affordable = 4 * u64::from(width) * u64::from(height) <= MOST_BYTES as u64;
        let mut pixels = is_affordable.then(|| Pixmap::new(width, height))??;
        pixmap::paint(drawing, point(-left as f32, -top as f32), true, &mut pixels);
        let id = self.spare_ids.pop().unwrap_or(self.images.len() as u32 + 1);
        upload(id, pixels, out)?;
        Some(*self.images.entry(look).or_insert(Image { id, edges, last_shown: self.frame }))
    }

    /// A placement that has gone is moved to where its image is wanted next, which saves deleting it.
    fn replace(&mut self, wanted: Vec<Placement>, cell: Size, out: &mut String) {
        let (mut gone, mut new) = (std::mem::take(&mut self.shown), Vec::new());
        self.shown.reserve(wanted.len());
        for placement in wanted {
            match gone.remove(&placement) {
                Some(id) => _ = self.shown.insert(placement, id),
                None => new.push(placement),
            }
        }
        let mut gone: Vec<_> = gone.into_iter().map(|(placement, id)| (placement.image, id)).collect();
        for placement in new {
            let moved =
                gone.iter().position(|&(image, _)| image == placement.image).map(|at| gone.swap_remove(at).1);
            // Konsole reads an id as a signed number.
            self.last_placement = self.last_placement % i32::MAX as u32 + u32::from(moved.is_none());
            let id = moved.unwrap_or(self.last_placement);
            placement.write(id, cell, out);
            self.shown.insert(placement, id);
        }
        gone.into_iter().for_each(|(image, id)| _ = write!(out, "\x1b_Ga=d,d=i,i={image},p={id},q=2\x1b\\"));
    }

    /// Those that have not been shown for the longest go first.
    fn evict(&mut self, out: &mut String) {
        let mut bytes: usize = self.images.values().map(Image::bytes).sum();
        while bytes > MOST_BYTES || self.images.len() > MOST_IMAGES {
            let unused = self.images.iter().filter(|(_, image)| image.last_shown < self.frame);
            let Some((&look, &image)) = unused.min_by_key(|(_, image)| image.last_shown) else { return };
            _ = write!(out, "\x1b_Ga=d,d=I,i={},q=2\x1b\\", image.id);
            self.images.remove(&look);
            self.spare_ids.push(image.id);
            bytes -= image.bytes();
        }
    }
}

impl Image {
    /// As much of it as is inside `window`.
    fn at(self, origin: Point, window: [i32; 4]) -> Option<Placement> {
        let whole: [i32; 4] =
            std::array::from_fn(|side| self.edges[side] + round([origin.x, origin.y][side % 2]));
        let edges = std::array::from_fn(|side| whole[side].clamp(window[side % 2], window[side % 2 + 2]));
        let cut = (edges != whole).then(|| [edges[0] - whole[0], edges[1] - whole[1]]);
        (edges[0] < edges[2] && edges[1] < edges[3]).then_some(Placement {
            image: self.id,
            edges,
            cut,
            layer: 0,
        })
    }

    fn bytes(&self) -> usize {
        4 * (self.edges[2] - self.edges[0]) as usize * (self.edges[3] - self.edges[1]) as usize
    }
}

impl Placement {
    /// Just above those that it overlaps. Its place in the list would change whenever anything came or went.
    fn over(self, earlier: &[Self]) -> Self {
        let [left, top, right, bottom] = self.edges;
        let overlaps = |[l, t, r, b]: [i32; 4]| (l < right) & (left < r) & (t < bottom) & (top < b);
        let layers = earlier.iter().map(|other| i32::from(overlaps(other.edges)) * (other.layer + 1));
        Self { layer: layers.max().unwrap_or(0), ..self }
    }

    fn write(self, id: u32, cell: Size, out: &mut String) {
        let ([left, top, right, bottom], width, height) =
            (self.edges, i32::from(cell.width), i32::from(cell.height));
        let (row, column, x, y) = (top / height + 1, left / width + 1, left % width, top % height);
        let (image, z) = (self.image, LOWEST_LAYER + self.layer);
        _ = write!(out, "\x1b[{row};{column}H\x1b_Ga=p,i={image},p={id},X={x},Y={y},z={z},C=1,q=2");
        if let Some([x, y]) = self.cut {
            _ = write!(out, ",x={x},y={y},w={},h={}", right - left, bottom - top);
        }
        *out += "\x1b\\";
    }
}

/// The same for drawings that agree to a quarter of a pixel.
fn fingerprint(drawing: &Drawing) -> u64 {
    let (mut hasher, quarters) = (FxHasher::default(), |at: &Point| (round(4.0 * at.x), round(4.0 * at.y)));
    for path in &drawing.paths {
        (path.color, path.opacity.to_bits(), path.width.to_bits()).hash(&mut hasher);
        path.points.iter().for_each(|at| quarters(at).hash(&mut hasher));
    }
    drawing.photo.iter().for_each(|(photo, size)| (photo.fingerprint, quarters(size)).hash(&mut hasher));
    hasher.finish()
}

fn edges_of(drawing: &Drawing) -> [i32; 4] {
    let reached = drawing.paths.iter().flat_map(|path| {
        let reach = Point::all(path.width / 2.0);
        path.points.iter().flat_map(move |&at| [at - reach, at + reach])
    });
    let (least, most) =
        Point::bounds(reached.chain(drawing.photo.iter().flat_map(|(_, size)| [Point::ZERO, *size])));
    [least.x - 0.45, least.y - 0.45, most.x + 0.45, most.y + 0.45].map(round)
}

/// In band, as Konsole takes nothing else.
fn upload(id: u32, pixels: Pixmap, out: &mut String) -> Option<()> {
    let mut keys = format!("a=t,i={id},f=32,o=z,s={},v={},", pixels.width(), pixels.height());
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(&pixels.take_demultiplied()).ok()?;
    let packed = packer.finish().ok()?;
    let mut chunks = packed.chunks(CHUNK_BYTES / 4 * 3).peekable();
    while let Some(chunk) = chunks.next() {
        _ = write!(out, "\x1b_G{}q=2,m={};", std::mem::take(&mut keys), u8::from(chunks.peek().is_some()));
        BASE64.encode_append(chunk, out);
        *out += "\x1b\\";
    }
    Some(())
}

#[cfg(test)]
mod tests;
