"""Random valid scenes that draw on every feature. A seed always gives the same scene."""

import random

import yaml

from support import ROOT

DURATION = 0.5  # a whole number of frames at 12 fps and its multiples
TEXTURES = ["builtin:soft", "builtin:square", "builtin:star", "builtin:spark", "builtin:ring"]
LOGO = str(ROOT / "assets" / "logo.png")
WALKER = str(ROOT / "assets" / "walker.glb")


def direct_gas(volume, chance):
    """Has its own random numbers, so that a seed's scene is otherwise the same."""
    fields = {"upres": 2, "disturbance": 2, "shredding": 1, "drag": 2, "bound": 1.2,
              "burn": {"ignition": 0.3}, "color_over_age": {0: "orange", 0.5: "#4080ff80"},
              "wisps": 1, "rim": 3, "fire": {"blue": 0.5, "sheets": 0.5, "peak": 2}}
    volume.update({name: value for name, value in fields.items() if chance.random() < 0.3})
    for source in volume["sources"]:
        if chance.random() < 0.3:
            source["color"] = chance.choice(["red", "#30c0ff"])
    if chance.random() < 0.5:
        del volume["size"]
        volume.pop("edge_fade", None)


def crowd(emitter, chance):
    """Makes some emitters liquids or piles, again with random numbers of its own."""
    kind = chance.choice(["liquid", "pile", None, None, None])
    if kind is None or "trail" in emitter and emitter["trail"].get("type") == "sweep":
        return
    emitter.pop("space", None)
    if emitter.get("collision", {}).get("response") == "stick":
        del emitter["collision"]
    if kind == "pile":
        emitter.setdefault("collision", {})["each_other"] = True
        return
    for field in "mesh", "trail", "blur", "blend", "distortion", "cutoff":
        emitter.pop(field, None)
    emitter.update(size=chance.choice([0.25, 0.4]), liquid={
        "type": chance.choice(["water", "blood", "slime", "lava"]), "toon": chance.random() < 0.3})
    for sub in emitter.get("sub_emitters", []):
        if sub["event"] == "path":
            sub["event"] = "spray"


class Maker(random.Random):
    """`wild` is the chance that a length, force or factor is the least or most that is allowed."""

    def __init__(self, seed, loop, wild):
        super().__init__(seed)
        self.wild = wild
        self.loop = loop
        self.parents = []

    # Values

    def tame(self, low, high):
        return round(self.uniform(low, high), self.choice([1, 3])) or low

    def number(self, low, high):
        if self.random() < self.wild:
            return self.choice([0, 1e-300, 1e-30, 1e-9, 1e9, -1e9 if low < 0 else 1e9])
        return self.tame(low, high)

    def span(self, low, high, draw=None):
        ends = sorted((draw or self.number)(low, high) for _ in range(2))
        return self.choice([ends[0], ends, {"min": ends[0], "max": ends[1]}])

    def vector(self, reach):
        return [self.number(-reach, reach) for _ in range(3)]

    def color(self):
        return self.choice(["orange", "#48f", "#ff8040c0", [self.tame(0.2, 1) for _ in "rgb"]])

    def colors(self):
        a, b = self.color(), self.color()
        return self.choice([a, {"min": a, "max": b}, {"choose": [a, b]}])

    def curve(self, value):
        return self.choice([[value(), value(), value()], {0.1: value(), 0.8: value()}])

    def factors(self):
        return self.curve(lambda: self.number(0.2, 1.5))

    def keyed(self, value):
        """A value, or keyframes that close, as a loop's must."""
        if self.random() < 0.7:
            return value()
        first = value()
        return {"keys": {0: first, self.choice([0.125, 0.21]): value(), DURATION: first},
                "interpolation": self.choice(["linear", "step", "smooth", "ease_in_out"])}

    def some(self, chance, **fields):
        return {name: value for name, value in fields.items() if self.random() < chance}

    def several(self, make, most):
        return [make() for _ in range(self.randint(1, most))]

    # Blocks

    def placement(self):
        fields = self.some(0.4, position=self.keyed(lambda: self.vector(0.6)),
                           orientation=self.keyed(lambda: self.vector(90)),
                           scale=self.keyed(lambda: self.number(0.7, 1.3)))
        if self.parents and self.random() < 0.25:
            fields.update(self.choice(self.parents))
        return fields

    def shape(self):
        def round_one(**more):
            return {"radius": self.keyed(lambda: self.number(0, 0.6)), **self.some(
                0.3, arc=self.tame(-300, 300), arc_start=40, even=True, **more)}

        kind, fields = self.choice([
            ("point", self.some(0.5, even=True)),
            ("sphere", round_one(shell=True)),
            ("circle", round_one(fill="radius")),
            ("cone", round_one(angle=self.tame(0, 120), shell=True)),
            ("ring", round_one(thickness=0.2)),
            ("torus", round_one(thickness=0.2)),
            ("box", {"size": [1, 0.2, 0.5], **self.some(0.5, shell=True)}),
            ("line", {"size": self.keyed(lambda: self.number(0, 2))}),
            ("path", {"points": [self.vector(1) for _ in range(4)],
                      self.choice(["closed", "segments", "even"]): True}),
            ("mesh", {"mesh": self.choice(["builtin:cone", WALKER])}),
            ("image", {"image": LOGO, "size": 1.5}),
        ])
        return {"type": kind, **fields, **self.some(0.2, scale=[1, 0.5, 1], offset=self.vector(.3))}

    def force(self):
        direction = {"direction": self.keyed(lambda: self.vector(1))}
        centre = {"position": self.keyed(lambda: self.vector(0.5))}
        kind, most, fields = self.choice([
            ("acceleration", 4, direction),
            ("wind", 3, {**direction, "drag": 2}),
            ("drift", 1, direction),
            ("turbulence", 6, self.some(0.6, size=0.7, octaves=2, evolution=self.tame(0, 3))),
            ("vortex", 6, {**centre, **self.some(0.5, pull=2, radius=2, axis=[0, 0.5, 1])}),
            ("attractor", 6, {**centre, **self.some(0.5, kill_radius=0.1, radius=2)}),
            ("radial", 4, centre),
            ("tangential", 4, centre),
            ("orbit", 300, {**centre, **self.some(0.4, radius_over_life=self.factors())}),
            ("steer", 300, {}),
            ("veer", 90, {}),
            ("speed_limit", 2, self.some(0.4, rate=5)),
            ("thrust", 4, {}),
            ("damping", 3, {}),
            ("radial_drift", 1, centre),
            ("noise_drift", 1, self.some(0.6, size=0.7)),
        ])
        return {"type": kind, "strength": self.keyed(lambda: self.span(0.1, most)), **fields,
                **self.some(0.3, strength_over_life=self.factors())}

    def emission(self):
        burst = {"time": self.tame(0, 0.3), "count": self.randint(1, 8),
                 **self.some(0.4, interval=self.tame(0.1, 0.3))}
        steady = self.choice([{"rate": self.keyed(lambda: self.tame(15, 60))},
                              {"spawn_interval": self.tame(0.02, 0.08)}])
        return {**steady, **self.some(
            0.25, bursts=[burst], probability=0.7, start=self.tame(0, 0.15),
            rate_over_distance=0 if self.wild else 6,
            duration=self.tame(0.2, 0.4), max_particles=self.randint(3, 12))}

    def motion(self):
        return self.some(
            0.25, shape=self.shape(), speed=self.keyed(lambda: self.span(0, 2)), flat=True,
            speed_over_life=self.factors(), direction=self.choice([self.number(0, 360), [1, 2, 1]]),
            spread=self.tame(0, 90), inherit_velocity=0.3, space="local", drag=self.span(0, 3),
            velocity={"horizontal": [-0.5, 0.5], "vertical": self.span(0, 1)},
            gravity=self.keyed(lambda: self.vector(4)),
        ) | self.some(0.5, shape=self.shape(), forces=self.several(self.force, 3), collision={
            "response": self.choice(["bounce", "stick", "die"]),
            **self.some(0.5, bounce=0.7, friction=0.3, radius=0.05)})

    def ribbon(self):
        return self.some(0.3, width_over_length=self.factors(), tiles=2, scroll=[1, 0],
                         color_over_length=self.curve(self.color))

    def trail(self):
        lined = self.some(0.3, width=0.5, smooth=True, ends="round", by_distance=True)
        duration = {"duration": self.tame(0.1, 0.3)}
        return {**self.ribbon(), **self.some(0.3, head=False), **self.choice([
            {**duration, **lined}, {**duration, **lined}, {"type": "chain", **lined},
            {"type": "sweep", **duration}])}

    def cutoff(self):
        return {"alpha": self.tame(0.1, 0.6),
                **self.choice([{}, {"bands": 3}, {"colors": self.curve(self.color)}])}

    def beam(self):
        return {"from": self.keyed(lambda: self.vector(1)), "width": self.number(0.2, 0.5),
                "to": self.choice([self.vector(1), *self.parents]), "color": self.color(),
                **self.ribbon(), **self.some(
                    0.3, bow=self.vector(0.5), jitter={"amount": 0.3, "rate": 4}, branches=2,
                    start=0.1, duration=0.25, blend="additive", cutoff=self.cutoff(), lit=True,
                    blur=True, billboard="plane")}

    def volume(self, emitters):
        def source():
            where = self.choice([
                {"shape": {"type": "sphere", "radius": 0.45},
                 "position": self.keyed(lambda: self.vector(0.5))},
                {"shape": {"type": "box", "size": [1, 0.4, 0.6]}, "orientation": self.vector(90)},
                {"emitter": emitters[0]["name"], "radius": 0.3}])
            return {**where, "smoke": self.tame(0.3, 1), **self.some(
                0.4, heat=1, fuel=0.5, velocity=self.vector(2), noise=0.5, duration=0.2)}

        if self.random() < 0.4:
            emitters.append({"name": "riders", "rate": 20, "life": 0.4, "size": 0.2, "speed": 0.3,
                             "forces": [{"type": "gas"}]})
        return {"name": "gas", "size": 3, "resolution": 10, "warm_up": 0.2, "density": 4,
                "sources": self.several(source, 2), **self.placement(), **self.some(
                    0.25, floor=True, detail=1, color=self.keyed(self.color), dissipation=1,
                    cutoff=self.cutoff(), dimensions=2, edge_fade=0.2, fire={"opacity": 1},
                    forces=[{"type": "wind", "direction": self.vector(2)}])}

    def look(self):
        fields = self.some(
            0.2, aspect=self.span(0.5, 2), pivot=[0.3, 0.8], size_over_life=self.factors(),
            width_over_life=self.factors(), height_over_life=self.factors(),
            size_by_speed={0: 0.5, 2: 1.2}, rotation=self.span(0, 360), rotate_to_launch=True,
            rotation_over_life=self.factors(), spin=self.span(-200, 200),
            spin_over_life=self.factors(), color=self.keyed(self.colors),
            color_over_life=self.curve(self.color), color_by_speed={0: "white", 2: self.color()},
            alpha_over_life=[1, 0.2], intensity=self.span(0.5, 3),
            intensity_over_life=self.factors(), newest_behind=True, blur=True,
            billboard=self.choice(["upright", "velocity", "plane", "horizontal"]),
            texture=self.choice([*TEXTURES, LOGO, {"choose": self.sample(TEXTURES, 2)}]),
            trail=self.trail(),
        ) | self.some(
            0.08, gradient_map=self.curve(self.color), filter="nearest", softness=0.3, lit=True,
            mesh="builtin:shard", light={"intensity": 0.5, "max_lights": 3}, scroll=[0.5, 1],
            dissolve={"amount_over_life": [0, 0.9], "edge": 0.1}, distortion=3,
            textures_in_turn=True, cutoff=self.cutoff(), hue=self.span(0, 200), fresnel=2,
            tint=self.keyed(self.color), rotation_3d=self.vector(90), spin_3d=self.vector(200),
            flipbook={"columns": 2, "rows": 2, **self.some(
                0.5, frame_time=0.07, start_frame=[0, 3], crossfade=True)})
        if fields.get("billboard") == "velocity":
            fields["stretch"] = 0.1
        if self.random() < 0.15:
            fields.update(lit=True, self_shadow=1)
        if self.random() < 0.1:
            fields.update(mesh=self.choice(["builtin:cone", "builtin:box"]))
        blend = self.choice(["alpha", "alpha", "additive", "additive", "screen", "multiply"])
        return {"size": self.span(0.2, 0.6), "blend": blend, **fields}

    def emitters(self):
        count = self.randint(1, 3)
        emitters = [{"name": f"e{i}", "life": self.span(0.2, 0.7, self.tame),
                     **self.placement(), **self.motion(), **self.look()} for i in range(count)]
        emitters[0].update(self.emission())
        for parent, child in zip(emitters, emitters[1:]):
            if self.random() < 0.4:
                child.update(self.emission())
                continue
            events = ["birth", "death", "path"] + (["collision"] if "collision" in parent else [])
            event = self.choice(events)
            parent["sub_emitters"] = [{
                "emitter": child["name"], "event": event,
                **({"rate": 8} if event == "path" else {}),
                **self.some(0.4, count=2, probability=0.6, inherit_velocity=0.5,
                            inherit_color=True)}]
            child.update(self.some(0.3, max_particles=10))
        return self.sample(emitters, count)

    def objects(self):
        objects = [{"name": "floor", "type": "plane", "size": 6, "position": [0, -0.7, 0],
                    **self.some(0.5, visible=False, texture="builtin:ring"),
                    **self.some(0.2, shadow_catcher=True)}]
        if self.random() < 0.5:
            objects.append({"name": "prop", "type": self.choice(["box", "sphere", "cylinder"]),
                            "size": 0.4, **self.placement(),
                            **self.some(0.3, holdout=True, emissive=self.keyed(self.color))})
            self.parents.append({"parent": "prop"})
        # A clip need not close in the loop's time.
        if self.random() < 0.2:
            objects.append({"name": "walker", "type": "model", "file": WALKER, "size": 0.5,
                            **({"animation": "none"} if self.loop else {})})
            self.parents.append({"parent": "walker", "joint": "torch"})
        return objects

    def light(self):
        kind = self.choice(["point", "directional", "ambient"])
        return {"type": kind, "color": self.keyed(self.color), **self.placement(),
                **self.some(0.4 * (kind != "ambient"), shadows=True),
                **self.some(0.4, flicker=0.5, intensity=self.keyed(lambda: self.number(0, 2)))}

    def scene(self):
        scene = {
            "size": [40, 32], "fps": 12, "duration": DURATION, "loop": self.loop,
            "seed": self.randrange(1000), "objects": self.objects(),
            "lights": self.several(self.light, 2), "emitters": self.emitters(),
            "camera": self.choice([
                {"height": self.keyed(lambda: self.tame(2.5, 4))},
                {"position": self.keyed(lambda: [self.number(-2, 2), 1, 4]), "target": [0, 0, 0],
                 **self.some(0.3, roll=20, fov=60)}]),
            "post": self.some(0.2, exposure=1.5, bloom={"intensity": 0.5, "radius": 5},
                              tonemap=self.choice(["aces", "reinhard"]), supersample=2,
                              outline={"width": self.tame(1, 3), "color": self.color()}),
            "motion_blur": {"fade": self.tame(0.1, 0.4), "rate": self.choice([17, 24, 60])},
            **self.some(
                0.25, tick_rate=self.choice([30, 47, 100]), background=self.color(), dimensions=2,
                color_space="linear", alpha="premultiplied", depth_sort="scene",
                forces=[self.force()], prewarm=self.choice(["auto", self.tame(0, 0.4)]),
                overlays=[{"image": LOGO, "size": [12, 6],
                           "opacity": self.keyed(lambda: self.tame(0, 1))}]),
        }
        if scene["seed"] % 7 == 0:
            scene["post"]["tonemap"] = "soft"
        for emitter in scene["emitters"]:
            if scene["seed"] % 4 == 0:
                emitter.setdefault("forces", []).append({"type": "leash", "strength": 1.5})
            if scene["seed"] % 3 == 0 and emitter.get("collision", {}).get("response") == "bounce":
                emitter["collision"].update(dampen=0.3, life_loss=0.2)
            if scene["seed"] % 6 == 1 and "texture" in emitter and "flipbook" not in emitter:
                emitter["texture"] = {"text": "42", "outline": 0.1, "resolution": 24}
            if scene["seed"] % 5 == 0 and emitter["name"] == "e0":
                emitter["emissive"] = True
            if "dimensions" in scene and "velocity" not in emitter:
                emitter.setdefault("speed", 1)  # the default is meant for pixels
            crowd(emitter, random.Random(f"{scene['seed']} {emitter['name']}"))
        scene.update(self.some(0.3, beams=self.several(self.beam, 2)))
        if self.random() < 0.3:
            scene["volumes"] = [self.volume(scene["emitters"])]
            direct_gas(scene["volumes"][0], random.Random(scene["seed"]))
        if "height" in scene["camera"]:
            scene.update(self.some(0.25, tile=self.choice(["x", "y", "xy"])))
        if self.random() < 0.25:
            scene["effects"] = [{"name": "placed", "file": "_part.yaml", **self.placement(),
                                 **self.some(0.5, start=0.1, set={"emitters.part.rate": 25})}]
            scene["effects"][0]["time_scale"] = [1, 0.6, 1.7][scene["seed"] % 3]
        return scene


PART = "emitters: [{name: part, rate: 40, life: [0.2, 0.4], size: 0.3, speed: 1, blend: additive}]"


def write_scenes(folder, seeds, loop=None, wild=0, change=None):
    """Writes folder/sSEED.yaml for each seed. By default every other one loops."""
    folder.mkdir(parents=True)
    (folder / "_part.yaml").write_text(PART)
    for seed in seeds:
        scene = Maker(seed, seed % 2 == 1 if loop is None else loop, wild).scene()
        if change:
            change(scene)
        (folder / f"s{seed}.yaml").write_text(yaml.safe_dump(scene, default_flow_style=None))
