"""Writes the encoded files beside it (needs numpy, soundfile and metaflac)."""

import subprocess
from pathlib import Path

import numpy as np
import soundfile

folder = Path(__file__).parent
kinds = {"tones.ogg": "VORBIS", "tones.flac": "PCM_16", "tones.mp3": "MPEG_LAYER_III"}
for name, encoding in (kinds | {"ima.wav": "IMA_ADPCM", "ms.wav": "MS_ADPCM", "ulaw.wav": "ULAW"}).items():
    rate = 22_050 if name.endswith(("ogg", "mp3")) else 8000
    tones = np.sin(2 * np.pi * np.outer(np.arange(rate // 2) / rate, [440, 660])) / 4
    if name.endswith("flac"):
        # Only a loop that ends before this silence goes on sounding.
        tones[3200:] = 0
    soundfile.write(folder / name, tones, rate, encoding)
tags = ["--set-tag=LOOPSTART=1000", "--set-tag=LOOPLENGTH=2000", "--dont-use-padding"]
subprocess.run(["metaflac", *tags, folder / "tones.flac"], check=True)
