//! Checks markers, and turns holds and `goto`s into the stops that the transport looks for.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use spark_curves::Time;

use super::checker::{Checker, item};
use crate::draft::{Goto, Marker};
use crate::sequence::{Hold, Markers, Stop};

pub(super) fn compile(markers: &[Marker], end: Time, checker: &mut Checker) -> Markers {
    let mut stops = collect_stops(markers, end, checker);

    // Where the `goto`s lead from each tick that has one, without any time passing.
    let mut leads = BTreeMap::new();
    for stop in stops.values_mut().rev() {
        stop.goto = stop.goto.filter(|destination| *destination > stop.time);
        if let Some(next) = stop.goto {
            leads.insert(stop.time, leads.get(&next).copied().unwrap_or(next));
        }
    }
    let is_instant = |from: Time, to: Time| leads.get(&from).is_some_and(|reached| *reached >= to);

    let mut stops: Vec<_> =
        stops.into_values().filter(|stop| stop.time <= end && (stop.hold.is_some() || stop.goto.is_some())).collect();
    for hold in stops.iter_mut().filter_map(|stop| stop.hold.as_mut()) {
        hold.loop_from = hold.loop_from.filter(|from| !is_instant(*from, hold.time));
    }
    let mut all = markers.to_vec();
    all.sort_by_key(|marker| marker.time);
    let mut by_name: Vec<_> = (0..all.len()).filter(|&index| !all[index].name.is_empty()).collect();
    by_name.sort_by_key(|&index| &all[index].name);

    let lap_is_instant = is_instant(Time::ZERO, end);
    let markers = Markers { all, by_name, stops, lap_is_instant, instant_lap_holds: false };
    let mut way_from_start = core::iter::successors(markers.at(Time::ZERO), |stop| markers.at(stop.goto?));
    let instant_lap_holds = way_from_start.any(|stop| stop.hold.is_some());
    Markers { instant_lap_holds, ..markers }
}

/// One for each tick that has a marker.
fn collect_stops(markers: &[Marker], end: Time, checker: &mut Checker) -> BTreeMap<Time, Stop> {
    let times = times_by_name(markers, checker);
    let mut stops = BTreeMap::new();
    for (index, marker) in markers.iter().enumerate() {
        let at = |field| item("markers", index, field);
        let time = marker.time;
        check_loop_from(index, marker, checker);
        let stop = stops.entry(time).or_insert(Stop { time, hold: None, goto: None });
        if marker.hold {
            checker.require(stop.hold.is_none(), &at("hold"), format_args!("there is another hold at {time}"));
            let name = marker.name.as_str().into();
            stop.hold = Some(Hold { name, time, skippable: marker.skippable, loop_from: marker.loop_from });
        }
        let destination = match &marker.goto {
            None => continue,
            Some(Goto::End) => end,
            Some(Goto::Marker(name)) => {
                let found = times.get(name.as_str()).copied();
                checker.require(found.is_some(), &at("goto"), format_args!("there is no marker named {name:?}"));
                checker.require(
                    found.is_none_or(|found| found > time),
                    &at("goto"),
                    format_args!("a `goto` leads to a later marker, and {name:?} is not"),
                );
                found.unwrap_or(end).min(end)
            }
        };
        checker.require(stop.goto.is_none(), &at("goto"), format_args!("there is another `goto` at {time}"));
        stop.goto = Some(destination);
    }
    stops
}

fn times_by_name<'a>(markers: &'a [Marker], checker: &mut Checker) -> BTreeMap<&'a str, Time> {
    let mut times = BTreeMap::new();
    for (index, Marker { name, time, .. }) in markers.iter().enumerate() {
        checker.time(&item("markers", index, "time"), *time);
        if name.is_empty() {
            continue;
        }
        let is_new = times.insert(name.as_str(), *time).is_none();
        checker.require(is_new, &item("markers", index, "name"), format_args!("another marker is named {name:?}"));
    }
    times
}

fn check_loop_from(index: usize, marker: &Marker, checker: &mut Checker) {
    let Some(from) = marker.loop_from else { return };
    let place = item("markers", index, "loopFrom");
    if checker.time(&place, from) {
        let time = marker.time;
        checker.require(marker.hold, &place, "`loopFrom` needs a marker that holds");
        checker.require(from < time, &place, format_args!("`loopFrom` must be earlier than its marker at {time}"));
    }
}
