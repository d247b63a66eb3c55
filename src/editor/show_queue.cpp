#include "editor/show_queue.hpp"

#include <thread>

namespace pfx {
namespace {

constexpr std::chrono::milliseconds kGlance(50);

}  // namespace

void ShowQueue::add(ShowRequest request, const std::string& page, std::shared_ptr<Feed> feed) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(waiting_, [&](const std::shared_ptr<Wish>& wish) {
    if (wish->page == page) {
      wish->feed->end();
    }
    return wish->page == page;
  });
  const bool is_urgent = !request.is_thumbnail;
  if (running_ && (running_->page == page || is_urgent)) {
    running_->is_superseded |= running_->page == page;
    stops_ = 1;
  }
  waiting_.insert(is_urgent ? waiting_.begin() : waiting_.end(),
                  std::make_shared<Wish>(Wish{std::move(request), page, std::move(feed)}));
  added_.notify_all();
}

std::shared_ptr<ShowQueue::Wish> ShowQueue::next() {
  std::unique_lock lock(mutex_);
  if (added_.wait_for(lock, kGlance, [&] { return !waiting_.empty(); })) {
    running_ = waiting_.front();
    waiting_.pop_front();
    stops_ = 0;
  }
  return running_;
}

void ShowQueue::run(Painter& painter, Cancellation cancellation) {
  const std::jthread relay([&](const std::stop_token& stop) {
    for (; !stop.stop_requested(); std::this_thread::sleep_for(kGlance)) {
      stops_ |= cancellation.flag != nullptr ? cancellation.flag->load() : 0;
    }
  });
  for (;;) {
    cancellation.check();
    const std::shared_ptr<Wish> wish = next();
    if (!wish) {
      continue;
    }
    bool is_done = false;
    try {
      painter.show(wish->request, *wish->feed, {&stops_});
      is_done = true;
    } catch (const Cancelled&) {
      cancellation.check();
    }
    const std::scoped_lock lock(mutex_);
    running_ = nullptr;
    if (is_done || wish->is_superseded) {
      wish->feed->end();
    } else {
      waiting_.push_back(wish);
    }
  }
}

}  // namespace pfx
