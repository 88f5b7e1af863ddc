//! A tree as OpenCL C.

mod calls;
mod expr;

use super::tree::*;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The name of every program's kernel.
pub const KERNEL: &str = "generated";
const MEMBERS: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];

impl Program {
    pub fn source(&self) -> String {
        let mut printer = Printer { program: self, names: names(self), text: String::new(), depth: 0 };
        printer.types();
        printer.block(&self.constants);
        self.functions.iter().for_each(|function| printer.function(function));
        printer.kernel();
        printer.text
    }
}

/// Those that share a name are numbered, so that none hides another and a smaller program has simpler names.
fn names(program: &Program) -> BTreeMap<VariableId, String> {
    let mut counts = BTreeMap::new();
    let name_of = |id: VariableId| {
        let name = program.variables[id].name;
        let count = counts.entry(name).and_modify(|count| *count += 1).or_insert(1);
        (id, if *count == 1 { name.into() } else { format!("{name}{count}") })
    };
    program.declared_variables().into_iter().map(name_of).collect()
}

/// Declares `name` with the type.
fn declarator(ty: &Type, name: &str) -> String {
    match ty {
        Type::Void => format!("void {name}"),
        Type::Number(numeric) => format!("{} {name}", numeric.name()),
        Type::Array(element, length) => declarator(element, &format!("{name}[{length}]")),
        Type::Record(record) => format!("{} {name}", record.name),
        Type::Pointer(space, element) => {
            let name = if element.element().is_some() { format!("(*{name})") } else { format!("*{name}") };
            format!("{}{}", space_prefix(*space), declarator(element, &name))
        }
        Type::Image(image) => {
            let access = if image.is_written { "write_only" } else { "read_only" };
            format!("{access} image{}d_t {name}", if image.is_3d() { 3 } else { 2 })
        }
        Type::Sampler => format!("sampler_t {name}"),
    }
}

fn space_prefix(space: Space) -> String {
    if space == Space::Private { String::new() } else { format!("{space} ") }
}

fn fence_flags(fence: Fence) -> &'static str {
    match fence {
        Fence::Local => "CLK_LOCAL_MEM_FENCE",
        Fence::Global => "CLK_GLOBAL_MEM_FENCE",
        Fence::Both => "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE",
    }
}

struct Printer<'a> {
    program: &'a Program,
    names: BTreeMap<VariableId, String>,
    text: String,
    depth: usize,
}

impl Printer<'_> {
    fn line(&mut self, line: impl AsRef<str>) {
        self.text += &"    ".repeat(self.depth);
        self.text += line.as_ref();
        self.text.push('\n');
    }

    fn types(&mut self) {
        let needs = self.program.needs();
        for (is_needed, extension) in [(needs.half, "cl_khr_fp16"), (needs.double, "cl_khr_fp64")] {
            if is_needed {
                self.line(format!("#pragma OPENCL EXTENSION {extension} : enable"));
            }
        }
        if needs.sub_groups {
            self.line("#ifdef cl_khr_subgroups\n#pragma OPENCL EXTENSION cl_khr_subgroups : enable\n#endif");
        }
        let mut records: Vec<Arc<Record>> = Vec::new();
        self.program.visit_types(&mut |ty| match ty {
            Type::Record(record) if !records.contains(record) => records.push(record.clone()),
            _ => {}
        });
        for record in records {
            let keyword = match record.kind {
                RecordKind::Struct => "struct",
                RecordKind::PackedStruct => "struct __attribute__((packed))",
                RecordKind::Union => "union",
            };
            let members = record.members.iter().zip(MEMBERS).map(|(ty, name)| declarator(ty, name) + "; ");
            self.line(format!("typedef {keyword} {{ {}}} {};", String::from_iter(members), record.name));
        }
    }

    fn declaration(&self, id: VariableId) -> String {
        let variable = &self.program.variables[id];
        let word = |is_there: bool, word: &'static str| if is_there { word } else { "" };
        let name = format!("{}{}", word(variable.is_restrict, "restrict "), self.names[&id]);
        let qualifiers = [word(variable.is_const, "const "), word(variable.is_volatile, "volatile ")].concat();
        format!("{qualifiers}{}{}", space_prefix(variable.space), declarator(&variable.ty, &name))
    }

    fn function_name(&self, id: FunctionId) -> String {
        let function = self.program.function(id);
        let earlier = self.program.functions.iter().take_while(|other| other.id != id);
        match earlier.filter(|other| other.name == function.name).count() {
            0 => function.name.into(),
            count => format!("{}{}", function.name, count + 1),
        }
    }

    fn parameter_list(&self, parameters: impl Iterator<Item = VariableId>) -> String {
        let list = Vec::from_iter(parameters.map(|id| self.declaration(id))).join(", ");
        if list.is_empty() { "void".into() } else { list }
    }

    fn function(&mut self, function: &Function) {
        let head = declarator(&function.result, &self.function_name(function.id));
        let parameters = self.parameter_list(function.parameters.iter().copied());
        self.braces(format!("{}{head}({parameters})", function.qualifiers), &function.body, "}");
    }

    fn kernel(&mut self) {
        let program = self.program;
        if let (true, Some([x, y, z])) = (program.names_group_size, program.launch.local) {
            self.line(format!("__attribute__((reqd_work_group_size({x}, {y}, {z})))"));
        }
        let parameters = self.parameter_list(program.parameters.iter().map(|parameter| parameter.variable));
        let locals = program.locals.iter().map(|id| Statement::Declare(*id, None));
        let body = Vec::from_iter(locals.chain(program.body.iter().cloned()));
        self.braces(format!("kernel void {KERNEL}({parameters})"), &body, "}");
    }

    fn braces(&mut self, head: impl AsRef<str>, body: &[Statement], end: impl AsRef<str>) {
        self.line(format!("{} {{", head.as_ref()).trim_start());
        self.indented(body);
        self.line(end);
    }

    fn indented(&mut self, body: &[Statement]) {
        self.depth += 1;
        self.block(body);
        self.depth -= 1;
    }

    fn block(&mut self, block: &[Statement]) {
        block.iter().for_each(|statement| self.statement(statement));
    }

    /// The text of a statement that takes one line.
    fn simple(&self, statement: &Statement) -> Option<String> {
        Some(match statement {
            Statement::Declare(id, None) => format!("{};", self.declaration(*id)),
            Statement::Declare(id, Some(value)) => format!("{} = {};", self.declaration(*id), self.argument(value)),
            Statement::Do(expr) => format!("{};", self.expression(expr)),
            Statement::Call(result, call) => self.call_statement(*result, call),
            Statement::Goto(label) => format!("goto label{label};"),
            Statement::Break => "break;".into(),
            Statement::Continue => "continue;".into(),
            Statement::Return(None) => "return;".into(),
            Statement::Return(Some(value)) => format!("return {};", self.expression(value)),
            Statement::Barrier(fence) => format!("barrier({});", fence_flags(*fence)),
            Statement::MemoryFence(fence) => format!("mem_fence({});", fence_flags(*fence)),
            Statement::If { .. } | Statement::Loop(_) | Statement::Switch { .. } | Statement::Labelled { .. } => {
                return None;
            }
        })
    }

    /// `head` and its body, which needs no braces if it is one short statement.
    fn headed(&mut self, head: String, body: &[Statement]) {
        match body {
            [only] if only.declared().is_none() && self.simple(only).is_some() => {
                self.line(format!("{head} {}", self.simple(only).unwrap_or_default()))
            }
            _ => self.braces(head, body, "}"),
        }
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::If { condition, then, otherwise } => {
                let head = format!("if ({})", self.expression(condition));
                if otherwise.is_empty() {
                    return self.headed(head, then);
                }
                self.braces(head, then, "} else {");
                self.indented(otherwise);
                self.line("}");
            }
            Statement::Loop(parts) => self.loop_statement(parts),
            Statement::Switch { value, arms } => {
                self.line(format!("switch ({}) {{", self.expression(value)));
                arms.iter().for_each(|arm| self.arm(arm));
                self.line("}");
            }
            Statement::Labelled { label, repeats: true, body } => self.braces(format!("label{label}:"), body, "}"),
            Statement::Labelled { label, body, .. } => self.braces("", body, format!("}} label{label}:;")),
            simple => self.line(self.simple(simple).unwrap_or_default()),
        }
    }

    fn loop_statement(&mut self, parts: &Loop) {
        if let Some(pragma) = parts.pragma {
            self.line(pragma);
        }
        let condition = self.expression(&parts.condition);
        match parts.form {
            LoopForm::For => {
                let start = parts.start.first().and_then(|start| self.simple(start)).unwrap_or(";".into());
                let step = parts.step.as_ref().map(|step| self.expression(step)).unwrap_or_default();
                self.headed(format!("for ({start} {condition}; {step})"), &parts.body);
            }
            LoopForm::While => self.headed(format!("while ({condition})"), &parts.body),
            LoopForm::DoWhile => self.braces("do", &parts.body, format!("}} while ({condition});")),
        }
    }

    fn arm(&mut self, arm: &Arm) {
        let label = |label: &Option<i128>| label.map_or("default:".into(), |value| format!("case {value}:"));
        let head = Vec::from_iter(arm.labels.iter().map(label)).join(" ");
        let is_short = |statement: &Statement| statement.declared().is_none() && statement.blocks().is_empty();
        if (1..=2).contains(&arm.body.len()) && arm.body.iter().all(is_short) {
            let body = Vec::from_iter(arm.body.iter().filter_map(|statement| self.simple(statement)));
            self.line(format!("{head} {}", body.join(" ")));
        } else {
            self.braces(head, &arm.body, "}");
        }
    }
}
