//! Direct calls: turns their operands into numbers, and keeps the handles that they give.

use super::events::{Event, Subject};
use super::functions::{Returned, call_by_name};
use super::kernels::Kernel;
use super::objects::Object;
use super::{Interpreter, callbacks};
use crate::driver::opencl::api::{Lent, checked, lend};
use crate::driver::opencl::errors::code_of;
use crate::plan::calls::*;
use anyhow::{Result, ensure};
use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::Arc;

/// What the operands of one call point to.
#[derive(Default)]
pub(super) struct Pointees {
    /// For messages about its callbacks.
    function: Arc<str>,
    /// Kept as `u64`, so that an array of any type is aligned.
    lent: Vec<Lent<u64>>,
    returned: Vec<(Vec<Handle>, Vec<*mut c_void>)>,
    status: Box<i32>,
}

impl Pointees {
    fn lend(&mut self, bytes: &[u8]) -> u64 {
        let mut words = vec![0u64; bytes.len().div_ceil(8)];
        bytemuck::cast_slice_mut(&mut words)[..bytes.len()].copy_from_slice(bytes);
        let lent = lend(&words);
        let address = number_of(lent.pointer());
        self.lent.push(lent);
        address
    }
}

pub(super) fn number_of<T>(address: *const T) -> u64 {
    address.expose_provenance() as u64
}

impl Interpreter<'_> {
    pub(super) fn call_directly(&mut self, direct: &Direct) -> Result<()> {
        let mut pointees = Pointees { function: direct.function.as_str().into(), ..Pointees::default() };
        let numbers = self.numbers(&direct.operands, &mut pointees);
        let Returned { function, number } = call_by_name(&direct.function, &numbers)?;
        if direct.has_status_operand() {
            checked(function, Some(*pointees.status))?;
        } else if direct.makes.is_none() {
            checked(function, Some(number as i32))?;
        }
        if let Some(name) = direct.makes {
            self.adopt(name, std::ptr::with_exposed_provenance_mut(number as usize), function)?;
        }
        for (names, handles) in pointees.returned {
            for (name, handle) in names.into_iter().zip(handles) {
                self.adopt(name, handle, function)?;
            }
        }
        Ok(())
    }

    /// `outcome` is that of a call which must give an error.
    pub(super) fn breach_of_status(
        outcome: Result<()>,
        function: &str,
        status: &Constant,
        when: &str,
    ) -> Option<String> {
        let given = match outcome {
            Ok(()) => "CL_SUCCESS".into(),
            Err(error) if code_of(&error) == Some(status.value as i32) => return None,
            Err(error) => error.root_cause().to_string(),
        };
        Some(format!("{function} gave {given} and not {} for {when}", status.name))
    }

    /// The value of an operand that points to nothing of its own.
    pub(super) fn value(&mut self, operand: &Operand) -> u64 {
        self.number(operand, &mut Pointees::default())
    }

    pub(super) fn numbers(&mut self, operands: &[Operand], pointees: &mut Pointees) -> Vec<u64> {
        operands.iter().map(|operand| self.number(operand, pointees)).collect()
    }

    fn number(&mut self, operand: &Operand, pointees: &mut Pointees) -> u64 {
        match *operand {
            Operand::Number(number) => number,
            Operand::Constant(ref constant) => constant.value as u64,
            Operand::Null => 0,
            Operand::Handle(name) => number_of(self.raw_handle(name)),
            Operand::Host(place) => number_of(self.address(place)),
            Operand::Stored(place, bytes) => unsigned(&self.blocks[place.block].bytes()[place.offset..][..bytes]),
            Operand::Plus(ref operand, amount) => self.number(operand, pointees).wrapping_add(amount as u64),
            Operand::Text(ref text) => pointees.lend(&[text.as_bytes(), &[0]].concat()),
            Operand::Bytes(ref bytes) => pointees.lend(bytes),
            Operand::List(ref items) => {
                let words = Vec::from_iter(self.numbers(items, pointees).into_iter().map(|number| number as usize));
                pointees.lend(bytemuck::cast_slice(&words))
            }
            Operand::Properties(ref items) => {
                let numbers = self.numbers(items, pointees);
                pointees.lend(bytemuck::cast_slice(&numbers))
            }
            Operand::Out(ref names) => {
                let mut handles = vec![null_mut(); names.len()];
                let address = number_of(handles.as_mut_ptr());
                pointees.returned.push((names.clone(), handles));
                address
            }
            Operand::Status => {
                // No function gives this status, so one that sets none shows.
                *pointees.status = 1;
                number_of(&raw mut *pointees.status)
            }
            Operand::Routine(routine) => number_of(callbacks::address_of(routine)),
            Operand::Callback { id, action, status } => {
                number_of(self.new_callback(id, Subject::Direct(pointees.function.clone()), action, status))
            }
        }
    }

    pub(super) fn raw_handle(&self, name: Handle) -> *mut c_void {
        match name {
            Handle::Object(id) => self.objects[&id].handle,
            Handle::Kernel(id) => self.kernels[&id].handle,
            Handle::Event(id) => self.events[&id].handle,
            Handle::Queue(id) => self.queues[&id],
            other => self.others[&other],
        }
    }

    fn adopt(&mut self, name: Handle, handle: *mut c_void, function: &'static str) -> Result<()> {
        ensure!(!handle.is_null(), "{function} reported no error, and gave a null pointer");
        match name {
            Handle::Object(id) => _ = self.objects.insert(id, Object { handle, texture: None }),
            Handle::Kernel(id) => _ = self.kernels.insert(id, Kernel::new(handle, &format!("kernel of {function}"))),
            Handle::Event(id) => _ = self.events.insert(id, Event { handle, subject: Subject::Function(function) }),
            Handle::Queue(id) => _ = self.queues.insert(id, handle),
            other => _ = self.others.insert(other, handle),
        }
        Ok(())
    }
}

/// The number that up to 8 bytes hold.
pub(super) fn unsigned(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, byte| number << 8 | u64::from(*byte))
}
