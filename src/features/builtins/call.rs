//! One call of a function, as its reference and its bound see it.

use super::function::Family;
use super::overload::{Overload, Vector};
use super::source::relaxed_language;
use super::wide::Wide;
use crate::pixels::{Depth, Rounding};
use crate::plan::{DeviceInfo, Math};

/// One argument of every call: a vector for each work item, as bits.
#[derive(Clone)]
pub struct Column {
    pub vector: Vector,
    pub bits: Vec<u64>,
}

impl Column {
    pub fn item(&self, item: usize) -> &[u64] {
        &self.bits[item * self.vector.lanes..][..self.vector.lanes]
    }

    /// Where the value is that meets `lane` of the result. A scalar meets every lane.
    #[inline]
    pub fn index(&self, item: usize, lane: usize) -> usize {
        item * self.vector.lanes + lane.min(self.vector.lanes - 1)
    }
}

/// What the device and the math mode change about the rules. The default is the reference's.
#[derive(Clone, Copy, Default)]
pub struct Arithmetic {
    pub embedded: bool,
    pub relaxed: bool,
    /// The device compiles no OpenCL C from 2.0 on, where the bounds of relaxed math begin.
    pub is_before_c_2: bool,
    /// A call is undefined if an argument or the result is Inf or NaN.
    pub finite_only: bool,
    /// f32 division and square roots were asked to be correctly rounded.
    pub rounds_divide_and_sqrt: bool,
    pub single: FloatHandling,
    pub double: FloatHandling,
    pub half: FloatHandling,
}

/// How a device treats one float type.
#[derive(Clone, Copy, Default)]
pub struct FloatHandling {
    pub flushes: bool,
    pub rounds_to_zero: bool,
}

impl Arithmetic {
    pub fn new(overload: Overload, device: &DeviceInfo, math: Math) -> Self {
        let relaxed = math == Math::Relaxed;
        let is_approximate = overload.function.family == Family::Approximate;
        let half = if overload.only_stores_halves() {
            FloatHandling { flushes: device.embedded, rounds_to_zero: device.rounds_to_zero }
        } else {
            FloatHandling { flushes: relaxed || !device.half_denormals, rounds_to_zero: device.half_rounds_to_zero }
        };
        Arithmetic {
            embedded: device.embedded,
            relaxed,
            is_before_c_2: relaxed_language(device).is_none(),
            finite_only: relaxed || (device.lacks_inf_and_nan && overload.uses(Depth::F32)),
            rounds_divide_and_sqrt: math == Math::Strict && device.rounded_divide_sqrt,
            single: FloatHandling {
                flushes: relaxed || is_approximate || !device.denormals,
                rounds_to_zero: device.rounds_to_zero,
            },
            double: FloatHandling { flushes: relaxed, rounds_to_zero: false },
            half,
        }
    }

    #[inline]
    pub fn float_handling(&self, depth: Depth) -> FloatHandling {
        match depth {
            Depth::F32 => self.single,
            Depth::F64 => self.double,
            Depth::F16 => self.half,
            _ => FloatHandling::default(),
        }
    }
}

/// What a call should give.
#[derive(Clone, Copy)]
pub enum Truth {
    /// A real number, to the nearest `f64`.
    Near(f64),
    /// A real number to more bits than that.
    Precise(Wide),
    /// An integer, which wraps to the result's type, or the bits of a value that is only moved.
    Bits(i128),
    Undefined,
}

impl From<f64> for Truth {
    fn from(value: f64) -> Self {
        Truth::Near(value)
    }
}

impl From<Wide> for Truth {
    fn from(value: Wide) -> Self {
        if value.low.is_finite() { Truth::Precise(value) } else { Truth::Near(value.high) }
    }
}

impl From<i128> for Truth {
    fn from(value: i128) -> Self {
        Truth::Bits(value)
    }
}

/// One lane of one work item's result.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub overload: Overload,
    pub result: Depth,
    pub arithmetic: &'a Arithmetic,
    pub columns: &'a [Column],
    pub item: usize,
    pub lane: usize,
    /// For each argument, the zero that its denormals are read as, if they are flushed.
    pub flushed_to: [Option<f64>; 3],
}

impl<'a> Call<'a> {
    /// The call that gives the output's value at `index`.
    #[inline]
    pub fn at(overload: Overload, arithmetic: &'a Arithmetic, columns: &'a [Column], index: usize) -> Self {
        let Vector { depth: result, lanes } = overload.result();
        Call { overload, result, arithmetic, columns, item: index / lanes, lane: index % lanes, flushed_to: [None; 3] }
    }

    pub fn depth(&self) -> Depth {
        self.overload.depth
    }

    #[inline]
    pub fn bits(&self, argument: usize) -> u64 {
        let column = &self.columns[argument];
        column.bits[column.index(self.item, self.lane)]
    }

    pub fn integer(&self, argument: usize) -> i128 {
        self.columns[argument].vector.depth.integer(self.bits(argument))
    }

    pub fn has_top_bit(&self, argument: usize) -> bool {
        self.bits(argument) >> (self.columns[argument].vector.depth.bits() - 1) == 1
    }

    #[inline]
    pub fn real(&self, argument: usize) -> f64 {
        let depth = self.columns[argument].vector.depth;
        let value = depth.decode(self.bits(argument));
        match self.flushed_to[argument] {
            Some(zero) if is_denormal(value, depth) => zero,
            _ => value,
        }
    }

    #[inline]
    pub fn x(&self) -> f64 {
        self.real(0)
    }

    pub fn y(&self) -> f64 {
        self.real(1)
    }

    pub fn z(&self) -> f64 {
        self.real(2)
    }

    pub fn in_lane(&self, lane: usize) -> Self {
        Call { lane, ..*self }
    }

    /// This work item's calls, as if each lane of the arguments had one.
    pub fn all_lanes(&self) -> impl Iterator<Item = Self> {
        (0..self.overload.lanes).map(|lane| self.in_lane(lane))
    }

    /// The values of an argument that the result depends on.
    pub fn reals(&self, argument: usize) -> impl Iterator<Item = f64> {
        let is_lanewise = self.overload.function.is_lanewise;
        let lanes = if is_lanewise { self.lane..self.lane + 1 } else { 0..self.columns[argument].vector.lanes };
        lanes.map(move |lane| self.in_lane(lane).real(argument))
    }

    pub fn all_reals(&self) -> impl Iterator<Item = f64> {
        (0..self.columns.len()).flat_map(|argument| self.reals(argument))
    }

    #[inline]
    pub fn has_special_argument(&self) -> bool {
        (0..self.columns.len()).any(|argument| self.real(argument) == 0.0 || !self.real(argument).is_finite())
    }

    /// The distance from 1 to the next float of the result's type.
    pub fn epsilon(&self) -> f64 {
        self.result.ulp(1.0)
    }

    pub fn flushes(&self) -> bool {
        self.arithmetic.float_handling(self.result).flushes
    }

    pub fn rounding(&self) -> Rounding {
        let rounds_to_zero = self.arithmetic.float_handling(self.result).rounds_to_zero;
        self.overload.function.rounding.unwrap_or(if rounds_to_zero { Rounding::TowardZero } else { Rounding::Nearest })
    }

    pub fn truth(&self) -> Truth {
        let function = self.overload.function;
        if !(function.is_defined)(self) {
            return Truth::Undefined;
        }
        let truth = (function.reference)(self);
        if let (Truth::Near(value), Some(refine), Depth::F64) = (truth, function.refinement, self.result) {
            // Near the ends of the range the extra bits overflow or underflow, and then the two disagree.
            let has_room = (1e-290..1e290).contains(&value.abs());
            let refined = if has_room { refine(self) } else { Wide::UNKNOWN };
            if (refined - value).high.abs() <= 4.0 * Depth::F64.ulp(value) {
                return Truth::Precise(refined);
            }
        }
        truth
    }

    /// Such as `pow(2.0, 0.5)`.
    pub fn text(&self) -> String {
        let function = self.overload.function;
        let mut arguments = Vec::new();
        for (argument, column) in self.columns.iter().enumerate() {
            let depth = column.vector.depth;
            if function.is_lanewise || column.vector.lanes == 1 {
                arguments.push(depth.text(self.bits(argument)));
            } else {
                let lanes: Vec<String> = column.item(self.item).iter().map(|bits| depth.text(*bits)).collect();
                arguments.push(format!("[{}]", lanes.join(", ")));
            }
        }
        format!("{}({})", function.name, arguments.join(", "))
    }
}

pub fn is_denormal(value: f64, depth: Depth) -> bool {
    depth.is_float() && value != 0.0 && value.abs() < depth.smallest_normal()
}
