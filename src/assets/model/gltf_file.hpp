// A parsed glTF file behind checked accessors: tinygltf itself checks few indices and no ranges.
#pragma once

#include <tiny_gltf.h>

#include <cstdint>
#include <map>
#include <span>
#include <string_view>

#include "assets/model/gltf.hpp"

namespace pfx {

/// The largest magnitude of any number in a model. It keeps their products far from overflow.
constexpr double kMaxModelNumber = 1e12;

/// An accessor's content, with normalised integers scaled and sparse values put in.
struct AccessorData {
  size_t count = 0;  ///< at least 1
  size_t width = 0;  ///< numbers an element
  std::vector<double> numbers;

  /// The first four numbers of an element. Those that it lacks come from `rest`.
  [[nodiscard]] glm::dvec4 vector(size_t element, glm::dvec4 rest = glm::dvec4(0)) const;
};

class GltfFile {
 public:
  GltfFile(const std::filesystem::path& path, const ModelFileReader& read);

  [[nodiscard]] const tinygltf::Model& document() const { return document_; }

  [[noreturn]] void fail(const std::string& message) const;

  /// `kind` is what the list holds, and `user` is what gave the index: "node 3".
  template <class T>
  const T& item(const std::vector<T>& list, int index, std::string_view kind,
                std::string_view user) const {
    check_index(list.size(), index, kind, user);
    return list[index];
  }
  void check_index(size_t size, int index, std::string_view kind, std::string_view user) const;
  void check_numbers(const std::vector<double>& numbers, std::string_view user) const;

  /// Its elements must have from `min_width` to `max_width` numbers.
  AccessorData accessor(int index, size_t min_width, size_t max_width, std::string_view user);

  /// Decoded once, and only if it is asked for.
  std::shared_ptr<const Image16> image(int index, std::string_view user);

  /// Notes something in the file that will not be drawn: "normal maps".
  void ignore(const std::string& what) { ignored_.insert(what); }
  [[nodiscard]] const std::set<std::string>& ignored() const { return ignored_; }

  /// Counts towards a limit on the model's size. A small file can name one accessor, mesh or image
  /// any number of times, so call this before every allocation whose size the file chooses.
  void spend(size_t count, size_t bytes_each);

 private:
  /// Where an accessor's elements, or its sparse indices or values, are stored.
  struct Layout {
    int view;
    size_t offset;
    int component_type;
    size_t count;
    size_t width;
  };

  void parse(std::string bytes, const ModelFileReader& read);
  void check_support();
  [[nodiscard]] std::string_view view_bytes(int index, std::string_view user) const;
  [[nodiscard]] std::vector<double> read_numbers(const Layout& layout, bool normalized,
                                                 const std::string& user) const;
  void apply_sparse(const tinygltf::Accessor& source, const std::string& name,
                    AccessorData& data) const;

  std::filesystem::path path_;
  tinygltf::Model document_;
  std::map<int, std::shared_ptr<const Image16>> images_;
  std::set<std::string> ignored_;
  size_t spent_ = 0;
};

size_t count_morph_targets(const GltfFile& file, const tinygltf::Node& node,
                           const std::string& user);

/// One of the file's animations. `places` gives the model's index for each of the file's nodes.
Clip read_gltf_clip(GltfFile& file, size_t index, std::span<const int> places);

/// A primitive as triangles with its material's base colour; none for points and lines.
/// The joint numbers in it are not yet checked against a skin. `name` is for messages: "mesh 2".
ModelPart read_gltf_part(GltfFile& file, const tinygltf::Primitive& primitive,
                         const std::string& name);

/// Valid glTF that tinygltf misreads, said in another way. Throws an input Error for JSON that is
/// damaged or nested too deeply.
std::string restate_gltf(std::string_view json);

/// Where restate_gltf() puts a primitive's `indices`.
constexpr const char* kIndicesAttribute = "pfxrender indices";

}  // namespace pfx
