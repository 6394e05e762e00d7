"""Fits a sound without harmonics as a few bands of noise and sines, each with an envelope."""

from functools import cache

import numpy as np
from reference import NEVER, RATE, Array, Layer, envelopes, hertz, note_of, peaks, spectrogram

WINDOW = 1536
BAND_EDGES = np.concatenate([np.arange(20, 200, 22), np.geomspace(200, 18_000, 28)])
SHAPES = [(attack, decay) for attack in (0, 9, 15, 22, 30, 36) for decay in (*range(4, 34, 2), 37, 42, NEVER)]
LOW_PASS, BAND_PASS, HIGH_PASS = (2, 1), (0, -1), (-2, 1)
# The centre as a MIDI note, the damping and the feed-forward coefficients.
FILTERS = [
    (note, damping, zeros)
    for note in range(33, 130, 3)
    for damping in (8, 20, 45)
    for zeros in (LOW_PASS, BAND_PASS, HIGH_PASS)
]
# The exponent of the beta-divergence: 0 would count quiet cells as much as loud ones, and 2 only the loudest.
BETA = 0.3
ROUNDS = 3


def bands(frequencies: Array, power: Array) -> Array:
    return np.add.reduceat(power, np.searchsorted(frequencies, BAND_EDGES), axis=-1)[..., :-1]


@cache
def filter_responses() -> tuple[Array, Array]:
    """Each filter's share of its output in each band, and its gain in power."""
    frequencies = np.fft.rfftfreq(4096, 1 / RATE)
    delay = np.exp(-2j * np.pi * frequencies / RATE)
    powers = []
    for note, damping, (second, third) in FILTERS:
        angle = 2 * np.pi * hertz(note) / RATE
        width = np.sin(angle) * damping / 64
        poles = 1 - (2 * np.cos(angle) * delay - (1 - width) * delay**2) / (1 + width)
        powers.append(np.abs((1 + second * delay + third * delay**2) / poles) ** 2)
    power = np.array(powers)
    return bands(frequencies, power) / power.sum(1, keepdims=True), power.mean(1)


def sine_response(frequency: float) -> Array:
    frequencies, power = spectrogram(np.sin(2 * np.pi * frequency / RATE * np.arange(2 * RATE)), WINDOW)
    return bands(frequencies, power[-1])


def best_atom(target: Array, others: Array, atoms: Array) -> tuple[int, float, float]:
    """The atom to add to `others`, its gain, and the divergence that is left."""
    atoms = atoms.reshape(len(atoms), -1).astype(np.float32)
    target, others = target.ravel().astype(np.float32), others.ravel().astype(np.float32)
    weights = target ** (BETA - 2)
    gains = np.maximum(atoms @ (weights * (target - others).clip(0)) / (atoms**2 @ weights + 1e-20), 1e-9)
    for _ in range(2):
        model = others + gains[:, None] * atoms
        slope = atoms * model ** (BETA - 1)
        gains *= (slope * target / model).sum(1) / (slope.sum(1) + 1e-20)
    model = others + gains[:, None] * atoms
    divergence = (model ** (BETA - 1) * (model / BETA + target / (1 - BETA))).sum(1)
    divergence -= (target**BETA).sum() / (BETA * (1 - BETA))
    best = int(divergence.argmin())
    return best, float(gains[best]), float(divergence[best])


def fit(samples: Array, key: int, most: int, has_drum_skin: bool = False) -> list[Layer]:
    """Up to `most` layers. With `has_drum_skin`, the first is a sine at the strongest low frequency."""
    frequencies, power = spectrogram(samples, WINDOW)
    tones = [peak for peak in peaks(samples, 0.02) if peak < 14_000][:4]
    if has_drum_skin:
        tones.insert(0, float(frequencies[(power.sum(0) * (frequencies > 35) * (frequencies < 900)).argmax()]))
    return fit_bands(bands(frequencies, power), key, most, tones, has_drum_skin)


def fit_breath(samples: Array, key: int) -> list[Layer]:
    """One band of noise for what lies between the harmonics."""
    frequencies, power = spectrogram(samples, 4096)
    is_between = np.abs(frequencies / hertz(key) % 1 - 0.5) < 0.25
    filled = np.stack([np.interp(frequencies, frequencies[is_between], row[is_between]) for row in power])
    return fit_bands(bands(frequencies, filled), key, 1, [], False)


def fit_bands(measured: Array, key: int, most: int, tones: list[float], starts_with_tone: bool) -> list[Layer]:
    peak, floor = measured.max() + 1e-9, 2e-5
    target = measured / peak + floor
    responses, filter_gains = filter_responses()
    spectra = np.concatenate([responses, *(sine_response(tone)[None] for tone in tones)])
    shapes = envelopes(SHAPES, WINDOW)
    # A shape, a spectrum and a gain for each layer.
    atoms: list[tuple[int, int, float]] = []

    def model(atoms: list[tuple[int, int, float]]) -> Array:
        return sum((gain * np.outer(shapes[a], spectra[b]) for a, b, gain in atoms), np.full_like(target, floor))

    def refit(index: int) -> float:
        others = model(atoms[:index] + atoms[index + 1 :])
        shape, spectrum, _ = atoms[index]
        if index > 0 or not starts_with_tone:
            spectrum, _, _ = best_atom(target, others, shapes[shape][None, :, None] * spectra[:, None, :])
        shape, gain, divergence = best_atom(target, others, shapes[:, :, None] * spectra[spectrum])
        atoms[index] = (shape, spectrum, gain)
        return divergence

    divergence = np.inf
    while len(atoms) < most:
        before = list(atoms)
        missing = (target - model(atoms)).clip(0).sum(1) ** BETA
        first_shape = int((shapes**BETA @ missing / np.linalg.norm(shapes**BETA, axis=1)).argmax())
        atoms.append((first_shape, len(FILTERS), 0.0) if tones else (first_shape, 0, 0.0))
        for _ in range(ROUNDS):
            improved = [refit(index) for index in reversed(range(len(atoms)))][-1]
        if improved > 0.85 * divergence:
            atoms[:] = before
            break
        divergence = improved

    layers = []
    for shape, spectrum, gain in atoms:
        layer = Layer(float(np.sqrt(gain * peak)), *SHAPES[shape])
        if spectrum >= len(FILTERS):
            layer.semitones = note_of(tones[spectrum - len(FILTERS)]) - key
        else:
            note, layer.damping, zeros = FILTERS[spectrum]
            # Even noise from -1 to 1 has two thirds of the power of a sine.
            boost = np.sqrt(filter_gains[spectrum] * 2 / 3)
            loss = max(round(2 * np.log2(boost)), 0)
            layer.amplitude *= 2 ** (loss / 2) / boost
            layer.semitones, layer.spectrum = note - key, [loss, *zeros]
        layers.append(layer)
    return layers
