//! How the game's thread directs one voice on the audio thread. Neither waits for the other.
//!
//! Each order says when it is due, as an *age*: the seconds of audio that the voice has been asked for.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crossbeam_queue::ArrayQueue;
use kira::command::{CommandReader, CommandWriter, command_writer_and_reader};

/// Room for the orders of one latency at a thousand updates a second. Beyond that the oldest are dropped.
const WAITING_ORDERS: usize = 64;

/// Have this gain by then.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GainOrder {
    pub(crate) due: f64,
    pub(crate) gain: f32,
}

/// Play at this rate from then on. A pause is a rate of 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RateOrder {
    pub(crate) due: f64,
    pub(crate) rate: f64,
}

/// Fade out then, unless the sound will end by itself within `ring_out` seconds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StopOrder {
    pub(crate) due: f64,
    pub(crate) ring_out: f64,
}

#[derive(Debug)]
struct Shared {
    /// The bits of an `f64`.
    age: AtomicU64,
    is_over: AtomicBool,
    gains: ArrayQueue<GainOrder>,
    rates: ArrayQueue<RateOrder>,
}

/// The game's end.
#[derive(Debug)]
pub(crate) struct Remote {
    shared: Arc<Shared>,
    stop: CommandWriter<StopOrder>,
}

/// The audio thread's end.
#[derive(Debug)]
pub(crate) struct Inbox {
    shared: Arc<Shared>,
    stop: CommandReader<StopOrder>,
}

pub(crate) fn link() -> (Remote, Inbox) {
    let shared = Arc::new(Shared {
        age: AtomicU64::new(0f64.to_bits()),
        is_over: AtomicBool::new(false),
        gains: ArrayQueue::new(WAITING_ORDERS),
        rates: ArrayQueue::new(WAITING_ORDERS),
    });
    let (stop_writer, stop_reader) = command_writer_and_reader();
    let remote = Remote { shared: Arc::clone(&shared), stop: stop_writer };
    (remote, Inbox { shared, stop: stop_reader })
}

/// Each `delay` is in seconds from now.
impl Remote {
    pub(crate) fn age(&self) -> f64 {
        f64::from_bits(self.shared.age.load(Ordering::Relaxed))
    }

    pub(crate) fn is_over(&self) -> bool {
        self.shared.is_over.load(Ordering::Relaxed)
    }

    pub(crate) fn set_gain(&mut self, delay: f64, gain: f32) {
        self.shared.gains.force_push(GainOrder { due: self.age() + delay, gain });
    }

    pub(crate) fn set_rate(&mut self, delay: f64, rate: f64) {
        self.shared.rates.force_push(RateOrder { due: self.age() + delay, rate });
    }

    pub(crate) fn stop(&mut self, delay: f64, ring_out: f64) {
        self.stop.write(StopOrder { due: self.age() + delay, ring_out });
    }
}

impl Inbox {
    pub(crate) fn next_gain(&self) -> Option<GainOrder> {
        self.shared.gains.pop()
    }

    /// A stop replaces any before it.
    pub(crate) fn latest_stop(&mut self) -> Option<StopOrder> {
        self.stop.read()
    }

    pub(crate) fn next_rate(&self) -> Option<RateOrder> {
        self.shared.rates.pop()
    }

    pub(crate) fn report(&self, age: f64, is_over: bool) {
        self.shared.age.store(age.to_bits(), Ordering::Relaxed);
        self.shared.is_over.store(is_over, Ordering::Relaxed);
    }
}
