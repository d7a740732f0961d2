// What a launch may ask for. These limits are the same on every card.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sim {

constexpr unsigned warp_lanes = 32;
constexpr unsigned most_threads_per_block = 1024;
constexpr size_t default_shared_bytes = size_t{48} * 1024;
constexpr size_t most_local_bytes = size_t{512} * 1024;
constexpr size_t most_alloca_bytes = size_t{16} * 1024;  // In one call of a function. The simulator's own.

// What cudaDeviceSetLimit changes, with the values that an H200 starts with.
struct DeviceLimits {
  size_t stack_bytes = 1024, printf_bytes = 8650752, heap_bytes = size_t{8} << 20;
  bool printf_was_used = false;
};

using Nanoseconds = int64_t;

}  // namespace sim
