#!/usr/bin/env python3
"""Writes the synthesiser's table of instruments, by measuring single notes of a General MIDI sound font.

Usage: fit.py FluidR3_GM.sf2 > crates/minipixels-sound-import/src/midi/instruments.txt   (needs numpy and libfluidsynth)
"""

import sys
from dataclasses import replace

import harmonic
import numpy as np
import percussive
from reference import BLOCK_SECONDS, DRUMS, HELD_SECONDS, RATE, Array, FluidSynth, Layer, seconds

HEADER = """\
# Written by tools/instruments/fit.py. Each row is a layer (see `Layer` in minipixels-core):
# instrument key transpose cents sweep attack decay release sweep-time vibrato pan level damping spectrum..."""
KEYS = range(33, 94, 12)
DRUM_KEYS = range(27, 88)
SHORT_SECONDS = 0.2
LEAST_LEVEL = 9
# A note that never ended would hold its voice for ever.
LONGEST_RELEASE = 32

# What a measurement of levels does not show. Programs count from 0.
BELLS = {*range(8, 15), 47, 98, 108, 112, 113, 114, 123, 124}
FADING = {*range(16), *range(24, 29), *range(32, 38), 45, 46, 47, 55, *range(104, 109), 112, 113, 114}
UNPITCHED = {115, 116, 117, 118, 119, 120, 121, 122, 125, 126, 127}
BREATHY = {75, 76, 77}
# Cents between the players of a section.
ENSEMBLES = {3: 14, 21: 10, 23: 8, 44: 12, 48: 10, 49: 10, 50: 9, 51: 9, 52: 12, 54: 9, 61: 8, 62: 8, 63: 8, 81: 7}
ENSEMBLES |= dict.fromkeys([*range(88, 98), 99, 100, 101, 102, 103], 9)
# Cents of vibrato.
VIBRATOS = {18: 8, 22: 6, 40: 14, 41: 13, 42: 12, 43: 7, 52: 8, 53: 8}
VIBRATOS |= {68: 6, 72: 8, 73: 8, 77: 12, 78: 16, 79: 8, 110: 12}
# Semitones that a drum's skin starts above its tone, and the code of the time that it takes to settle.
SKINS = {(DRUMS, key): (12, 6) for key in (35, 36)} | {(DRUMS, key): (3, 15) for key in (41, 43, 45, 47, 48, 50)}
SKINS |= {(DRUMS, key): (4, 6) for key in (38, 40, *range(60, 67), 86, 87)}
SKINS |= {(program, key): skin for program, skin in {116: (3, 12), 117: (3, 15), 118: (9, 18)}.items() for key in KEYS}


def release_rate(held: Array, short: Array) -> float:
    """The halvings a second that letting a note go adds, until it is 15 dB below the same note held."""
    step = RATE // 200
    energy = lambda samples: np.add.reduceat(samples**2, np.arange(round(SHORT_SECONDS * RATE), len(samples), step))
    smooth = lambda samples: np.convolve(energy(samples), np.ones(3), "same") + 1e-12
    ratio = smooth(short) / smooth(held)
    last = int(np.argmax(np.append(ratio, 0) < 2**-5))
    return float(-np.log2(ratio[: last + 1][-1].clip(2**-5, 1)) / 2 / ((last + 1) * step / RATE))


def unpitched(samples: Array, instrument: int, key: int) -> list[Layer]:
    skin = SKINS.get((instrument, key))
    layers = percussive.fit(samples, key, 4, has_drum_skin=skin is not None)
    if skin:
        layers[0].sweep, layers[0].sweep_time = skin
        layers[0].semitones -= skin[0] / 5
    return layers


def drum(synth: FluidSynth, key: int) -> list[Layer]:
    sides = synth.note(DRUMS, key, SHORT_SECONDS)
    left, right = (sides**2).sum(1) + 1e-9
    pan = 8 * round(8 * (right - left) / (right + left))
    layers = unpitched(sides.mean(0), DRUMS, key)
    return [replace(layer, release=min(layer.decay, LONGEST_RELEASE), pan=pan) for layer in layers]


def program(synth: FluidSynth, number: int, key: int) -> list[Layer]:
    samples = synth.note(number, key, HELD_SECONDS).mean(0)
    if not samples.any():
        return []
    if number in UNPITCHED:
        layers = unpitched(samples, number, key)
    else:
        choices = harmonic.FADING if number in FADING else harmonic.SUSTAINED
        layers = harmonic.fit(samples, key, choices, number not in ENSEMBLES, number in BELLS)
    for layer in layers:
        layer.vibrato = VIBRATOS.get(number, 0)
    if cents := ENSEMBLES.get(number):
        main = max(layers, key=lambda layer: layer.amplitude * min(float(seconds(layer.decay)), 1))
        layers.append(replace(main, amplitude=main.amplitude * 0.45, semitones=main.semitones + cents / 100, pan=32))
        main.amplitude, main.pan, main.semitones = main.amplitude * 0.89, -8, main.semitones - cents / 400
    if number in BREATHY:
        layers += percussive.fit_breath(samples, key)
    short = synth.note(number, key, SHORT_SECONDS).mean(0)
    rate = release_rate(samples[: len(short)], short[: len(samples)])
    for layer in layers:
        half_life = 1 / (rate + 1 / seconds(layer.decay))
        layer.release = int(np.clip(round(4 * np.log2(half_life / BLOCK_SECONDS)), 2, LONGEST_RELEASE))
    return layers


def main() -> None:
    synth = FluidSynth(sys.argv[1])
    print(HEADER)
    for instrument in range(DRUMS + 1):
        for key in DRUM_KEYS if instrument == DRUMS else KEYS:
            layers = drum(synth, key) if instrument == DRUMS else program(synth, instrument, key)
            for layer in layers:
                if layer.level() >= LEAST_LEVEL:
                    print(layer.row(instrument, key))


if __name__ == "__main__":
    main()
