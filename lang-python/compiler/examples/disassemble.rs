//! Prints the bytecode of each Python file named on the command line.

use std::error::Error;

use stelp_python_compiler::{Mode, compile};

fn main() -> Result<(), Box<dyn Error>> {
    for path in std::env::args().skip(1) {
        let source = std::fs::read_to_string(&path)?;
        let module = stelp_python_front::parse(&source, stelp_python_front::Mode::Module, &|| false)
            .map_err(|error| format!("{path}: {}", error.message))?;
        let unit = compile(&module, &source, Mode::Program).map_err(|error| format!("{path}: {error}"))?;
        let mut codes: Vec<_> = unit.codes.iter().collect();
        codes.sort_by_key(|code| code.entry);
        let mut codes = codes.into_iter().peekable();
        for (instr, position) in unit.instrs.iter().zip(0..) {
            if let Some(code) = codes.next_if(|code| code.entry == position) {
                println!("\n{} ({} registers) {:?}", unit.name(code.qualified_name), code.registers, code.handlers);
            }
            println!("{position:6}  {instr:?}");
        }
    }
    Ok(())
}
