"""What the helper's tests share."""

import contextlib
import io
import json
import os
import random
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import numpy as np
import torch
from PIL import Image

import rangelens
from rangelens import _notes
from rangelens._program import program_environment

PROGRAM = os.environ.get("RANGELENS_PROGRAM", "rangelens")


def pixels(shape=(24, 32, 3)):
    return np.random.default_rng(1).integers(0, 256, shape, np.uint8)


def photo():
    return Image.fromarray(pixels())


def labels():
    return Image.fromarray(np.kron(pixels((3, 4)) % 5, np.ones((8, 8), np.uint8)))


def seed(number):
    torch.manual_seed(number)
    np.random.seed(number)
    random.seed(number)


def random_states():
    numpy_state = np.random.get_state()
    return torch.get_rng_state().tolist(), numpy_state[1].tolist(), numpy_state[2:], random.getstate()


class Recorded:
    """A recording, as NumPy reads it."""

    def __init__(self, file):
        with np.load(file) as archive:
            self.entries = dict(archive)
        self.manifest = json.loads(self.entries["rangelens_manifest"].tobytes())
        self.steps, self.stages, self.error = (self.manifest[key] for key in ("steps", "stages", "error"))
        self.arrays = [self.entries[stage["array"]] for stage in self.stages]

    def of_steps(self, key):
        return [step[key] for step in self.steps]

    def of_stages(self, key):
        return [stage.get(key) for stage in self.stages]


class HelperTest(unittest.TestCase):
    """Runs in a scratch folder, with no display and out of reach of the user's own window."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.runtime = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.file = self.folder / "t.npz"
        self.enterContext(contextlib.chdir(self.folder))
        self.enterContext(
            mock.patch.dict(os.environ, XDG_RUNTIME_DIR=str(self.runtime), DISPLAY="", WAYLAND_DISPLAY="")
        )
        self.out = self.enterContext(contextlib.redirect_stdout(io.StringIO()))
        self.err = self.enterContext(contextlib.redirect_stderr(io.StringIO()))
        _notes._said.clear()

    def shown(self, *values, mask=None):
        self.assertIsNone(rangelens.show(*values, mask=mask, save=self.file))
        return Recorded(self.file)

    def traced(self, transform, image, mask=None):
        self.result = rangelens.trace(transform, image, mask, save=self.file)
        return Recorded(self.file)

    def inspected(self, *options):
        command = [PROGRAM, "inspect", self.file, "--json", *options]
        done = subprocess.run(command, capture_output=True, text=True, env=program_environment())
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return json.loads(done.stdout)

    def assert_same(self, actual, expected):
        self.assertIs(type(actual), type(expected))
        if isinstance(expected, dict):
            self.assert_same(list(actual.items()), list(expected.items()))
        elif isinstance(expected, (tuple, list)):
            for pair in zip(actual, expected, strict=True):
                self.assert_same(*pair)
        else:
            np.testing.assert_array_equal(np.asarray(actual), np.asarray(expected), strict=True)
