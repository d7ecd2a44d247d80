//! `stelp-cbindgen CONFIG SOURCE...` prints the C header of the sources.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut paths = std::env::args_os().skip(1);
    let config = cbindgen::Config::from_file(paths.next().ok_or("no configuration was named")?)?;
    let builder = paths.fold(cbindgen::Builder::new().with_config(config), cbindgen::Builder::with_src);
    builder.generate()?.write(std::io::stdout());
    Ok(())
}
