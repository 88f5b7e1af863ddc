//! Operations that another crate defines.

use super::{Definition, Inputs, Prepared, Request, Task, Trace};
use crate::pixels::{Image, Shape};
use crate::plan::{Builder, Skip};
use crate::problem::Problem;
use serde::{Serialize, de::DeserializeOwned};

/// An operation of your own, which cases with a `kernel` can name as their `op`.
///
/// The implementing type holds the parameters, and is read from a case's `params`. Outputs are compared
/// exactly unless the case states a `tolerance`.
pub trait Operation: DeserializeOwned + Serialize + Send + Sync + 'static {
    /// The name in case files.
    const NAME: &'static str;
    /// The names of the inputs, in the order in which the methods get them.
    const INPUTS: &'static [&'static str];

    /// The name and shape of each output, or why these inputs and parameters are not valid.
    fn outputs(&self, inputs: &[Shape]) -> Result<Vec<(&'static str, Shape)>, String>;

    /// The right outputs, in the order of [`outputs`](Self::outputs). An input with a `roi` arrives cropped.
    fn reference(&self, inputs: &[Image]) -> Vec<Image>;
}

pub fn definition<O: Operation>() -> Definition {
    Definition { variants: &[], ..Definition::new(O::NAME, O::INPUTS, prepare::<O>) }
}

struct UserTask<O> {
    operation: O,
    outputs: Vec<(&'static str, Shape)>,
}

fn prepare<O: Operation>(request: &mut Request) -> Prepared {
    let operation: O = request.params()?;
    let shapes: Vec<Shape> = O::INPUTS.iter().map(|name| request.shape(name)).collect();
    let outputs = operation.outputs(&shapes).map_err(|message| Problem::at("", message))?;
    Ok(Box::new(UserTask { operation, outputs }))
}

impl<O: Operation> Task for UserTask<O> {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        self.outputs.clone()
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        let images: Vec<Image> = O::INPUTS.iter().map(|name| inputs[*name].cropped()).collect();
        let results = self.operation.reference(&images);
        let has_promised_shapes = results.iter().map(Image::shape).eq(self.outputs.iter().map(|(_, shape)| *shape));
        assert!(has_promised_shapes, "the reference of `{}` does not give the shapes of its outputs", O::NAME);
        self.outputs.iter().zip(results).for_each(|((name, _), image)| trace.output(name, image));
    }

    fn plan(&self, _: &str, _: &mut Builder) -> Result<(), Skip> {
        unreachable!("a user's operation has no variant of its own")
    }
}
