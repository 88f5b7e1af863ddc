//! Tells the reader of a failure that their kernel has a construct which this driver is known to get wrong.

use crate::folder::Folder;
use crate::lexer::functions::{Unused, without_unused};
use crate::lexer::without_comments;
use crate::plan::{Addressing, Arg, DeviceInfo, Plan};
use crate::yaml::Document;
use regex::Regex;
use serde::Deserialize;
use std::sync::LazyLock;
use wildmatch::WildMatch;

static BUGS: LazyLock<Vec<Bug>> = LazyLock::new(|| {
    let file = Document::read(&Folder::DATA, "known-bugs.yaml".as_ref()).and_then(|document| document.typed());
    let BugFile { bugs } = file.expect("the built-in list of bugs is valid");
    bugs
});

#[derive(Deserialize)]
struct BugFile {
    bugs: Vec<Bug>,
}

/// data/known-bugs.yaml explains the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Bug {
    platform: String,
    versions: Vec<String>,
    source: Option<Pattern>,
    options: Option<Pattern>,
    image: Option<Pattern>,
    /// A sampler has `CLK_ADDRESS_CLAMP`, as an argument or in the source.
    #[serde(default)]
    clamps: bool,
    says: String,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Pattern(Regex);

impl TryFrom<String> for Pattern {
    type Error = regex::Error;
    fn try_from(text: String) -> Result<Self, regex::Error> {
        Regex::new(&text).map(Pattern)
    }
}

/// What a plan has that a bug may depend on.
struct Constructs {
    /// Without comments, and without the functions that no launch reaches.
    sources: Vec<String>,
    options: Vec<String>,
    formats: Vec<String>,
    clamps: bool,
}

/// A sentence about the known bugs that a user's plan may have met, for the reason of its failure.
pub fn known_bug(device: &DeviceInfo, plan: &Plan) -> Option<String> {
    let mut bugs: Vec<&Bug> = BUGS.iter().filter(|bug| bug.is_of(device)).collect();
    if !bugs.is_empty() {
        let constructs = Constructs::of(plan);
        bugs.retain(|bug| bug.fits(&constructs));
    }
    if bugs.is_empty() {
        return None;
    }
    let texts = Vec::from_iter(bugs.iter().map(|bug| bug.says.as_str()));
    Some(format!("this may be a known bug of {}: {}", device.driver(), texts.join("; or ")))
}

impl Bug {
    fn is_of(&self, device: &DeviceInfo) -> bool {
        let is_version = |version: &String| WildMatch::new(version).matches(&device.driver_version);
        device.platform == self.platform && self.versions.iter().any(is_version)
    }

    fn fits(&self, plan: &Constructs) -> bool {
        let is_met = |condition: &Option<Pattern>, texts: &[String]| match condition {
            Some(Pattern(regex)) => texts.iter().any(|text| regex.is_match(text)),
            None => true,
        };
        is_met(&self.source, &plan.sources)
            && is_met(&self.options, &plan.options)
            && is_met(&self.image, &plan.formats)
            && (plan.clamps || !self.clamps)
    }
}

impl Constructs {
    fn of(plan: &Plan) -> Self {
        let kernels: Vec<&str> = plan.launches().map(|launch| launch.kernel.as_str()).collect();
        let mut sources = Vec::new();
        let mut options = Vec::new();
        for (id, program) in plan.programs.iter().enumerate() {
            if plan.launches().any(|launch| launch.program == id) {
                sources.push(without_comments(&without_unused(&program.source, &kernels, Unused::KernelsAndHelpers)));
                options.push(program.as_given().options);
            }
        }
        let textures = plan.memory.iter().filter_map(|memory| memory.texture);
        let mut args = plan.launches().flat_map(|launch| &launch.args);
        let is_clamping = |arg: &Arg| matches!(arg, Arg::Sampler(sampler) if sampler.addressing == Addressing::Clamp);
        let names_clamp =
            |source: &String| source.replace("CLK_ADDRESS_CLAMP_TO_EDGE", "").contains("CLK_ADDRESS_CLAMP");
        Constructs {
            formats: textures.map(|texture| texture.format.to_string()).collect(),
            clamps: args.any(is_clamping) || sources.iter().any(names_clamp),
            sources,
            options,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::{Launch, Program, Step};

    fn said(platform: &str, version: &str, source: &str, options: &str) -> Option<String> {
        let device = DeviceInfo { platform: platform.into(), driver_version: version.into(), ..DeviceInfo::default() };
        let plan = Plan {
            programs: vec![Program { source: source.into(), options: options.into(), ..Program::default() }],
            steps: vec![Step::Launch(Launch { kernel: "k".into(), ..Launch::default() })],
            ..Plan::default()
        };
        known_bug(&device, &plan)
    }

    #[test]
    fn a_bug_is_named_only_for_its_driver_and_all_its_conditions() {
        let pocl = |version, source, options| said("Portable Computing Language", version, source, options);
        let reads = "kernel void k() { read_imagef(); }";
        assert!(pocl("7.1", reads, "-cl-std=CL1.2").unwrap().contains("no image function is declared"));
        assert_eq!(pocl("7.2", reads, "-cl-std=CL1.2"), None);
        assert_eq!(pocl("7.1", reads, ""), None);
        assert_eq!(said("Other", "7.1", reads, "-cl-std=CL1.2"), None);
    }

    #[test]
    fn a_construct_in_a_comment_or_an_unused_kernel_does_not_count() {
        let on_rusticl = |source| said("rusticl", "22.3.6", source, "");
        assert!(on_rusticl("kernel void k() { convert_int_sat(x); }").unwrap().contains("INT_MIN"));
        assert_eq!(on_rusticl("kernel void k() { /* convert_int_sat(x) */ }"), None);
        assert_eq!(on_rusticl("kernel void k() {} kernel void other() { convert_int_sat(x); }"), None);
    }
}
