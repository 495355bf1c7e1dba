//! Easings as text, in CSS's syntax.

use super::formula::Formula;
use super::function::{Easing, Repr};
use super::named::NAMES;
use super::steps::StepPosition;
use super::stops::Stops;
use crate::error::{Error, ErrorKind, quoted};
use crate::modes::same_name;
use alloc::{format, sync::Arc, vec::Vec};
use core::{fmt, str::FromStr};

/// The first name of each position is the one that prints.
const POSITIONS: [(&str, StepPosition); 6] = [
    ("jump-start", StepPosition::Start),
    ("jump-end", StepPosition::End),
    ("jump-none", StepPosition::None),
    ("jump-both", StepPosition::Both),
    ("start", StepPosition::Start),
    ("end", StepPosition::End),
];

impl FromStr for Easing {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let unknown = || Error::new(ErrorKind::Easing, format!("unknown easing {}", quoted(text)));
        let Some((function, rest)) = text.split_once('(') else {
            let spelt_out = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
            let found = spelt_out.or_else(|| NAMES.iter().find(|(name, _)| same_name(name, text)));
            return found.map(|(_, easing)| easing.clone()).ok_or_else(unknown);
        };
        let (read, example): (fn(&[&str]) -> _, _) = match function.trim() {
            name if same_name(name, "cubic-bezier") => (cubic_bezier, "cubic-bezier(0.25, 0.1, 0.25, 1)"),
            name if same_name(name, "steps") => (steps, "steps(4) or steps(4, jump-start)"),
            name if same_name(name, "linear") => (linear, "linear(0, 0.25 75%, 1)"),
            _ => return Err(unknown()),
        };
        let easing = rest.strip_suffix(')').and_then(|list| read(&list.split(',').map(str::trim).collect::<Vec<_>>()));
        easing.unwrap_or_else(|| {
            Err(Error::new(ErrorKind::Easing, format!("malformed easing {}: write it like {example}", quoted(text))))
        })
    }
}

/// `None` if the arguments are malformed, and an error if they are well formed but out of range.
type Parsed = Option<Result<Easing, Error>>;

fn cubic_bezier(arguments: &[&str]) -> Parsed {
    let [x1, y1, x2, y2] = <[&str; 4]>::try_from(arguments).ok()?.map(|number| number.parse().ok());
    Some(Easing::cubic_bezier(x1?, y1?, x2?, y2?))
}

fn steps(arguments: &[&str]) -> Parsed {
    let position = match arguments {
        [_] => StepPosition::End,
        [_, position] => POSITIONS.iter().find(|(name, _)| same_name(name, position))?.1,
        _ => return None,
    };
    Some(Easing::steps(arguments[0].parse().ok()?, position))
}

fn linear(arguments: &[&str]) -> Parsed {
    let mut stops = Vec::new();
    for argument in arguments {
        let words: Vec<_> = argument.split_whitespace().collect();
        let (output, percents) = match words[..] {
            [output, ref percents @ ..] if !output.ends_with('%') => (output, percents),
            [ref percents @ .., output] => (output, percents),
            [] => return None,
        };
        let output = output.parse().ok().filter(|_| percents.len() <= 2)?;
        if percents.is_empty() {
            stops.push((output, None));
        }
        for percent in percents {
            stops.push((output, Some(percent.strip_suffix('%')?.parse().ok()?)));
        }
    }
    Some(Stops::new(&stops).map(|stops| Easing(Repr::Stops(Arc::new(stops)))))
}

impl fmt::Display for Easing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Repr::Named(named) => f.pad(named.name),
            Repr::Linear => f.pad("linear"),
            Repr::Bezier(table) => {
                let Formula::Bezier([x1, y1, x2, y2]) = table.formula else { return Err(fmt::Error) };
                f.pad(&format!("cubic-bezier({x1}, {y1}, {x2}, {y2})"))
            }
            Repr::Steps(steps) => match POSITIONS.iter().find(|(_, position)| *position == steps.position) {
                Some((name, position)) if *position != StepPosition::End => {
                    f.pad(&format!("steps({}, {name})", steps.count))
                }
                _ => f.pad(&format!("steps({})", steps.count)),
            },
            Repr::Stops(stops) => {
                let list: Vec<_> =
                    stops.stops.iter().map(|stop| format!("{} {}%", stop.output, stop.percent)).collect();
                f.pad(&format!("linear({})", list.join(", ")))
            }
        }
    }
}

impl fmt::Debug for Easing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
