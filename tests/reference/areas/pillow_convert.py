"""Pillow's conversions between all modes, and its operations on bands and values."""

from dataclasses import replace

from case import Case
from inputs import MODES, pil_source

KEYED = ["type0_1bit", "type0_4bit", "type2_16bit", "type3_2bit", "type3_4bit"]
TARGETS = [*MODES, "PA"]


def conversions():
    for mode in MODES:
        file, source = pil_source(mode)
        for target in TARGETS:
            if (mode, target) != ("RGBA", "PA"):
                yield Case(file, f"{source}.convert('{target}')", details=target == "P")
        for target in ("1", "P"):
            yield Case(file, f"{source}.convert('{target}', dither=Image.Dither.NONE)")
    for target in TARGETS:
        yield Case("mode_p.png", f"img.convert('PA').convert('{target}')")
        yield Case("jpeg_large.jpg", f"img.convert('{target}')")
    for steps in ("", ".resize((40, 30))", ".resize((90, 70))"):
        yield Case("mode_rgba.png", f"img{steps}.convert('P').convert('RGBA')")
    for mode in ("HSV", "YCbCr", "CMYK"):
        yield Case(
            "mode_rgb.png",
            f"Image.merge('{mode}', img.resize((150, 99)).convert('{'RGBA' if mode == 'CMYK' else 'RGB'}').split()).convert('RGB')",
        )
    for name in KEYED:
        for steps in ("", "'RGBA'", "'LA'", "'L'", "'RGB'", "'P'", "'RGB').convert('RGBA'", "'P').convert('RGBA'"):
            yield Case(f"png_{name}_transparent.png", f"img.convert({steps})", details=True)
    yield Case("mode_rgb.png", "ImageOps.expand(img.convert('LA'), 2, 'red')")
    yield Case("mode_rgb.png", "np.array(img).numpy()")
    for steps in ("", ".resize((9, 5), 0)"):
        yield Case("png_keyed_colour.png", f"img{steps}.convert('LA')")
    for arguments in ("'rgb'", "3", "'P', colors=5", "'P', colors=0"):
        yield Case("mode_rgba.png", f"img.convert({arguments})")


def values():
    for mode in MODES:
        file, source = pil_source(mode)
        for step in (
            "ImageOps.invert(x)",
            "ImageOps.grayscale(x)",
            "Image.merge(x.mode, x.split())",
            "x.getchannel(0)",
            "x.getchannel('A')",
            "Image.blend(x, ImageOps.mirror(x), 1.3)",
        ):
            yield Case(file, f"x = {source}\nx = {step}")
        if not mode.startswith(("I", "F")):
            yield Case(file, f"{source}.point(lambda v: 300 - v * 1.5)")
        for colour in ("7", "70000", "(1, 300)", "(1, 2, 3)", "2.5", "'#fa0'" if mode != "HSV" else "None"):
            yield Case(file, f"ImageOps.expand({source}, (1, 2), {colour})")
    yield Case("mode_l.png", "img.putpalette([9, 8, 7] * 100)\nx = img.convert('RGB')")
    yield Case("mode_p.png", "x = img.convert('L')\nx.putpalette(img.getpalette())\nx = x.convert('RGB')")
    yield Case("mode_rgb.png", "img.putpalette([1, 2, 3])\nx = img.copy()")
    yield Case("mode_rgb.png", "r, g, b = img.split()\nx = Image.merge('RGB', (b, g, r))")
    yield Case("mode_rgb.png", "Image.merge('RGBA', img.split())")
    yield Case("mode_rgb.png", "img.point([1, 2])")


def cases():
    for case in (*conversions(), *values()):
        yield replace(case, code=f"img = Image.open(path)\n{case.code}") if "img" in case.code else case
