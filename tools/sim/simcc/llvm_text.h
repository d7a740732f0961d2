// Reads LLVM's text as clang's front end writes it: one instruction, variable or node of metadata to a line.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "support/text.h"

namespace sim::llvm {

using Line = std::string_view;

// What lies between the commas that no bracket or quote encloses. It ends at a bracket that was not opened.
std::vector<Line> operands_of(Line list);

Line after(Line line, Line mark);    // Empty if the mark is not there.
Line symbol_in(Line line);           // "name" from the first @name or @"name".
Line type_of(Line operand);          // "float*" from "float* noundef %5".
Line last_word(Line operand);        // "%5" from "float* noundef %5".
Line result_of(Line line);           // "%5" from "  %5 = add ...". Empty if it has none.
std::string location_of(Line line);  // ", !dbg !12", or nothing.
size_t number_at(Line digits);
std::string unescaped(Line escaped);  // LLVM writes any byte but plain ASCII as \C3.

// Until LLVM 15, a pointer's type named its target.
std::string pointer_to(Line type);
inline bool is_pointer(Line type) { return ends_with(type, "*") || type == "ptr"; }

// Writes the spaces and the @ in each c"string" that way too, so that no search takes a user's words for
// code.
std::string with_escaped_strings(std::string llvm_text);

inline bool describes_variable(Line line) {
  return starts_with(line, "  call void @llvm.dbg.") || starts_with(line, "    #dbg_");
}

class Module {
 public:
  explicit Module(std::string_view whole);

  Line node(Line name) const;  // Given "!12", what follows "!12 = ", if anything. A struct's type too.
  Line variable(Line symbol) const;
  static Line field(Line node, Line name);  // With no quotes.
  Line child(Line node, Line name) const { return this->node(field(node, name)); }
  Line debug_node(Line line) const;  // The one that the line's !dbg names.
  std::string file_of(Line node) const;

  std::vector<Line> lines;

 private:
  std::unordered_map<Line, Line> nodes_, variables_;
};

}  // namespace sim::llvm
