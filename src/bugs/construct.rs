//! What a plan must have to meet a bug: for hints, for marking the bugs that matter to a user, and for workarounds.

use super::pattern::{Pattern, allows};
use super::{Bug, of_family};
use crate::lexer::functions::{Unused, without_unused};
use crate::lexer::without_comments;
use crate::plan::{Addressing, Arg, DeviceInfo, Plan};
use crate::record::Record;
use serde::Deserialize;

/// Every key that is given must hold.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Construct {
    /// In the code that some launch reaches.
    source: Option<Pattern>,
    options: Option<Pattern>,
    /// In the format of some image object, such as `CL_R/CL_FLOAT`.
    image: Option<Pattern>,
    /// A sampler has `CLK_ADDRESS_CLAMP`, as an argument or in the source.
    #[serde(default)]
    clamps: bool,
}

/// What a plan has that a bug may depend on.
struct Contents {
    /// Without comments, and without the functions that no launch reaches.
    sources: Vec<String>,
    options: Vec<String>,
    formats: Vec<String>,
    clamps: bool,
}

/// The bugs that a failure of a user's kernel looks like: the plan has the construct, and it failed in that way.
/// That is no proof, so the check stays a failure.
pub fn hints(device: &DeviceInfo, plan: &Plan, record: &Record) -> Vec<&'static Bug> {
    let has_evidence = |bug: &&Bug| bug.evidence.iter().any(|manner| manner.fits(record));
    let expected = of_family(device).filter(|bug| bug.is_expected_on(device));
    expected.filter(has_evidence).filter(|bug| bug.can_be_met_by(plan)).collect()
}

/// Adds the options with which the suite's own kernels avoid a bug. A user's kernels get no such help.
pub fn work_around(device: &DeviceInfo, plan: &mut Plan) {
    for bug in of_family(device).filter(|bug| bug.is_expected_on(device)) {
        let (Some(option), Some(construct)) = (&bug.workaround, &bug.construct) else { continue };
        for &id in &plan.suite_programs {
            let program = &mut plan.programs[id];
            if allows(&construct.options, &program.options) && allows(&construct.source, &program.source) {
                program.options += &format!(" {option}");
            }
        }
    }
}

impl Bug {
    /// Whether a plan has what the bug needs. A bug with no construct is in calls of the API that only the suite makes.
    pub fn can_be_met_by(&self, plan: &Plan) -> bool {
        self.construct.as_ref().is_some_and(|construct| construct.is_in(&Contents::of(plan)))
    }
}

impl Construct {
    fn is_in(&self, plan: &Contents) -> bool {
        let is_met = |pattern: &Option<Pattern>, texts: &[String]| {
            pattern.as_ref().is_none_or(|pattern| texts.iter().any(|text| pattern.is_in(text)))
        };
        is_met(&self.source, &plan.sources)
            && is_met(&self.options, &plan.options)
            && is_met(&self.image, &plan.formats)
            && (plan.clamps || !self.clamps)
    }
}

impl Contents {
    fn of(plan: &Plan) -> Self {
        let kernels: Vec<&str> = plan.launches().map(|launch| launch.kernel.as_str()).collect();
        let mut sources = Vec::new();
        let mut options = Vec::new();
        for (id, program) in plan.programs.iter().enumerate() {
            if plan.launches().any(|launch| launch.program == id) {
                sources.push(without_comments(&without_unused(&program.source, &kernels, Unused::KernelsAndHelpers)));
                sources.extend(program.headers.iter().map(|header| without_comments(&header.text)));
                options.push(program.as_given().options);
            }
        }
        let textures = plan.memory.iter().filter_map(|memory| memory.texture);
        let mut args = plan.launches().flat_map(|launch| &launch.args);
        let is_clamping = |arg: &Arg| matches!(arg, Arg::Sampler(sampler) if sampler.addressing == Addressing::Clamp);
        let names_clamp =
            |source: &String| source.replace("CLK_ADDRESS_CLAMP_TO_EDGE", "").contains("CLK_ADDRESS_CLAMP");
        Contents {
            formats: textures.map(|texture| texture.format.to_string()).collect(),
            clamps: args.any(is_clamping) || sources.iter().any(names_clamp),
            sources,
            options,
        }
    }
}
