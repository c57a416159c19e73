//! A raster's numbers, in the type they were stored with.

use super::{Shape, Window};

/// Numbers in row-major order.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Values {
    U8(Vec<u8>),
    I8(Vec<i8>),
    U16(Vec<u16>),
    I16(Vec<i16>),
    U32(Vec<u32>),
    I32(Vec<i32>),
    U64(Vec<u64>),
    I64(Vec<i64>),
    F32(Vec<f32>),
    F64(Vec<f64>),
}

/// Evaluates `$body` with `$name` bound to the vector inside, whatever its type.
macro_rules! each_type {
    ($values:expr, $name:ident => $body:expr) => {
        match $values {
            $crate::Values::U8($name) => $body,
            $crate::Values::I8($name) => $body,
            $crate::Values::U16($name) => $body,
            $crate::Values::I16($name) => $body,
            $crate::Values::U32($name) => $body,
            $crate::Values::I32($name) => $body,
            $crate::Values::U64($name) => $body,
            $crate::Values::I64($name) => $body,
            $crate::Values::F32($name) => $body,
            $crate::Values::F64($name) => $body,
        }
    };
}
pub(crate) use each_type;

/// A type that [`Values`] can hold.
pub(crate) trait Sample: bytemuck::Pod + Default + PartialEq + Send + Sync + std::fmt::Display {
    /// NumPy's letter for the type: `u`, `i` or `f`.
    const LETTER: char;
    fn to_f64(self) -> f64;
    fn from_f64(value: f64) -> Self;
    fn wrap(values: Vec<Self>) -> Values;
}

macro_rules! samples {
    ($($type:ty, $variant:ident, $letter:literal;)*) => {$(
        impl Sample for $type {
            const LETTER: char = $letter;
            fn to_f64(self) -> f64 {
                self as f64
            }
            fn from_f64(value: f64) -> Self {
                value as Self
            }
            fn wrap(values: Vec<Self>) -> Values {
                Values::$variant(values)
            }
        }

        impl From<&[$type]> for Values {
            fn from(values: &[$type]) -> Self {
                let mut copy = crate::memory::zeroed(values.len());
                copy.copy_from_slice(values);
                Self::$variant(copy)
            }
        }

        impl From<Vec<$type>> for Values {
            fn from(values: Vec<$type>) -> Self {
                Self::$variant(values)
            }
        }
    )*};
}

samples! {
    u8, U8, 'u'; i8, I8, 'i'; u16, U16, 'u'; i16, I16, 'i'; u32, U32, 'u';
    i32, I32, 'i'; u64, U64, 'u'; i64, I64, 'i'; f32, F32, 'f'; f64, F64, 'f';
}

impl Values {
    /// No values, of the type with this NumPy letter and size in bytes.
    pub(crate) fn of_type(letter: char, size: usize) -> Option<Self> {
        use Values::*;
        let integers = [U8(vec![]), I8(vec![]), U16(vec![]), I16(vec![]), U32(vec![]), I32(vec![])];
        let wide = [U64(vec![]), I64(vec![]), F32(vec![]), F64(vec![])];
        integers.into_iter().chain(wide).find(|values| values.sample_type() == (letter, size))
    }

    /// The type's NumPy letter and size in bytes.
    pub(crate) fn sample_type(&self) -> (char, usize) {
        fn of<T: Sample>(_: &[T]) -> (char, usize) {
            (T::LETTER, size_of::<T>())
        }
        each_type!(self, values => of(values))
    }

    /// `len` zeros of the same type.
    pub(crate) fn zeros(&self, len: usize) -> Self {
        fn like<T: Sample>(_: &[T], len: usize) -> Values {
            T::wrap(crate::memory::zeroed(len))
        }
        each_type!(self, values => like(values, len))
    }

    pub(crate) fn len(&self) -> usize {
        each_type!(self, values => values.len())
    }

    pub(crate) fn get(&self, index: usize) -> f64 {
        each_type!(self, values => values[index].to_f64())
    }

    pub(crate) fn fill(&mut self, span: std::ops::Range<usize>, value: f64) {
        each_type!(self, values => values[span].fill(Sample::from_f64(value)))
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        each_type!(self, values => bytemuck::cast_slice(values))
    }

    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        each_type!(self, values => bytemuck::cast_slice_mut(values))
    }

    /// Copies the cells that `from` and `to` share: `source` covers `from`, and these values cover `to`.
    pub(crate) fn paste(&mut self, to: Window, source: &[u8], from: Window) {
        let size = self.sample_type().1;
        let shared = to.overlap(from);
        let (target, width) = (self.bytes_mut(), shared.shape.cols * size);
        for row in shared.rows().filter(|_| width > 0) {
            let first = super::Pos::new(row, shared.corner.col);
            target[to.index(first) * size..][..width].copy_from_slice(&source[from.index(first) * size..][..width]);
        }
    }

    /// The part inside `window` of values that cover `shape`.
    pub(crate) fn crop(&self, shape: Shape, window: Window) -> Self {
        let mut part = self.zeros(window.shape.cells());
        part.paste(window, self.bytes(), shape.window());
        part
    }
}
