#include "output/sheet/atlas.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "output/frame_record.hpp"

namespace pfx {

std::vector<PlaneKind> SheetOptions::data_to_draw() const {
  std::vector<PlaneKind> stored = data;
  for (const ChannelMix& mix : mixes) {
    for (const ChannelSource& source : mix.sources) {
      if (source.plane != nullptr) {
        stored.push_back(source.plane);
      }
    }
  }
  return planes_to_draw(stored);
}

bool SheetOptions::draws_color() const {
  const auto reads_color = [](const ChannelMix& mix) {
    return std::ranges::any_of(mix.sources, [](const ChannelSource& source) {
      return source.plane != nullptr && !source.plane->is_data();
    });
  };
  return color || std::ranges::any_of(mixes, reads_color) ||
         std::ranges::none_of(data_to_draw(), has_lamps, &PlaneType::look);
}

int SheetImage::channels() const {
  if (plane != nullptr) {
    return plane->channels;
  }
  int count = 4;
  while (count > 1 && mix.sources[count - 1] == ChannelSource{.constant = count == 4 ? 1.0F : 0}) {
    --count;
  }
  return count;
}

std::string Atlas::file_name(const SheetImage& of, size_t page, std::string_view extension) const {
  return fmt::format("{}{}{}{}", image.stem().string(), of.suffix(),
                     page == 0 ? "" : fmt::format("-{}", page), extension);
}

std::string Atlas::page_record(const SheetImage& of, size_t page) const {
  std::string record = of.record_start();
  for (const RangeFact& fact : range_facts(ranges)) {
    record += fact.plane == of.plane ? fmt::format(" {}={}", fact.word, fact.value) : "";
  }
  return record + alpha_use_words(of.alpha_use(alpha())) +
         (page > 0 ? fmt::format(" page={}", page) : "");
}

std::string Atlas::image_name(const SheetImage& of, size_t page) const {
  return file_name(of, page, image.extension().string());
}

}  // namespace pfx
