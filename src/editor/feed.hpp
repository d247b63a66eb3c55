#pragma once

#include <condition_variable>
#include <mutex>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/cancellation.hpp"

namespace pfx {

/// Text with stray bytes, such as a file's name, stays valid JSON.
inline std::string json_text(const nlohmann::ordered_json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// What a piece of work has to tell the page, which asks for it again and again.
class Feed {
 public:
  /// `value` is JSON.
  void tell(std::string_view kind, std::string_view value) {
    const std::scoped_lock lock(mutex_);
    news_.append(news_.empty() ? "[\"" : ",[\"").append(kind).append("\",").append(value) += ']';
    changed_.notify_all();
  }

  void end() { tell("end", "null"); }

  /// A JSON list of all that is new, each with its kind. It waits a while for there to be any.
  std::string take() {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, std::chrono::milliseconds(500), [&] { return !news_.empty(); });
    return "[" + std::exchange(news_, {}) + "]";
  }

  void cancel() { is_cancelled_ = 1; }
  [[nodiscard]] Cancellation cancellation() const { return {&is_cancelled_}; }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::string news_;
  std::atomic<int> is_cancelled_ = 0;
};

}  // namespace pfx
