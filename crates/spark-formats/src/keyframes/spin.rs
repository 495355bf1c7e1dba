//! `autoRotate`: radians that are added to each Euler angle in every frame.

use spark_sequencer::{Extend, FrameRate, Keys, Time};

use super::object::{Object, by_axis};
use crate::json::Node;
use crate::values::degrees;

/// Turns each axis that has no keys, from its `standing` angle in degrees. Gives whether any turns.
pub(super) fn add_spin(object: &mut Object<'_>, written: Node<'_>, standing: [f32; 3], rate: FrameRate) -> bool {
    let Some(speeds) = radians_per_frame(written) else {
        if written.parsed() != Some(false) {
            written.warn("this turning is passed over", "write radians a frame about X, Y and Z, such as [0, 0.02, 0]");
        }
        return false;
    };
    let mut turns = false;
    for (axis, speed) in speeds.into_iter().enumerate().filter(|(_, speed)| *speed != 0.0) {
        let free_axes =
            by_axis(&mut object.rotation).filter(|axes| axes[axis].is_empty() && object.quaternion.is_empty());
        let Some(axes) = free_axes else {
            let message =
                format_args!("the turning about {} is passed over, as keyframes drive it", ["X", "Y", "Z"][axis]);
            written.warn(message, "remove one of the two");
            continue;
        };
        let after_a_second = standing[axis] + degrees((f64::from(speed) * rate.as_f64()) as f32);
        axes[axis] =
            Keys::from([(Time::ZERO, standing[axis]), (Time::from_secs(1), after_a_second)]).after(Extend::Linear);
        turns = true;
    }
    turns
}

fn radians_per_frame(written: Node<'_>) -> Option<[f32; 3]> {
    let number = |item: Node<'_>| item.parsed::<f32>().filter(|number| number.is_finite());
    written.items().map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}
