//! Writes the JavaScript for a module, and a packed copy of it: `maze-bindgen MODULE FOLDER NAME XZ_LEVEL`.
//!
//! It shares the lock file, so its version of wasm-bindgen is the module's.

use std::io::Write;

use lzma_rust2::{CheckType, XzOptions, XzWriter};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [module, folder, name, level] = &Vec::from_iter(std::env::args().skip(1))[..] else {
        return Err("give a module, a folder, a name and a level of packing".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true);
    bindgen.remove_name_section(true).omit_default_module_path(true).generate(folder)?;
    let mut options = XzOptions::with_preset(level.parse()?);
    options.set_check_sum_type(CheckType::Crc32);
    let mut packed = XzWriter::new(std::fs::File::create(format!("{folder}/{name}.xz"))?, options)?;
    packed.write_all(&std::fs::read(format!("{folder}/{name}_bg.wasm"))?)?;
    packed.finish()?;
    Ok(())
}
