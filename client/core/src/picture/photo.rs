//! The user's own colours and pictures for the background, the paddles and the ball.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, PoisonError};

use image::imageops::{FilterType, resize, thumbnail};
use image::{Rgba, RgbaImage};
use rustc_hash::FxBuildHasher;

use crate::color::Rgb;
use crate::storage::{Bitmap, PictureError};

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

impl Photo {
    /// Pixels of the `transparent` colour count as holes.
    pub(crate) fn new(bitmap: Bitmap, transparent: Option<Rgb>) -> Result<Self, PictureError> {
        let Bitmap { width, height, rgba } = bitmap;
        if width.max(height) > Bitmap::MAX_SIDE {
            return Err(PictureError::TooLarge);
        }
        let pixels = RgbaImage::from_raw(width, height, rgba).filter(|_| width > 0 && height > 0);
        let mut pixels = pixels.ok_or(PictureError::Damaged)?;
        for pixel in pixels.pixels_mut() {
            let [r, g, b, alpha] = pixel.0;
            let alpha = if Some(Rgb(r, g, b)) == transparent { 0 } else { alpha };
            pixel.0 = [r, g, b, 255].map(|level| (u16::from(level) * u16::from(alpha) / 255) as u8);
        }
        let pixels = thumbnail(&pixels, pixels.width().min(KEPT_SIDE), pixels.height().min(KEPT_SIDE));
        let fingerprint = FxBuildHasher.hash_one((pixels.width(), pixels.as_raw()));
        Ok(Self { pixels, fingerprint, last_scaled: Mutex::default() })
    }

    pub(crate) fn to_bitmap(&self) -> Bitmap {
        let straighten = |&Rgba([r, g, b, alpha]): &Rgba<u8>| {
            let level = |level| (u16::from(level) * 255).div_ceil(alpha.max(1).into()).min(255) as u8;
            [level(r), level(g), level(b), alpha]
        };
        let (width, height) = self.pixels.dimensions();
        Bitmap { width, height, rgba: self.pixels.pixels().flat_map(straighten).collect() }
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
    use std::io::Cursor;

    use image::ImageFormat;

    use super::*;
    use crate::storage::{Memory, Storage};

    fn open(file: &[u8], transparent: Option<Rgb>) -> Result<Photo, PictureError> {
        let storage = Memory::default();
        storage.put("p", file);
        Photo::new(storage.read_picture("p".as_ref())?, transparent)
    }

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
            let picture = open(&encoded(&image, format), Rgb::parse("magenta")).unwrap();
            assert_eq!(
                picture.scaled(3, 1).pixels().map(|pixel| pixel.0[3]).collect::<Vec<_>>(),
                [255, 0, 0]
            );
        }
    }

    #[test]
    fn a_damaged_or_huge_picture_is_refused() {
        let huge = encoded(&RgbaImage::new(Bitmap::MAX_SIDE + 1, 1), ImageFormat::Png);
        assert!(matches!(open(&huge, None), Err(PictureError::TooLarge)));
        assert!(matches!(open(&huge[..20], None), Err(PictureError::Damaged)));
    }

    #[test]
    fn a_driver_s_own_pixels_are_checked_too() {
        let photo = |width, height, bytes| Photo::new(Bitmap { width, height, rgba: vec![0; bytes] }, None);
        assert!(matches!(photo(4097, 1, 4 * 4097), Err(PictureError::TooLarge)));
        assert!(matches!(
            [photo(0, 1, 0), photo(2, 2, 15)],
            [Err(PictureError::Damaged), Err(PictureError::Damaged)]
        ));
    }

    #[test]
    fn a_driver_gets_the_pixels_back_with_their_alpha_apart() {
        let bitmap = Bitmap { width: 3, height: 1, rgba: vec![9, 80, 200, 255, 255, 100, 0, 51, 0, 0, 0, 0] };
        assert_eq!(Photo::new(bitmap.clone(), None).unwrap().to_bitmap(), bitmap);
    }
}
