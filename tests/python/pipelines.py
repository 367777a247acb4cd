"""Pipelines as users and other libraries write them."""

import random

import numpy as np
from torchvision.transforms import functional


class Rescale:
    def __init__(self, factor, offset=0):
        self.factor = factor
        self.offset = offset

    def __call__(self, image):
        return image / self.factor + self.offset


class PairCompose:
    def __init__(self, transforms):
        self.transforms = transforms

    def __call__(self, image, target):
        for step in self.transforms:
            image, target = step(image, target)
        return image, target


class PairFlip:
    def __call__(self, image, target):
        return (functional.hflip(image), functional.hflip(target)) if random.random() < 0.5 else (image, target)


class PairToTensor:
    def __call__(self, image, target):
        return functional.to_tensor(image), functional.pil_to_tensor(target).long()


class KeywordCompose:
    """Has a generator of its own, and works on the data before and after its steps."""

    def __init__(self, transforms):
        self.transforms = transforms
        self.generator = np.random.default_rng(5)
        self.calls = 0

    def __call__(self, *args, force_apply=False, **data):
        if args:
            raise KeyError("pass the data by name")
        self.calls += 1
        data = {key: value.copy() for key, value in data.items()}
        for step in self.transforms:
            step.shift = int(self.generator.integers(1, 9))
            data = step(**data)
        return {**data, "image": data["image"].astype(np.float32), "calls": self.calls}


class KeywordRoll:
    shift = 0

    def __call__(self, *args, force_apply=False, **data):
        return {key: np.roll(value, self.shift, 1) for key, value in reversed(data.items())}
