#include "runtime/instructions/translation.h"

#include "runtime/instructions/decoding.h"

namespace sim {
namespace {

size_t rounded_up(size_t bytes, size_t step) { return (bytes + step - 1) / step * step; }

// Returns where the last one ends.
size_t place_arguments(Translation& translation, size_t start, const std::vector<ptx::Variable>& results,
                       const std::vector<ptx::Variable>& arguments) {
  if (results.empty()) start += argument_step;
  for (const auto* list : {&results, &arguments}) {
    for (const ptx::Variable& variable : *list) {
      translation.in_frame[variable.name] = start;
      start += rounded_up(std::max<size_t>(variable.bytes, 1), argument_step);
    }
  }
  return start;
}

void lay_out_frame(Translation& translation) {
  const ptx::Function& function = translation.function;
  size_t& end = translation.frame_bytes;
  if (function.is_kernel) {
    const auto places = parameter_places(function);
    for (size_t i = 0; i < places.size(); ++i)
      translation.in_parameters[function.parameters[i].name] = places[i].first;
  } else {
    end = place_arguments(translation, 0, function.results, function.parameters);
  }
  std::map<std::string, ptx::Variable> declared;
  for (const ptx::Variable& variable : translation.body.variables) {
    declared[variable.name] = variable;
    if (variable.space != "local") continue;
    translation.in_frame[variable.name] = end = rounded_up(end, variable.alignment);
    end += variable.bytes;
    if (function.is_kernel || variable.alignment <= argument_step) continue;
    translation.realigned[variable.name] = variable.alignment;
    end += variable.alignment - argument_step;
  }
  translation.stack_bytes = end = rounded_up(end, argument_step);

  for (const ptx::Statement& statement : translation.body.statements) {
    if (!starts_with(statement.name, "call")) continue;
    std::vector<ptx::Variable> results, arguments;
    for (const ptx::Operand& operand : statement.operands) {
      for (const ptx::Operand& part : operand.parts)
        (&operand == &statement.operands[0] ? results : arguments).push_back(declared[part.name]);
    }
    translation.stack_bytes =
        std::max(translation.stack_bytes, place_arguments(translation, end, results, arguments));
  }
}

}  // namespace

std::vector<std::pair<size_t, size_t>> parameter_places(const ptx::Function& kernel) {
  std::vector<std::pair<size_t, size_t>> places;
  size_t end = 0;
  for (const ptx::Variable& parameter : kernel.parameters) {
    places.emplace_back(end, parameter.bytes);
    end += rounded_up(parameter.bytes, argument_step);
  }
  return places;
}

Translation::Translation(const ptx::Function& function, const ptx::Body& body, Values& values,
                         Symbols& symbols, std::vector<ptx::Unsupported>* refusals)
    : function(function), body(body), values(values), symbols(symbols) {
  lay_out_frame(*this);
  drafts.reserve(body.statements.size() + 2);
  if (stack_bytes > most_local_bytes) {
    const auto has_line = [](const ptx::Statement& statement) { return statement.line != nullptr; };
    const auto first = std::find_if(body.statements.begin(), body.statements.end(), has_line);
    Decoding(
        *this,
        {"", "sim.stack_overflow", {}, {}, first != body.statements.end() ? first->line : nullptr, 0, {}})
        .decode();
  }
  for (const ptx::Statement& statement : body.statements) {
    try {
      Decoding(*this, statement).decode();
    } catch (const ptx::Unsupported& refusal) {
      if (refusals == nullptr) throw;
      refusals->push_back(refusal);
    }
  }
  Decoding(*this, {"", "ret", {}, {}, nullptr, 0, {}}).decode();
}

}  // namespace sim
