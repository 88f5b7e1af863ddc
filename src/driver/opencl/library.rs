//! Loads a driver's library, and makes sure that it is the one which answers.

use super::api::up_to_nul;
use super::errors::{NotLoadable, OfFunction};
#[cfg(windows)]
use crate::driver::windows::process::file_that_holds;
use anyhow::{Context as _, Result, anyhow, bail};
use libloading::Library;
use opencl3::error_codes::{CL_PLATFORM_NOT_FOUND_KHR, CL_SUCCESS, ClError, DLOPEN_RUNTIME_LOAD_FAILED};
use opencl3::platform::{Platform, get_platforms};
use std::ffi::{c_char, c_void};
use std::ptr::null_mut;
use std::sync::OnceLock;

type GetFunction = unsafe extern "system" fn(*const c_char) -> Option<ListPlatforms>;
type ListPlatforms = unsafe extern "system" fn(u32, *mut *mut c_void, *mut u32) -> i32;

struct Driver {
    /// Never dropped: drivers do not survive being unloaded and loaded again.
    library: Library,
    get_function: GetFunction,
    path: String,
}

static DRIVER: OnceLock<Driver> = OnceLock::new();

/// Opens a driver's library and returns its real path. The loader would pass over a broken one in silence.
pub fn load_driver(name: &str) -> Result<String> {
    if name.is_empty() {
        return Err(anyhow!("the .icd file names none").context(NotLoadable));
    }
    // SAFETY: this runs the driver's initialisers, as the loader is about to; a worker exists to contain them.
    let library = unsafe { Library::new(name) }.context(NotLoadable)?;
    // SAFETY: OpenCL gives this function that signature, and of what it gives only `clIcdGetPlatformIDsKHR` is called.
    let symbol = unsafe { library.get::<GetFunction>("clGetExtensionFunctionAddress") };
    let get_function = *symbol.context("the library is no OpenCL driver")?;
    let path = file_that_holds(get_function as *const c_void).unwrap_or(name.into());
    Ok(DRIVER.get_or_init(|| Driver { library, get_function, path }).path.clone())
}

/// The platforms that the loader shows. Once a driver is loaded only its own count: some loaders ignore
/// `OCL_ICD_VENDORS`, and `OPENCL_DYLIB_PATH` can put a whole other implementation in the loader's place.
pub fn platforms(driver_is_installed: bool) -> Result<Vec<Platform>> {
    if let Some(driver) = DRIVER.get().filter(|driver| driver.is_asked_directly()) {
        return Ok(driver.platform_ids().into_iter().map(Platform::new).collect());
    }
    let shown = match get_platforms() {
        Err(ClError(CL_PLATFORM_NOT_FOUND_KHR)) => Vec::new(),
        Err(ClError(DLOPEN_RUNTIME_LOAD_FAILED)) if !driver_is_installed => Vec::new(),
        Err(ClError(DLOPEN_RUNTIME_LOAD_FAILED)) => {
            bail!("there is no OpenCL loader (libOpenCL): install one, or set OPENCL_DYLIB_PATH")
        }
        other => other.of_function("clGetPlatformIDs")?,
    };
    let Some(driver) = DRIVER.get() else { return Ok(shown) };
    let own_ids = driver.platform_ids();
    let (own, foreign): (Vec<Platform>, Vec<Platform>) =
        shown.iter().partition(|platform| own_ids.contains(&platform.id()));
    if let (true, Some(other)) = (own.is_empty(), foreign.first()) {
        bail!(
            "{} ({}) answers in place of {}: is OPENCL_DYLIB_PATH or LD_LIBRARY_PATH set to something that is no loader?",
            other.name().map(up_to_nul).unwrap_or_default(),
            behind(other).unwrap_or("an unknown library".into()),
            driver.path
        );
    }
    Ok(own)
}

impl Driver {
    /// Nothing hides a driver from Windows's loader. But it loads them only when it is asked for platforms, and passes
    /// other calls on through the object's own table. With version 2 of cl_khr_icd the table is the loader's to fill.
    fn is_asked_directly(&self) -> bool {
        // SAFETY: the function that this may return is not called.
        let needs_loaders_table =
            || unsafe { (self.get_function)(c"clIcdSetPlatformDispatchDataKHR".as_ptr()).is_some() };
        cfg!(windows) && cl3::load_library().is_ok() && !needs_loaders_table()
    }

    /// Asks the driver itself, as a loader does.
    fn platform_ids(&self) -> Vec<*mut c_void> {
        const NAME: &std::ffi::CStr = c"clIcdGetPlatformIDsKHR";
        // SAFETY: cl_khr_icd gives the function this signature, and each call has room for as many ids as it says.
        unsafe {
            let exported = || self.library.get::<ListPlatforms>(NAME.to_bytes()).ok().map(|symbol| *symbol);
            let Some(list) = (self.get_function)(NAME.as_ptr()).or_else(exported) else { return Vec::new() };
            let mut count = 0;
            list(0, null_mut(), &mut count);
            let mut ids = vec![null_mut(); count as usize];
            if count > 0 && list(count, ids.as_mut_ptr(), null_mut()) == CL_SUCCESS { ids } else { Vec::new() }
        }
    }
}

/// The library that holds a platform's functions.
pub fn behind(platform: &Platform) -> Option<String> {
    if !platform.extensions().map(up_to_nul).ok()?.split_whitespace().any(|name| name == "cl_khr_icd") {
        return None;
    }
    // SAFETY: under cl_khr_icd a platform starts with a pointer to its table of functions. The table is not read.
    file_that_holds(unsafe { *platform.id().cast::<*const c_void>() })
}

#[cfg(unix)]
fn file_that_holds(address: *const c_void) -> Option<String> {
    // SAFETY: `Dl_info` is plain data, and on success its name is a C string that lives as long as the library.
    let name = unsafe {
        let mut info: libc::Dl_info = std::mem::zeroed();
        (libc::dladdr(address, &mut info) != 0).then(|| std::ffi::CStr::from_ptr(info.dli_fname))?
    };
    Some(std::fs::canonicalize(name.to_str().ok()?).ok()?.display().to_string())
}
