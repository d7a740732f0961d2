#include "simcc/lowering.h"

#include <utility>

#include "runtime/base/limits.h"
#include "simcc/llvm_text.h"

namespace sim {
namespace {

using llvm::after;
using llvm::Line;

constexpr Line call_of_alloca = " = alloca i8, i64 ";
const std::string pool_type = text("[", most_alloca_bytes, " x i8]");

// A function that calls alloca gets an array of its own, and hands that out piece by piece.
std::string new_pool() {
  return text("  %sim.pool = alloca ", pool_type, ", align 16\n  %sim.used = alloca i64, align 8\n",
              "  store i64 0, ", llvm::pointer_to("i64"), " %sim.used, align 8\n");
}

std::string piece_of_pool(Line line, size_t number) {
  const std::string name = text("%sim.piece", number), used = llvm::pointer_to("i64") + " %sim.used, align 8";
  std::string lines;
  const auto add = [&](const auto&... words) {
    lines += text("  ", words..., llvm::location_of(line), "\n");
  };
  add(name, ".start = load i64, ", used);
  add(name, ".end = add i64 ", name, ".start, ", llvm::operands_of(after(line, call_of_alloca))[0]);
  add("call void asm sideeffect \"{ .reg .pred p; setp.gt.u64 p, $0, ", most_alloca_bytes,
      "; @p sim.stack_overflow.alloca; }\", \"l,~{memory}\"(i64 ", name, ".end) nounwind");
  add(name, ".beyond = add i64 ", name, ".end, 15");
  add(name, ".next = and i64 ", name, ".beyond, -16");
  add("store i64 ", name, ".next, ", used);
  add(llvm::result_of(line), " = getelementptr ", pool_type, ", ", llvm::pointer_to(pool_type),
      " %sim.pool, i64 0, i64 ", name, ".start");
  return lines;
}

// clang 14 takes `int* p = &table[2]` only if the table's address comes by way of an integer.
std::string with_address_as_integer(Line variable) {
  const Line cast = after(variable, " addrspacecast ("), first_value = after(variable, " global ");
  const Line type = llvm::type_of(first_value.empty() ? after(variable, " constant ") : first_value);
  if (cast.empty() || !ends_with(type, "*") || !contains(variable, "getelementptr")) return text(variable);
  const Line conversion = llvm::operands_of(cast)[0], from = conversion.substr(0, conversion.rfind(" to "));
  return replaced(variable, text("addrspacecast (", from),
                  text("inttoptr (i64 ptrtoint (", from, " to i64)"));
}

}  // namespace

std::string lowered(std::string_view llvm_text) {
  const llvm::Module module(llvm_text);
  std::string result;
  size_t place_for_pool = 0;  // 0 once the function has one.
  for (const Line line : module.lines) {
    if (starts_with(line, "  %") && contains(line, call_of_alloca)) {
      if (place_for_pool != 0) result.insert(std::exchange(place_for_pool, 0), new_pool());
      result += piece_of_pool(line, result.size());
      continue;
    }
    result += starts_with(line, "@") ? with_address_as_integer(line) : text(line);
    result += '\n';
    if (starts_with(line, "define ")) place_for_pool = result.size();
  }
  return result;
}

bool needs_wide_integers(std::string_view llvm_text) {
  const llvm::Module module(contains(llvm_text, " i128") ? llvm_text : "");
  return std::any_of(module.lines.begin(), module.lines.end(), [](Line line) {
    return contains(line, " i128") && starts_with_any(after(line, " = "), {"udiv ", "sdiv ", "urem ", "srem ",
                                                                           "fpto", "uitofp ", "sitofp "});
  });
}

}  // namespace sim
