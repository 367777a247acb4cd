import collections
import io
import subprocess
import sys
import zipfile
from importlib import resources
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torchvision import tv_tensors

import rangelens
from support import HelperTest, labels, photo, pixels


def reopened(image, file_format, **options):
    file = io.BytesIO()
    image.save(file, file_format, **options)
    return Image.open(file)


class ShowTest(HelperTest):
    def test_tensors_keep_their_values(self):
        base = torch.arange(24.0).reshape(2, 3, 4)
        values = base.numpy().copy()
        cases = {
            "gradient": (base.clone().requires_grad_() * 1, values),
            "float16": (base.half(), values.astype(np.float16)),
            "float64": (base.double(), values.astype(np.float64)),
            "int64": (base.long(), values.astype(np.int64)),
            "bool": (base > 5, values > 5),
            "permuted": (base.permute(2, 0, 1), values.transpose(2, 0, 1)),
            "expanded": (base.expand(5, 2, 3, 4), np.broadcast_to(values, (5, 2, 3, 4))),
            "channels last": (base[None].contiguous(memory_format=torch.channels_last), values[None]),
            "negative view": (torch.complex(base, base).conj().imag, -values),
            "sparse": (base.to_sparse(), values),
            "parameter": (torch.nn.Parameter(base), values),
        }
        for name, (tensor, expected) in cases.items():
            with self.subTest(name):
                recorded = self.shown(tensor)
                self.assert_same(recorded.arrays[0], expected)
                self.assertTrue(recorded.arrays[0].flags.c_contiguous)
                self.assertEqual(recorded.of_stages("kind"), ["tensor"])

    def test_bfloat16_is_stored_as_float32(self):
        tensor = torch.rand(3, 4, 5).bfloat16()
        recorded = self.shown(tensor)
        self.assert_same(recorded.arrays[0], tensor.float().numpy())
        self.assertEqual(recorded.of_stages("dtype"), ["bfloat16"])

    def test_complex_values_are_shown_in_two_parts(self):
        recorded = self.shown(torch.full((2, 2), 1 + 2j).conj())
        self.assertEqual(recorded.of_stages("name"), ["real", "imag"])
        self.assertEqual([array[0, 0] for array in recorded.arrays], [1, -2])

    def test_tensor_stays_resizable(self):
        tensor = torch.zeros(2, 2)
        self.shown(tensor)
        self.assertTrue(tensor.untyped_storage().resizable())

    def test_tv_tensors(self):
        boxes = tv_tensors.BoundingBoxes([[0, 0, 2, 2]], format="XYXY", canvas_size=(24, 32))
        recorded = self.shown(tv_tensors.Image(photo()), boxes, tv_tensors.Mask(labels()))
        self.assertEqual(recorded.of_stages("tensor_type"), ["Image", "Mask"])
        self.assertEqual(recorded.of_stages("source"), ["image", "mask"])

    def test_arrays_become_little_endian_in_c_order(self):
        array = np.arange(12, dtype=">u2").reshape(3, 4).T
        stored = self.shown(array).arrays[0]
        self.assertEqual((stored.dtype.str, stored.flags.c_contiguous), ("<u2", True))
        self.assertEqual(stored.tolist(), array.tolist())

    def test_pil_modes(self):
        images = [photo().convert(mode) for mode in ("1", "L", "LA", "P", "PA", "RGB", "RGBA", "CMYK", "I", "F")]
        images.append(Image.frombytes("I;16B", (2, 1), b"\x01\x02\xff\x00"))
        recorded = self.shown(images)
        self.assertEqual(recorded.of_stages("mode"), [image.mode for image in images])
        self.assertEqual([array.tolist() for array in recorded.arrays], [np.array(each).tolist() for each in images])
        self.assertEqual(set(recorded.arrays[0].tobytes()), {0, 1})

    def test_palette_and_transparency(self):
        image = Image.frombytes("P", (3, 1), bytes([0, 1, 2]))
        image.putpalette([1, 2, 3, 4, 5, 6, 7, 8, 9])
        files = [reopened(image, "PNG", transparency=given) for given in (1, b"\x80\x40")]
        recorded = self.shown(files, reopened(photo(), "PNG", transparency=(1, 2, 3)))
        self.assertEqual(recorded.stages[0]["palette"], [1, 2, 3, 255, 4, 5, 6, 255, 7, 8, 9, 255])
        self.assertEqual(recorded.of_stages("transparency"), [[255, 0, 255], [128, 64, 255], [1, 2, 3]])

    def test_orientation_and_format(self):
        exif = Image.Exif()
        exif[0x0112] = 6
        recorded = self.shown(reopened(photo(), "JPEG", exif=exif), photo())
        self.assertEqual(recorded.of_stages("orientation"), [6, None])
        self.assertEqual(recorded.of_stages("format"), ["JPEG", None])

    def test_the_frame_that_was_sought(self):
        for file_format in ("GIF", "TIFF", "PNG", "WEBP"):
            with self.subTest(file_format):
                image = reopened(photo(), file_format, save_all=True, append_images=[photo().rotate(180)])
                image.seek(1)
                self.assert_same(self.shown(image).arrays[0], np.array(image))

    def test_batches(self):
        images, masks = torch.rand(2, 3, 4, 4), torch.zeros(2, 4, 4)
        batch = {"pixel_values": images, "gt_seg": masks, "label": torch.tensor([1, 2]), "boxes": torch.rand(2, 4)}
        recorded = self.shown([batch, ("a.png", "b.png")], images, mask=masks)
        self.assertEqual(recorded.of_stages("name"), ["pixel_values", "gt_seg", "image", "mask"])
        self.assertEqual(recorded.of_stages("source"), ["image", "mask", "image", "mask"])
        self.assertEqual(self.shown(images, images, images).of_stages("name"), ["image", "value2", "value3"])
        sample = collections.namedtuple("Sample", "masked_image target")(images, masks)
        self.assertEqual(self.shown(sample).of_stages("source"), ["image", "mask"])

    def test_batch_of_images_and_targets(self):
        images = torch.rand(2, 3, 4, 5)
        self.assertEqual(self.shown([images, images[:, 0].long()]).of_stages("source"), ["image", "mask"])
        self.assertEqual(self.shown([images, images.long()]).of_stages("source"), ["image", "image"])

    def test_a_picture_under_gt_is_no_mask(self):
        values = {"gt": torch.rand(3, 8, 8), "target": photo(), "label": torch.randint(0, 9, (8, 8))}
        self.assertEqual(self.shown(values).of_stages("source"), ["image", "image", "mask"])

    def test_nothing_to_show(self):
        endless = []
        endless.append(endless)
        for values in [(), ("a.png",), (endless,), (np.array([["a"]]),)]:
            with self.assertRaisesRegex(TypeError, "needs a PIL image"):
                rangelens.show(*values)
        with self.assertRaisesRegex(TypeError, r"Tensor of shape \(3,\)"):
            rangelens.show(torch.zeros(3))

    def test_the_file(self):
        recorded = self.shown(pixels(), mask=labels())
        self.assertEqual(recorded.manifest["version"], 1)
        self.assertRegex(recorded.manifest["origin"], r"^support\.py:\d+$")
        with zipfile.ZipFile(self.file) as archive:
            self.assertEqual(archive.namelist(), ["stage0.npy", "stage1.npy", "rangelens_manifest.npy"])
            self.assertEqual({entry.compress_type for entry in archive.infolist()}, {zipfile.ZIP_STORED})
        self.assertEqual(list(self.folder.iterdir()), [self.file])
        self.assertEqual(self.out.getvalue() + self.err.getvalue(), "")

    def test_a_file_that_cannot_be_written(self):
        with self.assertRaisesRegex(FileNotFoundError, "missing/t.npz"):
            rangelens.show(pixels(), save="missing/t.npz")
        self.file.mkdir()
        with self.assertRaises(IsADirectoryError):
            rangelens.show(pixels(), save=self.file)
        self.assertEqual(list(self.folder.iterdir()), [self.file])

    def test_never_saves_over_the_image(self):
        photo().save("a.png")
        with Image.open("a.png") as image:
            with self.assertRaises(FileExistsError):
                rangelens.show(image, save="a.png")
            self.assert_same(np.array(image), pixels())

    def test_replaces_only_a_recording(self):
        np.savez("data.npz", x=pixels())
        with self.assertRaises(FileExistsError):
            rangelens.show(pixels(), save="data.npz")
        for _ in range(2):
            rangelens.show(pixels(), save="t.npz")
        with np.load("data.npz") as kept:
            self.assert_same(kept["x"], pixels())

    def test_a_kill_leaves_no_file(self):
        code = (
            "import os, zipfile, numpy, rangelens; zipfile.ZipFile.close = lambda _: os._exit(9);"
            "rangelens.show(numpy.eye(2), save='t.npz')"
        )
        self.assertEqual(subprocess.run([sys.executable, "-c", code], check=False).returncode, 9)
        self.assertEqual([*Path().glob(".*.part"), *Path().glob("*.npz")], [])

    def test_needs_only_numpy(self):
        code = (
            "import sys, threading, numpy, rangelens; rangelens.trace([abs], numpy.eye(2), save='t.npz');"
            "print({'torch', 'PIL', 'cv2'} & set(sys.modules), threading.active_count())"
        )
        self.assertEqual(subprocess.check_output([sys.executable, "-c", code], text=True), "set() 1\n")
        self.assertTrue(resources.files(rangelens).joinpath("py.typed").is_file())
