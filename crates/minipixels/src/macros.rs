/// Includes what the build script generated from `minipixels.json`: `assets::*`, with `assets::CONFIG`, and `levels::*`.
#[macro_export]
macro_rules! assets {
    () => {
        include!(concat!(env!("OUT_DIR"), "/minipixels.rs"));
    };
}

/// Defines the program's entry point, on every platform.
///
/// `main!(game)` takes its settings from `minipixels.json`, through [`assets!`]. `main!(game, config)` takes a
/// constant [`Config`](crate::Config), such as `Config::new("Title", 320, 180)` or `assets::CONFIG.tick_rate(30)`.
#[macro_export]
macro_rules! main {
    ($game:expr $(,)?) => {
        $crate::main!($game, assets::CONFIG);
    };
    ($game:expr, $config:expr $(,)?) => {
        fn main() {
            use $crate::__private::{storage_id, storage_id_length};
            const MINIPIXELS_CONFIG: $crate::Config = $config;
            const MINIPIXELS_ID: [u8; storage_id_length(&MINIPIXELS_CONFIG)] = storage_id(&MINIPIXELS_CONFIG);
            let config = &const {
                let Ok(id) = ::core::str::from_utf8(&MINIPIXELS_ID) else { unreachable!() };
                MINIPIXELS_CONFIG.id(id)
            };
            $crate::__private::run(config, $game);
        }

        /// Where a packaged game starts.
        #[unsafe(no_mangle)]
        extern "C" fn minipixels_main() {
            main();
        }
    };
}
