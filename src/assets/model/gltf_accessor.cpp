// The part of GltfFile that turns typed, strided and sparse bytes into numbers.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>

#include "assets/model/gltf_file.hpp"

namespace pfx {
namespace {

template <class T>
double read_component(const char* bytes, bool normalized) {
  T stored{};
  std::memcpy(&stored, bytes, sizeof stored);
  const auto value = static_cast<double>(stored);
  if (std::is_integral_v<T> && normalized) {
    return std::max(value / std::numeric_limits<T>::max(), -1.0);
  }
  return value;
}

struct ComponentFormat {
  int type;
  size_t size;
  double (*read)(const char*, bool);
};

constexpr auto kComponentFormats = std::to_array<ComponentFormat>({
    {TINYGLTF_COMPONENT_TYPE_BYTE, 1, read_component<int8_t>},
    {TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE, 1, read_component<uint8_t>},
    {TINYGLTF_COMPONENT_TYPE_SHORT, 2, read_component<int16_t>},
    {TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, 2, read_component<uint16_t>},
    {TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, 4, read_component<uint32_t>},
    {TINYGLTF_COMPONENT_TYPE_FLOAT, 4, read_component<float>},
});

}  // namespace

glm::dvec4 AccessorData::vector(size_t element, glm::dvec4 rest) const {
  for (size_t i = 0; i < std::min<size_t>(width, 4); ++i) {
    rest[static_cast<int>(i)] = numbers[element * width + i];
  }
  return rest;
}

std::vector<double> GltfFile::read_numbers(const Layout& layout, bool normalized,
                                           const std::string& user) const {
  const auto* format =
      std::ranges::find(kComponentFormats, layout.component_type, &ComponentFormat::type);
  if (format == kComponentFormats.end()) {
    fail(fmt::format("{} has the unknown component type {}", user, layout.component_type));
  }
  const std::string_view bytes = view_bytes(layout.view, user);
  const size_t element_size = format->size * layout.width;
  const size_t given_stride = document_.bufferViews[layout.view].byteStride;
  const size_t stride = given_stride == 0 ? element_size : given_stride;
  if (stride < element_size) {
    fail(fmt::format("{} has elements longer than its buffer view's stride", user));
  }
  // In this order nothing can wrap round, whatever the file says.
  if (layout.offset > bytes.size() || element_size > bytes.size() - layout.offset ||
      layout.count - 1 > (bytes.size() - layout.offset - element_size) / stride) {
    fail(fmt::format("{} reaches past the end of its buffer view", user));
  }
  std::vector<double> numbers(layout.count * layout.width);
  for (size_t element = 0; element < layout.count; ++element) {
    const char* start = bytes.data() + layout.offset + element * stride;
    for (size_t i = 0; i < layout.width; ++i) {
      numbers[element * layout.width + i] = format->read(start + i * format->size, normalized);
    }
  }
  return numbers;
}

void GltfFile::apply_sparse(const tinygltf::Accessor& source, const std::string& name,
                            AccessorData& data) const {
  const auto& sparse = source.sparse;
  const auto count = static_cast<size_t>(sparse.count);
  if (sparse.count < 1 || count > data.count) {
    fail(fmt::format("{} has {} sparse values for {} elements", name, sparse.count, data.count));
  }
  const std::vector<double> places =
      read_numbers({sparse.indices.bufferView, static_cast<size_t>(sparse.indices.byteOffset),
                    sparse.indices.componentType, count, 1},
                   false, name);
  const std::vector<double> values =
      read_numbers({sparse.values.bufferView, static_cast<size_t>(sparse.values.byteOffset),
                    source.componentType, count, data.width},
                   source.normalized, name);
  for (size_t i = 0; i < count; ++i) {
    if (const bool exists = places[i] >= 0 && places[i] < static_cast<double>(data.count);
        !exists) {
      fail(fmt::format("{} has a sparse value for element {}, which does not exist", name,
                       places[i]));
    }
    std::copy_n(&values[i * data.width], data.width,
                &data.numbers[static_cast<size_t>(places[i]) * data.width]);
  }
}

AccessorData GltfFile::accessor(int index, size_t min_width, size_t max_width,
                                std::string_view user) {
  const tinygltf::Accessor& source = item(document_.accessors, index, "accessor", user);
  const std::string name = fmt::format("accessor {}", index);
  AccessorData data;
  data.count = source.count;
  data.width = static_cast<size_t>(tinygltf::GetNumComponentsInType(source.type));
  if (data.width < min_width || data.width > max_width) {
    fail(fmt::format("{} has the wrong type for {}", name, user));
  }
  if (data.count == 0) {
    fail(fmt::format("{} is empty", name));
  }
  spend(data.count, data.width * sizeof(double));
  if (source.bufferView == -1) {
    data.numbers.resize(data.count * data.width);
  } else {
    data.numbers = read_numbers(
        {source.bufferView, source.byteOffset, source.componentType, data.count, data.width},
        source.normalized, name);
  }
  if (source.sparse.isSparse) {
    apply_sparse(source, name, data);
  }
  check_numbers(data.numbers, name);
  return data;
}

}  // namespace pfx
