"""Decides how a pipeline takes its image and mask, and calls it so."""

from __future__ import annotations

import enum
import inspect
from collections.abc import Sequence
from typing import Any

from ._leaves import suggests_mask
from ._libraries import is_a, package_of
from ._tracer import Tracer
from ._watching import is_sequential, steps_of


class Style(enum.Enum):
    SINGLE = "t(image), t(mask)"
    PAIR = "t(image, mask)"
    TUPLE = "t((image, mask))"
    KEYWORDS = "t(image=image, mask=mask)"


def run_pipeline(tracer: Tracer, transform: Any, image: object, mask: object) -> Any:
    steps = list(transform) if isinstance(transform, (list, tuple)) else [transform]
    styles = [_style_of(step) for step in steps]
    if mask is not None and all(style is Style.SINGLE for style in styles):
        return _run_alone(tracer, steps, image, "image"), _run_alone(tracer, steps, mask, "mask")
    result = image
    for index, (step, style) in enumerate(zip(steps, styles)):
        if index:
            image, mask = _unpacked(result, styles[index - 1], mask is not None)
        result = _call(tracer, step, style, image, mask)
    return result


def _run_alone(tracer: Tracer, steps: Sequence[Any], value: object, source: str) -> Any:
    with tracer.following(source):
        for step in steps:
            value = tracer.run(step, (value,), {})
    return value


def _call(tracer: Tracer, step: Any, style: Style, image: object, mask: object) -> Any:
    if style is Style.KEYWORDS:
        return tracer.run(step, (), {"image": image} if mask is None else {"image": image, "mask": mask})
    if mask is None:
        return tracer.run(step, (image,), {})
    if style is Style.SINGLE:
        return _run_alone(tracer, [step], image, "image"), _run_alone(tracer, [step], mask, "mask")
    return tracer.run(step, (image, mask) if style is Style.PAIR else ((image, mask),), {})


def _unpacked(result: Any, style: Style, has_mask: bool) -> tuple[object, object]:
    if style is Style.KEYWORDS:
        return result["image"], result.get("mask")
    image, mask = result if has_mask else (result, None)
    return image, mask


def _style_of(step: Any) -> Style:
    if any(package_of(kind) == "albumentations" for kind in type(step).__mro__):
        return Style.KEYWORDS
    if is_sequential(step):
        takes_tuple = all(is_a(each, "torchvision.transforms.v2", "Transform") for each in step)
        return Style.TUPLE if takes_tuple and len(step) else Style.SINGLE
    try:
        signature = inspect.signature(step.forward if is_a(step, "torch.nn", "Module") else step)
    except Exception:  # Many built-in functions have no signature.
        return Style.SINGLE
    return _style_of_signature(step, list(signature.parameters.values()))


def _style_of_signature(step: Any, parameters: list[inspect.Parameter]) -> Style:
    kinds = {each.kind for each in parameters}
    names = {each.name for each in parameters}
    positional = [each for each in parameters if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)]
    takes_any_count = inspect.Parameter.VAR_POSITIONAL in kinds
    takes_any_keyword = inspect.Parameter.VAR_KEYWORD in kinds
    if "force_apply" in names or (parameters and not positional and not takes_any_count):
        return Style.KEYWORDS
    if len(positional) > 1:
        second = positional[1]
        return Style.PAIR if second.default is second.empty or suggests_mask(second.name) else Style.SINGLE
    if takes_any_count and takes_any_keyword and not positional:
        # (*args, **kwargs) says nothing, so the steps decide.
        steps = steps_of(step)
        if steps:
            return _style_of(steps[0])
        return Style.KEYWORDS if "data" in names else Style.PAIR
    if "image" in names and "mask" in names:
        return Style.KEYWORDS
    return Style.PAIR if takes_any_count else Style.SINGLE
