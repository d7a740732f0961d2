// What clang's front end writes and its PTX back end cannot take, put in terms that it can.
#pragma once

#include <string>
#include <string_view>

namespace sim {

std::string lowered(std::string_view llvm_text);

// Whether the text needs the functions of include/sim/wide_integers.h beside it.
bool needs_wide_integers(std::string_view llvm_text);

}  // namespace sim
