__global__ void kernel(int* out) {
  asm("add.s32 %0, %0, 2 > 1 ? 3 : 4;" : "+r"(*out));  // UNSUPPORTED: this PTX has
}
int main() { kernel<<<1, 1>>>(nullptr); }
