// BC7's modes 4 to 7, and 1. Mode 6 has one line for a block. Modes 4 and 5 give one channel a line
// of its own, which suits effects, whose alpha seldom follows their colour. Modes 1 and 7 cut the
// block in two, with a line for each part.
#include <algorithm>
#include <bit>

#include "image/gpu/bc7_line.hpp"
#include "image/gpu/blocks.hpp"

namespace pfx {
namespace bc7 {
namespace {

// With less squared error than these, a block is not worth another channel's turn, or a cut.
constexpr float kGoodEnough = 24;
constexpr float kWorthCutting = 96;

/// The format's ways to cut a block: a bit for each texel of the second part.
constexpr std::array<uint16_t, 64> kCuts{
    0xcccc, 0x8888, 0xeeee, 0xecc8, 0xc880, 0xfeec, 0xfec8, 0xec80, 0xc800, 0xffec, 0xfe80,
    0xe800, 0xffe8, 0xff00, 0xfff0, 0xf000, 0xf710, 0x008e, 0x7100, 0x08ce, 0x008c, 0x7310,
    0x3100, 0x8cce, 0x088c, 0x3110, 0x6666, 0x366c, 0x17e8, 0x0ff0, 0x718e, 0x399c, 0xaaaa,
    0xf0f0, 0x5a5a, 0x33cc, 0x3c3c, 0x55aa, 0x9696, 0xa55a, 0x73ce, 0x13c8, 0x324c, 0x3bdc,
    0x6996, 0xc33c, 0x9966, 0x0660, 0x0272, 0x04e4, 0x4e40, 0x2720, 0xc936, 0x936c, 0x39c6,
    0x639c, 0x9336, 0x9cc6, 0x817e, 0xe718, 0xccf0, 0x0fcc, 0x7744, 0xee22};
/// The texel of that part whose index is stored without its top bit, as texel 0's always is.
constexpr std::array<uint8_t, 64> kAnchors{
    15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 2,  8, 2, 2, 8,
    8,  15, 2,  8,  2,  2,  8,  8,  2,  2,  15, 15, 6,  8,  2,  8,  15, 15, 2, 8, 2, 2,
    2,  15, 15, 6,  6,  2,  6,  8,  15, 15, 2,  2,  15, 15, 15, 15, 15, 2,  2, 15};

struct Mode {
  int number;
  Precision first;
  Precision second;  ///< of the other part, or of the channel that stands in alpha's place
};

constexpr Mode kOneLine{6, {8, 4, SharedBit::per_end}, {}};
constexpr auto kOwnChannel =
    std::to_array<Mode>({{5, {7, 2}, {8, 2}}, {4, {5, 3}, {6, 2}}, {4, {5, 2}, {6, 3}}});
constexpr Mode kOpaqueCut{1, {7, 3, SharedBit::per_line}, {7, 3, SharedBit::per_line}};
constexpr Mode kAlphaCut{7, {6, 2, SharedBit::per_end}, {6, 2, SharedBit::per_end}};

struct Block {
  Mode mode;
  Line first;
  Line second{.error = 0};
  int choice = 0;  ///< the cut; or 1 to 3 if R, G or B has changed places with alpha

  [[nodiscard]] float error() const { return first.error + second.error; }
};

class BitWriter {
 public:
  explicit BitWriter(uint8_t* out) : out_(out) { std::fill_n(out, 16, 0); }

  void put(int value, int bits) {
    for (int bit = 0; bit < bits; ++bit, ++count_) {
      out_[count_ / 8] |= static_cast<uint8_t>((value >> bit & 1) << count_ % 8);
    }
  }
  /// Without a bit that is shared.
  void put_ends(const Line& line, int channel, const Precision& precision) {
    const int dropped = precision.shared == SharedBit::none ? 0 : 1;
    put(line.ends[0][channel] >> dropped, precision.end_bits - dropped);
    put(line.ends[1][channel] >> dropped, precision.end_bits - dropped);
  }
  void put_indices(const Line& line, int bits, int anchor = 0) {
    for (int i = 0; i < std::ssize(line.indices); ++i) {
      put(line.indices[i], i == 0 || i == anchor ? bits - 1 : bits);
    }
  }

 private:
  uint8_t* out_;
  int count_ = 0;
};

/// Turns the line round if need be, so that a texel's index has no top bit.
void start_near(Line& line, int index_bits, int texel = 0) {
  if (const int last = (1 << index_bits) - 1; line.indices[texel] > last / 2) {
    std::swap(line.ends[0], line.ends[1]);
    std::ranges::for_each(line.indices, [&](int& index) { index = last - index; });
  }
}

void write_own_channel(Block block, BitWriter& bits) {
  const auto& [number, vector, scalar] = block.mode;
  start_near(block.second, scalar.index_bits);
  const bool is_scalar_first = scalar.index_bits < vector.index_bits;
  bits.put(block.choice, 2);
  bits.put(is_scalar_first ? 1 : 0, number == 4 ? 1 : 0);
  for (int channel = 0; channel < 3; ++channel) {
    bits.put_ends(block.first, channel, vector);
  }
  bits.put_ends(block.second, 3, scalar);
  bits.put_indices(is_scalar_first ? block.second : block.first, 2);
  bits.put_indices(is_scalar_first ? block.first : block.second, number == 4 ? 3 : 2);
}

void write_parts(Block block, BitWriter& bits) {
  const Precision& precision = block.mode.first;
  const bool is_cut = block.mode.number != kOneLine.number;
  const int anchor = is_cut ? kAnchors[block.choice] : 0;
  start_near(block.second, precision.index_bits, anchor);
  const std::array both{block.first, block.second};
  const std::span parts(both.data(), is_cut ? 2 : 1);
  bits.put(block.choice, is_cut ? 6 : 0);
  for (int channel = 0; channel < (block.mode.number == kOpaqueCut.number ? 3 : 4); ++channel) {
    std::ranges::for_each(parts,
                          [&](const Line& line) { bits.put_ends(line, channel, precision); });
  }
  for (const Line& line : parts) {
    bits.put(line.ends[0].r, 1);
    bits.put(line.ends[1].r, precision.shared == SharedBit::per_end ? 1 : 0);
  }
  for (size_t i = 0; i < block.first.indices.size() && is_cut; ++i) {
    block.first.indices[i] = both[kCuts[block.choice] >> i & 1].indices[i];
  }
  bits.put_indices(block.first, precision.index_bits, anchor);
}

void write_block(Block block, uint8_t* out) {
  BitWriter bits(out);
  bits.put(1 << block.mode.number, block.mode.number + 1);
  start_near(block.first, block.mode.first.index_bits);
  (block.mode.first.shared == SharedBit::none ? write_own_channel : write_parts)(block, bits);
}

/// Mode 5 reaches every level exactly, a third of the way between two of its own.
Block solid_block(const glm::ivec4& color) {
  Block block{kOwnChannel[0]};
  block.first.indices.fill(1);
  block.second.ends.fill(color);
  for (int channel = 0; channel < 3; ++channel) {
    for (int i = 0; i < 9; ++i) {
      const glm::ivec2 ends = glm::clamp(color[channel] / 2 + glm::ivec2(i / 3, i % 3) - 1, 0, 127);
      if (point_between(widened(ends.x, 7), widened(ends.y, 7), weight_of(1, 2)) ==
          color[channel]) {
        block.first.ends[0][channel] = ends.x;
        block.first.ends[1][channel] = ends.y;
      }
    }
  }
  return block;
}

/// Replaces `best` if the block is better with this channel on a line of its own.
void try_rotation(const Samples& whole, int rotation, Block& best) {
  const int own = (rotation + 3) % 4;
  Samples vector{whole.values, whole.weights, rotation - 1};
  Samples scalar{{}, whole.weights, rotation == 0 ? 3 : -1};
  for (size_t i = 0; i < whole.values.size(); ++i) {
    scalar.values[i].a = whole.values[i][own];
    vector.values[i][own] = whole.values[i].a;
    vector.values[i].a = 0;
  }
  const Ends vector_ends = principal_ends(vector);
  const auto [low, high] = std::ranges::minmax(scalar.values, {}, [](auto v) { return v.a; });
  for (const Mode& mode : kOwnChannel) {
    Block block{mode, {}, fit_line(scalar, {low, high}, mode.second, 2), rotation};
    if (block.second.error < best.error()) {
      block.first = fit_line(vector, vector_ends, mode.first, 2);
      best = block.error() < best.error() ? block : best;
    }
  }
}

/// The cut that best parts the positive sides from the negative ones, which sum to nothing.
int nearest_cut(const std::array<float, 16>& sides) {
  std::array<float, 64> scores{};
  for (size_t cut = 0; cut < kCuts.size(); ++cut) {
    float sum = 0;
    for (size_t i = 0; i < sides.size(); ++i) {
      sum += static_cast<float>(kCuts[cut] >> i & 1) * sides[i];
    }
    const int count = std::popcount(kCuts[cut]);
    scores[cut] = sum * sum / static_cast<float>(count * (16 - count));
  }
  return static_cast<int>(std::ranges::max_element(scores) - scores.begin());
}

/// Tries a cut across the block's longest axis, and one across the next.
void try_cuts(Samples whole, Block& best) {
  const bool is_opaque = std::ranges::all_of(whole.values, [](auto v) { return v.a == 255; });
  const Mode& mode = is_opaque ? kOpaqueCut : kAlphaCut;
  glm::vec4 mean(0);
  for (glm::vec4& value : whole.values) {
    value.a = is_opaque ? 0 : value.a;
    mean += value / 16.0F;
  }
  whole.alpha = is_opaque ? -1 : 3;
  Samples rest = whole;
  for (int turn = 0; turn < 2; ++turn) {
    const auto [from, to] = principal_ends(rest);
    const glm::vec4 axis = (to - from) / std::max(glm::distance(from, to), 1e-3F);
    std::array<float, 16> sides{};
    for (size_t i = 0; i < sides.size(); ++i) {
      sides[i] = glm::dot(rest.values[i] - mean, axis);
      rest.values[i] -= axis * sides[i];
    }
    const int cut = nearest_cut(sides);
    const auto fit_part = [&](int part) {
      Samples own = whole;
      for (size_t i = 0; i < own.weights.size(); ++i) {
        own.weights[i] *= (kCuts[cut] >> i & 1) == part ? 1.0F : 0;
      }
      return fit_line(own, principal_ends(own), mode.first, 2);
    };
    const Block block{mode, fit_part(0), fit_part(1), cut};
    best = block.error() < best.error() ? block : best;
  }
}

}  // namespace
}  // namespace bc7

void encode_bc7_block(const TexelBlock& texels, AlphaUse alpha, uint8_t* out) {
  using namespace bc7;
  Samples samples{.alpha = 3};
  for (size_t i = 0; i < texels.size(); ++i) {
    samples.values[i] = glm::vec4(texels[i].r, texels[i].g, texels[i].b, texels[i].a);
    // A straight colour with next to no alpha is hardly seen.
    samples.weights[i] =
        alpha == AlphaUse::straight ? std::clamp(samples.values[i].a / 12, 1.0F / 16, 1.0F) : 1;
  }
  if (std::ranges::count(texels, texels[0]) == std::ssize(texels)) {
    write_block(solid_block(samples.values[0]), out);
    return;
  }
  Block best{kOneLine, fit_line(samples, principal_ends(samples), kOneLine.first, 3)};
  for (int rotation = 0; rotation < 4 && best.error() > kGoodEnough; ++rotation) {
    try_rotation(samples, rotation, best);
  }
  if (best.error() > kWorthCutting) {
    try_cuts(samples, best);
  }
  write_block(best, out);
}

}  // namespace pfx
