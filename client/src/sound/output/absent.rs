//! Platforms with no audio: the output never opens.

use std::io;

pub(in crate::sound) enum Output {}

impl Output {
    pub(in crate::sound) fn open() -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(in crate::sound) fn catch_up(&mut self) -> io::Result<()> {
        match *self {}
    }

    pub(in crate::sound) fn wait_for_room(&mut self) -> io::Result<usize> {
        match *self {}
    }

    pub(in crate::sound) fn write(&mut self, _sound: Vec<f32>) -> io::Result<()> {
        match *self {}
    }
}
