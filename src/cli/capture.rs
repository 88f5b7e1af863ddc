use super::Exit;
use crate::registry::Registry;
use crate::session::seconds;
use anyhow::Result;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Options {
    /// The folder for the cases: a new or empty one, or an earlier capture to replace
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// An .icd file, a folder of them or a library, as the application's only driver; may repeat
    #[arg(long, value_name = "ICD_OR_LIBRARY")]
    driver: Vec<String>,
    /// Only kernels whose name contains this; may repeat
    #[arg(long, visible_alias = "kernel", value_name = "TEXT")]
    filter: Vec<String>,
    /// The most launches to keep of each kernel
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u16).range(1..))]
    launches: u16,
    /// The most launches to keep of those that differ only in their data
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    alike: u16,
    /// The most memory to record, before compression, such as 500M
    #[arg(long, value_name = "BYTES", default_value = "4G", value_parser = bytes)]
    max_size: u64,
    /// What a buffer holds, where its pointer's type does not say, such as dst=f32; may repeat
    #[arg(long, value_name = "[KERNEL.]PARAMETER=DEPTH")]
    read_as: Vec<String>,
    /// Whether to refuse a cached program binary, so that the application builds its source
    #[arg(long, default_value = "auto", value_parser = ["auto", "refuse", "accept"])]
    binaries: String,
    /// Load the system's libOpenCL into an application whose own loader ignores layers, as pyopencl's does
    #[arg(long)]
    system_loader: bool,
    /// How long one build or one execution of the replay may take
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds)]
    timeout: Duration,
    /// Workers that replay at a time [default: one a core, up to 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// The application and its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

/// A number of bytes, perhaps with K, M, G or T for a power of 1000.
fn bytes(text: &str) -> Result<u64, String> {
    let upper = text.trim().to_uppercase();
    let digits = upper.trim_end_matches(char::is_alphabetic);
    let unit = upper[digits.len()..].trim_end_matches('B');
    let power = ["", "K", "M", "G", "T"].iter().position(|own| *own == unit);
    match (digits.trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) if number > 0.0 => Ok((number * 1000f64.powi(power as i32)) as u64),
        _ => Err("write a number of bytes, such as 500M or 2G".into()),
    }
}

#[cfg(not(target_os = "linux"))]
pub fn main(_: Options, _: &Registry) -> Result<Exit> {
    anyhow::bail!("`capture` works on Linux only. A capture that was made there runs here")
}

#[cfg(target_os = "linux")]
pub fn main(options: Options, registry: &Registry) -> Result<Exit> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let Options { out, command, launches, alike, binaries, system_loader, read_as, timeout, .. } = options;
    let (bytes, filters) = (options.max_size, options.filter);
    let settings = crate::store::capture::Settings { launches, alike, bytes, filters, binaries, system_loader };
    let jobs = options.jobs.map_or(cores.min(4), usize::from);
    let request = crate::capture::Request { out, command, drivers: options.driver, settings, read_as, timeout, jobs };
    crate::capture::make(request, registry)
}
