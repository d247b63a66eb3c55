#include "image/gpu/bc7_line.hpp"

#include <algorithm>

namespace pfx::bc7 {
namespace {

/// The error of a texel that should be clear or opaque, and is not.
constexpr float kBrokenAlpha = 1e7F;

/// Where the lowest bit is shared, a line has alpha as its fourth channel, or only three.
std::array<glm::ivec4, 2> nearest_ends(const Ends& ends, const Precision& precision, int alpha) {
  const int last = (1 << precision.end_bits) - 1;
  std::array<std::array<glm::ivec4, 2>, 2> codes{};  // of each end, by its lowest bit
  glm::vec2 gains(0);                                // of an odd one
  for (int end = 0; end < 2; ++end) {
    const glm::vec4 value = glm::clamp(ends[end], 0.0F, 255.0F) / 255.0F * static_cast<float>(last);
    if (precision.shared == SharedBit::none) {
      codes[end].fill(glm::ivec4(value + 0.5F));
      continue;
    }
    codes[end] = {glm::min(glm::ivec4(value / 2.0F + 0.5F), last / 2) * 2,
                  glm::ivec4(value / 2.0F) * 2 + glm::ivec4(1, 1, 1, alpha < 0 ? 0 : 1)};
    const glm::vec4 even = glm::vec4(codes[end][0]) - value;
    const glm::vec4 odd = glm::vec4(codes[end][1]) - value;
    gains[end] = alpha >= 0 && ends[end].a <= 0     ? -1
                 : alpha >= 0 && ends[end].a >= 255 ? 1
                                                    : glm::dot(even, even) - glm::dot(odd, odd);
  }
  gains = precision.shared == SharedBit::per_line ? glm::vec2(gains.x + gains.y) : gains;
  return {codes[0][gains.x > 0 ? 1 : 0], codes[1][gains.y > 0 ? 1 : 0]};
}

/// Gives each sample its nearest point on the line.
void assign_indices(Line& line, const Samples& samples, const Precision& precision) {
  const int last = (1 << precision.index_bits) - 1;
  const glm::ivec4 first = widened(line.ends[0], precision.end_bits);
  const glm::ivec4 second = widened(line.ends[1], precision.end_bits);
  std::array<glm::vec4, 16> points{};
  for (int index = 0; index <= last; ++index) {
    points[index] = point_between(first, second, weight_of(index, precision.index_bits));
  }
  const glm::vec4 way(second - first);
  const glm::vec4 per_index = way * (static_cast<float>(last) / std::max(glm::dot(way, way), 1.0F));
  line.error = 0;
  for (size_t i = 0; i < samples.values.size(); ++i) {
    if (samples.weights[i] == 0) {
      continue;
    }
    const glm::vec4& value = samples.values[i];
    const float along = glm::dot(value - points[0], per_index) + 0.5F;
    line.indices[i] = std::clamp(static_cast<int>(along), 0, last);
    const glm::vec4 miss = points[line.indices[i]] - value;
    line.error += samples.weights[i] * glm::dot(miss, miss);
    if (const int a = samples.alpha; a >= 0 && miss[a] != 0 && (value[a] == 0 || value[a] == 255)) {
      line.error += kBrokenAlpha;
    }
  }
}

/// The ends with the least squared error, for the indices as they are.
Ends refitted(const Line& line, const Samples& samples, int index_bits, Ends ends) {
  glm::mat2 normal(0);
  Ends sums{glm::vec4(0), glm::vec4(0)};
  for (size_t i = 0; i < samples.values.size(); ++i) {
    const float t = static_cast<float>(weight_of(line.indices[i], index_bits)) / 64;
    const glm::vec2 shares(1 - t, t);
    normal += glm::outerProduct(shares * samples.weights[i], shares);
    sums[0] += samples.values[i] * (shares.x * samples.weights[i]);
    sums[1] += samples.values[i] * (shares.y * samples.weights[i]);
  }
  if (glm::determinant(normal) > 1e-4F) {
    const glm::mat2 inverse = glm::inverse(normal);
    ends = {sums[0] * inverse[0].x + sums[1] * inverse[0].y,
            sums[0] * inverse[1].x + sums[1] * inverse[1].y};
  }
  return ends;
}

/// Puts an end on clear or on opaque, if a sample is.
void pin_alpha(Ends& ends, const Samples& samples) {
  if (const int a = samples.alpha; a >= 0) {
    const size_t lower = ends[0][a] <= ends[1][a] ? 0 : 1;
    for (size_t i = 0; i < samples.values.size(); ++i) {
      const float value = samples.weights[i] > 0 ? samples.values[i][a] : -1;
      ends[lower][a] = value == 0 ? 0 : ends[lower][a];
      ends[1 - lower][a] = value == 255 ? 255 : ends[1 - lower][a];
    }
  }
}

}  // namespace

Ends principal_ends(const Samples& samples) {
  glm::vec4 mean(0);
  float total = 0;
  for (size_t i = 0; i < samples.values.size(); ++i) {
    mean += samples.values[i] * samples.weights[i];
    total += samples.weights[i];
  }
  mean /= total;
  glm::mat4 spread(0);
  for (size_t i = 0; i < samples.values.size(); ++i) {
    const glm::vec4 offset = samples.values[i] - mean;
    spread += glm::outerProduct(offset * samples.weights[i], offset);
  }
  int widest = 0;
  for (int channel = 1; channel < 4; ++channel) {
    widest = spread[channel][channel] > spread[widest][widest] ? channel : widest;
  }
  if (spread[widest][widest] < 1e-3F) {
    return {mean, mean};
  }
  glm::vec4 axis = glm::normalize(spread[widest]);
  for (int round = 0; round < 2; ++round) {
    axis = glm::normalize(spread * axis);
  }
  float low = 0;
  float high = 0;
  for (size_t i = 0; i < samples.values.size(); ++i) {
    const float along = samples.weights[i] > 0 ? glm::dot(samples.values[i] - mean, axis) : 0;
    low = std::min(low, along);
    high = std::max(high, along);
  }
  return {mean + low * axis, mean + high * axis};
}

Line fit_line(const Samples& samples, Ends ends, const Precision& precision, int rounds) {
  Line best;
  for (int round = 0; round < rounds && best.error > 0; ++round) {
    ends = round == 0 ? ends : refitted(best, samples, precision.index_bits, ends);
    pin_alpha(ends, samples);
    Line line{nearest_ends(ends, precision, samples.alpha)};
    assign_indices(line, samples, precision);
    if (line.error >= best.error) {
      break;
    }
    best = line;
  }
  return best;
}

}  // namespace pfx::bc7
