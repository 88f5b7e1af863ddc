//! Outputs with a named row for each thing that a kernel tries. One program then tests many, and a failure names which.

use crate::pixels::{Depth, Image, Shape};
use crate::plan::{Arg, Builder, Role, Skip};
use crate::record::{Accuracy, WrongCalls};
use crate::task::{Expected, Images, Inputs, Prepared, Task, Trace, Traits, ValueRule};
use std::sync::Arc;

/// In a table of floats these stand for the infinities. Any other value counts eighths, so that sums are exact.
pub const INFINITE: [i128; 2] = [i128::MIN, i128::MAX];

#[derive(Clone)]
pub struct Table {
    pub name: &'static str,
    width: usize,
    depth: Depth,
    row_names: Vec<String>,
    /// `None` where OpenCL allows anything.
    bits: Vec<Option<u64>>,
}

impl Table {
    pub fn new(name: &'static str, width: usize, depth: Depth) -> Self {
        Table { name, width, depth, row_names: Vec::new(), bits: Vec::new() }
    }

    /// Adds a row from the value of each column. An integer wraps.
    pub fn row(&mut self, name: impl ToString, value: impl Fn(usize) -> i128) {
        self.partly_open_row(name, |column| Some(value(column)));
    }

    pub fn partly_open_row(&mut self, name: impl ToString, value: impl Fn(usize) -> Option<i128>) {
        let depth = self.depth;
        self.row_names.push(name.to_string());
        self.bits.extend((0..self.width).map(|column| value(column).map(|value| bits_of(depth, value))));
    }

    pub fn shape(&self) -> Shape {
        Shape::new(self.width, self.row_names.len(), 1, self.depth)
    }

    pub fn image(&self) -> Image {
        let bytes =
            self.bits.iter().flat_map(|bits| bits.unwrap_or(0).to_le_bytes().into_iter().take(self.depth.bytes()));
        Image::from_bytes(self.shape(), &Vec::from_iter(bytes))
    }

    /// The buffer for it, in tight rows.
    pub fn output(&self, builder: &mut Builder) -> Arg {
        Arg::Memory(builder.tap(self.name, self.shape()).memory)
    }

    /// A buffer that holds it, for kernels to read.
    pub fn input(&self, builder: &mut Builder) -> Arg {
        Arg::Memory(builder.buffer(self.name, Role::Constant(self.image().bytes().into()), self.shape().bytes()))
    }

    fn expected(&self) -> Expected {
        let image = self.image();
        let interval = |index: usize| match self.bits[index] {
            Some(_) => [image.number(index); 2],
            None => [f64::NEG_INFINITY, f64::INFINITY],
        };
        // A sum of floats may be a zero of either sign.
        let has_choices = self.depth.is_float() || self.bits.contains(&None);
        let expected = if has_choices { Expected::between(image.clone(), interval) } else { image.clone().into() };
        Expected { value_rule: Some(Arc::new(self.clone())), ..expected }
    }
}

fn bits_of(depth: Depth, value: i128) -> u64 {
    match value {
        _ if !depth.is_float() => depth.wrap(value),
        i128::MIN => depth.encode(f64::NEG_INFINITY),
        i128::MAX => depth.encode(f64::INFINITY),
        eighths => depth.encode(eighths as f64 / 8.0),
    }
}

impl ValueRule for Table {
    fn admits(&self, actual: &Image, index: usize) -> bool {
        let is_equal_float = |bits| self.depth.is_float() && self.depth.decode(bits) == actual.number(index);
        self.bits[index].is_none_or(|bits| bits == actual.bits(index) || is_equal_float(bits))
    }

    fn call(&self, index: usize) -> String {
        self.row_names[index / self.width].clone()
    }

    fn wrong_calls(&self, _: &Image, _: &[usize]) -> Vec<WrongCalls> {
        Vec::new()
    }

    fn accuracy(&self, _: &Image) -> Option<Accuracy> {
        None
    }
}

/// Writes a plan whose outputs are the tables that it is given.
type Planner = Box<dyn Fn(&mut Builder, &[Table]) -> Result<(), Skip> + Send + Sync>;

/// A task with no inputs, whose outputs are tables.
pub struct Tables {
    tables: Vec<Table>,
    /// What the outputs of these names hold at the start, in place of poison.
    starts: Vec<Table>,
    planner: Planner,
}

impl Tables {
    pub fn task(
        tables: Vec<Table>,
        planner: impl Fn(&mut Builder, &[Table]) -> Result<(), Skip> + Send + Sync + 'static,
    ) -> Prepared {
        Self::task_with_starts(tables, Vec::new(), planner)
    }

    pub fn task_with_starts(
        tables: Vec<Table>,
        starts: Vec<Table>,
        planner: impl Fn(&mut Builder, &[Table]) -> Result<(), Skip> + Send + Sync + 'static,
    ) -> Prepared {
        Ok(Box::new(Tables { tables, starts, planner: Box::new(planner) }))
    }
}

impl Task for Tables {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        self.tables.iter().map(|table| (table.name, table.shape())).collect()
    }

    fn reference(&self, _: &Inputs, trace: &mut Trace) {
        for table in &self.tables {
            trace.output(table.name, table.expected());
        }
    }

    fn plan(&self, _: &str, builder: &mut Builder) -> Result<(), Skip> {
        (self.planner)(builder, &self.tables)?;
        for (id, memory) in builder.plan.memory.iter().enumerate() {
            if self.starts.iter().any(|start| start.name == memory.name) {
                builder.plan.starts_as.insert(id, memory.name.clone());
            }
        }
        Ok(())
    }

    fn starts(&self) -> Images {
        self.starts.iter().map(|table| (table.name.into(), table.image())).collect()
    }

    fn traits(&self) -> Traits {
        Traits { integer_only: true, allows_flushing: true, ..Traits::default() }
    }
}

/// A seeded number of so many bits. It may be negative if the depth has a sign.
pub fn noise(depth: Depth, bits: u32, seed: u64, index: usize) -> i128 {
    let number = i128::from(crate::pixels::pattern::random(seed, index as u64) >> (64 - bits));
    if depth.is_float() || depth.is_signed() { number - (1 << (bits - 1)) } else { number }
}

#[test]
fn a_value_is_named_by_its_row_and_only_an_open_one_may_be_anything() {
    let mut table = Table::new("dst", 2, Depth::F32);
    table.row("first", |column| [0, 12][column]);
    table.partly_open_row("second", |column| [None, Some(INFINITE[0])][column]);
    let admitted = |values: [f32; 4]| {
        let actual = Image::from_values(table.shape(), &values);
        [0, 1, 2, 3].map(|index| table.admits(&actual, index))
    };
    assert_eq!(admitted([-0.0, 1.5, 7.0, f32::NEG_INFINITY]), [true; 4]);
    assert_eq!(admitted([f32::NAN, 1.0, f32::NAN, f32::MIN]), [false, false, true, false]);
    assert_eq!(table.call(2), "second");
}
