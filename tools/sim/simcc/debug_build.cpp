#include "simcc/debug_build.h"

#include <filesystem>
#include <stdexcept>

#include "runtime/ptx/syntax.h"
#include "simcc/clang.h"
#include "simcc/debug_function.h"
#include "simcc/device_code.h"
#include "simcc/message.h"
#include "simcc/steps.h"
#include "support/subprocess.h"

namespace sim::debug {
namespace {

using llvm::after;
using llvm::operands_of;

// What only a GPU's compiler knows, and names that the runtime gives gdb.
const std::pair<Line, Line> replacements[] = {
    {" addrspace(1)", ""},
    {" addrspace(3)", ""},
    {" addrspace(4)", ""},
    {" addrspacecast ", " bitcast "},
    {" ptx_kernel ", " "},
    {" call contract ", " call "},
    {"!\"Dwarf Version\", i32 2", "!\"Dwarf Version\", i32 4"},
    {"isOptimized: true", "isOptimized: false"},
    {"Variable(name: \"threadIdx\"", "Variable(name: \"__threadIdx\""},
    {"Variable(name: \"blockIdx\"", "Variable(name: \"__blockIdx\""},
    {"Variable(name: \"blockDim\"", "Variable(name: \"__blockDim\""},
    {"Variable(name: \"gridDim\"", "Variable(name: \"__gridDim\""}};

const std::map<Line, Line> element_types = {{"i8", "\"char\", size: 8, encoding: DW_ATE_signed_char"},
                                            {"i16", "\"short\", size: 16, encoding: DW_ATE_signed"},
                                            {"i32", "\"int\", size: 32, encoding: DW_ATE_signed"},
                                            {"i64", "\"long long\", size: 64, encoding: DW_ATE_signed"},
                                            {"float", "\"float\", size: 32, encoding: DW_ATE_float"},
                                            {"double", "\"double\", size: 64, encoding: DW_ATE_float"}};

// clang gives a static kernel's or variable's name an ending that gdb cannot read.
std::string with_plain_name(Line node) {
  const Line name = contains(node, "linkageName: ") ? llvm::Module::field(node, "linkageName") : Line();
  const size_t ending = std::min(name.find("__intern__"), name.find("__static__"));
  return ending == Line::npos ? std::string(node) : replaced(node, name, name.substr(0, ending));
}

class HostModule {
 public:
  HostModule(const llvm::Module& module, const ptx::Module& checked, std::string identity)
      : module_(module), checked_(checked), identity_(std::move(identity)) {
    for (const Line line : module.lines) {
      if (starts_with(line, "define ")) file_.functions.insert(llvm::symbol_in(line));
      if (starts_with(line, "%")) llvm_text += text(line, "\n");  // A struct's type.
      if (starts_with(line, "@") && !starts_with(line, "@llvm.")) add_variable(line);
    }
    for (size_t number = 0; number < module.lines.size(); ++number) {
      if (starts_with(module.lines[number], "define "))
        add_function(number);
      else
        add_other(module.lines[number]);
    }
    for (const auto& [symbol, definition] : kernels_) add_kernel(symbol, definition);
    add_runtime();
  }

  std::string ptx() const {
    std::string sources;
    for (const auto& [path, number] : file_.source_numbers)
      sources += text(".file ", number + first_source_number, " \"",
                      replaced(replaced(path, "\\", "\\\\"), "\"", "\\\""), "\"\n");
    return text("\n", sources, file_.ptx);
  }

  std::string llvm_text;

 private:
  // For a variable that the runtime holds there is only a pointer, which gdb follows.
  void add_variable(Line line) {
    const Line symbol = llvm::symbol_in(line), name = line.substr(0, line.find(" = "));
    const size_t kind = std::min(line.find(" global "), line.find(" constant "));
    if (kind == Line::npos) return void(llvm_text += text(line, "\n"));  // An alias.
    const Line first = operands_of(after(line.substr(kind + 1), " "))[0], type = type_of(first);
    const std::string pointer = llvm::pointer_to(type),
                      node(after(line, ", !dbg ").substr(0, after(line, ", !dbg ").find(',')));
    std::string described = node.empty() ? "" : ", !dbg " + node;
    const bool is_runtimes = checked_.variables.count(text(symbol)) != 0;
    is_behind_pointer_[node] = is_runtimes;
    if (is_runtimes || first == type) llvm_text += text(name, " = extern_weak global ", type, "\n");
    if (is_runtimes) {
      if (node.empty() && starts_with(type, "[0 x ")) described = describe_extern_array(symbol, type);
      llvm_text += text("@\"", symbol, ".at\" = internal global ", pointer, " null", described, "\n");
      file_.pointers[symbol] =
          text("load ", pointer, ", ", llvm::pointer_to(pointer), " @\"", symbol, ".at\"");
      variable_types_[symbol] = pointer;
    } else if (first != type) {
      llvm_text += text(name, " = internal global ", first, ", align 16", described, "\n");
      at_start_ += text("  call void @sim_debug_add_constant(i64 ptrtoint (", pointer, " ", name,
                        " to i64), i64 ptrtoint (", pointer, " getelementptr (", type, ", ", pointer,
                        " null, i64 1) to i64))\n");
    }
  }

  // clang describes no `extern __shared__` array, so gdb is told of a pointer to its first element.
  std::string describe_extern_array(Line symbol, Line type) {
    const auto element = element_types.find(after(type.substr(0, type.size() - 1), " x "));
    const std::string node = text("!", first_own_node + nodes_++),
                      variable = text("!", first_own_node + nodes_++);
    own_nodes_ += text(
        node, " = !DIGlobalVariableExpression(var: ", variable, ", expr: !DIExpression())\n", variable,
        " = distinct !DIGlobalVariable(name: \"", symbol, "\", isLocal: true, isDefinition: true, ",
        "type: !DIDerivedType(tag: DW_TAG_pointer_type, size: 64, baseType: ",
        element == element_types.end() ? "null" : text("!DIBasicType(name: ", element->second, ")"), "))\n");
    extern_arrays_ += text(", ", node);
    return ", !dbg " + node;
  }

  // The host's side may have a function of the same name, so each is internal.
  void add_function(size_t& number) {
    std::string definition(module_.lines[number]);
    const Line symbol = llvm::symbol_in(module_.lines[number]);
    for (const Line word : {" internal ", " private ", " dso_local ", " linkonce_odr ", " weak_odr ",
                            " weak ", " available_externally ", " hidden ", " protected "})
      definition = replaced(definition, word, " ");
    if (const size_t at = definition.rfind(" comdat"); at != std::string::npos)
      definition.erase(at, definition.find(' ', at + 1) - at);
    Function& function = functions_.try_emplace(symbol, file_).first->second;
    const auto compiled = checked_.functions.find(text(symbol));
    if (compiled != checked_.functions.end() && compiled->second.is_kernel)
      kernels_[symbol] = module_.lines[number];
    while (module_.lines[++number] != "}") function.add(module_.lines[number]);
    llvm_text += text("define internal ", after(definition, "define "), "\n", function.body(), "}\n");
  }

  void add_other(Line line) {
    const Line name = line.substr(0, line.find(" = "));
    for (const Line start : {"%", "@", "$", "target ", "source_filename "}) {
      if (starts_with(line, start)) return;
    }
    if (starts_with(line, "attributes ")) {
      llvm_text += text(name, " = { uwtable \"frame-pointer\"=\"all\" }\n");
    } else if (starts_with(line, "declare ") && !contains(line, "@llvm.")) {
      llvm_text +=
          text("declare extern_weak ", after(line, contains(line, "dso_local ") ? "dso_local " : " "), "\n");
    } else if (const auto known = is_behind_pointer_.find(text(name));
               !name.empty() && known != is_behind_pointer_.end()) {
      llvm_text += text(line.substr(0, line.find("!DIExpression(")), "!DIExpression(",
                        known->second ? "DW_OP_deref" : "", "))\n");
    } else if (contains(line, "!DICompileUnit(") && !extern_arrays_.empty()) {
      const Line old = llvm::Module::field(line, "globals"), list = module_.node(old);
      const std::string all = list.empty() ? "!{" + extern_arrays_.substr(2)
                                           : text(list.substr(0, list.size() - 1), extern_arrays_);
      llvm_text += text(replaced(line.substr(0, line.size() - 1), text(", globals: ", old), ""),
                        ", globals: ", all, "})\n");
    } else {
      llvm_text += text(with_plain_name(line), "\n");
    }
  }

  void follow_calls(Line symbol, std::set<Line>& reached) const {
    if (!reached.insert(symbol).second || functions_.count(symbol) == 0) return;
    for (const Line next : functions_.at(symbol).symbols) follow_calls(next, reached);
  }

  std::string string_constant(Line letters) {
    const std::string type = text("[", letters.size() + 1, " x i8]"), name = text("@sim.text", nodes_++);
    llvm_text += text(name, " = private constant ", type, " c\"", letters, "\\00\"\n");
    return text(bytes_, " bitcast (", llvm::pointer_to(type), " ", name, " to ", bytes_, ")");
  }

  // A thread starts by learning where the variables lie, and by unpacking the kernel's arguments.
  void add_kernel(Line symbol, Line definition) {
    std::set<Line> reached;
    follow_calls(symbol, reached);
    Function start(file_);
    for (const auto& [variable, pointer] : variable_types_) {
      if (reached.count(variable) == 0 && checked_.variables.at(text(variable)).space == "shared") continue;
      const std::string address = text("%at", nodes_++);
      start.add_piece(address, pointer, text("mov.u64 $0, ", replaced(variable, "$", "$$"), ";"), "=l", {});
      start.add_as_it_is(
          text("store ", pointer, " ", address, ", ", llvm::pointer_to(pointer), " @\"", variable, ".at\""));
    }
    std::string arguments, obstacle, namings;
    const std::vector<Line> parameters = operands_of(after(after(definition, "@"), "("));
    for (size_t i = 0; i < parameters.size(); ++i) {
      const bool is_struct = contains(parameters[i], " byval(");
      const std::string type(type_of(parameters[i])), pointer = is_struct ? type : llvm::pointer_to(type);
      start.add_as_it_is(
          text("%place", i, " = getelementptr i64, ", llvm::pointer_to("i64"), " %all, i64 ", i));
      start.add_as_it_is(text("%number", i, " = load i64, ", llvm::pointer_to("i64"), " %place", i));
      start.add_as_it_is(text("%pointer", i, " = inttoptr i64 %number", i, " to ", pointer));
      if (!is_struct) start.add_as_it_is(text("%value", i, " = load ", type, ", ", pointer, " %pointer", i));
      arguments += text(i == 0 ? "" : ", ", parameters[i].substr(0, parameters[i].rfind(' ')),
                        is_struct ? " %pointer" : " %value", i);
    }
    const std::string name = text("@sim.start", nodes_++), key = text(identity_, "_", nodes_++);
    llvm_text += text("define internal void ", name, "(", llvm::pointer_to("i64"), " %all) uwtable {\n",
                      start.body(), "  call void @\"", symbol, "\"(", arguments, ")\n  ret void\n}\n");

    std::vector<unsigned> pieces = start.pieces;
    for (const auto& [own, function] : functions_) {
      if (reached.count(own) == 0) continue;
      pieces.insert(pieces.end(), function.pieces.begin(), function.pieces.end());
      if (obstacle.empty()) obstacle = function.obstacle;
    }
    for (const unsigned piece : pieces) namings += text("mov.u64 _, piece$", piece, ";\n");
    file_.ptx += text(".entry ", symbol, "$debug", key, "() {\n", namings, "}\n");
    at_start_ += text("  call void @sim_debug_add_kernel(", string_constant(key), ", ", start_type_, " ",
                      obstacle.empty() ? name : "null", ", ", string_constant(obstacle), ")\n");
  }

  void add_runtime() {
    const std::string constructor = llvm::pointer_to("void ()"),
                      entry = text("{ i32, ", constructor, ", ", bytes_, " }");
    for (const Line function :
         {"add_kernel(P, S, P)", "add_constant(i64, i64)", "run(i32, P, i32, i32)",
          "read(i32, P, P, i64, i32)", "write(i32, P, P, i64, i32)", "memset(i32, P, i8, i64)",
          "memmove(i32, P, P, i64)", "loop(i32)", "call(i32)", "return()"})
      llvm_text +=
          text("declare void @sim_debug_", replaced(replaced(function, "P", bytes_), "S", start_type_), "\n");
    llvm_text += text("define internal void @sim.register() {\n", at_start_, "  ret void\n}\n",
                      "@llvm.global_ctors = appending global [1 x ", entry, "] [", entry, " { i32 101, ",
                      constructor, " @sim.register, ", bytes_, " null }]\n", own_nodes_);
  }

  static constexpr size_t first_own_node = 100000000;
  const llvm::Module& module_;
  const ptx::Module& checked_;
  const std::string identity_, bytes_ = llvm::pointer_to("i8");
  const std::string start_type_ = llvm::pointer_to(text("void (", llvm::pointer_to("i64"), ")"));
  File file_{module_};
  std::map<Line, Function> functions_;
  std::map<Line, Line> kernels_;
  std::map<Line, std::string> variable_types_;
  std::map<std::string, bool> is_behind_pointer_;  // By the node that describes the variable.
  std::string at_start_, own_nodes_, extern_arrays_;
  size_t nodes_ = 0;
};

void compile_text(const Words& command, const std::string& llvm_text, const std::string& output) {
  write_file(output + ".ll", llvm_text);
  const Finished step =
      run_subprocess(joined({command, {"-O0", "-w", "-x", "ir", output + ".ll", "-o", output}}));
  if (!step.succeeded) throw std::runtime_error(step.output);
}

// Writes an object file, and returns the pieces.
std::string make_object(const std::string& llvm_text, Line checked_ptx, const std::string& object) {
  // This only inlines the simulator's headers, so that each of their `asm` statements has a line of the
  // user's.
  compile_text(joined({{clang().program}, flags("-cc1 -triple nvptx64-nvidia-cuda -emit-llvm")}),
               prepare_device_code(llvm_text, support_folder() + "/include", true).checked,
               object + ".inlined");
  std::string inlined = llvm::with_escaped_strings(read_file(object + ".inlined"));
  for (const auto& [old, with] : replacements) inlined = replaced(inlined, old, with);
  const llvm::Module module(inlined);
  const ptx::Module checked(checked_ptx);
  const HostModule host(module, checked, text(std::hash<std::string>{}(inlined)));
  compile_text(joined({clang().command, flags("-c -fPIC -fno-addrsig -ffp-contract=off")}), host.llvm_text,
               object);
  return host.ptx();
}

}  // namespace

std::string with_debug_build(std::string module, const std::string& llvm_text, const std::string& object) {
  const size_t begin = module.find('\f') + 1, end = module.find('\f', begin);
  try {
    if (end != begin)
      module.insert(end, make_object(llvm_text, Line(module).substr(begin, end - begin), object));
  } catch (const std::runtime_error& failure) {
    print({Topic::compile_warning, Place{}, "gdb will not stop inside this file's kernels",
           text("they still run, with every check. clang could not build them for the host: ",
                failure.what())});
  }
  return module;
}

void join_debug_build(const std::string& debug_object, const std::string& whole_object) {
  if (!std::filesystem::exists(debug_object)) return;
  run_step({SIM_COMPILER, "-r", "-nostdlib", whole_object, debug_object, "-o", debug_object + ".joined"});
  std::filesystem::rename(debug_object + ".joined", whole_object);
  std::filesystem::remove(debug_object);
}

}  // namespace sim::debug
