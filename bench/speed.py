"""Time every command beside its peers in one run, and print the tables of docs/speed.md.

Usage: AUXO_DATA=folder python bench/speed.py
"""

import os
import tempfile
from pathlib import Path

import dynamics
import genomes
import learners
import models
import peers
import run
import screen
from command import Auxo

if __name__ == "__main__":
    curves = run.media_curves()
    peers.dtw(curves[:2])  # compiles
    with tempfile.TemporaryDirectory() as scratch:
        auxo = Auxo(Path(scratch))
        print(f"| On {os.cpu_count()} cores | Result |\n|---|---|")
        for on_curves in (run.time_kernels, run.time_commands, run.check_agreement):
            on_curves(auxo, curves)
        for part in (screen.time_one_plate, screen.time_screen, screen.check_landmarks, run.time_large, learners.time_epoch, learners.time_large, dynamics.time_simulation, models.time_model_file, genomes.time_boosting, genomes.scale):
            part(auxo)
