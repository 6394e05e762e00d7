//! One fuzzer for every parser, chosen by `FUZZ_TARGET`. `fuzz/run` builds, seeds and runs it.

#![no_main]

mod importers;
mod mutate;
mod runtime;

use std::sync::LazyLock;

static TARGET: LazyLock<fn(&[u8])> = LazyLock::new(|| match std::env::var("FUZZ_TARGET").as_deref() {
    Ok("aseprite") => importers::aseprite,
    Ok("bdf") => importers::bdf,
    Ok("maps") => importers::maps,
    Ok("songs") => importers::songs,
    Ok("pack") => runtime::pack,
    Ok("png") => runtime::png,
    Ok("replays") => runtime::replays,
    Ok("saves") => runtime::saves,
    Ok("unpack") => runtime::unpack,
    Ok("modelled") => runtime::modelled,
    other => panic!("FUZZ_TARGET names no target: {other:?}"),
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| TARGET(data));

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate::replace_number(data, size, max_size, seed)
        .unwrap_or_else(|| libfuzzer_sys::fuzzer_mutate(data, size, max_size))
});
