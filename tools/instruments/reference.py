"""Single notes from FluidSynth, and the measurements that every fit starts from."""

import ctypes
import ctypes.util
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

RATE = 44_100
BLOCK_SECONDS = 128 / RATE
DRUMS = 128
VELOCITY = 96
HELD_SECONDS = 1.8
# From FluidSynth's samples to the engine's, at full velocity and volume. A typical song then needs no gain.
SCALE = 32_768 * 2.4 * (127 / VELOCITY) ** 2 * (127 / 100) ** 2
# The amplitude of a layer of level 0.
QUIETEST = 16
# The code of a decay that takes minutes.
NEVER = 63
# Most notes are short, so the start of a note is measured more finely than its end.
SEGMENT_EDGES = np.array([-10, 10, 25, 45, 70, 100, 140, 190, 250, 330, 430, 560, 720, 920, 1200, 1700]) / 1000
FRAME_TIMES = np.concatenate([np.linspace(a, b, 7)[1::2] for a, b in zip(SEGMENT_EDGES, SEGMENT_EDGES[1:])])


@dataclass
class Layer:
    """The engine's layer, with its amplitude and pitch not yet rounded, half-lives, and a sweep in semitones."""

    amplitude: float
    attack: int
    decay: int
    spectrum: list[int] = field(default_factory=lambda: [20])
    semitones: float = 0
    release: int = 0
    sweep: int = 0
    sweep_time: int = 0
    vibrato: int = 0
    pan: int = 0
    damping: int = 0

    def level(self) -> int:
        return round(4 * np.log2(self.amplitude / QUIETEST + 1))

    def row(self, instrument: int, key: int) -> str:
        transpose = round(self.semitones)
        pitch = [transpose, round((self.semitones - transpose) * 100), round(64 * (2 ** (self.sweep / 12) - 1))]
        times = [self.attack, *map(time_constant, (self.decay, self.release, self.sweep_time))]
        numbers = [instrument, key, *pitch, *times, self.vibrato, self.pan, self.level(), self.damping, *self.spectrum]
        return " ".join(map(str, np.trim_zeros(numbers, "b")))


class FluidSynth:
    def __init__(self, sound_font: str) -> None:
        self.library = library = ctypes.CDLL(ctypes.util.find_library("fluidsynth"))
        library.new_fluid_settings.restype = library.new_fluid_synth.restype = ctypes.c_void_p
        settings = ctypes.c_void_p(library.new_fluid_settings())
        for effect in (b"synth.reverb.active", b"synth.chorus.active"):
            library.fluid_settings_setint(settings, effect, 0)
        self.synth = ctypes.c_void_p(library.new_fluid_synth(settings))
        if library.fluid_synth_sfload(self.synth, sound_font.encode(), 1) < 0:
            raise SystemExit(f"cannot load {sound_font}")

    def note(self, instrument: int, key: int, held: float) -> Array:
        """Both channels of a note that is held for `held` seconds, on the engine's scale."""
        channel = 9 if instrument == DRUMS else 0
        self.library.fluid_synth_all_sounds_off(self.synth, -1)
        self.render(0.01)
        self.library.fluid_synth_program_change(self.synth, channel, instrument % DRUMS)
        self.library.fluid_synth_noteon(self.synth, channel, key, VELOCITY)
        start = self.render(held)
        self.library.fluid_synth_noteoff(self.synth, channel, key)
        return np.concatenate([start, self.render(HELD_SECONDS - held)], axis=1) * SCALE

    def render(self, seconds: float) -> Array:
        sides = np.zeros((2, round(seconds * RATE / 64) * 64), np.float32)
        left, right = (ctypes.c_void_p(side.ctypes.data) for side in sides)
        self.library.fluid_synth_write_float(self.synth, sides.shape[1], left, 0, 1, right, 0, 1)
        return sides.astype(np.float64)


def hertz(note: float | Array) -> Array:
    return np.asarray(440 * 2 ** ((note - 69) / 12))


def note_of(frequency: float) -> float:
    return float(69 + 12 * np.log2(frequency / 440))


def seconds(code: float | Array) -> Array:
    """The time that a layer's code stands for."""
    return np.asarray(BLOCK_SECONDS * 2 ** (code / 4))


def time_constant(half_life: int) -> int:
    """The code by which the engine knows a half-life: that of the part that a block takes away. 0 stays 0."""
    return round(-4 * np.log2(1 - 0.5 ** (BLOCK_SECONDS / seconds(half_life)))) if half_life else 0


def spectrogram(samples: Array, window: int) -> tuple[Array, Array]:
    """Frequencies, and for each segment the squared amplitudes at them: a sine's add up to its own squared."""
    size = 1 << (2 * window - 1).bit_length()
    taper = np.hanning(window)
    starts = np.round(FRAME_TIMES * RATE).astype(int) + window - window // 2
    frames = np.pad(samples, window)[starts[:, None] + np.arange(window)] * taper
    power = np.abs(np.fft.rfft(frames, size)) ** 2 * 4 / (size * (taper**2).sum())
    return np.fft.rfftfreq(size, 1 / RATE), power.reshape(-1, 3, power.shape[1]).mean(1)


def envelopes(shapes: list[tuple[int, int]], window: int) -> Array:
    """The squared amplitude that `spectrogram` sees in each segment, for each pair of an attack and a decay."""
    offsets = (np.arange(16) + 0.5) / 16
    weights = np.sin(np.pi * offsets) ** 4
    time = np.maximum(FRAME_TIMES[:, None] + (offsets - 0.5) * window / RATE, 0)
    attack, decay = seconds(np.array(shapes, float).T)[:, :, None, None]
    power = (np.minimum(time / attack, 1) * 0.5 ** (time / decay)) ** 2 @ weights / weights.sum()
    return np.asarray(power.reshape(len(shapes), -1, 3).mean(2))


def peaks(samples: Array, least_share: float) -> list[float]:
    """The frequencies of the clear tones in a note's start that have that share of its energy, strongest first."""
    size = 1 << 14
    power = np.abs(np.fft.rfft(samples[:size] * np.hanning(2 * size)[size:], 2 * size)) ** 2
    total, found = power.sum(), []
    for _ in range(12):
        top = int(power.argmax())
        reach = max(8, top // 60)
        around, near = power[max(top - 8 * reach, 0) : top + 8 * reach], power[max(top - reach, 0) : top + reach]
        is_clear = near.mean() > 8 * np.median(around[around > 0]) if near.any() else False
        if is_clear and near.sum() > least_share * total and top > 20:
            found.append(top * RATE / (2 * size))
        near[:] = 0
    return found
