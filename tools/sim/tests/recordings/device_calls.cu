// What a machine with one device answers about peers, its place on the bus and its flags.
#include <cstdio>
#include <cstring>
#define SAY(call) std::printf(#call ": %s\n", cudaGetErrorName(call))

int main(int argc, char**) {
  if (argc < 2) return std::puts("all") < 0;
  int can = 7, chosen = 7;
  SAY(cudaDeviceCanAccessPeer(&can, 0, 0));
  SAY(cudaDeviceCanAccessPeer(&can, 0, 1));
  SAY(cudaDeviceEnablePeerAccess(0, 0));
  SAY(cudaDeviceEnablePeerAccess(1, 0));
  SAY(cudaDeviceDisablePeerAccess(0));
  SAY(cudaDeviceDisablePeerAccess(1));
  cudaDeviceProp wanted{};
  SAY(cudaChooseDevice(&chosen, &wanted));
  std::printf("own peer, and chosen: %d %d\n", can, chosen);

  char place[32] = "", short_place[4] = "";
  SAY(cudaDeviceGetPCIBusId(place, 32, 0));
  SAY(cudaDeviceGetPCIBusId(place, 32, 1));
  SAY(cudaDeviceGetPCIBusId(short_place, 4, 0));
  std::printf("letters of each: %zu %zu\n", std::strlen(place), std::strlen(short_place));

  unsigned before = 0, after = 0;
  SAY(cudaGetDeviceFlags(&before));
  SAY(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
  SAY(cudaGetDeviceFlags(&after));
  std::printf("flags: %u %u\n", before, after);
}
