//! What is settled about a program before any of its code: the constructs, the launch, the types and the outputs.
//! It takes about a microsecond, so that thousands of programs can be listed without being generated.

use super::random::Random;
use crate::generated::tree::*;
use crate::plan::Math;

/// How many values each item has in the output of each type.
pub const SLOTS: usize = 3;
pub const OUTPUT_NAMES: [&str; 4] = ["dst", "dst_b", "dst_c", "dst_d"];
/// Of a launch in which all but a few items return at once.
const VERY_MANY_ITEMS: usize = 8192;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feature {
    Vectors,
    NarrowIntegers,
    Longs,
    Floats,
    Halves,
    Doubles,
    SpecialFloats,
    StoredHalves,
    BuiltIns,
    SideEffects,
    Switches,
    Gotos,
    Returns,
    Arrays,
    LargeArrays,
    Records,
    Unions,
    Pointers,
    Tables,
    Functions,
    Volatile,
    Images,
    Atomics,
    InPlace,
    Barriers,
    SubGroups,
    WorkGroupFunctions,
    Stencils,
}

use Feature::*;

/// In percent. What a device may lack is rare, because it makes the whole program a skip there.
const CHANCES: [(Feature, usize); 28] = [
    (Vectors, 50),
    (NarrowIntegers, 65),
    (Longs, 30),
    (Floats, 45),
    (Halves, 4),
    (Doubles, 10),
    (SpecialFloats, 15),
    (StoredHalves, 12),
    (BuiltIns, 60),
    (SideEffects, 35),
    (Switches, 35),
    (Gotos, 15),
    (Returns, 45),
    (Arrays, 45),
    (LargeArrays, 6),
    (Records, 30),
    (Unions, 15),
    (Pointers, 35),
    (Tables, 30),
    (Functions, 40),
    (Volatile, 8),
    (Images, 12),
    (Atomics, 30),
    (InPlace, 35),
    (Barriers, 55),
    (SubGroups, 8),
    (WorkGroupFunctions, 4),
    (Stencils, 25),
];

#[rustfmt::skip]
const GROUP_SHAPES: [&[usize]; 32] = [
    &[16], &[16], &[16], &[32], &[32], &[64], &[64], &[8], &[8], &[4], &[24], &[7], &[13], &[33], &[48], &[1], &[2], &[128],
    &[4, 4], &[4, 4], &[8, 4], &[8, 8], &[16, 2], &[5, 3], &[3, 7], &[1, 16], &[8, 1],
    &[4, 2, 2], &[3, 2, 5], &[4, 4, 2], &[2, 3, 1], &[1, 1, 8],
];

#[derive(Clone)]
pub struct Outline {
    pub(super) random: Random,
    pub(super) features: Vec<Feature>,
    pub(super) math: Math,
    pub(super) launch: Launch,
    /// The items that do any work. Only a very large launch has others.
    pub(super) items: usize,
    /// The types of variables. The first is an integer scalar.
    pub(super) palette: Vec<Numeric>,
    pub outputs: Vec<Output>,
}

#[derive(Clone)]
pub struct Output {
    pub name: &'static str,
    pub element: Numeric,
    pub length: usize,
}

impl Outline {
    pub fn new(seed: u64, math: Math) -> Outline {
        let mut random = Random::new(seed);
        let features = features(&mut random, math);
        let launch = launch(&mut random, &features);
        let items = if launch.items() == VERY_MANY_ITEMS { 16 } else { launch.items() };
        let palette = palette(&mut random, &features);
        let mut outline = Outline { random, features, math, launch, items, palette, outputs: Vec::new() };
        outline.choose_outputs();
        outline
    }

    pub(super) fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    fn choose_outputs(&mut self) {
        let items = self.items;
        let mut outputs = Vec::new();
        for (name, ty) in OUTPUT_NAMES.into_iter().zip(&self.palette) {
            // The fourth lane of a vector of three is undefined, so such vectors are stored with `vstore3`.
            let element = if ty.lanes == 3 || self.random.percent(30) { ty.element() } else { *ty };
            outputs.push(Output { name, element, length: SLOTS * items * ty.lanes / element.lanes });
        }
        if self.has(InPlace) {
            let ty = self.random.pick(&self.palette);
            outputs.push(Output {
                name: "data",
                element: if ty.lanes == 3 { ty.element() } else { ty },
                length: items,
            });
        }
        if self.has(Atomics) {
            let (element, length) = (self.random.pick(&[INT, UINT]), self.random.pick(&[1, 4, 7, 16]));
            outputs.push(Output { name: "counts", element, length });
        }
        if self.has(StoredHalves) && self.random.percent(50) {
            outputs.push(Output { name: "halves", element: Scalar::Half.times(1), length: 4 * items });
        }
        if self.has(Images) && self.random.percent(50) {
            let stored = self.random.pick(&[Scalar::Uchar, Scalar::Short, Scalar::Uint, Scalar::Float]);
            outputs.push(Output { name: "canvas", element: stored.times(4), length: items });
        }
        self.outputs = outputs;
    }
}

fn features(random: &mut Random, math: Math) -> Vec<Feature> {
    let mut features = Vec::from_iter(CHANCES.iter().filter(|(_, chance)| random.percent(*chance)).map(|pair| pair.0));
    if math != Math::Default || features.contains(&StoredHalves) {
        features.push(Floats);
    }
    if features.contains(&SubGroups) || features.contains(&WorkGroupFunctions) {
        features.push(Barriers);
    }
    if math == Math::Relaxed {
        features.retain(|feature| ![Halves, SpecialFloats].contains(feature));
    }
    features
}

fn launch(random: &mut Random, features: &[Feature]) -> Launch {
    let shape = random.pick(&GROUP_SHAPES);
    let dimensions = shape.len();
    let mut local = [1; 3];
    local[..dimensions].copy_from_slice(shape);
    let group_items: usize = shape.iter().product();
    let mut groups = [1; 3];
    groups[random.below(dimensions)] = if group_items > 64 { 1 } else { 2.max(16 / group_items) };
    if group_items <= 16 && random.percent(40) {
        groups[random.below(dimensions)] *= 2;
    }
    let mut offset = [0; 3];
    if random.percent(15) {
        offset[..dimensions].fill_with(|| random.pick(&[0, 1, 3, 16, 100]));
    }
    let launch = Launch { dimensions, groups, local: Some(local), offset };
    if features.contains(&Barriers) {
        launch
    } else if features.contains(&LargeArrays) && random.percent(50) {
        Launch { dimensions: 1, groups: [VERY_MANY_ITEMS, 1, 1], local: None, offset: [0; 3] }
    } else if random.percent(40) {
        Launch { groups: launch.global(), local: None, ..launch }
    } else {
        launch
    }
}

fn palette(random: &mut Random, features: &[Feature]) -> Vec<Numeric> {
    use Scalar::*;
    let mut integers = vec![Int, Int, Uint];
    if features.contains(&NarrowIntegers) {
        integers.extend([Char, Uchar, Uchar, Short, Short, Ushort]);
    }
    if features.contains(&Longs) {
        integers.extend([Long, Long, Ulong, Ulong]);
    }
    let mut palette = vec![random.pick(&integers).times(1)];
    let floats = [(Floats, Float), (Doubles, Double), (Halves, Half)];
    let mut scalars = Vec::from_iter(floats.iter().filter(|pair| features.contains(&pair.0)).map(|pair| pair.1));
    scalars.extend((0..random.between(1, 3)).map(|_| random.pick(&integers)));
    let usual_lanes = random.pick(&[2, 3, 4, 4, 4, 8, 16]);
    for scalar in scalars {
        let other_lanes = random.pick(&[2, 3, 4, 8]);
        let lanes = random.pick(&[1, usual_lanes, usual_lanes, usual_lanes, other_lanes]);
        let ty = scalar.times(if features.contains(&Vectors) { lanes } else { 1 });
        if !palette.contains(&ty) && palette.len() < OUTPUT_NAMES.len() {
            palette.push(ty);
        }
    }
    palette
}
