"""Files that one loader reads and another refuses."""

import io

import tifffile

from case import Case
from inputs import DATA, numbers, write

TOLERANT = """from PIL import ImageFile
ImageFile.LOAD_TRUNCATED_IMAGES = True
x = np.array(Image.open(path))
ImageFile.LOAD_TRUNCATED_IMAGES = False
x"""


def cases():
    for name in ("420", "grey", "progressive"):
        file = write(f"jpeg_unended_{name}.jpg", (DATA / f"jpeg_{name}.jpg").read_bytes()[:-2])
        for code in ("cv2.imread(path)", "cv2.imread(path, 0)", TOLERANT):
            yield Case(file, code)
    yield Case("jpeg_cut_in_pixels.jpg", TOLERANT)
    yield Case("jpeg_420.jpg", TOLERANT)
    stream = io.BytesIO()
    tifffile.imwrite(stream, numbers("uint32", (4, 5)))
    for flags in ("cv2.IMREAD_UNCHANGED", "cv2.IMREAD_ANYDEPTH"):
        yield Case(write("tiff_uint32_grey.tif", stream.getvalue()), f"cv2.imread(path, {flags})")
