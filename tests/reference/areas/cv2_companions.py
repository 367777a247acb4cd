"""The cv2 functions that move values, threshold, stretch and blur them."""

from case import Case
from inputs import NUMPY_DTYPES, array

FOR_ALL_DTYPES = [
    "cv2.flip(x, 1)",
    "cv2.rotate(x, cv2.ROTATE_90_CLOCKWISE)",
    "cv2.copyMakeBorder(x, 1, 2, 0, 3, cv2.BORDER_CONSTANT, value=300.5)",
    "cv2.merge([*cv2.split(x), x])",
    "_, y = cv2.threshold(x, 0.6, 200, cv2.THRESH_BINARY)\ny",
    "cv2.GaussianBlur(x, (3, 5), 0)",
]
FOR_OPENCV_4_DTYPES = [
    "cv2.normalize(x, None, 0, 255, cv2.NORM_MINMAX)",
    "cv2.normalize(x, None, 0, 1, cv2.NORM_MINMAX, cv2.CV_32F)",
    "cv2.normalize(x, None, 255, 0, cv2.NORM_MINMAX, dtype=cv2.CV_8U)",
    "cv2.convertScaleAbs(x, alpha=0.3, beta=-9)",
]
VARIANTS = [
    *(f"cv2.flip(x, {code})" for code in (0, -1)),
    *(f"cv2.rotate(x, cv2.ROTATE_{name})" for name in ("180", "90_COUNTERCLOCKWISE")),
    *(
        f"cv2.copyMakeBorder(x, 12, 1, 2, 14, cv2.BORDER_{name})"
        for name in ("REPLICATE", "REFLECT", "WRAP", "DEFAULT")
    ),
    *(f"_, y = cv2.threshold(x, 99, 255, cv2.THRESH_{name})\ny" for name in ("BINARY_INV", "TRUNC", "TOZERO", "OTSU")),
    "cv2.copyMakeBorder(x, 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=[1, 2, 3])",
    "cv2.copyMakeBorder(x, 1, 1, 1, 1, cv2.BORDER_CONSTANT, 255)",
    "cv2.copyMakeBorder(x, -1, 1, 1, 1, cv2.BORDER_CONSTANT)",
    "cv2.merge([x, cv2.flip(x, 0)])",
    "cv2.merge([x, cv2.rotate(x, 0)])",
    "cv2.GaussianBlur(x, (0, 0), 1.3)",
    "cv2.GaussianBlur(x, (4, 4), 0)",
    "cv2.normalize(x, x, 10, 20, cv2.NORM_MINMAX)\nx",
]


def cases():
    for dtype in NUMPY_DTYPES:
        for call in FOR_ALL_DTYPES + (FOR_OPENCV_4_DTYPES if dtype not in ("bool", "float16") else []):
            yield from (Case(array(dtype, channels), f"x = np.load(path)\n{call}") for channels in (1, 3))
    for call in VARIANTS:
        yield from (Case(array("uint8", channels), f"x = np.load(path)\n{call}") for channels in (None, 3))
