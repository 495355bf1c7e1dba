//! The bound on what one update delivers for one player, however many laps it passes.

/// How many laps one update delivers the cues of.
pub(crate) const MAX_LAPS: u32 = 1024;

/// After this many cues, further laps are silent too. A lap that has begun is heard out.
const MAX_CUES: usize = 100_000;

/// Counts the laps of a player and of its children together. Past a limit laps are silent, but for the last of each
/// loop, which is always heard so that what shows is right.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LapBudget {
    seams_left: u32,
    cues_left: usize,
    silent_laps: u64,
}

impl LapBudget {
    pub(crate) fn new() -> Self {
        Self { seams_left: MAX_LAPS - 1, cues_left: MAX_CUES, silent_laps: 0 }
    }

    /// For a player whose update stops at the limit, so that none of its own laps has to be silent.
    pub(super) fn with_one_more_seam(self) -> Self {
        Self { seams_left: self.seams_left + 1, ..self }
    }

    pub(super) fn has_seams_left(&self) -> bool {
        self.seams_left > 0
    }

    pub(super) fn has_cues_left(&self) -> bool {
        self.cues_left > 0
    }

    pub(super) fn silent_laps(&self) -> u64 {
        self.silent_laps
    }

    pub(super) fn count_cues(&mut self, count: usize) {
        self.cues_left = self.cues_left.saturating_sub(count);
    }

    pub(super) fn count_silent(&mut self, laps: u64) {
        self.silent_laps = self.silent_laps.saturating_add(laps);
    }

    /// Says how many of a child's `seams` may be crossed with their cues, and sets those aside.
    pub(super) fn take_seams(&mut self, seams: u64) -> u64 {
        let taken = u32::try_from(seams).unwrap_or(u32::MAX).min(self.seams_left);
        self.seams_left -= taken;
        taken.into()
    }

    /// Notes the end of a lap of the player itself.
    pub(super) fn end_lap(&mut self) {
        if self.seams_left == 0 {
            self.count_silent(1);
        }
        self.seams_left = if self.has_cues_left() { self.seams_left.saturating_sub(1) } else { 0 };
    }
}
