// Rewrites one function of the debug build. Inline PTX, each access that may leave the thread, each loop and
// each call go by way of the runtime's sim_debug_ functions, with the number of a piece that has their line.
#pragma once

#include <map>
#include <set>

#include "simcc/llvm_text.h"

namespace sim::debug {

using llvm::Line;
using llvm::type_of;

constexpr size_t first_source_number = 1000000;  // Behind those of the checked build's own .file lines.

// What a file's functions share.
struct File {
  const llvm::Module& module;
  std::set<Line> functions{};
  std::map<Line, std::string> pointers{};  // For each of the runtime's variables, the load of its address.
  std::map<std::string, size_t> source_numbers{};
  std::string ptx{};
  unsigned pieces = 0;
};

class Function {
 public:
  explicit Function(File& file) : file_(file), bytes_(llvm::pointer_to("i8")) {}
  void add(Line original);
  void add_as_it_is(const std::string& instruction) { body_ += text("  ", instruction, "\n"); }
  std::string body() const;

  // As an `asm` statement has them.
  void add_piece(Line result, Line type, Line code, Line constraints, const std::vector<Line>& inputs);

  std::set<Line> symbols;  // The functions that it calls, and the runtime's variables that it names.
  std::vector<unsigned> pieces;
  std::string obstacle;  // Why it cannot run on the host, if so.

 private:
  std::string value(const std::string& instruction);
  std::string cast(Line pointer, Line to_type);
  std::string room(Line type);
  std::string new_piece(Line code, size_t operands = 0);
  std::string access_piece(size_t width, size_t alignment, bool is_volatile);
  void call_runtime(Line name, const std::string& arguments);
  std::string with_plain_operands(std::string line);
  void add_asm(Line result, Line line);
  void add_access(Line result, Line instruction);
  void add_call(Line result, Line line);
  bool add_arithmetic(Line result, Line instruction);

  File& file_;
  const std::string bytes_;  // The type of a pointer to them.
  std::string prologue_, body_, location_, pragma_;
  std::set<std::string, std::less<>> own_;
  size_t names_ = 0;
};

}  // namespace sim::debug
