#include "simcc/nvcc_rules.h"

#include <algorithm>

#include "runtime/report/trace.h"
#include "simcc/options.h"
#include "simcc/refusals.h"
#include "support/text.h"

namespace sim {
namespace {

struct Rule {
  const char *clang_says, *what, *hint;  // % stands for the first name that clang quotes.
};

constexpr const char* launch_it =
    "launch it from the host as kernel<<<blocks, threads>>>(...), or declare it __device__ for kernels to "
    "call. See lesson 01.";
constexpr const char* not_a_member = "move it out of the class, and pass it what it needs as arguments.";
constexpr const char* global_alone =
    "keep __global__ alone, and move what both need into a function of its own. See lesson 01.";

constexpr Rule rules[] = {
    {"reference to __device__ function 'sim_built_in", "host code uses threadIdx or one of its kin",
     "they have values only in a __global__ or __device__ function. See lesson 02."},
    {"reference to __host__ variable 'cout'", "device code uses `std::cout`, a variable of the host",
     "a kernel prints with printf."},
    {"reference to __host__ variable", "device code uses `%`, a variable of the host",
     "pass its value as an argument, or declare it __device__ and set it with cudaMemcpyToSymbol. See lesson "
     "01."},
    {"__shared__ local variables not allowed", "host code declares a __shared__ variable",
     "it belongs in a __global__ or __device__ function. See lesson 04."},
    {"' not configured", "kernel % is called without <<<...>>>", launch_it},
    {"kernel call to non-global function", "`%` is launched with <<<...>>>, but is not a kernel",
     "declare it __global__. See lesson 01."},
    {"cannot use variable-length arrays", "the size of an array in device code must be known when compiling",
     "use a constant that is large enough, or memory from cudaMalloc."},
    {"cannot use 'throw'", "device code has no exceptions", "return an error value, or use assert."},
    {"cannot use 'try'", "device code has no exceptions", "return an error value, or use assert."},
    {"must be a free function or static member", "a kernel cannot be a member function", not_a_member},
    {"is a member function; this may not be accepted", "a kernel cannot be a member function", not_a_member},
    {"cannot overload __global__ function", "kernel % is declared again without __global__",
     "write __global__ here too."},
    {"must have void return type", "a kernel must return void",
     "write the result through a pointer to device memory. See lesson 01."},
    {"'global' and '", "a kernel cannot also be __device__ or __host__", global_alone},
    {"' and 'global' attributes", "a kernel cannot also be __device__ or __host__", global_alone},
    {"are not allowed on non-static local variables",
     "a __device__, __constant__ or __managed__ variable is declared inside a function",
     "move it to the top of the file, outside any function. See lesson 01."},
    {"dynamic initialization is not supported",
     "the first value of this variable is not known when compiling",
     "let the host set it with cudaMemcpyToSymbol. See lesson 01."},
};

std::string first_quoted(const std::string& words) {
  const Words parts = split(" " + words, "'");
  return parts.size() > 1 ? parts[1] : "";
}

// What stands after the mark that notices.h leaves in a message.
std::optional<std::string> notice(const std::string& title, const std::string& mark) {
  const size_t at = title.find(mark);
  if (at == std::string::npos) return {};
  return title.substr(at + mark.size(), title.rfind(" [-W") - at - mark.size());
}

// A use of a function from the side that does not have it.
struct Crossing {
  std::string callee, caller;  // "__host__", "__device__" or "__global__".
  Place declared;
};

std::optional<Crossing> crossing_of(const Diagnostic& error) {
  const Words title = flags(error.message.title);
  if (starts_with(error.message.title, "reference to __") && title.size() > 6 && title[3] == "function")
    return Crossing{title[2], title[title.size() - 2], error.notes.empty() ? Place{} : error.notes[0].place};
  for (const auto& [place, words] : error.notes) {
    const Words reason = flags(notice(words, "not viable: call to ").value_or(""));
    if (reason.size() > 3) return Crossing{reason[0], reason[3], place};
  }
  return {};
}

// clang quotes a name without its namespace, and an operator by its sign or by its operands.
std::string name_of(const Message& error, const Place& declared) {
  const auto says = [&](const char* words) { return contains(error.title, words); };
  const std::string quoted = first_quoted(error.title), type = quoted.substr(0, quoted.find('<'));
  if (says("constructor")) return text(type, "::", type.substr(type.rfind(':') + 1));
  if (says("call to object")) return type + "::operator()";
  if (says("operator[]")) return type + "::operator[]";
  if (says("no viable overloaded")) return "operator" + quoted;
  if (says("invalid operands") || says("invalid argument type")) {
    const std::string rest = source_line(error.place) + " ";
    const size_t sign = std::min<size_t>(std::max(error.place.column, 1), rest.size()) - 1;
    return "operator" + rest.substr(sign, rest.find_first_not_of("+-*/%<>=!&|^~", sign) - sign);
  }
  if (ends_with(declared.file, "/limits")) return "std::numeric_limits::" + type;
  if (ends_with(declared.file, "/cooperative_groups.h")) return "cooperative_groups::" + type;
  return contains(declared.file, "/c++/") ? "std::" + type : type;
}

std::string advice_on(const std::string& name, const Place& declared) {
  if (name == "std::min" || name == "std::max") return "write min or max without std::, or fminf and fmaxf.";
  if (starts_with(name, "std::numeric_limits"))
    return "use FLT_MAX, INT_MAX or INFINITY, or a constexpr variable outside the kernel that holds the "
           "value.";
  if (ends_with(declared.file, "/ostream") || ends_with(declared.file, "/ostream.h"))
    return "a kernel prints with printf.";
  if (is_library_file(declared.file) && starts_with(name, "cuda"))
    return "only host code calls the CUDA runtime.";
  if (is_library_file(declared.file))
    return "most of the standard library is missing in a kernel; printf and the maths functions are there.";
  const std::string declaration = source_line(declared);
  return text("declare it __device__, or __host__ __device__",
              contains(declaration, "constexpr") ? ", or give nvcc --expt-relaxed-constexpr."
              : contains(declaration, "virtual") ? ", in every class that has it."
                                                 : ".");
}

// With dynamic parallelism, a kernel has these too.
constexpr std::string_view device_runtime =
    "cudaMalloc cudaFree cudaGetLastError cudaPeekAtLastError cudaGetErrorString cudaGetErrorName "
    "cudaGetDevice cudaMemcpyAsync cudaMemsetAsync";

Message explain_crossing(const Message& error, const Crossing& crossing) {
  const Place& place = error.place;
  const std::string name = name_of(error, crossing.declared);
  const std::string line = source_line(place);  // An older clang says the same of a launch and of a call.
  const size_t call = std::max(place.column, 1) - 1;
  if (crossing.callee == "__global__" && line.find("<<<", call) < line.find('(', call))
    return launch_from_kernel(place);
  if (crossing.callee == "__global__")
    return refused_by_nvcc(place, text("kernel ", name, " is called without <<<...>>>"), launch_it);
  if (crossing.callee == "__device__")
    return refused_by_nvcc(place, text("host code calls `", name, "`, which exists only on the device"),
                           is_library_file(crossing.declared.file)
                               ? "call it from a __global__ or __device__ function. See lesson 01."
                               : "declare it __host__ __device__ if both sides need it. See lesson 01.");
  if (is_among(name, device_runtime))
    return unsupported(place, text("calling the runtime from a kernel (", name, ")"),
                       "call it from the host");
  const std::string what = text("device code uses `", name, "`, which exists only on the host"),
                    hint = advice_on(name, crossing.declared) + " See lesson 01.";
  if (!contains(error.title, "in __host__ __device__ function")) return refused_by_nvcc(place, what, hint);
  return {Topic::nvcc_refuses, place, what + ". nvcc only warns here, but the call fails on a GPU", hint};
}

bool needs_constant_warp_size(const Diagnostic& error) {
  bool needs_constant = false, uses_warp_size = false;
  const auto read = [&](const Place& place, const std::string& words) {
    for (const char* sign :
         {"constant expression", "variable-length", "variable length", "explicitly-specified"})
      needs_constant = needs_constant || contains(words, sign);
    uses_warp_size = uses_warp_size || contains(source_line(place), "warpSize");
  };
  read(error.message.place, error.message.title);
  for (const auto& [place, words] : error.notes) read(place, words);
  return needs_constant && uses_warp_size;
}

std::optional<Message> find_rule(const Diagnostic& diagnostic) {
  const Message& said = diagnostic.message;
  if (const auto why = notice(said.title, "nvcc refuses: "))
    return refused_by_nvcc(said.place, why->substr(0, why->find("; ")), why->substr(why->find("; ") + 2));
  if (const auto advice = notice(said.title, "removed in CUDA 13: "))
    return Message(
        Topic::removed_in_cuda_13, said.place,
        text("CUDA 13 has removed ", first_quoted(said.title), ", so only an older nvcc accepts this"),
        *advice);
  if (said.is_error() && needs_constant_warp_size(diagnostic))
    return refused_by_nvcc(said.place, "warpSize is not known when compiling",
                           "write 32, or define `constexpr int warp_size = 32;`.");
  if (contains(said.title, "variable-length") && contains(source_line(said.place), "__shared__")) return {};
  for (const Rule& rule : rules) {
    if (!contains(said.title, rule.clang_says)) continue;
    std::string what = rule.what;
    if (contains(what, "%")) what.replace(what.find('%'), 1, first_quoted(said.title));
    return refused_by_nvcc(said.place, what, rule.hint);
  }
  if (const auto crossing = crossing_of(diagnostic)) return explain_crossing(said, *crossing);
  return {};
}

}  // namespace

std::optional<Message> in_cudas_terms(const Diagnostic& diagnostic) {
  std::optional<Message> message = find_rule(diagnostic);
  if (message && message->topic == Topic::nvcc_refuses)
    message->stops_the_build = diagnostic.message.is_error();
  return message;
}

bool is_no_matter_for_nvcc(const Message& warning) {
  return contains(warning.title, "[-Wcuda-compat]") && !contains(warning.title, "member function");
}

}  // namespace sim
