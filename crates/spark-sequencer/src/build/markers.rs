//! Checks markers, and turns holds and `goto`s into the stops that the transport looks for.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use spark_curves::Time;

use super::checker::{Checker, item};
use super::choices::{Destinations, HoldCompiler};
use super::shared::Shared;
use crate::draft::{Goto, Marker};
use crate::error::PathStep::{Field, Index};
use crate::sequence::{CompiledGoto, Markers, Stop};

pub(super) fn compile(markers: &[Marker], end: Time, checker: &mut Checker, shared: &mut Shared) -> Markers {
    let destinations = Destinations { markers: times_by_name(markers, checker), end };
    let mut stops = BTreeMap::new();
    for (index, marker) in markers.iter().enumerate() {
        let stop = stops.entry(marker.time).or_insert(Stop { time: marker.time, hold: None, gotos: Vec::new() });
        let outside = checker.enter(&[Field("markers"), Index(index)]);
        add_to_stop(stop, marker, &destinations, checker, shared);
        checker.leave(outside);
    }
    let stops: Vec<_> = stops
        .into_values()
        .filter(|stop| stop.time <= end && (stop.hold.is_some() || !stop.gotos.is_empty()))
        .collect();

    let mut all = markers.to_vec();
    all.sort_by_key(|marker| marker.time);
    let mut by_name: Vec<_> = (0..all.len()).filter(|&index| !all[index].name.is_empty()).collect();
    by_name.sort_by_key(|&index| &all[index].name);

    let has_limits = stops.iter().filter_map(|stop| stop.hold.as_ref()).any(|hold| hold.limit.is_some());
    let laps_vary = has_limits || all.iter().any(|marker| marker.when.is_some() || !marker.choices.is_empty());
    let mut compiled = Markers { all, by_name, stops, laps_vary, has_limits, ..Markers::default() };
    if !laps_vary {
        find_instant_laps(&mut compiled, end);
    }
    compiled
}

fn add_to_stop(
    stop: &mut Stop,
    marker: &Marker,
    destinations: &Destinations<'_>,
    checker: &mut Checker,
    shared: &mut Shared,
) {
    let time = marker.time;
    let when = shared.condition(marker.when.as_deref(), &[Field("when")], checker);
    if let Some(hold) = (HoldCompiler { marker, destinations, checker, shared }).compile(when) {
        if let Some(other) = &stop.hold {
            let name = &other.name;
            let cause =
                format_args!("there is another hold at {time}, named {name:?}; make one of the two a plain marker");
            checker.report(&[Field("hold")], cause);
        }
        stop.hold = Some(hold);
    }
    let Some(goto) = &marker.goto else { return };
    let found = destinations.find(goto, checker);
    if let Goto::Marker(name) = goto {
        let is_later = found.is_none_or(|found| found > time);
        checker.require(
            is_later,
            &[Field("goto")],
            format_args!("a `goto` leads to a later marker, and {name:?} is not"),
        );
    }
    // One whose condition is wrong has been reported, and must not count as having none.
    if when.is_some() || marker.when.is_none() {
        let is_alone = when.is_some() || stop.gotos.iter().all(|other| other.when.is_some());
        checker.require(is_alone, &[Field("goto")], format_args!("there is another `goto` at {time}"));
        stop.gotos.push(CompiledGoto { when, to: found.unwrap_or(Time::MAX).min(destinations.end) });
    }
}

/// With no conditions, it is known beforehand which laps and which repeating holds would take no time.
fn find_instant_laps(markers: &mut Markers, end: Time) {
    let goto_of = |stop: &Stop| stop.gotos.first().map(|goto| goto.to).filter(|to| *to > stop.time);
    // Where the `goto`s lead from each tick that has one, without any time passing.
    let mut leads = BTreeMap::new();
    for stop in markers.stops.iter().rev() {
        if let Some(next) = goto_of(stop) {
            leads.insert(stop.time, leads.get(&next).copied().unwrap_or(next));
        }
    }
    let is_instant = |from: Time, to: Time| leads.get(&from).is_some_and(|reached| *reached >= to);
    for hold in markers.stops.iter_mut().filter_map(|stop| stop.hold.as_mut()) {
        hold.loop_from = hold.loop_from.filter(|from| !is_instant(*from, hold.time));
    }
    let mut way_from_start = core::iter::successors(markers.at(Time::ZERO), |stop| markers.at(goto_of(stop)?));
    markers.instant_lap_holds = way_from_start.any(|stop| stop.hold.is_some());
    markers.lap_is_instant = is_instant(Time::ZERO, end);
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
