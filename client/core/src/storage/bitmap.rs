//! A picture as plain pixels, which is how one passes between a driver and the core.

use std::io::{self, Cursor};

use image::{ImageError, ImageReader, Limits};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap {
    pub width: u32,
    pub height: u32,
    /// Four bytes to a pixel, row by row from the top. The alpha is not multiplied in.
    pub rgba: Vec<u8>,
}

#[derive(Debug)]
pub enum PictureError {
    Unreadable(io::Error),
    Damaged,
    /// A side is over `Bitmap::MAX_SIDE`.
    TooLarge,
}

impl Bitmap {
    pub const MAX_SIDE: u32 = 4096;
    pub const MAX_FILE_BYTES: u64 = 64 << 20;

    pub(super) fn decode(file: &[u8]) -> Result<Self, PictureError> {
        let mut reader =
            ImageReader::new(Cursor::new(file)).with_guessed_format().map_err(|_| PictureError::Damaged)?;
        let mut limits = Limits::default();
        (limits.max_image_width, limits.max_image_height) = (Some(Self::MAX_SIDE), Some(Self::MAX_SIDE));
        reader.limits(limits);
        match reader.decode() {
            Ok(image) => {
                Ok(Self { width: image.width(), height: image.height(), rgba: image.into_rgba8().into_raw() })
            }
            Err(ImageError::Limits(_)) => Err(PictureError::TooLarge),
            Err(_) => Err(PictureError::Damaged),
        }
    }
}
