"""No field does nothing: wherever it may stand, it changes the bake, or a message says why not."""

import collections
import copy
import json
import re

from field_values import BOX, LOGO, NOT_DRAWN, VALUES, WALKER, Given, Only
from support import ProgramTest

MOVING = {"keys": {0: [-0.6, 0, 0], 0.5: [0.6, 0.3, 0]}}
TURNING = {"keys": {0: [0, 10, 0], 0.5: [0, 50, 70]}}
POINTS = [[-1, 0, 0], [1, 0, 0.5], [1, 1, 0], [0, 1.5, 0]]
SOURCE = {"shape": {"type": "box", "size": [1, 0.5, 0.7]}, "smoke": 1, "heat": 1, "fuel": 0.5,
          "position": {"keys": {0: [-0.4, -0.3, 0], 0.5: [0.2, -1.2, 0]}}}
VOLUME = {"name": "gas", "size": 3, "resolution": 12, "edge_fade": 0.1, "sources": [SOURCE],
          "density": 3, "buoyancy": 6, "obstacles": ["post"]}
RIBBON = {"texture": LOGO}


def stage(dimensions):
    """A scene in which nearly anything can be seen to matter."""
    is_flat = dimensions == 2
    return {
        "size": [40, 40], "fps": 6, "duration": 0.5, "dimensions": dimensions,
        "camera": {"height": 4} if is_flat else {"position": [1.5, 2, 5], "target": [0, 0, 0]},
        "lights": [{"type": "directional", "direction": [-0.5, -0.7, -1], "shadows": True}],
        "objects": [
            {"name": "wall", "type": "box", "size": [2.6, 2.6, 0.2], "position": [0, 0, -1.2],
             "texture": "builtin:noise"},
            {"name": "floor", "type": "box", "size": [3, 0.2, 2], "position": [0, -0.7, 0]},
            {"name": "post", "type": "box", "size": 0.5, "position": [0.7, 0.5, 0],
             "orientation": [0, 20, 30]}],
        "emitters": [
            {"name": "it", "rate": 30, "life": 0.6, "speed": 3, "size": 0.6, "texture": LOGO,
             "position": MOVING, "orientation": TURNING, "gravity": [0, -4, 0],
             "color": {"min": "#ffc040c0", "max": "#40c0ffc0"}},
            {"name": "other", "rate": 9, "speed": 1, "size": 0.4, "color": "lime",
             "position": [0, 0, -0.3]}]}


def contexts(dimensions):
    """Each record's places: a name, the path to a block, and what is set there first."""
    def it(name, **fields):
        return name, "emitters.0", {"emitters.0": fields}

    def within(field, name, block, **fields):
        return name, f"emitters.0.{field}", {"emitters.0": {field.split(".")[0]: block, **fields}}

    def at(path, name, block, **others):
        return name, path, {path.split(".")[0]: block, **others}

    mesh = {"mesh": "builtin:cone"}
    trails = {kind: {"type": kind, **RIBBON} for kind in ("path", "chain", "sweep")}
    beam = {"name": "first", "from": [-1.2, 0, 0.5], "to": {"keys": {0: [1, 1, 0], 1: [1, 0, 0]}},
            "width": 0.6, **RIBBON}
    beams = [beam, {"name": "second", "from": [0, 1, 0], "to": [0, 1.5, 0], "width": 0.1}]
    volumes = [VOLUME, {**VOLUME, "name": "second", "position": [1, 0, 0]}]

    def gas(field, block):
        return [at(f"volumes.0.{field}", "gas", [{**VOLUME, field: block}])]

    shapes = {"point": {}, "box": BOX, "line": {"size": 1}, "mesh": {"mesh": "builtin:cone"},
              "image": {"image": "builtin:soft", "size": 1.5}, "beam": {"beam": "first"},
              **dict.fromkeys(("sphere", "circle", "cone", "ring"), {"radius": 0.7}),
              "torus": {"radius": 0.7, "thickness": 0.5},
              **dict.fromkeys(("path", "points"), {"points": POINTS})}
    forces = {"speed_limit": 1, "leash": 1, "drift": 2, "radial_drift": 2, "noise_drift": 2,
              "wind": 4, "orbit": 200, "steer": 200, "veer": 60, "gas": 4,
              **dict.fromkeys(("acceleration", "turbulence", "vortex", "attractor", "radial",
                               "tangential", "thrust", "damping"), 9)}
    everywhere = {"sheet": {"pass": ["motion", "emissive", "depth", "six_way", "temperature",
                                     "thickness"]}}
    wet = {"texture": None, "size": 0.2, "rate": 200, "speed": 3, "direction": [0.3, -1, 0.2]}
    return {
        "emitter": [
            it("sprite"), it("mesh", **mesh), it("distortion", distortion=4, color=None),
            it("liquid", liquid=True, **wet),
            *(it(kind, trail={**trail, "head": False}, texture=None)
              for kind, trail in trails.items())],
        "burst": [within("bursts.0", "burst", [{"count": 4}], rate=None)],
        "shape": [(kind, "emitters.0.shape",
                   {"emitters.0": {"shape": {"type": kind, **fields}},
                    **({"beams": beams} if kind == "beam" else {})})
                  for kind, fields in shapes.items()],
        "force": [(kind, "emitters.0.forces.0",
                   {"emitters.0": {"forces": [{"type": kind, "strength": strength, **(
                       {"volume": "gas"} if kind == "gas" else {})}]},
                    **({"volumes": volumes} if kind == "gas" else {})})
                  for kind, strength in forces.items()],
        "collision": [within("collision", response, {"response": response}, direction=[0.6, -1, 0])
                      for response in ("bounce", "stick")] + [
            within("collision", "pile", {"each_other": True}, direction=[0.6, -1, 0]),
            within("collision", "liquid", {}, liquid=True, **wet)],
        "liquid": [within("liquid", "poured", {}, **wet),
                   within("liquid", "toon", {"toon": True}, **wet),
                   within("liquid", "pool", {"pool": True}, texture=None, size=0.2, rate=None,
                          shape=BOX, position=None, orientation=None, speed=None, life=None,
                          collision={"with": ["floor", "post"]})],
        "toon": [within("liquid.toon", "toon", {"toon": {}}, **wet)],
        "sub-emitter": [("path", "emitters.0.sub_emitters.0", {
            "emitters.0": {"sub_emitters": [{"emitter": "other", "event": "path"}]},
            "emitters.2": {"name": "third", "size": 0.3, "color": "red"}})],
        "flipbook": [within("flipbook", name, {"columns": 2, "rows": 2}, **fields)
                     for name, fields in [("sprite", {}), ("mesh", mesh)]],
        "text": [within("texture", "sprite", {"text": "ab\ncdef"})],
        "fresnel": [within("fresnel", "mesh", {"power": 2}, **mesh)],
        "cutoff": [within("cutoff", "sprite", {"alpha": 0.5}),
                   at("beams.0.cutoff", "beam", [{**beam, "cutoff": {"alpha": 0.5}}]),
                   *gas("cutoff", {"alpha": 0.5})],
        "particle-light": [within("light", "sprite", {"intensity": 1})],
        "dissolve": [
            within("dissolve", "sprite", {"amount_over_life": 0.4}),
            within("dissolve", "mesh", {"amount_over_life": 0.4}, **mesh),
            within("trail.dissolve", "trail", {**RIBBON, "dissolve": {"amount_over_life": 0.4}}),
            at("beams.0.dissolve", "beam", [{**beam, "dissolve": {"amount_over_life": 0.4}}])],
        "trail": [within("trail", kind, trail, forces=[{"type": "steer", "strength": 500}], drag=2,
                         **{"position": {"keys": {0: [-1, 0, 0], 0.1: [0, 0, 0], 1: [1, 0, 0]}}})
                  for kind, trail in trails.items()],
        "beam": [at("beams.0", "beam", beams)],
        "beam-end": [at("beams.0.to", "beam", [{**beam, "to": {"position": [1, 0, 0]}}])],
        "jitter": [at("beams.0.jitter", "beam", [{**beam, "jitter": {"amount": 0.4}}])],
        "branches": [at("beams.0.branches", "beam", [{**beam, "branches": {"count": 3}}])],
        "volume": [at("volumes.0", "solved", [VOLUME]),
                   at("volumes.0", "played", [{"name": "gas", "file": "../gas_#.vdb"}])],
        "source": [at("volumes.0.sources.0", "shape", [VOLUME]),
                   at("volumes.0.sources.0", "line", [{**VOLUME, "sources": [
                       {**SOURCE, "shape": {"type": "line", "size": 1}, "radius": 0.3}]}])],
        "source-noise": [at("volumes.0.sources.0.noise", "gas",
                            [{**VOLUME, "sources": [{**SOURCE, "noise": {"amount": 1}}]}])],
        "burn": gas("burn", {"rate": 8}) + [at("volumes.0.burn", "waiting", [{
            **VOLUME, "burn": {"ignition": 0.3}, "sources": [SOURCE, {"shape": BOX, "fuel": 1}]}])],
        "disturbance": gas("disturbance", {"strength": 20}),
        "bound": gas("bound", {"radius": 1}),
        "gas-turbulence": gas("turbulence", {"strength": 30, "size": 0.6}),
        "fire": gas("fire", {"intensity": 1}),
        "volume-file": [at("volumes.0.file", "gas",
                           [{"file": {"path": "../gas_#.vdb", "fps": 4}}])],
        "light": [at("lights.0", kind, [{"type": kind, **fields}]) for kind, fields in [
            ("point", {"position": [0, 1, 1]}), ("ambient", {"intensity": 0.6}),
            ("directional", {"direction": [-0.5, -0.7, -1]})]],
        "flicker": [at("lights.0.flicker", "light", [{"type": "ambient", "intensity": 0.5,
                                                      "flicker": {"amount": 0.3}}])],
        "object": [(name, "objects.3", {"objects.3": {"position": [-0.5, 0, 0], **fields}})
                   for name, fields in [("box", {}), ("model", {"type": "model", "file": WALKER})]],
        "effect": [at("effects.0", "placed", [{"file": "../_first.yaml"}])],
        "overlay": [at("overlays.0", "logo", [{"image": LOGO, "size": [24, 12]}])],
        "background": [at("background", "colour", {"color": "#345"})],
        "camera": [("camera", "camera", {})],
        "post": [at("post", "post", {})],
        "bloom": [at("post.bloom", "post", {"bloom": {"threshold": 0.1}})],
        "outline": [at("post.outline", "post", {"outline": {"width": 1}})],
        "motion-blur": [("plain", "motion_blur", {"motion_blur": {}}),
                        ("blur", "motion_blur", {"motion_blur": {}, "emitters.0": {"blur": True}})],
        "passes": [at("passes", "all", {}, **everywhere)],
        "sheet": [at("sheet", "grid", {})],
        "mark": [at("marks.0", "hit", [{"name": "hit", "time": 0.2}])],
        "section": [at("sections.1", "second", [{"name": "in"}, {"name": "out", "start": 0.2}])],
        "channels": [at("sheet.channels.0", "mix", {"channels": [{"name": "mix"}]})],
        "scene": [("scene", "",
                   {"emitters.0": {"forces": [{"type": "attractor", "strength": 9}]}})]}


def block_at(scene, path):
    for key in filter(None, path.split(".")):
        if key.isdigit() and int(key) == len(scene):
            scene.append({})
        scene = scene[int(key) if key.isdigit() else key]
    return scene


def put(scene, block, fields):
    for name, value in copy.deepcopy(fields).items():
        owner = scene if name.startswith("/") else block
        owner[name.lstrip("/")] = value
        if value is None:
            del owner[name.lstrip("/")]
        elif value == "walker":
            scene["objects"].append({"name": "walker", "type": "model", "file": WALKER})


def fields_of(schema):
    """The names of each record's fields."""
    records = {"scene": schema, **schema["definitions"]}
    return {name: list(form["properties"]) for name, record in records.items()
            for form in record.get("anyOf", [record]) if name != "color"
            if "properties" in form}


def trials(dimensions):
    """Yields a record, a field, where it is tried, and the scenes without and with it."""
    for record, places in contexts(dimensions).items():
        for place, path, settings in places:
            base = copy.deepcopy(stage(dimensions))
            for where, fields in settings.items():
                put(base, *((block_at(base, where), fields) if "." in where
                            else (base, {where: fields})))
            for field, given in VALUES[record].items():
                given = given if isinstance(given, Given) else Given(given)
                value = given.value(dimensions) if callable(given.value) else given.value
                bare = [] if isinstance(given, Only) else [{}]
                for needs in bare + [given.needs] * bool(given.needs):
                    before = copy.deepcopy(base)
                    put(before, block_at(before, path), needs)
                    after = copy.deepcopy(before)
                    block = block_at(after, path)
                    if isinstance(value, dict) and field in value:
                        block.clear()
                        put(after, block, value)
                    else:
                        put(after, block, {field: value})
                    if after != before:
                        yield record, field, f"{place}{'+' * bool(needs)}", before, after


class Fields(ProgramTest):
    maxDiff = None

    def test_every_field_of_the_schema_has_a_value_to_try(self):
        fields = fields_of(json.loads(self.pfx("schema").stdout))
        self.assertGreater(len(fields), 35)
        self.assertEqual(
            {f"{record}.{name}" for record in fields for name in fields[record]
             if record not in NOT_DRAWN} - set(NOT_DRAWN),
            {f"{record}.{name}" for record in VALUES for name in VALUES[record]})
        self.assertEqual(set(contexts(3)), set(VALUES))

    def bake(self, scenes):
        """For each scene, as JSON: the bytes of its files, and what is said of it."""
        self.write("_first.yaml", "params: {tint: blue}\n"
                                  "emitters: [{rate: 30, speed: 2, size: 0.5, color: $tint}]")
        self.write("_second.yaml", "emitters: [{rate: 30, speed: 1, size: 0.9}]")
        self.write("_style.yaml", "post: {exposure: 0.5}")
        self.write("gas.yaml", json.dumps({"fps": 6, "duration": 0.5, "volumes": [
            {**VOLUME, "obstacles": []}]}))
        self.pfx("gas.yaml", "-o", "gas_#.vdb")
        self.pfx("gas.yaml", "-o", "gas.vdb", "--frames", 2)
        names = {scene: f"s{index:05}" for index, scene in enumerate(scenes)}
        for scene, name in names.items():
            self.write(f"scenes/{name}.yaml", scene)
        said = collections.defaultdict(list)
        # A folder each: Wine reads a whole folder to learn that a file is not in it.
        for problem in self.json("sheet", "scenes", "-o", "out/{name}/a.png", code=2)["problems"]:
            said[problem["file"][len("scenes/"):][:6]].append(problem["message"])
        made = collections.defaultdict(list)
        for file, content in self.files("out").items():
            content = re.sub(rb'pfxrender_checksum\W+\w+', b"", content)  # it covers the name
            made[file[:6]].append((file[6:], content.replace(file[:6].encode(), b"")))
        return {scene: (made[name], said[name]) for scene, name in names.items()}

    def test_a_field_changes_the_bake_or_a_message_says_why_not(self):
        cases = [(record, field, f"{place}/{dimensions}", json.dumps(before), json.dumps(after))
                 for dimensions in (2, 3)
                 for record, field, place, before, after in trials(dimensions)]
        baked = self.bake(dict.fromkeys(scene for case in cases for scene in case[3:]))
        silent, false, working = collections.defaultdict(list), collections.defaultdict(list), set()
        for record, field, place, before, after in cases:
            (old, said_before), (new, said) = baked[before], baked[after]
            self.assertTrue(old or "+" in place, f"{record} {place}: {said_before}")
            is_idle = any(re.match(f"'{field}' .*has no effect", words) for words in said)
            if not new or not old:
                continue  # refused
            if new != old:
                working.add((record, field))
            if (new == old) != is_idle:
                (false if is_idle else silent)[f"{record}.{field}"].append(place)
        self.assertEqual(dict(silent), {}, "these do nothing, and nothing says so")
        self.assertEqual(dict(false), {}, "these are said to do nothing, but do")
        self.assertEqual({(r, f) for r in VALUES for f in VALUES[r]} - working, set())
