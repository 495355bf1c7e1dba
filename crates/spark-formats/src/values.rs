//! Reading the values that more than one kind of JSON has: times, ratios, colours and easings.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Display;
use std::str::FromStr;

use spark_sequencer::{Color, Easing, FrameRate, Ratio, Time};

use crate::css;
use crate::json::{Kind, Node};
use crate::text::{did_you_mean, nearest, quote};

/// What the table of a `cubic-bezier()` costs, in keys.
const KEYS_PER_EASING: usize = 10;

pub(crate) const OUT_OF_RANGE: &str = "this time is beyond the range of about 414 years";

pub(crate) fn time(node: Node<'_>, fps: FrameRate) -> Option<Time> {
    let Some(text) = node.spelling().filter(|_| node.kind() != Kind::Bool) else {
        return node.expected("a time, such as 1.5, \"250ms\" or \"36f\"");
    };
    match Time::parse(&text, fps).or_else(|error| parse_time(&text, fps).ok_or(error)) {
        Ok(time @ (Time::MIN | Time::MAX)) if time.to_string().trim_end_matches('s') != text => node.fail(OUT_OF_RANGE),
        Ok(time) => Some(time),
        Err(error) => {
            node.error(error, node.comma_help());
            None
        }
    }
}

/// Takes a unit in any case, and reports nothing.
pub(crate) fn parse_time(text: &str, fps: FrameRate) -> Option<Time> {
    Time::parse(&text.to_ascii_lowercase().replace(" s", "s"), fps).ok()
}

/// A number too long to be meant exactly, such as `0.3333333333333333`, stands for the simplest fraction near it.
pub(crate) fn ratio(node: Node<'_>) -> Option<Ratio> {
    let rounded = node.kind() == Kind::Number && node.raw().len() > 16 && node.raw().contains('.');
    let ratio = if rounded { node.parsed().and_then(|near| Ratio::from_f64(near).ok()) } else { node.parsed() };
    ratio.or_else(|| node.expected("a number, or a fraction such as \"1/3\""))
}

pub(crate) fn frame_rate(node: Node<'_>) -> Option<FrameRate> {
    node.parsed().or_else(|| node.expected("a frame rate above 0, such as 24, 29.97 or \"30000/1001\""))
}

pub(crate) fn degrees(radians: f32) -> f32 {
    f64::from(radians).to_degrees() as f32
}

/// Three numbers, or one for all three.
pub(crate) fn scale(node: Node<'_>) -> Option<[f32; 3]> {
    if node.kind() == Kind::List { node.numbers() } else { node.number().map(|uniform| [uniform; 3]) }
}

pub(crate) fn named<T: FromStr + Display>(node: Node<'_>, what: &str, all: &[T]) -> Option<T> {
    node.text()?.trim().parse().ok().or_else(|| node.unknown(what, all))
}

pub(crate) fn color(node: Node<'_>) -> Option<Color> {
    match (node.as_text(), node.items().count()) {
        (Some(text), _) => css::color(&text).or_else(|| {
            let help = "write a CSS colour, such as \"#ffcc00\", \"gold\" or \"rgb(255 204 0)\"";
            node.fail_with(format_args!("{} is not a colour", quote(&text)), help)
        }),
        (None, 3) => node.numbers().map(|[red, green, blue]| Color::srgb(red, green, blue)),
        (None, 4) => node.numbers().map(Color::from_srgb),
        _ => node.expected("a colour, as CSS text or 3 or 4 numbers from 0 to 1"),
    }
    .inspect(|color| {
        let [red, green, blue, _] = color.to_srgb();
        if [red, green, blue].iter().all(|part| part.fract() == 0.0) && red.max(green).max(blue) >= 32.0 {
            node.warn("this colour is far brighter than white", "the numbers of a colour run from 0 to 1, not to 255");
        }
    })
}

/// Makes each distinct easing once, so that keys share its table.
#[derive(Default)]
pub(crate) struct Easings(RefCell<HashMap<String, Easing>>);

impl Easings {
    pub(crate) fn read(&self, node: Node<'_>) -> Option<Easing> {
        let Some(text) = node.as_text() else { return node.expected("the name of an easing") };
        self.parse(&text, node)
    }

    pub(crate) fn parse(&self, text: &str, node: Node<'_>) -> Option<Easing> {
        if let Some(known) = self.0.borrow().get(text) {
            return Some(known.clone());
        }
        node.spend_keys(KEYS_PER_EASING)?;
        let easing = text.parse::<Easing>().map_err(|error| {
            let help = nearest(text, Easing::names()).map(did_you_mean).unwrap_or_else(|| {
                "there are names like easeInOutCubic and ease-out, cubic-bezier(), steps() and linear()".into()
            });
            let error = error.to_string();
            let message = if error.contains("easing") { error } else { format!("in this easing, {error}") };
            node.error(message, (!text.contains('(')).then_some(help));
        });
        easing.ok().inspect(|easing| _ = self.0.borrow_mut().insert(text.into(), easing.clone()))
    }
}
