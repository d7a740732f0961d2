// What an older clang calls to divide 128-bit integers, and to turn them into floats and back. The names are
// its own. simcc adds this header to a file that needs it: see simcc/lowering.h.
#pragma once

namespace __sim {
using Wide = unsigned __int128;

SIM_DEVICE Wide quotient(Wide rest, Wide divisor) {
  Wide result = 0;
  for (int bit = 127; bit >= 0; --bit) {
    if (rest >> bit >= divisor) rest -= divisor << bit, result |= Wide{1} << bit;
  }
  return result;
}

// The bits that are dropped leave a 1 behind, so that the rounding does not take them for a tie.
template <class Real>
SIM_DEVICE Real to_real(Wide whole) {
  const int dropped = 64 - __clzll(whole >> 64);
  const auto top = static_cast<unsigned long long>(whole >> dropped);
  return ldexp(Real(top | (Wide{top} << dropped != whole)), dropped);
}

SIM_DEVICE Wide to_wide(double real) {
  const auto high = static_cast<unsigned long long>(real * 0x1p-64);
  return Wide{high} << 64 | static_cast<unsigned long long>(real - double(high) * 0x1p64);
}

SIM_DEVICE Wide magnitude(__int128 whole) { return whole < 0 ? -Wide(whole) : whole; }
}  // namespace __sim

// clang-format off
#define SIM_WIDE_CALL(T, name, parameters, result) \
  extern "C" __device__ __attribute__((used, weak)) T name parameters { return result; }
SIM_WIDE_CALL(__sim::Wide, __udivti3, (__sim::Wide a, __sim::Wide b), __sim::quotient(a, b))
SIM_WIDE_CALL(__sim::Wide, __umodti3, (__sim::Wide a, __sim::Wide b), a - __udivti3(a, b) * b)
SIM_WIDE_CALL(__int128, __divti3, (__int128 a, __int128 b), __udivti3(__sim::magnitude(a), __sim::magnitude(b)) * ((a ^ b) < 0 ? -1 : 1))
SIM_WIDE_CALL(__int128, __modti3, (__int128 a, __int128 b), a - __divti3(a, b) * b)
#define SIM_WIDE_CONVERSIONS(Real, mode)                                                                   \
  SIM_WIDE_CALL(Real, __floatunti##mode, (__sim::Wide a), __sim::to_real<Real>(a))                         \
  SIM_WIDE_CALL(Real, __floatti##mode, (__int128 a), __sim::to_real<Real>(__sim::magnitude(a)) * (a < 0 ? -1 : 1)) \
  SIM_WIDE_CALL(__sim::Wide, __fixuns##mode##ti, (Real x), __sim::to_wide(x))                              \
  SIM_WIDE_CALL(__int128, __fix##mode##ti, (Real x), __sim::to_wide(fabs(x)) * (x < 0 ? -1 : 1))
SIM_WIDE_CONVERSIONS(float, sf)
SIM_WIDE_CONVERSIONS(double, df)
// clang-format on
