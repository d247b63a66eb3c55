"""No field of a Unity system or of its material is passed over silently.

Each is changed from its default, in a setting in which it matters. The import must then give other
files or a new warning, unless the field is listed with the reason why it has no bearing on a bake.
The names are those that Unity 2017 to 6 write.
"""

import copy
import shutil

import yaml
from PIL import Image

from support import ProgramTest

MATERIAL, TEXTURE, OTHER = "a" * 32, "b" * 32, "c" * 32
URP_LIT = "b7839dad95683814aa64166edc107ae2"


def amount(value):
    return {"minMaxState": 0, "scalar": value}


def xyz(x, y=0, z=0):
    return {"x": x, "y": y, "z": z}


def built_in(number):
    return {"fileID": number, "guid": "0000000000000000e000000000000000"}


RISING = {"minMaxState": 1, "scalar": 2,
          "maxCurve": {"m_Curve": [{"time": 0, "value": 0}, {"time": 1, "value": 1}]}}
RED = {"minMaxState": 0, "maxColor": {"r": 1, "g": 0, "b": 0, "a": 1}}
TWO = amount(2)
MAIN, RENDERER = "ParticleSystem", "ParticleSystemRenderer"
MESH = {f"{RENDERER}.m_RenderMode": 4, f"{RENDERER}.m_Mesh": built_in(10202)}
STRETCHED = {f"{RENDERER}.m_RenderMode": 1}
GRID = {"UVModule.tilesX": 2, "UVModule.tilesY": 2, "UVModule.enabled": 1}
APART = {"separateAxes": 1}
PLANES = {"m_Planes": [{"fileID": 6}]}
LAMP = {"light": {"fileID": 7}, "ratio": 1}
CHILD = {"SubModule.enabled": 1, "SubModule.subEmitters": [{"emitter": {"fileID": 13}, "type": 2}]}

# Module: [(the setting, {field: another value})]. A key without a dot is the module's own.
CHANGES = {
    MAIN: [
        ({}, {"lengthInSec": 2, "simulationSpeed": 2, "ringBufferMode": 1, "looping": 1,
              "startDelay": TWO}),
        ({"looping": 1}, {"prewarm": 1}),
        ({"Transform.m_LocalScale": xyz(2, 2, 2)}, {"scalingMode": 1})],
    "InitialModule": [
        ({}, {"startLifetime": amount(3), "startSpeed": TWO, "startColor": RED, "startSize": TWO,
              "startRotation": TWO, "gravityModifier": TWO, "maxNumParticles": 2}),
        ({"startSizeY": TWO}, {"size3D": 1}),
        ({"size3D": 1, **MESH}, {"startSizeY": TWO, "startSizeZ": TWO}),
        ({"startRotationX": TWO}, {"rotation3D": 1}),
        ({"rotation3D": 1}, {"startRotationX": TWO, "startRotationY": TWO}),
        ({"startRotation": TWO}, {"randomizeRotationDirection": 1}),
        ({f"{MAIN}.emitterVelocityMode": 2}, {"customEmitterVelocity": xyz(1)}),
        ({"customEmitterVelocity": xyz(1)}, {f"{MAIN}.emitterVelocityMode": 2})],
    "ShapeModule": [
        ({}, {"type": 0, "angle": 5, "radiusThickness": 0, "m_Position": xyz(1),
              "m_Rotation": xyz(10), "m_Scale": xyz(2, 1, 1), "alignToDirection": 1,
              "m_Texture": {"fileID": 1}, "randomDirectionAmount": 0.5, "radius": {"value": 2},
              "sphericalDirectionAmount": 1, "randomPositionAmount": 1, "arc": {"value": 90}}),
        ({"type": 8}, {"length": 1}), ({"type": 17}, {"donutRadius": 0.5}),
        ({"type": 15}, {"boxThickness": xyz(0.5)})],
    "EmissionModule": [
        ({}, {"rateOverTime": amount(50), "rateOverDistance": TWO,
              "m_Bursts": [{"time": 0, "countCurve": TWO}]}),
        ({"m_Bursts": [{"time": 0, "countCurve": TWO}]}, {"m_BurstCount": 0})],
    "SizeModule": [({"curve": RISING}, {"curve": TWO, **APART}),
                   ({**APART, **MESH}, {"y": TWO, "z": TWO})],
    "RotationModule": [({"x": TWO}, {"curve": TWO, **APART}), (APART, {"x": TWO, "y": TWO}),
                       ({**APART, "x": amount(1)}, {"x": RISING})],
    "ColorModule": [({}, {"gradient": RED})],
    "UVModule": [
        ({**GRID, "frameOverTime": RISING},
         {"mode": 1, "timeMode": 1, "frameOverTime": amount(0.5), "startFrame": amount(0.5),
          "tilesX": 4, "tilesY": 4, "animationType": 1, "cycles": 2, "uvChannelMask": 2,
          "flipU": 1, "flipV": 1}),
        ({**GRID, "timeMode": 2}, {"fps": 5}),
        ({**GRID, "animationType": 1}, {"rowIndex": 1, "rowMode": 1, "randomRow": 1}),
        ({"mode": 1}, {"sprites": [{"sprite": {"fileID": 21300000, "guid": OTHER}}]})],
    "VelocityModule": [
        ({}, dict.fromkeys("x y z orbitalX orbitalY orbitalZ radial speedModifier".split(), TWO)),
        ({"radial": TWO}, {f"orbitalOffset{axis}": TWO for axis in "XYZ"}),
        ({"x": TWO, "Transform.m_LocalRotation": {"y": 1, "w": 0}}, {"inWorldSpace": 1})],
    "ForceModule": [
        ({}, {"x": TWO, "y": TWO, "z": TWO, "randomizePerFrame": 1}),
        ({"x": TWO, "Transform.m_LocalRotation": {"y": 1, "w": 0}}, {"inWorldSpace": 1})],
    "ClampVelocityModule": [
        ({"dampen": 1}, {"dampen": 0.5, "magnitude": TWO, "separateAxis": 1, "drag": TWO}),
        ({"dampen": 1, "separateAxis": 1}, {"x": TWO, "y": TWO, "z": TWO}),
        ({"drag": TWO}, {"multiplyDragByParticleSize": 1, "multiplyDragByParticleVelocity": 1})],
    "NoiseModule": [
        ({"strength": amount(1)},
         {"strength": TWO, "frequency": 2, "damping": 0, "octaves": 2, "quality": 0, **APART,
          "scrollSpeed": TWO, "remapEnabled": 1, "positionAmount": TWO, "rotationAmount": TWO,
          "sizeAmount": TWO}),
        ({"strength": TWO, "octaves": 2}, {"octaveMultiplier": 0.9, "octaveScale": 3}),
        (APART, {"strengthY": TWO, "strengthZ": TWO})],
    "SizeBySpeedModule": [({"curve": RISING}, {"curve": TWO, "range": xyz(0, 9), **APART})],
    "RotationBySpeedModule": [({"curve": RISING}, {"curve": amount(1), "range": xyz(0, 9)}),
                              ({}, APART)],
    "ColorBySpeedModule": [
        ({}, {"gradient": RED}),
        ({"gradient": {"minMaxState": 1, "maxGradient": {
            "key0": RED["maxColor"], "ctime1": 65535, "m_NumColorKeys": 2}}},
         {"range": xyz(0, 9)})],
    "CollisionModule": [
        ({}, PLANES),
        (PLANES, {"type": 1, "m_Dampen": amount(0.5), "m_Bounce": amount(0.5), "radiusScale": 2,
                  "m_EnergyLossOnCollision": amount(0.5), "minKillSpeed": 1, "maxKillSpeed": 1})],
    "SubModule": [({}, {"subEmitters": CHILD["SubModule.subEmitters"]})],
    "Child.InheritVelocityModule": [(CHILD, {"m_Curve": TWO}),
                                    ({**CHILD, "m_Curve": TWO}, {"m_Mode": 1})],
    "LightsModule": [
        ({"ratio": 1}, {"light": LAMP["light"]}),
        ({**LAMP, "InitialModule.startSize": TWO},
         {"ratio": 0.5, "color": 0, "range": 0, "intensity": 0, "rangeCurve": TWO,
          "intensityCurve": TWO, "maxLights": 2})],
    "TrailModule": [
        ({"InitialModule.startSize": TWO, "InitialModule.startColor": RED},
         {"mode": 1, "ratio": 0.5, "lifetime": amount(0.5), "minVertexDistance": 1,
          "textureMode": 4, "textureScale": xyz(2, 1, 1), "ribbonCount": 2, "sizeAffectsWidth": 0,
          "sizeAffectsLifetime": 1, "inheritParticleColor": 0, "widthOverTrail": TWO,
          "colorOverLifetime": RED, "colorOverTrail": RED}),
        ({"mode": 1}, {"splitSubEmitterRibbons": 1, "attachRibbonsToTransform": 1})],
    "ExternalForcesModule": [({"enabled": 0}, {"enabled": 1})],
    "TriggerModule": [({"enabled": 0}, {"enabled": 1})],
    "LifetimeByEmitterSpeedModule": [({"enabled": 0}, {"enabled": 1})],
    RENDERER: [
        ({}, {"m_Enabled": 0, "m_Materials": [built_in(10301)], "m_RenderMode": 2, "m_SortMode": 2,
              "m_RenderAlignment": 1, "m_Pivot": xyz(0, 0, 1), "m_Flip": xyz(1),
              "m_SortingLayer": 1,
              "m_SortingOrder": 1, "m_SortingFudge": -1, "m_MinParticleSize": 0.1,
              "m_MaxParticleSize": 0.1, "m_MaskInteraction": 1, "m_NewInUnity9": 1}),
        ({"InitialModule.startColor": {"maxColor": {"r": 0.5}}}, {"m_ApplyActiveColorSpace": 0}),
        (STRETCHED, {"m_VelocityScale": 1, "m_LengthScale": 1, "m_FreeformStretching": 1,
                     "m_Pivot": xyz(1)}),
        (MESH, {"m_Mesh": built_in(10207), "m_Pivot": xyz(1), "m_Flip": xyz(0, 0, 1),
                **{f"m_Mesh{n}": built_in(10207) for n in (1, 2, 3)}})],
    "Material": [
        ({}, {"_BaseColor": RED["maxColor"], "_Surface": 0, "_Blend": 2, "_QueueOffset": 1,
              "_Metallic": 1, "_Smoothness": 1, "_Cull": 1,
              "_BaseMap": {"m_Texture": {"fileID": 1, "guid": TEXTURE}, "m_Scale": xyz(2, 1, 1)}}),
        ({"_Surface": 0}, {"_AlphaClip": 1}), ({"_Surface": 0, "_AlphaClip": 1}, {"_Cutoff": 0.9}),
        (MESH, {"_Cull": 2}),
        ({"_EmissionColor": RED["maxColor"]}, {"_EMISSION": True}),
        ({"_EMISSION": True, "_EmissionColor": RED["maxColor"]},
         {"_EmissionColor": {"r": 0}, "_EmissionMap": {"m_Texture": {"fileID": 1, "guid": OTHER}}}),
        (GRID, dict.fromkeys(
            "_FLIPBOOKBLENDING_ON _REQUIRE_UV2 _FADING_ON _DISTORTION_ON EFFECT_BUMP _ALPHATEST_ON "
            "_COLOROVERLAY_ON _COLORCOLOR_ON _COLORADDSUBDIFF_ON _NORMALMAP _METALLICGLOSSMAP "
            "_METALLICSPECGLOSSMAP".split(), True))],
}

# The reason: {module: its fields}.
NO_BEARING = {
    "it says when a game plays or stops the effect": {
        MAIN: "stopAction cullingMode playOnAwake useUnscaledTime"},
    "the random numbers are our own": {MAIN: "autoRandomSeed randomSeed"},
    "neither the effect nor the camera moves": {
        MAIN: "moveWithTransform moveWithCustomTransform useRigidbodyForVelocity",
        "TrailModule": "worldSpace", RENDERER: "m_CameraVelocityScale m_AllowRoll"},
    "both sources have the same gravity": {"InitialModule": "gravitySource"},
    "a scene's trails always outlive their particles": {"TrailModule": "dieWithParticles"},
    "it is a setting of something that is a warning as a whole": {
        MAIN: "ringBufferLoopRange",
        "ShapeModule": "placementMode m_Mesh m_MeshRenderer m_SkinnedMeshRenderer m_Sprite "
                       "m_SpriteRenderer m_MeshMaterialIndex m_MeshNormalOffset m_MeshSpawn "
                       "m_UseMeshMaterialIndex m_UseMeshColors m_TextureClipChannel "
                       "m_TextureClipThreshold m_TextureUVChannel m_TextureColorAffectsParticles "
                       "m_TextureAlphaAffectsParticles m_TextureBilinearFiltering",
        "UVModule": "speedRange", "ClampVelocityModule": "inWorldSpace",
        "NoiseModule": "remap remapY remapZ", "SizeBySpeedModule": "y z",
        "RotationBySpeedModule": "x y", "LightsModule": "randomDistribution",
        "CollisionModule": "collisionMode colliderForce multiplyColliderForceByParticleSize "
                           "multiplyColliderForceByParticleSpeed collidesWith maxCollisionShapes "
                           "multiplyColliderForceByCollisionAngle quality voxelSize "
                           "collidesWithDynamic interiorCollisions",
        RENDERER: "m_RotateWithStretchDirection m_MeshDistribution m_MeshWeighting "
                  "m_MeshWeighting1 m_MeshWeighting2 m_MeshWeighting3"},
    "only a script or a custom shader reads it": {
        "CollisionModule": "collisionMessages", "CustomDataModule": "mode0 mode1",
        RENDERER: "m_UseCustomVertexStreams m_VertexStreams m_UseCustomTrailVertexStreams "
                  "m_TrailVertexStreams m_EnableGPUInstancing m_SortingLayerID"},
    "it concerns a level's light, shadows and surfaces, which a prefab does not have": {
        "TrailModule": "shadowBias generateLightingData",
        "Material": "_SOFTPARTICLES_ON _RECEIVE_SHADOWS_OFF",
        RENDERER: "m_CastShadows m_ReceiveShadows m_ShadowBias m_NormalDirection m_DynamicOccludee "
                  "m_StaticShadowCaster m_MotionVectors m_LightProbeUsage m_ReflectionProbeUsage "
                  "m_RayTracingMode m_RayTraceProcedural m_RayTracingAccelStructBuildFlagsOverride "
                  "m_RayTracingAccelStructBuildFlags m_SmallMeshCulling m_RenderingLayerMask "
                  "m_RendererPriority m_StaticBatchInfo m_StaticBatchRoot m_ProbeAnchor "
                  "m_LightProbeVolumeOverride m_ScaleInLightmap m_ReceiveGI m_PreserveUVs "
                  "m_IgnoreNormalsForChartDetection m_ImportantGI m_StitchLightmapSeams "
                  "m_SelectedEditorRenderState m_MinimumChartSize m_AutoUVMaxDistance "
                  "m_AutoUVMaxAngle m_LightmapParameters"},
}


def system(owner):
    return {"m_GameObject": {"fileID": owner}, "InitialModule": {"startLifetime": amount(1)},
            "EmissionModule": {"enabled": 1, "rateOverTime": amount(10)}}


def renderer(owner):
    return {"m_GameObject": {"fileID": owner}, "m_Materials": [{"fileID": 1, "guid": MATERIAL}] * 2}


def transform(owner, father):
    return {"m_GameObject": {"fileID": owner}, "m_Father": {"fileID": father}}


def documents(*objects):
    return "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n" + "".join(
        f"--- !u!{kind} &{number}\n" + yaml.dump({name: body}, Dumper=Plain)
        for kind, number, name, body in objects)


class Plain(yaml.CSafeDumper):
    def ignore_aliases(self, data):
        return True


class UnityFields(ProgramTest):
    def setUp(self):
        super().setUp()
        for name, guid in ("m.mat", MATERIAL), ("t.png", TEXTURE), ("u.png", OTHER):
            self.write(f"Assets/{name}.meta", f"fileFormatVersion: 2\nguid: {guid}\n")
        Image.frombytes("RGBA", (4, 4), bytes(range(0, 256, 4))).save(self.dir / "Assets/t.png")
        Image.new("RGBA", (4, 4), "gray").save(self.dir / "Assets/u.png")
        self.write("ProjectSettings/ProjectSettings.asset", "  m_ActiveColorSpace: 1\n")

    def imported(self, module, settings):
        """The files, and the words of the warnings."""
        parts = {MAIN: system(1), RENDERER: renderer(1), "Transform": transform(1, 0),
                 "Child": system(11),
                 "Material": {"_Surface": 1,
                              "_BaseMap": {"m_Texture": {"fileID": 1, "guid": TEXTURE}}}}
        for key, value in {"enabled": 1, **settings}.items():
            *blocks, field = (key if "." in key else f"{module}.{key}").split(".")
            place = parts if blocks[0] in parts else parts[MAIN]
            for block in blocks:
                place = place.setdefault(block, {})
            place[field] = copy.deepcopy(value)
        saved = parts["Material"]
        self.write("Assets/m.mat", documents((21, 1, "Material", {
            "m_Name": "m", "m_Shader": {"fileID": 1, "guid": URP_LIT},
            "m_ValidKeywords": [name for name, value in saved.items() if value is True],
            "m_SavedProperties": {"m_Floats": [{name: value} for name, value in saved.items()]}})))
        self.write("Assets/fx.prefab", documents(
            (1, 1, "GameObject", {"m_Name": "Fx"}), (4, 2, "Transform", parts["Transform"]),
            (198, 3, MAIN, parts[MAIN]), (199, 4, RENDERER, parts[RENDERER]),
            (1, 5, "GameObject", {"m_Name": "Floor"}), (4, 6, "Transform", transform(5, 2)),
            (108, 7, "Light", {"m_GameObject": {"fileID": 5}}),
            (1, 11, "GameObject", {"m_Name": "Child"}), (4, 12, "Transform", transform(11, 2)),
            (198, 13, MAIN, {**parts["Child"], "EmissionModule": {
                "enabled": 1, "m_Bursts": [{"time": 0, "countCurve": TWO}]}}),
            (199, 14, RENDERER, renderer(11))))
        shutil.rmtree(self.dir / "out", ignore_errors=True)
        said = self.pfx("import", "Assets/fx.prefab", "-o", "out/fx.yaml").stderr
        return self.files("out"), {line.split("warning: ")[1] for line in said.splitlines()
                                   if "warning: " in line}

    def test_each_field_is_carried_over_or_is_a_warning(self):
        for module, groups in CHANGES.items():
            for setting, changes in groups:
                files, warnings = self.imported(module, setting)
                for field, value in changes.items():
                    with self.subTest(module=module, field=field):
                        new_files, said = self.imported(module, {**setting, field: value})
                        self.assertTrue(new_files != files or said - warnings)
                        self.assertEqual(any("unknown here" in line for line in said),
                                         field == "m_NewInUnity9")

    def test_the_rest_change_nothing_and_say_nothing(self):
        for reason, modules in NO_BEARING.items():
            for module, fields in modules.items():
                with self.subTest(module=module, reason=reason):
                    self.assertEqual(self.imported(module, dict.fromkeys(fields.split(), True)),
                                     self.imported(module, {}))
