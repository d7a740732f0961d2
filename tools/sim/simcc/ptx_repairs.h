// What some clangs get wrong on the way to PTX, so that a right program would get a wrong result.
#pragma once

#include <string>
#include <string_view>

namespace sim {

std::string repaired(std::string ptx);

// clang 18 compares the whole ints that two chars were cut from. Given the text once it is optimised, this
// hides where the first of them came from.
constexpr int clang_that_compares_whole_ints = 18;
std::string with_chars_kept_narrow(std::string_view llvm_text);

}  // namespace sim
