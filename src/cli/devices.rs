use super::{Exit, without_device};
use crate::driver::DriverState;
use crate::session::DeviceOptions;
use crate::terminal::{say, warn};
use anyhow::Result;

#[derive(clap::Args)]
pub struct Options {
    /// Print everything that is known, as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    devices: DeviceOptions,
}

pub fn main(options: Options) -> Result<Exit> {
    let device_set = options.devices.device_set()?;
    let devices = device_set.selected_devices();
    if options.json {
        let devices = Vec::from_iter(devices.iter().map(|device| &device.info));
        say!(
            "{:#}",
            serde_json::json!({"devices": devices, "drivers": device_set.drivers, "problems": device_set.problems, "warnings": device_set.warnings})
        );
    }
    for driver in device_set.drivers.iter().filter(|_| !options.json) {
        match driver.state {
            DriverState::Usable if driver.library.is_empty() => say!("{}", driver.name()),
            DriverState::Usable => say!("{} ({})", driver.name(), driver.library),
            _ => say!("{}: unusable: {}", driver.name(), driver.reason),
        }
        for device in devices.iter().filter(|device| device.is_of(driver)).map(|device| &device.info) {
            let features =
                [(device.fp64, "fp64"), (!device.image_formats.is_empty(), "images"), (device.denormals, "denormals")];
            let features = features.map(|(has, name)| format!("{}{name}", if has { "" } else { "no " })).join(", ");
            say!("  {}  {} ({})", console::style(&device.key).bold(), device.name, device.kind);
            say!("      {}; work-groups of {}, {features}", device.driver(), device.max_work_group);
        }
    }
    if devices.is_empty() {
        return Ok(without_device(&device_set));
    }
    device_set.warnings.iter().chain(&device_set.problems).for_each(warn);
    Ok(if device_set.problems.is_empty() { Exit::Fine } else { Exit::Failed })
}
