//! A point: one set of inputs and parameters, checked and ready to compute and plan.

use super::input::Source;
use super::kernel::UserKernel;
use super::{Check, Judge, Tolerance, snapshot};
use crate::digest::Digest;
use crate::folder::Folder;
use crate::pixels::{Geometry, Layout};
use crate::plan::{Host, Math};
use crate::record::PointId;
use crate::task::{Allowance, Images, Inputs, Stage, Trace, Traits};
use indexmap::IndexMap;
use serde_json::Value;
use std::collections::BTreeSet;
use std::path::PathBuf;

pub struct Point {
    pub id: PointId,
    pub op: &'static str,
    pub judge: Judge,
    /// With their defaults filled in.
    pub params: Value,
    pub sources: IndexMap<String, Source>,
    pub geometries: IndexMap<String, Geometry>,
    pub outputs: IndexMap<String, Layout>,
    /// For each output that holds an input's values beforehand, the name of that input.
    pub starts_as: IndexMap<String, String>,
    /// For the outputs that have a stated one.
    pub tolerances: IndexMap<String, Tolerance>,
    pub kernel: Option<UserKernel>,
    pub variants: Vec<String>,
    pub maths: Vec<Math>,
    pub host: Host,
    /// What a device must have, or else skip the point.
    pub needs: Vec<String>,
    /// Why no device is to run the point.
    pub skip: Option<String>,
    /// Why the outputs' values are not compared.
    pub ignore_values: Option<String>,
    pub constant_output: bool,
    /// The parameters and inputs that the operation or the kernel takes.
    pub(super) used_names: BTreeSet<String>,
    pub(super) folder: Folder,
    /// Where the case file is, within `folder`.
    pub(super) base: PathBuf,
}

impl Point {
    pub fn checks(&self) -> impl Iterator<Item = Check<'_>> {
        self.variants
            .iter()
            .flat_map(move |variant| self.maths.iter().map(move |&math| Check { point: self, variant, math }))
    }

    pub fn traits(&self) -> Traits {
        self.judge.task().map(|task| task.traits()).unwrap_or_default()
    }

    pub fn load_inputs(&self) -> anyhow::Result<Inputs> {
        self.sources.iter().map(|(name, source)| Ok((name.clone(), source.load()?))).collect()
    }

    /// The reference's stages, in order. A point with no operation has none.
    pub fn trace(&self, inputs: &Inputs, allowance: Allowance, taps: Option<&Images>) -> Vec<Stage> {
        let mut trace = Trace { allowance, taps, stages: Vec::new() };
        if let Some(task) = self.judge.task() {
            task.reference(inputs, &mut trace);
        }
        trace.stages
    }

    /// The parameters as JSON, the same in whichever order the case lists them.
    pub(super) fn sorted_params(&self) -> String {
        let mut params = self.params.clone();
        params.sort_all_objects();
        params.to_string()
    }

    /// Covers all that decides the right outputs: operation, parameters, pixels and regions.
    pub fn input_digest(&self, inputs: &Inputs) -> String {
        let mut digest = Digest::default();
        digest.add(self.op).add(self.sorted_params());
        if let Some(own) = self.judge.task().and_then(|task| task.own_digest()) {
            digest.add(own);
        }
        for (name, input) in inputs {
            let roi = [input.roi.x, input.roi.y, input.roi.width, input.roi.height];
            digest.add(name).add(format!("{roi:?}")).add_image(&input.parent, self.traits().copies_bits);
        }
        digest.hex()
    }

    /// Covers everything that the case says about this point, however it is spelled.
    pub fn definition_digest(&self) -> String {
        let mut digest = Digest::default();
        let judging = (&self.outputs, &self.starts_as, &self.tolerances, self.judge.device());
        let running = (&self.variants, &self.maths, &self.host, &self.needs, &self.skip, &self.ignore_values);
        digest.add(self.id.to_string()).add(format!("{judging:?} {running:?}")).add(self.sorted_params());
        if let Some(kernel) = &self.kernel {
            digest.add(kernel.code_digest()).add(kernel.argument_digest());
        }
        if let Judge::Command(reference) = &self.judge {
            digest.add(reference.to_string());
        }
        if self.judge.is_snapshot() {
            digest.add(snapshot::data_digests(self).concat());
        }
        for source in self.sources.values() {
            source.add_to(&mut digest);
        }
        for (source, tolerance) in self.judge.known_answers().into_iter().flat_map(IndexMap::values) {
            source.add_to(digest.add(format!("{tolerance:?}")));
        }
        digest.hex()
    }

    /// Covers those of `stages` that are outputs, unless their values are ignored.
    pub fn output_digest(&self, stages: &Images) -> String {
        let mut digest = Digest::default();
        for name in self.outputs.keys().filter(|_| self.ignore_values.is_none()) {
            if let Some(image) = stages.get(name) {
                digest.add(name).add_image(image, self.traits().copies_bits);
            }
        }
        digest.hex()
    }
}
