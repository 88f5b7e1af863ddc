//! How a command that ran or merged checks ends.

use crate::assess::{Assessment, Exit};
use crate::driver::DeviceSet;
use crate::report;
use crate::store::RunFolder;
use crate::terminal::{complain, say, warn};
use anyhow::Result;

/// Prints the summary and writes the report.
pub fn conclude(assessment: &Assessment, folder: &RunFolder) -> Result<Exit> {
    report::summary::print(assessment);
    report::write_run(assessment, &folder.path)?;
    say!("Report: {}", folder.path.join("index.html").display());
    if assessment.comparison.is_none()
        && let Some(earlier) = super::earlier_runs::on_another_version(&assessment.run.info)
    {
        let folders = [&earlier, &folder.path].map(|path| path.display().to_string());
        say!("An earlier run had another version of the driver. To see what the update changed:");
        say!("  clconform compare {}", crate::shell::line(&folders));
    }
    if assessment.run.info.finished.is_some() {
        folder.discard_replaced();
    }
    Ok(assessment.exit)
}

/// Says why there is no device to work on.
pub fn without_device(device_set: &DeviceSet) -> Exit {
    device_set.warnings.iter().for_each(warn);
    for problem in &device_set.problems {
        complain("FAILED:", problem);
    }
    complain(
        "error:",
        "there is no usable OpenCL device. `clconform devices` shows the drivers; PoCL is one that runs on any CPU.",
    );
    Exit::without_device(&device_set.problems)
}
