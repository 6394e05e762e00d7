//! Turns each page of the manual into the documentation of a module, whose snippets rustdoc then tests.
//!
//! A snippet may have a comment before it, which readers do not see: `<!-- within`, the code around the snippet with
//! `...` in its place, and `-->`. Every snippet gets the prelude.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    minipixels_build::build();
    let mut pages = fs::read_dir("..")?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    pages.push("../../README.md".into());
    println!("cargo::rerun-if-changed=..\ncargo::rerun-if-changed=../../README.md");
    let mut code = String::new();
    // The tutorial has a project of its own, and a check that follows it.
    for page in pages.iter().filter(|page| page.extension() == Some("md".as_ref()) && !page.ends_with("tutorial.md")) {
        code += &format!("#[doc = {:?}]\nmod {} {{}}\n", snippets(&fs::read_to_string(page)?), module_name(page));
    }
    fs::write(PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?).join("pages.rs"), code)
}

fn module_name(page: &Path) -> String {
    page.file_stem().unwrap_or_default().to_string_lossy().to_lowercase().replace(['-', '.'], "_")
}

fn snippets(page: &str) -> String {
    let mut tests = String::new();
    for (start, _) in page.match_indices("```rust") {
        let (fence, rest) = page[start..].split_once('\n').expect("a snippet follows its fence");
        let (snippet, _) = rest.split_once("```").expect("a snippet ends");
        let comment = page[..start].strip_suffix("-->\n").and_then(|before| before.rsplit_once("<!-- within\n"));
        let code = comment.map_or("...", |(_, around)| around).replacen("...", &snippet.replace("#![no_std]", ""), 1);
        // rustdoc puts the code in a function, where a macro cannot include modules.
        let code = code.replace("minipixels::assets!();", "mod generated { minipixels::assets!(); } use generated::*;");
        // An entry point cannot be linked together with another.
        let alone = if code.contains("main!") { ",standalone_crate" } else { "" };
        tests += &format!("{fence}{alone}\n#[allow(unused_imports)] use minipixels::prelude::*;\n{code}\n```\n");
    }
    tests
}
