//! The hidden module `_time_zones`: the IANA database under `zoneinfo`. It is compiled in; no file is ever read.
//!
//! Times are seconds since 1970, and a rule is an offset and a daylight saving in seconds, with an abbreviation.

use jiff::Timestamp;
use jiff::tz::{AmbiguousOffset, Offset, TimeZone, TimeZoneDatabase};

use crate::prelude::*;

/// What reading a zone from the database costs.
const STEPS_TO_LOAD: usize = 2_000;
/// How many transitions each way are searched for the standard time that a daylight saving is measured from.
const TRANSITIONS_SEARCHED: usize = 4;
const USUAL_SAVING: i32 = 3_600;

pub const MEMBERS: Members = &[&[function!("names()", names), function!("find(key, /)", find)]];

pub const ZONE: Members = &[&[
    method!("offset_at(self, seconds, /)", |vm: &mut Vm, this: Handle<TimeZone>, seconds: i64| {
        Ok(i64::from(vm.heap.object(this).to_offset(instant(seconds)).seconds()))
    }),
    method!("rule_on_clock(self, seconds, fold, /)", rule_on_clock),
    method!("fixed_rule(self, /)", |vm: &mut Vm, this: Handle<TimeZone>| {
        let is_fixed = vm.heap.object(this).following(Timestamp::MIN).next().is_none();
        is_fixed.then(|| rule(&mut vm.heap, this, Timestamp::UNIX_EPOCH)).transpose()
    }),
]];

impl Payload for TimeZone {
    fn ty(&self) -> Ty {
        Ty::TimeZone
    }

    fn trace(&self, _: &mut Tracer) {}

    fn size(&self) -> usize {
        self.memory_usage()
    }
}

fn names(vm: &mut Vm) -> Res<List> {
    let mut names = Buf::new();
    for name in TimeZoneDatabase::bundled().available() {
        vm.charge(4)?;
        let name = vm.heap.new_str(name.as_str())?;
        names.push(vm.meter(), name.into())?;
    }
    vm.heap.new_list(names)
}

fn find(vm: &mut Vm, key: Str) -> Res<Option<Handle<TimeZone>>> {
    let key = vm.heap.str(key);
    vm.charge(STEPS_TO_LOAD + key.len() / 8)?;
    // The database ignores case, and CPython on Linux does not.
    let Some(zone) = TimeZoneDatabase::bundled().get(key).ok().filter(|zone| zone.iana_name() == Some(key)) else {
        return Ok(None);
    };
    vm.meter().reserve(zone.memory_usage())?;
    vm.heap.new_object(zone).map(Some)
}

/// The last day of year 9999 is beyond the library's range, and no zone changes on it.
fn instant(seconds: i64) -> Timestamp {
    Timestamp::from_second(seconds).unwrap_or(if seconds < 0 { Timestamp::MIN } else { Timestamp::MAX })
}

fn rule(heap: &mut Heap, zone: Handle<TimeZone>, at: Timestamp) -> Res<Tuple> {
    heap.meter.charge(2 * TRANSITIONS_SEARCHED)?;
    let zone = heap.object(zone);
    let info = zone.to_offset_info(at);
    let (offset, name) = (info.offset().seconds(), info.abbreviation().to_owned());
    let mut saving = 0;
    if info.dst().is_dst() {
        let nearby = zone.preceding(at).take(TRANSITIONS_SEARCHED).chain(zone.following(at).take(TRANSITIONS_SEARCHED));
        let mut savings =
            nearby.filter(|change| change.dst().is_std()).map(|change| offset - change.offset().seconds());
        saving = savings.find(|&saving| saving != 0).unwrap_or(USUAL_SAVING);
    }
    let name = heap.new_str(&name)?;
    heap.tuple_of(&[Value::Int(offset.into()), Value::Int(saving.into()), name.into()])
}

/// Where the clock shows a time twice or skips it, `fold` picks the rule after the change.
fn rule_on_clock(vm: &mut Vm, this: Handle<TimeZone>, seconds: i64, fold: bool) -> Res<Tuple> {
    let clock = Offset::UTC.to_datetime(instant(seconds));
    let offset = match vm.heap.object(this).to_ambiguous_timestamp(clock).offset() {
        AmbiguousOffset::Unambiguous { offset } => offset,
        // Read by the offset of one side, a skipped time falls on the other.
        AmbiguousOffset::Fold { before: first, after: second }
        | AmbiguousOffset::Gap { before: second, after: first } => {
            if fold {
                second
            } else {
                first
            }
        }
    };
    rule(&mut vm.heap, this, instant(seconds.saturating_sub(offset.seconds().into())))
}
