//! Reading decimals and fractions without rounding.

/// A fraction that is not negative, in lowest terms.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fraction {
    pub(super) numerator: u128,
    pub(super) denominator: u128,
}

pub(super) const fn gcd(mut a: u128, mut b: u128) -> u128 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// Whether the text starts with a minus, and what follows its sign.
pub(super) fn split_sign(text: &str) -> (bool, &str) {
    match text.strip_prefix('-') {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

/// Reads `12`, `1.5`, `.5` or `2e-3` in units of 1e-18. Finer digits are dropped, and huge values saturate.
fn fixed_point(text: &str) -> Option<u128> {
    let (digits, exponent) = match text.split_once(['e', 'E']) {
        Some((digits, exponent)) => (digits, exponent.parse::<i32>().ok()?),
        None => (text, 0),
    };
    let (whole, part) = digits.split_once('.').unwrap_or((digits, ""));
    if whole.is_empty() && part.is_empty() {
        return None;
    }
    let mut place = whole.len() as i64 + i64::from(exponent) + 18;
    let mut value = 0u128;
    for digit in whole.chars().chain(part.chars()) {
        place -= 1;
        let digit = u128::from(digit.to_digit(10)?);
        if place >= 0 {
            value = value.saturating_add(digit.saturating_mul(10u128.saturating_pow(place.min(40) as u32)));
        }
    }
    Some(value)
}

impl Fraction {
    /// Reads a decimal, or two with a `/` between them, without a sign.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (above, below) = text.split_once('/').unwrap_or((text, "1"));
        let (above, below) = (fixed_point(above.trim())?, fixed_point(below.trim())?);
        let common = gcd(above, below);
        (below != 0).then(|| Self { numerator: above / common, denominator: below / common })
    }

    /// The whole number nearest to `self * multiplier / divisor`, saturating.
    pub(super) fn scaled(self, multiplier: u64, divisor: u64) -> u128 {
        match (self.numerator.checked_mul(multiplier.into()), self.denominator.checked_mul(divisor.into())) {
            (Some(above), Some(below)) => above.saturating_add(below / 2) / below,
            _ => (self.numerator as f64 / self.denominator as f64 * multiplier as f64 / divisor as f64 + 0.5) as u128,
        }
    }
}
