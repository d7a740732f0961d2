// text("block ", 3) is "block 3".
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <type_traits>

namespace sim {

template <class Part>
void append(std::string& whole, const Part& part) {
  if constexpr (std::is_arithmetic_v<Part>)
    whole += std::to_string(part);
  else
    whole += part;
}

template <class... Parts>
std::string text(const Parts&... parts) {
  std::string whole;
  (append(whole, parts), ...);
  return whole;
}

inline std::string replaced(std::string_view whole, std::string_view old, std::string_view with) {
  std::string result;
  for (size_t at = 0; (at = whole.find(old)) != std::string_view::npos; whole.remove_prefix(at + old.size()))
    result += text(whole.substr(0, at), with);
  return text(result, whole);
}

inline bool starts_with(std::string_view whole, std::string_view start) {
  return whole.substr(0, start.size()) == start;
}
template <class Starts = std::initializer_list<std::string_view>>
bool starts_with_any(std::string_view whole, const Starts& starts) {
  return std::any_of(starts.begin(), starts.end(),
                     [&](std::string_view start) { return starts_with(whole, start); });
}
inline bool ends_with(std::string_view whole, std::string_view end) {
  return whole.size() >= end.size() && whole.substr(whole.size() - end.size()) == end;
}
inline bool contains(std::string_view whole, std::string_view part) {
  return whole.find(part) != std::string_view::npos;
}

// The words have spaces between them.
inline bool is_among(std::string_view word, std::string_view words) {
  return !word.empty() && contains(text(" ", words, " "), text(" ", word, " "));
}

inline std::string_view trimmed(std::string_view words) {
  words.remove_prefix(std::min(words.find_first_not_of(" \t\r"), words.size()));
  return words.substr(0, words.find_last_not_of(" \t\r") + 1);
}

}  // namespace sim
