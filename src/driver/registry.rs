//! Which drivers are installed, and how to show a worker only one of them.

use super::{HostTrouble, host_health};
use crate::folder::{Folder, has_extension};
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

const SYSTEM_VENDORS: &str = "/etc/OpenCL/vendors";
const NVIDIA_LIBRARY: &str = "libnvidia-opencl.so.1";
/// Android has no loader of its own. A phone's maker ships the whole of OpenCL as one of these.
const ANDROID_LIBRARIES: &str = "libOpenCL.so;/vendor/lib64/libOpenCL.so;/vendor/lib64/egl/libGLES_mali.so;\
    /vendor/lib64/libPVROCL.so;/vendor/lib/libOpenCL.so";
/// What keeps PoCL, NVIDIA, Mesa, Intel's GPU driver and AMD's from reusing a binary built earlier.
const CACHE_SWITCHES: [(&str, &str); 5] = [
    ("POCL_KERNEL_CACHE", "0"),
    ("CUDA_CACHE_DISABLE", "1"),
    ("MESA_SHADER_CACHE_DISABLE", "true"),
    ("NEO_CACHE_PERSISTENT", "0"),
    ("AMD_COMGR_CACHE", "0"),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Registration {
    /// The `.icd` file or library that names the driver.
    pub origin: String,
    /// `None` leaves the choice to the system's loader.
    pub library: Option<String>,
    /// Nothing says that this driver is installed, so it is no fault if it does not load.
    pub guessed: bool,
    pub uses_cache: bool,
}

impl Registration {
    fn of_library(library: &str, guessed: bool) -> Self {
        Registration { origin: library.into(), library: Some(library.into()), guessed, uses_cache: true }
    }

    /// An unreadable or empty file gives a library that fails to load, so it fails the run like any broken driver.
    fn of_icd_file(file: &Path) -> Self {
        let text = Folder::CURRENT.read_text(file).unwrap_or_default();
        let library = text.lines().next().unwrap_or_default().trim();
        Registration { origin: file.display().to_string(), ..Self::of_library(library, false) }
    }

    fn of_system_loader() -> Self {
        Registration { origin: "the system's loader".into(), library: None, guessed: true, uses_cache: true }
    }
}

/// A folder of `.icd` files for some drivers alone, which works with every loader but Windows's.
/// It lasts until it is dropped.
pub struct Vendors {
    /// `None` if a driver can be found only by the system's loader.
    folder: Option<TempDir>,
    libraries: Vec<String>,
    uses_cache: bool,
}

impl Vendors {
    pub fn of(drivers: &[&Registration]) -> Result<Self, HostTrouble> {
        let libraries = Vec::from_iter(drivers.iter().filter_map(|driver| driver.library.clone()));
        let folder = (libraries.len() == drivers.len()).then(|| write_icd_files(&libraries)).transpose();
        let folder = folder.map_err(|error| host_health::cannot_write(&std::env::temp_dir(), &error))?;
        Ok(Vendors { folder, libraries, uses_cache: drivers.iter().all(|driver| driver.uses_cache) })
    }

    pub fn show_to(&self, command: &mut Command) {
        if cfg!(windows) {
            // This only adds to the installed drivers. `opencl::library` keeps those out.
            command.env("OCL_ICD_FILENAMES", self.libraries.join(";"));
        } else if let Some(folder) = &self.folder {
            command.env("OCL_ICD_VENDORS", folder.path().join("")).env_remove("OCL_ICD_FILENAMES");
        }
        if cfg!(target_os = "android") && std::env::var_os("OPENCL_DYLIB_PATH").is_none() {
            command.env("OPENCL_DYLIB_PATH", ANDROID_LIBRARIES);
        }
        if !self.uses_cache {
            command.envs(CACHE_SWITCHES);
        }
    }
}

fn write_icd_files(libraries: &[String]) -> std::io::Result<TempDir> {
    let folder = tempfile::tempdir()?;
    for (index, library) in libraries.iter().enumerate() {
        std::fs::write(folder.path().join(format!("driver-{index}.icd")), format!("{library}\n"))?;
    }
    Ok(folder)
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
    if cfg!(windows) {
        #[cfg(windows)]
        found.extend(super::windows::installed::libraries().iter().map(|name| Registration::of_library(name, false)));
        // It also knows of drivers that come as packages of the Microsoft Store.
        found.push(Registration::of_system_loader());
    } else if let Some(chosen) = variable("OCL_ICD_VENDORS") {
        found.extend(resolve(&chosen, &vendors)?);
    } else {
        found.extend(installed(&vendors)?);
    }
    Ok(found)
}

/// The drivers in the vendors folder. If it has none, the system's loader may know of some elsewhere.
fn installed(vendors: &Path) -> Result<Vec<Registration>> {
    let mut found = if vendors.is_dir() { resolve(&vendors.to_string_lossy(), vendors)? } else { Vec::new() };
    let needs_loader = found.is_empty();
    if cfg!(target_os = "linux") {
        found.push(Registration::of_library(NVIDIA_LIBRARY, true));
    }
    if needs_loader {
        found.push(Registration::of_system_loader());
    }
    Ok(found)
}

/// A folder of `.icd` files, one such file, or a library.
fn resolve(name: &str, vendors: &Path) -> Result<Vec<Registration>> {
    // No shell has seen a name that came through `--remote`.
    let path = &crate::paths::expanded(Path::new(name), None);
    Ok(if path.is_dir() {
        let files = Folder::CURRENT.list(path, &["icd"])?;
        files
            .iter()
            .filter(|file| file.parent() == Some(path.as_path()))
            .map(|file| Registration::of_icd_file(file))
            .collect()
    } else if has_extension(path, "icd") {
        let file = if path.exists() { path.clone() } else { vendors.join(path) };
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_empty_vendors_folder_leaves_the_search_to_the_loader() {
        let vendors = tempfile::tempdir().unwrap();
        assert!(installed(vendors.path()).unwrap().contains(&Registration::of_system_loader()));
        std::fs::write(vendors.path().join("acme.icd"), "libacme.so\r\n").unwrap();
        let found = installed(vendors.path()).unwrap();
        assert_eq!(found[0].library.as_deref(), Some("libacme.so"));
        assert!(!found.contains(&Registration::of_system_loader()));
    }

    #[test]
    fn amds_cache_is_switched_off_with_the_others() {
        let driver = Registration { uses_cache: false, ..Registration::of_system_loader() };
        let mut command = Command::new("worker");
        Vendors::of(&[&driver]).unwrap().show_to(&mut command);
        assert!(command.get_envs().any(|(name, value)| name == "AMD_COMGR_CACHE" && value == Some("0".as_ref())));
    }
}
