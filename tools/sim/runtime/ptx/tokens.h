// Cuts PTX into words, numbers, strings and single signs.
#pragma once

#include <cctype>

#include "runtime/ptx/syntax.h"
#include "support/text.h"

namespace sim::ptx {

class Tokens {
 public:
  explicit Tokens(std::string_view source) : rest_(source) { take(); }

  std::string_view peek() const { return token_; }
  bool at_end() const { return token_.empty(); }
  bool at_number() const { return !at_end() && std::isdigit(static_cast<unsigned char>(token_[0])) != 0; }

  std::string_view take() {
    const std::string_view taken = token_;
    skip_blanks();
    token_ = rest_.substr(0, token_length());
    rest_.remove_prefix(token_.size());
    return taken;
  }
  bool accept(std::string_view token) { return token_ == token && (take(), true); }
  void expect(std::string_view token) {
    if (!accept(token)) throw Unsupported{text("this PTX has `", token_, "` where `", token, "` belongs")};
  }
  void skip_line() {
    while (!at_end() && !starts_line_) take();
  }

  // At a `{`. Returns what lies between it and its `}`.
  std::string_view take_braces() {
    size_t at = 0;
    for (int depth = 1; at < rest_.size(); ++at) {
      if (rest_[at] == '/') at += std::max<size_t>(comment_length(rest_.substr(at)), 1) - 1;
      depth += (rest_[at] == '{') - (rest_[at] == '}');
      if (depth == 0) break;
    }
    const std::string_view inside = rest_.substr(0, at);
    rest_.remove_prefix(std::min(at + 1, rest_.size()));
    take();
    return inside;
  }

 private:
  static bool is_letter(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '$' || c == '%';
  }

  static size_t comment_length(std::string_view source) {
    if (starts_with(source, "//")) return std::min(source.find('\n'), source.size());
    return starts_with(source, "/*") ? std::min(source.find("*/", 2), source.size() - 2) + 2 : 0;
  }

  // The - of 2.5e-1.
  bool is_sign_of_exponent(size_t at) const {
    return (rest_[at] == '+' || rest_[at] == '-') && std::tolower(rest_[at - 1]) == 'e' && at > 1 &&
           rest_.find_first_not_of("0123456789.") == at - 1;
  }

  void skip_blanks() {
    for (starts_line_ = false; !rest_.empty();) {
      const size_t blank =
          std::isspace(static_cast<unsigned char>(rest_[0])) != 0 ? 1 : comment_length(rest_);
      if (blank == 0) return;
      starts_line_ = starts_line_ || rest_[0] == '\n';
      rest_.remove_prefix(blank);
    }
  }

  // An instruction's name takes its dots along. A directive ends at the next dot, as in `.reg.b32`.
  size_t token_length() const {
    if (rest_.empty() || (!is_letter(rest_[0]) && rest_[0] != '.' && rest_[0] != '"')) return 1;
    size_t length = 1;
    if (rest_[0] == '"') {
      while (length < rest_.size() && rest_[length] != '"') length += rest_[length] == '\\' ? 2 : 1;
      return length + 1;
    }
    while (length < rest_.size()) {
      if (is_letter(rest_[length]) || (rest_[length] == '.' && rest_[0] != '.') ||
          is_sign_of_exponent(length))
        ++length;
      else if (rest_.compare(length, 2, "::") == 0)
        length += 2;
      else
        break;
    }
    return length;
  }

  std::string_view rest_, token_;
  bool starts_line_ = true;
};

}  // namespace sim::ptx
