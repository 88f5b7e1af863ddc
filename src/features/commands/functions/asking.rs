//! Short ways to write queries, and what they must answer.

use crate::features::commands::direct::{WORD, direct};
use crate::features::commands::writer::Writer;
use crate::plan::calls::*;

/// Queries of one function about one thing.
pub struct Asker<'w, 'a> {
    writer: &'w mut Writer<'a>,
    function: &'static str,
    /// Those before the name of the query.
    operands: Vec<Operand>,
    /// Those after it.
    pub input: Vec<Operand>,
    /// Such as "a sub-buffer".
    subject: String,
}

impl<'a> Writer<'a> {
    pub fn ask<'w>(&'w mut self, function: &'static str, operands: Vec<Operand>, subject: &str) -> Asker<'w, 'a> {
        Asker { writer: self, function, operands, input: Vec::new(), subject: subject.into() }
    }

    /// With the usual function for this kind of handle.
    pub fn ask_about<'w>(&'w mut self, handle: Handle, subject: &str) -> Asker<'w, 'a> {
        let function = match handle {
            Handle::Platform => "clGetPlatformInfo",
            Handle::Device(_) => "clGetDeviceInfo",
            Handle::Context(_) => "clGetContextInfo",
            Handle::Queue(_) => "clGetCommandQueueInfo",
            Handle::Object(_) => "clGetMemObjectInfo",
            Handle::Sampler(_) => "clGetSamplerInfo",
            Handle::Program(_) => "clGetProgramInfo",
            Handle::Kernel(_) => "clGetKernelInfo",
            Handle::Event(_) => "clGetEventInfo",
            Handle::Pointer(_) => panic!("no query is about a pointer"),
        };
        self.ask(function, operands![handle], subject)
    }
}

pub fn at_least(bytes: usize, least: impl Into<Operand>) -> Answer {
    Answer::Between { bytes, least: least.into(), most: Operand::Number(u64::MAX) }
}

pub fn between(bytes: usize, least: impl Into<Operand>, most: impl Into<Operand>) -> Answer {
    Answer::Between { bytes, least: least.into(), most: most.into() }
}

pub fn like(patterns: &[&str]) -> Answer {
    Answer::Like(patterns.iter().map(|pattern| pattern.to_string()).collect())
}

impl Asker<'_, '_> {
    pub fn answers(&mut self, name: Constant, answer: Answer) {
        let query = self.query(name, answer);
        self.write(query);
    }

    /// Returns the answer, for later rules.
    pub fn kept(&mut self, name: Constant, answer: Answer) -> Operand {
        let place = self.writer.room(8);
        let query = self.query(name, answer);
        self.write(Query { keep: Some(place), ..query });
        Operand::Stored(place, 8)
    }

    /// A count of maps or references. OpenCL calls these "immediately stale", and a driver may tidy up on a thread of
    /// its own.
    pub fn falls_to(&mut self, name: Constant, count: impl Into<Operand>) {
        let query = self.query(name, Answer::Values { bytes: 4, values: vec![count.into()] });
        self.write(Query { may_lag: true, ..query });
    }

    /// A `cl_uint`, a `cl_int`, a `cl_bool` or an enum.
    pub fn uint(&mut self, name: Constant, value: impl Into<Operand>) {
        self.values(name, 4, vec![value.into()]);
    }

    /// A `cl_ulong` or a bit field.
    pub fn ulong(&mut self, name: Constant, value: impl Into<Operand>) {
        self.values(name, 8, vec![value.into()]);
    }

    /// A `size_t`, a handle or an address.
    pub fn word(&mut self, name: Constant, value: impl Into<Operand>) {
        self.values(name, WORD, vec![value.into()]);
    }

    pub fn values(&mut self, name: Constant, bytes: usize, values: Vec<Operand>) {
        self.answers(name, Answer::Values { bytes, values });
    }

    pub fn nothing(&mut self, name: Constant) {
        self.values(name, 8, Vec::new());
    }

    pub fn text(&mut self, name: Constant, text: &str) {
        self.answers(name, Answer::Text(text.into()));
    }

    pub fn refuses(&mut self, name: Constant, status: Constant) {
        let when = format!("{} of {}", name.name, self.subject);
        let call = self.with_room(name, 8);
        self.writer.expect_error(status, &when, call);
    }

    /// The answer to `name` must be longer than one byte.
    pub fn refuses_too_little_room(&mut self, name: Constant) {
        let call = self.with_room(name, 1);
        self.writer.expect_error(constant!(CL_INVALID_VALUE), "too little room for the answer", call);
    }

    fn with_room(&mut self, name: Constant, bytes: usize) -> Call {
        // A driver that answers all the same harms nothing.
        let room = self.writer.room(256);
        direct(self.function, [self.operands_for(name), operands![bytes, room, Operand::Null]].concat())
    }

    fn operands_for(&self, name: Constant) -> Vec<Operand> {
        [self.operands.clone(), operands![name], self.input.clone()].concat()
    }

    fn query(&self, name: Constant, answer: Answer) -> Query {
        let about = format!("{} of {}", name.name, self.subject);
        let operands = self.operands_for(name);
        Query { function: self.function.into(), operands, about, answer, keep: None, may_lag: false }
    }

    fn write(&mut self, query: Query) {
        self.writer.expect(Rule::Answers(Box::new(query)));
    }
}
