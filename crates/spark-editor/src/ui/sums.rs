//! Numbers and times that are typed as sums.

use spark_sequencer::{FrameRate, Time};

use crate::model::time;

/// Nothing longer is typed by hand, and deep brackets would cost stack.
const LONGEST: usize = 120;

/// Such as `1,5`, `360/7` or `(2+3)*1.5`.
pub(super) fn number(text: &str) -> Option<f64> {
    let text = text.trim().replace(',', ".");
    let evaluate = || exmex::eval_str::<f64>(&text).ok();
    text.parse().ok().or_else(|| (text.len() <= LONGEST).then(evaluate)?).filter(|number: &f64| number.is_finite())
}

/// Any spelling that files take, or a sum of those, such as `2 s + 12f` or `36f*2`.
pub(super) fn time(text: &str, fps: FrameRate) -> Option<Time> {
    const OPERATORS: [char; 6] = ['+', '-', '*', '/', '(', ')'];
    let text = text.replace(',', ".");
    if let Some(time) = time::parse(&text, fps) {
        return Some(time);
    }
    let in_seconds = |piece: &str| {
        let term = piece.trim_end_matches(OPERATORS);
        let operator = &piece[term.len()..];
        match term.trim() {
            "" => Some(operator.to_owned()),
            term => Some(format!("{}{operator}", time::parse(term, fps)?.as_secs_f64())),
        }
    };
    let sum: String = text.split_inclusive(OPERATORS).map(in_seconds).collect::<Option<_>>()?;
    Time::from_secs_f64(number(&sum)?).ok()
}
