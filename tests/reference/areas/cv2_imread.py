"""cv2.imread with each flag, on each kind of file."""

import cv2
from PIL import Image

from case import Case
from inputs import DATA, array, encode, image, picture, write
from png_writer import chunk, png

FLAGS = ["", ", 0", ", -1", ", cv2.IMREAD_ANYDEPTH | cv2.IMREAD_ANYCOLOR", ", cv2.IMREAD_COLOR_RGB"]


def oriented():
    for orientation in range(2, 9):
        exif = Image.Exif()
        exif[0x0112] = orientation
        yield write(f"turned_{orientation}.jpg", encode(image("RGB"), "JPEG", exif=exif))
    for extension in ("png", "webp"):
        yield write(f"turned_8.{extension}", encode(image("RGB"), extension, exif=exif))
    yield from ("png_exif.png", "png_exif_as_text.png", "png_xmp.png", "jpeg_xmp.jpg")
    plain, xmp = (DATA / "turned_6.jpg").read_bytes(), b"http://ns.adobe.com/xap/1.0/\0<x/>"
    yield write("turned_after_xmp.jpg", plain[:2] + b"\xff\xe1\0" + bytes([len(xmp) + 2]) + xmp + plain[2:])


def common_files():
    """The formats that torchvision reads too."""
    yield from sorted(path.name for path in DATA.glob("png_type*.png") if "interlaced" not in path.name)
    yield from ("png_type4_16bit_interlaced.png", "png_pixels_checksum.png", "png_missing_rows.png")
    yield from ("png_cut_in_end.png", "png_regions_l.png")
    yield from (picture("CMYK"), "jpeg_420.jpg", "jpeg_grey.jpg", "jpeg_progressive.jpg", array("uint8"))
    yield write("gamma.png", png(9, 4, 8, 2, before=chunk(b"gAMA", (45455).to_bytes(4))))
    for mode in ("RGB", "RGBA"):
        yield write(f"decoded_{mode.lower()}.webp", encode(image(mode), "WEBP"))
    frames = [image("P"), image("P").rotate(180)]
    yield write("decoded_still.gif", encode(frames[0], "GIF"))
    yield write("decoded_transparent.gif", encode(frames[0], "GIF", transparency=frames[0].getpixel((1, 1))))
    yield write("decoded_animated.gif", encode(frames[0], "GIF", save_all=True, append_images=frames[1:]))


def other_files():
    for extension, modes in {"tiff": "1 L P RGB I;16 F", "bmp": "L P RGB", "ppm": "L RGB"}.items():
        for mode in modes.split():
            source = image("L").convert("F") if mode == "F" else image(mode)
            yield write(f"decoded_{mode.replace(';', '').lower()}.{extension}", encode(source, extension))


def readable(file, flags):
    return eval(f"cv2.imread(path{flags})", {"cv2": cv2, "path": str(DATA / file)}) is not None


def read(file, flags):
    if readable(file, flags):
        return Case(file, f"cv2.imread(path{flags})")
    return Case(file, f"cv2.resize(cv2.imread(path{flags}), (2, 2))")


def cases():
    for file in (*common_files(), *other_files()):
        yield from (read(file, flags) for flags in FLAGS)
    for file in oriented():
        yield from (read(file, flags) for flags in ("", ", -1", ", cv2.IMREAD_IGNORE_ORIENTATION"))
    yield Case("turned_6.jpg", "cv2.imread(path)", details=True)
