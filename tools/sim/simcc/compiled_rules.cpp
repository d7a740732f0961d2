#include "simcc/compiled_rules.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "runtime/program/validate.h"
#include "runtime/ptx/facts.h"
#include "simcc/refusals.h"

namespace sim {
namespace {

using llvm::Line;

constexpr size_t most_static_shared_bytes = size_t{48} * 1024, most_constant_bytes = size_t{64} * 1024;

// Relative to the working directory, if it lies there, as the compiler's own messages most often are.
Place place_at(const std::string& file, int line) {
  const std::string here = std::filesystem::current_path() / "";
  return {starts_with(file, here) ? file.substr(here.size()) : file, line};
}

Place place_at(const SourceLine& where) { return place_at(where.file, where.line); }

// Their sum, and where the largest is declared.
std::pair<size_t, Place> measure(const std::vector<Declared>& variables, const Facts& facts) {
  size_t total = 0, largest = 0;
  Place place;
  for (const Declared& variable : variables) {
    const auto known = facts.variables.find(variable.symbol);
    total += variable.bytes;
    if (known == facts.variables.end() || variable.bytes < largest) continue;
    if (variable.bytes > largest || known->second.where.line > place.line)
      place = place_at(known->second.where);
    largest = variable.bytes;
  }
  return {total, place};
}

void check_sizes(std::string_view ptx, const Facts& facts, std::vector<Message>& messages) {
  for (const KernelSharedMemory& kernel : shared_memory_in(ptx)) {
    const auto [bytes, place] = measure(kernel.arrays, facts);
    const auto known = facts.kernels.find(kernel.kernel);
    if (bytes <= most_static_shared_bytes || known == facts.kernels.end()) continue;
    messages.push_back(
        refused_by_nvcc(place,
                        text("kernel ", known->second.name, " declares ", bytes,
                             " bytes of shared memory, and the limit is ", most_static_shared_bytes),
                        "use smaller tiles. See lesson 05."));
  }
  if (const auto [bytes, place] = measure(constant_memory_in(ptx), facts); bytes > most_constant_bytes)
    messages.push_back(
        refused_by_nvcc(place,
                        text("the file has ", bytes, " bytes of __constant__ variables, and the limit is ",
                             most_constant_bytes),
                        "put the large ones in memory from cudaMalloc."));
}

// nvcc lets a write to an element pass, and the runtime reports that.
void check_constant_write(const llvm::Module& module, Line store, std::vector<Message>& messages) {
  const Line variable = module.variable(llvm::symbol_in(llvm::operands_of(store).at(1)));
  const Line name = llvm::Module::field(module.child(module.debug_node(variable), "var"), "name");
  if (!contains(variable, "addrspace(4)") || variable.find_first_of("[{%") != Line::npos || name.empty())
    return;
  messages.push_back(refused_by_nvcc(
      place_of(module, store), text("device code writes the __constant__ variable `", name, "`"),
      "only the host sets it, with cudaMemcpyToSymbol. Declare it __device__ if a kernel must write it."));
}

// The symbol of a constant array from outside any function, if it may be the host's.
std::string constant_array_in(const llvm::Module& module, Line instruction) {
  const Line symbol = llvm::symbol_in(instruction), variable = module.variable(symbol);
  if (!contains(variable, " constant [") || contains(variable, "external") || starts_with(symbol, "_ZZ") ||
      starts_with(symbol, "_ZT"))
    return "";
  if (ends_with(symbol, ".const"))
    return std::string(symbol.substr(0, symbol.rfind('.')));  // Of a constexpr one.
  // The host's own use of one shows in a longer ending. See static_names.h.
  return std::string(contains(variable, "addrspace(4)") && ends_with(symbol, "__static__0")
                         ? symbol.substr(0, symbol.find("__static__"))
                         : "");
}

// clang copies the host's constant arrays to the device, where they look like __constant__ ones.
void check_constant_arrays(const std::map<std::string, Place>& arrays, const std::string& marked_text,
                           std::vector<Message>& messages) {
  std::string marked;
  for (const std::string& line : split(marked_text, "\n")) {
    if (starts_with(line, "@llvm.") && contains(line, ".used = ")) marked += line;
  }
  const Words symbols = split(marked, " ,()[]@\"");
  for (const auto& [symbol, place] : arrays) {
    if (!marked_text.empty() && std::find(symbols.begin(), symbols.end(), symbol) == symbols.end())
      messages.push_back(
          refused_by_nvcc(place, text("device code uses `", as_declared(symbol), "`, a variable of the host"),
                          "declare it __constant__, or inside the kernel. See lesson 01."));
  }
}

// clang lets both sides call any lambda.
void check_lambda(const llvm::Module& module, Line definition, const std::set<Line>& marked_groups,
                  const Options& options, std::vector<Message>& messages) {
  const Line function = module.debug_node(definition), closure = module.child(function, "scope");
  if (!starts_with(llvm::Module::field(function, "name"), "operator()") ||
      !llvm::Module::field(closure, "name").empty())
    return;
  // It is written in a function, and that function is no part of the device's code.
  Line around = closure;
  while (!around.empty() && !contains(around, "DISubprogram(")) around = module.child(around, "scope");
  if (!starts_with(llvm::symbol_in(definition), "_ZZ") || contains(around, "DISPFlagDefinition")) return;
  const Line group = llvm::after(definition.substr(definition.rfind(')')), "#");
  if (marked_groups.count(group.substr(0, group.find(' '))) == 0)
    messages.push_back(refused_by_nvcc(
        place_of(module, definition), "device code uses a lambda, which exists only on the host",
        "write __device__ after the lambda's [], and give nvcc --extended-lambda. See lesson 01."));
  else if (!options.extended_lambda)
    messages.push_back(refused_by_nvcc(place_of(module, definition),
                                       "a __device__ lambda in host code needs a flag",
                                       "compile with --extended-lambda."));
}

// The instructions of each function that launches a kernel.
std::map<Line, std::vector<Line>> launchers_of(const llvm::Module& module) {
  std::map<Line, std::vector<Line>> launchers;
  Line function;
  std::vector<Line> body;
  bool launches = false;
  for (const Line line : module.lines) {
    if (starts_with(line, "define ")) function = llvm::symbol_in(line), body.clear(), launches = false;
    if (starts_with(line, "  ")) body.push_back(line);
    launches = launches || (starts_with(line, "  ") && contains(line, "@__cudaPushCallConfiguration("));
    if (line == "}" && launches) launchers[function] = body;
  }
  return launchers;
}

}  // namespace

Place place_of(const llvm::Module& module, Line line) {
  const Line node = module.debug_node(line);
  const Line scope = contains(node, "DILocation(") ? module.child(node, "scope") : node;
  return place_at(module.file_of(scope),
                  static_cast<int>(llvm::number_at(llvm::Module::field(node, "line"))));
}

std::vector<Message> check_instructions(std::string_view ptx, const Options& options) {
  std::vector<Message> messages;
  for (const Refusal& refusal : validate_ptx(ptx, options.architecture)) {
    messages.push_back(
        refusal.by_card
            ? refused_by_nvcc(place_at(refusal.where), refusal.why,
                              "name a newer card with -arch, or keep the call to those "
                              "that have it with `#if __CUDA_ARCH__ >= ...`.")
            : Message(Topic::refused, place_at(refusal.where), refusal.why,
                      way_out(refusal.where.line != 0 ? "write it in plain CUDA"
                                                      : "it is in a library's kernel, so compile that for an "
                                                        "older card with -arch=sm_80")));
    messages.back().stops_the_build = true;
  }
  return messages;
}

std::vector<Message> check_compiled_code(std::string_view llvm_text, std::string_view ptx,
                                         std::string_view facts, const Options& options,
                                         const std::function<std::string()>& marked_text) {
  const llvm::Module module(llvm_text);
  std::set<Line> marked_groups;  // Of attributes, for functions that say __device__. See cuda_runtime.h.
  for (const Line line : module.lines) {
    const Line group = starts_with(line, "attributes #") ? llvm::after(line, "#") : "";
    if (contains(group, " noprofile ")) marked_groups.insert(group.substr(0, group.find(' ')));
  }
  std::vector<Message> messages;
  std::map<std::string, Place> arrays;
  for (const Line line : module.lines) {
    if (starts_with(line, "define ")) check_lambda(module, line, marked_groups, options, messages);
    if (!starts_with(line, "  ") || !contains(line, "@")) continue;
    if (starts_with(line, "  store ")) check_constant_write(module, line, messages);
    if (const std::string array = constant_array_in(module, line);
        !array.empty() && !is_library_file(place_of(module, line).file))
      arrays.emplace(array, place_of(module, line));
    if (contains(line, "@cudaLaunchDevice(")) return {launch_from_kernel(place_of(module, line))};
  }
  if (!arrays.empty()) check_constant_arrays(arrays, marked_text(), messages);
  const std::vector<Message> refusals = check_instructions(ptx, options);
  messages.insert(messages.end(), refusals.begin(), refusals.end());
  if (refusals.empty()) check_sizes(ptx, Facts(facts), messages);  // Otherwise it may not be readable.
  return messages;
}

bool has_overloads_on_both_sides(std::string_view llvm_text, const Words& host_symbols) {
  const auto name_of = [](const std::string& symbol) { return split(as_declared(symbol), "(").at(0); };
  std::set<std::string> symbols, names;
  const llvm::Module module(llvm_text);
  for (const Line line : module.lines) {
    if (!starts_with(line, "define ") && !starts_with(line, "declare ")) continue;
    names.insert(name_of(*symbols.emplace(llvm::symbol_in(line)).first));
  }
  return std::any_of(host_symbols.begin(), host_symbols.end(), [&](const std::string& symbol) {
    return starts_with(symbol, "_Z") && symbols.count(symbol) == 0 && names.count(name_of(symbol)) != 0 &&
           !contains(symbol, "6thrust") && !contains(symbol, "N3cub") &&
           !starts_with(name_of(symbol), "operator new") && !starts_with(name_of(symbol), "operator delete");
  });
}

std::vector<Message> compare_launchers(std::string_view as_it_is, std::string_view as_meant) {
  const llvm::Module module(as_it_is), meant(as_meant);
  const auto is_number = [](const std::string& word) {
    return word.find_first_not_of("-0123456789") == word.npos;
  };
  auto twins = launchers_of(meant);
  for (const auto& [name, body] : launchers_of(module)) {
    const std::vector<Line>& twin = twins[name];
    for (size_t at = 0; twin.size() == body.size() && at < body.size(); ++at) {
      const Words words = split(body[at], " ,()"), others = split(twin[at], " ,()");
      const auto [word, other] = std::mismatch(words.begin(), words.end(), others.begin(), others.end());
      if (words.size() != others.size() || word == words.end() || !is_number(*word) || !is_number(*other) ||
          place_of(module, body[at]).line == 0)
        continue;
      return {
          {Topic::architecture_on_host, place_of(module, body[at]),
           text("a constant here has different values, ", *word, " and ", *other,
                ", on the host and in kernels, because __CUDA_ARCH__ is not defined in host code"),
           "a file is compiled once for each side, and `#if __CUDA_ARCH__ >= ...` is false for the host. Use "
           "one "
           "value for both, or let the host choose from cudaGetDeviceProperties and pass it to the kernel."}};
    }
  }
  return {};
}

}  // namespace sim
