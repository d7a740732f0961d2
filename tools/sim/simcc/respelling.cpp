#include "simcc/respelling.h"

#include <algorithm>
#include <cctype>
#include <set>
#include <tuple>

#include "runtime/report/trace.h"
#include "simcc/compiler_output.h"
#include "support/text.h"

namespace sim {
namespace {

constexpr size_t nowhere = std::string::npos;
constexpr const char* name_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

using Edit = std::tuple<size_t, size_t, std::string>;  // Where, how much goes, and what comes.

size_t offset_of(const std::string& source, const Place& place) {
  size_t start = 0;
  for (int line = 1; line < place.line && start < source.size(); ++line)
    start = std::min(source.find('\n', start), source.size()) + 1;
  return std::min(start + std::max(place.column, 1) - 1, source.size());
}

// Of the same length, so that every place stays where it is.
std::string without_comments(std::string source) {
  for (size_t at = 0; at < source.size(); ++at) {
    if (source[at] == '"') {
      while (++at < source.size() && source[at] != '"' && source[at] != '\n') at += source[at] == '\\';
    } else if (source[at] == '/' && (source[at + 1] == '/' || source[at + 1] == '*')) {
      const bool is_block = source[at + 1] == '*';
      const size_t close = source.find(is_block ? "*/" : "\n", at + 2);
      const size_t end = close == nowhere ? source.size() : close + (is_block ? 2 : 0);
      std::replace_if(
          &source[at], &source[end], [](char letter) { return letter != '\n'; }, ' ');
    }
  }
  return source;
}

// From the last part of `Box<T, N> :: size` back to the first.
size_t start_of_name(const std::string& source, size_t last_part) {
  const auto before = [&](size_t at) { return at == 0 ? 0 : source.find_last_not_of(" \t\r\n", at - 1) + 1; };
  size_t name = last_part;
  while (before(name) > 2 && source.compare(before(name) - 2, 2, "::") == 0) {
    name = before(before(name) - 2);
    for (int depth = 0; name > 0 && (depth > 0 || source[name - 1] == '>'); name = before(name - 1))
      depth += (source[name - 1] == '>') - (source[name - 1] == '<');
    name = source.find_last_not_of(name_letters, name - 1) + 1;
  }
  return name;
}

// One error, and the text that clang was reading.
struct Site {
  bool says(const char* words) const { return contains(title, words); }
  size_t start_of_statement() const { return source.find_last_of(";{}", at) + 1; }
  size_t find_in_statement(const char* word) const {
    const size_t found = source.find(word, start_of_statement());
    return found < source.find(';', at) ? found : nowhere;
  }
  const std::string& source;
  size_t at;
  const std::string& title;
};

// k << <1, 1 >> > () and k<<<{2, 2}, 1>>>().
std::vector<Edit> mend_launch(const Site& site) {
  const char sign = site.source[site.at];
  if (!site.says("expected")) return {};
  if (sign == '{' && site.source.rfind("<<<", site.at) + 1 > site.source.rfind(';', site.at) + 1)
    return {{site.at, 0, "dim3"}};
  if (sign != '<' && sign != '>') return {};
  const std::string letters = text(std::string(1, sign), " \t\r\n");
  const size_t first = site.source.find(sign, site.source.find_last_not_of(letters, site.at) + 1);
  const std::string run = site.source.substr(first, site.source.find_first_not_of(letters, first) - first);
  std::string closed = run;
  const auto gaps = std::stable_partition(closed.begin(), closed.end(), [&](char c) { return c == sign; });
  if (gaps - closed.begin() < 3 || closed == run) return {};
  return {{first, run.size(), closed}};
}

// nvcc passes over one that it cannot follow.
std::vector<Edit> mend_unroll(const Site& site) {
  const size_t pragma = site.source.rfind("pragma unroll", site.at);
  if (pragma == nowhere || !(site.says("must be positive") || site.says("'#pragma unroll'"))) return {};
  return {{pragma, sizeof "pragma unroll" - 1, "pragma ignore"}};
}

std::vector<Edit> mend_shared(const Site& site) {
  const size_t shared = site.find_in_statement("__shared__"), device = site.find_in_statement("__device__");
  if (site.says("attribute list cannot appear here") && site.source.compare(site.at, 7, "alignas") == 0)
    return {{site.at, 1, "_A"}};
  if (shared == nowhere) return {};
  if (site.says("not allowed on non-static local variables") && device != nowhere)
    return {{device, sizeof "__device__" - 1, "          "}};

  // nvcc runs no constructor for a __shared__ variable, and clang allows only an empty one.
  const size_t end = site.source.find_first_of(";=({", site.at);
  if (!site.says("initialization is not supported for __shared__") || end == nowhere ||
      site.source[end] != ';')
    return {};
  const std::string name =
      site.source.substr(site.at, site.source.find_first_not_of(name_letters, site.at) - site.at);
  std::vector<Edit> edits = {{shared, sizeof "__shared__" - 1, "typedef   "},
                             {site.at, 0, "sim_type_"},
                             {end + 1, 0,
                              text(" __shared__ __sim::Unbuilt<sim_type_", name, "> ", name,
                                   "_; constexpr auto& ", name, " = ", name, "_.value;")}};
  if (const size_t word = site.find_in_statement("static "); word != nowhere)
    edits.emplace_back(word, 6, "      ");
  return edits;
}

// For nvcc, a definition need not repeat its declaration's __device__, nor a specialisation its __global__.
std::vector<Edit> mend_qualifiers(const Site& site, const Diagnostic& error) {
  std::string qualifiers;
  for (const auto& [place, words] : error.notes) {
    if (!contains(words, "target attributes do not match") && !contains(words, "nearly matches") &&
        !site.says("cannot overload"))
      continue;
    const std::string source = without_comments(read_file(place.file));
    const Site declared{source, offset_of(source, place), words};
    for (const char* qualifier : {"__global__", "__host__", "__device__"}) {
      if (declared.find_in_statement(qualifier) < declared.at && site.find_in_statement(qualifier) > site.at)
        qualifiers += text(qualifier, " ");
    }
  }
  if (qualifiers.empty() || (contains(qualifiers, "__global__") && !site.says("specialization"))) return {};
  return {{start_of_name(site.source, site.at), 0, qualifiers}};
}

// nvcc lets a function for both sides call the host's, if no kernel needs it. clang lets an inline one.
std::vector<Edit> mend_unused_half(const Site& site) {
  const size_t qualifier = site.source.rfind("__host__", site.at);
  if (!site.says("reference to __host__") || !site.says("in __host__ __device__ function") ||
      qualifier == nowhere)
    return {};
  const size_t start = site.source.find_last_of(";{}", qualifier) + 1;
  const std::string head = site.source.substr(start, site.source.find('(', qualifier) - start);
  if (contains(head, "inline") || contains(head, "]")) return {};
  return {{qualifier, 0, "__sim_inline_on_device "}};
}

// nvcc lets `%laneid` stand for `%%laneid`. This mends the string that clang has stopped in.
std::vector<Edit> mend_register_names(const Site& site) {
  if (!site.says("invalid % escape")) return {};
  std::vector<Edit> edits;
  const size_t end = site.source.find('"', site.at);
  for (size_t at = site.source.rfind('"', site.at); (at = site.source.find('%', at)) < end; at += 2) {
    const auto next = static_cast<unsigned char>(site.source[at + 1]);
    if (std::isalpha(next) != 0) edits.emplace_back(at, 0, "%");
  }
  return edits;
}

// Inside a macro, that is in the macro's definition.
Place spelled_at(const Diagnostic& error) {
  Place spelled = error.message.place;
  for (const auto& [place, words] : error.notes) {
    if (!starts_with(words, "expanded from") || is_library_file(place.file)) break;
    spelled = place;
  }
  return spelled;
}

}  // namespace

bool Respelling::mend(const std::string& compiler_output) {
  std::map<std::string, std::set<Edit, std::greater<>>> edits;
  std::map<std::string, std::string> sources = copies_;
  for (const Diagnostic& error : diagnostics_in(compiler_output)) {
    const Place place = spelled_at(error);
    if (!error.message.is_error() || place.line == 0 || is_library_file(place.file)) continue;
    const std::string source =
        without_comments(sources.try_emplace(place.file, read_file(place.file)).first->second);
    const Site site{source, offset_of(source, place), error.message.title};
    for (const auto& found :
         {mend_launch(site), mend_unroll(site), mend_shared(site), mend_qualifiers(site, error),
          mend_unused_half(site), mend_register_names(site)}) {
      for (const Edit& edit : found) edits[place.file].insert(edit);
    }
  }
  for (const auto& [file, last_first] : edits) {
    for (const auto& [at, length, words] : last_first) sources[file].replace(at, length, words);
    copies_[file] = sources[file];
  }
  return !edits.empty();
}

Words Respelling::flags(const std::string& scratch) const {
  Words remaps;
  for (const auto& [file, source] : copies_) {
    const std::string copy = text(scratch, "/respelled", remaps.size());
    write_file(copy, source);
    remaps.insert(remaps.end(), {"-Xclang", "-remap-file", "-Xclang", text(file, ";", copy)});
  }
  return remaps;
}

}  // namespace sim
