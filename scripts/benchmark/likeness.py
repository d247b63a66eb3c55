"""Whether two programs drew the same cloud. Their random numbers differ, so pixels cannot match."""

from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

RINGS = 16
# Seeds of the sparsest scene are up to 7% and 4% from LÖVE. Sprites 10% too small fail the first
# test, and speeds 20% too low fail both.
LIGHT_TOLERANCE = 0.08
PROFILE_TOLERANCE = 0.06


@dataclass
class Likeness:
    light: float  # our mean level over the peer's
    profile: float  # the share of the light that falls in other rings or channels

    def holds(self) -> bool:
        return abs(self.light - 1) <= LIGHT_TOLERANCE and self.profile <= PROFILE_TOLERANCE


def light_by_ring(frames: Sequence[Path]) -> NDArray[np.float64]:
    """The sum of the levels of all frames, by channel and by distance from the centre."""
    total = np.asarray(Image.open(frames[0]).convert("RGB")).astype(np.float64)
    for frame in frames[1:]:
        total += np.asarray(Image.open(frame).convert("RGB"))
    axis = (np.arange(len(total)) + 0.5) / len(total) * 2 - 1
    ring = np.minimum(np.hypot(axis[:, None], axis) * RINGS, RINGS - 1).astype(int).ravel()
    return np.array([np.bincount(ring, total[..., channel].ravel()) for channel in range(3)])


def compare(ours: Sequence[Path], peers: Sequence[Path]) -> Likeness:
    a, b = light_by_ring(ours), light_by_ring(peers)
    return Likeness(a.sum() / b.sum(), np.abs(a / a.sum() - b / b.sum()).sum() / 2)


def plume_shape(frames: list[Path]) -> dict[str, float]:
    """From coverage alone, summed over the frames. Detail is its curvature."""
    cover = np.array([np.asarray(Image.open(frame).getchannel("A").reduce(2)) for frame in frames],
                     float)
    shows = cover > 25
    return {"height": float(shows.any(axis=2).sum()),
            "width": float(shows.sum() / shows.any(axis=2).sum()),
            "detail": float(sum(np.abs(np.diff(cover, 2, axis)).sum() for axis in (1, 2)))}


def plume_ratios(ours: list[Path], theirs: list[Path]) -> dict[str, float]:
    peer = plume_shape(theirs)
    return {name: value / peer[name] for name, value in plume_shape(ours).items()}


def decibels(exact: Path, compressed: Path) -> float:
    """The PSNR of RGBA, over the texels whose alpha is above 8."""
    one, other = (np.asarray(Image.open(file).convert("RGBA"), float)
                  for file in (exact, compressed))
    return float(10 * np.log10(255 ** 2 / ((one - other)[one[..., 3] > 8] ** 2).mean()))
