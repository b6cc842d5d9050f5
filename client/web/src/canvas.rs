//! A painting as the numbers that `canvas.js` describes, so that all of it goes over in one call.

use arcade_client_core::{Painting, Path, QrCode};

use crate::host;

/// In place of a path's colour.
const PHOTO: f32 = -1.0;
/// A background, a paddle and a ball.
const PHOTOS_KEPT: usize = 3;

/// The hashes of the user's own pictures that the scripts have, in their places there.
#[derive(Default)]
pub(crate) struct Photos(Vec<u64>);

impl Photos {
    pub(crate) fn numbers(&mut self, painting: &Painting) -> Vec<f32> {
        let hashes = Vec::from_iter(painting.drawings.iter().filter_map(|drawing| Some(drawing.photo()?.0)));
        if self.0.len() >= PHOTOS_KEPT && hashes.iter().any(|hash| !self.0.contains(hash)) {
            self.0.clear();
        }
        let mut numbers = vec![painting.size.x, painting.size.y];
        for drawing in &painting.drawings {
            let origin = drawing.origin;
            if let Some((hash, size)) = drawing.photo() {
                let place = self.0.iter().position(|&known| known == hash).unwrap_or(self.0.len());
                if let Some(pixels) = (place == self.0.len()).then(|| drawing.photo_pixels()).flatten() {
                    host::keep_photo(place, pixels.width, &pixels.rgba);
                    self.0.push(hash);
                }
                numbers.extend([PHOTO, place as f32, origin.x, origin.y, size.x, size.y]);
            }
            for Path { points, color, opacity, width } in &drawing.paths {
                numbers.extend([*color as f32, *opacity, *width, points.len() as f32]);
                points.iter().for_each(|at| numbers.extend([origin.x + at.x, origin.y + at.y]));
            }
        }
        numbers
    }
}

/// Its dark squares as an SVG path, which starts by going to the far corner.
pub(crate) fn code_path(code: &QrCode) -> String {
    let side = code.side();
    let dark = (0..side * side).map(|at| (at % side, at / side)).filter(|&(x, y)| code.is_dark(x, y));
    format!("M{side} {side}") + &String::from_iter(dark.map(|(x, y)| format!("M{x} {y}h1v1h-1z")))
}
