// An optimiser would remove each of these mistakes, or the code that leads to it.
#include "cases.h"

__global__ void unused_load(const float* in, int far) {
  float v = in[blockIdx.x == 377 ? far : 0];  // unused_load: error: element 64 of the 64 floats
  (void)v;
}
CASE(unused_load) { unused_load<<<1000, 32>>>(zeros<float>(64), fixed ? 63 : 64); }

__global__ void times_zero(const int* in, int* out, int at) { out[0] = 0 * in[at]; }  // times_zero: error: element 8 of the 8 ints
CASE(times_zero) { times_zero<<<1, 1>>>(zeros<int>(8), zeros<int>(1), 8 - fixed); }

__global__ void stores_it_back(int* a, int at) { a[at]=a[at]; }  // stores_it_back: error: past the end
CASE(stores_it_back) { stores_it_back<<<1, 1>>>(zeros<int>(8), 8 - fixed); }

__global__ void never_read(int step) {
  __shared__ int tile[32];
  tile[threadIdx.x * step] = 1;  // never_read: error: element 32 of the 32 ints of `tile`
}
CASE(never_read) { never_read<<<1, 32>>>(fixed ? 1 : 2); }

__global__ void never_written(float* out, bool fills) {
  __shared__ float tile[32];
  if (fills) tile[threadIdx.x] = 0;
  out[threadIdx.x] = tile[threadIdx.x];  // never_written: error: `tile`
}
CASE(never_written) { never_written<<<1, 32>>>(zeros<float>(32), fixed); }

__global__ void overwritten(int* out, bool apart) {
  out[apart ? threadIdx.x : 0] = threadIdx.x;  // overwritten: error: has a race
  out[apart ? threadIdx.x : 0] = 7;            // overwritten: or here
}
CASE(overwritten) { overwritten<<<1, 64>>>(zeros<int>(64), fixed); }

template <int last>
__global__ void constant_overrun(int* out) {
  int small[4] = {1, 2, 3, 4}, sum = 0;
  for (int i = 0; i <= last; ++i) sum += small[i];  // constant_overrun: error: outside an array
  *out = sum;
}
CASE(constant_overrun) { (fixed ? constant_overrun<3> : constant_overrun<4>)<<<1, 1>>>(zeros<int>(1)); }

__global__ void unused_quotient(int by) {
  int q = 7 / by;  // unused_quotient: error: divides an integer by zero
  (void)q;
}
CASE(unused_quotient) { unused_quotient<<<1, 1>>>(fixed); }

__global__ void empty_loop(unsigned step) {
  for (unsigned i = 0; i != 7; i += step) {}  // empty_loop: error: does not end in time
}
CASE(empty_loop) { empty_loop<<<1, 1>>>(fixed ? 1 : 2); }

__global__ void short_lived(int at) {
  int* p = (int*)malloc(4 * sizeof(int));
  p[at] = 1;  // short_lived: error: past the end
  free(p);
}
CASE(short_lived) { short_lived<<<1, 1>>>(4 - fixed); }

// An optimiser takes it that no null pointer is followed, and drops the path.
__global__ void first_two(int* out, int spare) {
  int* mine = threadIdx.x < 2 ? out + threadIdx.x : spare ? out + threadIdx.x : nullptr;
  *mine = 1;  // null_on_one_path: error: through a null pointer
}
CASE(null_on_one_path) { first_two<<<1, 4>>>(zeros<int>(4), fixed); }

template <bool Sets> __global__ void never_set(int* out) {
  int* from = 0;
  if (Sets) from = out + 2;
  out[threadIdx.x] = from[threadIdx.x];  // null_in_plain_sight: error: through a null pointer
}
CASE(null_in_plain_sight) { (fixed ? never_set<true> : never_set<false>)<<<1, 2>>>(zeros<int>(4)); }

__global__ void unused_row(float** rows) {
  float* row = rows[threadIdx.x];  // unused_pointer: error: past the end
  (void)row;
}
CASE(unused_pointer) { unused_row<<<1, 2>>>(zeros<float*>(1 + fixed)); }

__global__ void unused_wide(__int128* all) {
  __int128 mine = all[threadIdx.x];  // unused_wide_integer: error: past the end
  (void)mine;
}
CASE(unused_wide_integer) { unused_wide<<<1, 2>>>(zeros<__int128>(1 + fixed)); }

// Only the address of the row behind the last may be taken.
__global__ void first_column(int* out, int rows) {
  int m[2][3] = {};
  for (int r = 0; r <= rows; ++r) m[r][0] = r;  // row_behind_the_last: error: uses index 2
  *out = m[*out][0];
}
CASE(row_behind_the_last) { first_column<<<1, 1>>>(zeros<int>(1), 2 - fixed); }
__global__ void row_start(int* out, int row) {
  int m[2][3] = {};
  int* start = &m[row][0];  // address_of_a_far_row: error: uses index 3
  *out = *start;
}
CASE(address_of_a_far_row) { row_start<<<1, 1>>>(zeros<int>(1), fixed ? 1 : 3); }
