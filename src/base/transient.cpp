#include "base/transient.hpp"

#include <mutex>
#include <set>

namespace pfx {
namespace {

/// One for the process, as it is the process that a signal ends.
struct Transients {
  std::mutex mutex;
  std::set<const Transient*> living;
};

Transients& transients() {
  static auto* const all = new Transients;  // a signal may come while statics are destroyed
  return *all;
}

void remove_quietly(const std::filesystem::path& path) {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

}  // namespace

Transient::Transient(std::filesystem::path path) : path_(std::move(path)) {
  const std::scoped_lock lock(transients().mutex);
  transients().living.insert(this);
}

Transient::~Transient() {
  const std::scoped_lock lock(transients().mutex);
  if (transients().living.erase(this) > 0) {
    remove_quietly(path_);
  }
}

void Transient::keep() {
  const std::scoped_lock lock(transients().mutex);
  transients().living.erase(this);
}

void remove_transients() {
  transients().mutex.lock();
  for (const Transient* transient : transients().living) {
    remove_quietly(transient->path());
  }
}

}  // namespace pfx
