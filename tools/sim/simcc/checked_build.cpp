#include "simcc/checked_build.h"

#include <algorithm>
#include <map>

namespace sim {
namespace {

using llvm::after;
using llvm::last_word;
using llvm::Line;
using llvm::operands_of;

const std::map<Line, const char*> constraints_of_types = {{"i8", "c"},  {"i16", "h"},   {"i32", "r"},
                                                          {"i64", "l"}, {"float", "f"}, {"double", "d"}};
constexpr size_t most_bytes_to_preset = 512;

std::string without(std::string line, std::initializer_list<Line> words) {
  for (const Line word : words) {
    for (size_t at = 0; (at = line.find(word, at)) != std::string::npos;) line.erase(at, word.size() - 1);
  }
  return line;
}

}  // namespace

void CheckedBuild::add_asm(Line code, Line constraints, Line arguments, bool returns) {
  result_ +=
      text("  call void asm sideeffect \"", code, "\", \"", constraints, constraints.empty() ? "" : ",",
           "~{memory}\"(", arguments, ") nounwind", returns ? "" : " noreturn", location_, "\n");
}

// PTX holds neither the alignment that the source's type asks for, nor that an access is a piece of a struct.
// So a pragma says them. runtime/ptx/syntax.h explains its numbers.
void CheckedBuild::add_access(Line line, const SourceAccess& access) {
  const auto& [type, loaded, bytes, alignment, value_bytes] = access;
  const bool is_plain = bytes == 0 || (alignment <= bytes && value_bytes == bytes);
  if (!is_plain) add_asm(text(".pragma \\22access ", alignment, " ", value_bytes, "\\22;"));
  result_ += text(line, "\n");

  std::string constraints, arguments;
  const auto scalar = constraints_of_types.find(type);
  if (!loaded.empty() && scalar != constraints_of_types.end())
    constraints = scalar->second, arguments = text(type, " ", loaded);
  if (!loaded.empty() && llvm::is_pointer(type)) constraints = "l", arguments = text(type, " ", loaded);
  if (!loaded.empty() && type == "i128") {
    constraints = "l", arguments = "i64 " + fresh_name();
    result_ += text("  ", last_word(arguments), " = trunc i128 ", loaded, " to i64", location_, "\n");
  }
  for (size_t word = 0; !loaded.empty() && starts_with(type, "<") && word < bytes / 4; ++word) {
    const std::string part = fresh_name();
    result_ += text("  ", part, " = extractelement ", type, " ", loaded, ", i32 ", word, location_, "\n");
    constraints += word == 0 ? "r" : ",r";
    arguments += text(word == 0 ? "" : ", ", "i32 ", part);
  }
  add_asm(is_plain ? "" : ".pragma \\22end\\22;", constraints, arguments);
}

// If the type is made of one size of number, and so has no padding. Otherwise 0.
size_t CheckedBuild::scalar_bytes_in(Line type) const {
  if (llvm::is_pointer(type) || type == "double") return 8;
  if (starts_with(type, "i") || type == "float")
    return type == "float" ? 4 : llvm::number_at(type.substr(1)) / 8;
  if (starts_with(type, "[")) return scalar_bytes_in(after(type.substr(0, type.size() - 1), " x "));
  size_t bytes = 0;
  for (const Line member :
       operands_of(contains(type, "union.") ? "" : after(module_.node(type), "type { "))) {
    if (bytes != 0 && scalar_bytes_in(member) != bytes) return 0;
    if (bytes = scalar_bytes_in(member); bytes == 0) return 0;
  }
  return bytes;
}

void CheckedBuild::note_pointer(Line line) {
  const std::vector<Line> steps = operands_of(after(line, " = getelementptr "));
  const Line cast = after(line, " = bitcast "),
             from = steps.empty() ? cast.substr(0, cast.rfind(" to ")) : steps[1];
  if (contains(line, " = alloca "))
    scalar_bytes_[text(llvm::result_of(line))] = scalar_bytes_in(operands_of(after(line, " = alloca "))[0]);
  else if (const auto known = scalar_bytes_.find(last_word(from)); known != scalar_bytes_.end())
    scalar_bytes_[text(llvm::result_of(line))] = known->second;
}

// The variable is filled with a value that the optimiser drops if it is always replaced, and that the runtime
// follows if not. A library's variables have no line, and are its own affair.
void CheckedBuild::add_unset_variable(Line line) {
  const bool is_call = starts_with(line, "  call ");
  const std::vector<Line> operands = operands_of(after(line, is_call ? "(" : "store "));
  const Line pointer = operands[is_call ? 0 : 1], stored = llvm::type_of(operands[0]);
  const size_t bytes = is_call ? llvm::number_at(last_word(operands[2]))
                       : starts_with(stored, "[") || starts_with(stored, "%") ? 0
                                                                              : scalar_bytes_in(stored);
  if (bytes > most_bytes_to_preset) return;
  const auto known = scalar_bytes_.find(last_word(pointer));
  if (bytes == 0 || location_.empty() || known == scalar_bytes_.end() || known->second == 0) {
    result_ += text(line, "\n");
    return;
  }
  const std::string word = fresh_name(), byte = fresh_name(), start = fresh_name(),
                    type = llvm::pointer_to("i8");
  result_ += text("  ", word, " = call i32 asm \"sim.unset $0, ", names_,
                  ";\", \"=r\"() nounwind readnone willreturn", location_, "\n");
  result_ += text("  ", byte, " = trunc i32 ", word, " to i8", location_, "\n");
  result_ += text("  ", start, " = bitcast ", llvm::type_of(pointer), " ", last_word(pointer), " to ", type,
                  location_, "\n");
  const std::string fill = text("@llvm.memset.p0", type == "ptr" ? "" : "i8", ".i64(");
  result_ += text("  call void ", fill, type, " align ", llvm::number_at(after(line, "align ")), " ", start,
                  ", i8 ", byte, ", i64 ", bytes, ", i1 false)", location_, "\n");
  fill_declaration_ = text("declare void ", fill, type, ", i8, i64, i1)\n");
}

// nvcc makes an int of a float, and cuts that down. clang would assume that the float fits.
void CheckedBuild::add_narrow_conversion(Line line) {
  const Line conversion = operands_of(after(line, " = "))[0];
  const std::string whole = fresh_name();
  result_ +=
      text("  ", whole, " = ", conversion.substr(0, conversion.rfind(' ')), " i32", location_, "\n  ",
           llvm::result_of(line), " = trunc i32 ", whole, " to ", last_word(conversion), location_, "\n");
}

// The check of the access says more of a whole variable: its name, and the likely cause. And a[0][i] walks
// through a whole 2D array on purpose.
bool CheckedBuild::is_left_to_the_access(size_t number) const {
  constexpr size_t farthest = 5;  // A branch, a blank line, a label and a cast come before the indexing.
  for (size_t at = number + 1; at <= number + farthest; ++at) {
    const std::string line = without(std::string(module_.lines[at]), {" inbounds ", " nuw "});
    const std::vector<Line> steps = operands_of(after(line, " = getelementptr "));
    if (steps.empty()) continue;
    const Line array = steps[1], inner = after(array, "getelementptr (");
    if (!contains(array, "@")) return first_rows_.count(last_word(array)) != 0;
    return contains(module_.variable(llvm::symbol_in(array)), steps[0]) &&
           (inner.empty() || last_word(operands_of(inner).back()) == "0");
  }
  return false;
}

// Whether the index is the n of &a[n][0], which may name the end of a 2D array.
bool CheckedBuild::only_takes_rows_address(size_t number) const {
  constexpr size_t farthest = 40;
  const auto first = module_.lines.begin() + static_cast<ptrdiff_t>(number);
  const auto end = first + static_cast<ptrdiff_t>(std::min(farthest, module_.lines.size() - number));
  const auto first_use = [&](auto of) {
    const std::string name = text(" ", llvm::result_of(*of));
    return std::find_if(of + 1, end,
                        [&](Line line) { return contains(line, name + ",") || contains(line, name + ")"); });
  };
  const auto is_step = [](Line line) { return contains(line, " = getelementptr "); };
  const auto row = std::find_if(first, end, is_step), start = row != end ? first_use(row) : end;
  if (start == end || !is_step(*start) || operands_of(*start).size() < 4 || operands_of(*start)[3] != "i64 0")
    return false;
  const auto use = first_use(start);
  if (use == end) return false;
  if (starts_with(*use, "  store ")) return last_word(operands_of(*use)[0]) == llvm::result_of(*start);
  const bool is_reference = contains(*use, text(") ", llvm::result_of(*start)));  // dereferenceable(4) %5
  return contains(*use, " = icmp ") ||
         (contains(*use, " call ") && !contains(*use, "@llvm.") && !is_reference);
}

void CheckedBuild::add_index_check(Line line, size_t number) {
  if (is_left_to_the_access(number)) return;
  // The call's first argument leads to the place in the source, and to the array's type as C++ spells it.
  const std::vector<Line> arguments = operands_of(after(line, "("));
  const Line check = module_.variable(llvm::symbol_in(arguments[0]));
  Line type = after(module_.variable(llvm::symbol_in(after(after(check, "@"), " }, "))), "c\"");
  if (contains(type, "(aka")) type = after(type, "(aka");

  // The index comes without its sign. In its type's record, 7 stands for 8 signed bits and 9 for 16.
  const Line index_type = module_.variable(llvm::symbol_in(check.substr(check.rfind('@'))));
  const int unused_bits = contains(index_type, "{ i16 0, i16 7,")   ? 56
                          : contains(index_type, "{ i16 0, i16 9,") ? 48
                                                                    : 0;
  const std::string raised = fresh_name(), index = fresh_name();
  result_ += text("  ", raised, " = shl i64 ", last_word(arguments[1]), ", ", unused_bits, location_, "\n  ",
                  index, " = ashr i64 ", raised, ", ", unused_bits, location_, "\n");
  const size_t length = llvm::number_at(after(type, "["));
  const std::string fault = text("sim.bad_index $0, ", length, ";");
  if (only_takes_rows_address(number))
    add_asm(text("{ .reg .pred p; setp.ne.u64 p, $0, ", length, "; @p ", fault, " }"), "l", "i64 " + index);
  else
    add_asm(fault, "l", "i64 " + index, false);
}

void CheckedBuild::add_declaration(Line line) {
  std::string changed(line);
  if (starts_with(line, "define "))
    changed = without(changed, {" noalias "}), first_rows_.clear(), scalar_bytes_.clear();
  // Otherwise the stores to a shared array that nothing reads would be dropped.
  if (starts_with(line, "@") && contains(line, " addrspace(3) global "))
    changed = without(changed, {" internal "});
  // Otherwise a path that follows a null pointer could be dropped, and a recursion without end could become a
  // loop, or a formula.
  if (starts_with(line, "attributes ") && contains(line, "\"target-cpu\""))
    changed.insert(line.size() - 1, "null_pointer_is_valid \"disable-tail-calls\"=\"true\" ");
  if (starts_with(line, "declare void @llvm.memset.p0") && contains(line, ".i64(")) declares_fill_ = true;
  result_ += changed + "\n";
}

void CheckedBuild::add(const RewrittenLine& rewritten, size_t number) {
  if (!starts_with(rewritten.line, "  ") || contains(rewritten.line, " asm "))
    return add_declaration(rewritten.line);
  std::string line = without(rewritten.line, {" nsw ", " nuw ", " inbounds ", " contract "});
  for (const char* note : {", !tbaa !", ", !tbaa.struct !"}) {
    if (const size_t at = line.find(note); at != std::string::npos)
      line.erase(at, line.find(',', at + 1) - at);
  }
  location_ = llvm::location_of(line);
  const std::vector<Line> steps = operands_of(after(line, " = getelementptr "));
  if (steps.size() > 3 && starts_with(steps[0], "[") && last_word(steps[3]) == "0")
    first_rows_.emplace(llvm::result_of(line));

  note_pointer(line);

  if (sets_unset_variable(line))
    add_unset_variable(line);
  else if (rewritten.access)
    add_access(line, *rewritten.access);
  else if (reports_bad_value(line))
    contains(line, "out_of_bounds") ? add_index_check(line, number)
                                    : add_asm("sim.divides_by_zero;", "", "", false);
  else if (contains(line, " = fpto") && (contains(line, " to i8") || contains(line, " to i16")))
    add_narrow_conversion(line);
  else
    result_ += line + "\n";
}

}  // namespace sim
