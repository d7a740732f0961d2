// What simcc asks of the maths library.
#pragma once

#include <string_view>

namespace sim {

bool is_library_function(std::string_view name);  // Whether there is a lib.NAME.f32.

}  // namespace sim
