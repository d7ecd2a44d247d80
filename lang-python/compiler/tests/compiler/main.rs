//! The shape and the limits of compiled code. What it computes is tested by running programs on the VM.
#![cfg(test)]

mod limits;
mod shape;
mod verifier;

use stelp_python_compiler::{Error, Mode, Unit, compile, verify};

fn try_compile(source: &str, mode: Mode) -> Result<Unit, Error> {
    let module = stelp_python_front::parse(source, stelp_python_front::Mode::Module, &|| false).unwrap();
    let unit = compile(&module, source, mode)?;
    verify(&unit).unwrap();
    Ok(unit)
}

fn program(source: &str) -> Unit {
    try_compile(source, Mode::Program).unwrap()
}
