//! The user's own colours and pictures for the background, the paddles and the ball.

use std::hash::BuildHasher;
use std::io::Cursor;
use std::sync::{Arc, Mutex, PoisonError};

use image::imageops::{FilterType, resize, thumbnail};
use image::{ImageError, ImageReader, Limits, RgbaImage};
use rustc_hash::FxBuildHasher;

use crate::color::Rgb;
use crate::storage::OPENS_FILES;

const MAX_SIDE: u32 = 4096;
/// More would slow every resize, for detail that is not seen behind a game.
const KEPT_SIDE: u32 = 1024;

#[derive(Default)]
pub(crate) struct Skins {
    pub(crate) background: Option<Skin>,
    pub(crate) paddle: Option<Skin>,
    pub(crate) ball: Option<Skin>,
}

pub(crate) enum Skin {
    Color(Rgb),
    Photo(Arc<Photo>),
}

/// Its colours have the alpha multiplied in, so that transparent pixels do not tint their neighbours.
#[derive(Debug)]
pub(crate) struct Photo {
    pixels: RgbaImage,
    /// A hash of them.
    pub(crate) fingerprint: u64,
    last_scaled: Mutex<Arc<RgbaImage>>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum PhotoError {
    Damaged,
    TooLarge { side: u32 },
}

impl Photo {
    pub(crate) const MAX_FILE_BYTES: u64 = 64 << 20;

    /// Reads a PNG or a BMP. Pixels of the `transparent` colour count as holes.
    pub(crate) fn decode(file: &[u8], transparent: Option<Rgb>) -> Result<Self, PhotoError> {
        if !OPENS_FILES {
            return Err(PhotoError::Damaged);
        }
        let mut reader =
            ImageReader::new(Cursor::new(file)).with_guessed_format().map_err(|_| PhotoError::Damaged)?;
        let mut limits = Limits::default();
        (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
        reader.limits(limits);
        let mut pixels = match reader.decode() {
            Ok(image) if image.width() > 0 && image.height() > 0 => image.into_rgba8(),
            Err(ImageError::Limits(_)) => return Err(PhotoError::TooLarge { side: MAX_SIDE }),
            _ => return Err(PhotoError::Damaged),
        };
        for pixel in pixels.pixels_mut() {
            let [r, g, b, alpha] = pixel.0;
            let alpha = if Some(Rgb(r, g, b)) == transparent { 0 } else { alpha };
            pixel.0 = [r, g, b, 255].map(|level| (u16::from(level) * u16::from(alpha) / 255) as u8);
        }
        let pixels = thumbnail(&pixels, pixels.width().min(KEPT_SIDE), pixels.height().min(KEPT_SIDE));
        let fingerprint = FxBuildHasher.hash_one((pixels.width(), pixels.as_raw()));
        Ok(Self { pixels, fingerprint, last_scaled: Mutex::default() })
    }

    pub(crate) fn scaled(&self, width: u32, height: u32) -> Arc<RgbaImage> {
        let mut last = self.last_scaled.lock().unwrap_or_else(PoisonError::into_inner);
        if last.dimensions() != (width, height) {
            *last = Arc::new(resize(&self.pixels, width, height, FilterType::Triangle));
        }
        last.clone()
    }
}

#[cfg(test)]
mod tests {
    use image::{ImageFormat, Rgba};

    use super::*;

    fn encoded(image: &RgbaImage, format: ImageFormat) -> Vec<u8> {
        let mut file = Cursor::new(Vec::new());
        image.write_to(&mut file, format).unwrap();
        file.into_inner()
    }

    #[test]
    fn alpha_and_the_key_colour_are_both_transparent() {
        let image = RgbaImage::from_fn(3, 1, |x, _| {
            Rgba([[9, 9, 9, 255], [255, 0, 255, 255], [9, 9, 9, 0]][x as usize])
        });
        for format in [ImageFormat::Png, ImageFormat::Bmp] {
            let picture = Photo::decode(&encoded(&image, format), Rgb::parse("magenta")).unwrap();
            assert_eq!(
                picture.scaled(3, 1).pixels().map(|pixel| pixel.0[3]).collect::<Vec<_>>(),
                [255, 0, 0]
            );
        }
    }

    #[test]
    fn a_damaged_or_huge_picture_is_refused() {
        let huge = encoded(&RgbaImage::new(MAX_SIDE + 1, 1), ImageFormat::Png);
        assert_eq!(Photo::decode(&huge, None).err(), Some(PhotoError::TooLarge { side: MAX_SIDE }));
        assert_eq!(Photo::decode(&huge[..20], None).err(), Some(PhotoError::Damaged));
    }
}
