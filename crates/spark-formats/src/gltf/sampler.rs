//! From a sampler's accessors to its times and values.

use spark_sequencer::{Interp, Time};

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::samples::Samples;
use super::table::Table;
use super::target::Slot;
use crate::json::Node;
use crate::limits;
use crate::values::OUT_OF_RANGE;

/// A sampler whose sizes agree with each other and with the buffers, not yet decoded.
#[derive(Clone, Copy)]
pub(super) struct Sampler<'d> {
    input: Accessor<'d>,
    output: Accessor<'d>,
    interp: Interp,
    /// How many numbers one value has.
    width: usize,
}

impl<'d> Sampler<'d> {
    pub(super) fn read(node: Node<'d>, slot: &Slot, accessors: &Table<'d>, buffers: &Buffers<'_>) -> Option<Self> {
        const MODES: &[(&str, Interp)] =
            &[("LINEAR", Interp::Linear), ("STEP", Interp::Step), ("CUBICSPLINE", Interp::Hermite)];
        let interp =
            node.get("interpolation").map_or(Some(Interp::Linear), |mode| mode.choice("interpolation", MODES))?;
        let accessor = |name| Accessor::read(accessors.reuse(node.need(name)?)?);
        let (input, output) = (accessor("input")?, accessor("output")?);
        if input.width != 1 || input.count == 0 {
            return input.node.fail("the times of keys must be one or more scalars");
        } else if input.stored() < input.count - 1 {
            return input
                .node
                .fail(format_args!("this accessor has no data for the times of its {} keys", input.count));
        }
        input.check(buffers).and_then(|()| output.check(buffers))?;

        let values = input.count as u64 * if interp == Interp::Hermite { 3 } else { 1 };
        let (numbers, widths) = (output.count as u64 * output.width as u64, slot.widths());
        let is_list = *widths.end() == limits::MORPH_TARGETS;
        let width = if is_list { usize::try_from(numbers / values).unwrap_or(usize::MAX) } else { output.width };
        if !numbers.is_multiple_of(values) || numbers / values != width as u64 || width == 0 {
            let cubic = if interp == Interp::Hermite { ", each with two tangents," } else { "" };
            return node
                .fail(format_args!("this sampler has {} times{cubic} but {} values", input.count, output.count));
        } else if !widths.contains(&width) {
            let (most, bound) = (widths.end(), if widths.start() == widths.end() { "" } else { "at most " });
            return node
                .fail(format_args!("a value of {slot} has {bound}{most} numbers, but this sampler's have {width}"));
        }
        Some(Self { input, output, interp, width })
    }

    /// What it counts for against the limit on keys.
    pub(super) fn cost(&self) -> usize {
        let values = if self.interp == Interp::Hermite { 3 } else { 1 };
        self.input.count.saturating_mul(values * self.width.div_ceil(limits::NUMBERS_PER_KEY))
    }

    pub(super) fn decode(&self, buffers: &Buffers<'_>) -> Option<Samples<'d>> {
        let seconds = self.input.numbers(buffers)?;
        let time = |seconds: &f32| Time::from_secs_f32(*seconds).unwrap_or(Time::MAX);
        let times = self.input.node.collect(seconds.iter().map(time))?;
        if times.iter().any(|time| time.abs() == Time::MAX) {
            return self.input.node.fail(OUT_OF_RANGE);
        }
        let numbers = self.output.numbers(buffers)?;
        Some(Samples { node: self.output.node, times, numbers, interp: self.interp, width: self.width })
    }
}
