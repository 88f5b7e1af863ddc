//! Expressions over a point's parameters and images, evaluated by MiniJinja.

use super::VisibleNames;
use crate::names::unknown;
use crate::pixels::{Geometry, Layout};
use crate::problem::{Problem, require};
use minijinja::{Environment, UndefinedBehavior};
use serde_json::{Map, Value, json};
use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::LazyLock;

static ENVIRONMENT: LazyLock<Environment> = LazyLock::new(|| {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_fuel(Some(100_000));
    environment.add_function("ceil_div", |a: u64, b: u64| (b > 0).then(|| a.div_ceil(b)));
    environment
});

#[derive(Default)]
pub struct Scope {
    values: Map<String, Value>,
    /// The names in the expressions so far.
    used: RefCell<BTreeSet<String>>,
}

fn image_fields(geometry: Geometry) -> Value {
    let Layout { shape, offset, pitch } = geometry.region();
    let parent = geometry.parent;
    json!({
        "width": shape.width, "height": shape.height, "channels": shape.channels, "depth": shape.depth,
        "type": shape.depth.cl_type(), "element_bytes": shape.depth.bytes(), "pixel_bytes": shape.pixel_bytes(),
        "pitch": pitch, "offset": offset, "x": geometry.roi.x, "y": geometry.roi.y,
        "parent_width": parent.shape.width, "parent_height": parent.shape.height, "parent_offset": parent.offset,
    })
}

fn cannot_evaluate(text: &str, error: impl std::fmt::Display) -> Problem {
    Problem::at("", format!("cannot evaluate `{text}`: {error}"))
}

impl Scope {
    pub fn new(VisibleNames { params, inputs, outputs }: VisibleNames) -> Self {
        let mut values = params.as_object().cloned().unwrap_or_default();
        for (name, geometry) in inputs {
            values.insert(name.clone(), image_fields(*geometry));
        }
        for (name, layout) in outputs {
            values.insert(name.clone(), image_fields(Geometry { parent: *layout, roi: layout.shape.whole() }));
        }
        Scope { values, used: RefCell::default() }
    }

    pub fn used_names(&self) -> BTreeSet<String> {
        self.used.borrow().clone()
    }

    /// Notes the variables as used. Names the first one or field that does not exist, which MiniJinja's error does not.
    fn take_names(&self, paths: HashSet<String>) -> Result<(), Problem> {
        for path in BTreeSet::from_iter(paths) {
            let mut keys = path.split('.');
            let name = keys.next().unwrap_or_default();
            let is_known = self.values.contains_key(name) || ENVIRONMENT.globals().any(|(global, _)| global == name);
            require!(is_known, "", "{}", unknown("name", name, self.values.keys().map(String::as_str)));
            if let (Some(Value::Object(fields)), Some(field)) = (self.values.get(name), keys.next()) {
                let known = fields.keys().map(String::as_str);
                require!(fields.contains_key(field), "", "{}", unknown("field", field, known));
            }
            self.used.borrow_mut().insert(name.into());
        }
        Ok(())
    }

    /// Replaces each `{{ expression }}` by its value.
    pub fn render(&self, text: &str) -> Result<String, Problem> {
        if !text.contains('{') {
            return Ok(text.into());
        }
        let template = ENVIRONMENT.template_from_str(text).map_err(|error| cannot_evaluate(text, error))?;
        self.take_names(template.undeclared_variables(true))?;
        template.render(&self.values).map_err(|error| cannot_evaluate(text, error))
    }

    /// The value whose name `text` renders to.
    pub fn named<T: FromStr<Err = String>>(&self, text: &str) -> Result<T, Problem> {
        self.render(text)?.parse().map_err(|why| Problem::at("", why))
    }

    /// Text is an expression, and so is each text in a list. Anything else is its own value.
    pub fn evaluate(&self, value: &Value) -> Result<Value, Problem> {
        match value {
            Value::Array(items) => items.iter().map(|item| self.evaluate(item)).collect(),
            // YAML's `.nan` and `.inf` arrive as text.
            Value::String(text) if text.parse::<f64>().is_ok_and(|number| !number.is_finite()) => Ok(value.clone()),
            Value::String(text) => self.evaluate_text(text),
            _ => Ok(value.clone()),
        }
    }

    fn evaluate_text(&self, text: &str) -> Result<Value, Problem> {
        let bare = text.trim().strip_prefix("{{").and_then(|rest| rest.strip_suffix("}}")).unwrap_or(text);
        let expression = ENVIRONMENT.compile_expression(bare).map_err(|error| cannot_evaluate(text, error))?;
        self.take_names(expression.undeclared_variables(true))?;
        let result = expression.eval(&self.values).map_err(|error| cannot_evaluate(text, error))?;
        serde_json::to_value(result).map_err(|error| cannot_evaluate(text, error))
    }

    pub fn size(&self, value: &Value, limit: usize) -> Result<usize, Problem> {
        self.whole_number(value, 1..=limit)
    }

    pub fn whole_number(&self, value: &Value, range: RangeInclusive<usize>) -> Result<usize, Problem> {
        let result = self.evaluate(value)?;
        let number = result.as_f64().unwrap_or(f64::NAN);
        let (low, high) = range.into_inner();
        require!(
            number.fract() == 0.0 && (low as f64..=high as f64).contains(&number),
            "",
            "{value} gives {result}; expected a whole number from {low} to {high} (`//` and `ceil_div` divide whole numbers)"
        );
        Ok(number as usize)
    }
}
