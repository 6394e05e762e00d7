//! Puts the HTML file together.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::ZlibEncoder;

/// Each module comes after those that it uses while it loads.
const MODULES: [&str; 9] = [
    include_str!("script/engine.js"),
    include_str!("script/touch-pad.js"),
    include_str!("script/screen.js"),
    include_str!("script/keyboard.js"),
    include_str!("script/pointer.js"),
    include_str!("script/gamepads.js"),
    include_str!("script/saves.js"),
    include_str!("script/sound.js"),
    include_str!("script/main.js"),
];

/// The script's modules as one scope.
pub fn script() -> String {
    MODULES.map(compact).concat()
}

/// Drops indentation, `import`, `export` and the comments that have lines of their own.
fn compact(module: &str) -> String {
    const DROPPED: [&str; 5] = ["//", "/*", "*", "import ", "export {}"];
    let lines = module.lines().map(str::trim);
    let code = lines.filter(|line| !line.is_empty() && !DROPPED.iter().any(|start| line.starts_with(start)));
    code.flat_map(|line| [line.strip_prefix("export ").unwrap_or(line), "\n"]).collect()
}

/// The page. `icon` is a PNG.
pub fn html(title: &str, icon: Option<&[u8]>, script: &str, wasm: &[u8]) -> String {
    let mut packed = Vec::new();
    let mut encoder = ZlibEncoder::new(script.as_bytes().chain(wasm), Compression::best());
    encoder.read_to_end(&mut packed).expect("slices and vectors do not fail");
    format!(
        include_str!("page.html"),
        title = title.replace('&', "&amp;").replace('<', "&lt;"),
        // Even an empty icon keeps the browser from asking for one.
        icon = icon.map_or(",".into(), |png| format!("image/png;base64,{}", BASE64_STANDARD.encode(png))),
        script_length = script.len(),
        payload = BASE64_STANDARD.encode(packed),
        loader = compact(include_str!("script/loader.js")),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_stays_text() {
        let page = html("</script><b>\"x\" &lt; {payload}", None, "", &[]);
        assert!(page.contains("<title>&lt;/script>&lt;b>\"x\" &amp;lt; {payload}</title>"), "{page}");
    }

    #[test]
    fn compacting_keeps_only_code() {
        let module =
            "// Why.\r\nimport { a } from \"./a.js\";\r\n\r\n/**\r\n * How.\r\n */\r\nexport const b = [\r\n  a];";
        assert_eq!(compact(module), "const b = [\na];\n");
    }
}
