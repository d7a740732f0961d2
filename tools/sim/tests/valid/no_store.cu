// Device code without a single store, or a parameter.
#include <cstdio>
struct Point { int x, y, z; };
__device__ Point first = {1, 2, 3}, second;
__global__ void assign() { second = first; }
int main() {
  assign<<<1, 1>>>();
  Point got;
  cudaMemcpyFromSymbol(&got, second, sizeof got);
  puts(got.x == 1 && got.z == 3 ? "result ok" : "result wrong");
}
