// Inline PTX as people write it: with comments, sums for constants, and one % where two are proper.
#include "expect.h"
#define LANE(r) asm("mov.u32 %0, %laneid;" : "=r"(r))

__device__ int generic = 1;  // A word of PTX's too.

__global__ void untidy(int* out, double* real, int one) {
  if (threadIdx.x != 5) return;
  asm("// opens {\n /* closes } */ add.s32 %0, %1, 1; /* { */" : "=r"(out[0]) : "r"(generic));
  asm("add.s32 %0, %1, (1<<4)-1;" : "=r"(out[1]) : "r"(one));
  asm("add.s32 %0, %1, 100-2*(3+4)-20/5;" : "=r"(out[2]) : "r"(one));
  asm("add.s32 %0, %1, (0xe+1 & ~3) | 1 << 8 >> 2 ^ 1;" : "=r"(out[3]) : "r"(one));
  asm("ld.global.s32 %0, [%1+(2-1)*4];" : "=r"(out[4]) : "l"(out) : "memory");
  LANE(out[5]);
  asm("{ .reg .u32 %temp; mov.u32 %temp, %tid.x;"
      "  mov.u32 %0, %lanemask_lt; add.u32 %0, %0, %temp; }" : "=r"(out[6]));
  asm("mov.f64 %0, 1.5e+2;" : "=d"(real[0]));
  asm("mov.f64 %0, -2.5E-1;" : "=d"(real[1]));
  asm("mov.f64 %0, 1e3;" : "=d"(real[2]));
}

int main() {
  int* out = zeros<int>(7);
  double* real = zeros<double>(3);
  untidy<<<1, 32>>>(out, real, 1);
  EXPECT((fetch(out, 7) == std::vector<int>{2, 16, 83, 78, 16, 5, 36}));
  EXPECT((fetch(real, 3) == std::vector<double>{150, -0.25, 1000}));
  puts("result ok");
}
