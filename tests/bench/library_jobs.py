"""What library.py times: Python that both sides run, each line on the dtypes that it names (1, 2 and 4 bytes).

`a` and `b` are HxWx3 ndarrays and `p` is one plane of `a`. `t` and `u` are 3xHxW tensors. `im` is RGB, I;16 or F, `rgba` has
alpha and `grey` is L. `m` is a uint8 mask and `k` holds bools; `tm` and `tk` are those as tensors.
"""

import io

import cv2
import numpy as np
import safetensors.numpy
import torch
from PIL import Image

SETUP = """
import safetensors.numpy
H, W = HEIGHT, WIDTH
MEAN, STD = [0.485, 0.456, 0.406], [0.229, 0.224, 0.225]
BILINEAR, BICUBIC, NEAREST = InterpolationMode.BILINEAR, InterpolationMode.BICUBIC, InterpolationMode.NEAREST
def assigned(x, index, value):
    x[index] = value
    return x
def pasted(x, y):
    x.paste(y, (3, 3))
    return x
"""

OPERATIONS = """
124 ToTensor()(im)
14 ToTensor()(a)
124 PILToTensor()(im)
124 v2.ToImage()(im)
124 ConvertImageDtype(torch.float64)(t)
12 v2.ToDtype(torch.float32, scale=True)(t)
24 v2.ToDtype(torch.uint8, scale=True)(t)
14 ToPILImage()(t)
1 ToPILImage()(a)
4 Normalize(MEAN, STD)(t)
4 v2.Normalize(MEAN, STD)(t)
124 Resize(H // 8)(im)
124 Resize(H // 8)(t)
14 v2.Resize(H // 8)(t)
14 v2.Resize(H // 2, BICUBIC)(t)
14 v2.Resize(H // 2, antialias=False)(t)
14 v2.Resize(H * 5 // 4)(t)
14 v2.Resize(H // 2, NEAREST)(t)
124 CenterCrop(H // 2)(im)
14 RandomCrop(H // 2, padding=4)(t)
14 RandomResizedCrop(H // 8)(im)
14 v2.RandomResizedCrop(H // 8)(t)
124 Pad(8)(im)
124 v2.Pad(8)(t)
14 Pad(8, padding_mode='reflect')(t)
1 Pad(8, padding_mode='edge')(im)
124 RandomHorizontalFlip(1)(im)
14 v2.RandomVerticalFlip(1)(t)
14 RandomRotation(20)(im)
14 RandomRotation(20, BILINEAR)(im)
14 v2.RandomRotation(20)(t)
14 v2.RandomRotation(20, BILINEAR)(t)
14 RandomAffine(10, (0.1, 0.1), (0.9, 1.1))(t)
1 RandomAffine(10, (0.1, 0.1), (0.9, 1.1), interpolation=BICUBIC)(im)
1 Grayscale()(im)
14 Grayscale()(t)
14 v2.Grayscale(3)(t)
1 v2.RGB()(grey)
1 ColorJitter(0.4, 0.4, 0.4, 0.1)(im)
14 v2.ColorJitter(0.4, 0.4, 0.4, 0.1)(t)
1 TF.adjust_brightness(im, 1.2)
1 TF.adjust_contrast(im, 1.2)
1 TF.adjust_saturation(im, 1.2)
1 TF.adjust_hue(im, 0.1)
14 v2.functional.adjust_brightness(t, 1.2)
14 v2.functional.adjust_contrast(t, 1.2)
14 v2.functional.adjust_saturation(t, 1.2)
14 v2.functional.adjust_hue(t, 0.1)
14 v2.RandomInvert(1)(t)
14 RandomErasing(1)(t)
124 im.resize((W // 2, H // 2), Image.NEAREST)
124 im.resize((W // 2, H // 2), Image.BICUBIC)
124 im.resize((W * 5 // 4, H * 5 // 4), Image.BILINEAR)
1 im.resize((W // 3, H // 3), Image.LANCZOS)
1 rgba.resize((W // 2, H // 2))
1 grey.resize((W // 2, H // 2))
1 im.reduce(2)
1 im.resize((W // 8, H // 8), reducing_gap=2.0)
124 im.rotate(90, expand=True)
124 im.transpose(Image.TRANSPOSE)
124 im.crop((-4, -4, W // 2, H // 2))
124 pasted(im.copy(), im)
1 Image.new('RGB', (W, H), (1, 2, 3))
124 ImageOps.expand(im, 8)
124 im.convert('L')
1 im.convert('RGBA')
1 im.convert('HSV')
1 im.convert('YCbCr')
1 im.convert('CMYK')
1 im.convert('F')
1 im.convert('P')
1 im.convert('1')
1 rgba.convert('RGB')
1 rgba.convert('P')
1 grey.convert('RGB')
1 im.split()[1]
1 Image.merge('RGB', (grey, grey, ImageOps.flip(grey)))
1 im.point(lambda v: v // 2)
1 ImageOps.invert(im)
1 Image.blend(im, ImageOps.mirror(im), 0.3)
1 Image.fromarray(a)
124 cv2.resize(a, (W // 3, H // 3))
124 cv2.resize(a, (W // 3, H // 3), interpolation=cv2.INTER_NEAREST)
124 cv2.resize(a, (W // 3, H // 3), interpolation=cv2.INTER_AREA)
124 cv2.resize(a, (W // 3, H // 3), interpolation=cv2.INTER_CUBIC)
124 cv2.cvtColor(a, cv2.COLOR_BGR2RGB)
124 cv2.cvtColor(a, cv2.COLOR_BGR2GRAY)
14 cv2.cvtColor(a, cv2.COLOR_BGR2HSV)
1 cv2.cvtColor(a, cv2.COLOR_BGR2LAB)
124 cv2.cvtColor(p, cv2.COLOR_GRAY2BGR)
124 cv2.flip(a, 1)
124 cv2.rotate(a, cv2.ROTATE_90_CLOCKWISE)
124 cv2.copyMakeBorder(a, 8, 8, 8, 8, cv2.BORDER_REFLECT)
124 cv2.split(a)[0]
124 cv2.merge([p, b[..., 0], b[..., 1]])
124 cv2.threshold(a, 0.5, 1, cv2.THRESH_BINARY)[1]
124 cv2.normalize(a, None, 0, 255, cv2.NORM_MINMAX)
124 cv2.convertScaleAbs(a, alpha=0.5)
124 cv2.GaussianBlur(a, (5, 5), 0)
124 a + b
124 a - b
124 a * 2
124 a / 255
124 a / b
124 a // 2
124 a % 3
124 a ** 2
4 a ** 2.2
124 (a - np.array(MEAN)) / np.array(STD)
124 np.maximum(a, b)
12 a & b
12 a >> 1
124 a > 0.5
124 a == b
124 np.logical_and(a, b)
1 ~k
12 np.dot(a, [1, 2, 3])
124 -a
124 np.abs(a)
4 np.floor(a)
4 np.round(a)
124 np.sqrt(a)
4 np.isnan(a)
124 np.where(k, p, 0)
124 np.clip(a, 0, 1)
4 np.nan_to_num(a)
124 a.astype(np.float64)
124 a.astype(np.int64)
24 a.astype(np.uint8)
124 a.astype(np.float16)
124 a.copy()
124 np.array(im)
124 np.ascontiguousarray(a.transpose(2, 0, 1))
124 np.rot90(a).flatten()
124 a[..., [2, 1, 0]]
124 p[k]
1 np.arange(256)[m]
1 np.eye(6, dtype=np.float32)[m]
124 assigned(p.copy(), k, 0)
124 assigned(a.copy(), (slice(5, 99), slice(5, 99)), 0)
124 np.stack([p, b[..., 0], b[..., 1]], -1)
124 np.concatenate([a, b])
124 np.tile(p, (2, 1))
124 np.repeat(p, 2, 1)
124 np.full_like(a, 1)
124 np.pad(p, 8)
124 np.pad(a, ((8, 8), (8, 8), (0, 0)), 'reflect')
124 a.max()
124 a.max(2)
124 a.min((0, 1))
124 a.argmax(2)
124 a.any(2)
124 a.sum()
124 a.sum(2)
124 a.mean()
124 a.mean(2)
124 a.mean((0, 1))
124 a.std()
124 np.percentile(p, 99)
12 np.unique(p)
1 np.isin(m, [1, 3])
14 t + u
124 t * 2
124 t / 255
14 t // 2
14 t ** 2
14 torch.maximum(t, u)
14 t > 0.5
14 t.abs()
4 t.round()
14 t.clamp(0, 1)
124 torch.where(tk, t, u)
14 t.masked_fill(tk, 0)
4 torch.nan_to_num(t)
12 t.float()
124 t.long()
4 t.byte()
124 t.half()
4 t.bfloat16()
124 t.clone()
124 torch.tensor(a)
124 t.permute(1, 2, 0).contiguous()
14 t.flip(-1)
124 torch.stack([t, u])
124 t.repeat(2, 1, 1)
14 t.max()
14 t.amax(0)
14 t.argmax(0)
14 t.sum()
4 t.mean()
4 t.mean(0)
4 t.mean((1, 2))
4 t.std()
1 torch.unique(tm)
1 F.one_hot(tm.long(), 6)
14 torch.nn.functional.pad(t, (8, 8, 8, 8))
14 F.interpolate(t[None], (H // 2, W // 2))
14 F.interpolate(t[None], (H // 3, W // 3), mode='bilinear')
4 F.interpolate(t[None], (H // 3, W // 3), mode='bicubic')
4 F.interpolate(t[None], (H // 3, W // 3), mode='area')
"""


def pillow_file(kind, mode=None, **options):
    def encode(values):
        buffer = io.BytesIO()
        image = values["im"]
        (image.convert(mode) if mode else image).save(buffer, kind, **options)
        return buffer.getvalue()

    return encode


def saved_by(save):
    def encode(values):
        save(buffer := io.BytesIO(), values)
        return buffer.getvalue()

    return encode


def safetensors_file(values):
    return safetensors.numpy.save({"a": values["a"]})


def opened(path):
    (image := Image.open(path)).load()
    return image


JPEG, PNG = pillow_file("JPEG", quality=90), pillow_file("PNG", compress_level=1)
# Its name, the dtypes, how it is written, and how RangeLens and Python read it.
READERS = [
    ("JPEG", "1", JPEG, "Image.open(path)", opened),
    ("progressive JPEG", "1", pillow_file("JPEG", quality=90, progressive=True), "Image.open(path)", opened),
    ("PNG", "12", PNG, "Image.open(path)", opened),
    (
        "PNG mask",
        "1",
        saved_by(lambda file, values: Image.fromarray(values["m"]).save(file, "PNG")),
        "Image.open(path)",
        opened,
    ),
    ("TIFF", "124", pillow_file("TIFF"), "Image.open(path)", lambda path: opened(path).copy()),
    ("deflated TIFF", "124", pillow_file("TIFF", compression="tiff_adobe_deflate"), "Image.open(path)", opened),
    ("BMP", "1", pillow_file("BMP"), "Image.open(path)", opened),
    ("GIF", "1", pillow_file("GIF", "P"), "Image.open(path)", opened),
    ("WebP", "1", pillow_file("WEBP", method=0), "Image.open(path)", opened),
    ("PNM", "124", pillow_file("PPM"), "Image.open(path)", opened),
    ("JPEG by cv2", "1", JPEG, "cv2.imread(path)", cv2.imread),
    ("PNG by cv2", "12", PNG, "cv2.imread(path, -1)", None),
    ("JPEG by decode_image", "1", JPEG, "decode_image(path)", None),
    ("PNG by decode_image", "12", PNG, "decode_image(path)", None),
    ("npy", "124", saved_by(lambda file, values: np.save(file, values["a"])), "np.load(path)", None),
    ("npz", "124", saved_by(lambda file, values: np.savez(file, a=values["a"])), "np.load(path)['a']", None),
    (
        "deflated npz",
        "124",
        saved_by(lambda file, values: np.savez_compressed(file, a=values["a"])),
        "np.load(path)['a']",
        None,
    ),
    ("pt", "124", saved_by(lambda file, values: torch.save(values["t"], file)), "torch.load(path)", None),
    ("safetensors", "124", safetensors_file, "safetensors.numpy.load_file(path)['a']", None),
]


def statistics(value):
    for plane in np.asarray(value):
        low, high, _, _ = cv2.minMaxLoc(plane)
        cv2.meanStdDev(plane)
        cv2.calcHist([plane], [0], None, [256], [low, high + 1e-6])


def difference(before, after):
    errors = cv2.absdiff(before, after)
    statistics(cv2.split(errors))
    np.count_nonzero(errors)


def picture(array):
    statistics(cv2.split(array))
    cv2.cvtColor(cv2.convertScaleAbs(array, alpha=0.5), cv2.COLOR_RGB2RGBA)


ANALYSES = [
    ("statistics", "124", ["t"], statistics),
    ("labels", "1", ["m"], lambda mask: Image.fromarray(mask).histogram()),
    ("difference", "124", ["a", "b"], difference),
    ("picture", "124", ["a"], picture),
]
