import errno
import json
import os
import socket
import subprocess
import sys
import time
import warnings
from pathlib import Path
from unittest import mock

import numpy as np
import torch
from torchvision import transforms

import rangelens
from rangelens import _recording, _window
from support import HelperTest, Recorded, photo, pixels, random_states

# Stands in for the window: it notes how it was started, and what it was sent.
FAKE_WINDOW = """#!{python}
import json, os, socket, sys
listener = socket.socket(fileno=int(sys.argv[2]))
listener.settimeout(20)
origins = [listener.recv(999).decode() for _ in range({count})]
report = dict(option=sys.argv[1], origins=origins, session=os.getsid(0), parent=os.getppid(), env=dict(os.environ))
with open("part", "w") as file:
    json.dump(report, file)
os.rename("part", "window.json")
"""


class Samples(torch.utils.data.Dataset):
    transform = transforms.Compose([transforms.RandomCrop(8), transforms.ToTensor()])

    def __init__(self, traced):
        self.traced = traced

    def __len__(self):
        return 6

    def __getitem__(self, index):
        return rangelens.trace(self.transform, photo()) if self.traced else self.transform(photo())


def epoch(traced, context="fork"):
    torch.manual_seed(0)
    with warnings.catch_warnings(action="ignore"):  # About the number of cores, and about forking.
        return list(torch.utils.data.DataLoader(Samples(traced), 2, num_workers=2, multiprocessing_context=context))


class WindowTest(HelperTest):
    def setUp(self):
        super().setUp()
        self.enterContext(mock.patch.object(_window, "_started_at", -np.inf))
        self.address = self.runtime / "rangelens" / "window"

    def listen(self):
        self.address.parent.mkdir(0o700)
        self.listener = self.enterContext(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        self.listener.bind(str(self.address))
        self.listener.setblocking(False)

    def receive(self):
        origin, (descriptor,), _, _ = socket.recv_fds(self.listener, 999, 2)
        self.assertEqual(os.fstat(descriptor).st_nlink, 0)
        with os.fdopen(descriptor, "rb") as file:
            recorded = Recorded(file)
        self.assertEqual(origin.decode(), recorded.manifest["origin"])
        return recorded

    def install(self, script):
        program = self.runtime / "the program"
        program.write_text(script)
        program.chmod(0o700)
        os.environ.update(RANGELENS_PROGRAM=str(program), DISPLAY="for the fake window")

    def window_report(self):
        deadline = time.monotonic() + 20
        while not Path("window.json").exists() and time.monotonic() < deadline:
            time.sleep(0.02)
        return json.loads(Path("window.json").read_text())

    def test_sends_one_anonymous_file(self):
        self.listen()
        states = random_states()
        rangelens.show(pixels())
        self.assert_same(self.receive().arrays, [pixels()])
        self.assertRaises(BlockingIOError, self.receive)
        self.assertEqual((list(self.folder.iterdir()), self.out.getvalue()), ([], ""))
        self.assertEqual(random_states(), states)

    def test_save_does_not_send(self):
        self.listen()
        self.shown(pixels())
        self.assertRaises(BlockingIOError, self.receive)

    def test_sends_the_stages_before_an_exception(self):
        self.listen()
        with self.assertRaises(ZeroDivisionError):
            rangelens.trace([np.array, lambda _: 1 / 0], photo())
        self.assertEqual(self.receive().error["step"], 1)

    def test_full_queue_drops(self):
        self.listen()
        for _ in range(600):
            rangelens.show(np.eye(2))
        self.assert_same(self.receive().arrays, [np.eye(2)])
        self.assertEqual((list(self.folder.iterdir()), self.err.getvalue()), ([], ""))

    def test_without_a_runtime_folder(self):
        del os.environ["XDG_RUNTIME_DIR"]
        os.environ["TMPDIR"] = str(self.runtime)
        self.address = self.runtime / f"rangelens-{os.getuid()}" / "window"
        self.listen()
        rangelens.show(pixels())
        self.assert_same(self.receive().arrays, [pixels()])

    def test_refuses_a_folder_that_is_not_private(self):
        self.listen()
        self.address.parent.chmod(0o755)
        rangelens.show(pixels())
        self.address.parent.chmod(0o700)
        self.address.parent.symlink_to(self.address.parent.rename(self.runtime / "elsewhere"))
        rangelens.show(pixels())
        self.assertRaises(BlockingIOError, self.receive)
        self.assertIn("mode 0700", self.err.getvalue())
        self.assertEqual(len(list(self.folder.glob("*.npz"))), 2)

    def test_data_loader(self):
        self.listen()
        expected = epoch(traced=False)
        for context in ("fork", "spawn"):
            self.assert_same(epoch(True, context), expected)
            received = {self.receive().arrays[-1].tobytes() for _ in range(6)}
            self.assertEqual(received, {sample.numpy().tobytes() for sample in torch.cat(expected)})

    def test_starts_a_window_in_place_of_a_dead_one(self):
        self.listen()
        self.listener.close()
        self.install(FAKE_WINDOW.format(python=sys.executable, count=1))
        os.environ.update(LD_LIBRARY_PATH="/opt/mine", QT_QPA_PLATFORM="xcb", QT_QPA_FONTDIR="/env/cv2/qt/fonts")
        code = "import cv2, numpy, rangelens; rangelens.show(numpy.eye(2))"
        done = subprocess.run([sys.executable, "-X", "dev", "-c", code], capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, "", ""))
        report = self.window_report()
        self.assertEqual((report["option"], report["origins"]), ("--socket", ["<string>:1"]))
        self.assertNotEqual(report["session"], os.getsid(0))
        self.assertEqual((report["env"]["LD_LIBRARY_PATH"], report["env"]["QT_QPA_PLATFORM"]), ("/opt/mine", "xcb"))
        self.assertNotIn("QT_QPA_FONTDIR", report["env"])

    def test_workers_start_one_window(self):
        self.install(FAKE_WINDOW.format(python=sys.executable, count=6))
        epoch(traced=True)
        self.assertEqual(len(self.window_report()["origins"]), 6)
        self.assertEqual(self.address.parent.stat().st_mode & 0o777, 0o700)

    def test_window_that_cannot_open_is_not_started_again(self):
        self.install("#!/bin/sh\necho no display >&2\nexit 2\n")
        self.enterContext(mock.patch.object(_window, "_SECONDS_TO_OPEN", 60))
        deadline = time.monotonic() + 20
        while not self.out.getvalue() and time.monotonic() < deadline:
            rangelens.show(pixels())
        self.assertIn("Saved", self.out.getvalue())
        self.assertIn("window.log", self.err.getvalue())
        self.assertEqual(self.address.with_name("window.log").read_text(), "no display\n")


class HeadlessTest(HelperTest):
    def test_loop_keeps_one_file_and_prints_once(self):
        for number in range(5):
            rangelens.show(np.full((2, 2), number))
        (file,) = self.folder.iterdir()
        self.assertRegex(file.name, r"^rangelens-test_delivery-\d+\.npz$")
        self.assertEqual(Recorded(file).arrays[0].max(), 4)
        self.assertEqual(self.out.getvalue().count(f"run: rangelens {file.name}"), 1)

    def test_prints_the_programs_table(self):
        rangelens.show(pixels())
        (file,) = self.folder.iterdir()
        table = subprocess.run([os.environ["RANGELENS_PROGRAM"], "inspect", file.name], capture_output=True, text=True)
        self.assertIn("uint8", table.stdout)
        self.assertIn(table.stdout.rstrip(), self.out.getvalue())

    def test_prints_its_own_table_without_the_program(self):
        os.environ.update(RANGELENS_PROGRAM="/missing", DISPLAY="unused")
        rangelens.trace(np.negative, np.array([[1, np.nan], [0.5, 3]]))
        self.assertRegex(self.out.getvalue(), r"negative +image +ndarray +float64 +\(2, 2\) +-3\.\.-0\.5, 1 not finite")

    def test_exception_in_a_loop_is_printed_and_kept(self):
        def invert(image):
            return image * (1 / int(image.max()))

        with self.assertRaises(ZeroDivisionError):
            for number in (1, 0):
                rangelens.trace(invert, np.full((2, 2), number))
        (file,) = self.folder.glob("*-error.npz")
        self.assertIn(file.name, self.out.getvalue())

    def test_workers_print_once_a_run(self):
        code = "from test_delivery import epoch; epoch(True); epoch(True, 'spawn')"
        os.environ["PYTHONPATH"] = os.pathsep.join([str(Path(__file__).parent), *sys.path])
        epoch(traced=True)
        self.assertEqual(subprocess.check_output([sys.executable, "-c", code], text=True).count("Saved"), 1)
        self.assertEqual(len(list(self.folder.iterdir())), 1)

    def test_full_disk_does_not_stop_the_run(self):
        full = OSError(errno.ENOSPC, "No space left on device")
        with mock.patch.object(_recording.Recording, "write", side_effect=full):
            for _ in range(3):
                self.assert_same(rangelens.trace(np.array, photo()), pixels())
        self.assertEqual(self.err.getvalue().count("No space left"), 1)
        self.assertEqual(list(self.folder.iterdir()), [])
