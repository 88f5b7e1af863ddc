use super::objects::needed_alignment;
use super::transfers::rectangles;
use super::*;
use crate::plan::{Host, Memory, Program};

/// Two launches: the first has memory 0 and 1, and the second 1 and 2.
fn chain(host: Host) -> Plan {
    let memory = Memory { name: "m".into(), role: Role::Scratch, bytes: 1000, guard: 1024, texture: None };
    let launch =
        |from, to| Step::Launch(Launch { args: vec![Arg::Memory(from), Arg::Memory(to)], ..Launch::default() });
    Plan { memory: vec![memory; 3], steps: vec![launch(0, 1), launch(1, 2)], host, ..Plan::default() }
}

fn checked_pass(plan: &Plan) -> Pass {
    Script::new(plan, Handling::of("", "")).checked_pass()
}

fn commands(calls: &[Call]) -> Vec<&Enqueue> {
    calls.iter().filter_map(|call| if let Call::Enqueue(enqueue) = call { Some(enqueue) } else { None }).collect()
}

#[test]
fn a_source_is_overwritten_right_after_a_blocking_write() {
    let upload = checked_pass(&chain(Host::default())).upload;
    assert!(matches!(&upload[1], Call::Enqueue(write) if write.is_blocking));
    assert_eq!(upload[2], Call::Reclaim { place: Place::start_of(0), bytes: 3048 });
}

#[test]
fn the_source_of_a_non_blocking_write_is_kept_until_its_event_has_completed() {
    let pass = checked_pass(&chain(Host { transfer: Transfer::NonBlocking, ..Host::default() }));
    assert!(!pass.upload.iter().any(|call| matches!(call, Call::Reclaim { .. })));
    let event = commands(&pass.upload)[0].event.unwrap();
    let wait = pass.run.iter().position(|call| *call == Call::Wait(vec![event])).unwrap();
    assert_eq!(pass.run[wait + 1], Call::Reclaim { place: Place::start_of(0), bytes: 3048 });
}

#[test]
fn memory_that_the_driver_uses_is_never_overwritten() {
    let pass = checked_pass(&chain(Host { memory: HostMemory::UseHostPointer, ..Host::default() }));
    let calls = [pass.upload, pass.run, pass.read_back].concat();
    assert!(!calls.iter().any(|call| matches!(call, Call::Reclaim { place, .. } if place.block < 3)));
}

#[test]
fn two_queues_take_turns_and_are_ordered_by_wait_lists_alone() {
    let pass = checked_pass(&chain(Host { queue: Queueing::TwoQueues, ..Host::default() }));
    let launches = commands(&pass.run);
    assert_ne!(launches[0].queue, launches[1].queue);
    assert_eq!(launches[1].waits, [commands(&pass.upload)[2].event.unwrap(), launches[0].event.unwrap()]);
    assert_eq!(pass.run[1], Call::Flush(launches[0].queue));
    assert!(!pass.has_waited);
    assert_eq!(commands(&pass.read_back)[2].waits, [launches[1].event.unwrap()]);
}

#[test]
fn only_the_two_ends_of_a_timed_sample_have_events() {
    let plan = chain(Host::default());
    let sample = Script::new(&plan, Handling::of("", "")).sample(3);
    let events = Vec::from_iter(commands(&sample.enqueue).iter().map(|launch| launch.event));
    assert_eq!(events, [Some(0), None, None, None, None, Some(1)]);
    assert_eq!(sample.span, Some([0, 1]));
}

#[test]
fn rectangles_cover_each_byte_once() {
    for bytes in [1, 250, 251, 252, 502, 9000] {
        let mut hits = vec![0; bytes];
        for piece in rectangles(bytes) {
            if let Extent::Bytes { offset, bytes } = piece.extent {
                hits[offset..][..bytes].iter_mut().for_each(|count| *count += 1);
                continue;
            }
            let Extent::Rect { in_buffer: Corner { origin, pitches }, region, .. } = piece.extent else { panic!() };
            for row in origin[1]..origin[1] + region[1] {
                hits[row * pitches.row + origin[0]..][..region[0]].iter_mut().for_each(|count| *count += 1);
            }
        }
        assert_eq!(hits, vec![1; bytes]);
    }
}

#[test]
fn an_unaligned_host_pointer_still_suits_the_widest_vector_pointer() {
    let table = [
        ("global uchar *p, float16 value", 16),
        ("global const uint4 *p", 16),
        ("global float8* p", 32),
        ("double3 const __global *p", 32),
        ("(global long16 *)p", 128),
    ];
    for (source, alignment) in table {
        let plan = Plan { programs: vec![Program { source: source.into(), ..Program::default() }], ..Plan::default() };
        assert_eq!(needed_alignment(&plan), alignment, "{source}");
    }
}
