//! The blurred vertical edge of a blend without a seam. The host makes it for reference and device alike.

pub struct ColumnMasks(Vec<Vec<f32>>);

impl ColumnMasks {
    pub fn radius(window_width: usize, levels: usize) -> usize {
        3 * (window_width - 1) / (5 << levels)
    }

    pub fn new(width: usize, window_width: usize, levels: usize) -> Self {
        let weights = gaussian(Self::radius(window_width, levels));
        let step: Vec<f32> = (0..width).map(|x| if x <= width / 2 { 1.0 } else { 0.0 }).collect();
        let mut masks = vec![blur(&step, &weights)];
        for level in 1..levels {
            masks.push(blur(&pair(&masks[level - 1]), &weights));
        }
        ColumnMasks(masks)
    }

    /// One weight for each of a plane's `stored_width` columns.
    pub fn of(&self, level: usize, channels: usize, stored_width: usize) -> Vec<f32> {
        let mut mask = if channels == 1 { self.0[level].clone() } else { pair(&self.0[level]) };
        mask.resize(stored_width, 0.0);
        mask
    }
}

fn gaussian(radius: usize) -> Vec<f32> {
    if radius == 0 {
        return vec![1.0];
    }
    let (r, offsets) = (radius as f32, -(radius as i64)..=radius as i64);
    let bell: Vec<f32> =
        offsets.map(|j| pxfm::f_exp(f64::from(-(j as f32 * j as f32) / ((2.0 * r) * r))) as f32).collect();
    let total = bell.iter().fold(0.0, |sum, e| sum + e);
    bell.iter().map(|e| e / total).collect()
}

fn blur(values: &[f32], weights: &[f32]) -> Vec<f32> {
    let at = |x: usize, j: usize| values[(x + j).saturating_sub(weights.len() / 2).min(values.len() - 1)];
    (0..values.len()).map(|x| weights.iter().enumerate().fold(0.0, |sum, (j, g)| sum + at(x, j) * g)).collect()
}

fn pair(values: &[f32]) -> Vec<f32> {
    values.chunks(2).map(|two| (two[0] + two.get(1).unwrap_or(&0.0)) / 2.0).collect()
}
