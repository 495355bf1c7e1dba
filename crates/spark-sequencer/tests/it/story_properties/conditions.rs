//! A condition is written from the inside out, together with its value, so no parser has a part in the answer.

use proptest::prelude::*;
use spark_sequencer::*;

use crate::random::{Dice, run};
use crate::support::s;

/// From the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Or,
    And,
    Not,
    Comparison,
    Value,
}

struct Written {
    text: String,
    binding: Binding,
    value: bool,
}

const NUMBERS: [(&str, f64); 6] = [("0", 0.0), ("-0", 0.0), ("10", 10.0), ("1e1", 10.0), ("-2.5", -2.5), (".1", 0.1)];
const TEXTS: [&str; 5] = ["", "red", "Red", "not (red)", "größe"];

/// Its variables' names begin as keywords do.
struct Writer {
    dice: Dice,
    notable: bool,
    order: f64,
    android: &'static str,
}

impl Writer {
    fn new(seed: u64) -> Self {
        let mut dice = Dice(seed);
        Self { notable: dice.one_in(2), order: dice.pick(&NUMBERS).1, android: dice.pick(&TEXTS), dice }
    }

    fn condition(&mut self, depth: usize) -> Written {
        match self.dice.below(if depth == 0 { 4 } else { 12 }) {
            0 => Written { text: "notable".into(), binding: Binding::Value, value: self.notable },
            1 => {
                let value = self.dice.one_in(2);
                Written { text: value.to_string(), binding: Binding::Value, value }
            }
            2 => self.comparison(Self::number),
            3 => self.comparison(Self::text),
            4 => self.comparison(|this| this.operand(depth, Binding::Value)),
            5 | 6 => {
                let (text, value) = self.operand(depth, Binding::Not);
                Written { text: format!("not {text}"), binding: Binding::Not, value: !value }
            }
            7..10 => {
                let [left, right] = [(); 2].map(|()| self.operand(depth, Binding::And));
                Written { text: format!("{} and {}", left.0, right.0), binding: Binding::And, value: left.1 && right.1 }
            }
            _ => {
                let [left, right] = [(); 2].map(|()| self.operand(depth, Binding::Or));
                Written { text: format!("{} or {}", left.0, right.0), binding: Binding::Or, value: left.1 || right.1 }
            }
        }
    }

    /// In brackets where the rules need them, and now and then where they do not.
    fn operand(&mut self, depth: usize, needed: Binding) -> (String, bool) {
        let Written { text, binding, value } = self.condition(depth - 1);
        (if binding < needed || self.dice.one_in(8) { format!("({text})") } else { text }, value)
    }

    fn comparison<T: PartialOrd>(&mut self, mut side: impl FnMut(&mut Self) -> (String, T)) -> Written {
        let (left_text, left) = side(self);
        let (right_text, right) = side(self);
        let (sign, value) = self.dice.pick(&[
            ("==", left == right),
            ("!=", left != right),
            ("<", left < right),
            ("<=", left <= right),
            (">", left > right),
            (">=", left >= right),
        ]);
        let gap = self.dice.pick(&["", " ", "\t\n"]);
        Written { text: format!("{left_text}{gap}{sign}{gap}{right_text}"), binding: Binding::Comparison, value }
    }

    fn number(&mut self) -> (String, f64) {
        let (text, value) = if self.dice.one_in(2) { ("order", self.order) } else { self.dice.pick(&NUMBERS) };
        (text.into(), value)
    }

    fn text(&mut self) -> (String, &'static str) {
        if self.dice.one_in(2) {
            return ("android".into(), self.android);
        }
        let text = self.dice.pick(&TEXTS);
        let quote = self.dice.pick(&['"', '\'']);
        (format!("{quote}{text}{quote}"), text)
    }
}

#[test]
fn a_condition_has_the_value_that_it_was_written_with() {
    run(40, any::<u64>().no_shrink(), |seed| {
        let mut writer = Writer::new(seed);
        let conditions = [0, 1, 2, 3, 4, 5].map(|depth| writer.condition(depth));
        let events = conditions.iter().map(|written| EventCue::new(0.0, &written.text).when(&written.text));
        let draft = s().variable("notable", false).variable("order", 7).variable("android", "none");
        let mut player = Player::new(draft.track("", events.fold(EventTrack::new(), EventTrack::cue)).build().unwrap());
        player.set_variable("notable", writer.notable)?.set_variable("order", writer.order)?;
        player.set_variable("android", writer.android)?.play();
        player.update(0.0, &mut ());

        let fired: Vec<_> = player.events().map(Event::name).collect();
        let holding: Vec<_> = conditions.iter().filter(|written| written.value).map(|written| &written.text).collect();
        prop_assert_eq!(fired, holding);
        Ok(())
    });
}
