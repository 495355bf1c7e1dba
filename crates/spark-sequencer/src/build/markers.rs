use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use spark_curves::Time;

use super::checker::{Checker, item};
use crate::draft::{Goto, Marker};
use crate::sequence::{Hold, Markers, Stop};

pub(super) fn compile(markers: &[Marker], end: Time, checker: &mut Checker) -> Markers {
    let mut by_name = BTreeMap::new();
    for (index, Marker { name, time, .. }) in markers.iter().enumerate() {
        checker.time(&item("markers", index, "time"), *time);
        let unique = name.is_empty() || by_name.insert(name.as_str(), *time).is_none();
        checker.require(unique, &item("markers", index, "name"), format_args!("another marker is named {name:?}"));
    }

    let mut stops = BTreeMap::new();
    for (index, marker) in markers.iter().enumerate() {
        let (at, time) = (|field| item("markers", index, field), marker.time);
        if let Some(from) = marker.loop_from.filter(|from| checker.time(&at("loopFrom"), *from)) {
            checker.require(marker.hold, &at("loopFrom"), "`loopFrom` needs a marker that holds");
            checker.require(
                from < time,
                &at("loopFrom"),
                format_args!("`loopFrom` must be earlier than its marker at {time}"),
            );
        }
        let stop = stops.entry(time).or_insert(Stop { time, hold: None, goto: None });
        if marker.hold {
            let hold = Hold {
                name: marker.name.as_str().into(),
                time,
                skippable: marker.skippable,
                loop_from: marker.loop_from,
            };
            checker.require(
                stop.hold.replace(hold).is_none(),
                &at("hold"),
                format_args!("there is another hold at {time}"),
            );
        }
        let destination = match &marker.goto {
            None => continue,
            Some(Goto::End) => end,
            Some(Goto::Marker(name)) => {
                let found = by_name.get(name.as_str()).copied();
                checker.require(found.is_some(), &at("goto"), format_args!("there is no marker named {name:?}"));
                let later = found.is_none_or(|found| found > time);
                checker.require(
                    later,
                    &at("goto"),
                    format_args!("a `goto` leads to a later marker, and {name:?} is not"),
                );
                found.unwrap_or(end).min(end)
            }
        };
        checker.require(
            stop.goto.replace(destination).is_none(),
            &at("goto"),
            format_args!("there is another `goto` at {time}"),
        );
    }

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
    let markers = Markers { all, stops, lap_is_instant: is_instant(Time::ZERO, end), instant_lap_holds: false };
    let holds =
        core::iter::successors(markers.at(Time::ZERO), |stop| markers.at(stop.goto?)).any(|stop| stop.hold.is_some());
    Markers { instant_lap_holds: holds, ..markers }
}
