#include "simcc/compiler_output.h"

#include <algorithm>
#include <functional>
#include <sstream>
#include <utility>

#include "runtime/report/trace.h"
#include "simcc/nvcc_rules.h"
#include "simcc/refusals.h"
#include "support/text.h"

namespace sim {
namespace {

// Takes ":12" off the end.
int take_number(std::string& where) {
  const size_t colon = where.find_last_not_of("0123456789");
  if (colon == std::string::npos || colon + 1 == where.size() || where[colon] != ':') return 0;
  const int number = std::atoi(&where[colon + 1]);
  where.resize(colon);
  return number;
}

Place parse_place(std::string where) {
  const int last = take_number(where), before = take_number(where);
  return before != 0 ? Place{where, before, last} : Place{where, last};
}

bool is_users(const Place& place) {
  return place.line != 0 && !is_library_file(place.file) && place.file[0] != '<';
}

// The headers' own names, as the user knows them.
std::string in_users_terms(std::string line) {
  line.resize(
      std::min({line.find("; did you mean '__sim"), line.find("; did you mean '::__sim"), line.size()}));
  constexpr std::pair<std::string_view, std::string_view> names[] = {
      {"'sim___", "'__"}, {"'__cudaPushCallConfiguration'", "<<<...>>>"}, {"__device_stub__", ""}};
  for (const auto& [ours, theirs] : names) line = replaced(line, ours, theirs);
  return line;
}

// Those about the user's code, and the first that says why a library's function does not fit.
std::string helpful_notes(const Diagnostic& diagnostic) {
  std::string users, others;
  for (const auto& [place, words] : diagnostic.notes) {
    if (is_users(place))
      users += text(place.file, ":", place.line, ": note: ", words, "\n");
    else if (others.empty() && (contains(words, "did you forget") || contains(words, "no known conversion")))
      others = text("  note: ", words, "\n");
  }
  return users.empty() ? others : users;
}

}  // namespace

// An error inside a library's template belongs to the user's line that asked for it. g++ names that line
// before the error, and clang after it.
std::vector<Diagnostic> diagnostics_in(const std::string& output) {
  std::vector<Diagnostic> found;
  std::string context;
  Place asked_at;
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) {
    line = in_users_terms(line);
    size_t colon = std::string::npos;
    for (const char* label : {": fatal error: ", ": error: ", ": warning: ", ": note: ", ":   required "})
      colon = std::min(colon, line.find(label));
    const Place place = colon == std::string::npos ? Place{} : parse_place(line.substr(0, colon));
    const std::string rest = colon == std::string::npos ? "" : line.substr(colon + 2);
    const std::string words = contains(rest, ": ") ? rest.substr(rest.find(": ") + 2) : "";
    if (rest.empty() || starts_with(rest, "  required ")) {
      if (is_users(place) && asked_at.line == 0) asked_at = place;
      if (!contains(line, "/simcc/include/") && !contains(line, "<command-line>") &&
          !contains(line, "<built-in>"))
        context += line + "\n";
    } else if (!starts_with(rest, "note: ")) {
      const Topic topic = starts_with(rest, "warning") ? Topic::compile_warning : Topic::compile_error;
      found.push_back({{topic, is_users(place) || asked_at.line == 0 ? place : asked_at, words}, {}});
      found.back().message.context = std::exchange(context, "");
      asked_at = {};
    } else if (context.clear(); !found.empty()) {
      if (is_users(place) && !is_users(found.back().message.place)) found.back().message.place = place;
      found.back().notes.push_back({place, words});
    }
  }
  return found;
}

std::vector<Message> read_compiler_output(const std::string& output) {
  std::vector<Message> messages;
  const std::vector<Diagnostic> diagnostics = diagnostics_in(output);
  for (const Diagnostic& diagnostic : diagnostics) {
    refuse_wide_encoding(diagnostic.message.place.file);  // A header's.
    const bool follows_an_error =
        std::any_of(messages.begin(), messages.end(), std::mem_fn(&Message::is_error));
    // An unknown type in a parameter list makes g++ complain first that the function is a void variable.
    if (contains(diagnostic.message.title, "declared void") && &diagnostic != &diagnostics.back()) continue;
    if (follows_an_error && !is_users(diagnostic.message.place)) continue;
    if (is_no_matter_for_nvcc(diagnostic.message)) continue;

    Message message = in_cudas_terms(diagnostic).value_or(diagnostic.message);
    if (message.place.line == 0) message.place.file = "";
    if (message.topic == Topic::compile_error) explain_error(message);
    if (message.topic == Topic::compile_error || message.topic == Topic::compile_warning) {
      if (message.hint.empty()) message.notes = helpful_notes(diagnostic);
    } else {
      message.context = "";
      message.place.column = 0;
    }
    if (message.topic == Topic::refused && !follows_an_error) return {message};
    messages.push_back(message);
  }
  return messages;
}

Message undefined_symbol(const Place& place, const std::string& name) {
  return {Topic::undefined_symbol, place.line != 0 ? place : Place{},
          text("undefined reference to `", name, "'"),
          name == "cublasCreate_v2" ? "add -lcublas to the command."
                                    : "it is declared, but no file defines it with these parameters. Is a "
                                      "file missing from the command?"};
}

std::vector<Message> read_linker_output(const std::string& output) {
  std::vector<Message> messages;
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) {
    const std::string_view words = "undefined reference to ";
    const size_t at = line.find(words);
    if (at == std::string::npos) continue;
    std::string name = line.substr(at + words.size() + 1, line.rfind('\'') - at - words.size() - 1);
    name = in_users_terms(name);
    std::string where =
        line.substr(0, std::min({line.find(": error: "), line.find(":(.text"), line.find(": undefined")}));
    if (const size_t prefix = where.rfind("ld: "); prefix != std::string::npos) where.erase(0, prefix + 4);
    messages.push_back(undefined_symbol(parse_place(where), name));
  }
  return messages;
}

}  // namespace sim
