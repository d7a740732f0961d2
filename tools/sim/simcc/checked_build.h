// Keeps the optimiser from hiding a mistake. It may still inline, unroll and keep variables in registers,
// which is where the interpreter's speed comes from. But each access that may leave the thread is followed by
// an empty `asm`, which it must take to read the value and to change all memory. So the access is never
// dropped, moved or merged. Nor may it assume that an int does not overflow, or that pointers do not overlap.
#pragma once

#include "simcc/accesses.h"

namespace sim {

// The calls that -fsanitize leaves where an index or a divisor is bad.
inline bool reports_bad_value(llvm::Line line) { return starts_with(line, "  call void @__ubsan_handle_"); }

// The stores that -ftrivial-auto-var-init adds, so that no variable is right by luck.
inline bool sets_unset_variable(llvm::Line line) {
  return contains(line, ", !annotation !") && !starts_with(line, "  %");
}

class CheckedBuild {
 public:
  explicit CheckedBuild(const llvm::Module& module) : module_(module) {}
  void add(const RewrittenLine& line, size_t number);  // `number` is its place in the module.
  std::string finish() const { return declares_fill_ ? result_ : result_ + fill_declaration_; }

 private:
  void add_declaration(llvm::Line line);
  void add_asm(llvm::Line code, llvm::Line constraints = "", llvm::Line arguments = "", bool returns = true);
  void add_access(llvm::Line line, const SourceAccess& access);
  void add_unset_variable(llvm::Line line);
  size_t scalar_bytes_in(llvm::Line type) const;
  void note_pointer(llvm::Line line);
  void add_narrow_conversion(llvm::Line line);
  void add_index_check(llvm::Line line, size_t number);
  bool is_left_to_the_access(size_t number) const;
  bool only_takes_rows_address(size_t number) const;
  std::string fresh_name() { return text("%sim.", ++names_); }

  const llvm::Module& module_;
  std::set<std::string, std::less<>> first_rows_;  // Pointers to a[0].
  std::map<std::string, size_t, std::less<>>
      scalar_bytes_;      // By pointer to a local variable; 0 if it is mixed.
  std::string location_;  // ", !dbg !12", of the line at hand.
  std::string result_, fill_declaration_;
  bool declares_fill_ = false;
  size_t names_ = 0;
};

}  // namespace sim
