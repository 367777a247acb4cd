import functools
import inspect

import numpy as np
import torch
from torchvision import transforms, tv_tensors
from torchvision.transforms import InterpolationMode, v2

from pipelines import Rescale
from rangelens._describing import describe
from support import HelperTest, photo, seed

NAMES = {"transforms": transforms, "v2": v2, "torch": torch, "tv_tensors": tv_tensors}
NAMES["InterpolationMode"] = InterpolationMode


def steps_of_both_versions(module):
    return [
        module.Resize(10, InterpolationMode.NEAREST, max_size=12),
        module.Resize((9, 7), 3, antialias=False),
        module.CenterCrop(9),
        module.Pad((1, 2), fill=1),
        module.Pad([1, 2, 3, 4], padding_mode="reflect"),
        module.Grayscale(3),
        module.RandomHorizontalFlip(0.9),
        module.RandomCrop(30, padding=(1, 2), pad_if_needed=True, fill=1),
        module.RandomResizedCrop(8, scale=(0.5, 1)),
        module.RandomRotation(30, expand=True, fill=1),
        module.RandomAffine(10, (0.1, 0.2), shear=5),
        module.ColorJitter(0.3, hue=0.1),
        module.RandomErasing(1, value="random"),
        module.GaussianBlur(3),
        module.Normalize(torch.tensor([0.1, 0.2, 0.3]), np.array([0.5, 0.6, 0.7])),
        module.ConvertImageDtype(torch.int16),
        module.ToPILImage("HSV"),
        module.Lambda(lambda x: x * 2),
    ]


class CodeTest(HelperTest):
    def test_code_rebuilds_torchvision_steps(self):
        only_v2 = [
            v2.ToDtype({tv_tensors.Image: torch.uint8, "others": None}, scale=True),
            v2.Pad(2, fill={tv_tensors.Image: 1, tv_tensors.Mask: 255}),
            v2.Resize(None, max_size=8),
            v2.Lambda(lambda x: x + 1, tv_tensors.Mask),
        ]
        image = tv_tensors.Image(transforms.ToTensor()(photo()))
        for step in steps_of_both_versions(transforms) + steps_of_both_versions(v2) + only_v2:
            seed(3)
            description = self.traced(step, image).steps[0]
            with self.subTest(description["code"]):
                self.assertEqual(description["library"], "torchvision")
                rebuilt = eval(description["code"], NAMES)
                seed(3)
                self.assertIs(type(rebuilt), type(step))
                self.assert_same(rebuilt(image), self.result)

    def test_spelling(self):
        cases = {
            "transforms.ToTensor()": transforms.ToTensor(),
            "transforms.ColorJitter(hue=(-0.1, 0.1))": transforms.ColorJitter(hue=0.1),
            "v2.ToDtype(dtype=torch.float32, scale=True)": v2.ToDtype(torch.float32, scale=True),
            "v2.Normalize(mean=[float('nan')], std=[float('inf')])": v2.Normalize([np.nan], [np.inf]),
            "Rescale(factor=255)": Rescale(255),
            "Rescale(factor=..., offset='é\\n')": Rescale(np.ones((50, 50)), "é\n"),
            "Rescale(factor=..., offset=1)": Rescale("long" * 100, 1),
            "partial(clip, a_min=0)": functools.partial(np.clip, a_min=0),
            "sqrt": np.sqrt,
            "lambda x: ...": eval("lambda x: x"),
        }
        self.assertEqual([describe(step)["code"] for step in cases.values()], list(cases))

    def test_lambdas_on_one_line(self):
        steps = [lambda x: x / 255, lambda x: x - 1]
        self.assertEqual([describe(step)["code"] for step in steps], ["lambda x: x / 255", "lambda x: x - 1"])

    def test_own_classes(self):
        class Mine(transforms.ToTensor):
            def __call__(self, image):
                return image

        line = inspect.getsourcelines(Mine.__call__)[1]
        expected = {"name": "Mine", "code": "Mine()", "library": None, "defined_at": f"test_code.py:{line}"}
        self.assertEqual(describe(Mine()), expected)
        self.assertIsNone(describe(torch.nn.Identity())["defined_at"])
