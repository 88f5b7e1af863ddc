//! Faults of different kinds, and the groups that the summary makes of their failures.

use crate::support::*;

tests![the_largest_group_names_the_symptom_of_each_fault];

struct Row {
    fault: &'static str,
    /// A few cases that it breaks and a few that it spares, which keeps the test short.
    filters: &'static [&'static str],
    /// What the largest group must say.
    words: &'static [&'static str],
}

const SMALL_TABLES: &str = "lut/channels/channels=three/layout=padded";

const ROWS: [Row; 11] = [
    Row {
        fault: "launch-cut-short-down",
        filters: &["mad24/", "box_filter/borders/border=wrap/layout=odd/shape=5x5"],
        words: &["left unwritten", "in the last rows"],
    },
    Row {
        fault: "reflect-is-reflect101",
        filters: &[
            "border=reflect/layout=odd/shape=5x5",
            "border=reflect/layout=padded/shape=5x5",
            "border=wrap/layout=odd/shape=5x5",
        ],
        words: &["at the borders", "All have `border=reflect`"],
    },
    Row {
        fault: "conversion-truncates",
        filters: &["form=u8/rounding=rte", "clahe/no_residual"],
        words: &["off by one"],
    },
    Row {
        fault: "floor-truncates-in-lane-15",
        filters: &["builtin/floor/lanes=16/type=f32"],
        words: &["in lane 15 only"],
    },
    Row { fault: "fmax-spreads-nan", filters: &["builtin/fmax/lanes=1/type=f32"], words: &["`fmax`", "are NaN"] },
    Row {
        fault: "ceil-loses-minus-zero",
        filters: &["builtin/ceil/lanes=1/type=f32"],
        words: &["zeros of the wrong sign"],
    },
    Row {
        fault: "texel-lanes-swapped",
        filters: &["src.channels=1/src_x=0/width=48", "src.channels=2/src_x=16/width=48"],
        words: &["of every 4"],
    },
    Row { fault: "fourth-channel-written", filters: &[SMALL_TABLES], words: &["a stray write", "the variant `plain`"] },
    Row {
        fault: "middle-level-miscompiled",
        filters: &["levels=3/scale=global/seam=false/plain", "levels=4/scale=global/seam=false/plain"],
        words: &["off by one", "the stage `level 1 y laplacian of picture 1`"],
    },
    Row { fault: "kernel-crashes", filters: &[SMALL_TABLES], words: &["crashes while a kernel runs"] },
    Row {
        fault: "differs-from-run-to-run",
        filters: &[SMALL_TABLES],
        words: &["passes in one try and fails in another"],
    },
];

fn the_largest_group_names_the_symptom_of_each_fault() {
    let sandbox = Sandbox::new();
    let heading = regex::Regex::new(r"(?m)^    [a-z ]+, (\d+) failures?: (.*(\n      All have .*)?)").unwrap();
    for Row { fault, filters, words } in ROWS {
        let mut command = vec!["run", "--inject", fault, "--jobs", "1", "--out", fault];
        command.extend(filters.iter().flat_map(|filter| ["--filter", filter]));
        let summary = sandbox.on_pocl(&command).expect(1, &[]).text;
        let groups = Vec::from_iter(heading.captures_iter(&summary));
        assert!(words.iter().all(|word| groups[0][2].contains(word)), "{fault} should give {words:?}:\n{summary}");
        let failures = sandbox.records(fault).iter().filter(|record| record["meaning"] == "failure").count();
        let in_six_groups: usize = groups.iter().take(6).map(|group| group[1].parse::<usize>().unwrap()).sum();
        assert!(100 * in_six_groups >= 95 * failures, "{fault}:\n{summary}");
    }
}
