//! Platforms with no audio: the output never opens.

use std::io;

pub(in crate::audio) enum Output {}

impl Output {
    pub(in crate::audio) fn open() -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(in crate::audio) fn catch_up(&mut self) -> io::Result<()> {
        match *self {}
    }

    pub(in crate::audio) fn wait_for_room(&mut self) -> io::Result<usize> {
        match *self {}
    }

    pub(in crate::audio) fn write(&mut self, _sound: Vec<f32>) -> io::Result<()> {
        match *self {}
    }
}
