"""Fits a pitched note: two spectra of harmonics with an envelope each, and sines for its strong stray partials."""

import numpy as np
from reference import NEVER, RATE, Array, Layer, envelopes, hertz, note_of, peaks, spectrogram

GROUPS = np.array([1, 1, 1, 1, 1, 1, 1, 1, 3, 5, 7, 9, 13, 19, 26, 38])
FULL = 20
HIGHEST_HERTZ = 14_000
ATTACKS = (0, 8, 12, 16, 20, 24, 28, 32)
FADING = [(attack, decay) for attack in ATTACKS for decay in range(11, 42, 2)]
# A slow decay would fit the first two seconds of a held note, and then let it die.
SUSTAINED = [(attack, decay) for attack in ATTACKS for decay in (*range(11, 34, 2), NEVER)]
# A second layer costs bytes and time, so it has to remove this much of the first's error.
WORTH_A_LAYER = 0.2


def fit(
    samples: Array, key: int, choices: list[tuple[int, int]], is_coherent: bool, has_stray_partials: bool
) -> list[Layer]:
    """Layers in tune with each other add their amplitudes (`is_coherent`); detuned ones add their power."""
    transpose = octave(samples, key) if not has_stray_partials else 0
    fundamental = float(hertz(key + transpose))
    window = max(round(3.5 * RATE / fundamental), 2048 if has_stray_partials else 768)
    frequencies, power = spectrogram(samples, window)
    shapes = envelopes(choices, window)
    layers = []
    for frequency in stray_partials(samples, fundamental) if has_stray_partials else []:
        near = np.abs(frequencies - frequency) < max(2 * RATE / window, frequency / 60)
        amplitude = np.sqrt(power[:, near].sum(1))
        power[:, near] = 0
        gains = np.sqrt(shapes) @ amplitude / shapes.sum(1)
        best = int((gains**2 * shapes.sum(1)).argmax())
        layers.append(Layer(gains[best], *choices[best], semitones=note_of(frequency) - key))

    edges = np.minimum((np.concatenate([[0], GROUPS.cumsum()]) + 0.5) * fundamental, HIGHEST_HERTZ)
    groups = np.stack([power[:, (frequencies >= a) & (frequencies < b)].sum(1) for a, b in zip(edges, edges[1:])])
    exponent = 0.5 if is_coherent else 1.0
    for shape, strengths in factorise(groups, shapes, exponent):
        amplitudes = np.sqrt(strengths ** (1 / exponent) / GROUPS)
        if amplitudes.max() > 0:
            steps = FULL + 2 * np.log2(amplitudes / amplitudes.max() + 1e-9)
            spectrum = [int(step) for step in np.round(steps).clip(0) * (amplitudes * np.sqrt(GROUPS) > 2)]
            layers.append(Layer(amplitudes.max(), *choices[shape], spectrum, transpose))
    return layers


def octave(samples: Array, key: int) -> int:
    """Organs sound below their key, and some instruments only above it."""
    frequencies, power = spectrogram(samples, min(round(12 * RATE / float(hertz(key))), 8192))
    ratio, energy = frequencies / hertz(key), power[3:].sum(0)
    share_near = lambda offset, period: energy[np.abs(ratio % period - offset) < 0.15].sum() / (energy.sum() + 1e-9)
    low_halves = energy[(np.abs(ratio % 1 - 0.5) < 0.15) & (ratio < 3)].sum() / (energy.sum() + 1e-9)
    return -12 if low_halves > 0.06 else 12 if share_near(1, 2) < 0.004 else 0


def stray_partials(samples: Array, fundamental: float) -> list[float]:
    is_stray = lambda ratio: abs(np.log2(ratio / max(round(ratio), 1))) > 0.3 / 12
    return [peak for peak in peaks(samples, 0.004) if is_stray(peak / fundamental) and peak < HIGHEST_HERTZ][:3]


def factorise(groups: Array, shapes: Array, exponent: float) -> list[tuple[int, Array]]:
    """The one or two shapes whose sum is closest to each group's power, and each group's strength in them."""
    target, basis = groups**exponent, shapes**exponent
    # Between the absolute error, which hears only the loudest harmonic, and the relative, which hears only noise.
    weights = (groups + groups.max() * 1e-5 + 1e-9) ** (0.35 - 2 * exponent)
    products = (basis[None] * weights[:, None]) @ basis.T
    matches = (weights * target) @ basis.T
    own = np.einsum("gii->gi", products) + 1e-30
    alone = matches**2 / own
    determinant = own[:, :, None] * own[:, None, :] * (1 + 1e-6) - products**2
    first = (matches[:, :, None] * own[:, None, :] - matches[:, None, :] * products) / determinant
    second = first.transpose(0, 2, 1)
    is_sum = (first > 0) & (second > 0)
    both = first * matches[:, :, None] + second * matches[:, None, :]
    paired = np.where(is_sum, both, np.maximum(alone[:, :, None], alone[:, None, :])).sum(0)

    total, single = (weights * target**2).sum(), int(alone.sum(0).argmax())
    single_error, pair_error = total - alone[:, single].sum(), total - paired.max()
    if single_error - pair_error < max(WORTH_A_LAYER * single_error, 0.004 * total):
        chosen = [(single, matches[:, single] / own[:, single])]
    else:
        a, b = (int(index) for index in np.unravel_index(paired.argmax(), paired.shape))
        only = lambda this, other: np.where(alone[:, this] >= alone[:, other], matches[:, this] / own[:, this], 0)
        chosen = [(x, np.where(is_sum[:, a, b], first[:, x, y], only(x, y))) for x, y in ((a, b), (b, a))]
    # Those weights favour too little over too much, so each group gets its energy back.
    model = sum(np.outer(strengths, basis[shape]) for shape, strengths in chosen) ** (1 / exponent)
    correction = np.clip(groups.sum(1) / (np.sum(model, axis=1) + 1e-9), 0.5, 3) ** exponent
    return [(shape, strengths * correction) for shape, strengths in chosen]
