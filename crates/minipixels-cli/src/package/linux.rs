//! One executable that needs only the C library in order to load.

use minipixels_build::{Diagnostic, Result, write_file};
use object::Endianness;
use object::elf::VER_FLG_WEAK;
use object::read::elf::ElfFile64;

use super::{Built, Job, native};

pub fn build(job: &Job, triple: &str) -> Result<Built> {
    // std asks for GCC's shared unwinder. The linker finds this script first, which names the static one.
    let scripts = job.folder.join("linker");
    write_file(&scripts.join("libgcc_s.so"), "INPUT(-lgcc_eh)\n")?;
    let mut built = native::executable(job, triple, &[&format!("-Lnative={}", scripts.display())])?;
    let glibc =
        oldest_glibc(&built.bytes).map_err(|error| Diagnostic::error(format!("the linker's output: {error}")))?;
    built.notes.extend(glibc.map(|(major, minor)| {
        format!("runs on glibc {major}.{minor} and later; to reach older systems, package on an older one")
    }));
    Ok(built)
}

/// The newest version of glibc that the executable cannot do without.
fn oldest_glibc(executable: &[u8]) -> object::Result<Option<(u32, u32)>> {
    let file = ElfFile64::<Endianness>::parse(executable)?;
    let (endian, sections) = (file.endian(), file.elf_section_table());
    let Some((libraries, strings)) = sections.gnu_verneed(endian, executable)? else { return Ok(None) };
    let strings = sections.strings(endian, executable, strings)?;
    let mut newest = None;
    for library in libraries {
        for version in library?.1 {
            let version = version?;
            if version.vna_flags.get(endian).0 & VER_FLG_WEAK.0 == 0 {
                newest = newest.max(glibc_version(&String::from_utf8_lossy(version.name(endian, strings)?)));
            }
        }
    }
    Ok(newest)
}

fn glibc_version(name: &str) -> Option<(u32, u32)> {
    let mut numbers = name.strip_prefix("GLIBC_")?.split('.').map(|number| number.parse().ok());
    Some((numbers.next()??, numbers.next()??))
}
