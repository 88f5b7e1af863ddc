use super::calls::Place;
use super::{MemoryId, Sampler};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Arg {
    Memory(MemoryId),
    /// A sub-buffer of a buffer. The offset must be a multiple of the device's base alignment.
    Part {
        memory: MemoryId,
        offset: usize,
        bytes: usize,
    },
    /// A pointer to shared virtual memory. Only calls have these: a step names the memory, and its `host` shares it.
    Shared(Place),
    /// A null pointer to global or constant memory.
    Null,
    /// A scalar or vector of the named OpenCL type.
    Value {
        cl_type: String,
        bytes: Vec<u8>,
    },
    /// Bytes of local memory.
    Local(usize),
    Sampler(Sampler),
}

impl Arg {
    pub fn value<T: bytemuck::Pod>(cl_type: &str, lanes: &[T]) -> Self {
        Arg::Value { cl_type: cl_type.into(), bytes: bytemuck::cast_slice(lanes).into() }
    }
}

/// Something that stands for one or more kernel arguments.
pub trait IntoArgs {
    fn push_to(self, args: &mut Vec<Arg>);
}

macro_rules! into_one_arg {
    ($($value:ident: $type:ty => $arg:expr,)+) => {$(
        impl IntoArgs for $type {
            fn push_to(self, args: &mut Vec<Arg>) {
                let $value = self;
                args.push($arg);
            }
        }
    )+};
}

into_one_arg! {
    arg: Arg => arg,
    value: i32 => Arg::value("int", &[value]),
    value: usize => Arg::value("int", &[value as i32]),
    value: bool => Arg::value("int", &[i32::from(value)]),
    value: f32 => Arg::value("float", &[value]),
    value: f64 => Arg::value("double", &[value]),
    lanes: [usize; 2] => Arg::value("int2", &lanes.map(|lane| lane as i32)),
    lanes: [i32; 4] => Arg::value("int4", &lanes),
    lanes: [f32; 2] => Arg::value("float2", &lanes),
    sampler: Sampler => Arg::Sampler(sampler),
}

impl IntoArgs for Vec<Arg> {
    fn push_to(self, args: &mut Vec<Arg>) {
        args.extend(self);
    }
}

macro_rules! args {
    ($($value:expr),+ $(,)?) => {{
        let mut args = Vec::new();
        $($crate::plan::IntoArgs::push_to($value, &mut args);)+
        args
    }};
}
pub(crate) use args;
