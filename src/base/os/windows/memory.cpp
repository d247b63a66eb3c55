// Windows' heap gives a large block back as soon as it is freed, so each frame's images would be
// faulted in again page by page. mimalloc keeps them, and this file makes it serve `new`.
#include <mimalloc-new-delete.h>

#include "base/os/system.hpp"
#include "base/os/windows/api.hpp"

namespace pfx::os {

void return_freed_memory() {
  mi_collect(true);
  HeapCompact(GetProcessHeap(), 0);
}

bool has_memory_for(size_t bytes) {
  void* room = VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
  return room != nullptr && VirtualFree(room, 0, MEM_RELEASE) != FALSE;
}

}  // namespace pfx::os
