//! Takes the place of MinGW's exact maths, some of which is wrong, also where a dependency calls it.
//! On Linux, Rust brings these same functions itself.

#![cfg(all(windows, target_env = "gnu"))]

macro_rules! in_place_of_c {
    ($($float:ty: $($name:ident($($argument:ident),+)),+;)+) => {$($(
        // SAFETY: the function has the name, the signature and the meaning of C's.
        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: $float),+) -> $float {
            libm::$name($($argument),+)
        }
    )+)+};
}

in_place_of_c! {
    f64: ceil(x), floor(x), trunc(x), rint(x), round(x), fmod(x, y), fma(x, y, z);
    f32: ceilf(x), floorf(x), truncf(x), rintf(x), roundf(x), fmodf(x, y), fmaf(x, y, z);
}
