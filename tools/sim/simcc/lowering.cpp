#include "simcc/lowering.h"

#include <utility>

#include "runtime/base/limits.h"
#include "runtime/instructions/library.h"
#include "simcc/llvm_text.h"
#include "simcc/options.h"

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
std::string with_address_as_integer(const llvm::Module& module, Line variable) {
  const Line first_value = after(variable, contains(variable, " global ") ? " global " : " constant ");
  if (!ends_with(llvm::type_of(first_value), "*") || !contains(first_value, "getelementptr"))
    return text(variable);
  if (const Line cast = after(first_value, " addrspacecast ("); !cast.empty()) {
    const Line conversion = llvm::operands_of(cast)[0], from = conversion.substr(0, conversion.rfind(" to "));
    return replaced(variable, text("addrspacecast (", from),
                    text("inttoptr (i64 ptrtoint (", from, " to i64)"));
  }
  // A string has no address space yet, so it is copied into one.
  const Line string = llvm::symbol_in(first_value), letters = after(module.variable(string), " constant ");
  if (!starts_with(string, ".str")) return text(variable);
  const std::string type(llvm::type_of(letters)), copy = text("@", llvm::symbol_in(variable), ".str");
  return text(
      copy, " = private addrspace(1) constant ", llvm::operands_of(letters)[0], "\n",
      replaced(variable, text("@", string),
               text("inttoptr (i64 ptrtoint (", type, " addrspace(1)* ", copy, " to i64) to ", type, "*)")));
}

// In a device variable's first value, clang takes `expf` for the host's function. This defines it for the
// device.
std::string defined_if_maths(Line declaration) {
  const Line symbol = llvm::symbol_in(declaration),
             type = llvm::last_word(declaration.substr(0, declaration.find(" @")));
  const std::vector<Line> parameters = llvm::operands_of(after(after(declaration, "@"), "("));
  const Line name = symbol.substr(0, symbol.size() - (type == "float"));
  const auto is_real = [&](Line parameter) { return llvm::type_of(parameter) == type; };
  if ((type != "float" && type != "double") || !is_library_function(name) || parameters.empty() ||
      !std::all_of(parameters.begin(), parameters.end(), is_real))
    return text(declaration);
  const bool has_two = parameters.size() == 2;
  const char* const letter = type == "float" ? "f" : "d";
  const std::string list = text("(", type, " %x", has_two ? text(", ", type, " %y") : "", ")");
  return text("define weak ", type, " @", symbol, list, " {\n  %result = call ", type, " asm \"lib.", name,
              type == "float" ? ".f32" : ".f64", " $0, $1", has_two ? ", $2" : "", ";\", \"=", letter, ",",
              letter, has_two ? text(",", letter) : "", "\"", list, "\n  ret ", type, " %result\n}");
}

// clang 19 and 20 have no way to convert between a 128-bit integer and a float, so the call is written out.
std::string with_conversion_as_call(Line line) {
  const Line instruction = after(line, " = ");
  if (!contains(line, " i128") || !starts_with_any(instruction, {"fpto", "uitofp ", "sitofp "}))
    return text(line);
  const Words words = flags(llvm::operands_of(instruction)[0]);  // It ends as in `i128 %5 to double`.
  const std::string &from = words[words.size() - 4], &value = words[words.size() - 3], &to = words.back();
  const char* const mode = from == "float" || to == "float" ? "sf" : "df";
  const std::string function = to == "i128" ? text("@__fix", words[0] == "fptoui" ? "uns" : "", mode, "ti")
                                            : text("@__float", words[0] == "uitofp" ? "un" : "", "ti", mode);
  return text("  ", llvm::result_of(line), " = call ", to, " ", function, "(", from, " ", value, ")",
              llvm::location_of(line));
}

// For a class with a virtual base, clang 18 and 19 write a cast that they then refuse to read.
std::string with_valid_cast(Line line) {
  const bool is_invalid = contains(line, "@_ZTT") && contains(line, " to ptr addrspace(1)");
  return is_invalid ? replaced(line, " bitcast (", " addrspacecast (") : text(line);
}

}  // namespace

std::string lowered(std::string_view llvm_text) {
  const llvm::Module module(llvm_text);
  std::string result;
  const bool has_wide_functions = contains(llvm_text, "@__floattidf(");
  size_t place_for_pool = 0;  // 0 once the function has one.
  for (const Line line : module.lines) {
    if (starts_with(line, "  %") && contains(line, call_of_alloca)) {
      if (place_for_pool != 0) result.insert(std::exchange(place_for_pool, 0), new_pool());
      result += piece_of_pool(line, result.size());
      continue;
    }
    result += starts_with(line, "@")          ? with_address_as_integer(module, line)
              : starts_with(line, "declare ") ? defined_if_maths(line)
              : has_wide_functions            ? with_conversion_as_call(with_valid_cast(line))
                                              : with_valid_cast(line);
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
