//! Reading and writing files. These modules are one program, as each costs time to link.

mod common;
mod damage;
mod geotiff;
mod images;
mod lists;
mod npy;
mod output;
mod prj;
mod ros;
mod text;
