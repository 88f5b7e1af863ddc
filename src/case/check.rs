//! A check: one point, variant and math mode.

use super::Point;
use crate::plan::{Builder, DeviceInfo, Facts, Math, Plan, Skip};
use crate::record::CheckId;
use crate::task::{Allowance, Author};

#[derive(Clone, Copy)]
pub struct Check<'a> {
    pub point: &'a Point,
    pub variant: &'a str,
    pub math: Math,
}

impl Check<'_> {
    pub fn id(&self) -> CheckId {
        self.point.id.on_device(self.variant, self.math.name())
    }

    pub fn plan(&self, device: &DeviceInfo, facts: &Facts) -> Result<Plan, Skip> {
        let point = self.point;
        if let Some(reason) = &point.skip {
            return Err(Skip::not_applicable(format!("the case is not judged: {reason}")));
        }
        point.needs.iter().try_for_each(|need| check_need(device, need))?;
        let mut builder = Builder {
            device,
            math: self.math,
            inputs: &point.geometries,
            outputs: &point.outputs,
            facts,
            plan: Plan { host: point.host, tries_any_group: point.judge.is_snapshot(), ..Plan::default() },
        };
        match (&point.kernel, point.judge.task()) {
            (Some(kernel), _) => kernel.plan(&mut builder)?,
            (None, Some(task)) => task.plan(self.variant, &mut builder)?,
            (None, None) => unreachable!("a point has a kernel or an operation"),
        }
        for (id, memory) in builder.plan.memory.iter().enumerate() {
            if let Some(input) = point.starts_as.get(&memory.name) {
                builder.plan.starts_as.insert(id, input.clone());
            }
        }
        crate::bugs::work_around(device, &mut builder.plan);
        builder.finish()
    }

    pub fn allowance(&self, device: &DeviceInfo) -> Allowance {
        let author = match &self.point.kernel {
            Some(kernel) => Author::User { reads_images: kernel.reads_images() },
            None => Author::Suite { variant: self.variant },
        };
        Allowance::new(self.math, device, self.point.traits(), author)
    }
}

/// Whether `need` is spelled as an extension, a version of OpenCL C, a size of constant memory or a platform.
pub fn is_valid_need(need: &str) -> bool {
    match need.split_once('=') {
        Some(("constant_bytes", bytes)) => bytes.parse::<u64>().is_ok(),
        Some((key, name)) => key == "platform" && !name.is_empty(),
        None => need.starts_with("cl_") || need.starts_with("cles_") || c_version(need).is_some(),
    }
}

fn check_need(device: &DeviceInfo, need: &str) -> Result<(), Skip> {
    let limit = device.max_constant_bytes;
    match need.split_once('=') {
        Some(("constant_bytes", bytes)) if bytes.parse().is_ok_and(|bytes: u64| bytes > limit) => {
            Err(Skip::shortfall(format!("a constant argument has {bytes} bytes; the device takes at most {limit}")))
        }
        Some(("platform", name)) if name != device.platform => {
            Err(Skip::optional(format!("the case needs the platform {name}")))
        }
        None if !offers(device, need) => Err(Skip::lacking(need)),
        _ => Ok(()),
    }
}

fn offers(device: &DeviceInfo, need: &str) -> bool {
    match c_version(need) {
        Some(version) => device.compiles(version),
        // Since OpenCL 1.2 a device need not list this one.
        None if need == "cl_khr_fp64" => device.fp64,
        None => device.has_extension(need),
    }
}

/// `CL2.0` gives `[2, 0]`.
fn c_version(text: &str) -> Option<[u32; 2]> {
    let (major, minor) = text.strip_prefix("CL")?.split_once('.')?;
    Some([major.parse().ok()?, minor.parse().ok()?])
}
