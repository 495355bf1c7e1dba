//! Gives each driven channel of each role its cell in a pose.
//!
//! A pose's columns begin with the lanes of every instance, which the curves are sampled into. A channel that has one
//! driver, a plain curve, simply uses that curve's lane as its cell, so that nothing is copied. Any other channel gets
//! a cell after the lanes, which its drivers write.

use crate::index::{Id, RoleId, Table};
use crate::pose::{Channel, ColumnSizes, NO_CELL};
use crate::sequence::Program;

pub(super) fn assign_cells(program: &mut Program) {
    let mut driver_counts: Table<RoleId, [usize; 3]> = Table::filled([0; 3], program.roles.len());
    for driver in program.drivers.iter() {
        driver_counts[driver.role][driver.drive.channel() as usize] += 1;
    }
    for driver in program.drivers.iter_mut() {
        let channel = driver.drive.channel();
        let is_alone = driver_counts[driver.role][channel as usize] == 1 && !program.roles[driver.role].is_layered;
        let cell = program.roles[driver.role].cells.get_mut(channel);
        if let Some(lane) = driver.drive.plain_lane().filter(|_| is_alone) {
            let mut first_cell = program.instances[driver.instance].first_cell;
            *cell = (*column_of(&mut first_cell, channel) + lane.index()) as u32;
            driver.in_place = true;
        } else {
            add_cell(cell, channel, &mut program.column_sizes);
        }
    }
    for span in program.attachments.spans.iter() {
        for channel in [Channel::Position, Channel::Rotation] {
            add_cell(program.roles[span.role].cells.get_mut(channel), channel, &mut program.column_sizes);
        }
    }
}

fn add_cell(cell: &mut u32, channel: Channel, sizes: &mut ColumnSizes) {
    if *cell == NO_CELL {
        let length = column_of(sizes, channel);
        *cell = *length as u32;
        *length += 1;
    }
}

fn column_of(sizes: &mut ColumnSizes, channel: Channel) -> &mut usize {
    match channel {
        Channel::Position | Channel::Scale => &mut sizes.vectors,
        Channel::Rotation => &mut sizes.rotations,
    }
}
