#include "simcc/static_names.h"

#include "simcc/llvm_text.h"
#include "simcc/options.h"

namespace sim {
namespace {

constexpr const char* symbol_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$.";

// "[2 x i32] addrspace(4)*", for a variable's line.
std::string pointer_type(llvm::Line variable) {
  const llvm::Line space = llvm::after(variable, "addrspace(");
  const llvm::Line rest =
      llvm::after(space, contains(space.substr(0, 40), " global ") ? " global " : " constant ");
  return text(llvm::type_of(llvm::operands_of(rest)[0]), " addrspace(", space.substr(0, 1), ")*");
}

void rename_symbol(std::string& llvm_text, const std::string& name, const std::string& use) {
  for (size_t at = 0; (at = llvm_text.find(name, at)) != std::string::npos; at += name.size()) {
    if (llvm_text.find_first_not_of(symbol_letters, at + 1) == at + name.size())
      llvm_text.replace(at, name.size(), use);
  }
}

// clang 14 does not think that the host could reach one in a nameless namespace, or a const one.
bool is_hidden_from_host(llvm::Line variable) {
  return (starts_with(variable, "@_ZL") || starts_with(variable, "@_ZN")) && !contains(variable, " undef,") &&
         (contains(variable, " = internal addrspace(1) ") || contains(variable, " = internal addrspace(4) "));
}

}  // namespace

std::string with_one_name_for_each_variable(const std::string& original) {
  const llvm::Module module(original);
  std::string llvm_text = original;
  for (const llvm::Line line : module.lines) {
    const llvm::Line symbol = starts_with(line, "@") ? llvm::symbol_in(line) : "";
    const llvm::Line plain = symbol.substr(0, symbol.find("__static__"));
    const std::string name = text("@", plain);
    if (is_hidden_from_host(line) && plain == symbol) {
      const size_t at = llvm_text.find(text("\n", name, " = internal ")) + name.size() + sizeof " = ";
      const size_t kind = llvm_text.find(") ", at) + 2;
      if (llvm_text.compare(kind, 6, "global") == 0) llvm_text.insert(kind, "externally_initialized ");
      llvm_text.erase(at, sizeof "internal");
      rename_symbol(llvm_text, name, name + "__static__0");
    } else if (plain != symbol && !module.variable(plain).empty()) {
      const std::string from = pointer_type(line), to = pointer_type(module.variable(plain));
      const bool needs_cast = from != to && llvm::pointer_to("i8") != "ptr";
      const size_t declaration = llvm_text.find(text("\n", name, " = "));
      llvm_text.erase(declaration, llvm_text.find('\n', declaration + 1) - declaration);
      rename_symbol(llvm_text, name,
                    needs_cast ? text("bitcast (", from, " @", symbol, " to ", to, ")") : text("@", symbol));
    }
  }
  return llvm_text;
}

std::string with_names_as_registered(std::string module, std::string_view host_object) {
  for (const std::string_view mark : {"__intern__", "__static__"}) {
    for (size_t at = 0; (at = module.find(mark, at)) != std::string::npos; ++at) {
      const size_t name = module.find_last_not_of(symbol_letters, at) + 1, line = module.rfind('\n', at) + 1;
      const size_t end = module.find_first_not_of("0123456789abcdef", at + mark.size());
      if (module.compare(name, 2, "_Z") != 0 || contains(host_object, module.substr(name, end - name)))
        continue;
      module.erase(at, end - at);
      const Words before = flags(module.substr(line, name - line));
      const bool declares_it = module.find('=', line) > name;
      if (declares_it && !before.empty() && (before[0] == ".weak" || before[0] == ".visible"))
        module.replace(line, before[0].size(), before[0].size(), ' ');
    }
  }
  return module;
}

}  // namespace sim
