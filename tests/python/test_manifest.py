"""A recording with a damaged manifest is refused, with the cause."""

import json
import subprocess

import numpy as np
from torchvision import transforms

from rangelens._program import program_environment
from support import PROGRAM, HelperTest, labels, photo

DAMAGE = {
    "version 2": lambda manifest: manifest.update(version=2),
    "lists no stage": lambda manifest: manifest.update(stages=[]),
    "'steps' not found": lambda manifest: manifest.pop("steps"),
    "has no array ['gone']": lambda manifest: manifest["stages"][0].update(array="gone"),
    "cannot be an image of mode L": lambda manifest: manifest["stages"][0].update(mode="L"),
    "outside 0..255": lambda manifest: manifest["stages"][0].update(palette=[1e300]),
    "no kind of stage": lambda manifest: manifest["stages"][0].update(kind="list"),
    "that is not there": lambda manifest: manifest["steps"][0].update(inputs=[99]),
    "before what it was made from": lambda manifest: manifest["steps"][0].update(inputs=[3]),
    "more than 10,000 stages": lambda manifest: manifest.update(stages=manifest["stages"][:1] * 10_001),
}


class ManifestTest(HelperTest):
    def test_damage_is_named(self):
        for cause, damage in DAMAGE.items():
            with self.subTest(cause):
                recorded = self.traced(transforms.Compose([transforms.ToTensor()]), photo(), labels())
                damage(recorded.manifest)
                text = np.frombuffer(json.dumps(recorded.manifest).encode(), np.uint8)
                np.savez(self.file, **{**recorded.entries, "rangelens_manifest": text})
                command = [PROGRAM, "inspect", self.file]
                done = subprocess.run(command, capture_output=True, text=True, env=program_environment())
                self.assertEqual(done.returncode, 2)
                self.assertIn(cause, done.stderr)
                self.assertIn("t.npz", done.stderr)
