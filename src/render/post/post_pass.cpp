#include "render/post/post_pass.hpp"

namespace pfx {

/// Returns null if the scene has no use for the pass.
using PostMaker = std::unique_ptr<PostPass>(const PostSetup&);
PostMaker make_tone_pass, make_outline_pass, make_overlay_pass;

std::vector<std::unique_ptr<PostPass>> make_post_passes(const PostSetup& setup) {
  std::vector<std::unique_ptr<PostPass>> passes;
  for (PostMaker* make : {make_tone_pass, make_outline_pass, make_overlay_pass}) {
    if (std::unique_ptr<PostPass> pass = make(setup)) {
      passes.push_back(std::move(pass));
    }
  }
  return passes;
}

}  // namespace pfx
