"""The program reads what the helper writes."""

import numpy as np
import torch
from torchvision import transforms, tv_tensors
from torchvision.transforms import v2

import rangelens
from pipelines import PairCompose, PairFlip, PairToTensor, Rescale
from support import HelperTest, labels, photo, pixels


def alarms(report):
    return [finding["id"] for finding in report["findings"] if finding["severity"] != "info"]


class InspectTest(HelperTest):
    def test_stages_are_the_recorded_values(self):
        steps = [transforms.RandomCrop(16), transforms.ToTensor(), Rescale(0.5, -1)]
        recorded = self.traced(transforms.Compose(steps), photo())
        report = self.inspected("--save", "result.npy")
        self.assert_same(np.load("result.npy"), self.result.numpy())
        for stage, array in zip(report["stages"], recorded.arrays, strict=True):
            self.assertEqual((stage["dtype"], stage["shape"]), (array.dtype.name, list(array.shape)))
            planes = np.moveaxis(array, 2, 0) if stage["kind"] == "pil" else array
            means = [channel["mean"] for channel in stage["channels"]]
            np.testing.assert_allclose(means, planes.mean((1, 2), np.float64), atol=1e-6)

    def test_every_kind_of_value(self):
        images = [photo().convert(mode) for mode in ("1", "L", "LA", "P", "PA", "RGBA", "CMYK", "I", "F")]
        self.shown(images, torch.rand(2, 3, 4, 4).bfloat16(), pixels().astype(">u2"), torch.zeros(3, 0, 4))
        stages = self.inspected()["stages"]
        self.assertEqual([stage["mode"] for stage in stages[:-3]], [image.mode for image in images])
        self.assertEqual([stage["dtype"] for stage in stages[-3:]], ["bfloat16", "uint16", "float32"])

    def test_own_class_that_divides_again(self):
        self.traced(transforms.Compose([transforms.ToTensor(), Rescale(255)]), photo())
        self.assertEqual(alarms(self.inspected()), ["scaled-twice"])

    def test_mask_through_to_tensor(self):
        self.traced(transforms.Compose([transforms.ToTensor()]), photo(), labels())
        self.assertEqual(alarms(self.inspected()), ["labels-scaled"])

    def test_correct_pipelines_raise_no_alarm(self):
        self.traced(PairCompose([PairFlip(), PairToTensor()]), photo(), labels())
        self.assertEqual(alarms(self.inspected()), [])
        steps = [v2.ToImage(), v2.RandomResizedCrop(16), v2.ToDtype(torch.float32, scale=True)]
        self.traced(v2.Compose(steps), photo(), tv_tensors.Mask(labels()))
        self.assertEqual(alarms(self.inspected()), [])

    def test_step_after_a_value_that_is_no_image(self):
        self.traced([np.ravel, lambda x: x.reshape(24, 32, 3)], pixels())
        self.assertEqual(len(self.inspected()["stages"]), 2)

    def test_exception(self):
        with self.assertRaises(TypeError):
            self.traced([transforms.ToTensor(), transforms.ToTensor()], photo())
        report = self.inspected()
        self.assertEqual((len(report["stages"]), report["error"]["type"]), (2, "TypeError"))

    def test_server_prints_the_findings(self):
        rangelens.trace([transforms.ToTensor(), Rescale(255)], photo())
        self.assertIn("scaled-twice", self.out.getvalue())
