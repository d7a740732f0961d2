#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <vector>

#include "cases.h"

struct Matrix {
  int width;
  float* cells;
};
__global__ void in_struct(Matrix m) { m.cells[threadIdx.x] = 1; }  // struct_member: error: inside a struct
CASE(struct_member) {
  std::vector<float> host(32);
  in_struct<<<1, 32>>>({32, fixed ? zeros<float>(32) : host.data()});
}

__global__ void in_rows(float** rows) { rows[blockIdx.x][threadIdx.x] = 1; }  // row_table: error: table of pointers
CASE(row_table) {
  float* rows[2];
  for (float*& row : rows) row = fixed ? zeros<float>(8) : new float[8];
  float** table = unwritten<float*>(2);
  cudaMemcpy(table, rows, sizeof rows, cudaMemcpyHostToDevice);
  in_rows<<<2, 8>>>(table);
}

__global__ void on_stack(int* value) { *value += 5; }  // stack_address: error: `value`
CASE(stack_address) {
  int value = 10;
  on_stack<<<1, 1>>>(fixed ? zeros<int>(1) : &value);
}

__global__ void by_reference(int& value) { value = 5; }  // reference: error: writes host memory
CASE(reference) {
  int value = 10;
  by_reference<<<1, 1>>>(fixed ? *zeros<int>(1) : value);
}

const int primes[4] = {2, 3, 5, 7};
__global__ void from_table(const int* in, int* out) { *out = in[2]; }  // const_table: error: reads host memory
CASE(const_table) { from_table<<<1, 1>>>(fixed ? zeros<int>(4) : primes, zeros<int>(1)); }

__global__ void through_null(float* in, float* out) { out[threadIdx.x] = in[threadIdx.x]; }  // null: error: `out`, which is null
CASE(null) { through_null<<<1, 64>>>(zeros<float>(64), fixed ? zeros<float>(64) : nullptr); }

CASE(host_write) {
  float* data = fixed ? new float[4] : zeros<float>(4);
  data[2] = 1;  // host_write: error: host code writes device memory
}

CASE(host_memcpy) {
  float host[4] = {};
  std::memcpy(fixed ? new float[4] : zeros<float>(4), host, sizeof host);  // host_memcpy: error: writes device memory
}

CASE(host_algorithm) {
  const int* data = fixed ? new int[4]() : zeros<int>(4);
  std::printf("%d\n", std::accumulate(data, data + 4, 0));  // host_algorithm: error: reads device memory
}

CASE(host_struct) {
  Matrix* matrix = fixed ? new Matrix : zeros<Matrix>(1);
  cudaMalloc(&matrix->cells, 64);  // host_struct: error: writes device memory
}

CASE(host_free) {
  free(fixed ? malloc(4) : zeros<int>(1));  // host_free: error: cudaFree
}

__device__ int counter;
__device__ int samples[8];
CASE(host_variable) {
  const int one = 1;
  if (fixed) cudaMemcpyToSymbol(counter, &one, sizeof one);
  else counter = 1;  // host_variable: error: cudaMemcpyToSymbol
}

CASE(variable_as_argument) {
  int* address = samples;
  if (fixed) cudaGetSymbolAddress((void**)&address, samples);
  on_stack<<<1, 1>>>(address);  // variable_as_argument: error: `samples`
}

CASE(swapped_arguments) {
  int host[4] = {}, *device = zeros<int>(4);
  cudaMemcpy(fixed ? device : host, fixed ? host : device, 16, cudaMemcpyHostToDevice);  // swapped_arguments: warning: direction
}

CASE(pinned_direction) {
  int* pinned;
  cudaMallocHost(&pinned, 16);
  cudaMemcpy(pinned, zeros<int>(4), 16, fixed ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice);  // pinned_direction: warning: direction
}

CASE(address_of_pointer) {
  int host[2] = {}, *device = unwritten<int>(2);
  cudaMemcpy(fixed ? (void*)device : &device, host, 8, cudaMemcpyHostToDevice);  // address_of_pointer: warning: not its address
}

__global__ void count_alone(int* out, bool in_memory) {
  int count = 0;
  atomicAdd(in_memory ? out : &count, 1);  // atomic_on_local: error: an atomic on a variable of the thread's own
  out[1] = count;
}
CASE(atomic_on_local) { count_alone<<<1, 1>>>(zeros<int>(2), fixed); }

__global__ void lend(int** kept, int* lasting) { __shared__ int value; value = 1; *kept = lasting ? lasting : &value; }
__global__ void borrow(int** kept, int* out) { *out = **kept; }  // shared_outlives_kernel: error: shared memory that its block does not have
CASE(shared_outlives_kernel) {
  int** kept = zeros<int*>(1);
  lend<<<1, 1>>>(kept, fixed ? zeros<int>(1) : nullptr);
  borrow<<<1, 1>>>(kept, zeros<int>(1));
}

struct Four { int v[4]; };
__global__ void pick(Four four, int* out, int i) { const int* v = four.v; *out = v[i]; }  // beyond_the_arguments: error: outside the kernel's arguments
CASE(beyond_the_arguments) { pick<<<1, 1>>>({}, zeros<int>(1), fixed ? 3 : 400); }

CASE(saved_from_device) { fwrite(fixed ? new int[4]() : zeros<int>(4), 4, 4, tmpfile()); }  // saved_from_device: error: reads device memory
CASE(loaded_into_device) { (void)!fread(fixed ? new int[4] : zeros<int>(4), 4, 4, tmpfile()); }  // loaded_into_device: error: writes device memory
