//! Layer blending: the W3C compositing formulas, in the 8-bit steps that Aseprite takes.

type Rgba = [u8; 4];
type Rgb = [f64; 3];

/// How a layer's colour (second) mixes with the backdrop's (first).
#[derive(Clone, Copy)]
pub enum BlendMode {
    Normal,
    EachChannel(fn(i32, i32) -> i32),
    WholeColor(fn(Rgb, Rgb) -> Rgb),
}

/// In the order of their numbers in the file.
const MODES: [BlendMode; 19] = {
    use BlendMode::{EachChannel, Normal, WholeColor};
    [
        Normal,
        EachChannel(scale), // Multiply
        EachChannel(screen),
        EachChannel(|back, source| hard_light(source, back)), // Overlay
        EachChannel(i32::min),                                // Darken
        EachChannel(i32::max),                                // Lighten
        EachChannel(|back, source| divide(back, 255 - source)), // Colour dodge
        EachChannel(|back, source| 255 - divide(255 - back, source)), // Colour burn
        EachChannel(hard_light),
        EachChannel(soft_light),
        EachChannel(|back, source| (back - source).abs()), // Difference
        EachChannel(|back, source| back + source - 2 * scale(back, source)), // Exclusion
        WholeColor(|back, source| with_luminosity(with_saturation(source, back), back)), // Hue
        WholeColor(|back, source| with_luminosity(with_saturation(back, source), back)), // Saturation
        WholeColor(|back, source| with_luminosity(source, back)), // Colour
        WholeColor(with_luminosity),
        EachChannel(|back, source| (back + source).min(255)), // Addition
        EachChannel(|back, source| (back - source).max(0)),   // Subtract
        EachChannel(divide),
    ]
};

impl BlendMode {
    pub fn numbered(number: u16) -> Option<Self> {
        MODES.get(usize::from(number)).copied()
    }

    /// `source` over `backdrop`, both with straight alpha.
    pub fn apply(self, backdrop: Rgba, source: Rgba, opacity: u8) -> Rgba {
        let alpha = if opacity == 255 { source[3].into() } else { scale(source[3].into(), opacity.into()) };
        if alpha == 0 {
            return backdrop;
        }
        let unit = |color: Rgba| [0, 1, 2].map(|channel| f64::from(color[channel]) / 255.0);
        let plain = over(backdrop, source, alpha);
        let [red, green, blue] = match self {
            Self::Normal => return plain,
            _ if backdrop[3] == 0 => return plain,
            Self::EachChannel(mix) => [0, 1, 2].map(|at| mix(backdrop[at].into(), source[at].into()) as u8),
            Self::WholeColor(mix) => mix(unit(backdrop), unit(source)).map(|value| (value * 255.0) as u8),
        };
        // The mode counts for more, the more opaque the two colours are.
        let mixed = over(backdrop, [red, green, blue, 0], alpha);
        let back_alpha = backdrop[3].into();
        towards(towards(plain, mixed, back_alpha), mixed, scale(back_alpha, alpha))
    }
}

/// The colour of `source` with `alpha`, over `backdrop`.
fn over(backdrop: Rgba, source: Rgba, alpha: i32) -> Rgba {
    if alpha == 255 || backdrop[3] == 0 {
        return [source[0], source[1], source[2], alpha as u8];
    }
    let total = alpha + i32::from(backdrop[3]) - scale(backdrop[3].into(), alpha);
    let channel = |at: usize| {
        let back = i32::from(backdrop[at]);
        (back + (i32::from(source[at]) - back) * alpha / total) as u8
    };
    [channel(0), channel(1), channel(2), total as u8]
}

fn towards(from: Rgba, to: Rgba, amount: i32) -> Rgba {
    std::array::from_fn(|at| (i32::from(from[at]) + scale(i32::from(to[at]) - i32::from(from[at]), amount)) as u8)
}

/// `value * factor / 255`, rounded.
pub fn scale(value: i32, factor: i32) -> i32 {
    (value * factor + 127).div_euclid(255)
}

fn divide(back: i32, source: i32) -> i32 {
    match back {
        0 => 0,
        _ if back >= source => 255,
        _ => (back * 255 + source / 2) / source,
    }
}

fn screen(back: i32, source: i32) -> i32 {
    back + source - scale(back, source)
}

fn hard_light(back: i32, source: i32) -> i32 {
    if source < 128 { scale(back, 2 * source) } else { screen(back, 2 * source - 255) }
}

fn soft_light(back: i32, source: i32) -> i32 {
    let (back, push) = (f64::from(back) / 255.0, f64::from(source) / 127.5 - 1.0);
    let lightest = if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
    let reach = if push <= 0.0 { back * (1.0 - back) } else { lightest - back };
    ((back + push * reach) * 255.0).round() as i32
}

fn luminosity([red, green, blue]: Rgb) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn extremes([red, green, blue]: Rgb) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

/// `color` with the luminosity of `model`, pulled towards grey as far as it takes to stay in range.
fn with_luminosity(color: Rgb, model: Rgb) -> Rgb {
    let wanted = luminosity(model);
    let shifted = color.map(|value| value + wanted - luminosity(color));
    let pull = match extremes(shifted) {
        (low, _) if low < 0.0 => wanted / (wanted - low),
        (_, high) if high > 1.0 => (1.0 - wanted) / (high - wanted),
        _ => 1.0,
    };
    shifted.map(|value| wanted + (value - wanted) * pull)
}

/// `color` with the saturation of `model`.
fn with_saturation(color: Rgb, model: Rgb) -> Rgb {
    let ((low, high), (model_low, model_high)) = (extremes(color), extremes(model));
    let stretch = |value| if high > low { (value - low) * (model_high - model_low) / (high - low) } else { 0.0 };
    // When the two lowest channels are neighbours and equal, Aseprite leaves the first as it was.
    match color {
        [red, green, blue] if red == green && green <= blue => [red, stretch(green), stretch(blue)],
        [red, green, blue] if green == blue && blue < red => [stretch(red), green, stretch(blue)],
        _ => color.map(stretch),
    }
}
