#pragma once

#include <deque>

#include "editor/painter.hpp"

namespace pfx {

/// What the pages want drawn. A page's new wish cancels its last one, and thumbnails give way.
class ShowQueue {
 public:
  void add(ShowRequest request, const std::string& page, std::shared_ptr<Feed> feed);

  /// Draws on this thread until it is cancelled, and then throws Cancelled.
  [[noreturn]] void run(Painter& painter, Cancellation cancellation);

 private:
  struct Wish {
    ShowRequest request;
    std::string page;
    std::shared_ptr<Feed> feed;
    bool is_superseded = false;
  };

  std::shared_ptr<Wish> next();

  std::mutex mutex_;
  std::condition_variable added_;
  std::deque<std::shared_ptr<Wish>> waiting_;
  std::shared_ptr<Wish> running_;
  std::atomic<int> stops_ = 0;  ///< the one that is running
};

}  // namespace pfx
