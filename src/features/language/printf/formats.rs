//! Calls of printf, and what "printf Format String" in the OpenCL C specification says they print.
//!
//! No number lies halfway between two that could be printed, since the rounding of those is not stated.

/// The format, the arguments and the line. The `int` named `one` is 1.
pub type Line = [&'static str; 3];

pub const INTEGERS: &[Line] = &[
    ["%d %i", "one * 42, one * -42", "42 -42"],
    ["%d %d %d", "one - 1, one * INT_MAX, -one - INT_MAX", "0 2147483647 -2147483648"],
    ["%u %u", "(uint)one * 7, (uint)-one", "7 4294967295"],
    ["%x %X", "one * 0xdeadbeefu, one * 0xdeadbeefu", "deadbeef DEADBEEF"],
    ["%o %o", "one * 8u, (uint)-one", "10 37777777777"],
    ["%hhd %hhu %hhx", "(char)(one * -100), (uchar)(one * 200), (uchar)(one * 171)", "-100 200 ab"],
    ["%hd %hu %ho", "(short)(one * -30000), (ushort)(one * 60000), (ushort)(one * 511)", "-30000 60000 777"],
    ["%hhu %hhd", "one * 0x1234, one * 0x1280", "52 -128"],
    ["%hu %hd", "one * 0x12345, one * 0x18000", "9029 -32768"],
    ["%d %d %d", "(char)-one, (uchar)-one, (short)-one", "-1 255 -1"],
    [
        "%d %d %d %d %d %d %d %d %d %d %d %d",
        "one, 2, one * 3, 4, one * 5, 6, one * 7, 8, one * 9, 10, one * 11, 12",
        "1 2 3 4 5 6 7 8 9 10 11 12",
    ],
];

pub const FLAGS: &[Line] = &[
    ["[%6d] [%-6d] [%06d]", "one * -42, one * -42, one * -42", "[   -42] [-42   ] [-00042]"],
    ["[%+d] [%+d] [% d] [% d]", "one * 5, one * -5, one * 5, one * -5", "[+5] [-5] [ 5] [-5]"],
    ["[%2d] [%12u]", "one * 12345, one * 12345u", "[12345] [       12345]"],
    ["[%.5d] [%8.5d] [%-8.5d]", "one * 42, one * -42, one * 42", "[00042] [  -00042] [00042   ]"],
    ["[%#x] [%#X] [%#o]", "one * 255u, one * 255u, one * 8u", "[0xff] [0XFF] [010]"],
    ["[%08x] [%#010x] [%#.4x]", "one * 0xabcu, one * 0xabcu, one * 0xabu", "[00000abc] [0x00000abc] [0x00ab]"],
    ["[%#x] [%#o]", "one - 1u, one - 1u", "[0] [0]"],
    ["[%.0d] [%3.d]", "one - 1, one - 1", "[] [   ]"],
    ["[%08.3d]", "one * 7", "[     007]"],
    ["[%+06d]", "one * 7", "[+00007]"],
];

pub const LONGS: &[Line] = &[
    ["%ld %li", "one * 5000000000L, one * -5000000000L", "5000000000 -5000000000"],
    ["%ld %ld", "one * LONG_MAX, -one - LONG_MAX", "9223372036854775807 -9223372036854775808"],
    ["%lu", "(ulong)-one", "18446744073709551615"],
    ["%lx %lX", "one * 0x123456789abcdef0UL, one * 0xfedcba9876543210UL", "123456789abcdef0 FEDCBA9876543210"],
    ["%lo", "(ulong)one << 36", "1000000000000"],
    ["%d %ld %d %lu", "one, one * -4294967298L, one * 3, (ulong)one << 32", "1 -4294967298 3 4294967296"],
    ["[%14ld] [%016lx]", "one * 5000000000L, (ulong)one << 40", "[    5000000000] [0000010000000000]"],
    ["%v2ld", "(long2)(one * -5000000000L, 7)", "-5000000000,7"],
    ["%v3lx", "(ulong3)((ulong)one << 32, 2, 255)", "100000000,2,ff"],
    ["%v4lu", "(ulong4)(one, 2, 3, 5000000000L)", "1,2,3,5000000000"],
];

pub const FLOATS: &[Line] = &[
    ["%f %F", "one * 1.5f, one * -1234.25f", "1.500000 -1234.250000"],
    ["%f %f", "one * 0.1f, one * 16777216.0f", "0.100000 16777216.000000"],
    ["%.2f %.0f %.1f", "one * 3.14159f, one * 2.75f, one * 9.96875f", "3.14 3 10.0"],
    ["%.8f", "one * 0.00390625f", "0.00390625"],
    ["[%9.3f] [%-9.3f] [%09.3f]", "one * -2.5f, one * -2.5f, one * -2.5f", "[   -2.500] [-2.500   ] [-0002.500]"],
    ["[%+.1f] [% .1f] [%#.0f]", "one * 2.5f, one * 2.5f, one * 3.0f", "[+2.5] [ 2.5] [3.]"],
    ["%e %E", "one * 1536.0f, one * -0.015625f", "1.536000e+03 -1.562500E-02"],
    ["%.2e %.0e %e", "one * 1e30f, one * 768.0f, one - 1.0f", "1.00e+30 8e+02 0.000000e+00"],
    ["%g %g %g", "one * 100000.0f, one * 1000000.0f, one * 0.5f", "100000 1e+06 0.5"],
    ["%g %G %.3g", "one * 0.00390625f, one * 1e-5f, one * 1234.0f", "0.00390625 1E-05 1.23e+03"],
    ["%#g %g", "one * 1.5f, one - 1.0f", "1.50000 0"],
    ["%d %f %d %f", "one, one * 2.0f, one * 3, one * 4.0f", "1 2.000000 3 4.000000"],
];

/// The digit before the point of `%a`, and the spelling of Inf and NaN past three letters, are the driver's choice.
pub const SPECIAL_FLOATS: &[Line] = &[
    ["%f", "one * INFINITY", "inf*"],
    ["%e", "one * -INFINITY", "-inf*"],
    ["%F", "one * INFINITY", "INF*"],
    ["%g", "as_float(one * 0x7fc00000)", "nan*"],
    ["%E", "as_float(one * 0x7fc00000)", "NAN*"],
    ["%f", "as_float(one << 31)", "-0.000000"],
    ["%.2a", "one - 1.0f", "0x0.00p+0"],
    ["%.1a", "one * 256.0f", "0x?.0p+?"],
    ["%.1A", "one * -0.125f", "-0X?.0P-?"],
];

pub const DOUBLES: &[Line] = &[
    ["%.12f", "one * 0.123456789012", "0.123456789012"],
    ["%f", "one * 123456789012345.0", "123456789012345.000000"],
    ["%e %.3e", "one * 1e300, one * -2.5e-300", "1.000000e+300 -2.500e-300"],
    ["%.15g", "one / 3.0", "0.333333333333333"],
    ["%d %.1f %d %.1f", "one, one * 16777217.0, one * 3, one * 4.5f", "1 16777217.0 3 4.5"],
    ["%.1v2lf", "(double2)(one * 16777217.0, -0.5)", "16777217.0,-0.5"],
    ["%.1v4le", "(double4)(one * 1e100, 2, 30, 0.5)", "1.0e+100,2.0e+00,3.0e+01,5.0e-01"],
];

pub const HALVES: &[Line] = &[
    ["%.2v2hf", "(half2)((half)(one * 1.5f), (half)-0.25f)", "1.50,-0.25"],
    ["%v4hg", "(half4)((half)one, (half)2, (half)1024, (half)0.5f)", "1,2,1024,0.5"],
];

pub const TEXT: &[Line] = &[
    ["no conversions", "", "no conversions"],
    ["", "", ""],
    ["100%% of %d%%", "one", "100% of 1%"],
    ["%c%c%c", "one * 'a', (char)(one * 'B'), one * '7'", "aB7"],
    ["[%3c] [%-3c]", "one * 'x', one * 'x'", "[  x] [x  ]"],
    ["%s", "\"a string\"", "a string"],
    ["%s %d %s", "\"first\", one, \"second\"", "first 1 second"],
    ["[%8s] [%-8s] [%.3s]", "\"right\", \"left\", \"shortened\"", "[   right] [left    ] [sho]"],
    ["%s", "\"%d is no conversion here\"", "%d is no conversion here"],
    ["tab\\t quote\\\" backslash\\\\ colon: bar|", "", "tab\t quote\" backslash\\ colon: bar|"],
    [
        "%d: a format of more than 64 bytes, which is more than a short buffer of text holds, %d",
        "one, one * 2",
        "1: a format of more than 64 bytes, which is more than a short buffer of text holds, 2",
    ],
    ["%d at %p", "one, (global void *)(size_t)(one * 4096)", "1 at ?*"],
];

pub const VECTORS: &[Line] = &[
    ["%v2hld", "(int2)(one, -2)", "1,-2"],
    ["%v3hld %d", "(int3)(one, -2, 3), one * 4", "1,-2,3 4"],
    ["%v4hlu", "(uint4)(one, 2, 3, 4000000000u)", "1,2,3,4000000000"],
    ["%v8hlx", "(uint8)(one, 2, 3, 4, 10, 11, 12, 0xdeadbeef)", "1,2,3,4,a,b,c,deadbeef"],
    ["%v2hhd", "(char2)((char)one, (char)-128)", "1,-128"],
    ["%#v4hhx", "(uchar4)((uchar)(one * 250), (uchar)251, (uchar)252, (uchar)253)", "0xfa,0xfb,0xfc,0xfd"],
    ["%v16hhu", "convert_uchar16(one * (int16)(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16))", SIXTEEN],
    ["%v3hd", "convert_short3((int3)(one, -30000, 300))", "1,-30000,300"],
    ["%v8hu", "convert_ushort8((int8)(one, 2, 3, 4, 5, 6, 7, 60000))", "1,2,3,4,5,6,7,60000"],
    ["[%4v2hld]", "(int2)(one, -20)", "[   1, -20]"],
    ["%2.2v4hlf", "(float4)(one, 2.0f, 3.0f, 4.0f)", "1.00,2.00,3.00,4.00"],
    ["%v2hlf", "(float2)(one * 0.5f, -8.0f)", "0.500000,-8.000000"],
    ["%.1v3hle", "(float3)(one, 20.0f, 0.5f)", "1.0e+00,2.0e+01,5.0e-01"],
    ["%v8hlg", "(float8)(one, 2.5f, 3, 4, 5, 6, 7, 8)", "1,2.5,3,4,5,6,7,8"],
    ["%d %v2hld %.1v2hlf %d", "one, (int2)(2, 3), (float2)(4, 5), one * 6", "1 2,3 4.0,5.0 6"],
];

pub const WIDE_VECTORS: &[Line] = &[
    ["%v16hld", "one * (int16)(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16)", SIXTEEN],
    ["%v16hlg", "(float)one * (float16)(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16)", SIXTEEN],
];

const SIXTEEN: &str = "1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16";
