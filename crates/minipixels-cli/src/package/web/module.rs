//! Reads the linked wasm module: its functions, and what it asks of the page.

use std::collections::{BTreeSet, HashMap};

use minipixels_build::{Diagnostic, Result};
use wasmparser::{FunctionBody, Import, KnownCustom, Name, Operator, Parser, Payload, TypeRef};

use crate::package::report::{Symbol, demangle};

/// The only import module that the page's script supplies.
const ENGINE_IMPORTS: &str = "minipixels";
const TRIPLE: &str = "wasm32-unknown-unknown";

#[derive(Default)]
pub struct Module<'a> {
    /// The module without its custom sections, which hold names and nothing that runs.
    pub stripped: Vec<u8>,
    /// Imported functions have the first indices, and the bodies follow.
    imports: Vec<Import<'a>>,
    bodies: Vec<FunctionBody<'a>>,
    names: HashMap<usize, &'a str>,
}

impl<'a> Module<'a> {
    pub fn parse(wasm: &'a [u8]) -> wasmparser::Result<Self> {
        let mut module = Self::default();
        let mut section_start = 0;
        for payload in Parser::new(0).parse_all(wasm) {
            let payload = payload?;
            let section_end = match &payload {
                Payload::Version { range, .. } => range.end as usize,
                _ => payload.as_section().map_or(section_start, |(_, range)| range.end as usize),
            };
            if !matches!(payload, Payload::CustomSection(_)) {
                module.stripped.extend(wasm.get(section_start..section_end).unwrap_or_default());
            }
            section_start = section_end;
            module.note(payload)?;
        }
        Ok(module)
    }

    fn note(&mut self, payload: Payload<'a>) -> wasmparser::Result<()> {
        match payload {
            Payload::ImportSection(section) => {
                self.imports = section.into_imports().collect::<wasmparser::Result<_>>()?;
                self.imports.retain(|import| matches!(import.ty, TypeRef::Func(_)));
            }
            Payload::CodeSectionEntry(body) => self.bodies.push(body),
            Payload::CustomSection(section) => {
                let KnownCustom::Name(subsections) = section.as_known() else { return Ok(()) };
                for subsection in subsections {
                    let Name::Function(names) = subsection? else { continue };
                    self.names.extend(names.into_iter().flatten().map(|naming| (naming.index as usize, naming.name)));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn named_bodies(&self) -> impl Iterator<Item = (&'a str, &FunctionBody<'a>)> {
        (self.imports.len()..).zip(&self.bodies).filter_map(|(index, body)| Some((*self.names.get(&index)?, body)))
    }

    pub fn symbols(&self) -> Vec<Symbol> {
        self.named_bodies().map(|(name, body)| Symbol { name: name.into(), size: body.as_bytes().len() }).collect()
    }

    /// Fails if the game calls anything that the page does not have, since it would not start.
    pub fn check_imports(&self) -> Result<()> {
        let foreign: Vec<_> = self.imports.iter().enumerate().filter(|(_, it)| it.module != ENGINE_IMPORTS).collect();
        let Some((_, first)) = foreign.first() else { return Ok(()) };
        let crates: BTreeSet<_> = foreign.iter().filter_map(|&(index, _)| self.crate_behind(index)).collect();
        let names: Vec<_> = crates.iter().map(|name| format!("`{name}`")).collect();
        let culprit = match names.as_slice() {
            [] => "the game calls".into(),
            [name] => format!("the crate {name} calls"),
            _ => format!("the crates {} call", names.join(", ")),
        };
        let others = if foreign.len() > 1 { format!(" and {} more", foreign.len() - 1) } else { String::new() };
        let message = format!("{culprit} `{}` of `{}`{others}, which the web page lacks", first.name, first.module);
        Err(Diagnostic::error(message).help(format!(
            "a game's page has no wasm-bindgen, WASI or C library. `cargo tree --target {TRIPLE} -e features` shows \
             what brings the crate in: turn off its feature for the web (often `js` or `wasm-bindgen`), or move it to \
             `[target.'cfg(not(target_family = \"wasm\"))'.dependencies]`. `cx.rng` and `cx.time()` work everywhere"
        )))
    }

    /// The crate that declares an import or, if its symbol has no path, one that calls it.
    fn crate_behind(&self, import: usize) -> Option<String> {
        let is_call = |operator: Operator| matches!(operator, Operator::Call { function_index } if function_index as usize == import);
        let calls = |body: &FunctionBody| body.get_operators_reader().into_iter().flatten().flatten().any(is_call);
        let callers = self.named_bodies().filter(|(_, body)| calls(body)).map(|(name, _)| name);
        self.names.get(&import).copied().into_iter().chain(callers).find_map(|symbol| {
            let path = demangle(symbol);
            Some(path.trim_start_matches(['<', '&']).split_once("::")?.0.to_owned())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn prefixed(bytes: &[u8]) -> Vec<u8> {
        [&[bytes.len() as u8], bytes].concat()
    }

    /// A module that imports `now` and has one function, which calls it; then the section that names the two.
    fn wasm(import_module: &str, import_symbol: &str, caller: &str) -> [Vec<u8>; 2] {
        let section = |id: u8, parts: &[&[u8]]| [vec![id], prefixed(&parts.concat())].concat();
        let text = |text: &str| prefixed(text.as_bytes());
        let code = [
            b"\0asm\x01\0\0\0".to_vec(),
            section(1, &[&[1, 0x60, 0, 0]]),
            section(2, &[&[1], &text(import_module), &text("now"), &[0, 0]]),
            section(3, &[&[1, 0]]),
            section(10, &[&[1], &prefixed(&[0, 0x10, 0, 0x0B])]),
        ];
        let functions = section(1, &[&[2, 0], &text(import_symbol), &[1], &text(caller)]);
        [code.concat(), section(0, &[&text("name"), &functions])]
    }

    #[test]
    fn names_are_measured_and_left_out() {
        let [code, names] = wasm(ENGINE_IMPORTS, "now", "game::update");
        let bytes = [code.as_slice(), &names].concat();
        let module = Module::parse(&bytes).unwrap();
        assert_eq!(module.stripped, code);
        assert!(matches!(&module.symbols()[..], [Symbol { name, size: 4 }] if name == "game::update"));
        assert!(module.check_imports().is_ok());
    }

    #[test]
    fn a_foreign_import_is_traced_to_its_crate() {
        for (import_symbol, caller) in
            [("_ZN7instant3now17h0123456789abcdefE", "game::update"), ("now", "instant::read")]
        {
            let error =
                Module::parse(&wasm("env", import_symbol, caller).concat()).unwrap().check_imports().unwrap_err();
            assert!(error.to_string().contains("the crate `instant` calls `now` of `env`"), "{error}");
        }
    }
}
