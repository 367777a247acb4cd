"""torchvision.io.decode_image in each mode, on each kind of file."""

from areas.cv2_imread import common_files, oriented

from case import Case
from inputs import DATA


def has_defined_result(file, mode):
    """torchvision returns leftover memory for some palette PNGs."""
    content = (DATA / file).read_bytes()
    if not file.endswith(".png") or content[25] != 3:
        return True
    return content[24] == 8 if mode == "UNCHANGED" else "ALPHA" not in mode or b"tRNS" in content


def cases():
    for file in (*common_files(), "png_cut_in_pixels.png", "png_stream_checksum.png"):
        for mode in ("UNCHANGED", "GRAY", "GRAY_ALPHA", "RGB", "RGB_ALPHA"):
            if has_defined_result(file, mode):
                yield Case(file, f"decode_image(path, ImageReadMode.{mode})")
    for file in oriented():
        yield Case(file, "decode_image(path, 'RGB', apply_exif_orientation=True)", details=file.endswith("jpg"))
    for file in ("turned_6.jpg", "decoded_animated.gif", "decoded_still.gif", "decoded_rgba.webp"):
        yield Case(file, "read_image(path)", details=True)
    for mode in ("'rgba'", "'L'", "3", "torchvision.io.image.ImageReadMode.RGBA"):
        yield Case("mode_rgb.png", f"torchvision.io.image.read_image(path, mode={mode})")
