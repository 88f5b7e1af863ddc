//! Direct calls and queries as C.

use super::calls::{Printer, address};
use super::text::{c_lines, c_list, c_string};
use crate::plan::Launch;
use crate::plan::calls::*;

impl Printer {
    /// `judge` gets the expression that is the call's status.
    pub(super) fn direct(&mut self, direct: &Direct, judge: impl FnOnce(&str) -> String) -> String {
        let Direct { function, operands, makes } = direct;
        for operand in operands {
            if let Operand::Out(handles) = operand {
                handles.iter().for_each(|&handle| self.note_made(handle));
            }
        }
        let call = format!("{function}({})", self.operands(operands));
        let Some(handle) = *makes else {
            return match function.as_str() {
                "clSVMFree" => format!("{call};"),
                _ if direct.has_status_operand() => format!("{call};\n    {}", judge("status")),
                _ => judge(&call),
            };
        };
        self.note_made(handle);
        let made = self.handle(handle);
        let status = if direct.has_status_operand() { "status".into() } else { format!("!{made}") };
        format!("{made} = {call};\n    {}", judge(&status))
    }

    pub(super) fn query(&self, Query { function, operands, about, answer, keep, may_lag }: &Query) -> String {
        let mut conditions = vec![format!("ASK({function}, {})", self.operands(operands))];
        conditions.extend(self.conditions(answer));
        let breach = c_string(&format!("{function} gave a wrong answer for {about}"));
        let kept = keep.map_or(String::new(), |place| format!("\n    memcpy({}, answer, 8);", address(place)));
        let judge = if *may_lag { "SOON" } else { "expect" };
        format!("{judge}({},\n           {breach});{kept}", conditions.join(" && "))
    }

    fn conditions(&self, answer: &Answer) -> Vec<String> {
        let has_size = |bytes: usize| format!("answer_bytes == {bytes}");
        let compare = |index: usize, bytes: usize, sign: &str, operand: &Operand| {
            format!("stored(answer + {}, {bytes}) {sign} (uint{}_t){}", index * bytes, 8 * bytes, self.number(operand))
        };
        match *answer {
            Answer::Values { bytes, ref values } => {
                let each = values.iter().enumerate().map(|(index, value)| compare(index, bytes, "==", value));
                std::iter::once(has_size(bytes * values.len())).chain(each).collect()
            }
            Answer::Between { bytes, ref least, ref most } => {
                vec![has_size(bytes), compare(0, bytes, ">=", least), compare(0, bytes, "<=", most)]
            }
            Answer::HasBits { bytes, ref bits } => {
                vec![has_size(bytes), format!("!(~stored(answer, {bytes}) & ({}))", bits.name)]
            }
            Answer::Array { bytes, fewest } => {
                vec![format!("answer_bytes % {bytes} == 0"), format!("answer_bytes / {bytes} + 1 > {fewest}")]
            }
            Answer::Text(ref text) => vec!["is_text()".into(), format!("!strcmp(answer, {})", c_lines(text))],
            Answer::Like(ref patterns) => {
                let each = Vec::from_iter(patterns.iter().map(|like| format!("is_like(answer, {})", c_string(like))));
                vec!["is_text()".into(), format!("({})", each.join(" || "))]
            }
        }
    }

    /// A kernel object that a direct call has made must not be made again.
    fn note_made(&mut self, handle: Handle) {
        self.handle(handle);
        if let Handle::Kernel(id) = handle {
            self.launches.insert(id, Launch::default());
        }
    }

    pub(super) fn handle(&self, handle: Handle) -> String {
        match handle {
            Handle::Platform => "platform".into(),
            MAIN_DEVICE => "device".into(),
            MAIN_CONTEXT => "main_context".into(),
            Handle::Object(id) => self.at("object", id),
            Handle::Kernel(id) => self.at("kernel", id),
            Handle::Event(id) => self.at("event", id),
            Handle::Queue(id) => self.at("queue", id),
            Handle::Device(id) => self.at("devices", id),
            Handle::Context(id) => self.at("contexts", id),
            Handle::Program(id) => self.at("programs", id),
            Handle::Sampler(id) => self.at("samplers", id),
            Handle::Pointer(id) => self.at("pointers", id),
        }
    }

    /// The operand as an integer.
    pub(super) fn number(&self, operand: &Operand) -> String {
        let cast = if operand.is_address() { "(uintptr_t)" } else { "" };
        format!("{cast}({})", self.operand(operand))
    }

    fn operands(&self, operands: &[Operand]) -> String {
        Vec::from_iter(operands.iter().map(|operand| self.operand(operand))).join(", ")
    }

    fn operand(&self, operand: &Operand) -> String {
        let numbers = |items: &[Operand]| c_list(items.iter().map(|item| self.number(item)));
        match *operand {
            Operand::Number(number) if number > i32::MAX as u64 => format!("{number}u"),
            Operand::Number(number) => number.to_string(),
            Operand::Constant(ref constant) => constant.name.clone(),
            Operand::Null => "NULL".into(),
            Operand::Handle(handle) => self.handle(handle),
            Operand::Host(place) => format!("(void *)({})", address(place)),
            Operand::Stored(place, bytes) => format!("stored({}, {bytes})", address(place)),
            Operand::Plus(ref operand, amount) if operand.is_address() => {
                format!("(char *){} + {amount}", self.operand(operand))
            }
            Operand::Plus(ref operand, amount) => format!("{} + {amount}", self.operand(operand)),
            Operand::Text(ref text) => format!("LEND_TEXT({})", c_lines(text)),
            Operand::Bytes(ref bytes) => format!("LEND(cl_uchar, {})", c_list(bytes)),
            Operand::List(ref items) => format!("LEND(uintptr_t, {})", numbers(items)),
            Operand::Properties(ref items) => format!("LEND(cl_ulong, {})", numbers(items)),
            Operand::Out(ref handles) => format!("&{}", self.handle(handles[0])),
            Operand::Status => "&status".into(),
            Operand::Routine(Routine::OnEvent) => "on_event".into(),
            Operand::Routine(Routine::OnObject) => "(void *)on_object".into(),
            Operand::Routine(Routine::OnSvmFree) => "on_svm_free".into(),
            Operand::Routine(Routine::AddOne) => "add_one".into(),
            Operand::Callback { id, action, status } => self.new_callback(id, action, status),
        }
    }
}
