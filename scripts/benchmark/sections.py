"""Each section measures one thing and gives the rows of a table, the heading first."""

import itertools
import re
import shutil
import sys
from typing import Callable, Iterator

from . import likeness
from .editor import editor
from .gas import gas, gas_costs
from .measure import HERE, SCENES, Bench, Job, Run
from .sweep import hard_shadows, lit, sweep

Rows = Iterator[list[str]]

HEAVIEST = 6
WORKLOADS = ["small", "fill", "textured", "swarm"]


def against(bench: Bench, peer_job: Callable[[str], Job], names: list[str]) -> Rows:
    yield ["scene", "pfxrender", "the peer", "times faster", "without Xvfb's start", "memory",
           "the peer's", "PNG bytes / the peer's", "light / the peer's", "light out of place"]
    unlike = []
    for name in names:
        ours, peer = bench.warm_and_alternate(
            [bench.pfxrender(SCENES / f"{name}.yaml"), peer_job(name)])
        alike = likeness.compare(ours.frames(), peer.frames())
        yield [name, f"{ours.seconds:.2f} s", f"{peer.seconds:.2f} s",
               f"{peer.seconds / ours.seconds:.1f}", f"{peer.own_seconds / ours.seconds:.1f}",
               f"{ours.megabytes:.0f} MB", f"{peer.megabytes:.0f} MB",
               f"{ours.size() / peer.size():.2f}", f"{alike.light:.3f}", f"{alike.profile:.1%}"]
        if not alike.holds():
            unlike.append(name)
    if unlike:
        sys.exit(f"bench: the two programs drew different pictures for {', '.join(unlike)}")


def love(bench: Bench) -> Rows:
    """Against LÖVE"""
    return against(bench, bench.love, WORKLOADS)


def godot(bench: Bench) -> Rows:
    """Against Godot"""
    return against(bench, bench.godot, ["fill", "textured"])


def floor(bench: Bench) -> Rows:
    """How far from the limit"""
    yield ["scene", "time", "with nothing drawn", "ratio"]
    for name in WORKLOADS:
        whole, hidden = bench.warm_and_alternate(
            [bench.pfxrender(SCENES / f"{name}.yaml", "--set", f"emitters.cloud.visible={shown}")
             for shown in ("true", "false")])
        yield [name, f"{whole.seconds:.2f} s", f"{hidden.seconds:.2f} s",
               f"{whole.seconds / hidden.seconds:.1f}"]


def beside(bench: Bench) -> Rows:
    """Beside another build"""
    yield ["scene", "this build", "the other", "times as long", "the same, after the first frame"]
    all_and_one: list[list[str]] = [[], ["--frames", "0"]]
    for name in [*WORKLOADS, "plume"]:
        this, other, this_start, other_start = (run.seconds for run in bench.warm_and_alternate(
            [bench.pfxrender(SCENES / f"{name}.yaml", *frames, program=program)
             for frames in all_and_one for program in (bench.program, bench.beside)]))
        yield [name, f"{this:.2f} s", f"{other:.2f} s", f"{this / other:.2f}",
               f"{(this - this_start) / (other - other_start):.2f}"]


def blender(bench: Bench) -> Rows:
    """Against Blender"""
    yield ["work", "pfxrender", "Blender", "times faster", "memory", "Blender's memory"]
    plume, frames = SCENES / "plume.yaml", range(5, 48, 6)
    solve, whole, peer = bench.alternate(
        [bench.inspect(plume), bench.pfxrender(plume), bench.blender("plume.py", 96, *frames)])
    bake, drawing = peer.summary["bake"], 48 * peer.summary["frame"]
    for name, ours, seconds in ("solve", solve, bake), ("solve and draw", whole, bake + drawing):
        yield [name, f"{ours.seconds:.1f} s", f"{seconds:.0f} s", f"{seconds / ours.seconds:.0f}",
               f"{ours.megabytes:.0f} MB", f"{peer.megabytes:.0f} MB"]
    shape = likeness.plume_ratios([whole.frames()[i] for i in frames], peer.frames())
    print("\n" + ", ".join(f"{name} {ratio:.2f}" for name, ratio in shape.items()), "of Blender's")
    if not all(2 / 3 < ratio < 3 / 2 for ratio in shape.values()):
        sys.exit("bench: the two programs drew unlike plumes")


def liquid(bench: Bench) -> Rows:
    """A liquid"""
    yield ["work", "time", "beside", "time", "ratio", "memory"]
    splash = SCENES / "splash.yaml"
    ours, tenfold, peer = bench.alternate([
        bench.pfxrender(splash), bench.pfxrender(splash, f"--param=grow={10 ** (1 / 3)}"),
        bench.blender("splash.py")])
    seconds = peer.summary["solve"] + peer.summary["surface"]
    yield ["30,000 particles, solved and drawn", f"{ours.seconds:.2f} s",
           "Blender's solve and surface", f"{seconds:.1f} s",
           f"{seconds / ours.seconds:.1f} times as fast", f"{ours.megabytes:.0f} MB"]
    yield ["ten times the liquid", f"{tenfold.seconds:.1f} s", "the row above",
           f"{ours.seconds:.2f} s", f"{tenfold.seconds / ours.seconds:.1f} times as long",
           f"{tenfold.megabytes:.0f} MB"]


def gallery(bench: Bench) -> Rows:
    """The gallery's slowest particle scenes, beside how long they play"""
    yield ["scene", "plays for", "bakes in", "ratio"]
    rows = []
    for scene in sorted(HERE.parents[1].glob("scenes/[!_]*.yaml")):
        text = scene.read_text(encoding="utf-8")
        if "\nvolumes:" not in text and "liquid:" not in text:
            (run,) = bench.warm_and_alternate([bench.pfxrender(scene)])
            fps = re.search(r"^fps: (\S+)", text, re.MULTILINE)
            plays = run.summary["rendered"] / float(fps[1] if fps else 30)
            rows.append((run.seconds / plays, scene.stem, plays, run.seconds))
    for ratio, name, plays, seconds in sorted(rows, reverse=True)[:HEAVIEST]:
        yield [name, f"{plays:.1f} s", f"{seconds:.2f} s", f"{ratio:.2f}"]


def passes(bench: Bench) -> Rows:
    """Shadows and passes"""
    yield ["scene", "colour", "`--pass six_way`", "ratio"]
    for name in ["smoke_plume", "explosion"]:
        jobs = [bench.pfxrender(HERE.parents[1] / f"scenes/{name}.yaml", "--pass", wanted,
                                "--grid", "6x4", command="sheet")
                for wanted in ("color", "six_way")]
        color, six_way = (run.seconds for run in bench.warm_and_alternate(jobs))
        yield [name, f"{color:.2f} s", f"{six_way:.2f} s", f"{six_way / color:.1f}"]


def textures(bench: Bench) -> Rows:
    """GPU textures"""
    yield ["the sheet as", "time", "times as fast as the last row", "PSNR"]
    scene = HERE.parents[1] / "scenes/ground_explosion.yaml"
    options = ["--grid=8x8", "--size=128x128", "--background=transparent",
               f"--cache={bench.scratch / 'frames'}"]
    files: dict[str, list[str]] = {"s.png": [], "s.dds": [], "s.ktx2": ["--texture-format=astc"]}
    png, bc7, astc = (bench.pfxrender(scene, *options, *more, command="sheet", file=file)
                      for file, more in files.items())
    exact = png().output / "s.png"
    shutil.copy(exact, bench.scratch / "s.png")
    runs = bench.alternate([png, bc7, astc, bench.astcenc(bench.scratch / "s.png")])
    last = runs[0].seconds + runs[3].seconds
    for name, seconds, decoded in [
            ("PNG", runs[0].seconds, None), ("BC7", runs[1].seconds, runs[1].output / "s.dds"),
            ("ASTC", runs[2].seconds, None),
            ("PNG, then `astcenc -medium`", last, runs[3].output / "s.tga")]:
        yield [name, f"{seconds:.2f} s", f"{last / seconds:.1f}",
               f"{likeness.decibels(exact, decoded):.1f} dB" if decoded else ""]


def rebake(bench: Bench, name: str, effects: list[str]) -> list[str]:
    """A row for these scenes in one atlas. Each has a seed, and the edit is a new one."""
    folder = bench.scratch / name
    folder.mkdir()
    shutil.copy(HERE.parents[1] / "scenes/library/_house_style.yaml", folder)
    seeds = itertools.count()

    def save(index: int) -> None:
        text = f"{effects[index]}seed: {next(seeds)}\n"
        (folder / f"fx{index}.yaml").write_text(text, encoding="utf-8")

    for index in range(len(effects)):
        save(index)
    plain = bench.pfxrender(folder, command="sheet", file="atlas.png")
    cached = bench.pfxrender(folder, "--cache", str(bench.scratch / f"{name}-cache"),
                             command="sheet", file="atlas.png")

    def after_an_edit() -> Run:
        save(0)
        return cached()

    first = cached()
    whole, edited = bench.alternate([plain, after_an_edit])
    return [name, *(f"{run.seconds:.1f} s" for run in (whole, first, edited)),
            f"{edited.seconds / whole.seconds:.2f}"]


def library(bench: Bench) -> Rows:
    """A library"""
    yield ["library", "no cache", "an empty cache", "one effect edited", "edited / no cache"]
    scenes = HERE.parents[1] / "scenes"
    matrix = """sheet: {pack: true}
matrix:
  look: {dim: {post.exposure: 0.7}, plain: {post.exposure: 1}, hot: {post.exposure: 1.4}}
  tier: {s: {sheet.size: 64x64}, m: {sheet.size: 96x96}, l: {sheet.size: 128x128}}
fps: 10
"""
    names = ["fireball", "fireworks", "healing_aura", "lightning", "portal", "shield"]
    gallery = [re.sub(r"^(fps|seed):.*\n", "", (scenes / f"{name}.yaml").read_text("utf-8"),
                      flags=re.MULTILINE) + matrix for name in names]
    yield rebake(bench, "gallery", gallery * 5)
    yield rebake(bench, "impacts", [(scenes / "library/impact.yaml").read_text("utf-8")] * 50)


def simulation(bench: Bench) -> Rows:
    """Simulation alone"""
    yield ["threads", "live particles", "particle-steps", "time", "particle-steps a second"]
    small = ["--frames", "20"]
    large = ["--frames", "2", "--set", "emitters.cloud.rate=2e6"]
    rows = [("1", ["--jobs", "1", *small]), ("1", ["--jobs", "1", *large]), ("all", large)]
    jobs = [bench.pfxrender(SCENES / "steps.yaml", *options) for _, options in rows]
    for (name, _), run in zip(rows, bench.alternate(jobs)):
        steps, seconds = run.summary["particle_steps"], run.summary["stage_seconds"]["simulate"]
        yield [name, f"{run.summary['peak_particles']:,}", f"{steps / 1e6:.0f} M",
               f"{seconds:.2f} s", f"{steps / seconds / 1e6:.0f} M"]


def scaling(bench: Bench) -> Rows:
    """Ten times the work"""
    yield ["scene", "ten times the", "time", "times as long", "memory", "times as much"]
    few = ["--set", "emitters.cloud.rate=20000"]
    gas = ["--frames", "0-23", "--set", "volumes.0.resolution=48"]
    rows: list[tuple[str, str, list[str], list[str]]] = [
        ("swarm", "particles", few, []),
        ("swarm", "frames", few, [*few, "--set", "duration=5"]),
        ("textured", "pixels", [], ["--size", "3238x3238"]),
        ("plume", "cells", gas, [*gas, "--set", "volumes.0.resolution=103"])]
    for name, what, before, after in rows:
        less, more = bench.alternate(
            [bench.pfxrender(SCENES / f"{name}.yaml", *each) for each in (before, after)])
        yield [name, what, f"{more.seconds:.2f} s", f"{more.seconds / less.seconds:.1f}",
               f"{more.megabytes:.0f} MB", f"{more.megabytes / less.megabytes:.1f}"]


def large(bench: Bench) -> Rows:
    """Large jobs"""
    yield ["job", "frames", "peak particles", "time", "memory"]
    jobs = {
        "swarm with 5 M particles": bench.pfxrender(
            SCENES / "swarm.yaml", "--set", "emitters.cloud.rate=5e6", "--frames", "0-2"),
        "small at 8192x8192": bench.pfxrender(
            SCENES / "small.yaml", "--size", "8192x8192", "--frames", "0"),
    }
    for name, run in zip(jobs, bench.alternate(list(jobs.values()))):
        yield [name, str(run.summary["rendered"]), f"{run.summary['peak_particles']:,}",
               f"{run.seconds:.2f} s", f"{run.megabytes:.0f} MB"]


SECTIONS: dict[str, Callable[[Bench], Rows]] = {
    section.__name__: section
    for section in [love, godot, blender, liquid, gas, gas_costs, lit, hard_shadows, editor, sweep,
                    beside, floor, gallery, passes, textures, library, simulation, scaling, large]}
