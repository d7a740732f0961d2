#include "simcc/ptx_repairs.h"

#include "simcc/options.h"
#include "support/text.h"

namespace sim {
namespace {

// It rotates 64 bits with two shifts, and forgets that the count goes round at 64.
void repair_rotations(std::string& ptx) {
  constexpr std::string_view subtraction = ";\n\tsub.u32 \t%amt2, 64, ";
  for (size_t at = 0; (at = ptx.find(subtraction, at)) != std::string::npos;) {
    const size_t begin = ptx.rfind('\n', at) + 1, count = ptx.rfind(' ', at) + 1, end = ptx.find(';', at + 1);
    const std::string right = text("and.b32 %amt2, ", ptx.substr(count, at - count), ", 63;\n",
                                   ptx.substr(begin, count - begin), "%amt2", subtraction, "%amt2");
    ptx.replace(begin, end - begin, right);
    at = begin + right.size();
  }
}

// It takes `x >> 60 & 255` for a field of a long long, and so loses the copies of the sign that lie beyond
// it.
void repair_fields(std::string& ptx) {
  for (size_t at = 0; (at = ptx.find("\tbfe.u64 \t", at)) != std::string::npos; ++at) {
    const size_t length = ptx.find(';', at) - at;
    const Words words = split(ptx.substr(at, length), ", \t");  // bfe.u64, result, x, start, bits
    if (words.size() != 5) continue;
    const int start = std::atoi(words[3].c_str()), bits = std::atoi(words[4].c_str());
    if (start + bits <= 64) continue;
    ptx.replace(at, length,
                text("\tshr.s64 ", words[1], ", ", words[2], ", ", start, ";\n\tand.b64 ", words[1], ", ",
                     words[1], ", ", ~0ULL >> (64 - bits)));
  }
}

}  // namespace

std::string repaired(std::string ptx) {
  repair_rotations(ptx);
  repair_fields(ptx);
  return ptx;
}

}  // namespace sim
