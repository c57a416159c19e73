//! Tests from outside the library, in one program, as each program takes time to build.

mod judge;
mod outside_answers;
