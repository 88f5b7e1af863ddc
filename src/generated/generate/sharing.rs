//! Memory that the items of a group share, and atomics.
//!
//! Between two barriers each shared variable has one use: all read it, each item owns one element, one item writes it,
//! or all change it with atomics that commute. Any code may stand in between, and a barrier changes the uses.

use super::expressions::Wanted;
use super::scope::{Known, Right};
use super::{Feature, Generator, only_if};
use crate::generated::tree::*;

pub const FAMILIES: [Atomic; 8] =
    [Atomic::Add, Atomic::Add, Atomic::Add, Atomic::Min, Atomic::Max, Atomic::And, Atomic::Or, Atomic::Xor];

fn takes_atomics(known: &Known) -> bool {
    known.space != Space::Private && [INT, UINT].iter().any(|ty| *known.element() == Type::from(*ty))
}

impl Generator {
    /// It covers all the memory that is shared here.
    pub fn plain_barrier(&mut self) -> Statement {
        let shares = |space| self.scope.iter().any(|known| known.is_shared && known.space == space);
        Statement::Barrier(match (shares(Space::Local), shares(Space::Global)) {
            (false, true) => Fence::Global,
            (true, true) => Fence::Both,
            _ => self.random.pick(&[Fence::Local, Fence::Local, Fence::Local, Fence::Local, Fence::Both]),
        })
    }

    fn set_right(&mut self, found: usize, right: Right) {
        self.scope[found].is_uniform = right == Right::Read;
        self.scope[found].right = right;
    }

    /// With a barrier, unless it has that right already.
    pub fn change_right(&mut self, found: usize, right: Right) -> Block {
        let is_new = self.scope[found].right != right;
        self.set_right(found, right);
        if is_new { vec![self.plain_barrier()] } else { Vec::new() }
    }

    /// At the end of a block, so that what follows is right whether or not the block ran.
    pub fn restore_rights(&mut self, rights: &[Right]) -> Option<Statement> {
        let has_changed = |found: &usize| self.scope[*found].is_shared && self.scope[*found].right != rights[*found];
        let changed = Vec::from_iter((0..rights.len()).filter(has_changed));
        changed.iter().for_each(|found| self.set_right(*found, rights[*found].clone()));
        (!changed.is_empty()).then(|| self.plain_barrier())
    }

    /// Shared numbers, one for each item of the group, if a barrier may stand here.
    pub fn find_tile(&mut self) -> Option<usize> {
        only_if(self.context.is_convergent)?;
        let items = self.group_items();
        self.find(|known| known.is_shared && known.length == items && known.numbers().is_some())
    }

    /// An index that differs for each item of the group.
    pub fn own_index(&mut self) -> Expr {
        let (id, items) = (self.local_id(), self.group_items());
        match self.random.below(10) {
            0 => Expr::from(items - 1) - id,
            1 => self.wrapped(id + 1, items),
            2 if items.is_multiple_of(2) => id ^ 1,
            _ => id,
        }
    }

    fn next_right(&mut self, known: &Known) -> Right {
        let is_tile = known.length == self.group_items() && known.expr.ty.element().is_some();
        let has_atomics = self.has(Feature::Atomics) && takes_atomics(known);
        match self.random.below(10) {
            0..=8 if known.right != Right::Read => Right::Read,
            0..=1 if has_atomics => Right::Atomic(self.random.pick(&FAMILIES)),
            0..=8 if is_tile => Right::Own(self.own_index()),
            2..=7 if has_atomics => Right::Atomic(self.random.pick(&FAMILIES)),
            _ => Right::Nothing,
        }
    }

    pub fn barrier(&mut self, _: ()) -> Option<Block> {
        only_if(self.context.is_convergent)?;
        let (first, second) = (self.find(|known| known.is_shared)?, self.find(|known| known.is_shared)?);
        let changed = if first == second || self.random.percent(50) { vec![first] } else { vec![first, second] };
        let mut block = vec![self.plain_barrier()];
        if self.random.percent(4) {
            block.insert(0, Statement::MemoryFence(self.random.pick(&[Fence::Local, Fence::Global])));
        }
        for &found in &changed {
            let right = self.next_right(&self.scope[found].clone());
            self.set_right(found, right);
        }
        changed.into_iter().for_each(|found| block.extend(self.first_use(found)));
        Some(block)
    }

    /// Reads what is still on its way through shared memory.
    pub fn last_barrier(&mut self) -> Option<Block> {
        let is_pending = |found: &usize| self.scope[*found].is_shared && self.scope[*found].right != Right::Read;
        let pending = Vec::from_iter((0..self.scope.len()).filter(is_pending));
        only_if(!pending.is_empty())?;
        pending.iter().for_each(|found| self.set_right(*found, Right::Read));
        let mut block = vec![self.plain_barrier()];
        pending.into_iter().for_each(|found| block.extend(self.first_use(found)));
        Some(block)
    }

    /// Makes use of a new right at once, so that no barrier is idle.
    fn first_use(&mut self, found: usize) -> Block {
        let known = self.scope[found].clone();
        match known.right {
            Right::Read => {
                let value = self.read(found);
                let ty = value.numeric();
                let is_kept = self.outline.palette.contains(&ty) && known.length > 2 && self.random.percent(40);
                if is_kept { vec![self.declare(ty, value)] } else { self.absorb(value).into_iter().collect() }
            }
            Right::Atomic(_) => self.guarded_atomic(&known),
            _ => {
                let element = self.element_of(&known);
                let target = self.number_in(element);
                let write = match self.random.percent(50) {
                    true => target.clone().set(self.simple(target.numeric())),
                    false => self.assign_to(target, true),
                };
                if known.right != Right::Nothing {
                    return vec![write];
                }
                let writer = self.random.pick(&[0, 0, self.group_items() - 1, self.group_items() / 2]);
                vec![Statement::when(self.local_id().equals(writer), [write])]
            }
        }
    }

    /// Counts only some items, as a histogram or a search does. Others may pass a `return` that is never taken.
    fn guarded_atomic(&mut self, known: &Known) -> Block {
        let mut block = vec![self.commuting_atomic(known, self.context.is_convergent)];
        let is_direct =
            matches!(&block[0], Statement::Call(_, call) if matches!(call.op, Op::Atomic(_, AtomicRoute::Direct)));
        for _ in 0..if is_direct { self.random.below(3) } else { 0 } {
            if self.has(Feature::Returns) && self.context.result.is_none() && self.random.percent(40) {
                block.insert(0, Statement::when(self.certain_condition(false), [Statement::Return(None)]));
            }
            block = vec![Statement::when(self.condition_of_depth(0), block)];
        }
        block
    }

    pub fn atomic(&mut self, _: ()) -> Option<Block> {
        self.needs(Feature::Atomics)?;
        let known =
            self.pick_known(|known| matches!(known.right, Right::Atomic(_) | Right::Own(_)) && takes_atomics(known))?;
        if matches!(known.right, Right::Atomic(_)) {
            return Some(self.guarded_atomic(&known));
        }
        // No other item touches this element, so what the call returns is certain.
        let (cell, ty) = (self.element_of(&known), known.numbers()?);
        let atomic =
            self.random.pick(&[Atomic::Xchg, Atomic::Cmpxchg, Atomic::Inc, Atomic::Sub, Atomic::Max, Atomic::Xor]);
        let mut operands = vec![cell.clone().address(known.space)];
        if atomic == Atomic::Cmpxchg {
            operands.push((cell ^ (self.simple(ty) & 1)).cast(ty));
        }
        if atomic != Atomic::Inc {
            operands.push(self.value(ty).cast(ty));
        }
        let old = self.variable("old", ty);
        let call =
            Statement::Call(Some(old.variable()), Expr::new(Op::Atomic(atomic, AtomicRoute::Direct), ty, operands));
        Some([call].into_iter().chain(self.absorb(old)).collect())
    }

    pub fn commuting_atomic(&mut self, known: &Known, is_convergent: bool) -> Statement {
        let (Right::Atomic(family), Some(ty)) = (&known.right, known.element().as_numeric()) else {
            unreachable!("it holds numbers for atomics")
        };
        // Sums outside an atomic function must be unsigned to wrap.
        let has_other_routes =
            matches!((family, ty.scalar), (Atomic::Add, Scalar::Uint) | (Atomic::Min | Atomic::Max, _));
        let route = match self.random.below(10) {
            _ if !has_other_routes => AtomicRoute::Direct,
            0..=3 if is_convergent && self.has(Feature::SubGroups) => AtomicRoute::SubGroupReduce,
            4..=6 if is_convergent && self.has(Feature::SubGroups) => AtomicRoute::SubGroupScan,
            8 | 9 => AtomicRoute::ExchangeLoop,
            _ => AtomicRoute::Direct,
        };
        let atomic = match (family, route) {
            (Atomic::Add, AtomicRoute::Direct) => {
                self.random.pick(&[Atomic::Add, Atomic::Inc, Atomic::Sub, Atomic::Dec])
            }
            _ => *family,
        };
        let is_uniform = matches!(route, AtomicRoute::SubGroupReduce | AtomicRoute::SubGroupScan);
        let cell = self.uniformly(is_uniform, |generator| generator.element_of(known));
        let mut operands = vec![cell.address(known.space)];
        let amount = self.value(ty).cast(ty);
        // One bit from each item, or the result would be all ones or all zeros.
        let bit = Expr::constant(ty, 1) << amount.clone();
        match atomic {
            Atomic::Inc | Atomic::Dec => {}
            Atomic::Or => operands.push(bit),
            Atomic::And => operands.push(bit.unary(Unary::Invert)),
            _ => operands.push(amount),
        }
        Statement::Call(None, Expr::new(Op::Atomic(atomic, route), ty, operands))
    }

    pub fn collective(&mut self, _: ()) -> Option<Block> {
        use Collective::*;
        only_if(self.context.is_convergent)?;
        let mut choices = Vec::new();
        if self.has(Feature::SubGroups) {
            choices.extend([SubGroupScans, SubGroupMax, SubGroupBroadcast]);
        }
        if self.has(Feature::WorkGroupFunctions) {
            choices.extend([WorkGroupReduceAdd, WorkGroupReduceMax, WorkGroupScanInclusiveAdd]);
            choices.extend([WorkGroupScanExclusiveAdd, WorkGroupScanInclusiveMin]);
        }
        only_if(!choices.is_empty())?;
        let collective = self.random.pick(&choices);
        let is_sum = matches!(
            collective,
            SubGroupScans | WorkGroupReduceAdd | WorkGroupScanInclusiveAdd | WorkGroupScanExclusiveAdd
        );
        let bytes = self.some_integer(1).scalar.bytes().max(4);
        let ty = Scalar::integer(bytes, !is_sum && self.random.percent(50)).times(1);
        let (value, result) = (self.exactly(Wanted { ty, depth: 1 }), self.variable("gathered", ty));
        let call = Statement::Call(Some(result.variable()), Expr::new(Op::Collective(collective), ty, [value]));
        Some([call].into_iter().chain(self.absorb(result)).collect())
    }
}
