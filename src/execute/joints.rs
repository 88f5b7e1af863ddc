//! Chooses which programs of a run are built as one.

use super::survey::Survey;
use crate::plan::{Joint, Math, Plan, Program};
use indexmap::IndexMap;
use std::collections::HashMap;

/// Larger joints save little more, and a worker that has to start again must build a whole one.
const MOST_SOURCE_BYTES: usize = 256 * 1024;

#[derive(Default)]
pub struct Joints {
    joints: Vec<Joint>,
    number_of: HashMap<Program, usize>,
}

/// What the members of a joint have in common.
#[derive(PartialEq, Eq, Hash)]
struct Kinship<'a> {
    /// Kernels of one folder run one after another, and so in one worker.
    folder: &'a str,
    /// Strict math is a pragma, which would reach into the next member.
    math: Math,
    options: String,
}

impl Joints {
    pub fn new(survey: &Survey) -> Self {
        let mut kin: IndexMap<Kinship, Vec<&Program>> = IndexMap::new();
        for (program, first_use) in survey.programs.iter().filter(|(_, first_use)| first_use.may_be_joined) {
            let folder = program.file.rsplit_once('/').map_or("", |(folder, _)| folder);
            let kinship = Kinship { folder, math: first_use.math, options: Joint::shared_options(program) };
            kin.entry(kinship).or_default().push(program);
        }
        let mut joints = Joints::default();
        for programs in kin.into_values() {
            for members in in_portions(programs).into_iter().filter(|members| members.len() > 1) {
                joints.add(members);
            }
        }
        joints
    }

    fn add(&mut self, members: Vec<Program>) {
        let number = self.joints.len();
        self.number_of.extend(members.iter().map(|member| (member.clone(), number)));
        self.joints.push(Joint { number, members });
    }

    pub fn holding(&self, program: &Program) -> Option<&Joint> {
        self.number_of.get(program).map(|&number| &self.joints[number])
    }

    /// Those that hold what the plan launches.
    pub fn needed_by(&self, plan: &Plan) -> impl Iterator<Item = &Joint> {
        plan.launches().filter_map(|launch| self.holding(&plan.programs[launch.program]))
    }
}

fn in_portions(programs: Vec<&Program>) -> Vec<Vec<Program>> {
    let mut portions = Vec::new();
    let mut portion = Vec::new();
    let mut bytes = 0;
    for program in programs {
        bytes += program.source.len();
        if bytes > MOST_SOURCE_BYTES {
            portions.push(std::mem::take(&mut portion));
            bytes = program.source.len();
        }
        portion.push(program.clone());
    }
    portions.push(portion);
    portions
}

#[cfg(test)]
mod tests {
    use super::super::survey::Use;
    use super::*;

    #[test]
    fn only_programs_of_one_folder_and_math_mode_and_the_same_other_options_are_joined() {
        let rows = [
            ("box/a.cl", "-D N=1", Math::Strict, 10, Some(0)),
            ("box/b.cl", "-D N=2", Math::Strict, 10, Some(0)),
            ("box/a.cl", "-D N=3", Math::Default, 10, None),
            ("box/a.cl", "-D N=4 -cl-mad-enable", Math::Strict, 10, None),
            ("lut/a.cl", "-D N=5", Math::Strict, 10, None),
            ("box/a.cl", "-D N=6", Math::Strict, MOST_SOURCE_BYTES - 10, Some(1)),
            ("box/a.cl", "-D N=7", Math::Strict, 10, Some(1)),
        ];
        let mut survey = Survey::default();
        for (file, options, math, bytes, _) in rows {
            let source = " ".repeat(bytes).into();
            let program = Program { file: file.into(), source, options: options.into(), ..Program::default() };
            survey.programs.insert(program, Use { math, may_be_joined: true });
        }
        let joints = Joints::new(&survey);
        let numbers = survey.programs.keys().map(|program| joints.holding(program).map(|joint| joint.number));
        assert_eq!(Vec::from_iter(numbers), rows.map(|(.., number)| number));
    }
}
