#include "simcc/ptx_repairs.h"

#include "simcc/clang.h"
#include "simcc/llvm_text.h"

namespace sim {
namespace {

// clang 14 rotates 64 bits with two shifts, and forgets that the count goes round at 64.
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

// It shifts a widened int left by 31 by multiplying it with 2^31, which is negative as an int. A product with
// -2^31 never shows, since it has made that a shift and a negation.
void repair_shifts(std::string& ptx) {
  for (size_t at = 0; (at = ptx.find(", -2147483648;", at)) != std::string::npos; ++at) {
    const size_t begin = ptx.rfind('\n', at) + 1;
    if (ptx.compare(begin, 15, "\tmul.wide.s32 \t") != 0) continue;
    const std::string result = ptx.substr(begin + 15, ptx.find(',', begin) - begin - 15);
    ptx.insert(ptx.find(';', at) + 1, text("\n\tneg.s64 ", result, ", ", result, ";"));
  }
}

}  // namespace

std::string with_chars_kept_narrow(std::string_view llvm_text) {
  const llvm::Module module(llvm_text);
  std::string result;
  for (const llvm::Line line : module.lines) {
    const llvm::Line compared = llvm::after(llvm::after(line, " = icmp "), " ");
    const std::vector<llvm::Line> operands = llvm::operands_of(starts_with(compared, "i8 %") ? compared : "");
    if (operands.empty() || !starts_with(operands[1], "%")) {
      result += text(line, "\n");
      continue;
    }
    const std::string hidden = text("%sim.char", result.size());
    result += text("  ", hidden, " = call i8 asm \"\", \"=c,0\"(", operands[0], ")", llvm::location_of(line),
                   "\n", replaced(line, text(operands[0], ","), text("i8 ", hidden, ",")), "\n");
  }
  return result;
}

std::string repaired(std::string ptx) {
  repair_rotations(ptx);
  repair_fields(ptx);
  if (clang().version < 18) repair_shifts(ptx);
  return ptx;
}

}  // namespace sim
