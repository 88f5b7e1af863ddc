//! The report of a run: which pages it has, and what each is given.

use super::lists::Lists;
use super::site::Site;
use super::{accuracy, builtins, changes, checks, claims, devices, fuzz, junit, overview, speed};
use crate::assess::Assessment;
use crate::written::Written;
use anyhow::Result;
use minijinja::{Value, context};
use std::path::Path;

struct Page {
    file: &'static str,
    name: &'static str,
    values: Value,
}

pub fn write_run(assessment: &Assessment, out: &Path) -> Result<()> {
    let mut lists = Lists::of_causes(&assessment.causes);
    let mut pages = pages(assessment, &mut lists);
    pages.extend(fuzz::values(out)?.map(|values| Page { file: "fuzz.html", name: "Findings", values }));
    let menu = Vec::from_iter(pages.iter().map(|page| context! { file => page.file, name => page.name }));
    let info = &assessment.run.info;
    let common = context! { info, menu, commands => info.commands() };
    let site = Site::new(out)?;
    for Page { file, values, .. } in pages {
        site.write(file, file, context! { ..common.clone(), ..values })?;
    }
    checks::write_data(assessment, &lists, out)?;
    if let Some(comparison) = &assessment.comparison {
        Written::of_report(out).write("changes.json", serde_json::to_vec(&comparison.changes)?)?;
    }
    Written::of_report(out).write("junit.xml", junit::xml(assessment)?)
}

fn pages(assessment: &Assessment, lists: &mut Lists) -> Vec<Page> {
    let run = &assessment.run;
    let comparison = changes::values(assessment, lists);
    let all = [
        ("index.html", "Verdict", Some(context! { comparison, ..overview::values(assessment, lists) })),
        ("checks.html", "Checks", Some(context! { has_baseline => comparison.is_some() })),
        ("changes.html", "Changes", comparison.as_ref().map(|comparison| context! { comparison })),
        ("accuracy.html", "Accuracy", Some(accuracy::values(run, lists))),
        ("builtins.html", "Built-ins", builtins::has_checks(run).then(|| builtins::values(run))),
        ("speed.html", "Speed", speed::values(run, assessment.comparison.as_ref())),
        ("claims.html", "Claims", claims::values(run, lists)),
        ("devices.html", "Devices", Some(devices::values(&run.info))),
    ];
    all.into_iter().filter_map(|(file, name, values)| Some(Page { file, name, values: values? })).collect()
}
