// The part of the standard library that kernels have. It comes before the library's own headers, whose
// `using` declarations then bring it into std.
#pragma once

#include <stddef.h>

#include <new>
#include <type_traits>

#pragma clang force_cuda_host_device begin
#include <initializer_list>
#pragma clang force_cuda_host_device end

#include "notices.h"
#include "sides.h"

// The interpreter answers these.
extern "C" {
__device__ int printf(const char* format, ...);
__device__ void* malloc(size_t bytes) noexcept;
__device__ void __sim_free(void* pointer) noexcept __asm__("free");
__device__ void __assertfail(const char* condition, const char* file, unsigned line, const char* function,
                             size_t letter_bytes);
}

// The attribute takes away this form's address, so that `&free` means the host's for clang 14 too.
SIM_DEVICE void free(void* const pointer __attribute__((pass_object_size(0)))) noexcept {
  __sim_free(pointer);
}
SIM_DEVICE void __assert_fail(const char* condition, const char* file, unsigned line, const char* function) {
  __assertfail(condition, file, line, function, 1);
}
SIM_DEVICE void* memcpy(void* to, const void* from, size_t bytes) {
  return __builtin_memcpy(to, from, bytes);
}
SIM_DEVICE void* memmove(void* to, const void* from, size_t bytes) {
  return __builtin_memmove(to, from, bytes);
}
SIM_DEVICE void* memset(void* to, int value, size_t bytes) { return __builtin_memset(to, value, bytes); }

SIM_DEVICE long long clock64() {
  long long cycles;
  __asm__ volatile("mov.u64 %0, %%clock64;" : "=l"(cycles) : : "memory");
  return cycles;
}
SIM_DEVICE long clock() { return clock64(); }

// The interpreter's malloc gives whole pages, which suit any alignment.
// clang-format off
#define SIM_NEW_AND_DELETE(form) \
  __device__ inline void* operator new form(size_t bytes) { return malloc(bytes); } \
  __device__ inline void* operator new form(size_t bytes, std::align_val_t) { return malloc(bytes); } \
  __device__ inline void* operator new form(size_t bytes, const std::nothrow_t&) noexcept { return malloc(bytes); } \
  __device__ inline void* operator new form(size_t, void* place) noexcept { return place; } \
  __device__ inline void operator delete form(void* pointer) noexcept { free(pointer); } \
  __device__ inline void operator delete form(void* pointer, size_t) noexcept { free(pointer); } \
  __device__ inline void operator delete form(void* pointer, std::align_val_t) noexcept { free(pointer); } \
  __device__ inline void operator delete form(void* pointer, size_t, std::align_val_t) noexcept { free(pointer); } \
  __device__ inline void operator delete form(void*, void*) noexcept {}
// clang-format on
SIM_NEW_AND_DELETE()
SIM_NEW_AND_DELETE([])
#undef SIM_NEW_AND_DELETE

#include "device_math.h"

// nvcc brings these into every .cu file, and programs rely on it.
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <utility>

#ifndef SIM_CONSTEXPR_ON_DEVICE
namespace std {
template <class T>
SIM_DEVICE constexpr remove_reference_t<T>&& move(T&& value) noexcept {
  return static_cast<remove_reference_t<T>&&>(value);
}
template <class T>
SIM_DEVICE constexpr T&& forward(remove_reference_t<T>& value) noexcept {
  return static_cast<T&&>(value);
}
template <class T>
SIM_DEVICE constexpr T&& forward(remove_reference_t<T>&& value) noexcept {
  return static_cast<T&&>(value);
}
}  // namespace std
#endif
