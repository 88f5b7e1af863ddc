//! Control flow. All the items that reach a statement run it before any goes on to the next.

use super::memory::{Access, Byte};
use super::value::{Defined, Reason, require};
use super::{Flow, MOST_STEPS, Machine};
use crate::generated::tree::*;

impl<'a> Machine<'a> {
    fn running(&self, items: &[usize]) -> Vec<usize> {
        items.iter().copied().filter(|item| self.state.items[*item].flow == Flow::Running).collect()
    }

    fn jump(&mut self, items: &[usize], flow: &Flow) {
        items.iter().for_each(|item| self.state.items[*item].flow = flow.clone());
    }

    /// Lets those that jumped in this way run again, and returns them.
    fn land(&mut self, items: &[usize], flow: &Flow) -> Vec<usize> {
        let landed = Vec::from_iter(items.iter().copied().filter(|item| self.state.items[*item].flow == *flow));
        self.jump(&landed, &Flow::Running);
        landed
    }

    /// Those for which the condition holds, and the others.
    fn split(&mut self, condition: &Expr, items: &[usize]) -> Defined<[Vec<usize>; 2]> {
        let mut sides = [Vec::new(), Vec::new()];
        for &item in items {
            sides[usize::from(!self.value(item, condition)?.is_true())].push(item);
        }
        Ok(sides)
    }

    pub(super) fn block(&mut self, block: &[Statement], items: &[usize]) -> Defined<()> {
        for statement in block {
            let running = self.running(items);
            if running.is_empty() {
                break;
            }
            self.statement(statement, &running)?;
        }
        self.state.steps += 1;
        require(self.state.steps <= MOST_STEPS, Reason::TooLong)
    }

    fn statement(&mut self, statement: &Statement, items: &[usize]) -> Defined<()> {
        match statement {
            Statement::Declare(id, value) => items.iter().try_for_each(|item| self.declare(*item, *id, value))?,
            Statement::Do(expr) => items.iter().try_for_each(|item| self.perform(*item, expr))?,
            Statement::Call(result, call) => self.call_together(*result, call, items).map_err(|why| why.at(call))?,
            Statement::If { condition, then, otherwise } => {
                let [taken, not_taken] = self.split(condition, items)?;
                self.block(then, &taken)?;
                self.block(otherwise, &not_taken)?;
            }
            Statement::Loop(parts) => self.run_loop(parts, items)?,
            Statement::Switch { value, arms } => self.switch(value, arms, items)?,
            Statement::Labelled { label, repeats, body } => {
                let mut inside = items.to_vec();
                while !inside.is_empty() {
                    self.block(body, &inside)?;
                    inside = self.land(&inside, &Flow::Goto(*label));
                    inside.retain(|_| *repeats);
                }
            }
            Statement::Goto(label) => self.jump(items, &Flow::Goto(*label)),
            Statement::Break => self.jump(items, &Flow::Break),
            Statement::Continue => self.jump(items, &Flow::Continue),
            Statement::Return(None) => self.jump(items, &Flow::Returned(Vec::new())),
            Statement::Return(Some(value)) => {
                for &item in items {
                    self.state.items[item].flow = Flow::Returned(self.bytes_of(item, value, self.result)?);
                }
            }
            Statement::Barrier(fence) => {
                for group in self.whole_groups(items)? {
                    let group = &mut self.state.groups[group[0] / self.group_items];
                    group.local_barriers += u16::from(*fence != Fence::Global);
                    group.global_barriers += u16::from(*fence != Fence::Local);
                }
            }
            Statement::MemoryFence(_) => {}
        }
        Ok(())
    }

    fn declare(&mut self, item: usize, id: VariableId, value: &Option<Expr>) -> Defined<()> {
        let (address, ty) = (self.address_of(id), &self.program.variables[id].ty);
        match value {
            Some(value) => self.store(item, address, ty, value),
            None => {
                self.bytes(item, address, ty.bytes(), Access::Write)?.fill(Byte::default());
                Ok(())
            }
        }
    }

    /// The items of each group, if every group is here whole or not at all.
    pub(super) fn whole_groups<'b>(&self, items: &'b [usize]) -> Defined<Vec<&'b [usize]>> {
        let size = self.group_items;
        let groups = Vec::from_iter(items.chunk_by(|a, b| a / size == b / size));
        let is_whole = groups.iter().all(|group| group.len() == size);
        require(is_whole && self.program.launch.local.is_some(), Reason::Divergence)?;
        Ok(groups)
    }

    fn run_loop(&mut self, parts: &Loop, items: &[usize]) -> Defined<()> {
        self.block(&parts.start, items)?;
        let mut inside = items.to_vec();
        if parts.form != LoopForm::DoWhile {
            [inside, _] = self.split(&parts.condition, &inside)?;
        }
        while !inside.is_empty() {
            self.block(&parts.body, &inside)?;
            self.land(&inside, &Flow::Continue);
            inside = self.running(&inside);
            if let Some(step) = &parts.step {
                inside.iter().try_for_each(|item| self.perform(*item, step))?;
            }
            [inside, _] = self.split(&parts.condition, &inside)?;
        }
        self.land(items, &Flow::Break);
        Ok(())
    }

    fn switch(&mut self, value: &Expr, arms: &[Arm], items: &[usize]) -> Defined<()> {
        let arm_with = |label| arms.iter().position(|arm| arm.labels.contains(&label));
        let mut first_arms = Vec::new();
        for &item in items {
            let label = self.value(item, value)?.integer(0);
            first_arms.push(arm_with(Some(label)).or(arm_with(None)).unwrap_or(arms.len()));
        }
        for (index, arm) in arms.iter().enumerate() {
            let entered = items.iter().zip(&first_arms).filter(|(_, first)| **first <= index);
            self.block(&arm.body, &Vec::from_iter(entered.map(|(item, _)| *item)))?;
        }
        self.land(items, &Flow::Break);
        Ok(())
    }

    /// Calls one of the program's functions, and returns the bytes of each item's result.
    pub(super) fn call(&mut self, id: FunctionId, arguments: &[Expr], items: &[usize]) -> Defined<Vec<Vec<Byte>>> {
        let program: &'a Program = self.program;
        let function = program.function(id);
        for &item in items {
            // An argument may call the same function, so no parameter is set before all are known.
            let mut values = Vec::new();
            for (parameter, argument) in function.parameters.iter().zip(arguments) {
                values.push(self.bytes_of(item, argument, &program.variables[*parameter].ty)?);
            }
            for (parameter, value) in function.parameters.iter().zip(values) {
                self.bytes(item, self.address_of(*parameter), value.len(), Access::Write)?.copy_from_slice(&value);
            }
        }
        let callers_result = std::mem::replace(&mut self.result, &function.result);
        self.block(&function.body, items)?;
        self.result = callers_result;
        let result_of = |item: &usize| match std::mem::take(&mut self.state.items[*item].flow) {
            Flow::Returned(bytes) => Ok(bytes),
            _ => require(function.result == Type::Void, Reason::MissingReturn).map(|()| Vec::new()),
        };
        items.iter().map(result_of).collect()
    }
}
