//! Drawing: `paint` puts text and pixels on a grid of cells, and `widgets` are what screens are made of.

pub(crate) mod paint;
pub(crate) mod widgets;
