//! The live drivers as flat lists of cells, one for each kind of work, so that an update runs a few tight loops and asks
//! no driver what it is. The lists are made again whenever what is driven changes.

use alloc::vec::Vec;
use core::array::from_fn;

use spark_curves::__internal::four_from_euler;
use spark_curves::{EulerOrder, Rotation};

use super::drive::unkeyed_angles;
use crate::index::{DriverId, Id, Lane, PropertyDriverId, RolePropertyId};
use crate::pose::{Axes, Columns, NO_CELL};
use crate::sequence::{Drive, Driver, Program, PropertyCurve, PropertyDriver, VectorLanes};
use crate::value::Value;

/// From a cell of one column to a place in another list.
#[derive(Clone, Copy, Debug)]
struct Route {
    from: u32,
    to: u32,
}

#[derive(Clone, Copy, Debug)]
struct Euler {
    order: EulerOrder,
    angles: Angles,
    /// A cell of the rotations.
    to: u32,
}

#[derive(Clone, Copy, Debug)]
enum Angles {
    /// A cell of the vectors.
    Whole(u32),
    /// Cells of the numbers, and the angles for those that are [`NO_CELL`].
    Apart([u32; 3], [f32; 3]),
}

#[derive(Debug)]
pub(super) struct Copies {
    /// The transform drivers that are in none of the lists. They run first, since those below may cover some of their axes.
    pub(super) other_drivers: Vec<DriverId>,
    /// From numbers to single axes of the vectors.
    axes: Vec<Route>,
    /// By order.
    eulers: Vec<Euler>,
    /// To properties.
    numbers: Vec<Route>,
    colors: Vec<Route>,
    pub(super) other_properties: Vec<PropertyDriverId>,
}

impl Copies {
    /// With all the room that it can need. `None` if sampling the curves is all that the program needs.
    pub(super) fn new(program: &Program) -> Option<Self> {
        let drives = || program.drivers.iter().filter(|driver| !driver.in_place).map(|driver| &driver.drive);
        let has_axes = |drive: &&Drive| {
            matches!(drive, Drive::Position(VectorLanes::Axes(_)) | Drive::Scale(VectorLanes::Axes(_)))
        };
        let colors = program.property_drivers.iter().filter(|driver| matches!(driver.curve, PropertyCurve::Color(_)));
        (drives().next().is_some() || !program.properties.is_empty()).then(|| Self {
            other_drivers: Vec::with_capacity(drives().count()),
            axes: Vec::with_capacity(3 * drives().filter(has_axes).count()),
            eulers: Vec::with_capacity(drives().filter(|drive| matches!(drive, Drive::Euler(..))).count()),
            numbers: Vec::with_capacity(program.properties.len()),
            colors: Vec::with_capacity(colors.count()),
            other_properties: Vec::with_capacity(program.properties.len()),
        })
    }

    pub(super) fn clear(&mut self) {
        self.other_drivers.clear();
        self.axes.clear();
        self.eulers.clear();
        self.numbers.clear();
        self.colors.clear();
        self.other_properties.clear();
    }

    /// Drivers come from the last to the first, each with the axes that the later ones have left it.
    pub(super) fn add_driver(&mut self, program: &Program, id: DriverId, shown: Axes) {
        let Driver { instance, role, drive, .. } = &program.drivers[id];
        let first = program.instances[*instance].first_cell;
        let role = &program.roles[*role];
        let number_cell = |lane: Option<Lane>| lane.map_or(NO_CELL, |lane| (first.numbers + lane.index()) as u32);
        let mut add_axes = |lanes: [Option<Lane>; 3], channel: Axes, cell: u32| {
            for axis in (0..3).rev().filter(|axis| shown.within(channel)[*axis]) {
                self.axes.push(Route { from: number_cell(lanes[axis]), to: 3 * cell + axis as u32 });
            }
        };
        match *drive {
            Drive::Position(VectorLanes::Axes(lanes)) => add_axes(lanes, Axes::POSITION, role.cells.position),
            Drive::Scale(VectorLanes::Axes(lanes)) => add_axes(lanes, Axes::SCALE, role.cells.scale),
            Drive::Euler(lanes, order) => {
                let angles = match lanes {
                    VectorLanes::Whole(lane) => Angles::Whole((first.vectors + lane.index()) as u32),
                    VectorLanes::Axes(axes) => {
                        Angles::Apart(axes.map(number_cell), unkeyed_angles(lanes, &role.rest, order))
                    }
                };
                self.eulers.push(Euler { order, angles, to: role.cells.rotation });
            }
            _ => self.other_drivers.push(id),
        }
    }

    /// After the last [`add_driver`](Self::add_driver).
    pub(super) fn put_in_order(&mut self) {
        self.other_drivers.reverse();
        self.axes.reverse();
        self.eulers.sort_unstable_by_key(|euler| (euler.order as u8, euler.to));
    }

    pub(super) fn add_property(&mut self, program: &Program, property: RolePropertyId, id: PropertyDriverId) {
        let PropertyDriver { instance, curve, .. } = &program.property_drivers[id];
        let first = program.instances[*instance].first_cell;
        let route =
            |first: usize, lane: &Lane| Route { from: (first + lane.index()) as u32, to: property.index() as u32 };
        match (curve, &program.properties[property].shape) {
            (PropertyCurve::Numbers(lane), Value::Number(_)) => self.numbers.push(route(first.numbers, lane)),
            (PropertyCurve::Color(lane), _) => self.colors.push(route(first.colors, lane)),
            _ => self.other_properties.push(id),
        }
    }

    pub(super) fn run_transforms(&self, columns: &mut Columns) {
        let axes = columns.vectors.as_flattened_mut();
        for route in &self.axes {
            axes[route.to as usize] = columns.numbers[route.from as usize];
        }
        for eulers in self.eulers.chunks(4) {
            turn(eulers, columns);
        }
    }

    /// Each of `values` is already of its curve's kind.
    pub(super) fn run_properties(&self, columns: &Columns, values: &mut [Value]) {
        for route in &self.numbers {
            if let Value::Number(number) = &mut values[route.to as usize] {
                *number = columns.numbers[route.from as usize];
            }
        }
        for route in &self.colors {
            if let Value::Color(color) = &mut values[route.to as usize] {
                *color = columns.colors[route.from as usize];
            }
        }
    }
}

impl Euler {
    #[inline(always)]
    fn degrees(&self, columns: &Columns) -> [f32; 3] {
        match self.angles {
            Angles::Whole(cell) => columns.vectors[cell as usize],
            Angles::Apart(cells, unkeyed) => {
                from_fn(|axis| columns.numbers.get(cells[axis] as usize).copied().unwrap_or(unkeyed[axis]))
            }
        }
    }
}

#[inline(always)]
fn turn(eulers: &[Euler], columns: &mut Columns) {
    if let [a, b, c, d] = eulers
        && a.order == d.order
    {
        let degrees = [a.degrees(columns), b.degrees(columns), c.degrees(columns), d.degrees(columns)];
        for (euler, rotation) in [a, b, c, d].into_iter().zip(four_from_euler(&degrees, a.order)) {
            columns.rotations[euler.to as usize] = rotation;
        }
        return;
    }
    for euler in eulers {
        columns.rotations[euler.to as usize] = Rotation::from_euler(euler.degrees(columns), euler.order).to_array();
    }
}
