"""Pillow's resizing, cropping, turning and pasting, in every mode."""

from dataclasses import replace

from case import Case
from inputs import MODES, generator, pil_source


def in_every_mode():
    rng = generator("geometry")
    for mode in MODES:
        file, source = pil_source(mode)
        steps = ["crop((-2, 1.5, 4.5, 9))", "crop((1, 1, 4, 3))", f"transpose({rng.integers(7)})", "rotate(90)"]
        for resample in range(6):
            steps.append(f"resize({tuple(rng.integers(1, 45, 2).tolist())}, {resample})")
            steps.append(f"resize((75, 61)).resize({tuple(rng.integers(1, 30, 2).tolist())}, {resample})")
        for resample in (0, 2, 3):
            steps.append(f"resize((9, 4), {resample}, (0.3, 1, 5.5, 4.2))")
            steps.append(f"rotate({rng.uniform(-400, 400):.2f}, {resample}, expand=True, fillcolor=300)")
            steps.append(f"rotate(30, {resample}, center=(1, 2.5), translate=(1, -1))")
            steps.append(f"transform((9, 8), Image.AFFINE, (0.7, 0, -1, 0, -1.1, 6), {resample})")
        for step in steps:
            yield Case(file, f"{source}.{step}")
        yield Case(file, f"x = Image.new('RGB', (9, 4), (1, 2, 3))\nx.paste({source}, (4, -1))\nx = x.copy()")


def special():
    steps = [f"transpose({method})" for method in range(8)]
    steps += [
        "resize((0, 3))",
        "resize(5)",
        "resize((2.0, 3))",
        "resize((2, 3), 7)",
        "resize((2, 3), box=(0, 0, 9999, 2))",
    ]
    steps += [
        "crop((3, 0, 1, 2))",
        "crop()",
        "rotate(5, Image.LANCZOS)",
        "rotate(-90, expand=True)",
        "reduce(3)",
        "reduce((2, 5))",
    ]
    steps += [
        "resize((11, 7), Image.Resampling.LANCZOS, reducing_gap=1.5)",
        "resize((3, 400)).resize((5, 9))",
        "resize((img.height, img.width)).resize(img.size)",
    ]
    for step in steps:
        yield Case("jpeg_large.jpg", f"img.{step}")
    for size in ((20, 20), (7, 90), (999, 999)):
        yield Case("jpeg_large.jpg", f"x = img.convert('RGB')\ny = x\nx.thumbnail({size})\nx = y.copy()")
    for file in ("jpeg_exif_big_endian.jpg", "jpeg_exif_little_endian.jpg", "png_exif.png", "mode_p.png"):
        for step in (
            "ImageOps.exif_transpose(img)",
            "ImageOps.flip(img)",
            "ImageOps.expand(img, 1)",
            "img.copy().rotate(9)",
        ):
            yield Case(file, step, details=True)
    yield Case("mode_rgba.png", "x = Image.new('RGB', img.size, 'white')\nx.paste(img, (1, 0), img)\nx = x.copy()")
    yield Case("mode_rgb.png", "img.paste((1, 2, 3), (1, 1, 4, 3))\nx = img.copy()")
    yield Case("mode_rgb.png", "img.paste(img, (1, 1, 4, 3))\nx = img.copy()")


def cases():
    for case in (*in_every_mode(), *special()):
        yield replace(case, code=f"img = Image.open(path)\n{case.code}") if "img" in case.code else case
