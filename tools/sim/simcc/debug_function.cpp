#include "simcc/debug_function.h"

#include <algorithm>

namespace sim::debug {
namespace {

using llvm::after;
using llvm::last_word;
using llvm::operands_of;

const std::map<Line, size_t> sizes = {{"i8", 1},     {"i16", 2},       {"i32", 4},
                                      {"i64", 8},    {"ptr", 8},       {"float", 4},
                                      {"double", 8}, {"<2 x i32>", 8}, {"<4 x i32>", 16}};

size_t size_of(Line type) { return ends_with(type, "*") ? 8 : sizes.count(type) != 0 ? sizes.at(type) : 0; }
Line before(Line line, Line mark) { return line.substr(0, line.find(mark)); }
std::string plain(Line operand) { return text(type_of(operand), " ", last_word(operand)); }

// In inline PTX, $1 or ${1} is an operand.
std::string filled_in(Line code, const std::vector<std::string>& operands) {
  std::string filled;
  for (size_t at = 0; at < code.size(); ++at) {
    if (code[at] != '$' || code[++at] == '$') {
      filled += code[at];
      continue;
    }
    const bool has_braces = code[at] == '{';
    if (code[at + has_braces] != ':') filled += operands.at(llvm::number_at(code.substr(at + has_braces)));
    at =
        has_braces ? code.find('}', at) : std::min(code.find_first_not_of("0123456789", at), code.size()) - 1;
  }
  return filled;
}

}  // namespace

std::string Function::value(const std::string& instruction) {
  body_ += text("  %sim.value", ++names_, " = ", instruction, location_, "\n");
  return text("%sim.value", names_);
}

std::string Function::cast(Line pointer, Line to_type) {
  const std::string type = llvm::pointer_to(to_type);
  return text(type, " ", value(text("bitcast ", pointer, " to ", type)));
}

std::string Function::room(Line type) {
  prologue_ += text("  %sim.room", ++names_, " = alloca ", type, ", align 16\n");
  return text(llvm::pointer_to(type), " %sim.room", names_);
}

void Function::call_runtime(Line name, const std::string& arguments) {
  body_ += text("  call void @sim_debug_", name, "(", arguments, ")", location_, "\n");
}

std::string Function::new_piece(Line code, size_t operands) {
  const llvm::Module& module = file_.module;
  file_.ptx += text(".func piece$", pieces.emplace_back(file_.pieces++), "(");
  for (size_t i = 0; i < operands; ++i) file_.ptx += text(i == 0 ? "" : ", ", ".param .b64 operand$", i);
  file_.ptx += ") {\n";
  if (const Line node = module.debug_node(location_); !node.empty()) {
    auto& numbers = file_.source_numbers;
    const size_t source =
        numbers.emplace(module.file_of(module.child(node, "scope")), numbers.size()).first->second;
    file_.ptx += text(".loc ", source + first_source_number, " ", llvm::number_at(module.field(node, "line")),
                      " ", llvm::number_at(module.field(node, "column")), "\n");
  }
  file_.ptx += text(code, "\nret;\n}\n");
  return text("i32 ", pieces.back());
}

void Function::add_piece(Line result, Line type, Line code, Line constraints,
                         const std::vector<Line>& inputs) {
  std::vector<Line> letters = operands_of(constraints);
  const auto count = [&](char mark) {
    return static_cast<size_t>(std::count(constraints.begin(), constraints.end(), mark));
  };
  const size_t outputs = count('=');
  letters.resize(letters.size() - count('~'));
  const std::string array = text("[", letters.size(), " x i64]"), operands = room(array);
  const auto place = [&](size_t i, Line as) {
    const std::string at = value(text("getelementptr ", array, ", ", operands, ", i64 0, i64 ", i));
    return cast(text(llvm::pointer_to("i64"), " ", at), as);
  };

  std::vector<std::string> names;
  std::string start, end;
  for (size_t i = 0; i < letters.size(); ++i) {
    const size_t own = std::isdigit(letters[i][0]) != 0 ? llvm::number_at(letters[i]) : i;
    const char letter = letters[own].back();
    const Line bits = letter == 'l' || letter == 'd' ? ".b64 " : letter == 'h' ? ".b16 " : ".b32 ";
    const bool is_literal = letter == 'n' || letter == 'i';
    const std::string& name =
        names.emplace_back(is_literal ? text(last_word(inputs[i - outputs])) : text("%operand", own));
    if (is_literal) continue;
    if (own == i) start += text(".reg ", bits, name, ";\n");
    if (i < outputs) {
      end += text("\nst.param", bits, "[operand$", i, "], ", name, ";");
      continue;
    }
    start += text("ld.param", bits, name, ", [operand$", i, "];\n");
    const std::string whole = place(i, "i64"), part = place(i, type_of(inputs[i - outputs]));
    body_ += text("  store i64 0, ", whole, location_, "\n  store ", plain(inputs[i - outputs]), ", ", part,
                  location_, "\n");
  }
  const bool needs_warp = contains(code, "activemask") || contains(code, "mma.") || contains(code, "matrix.");
  call_runtime("run", text(new_piece(start + filled_in(code, names) + end, letters.size()), ", ",
                           place(0, "i8"), ", i32 ", letters.size(), ", i32 ", int{needs_warp}));

  if (result.empty()) return;
  std::string all = "undef";
  for (size_t i = 0; i < outputs; ++i) {
    const Line part = outputs == 1 ? type : operands_of(type.substr(1))[i];
    const std::string one = value(text("load ", part, ", ", place(i, part)));
    all = outputs == 1 ? one : value(text("insertvalue ", type, " ", all, ", ", part, " ", one, ", ", i));
  }
  body_ += text("  ", result, " = freeze ", type, " ", all, location_, "\n");
}

void Function::add_asm(Line result, Line line) {
  const Line rest = after(line, "\""), constraints = after(rest, "\", \"");
  const std::string code = llvm::unescaped(before(rest, "\""));
  if (starts_with(code, "bar.grid")) obstacle = "waits for its whole grid";
  if (starts_with(code, ".pragma"))
    pragma_ = contains(code, "access") ? code : "";
  else if (!code.empty())
    add_piece(result, type_of(after(line, "call ")), code, before(constraints, "\""),
              operands_of(after(constraints, "\"(")));
}

std::string Function::access_piece(size_t width, size_t alignment, bool is_volatile) {
  return new_piece(text(pragma_.empty() ? text(".pragma \"access ", alignment, " ", width, "\";") : pragma_,
                        "\nld", is_volatile ? ".volatile" : "", ".u8 _, [0];"));
}

// The value goes by way of a variable of the thread's own.
void Function::add_access(Line result, Line instruction) {
  const bool loads = !result.empty(), is_volatile = starts_with(after(instruction, " "), "volatile ");
  const std::vector<Line> operands = operands_of(after(instruction, is_volatile ? "volatile " : " "));
  const Line type = type_of(operands[0]);
  const std::string own = room(type), pointer = llvm::pointer_to(type);
  const size_t width = std::max<size_t>(size_of(type), 1);
  if (!loads) body_ += text("  store ", operands[0], ", ", own, location_, "\n");
  const std::string end = value(text("getelementptr ", type, ", ", pointer, " null, i64 1"));
  const std::string bytes = value(text("ptrtoint ", pointer, " ", end, " to i64"));
  const size_t alignment = std::min(width, llvm::number_at(after(operands[2], "align ")));
  call_runtime(loads ? "read" : "write",
               text(access_piece(width, alignment, is_volatile), ", ", cast(operands[1], "i8"), ", ",
                    cast(own, "i8"), ", i64 ", bytes, ", i32 ", width));
  if (loads) body_ += text("  ", result, " = load ", type, ", ", own, location_, "\n");
}

void Function::add_call(Line result, Line line) {
  const Line callee = llvm::symbol_in(line);
  std::vector<Line> arguments = operands_of(after(after(line, text("@", callee)), "("));
  if (starts_with(callee, "llvm.nvvm.read.ptx.sreg.")) {
    std::string name(after(callee, "sreg."));
    add_piece(result, "i32", text("mov.u32 $0, %", name, ";"), "=r", {});
  } else if (is_among(callee, "vprintf malloc free __assertfail")) {
    arguments.resize(2, "i64 0");
    add_piece(result, callee == "malloc" ? Line(bytes_) : "i32",
              text(".param .b64 a; .param .b64 b; .param .b64 r; st.param.b64 [a], $1; st.param.b64 [b], $2;",
                   "call (r), ", callee, ", (a, b); ld.param.b64 $0, [r];"),
              "=l,l,l", arguments);
  } else if (starts_with(callee, "llvm.mem")) {
    call_runtime(starts_with(callee, "llvm.memset") ? "memset" : "memmove",
                 text(access_piece(1, 1, false), ", ", plain(arguments[0]), ", ", plain(arguments[1]), ", ",
                      plain(arguments[2])));
  } else if (starts_with(callee, "llvm.nvvm.") || starts_with(callee, "llvm.va_")) {
    obstacle = text("uses ", callee);
  } else if (callee == "llvm.trap") {
    add_piece("", "", "trap;", "", {});
  } else if (starts_with(callee, "llvm.")) {
    if (!starts_with(callee, "llvm.lifetime.")) body_ += text(line, "\n");
  } else if (const auto known = file_.functions.find(callee); known != file_.functions.end()) {
    symbols.insert(*known);
    call_runtime("call", new_piece(""));
    body_ += text(line, "\n");
    call_runtime("return", "");
  } else {
    obstacle = callee.empty() ? "uses a virtual function or a pointer to a function"
                              : "calls a function in another file";
  }
}

// A CPU has other results than a GPU for a shift that is too long, and for a number that no integer holds.
bool Function::add_arithmetic(Line result, Line instruction) {
  const Line opcode = before(instruction, " ");
  const std::vector<Line> operands =
      operands_of(after(instruction, contains(instruction, " exact ") ? "exact " : " "));
  const bool converts = is_among(opcode, "fptosi fptoui");
  if (!converts && !is_among(opcode, "shl lshr ashr")) return false;
  const Line from = type_of(operands[0]), to = converts ? last_word(operands[0]) : from;
  if (!is_among(to, "i32 i64")) return false;
  const Line sign = opcode == "shl" ? "b" : is_among(opcode, "ashr fptosi") ? "s" : "u";
  const std::string type = text(".", sign, to.substr(1)), letter = to == "i32" ? "r" : "l";
  if (converts)
    add_piece(result, to, text("cvt.rzi", type, ".f", 8 * size_of(from), " $0, $1;"),
              text("=", letter, from == "float" ? ",f" : ",d"), {before(operands[0], " to ")});
  else
    add_piece(result, to, text(opcode == "shl" ? "shl" : "shr", type, " $0, $1, $2;"),
              text("=", letter, ",", letter, ",r"), {operands[0], text(from, " ", operands[1])});
  return true;
}

// The address of one of the runtime's variables is no constant, and so no expression that holds it can be.
std::string Function::with_plain_operands(std::string line) {
  const auto in_prologue = [&](const std::string& instruction) {
    prologue_ += text("  %sim.address", ++names_, " = ", instruction, "\n");
    return text("%sim.address", names_);
  };
  const size_t first = contains(line, " asm ") ? line.find("\"(") : 0;
  for (size_t at = first; (at = line.find('@', at + 1)) != std::string::npos;) {
    const Line symbol = llvm::symbol_in(Line(line).substr(at));
    const size_t length = symbol.size() + (line[at + 1] == '"' ? 3 : 1);
    if (starts_with(symbol, "_ZTV") || (file_.functions.count(symbol) != 0 && line[at + length] != '('))
      obstacle = "uses a virtual function or a pointer to a function";
    if (const auto pointer = file_.pointers.find(symbol); pointer != file_.pointers.end()) {
      symbols.insert(pointer->first);
      line.replace(at, length, in_prologue(pointer->second));
    }
  }
  for (size_t at = line.size(); (at = line.rfind(" (", at - 1)) != std::string::npos && at > first;) {
    Line head = Line(line).substr(0, at);
    while (is_among(last_word(head), "inbounds nuw nusw nsw exact eq ne ult ugt ule uge"))
      head = head.substr(0, head.rfind(' '));
    const Line opcode = last_word(head);
    const bool has_two = is_among(opcode, "add sub mul and or xor shl lshr ashr udiv sdiv urem srem icmp");
    if (!has_two && !is_among(opcode, "getelementptr bitcast ptrtoint inttoptr trunc zext sext select"))
      continue;
    const size_t start = head.size() - opcode.size();
    std::string instruction = line.substr(start, at - start);
    const std::vector<Line> parts = operands_of(Line(line).substr(at + 2));
    for (const Line& part : parts)
      instruction += &part == parts.data() ? text(" ", part) : text(", ", has_two ? last_word(part) : part);
    const size_t end = parts.back().data() + parts.back().size() + 1 - line.data();
    line.replace(start, end - start, in_prologue(instruction));
    at = start;
  }
  return line;
}

void Function::add(Line original) {
  if (!starts_with(original, "  ") || llvm::describes_variable(original)) {
    body_ += text(original, "\n");
    return;
  }
  const std::string line = with_plain_operands(std::string(original));
  const Line result = llvm::result_of(line);
  const Line instruction = result.empty() ? Line(line).substr(2) : after(line, " = ");
  const Line opcode = before(instruction, " ");
  location_ = llvm::location_of(line);
  if (opcode == "alloca") own_.emplace(result);
  if (contains(line, ", !llvm.loop ")) call_runtime("loop", new_piece(""));

  if (is_among(opcode, "atomicrmw cmpxchg") || starts_with(after(instruction, " "), "atomic "))
    obstacle = "uses one of the compiler's own __atomic or __sync functions";
  else if (is_among(opcode, "call tail"))
    contains(before(line, "\""), " asm ") ? add_asm(result, line) : add_call(result, line);
  else if (is_among(opcode, "load store") && own_.count(last_word(operands_of(instruction)[1])) == 0)
    add_access(result, instruction);
  else if (!add_arithmetic(result, instruction))
    body_ += line + "\n";
}

std::string Function::body() const { return obstacle.empty() ? prologue_ + body_ : "  unreachable\n"; }

}  // namespace sim::debug
