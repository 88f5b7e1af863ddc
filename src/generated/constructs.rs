//! What a program is made of, in words, and what a device must have to run it.

use super::tree::*;
use crate::plan::Math;
use std::collections::BTreeSet;

/// Names such as `barrier in a loop`, `short`, `abs` or `<<`.
pub type Constructs = BTreeSet<&'static str>;

#[derive(Clone, Copy, Default)]
pub struct Needs {
    pub half: bool,
    pub double: bool,
    pub long: bool,
    pub floats: bool,
    pub rounded_quotients: bool,
    pub sub_groups: bool,
    pub work_group_functions: bool,
}

/// What lies around a statement.
#[derive(Clone, Copy, Default)]
struct Around {
    function: bool,
    branch: bool,
    a_loop: bool,
}

impl Program {
    pub fn needs(&self) -> Needs {
        let mut needs = Needs::default();
        let mut note = |scalar: Scalar| {
            needs.half |= scalar == Scalar::Half;
            needs.double |= scalar == Scalar::Double;
            needs.long |= matches!(scalar, Scalar::Long | Scalar::Ulong);
            needs.floats |= scalar.is_float();
        };
        let mut note_type = |ty: &Type| match ty {
            // Any device may have a pointer to `half`.
            Type::Pointer(_, element) if **element == Scalar::Half.times(1).into() => {}
            _ => ty.visit(&mut |part| part.as_numeric().into_iter().for_each(|numeric| note(numeric.scalar))),
        };
        let nodes = Vec::from_iter(self.bodies().flat_map(|body| nodes(body)));
        self.declared_variables().into_iter().for_each(|id| note_type(&self.variables[id].ty));
        nodes.iter().for_each(|node| note_type(&node.ty));
        for node in nodes {
            match node.op {
                Op::Binary(Binary::Divide) | Op::Assign(Some(Binary::Divide)) | Op::BuiltIn(BuiltIn::Sqrt) => {
                    needs.rounded_quotients |= node.numeric().scalar == Scalar::Float
                }
                Op::Atomic(_, AtomicRoute::SubGroupReduce | AtomicRoute::SubGroupScan) => needs.sub_groups = true,
                Op::Collective(collective) if collective.is_of_sub_groups() => needs.sub_groups = true,
                Op::Collective(_) => needs.work_group_functions = true,
                _ => {}
            }
        }
        needs
    }

    /// Whether a compiler will move undefined bits about for it: the padding of structs, the fourth of three lanes, or
    /// the spare lanes of a vector that it puts together or takes apart.
    pub fn moves_undefined_bits(&self) -> bool {
        let is_vector = |expr: &Expr| expr.ty.as_numeric().is_some_and(Numeric::is_vector);
        let is_put_together = |node: &Expr| match node.op {
            Op::Compose => node.operands.iter().any(|part| is_vector(part) || matches!(part.op, Op::Swizzle(_))),
            Op::Assign(_) | Op::Increment { .. } => matches!(node.operands[0].op, Op::Swizzle(_)) && is_vector(node),
            Op::Swizzle(_) => {
                is_vector(node) && (!node.operands[0].is_place() || node.operands[0].numeric().lanes == 16)
            }
            _ => false,
        };
        let has_padding = self.constructs().iter().any(|name| ["3 lanes", "struct in local memory"].contains(name));
        has_padding || self.bodies().flat_map(|body| nodes(body)).any(is_put_together)
    }

    pub fn constructs(&self) -> Constructs {
        let mut found = Constructs::new();
        self.visit_types(&mut |ty| found.extend(of_type(ty)));
        for function in &self.functions {
            found.insert(if function.qualifiers.contains("noinline") { "function not inlined" } else { "function" });
            of_block(&function.body, Around { function: true, ..Around::default() }, &mut found);
            let takes_record = |id: &VariableId| self.variables[*id].ty.is_aggregate();
            found.extend(function.parameters.iter().any(takes_record).then_some("struct passed to a function"));
            found.extend(function.result.is_aggregate().then_some("struct returned"));
        }
        of_block(&self.body, Around::default(), &mut found);
        for id in self.declared_variables() {
            found.extend(self.of_variable(id));
        }
        let launch = &self.launch;
        let traits = [
            (launch.dimensions == 2, "2 dimensions"),
            (launch.dimensions == 3, "3 dimensions"),
            (launch.local.is_none(), "group size left to the driver"),
            (!launch.group_items().is_power_of_two(), "odd group size"),
            (launch.items() > 1024, "thousands of items"),
            (launch.offset != [0; 3], "global offset"),
            (self.names_group_size, "reqd_work_group_size"),
            (self.has_special_floats && self.needs().floats, "Inf and NaN"),
            (self.math == Math::Strict, "strict math"),
            (self.math == Math::Relaxed, "relaxed math"),
        ];
        found.extend(traits.into_iter().filter(|(is_there, _)| *is_there).map(|(_, name)| name));
        found.extend(&self.options);
        found
    }

    fn of_variable(&self, id: VariableId) -> Option<&'static str> {
        let variable = &self.variables[id];
        let is_parameter = self.parameters.iter().any(|parameter| parameter.variable == id);
        let space = if let Type::Pointer(space, _) = variable.ty { space } else { variable.space };
        let holds_records = matches!(variable.ty.element(), Some(Type::Record(_)));
        Some(match (&variable.ty, space) {
            _ if variable.is_volatile => "volatile",
            (Type::Record(_), _) if is_parameter => "struct argument",
            (_, Space::Local) if holds_records => "struct in local memory",
            (_, Space::Global) if holds_records => "struct in global memory",
            (_, Space::Constant) if holds_records => "struct in constant memory",
            (Type::Pointer(..), Space::Local) if is_parameter => "local argument",
            (Type::Pointer(..), Space::Constant) if is_parameter => "constant argument",
            (Type::Pointer(..), _) if !is_parameter => "pointer",
            (Type::Array(..), Space::Constant) => "constant table",
            (Type::Array(_, length), Space::Private) if *length >= 64 => "large private array",
            (Type::Array(..), Space::Private) => "private array",
            (_, Space::Local) => "local memory",
            _ => return None,
        })
    }
}

fn of_type(ty: &Type) -> Vec<&'static str> {
    match ty {
        Type::Number(numeric) => {
            let widths = [(2, "2 lanes"), (3, "3 lanes"), (4, "4 lanes"), (8, "8 lanes"), (16, "16 lanes")];
            let width = widths.into_iter().find(|(lanes, _)| *lanes == numeric.lanes).map(|(_, name)| name);
            [numeric.scalar.name()].into_iter().chain(width).chain(numeric.is_vector().then_some("vector")).collect()
        }
        Type::Record(record) => vec![match record.kind {
            RecordKind::Struct => "struct",
            RecordKind::PackedStruct => "packed struct",
            RecordKind::Union => "union",
        }],
        Type::Array(element, _) if matches!(**element, Type::Array(..)) => vec!["array of arrays"],
        Type::Image(image) => vec![if image.is_3d() { "3D image" } else { "image" }],
        Type::Sampler => vec!["sampler"],
        _ => Vec::new(),
    }
}

fn of_block(block: &[Statement], around: Around, found: &mut Constructs) {
    for statement in block {
        let mut inside = around;
        match statement {
            Statement::If { otherwise, .. } => {
                found.insert("if");
                found.extend((!otherwise.is_empty()).then_some("else"));
                inside.branch = true;
            }
            Statement::Switch { .. } => {
                found.insert("switch");
                inside.branch = true;
            }
            Statement::Loop(parts) => {
                let forms = [(LoopForm::While, "while"), (LoopForm::DoWhile, "do")];
                found.extend(forms.into_iter().find(|(form, _)| *form == parts.form).map(|(_, name)| name));
                found.insert("loop");
                found.extend(around.a_loop.then_some("nested loops"));
                found.extend(parts.pragma.map(|_| "#pragma unroll"));
                inside.a_loop = true;
            }
            Statement::Labelled { repeats: true, .. } => {
                found.insert("loop");
                inside.a_loop = true;
            }
            Statement::Goto(_) => found.extend(["goto"]),
            Statement::Break => found.extend(["break"]),
            Statement::Continue => found.extend(["continue"]),
            Statement::Return(_) if around.branch || around.a_loop => found.extend(["early return"]),
            Statement::MemoryFence(_) => found.extend(["mem_fence"]),
            Statement::Barrier(fence) => {
                found.insert("barrier");
                found.extend((*fence == Fence::Global).then_some("global barrier"));
                found.extend(around.a_loop.then_some("barrier in a loop"));
                found.extend(around.branch.then_some("barrier in a branch"));
                found.extend(around.function.then_some("barrier in a function"));
            }
            _ => {}
        }
        for expr in statement.expressions() {
            found.extend(expr.nodes().into_iter().filter_map(of_node));
            let is_nested_change = |node: &&Expr| node.changes_a_place() && expr.op != Op::Comma;
            found.extend(expr.nodes()[1..].iter().any(is_nested_change).then_some("side effect"));
        }
        statement.blocks().into_iter().for_each(|inner| of_block(inner, inside, found));
    }
}

fn of_node(node: &Expr) -> Option<&'static str> {
    let is_float = |expr: &Expr| expr.ty.as_numeric().is_some_and(Numeric::is_float);
    Some(match &node.op {
        Op::Assign(_) if matches!(node.operands[0].op, Op::Swizzle(_)) => "assignment to lanes",
        Op::Assign(None) if node.ty.is_aggregate() => "struct copy",
        Op::Binary(Binary::Multiply) | Op::Assign(Some(Binary::Multiply)) if is_float(node) => "float product",
        Op::Binary(Binary::Divide) if is_float(node) => "float quotient",
        Op::Binary(op) if Binary::COMPARISONS.contains(op) => "comparison",
        Op::Binary(op) | Op::Assign(Some(op)) => op.into(),
        Op::Unary(Unary::Negate) => "negation",
        Op::Unary(op) => op.into(),
        Op::Conditional if node.operands[0].numeric().is_vector() => "?: on vectors",
        Op::Conditional => "?:",
        Op::Comma => "comma",
        Op::Swizzle(_) => "swizzle",
        Op::Compose => "vector literal",
        Op::Cast if node.ty.as_numeric().is_none() => "pointer cast",
        Op::Convert { saturates: true, .. } => "saturation",
        Op::Convert { rounding: Some(_), .. } => "rounding mode",
        Op::Cast | Op::Convert { .. } if is_float(node) != is_float(&node.operands[0]) => "float conversion",
        Op::Reinterpret => "as_type",
        Op::BuiltIn(function) => function.into(),
        Op::Load if node.operands[1].ty.element() != Some(&node.numeric().element().into()) => "vload_half",
        Op::Load => "vload",
        Op::Store(_) if node.operands[2].ty.element() != Some(&node.operands[0].numeric().element().into()) => {
            "vstore_half"
        }
        Op::Store(_) => "vstore",
        Op::ReadImage => "read_image",
        Op::WriteImage => "write_image",
        Op::Atomic(_, AtomicRoute::Direct) if matches!(node.operands[0].ty, Type::Pointer(Space::Local, _)) => {
            "local atomic"
        }
        Op::Atomic(_, AtomicRoute::Direct) => "global atomic",
        Op::Atomic(_, route) => route.into(),
        Op::Collective(collective) => collective.into(),
        Op::AsyncCopy => "async copy",
        _ => return None,
    })
}
