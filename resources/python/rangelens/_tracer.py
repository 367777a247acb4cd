"""Runs steps, and records which values went into each and which came out."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._describing import describe
from ._leaves import Leaf, find_leaves, given_leaves
from ._libraries import is_pil, loaded, package_of
from ._notes import harmless
from ._recording import Recording
from ._watching import steps_of, watched

_FAILED = "could not record a step"


@dataclass(eq=False)
class _Seen:
    """A recorded value. Holding on to it keeps its identity unique."""

    value: object
    key: str | None
    source: str
    stage: int


class Tracer:
    def __init__(self, recording: Recording, image: object, mask: object) -> None:
        self._recording = recording
        self._seen: list[_Seen] = []
        self._current: list[_Seen] = []  # those that no step has replaced yet
        self._followed: str | None = None
        self._pipelines: list[Any] = []  # those that are running, the innermost last
        self._failure: tuple[Exception, int] | None = None
        with harmless(_FAILED):
            for leaf in given_leaves([image], mask):
                with harmless(f"could not record {leaf.name}"):
                    self._current.append(self._add(leaf, leaf.source, name=leaf.name))

    @contextmanager
    def following(self, source: str) -> Iterator[None]:
        """For steps that are given only the image, or only the mask."""
        self._followed = source
        try:
            yield
        finally:
            self._followed = None

    def run(self, step: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        steps = None
        with harmless(_FAILED):
            steps = steps_of(step)
        if steps:
            return self._run_pipeline(step, steps, arguments, keywords)
        return self._run_step(step, arguments, keywords)

    def record_error(self, error: Exception) -> None:
        if self._failure and self._failure[0] is error:
            step = self._failure[1]
        else:
            step = self._recording.add_step(describe(list), [seen.stage for seen in self._candidates()])
        self._recording.error = {"type": type(error).__name__, "message": str(error), "step": step}

    def _run_pipeline(
        self, pipeline: Any, steps: list[Any], arguments: tuple[Any, ...], keywords: dict[str, Any]
    ) -> Any:
        with harmless(_FAILED):
            self._identify((arguments, keywords))
        self._pipelines.append(pipeline)
        try:
            with watched(pipeline, steps, self.run) as twin:
                result = twin(*arguments, **keywords)
            with harmless(_FAILED):
                self._identify(result)
            return result
        except Exception as error:
            if not self._failure or self._failure[0] is not error:
                inputs = [seen.stage for seen in self._candidates()]
                self._failure = error, self._recording.add_step(_own_work(pipeline), inputs)
            raise
        finally:
            self._pipelines.pop()

    def _run_step(self, step: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        inputs: list[_Seen] = []
        with harmless(_FAILED):
            inputs = self._identify((arguments, keywords))
        description = describe(step)
        index = self._recording.add_step(description, [seen.stage for seen in inputs])
        state = _torch_state() if description["library"] == "torchvision" else None
        try:
            result = step(*arguments, **keywords)
        except Exception as error:
            self._failure = error, index
            raise
        finally:
            if state is not None and not np.array_equal(state, _torch_state()):
                self._recording.add_torch_state(index, state)
        outputs: list[_Seen] = []
        with harmless(_FAILED):
            leaves = find_leaves(result)
            for position, leaf in enumerate(leaves):
                outputs.append(self._add(leaf, self._source_of(leaves, position, inputs), step=index))
        self._replace(inputs, outputs)
        return result

    def _add(self, leaf: Leaf, source: str, step: int | None = None, name: str | None = None) -> _Seen:
        self._seen.append(
            _Seen(leaf.value, leaf.key, source, self._recording.add_stage(leaf.value, source, step, name))
        )
        return self._seen[-1]

    def _replace(self, old: list[_Seen], new: list[_Seen]) -> None:
        kept = [seen for seen in self._current if seen not in old]
        self._current = sorted(kept + new, key=lambda seen: seen.source == "mask")

    def _candidates(self) -> list[_Seen]:
        return [seen for seen in self._current if self._followed in (None, seen.source)]

    def _source_of(self, leaves: list[Leaf], position: int, inputs: list[_Seen]) -> str:
        if len({seen.source for seen in inputs}) == 1:
            return inputs[0].source
        parent = _counterpart(leaves, position, inputs)
        return parent.source if parent else self._followed or leaves[position].source

    def _identify(self, values: object) -> list[_Seen]:
        """The stages of the images in `values`. One that the pipeline's own code made between steps gets a stage."""
        leaves = find_leaves(values)
        candidates = self._candidates()
        found: list[_Seen] = []
        for position, leaf in enumerate(leaves):
            same = [seen for seen in (*candidates, *reversed(self._seen)) if seen.value is leaf.value]
            if same:
                seen = next((seen for seen in same if seen not in found), same[0])
                found.append(self._adopt(leaf, seen) if self._may_have_worked_in_place() else seen)
            elif self._pipelines:
                parent = _counterpart(leaves, position, candidates) or _likeliest(leaf, candidates)
                found.append(self._adopt(leaf, parent))
        return found

    def _may_have_worked_in_place(self) -> bool:
        """Looking costs a copy, and torch's own containers only pass values on."""
        return bool(self._pipelines) and package_of(type(self._pipelines[-1])) not in ("torch", "torchvision")

    def _adopt(self, leaf: Leaf, parent: _Seen | None) -> _Seen:
        if parent and self._recording.holds(parent.stage, leaf.value):
            seen = _Seen(leaf.value, leaf.key, parent.source, parent.stage)
            self._seen.append(seen)
        else:
            step = self._recording.add_step(_own_work(self._pipelines[-1]), [parent.stage] if parent else [])
            seen = self._add(leaf, parent.source if parent else self._followed or leaf.source, step=step)
        self._replace([parent] if parent else [], [seen])
        return seen


def _counterpart(leaves: list[Leaf], position: int, earlier: list[_Seen]) -> _Seen | None:
    """The earlier value that a leaf stands for: the same object, the same key, or the same place."""
    leaf = leaves[position]
    in_place = earlier[position : position + 1] if len(leaves) == len(earlier) else []
    matches = [seen for seen in in_place + earlier if seen.value is leaf.value]
    if leaf.key:
        matches += [seen for seen in in_place + earlier if seen.key == leaf.key]
    if leaf.key or leaf.source == "mask":
        matches += [seen for seen in in_place + earlier if seen.source == leaf.source]
    return next(iter(matches + in_place), None)


def _likeliest(leaf: Leaf, earlier: list[_Seen]) -> _Seen | None:
    return min(earlier, key=lambda seen: _count(seen.value) != _count(leaf.value), default=None)


def _count(value: Any) -> int:
    return int(math.prod((*value.size, len(value.getbands())) if is_pil(value) else value.shape))


def _own_work(pipeline: Any) -> dict[str, Any]:
    description = describe(pipeline)
    return {**description, "code": f"{description['name']}(...)"}


def _torch_state() -> Any:
    return loaded("torch").get_rng_state().numpy()
