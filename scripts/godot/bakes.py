"""The bakes that scripts/check-godot-bakes plays, and what each must look like."""

import json
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy
from PIL import Image

Array = Any
Verdict = tuple[str, bool]
GROUND = 128
SMALL = ["--size=96x96", "--fps=30"]

PLUGIN_SCENE = """include: look.yaml
size: [64, 48]
duration: 0.4
pivot: [0.25, -0.5, 0]
camera: {projection: orthographic, height: 3}
emitters: [{bursts: [{count: 20}], speed: 2, size: 0.5, color: $colour}]
"""
SECTIONS = """size: [64, 64]
duration: auto
camera: {projection: orthographic, height: 4}
sections: [{name: cast}, {name: hold, start: 0.4, loop: true}, {name: end, start: 0.8}]
marks: [{name: begin, time: 0}, {name: hit, time: 0.5}]
emitters: [{rate: 60, life: 0.3, speed: 4, size: 0.4, color: orange, blend: additive}]
"""
CLOUD = """size: [64, 64]
duration: 0.1
color_space: linear
camera: {projection: orthographic, position: [0, 0, 9], target: [0, 0, 0], height: 3}
prewarm: 0.3
volumes:
  - {resolution: 32, buoyancy: 0, density: 40, color: "#c09060",
     sources: [{shape: {type: sphere, radius: 0.8}, position: [0, 0, 0], smoke: 1}]}
"""
GLIDE = """size: [64, 64]
duration: 0.4
color_space: linear
camera: {projection: orthographic, target: [0, 0, 0], height: 4}
emitters:
  - {bursts: [{count: 1}], position: [-1.2, -0.8, 0], speed: 0, velocity: [6, 4, 0], life: 1,
     size: 1, color: white}
"""


def levels(file: Path) -> Array:
    return numpy.asarray(Image.open(file).convert("RGBA"), float)


def decoded(level: Array) -> Array:
    share = level / 255
    return numpy.where(share < 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4)


def encoded(light: Array) -> Array:
    light = light.clip(0, 1)
    return 255 * numpy.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


@dataclass
class Case:
    name: str
    job: dict[str, Any]
    check: Callable[["Case"], Verdict]

    def missed(self) -> int:
        """A player has moved on before its first picture, so a blend never shows frame 0 alone."""
        return int(self.job["blends"] and self.job["phase"] == 0)

    def shown(self) -> Array:
        return numpy.array([levels(Path(f"{self.job['out']}_{frame:04}.png"))[..., :3]
                            for frame in range(self.job["frames"] - self.missed())])

    def judge(self) -> Verdict:
        return self.check(self)


def equals(expected: Array, most: float = 2) -> Callable[[Case], Verdict]:
    def check(case: Case) -> Verdict:
        worst = abs(case.shown() - expected[case.missed():].round()).max()
        return f"{worst:.0f} levels at most", worst <= most and numpy.ptp(expected) > 50
    return check


def resembles(expected: Array, share: float) -> Callable[[Case], Verdict]:
    """For a picture that was resampled or lit anew."""
    def check(case: Case) -> Verdict:
        error = (abs(case.shown() - expected[case.missed():]).sum()
                 / abs(expected - expected[0, 0, 0]).sum())
        return f"off by {error:.1%} of what it shows", error <= share
    return check


class Project:
    def __init__(self, folder: Path, program: Path) -> None:
        self.folder = folder
        self.program = program
        self.scratch = folder.with_name(folder.name + "-frames")
        self.count = 0
        for made in (folder, self.scratch):
            made.mkdir(parents=True)
        (folder / "project.godot").write_text("config_version=5\n")

    def pfxrender(self, *arguments: object) -> None:
        subprocess.run([self.program, *map(str, arguments)], cwd=self.folder, check=True,
                       capture_output=True)

    def new_name(self) -> str:
        self.count += 1
        return f"fx{self.count}"

    def scene(self, text: str) -> Path:
        path = self.scratch / f"{self.new_name()}.yaml"
        path.write_text(text)
        return path

    def rendered(self, scene: Path, *options: str, space: str = "srgb",
                 ground: int = GROUND) -> Array:
        """The frames of `render`, laid over the ground in that space."""
        folder = self.scratch / self.new_name()
        self.pfxrender(scene, "-o", f"{folder}/%04d.png", "--alpha=premultiplied",
                       f"--target-space={space}", *options)
        frames = numpy.array([levels(file) for file in sorted(folder.glob("*.png"))])
        light, clear = frames[..., :3], 1 - frames[..., 3:] / 255
        if space == "linear":
            return encoded(decoded(light) + clear * decoded(numpy.array(ground)))
        return (light + clear * ground).clip(0, 255)

    def job(self, scene: str, sheet: Path, **changes: Any) -> dict[str, Any]:
        data = json.loads(sheet.read_text())
        frame = next(iter(data["frames"].values()))
        animation = next(iter(data["meta"]["animations"].values()))
        return {"scene": f"res://{scene}", "out": str(self.scratch / self.new_name()),
                "size": [frame["sourceSize"]["w"], frame["sourceSize"]["h"]],
                "pivot": [frame["pivot"]["x"], frame["pivot"]["y"]],
                "pixels_per_metre": animation["pixels_per_unit"], "frames": len(data["frames"]),
                "ground": f"#{GROUND:02x}{GROUND:02x}{GROUND:02x}", "lamp": None, "finish_at": -1,
                "blends": "motion" in data["meta"]["images"], "phase": 0, "restart_at": -1,
                "turned": False, **changes}

    def baked(self, scene: Path, *options: str, **changes: Any) -> dict[str, Any]:
        name = self.new_name()
        self.pfxrender("sheet", scene, "-o", f"{name}.png", "--engine=godot", *options)
        job = self.job(f"{name}.tscn", self.folder / f"{name}.json", **changes)
        job["pixels_per_metre"] *= 100 if "dimensions: 2" in scene.read_text() else 1
        return job

    def imported(self, title: str, scene: str) -> Case:
        sheet = self.scratch / self.new_name()
        self.pfxrender("sheet", scene, "-o", f"{sheet}.png")
        return Case(title, self.job(scene, sheet.with_suffix(".json")),
                    equals(self.rendered(self.folder / scene)))

    def write_jobs(self, played: list[Case]) -> None:
        jobs = [{**case.job, "frames": case.job["frames"] - case.missed()} for case in played]
        (self.folder / "jobs.json").write_text(json.dumps(jobs))


def gallery_cases(project: Project, gallery: Path) -> Iterator[Case]:
    layouts: dict[str, list[str]] = {"fire": [], "fireworks": ["--pack"], "portal": ["--corners=8"],
                                     "muzzle_flash": ["--pack", "--corners=5"]}
    for name, layout in layouts.items():
        scene = gallery / f"{name}.yaml"
        options = [*SMALL, "--variant=base", "--background=transparent", "--set=sheet=null"]
        title = " ".join([name, *layout])
        yield Case(f"2D: {title}", project.baked(scene, *options, *layout),
                   equals(project.rendered(scene, *options)))
        yield Case(f"3D: {title}", project.baked(scene, *options, *layout, "--pass=color,motion"),
                   equals(project.rendered(scene, *options, space="linear")))
    for ground in (16, 224):
        yield Case(f"3D: {name} over a grey of {ground}",
                   project.baked(scene, *options, "--pass=color,depth",
                                 ground="#" + 3 * f"{ground:02x}"),
                   equals(project.rendered(scene, *options, space="linear", ground=ground)))


def zoom_cases(project: Project, scene: Path) -> Iterator[Case]:
    options = [*SMALL, "--variant=base", "--background=transparent", "--set=sheet=null", "--fit"]
    place = project.baked(scene, *options)["pivot"]
    for title, passes, space in [("2D", "color", "srgb"), ("3D", "color,motion", "linear")]:
        job = project.baked(scene, *options, "--fit-each-frame", f"--pass={passes}", pivot=place)
        yield Case(f"{title}: zoom undone", job,
                   resembles(project.rendered(scene, *options, space=space), 0.15))


def section_cases(project: Project) -> Iterator[Case]:
    """`finish()` is called in the second loop, and `restart()` two frames after the end."""
    scene = project.scene(SECTIONS)
    for title, passes, space in [("2D", "color", "srgb"), ("3D", "color,depth", "linear")]:
        frames = project.rendered(scene, space=space)
        end = 12 + len(frames)
        expected = numpy.concatenate([frames[:24], frames[12:], 0 * frames[:2] + GROUND,
                                      frames[:6]])
        job = project.baked(scene, f"--pass={passes}", frames=len(expected), finish_at=28,
                            restart_at=end + 2)

        def has_marks(case: Case, end: int = end) -> Verdict:
            told = json.loads(Path(case.job["out"] + ".json").read_text())
            return str(told), told == [["begin", 0], ["hit", 15], ["hit", 27], ["finished", end],
                                       ["begin", end + 2]]
        yield Case(f"{title}: cast, loop twice, end and restart", job, equals(expected))
        yield Case(f"{title}: marks", {**job, "out": job["out"] + "m"}, has_marks)


def lamp_cases(project: Project) -> Iterator[Case]:
    scene = project.scene(CLOUD)
    job = project.baked(scene, "--pass=color,six_way", ground="#000000", frames=1)
    sides = {"right": (1, 0), "left": (-1, 0), "top": (0, 1), "bottom": (0, -1)}
    for side, (x, y) in sides.items():
        lamp = f"--set=lights=[{{type: directional, direction: [{-x}, {-y}, 0]}}]"
        expected = project.rendered(scene, lamp, "--frames=0", space="linear", ground=0)
        yield Case(f"a lamp at the {side}", {**job, "lamp": [x, y, 0], "out": job["out"] + side},
                   resembles(expected, 0.15))
    # Turned and mirrored, its right points down, where this last lamp is.
    lamp = "--set=lights=[{type: directional, direction: [-1, 0, 0]}]"
    expected = project.rendered(scene, lamp, "--frames=0", space="linear", ground=0)
    yield Case("a turned and mirrored node", {**job, "lamp": [0, -1, 0], "turned": True},
               resembles(expected.transpose(0, 2, 1, 3), 0.15))


def cases(project: Project, gallery: Path) -> Iterator[Case]:
    yield from gallery_cases(project, gallery)
    yield from zoom_cases(project, gallery / "cartoon_explosion.yaml")
    yield from section_cases(project)
    yield from lamp_cases(project)
    scene = project.scene(GLIDE)
    halfway = project.rendered(scene, "--fps=60", space="linear")[1:-2:2]
    yield Case("between frames, by motion vectors",
               project.baked(scene, "--pass=color,motion", phase=2, frames=len(halfway)),
               resembles(halfway, 0.05))
