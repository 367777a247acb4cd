"""Steps that RangeLens has never seen: their bugs are named from the values alone, and correct ones raise no alarm."""

import contextlib
import random
from pathlib import Path

import cv2
import numpy as np
import torch
import torchvision.transforms.functional as tf
from PIL import Image, ImageFilter
from torchvision import transforms, tv_tensors
from torchvision.transforms import v2

from support import HelperTest, seed

SAMPLES = Path(__file__).parents[2] / "resources" / "samples"
PHOTO = Image.open(SAMPLES / "lake.jpg").resize((240, 160))
MASK = Image.open(SAMPLES / "lake_labels.png").resize((240, 160), Image.NEAREST)
DEPTH = Image.fromarray(np.array(Image.open(SAMPLES / "lake_depth.png"))[::4, ::4].copy())
IDS = Image.fromarray(np.array(MASK))
BINARY = Image.fromarray((np.array(MASK) == 2).astype(np.uint8) * 255)
EMPTY = Image.new("L", PHOTO.size)
MEAN, STD = np.array([0.485, 0.456, 0.406], np.float32), np.array([0.229, 0.224, 0.225], np.float32)
NEAREST = transforms.InterpolationMode.NEAREST


def chw(array):
    return torch.from_numpy(np.ascontiguousarray(array)).permute(2, 0, 1)


def ids(mask):
    return torch.from_numpy(np.array(mask)).long()


def floats(image):
    return np.asarray(image, np.float32)


def to_tensors(image, mask):
    return tf.to_tensor(image), ids(mask)


def flip_both(image, mask):
    return tf.hflip(image), tf.hflip(mask)


def crop_both(image, mask):
    box = transforms.RandomCrop.get_params(image, (96, 96))
    return tf.crop(image, *box), tf.crop(mask, *box)


def rotate_both(image, mask):
    angle = random.uniform(-20, 20)
    return image.rotate(angle, Image.BILINEAR), mask.rotate(angle, fillcolor=255)


def resize_both(image, mask):
    return tf.resize(image, [100, 140]), tf.resize(mask, [100, 140], NEAREST)


def all_at_once(image, mask):
    image, mask = crop_both(*flip_both(*resize_both(image, mask)))
    return tf.normalize(tf.to_tensor(image), MEAN, STD), ids(mask)


def trim_and_tint(image, mask):
    return tf.adjust_hue(image.crop((2, 1, 240, 160)), 0.02), mask.crop((2, 1, 240, 160))


IMAGE_BUGS = {
    "divides again": ([tf.to_tensor, lambda x: x / 255], "scaled-twice"),
    "divides before ToTensor scales": ([transforms.ToTensor(), lambda x: x.div_(255)], "scaled-twice"),
    "divides twice at once": ([lambda x: tf.to_tensor(x) / 255], "scaled-twice"),
    "divides again as it crops": ([transforms.ToTensor(), lambda x: x[:, 9:99, 7:77] / 255], "scaled-twice"),
    "floats into ToTensor": ([floats, transforms.ToTensor()], "not-scaled"),
    "unit means on bytes": ([lambda x: (floats(x) - MEAN) / STD], "normalize-mismatch"),
    "byte means on units": (
        [floats, lambda x: x / 255, lambda x: (x - 255 * MEAN) / (255 * STD)],
        "normalize-mismatch",
    ),
    "normalises twice": ([tf.to_tensor, *[lambda x: tf.normalize(x, MEAN, STD)] * 2], "normalize-mismatch"),
    "Normalize on bytes": ([lambda x: chw(floats(x)), transforms.Normalize(MEAN, STD)], "normalize-mismatch"),
    "brightens in uint8": ([np.array, lambda x: x + np.uint8(90)], "values-wrapped"),
    "casts what overshoots": ([np.array, lambda x: (x * 1.6).astype(np.uint8)], "values-wrapped"),
    "shows what is normalised": (
        [tf.to_tensor, lambda x: x * 2 - 1, lambda x: (x * 255).byte()],
        "values-wrapped",
    ),
    "clamps bytes to 1": ([floats, lambda x: x.clip(0, 1)], "values-clipped"),
    "casts units to uint8": ([tf.to_tensor, lambda x: x.byte()], "precision-lost"),
    "reshapes for permute": ([np.array, lambda x: x.reshape(3, 160, 240)], "axes-scrambled"),
    "permutes the wrong way": ([np.array, lambda x: x.transpose(2, 1, 0)], "axes-scrambled"),
    "takes the log of zero": ([tf.to_tensor, lambda x: (x - x.min()).log()], "non-finite"),
    "BGR into RGB means": (
        [lambda x: np.array(x)[..., ::-1].copy(), transforms.ToTensor(), transforms.Normalize(MEAN, STD)],
        "channel-order",
    ),
}

CORRECT_ON_IMAGES = {
    "own ToTensor": [lambda x: chw(floats(x)) / 255, transforms.Normalize(MEAN, STD)],
    "own Normalize": [np.array, lambda x: (x / 255 - MEAN) / STD, chw],
    "byte means": [floats, lambda x: (x - 255 * MEAN) / (255 * STD)],
    "signed": [floats, lambda x: x / 127.5 - 1],
    "stretch": [floats, lambda x: (x - x.min()) / (x.max() - x.min()), chw],
    "own statistics": [tf.to_tensor, lambda x: (x - x.mean()) / x.std()],
    "there and back": [tf.to_tensor, lambda x: x / 255, lambda x: x * 255],
    "clips before the cast": [tf.to_tensor, lambda x: (x * 1.3 * 255).clamp(0, 255).byte()],
    "saturating brightness": [np.array, lambda x: cv2.convertScaleAbs(x, alpha=1.4, beta=20), transforms.ToTensor()],
    "contrast of floats": [floats, lambda x: x * 1.2 - 12, lambda x: x / 255],
    "gamma": [tf.to_tensor, lambda x: x**2.2, transforms.Normalize(MEAN, STD)],
    "noise": [tf.to_tensor, lambda x: x + 0.1 * torch.randn_like(x), transforms.Normalize(MEAN, STD)],
    "blur": [lambda x: x.filter(ImageFilter.GaussianBlur(3)), transforms.ToTensor()],
    "threshold": [tf.to_tensor, lambda x: (x > 0.5).byte()],
    "invert": [np.array, lambda x: 255 - x, transforms.ToTensor()],
    "posterise": [lambda x: tf.posterize(x, 2), transforms.ToTensor()],
    "quarter turn": [np.array, np.rot90, chw, lambda x: x / 255],
    "turn and permute": [lambda x: chw(np.rot90(np.array(x)))],
    "transpose": [np.array, lambda x: x.swapaxes(0, 1), chw],
    "grey": [lambda x: x.convert("L"), transforms.ToTensor(), lambda x: x.repeat(3, 1, 1)],
    "patches": [tf.to_tensor, lambda x: x.unfold(1, 16, 16).unfold(2, 16, 16).reshape(3, -1, 16, 16)],
    "flatten": [tf.to_tensor, torch.flatten],
    "half precision": [tf.to_tensor, lambda x: x.bfloat16(), lambda x: (x - 0.5) / 0.5],
    "cutout": [tf.to_tensor, lambda x: tf.erase(x, 10, 10, 50, 50, torch.zeros(1))],
    "the usual policy": [v2.RandAugment(), v2.ToImage(), v2.ToDtype(torch.float32, scale=True)],
}

MASK_BUGS = {
    "to_tensor on both": (IDS, [lambda x, y: (tf.to_tensor(x), tf.to_tensor(y))], "labels-scaled"),
    "to_tensor, then long": (IDS, [lambda x, y: (x, tf.to_tensor(y)), lambda x, y: (x, y.long())], "labels-scaled"),
    "to_tensor and long at once": (IDS, [lambda x, y: (x, tf.to_tensor(y).long())], "labels-scaled"),
    "resizes and scales at once": (IDS, [lambda x, y: tuple(map(tf.to_tensor, resize_both(x, y)))], "labels-scaled"),
    "crops and scales at once": (IDS, [lambda x, y: tuple(map(tf.to_tensor, crop_both(x, y)))], "labels-scaled"),
    "spreads the ids": (IDS, [lambda x, y: (x, np.array(y, np.int32) * 40)], "labels-scaled"),
    "blends floats": (
        IDS,
        [to_tensors, lambda x, y: (tf.resize(x, 90), tf.resize(y[None].float(), 90))],
        "labels-invented",
    ),
    "blends greys": (BINARY, [lambda x, y: (x.resize((99, 77)), y.resize((99, 77)))], "labels-invented"),
    "reads the palette": (MASK, [lambda x, y: (x, np.array(y.convert("L")))], "palette-expanded"),
    "flips the image only": (MASK, [lambda x, y: (tf.hflip(x), y), to_tensors], "pair-misaligned"),
    "flips and resizes apart": (MASK, [lambda x, y: resize_both(tf.vflip(x), y)], "pair-misaligned"),
    "crops apart": (MASK, [lambda x, y: (x.crop((0, 0, 150, 120)), y.crop((30, 20, 180, 140)))], "pair-misaligned"),
    "resizes the image only": (MASK, [lambda x, y: (x.resize((64, 64)), y)], "pair-misaligned"),
}

CORRECT_ON_PAIRS = {
    "step by step": [resize_both, flip_both, crop_both, rotate_both, to_tensors],
    "all at once": [all_at_once],
    "turn": [lambda x, y: (x.transpose(Image.ROTATE_90), y.transpose(Image.ROTATE_90)), to_tensors],
    "pad": [lambda x, y: (tf.pad(x, 9), tf.pad(y, 9, fill=255)), crop_both, to_tensors],
    "trim and tint": [trim_and_tint, to_tensors],
    "foreground": [to_tensors, lambda x, y: (x, (y > 0).float())],
    "renumber": [to_tensors, lambda x, y: (x, (torch.arange(256) * 7 % 11)[y])],
    "one hot": [to_tensors, lambda x, y: (x, torch.nn.functional.one_hot(y.clamp(max=7), 8).permute(2, 0, 1))],
    "drop the background": [to_tensors, lambda x, y: (x, y - 1)],
    "v2": [
        lambda x, y: (v2.functional.to_image(x), tv_tensors.Mask(y)),
        v2.RandomResizedCrop(64),
        v2.RandomHorizontalFlip(),
        v2.RandomRotation(30),
        v2.ToDtype(torch.float32, scale=True),
    ],
}


class FindingsTest(HelperTest):
    def alarms(self, steps, image, mask=None, *options):
        with contextlib.suppress(RuntimeError):
            self.traced(steps, image, mask)
        self.report = self.inspected(*options)
        return [finding["id"] for finding in self.report["findings"] if finding["severity"] != "info"]

    def test_names_bugs_in_images(self):
        for name, (steps, expected) in IMAGE_BUGS.items():
            with self.subTest(name):
                self.assertEqual(self.alarms(steps, PHOTO)[:1], [expected])

    def test_names_bugs_in_16_bits(self):
        self.assertEqual(self.alarms([lambda x: np.array(x).astype(np.uint8)], DEPTH), ["values-wrapped"])
        self.assertEqual(self.alarms([lambda x: x.convert("L")], DEPTH), ["values-clipped"])
        self.assertEqual(self.alarms([lambda x: floats(x) / 255], DEPTH), ["wrong-scale-for-dtype"])
        self.assertEqual(self.alarms([lambda x: floats(x) / 65535], DEPTH), [])

    def test_is_silent_on_correct_images(self):
        for name, steps in CORRECT_ON_IMAGES.items():
            with self.subTest(name):
                seed(1)
                self.assertEqual(self.alarms(steps, PHOTO), [], self.report["findings"])

    def test_names_bugs_in_masks(self):
        for name, (mask, steps, expected) in MASK_BUGS.items():
            with self.subTest(name):
                seed(1)
                self.assertEqual(self.alarms(steps, PHOTO, mask)[:1], [expected])

    def test_is_silent_on_correct_pairs(self):
        for name, steps in CORRECT_ON_PAIRS.items():
            for number, mask in enumerate((MASK, IDS, BINARY, EMPTY) * 2):
                with self.subTest(name, seed=number):
                    seed(number)
                    self.assertEqual(self.alarms(steps, PHOTO, mask), [], self.report["findings"])

    def test_lets_black_and_white_become_0_and_1(self):
        self.assertEqual(self.alarms([lambda x, y: (tf.to_tensor(x), tf.to_tensor(y))], PHOTO, BINARY), [])

    def test_replays_torchvision_with_its_own_draws(self):
        for number, drawn in enumerate((0, 620, 623, 624, 1000)):
            with self.subTest(drawn):
                seed(number)
                torch.rand(drawn)
                steps = transforms.Compose([transforms.RandomResizedCrop(64, interpolation=NEAREST)])
                self.assertEqual(self.alarms(steps, PHOTO, MASK), ["pair-misaligned"])
                self.assertEqual([stage.get("inferred") for stage in self.report["stages"]], [None] * 4)

    def test_explains_an_exception_of_torchvision(self):
        steps = [lambda x: x.convert("L"), transforms.ToTensor(), transforms.Normalize(MEAN, STD)]
        self.assertEqual(self.alarms(steps, PHOTO), ["channel-count"])
        self.assertEqual(self.report["error"]["type"], "RuntimeError")

    def test_checks_the_classes(self):
        self.assertEqual(self.alarms([to_tensors], PHOTO, IDS, "--classes", "2"), ["labels-out-of-range"])
