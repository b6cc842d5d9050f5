//! The default device on macOS and Windows, through rodio.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{io, vec};

use arcade_client_core::sound::{RATE, samples};
use rodio::{ChannelCount, OutputStream, OutputStreamBuilder, SampleRate, Source};

/// Samples queued ahead of the device: more than it takes in one go.
const BUFFER: usize = samples(0.04) as usize;
const BLOCK: usize = BUFFER / 8;
const PATIENCE: Duration = Duration::from_secs(3);

pub(in crate::audio) struct Output {
    _stream: OutputStream,
    blocks: Sender<Vec<f32>>,
    /// How many samples the device has taken, or why it has stopped.
    news: Receiver<io::Result<usize>>,
    room: usize,
}

impl Output {
    pub(in crate::audio) fn open() -> io::Result<Self> {
        let (blocks, queue) = mpsc::channel();
        let (taken, news) = mpsc::channel();
        let failed = taken.clone();
        // Left to itself, rodio reports both errors and its own drop on stderr.
        let mut stream = OutputStreamBuilder::from_default_device()
            .map_err(describe)?
            .with_error_callback(move |error| drop(failed.send(Err(describe(error)))))
            .open_stream()
            .map_err(describe)?;
        stream.log_on_drop(false);
        stream.mixer().add(Feed { queue, taken, block: Vec::new().into_iter() });
        Ok(Self { _stream: stream, blocks, news, room: BUFFER })
    }

    pub(in crate::audio) fn catch_up(&mut self) -> io::Result<()> {
        self.room += self.news.try_iter().sum::<io::Result<usize>>()?;
        Ok(())
    }

    pub(in crate::audio) fn wait_for_room(&mut self) -> io::Result<usize> {
        while self.room < BLOCK {
            self.room += self.news.recv_timeout(PATIENCE).map_err(describe)??;
        }
        Ok(BLOCK)
    }

    pub(in crate::audio) fn write(&mut self, sound: Vec<f32>) -> io::Result<()> {
        self.room = self.room.saturating_sub(sound.len());
        self.blocks.send(sound).map_err(describe)
    }
}

fn describe(error: impl ToString) -> io::Error {
    io::Error::other(error.to_string())
}

/// The device's end of the queue. It never waits: with nothing queued it plays silence.
struct Feed {
    queue: Receiver<Vec<f32>>,
    taken: Sender<io::Result<usize>>,
    block: vec::IntoIter<f32>,
}

impl Iterator for Feed {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.block.len() == 0
            && let Ok(block) = self.queue.try_recv()
        {
            self.taken.send(Ok(block.len())).ok()?;
            self.block = block.into_iter();
        }
        Some(self.block.next().unwrap_or(0.0))
    }
}

impl Source for Feed {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        1
    }

    fn sample_rate(&self) -> SampleRate {
        RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
