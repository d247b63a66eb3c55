#include "assets/builtin/textures.hpp"

#include <array>
#include <mutex>

#include "assets/builtin/paint.hpp"
#include "assets/builtin/painters.hpp"
#include "base/text.hpp"

namespace pfx {
namespace {

struct TextureRecipe {
  std::string_view name;
  Image16 (*paint)();
  std::string_view help;
  int cells = 1;  ///< across and down
};

constexpr int kAnimated = paint::kFlipbookSide;

constexpr auto kTextureRecipes = std::to_array<TextureRecipe>({
    {"soft", paint::soft, "A soft dot: alpha is (1 - r^2)^2."},
    {"square", paint::solid, "Solid white."},
    {"disc", paint::disc, "A solid circle with a sharp edge."},
    {"glow", paint::glow, "A small hot core in a wide, faint halo."},
    {"spark", paint::spark, "An upright sliver of light, for `billboard: velocity`."},
    {"star", paint::star, "A twinkle with four points."},
    {"flare", paint::flare, "A bright core with long, thin rays."},
    {"ring", paint::ring, "A thin, glowing circle."},
    {"shockwave", paint::shockwave, "A sharp circular front with a streaked wake inside it."},
    {"swirl", paint::swirl, "The spiral arms of a whirlpool."},
    {"sigil", paint::sigil, "A magic circle."},
    {"smoke", paint::smoke, "A soft, lumpy cloud."},
    {"puff", paint::puff, "4x4 frames of a billow, lit from above, that swells and thins away.",
     kAnimated},
    {"flame", paint::flame, "4x4 frames of a tongue of fire. They cycle without a seam.",
     kAnimated},
    {"bolt", paint::bolt, "4x4 different lightning bolts, from top centre to bottom centre.",
     kAnimated},
    {"droplet", paint::droplet, "A drop of water with its head up, for `billboard: velocity`."},
    {"bubble", paint::bubble, "A clear ball with a bright rim and a highlight."},
    {"snowflake", paint::snowflake, "A crystal with six arms."},
    {"leaf", paint::leaf, "A leaf with its tip up."},
    {"plus", paint::plus, "A plus sign in a faint glow."},
    {"bricks", paint::bricks, "For objects: four courses of stone blocks. It is opaque and tiles."},
    {"ground", paint::ground, "For objects: mottled earth or rock. It is opaque and tiles."},
    {"beam", paint::beam, "For trails: constant along x, and soft across y."},
    {"noise", paint::noise, "For `dissolve`: opaque, tiling, with values spread evenly over 0..1."},
    {"haze", paint::haze, "For `distortion`: smooth offsets in red and green, in a soft circle."},
});

const TextureRecipe* find_texture_recipe(std::string_view name) {
  const auto* found = std::ranges::find(kTextureRecipes, name, &TextureRecipe::name);
  return found == kTextureRecipes.end() ? nullptr : found;
}

}  // namespace

std::optional<BuiltinTexture> builtin_texture(std::string_view name) {
  struct Slot {
    std::once_flag painted;
    std::shared_ptr<const Image16> image;
  };
  static std::array<Slot, kTextureRecipes.size()> slots;

  const TextureRecipe* recipe = find_texture_recipe(name);
  if (recipe == nullptr) {
    return std::nullopt;
  }
  Slot& slot = slots[recipe - kTextureRecipes.data()];
  std::call_once(slot.painted, [&] { slot.image = std::make_shared<Image16>(recipe->paint()); });
  return BuiltinTexture{slot.image, recipe->cells, recipe->cells};
}

std::vector<std::string> builtin_texture_names() {
  return texts_of(kTextureRecipes, &TextureRecipe::name);
}

std::string_view builtin_texture_help(std::string_view name) {
  const TextureRecipe* recipe = find_texture_recipe(name);
  return recipe == nullptr ? std::string_view() : recipe->help;
}

}  // namespace pfx
