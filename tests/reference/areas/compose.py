"""Whole pipelines, and the round trip of every mode."""

from case import Case
from inputs import MODES, array, picture, pil_source

PIPELINES = [
    "Compose([ToTensor(), Normalize([0.5], [0.5]), Normalize([-1], [2]), ToPILImage()])",
    "Compose([ToTensor(), ConvertImageDtype(torch.float16), ConvertImageDtype(torch.float32), ToPILImage()])",
    "transforms.Compose([Compose([PILToTensor(), ConvertImageDtype(torch.float)]), T.Normalize(0.4, 0.2)])",
    "v2.Compose([v2.ToImage(), v2.ToDtype(torch.float32, scale=True), v2.Normalize([0.45], [0.22]), v2.ToPILImage()])",
    "v2.Compose([v2.ToImage(), v2.ToDtype(torch.bfloat16, True), v2.ToDtype(torch.uint8, True), v2.ToPureTensor()])",
    "Compose([Normalize([0.5], [0.5]), ToTensor()])",
    "[ToTensor(), ToPILImage(), ToTensor()]",
    "Compose([])",
    "v2.Compose([])",
]


def cases():
    for mode in MODES:
        file, source = pil_source(mode)
        yield Case(file, f"Compose([ToTensor(), ToPILImage()])({source})")
        yield Case(file, f"Compose([PILToTensor(), ToPILImage()])({source})")
        yield Case(file, f"v2.Compose([v2.ToImage(), v2.ToDtype(torch.float32, True), v2.ToPILImage()])({source})")
    for file in (picture("RGB"), picture("L"), picture("I;16"), array("uint8", 3), array("float64", 3)):
        for pipeline in PIPELINES:
            yield Case(file, pipeline)
