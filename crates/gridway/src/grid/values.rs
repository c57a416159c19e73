//! A raster's numbers, in the type they were stored with.

use crate::space::{Pos, Shape, Window};
use std::ops::Range;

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
///
/// The body is compiled ten times, so it should be small. See also [`Values::batches`].
macro_rules! each_type {
    ($values:expr, $name:ident => $body:expr) => {
        match $values {
            $crate::grid::Values::U8($name) => $body,
            $crate::grid::Values::I8($name) => $body,
            $crate::grid::Values::U16($name) => $body,
            $crate::grid::Values::I16($name) => $body,
            $crate::grid::Values::U32($name) => $body,
            $crate::grid::Values::I32($name) => $body,
            $crate::grid::Values::U64($name) => $body,
            $crate::grid::Values::I64($name) => $body,
            $crate::grid::Values::F32($name) => $body,
            $crate::grid::Values::F64($name) => $body,
        }
    };
}
pub(crate) use each_type;

/// A type that [`Values`] can hold.
pub(crate) trait Sample:
    bytemuck::Pod + Default + PartialEq + Send + Sync + std::fmt::Display
{
    const TYPE: ValueType;
    fn to_f64(self) -> f64;
    fn from_f64(value: f64) -> Self;
    fn wrap(values: Vec<Self>) -> Values;
}

macro_rules! samples {
    ($($type:ty, $variant:ident, $letter:literal;)*) => {$(
        impl Sample for $type {
            const TYPE: ValueType = ValueType::$variant;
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
    )*

        /// The type of a raster's numbers.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum ValueType {
            $($variant),*
        }

        impl ValueType {
            /// The type with this NumPy letter and size in bytes.
            pub fn named(letter: char, size: usize) -> Option<Self> {
                let all = [$(Self::$variant),*];
                all.into_iter().find(|own| own.letter() == letter && own.size() == size)
            }

            /// NumPy's letter for the type: `u`, `i` or `f`.
            pub fn letter(self) -> char {
                match self {
                    $(Self::$variant => $letter),*
                }
            }

            /// The bytes of one value.
            pub fn size(self) -> usize {
                match self {
                    $(Self::$variant => size_of::<$type>()),*
                }
            }

            pub fn zeros(self, len: usize) -> Values {
                match self {
                    $(Self::$variant => Values::$variant(crate::memory::zeroed(len))),*
                }
            }
        }
    };
}

samples! {
    u8, U8, 'u'; i8, I8, 'i'; u16, U16, 'u'; i16, I16, 'i'; u32, U32, 'u';
    i32, I32, 'i'; u64, U64, 'u'; i64, I64, 'i'; f32, F32, 'f'; f64, F64, 'f';
}

impl ValueType {
    /// NumPy's name for the type, such as `uint8`.
    pub fn name(self) -> String {
        let family = match self.letter() {
            'u' => "uint",
            'i' => "int",
            _ => "float",
        };
        format!("{family}{}", 8 * self.size())
    }
}

impl Values {
    pub(crate) fn value_type(&self) -> ValueType {
        fn type_of<T: Sample>(_: &[T]) -> ValueType {
            T::TYPE
        }
        each_type!(self, values => type_of(values))
    }

    pub(crate) fn len(&self) -> usize {
        each_type!(self, values => values.len())
    }

    pub(crate) fn get(&self, index: usize) -> f64 {
        each_type!(self, values => values[index].to_f64())
    }

    /// All the numbers in order, a few at a time, so that one loop serves every type.
    pub(crate) fn batches(&self) -> impl Iterator<Item = Vec<f64>> {
        /// Few enough to stay in the processor's cache.
        const BATCH: usize = 1024;
        let len = self.len();
        let batch = move |start: usize| self.widen(start..len.min(start + BATCH));
        (0..len).step_by(BATCH).map(batch)
    }

    fn widen(&self, span: Range<usize>) -> Vec<f64> {
        each_type!(self, values => values[span].iter().map(|value| value.to_f64()).collect())
    }

    pub(crate) fn fill(&mut self, span: Range<usize>, value: f64) {
        each_type!(self, values => values[span].fill(Sample::from_f64(value)))
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        each_type!(self, values => bytemuck::cast_slice(values))
    }

    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        each_type!(self, values => bytemuck::cast_slice_mut(values))
    }

    /// Copies the cells that `from` and `to` share: `source` covers `from`, and these values cover
    /// `to`.
    pub(crate) fn paste(&mut self, to: Window, source: &[u8], from: Window) {
        let size = self.value_type().size();
        let shared = to.overlap(from);
        let width = shared.shape.cols * size;
        if width == 0 {
            return;
        }
        let target = self.bytes_mut();
        for row in shared.rows() {
            let first = Pos::new(row, shared.corner.col);
            let cells = &source[from.index(first) * size..][..width];
            target[to.index(first) * size..][..width].copy_from_slice(cells);
        }
    }

    /// The part inside `window` of values that cover `shape`.
    pub(crate) fn crop(&self, shape: Shape, window: Window) -> Self {
        let mut part = self.value_type().zeros(window.shape.cells());
        part.paste(window, self.bytes(), shape.window());
        part
    }
}

/// The least and the greatest byte, in a loop that vectorises.
pub(super) fn byte_range(bytes: &[u8]) -> (u8, u8) {
    let mut least = u8::MAX;
    let mut most = 0;
    for &byte in bytes {
        least = least.min(byte);
        most = most.max(byte);
    }
    (least, most)
}
