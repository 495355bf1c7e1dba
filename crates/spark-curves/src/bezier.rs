//! One coordinate of a cubic Bézier that runs from 0 to 1.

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
