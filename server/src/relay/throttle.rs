//! Reading a connection no faster than its share, and counting what is read.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use arcade_net::{Bucket, Rate, Stream};
use prometheus_client::metrics::counter::Counter;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::time::{Instant, Sleep, sleep_until};

use super::Shared;

/// All of a host's relayed guests share its one connection.
const GUESTS_PER_HOST: u32 = 16;

pub(super) struct Throttled {
    stream: Stream,
    /// In bytes, with a second's worth as the burst.
    rate: Rate,
    bucket: Bucket,
    opened: Instant,
    pause: Option<Pin<Box<Sleep>>>,
    meter: Counter,
}

impl Throttled {
    pub(super) fn guest(stream: Stream, relay: &Shared) -> Self {
        Self::new(stream, relay.config.bytes_per_second, relay.metrics.bytes.clone())
    }

    pub(super) fn host(stream: Stream, relay: &Shared) -> Self {
        Self::new(
            stream,
            relay.config.bytes_per_second.saturating_mul(GUESTS_PER_HOST),
            relay.metrics.bytes.clone(),
        )
    }

    fn new(stream: Stream, bytes_per_second: u32, meter: Counter) -> Self {
        let rate = Rate::per_second(bytes_per_second.into(), bytes_per_second.into());
        Self { stream, rate, bucket: Bucket::default(), opened: Instant::now(), pause: None, meter }
    }
}

impl AsyncRead for Throttled {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if let Some(pause) = &mut self.pause {
            ready!(pause.as_mut().poll(cx));
        }
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.stream).poll_read(cx, buffer))?;
        let (now, rate, bytes) = (self.opened.elapsed(), self.rate, (buffer.filled().len() - before) as u64);
        self.meter.inc_by(bytes);
        self.bucket.add(bytes, rate, now);
        let until = self.bucket.overflows_until(rate);
        self.pause = (until > now).then(|| Box::pin(sleep_until(self.opened + until)));
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Throttled {
    fn poll_write(mut self: Pin<&mut Self>, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(cx, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use tokio::io::AsyncReadExt;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn after_a_second_s_worth_reading_keeps_to_the_rate() {
        let (endless, meter) = (tokio::io::join(tokio::io::repeat(7), tokio::io::sink()), Counter::default());
        let (mut stream, began) = (Throttled::new(Box::new(endless), 1000, meter.clone()), Instant::now());
        while began.elapsed() < Duration::from_secs(10) {
            stream.read_exact(&mut [0; 100]).await.unwrap();
        }
        assert_eq!(meter.get(), 11_100);
    }
}
