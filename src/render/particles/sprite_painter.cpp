#include "render/particles/sprite_painter.hpp"

#include "render/particles/billboards.hpp"
#include "render/particles/facet_painter.hpp"
#include "render/particles/splat_painter.hpp"

namespace pfx {
namespace {

/// From this many points on, a software rasteriser mostly waits for memory as it jumps between
/// them. Where their order is free, drawing them place by place keeps it in the cache.
constexpr size_t kSwarm = 4096;

/// Copies the sprites so that neighbours on screen follow each other.
void group_by_place(std::span<const SpriteInstance> sprites, const View& view,
                    std::vector<SpriteInstance>& grouped) {
  // A counting sort, by llvmpipe's tiles of 64 pixels and then by blocks of 16 within them.
  const Size tiles = (view.size + 63) / 64;
  const glm::vec2 last(view.size - 1);
  std::vector<uint32_t> blocks(sprites.size());
  std::vector<uint32_t> starts(static_cast<size_t>(tiles.x) * tiles.y * 16);
  for (size_t i = 0; i < sprites.size(); ++i) {
    const Size block = Size(glm::clamp(view.pixel(sprites[i].center), glm::vec2(0), last)) >> 4;
    const Size tile = block >> 2;
    blocks[i] = (tile.y * tiles.x + tile.x) * 16 + (block.y & 3) * 4 + (block.x & 3);
    ++starts[blocks[i]];
  }
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
  grouped.resize(sprites.size());
  for (size_t i = 0; i < sprites.size(); ++i) {
    grouped[starts[blocks[i]]++] = sprites[i];
  }
}

}  // namespace

// Other drivers gain nothing from points, and softpipe turns their coordinates upside down.
SpritePainter::SpritePainter(const gl::DriverInfo& driver)
    : widest_point_(
          driver.renderer.starts_with("llvmpipe") ? static_cast<float>(driver.max_point_size) : 0) {
}

int SpritePainter::draw(const DrawBatch& batch, const Stage& stage) {
  const auto brush = batch.material.brush(stage, batch.particles);
  if (brush && !is_scrap_among_gl(batch, stage)) {
    if (batch.material.suits_splats(*brush) && faces_view(batch, stage)) {
      return draw_as_splats(batch, stage, *brush) ? 1 : 0;
    }
    bool shows = false;
    constexpr size_t kAtOnce = kMostFacets / 8;
    for (size_t first = 0; first < batch.indices.size(); first += kAtOnce) {
      if (first > 0) {
        stage.target->settle();
      }
      DrawBatch some = batch;
      some.indices = batch.indices.subspan(first, std::min(kAtOnce, batch.indices.size() - first));
      shows |= draw_sprite_facets(some, stage, brush);
    }
    return shows ? 1 : 0;
  }
  build_sprites(batch, stage, list_);
  if (list_.instances.empty()) {
    return 0;
  }
  const bool points = list_.as_points && *list_.as_points <= widest_point_;
  stage.target->draw_to(covered_area(list_.pixels, stage.view->size));
  const gl::Program& program = batch.material.use(
      stage, stage.plane_defines().flag(points ? "POINT" : "SPRITE"), batch.particles);

  gl::VertexArray array;
  const bool regroups = points && !stage.merges &&
                        batch.material.emitter().blend == Blend::additive &&
                        list_.instances.size() >= kSwarm;
  if (regroups) {
    group_by_place(list_.instances, *stage.view, grouped_);
  }
  instances_.upload<SpriteInstance>(regroups ? grouped_ : list_.instances);
  array.attach(instances_, 0, {4, 4, 4, 4, 4}, points ? gl::Step::vertex : gl::Step::instance);
  if (!list_.details.empty()) {
    details_.upload<ParticleDetail>(list_.details);
    ParticleDetail::attach(details_, array);
  }
  if (!list_.next_quads.empty()) {
    next_quads_.upload<SpriteQuad>(list_.next_quads);
    array.attach(next_quads_, 5, {3, 3, 3}, gl::Step::instance);
  }
  if (!list_.clearness.empty()) {
    clearness_.upload<Clearness>(list_.clearness);
    attach_clearness(clearness_, array, gl::Step::instance);
  }
  const auto count = static_cast<GLsizei>(list_.instances.size());
  if (points) {
    program.set("u_half_size", glm::vec2(stage.view->size) / 2.0F);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_LOWER_LEFT);
    glDrawArrays(GL_POINTS, 0, count);
  } else {
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
  }
  return 1;
}

}  // namespace pfx
