use alloc::collections::BTreeMap;

use spark_curves::{Animatable, Curve, IntoTime, Time};

use crate::channel::Channel;
use crate::clock::{Clock, Speed};
use crate::error::{Error, ErrorKind};

const MAX_DEPTH: u8 = 64;
const STALE: Error = Error::new(ErrorKind::StaleHandle, "the channel was removed");

/// A handle to a channel of the [`Timeline`] that gave it out. Handles are never used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChannelId(u64);

#[derive(Clone, Debug)]
struct Node {
    channel: Channel,
    parent: Option<ChannelId>,
    depth: u8,
}

/// A time that can be played, paused and set, with a tree of [`Channel`]s that follow it.
///
/// It starts paused at 0, and its time is never negative. A time argument that is not finite changes nothing.
#[derive(Clone, Debug, Default)]
pub struct Timeline {
    time: Time,
    playing: bool,
    clock: Clock,
    last_reading: Option<Time>,
    nodes: BTreeMap<ChannelId, Node>,
    next_id: u64,
}

impl Timeline {
    /// A paused timeline at 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets time pass.
    pub fn play(&mut self) {
        self.playing = true;
    }

    /// Stops time from passing.
    pub fn pause(&mut self) {
        self.playing = false;
        self.last_reading = None;
    }

    /// Whether time passes.
    pub fn is_playing(&self) -> bool {
        self.playing
    }

    /// Goes back to 0, and goes on playing if it was.
    pub fn reset(&mut self) {
        self.set_time(Time::ZERO);
    }

    /// The timeline's own time.
    pub fn time(&self) -> Time {
        self.time
    }

    /// Jumps to `time`, or to 0 if it is negative.
    pub fn set_time(&mut self, time: impl IntoTime) {
        if let Ok(time) = time.into_time() {
            self.time = time.max(Time::ZERO);
            self.clock.set_remainder(0);
        }
    }

    /// How fast time passes.
    pub fn speed(&self) -> Speed {
        self.clock.speed()
    }

    /// Sets how fast time passes. At a negative speed it runs down to 0 and stays there.
    pub fn set_speed(&mut self, speed: Speed) {
        self.clock.set_speed(speed);
    }

    /// Lets `step` pass, if playing. A negative step counts as zero.
    pub fn advance(&mut self, step: impl IntoTime) {
        if self.playing {
            self.time = (self.time + self.clock.advance(step.into_time().unwrap_or_default())).max(Time::ZERO);
        }
    }

    /// Advances by how far a wall clock has moved since the last call. The first call after
    /// [`play`](Self::play) only takes a reading, and so does one in which the clock went back.
    pub fn follow(&mut self, wall_clock: impl IntoTime) {
        if let (true, Ok(now)) = (self.playing, wall_clock.into_time()) {
            let before = self.last_reading.replace(now).unwrap_or(now);
            self.advance(now - before);
        }
    }

    /// Adds a channel that follows the timeline's own time.
    pub fn add_channel(&mut self, channel: Channel) -> ChannelId {
        self.insert(Node { channel, parent: None, depth: 1 })
    }

    /// Adds a channel that follows the time of the channel `parent`.
    ///
    /// # Errors
    /// If `parent` was removed, or is already 64 channels deep.
    pub fn add_child(&mut self, parent: ChannelId, channel: Channel) -> Result<ChannelId, Error> {
        let depth = self.node(parent)?.depth + 1;
        if depth > MAX_DEPTH {
            return Err(Error::new(ErrorKind::Depth, "channels can be nested at most 64 deep"));
        }
        Ok(self.insert(Node { channel, parent: Some(parent), depth }))
    }

    /// Removes a channel and every channel beneath it.
    ///
    /// # Errors
    /// If it was removed before.
    pub fn remove_channel(&mut self, id: ChannelId) -> Result<Channel, Error> {
        let removed = self.nodes.remove(&id).ok_or(STALE)?;
        // A child's handle is always above its parent's, so one pass in order finds every orphan.
        for (later, node) in self.nodes.split_off(&id) {
            if node.parent.is_none_or(|parent| self.nodes.contains_key(&parent)) {
                self.nodes.insert(later, node);
            }
        }
        Ok(removed.channel)
    }

    /// The channel behind a handle.
    ///
    /// # Errors
    /// If it was removed.
    pub fn channel(&self, id: ChannelId) -> Result<&Channel, Error> {
        Ok(&self.node(id)?.channel)
    }

    /// A channel's local time.
    ///
    /// # Errors
    /// If it was removed.
    pub fn channel_time(&self, id: ChannelId) -> Result<Time, Error> {
        let node = self.node(id)?;
        Ok(node.channel.time_at(self.parent_time(node)?))
    }

    /// Whether a channel's last play has ended.
    ///
    /// # Errors
    /// If it was removed.
    pub fn is_finished(&self, id: ChannelId) -> Result<bool, Error> {
        let node = self.node(id)?;
        Ok(node.channel.is_finished_at(self.parent_time(node)?))
    }

    /// The value of `curve` at a channel's local time.
    ///
    /// # Errors
    /// If the channel was removed.
    pub fn sample<T: Animatable>(&self, id: ChannelId, curve: &Curve<T>) -> Result<T, Error> {
        Ok(curve.sample(self.channel_time(id)?))
    }

    fn node(&self, id: ChannelId) -> Result<&Node, Error> {
        self.nodes.get(&id).ok_or(STALE)
    }

    fn parent_time(&self, node: &Node) -> Result<Time, Error> {
        node.parent.map_or(Ok(self.time), |parent| self.channel_time(parent))
    }

    fn insert(&mut self, node: Node) -> ChannelId {
        let id = ChannelId(self.next_id);
        self.next_id += 1;
        self.nodes.insert(id, node);
        id
    }
}
