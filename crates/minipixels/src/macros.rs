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
            const MINIPIXELS_GIVEN: $crate::Config = $config;
            const MINIPIXELS_ID: [u8; storage_id_length(&MINIPIXELS_GIVEN)] = storage_id(&MINIPIXELS_GIVEN);
            #[unsafe(no_mangle)]
            static MINIPIXELS_CONFIG: $crate::Config = {
                let Ok(id) = ::core::str::from_utf8(&MINIPIXELS_ID) else { unreachable!() };
                MINIPIXELS_GIVEN.id(id)
            };
            $crate::__private::run(
                &MINIPIXELS_CONFIG,
                |_| const { $crate::__private::first_context(&MINIPIXELS_CONFIG) },
                $game,
            );
        }

        /// Where a packaged game starts.
        #[unsafe(no_mangle)]
        #[allow(clippy::main_recursion, reason = "this is the entry point in place of `main`")]
        extern "C" fn minipixels_main() {
            main();
        }
    };
}

/// Shows values on screen until the next tick, from `update` or `draw`. Packaging strips it.
///
/// ```
/// # use minipixels::prelude::*;
/// # let (speed, on_ground) = (vec2(1.0, 0.0), true);
/// watch!(speed, on_ground); // each as `name = {:?}`
/// watch!("{:.1} px/s", speed.x); // or formatted like `println!`
/// ```
#[macro_export]
macro_rules! watch {
    (@each $($value:expr),+ $(,)?) => {{
        $($crate::watch!("{} = {:?}", ::core::stringify!($value), $value);)+
    }};
    // The next rule would take a minus sign for the start of a literal.
    (- $($values:tt)+) => {
        $crate::watch!(@each - $($values)+)
    };
    ($format:literal $($arguments:tt)*) => {
        $crate::__private::watch_line(::core::format_args!($format $($arguments)*))
    };
    ($($values:tt)+) => {
        $crate::watch!(@each $($values)+)
    };
}

/// Like std's, for a game without std: prints a line to the terminal or the browser's console. Packaging strips it.
#[cfg(not(feature = "std"))]
#[macro_export]
macro_rules! println {
    () => {
        $crate::println!("")
    };
    ($($arguments:tt)+) => {
        $crate::__private::print_line(::core::format_args!($($arguments)+))
    };
}

/// Like std's, for a game without std: prints expressions with their place, and returns them. Packaging strips the printing.
#[cfg(not(feature = "std"))]
#[macro_export]
macro_rules! dbg {
    () => {
        $crate::println!("[{}:{}]", ::core::file!(), ::core::line!())
    };
    ($value:expr $(,)?) => {
        // A match keeps the expression's temporaries alive.
        match $value {
            value => {
                $crate::println!("[{}:{}] {} = {:#?}", ::core::file!(), ::core::line!(), ::core::stringify!($value), &value);
                value
            }
        }
    };
    ($($value:expr),+ $(,)?) => {
        ($($crate::dbg!($value)),+)
    };
}

/// Inlined to nothing without the `print` feature, and the formatting code is then never linked.
#[cfg(not(feature = "std"))]
#[inline(always)]
pub fn print_line(_line: core::fmt::Arguments<'_>) {
    #[cfg(feature = "print")]
    crate::platform::print(&alloc::format!("{_line}\n"));
}

/// Inlined to nothing without the `print` feature.
#[inline(always)]
pub fn watch_line(_line: core::fmt::Arguments<'_>) {
    #[cfg(feature = "print")]
    crate::overlay::watches::push(_line);
}
