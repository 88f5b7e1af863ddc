//! What the tests of the operations share.

use crate::pixels::{Geometry, Image, Input, Layout};
use crate::task::{Allowance, Expected, Images, Inputs, Prepared, Request, Trace};
use indexmap::IndexMap;
use serde_json::Value;

pub fn whole_inputs(images: &[(&str, &Image)]) -> Inputs {
    images.iter().map(|(name, image)| (name.to_string(), Input::whole(image))).collect()
}

pub fn geometries(inputs: &Inputs) -> IndexMap<String, Geometry> {
    let geometry = |input: &Input| Geometry { parent: Layout::tight(input.parent.shape()), roi: input.roi };
    inputs.iter().map(|(name, input)| (name.clone(), geometry(input))).collect()
}

pub fn prepare(op: &str, params: &Value, inputs: &Inputs) -> Prepared {
    let mut request = Request { params, inputs: &geometries(inputs), resolved: Value::Null };
    let definition = super::definitions().into_iter().find(|definition| definition.name == op).unwrap();
    (definition.prepare)(&mut request)
}

/// What the first output is held to.
pub fn expected(op: &str, params: &Value, inputs: &Inputs, allowance: Allowance, taps: Option<&Images>) -> Expected {
    let task = prepare(op, params, inputs).unwrap();
    let mut trace = Trace { allowance, taps, ..Trace::default() };
    task.reference(inputs, &mut trace);
    trace.stages.into_iter().find(|stage| stage.name == task.outputs()[0].0).unwrap().expected
}

/// The stages of a device that is exact.
pub fn exact_stages(op: &str, params: &Value, inputs: &Inputs) -> Images {
    let mut trace = Trace::default();
    prepare(op, params, inputs).unwrap().reference(inputs, &mut trace);
    trace.stages.into_iter().map(|stage| (stage.name, stage.expected.image)).collect()
}
