#include <sim/numbers.h>

#include <array>
#include <cstdio>
#include <filesystem>
#include <set>

#include "runtime/ptx/tokens.h"

namespace sim::ptx {
namespace {

using Kind = Operand::Kind;

Operand read_number(Tokens& tokens) {
  const std::string digits(tokens.take());
  const auto in_base = [&](size_t skipped, int base) {
    return static_cast<int64_t>(std::strtoull(digits.c_str() + skipped, nullptr, base));
  };
  Operand number;
  const int mark = digits[0] == '0' ? std::tolower(digits[1]) : 0;
  if (mark == 'f' || mark == 'd') {
    number.kind = mark == 'f' ? Kind::single : Kind::real;
    number.bits = in_base(2, 16);
  } else if (mark != 'x' && digits.find_first_of(".eE") != std::string::npos) {
    static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
    number.kind = Kind::real;
    number.bits = same_bits<int64_t>(strtod_l(digits.c_str(), nullptr, plain));
  } else {
    number.kind = Kind::integer;
    number.bits = mark == 'b' ? in_base(2, 2) : in_base(0, 0);
  }
  return number;
}

Operand read_operand(Tokens& tokens);
Operand read_expression(Tokens& tokens, int loosest = 0);

Operand read_list(Tokens& tokens, std::string_view end) {
  Operand list;
  list.kind = Kind::list;
  while (tokens.peek() != end && (list.parts.empty() || tokens.accept(",")))
    list.parts.push_back(read_operand(tokens));
  tokens.expect(end);
  return list;
}

Operand read_term(Tokens& tokens) {
  Operand term;
  if (tokens.accept("-")) {
    term = read_term(tokens);
    const uint64_t sign = uint64_t{1} << (term.kind == Kind::single ? 31 : 63);
    term.bits = static_cast<int64_t>(term.kind == Kind::integer ? -static_cast<uint64_t>(term.bits)
                                                                : term.bits ^ sign);
  } else if (tokens.accept("~")) {
    term = read_term(tokens);
    term.bits = ~term.bits;
  } else if (tokens.at_number()) {
    term = read_number(tokens);
  } else if (tokens.accept("(")) {  // A call's arguments, or a part of a constant.
    term = read_list(tokens, ")");
    if (term.parts.size() == 1 && term.parts[0].kind != Kind::name) return term.parts[0];
  } else {
    term.name = tokens.take();
    if (term.name == "generic" && tokens.accept("(")) term = read_expression(tokens), tokens.expect(")");
  }
  return term;
}

// A name or a number, with what is added to it: `tile+4*8`, `(1<<4)-1`. The signs bind as in C.
Operand read_expression(Tokens& tokens, int loosest) {
  constexpr std::string_view signs = "|^&<>+-*/";
  constexpr int strengths[] = {0, 1, 2, 3, 3, 4, 4, 5, 5};
  Operand left = read_term(tokens);
  for (size_t sign = 0;
       !tokens.at_end() && (sign = signs.find(tokens.peek()[0])) != std::string_view::npos;) {
    const bool joins_two_results = signs[sign] == '|' && left.kind == Kind::name;
    if (strengths[sign] < loosest || joins_two_results) break;
    const std::string_view word = tokens.take();
    if (word == "<" || word == ">") tokens.expect(word);
    const Operand right = read_expression(tokens, strengths[sign] + 1);
    const bool is_offset = left.kind == Kind::name && (word == "+" || word == "-");
    if (right.kind != Kind::integer || (left.kind != Kind::integer && !is_offset) ||
        (word == "/" && right.bits == 0))
      throw Unsupported{"this PTX has a constant that the simulator cannot work out"};
    const int64_t a = left.bits, b = right.bits;
    left.bits = std::array{a | b, a ^ b, a & b, a << (b & 63),          a >> (b & 63),
                           a + b, a - b, a * b, word == "/" ? a / b : 0}[sign];
  }
  return left;
}

Operand read_operand(Tokens& tokens) {
  if (tokens.accept("{")) return read_list(tokens, "}");
  const bool is_address = tokens.accept("["), is_negated = tokens.accept("!");
  Operand operand = read_expression(tokens);
  operand.is_negated = is_negated;
  if (!is_address) return operand;
  operand.kind = Kind::address;
  while (tokens.accept(",")) operand.parts.push_back(read_operand(tokens));  // A texture's coordinates.
  tokens.expect("]");
  return operand;
}

// 0 if the directive names no type.
unsigned bits_of(std::string_view type) {
  if (type == ".pred") return 1;
  const size_t digits = type.find_first_of("123456789");
  if (digits == std::string_view::npos || !is_among(type.substr(0, digits), ".b .u .s .f .bf")) return 0;
  return std::stoi(std::string(type.substr(digits))) * (ends_with(type, "x2") ? 2 : 1);
}

void add_first_value(Variable& variable, const Operand& value, size_t element_bytes) {
  for (const Operand& part : value.parts) add_first_value(variable, part, element_bytes);
  if (value.kind == Kind::list) return;
  if (value.kind == Kind::name) variable.first_addresses[variable.first_value.size()] = value;
  variable.first_value.append(reinterpret_cast<const char*>(&value.bits), element_bytes);
}

// A pointer in a packed struct is given a byte at a time: 0xFF(name), 0xFF00(name) and so on.
void read_first_values(Tokens& tokens, Variable& variable, size_t element_bytes) {
  const bool is_list = tokens.accept("{");
  do {
    Operand value = read_operand(tokens);
    if (tokens.accept("(")) {
      const Operand address = read_operand(tokens);
      tokens.expect(")");
      if (value.bits == 0xff) value = address;
    }
    add_first_value(variable, value, element_bytes);
  } while (is_list && tokens.accept(","));
  if (is_list) tokens.expect("}");
}

// From `.shared` or the like up to the semicolon.
Variable read_variable(Tokens& tokens) {
  Variable variable;
  variable.space = tokens.take().substr(1);
  size_t element_bytes = 1;
  while (starts_with(tokens.peek(), ".")) {
    const std::string_view word = tokens.take();
    if (word == ".align") variable.alignment = read_number(tokens).bits;
    if (bits_of(word) != 0) element_bytes = (bits_of(word) + 7) / 8;
  }
  variable.name = tokens.take();
  variable.bytes = element_bytes;
  for (; tokens.accept("["); tokens.expect("]"))
    variable.bytes *= tokens.at_number() ? read_number(tokens).bits : 0;
  if (tokens.accept("=")) read_first_values(tokens, variable, element_bytes);
  return variable;
}

std::vector<Variable> read_parameters(Tokens& tokens) {
  std::vector<Variable> parameters;
  if (!tokens.accept("(")) return parameters;
  while (tokens.peek() != ")" && (parameters.empty() || tokens.accept(",")))
    parameters.push_back(read_variable(tokens));
  tokens.expect(")");
  return parameters;
}

Function read_function(Tokens& tokens) {
  Function function;
  function.is_kernel = tokens.take() == ".entry";
  function.results = read_parameters(tokens);
  function.name = tokens.take();
  function.parameters = read_parameters(tokens);
  while (!tokens.at_end() && tokens.peek() != "{" && tokens.peek() != ";") {
    const std::string_view word = tokens.take();
    if (word == ".maxntid") function.most_threads = read_number(tokens).bits;
    if (word == ".minnctapersm") function.least_blocks = read_number(tokens).bits;
  }
  if (!tokens.accept(";")) function.body = tokens.take_braces();
  return function;
}

// Any byte but plain ASCII is written in octal.
std::string unquoted(std::string_view quoted) {
  std::string plain;
  for (size_t at = 1; at + 1 < quoted.size(); ++at) {
    const bool is_octal = quoted[at] == '\\' && std::isdigit(static_cast<unsigned char>(quoted[++at])) != 0;
    plain +=
        is_octal ? static_cast<char>(std::stoi(std::string(quoted.substr(at, 3)), nullptr, 8)) : quoted[at];
    if (is_octal) at += 2;
  }
  return plain;
}

class BodyReader {
 public:
  BodyReader(const Module& module, std::string_view source) : module_(module), tokens_(source) {}

  Body read() try {
    read_scope();
    return std::move(body_);
  } catch (Unsupported& error) {
    error.line = line_;
    throw;
  }

 private:
  using Names = std::set<std::string>;

  void read_scope() {
    const std::string suffix = scopes_++ == 0 ? "" : text("#", scopes_);
    const size_t first = body_.statements.size();
    Names declared;
    const auto declare = [&](const std::string& name) {
      if (!suffix.empty()) declared.insert(name);
      return name + suffix;
    };
    while (!tokens_.at_end() && !tokens_.accept("}")) {
      if (tokens_.accept(";")) continue;
      if (tokens_.accept("{"))
        read_scope();
      else if (starts_with(tokens_.peek(), "."))
        read_directive(declare);
      else
        read_statement(declare);
    }
    for (size_t at = first; at < body_.statements.size() && !declared.empty(); ++at) {
      Statement& statement = body_.statements[at];
      if (statement.guard) rename(*statement.guard, declared, suffix);
      for (Operand& operand : statement.operands) rename(operand, declared, suffix);
    }
  }

  static void rename(Operand& operand, const Names& declared, const std::string& suffix) {
    if (declared.count(operand.name) != 0) operand.name += suffix;
    for (Operand& part : operand.parts) rename(part, declared, suffix);
  }

  template <class Declare>
  void read_directive(const Declare& declare) {
    if (tokens_.accept(".loc")) {
      const auto file = module_.files.find(read_number(tokens_).bits);
      const int line = static_cast<int>(read_number(tokens_).bits);
      // Line 0 is the optimiser's own code, which serves the line before.
      if (line != 0 && file != module_.files.end()) {
        line_ = is_library_file(file->second) ? nullptr : address_for({file->second, line});
        column_ = read_number(tokens_).bits;
      }
      tokens_.skip_line();
    } else if (tokens_.accept(".pragma")) {
      AccessFacts facts{};
      const std::string words(tokens_.take());
      stays_rolled_ = stays_rolled_ || words == "\"nounroll\"";
      access_.reset();
      if (std::sscanf(words.c_str(), "\"access %u %u", &facts.alignment, &facts.value_bytes) == 2)
        access_ = facts;
    } else if (tokens_.accept(".reg")) {
      const unsigned bits = bits_of(tokens_.take());
      do {
        const std::string name(tokens_.take());
        const int64_t count = tokens_.accept("<") ? read_number(tokens_).bits : 0;
        for (int64_t i = 0; i < count; ++i) body_.register_bits[declare(text(name, i))] = bits;
        if (!tokens_.accept(">")) body_.register_bits[declare(name)] = bits;
      } while (tokens_.accept(","));
    } else if (tokens_.accept(".callprototype") || tokens_.accept(".branchtargets")) {
      while (!tokens_.at_end() && tokens_.peek() != ";") tokens_.take();
    } else {
      Variable& variable = body_.variables.emplace_back(read_variable(tokens_));
      variable.name = declare(variable.name);
    }
  }

  template <class Declare>
  void read_statement(const Declare& declare) {
    Statement& statement = body_.statements.emplace_back();
    statement.line = line_;
    statement.column = column_;
    const char* const begin = tokens_.peek().data();
    if (tokens_.accept("@")) statement.guard = read_operand(tokens_);
    std::string name(tokens_.take());
    if (tokens_.accept(":")) {
      statement.label = declare(name);
      return;
    }
    while (starts_with(tokens_.peek(), ".")) name += tokens_.take();
    statement.name = std::move(name);
    statement.access = access_;
    for (bool follows_bar = false; tokens_.peek() != ";";) {
      statement.operands.push_back(read_operand(tokens_));
      statement.operands.back().follows_bar = follows_bar;
      follows_bar = tokens_.accept("|");
      if (!follows_bar && !tokens_.accept(",")) break;
    }
    statement.text = {begin, static_cast<size_t>(tokens_.peek().data() - begin)};
    statement.stays_rolled = stays_rolled_;
    if (starts_with(statement.name, "bra")) stays_rolled_ = false;
    tokens_.expect(";");
  }

  const Module& module_;
  Tokens tokens_;
  Body body_;
  const void* line_ = nullptr;
  std::optional<AccessFacts> access_;
  unsigned column_ = 0, scopes_ = 0;
  bool stays_rolled_ = false;
};

}  // namespace

Module::Module(std::string_view text) {
  for (Tokens tokens(text); !tokens.at_end();) {
    const bool is_extern = tokens.accept(".extern");
    const bool is_visible =
        is_extern || tokens.accept(".visible") || tokens.accept(".weak") || tokens.accept(".common");
    const std::string_view word = tokens.peek();
    if (word == ".entry" || word == ".func") {
      Function function = read_function(tokens);
      function.is_visible = is_visible;
      if (!function.body.empty()) functions[function.name] = function;
    } else if (word == ".global" || word == ".const" || word == ".shared") {
      Variable variable = read_variable(tokens);
      variable.is_extern = is_extern;
      variable.is_visible = is_visible;
      variables[variable.name] = variable;
    } else if (tokens.accept(".file")) {
      std::string& file = files[read_number(tokens).bits];
      while (starts_with(tokens.peek(), "\"")) file = std::filesystem::path(file) / unquoted(tokens.take());
    } else if (word == "{") {  // A section for a debugger.
      tokens.take_braces();
    } else {
      tokens.take();
    }
  }
}

const Body& Module::body_of(const Function& function) const {
  const auto known = bodies_.find(&function);
  return known != bodies_.end() ? known->second
                                : bodies_[&function] = BodyReader(*this, function.body).read();
}

}  // namespace sim::ptx
