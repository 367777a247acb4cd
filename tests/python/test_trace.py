import copy
import pickle
import random
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torchvision import transforms, tv_tensors
from torchvision.transforms import v2

import rangelens
from pipelines import KeywordCompose, KeywordRoll, PairCompose, PairFlip, PairToTensor, Rescale
from support import HelperTest, Recorded, labels, photo, pixels, random_states, seed


def augmentation(module):
    return module.Compose(
        [
            module.RandomResizedCrop(16),
            module.Compose([module.RandomHorizontalFlip(), module.ColorJitter(0.4, 0.4)]),
            module.RandomApply([module.RandomRotation(20)]),
            module.RandomChoice([module.Pad(1), module.CenterCrop(12)]),
            module.RandomOrder([module.RandomVerticalFlip(), module.RandomCrop(10)]),
            module.PILToTensor(),
        ]
    )


def add_noise(image):
    return image + np.random.rand() + random.random() + torch.rand(1).item()


class UnchangedRunTest(HelperTest):
    def check(self, transform, untraced, image, mask=None):
        for number in range(6):
            seed(number)
            expected = untraced(copy.deepcopy(transform), image, mask)
            states = random_states()
            seed(number)
            recorded = self.traced(copy.deepcopy(transform), image, mask)
            self.assert_same(self.result, expected)
            self.assertEqual(random_states(), states)
            self.assertEqual(self.err.getvalue(), "")
        return recorded

    def test_compose(self):
        for module in (transforms, v2):
            recorded = self.check(augmentation(module), lambda t, image, _: t(image), photo())
            self.assertEqual(
                recorded.of_steps("name")[:3], ["RandomResizedCrop", "RandomHorizontalFlip", "ColorJitter"]
            )
            self.assertEqual(recorded.of_steps("inputs"), [[index] for index in range(len(recorded.steps))])
            self.assert_same(recorded.arrays[-1], self.result.numpy())

    def test_v1_runs_on_the_image_and_then_on_the_mask(self):
        pipeline = transforms.Compose([transforms.RandomCrop(8), transforms.ToTensor()])
        recorded = self.check(pipeline, lambda t, image, mask: (t(image), t(mask)), photo(), labels())
        self.assertEqual(recorded.of_steps("inputs"), [[0], [2], [1], [4]])
        self.assertEqual(recorded.of_stages("source"), ["image", "mask", "image", "image", "mask", "mask"])

    def test_v2_gets_both(self):
        recorded = self.check(augmentation(v2), lambda t, *pair: t(*pair), photo(), tv_tensors.Mask(labels()))
        self.assertEqual(recorded.of_steps("inputs")[:2], [[0, 1], [2, 3]])
        self.assertEqual(recorded.of_stages("source"), ["image", "mask"] * (len(recorded.steps) + 1))

    def test_sequential(self):
        flip = transforms.RandomHorizontalFlip()
        inner = transforms.RandomApply(torch.nn.ModuleList([transforms.RandomCrop(8)]), p=1)
        recorded = self.check(torch.nn.Sequential(flip, inner, flip), lambda t, x, _: t(x), torch.rand(3, 9, 9))
        self.assertEqual(recorded.of_steps("name"), ["RandomHorizontalFlip", "RandomCrop", "RandomHorizontalFlip"])

    def test_sequential_of_v2_steps_gets_both(self):
        pipeline = torch.nn.Sequential(v2.RandomCrop(8), v2.ToImage())
        self.check(pipeline, lambda t, *pair: t(pair), photo(), tv_tensors.Mask(labels()))

    def test_list_and_single_callable(self):
        recorded = self.check([np.array, add_noise], lambda t, image, _: t[1](t[0](image)), photo())
        self.assertEqual(recorded.of_steps("name"), ["array", "add_noise"])
        self.check(add_noise, lambda t, image, mask: (t(image), t(mask)), pixels(), pixels((4, 4)))

    def test_list_of_both_kinds_of_step(self):
        self.check([PairFlip(), np.array], lambda t, *pair: tuple(map(np.array, t[0](*pair))), photo(), labels())

    def test_own_compose(self):
        recorded = self.check(PairCompose([PairFlip(), PairToTensor()]), lambda t, *pair: t(*pair), photo(), labels())
        self.assertEqual(recorded.of_steps("name"), ["PairFlip", "PairToTensor"])
        self.assertEqual(recorded.of_stages("source"), ["image", "mask"] * 3)

    def test_keyword_pipeline(self):
        pipeline = KeywordCompose([KeywordRoll(), KeywordRoll()])
        recorded = self.check(pipeline, lambda t, x, y: t(image=x, mask=y), pixels(), np.array(labels()))
        self.assertEqual(recorded.of_steps("name"), ["KeywordRoll", "KeywordRoll", "KeywordCompose"])
        self.assertEqual(recorded.of_steps("inputs"), [[0, 1], [2, 3], [4]])
        self.assertEqual(recorded.of_stages("source"), ["image", "mask", "mask", "image", "image", "mask", "image"])
        self.check(pipeline, lambda t, image, _: t(image=image), pixels())

    def test_pipeline_keeps_its_own_state(self):
        traced, untraced = KeywordCompose([KeywordRoll()]), KeywordCompose([KeywordRoll()])
        for _ in range(3):
            self.traced(traced, pixels())
            untraced(image=pixels())
        self.assertEqual(pickle.dumps(traced), pickle.dumps(untraced))

    def test_pipeline_that_looks_at_its_steps(self):
        class Picky(transforms.Compose):
            def __call__(self, image):
                self.transforms.reverse()
                self.last = self.transforms[0]
                named = [t for t in self.transforms if isinstance(t, Rescale) and type(t).__name__ == "Rescale"]
                return named[0](image) * named[0].factor

        steps = [Rescale(2), Rescale(4), abs]
        pipeline = Picky(list(steps))
        self.assertEqual(self.traced(pipeline, pixels()).of_steps("code"), ["Rescale(factor=4)", "Picky(...)"])
        self.assertEqual(list(map(id, pipeline.transforms)), list(map(id, reversed(steps))))
        self.assertIs(pipeline.last, abs)

    def test_gradients_flow(self):
        image = torch.ones(1, 2, 2, requires_grad=True)
        self.traced([Rescale(4)], image)
        self.result.sum().backward()
        self.assert_same(image.grad, torch.full((1, 2, 2), 0.25))

    def test_draft_still_works(self):
        def thumbnail(image):
            image.draft("L", (8, 6))
            return image

        photo().save("a.jpg")
        with Image.open("a.jpg") as image:
            recorded = self.traced([thumbnail, np.array], image)
        self.assertEqual([array.shape for array in recorded.arrays], [(24, 32, 3), (6, 8), (6, 8)])

    def test_damaged_file_still_raises(self):
        photo().save("a.png")
        data = bytearray(Path("a.png").read_bytes())
        data[43:50] = b"\xff" * 7
        Path("a.png").write_bytes(data)
        with Image.open("a.png") as image, self.assertRaises(OSError):
            rangelens.trace(transforms.ToTensor(), image)


class StagesTest(HelperTest):
    def test_in_place_steps(self):
        image = torch.full((1, 2, 2), 8.0)
        recorded = self.traced([lambda x: x.div_(2), transforms.Normalize([1], [1], inplace=True)], image)
        self.assertEqual([array.max() for array in recorded.arrays], [8, 4, 3])
        self.assertEqual(recorded.of_steps("inputs"), [[0], [1]])
        self.assertIs(self.result, image)

    def test_pipeline_that_works_in_place_itself(self):
        class Halving(transforms.Compose):
            def __call__(self, image):
                return super().__call__(image).div_(2)

        recorded = self.traced(Halving([Rescale(2)]), torch.full((1, 2, 2), 8.0))
        self.assertEqual(recorded.of_steps("name"), ["Rescale", "Halving"])
        self.assertEqual([array.max() for array in recorded.arrays], [8, 4, 2])

    def test_torch_state_repeats_the_step(self):
        crop = transforms.RandomCrop(5)
        recorded = self.traced([transforms.Pad(1), crop, np.array, add_noise], photo())
        self.assertEqual(recorded.of_steps("torch_state"), [None, "state1", None, None])
        torch.set_rng_state(torch.from_numpy(recorded.entries["state1"]))
        self.assert_same(np.array(crop(Image.fromarray(recorded.arrays[1]))), recorded.arrays[2])

    def test_sample_dict(self):
        sample = {"image": pixels(), "landmarks": np.zeros((68, 2)), "label": np.array(labels()), "id": 3}
        recorded = self.traced(lambda s: {"label": s["label"] + 1, "image": s["image"] / 255}, sample)
        self.assertEqual(recorded.of_stages("source"), ["image", "mask", "mask", "image"])

    def test_values_that_are_no_image(self):
        recorded = self.traced([np.ndarray.tolist, np.array, np.fft.fft2, abs, np.ravel], pixels((4, 4)))
        self.assertEqual(recorded.of_stages("step"), [None, 1, 3])
        self.assertEqual(recorded.of_steps("inputs"), [[0], [], [1], [], [2]])

    def test_value_that_cannot_be_copied(self):
        recorded = self.traced([lambda x: x.to("meta"), lambda x: torch.ones(x.shape)], torch.zeros(2, 2))
        self.assertEqual(recorded.of_stages("step"), [None, 1])
        self.assertEqual(self.err.getvalue().count("could not record"), 1)

    def test_exception_keeps_the_stages_before_it(self):
        steps = [transforms.Grayscale(), transforms.ToTensor(), transforms.Normalize([0] * 3, [1] * 3), abs]
        with self.assertRaises(RuntimeError) as caught:
            self.traced(transforms.Compose(steps), photo())
        recorded = Recorded(self.file)
        self.assertEqual(recorded.error, {"type": "RuntimeError", "message": str(caught.exception), "step": 2})
        self.assertEqual((len(recorded.steps), recorded.of_stages("step")), (3, [None, 0, 1]))

    def test_exception_between_steps(self):
        with self.assertRaisesRegex(ValueError, "unpack"):
            self.traced(PairCompose([lambda image, target: (image,)]), photo(), labels())
        recorded = Recorded(self.file)
        self.assertEqual(recorded.steps[recorded.error["step"]]["name"], "PairCompose")

    def test_the_original_exception_wins_over_a_failed_save(self):
        with self.assertRaises(ZeroDivisionError) as caught:
            rangelens.trace(lambda _: 1 / 0, pixels(), save="missing/t.npz")
        self.assertIsNone(caught.exception.__context__)
        self.assertIn("missing/t.npz", self.err.getvalue())

    def test_arguments_in_the_wrong_order(self):
        with self.assertRaisesRegex(TypeError, "needs a transform"):
            rangelens.trace(pixels(), abs)
