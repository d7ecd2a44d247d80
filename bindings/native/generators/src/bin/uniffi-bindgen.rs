//! uniffi's own command, which writes the Kotlin, Swift and Python glue.

fn main() {
    uniffi::uniffi_bindgen_main();
}
