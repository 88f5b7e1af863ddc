use super::evaluate::Reason;
use super::tree::Binary::*;
use super::tree::*;
use super::{Outline, Solved, Verdict, quick_tier};
use crate::folder::Folder;
use crate::plan::Math;
use crate::yaml::Document;
use std::collections::BTreeSet;
use std::sync::LazyLock;

fn generated(seed: u64) -> Solved {
    Outline::new(seed, super::math_of(seed)).generate()
}

static QUICK: LazyLock<Vec<Solved>> = LazyLock::new(|| {
    let file = Document::read(&Folder::CASES, "generated.yaml".as_ref()).unwrap().value;
    let cases = file["cases"].as_array().unwrap().iter().filter(|case| case.get("tier").is_none());
    let seeds = cases.flat_map(|case| case["matrix"]["seed"].as_array().unwrap());
    seeds.map(|seed| generated(seed.as_u64().unwrap())).collect()
});

/// The names in a kernel for two groups of four items.
struct Names {
    lid: Expr,
    /// The item's own element of the output.
    own: Expr,
    dst: Expr,
    tile: Expr,
    unset: Expr,
}

/// The eight integers that a kernel with this body leaves, or why it has no certain result.
fn run(math: Math, body: impl Fn(&Names) -> Block) -> Result<Vec<i32>, Reason> {
    let mut program =
        Program::new(Launch { dimensions: 1, groups: [2, 1, 1], local: Some([4, 1, 1]), offset: [0; 3] }, math);
    let dst = program.add_buffer("dst", Type::from(INT).array(8), Space::Global, Argument::Output(vec![0; 32]));
    let tile = program.add_variable("tile", Type::from(INT).array(4), Space::Local);
    let (own, unset) =
        (dst.clone().at(Expr::query(Query::GlobalId, 0)), program.add_variable("unset", INT, Space::Private));
    program.body = body(&Names { lid: Expr::query(Query::LocalId, 0).cast(INT), own, dst, tile, unset });
    let solved = program.solve().map_err(|why| why.reason)?;
    Ok(solved.outputs[0].as_chunks().0.iter().map(|bytes| i32::from_le_bytes(*bytes)).collect())
}

fn value(math: Math, expr: Expr) -> Result<i32, Reason> {
    run(math, |names| vec![names.own.clone().set(&expr)]).map(|values| values[0])
}

fn of(scalar: Scalar, value: i128) -> Expr {
    Expr::constant(scalar.times(1), value)
}

fn float(value: f64) -> Expr {
    Expr::float(Scalar::Float.times(1), value)
}

#[test]
fn integers_follow_opencl_c() {
    let first_lane = |vector: Expr| vector.swizzle(Swizzle { lanes: vec![0], text: "x".into() });
    let chars = |value| Expr::constant(Scalar::Char.times(2), value);
    let table = [
        (of(Scalar::Uchar, 200) + of(Scalar::Uchar, 100), Ok(300)),
        (first_lane(chars(100) + chars(100)), Err(Reason::SignedOverflow)),
        (Expr::from(i32::MAX) + 1, Err(Reason::SignedOverflow)),
        (Expr::from(i32::MIN) % Expr::from(-1), Err(Reason::Division)),
        (Expr::from(-7) / 2 * 10 + Expr::from(-7) % 2, Ok(-31)),
        (Expr::from(-1).less(of(Scalar::Uint, 1)), Ok(0)),
        (Expr::from(1) << 33, Ok(2)),
        (first_lane(chars(1) << 9), Ok(2)),
        (first_lane(chars(1).less(chars(2))), Ok(-1)),
        (Expr::from(0).and_also(Expr::from(1) / 0), Ok(0)),
        (Expr::query(Query::GlobalId, 0) - 1, Err(Reason::AddressWidth)),
        (Expr::from(1 << 23).call(BuiltIn::Mul24, [1.into()]), Err(Reason::BadArgument)),
    ];
    for (expr, expected) in table {
        assert_eq!(value(Math::Default, expr.clone()), expected, "{expr:?}");
    }
}

#[test]
fn a_float_is_refused_where_the_math_mode_leaves_it_open() {
    let (inexact, bits) = (float(4097.0) * float(4097.0), |x: Expr| Expr::new(Op::Reinterpret, INT, [x]));
    let table = [
        (Math::Default, float(3.0) * float(2.5) + float(0.5), Ok(8)),
        (Math::Default, inexact.clone(), Err(Reason::InexactFloat)),
        (Math::Strict, inexact, Ok(4097 * 4097 - 1)),
        (Math::Default, float(6.0) / float(2.0), Err(Reason::InexactFloat)),
        (Math::Relaxed, float(40.0) * float(40.0), Err(Reason::InexactFloat)),
        (Math::Strict, float(1e-30) * float(1e-10), Err(Reason::InexactFloat)),
        (Math::Strict, float(1e10), Err(Reason::BadArgument)),
        (Math::Strict, bits(float(1.0)), Ok(0x3f80_0000)),
        (Math::Strict, bits(float(0.0)), Err(Reason::VagueFloat)),
    ];
    for (math, expr, expected) in table {
        assert_eq!(value(math, expr.clone()), expected, "{math} {expr:?}");
    }
}

#[test]
fn items_may_share_memory_only_across_the_right_barrier() {
    let exchange = |between: Option<Fence>| {
        run(Math::Default, |Names { lid, own, tile, .. }| {
            let (write, read) = (tile.clone().at(lid).set(lid * 10), own.clone().set(tile.clone().at(lid ^ 1)));
            [Some(write), between.map(Statement::Barrier), Some(read)].into_iter().flatten().collect()
        })
    };
    assert_eq!(exchange(Some(Fence::Local)), Ok(vec![10, 0, 30, 20, 10, 0, 30, 20]));
    assert_eq!(exchange(Some(Fence::Global)), Err(Reason::Race));
    assert_eq!(exchange(None), Err(Reason::Race));
}

#[test]
fn what_depends_on_the_order_of_items_or_on_stray_memory_is_refused() {
    fn atomic(names: &Names, atomic: Atomic, result: Option<VariableId>) -> Statement {
        let operands = [names.dst.clone(), names.lid.clone()];
        Statement::Call(result, Expr::new(Op::Atomic(atomic, AtomicRoute::Direct), INT, operands))
    }
    type Body = fn(&Names) -> Block;
    const BARRIER: Statement = Statement::Barrier(Fence::Both);
    let table: [(Body, _); 9] = [
        (|n| vec![atomic(n, Atomic::Add, None), atomic(n, Atomic::Add, None)], Ok(24)),
        (|n| vec![atomic(n, Atomic::Add, None), BARRIER, atomic(n, Atomic::Max, None)], Err(Reason::Race)),
        (|n| vec![atomic(n, Atomic::Add, Some(n.unset.variable()))], Err(Reason::Race)),
        (|n| vec![n.own.clone().set(1), BARRIER, n.unset.clone().set(n.dst.clone().at(0))], Err(Reason::Race)),
        (|n| vec![Statement::when(n.lid.clone().less(3), [BARRIER])], Err(Reason::Divergence)),
        (
            |n| vec![Statement::when(n.lid.clone().equals(3), [Statement::Return(None)]), BARRIER],
            Err(Reason::Divergence),
        ),
        (|n| vec![n.own.clone().set(&n.unset)], Err(Reason::Unset)),
        (|n| vec![n.own.clone().set(n.tile.clone().at(4))], Err(Reason::OutOfBounds)),
        (|n| vec![Statement::count(&n.unset, 0, 1, 0, Vec::new())], Err(Reason::TooLong)),
    ];
    for (row, (body, expected)) in table.into_iter().enumerate() {
        assert_eq!(run(Math::Default, body).map(|values| values[0]), expected, "row {row}");
    }
}

#[test]
fn each_item_follows_its_own_way_through_a_loop_and_a_switch() {
    let values = run(Math::Default, |Names { lid, own, unset: k, .. }| {
        let arm = |label, body: Block| Arm { labels: vec![label], body };
        let arms = vec![
            arm(Some(0), vec![Statement::Continue]),
            arm(None, vec![own.clone().update(Add, 10)]),
            arm(Some(1), vec![own.clone().update(Add, 1), Statement::Break]),
        ];
        let leave = Statement::when(k.clone().equals(lid), [Statement::Break]);
        vec![Statement::count(k, 0, 9, 1, vec![leave, Statement::Switch { value: k.clone(), arms }])]
    });
    assert_eq!(values, Ok(vec![0, 0, 1, 12, 0, 0, 1, 12]));
}

#[test]
fn a_change_on_the_way_must_be_to_a_variable_that_is_named_once() {
    let mut program = generated(1).program;
    let [a, b] = ["a", "b"].map(|name| program.add_variable(name, INT, Space::Private));
    let mut is_well_formed = |statement| {
        program.body = vec![Statement::Declare(a.variable(), None), Statement::Declare(b.variable(), None), statement];
        program.is_well_formed()
    };
    assert!(is_well_formed(a.clone().set(b.clone().increment(1, false) + &a)));
    assert!(!is_well_formed(a.clone().set(b.clone().increment(1, false) + &b)));
    assert!(!is_well_formed(a.clone().set(a.clone().increment(1, false))));
    assert!(!is_well_formed(Statement::Break));
}

#[test]
fn a_program_run_whole_gives_what_it_gave_while_it_was_written() {
    for solved in QUICK.iter() {
        let source = solved.program.source();
        assert!(solved.program.is_well_formed(), "{source}");
        assert!(solved.program.clone().solve().unwrap().outputs == solved.outputs, "{source}");
    }
}

#[test]
fn the_quick_tier_covers_the_constructs_and_most_of_it_runs_anywhere() {
    let constructs = Vec::from_iter(QUICK.iter().map(|solved| solved.program.constructs()));
    let all = BTreeSet::from_iter(constructs.iter().flatten());
    assert!(all.len() >= 175, "{all:?}");
    #[rustfmt::skip]
    let main = [
        "barrier in a loop", "early return", "goto", "switch", "struct", "private array", "function not inlined", "pointer",
        "vector", "float product", "short", "long", "global atomic", "side effect", "3 dimensions", "constant table",
    ];
    let mut missing = Vec::from_iter(main.iter().flat_map(|first| main.map(|second| (*first, second))));
    missing.retain(|(first, second)| !constructs.iter().any(|own| own.contains(first) && own.contains(second)));
    assert!(missing.is_empty(), "{missing:?}");
    assert!(QUICK.iter().filter(|solved| !quick_tier::may_be_skipped(&solved.program)).count() >= 80);
    let names =
        crate::bugs::all().iter().flat_map(|bug| &bug.shrunk_programs).flat_map(|it| it.has.iter().chain(&it.lacks));
    for name in names.filter(|name| name.parse::<crate::record::Status>().is_err()) {
        assert!(all.contains(&name.as_str()), "data/bugs names the unknown construct `{name}`");
    }
}

#[test]
fn memory_that_items_share_is_not_restrict() {
    let sources = String::from_iter(QUICK.iter().map(|solved| solved.program.source()));
    assert!(sources.contains("*restrict dst") && sources.contains("*data"));
    assert!(!sources.contains("restrict data") && !sources.contains("restrict counts"));
}

/// A compiler that dropped a statement should be caught.
#[test]
fn most_assignments_change_an_output() {
    let (mut shown, mut tried) = (0, 0);
    for solved in QUICK.iter().step_by(5) {
        let is_assignment = |place: &usize| matches!(solved.program.body[*place], Statement::Do(_));
        let is_store = |place: &usize| solved.program.body.len() - place <= 12;
        for place in (0..solved.program.body.len()).filter(|place| is_assignment(place) && !is_store(place)) {
            let mut program = solved.program.clone();
            program.body.remove(place);
            shown += usize::from(!program.solve().is_ok_and(|without| without.outputs == solved.outputs));
            tried += 1;
        }
    }
    assert!(tried >= 30 && 100 * shown >= 80 * tried, "{shown} of {tried}");
}

#[test]
fn a_failing_program_is_cut_down_to_a_few_defined_lines() {
    let has_fault = |solved: &Solved| solved.program.constructs().contains("rotate");
    let whole = QUICK.iter().find(|solved| has_fault(solved)).unwrap().clone();
    let small = whole.reduced(&mut |candidate| {
        assert!(candidate.program.is_well_formed() && candidate.program.clone().solve().is_ok());
        if has_fault(candidate) { Verdict::Fails } else { Verdict::Passes }
    });
    assert!(has_fault(&small) && small.program.source().lines().count() <= 8, "{}", small.program.source());
}

#[test]
#[ignore = "prints the seeds for the quick cases of cases/generated.yaml"]
fn choose_the_quick_tier() {
    println!("{:?}", quick_tier::choose((2000..4500).map(|seed| (seed, generated(seed).program)), 100));
}
