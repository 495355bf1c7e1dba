//! The end of a play. What the tracks keep is written into the bases, so that a blend-out, a restore and a player that
//! goes on beneath all find the right value under them, in whatever order players end.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::layer::Body;
use super::{Directions, Mixer, Parting};
use crate::pose::{Axes, Weight, mix_value};
use crate::sequence::Program;
use crate::sink::EntitySink;
use crate::value::{Fade, PartialTransform, Value};

/// Room to remember the last pose while working out what is left of it without the tracks that restore.
#[derive(Debug)]
pub(super) struct LastPose {
    transforms: Vec<PartialTransform>,
    values: Vec<Value>,
}

impl LastPose {
    /// `None` if no track restores.
    pub(super) fn new(program: &Program) -> Option<Box<Self>> {
        program.tracks.iter().any(|track| track.restores).then(|| {
            let values = program.properties.iter().map(|property| property.shape.clone()).collect();
            Box::new(Self { transforms: Vec::with_capacity(program.roles.len()), values })
        })
    }
}

impl Body {
    /// Gives the fade that is kept.
    pub(super) fn part(
        &mut self,
        parting: &Parting,
        jumped: bool,
        directions: &mut Directions,
        mixer: &mut Mixer,
        sink: &mut Option<&mut dyn EntitySink>,
    ) -> Option<Fade> {
        if parting.share == 0.0 {
            return None;
        }
        let (sequence, weight) = (directions.sequence.clone(), Weight::new(parting.share));
        let (program, time) = (&*sequence.0, sequence.0.clamp(parting.time));
        self.locate(time, directions, mixer, sink);
        self.evaluate(directions, mixer, sink);
        self.camera_jump |=
            self.frame.extras.as_ref().and_then(|extras| extras.camera.as_ref()).is_some_and(|camera| camera.jump);
        for (seat, flags) in self.seats.roles.iter_mut().zip(&self.frame.flags) {
            seat.jump |= jumped || flags.jump;
        }
        (self.seats_jump, self.parted) = (true, true);
        self.stay_where_nothing_was_found(mixer);

        let mut last = self.last_pose.take();
        if let Some(last) = &mut last {
            last.transforms.clear();
            last.transforms.extend(self.seats.rows.iter().map(|row| self.frame.columns.read(row.cells)));
            last.values.clone_from(&self.frame.values);
            self.frame.locate(program, time, &directions.enabled, true);
            self.evaluate(directions, mixer, sink);
        }

        for (index, row) in self.seats.rows.iter().enumerate() {
            let (role, (axes, cells)) = (row.owner as usize, self.frame.output(program, row.owner as usize));
            let (seat, value) = (&mut self.seats.roles[role], self.frame.columns.read(cells));
            let base = weight.lay(mixer.transforms.base(seat.slot), value, directions.sink_axes(role, axes));
            mixer.transforms.set_base(seat.slot, axes.whole(), base);
            let last = last.as_ref().map_or(value, |last| last.transforms[index]);
            seat.kept = Axes::from_channels([
                same(last.position, value.position),
                same(last.rotation, value.rotation),
                same(last.scale, value.scale),
            ]);
        }
        for (index, seat) in self.seats.properties.iter_mut().enumerate().filter(|(_, seat)| !seat.axes.is_empty()) {
            let (value, driven) = (&self.frame.values[index], self.frame.drives_property(index));
            if let Some(base) = mixer.properties.base_mut(seat.slot).as_mut().filter(|_| driven) {
                mix_value(base, value, weight.share());
            }
            seat.kept = if driven && last.as_ref().is_none_or(|last| same_value(&last.values[index], value)) {
                Axes::ALL
            } else {
                Axes::EMPTY
            };
        }
        self.last_pose = last;

        let fade = self.frame.extras.as_ref().and_then(|extras| extras.fade);
        self.frame.locate(program, time, &directions.enabled, false);
        self.frame.clear_jumps();
        fade
    }

    /// If the sink could not read, there is nothing to give back, so the last value stays.
    fn stay_where_nothing_was_found(&self, mixer: &mut Mixer) {
        for row in &self.seats.rows {
            let seat = &self.seats.roles[row.owner as usize];
            let base = mixer.transforms.base(seat.slot).or(self.frame.columns.read(row.cells));
            mixer.transforms.set_base(seat.slot, seat.axes.whole(), base);
        }
        for (seat, value) in
            self.seats.properties.iter().zip(&self.frame.values).filter(|(seat, _)| !seat.axes.is_empty())
        {
            mixer.properties.base_mut(seat.slot).get_or_insert_with(|| value.clone());
        }
    }
}

/// To the bit, so that the sign of a zero does not depend on whether a write was spared.
fn same<const N: usize>(a: Option<[f32; N]>, b: Option<[f32; N]>) -> bool {
    a.map(|parts| parts.map(f32::to_bits)) == b.map(|parts| parts.map(f32::to_bits))
}

fn same_value(a: &Value, b: &Value) -> bool {
    a == b && a.numbers().iter().zip(b.numbers()).all(|(a, b)| a.to_bits() == b.to_bits())
}
