#include "cases.h"

static float host[64 * 128];

__global__ void one_too_far(float* data, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n) data[i] = 1;  // off_by_one: error: element 1024 of the 1024 floats
}
CASE(off_by_one) { one_too_far<<<64, 256>>>(zeros<float>(1024), fixed ? 1023 : 1024); }

__global__ void left_neighbour(const float* in, float* out) {
  out[threadIdx.x] = in[int(threadIdx.x) - 1];  // before_start: error: element -1
}
CASE(before_start) { left_neighbour<<<1, 8>>>(zeros<float>(9) + fixed, zeros<float>(8)); }

__global__ void unsigned_neighbour(const float* in, float* out) {
  out[threadIdx.x] = in[threadIdx.x - 1];  // unsigned_wrap: error: before the start
}
CASE(unsigned_wrap) {
  if (!fixed) unsigned_neighbour<<<1, 8>>>(zeros<float>(9), zeros<float>(8));
}

__global__ void two_tiles(float* out, int step) {
  __shared__ float first[32], second[32];
  second[threadIdx.x] = 0;
  first[threadIdx.x + step] = 1;  // shared_by_one: error: element 32 of the 32 floats of `first`
}
CASE(shared_by_one) { two_tiles<<<4, 32>>>(nullptr, !fixed); }

__global__ void dynamic_tile() {
  extern __shared__ double tile[];
  tile[threadIdx.x] = 1;  // dynamic_in_elements: error: in bytes
}
CASE(dynamic_in_elements) { dynamic_tile<<<2, 64, fixed ? 64 * sizeof(double) : 64>>>(); }

__device__ float table[64];
__device__ float next_table[64];
__global__ void fill_table(int n) { table[n] = 1; }  // variable_by_one: error: of `table`
CASE(variable_by_one) { fill_table<<<1, 1>>>(64 - fixed); }

struct Particle {
  float x, y, z;
};
__device__ Particle make_particle() { return {1, 2, 3}; }
__global__ void spawn(Particle* all) { all[threadIdx.x] = make_particle(); }  // struct_result: error: past the end
CASE(struct_result) { spawn<<<1, 11 - fixed>>>(zeros<Particle>(10)); }

__device__ float length(float4 v) { return v.x + v.w; }
__global__ void lengths(const float4* in, float* out) { out[threadIdx.x] = length(in[threadIdx.x]); }  // struct_argument: error: past the end
CASE(struct_argument) { lengths<<<1, 11 - fixed>>>(zeros<float4>(10), zeros<float>(11)); }

__global__ void clear(char* bytes, int n) { memset(bytes, 0, n); }  // kernel_memset: error: past the end
CASE(kernel_memset) { clear<<<1, 1>>>(zeros<char>(10), 11 - fixed); }

__global__ void fill(float* data, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) data[i] = 1;  // malloc_in_elements: error: multiply by sizeof
}
CASE(malloc_in_elements) {
  float* data;
  cudaMalloc((void**)&data, fixed ? 4000 : 1000);
  fill<<<4, 256>>>(data, 1000);
}

__global__ void twice(float* data) { data[threadIdx.x] *= 2; }  // copy_in_elements: error: multiply by sizeof
CASE(copy_in_elements) {
  float* data = unwritten<float>(100);
  cudaMemcpy(data, host, fixed ? 400 : 100, cudaMemcpyHostToDevice);
  twice<<<1, 100>>>(data);
  cudaMemcpy(host, data, 400, cudaMemcpyDeviceToHost);
}

CASE(copy_out_elements) {
  float* data = zeros<float>(100);
  for (int quarter = 0; quarter < (fixed ? 4 : 1); ++quarter) {
    cudaMemcpy(host, data + 25 * quarter, 100, cudaMemcpyDeviceToHost);  // copy_out_elements: warning: multiply the count by sizeof
  }
  cudaFree(data);
}

CASE(copy_too_long) {
  cudaMemcpy(zeros<float>(100), host, fixed ? 400 : 404, cudaMemcpyHostToDevice);  // copy_too_long: warning: 404 bytes
}

struct Pitched {
  Pitched() { cudaMallocPitch(&cells, &pitch, 50 * sizeof(float), 20); }
  float* cells;
  size_t pitch;
};

__global__ void number(float* cells, size_t stride) {
  cells[blockIdx.x * stride + threadIdx.x] = 1;  // width_for_pitch: warning: a pitch apart
}
CASE(width_for_pitch) {
  const Pitched grid;
  number<<<20, 50>>>(grid.cells, fixed ? grid.pitch / sizeof(float) : 50);
  cudaMemcpy2D(host, 200, grid.cells, grid.pitch, 200, 20, cudaMemcpyDeviceToHost);
}

CASE(copy_with_width_for_pitch) {
  const Pitched grid;
  cudaMemcpy2D(grid.cells, fixed ? grid.pitch : 200, host, 200, 200, 20, cudaMemcpyHostToDevice);  // copy_with_width_for_pitch: error: wrong pitch
}

CASE(host_given_device_pitch) {
  const Pitched grid;
  cudaMemcpy2D(grid.cells, grid.pitch, host, fixed ? 200 : grid.pitch, 200, 20, cudaMemcpyHostToDevice);  // host_given_device_pitch: warning: host array
}

CASE(pitch_width_in_elements) {
  Pitched grid;
  cudaMallocPitch(&grid.cells, &grid.pitch, fixed ? 200 : 50, 20);
  cudaMemcpy2D(grid.cells, grid.pitch, host, 200, 200, 20, cudaMemcpyHostToDevice);  // pitch_width_in_elements: warning: width counts bytes
  number<<<20, 50>>>(grid.cells, grid.pitch / sizeof(float));
}

__global__ void scale_rows(float* cells, size_t stride) {
  cells[blockIdx.x * stride + threadIdx.x] *= 2;  // copy_width_in_elements: error: multiply by sizeof
}
CASE(copy_width_in_elements) {
  const Pitched grid;
  cudaMemcpy2D(grid.cells, grid.pitch, host, 200, fixed ? 200 : 50, 20, cudaMemcpyHostToDevice);
  scale_rows<<<20, 50>>>(grid.cells, grid.pitch / sizeof(float));
}

CASE(flat_copy_out) {
  const Pitched grid;
  cudaMemset2D(grid.cells, grid.pitch, 0, 200, 20);
  cudaMemcpy(host, grid.cells, fixed ? grid.pitch * 20 : 200 * 20, cudaMemcpyDeviceToHost);  // flat_copy_out: error: cudaMemcpy2D
}

__global__ void row_tail(const float* row, float* out, int at) {
  const float4 four = *reinterpret_cast<const float4*>(row + at);  // wide_into_padding: error: padding
  *out = four.x;
}
CASE(wide_into_padding) {
  const Pitched grid;
  cudaMemset2D(grid.cells, grid.pitch, 0, 200, 20);
  row_tail<<<1, 1>>>(grid.cells, zeros<float>(1), fixed ? 44 : 48);
}

__global__ void wide(const float* in, float4* out) { *out = *reinterpret_cast<const float4*>(in); }  // misaligned: error: multiple of 16
CASE(misaligned) { wide<<<1, 1>>>(zeros<float>(16) + (fixed ? 4 : 2), zeros<float4>(1)); }

__global__ void wide_shared(int at) {
  __shared__ __align__(16) float tile[16];
  *reinterpret_cast<float2*>(&tile[at]) = make_float2(1, 2);  // misaligned_shared: error: multiple of 8
}
CASE(misaligned_shared) { wide_shared<<<1, 1>>>(fixed ? 2 : 1); }

__global__ void big_tile(int* out) {
  __shared__ float tile[100][100];
  tile[threadIdx.x][*out] = 1, *out = tile[0][0];
}
CASE(too_much_shared) { big_tile<<<1, 1, fixed ? 0 : 16000>>>(zeros<int>(1)); }  // too_much_shared: warning: shared memory

__device__ int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }  // endless_recursion: error: local memory
__global__ void recurse(int* out, int n) { *out = depth(n); }
CASE(endless_recursion) { recurse<<<1, 1>>>(zeros<int>(1), fixed ? 10 : -1); }

__global__ void scratch(int* out, int n) {
  int* own = (int*)alloca(n * sizeof(int));  // huge_alloca: error: KiB from alloca
  for (int i = 0; i < n; ++i) own[i] = i;
  *out = own[*out];
}
CASE(huge_alloca) { scratch<<<1, 1>>>(zeros<int>(1), fixed ? 100 : 1 << 20); }
