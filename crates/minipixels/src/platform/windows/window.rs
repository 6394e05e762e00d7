//! The game's one window.

use core::ptr::{null, null_mut};

use minipixels_core::math::{IRect, IVec2};
use windows_sys::Win32::Foundation::{HINSTANCE, HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::*;
use windows_sys::Win32::UI::HiDpi::{DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, SetProcessDpiAwarenessContext};
use windows_sys::Win32::UI::WindowsAndMessaging::*;
use windows_sys::w;

use super::text::WideText;
use crate::app::App;

unsafe extern "C" {
    /// The linker puts this at the start of the executable, which is also its handle.
    static __ImageBase: u8;
}

type Procedure = unsafe extern "system" fn(HWND, u32, WPARAM, LPARAM) -> LRESULT;

#[derive(Clone, Copy)]
pub(super) struct Window(pub(super) HWND);

impl Window {
    /// Makes the window, hidden and without a size.
    #[inline(always)]
    pub(super) fn open(title: &str, procedure: Procedure) -> Self {
        let instance = &raw const __ImageBase as HINSTANCE;
        // SAFETY: each pointer is to a live value of the type that the call expects, or to terminated text.
        let window = unsafe {
            SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2);
            let (name, none) = (w!("Game"), null_mut());
            RegisterClassW(&WNDCLASSW {
                // Resizing paints it all black, which gives the GDI presenter its bars.
                style: CS_OWNDC | CS_HREDRAW | CS_VREDRAW,
                lpfnWndProc: Some(procedure),
                hInstance: instance,
                hIcon: LoadIconW(instance, core::ptr::without_provenance(1)),
                hCursor: LoadCursorW(none, IDC_ARROW),
                hbrBackground: GetStockObject(BLACK_BRUSH),
                lpszClassName: name,
                ..WNDCLASSW::default()
            });
            let window = CreateWindowExW(0, name, null(), WS_OVERLAPPEDWINDOW, 0, 0, 0, 0, none, none, instance, none);
            // No interval means the shortest, 10 ms.
            SetTimer(window, 1, 0, None);
            Self(window)
        };
        window.set_title(title.as_bytes());
        window
    }

    /// The first outer rectangle: in the middle of the screen, or where the window was before a reload.
    #[inline(always)]
    pub(super) fn first_place(self, app: &App) -> RECT {
        let (monitor, last) = (self.monitor(), app.last_window());
        let size = last.map_or_else(|| app.window_size(size_of_rect(monitor.rcMonitor)), IRect::size);
        let mut frame = RECT { left: 0, top: 0, right: size.x, bottom: size.y };
        // SAFETY: `frame` is what the function changes.
        unsafe { AdjustWindowRect(&mut frame, WS_OVERLAPPEDWINDOW, 0) };
        let (size, work) = (size_of_rect(frame), &monitor.rcWork);
        let centered = IVec2::new((work.left + work.right - size.x) >> 1, (work.top + work.bottom - size.y) >> 1);
        let IVec2 { x, y } = last.map_or(centered, IRect::position);
        RECT { left: x, top: y, right: x + size.x, bottom: y + size.y }
    }

    /// The monitor that holds most of the window.
    #[inline(never)]
    fn monitor(self) -> MONITORINFO {
        let mut monitor = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..MONITORINFO::default() };
        // SAFETY: `monitor` is what the function fills in.
        unsafe { GetMonitorInfoW(MonitorFromWindow(self.0, MONITOR_DEFAULTTOPRIMARY), &mut monitor) };
        monitor
    }

    #[inline(never)]
    pub(super) fn set_title(self, title: &[u8]) {
        let mut wide = WideText::EMPTY;
        // SAFETY: the text is terminated.
        unsafe { SetWindowTextW(self.0, wide.of(title)) };
    }

    /// Shows the window over all of its monitor, or with its frame at `place`, which is kept up to date for that.
    #[inline(never)]
    pub(super) fn show(self, fullscreen: bool, place: &mut RECT) {
        // SAFETY: the handle is valid, and `place` is what GetWindowRect fills in.
        unsafe {
            let style = GetWindowLongW(self.0, GWL_STYLE) as u32;
            if style & (WS_VISIBLE | WS_CAPTION) == WS_VISIBLE | WS_CAPTION {
                GetWindowRect(self.0, place);
            }
            let monitor = self.monitor().rcMonitor;
            let (style, area) = if fullscreen {
                (style & !WS_OVERLAPPEDWINDOW, &monitor)
            } else {
                (style | WS_OVERLAPPEDWINDOW, &*place)
            };
            let size = size_of_rect(*area);
            SetWindowLongW(self.0, GWL_STYLE, style as i32);
            SetWindowPos(self.0, HWND_TOP, area.left, area.top, size.x, size.y, SWP_FRAMECHANGED | SWP_SHOWWINDOW);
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
