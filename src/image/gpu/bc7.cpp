// BC7, in the three modes that have alpha and no partitions. Each stores a block as points on a
// line between two colours. Mode 6 has one line for RGBA. Modes 4 and 5 give one channel a line of
// its own, which suits effects, whose alpha seldom follows their colour.
#include <glm/glm.hpp>

#include <algorithm>

#include "image/gpu/blocks.hpp"

namespace pfx {
namespace {

/// The error of a texel that should be clear or opaque, and is not.
constexpr float kBrokenAlpha = 1e7F;
/// A block with less squared error than this is not worth another try.
constexpr float kGoodEnough = 24;

/// Up to four channels of a block.
struct Samples {
  std::array<glm::vec4, 16> values{};  ///< the other channels are 0
  std::array<float, 16> weights{};
  int alpha = -1;  ///< which channel that is, if any
};

struct Precision {
  int end_bits;
  int index_bits;
  bool shares_low_bit = false;  ///< among the channels of an end
};

struct BlockLine {
  std::array<glm::ivec4, 2> ends{};  ///< of `end_bits` each
  std::array<int, 16> indices{};
  float error = HUGE_VALF;
};

/// How far along the line an index is, in 64ths.
int weight_of(int index, int bits) {
  const int last = (1 << bits) - 1;
  return (index * 64 + last / 2) / last;
}

template <class T>
T widened(T code, int bits) {
  return (code << (8 - bits)) | (code >> (2 * bits - 8));
}

template <class T>
T point_between(T first, T second, int weight) {
  return (first * (64 - weight) + second * weight + 32) >> 6;
}

glm::ivec4 nearest_end(glm::vec4 value, const Precision& precision, int alpha) {
  value = glm::clamp(value, 0.0F, 255.0F);
  if (!precision.shares_low_bit) {
    return {value * (static_cast<float>((1 << precision.end_bits) - 1) / 255) + 0.5F};
  }
  const glm::ivec4 even = glm::min(glm::ivec4(value / 2.0F + 0.5F), 127) * 2;
  const glm::ivec4 odd = glm::ivec4(value / 2.0F) * 2 + 1;
  const auto miss = [&](const glm::ivec4& end) {
    return glm::dot(glm::vec4(end) - value, glm::vec4(end) - value);
  };
  return value[alpha] == 255 || (value[alpha] > 0 && miss(odd) < miss(even)) ? odd : even;
}

/// Gives each sample its nearest point on the line.
void assign_indices(BlockLine& line, const Samples& samples, const Precision& precision) {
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

using LineEnds = std::array<glm::vec4, 2>;

/// The ends of the samples' longest axis.
LineEnds principal_ends(const Samples& samples) {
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
  for (const glm::vec4& value : samples.values) {
    low = std::min(low, glm::dot(value - mean, axis));
    high = std::max(high, glm::dot(value - mean, axis));
  }
  return {mean + low * axis, mean + high * axis};
}

/// The ends with the least squared error, for the indices as they are.
LineEnds refitted(const BlockLine& line, const Samples& samples, int index_bits, LineEnds ends) {
  glm::mat2 normal(0);
  LineEnds sums{glm::vec4(0), glm::vec4(0)};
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
void pin_alpha(LineEnds& ends, const Samples& samples) {
  if (const int a = samples.alpha; a >= 0) {
    const size_t lower = ends[0][a] <= ends[1][a] ? 0 : 1;
    for (const glm::vec4& value : samples.values) {
      ends[lower][a] = value[a] == 0 ? 0 : ends[lower][a];
      ends[1 - lower][a] = value[a] == 255 ? 255 : ends[1 - lower][a];
    }
  }
}

BlockLine fit_line(const Samples& samples, LineEnds ends, const Precision& precision, int rounds) {
  BlockLine best;
  for (int round = 0; round < rounds && best.error > 0; ++round) {
    ends = round == 0 ? ends : refitted(best, samples, precision.index_bits, ends);
    pin_alpha(ends, samples);
    BlockLine line{{nearest_end(ends[0], precision, samples.alpha),
                    nearest_end(ends[1], precision, samples.alpha)}};
    assign_indices(line, samples, precision);
    if (line.error >= best.error) {
      break;
    }
    best = line;
  }
  return best;
}

/// One way to store a block.
struct BlockMode {
  int number;
  Precision vector;
  Precision scalar;  ///< of the channel that stands in alpha's place, in modes 4 and 5
};

constexpr BlockMode kOneLine{6, {8, 4, true}, {}};
constexpr auto kTwoLines =
    std::to_array<BlockMode>({{5, {7, 2}, {8, 2}}, {4, {5, 3}, {6, 2}}, {4, {5, 2}, {6, 3}}});

struct EncodedBlock {
  BlockMode mode;
  BlockLine vector;
  BlockLine scalar{.error = 0};
  int rotation = 0;  ///< 1 to 3 if R, G or B has changed places with alpha

  [[nodiscard]] float error() const { return vector.error + scalar.error; }
};

class BlockBits {
 public:
  explicit BlockBits(uint8_t* out) : out_(out) { std::fill_n(out, 16, 0); }

  void put(int value, int bits) {
    for (int bit = 0; bit < bits; ++bit, ++count_) {
      out_[count_ / 8] |= static_cast<uint8_t>((value >> bit & 1) << count_ % 8);
    }
  }
  void put_indices(const BlockLine& line, int bits) {
    for (size_t i = 0; i < line.indices.size(); ++i) {
      put(line.indices[i], i == 0 ? bits - 1 : bits);
    }
  }

 private:
  uint8_t* out_;
  int count_ = 0;
};

/// The first index is stored without its top bit, so the line must start in the nearer half.
void start_near(BlockLine& line, int index_bits) {
  if (const int last = (1 << index_bits) - 1; line.indices[0] > last / 2) {
    std::swap(line.ends[0], line.ends[1]);
    std::ranges::for_each(line.indices, [&](int& index) { index = last - index; });
  }
}

void write_block(EncodedBlock block, uint8_t* out) {
  const auto& [number, vector, scalar] = block.mode;
  start_near(block.vector, vector.index_bits);
  start_near(block.scalar, scalar.index_bits);
  BlockBits bits(out);
  const auto put_ends = [&](const BlockLine& line, int channel, int count, int dropped) {
    bits.put(line.ends[0][channel] >> dropped, count);
    bits.put(line.ends[1][channel] >> dropped, count);
  };
  bits.put(1 << number, number + 1);
  if (vector.shares_low_bit) {
    for (int channel = 0; channel < 4; ++channel) {
      put_ends(block.vector, channel, vector.end_bits - 1, 1);
    }
    put_ends(block.vector, 0, 1, 0);
    bits.put_indices(block.vector, vector.index_bits);
    return;
  }
  const bool is_scalar_first = scalar.index_bits < vector.index_bits;
  bits.put(block.rotation, 2);
  bits.put(is_scalar_first ? 1 : 0, number == 4 ? 1 : 0);
  for (int channel = 0; channel < 3; ++channel) {
    put_ends(block.vector, channel, vector.end_bits, 0);
  }
  put_ends(block.scalar, 3, scalar.end_bits, 0);
  bits.put_indices(is_scalar_first ? block.scalar : block.vector, 2);
  bits.put_indices(is_scalar_first ? block.vector : block.scalar, number == 4 ? 3 : 2);
}

/// Mode 5 reaches every level exactly, a third of the way between two of its own.
EncodedBlock solid_block(const glm::ivec4& color) {
  EncodedBlock block{kTwoLines[0]};
  block.vector.indices.fill(1);
  block.scalar.ends.fill(color);
  for (int channel = 0; channel < 3; ++channel) {
    for (int i = 0; i < 9; ++i) {
      const glm::ivec2 ends = glm::clamp(color[channel] / 2 + glm::ivec2(i / 3, i % 3) - 1, 0, 127);
      if (point_between(widened(ends.x, 7), widened(ends.y, 7), weight_of(1, 2)) ==
          color[channel]) {
        block.vector.ends[0][channel] = ends.x;
        block.vector.ends[1][channel] = ends.y;
      }
    }
  }
  return block;
}

/// Replaces `best` if the block is better with this channel on a line of its own.
void try_rotation(const Samples& whole, int rotation, EncodedBlock& best) {
  const int own = (rotation + 3) % 4;
  Samples vector{whole.values, whole.weights, rotation - 1};
  Samples scalar{{}, whole.weights, rotation == 0 ? 3 : -1};
  for (size_t i = 0; i < whole.values.size(); ++i) {
    scalar.values[i].a = whole.values[i][own];
    vector.values[i][own] = whole.values[i].a;
    vector.values[i].a = 0;
  }
  const LineEnds vector_ends = principal_ends(vector);
  const auto [low, high] = std::ranges::minmax(scalar.values, {}, [](auto v) { return v.a; });
  for (const BlockMode& mode : kTwoLines) {
    EncodedBlock block{mode, {}, fit_line(scalar, {low, high}, mode.scalar, 2), rotation};
    if (block.scalar.error < best.error()) {
      block.vector = fit_line(vector, vector_ends, mode.vector, 2);
      best = block.error() < best.error() ? block : best;
    }
  }
}

}  // namespace

void encode_bc7_block(const TexelBlock& texels, uint8_t* out) {
  Samples samples{.alpha = 3};
  for (size_t i = 0; i < texels.size(); ++i) {
    samples.values[i] = glm::vec4(texels[i].r, texels[i].g, texels[i].b, texels[i].a);
    samples.weights[i] = 1;
  }
  if (std::ranges::count(texels, texels[0]) == std::ssize(texels)) {
    write_block(solid_block(samples.values[0]), out);
    return;
  }
  EncodedBlock best{kOneLine, fit_line(samples, principal_ends(samples), kOneLine.vector, 3)};
  for (int rotation = 0; rotation < 4 && best.error() > kGoodEnough; ++rotation) {
    try_rotation(samples, rotation, best);
  }
  write_block(best, out);
}

}  // namespace pfx
