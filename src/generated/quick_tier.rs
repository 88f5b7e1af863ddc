//! How the programs of the quick tier were chosen. Only tests use it.

use super::tree::{Expr, Op, Program, nodes};
use std::collections::BTreeMap;

/// Those that need what a device may lack are skips there, so only this many may.
const MOST_WITH_NEEDS: usize = 18;

fn kind(node: &Expr) -> String {
    match &node.op {
        Op::Binary(op) | Op::Assign(Some(op)) => format!("{op:?}"),
        Op::Unary(_) | Op::BuiltIn(_) | Op::Convert { .. } | Op::Atomic(..) => format!("{:?}", node.op),
        other => format!("{:?}", std::mem::discriminant(other)),
    }
}

/// What is worth covering, with its weight: constructs, their pairs, each operation on each type, and each on another.
fn traits(program: &Program) -> BTreeMap<String, f64> {
    let constructs = Vec::from_iter(program.constructs());
    let mut traits = BTreeMap::new();
    for (index, first) in constructs.iter().enumerate() {
        traits.insert(first.to_string(), 300.0);
        traits.extend(constructs[..index].iter().map(|second| (format!("{first} {second}"), 1.0)));
    }
    for node in program.bodies().flat_map(|body| nodes(body)) {
        let types = [Some(node), node.operands.first()].map(|part| part?.ty.as_numeric());
        let types = types.map(|ty| ty.map(|ty| (ty.scalar, ty.is_vector())));
        traits.insert(format!("{} {types:?}", kind(node)), 12.0);
        traits.extend(node.operands.iter().map(|operand| (format!("{} of {}", kind(node), kind(operand)), 6.0)));
    }
    traits
}

pub fn may_be_skipped(program: &Program) -> bool {
    let needs = program.needs();
    needs.half || needs.double || needs.sub_groups || needs.work_group_functions || needs.rounded_quotients
}

struct Candidate {
    seed: u64,
    may_be_skipped: bool,
    /// Each by its number, with its weight.
    traits: Vec<(usize, f64)>,
}

/// Takes, each time, the program that adds most. What is covered already counts for less and less.
pub fn choose(pool: impl Iterator<Item = (u64, Program)>, count: usize) -> Vec<u64> {
    let (mut numbers, mut candidates) = (BTreeMap::new(), Vec::new());
    for (seed, program) in pool.filter(|(_, program)| program.source().lines().count() <= 105) {
        let numbered = |(name, weight)| {
            let next = numbers.len();
            (*numbers.entry(name).or_insert(next), weight)
        };
        let traits = traits(&program).into_iter().map(numbered).collect();
        candidates.push(Candidate { seed, may_be_skipped: may_be_skipped(&program), traits });
    }
    let (mut worth, mut chosen) = (vec![1.0; numbers.len()], Vec::<Candidate>::new());
    while chosen.len() < count {
        let gain = |index: &usize| candidates[*index].traits.iter().map(|(n, weight)| weight * worth[*n]).sum::<f64>();
        let best = (0..candidates.len()).max_by_key(|index| gain(index) as u64).expect("the pool is large enough");
        let best = candidates.remove(best);
        // What a skipped program has is still wanted in one that every device runs.
        best.traits.iter().for_each(|(number, _)| worth[*number] *= if best.may_be_skipped { 0.6 } else { 0.25 });
        chosen.push(best);
        if chosen.iter().filter(|chosen| chosen.may_be_skipped).count() == MOST_WITH_NEEDS {
            candidates.retain(|candidate| !candidate.may_be_skipped);
        }
    }
    let mut seeds = Vec::from_iter(chosen.iter().map(|chosen| chosen.seed));
    seeds.sort();
    seeds
}
