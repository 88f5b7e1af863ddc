//! Fills the templates of data/report. MiniJinja escapes every value that they show.

use super::{accuracy, builtins, checks, junit, speed};
use crate::assess::{Assessment, Comparison, Counts};
use crate::faults::Finding;
use crate::folder::{Folder, write_file};
use crate::store::Run;
use anyhow::Result;
use indexmap::IndexMap;
use minijinja::{Environment, Value, context};
use std::collections::BTreeMap;
use std::path::Path;

const MOST_LISTED_FAILURES: usize = 25;
const MOST_LISTED_CHANGES: usize = 300;

pub struct Site<'a> {
    out: &'a Path,
    environment: Environment<'static>,
}

impl<'a> Site<'a> {
    pub fn new(out: &'a Path) -> Result<Self> {
        let read = |name: &str| Folder::DATA.read_text(&Path::new("report").join(name));
        let mut environment = Environment::new();
        environment.set_loader(move |name| Ok(read(name).ok()));
        environment.set_trim_blocks(true);
        environment.add_filter("figure", super::plots::figure);
        environment.add_filter("date", |text: &str| text.chars().take(16).collect::<String>().replace('T', " "));
        environment.add_function("checks_link", checks::link);
        for asset in ["style.css", "checks.js"] {
            write_file(&out.join("assets").join(asset), read(asset)?)?;
        }
        Ok(Site { out, environment })
    }

    pub fn write(&self, file: &str, template: &str, values: Value) -> Result<()> {
        write_file(
            &self.out.join(file),
            self.environment.get_template(template)?.render(context! { page => file, ..values })?,
        )
    }
}

pub fn write_run(assessment: &Assessment, out: &Path) -> Result<()> {
    let (site, Assessment { run, comparison, standings, problems, .. }) = (Site::new(out)?, assessment);
    let pages = [
        ("index.html", "Verdict", true),
        ("checks.html", "Checks", true),
        ("changes.html", "Changes", comparison.is_some()),
        ("accuracy.html", "Accuracy", true),
        ("builtins.html", "Built-ins", builtins::has_checks(run)),
        ("speed.html", "Speed", !run.timings.is_empty()),
        ("devices.html", "Devices", true),
    ];
    let common = context! { info => run.info, pages => Vec::from_iter(pages.iter().filter(|page| page.2)), command => checks::shell_line(&run.info.command) };
    for (file, ..) in pages.into_iter().filter(|page| page.2) {
        let own = match file {
            "index.html" => {
                context! { ..context! { standings, problems }, ..overview(run), ..comparison.as_ref().map_or(context! {}, changes) }
            }
            "changes.html" => comparison.as_ref().map_or(context! {}, changes),
            "accuracy.html" => context! { groups => accuracy::groups(run)? },
            "builtins.html" => builtins::values(run),
            "speed.html" => speed::values(run, comparison.as_ref())?,
            _ => context! {},
        };
        site.write(file, file, context! { ..common.clone(), ..own })?;
    }
    write_file(&out.join("assets/records.js"), checks::script(run)?)?;
    if let Some(comparison) = comparison {
        write_file(&out.join("changes.json"), serde_json::to_vec(&comparison.changes)?)?;
    }
    write_file(&out.join("junit.xml"), junit::xml(assessment)?)
}

fn overview(run: &Run) -> Value {
    let columns: IndexMap<&str, usize> =
        run.info.devices.iter().enumerate().map(|(i, device)| (device.info.key.as_str(), i)).collect();
    let mut matrix = BTreeMap::<&str, Vec<Counts>>::new();
    for record in &run.records {
        matrix.entry(&record.op).or_insert_with(|| vec![Counts::default(); columns.len()])
            [columns[record.device.as_str()]]
        .add(record);
    }
    // One for each case and device, so that one bug does not fill the list.
    let mut failures = IndexMap::<_, (_, usize)>::new();
    for record in run.records.iter().filter(|record| record.status.is_failure()) {
        failures.entry((!record.meaning.fails_the_run(), &record.device, record.case_id())).or_insert((record, 0)).1 +=
            1;
    }
    failures.sort_keys();
    let mut gallery = Vec::from_iter(
        run.records.iter().filter(|record| record.pictures.iter().any(|picture| picture.role == "result")),
    );
    gallery.sort_by_key(|record| (record.op != "pyramid_blend", &record.id, &record.device));
    context! { matrix, gallery, failing_cases => failures.len(), failures => Vec::from_iter(failures.values().take(MOST_LISTED_FAILURES)) }
}

fn changes(comparison: &Comparison) -> Value {
    let groups = comparison.changes.chunk_by(|a, b| a.kind == b.kind).map(|all| {
        context! { kind => all[0].kind, is_regression => all[0].is_regression, count => all.len(), shown => &all[..all.len().min(MOST_LISTED_CHANGES)] }
    });
    let Comparison { baseline_date, drivers, notes, speeds, .. } = comparison;
    context! { comparison => context! { baseline_date, drivers, notes, has_speeds => !speeds.is_empty(), groups => Vec::from_iter(groups) } }
}

pub fn write_faults(findings: &[Finding], devices: &[String], out: &Path) -> Result<()> {
    write_file(&out.join("faults.json"), serde_json::to_vec_pretty(findings)?)?;
    Site::new(out)?.write("index.html", "faults.html", context! { findings, devices })
}
