//! The profiling times of launches that follow each other on an in-order queue.

/// What is wrong with the start and end of each launch, in nanoseconds.
pub fn fault(times: &[[u64; 2]]) -> Option<String> {
    let readings = times.as_flattened();
    if !readings.is_sorted() {
        // An in-order queue starts a command only after the one before it has ended.
        Some(format!("the profiling times of launches in a row are out of order: {times:?} ns"))
    } else if readings.first() == readings.last() {
        Some(format!("the profiling clock stands still over whole launches (a demand of our own): {times:?} ns"))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn times_must_be_in_order_and_must_advance() {
        let table: [(&[[u64; 2]], Option<&str>); 7] = [
            (&[[0, 5], [5, 9]], None),
            (&[[7, 7], [7, 8]], None),
            (&[[2, 3], [2, 3]], Some("out of order")),
            (&[[3, 2], [4, 5]], Some("out of order")),
            (&[[0, 0], [0, 0]], Some("stands still")),
            (&[[9, 9], [9, 9]], Some("stands still")),
            (&[], Some("stands still")),
        ];
        for (times, wanted) in table {
            let fault = super::fault(times);
            assert_eq!(fault.is_some(), wanted.is_some(), "{times:?}");
            assert!(fault.unwrap_or_default().contains(wanted.unwrap_or_default()));
        }
    }
}
