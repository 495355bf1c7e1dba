//! One coordinate of a cubic Bézier that runs from 0 to 1.

use crate::lanes::Lanes;

/// The coordinate with the inner control values `first` and `second`, in powers of the parameter.
#[derive(Clone, Copy, Debug)]
pub(crate) struct UnitCubic([f64; 3]);

impl UnitCubic {
    pub(crate) const fn new(first: f64, second: f64) -> Self {
        Self([3.0 * first, 3.0 * second - 6.0 * first, 1.0 + 3.0 * (first - second)])
    }

    pub(crate) const fn at(&self, s: f64) -> f64 {
        s * (self.0[0] + s * (self.0[1] + s * self.0[2]))
    }

    pub(crate) const fn slope(&self, s: f64) -> f64 {
        self.0[0] + s * (2.0 * self.0[1] + s * 3.0 * self.0[2])
    }

    /// The parameter at which the coordinate is `x`, to about 1e-10. Both control values must lie in 0..=1.
    ///
    /// Newton's method inside a shrinking bracket, which halves whenever a step would leave it.
    pub(crate) const fn solve(&self, x: f64) -> f64 {
        if x <= 0.0 || x >= 1.0 {
            return x;
        }
        let (mut low, mut high, mut s, mut rounds) = (0.0, 1.0, x, 0);
        while rounds < 100 {
            let miss = self.at(s) - x;
            if miss == 0.0 {
                break;
            }
            if miss < 0.0 {
                low = s;
            } else {
                high = s;
            }
            let newton = s - miss / self.slope(s);
            let next = if newton >= low && newton <= high { newton } else { 0.5 * (low + high) };
            if (next - s).abs() < 1e-10 {
                return next;
            }
            s = next;
            rounds += 1;
        }
        s
    }
}

/// The time of a Bézier segment whose handles are neither very short nor far past each other, as nearly all are.
///
/// Its slope is at least 3/32, so [`STEPS`](Self::STEPS) of Newton's method from the goal itself always reach what an `f32`
/// can tell: the parameter to 4e-6. With no test for the end, four can be solved at once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GentleWarp<F>(pub(crate) [F; 3]);

impl GentleWarp<f32> {
    pub(crate) const NONE: Self = Self([1.0, 0.0, 0.0]);
    pub(crate) const STEPS: usize = 6;

    /// From how far each handle reaches into its segment, as a fraction of that.
    pub(crate) fn new(out_run: f64, in_run: f64) -> Option<Self> {
        let is_gentle = out_run.min(in_run) >= 1.0 / 32.0 && out_run + in_run <= 1.75;
        is_gentle.then(|| Self(UnitCubic::new(out_run, 1.0 - in_run).0.map(|term| term as f32)))
    }

    /// The parameter at which the time is `goal`, from 0 to 1.
    #[inline]
    pub(crate) fn solve(&self, goal: f32) -> f32 {
        (0..Self::STEPS).fold(goal, |guess, _| self.improve(guess, goal))
    }
}

impl<F: Lanes> GentleWarp<F> {
    #[inline(always)]
    pub(crate) fn improve(&self, guess: F, goal: F) -> F {
        let [a, b, c] = self.0;
        // Horner's rule, for the value and the slope together.
        let highest = c * guess;
        let upper = highest + b;
        let lower = upper * guess + a;
        let slope = (highest + upper) * guess + lower;
        (guess - (lower * guess - goal) / slope).between(F::from(0.0), F::from(1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gentle_warp_is_solved_to_within_its_rounding() {
        let runs = || (1..=32).map(|run| f64::from(run) / 32.0);
        let near_ends = (1..24).flat_map(|power| [libm::ldexpf(1.0, -power), 1.0 - libm::ldexpf(1.0, -power)]);
        let goals = near_ends.chain((0..100).map(|step| step as f32 / 100.0));
        let mut count = 0;
        for (out_run, in_run) in runs().flat_map(|out_run| runs().map(move |in_run| (out_run, in_run))) {
            let Some(warp) = GentleWarp::new(out_run, in_run) else { continue };
            count += 1;
            for goal in goals.clone() {
                let exact = UnitCubic::new(out_run, 1.0 - in_run).solve(goal.into());
                assert!((f64::from(warp.solve(goal)) - exact).abs() < 4e-6, "{out_run} {in_run} {goal}");
            }
        }
        assert!(count > 900);
    }
}
