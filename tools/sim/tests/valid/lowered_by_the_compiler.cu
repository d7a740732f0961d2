// Plain C++ that a compiler's back end has to lower in a way of its own. The host's answer is the right one.
#include <alloca.h>
#include "expect.h"
#define BOTH __host__ __device__
typedef unsigned long long U;
typedef unsigned __int128 Wide;

BOTH U stack_machine(U x, U y) {
  U s[8] = {x, y}; int n = 2;
  for (int pc = 0; pc < 16; pc++) {
    switch ((x >> 3 * pc) % 7) {
      case 0: if (n < 8) s[n++] = pc; continue;
      case 1: if (n > 1) n--, s[n - 1] += s[n]; break;
      case 2: s[n - 1] *= 3;
      case 3: s[n - 1] ^= y; break;
      case 4: if (pc > 12) goto out; break;
      case 5: s[0] >>= 1; break;
    }
    s[0]++;
  }
out:
  return s[0] + s[n - 1];
}
BOTH U duff(U h, U y) {
  unsigned n = y % 20 + 1, k = (n + 3) / 4;
  switch (n % 4) { case 0: do { h = h * 3 + 1; case 3: h ^= h >> 3; case 2: h += y; case 1: h *= 5; } while (--k); }
  return h;
}
BOTH U rotations(U x, U y) { return (x << (y & 63) | x >> (-y & 63)) + 3 * (y >> (x & 63) | y << (-x & 63)); }
BOTH U top_fields(U x, U y) { return ((long long)x >> 60 & 255) + 1000 * ((long long)y >> 63 & 0xffff) + (x >> 57 & 0xfff) * (y >> 40 & 7); }
BOTH U sign_kept(U x, U y) { return U((long long)(int(x) / (int(y % 9) + 1)) << 31) + 3 * U(int(y) * int(x % 2) * -2147483648LL); }
template <class T> BOTH int order(T a, T b) { return (a < b) + 2 * (a == b); }
BOTH U low_bytes(U x, U y) {
  const unsigned a = unsigned(x) * unsigned(y) & 0xff83, b = unsigned(x) / unsigned(y % 99 + 1) & 0xff83;
  return order<signed char>(a, b) + 4 * order<unsigned char>(a + unsigned(y >> 9), b * unsigned(x >> 7));
}
BOTH U modular_product(U x, U y) { return Wide(x) * y % (y >> x % 64 | 1) + U(Wide(x) * y / (Wide(y) << x % 40 | 1)); }
BOTH U signed_quotient(U x, U y) {
  const __int128 p = __int128((long long)x) * (long long)y, q = (long long)(x * y) >> y % 60 | 1;
  return U(p / q) + 3 * U(p % q) + 5 * U(p / q >> 64);
}
BOTH U wide_reals(U x, U y) {
  const Wide p = Wide(x) * y >> x % 128 | 1;
  const __int128 q = y & 1 ? -__int128(p / 2) : __int128(p / 2);
  const Wide all = Wide(double(p)) + 3 * Wide(float(p / 2)) + 5 * Wide(__int128(double(q) / 3)) + 7 * Wide(__int128(float(q) / 4));
  return U(all) ^ U(all >> 64);
}
BOTH U wide_tie(U x, U y) {  // Halfway between two doubles, but for its last bit.
  return U(Wide(double((Wide(x >> 11 | 1ULL << 52) << 70) + (Wide(1) << 69) + y % 2)) >> 70);
}
__noinline__ BOTH U aligned_array(U x) {
  alignas(64) unsigned t[3] = {unsigned(x), 1, 2};
  unsigned* volatile p = t;
  return p[x % 3] + size_t(p) % 64;
}
BOTH U aligned_in_callee(U x, U y) { volatile char pad[3] = {1, 2, 3}; return aligned_array(x) + pad[y % 3]; }
struct alignas(32) Aligned { U v; };
BOTH U aligned_new(U x, U y) {
  Aligned *one = new Aligned{x}, *two = new Aligned[2]{{y}, {1}};
  const U sum = one->v + two[x % 2].v + (size_t(one) | size_t(two)) % 32;
  delete one; delete[] two;
  return sum;
}
BOTH U one_alloca(U x) {
  const unsigned n = x % 9 + 1;
  char* bytes = (char*)alloca(n);
  for (unsigned k = 0; k < n; k++) bytes[k] = k + 1;
  return bytes[x / 9 % n];
}
BOTH U allocas(U x, U y) {
  U *rows[3], sum = 0;
  for (int r = 0; r < 3; r++) {
    rows[r] = (U*)alloca((x % 4 + 1) * sizeof(U));
    for (unsigned k = 0; k <= x % 4; k++) rows[r][k] = y * r + k;
  }
  for (int turn = 0; turn < 2000; turn++) sum += one_alloca(x + turn);  // Each call gives its bytes back.
  return sum + rows[0][x % 4] + 3 * rows[1][0] + 5 * rows[y % 3][0];
}
BOTH void count_up(int* p, int* end) { for (int n = 0; p != end; ++p) *p = n++; }
BOTH U behind_the_last_row(U x, U y) {
  int m[2][3] = {}, *end = &m[2][0];
  count_up(&m[0][0], &m[x % 2 + 1][0]);
  for (int* p = m[0]; p < &m[2][0]; ++p) *p *= 3;
  return m[y % 2][y / 2 % 3] + (end - &m[0][0]);
}
struct Base { U v; BOTH virtual U f() { return v; } };
struct Left : virtual Base { BOTH U f() override { return v + 1; } };
struct Right : virtual Base { unsigned w = 3; };
struct Diamond : Left, Right { BOTH U f() override { return v * w; } };
BOTH U virtual_bases(U x, U y) {
  Diamond d; Left l;
  d.v = x; l.v = y;
  return (x & 1 ? (Base*)&d : (Base*)&l)->f();
}

using Function = U (*)(U, U);
BOTH U input(U n) { n = (n + 1) * 0x9E3779B97F4A7C15; return (n ^ n >> 31) * 0xBF58476D1CE4E5B9 >> 1 ^ n; }
template <Function f> __global__ void run(U* out) { out[threadIdx.x] = f(input(threadIdx.x), input(threadIdx.x + 64)); }
template <Function f> bool agrees() {
  U* out = zeros<U>(64);
  run<f><<<1, 64>>>(out);
  const std::vector<U> got = fetch(out, 64);
  for (int i = 0; i < 64; i++) if (got[i] != f(input(i), input(i + 64))) return false;
  return true;
}

__device__ int table[4] = {1, 2, 3, 4};
__device__ int* into_table = &table[2];
__constant__ struct { char a; int b; } pair = {5, 6};
__device__ const int* to_member = &pair.b;
__device__ int* several[2] = {table + 3, table + 1};
__global__ void follow(int* out) { *out = 100 * *several[*out + 1] + 10 * into_table[1] + *to_member; }
__device__ const char* tail = &"hello"[2];
__device__ float (*activations[])(float) = {tanhf, expf, sqrtf, fabsf};
__device__ double (*of_two)(double, double) = pow;
__global__ void choose(int* out, int i) { *out = *tail + activations[i](0) + activations[i + 1](9) + activations[i + 2](-4) + of_two(2, 3) + .5; }

int main() {
  EXPECT(agrees<stack_machine>());
  EXPECT(agrees<duff>());
  EXPECT(agrees<rotations>());
  EXPECT(agrees<top_fields>());
  EXPECT(agrees<sign_kept>());
  EXPECT(agrees<low_bytes>());
  EXPECT(agrees<modular_product>());
  EXPECT(agrees<signed_quotient>());
  EXPECT(agrees<wide_reals>());
  EXPECT(agrees<wide_tie>());
  EXPECT(agrees<aligned_in_callee>());
  EXPECT(agrees<aligned_new>());
  EXPECT(agrees<allocas>());
  EXPECT(agrees<behind_the_last_row>());
  EXPECT(agrees<virtual_bases>());
  int* out = zeros<int>(1);
  follow<<<1, 1>>>(out);
  EXPECT(fetch(out)[0] == 246);
  choose<<<1, 1>>>(out, 1);
  EXPECT(fetch(out)[0] == 'l' + 1 + 3 + 4 + 8);
  puts("result ok");
}
