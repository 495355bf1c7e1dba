//! The rotation that a look-at gives a role.

use glam::{DQuat, DVec3};
use spark_curves::Time;

use super::drive::Samples;
use super::heading::{HeadingCache, Sight};
use super::scene::{At, Scene, line_of_sight};
use crate::index::{DriverId, Id};
use crate::pose::Axes;
use crate::sequence::{Drive, Driver, Target};

/// In the sequence's space. The role must have been placed.
pub(super) fn facing(
    scene: Scene<'_>,
    heading: &mut HeadingCache,
    id: DriverId,
    samples: Samples<'_>,
) -> Option<DQuat> {
    let driver = &scene.program.drivers[id];
    let Drive::LookAt(target) = driver.drive else { return None };
    let point = scene.target_point(driver.instance, target, samples, At::Now);
    let direction = line_of_sight(scene.joints[driver.role].space.position, point, target);
    let sight = RoleSight { scene, id, driver, target };
    Some(heading.face(direction, scene.pose.clocks.root().time, scene.program.end, &sight))
}

/// From a role to what it looks at.
struct RoleSight<'a> {
    scene: Scene<'a>,
    id: DriverId,
    driver: &'a Driver,
    target: Target,
}

impl Sight for RoleSight<'_> {
    fn direction_at(&self, time: Time) -> DVec3 {
        let Self { scene, driver, target, .. } = *self;
        let curves = &scene.program.instances[driver.instance].draft.curves;
        let samples = Samples::Lazy { curves, time: scene.program.local_time(driver.instance, time) };
        let point = scene.target_point(driver.instance, target, samples, At::Time(time));
        line_of_sight(scene.space_of(driver.role, At::Time(time)).position, point, target)
    }

    fn inputs(&self) -> Option<u64> {
        let own = (self.driver.role, Axes::POSITION);
        let inputs =
            self.scene.inputs([Some(own), self.scene.target_axes(self.driver.instance, self.target)], false)?;
        // A layered role may have several look-ats, which share its cache.
        Some(inputs ^ self.id.index() as u64)
    }
}
