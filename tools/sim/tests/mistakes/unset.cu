// Values that nobody set. Each repaired twin still holds such values, but they reach nothing.
#include <cuda_fp16.h>
#include <mma.h>

#include "cases.h"

__global__ void row_sum(const float* in, float* out, int n, bool starts) {
  float sum;  // sum: error: the value reaches a store at
  if (starts) sum = 0;
  for (int i = 0; i < n; ++i) sum += in[i];
  out[threadIdx.x] = sum;
}
CASE(sum) { row_sum<<<1, 32>>>(zeros<float>(8), zeros<float>(64), 8, fixed); }

__global__ void best(const int* in, int* out, int n) {
  int at;  // index: error: reaches an address
  for (int i=0;i<n;i++) if (in[i]==0) at=i;
  out[at] = 1;
}
CASE(index) { best<<<1, 1>>>(zeros<int>(4), zeros<int>(4), fixed ? 4 : 0); }

__global__ void flagged(int* out, int n) {
  bool found;  // branch: error: reaches a branch
  if (threadIdx.x < n) found = true;
  if (found) out[threadIdx.x] = 1;
}
CASE(branch) { flagged<<<1, 8>>>(zeros<int>(8), fixed ? 8 : 7); }

__global__ void show(int n) {
  double x;  // printed: error: reaches printf
  if (n > 0) x = n;
  printf("%d %f\n", n, x);
}
CASE(printed) { show<<<1, 1>>>(fixed); cudaDeviceSynchronize(); }

__global__ void bins(const int* in, int* out, int cleared) {
  int count[16];  // local_array: error: uses a local variable that has no value
  for (int i = 0; i < cleared; ++i) count[i] = 0;
  for (int i = 0; i < 4; ++i) ++count[in[i] + threadIdx.x];
  out[threadIdx.x] = count[threadIdx.x];
}
CASE(local_array) { bins<<<1, 8>>>(zeros<int>(4), zeros<int>(8), fixed ? 8 : 7); }

__global__ void corner(float4* out, bool whole) {
  float4 v;  // member: error: declares it here without one
  v.x = v.y = v.z = 1;
  if (whole) v.w = 0;
  out[threadIdx.x] = v;
}
CASE(member) { corner<<<1, 4>>>(zeros<float4>(4), fixed); }

// Padding, and a member of a union, need no value.
struct Tagged { char tag; double value; };
__global__ void tag(Tagged* out, int* words, bool sets) {
  Tagged t; t.tag = 'a'; t.value = 2; out[threadIdx.x] = t;
  union { int word; char bytes[4]; } u;
  for (int i = 0; i < 4; ++i) u.bytes[i] = i;
  int more;  // beside_padding: error: has no value
  if (sets) more = 1;
  words[threadIdx.x] = u.word + more;
}
CASE(beside_padding) { tag<<<1, 4>>>(zeros<Tagged>(4), zeros<int>(4), fixed); }

__device__ float halved(float x) { return x / 2; }
__global__ void apply(float* out, bool chooses) {
  float (*steps[2])(float);  // function_pointer: error: has no value
  steps[0] = halved;
  if (chooses) steps[1] = halved;
  *out = steps[threadIdx.x + 1](4);
}
CASE(function_pointer) { apply<<<1, 1>>>(zeros<float>(1), fixed); }

__global__ void tile(const half* a, float* c, bool fills) {
  using namespace nvcuda::wmma;
  fragment<matrix_a, 16, 16, 16, half, row_major> left;
  fragment<matrix_b, 16, 16, 16, half, row_major> right;
  fragment<accumulator, 16, 16, 16, float> sums;  // fragment: error: fill_fragment
  if (fills) fill_fragment(sums, 0.0f);
  load_matrix_sync(left, a, 16);
  load_matrix_sync(right, a, 16);
  mma_sync(sums, left, right, sums);
  store_matrix_sync(c, sums, 16, mem_row_major);
}
CASE(fragment) { tile<<<1, 32>>>(zeros<half>(256), zeros<float>(256), fixed); }

// The lanes from 4 on load leftovers, which only a scan's later lanes get.
__global__ void scan(int* out, int last) {
  __shared__ int part[32];
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  if (lane == 0) part[warp] = warp + 1;
  __syncthreads();
  if (warp != 0) return;
  int v = part[lane];  // shuffled: error: reads element 4 of the 32 ints of `part`, and the value reaches a store
  for (int d = 1; d < 32; d *= 2) {
    const int below = __shfl_up_sync(~0u, v, d);
    if (lane >= d) v += below;
  }
  if (lane == last) *out = v;
}
CASE(shuffled) { scan<<<1, 128>>>(zeros<int>(1), fixed ? 3 : 4); }

// A tile is loaded whole, past the part that has values, and goes through shared memory.
__global__ void reverse(const float* in, float* out, int n) {
  __shared__ float held[64];
  held[threadIdx.x] = in[threadIdx.x];  // through_shared: error: thread (40,0,0) reads element 40 of the 64 floats
  __syncthreads();
  if (threadIdx.x < n) out[threadIdx.x] = held[n - 1 - threadIdx.x];
}
CASE(through_shared) {
  float* in = unwritten<float>(64);
  cudaMemset(in, 0, 40 * sizeof(float));
  reverse<<<1, 64>>>(in, zeros<float>(64), fixed ? 40 : 41);
}

__device__ __noinline__ float twice(float x) { return 2 * x; }
__global__ void chosen(const float* in, float* out, int n) {
  const float x = twice(in[threadIdx.x]);  // through_a_call: error: nothing has written
  out[threadIdx.x] = threadIdx.x < n && x >= 0 ? x : 1;
}
CASE(through_a_call) {
  float* in = unwritten<float>(8);
  cudaMemset(in, 0, 4 * sizeof(float));
  chosen<<<1, 8>>>(in, zeros<float>(8), fixed ? 4 : 5);
}

// The usual way to fetch the next turn's value early.
__global__ void ahead(const float* in, float* out, int n, int turns) {
  float now = in[0], next, sum = 0;  // fetched_ahead: error: has no value
  for (int i = 0; i < turns; ++i) {
    if (i + 1 < n) next = in[i + 1];
    sum += now;
    now = next;
  }
  out[blockIdx.x] = sum;
}
CASE(fetched_ahead) { ahead<<<40, 1>>>(zeros<float>(1), zeros<float>(40), 1, fixed ? 1 : 2); }

// The load's result takes the place of its own address.
struct Link { Link* next; };
__global__ void chain(Link* links, bool ends) { int i = threadIdx.x; if (i % 8 != 7 || ends) links[i].next = i % 8 == 7 ? 0 : links + i + 1; }
__global__ void walk(Link* links, int* out) {
  Link* p = links + threadIdx.x;
  int n = 0;
  while (p) { p = p->next; n++; }  // open_list: error: nothing has written
  out[threadIdx.x] = n;
}
CASE(open_list) { Link* links = unwritten<Link>(32); chain<<<1, 32>>>(links, fixed); walk<<<1, 32>>>(links, zeros<int>(32)); }
__global__ void skip(long long* at, int* out) {
  long long p = (long long)(at + threadIdx.x % 3 * 5);
  for (int n = 0; n < *out + 1; n++) p = *(long long*)p;  // scattered_links: error: nothing has written
  out[1 + threadIdx.x] = p != 0;
}
CASE(scattered_links) { skip<<<1, 5>>>(fixed ? zeros<long long>(16) : unwritten<long long>(16), zeros<int>(8)); }
