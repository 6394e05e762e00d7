//! A zipped application bundle.

use minipixels_build::{Diagnostic, Result};
use plist::{Dictionary, Value};

use super::{Built, Details, Job, icon, native};
use crate::archive::{Entry, zip};

const ICON_SIDE: u32 = 512;

pub fn build(job: &Job, triple: &str) -> Result<Built> {
    let built = native::executable(job, triple, &[])?;
    let note = "is not notarised: the first time, players allow it in System Settings, under Privacy & Security";
    Ok(Built { bytes: bundle(&job.details, &built.bytes)?, notes: vec![note.into()], ..built })
}

fn bundle(details: &Details, executable: &[u8]) -> Result<Vec<u8>> {
    let title = details.title.replace(|c: char| c.is_control() || "/\\:".contains(c), " ");
    let title = Some(title.trim_matches([' ', '.'])).filter(|title| !title.is_empty()).unwrap_or(&details.name);
    let file =
        |path: &str, bytes, executable| Entry { path: format!("{title}.app/Contents/{path}"), bytes, executable };
    let mut entries = vec![
        file("Info.plist", information(details)?, false),
        file(&format!("MacOS/{}", details.name), executable.to_vec(), true),
    ];
    if let Some(picture) = &details.icon {
        // An .icns file is a chunk that holds one chunk for each size.
        let chunk = |kind: &[u8; 4], body: &[u8]| [kind, &(body.len() as u32 + 8).to_be_bytes(), body].concat();
        entries.push(file(
            "Resources/icon.icns",
            chunk(b"icns", &chunk(b"ic09", &icon::png(picture, ICON_SIDE)?)),
            false,
        ));
    }
    zip(&entries)
}

fn information(details: &Details) -> Result<Vec<u8>> {
    let identifier = details.id.replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "-");
    let [major, minor, patch] = details.version_numbers();
    let version = format!("{major}.{minor}.{patch}");
    let mut entries: Dictionary = [
        ("CFBundleExecutable", details.name.as_str()),
        ("CFBundleIdentifier", &format!("minipixels.{identifier}")),
        ("CFBundleName", &details.title),
        ("CFBundlePackageType", "APPL"),
        ("CFBundleShortVersionString", &version),
        ("CFBundleVersion", &version),
        ("LSApplicationCategoryType", "public.app-category.games"),
    ]
    .into_iter()
    .chain(details.icon.as_ref().map(|_| ("CFBundleIconFile", "icon.icns")))
    .collect();
    entries.insert("NSHighResolutionCapable".into(), true.into());
    let mut xml = Vec::new();
    Value::from(entries).to_writer_xml(&mut xml).map_err(|error| Diagnostic::error(format!("Info.plist: {error}")))?;
    Ok(xml)
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, Read};

    use minipixels_build::Picture;

    use super::*;

    #[test]
    fn the_bundle_has_the_layout_that_macos_expects() {
        let details = Details {
            name: "my-game".into(),
            title: "../Tom & <Jerry>".into(),
            id: "my_game".into(),
            version: "1.2.3-beta".into(),
            icon: Some(Picture::blank(16, 16).unwrap()),
            ..Details::default()
        };
        let mut archive = zip::ZipArchive::new(Cursor::new(bundle(&details, b"program").unwrap())).unwrap();
        let mut read = |path: &str| {
            let mut file = archive.by_name(&format!("Tom & <Jerry>.app/Contents/{path}")).unwrap();
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes).unwrap();
            (bytes, file.unix_mode().unwrap() & 0o777)
        };
        assert_eq!(read("MacOS/my-game"), (b"program".to_vec(), 0o755));

        let information = Value::from_reader_xml(&read("Info.plist").0[..]).unwrap().into_dictionary().unwrap();
        let text = |key| information[key].as_string().unwrap();
        assert_eq!(text("CFBundleExecutable"), "my-game");
        assert_eq!(text("CFBundleName"), "../Tom & <Jerry>");
        assert_eq!(text("CFBundleIdentifier"), "minipixels.my-game");
        assert_eq!(text("CFBundleVersion"), "1.2.3");

        let icon = read(&format!("Resources/{}", text("CFBundleIconFile"))).0;
        assert_eq!(icon[..12], [*b"icns", (icon.len() as u32).to_be_bytes(), *b"ic09"].concat());
        assert_eq!(minipixels_build::decode_picture(&icon[16..]).unwrap().width, ICON_SIDE);
    }
}
