//! The icon, the version information and the manifest.

use editpe::types::{FixedFileInfo, VersionU16, VersionU32};
use editpe::{ResourceDirectory, ResourceEntryName, ResourceError, VersionInfo, VersionStringTable};
use minipixels_build::{Diagnostic, Result};

use crate::package::{Details, icon};

/// It needs no settings: the game asks for physical pixels by a call, which also serves `cargo run`.
const MANIFEST: &str = r#"<assembly xmlns="urn:schemas-microsoft-com:asm.v1" manifestVersion="1.0"/>"#;
/// US English in UTF-16.
const LANGUAGE: VersionU16 = VersionU16 { major: 0x0409, minor: 0x04B0 };
/// For the title bar and the taskbar, and for Explorer.
const ICON_SIDES: [u32; 2] = [32, 256];

pub fn directory(details: &Details) -> Result<ResourceDirectory> {
    let icon_file = details.icon.as_ref().map(|picture| {
        let images = ICON_SIDES.iter().map(|&side| Ok((side, icon::png(picture, side)?)));
        images.collect::<Result<Vec<_>>>().map(|images| ico(&images))
    });
    build(details, icon_file.transpose()?)
        .map_err(|error| Diagnostic::error(format!("the .exe's resources: {error:?}")))
}

/// Windows searches each table by halves, so the kinds are added in the order of their numbers.
fn build(details: &Details, icon_file: Option<Vec<u8>>) -> std::result::Result<ResourceDirectory, ResourceError> {
    let mut directory = ResourceDirectory::default();
    if let Some(file) = icon_file {
        directory.set_main_icon(file)?;
        // The game asks for its icon by number, which is shorter than a name.
        let groups = directory.root_mut().get_mut(ResourceEntryName::ID(editpe::constants::RT_GROUP_ICON.into()));
        if let Some(groups) = groups.and_then(|groups| groups.as_table_mut())
            && let Some(group) = groups.remove(ResourceEntryName::from_string("MAINICON"))
        {
            groups.insert(ResourceEntryName::ID(1), group);
        }
    }
    directory.set_version_info(&version_information(details))?;
    directory.set_manifest(MANIFEST)?;
    Ok(directory)
}

fn version_information(details: &Details) -> VersionInfo {
    let [major, minor, patch] = details.version_numbers().map(u32::from);
    let version = VersionU32 { major: major << 16 | minor, minor: patch << 16 };
    let strings =
        [("FileDescription", &details.title), ("ProductVersion", &details.version), ("CompanyName", &details.author)];
    let strings =
        strings.into_iter().filter(|(_, text)| !text.is_empty()).map(|(key, text)| (key.into(), text.clone()));
    let VersionU16 { major: language, minor: code_page } = LANGUAGE;
    VersionInfo {
        info: FixedFileInfo { file_version: version, product_version: version, ..FixedFileInfo::default() },
        strings: vec![VersionStringTable { key: format!("{language:04X}{code_page:04X}"), strings: strings.collect() }],
        vars: vec![LANGUAGE],
    }
}

/// An .ico file of square PNGs: a header, an entry for each, then the images.
fn ico(images: &[(u32, Vec<u8>)]) -> Vec<u8> {
    let mut file = vec![0, 0, 1, 0, images.len() as u8, 0];
    let mut offset = file.len() + 16 * images.len();
    for (side, png) in images {
        // A side of 256 is written as 0. One plane of 32 bits follows.
        file.extend([*side as u8, *side as u8, 0, 0, 1, 0, 32, 0]);
        file.extend([png.len(), offset].into_iter().flat_map(|number| (number as u32).to_le_bytes()));
        offset += png.len();
    }
    file.extend(images.iter().flat_map(|(_, png)| png));
    file
}
