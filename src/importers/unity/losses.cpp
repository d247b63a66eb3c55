// Every field that Unity stores for a system, and the warnings for those that are not carried over.
#include <fmt/core.h>

#include "importers/unity/system.hpp"

namespace pfx::importers::unity {
namespace {

struct Module {
  const char* name;
  /// Those that are read, that the losses below or another warning cover, or that have no bearing
  /// on a bake. A number at the end of a name is left out.
  std::string_view fields;
};

constexpr const char* kMain = "ParticleSystem";
constexpr const char* kRenderer = "ParticleSystemRenderer";

constexpr std::string_view kEverywhere =
    "enabled serializedVersion m_ObjectHideFlags m_CorrespondingSourceObject m_PrefabInstance "
    "m_PrefabAsset m_PrefabParentObject m_PrefabInternal m_GameObject";

/// A module that is left out whole, with a warning, is not here.
constexpr std::array kModules{
    Module{kMain,
           "lengthInSec simulationSpeed speed stopAction cullingMode ringBufferMode "
           "ringBufferLoopRange emitterVelocityMode useRigidbodyForVelocity looping prewarm "
           "playOnAwake useUnscaledTime autoRandomSeed randomSeed startDelay moveWithTransform "
           "moveWithCustomTransform scalingMode ExternalForcesModule TriggerModule "
           "LifetimeByEmitterSpeedModule CustomDataModule"},
    Module{"InitialModule",
           "startLifetime startSpeed startColor startSize startSizeY startSizeZ size3D "
           "startRotation startRotationX startRotationY rotation3D randomizeRotationDirection "
           "gravityModifier gravitySource maxNumParticles customEmitterVelocity inheritVelocity"},
    Module{"ShapeModule",
           "type radius angle length arc boxX boxY boxZ boxThickness radiusThickness donutRadius "
           "m_Position m_Rotation m_Scale placementMode m_Mesh m_MeshRenderer "
           "m_SkinnedMeshRenderer m_Sprite m_SpriteRenderer m_MeshMaterialIndex m_MeshNormalOffset "
           "m_MeshSpawn m_MeshScale m_UseMeshMaterialIndex m_UseMeshColors m_Texture "
           "m_TextureClipChannel m_TextureClipThreshold m_TextureUVChannel "
           "m_TextureColorAffectsParticles m_TextureAlphaAffectsParticles "
           "m_TextureBilinearFiltering alignToDirection randomDirection randomDirectionAmount "
           "sphericalDirectionAmount randomPositionAmount"},
    Module{"EmissionModule",
           "rate m_Type rateOverTime rateOverDistance m_BurstCount m_Bursts cnt cntmax time"},
    Module{"SizeModule", "curve y z separateAxes"},
    Module{"RotationModule", "curve x y separateAxes"},
    Module{"ColorModule", "gradient"},
    Module{"UVModule",
           "mode timeMode fps frameOverTime startFrame speedRange tilesX tilesY animationType "
           "rowIndex rowMode randomRow cycles uvChannelMask sprites flipU flipV"},
    Module{"VelocityModule",
           "x y z inWorldSpace orbitalX orbitalY orbitalZ orbitalOffsetX orbitalOffsetY "
           "orbitalOffsetZ radial speedModifier"},
    Module{"InheritVelocityModule", "m_Mode m_Curve"},
    Module{"ForceModule", "x y z inWorldSpace randomizePerFrame"},
    Module{"ClampVelocityModule",
           "x y z magnitude separateAxis inWorldSpace dampen drag multiplyDragByParticleSize "
           "multiplyDragByParticleVelocity"},
    Module{"NoiseModule",
           "strength strengthY strengthZ separateAxes frequency damping octaves octaveMultiplier "
           "octaveScale quality scrollSpeed remap remapY remapZ remapEnabled positionAmount "
           "rotationAmount sizeAmount"},
    Module{"SizeBySpeedModule", "curve y z range separateAxes"},
    Module{"RotationBySpeedModule", "curve x y range separateAxes"},
    Module{"ColorBySpeedModule", "gradient range"},
    Module{
        "CollisionModule",
        "type m_Planes plane dampen m_Dampen bounce m_Bounce energyLossOnCollision "
        "m_EnergyLossOnCollision minKillSpeed maxKillSpeed radiusScale particleRadius "
        "collisionMode colliderForce multiplyColliderForceByParticleSize "
        "multiplyColliderForceByParticleSpeed multiplyColliderForceByCollisionAngle collidesWith "
        "collidesWithDynamic maxCollisionShapes quality voxelSize collisionMessages "
        "interiorCollisions"},
    Module{"SubModule", "subEmitters subEmitterBirth subEmitterCollision subEmitterDeath"},
    Module{"LightsModule",
           "light ratio randomDistribution color range intensity rangeCurve intensityCurve "
           "maxLights"},
    Module{"TrailModule",
           "mode ratio lifetime minVertexDistance textureMode textureScale ribbonCount shadowBias "
           "worldSpace dieWithParticles sizeAffectsWidth sizeAffectsLifetime inheritParticleColor "
           "generateLightingData splitSubEmitterRibbons attachRibbonsToTransform colorOverLifetime "
           "widthOverTrail colorOverTrail"},
    Module{kRenderer,
           "m_Enabled m_Materials m_RenderMode m_RenderAlignment m_Pivot m_Flip m_SortMode "
           "m_SortingLayer m_SortingLayerID m_SortingOrder m_SortingFudge m_MinParticleSize "
           "m_MaxParticleSize m_CameraVelocityScale m_VelocityScale m_LengthScale "
           "m_FreeformStretching m_RotateWithStretchDirection m_NormalDirection m_AllowRoll "
           "m_ApplyActiveColorSpace m_Mesh m_MeshWeighting m_MeshDistribution m_MaskInteraction "
           // How it is sent to the GPU, and how a level lights it.
           "m_EnableGPUInstancing m_UseCustomVertexStreams m_VertexStreams m_VertexStreamMask "
           "m_UseCustomTrailVertexStreams m_TrailVertexStreams m_CastShadows m_ReceiveShadows "
           "m_ShadowBias m_StaticShadowCaster m_DynamicOccludee m_MotionVectors m_LightProbeUsage "
           "m_UseLightProbes m_ReflectionProbeUsage m_RayTracingMode m_RayTraceProcedural "
           "m_RayTracingAccelStructBuildFlags m_RayTracingAccelStructBuildFlagsOverride "
           "m_SmallMeshCulling m_ForceMeshLod m_MeshLodSelectionBias m_GlobalIlluminationMeshLod "
           "m_RenderingLayerMask m_RendererPriority m_StaticBatchInfo m_StaticBatchRoot "
           "m_SubsetIndices m_ProbeAnchor m_LightProbeAnchor m_LightProbeVolumeOverride "
           "m_LightmapIndex m_LightmapTilingOffset m_ScaleInLightmap m_ReceiveGI m_PreserveUVs "
           "m_IgnoreNormalsForChartDetection m_ImportantGI m_StitchLightmapSeams "
           "m_SelectedEditorRenderState m_SelectedWireframeHidden m_MinimumChartSize "
           "m_AutoUVMaxDistance m_AutoUVMaxAngle m_LightmapParameters"},
};

bool has_word(std::string_view words, std::string_view word) {
  return std::ranges::count(split(words, ' '), word) > 0;
}

Value block_of(const System& system, std::string_view name) {
  return name == kMain             ? system.main
         : name == kRenderer       ? system.renderer
         : name == "InitialModule" ? system.main[name]
                                   : system.enabled(std::string(name).c_str());
}

void warn_of_unknown(const System& system) {
  for (const Module& known : kModules) {
    const Value block = block_of(system, known.name);
    for (size_t i = 0; block.is_map() && i < block.node()->entries.size(); ++i) {
      const std::string& key = block.node()->entries[i].key;
      const std::string stem = key.substr(0, key.find_last_not_of("0123456789") + 1);
      const bool is_module =
          std::ranges::any_of(kModules, [&](const Module& each) { return each.name == key; });
      if (!is_module && !has_word(kEverywhere, stem) && !has_word(known.fields, stem)) {
        system.lose(block[key], fmt::format("'{}' is unknown here, and is left out", key));
      }
    }
  }
}

/// Warns of a field, by its name in Unity's inspector, if it is there and it matters.
struct Teller {
  const System& system;

  void operator()(const Value& field, bool matters, const char* label) const {
    if (field && matters) {
      system.lose(field, fmt::format("its {} is left out", label));
    }
  }
  void unless(const Value& field, double usual, const char* label) const {
    (*this)(field, std::abs(field.number(usual) - usual) > 1e-6, label);
  }
};

void warn_of_motion(const System& system, const Teller& tell) {
  const Value custom = system.initial("customEmitterVelocity");
  tell(custom, system.main["emitterVelocityMode"].whole() == 2 && read_vector(custom) != Vec3(0),
       "Custom Velocity");
  const Value shape = system.enabled("ShapeModule");
  tell(shape["boxThickness"],
       (shape["type"].whole() == 15 || shape["type"].whole() == 16) &&
           read_vector(shape["boxThickness"]) != Vec3(0),
       "Box Thickness");
  tell.unless(system.enabled("ForceModule")["randomizePerFrame"], 0, "force's Randomize");
  const Value noise = system.enabled("NoiseModule");
  tell.unless(noise["quality"], 2, "noise's Quality");
  if (noise["octaves"].whole(1) > 1) {
    tell.unless(noise["octaveMultiplier"], 0.5, "noise's Octave Multiplier");
    tell.unless(noise["octaveScale"], 2, "noise's Octave Scale");
  }
}

void warn_of_appearance(const System& system, const Teller& tell) {
  const bool is_mesh = system.renderer["m_RenderMode"].whole() == kMesh;
  const Value size = system.enabled("SizeModule");
  tell(size["z"],
       is_mesh && size["separateAxes"].flag() &&
           Amount(size["z"], 1).average() != Amount(size["curve"], 1).average(),
       "Size over Lifetime in Z");
  tell.unless(system.enabled("SizeBySpeedModule")["separateAxes"], 0, "Size by Speed in Y and Z");
  const Value spin = system.enabled("RotationModule");
  for (const char* axis : {"x", "y"}) {
    tell(spin[axis], spin["separateAxes"].flag() && !Amount(spin[axis]).curve().constant(),
         "change of spin about X and Y over the life");
  }
  const Value channels = system.enabled("UVModule")["uvChannelMask"];
  tell(channels, parse_integer(channels.text()).value_or(1) % 2 == 0, "Affected UV Channels");
  const Value lights = system.enabled("LightsModule");
  tell(lights["ratio"], lights["ratio"].number() > 0 && lights["ratio"].number() < 1,
       "lights' Ratio");
  tell.unless(lights["color"], 1, "lights' own colour");
  tell.unless(lights["intensity"], 1, "lights' Alpha Affects Intensity");
}

void warn_of_trail(const Value& trail, const Teller& tell) {
  tell(trail["textureScale"], read_vector(trail["textureScale"], Vec3(1)) != Vec3(1),
       "trail's Texture Scale");
  if (trail["mode"].whole() == 1) {
    tell.unless(trail["splitSubEmitterRibbons"], 0, "Split Sub Emitter Ribbons");
    tell.unless(trail["attachRibbonsToTransform"], 0, "Attach Ribbons to Transform");
    return;
  }
  tell.unless(trail["sizeAffectsLifetime"], 0, "trail's Size affects Lifetime");
  // A smaller one is nearer to a scene's smooth ribbon.
  tell(trail["minVertexDistance"], trail["minVertexDistance"].number() > 0.21,
       "trail's Minimum Vertex Distance");
}

void warn_of_renderer(const Value& renderer, const Teller& tell) {
  const int mode = renderer["m_RenderMode"].whole();
  if (mode == kNone) {
    return;
  }
  tell.unless(renderer["m_MaskInteraction"], 0, "Masking");
  const Vec3 pivot = read_vector(renderer["m_Pivot"]);
  tell(renderer["m_Pivot"],
       pivot.z != 0 || (mode == kStretched && pivot.x != 0) || (mode == kMesh && pivot != Vec3(0)),
       mode == kMesh ? "mesh's Pivot" : "Pivot across the sprite");
  if (mode == kMesh) {
    tell(renderer["m_Flip"], read_vector(renderer["m_Flip"]) != Vec3(0), "mesh's Flip");
    for (const char* other : {"m_Mesh1", "m_Mesh2", "m_Mesh3"}) {
      tell(renderer[other], Reference(renderer[other]).id != 0, "choice of several meshes");
    }
    return;
  }
  tell.unless(renderer["m_MinParticleSize"], 0, "Min Particle Size");
  // A larger one is nearer to a scene, which has no limit.
  tell(renderer["m_MaxParticleSize"], renderer["m_MaxParticleSize"].number() < 0.5,
       "Max Particle Size");
}

}  // namespace

void warn_of_losses(const System& system) {
  const Teller tell{system};
  warn_of_unknown(system);
  warn_of_motion(system, tell);
  warn_of_appearance(system, tell);
  warn_of_trail(system.enabled("TrailModule"), tell);
  warn_of_renderer(system.renderer, tell);
}

}  // namespace pfx::importers::unity
