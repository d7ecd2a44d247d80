//! The types that make up Python's object model itself.

pub mod class;
mod create;
pub mod descriptor;
pub mod exception;
pub mod function;
pub mod generator;
pub mod iterator;
pub mod object;
pub mod parent;
pub mod singleton;
