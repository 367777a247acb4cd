"""Draws the built-in samples and the application's icon. Needs NumPy and Pillow.

Usage: python scripts/make_samples.py
"""

from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

Field = NDArray[np.float64]
Outline = list[tuple[float, float]]

RESOURCES = Path(__file__).resolve().parent.parent / "resources"
SIZE = (960, 720)
# Drawn at twice the final size, for smooth edges.
WIDTH, HEIGHT = 2 * SIZE[0], 2 * SIZE[1]
SHORE = int(HEIGHT * 0.6)
SUN = (0.63, 0.385)
Y, X = np.mgrid[:HEIGHT, :WIDTH] / np.array([HEIGHT, WIDTH])[:, None, None]
RANDOM = np.random.default_rng(11)


class Label(IntEnum):
    SKY = 0
    MOUNTAIN = 1
    FOREST = 2
    WATER = 3
    BOAT = 4
    BALLOON = 5


LABEL_COLOURS = ["#1d2433", "#9b7ede", "#3fb874", "#3d9be9", "#ffd23f", "#f2545b"]


@dataclass
class Scene:
    colour: Field
    labels: NDArray[np.uint8]
    # From 0, at the camera, to 1.
    distance: Field

    def paint(self, where: NDArray[np.bool_], colour: Field, label: Label, distance: float | Field) -> None:
        self.colour = np.where(where[..., None], colour, self.colour)
        self.labels[where] = label
        self.distance = np.where(where, distance, self.distance)


def rgb(code: str) -> Field:
    return np.array(list(bytes.fromhex(code[1:]))) / 255


def mix(first: Field, second: Field, share: Field) -> Field:
    return first + (second - first) * np.clip(share, 0, 1)[..., None]


def gradient(position: Field, stops: dict[float, str]) -> Field:
    colours = np.array([rgb(code) for code in stops.values()])
    return np.stack([np.interp(position, list(stops), channel) for channel in colours.T], axis=-1)


def noise(columns: int, rows: int, octaves: int) -> Field:
    """Fractal noise over the whole picture, with a deviation of about 1."""
    total = np.zeros((HEIGHT, WIDTH))
    for octave in range(octaves):
        coarse = RANDOM.normal(size=(rows << octave, columns << octave)).astype(np.float32)
        total += np.asarray(Image.fromarray(coarse).resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC)) * 0.55**octave
    return total


def jagged(knots: int, octaves: int) -> Field:
    """A fractal line with corners, a height per column."""
    line = np.zeros(WIDTH)
    for octave in range(octaves):
        count = knots << octave
        line += np.interp(X[0], np.linspace(0, 1, count), RANDOM.uniform(-1, 1, count)) * 0.52**octave
    return line


def filled(outlines: list[Outline]) -> NDArray[np.bool_]:
    canvas = Image.new("1", (WIDTH, HEIGHT))
    for outline in outlines:
        ImageDraw.Draw(canvas).polygon([(x * WIDTH, y * HEIGHT) for x, y in outline], fill=1)
    return np.asarray(canvas)


def distance_from(x: float, y: float) -> Field:
    return np.asarray(np.hypot((X - x) * WIDTH / HEIGHT, Y - y))


def pine(x: float, foot: float, height: float) -> Outline:
    tiers = 8 + int(height * 34)
    sides: list[Outline] = []
    for direction in (-1, 1):
        side = []
        for tier in range(1, tiers + 1):
            reach = direction * height * 0.135 * (tier / tiers) ** 0.9 * RANDOM.uniform(0.7, 1.15)
            y = foot - height * (1 - (tier + RANDOM.uniform(-0.25, 0.25)) / tiers)
            side += [(x + reach, y), (x + reach * 0.33, y - 0.15 * height / tiers)]
        sides.append(side)
    return [(x, foot - height), *sides[0], (x, foot + height * 0.2), *reversed(sides[1])]


def sky() -> Scene:
    colour = gradient(Y, {0: "#16336e", 0.14: "#3a62a8", 0.27: "#a487b8", 0.37: "#f5a08a", 0.48: "#ffd39a"})
    sun = distance_from(*SUN)
    colour = mix(colour, rgb("#ffdca0"), 0.95 * np.exp(-sun / 0.17))
    clouds = np.clip(noise(4, 26, 6) - 0.35, 0, 1.3) * np.exp(-(((Y - 0.2) / 0.13) ** 2))
    colour = mix(colour, mix(rgb("#d78fa8"), rgb("#ffe0b0"), 1.5 * np.exp(-sun / 0.3)), 0.6 * clouds)
    colour = mix(colour, rgb("#fffaea"), np.exp(-np.maximum(sun - 0.03, 0) / 0.011))
    return Scene(colour, np.full((HEIGHT, WIDTH), Label.SKY, np.uint8), np.ones((HEIGHT, WIDTH)))


def add_mountains(scene: Scene) -> None:
    glow = np.exp(-distance_from(*SUN) / 0.2)
    mist = mix(rgb("#b9a2c8"), rgb("#ffc79c"), 1.6 * glow)
    ranges = [
        ("#6f6cab", 0.82, [0.36, 0.30, 0.22, 0.33, 0.38, 0.43, 0.39, 0.29, 0.35]),
        ("#4b5494", 0.70, [0.33, 0.39, 0.43, 0.40, 0.47, 0.50, 0.46, 0.42, 0.37]),
        ("#2d4076", 0.58, [0.42, 0.45, 0.50, 0.52, 0.55, 0.56, 0.52, 0.49, 0.46]),
    ]
    for code, distance, heights in ranges:
        ridge = np.interp(X[0], np.linspace(0, 1, len(heights)), heights) + 0.024 * distance * jagged(18, 6)
        below = Y - ridge
        rock = noise(22, 12, 5)
        colour = rgb(code) * (1 + np.clip(np.gradient(rock, axis=1), -0.07, 0.07))[..., None]
        if distance > 0.8:
            colour = mix(colour, rgb("#f0cfd8"), 0.8 * np.clip((0.315 - Y + 0.016 * rock) / 0.012, 0, 1))
        colour = mix(colour, mist, np.clip(below / 0.26, 0, 0.6) + 0.6 * distance * glow)
        scene.paint(below > 0, colour, Label.MOUNTAIN, distance - 0.4 * below)


def add_far_forest(scene: Scene) -> None:
    places = RANDOM.uniform(0, 1, 520)
    trees = [pine(x, 0.602, RANDOM.uniform(0.5, 1) * (0.014 + 0.14 * abs(x - SUN[0]) ** 1.2)) for x in places]
    colour = mix(rgb("#14343f"), rgb("#a8706a"), np.exp(-distance_from(SUN[0], 0.55) / 0.16))
    scene.paint(filled(trees), colour, Label.FOREST, 0.47 - 0.14 * np.abs(X - SUN[0]))


def add_balloon(scene: Scene, x: float, y: float, radius: float) -> None:
    across, down = (X - x) * WIDTH / HEIGHT / radius, (Y - y) / radius
    girth = np.where(down < 0.55, np.sqrt(np.clip(1 - down**2, 1e-9, 1)), np.maximum(1.28 - 0.81 * down, 1e-9))
    turn = np.arcsin(np.clip(across / girth, -1, 1))
    cloth = mix(rgb("#e83f46"), rgb("#ffe7bd"), np.floor(turn * 2.6 + 0.5) % 2)
    light = np.clip(0.8 + 0.25 * across - 0.05 * down, 0, 1)[..., None]
    scene.paint((np.abs(across) < girth) & (down > -1) & (down < 1.32), cloth * light, Label.BALLOON, 0.3)
    basket = (np.abs(across) < 0.14) & (np.abs(down - 1.62) < 0.1)
    ropes = (np.abs(np.abs(across) - 0.62 + 0.32 * down) < 0.014) & (np.abs(down - 1.42) < 0.12)
    scene.paint(basket | ropes, rgb("#43292e"), Label.BALLOON, 0.3)


def add_lake(scene: Scene) -> None:
    nearness = np.clip((Y - 0.6) / 0.4, 0, 1)
    ripples = noise(14, 190, 3)
    rows = np.clip(2 * SHORE - Y * HEIGHT + ripples * (2 + 20 * nearness), 0, SHORE - 1).astype(int)
    columns = np.clip(X * WIDTH + noise(8, 260, 2) * (1 + 9 * nearness), 0, WIDTH - 1).astype(int)
    soft = Image.fromarray(to_bytes(scene.colour)).filter(ImageFilter.GaussianBlur(2.5))
    water = mix(np.asarray(soft)[rows, columns] / 255, rgb("#0f4a68"), 0.16 + 0.55 * nearness)
    glitter = np.exp(-(((X - SUN[0]) / (0.015 + 0.05 * nearness)) ** 2)) * np.clip(ripples, 0, 1) * (1 - nearness)
    scene.paint(Y >= 0.6, mix(water, rgb("#ffe2ae"), 0.8 * glitter), Label.WATER, 0.47 / (1 + 5 * nearness))


def add_boat(scene: Scene, x: float, y: float) -> None:
    mast = [(-0.0015, -0.014), (-0.0015, -0.157), (0.0005, -0.157), (0.0005, -0.014)]
    parts = {
        "#fff0d8": [(0.002, -0.02), (0.002, -0.15), (0.03, -0.08), (0.047, -0.022)],
        "#e8604c": [(-0.003, -0.019), (-0.003, -0.135), (-0.043, -0.021)],
        "#211d33": [(-0.052, -0.017), *mast, (0.052, -0.014), (0.045, 0), (-0.037, 0)],
    }
    sway = (noise(6, 220, 1) * 4).astype(int)
    for code, outline in parts.items():
        mirrored = filled([[(x + dx, y - 0.8 * dy) for dx, dy in outline]])
        mirrored = np.take_along_axis(mirrored, np.clip(np.arange(WIDTH) + sway, 0, WIDTH - 1), axis=1)
        scene.colour = mix(scene.colour, rgb(code), mirrored * (0.45 - 3 * (Y - y)))
        scene.paint(filled([[(x + dx, y + dy) for dx, dy in outline]]), rgb(code), Label.BOAT, 0.15)


def add_near_shore(scene: Scene) -> None:
    bank = 0.9 + 0.9 * X[0] ** 1.8 + 0.004 * jagged(60, 4)
    places = [(0.015, 0.6), (0.075, 0.47), (0.13, 0.33), (0.175, 0.21), (0.215, 0.12)]
    trees = [pine(x, bank[int(x * WIDTH)], height) for x, height in places]
    colour = gradient(Y, {0.3: "#15383c", 1: "#06161c"}) * (1 + 0.07 * noise(90, 140, 2))[..., None]
    scene.paint(filled(trees) | (bank < Y), colour, Label.FOREST, 0.03 + 0.15 * X)


def to_bytes(colour: Field) -> NDArray[np.uint8]:
    return np.clip(colour * 255 + 0.5, 0, 255).astype(np.uint8)


def save_samples(folder: Path) -> None:
    scene = sky()
    add_mountains(scene)
    add_far_forest(scene)
    add_balloon(scene, 0.8, 0.15, 0.055)
    add_lake(scene)
    add_boat(scene, 0.46, 0.8)
    add_near_shore(scene)
    photo = Image.fromarray(to_bytes(scene.colour)).resize(SIZE, Image.Resampling.LANCZOS)
    photo.save(folder / "lake.jpg", quality=92, subsampling=0, optimize=True)
    mask = Image.fromarray(scene.labels[::2, ::2])
    mask.putpalette(bytes.fromhex("".join(code[1:] for code in LABEL_COLOURS)))
    mask.save(folder / "lake_labels.png", optimize=True)
    Image.fromarray((scene.distance[::2, ::2] * 60000).astype(np.uint16)).save(folder / "lake_depth.png", optimize=True)


def save_icon(path: Path) -> None:
    """A lens over a histogram."""
    icon = Image.new("RGBA", (1024, 1024))
    draw = ImageDraw.Draw(icon)
    draw.rounded_rectangle((24, 24, 1000, 1000), 220, fill="#24337a")
    draw.line((680, 680, 830, 830), fill="white", width=110)
    draw.ellipse((775, 775, 885, 885), fill="white")
    draw.ellipse((140, 140, 790, 790), fill="#141b45", outline="white", width=66)
    for left, top, colour in [(298, 440, "#ff6b70"), (418, 300, "#51cf7e"), (538, 385, "#5c9dff")]:
        draw.rounded_rectangle((left, top, left + 94, 610), 26, fill=colour)
    icon.resize((256, 256), Image.Resampling.LANCZOS).save(path, optimize=True)


if __name__ == "__main__":
    save_samples(RESOURCES / "samples")
    save_icon(RESOURCES / "icons" / "rangelens.png")
