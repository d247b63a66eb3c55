"""The limits of gas, light, style and libraries: the last value works, and the next is told."""

import json

from edges import EdgeTest, capped

DRAW = ["-o", "out.png", "--frames", 0, "--size", "16x16"]
DOT = {"bursts": [{"count": 1}]}


def scene(**fields):
    return {"s.yaml": json.dumps({"duration": 0.1, "emitters": [DOT], **fields})}


def named(items):
    return [{"name": f"n{i}", **item} for i, item in enumerate(items)]


def axis(count):
    return {f"c{i}": {"seed": i} for i in range(count)}


class Libraries(EdgeTest):
    def test_includes(self):
        self.edge(16, lambda depth: {"0.yaml": "emitters: [{rate: 9}]", **{
            f"{i + 1}.yaml": f"include: [{i}.yaml]" for i in range(depth)}}, "limit of 16")

    def test_choices_on_an_axis(self):
        self.edge(256, lambda count: scene(matrix={"a": axis(count)}), "256")

    def test_takes(self):
        def matrix(count):
            first = 100 if count % 100 == 0 else 73  # 10001 is 73 times 137
            return scene(matrix={"a": axis(first), "b": axis(count // first)})

        self.edge(10_000, matrix, "--limit takes", *DRAW, "--variant", "c7_c7")

    def test_values_that_parameters_stand_for(self):
        def uses(count):
            """A list counts with its items, so each `$curve` is 4000."""
            whole, rest = divmod(count, 4000)
            return scene(params={"curve": [1] * 3999, "one": 1}, emitters=named(
                [{"size_over_life": "$curve"}] * whole + [{"life": "$one"}] * rest))

        self.edge(200_000, uses, "limit of 200000")

    def test_beams_count_among_placed_things(self):
        def placed(count):
            """Four effects of 2499 beams, and the rest."""
            beam = {"from": [0, 0], "to": [1, 1]}
            return {"part.yaml": json.dumps({"beams": named([beam] * 2499)}),
                    **scene(effects=named([{"file": "part.yaml"}] * 4), emitters=[],
                            beams=[beam] * (count - 10_000))}

        self.edge(10_000, placed, "limit of 10000")


class Looks(EdgeTest):
    def test_colours_of_a_palette_file(self):
        self.edge(256, lambda count: {"p.hex": "".join(f"{i:06x}\n" for i in range(count)),
                                      **scene(post={"palette": "p.hex"})},
                  "256 colours", *DRAW, "--indexed", "--background", "black")

    def test_colours_of_a_cutoff(self):
        self.edge(8, lambda count: scene(emitters=[{**DOT, "cutoff": {"colors": ["red"] * count}}]),
                  "8 colours", *DRAW)

    def test_lights(self):
        def lit(**light):
            return lambda count: scene(
                objects=[{"type": "plane"}, {"type": "sphere"}],
                lights=[{"position": [i / count, 3, 1], **light} for i in range(count)])

        self.edge(512, lit(), "brightest 512", *DRAW, code=0)
        self.edge(12, lit(shadows=True), "first 12 lights", *DRAW, code=0)

    def test_points_of_a_trail(self):
        self.edge(8192, lambda ticks: scene(tick_rate=1024, prewarm=8, emitters=[
            {**DOT, "life": 99, "speed": 0.1, "trail": {"duration": ticks / 1024}}]),
            "keeps 8192 points", *DRAW, code=0)


class HeadStart(EdgeTest):
    def test_a_fall_is_exact_on_either_side_of_256_steps(self):
        for ticks in 256, 257:
            age = ticks / 120
            self.write(*scene(emitters=[{**DOT, "speed": 0, "gravity": [0, -2], "life": 9,
                                         "start_age": age}]).popitem())
            state = self.pfx("inspect", "s.yaml", "--frames", 0, "--particles", preexec_fn=capped)
            [particle] = json.loads(state.stdout)["emitters"][0]["particles"]
            self.assertAlmostEqual(particle["position"][1], -age**2, delta=0.001)


class Gas(EdgeTest):
    def test_cells(self):
        """Solving so many takes more than the cap, so the largest is only checked."""
        def box(count):
            width = 8000 if count % 8000 == 0 else 8001
            return scene(volumes=[{"dimensions": 2, "size": [width, 4000], "resolution": width,
                                   "sources": [{"shape": "sphere", "smoke": 1}]}])

        self.edge(32_000_000, box, "--limit cells")

    def test_the_largest_amounts_and_speeds_stay_finite(self):
        source = {"shape": {"type": "sphere", "radius": 0.5}, "smoke": 1000, "heat": 1000,
                  "fuel": 1000, "expansion": 1000, "velocity": [1e9, 0, 0], "noise": 10}
        self.write(*scene(volumes=[{"resolution": 12, "buoyancy": 1e9, "sources": [source],
                                    "burn": {"heat": 1000, "smoke": 1000}}]).popitem())
        last = json.loads(self.pfx("inspect", "s.yaml", "--frames", 2, preexec_fn=capped).stdout)
        for amount in "smoke", "heat":
            self.assertTrue(0 < last["volumes"][0][amount] <= 100_000 * 2 * 3 * 2, last)
