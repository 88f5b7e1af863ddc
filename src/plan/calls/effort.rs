//! How much a list of calls asks of a driver.

use super::Call;

/// A GPU that many processes share takes seconds to make a context, and milliseconds for each call that waits.
const CALLS_PER_TIMEOUT: usize = 20_000;
const MOST_EXTRA_TIMEOUTS: usize = 4;

/// How many calls of this kind are made, with each turn of a repeat.
pub fn count_made(calls: &[Call], is_counted: &dyn Fn(&Call) -> bool) -> usize {
    let count = |call: &Call| match call {
        Call::Repeat { times, calls } => times * count_made(calls, is_counted),
        other => usize::from(is_counted(other)),
    };
    calls.iter().map(count).sum()
}

/// How many times the usual time limit the calls get on top of it. Each context and each build earns one.
pub fn extra_timeouts(calls: &[Call]) -> u32 {
    const SLOW: [&str; 4] = ["clCreateContext", "clCreateContextFromType", "clBuildProgram", "clCompileProgram"];
    let slow = count_made(calls, &|call| matches!(call, Call::Direct(direct) if SLOW.contains(&&*direct.function)));
    (slow + count_made(calls, &|_| true) / CALLS_PER_TIMEOUT).min(MOST_EXTRA_TIMEOUTS) as u32
}

#[test]
fn contexts_and_many_calls_earn_more_time_up_to_a_limit() {
    let context = Call::Direct(super::Direct { function: "clCreateContext".into(), operands: Vec::new(), makes: None });
    let earned = |times, call: &Call| extra_timeouts(&[Call::Repeat { times, calls: vec![call.clone()] }]);
    assert_eq!([earned(100, &Call::Finish(0)), earned(45_000, &Call::Finish(0))], [0, 2]);
    assert_eq!([earned(1, &context), earned(19, &context)], [1, 4]);
}
