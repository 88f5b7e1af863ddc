use super::{Image, Input, Rect, Sample, Shape, with_depth};
use crate::names::named_enum;
use multiversion::multiversion;
use num_traits::{AsPrimitive, Zero};

named_enum! {
    /// In the order of the `CLC_BORDER_` constants of kernels/common.h.
    #[derive(Default)]
    pub enum Border as "border" {
        Constant = "constant" | "border_constant",
        Replicate = "replicate" | "border_replicate",
        Reflect = "reflect" | "border_reflect",
        #[default]
        Reflect101 = "reflect101" | "reflect_101" | "border_reflect_101" | "border_reflect101" | "border_default",
        Wrap = "wrap" | "border_wrap",
    }
}

impl Border {
    /// The index that stands for `i` on an axis of `length` pixels. `None` means the constant 0.
    #[inline]
    pub fn map(self, i: i64, length: usize) -> Option<usize> {
        let n = length as i64;
        let mirror = |period: i64, fold: i64| i.rem_euclid(period).min(fold - i.rem_euclid(period));
        let index = match self {
            _ if (0..n).contains(&i) => i,
            Border::Constant => return None,
            Border::Replicate => i.clamp(0, n - 1),
            Border::Reflect => mirror(2 * n, 2 * n - 1),
            Border::Reflect101 if n == 1 => 0,
            Border::Reflect101 => mirror(2 * n - 2, 2 * n - 2),
            Border::Wrap => i.rem_euclid(n),
        };
        Some(index as usize)
    }
}

/// A source that has a value at every position: `P(x, y)` of the definitions.
#[derive(Clone)]
pub struct Extended {
    pub parent: Image,
    pub roi: Rect,
    /// The parent's pixels that may be read.
    pub domain: Rect,
    pub border: Border,
}

impl Extended {
    pub fn new(input: &Input, isolated: bool, border: Border) -> Self {
        let domain = if isolated { input.roi } else { input.parent.shape().whole() };
        Extended { parent: input.parent.clone(), roi: input.roi, domain, border }
    }

    pub fn shape(&self) -> Shape {
        self.parent.shape().with_size(self.roi.width, self.roi.height)
    }

    /// The same source with each value replaced, in f64.
    pub fn mapped(&self, change: impl Fn(f64) -> f64 + Sync) -> Self {
        let shape = self.parent.shape().with_depth(super::Depth::F64);
        Extended { parent: Image::from_numbers(shape, |i| change(self.parent.number(i))), ..*self }
    }

    /// Fills `out` with the pixels of row `y` from column `first_x` on.
    pub fn read_row<S>(&self, first_x: i64, y: i64, out: &mut [S])
    where
        S: Copy + Zero + 'static,
        Self: ReadsAs<S>,
    {
        match self.border.map(y + self.roi.y as i64 - self.domain.y as i64, self.domain.height) {
            None => out.fill(S::zero()),
            Some(row) => self.read_parent_row(first_x, self.domain.y + row, out),
        }
    }

    fn extend_row<T: Sample + AsPrimitive<S>, S: Copy + Zero + 'static>(&self, first_x: i64, row: &[T], out: &mut [S]) {
        let channels = self.parent.shape().channels;
        let row = &row[self.domain.x * channels..][..self.domain.width * channels];
        let first = first_x + self.roi.x as i64 - self.domain.x as i64;
        let count = (out.len() / channels) as i64;
        let inside = (-first).clamp(0, count)..(self.domain.width as i64 - first).clamp(0, count);
        if !inside.is_empty() {
            let from = &row[(first + inside.start) as usize * channels..];
            let to = &mut out[inside.start as usize * channels..inside.end as usize * channels];
            convert(from, to);
        }
        for i in (0..inside.start).chain(inside.end..count) {
            let x = self.border.map(first + i, self.domain.width);
            for c in 0..channels {
                out[i as usize * channels + c] = x.map_or(S::zero(), |x| AsPrimitive::<S>::as_(row[x * channels + c]));
            }
        }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn convert<T: AsPrimitive<S>, S: Copy + 'static>(from: &[T], to: &mut [S]) {
    for (to, from) in to.iter_mut().zip(from) {
        *to = from.as_();
    }
}

/// The types that a source of any depth can be read as.
pub trait ReadsAs<S> {
    fn read_parent_row(&self, first_x: i64, row: usize, out: &mut [S]);
}

macro_rules! reads_as {
    ($($type:ty),+) => {$(
        impl ReadsAs<$type> for Extended {
            fn read_parent_row(&self, first_x: i64, row: usize, out: &mut [$type]) {
                with_depth!(self.parent.shape().depth, T => self.extend_row(first_x, self.parent.row::<T>(row), out))
            }
        }
    )+};
}
reads_as!(u16, i32, i64, f32, f64);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn borders_match_the_table_in_the_definition() {
        let extend = |border: Border| -> String {
            (-5..9).map(|i| border.map(i, 4).map_or('0', |index| b"abcd"[index] as char)).collect()
        };
        assert_eq!(extend(Border::Constant), "00000abcd00000");
        assert_eq!(extend(Border::Replicate), "aaaaaabcdddddd");
        assert_eq!(extend(Border::Reflect), "ddcbaabcddcbaa");
        assert_eq!(extend(Border::Reflect101), "bcdcbabcdcbabc");
        assert_eq!(extend(Border::Wrap), "dabcdabcdabcda");
    }
}
