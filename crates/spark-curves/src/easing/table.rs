//! Smooth easings as tables of polynomials, so that all of them are evaluated by the same few instructions.

use super::formula::Formula;
use wide::f32x4;

const PIECES: usize = 32;
/// The most that a piece may miss by before rounding, which leaves room for rounding within 1e-6.
const TOLERANCE: f64 = 2e-7;
/// Chebyshev-Lobatto nodes. They include both ends, so neighbouring pieces meet.
const NODES: [f64; 6] = [0.0, 0.095_491_502_8, 0.345_491_502_8, 0.654_508_497_2, 0.904_508_497_2, 1.0];
/// Where the error between those nodes peaks.
const CHECKS: [f64; 5] = [0.03, 0.21, 0.5, 0.79, 0.97];
/// Each piece's index as a float, which is quicker to load than to convert.
const STARTS: [f32; PIECES] = {
    let mut starts = [0.0; PIECES];
    let mut index = 0;
    while index < PIECES {
        starts[index] = index as f32;
        index += 1;
    }
    starts
};

/// A quintic's coefficients from the constant up, or NaN where no quintic is close enough.
type Piece = [f32; 6];

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pieces: [Piece; PIECES],
    /// The first and last piece again, in the square root of the distance from the end. That fits the many easings
    /// with a control point on an end, which are not smooth in the distance itself.
    ends: [Piece; 2],
    pub(super) formula: Formula,
}

#[derive(Clone, Copy)]
enum Stretch {
    Piece(usize),
    First,
    Last,
}

impl Stretch {
    const fn input(self, local: f64) -> f64 {
        match self {
            Self::Piece(index) => (index as f64 + local) / PIECES as f64,
            Self::First => local * local / PIECES as f64,
            Self::Last => 1.0 - local * local / PIECES as f64,
        }
    }
}

/// Interpolates by Newton's divided differences, then checks between the nodes.
const fn fit(formula: &Formula, stretch: Stretch) -> Piece {
    let mut c = [0.0; 6];
    let mut i = 0;
    while i < 6 {
        c[i] = formula.at(stretch.input(NODES[i]));
        i += 1;
    }
    let mut order = 1;
    while order < 6 {
        i = 5;
        while i >= order {
            c[i] = (c[i] - c[i - 1]) / (NODES[i] - NODES[i - order]);
            i -= 1;
        }
        order += 1;
    }
    while order > 1 {
        order -= 1;
        i = order - 1;
        while i < 5 {
            c[i] -= NODES[order - 1] * c[i + 1];
            i += 1;
        }
    }
    // Large terms would carry their rounding into the result.
    if c[1].abs() + c[2].abs() + c[3].abs() + c[4].abs() + c[5].abs() > 1.0 {
        return [f32::NAN; 6];
    }
    i = 0;
    while i < CHECKS.len() {
        let x = CHECKS[i];
        let fitted = c[0] + x * (c[1] + x * (c[2] + x * (c[3] + x * (c[4] + x * c[5]))));
        if (fitted - formula.at(stretch.input(x))).abs() > TOLERANCE {
            return [f32::NAN; 6];
        }
        i += 1;
    }
    let mut piece = [0.0; 6];
    i = 0;
    while i < 6 {
        // What is left of a zero term is noise, which would take a power of x below zero.
        piece[i] = if c[i].abs() < 1e-9 { 0.0 } else { c[i] as f32 };
        i += 1;
    }
    piece
}

/// `floor(x * PIECES)` for `x` in `0.0..1.0`. It shifts the mantissa, which leaves the float units to the polynomial.
#[inline]
fn piece_at(x: f32) -> usize {
    const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
    const EXPONENT_BIAS: u32 = 127;
    let (exponent, mantissa) =
        (x.to_bits() >> FRACTION_BITS, (x.to_bits() % (1 << FRACTION_BITS)) | (1 << FRACTION_BITS));
    let shift = (EXPONENT_BIAS + FRACTION_BITS - PIECES.ilog2()).wrapping_sub(exponent);
    (mantissa >> shift.min(u32::BITS - 1)) as usize % PIECES
}

#[inline]
fn quintic<F: Copy + core::ops::Add<Output = F> + core::ops::Mul<Output = F>>(c: [F; 6], x: F) -> F {
    let square = x * x;
    c[0] + (x * (c[1] + x * c[2]) + (square * x) * (c[3] + x * c[4] + square * c[5]))
}

impl Table {
    /// Gives back its input, bit for bit.
    pub(crate) const IDENTITY: Self = Self::new(Formula::Linear);

    pub(super) const fn new(formula: Formula) -> Self {
        let mut pieces = [[0.0; 6]; PIECES];
        let mut index = 0;
        while index < PIECES {
            pieces[index] = fit(&formula, Stretch::Piece(index));
            index += 1;
        }
        Self { pieces, ends: [fit(&formula, Stretch::First), fit(&formula, Stretch::Last)], formula }
    }

    /// The eased progress at `x` in `0.0..1.0`.
    #[inline]
    pub(crate) fn at(&self, x: f32) -> f32 {
        let index = piece_at(x);
        let piece = self.pieces[index];
        if piece[0].is_nan() { self.where_unfitted(x) } else { quintic(piece, x * PIECES as f32 - STARTS[index]) }
    }

    /// [`at`](Self::at) for four tables at once, with the same bits.
    #[inline(always)]
    pub(crate) fn at_four(tables: [&Self; 4], x: f32x4) -> f32x4 {
        let scaled = x * f32x4::splat(PIECES as f32);
        let index = scaled.fast_trunc_int();
        let piece = |lane: usize| &tables[lane].pieces[index.to_array()[lane] as usize % PIECES];
        let pieces = [piece(0), piece(1), piece(2), piece(3)];
        let columns = |from: usize| {
            let row = |lane: usize| f32x4::from_array(core::array::from_fn(|term| pieces[lane][from + term]));
            f32x4::transpose([row(0), row(1), row(2), row(3)])
        };
        let ([c0, c1, c2, c3], [_, _, c4, c5]) = (columns(0), columns(2));
        let eased = quintic([c0, c1, c2, c3, c4, c5], scaled - index.round_float());
        if eased.is_nan().any() { Self::mend(tables, x, eased) } else { eased }
    }

    #[cold]
    fn mend(tables: [&Self; 4], x: f32x4, eased: f32x4) -> f32x4 {
        let (x, eased) = (x.to_array(), eased.to_array());
        f32x4::from_array(core::array::from_fn(|i| {
            if eased[i].is_nan() { tables[i].where_unfitted(x[i]) } else { eased[i] }
        }))
    }

    #[cold]
    fn where_unfitted(&self, x: f32) -> f32 {
        let (end, distance) = if x < 0.5 { (self.ends[0], x) } else { (self.ends[1], 1.0 - x) };
        let scaled = distance * PIECES as f32;
        if scaled <= 1.0 && !end[0].is_nan() {
            quintic(end, libm::sqrtf(scaled))
        } else {
            self.formula.at(x.into()) as f32
        }
    }

    /// Equal for equal tables, and ordered.
    pub(crate) fn identity(&self) -> [u32; 5] {
        match self.formula {
            Formula::Linear => [0; 5],
            Formula::In(family) => [1, family as u32, 0, 0, 0],
            Formula::Out(family) => [2, family as u32, 0, 0, 0],
            Formula::InOut(family) => [3, family as u32, 0, 0, 0],
            Formula::Bezier([x1, y1, x2, y2]) => [4, x1.to_bits(), y1.to_bits(), x2.to_bits(), y2.to_bits()],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_piece_is_the_floor_of_the_scaled_input() {
        let seams =
            (1..=PIECES).map(|index| index as f32 / PIECES as f32).flat_map(|x| [x.next_down(), x, x.next_up()]);
        let every_exponent = (0..1f32.to_bits()).step_by(65_537).map(f32::from_bits);
        for x in seams.chain(every_exponent).chain([-0.0]).filter(|&x| x < 1.0) {
            assert_eq!(piece_at(x), (f64::from(x) * PIECES as f64) as usize, "{x}");
        }
    }
}
