//! The game's one window.

use core::mem::MaybeUninit;
use core::ptr::{null, null_mut};

use minipixels_core::math::{IRect, IVec2};
use windows_sys::Win32::Foundation::{HINSTANCE, HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::Globalization::{CP_UTF8, MultiByteToWideChar};
use windows_sys::Win32::Graphics::Gdi::{BLACK_BRUSH, GetStockObject};
use windows_sys::Win32::UI::WindowsAndMessaging::*;
use windows_sys::w;

use crate::app::App;

/// In bytes of UTF-8. Longer titles are cut.
const MAX_TITLE: usize = 255;

unsafe extern "C" {
    /// The linker puts this at the start of the executable, which is also its handle.
    static __ImageBase: u8;
}

type Procedure = unsafe extern "system" fn(HWND, u32, WPARAM, LPARAM) -> LRESULT;

#[derive(Clone, Copy)]
pub(super) struct Window(pub(super) HWND);

impl Window {
    /// Makes the window, hidden, in the middle of the screen or where it was before a reload.
    #[inline(always)]
    pub(super) fn open(app: &App, procedure: Procedure) -> Self {
        let (mut work_area, mut frame) = (RECT::default(), RECT::default());
        let instance = &raw const __ImageBase as HINSTANCE;
        // SAFETY: each pointer is to a live value of the type that the call expects, or to terminated text.
        let window = unsafe {
            // A packaged game has this in its manifest.
            #[cfg(not(feature = "packaged"))]
            windows_sys::Win32::UI::HiDpi::SetProcessDpiAwareness(
                windows_sys::Win32::UI::HiDpi::PROCESS_PER_MONITOR_DPI_AWARE,
            );
            let class = WNDCLASSW {
                // Resizing paints it all black, which gives the GDI presenter its bars.
                style: CS_OWNDC | CS_HREDRAW | CS_VREDRAW,
                lpfnWndProc: Some(procedure),
                hInstance: instance,
                hIcon: LoadIconW(instance, core::ptr::without_provenance(1)),
                hCursor: LoadCursorW(null_mut(), IDC_ARROW),
                hbrBackground: GetStockObject(BLACK_BRUSH),
                lpszClassName: w!("Game"),
                ..WNDCLASSW::default()
            };
            RegisterClassW(&class);
            SystemParametersInfoW(SPI_GETWORKAREA, 0, (&raw mut work_area).cast(), 0);
            AdjustWindowRect(&mut frame, WS_OVERLAPPEDWINDOW, 0);
            let (room, border) = (size_of_rect(work_area), size_of_rect(frame));
            let place = app.last_window().unwrap_or_else(|| {
                let size = app.window_size(room - border);
                let spare = room - border - size;
                IRect::new(work_area.left + (spare.x >> 1), work_area.top + (spare.y >> 1), size.x, size.y)
            });
            let (x, y, width, height) = (place.x, place.y, place.w + border.x, place.h + border.y);
            let (name, style, none) = (class.lpszClassName, WS_OVERLAPPEDWINDOW, null_mut());
            Self(CreateWindowExW(0, name, null(), style, x, y, width, height, none, none, instance, none))
        };
        window.set_title(app.config().title.as_bytes());
        window
    }

    #[inline(never)]
    pub(super) fn set_title(self, title: &[u8]) {
        let mut wide = MaybeUninit::<[u16; MAX_TITLE + 1]>::uninit();
        let (wide, length) = (wide.as_mut_ptr().cast::<u16>(), title.len().min(MAX_TITLE) as i32);
        // SAFETY: UTF-16 never takes more units than UTF-8 takes bytes, so the text and its terminator fit.
        unsafe {
            let end = MultiByteToWideChar(CP_UTF8, 0, title.as_ptr(), length, wide, length);
            wide.add(end as usize).write(0);
            SetWindowTextW(self.0, wide);
        }
    }

    /// Shows the window with its frame, or over all of its monitor.
    pub(super) fn show(self, fullscreen: bool) {
        // Maximised without a frame, a window covers the taskbar too, and Windows remembers where it came from.
        // Each change of style is followed by one of size, which is when it takes effect.
        // SAFETY: the handle is valid.
        unsafe {
            if fullscreen {
                ShowWindow(self.0, SW_RESTORE);
            }
            let (style, command) = if fullscreen { (WS_POPUP, SW_MAXIMIZE) } else { (WS_OVERLAPPEDWINDOW, SW_RESTORE) };
            let state = GetWindowLongW(self.0, GWL_STYLE) as u32 & !(WS_POPUP | WS_OVERLAPPEDWINDOW);
            SetWindowLongW(self.0, GWL_STYLE, (state | style) as i32);
            ShowWindow(self.0, command);
        }
    }

    /// The inner size, in physical pixels.
    #[inline(never)]
    pub(super) fn size(self) -> IVec2 {
        let mut area = RECT::default();
        // SAFETY: `area` is what the function fills in.
        unsafe { GetClientRect(self.0, &mut area) };
        IVec2::new(area.right, area.bottom)
    }

    /// The outer position and the inner size, unless the window is maximised or minimised.
    #[cfg(feature = "dev")]
    pub(super) fn placement(self) -> Option<IRect> {
        let mut outer = RECT::default();
        // SAFETY: the handle is valid, and `outer` is what the function fills in.
        let is_plain =
            unsafe { IsZoomed(self.0) == 0 && IsIconic(self.0) == 0 && GetWindowRect(self.0, &mut outer) != 0 };
        is_plain.then(|| IRect::at(IVec2::new(outer.left, outer.top), self.size()))
    }
}

fn size_of_rect(rect: RECT) -> IVec2 {
    IVec2::new(rect.right - rect.left, rect.bottom - rect.top)
}
