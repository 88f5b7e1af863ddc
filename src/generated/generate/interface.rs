//! A kernel's arguments, constants and build options.

use super::outline::Output;
use super::scope::{Known, Right};
use super::sharing::FAMILIES;
use super::{Feature, Generator};
use crate::generated::tree::*;
use crate::plan::Math;

const INPUT_NAMES: [&str; 4] = ["src", "src_b", "src_c", "src_d"];

/// How the numbers of one buffer are spread.
#[derive(Clone, Copy)]
enum Spread {
    Small,
    Full,
    Edges,
}

impl Generator {
    pub fn declare_interface(&mut self) {
        self.program.has_special_floats = self.has(Feature::SpecialFloats);
        self.program.names_group_size = self.program.launch.local.is_some() && self.random.percent(15);
        self.choose_options();
        self.declare_records();
        self.declare_inputs();
        self.outline.outputs.clone().into_iter().for_each(|output| self.declare_output(output));
        if self.has(Feature::Barriers) {
            self.declare_shared_memory();
        }
        self.declare_values();
        if self.has(Feature::Tables) {
            self.declare_tables();
        }
    }

    /// None of these may change a result. Most programs have none, as most applications do.
    fn choose_options(&mut self) {
        let mut choices = vec!["-cl-opt-disable", "-cl-opt-disable", "-cl-mad-enable", "-cl-denorms-are-zero"];
        choices.push("-cl-no-signed-zeros");
        if !self.has(Feature::SpecialFloats) {
            choices.push("-cl-finite-math-only");
        }
        if !self.has(Feature::Doubles) {
            choices.push("-cl-single-precision-constant");
        }
        if self.program.math == Math::Strict {
            // It would allow what the pragma forbids.
            choices.retain(|option| *option != "-cl-mad-enable");
        }
        if self.random.percent(14) {
            self.program.options.push(self.random.pick(&choices));
        }
        let needs_newer = self.has(Feature::SubGroups) || self.has(Feature::WorkGroupFunctions);
        if !needs_newer && !self.has(Feature::Images) && self.random.percent(15) {
            self.program.options.push("-cl-std=CL1.2");
        }
    }

    /// Random bytes for a value of this type, in which every number is one that the program may compute with.
    pub fn contents(&mut self, ty: &Type, has_special_floats: bool) -> Vec<u8> {
        let spread = self.random.pick(&[Spread::Small, Spread::Small, Spread::Full, Spread::Edges]);
        let mut bytes = vec![0; ty.bytes()];
        self.fill_bytes(&mut bytes, ty, spread, has_special_floats);
        bytes
    }

    fn fill_bytes(&mut self, bytes: &mut [u8], ty: &Type, spread: Spread, has_special_floats: bool) {
        match ty {
            Type::Array(element, _) => {
                let elements = bytes.chunks_mut(element.bytes());
                elements.for_each(|bytes| self.fill_bytes(bytes, element, spread, has_special_floats));
            }
            Type::Record(record) => {
                // Backwards, so that a union holds a value of its first member.
                for (index, member) in record.members.iter().enumerate().rev() {
                    self.fill_bytes(&mut bytes[record.offset(index)..][..member.bytes()], member, spread, false);
                }
            }
            _ => {
                let scalar = ty.as_numeric().expect("the host passes only numbers").scalar;
                for lane in bytes.chunks_mut(scalar.bytes()) {
                    let bits = self.number_bits(scalar, spread, has_special_floats);
                    lane.copy_from_slice(&bits.to_le_bytes()[..scalar.bytes()]);
                }
            }
        }
    }

    fn number_bits(&mut self, scalar: Scalar, spread: Spread, has_special_floats: bool) -> u64 {
        let depth = scalar.depth();
        if scalar.is_float() {
            let whole = self.random.below(25) as f64 - 12.0;
            return depth.encode(match spread {
                _ if has_special_floats && self.random.percent(6) => {
                    self.random.pick(&[f64::NAN, f64::NAN, f64::INFINITY, f64::NEG_INFINITY])
                }
                Spread::Full if self.program.math == Math::Strict && scalar != Scalar::Half => whole / 7.0,
                Spread::Edges => whole / 2.0,
                _ => whole,
            });
        }
        match spread {
            Spread::Small if scalar.is_signed() => depth.wrap(self.random.below(200) as i128 - 100),
            Spread::Small => self.random.below(256) as u64,
            Spread::Edges if self.random.percent(50) => depth.wrap(self.random.edge(scalar)),
            _ => self.random.bits(),
        }
    }

    fn input(&mut self, name: &'static str, element: Type, length: usize, right: Right) {
        let array = element.array(length);
        let space = if array.bytes() <= 1024 && self.random.percent(15) { Space::Constant } else { Space::Global };
        let contents = self.contents(&array, self.has(Feature::SpecialFloats));
        let pointer = self.program.add_buffer(name, array, space, Argument::Input(contents));
        // The memory is the variable just before its pointer.
        self.program.variables[pointer.variable() - 1].is_const = true;
        self.program.variables[pointer.variable()].is_const = space == Space::Global;
        self.program.variables[pointer.variable()].is_restrict = self.random.percent(25);
        self.scope.push(Known { space, length, is_uniform: true, ..Known::new(&pointer, right) });
    }

    fn declare_inputs(&mut self) {
        let items = self.outline.items;
        for (name, ty) in INPUT_NAMES.into_iter().zip(self.outline.palette.clone()) {
            let element = if self.random.percent(35) { ty.element() } else { ty };
            let length = self.random.pick(&[1, 2]) * items * ty.lanes / element.lanes;
            self.input(name, element.into(), length, Right::Read);
        }
        if let Some(record) = self.some_record().filter(|record| record.bytes() * items < 1 << 15) {
            self.input("samples", record, items, Right::Read);
        }
        if self.has(Feature::StoredHalves) {
            // Without `cl_khr_fp16` nothing but `vload_half` may read it.
            self.input("stored_halves", Scalar::Half.times(1).into(), 2 * items.max(16), Right::Nothing);
        }
        if self.has(Feature::Images) {
            self.declare_picture();
        }
    }

    /// Outputs start with seeded values, so that one which is wrongly written or left shows.
    fn declare_output(&mut self, Output { name, element, length }: Output) {
        let array = Type::from(element).array(length);
        let argument = Argument::Output(self.contents(&array, false));
        let output = if name == "canvas" {
            let width = self.program.launch.global()[0].min(length);
            let image = ImageType { stored: element.scalar, size: [width, length / width, 1], is_written: true };
            self.add_image(name, image, argument)
        } else {
            let pointer = self.program.add_buffer(name, array, Space::Global, argument);
            // Each item has its own pointer, so `restrict` would promise that no other item reaches what it changes.
            let is_shared = ["data", "counts"].contains(&name);
            self.program.variables[pointer.variable()].is_restrict = self.random.percent(20) && !is_shared;
            pointer
        };
        let right = if name == "counts" { Right::Atomic(self.random.pick(&FAMILIES)) } else { Right::Nothing };
        self.scope.push(Known { space: Space::Global, length, ..Known::new(&output, right) });
    }

    fn value_parameter(&mut self, name: &'static str, ty: Type, bytes: Vec<u8>) -> Known {
        let parameter = self.variable(name, ty);
        let argument = Argument::Value(bytes);
        self.program.parameters.push(Parameter { variable: parameter.variable(), memory: None, argument });
        Known { is_uniform: true, ..Known::new(&parameter, Right::Read) }
    }

    fn integer_parameter(&mut self, name: &'static str, ty: Numeric, value: usize) -> Known {
        self.value_parameter(name, ty.into(), (value as u32).to_le_bytes().into())
    }

    fn declare_values(&mut self) {
        let width = self.program.launch.global()[0].min(self.outline.items);
        let width = if self.outline.items < self.program.launch.items() { width } else { width - width / 5 };
        let (count, ty) = (self.random.between(2, 4), self.random.pick(&[INT, UINT]));
        let parameters = [
            Known { bound: Some(5), ..self.integer_parameter("count", INT, count) },
            Known { bound: Some(width + 1), ..self.integer_parameter("width", ty, width) },
            // It is only for guards, and above every id.
            Known { right: Right::Nothing, ..self.integer_parameter("capacity", ty, 10_000) },
        ];
        self.scope.extend(parameters);
        for _ in 0..self.random.below(3) {
            let record = self.some_record().filter(|record| record.bytes() <= 64 && self.random.percent(60));
            let ty = self.some_type();
            // Some drivers take no `half` as an argument.
            let ty = record.unwrap_or(if ty.scalar == Scalar::Half || ty.bytes() > 64 { INT } else { ty }.into());
            let bytes = self.contents(&ty, false);
            let mut known = self.value_parameter("setting", ty, bytes);
            if known.expr.ty.is_aggregate() && self.random.percent(40) {
                // Each item changes a copy of its own.
                known = Known::new(&known.expr, Right::Write);
            }
            self.scope.push(known);
        }
    }

    fn declare_tables(&mut self) {
        for _ in 0..self.random.between(1, 2) {
            let number = self.some_type();
            let element =
                Type::from(if number.lanes > 4 || self.random.percent(50) { number.element() } else { number });
            let ty = match (self.random.below(5), self.some_record()) {
                (0 | 1, Some(record)) => record.array(2),
                (2, _) => element.array(3).array(self.random.between(2, 3)),
                _ => element.array(self.random.pick(&[3, 5, 8, 9])),
            };
            let value = self.initialiser(&ty, Generator::literal);
            let table = self.program.add_variable("table", ty, Space::Constant);
            self.program.constants.push(Statement::Declare(table.variable(), Some(value)));
            self.scope.push(Known { space: Space::Constant, is_uniform: true, ..Known::new(&table, Right::Read) });
        }
    }

    /// Local memory for `length` elements, declared in the kernel or passed to it.
    pub fn local_memory(&mut self, name: &'static str, element: Type, length: usize) -> Known {
        let array = element.array(length);
        let expr = match self.random.percent(30) {
            true => self.program.add_buffer(name, array, Space::Local, Argument::Local),
            false => self.local_variable(name, array),
        };
        Known { space: Space::Local, length, is_shared: true, ..Known::new(&expr, Right::Nothing) }
    }

    /// It has no rights until the kernel has filled it.
    pub fn declare_shared_memory(&mut self) {
        let items = self.group_items();
        for index in 0..self.random.between(1, 2) {
            let number = self.some_type();
            let record = self.some_record().filter(|_| index > 0);
            let element = record.unwrap_or(number.into());
            // OpenCL 1.2 promises 32 KiB.
            let element = if element.bytes() * items <= 4096 { element } else { self.outline.palette[0].into() };
            let tile = self.local_memory("tile", element, items);
            self.scope.push(tile);
        }
        if self.has(Feature::Atomics) || self.random.percent(30) {
            let ty = Type::from(self.random.pick(&[INT, UINT]));
            let known = match self.random.pick(&[1, 1, 4, 7, 16, 64]) {
                1 => {
                    let total = self.local_variable("total", ty);
                    Known { space: Space::Local, is_shared: true, ..Known::new(&total, Right::Nothing) }
                }
                length => self.local_memory("histogram", ty, length),
            };
            self.scope.push(known);
        }
    }
}
