//! Which drivers are installed, and how to show a worker only one of them.

use crate::folder::{Folder, has_extension};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;

const SYSTEM_VENDORS: &str = "/etc/OpenCL/vendors";
const NVIDIA_LIBRARY: &str = "libnvidia-opencl.so.1";
/// What keeps PoCL, NVIDIA, Mesa and Intel's GPU driver from reusing a binary built earlier.
const CACHE_SWITCHES: [(&str, &str); 4] = [
    ("POCL_KERNEL_CACHE", "0"),
    ("CUDA_CACHE_DISABLE", "1"),
    ("MESA_SHADER_CACHE_DISABLE", "true"),
    ("NEO_CACHE_PERSISTENT", "0"),
];

#[derive(Clone, Debug)]
pub struct Registration {
    /// The `.icd` file or library that names the driver.
    pub origin: String,
    /// `None` leaves the choice to the system's loader.
    pub library: Option<String>,
    /// Nothing says that this driver is installed, so it is no fault if it does not load.
    pub guessed: bool,
    pub uses_cache: bool,
    pub tracks_uninitialised: bool,
}

impl Registration {
    fn of_library(library: &str, guessed: bool) -> Self {
        Registration {
            origin: library.into(),
            library: Some(library.into()),
            guessed,
            uses_cache: true,
            tracks_uninitialised: true,
        }
    }

    /// An unreadable or empty file gives a library that fails to load, so it fails the run like any broken driver.
    fn of_icd_file(file: &Path) -> Self {
        let text = Folder::CURRENT.read_text(file).unwrap_or_default();
        let library = text.lines().next().unwrap_or_default().trim().into();
        Registration {
            origin: file.display().to_string(),
            library: Some(library),
            guessed: false,
            uses_cache: true,
            tracks_uninitialised: true,
        }
    }

    /// Sets up a worker's environment. A folder with one `.icd` file works with every loader.
    pub fn isolate(&self, command: &mut Command, vendors: &Path) -> std::io::Result<()> {
        if let Some(library) = &self.library {
            std::fs::write(vendors.join("driver.icd"), format!("{library}\n"))?;
            command.env("OCL_ICD_VENDORS", vendors.join("")).env_remove("OCL_ICD_FILENAMES");
        }
        if !self.uses_cache {
            command.envs(CACHE_SWITCHES);
        }
        // Oclgrind's findings must reach stderr, where they become failures.
        command.env_remove("OCLGRIND_LOG");
        for check in ["OCLGRIND_DATA_RACES", "OCLGRIND_UNINITIALIZED"] {
            command.env(check, std::env::var_os(check).unwrap_or("1".into()));
        }
        if !self.tracks_uninitialised {
            command.env_remove("OCLGRIND_UNINITIALIZED");
        }
        Ok(())
    }
}

/// The drivers that `--driver` names, or with none of those every installed one.
pub fn registrations(named: &[String]) -> Result<Vec<Registration>> {
    let variable = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
    let vendors = PathBuf::from(variable("OPENCL_VENDOR_PATH").unwrap_or(SYSTEM_VENDORS.into()));
    let mut found = Vec::new();
    for name in named {
        let drivers = resolve(name, &vendors)?;
        ensure!(!drivers.is_empty(), "--driver {name}: this folder has no .icd file");
        found.extend(drivers);
    }
    if !named.is_empty() {
        return Ok(found);
    }
    let libraries = variable("OCL_ICD_FILENAMES").unwrap_or_default();
    let libraries = std::env::split_paths(&libraries).filter(|path| !path.as_os_str().is_empty());
    found.extend(libraries.map(|path| Registration::of_library(&path.to_string_lossy(), false)));
    if let Some(chosen) = variable("OCL_ICD_VENDORS") {
        found.extend(resolve(&chosen, &vendors)?);
    } else if vendors.is_dir() {
        found.extend(resolve(&vendors.to_string_lossy(), &vendors)?);
        found.push(Registration::of_library(NVIDIA_LIBRARY, true));
    } else {
        found.extend(cfg!(target_os = "linux").then(|| Registration::of_library(NVIDIA_LIBRARY, true)));
        found.push(Registration {
            origin: "the system's loader".into(),
            library: None,
            guessed: true,
            uses_cache: true,
            tracks_uninitialised: true,
        });
    }
    Ok(found)
}

/// A folder of `.icd` files, one such file, or a library.
fn resolve(name: &str, vendors: &Path) -> Result<Vec<Registration>> {
    let path = Path::new(name);
    Ok(if path.is_dir() {
        let files = Folder::CURRENT.list(path, &["icd"])?;
        files.iter().filter(|file| file.parent() == Some(path)).map(|file| Registration::of_icd_file(file)).collect()
    } else if has_extension(path, "icd") {
        let file = if path.exists() { path.into() } else { vendors.join(path) };
        ensure!(file.is_file(), "there is no driver file {name}, here or in {}", vendors.display());
        vec![Registration::of_icd_file(&file)]
    } else if path.is_file() {
        vec![Registration::of_library(&std::path::absolute(path)?.to_string_lossy(), false)]
    } else if name.contains(".so") || has_extension(path, "dll") || has_extension(path, "dylib") {
        vec![Registration::of_library(name, false)]
    } else {
        anyhow::bail!("the driver `{name}` is no folder, .icd file or library")
    })
}
