#include "world/model_pose.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "assets/model/bake.hpp"
#include "base/math.hpp"

namespace pfx {
namespace {

/// Between unit quaternions at an even pace, the short way round. The result is not normalised.
glm::dvec4 slerp_quaternions(glm::dvec4 from, glm::dvec4 to, double t) {
  if (glm::dot(from, to) < 0) {
    to = -to;
  }
  const double angle = 2 * portable::atan2(glm::length(to - from), glm::length(to + from));
  if (angle < 1e-3) {
    return from + (to - from) * t;
  }
  const auto sine = [&](double share) -> double {
    return portable::sin_cos_turns(static_cast<float>(share * angle / (2 * portable::kPi))).sin;
  };
  return from * sine(1 - t) + to * sine(t);
}

/// The cubic Hermite spline from key `key` to the next, which is `span` seconds later.
glm::dvec4 spline_value(const ClipChannel& channel, size_t key, double span, double t) {
  const glm::dvec4* at = &channel.values[3 * key + 1];  // value, out, next in, next value
  const double u = 1 - t;
  return (u * u * (1 + 2 * t)) * at[0] + (t * u * u * span) * at[1] - (t * t * u * span) * at[2] +
         (t * t * (1 + 2 * u)) * at[3];
}

glm::dvec4 channel_value(const ClipChannel& channel, double time) {
  const bool is_cubic = channel.blend == ClipChannel::Blend::cubic;
  const auto key_value = [&](size_t key) { return channel.values[is_cubic ? 3 * key + 1 : key]; };
  // Files store times as floats, so a step at 0.1 s is a little after the double 0.1.
  const double reached = channel.blend == ClipChannel::Blend::step ? time * (1 + 1e-7) : time;
  const size_t next = std::ranges::upper_bound(channel.times, reached) - channel.times.begin();
  if (next == 0) {
    return key_value(0);
  }
  const size_t key = next - 1;
  if (next == channel.times.size() || channel.blend == ClipChannel::Blend::step) {
    return key_value(key);
  }
  const double span = channel.times[next] - channel.times[key];
  const double t = (time - channel.times[key]) / span;
  if (channel.property != &NodePlacement::rotation) {
    return is_cubic ? spline_value(channel, key, span, t)
                    : key_value(key) + (key_value(next) - key_value(key)) * t;
  }
  const glm::dvec4 turn = is_cubic ? spline_value(channel, key, span, t)
                                   : slerp_quaternions(key_value(key), key_value(next), t);
  const double length = glm::length(turn);
  return length > 0 ? turn / length : key_value(key);
}

bool clip_moves(const Model& model, int clip) {
  return clip >= 0 && !model.clips[clip].channels.empty();
}

std::vector<NodePlacement> placements_at(const Model& model, int clip, double time) {
  std::vector<NodePlacement> placements = rest_placements(model);
  for (const ClipChannel& channel : model.clips[clip].channels) {
    NodePlacement& placement = placements[channel.node];
    (channel.property != nullptr ? placement.*channel.property : placement.weights[channel.four]) =
        channel_value(channel, time);
  }
  return placements;
}

}  // namespace

std::shared_ptr<const Meshes> pose_meshes(const Model& model, int clip, double time) {
  return clip_moves(model, clip)
             ? std::make_shared<Meshes>(bake_meshes(model, placements_at(model, clip, time)))
             : model.rest;
}

std::array<Vertex, 3> pose_triangle(const Model& model, int clip, double time, size_t mesh,
                                    size_t first) {
  return bake_triangle(model, placements_at(model, clip, time), mesh, first);
}

glm::dmat4 node_transform(const Model& model, int node, int clip, double time) {
  // This runs for every birth on a joint, so only the node's own ancestors are animated.
  std::vector<int> chain;
  std::vector<NodePlacement> placements;
  for (int link = node; link >= 0; link = model.nodes[link].parent) {
    chain.push_back(link);
    placements.push_back(model.nodes[link].placement);
  }
  if (clip_moves(model, clip)) {
    for (const ClipChannel& channel : model.clips[clip].channels) {
      const auto link = std::ranges::lower_bound(chain, channel.node, std::greater());
      if (link != chain.end() && *link == channel.node && channel.property != nullptr) {
        placements[link - chain.begin()].*channel.property = channel_value(channel, time);
      }
    }
  }
  glm::dmat4 transform(1);
  for (size_t i = chain.size(); i-- > 0;) {
    transform = transform * local_transform(model.nodes[chain[i]], placements[i]);
  }
  return transform;
}

}  // namespace pfx
