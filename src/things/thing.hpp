// The few questions that every kind of thing in a scene answers, so that the layers above need not
// know the kinds. Each kind is a file here, and a line in thing.cpp. None of it needs GL.
#pragma once

#include <functional>

#include "sim/simulation.hpp"

namespace pfx {

/// Of a sphere in view space.
using VisitSphere = std::function<void(const glm::vec3& centre, float radius)>;
using TestSphere = std::function<bool(const glm::vec3& centre, float radius)>;

/// Sums over what shows of a thing.
struct Tally {
  double area = 0;
  Color light{0};  ///< premultiplied

  void add(double more, const Color& color, double intensity) {
    if (color.a > 0) {
      area += more;
      light += Color(Vec3(color) * intensity, 1) * (color.a * more);
    }
  }
};

/// Of the state that no change of colour touches. Golden records store these.
struct StateHashes {
  uint64_t particles = 0;  ///< their number
  uint64_t motion = 0;
  std::optional<uint64_t> gas;
};

/// A simulation that is run only to see when things end.
struct EndTrial {
  const Simulation& simulation;
  std::vector<double> emitter_ends;  ///< from run_out()
  double blur_seconds;
  double step;  ///< how closely an end must be known
};

class Thing {
 public:
  Thing(std::string its_label, const Origin& its_origin)
      : label(std::move(its_label)), origin(its_origin) {}
  virtual ~Thing() = default;

  const std::string label;  ///< such as "emitter 'smoke'"
  const Origin& origin;     ///< shared by all placements of it

  /// Around each of its parts that is drawn and not wholly clear.
  virtual void bound(const Snapshot& /*snapshot*/, const VisitSphere& /*visit*/) const {}
  [[nodiscard]] virtual Tally tally(const Snapshot& snapshot, const TestSphere& in_view) const = 0;
  virtual void hide(Snapshot& snapshot) const = 0;
  virtual void hash(const Snapshot& /*snapshot*/, StateHashes& /*hashes*/) const {}

  /// Whether one could cut from the one time to the other, and not see it jump.
  [[nodiscard]] virtual bool joins(const Snapshot& one, const Snapshot& other) const;

  /// The particles or cells that a snapshot holds of it.
  [[nodiscard]] virtual size_t cost(const Snapshot& /*snapshot*/) const { return 0; }
  /// Whether its frames are so dear that they are drafted, expected and kept.
  [[nodiscard]] virtual bool is_solved() const { return false; }

  /// When it has gone from sight. Throws an input Error if it never does.
  virtual double end(const EndTrial& /*trial*/, Diagnostics& /*warnings*/) const { return 0; }
  /// Whether a take that stops then cuts it off.
  [[nodiscard]] virtual bool outlasts(const EndTrial& /*trial*/, double /*time*/) const {
    return false;
  }

  [[nodiscard]] virtual bool gives_light() const { return false; }
  /// A bit for each thing that is wrong with it in a frame. The cache keeps that byte.
  [[nodiscard]] virtual char symptom(const Snapshot& /*snapshot*/) const { return 0; }
  [[nodiscard]] virtual Diagnostic explain(char /*symptom*/, int /*frame*/) const { return {}; }
  /// From a simulation that has been run for the take's `seconds`. Returns what to say of it if
  /// nothing at all was in view.
  virtual std::optional<Diagnostic> review(const Simulation& /*simulation*/, double /*seconds*/,
                                           Diagnostics& /*warnings*/) const {
    return std::nullopt;
  }
};

class Things {
 public:
  /// The world must outlive them.
  explicit Things(const World& world);

  [[nodiscard]] auto begin() const { return all_.begin(); }
  [[nodiscard]] auto end() const { return all_.end(); }
  [[nodiscard]] size_t size() const { return all_.size(); }
  [[nodiscard]] const Thing& operator[](size_t index) const { return *all_.at(index); }

  [[nodiscard]] bool any(bool (Thing::*question)() const) const;
  void bound(const Snapshot& snapshot, const VisitSphere& visit) const;
  /// A byte for each thing.
  [[nodiscard]] std::string symptoms(const Snapshot& snapshot) const;

 private:
  std::vector<std::unique_ptr<const Thing>> all_;
};

/// Warns, once for each thing, of all its symptoms and the first frame that has one.
class SymptomWatch {
 public:
  /// Frames may come in any order.
  void look(const Things& things, std::string_view symptoms, int frame);
  void report(Diagnostics& warnings) const;

 private:
  struct Sighting {
    int frame = INT32_MAX;
    char symptoms = 0;
    Diagnostic warning;
  };

  std::map<const Origin*, Sighting> seen_;
};

}  // namespace pfx
