// An older clang writes two things wrongly in PTX, and a right program would get a wrong result.
#pragma once

#include <string>

namespace sim {

std::string repaired(std::string ptx);

}  // namespace sim
