//! OpenCL's functions as C has them. The wrappers of `opencl3` always ask for an event, and applications often do not.
//!
//! They take raw pointers and are unsafe in all but name. A worker exists to contain what they do.

use super::errors::OfFunction;
use anyhow::{Context as _, Result};
use opencl3::error_codes::{CL_SUCCESS, ClError};

/// Calls a function that returns its status.
macro_rules! call {
    ($function:ident($($arg:expr),* $(,)?)) => {
        $crate::driver::opencl::api::checked(
            stringify!($function),
            $crate::driver::opencl::api::loader().$function($($arg),*),
        )
    };
}

/// Calls a function that returns an object or an address, and whose last argument, left out here, gets its status.
macro_rules! create {
    ($function:ident($($arg:expr),* $(,)?)) => {{
        let mut status = 0;
        let made = $crate::driver::opencl::api::loader().$function($($arg,)* &mut status);
        $crate::driver::opencl::api::checked(stringify!($function), made.map(|_| status))
            .map(|()| made.unwrap_or(std::ptr::null_mut()))
    }};
}
pub(super) use {call, create};

pub fn loader() -> &'static cl3::OpenClRuntime {
    cl3::load_library().as_ref().expect("a device was opened through the loader")
}

/// `status` is `None` if the loader lacks the function.
pub fn checked(function: &'static str, status: Option<i32>) -> Result<()> {
    match status.with_context(|| format!("the OpenCL loader has no {function}"))? {
        CL_SUCCESS => Ok(()),
        code => Err(ClError(code)).of_function(function),
    }
}

/// A driver may overstate a string's size. What follows its first NUL is then whatever the heap held.
pub fn up_to_nul(mut text: String) -> String {
    text.truncate(text.find('\0').unwrap_or(text.len()));
    text
}

/// Values that a driver may read during one call only. They are overwritten as soon as it has returned.
pub struct Lent<T: Copy>(Vec<T>);

/// Types for which any bytes are a valid value.
pub trait AnyBytes: Copy {}
impl AnyBytes for u8 {}
impl AnyBytes for u32 {}
impl AnyBytes for u64 {}
impl AnyBytes for usize {}
impl AnyBytes for *mut std::ffi::c_void {}

pub fn lend<T: AnyBytes>(values: &[T]) -> Lent<T> {
    Lent(values.to_vec())
}

impl<T: Copy> Lent<T> {
    /// Null if there are no values, as the API wants it.
    pub fn pointer(&self) -> *const T {
        if self.0.is_empty() { std::ptr::null() } else { self.0.as_ptr() }
    }
}

impl<T: Copy> Drop for Lent<T> {
    fn drop(&mut self) {
        // SAFETY: the vector has this many values, and `lend` takes only types for which any bytes are valid.
        unsafe { self.0.as_mut_ptr().write_bytes(crate::plan::calls::RECLAIMED, self.0.len()) };
        // Or the writes would be dropped, since the memory is freed next.
        std::hint::black_box(&self.0);
    }
}
