// The one device: its properties, its limits, and waiting for it.
#include <algorithm>

#include "runtime/api/call.h"
#include "runtime/base/card.h"
#include "runtime/base/settings.h"

using namespace sim;

namespace {

template <size_t Count>
void set(int (&sides)[Count], const std::array<int, Count>& values) {
  std::copy(values.begin(), values.end(), sides);
}

// The simulator has no textures, but programs that describe the device print these.
void add_texture_limits(cudaDeviceProp& device) {
  device.textureAlignment = device.surfaceAlignment = 512;
  device.texturePitchAlignment = 32;
  device.maxTexture1D = 131072;
  device.maxTexture1DLinear = 268435456;
  device.maxTexture1DMipmap = device.maxTextureCubemap = device.maxSurface1D = device.maxSurfaceCubemap =
      32768;
  for (auto* sides : {&device.maxTexture2D, &device.maxSurface2D}) set(*sides, {131072, 65536});
  for (auto* sides : {&device.maxTexture2DMipmap, &device.maxTexture2DGather}) set(*sides, {32768, 32768});
  for (auto* sides : {&device.maxTexture3D, &device.maxSurface3D}) set(*sides, {16384, 16384, 16384});
  for (auto* sides : {&device.maxTexture1DLayered, &device.maxSurface1DLayered}) set(*sides, {32768, 2048});
  for (auto* sides : {&device.maxTexture2DLayered, &device.maxSurface2DLayered})
    set(*sides, {32768, 32768, 2048});
  for (auto* sides : {&device.maxTextureCubemapLayered, &device.maxSurfaceCubemapLayered})
    set(*sides, {32768, 2046});
  set(device.maxTexture2DLinear, {131072, 65000, 2097120});
  set(device.maxTexture3DAlt, {8192, 8192, 32768});
}

// The card's, but for the name, the size of the memory, and the features that the simulator lacks.
cudaDeviceProp properties_of(int number) {
  require_device(number);
  cudaDeviceProp device{};
  std::snprintf(device.name, sizeof device.name, "CPU simulator (not a GPU)%s",
                card().is_default ? "" : text(" of ", card().title()).c_str());
  device.major = card().architecture() / 10;
  device.minor = card().architecture() % 10;
  device.multiProcessorCount = card().multiprocessors;
  device.clockRate = card().clock_khz;
  device.memoryClockRate = card().memory_clock_khz;
  device.memoryBusWidth = card().memory_bus_bits;
  device.l2CacheSize = card().l2_bytes;
  device.singleToDoublePrecisionPerfRatio = static_cast<int>(card().float_lanes / card().double_lanes);

  device.totalGlobalMem = settings().memory_bytes;
  device.totalConstMem = 65536;
  device.sharedMemPerBlock = default_shared_bytes;
  device.sharedMemPerBlockOptin = card().most_shared_bytes();
  device.sharedMemPerMultiprocessor = card().shared_per_multiprocessor;
  device.reservedSharedMemPerBlock = card().reserved_shared_per_block;
  device.regsPerBlock = device.regsPerMultiprocessor = 65536;
  device.memPitch = 0x7fffffff;

  device.warpSize = warp_lanes;
  device.maxThreadsPerBlock = most_threads_per_block;
  set(device.maxThreadsDim, {most_threads_per_block, most_threads_per_block, 64});
  set(device.maxGridSize, {0x7fffffff, 65535, 65535});
  device.maxThreadsPerMultiProcessor = card().threads_per_multiprocessor;
  device.maxBlocksPerMultiProcessor = card().blocks_per_multiprocessor;

  device.asyncEngineCount = card().copy_engines;
  device.deviceOverlap = device.concurrentKernels = device.streamPrioritiesSupported = 1;
  device.canMapHostMemory = device.hostRegisterSupported = device.canUseHostPointerForRegisteredMem = 1;
  device.unifiedAddressing = device.managedMemory = device.concurrentManagedAccess =
      device.memoryPoolsSupported = 1;
  device.globalL1CacheSupported = device.localL1CacheSupported = device.computePreemptionSupported = 1;
  device.cooperativeLaunch = 1;
  device.ECCEnabled = card().ecc;
  device.kernelExecTimeoutEnabled = settings().timeout_seconds != 0;
  add_texture_limits(device);
  return device;
}

int attribute_of(const cudaDeviceProp& properties, cudaDeviceAttr attribute) {
#define SIM_ANSWER(name, value, property) \
  case cudaDevAttr##name:                 \
    return static_cast<int>(properties.property);
  switch (attribute) { SIM_ATTRIBUTES(SIM_ANSWER) }
  throw Failure{cudaErrorInvalidValue, text("the simulator does not support attribute ", int{attribute}),
                "the simulator's sim/device_properties.h lists those that it has."};
}

size_t& limit_of(cudaLimit limit) {
  DeviceLimits& limits = device().limits;
  if (limit == cudaLimitStackSize) return limits.stack_bytes;
  if (limit == cudaLimitPrintfFifoSize) return limits.printf_bytes;
  if (limit == cudaLimitMallocHeapSize) return limits.heap_bytes;
  throw Failure{cudaErrorUnsupportedLimit, "the simulator does not support this limit",
                "it has those of the stack, of printf and of the heap. Leave this call out."};
}

cudaError_t refuse_peer(const char* call, int peer, cudaError_t error) {
  return runtime_call(call, [&] {
    require_device(peer);
    throw Failure{error, "a device is not its own peer", ""};
  });
}

}  // namespace

cudaError_t cudaGetDeviceCount(int* count) {
  return device_query(__func__, [&] { result_in(count) = 1; });
}
cudaError_t cudaGetDevice(int* device) {
  return device_query(__func__, [&] { result_in(device) = 0; });
}
cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp*) { return cudaGetDevice(device); }
cudaError_t cudaSetDevice(int device) {
  return device_query(__func__, [&] { require_device(device); });
}
cudaError_t cudaRuntimeGetVersion(int* version) {
  return device_query(__func__, [&] { result_in(version) = CUDART_VERSION; });
}
cudaError_t cudaDriverGetVersion(int* version) { return cudaRuntimeGetVersion(version); }
cudaError_t cudaDeviceSynchronize() {
  return runtime_call(__func__, [] { device().wait_for_all(); });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return device_query(__func__, [&] { result_in(properties) = properties_of(device); });
}
cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return device_query(__func__, [&] { result_in(value) = attribute_of(properties_of(device), attribute); });
}
cudaError_t cudaDeviceGetPCIBusId(char* name, int length, int device) {
  return device_query(__func__, [&] {
    require_device(device);
    require(std::snprintf(&result_in(name), std::max(length, 0), "0000:00:00.0") < length,
            "the name needs 13 bytes");
  });
}
cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int number) {
  return runtime_call(__func__, [&] {
    require_device(number);
    result_in(pool) = reinterpret_cast<cudaMemPool_t>(&device());
  });
}

cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
  return runtime_call(__func__, [&] {
    require_device(device);
    require_device(peer);
    result_in(can) = 0;
  });
}
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned) {
  return refuse_peer(__func__, peer, cudaErrorPeerAccessUnsupported);
}
cudaError_t cudaDeviceDisablePeerAccess(int peer) {
  return refuse_peer(__func__, peer, cudaErrorPeerAccessNotEnabled);
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return runtime_call(__func__, [&] {
    require_flags(flags, cudaDeviceScheduleMask | cudaDeviceMapHost | cudaDeviceLmemResizeToMax);
    require(__builtin_popcount(flags & cudaDeviceScheduleMask) <= 1, "it names more than one way to wait");
    device().flags = flags;
  });
}
cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return runtime_call(__func__, [&] { result_in(flags) = device().flags | cudaDeviceMapHost; });
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return runtime_call(__func__, [&] { result_in(value) = limit_of(limit); });
}
cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return runtime_call(__func__, [&] {
    require(limit != cudaLimitStackSize || value <= most_local_bytes,
            text("a thread's stack may have ", most_local_bytes, " bytes at most"));
    require(limit != cudaLimitMallocHeapSize || !device().heap.was_used(),
            "a kernel has already used the heap", "set its size before the first launch.");
    require(limit != cudaLimitPrintfFifoSize || !device().limits.printf_was_used,
            "a kernel has already used printf", "set its size before the first launch.");
    limit_of(limit) = limit == cudaLimitStackSize ? (value + 15) / 16 * 16 : value;
  });
}
