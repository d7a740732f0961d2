#include "simcc/llvm_text.h"

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "simcc/clang.h"

namespace sim::llvm {

std::string unescaped(Line escaped) {
  std::string plain;
  for (size_t at = 0; at < escaped.size(); ++at) {
    unsigned byte = static_cast<unsigned char>(escaped[at]);
    if (byte == '\\' && escaped[++at] != '\\') {
      std::from_chars(&escaped[at], &escaped[at] + 2, byte, 16);
      ++at;
    }
    plain += static_cast<char>(byte);
  }
  return plain;
}

std::string pointer_to(Line type) { return clang().version < 15 ? text(type, "*") : "ptr"; }

std::string with_escaped_strings(std::string llvm_text) {
  for (size_t at = 0; (at = llvm_text.find("x i8] c\"", at)) != std::string::npos;) {
    at = llvm_text.find('"', at) + 1;
    const size_t length = llvm_text.find('"', at) - at;
    llvm_text.replace(at, length, replaced(replaced(llvm_text.substr(at, length), " ", "\\20"), "@", "\\40"));
  }
  return llvm_text;
}

std::vector<Line> operands_of(Line list) {
  std::vector<Line> operands;
  size_t start = 0, at = 0;
  bool quoted = false;
  for (int depth = 0; at < list.size(); ++at) {
    const Line letter = list.substr(at, 1);
    quoted = quoted != (letter == "\"");
    if (quoted) continue;
    depth += contains("([{<", letter) - contains(")]}>", letter);
    if (depth < 0) break;
    if (letter != "," || depth != 0) continue;
    operands.push_back(trimmed(list.substr(start, at - start)));
    start = at + 1;
  }
  if (at > start) operands.push_back(trimmed(list.substr(start, at - start)));
  return operands;
}

Line after(Line line, Line mark) {
  const size_t at = line.find(mark);
  return at == Line::npos ? Line() : line.substr(at + mark.size());
}

Line symbol_in(Line line) {
  const Line rest = after(line, "@");
  if (starts_with(rest, "\"")) return rest.substr(1, rest.find('"', 1) - 1);
  return rest.substr(0, rest.find_first_of(" ,()"));
}

Line type_of(Line operand) {
  for (size_t at = 0; (at = operand.find(' ', at + 1)) != Line::npos;) {
    const Line start = operand.substr(0, at);
    const auto count = [&](Line signs) {
      return std::count_if(start.begin(), start.end(), [&](char c) { return signs.find(c) != Line::npos; });
    };
    if (count("([{<") == count(")]}>") && count("\"") % 2 == 0 && operand[at + 1] != '(') return start;
  }
  return operand;
}

Line last_word(Line operand) { return operand.substr(operand.rfind(' ') + 1); }

Line result_of(Line line) { return starts_with(line, "  %") ? line.substr(2, line.find(" = ") - 2) : Line(); }

std::string location_of(Line line) {
  const Line node = after(line, ", !dbg ");
  return node.empty() ? "" : text(", !dbg ", node.substr(0, node.find(',')));
}

size_t number_at(Line digits) {
  size_t number = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

Module::Module(std::string_view whole) {
  for (size_t at = 0; at < whole.size(); at += lines.back().size() + 1) {
    const Line line = lines.emplace_back(whole.substr(at, whole.find('\n', at) - at));
    if (starts_with(line, "!") || starts_with(line, "%"))
      nodes_[line.substr(0, line.find(" = "))] = after(line, " = ");
    if (starts_with(line, "@")) variables_[symbol_in(line)] = after(line, " = ");
  }
}

Line Module::node(Line name) const {
  const auto found = nodes_.find(name);
  return found == nodes_.end() ? Line() : found->second;
}

Line Module::variable(Line symbol) const {
  const auto found = variables_.find(symbol);
  return found == variables_.end() ? Line() : found->second;
}

Line Module::field(Line node, Line name) {
  for (const Line operand : operands_of(after(node, "("))) {
    if (operand.substr(0, operand.find(':')) != name) continue;
    const Line value = after(operand, ": ");
    return starts_with(value, "\"") ? value.substr(1, value.size() - 2) : value;
  }
  return {};
}

Line Module::debug_node(Line line) const {
  const Line name = after(line, "!dbg ");
  return node(name.substr(0, name.find_first_of(" ,")));
}

std::string Module::file_of(Line node) const {
  const Line file = child(node, "file");
  const std::filesystem::path folder = unescaped(field(file, "directory"));
  return (folder / unescaped(field(file, "filename"))).lexically_normal();
}

}  // namespace sim::llvm
