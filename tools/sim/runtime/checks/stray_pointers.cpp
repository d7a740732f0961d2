// A kernel follows a pointer that is not to CUDA's memory. This looks for where the pointer came from.
#include <algorithm>

#include "runtime/checks/addresses.h"
#include "runtime/memory/host_memory.h"

namespace sim {
namespace {

constexpr uintptr_t index_reach = uintptr_t{1}
                                  << 32;  // How far an index may take an access from its pointer.
constexpr size_t most_table_bytes = size_t{1} << 20;

uintptr_t word_at(const void* bytes, size_t offset = 0) {
  uintptr_t word = 0;
  std::memcpy(&word, static_cast<const char*>(bytes) + offset, sizeof word);
  return word;
}

// Of all the pointers that the launch brought along, the one that lies closest below the address.
class Source {
 public:
  enum Route { unknown, parameter, reference, member, table };

  Source(const Launch& launch, uintptr_t address, uintptr_t reach, bool look_inside)
      : address_(address), reach_(reach) {
    for (size_t i = 0; i < launch.arguments.size(); ++i) {
      const Argument& argument = launch.arguments[i];
      const Region* region = launch.memory.find(argument.pointer);
      if (argument.is_pointer && region == nullptr)
        consider(reinterpret_cast<uintptr_t>(argument.pointer), parameter, i);
      if (!look_inside) continue;
      consider_all(argument.object, argument.object_bytes, member, i);
      if (region != nullptr && region->is_live())
        consider_all(region->data(), std::min(region->size, most_table_bytes), table, i);
    }
    if (route != unknown) name = launch.parameter_name(index_);
    if (route == parameter && launch.function.parameters[index_].kind == "reference") route = reference;
  }

  Route route = unknown;
  std::string name;
  uintptr_t pointer = 0;

 private:
  void consider(uintptr_t candidate, Route by, size_t index) {
    if (address_ - candidate >= reach_) return;
    reach_ = address_ - candidate;
    pointer = candidate;
    route = by;
    index_ = index;
  }
  void consider_all(const void* bytes, size_t size, Route by, size_t index) {
    for (size_t at = 0; at + sizeof(void*) <= size; at += sizeof(void*))
      consider(word_at(bytes, at), by, index);
  }

  uintptr_t address_, reach_;
  size_t index_ = 0;
};

Message explain_host_memory(const Launch& launch, const Access& access) {
  const std::string verb = access.verb(), headline = verb + " host memory";
  const char* const copy_deeply =
      "copying a struct or a table of rows copies the pointers, not what they point to. Give each its own "
      "device memory, or use one flat array. See lesson 03.";
  const bool is_static = is_static_variable(access.address);
  const Source source(launch, access.address, is_static ? most_table_bytes : index_reach, true);
  if (source.route == Source::reference) {
    return {headline,
            text(verb, " through `", source.name, "`, which the launch at ", place(launch.where),
                 " bound to a variable of the host's"),
            text("the parameter is a reference, so the kernel gets that variable's address and no copy. ",
                 access.kind == Kind::read ? "Take it by value, without the &. For a result, pass"
                                           : "For a result, pass",
                 " a pointer from cudaMalloc, and copy it back. See lesson 01.")};
  }
  if (source.route == Source::parameter) {
    const std::string detail = text(verb, " through `", source.name, "`, which the launch at ",
                                    place(launch.where), " set to a host address");
    const auto* pointer = reinterpret_cast<const void*>(source.pointer);
    if (source.pointer % sizeof(void*) == 0 && is_host_memory(source.pointer) && in_arena(word_at(pointer))) {
      return {headline, text(detail, ". A device pointer is stored there"),
              "pass the device pointer itself and not its address. A struct or a table that holds device "
              "pointers must go by value, or be copied to the device too. See lesson 01."};
    }
    return {headline, detail,
            "a kernel can use only device memory. Get some with cudaMalloc, fill it with cudaMemcpy, and "
            "pass that pointer. See lesson 01."};
  }
  if (source.route == Source::member)
    return {headline, text(verb, " through a host address that came inside a struct, `", source.name, "`"),
            copy_deeply};
  if (source.route == Source::table) {
    return {headline,
            text(verb, " through a host address that it found in `", source.name,
                 "`, a table of pointers or a struct that was copied to the device"),
            copy_deeply};
  }
  if (is_static) {
    return {headline, verb + " a global variable of the host's",
            "pass its value as an argument, or declare it __device__ and set it with cudaMemcpyToSymbol. See "
            "lesson 01."};
  }
  return {headline, verb + " through a host address that is in none of the launch's arguments", ""};
}

}  // namespace

std::string stray_parameter(const Launch& launch, uintptr_t address, uintptr_t reach) {
  return Source(launch, address, reach, false).name;
}

Message explain_stray_pointer(const Launch& launch, const Access& access) {
  if (is_host_memory(access.address)) return explain_host_memory(launch, access);
  const std::string verb = access.verb(), parameter = stray_parameter(launch, access.address, index_reach);
  if (local_window.holds(access.address)) {
    return {"makes an atomic on a variable of the thread's own", "gives it the address of a local variable",
            "atomics work on global and shared memory. No other thread can see a local variable, so a plain "
            "+= will do. See lesson 04."};
  }
  if (shared_window.holds(access.address)) {
    return {verb + " shared memory that its block does not have",
            verb + " where none of its __shared__ arrays lies",
            "a __shared__ variable ends with its block, so a pointer to it cannot be kept. See lesson 04."};
  }
  if (parameter_window.holds(access.address))
    return {verb + " outside the kernel's arguments", verb + " beyond a struct that it was given by value",
            ""};
  if (access.address < index_reach && !parameter.empty()) {
    return {verb + " through a null pointer",
            text(verb, " through `", parameter, "`, which is null in the launch at ", place(launch.where)),
            "check that cudaMalloc ran, succeeded, and was given the address of this very pointer (&d_a, not "
            "a copy of it). See lesson 01."};
  }
  if (access.address < index_reach) {
    return {
        verb + " through a null pointer",
        text(verb, " address ", access.address, ", though no pointer argument is null"),
        "the pointer came from a struct, a table, a variable or the kernel's own malloc, and was never set "
        "there. See lesson 01."};
  }
  if (!parameter.empty()) {
    return {verb + " an address that belongs to no buffer",
            text(verb, " through `", parameter, "`, which in the launch at ", place(launch.where),
                 " does not point to memory from CUDA"),
            "give the pointer memory with cudaMalloc before the launch. See lesson 01."};
  }
  return {verb + " an address that belongs to no buffer",
          verb + " through a pointer that was never set, or with an index far out of range", ""};
}

}  // namespace sim
