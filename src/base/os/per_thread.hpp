#pragma once

#include <pthread.h>

namespace pfx::os {

/// This thread's own T, which goes when the thread ends. It stands in for `thread_local`, whose
/// storage MinGW frees before it runs the destructor.
template <class T>
T& per_thread() {
  static const pthread_key_t key = [] {
    pthread_key_t made{};
    pthread_key_create(&made, [](void* value) { delete static_cast<T*>(value); });
    return made;
  }();
  void* value = pthread_getspecific(key);
  if (value == nullptr) {
    value = new T();
    pthread_setspecific(key, value);
  }
  return *static_cast<T*>(value);
}

}  // namespace pfx::os
