#include "simcc/device_links.h"

#include <cstdlib>
#include <set>

#include "simcc/compiled_rules.h"
#include "simcc/compiler_output.h"

namespace sim {
namespace {

// Each line is this, a symbol, and for one that is needed the line and the file of its first use.
constexpr std::string_view link_mark = "\nsim device symbol\t";

bool interpreter_has(std::string_view symbol) {
  return starts_with(symbol, "llvm.") || starts_with(symbol, "__ubsan_") || starts_with(symbol, "__cxa_") ||
         starts_with(symbol, "_ZTVN10__cxxabi") || is_among(symbol, "vprintf malloc free __assertfail");
}

}  // namespace

std::string device_links(std::string_view llvm_text) {
  const llvm::Module module(llvm_text);
  std::string list;
  std::set<llvm::Line> needed;
  for (const llvm::Line line : module.lines) {
    const bool is_variable = starts_with(line, "@"), is_definition = starts_with(line, "define ");
    if (starts_with(line, "declare ") || (is_variable && contains(line, " = external "))) {
      const bool is_dynamic_shared = is_variable && contains(line, " addrspace(3) ");
      if (!is_dynamic_shared && !interpreter_has(llvm::symbol_in(line))) needed.insert(llvm::symbol_in(line));
    } else if ((is_variable || is_definition) && !contains(line, " internal ") &&
               !contains(line, " private ")) {
      list += text(link_mark, llvm::symbol_in(line));
    }
  }
  for (const llvm::Line line : module.lines) {
    if (starts_with(line, "declare ") || starts_with(line, "!") || contains(line, " = external ")) continue;
    for (size_t at = line.find('@'); at != llvm::Line::npos && !needed.empty(); at = line.find('@', at + 1)) {
      if (needed.erase(llvm::symbol_in(line.substr(at))) == 0) continue;
      const Place place = place_of(module, line);
      list += text(link_mark, llvm::symbol_in(line.substr(at)), "\t", place.line, "\t", place.file, "\t.");
    }
  }
  return list;
}

std::vector<Message> missing_on_device(std::string_view program) {
  std::set<std::string> defined;
  std::vector<Words> needed;
  for (size_t at = 0; (at = program.find(link_mark, at)) != std::string_view::npos;) {
    at += link_mark.size();
    const Words fields = split(program.substr(at, program.find('\n', at) - at), "\t");
    if (fields.size() == 1) defined.insert(fields[0]);
    if (fields.size() > 2) needed.push_back(fields);
  }
  std::vector<Message> missing;
  for (const Words& use : needed) {
    if (defined.count(use[0]) != 0) continue;
    missing.push_back(undefined_symbol({use[2], std::atoi(use[1].c_str())}, as_declared(use[0])));
    missing.back().hint += " Does its definition say __device__ too?";
  }
  return missing;
}

}  // namespace sim
