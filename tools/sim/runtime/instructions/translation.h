// One function on its way from PTX's statements to instructions. Its registers are still only numbers.
#pragma once

#include <tuple>

#include "runtime/execute/program.h"
#include "runtime/ptx/syntax.h"

namespace sim {

using Value = uint32_t;

// The registers of a whole program.
class Values {
 public:
  struct Entry {
    bool is_wide, is_predicate;
    std::optional<Preset> preset;
  };
  const Entry& operator[](Value value) const { return entries_[value]; }
  size_t size() const { return entries_.size(); }

  Value add(unsigned bits) {
    entries_.push_back({bits == 64, bits == 1, {}});
    return entries_.size() - 1;
  }
  Value add(const Preset& preset) {
    const auto key = std::tuple(preset.source, preset.value, preset.bytes, preset.is_signed, preset.is_wide);
    const auto [known, is_new] = presets_.try_emplace(key, entries_.size());
    if (is_new) entries_.push_back({preset.is_wide, false, preset});
    return known->second;
  }

 private:
  std::vector<Entry> entries_;
  std::map<std::tuple<Preset::Source, Bits, unsigned, bool, bool>, Value> presets_;
};

enum class Flow {
  on,
  move,    // It only copies, so it can go if both registers get one slot.
  pause,   // Other lanes may run before it or after it.
  branch,  // To the target, or on.
  jump,
  end,
  label,  // No instruction: the place that `target` names.
};

struct Draft {
  Handler run = nullptr;
  Details details;  // Its operands are Values.
  int64_t number = 0;
  unsigned alignment = 1;
  Flow flow = Flow::on;
  std::string target;
};

// What the other files and functions give a name.
class Symbols {
 public:
  virtual ~Symbols() = default;
  virtual uint64_t address_of(const std::string& name) = 0;
  virtual uint64_t place_in_shared_memory(const ptx::Variable& array) = 0;
  virtual bool is_function(const std::string& name) = 0;  // One that some file defines.
  virtual void expect_any_callee() = 0;
};

struct Translation {
  // Throws ptx::Unsupported. With `refusals`, it goes on, and notes there each statement that it cannot take.
  Translation(const ptx::Function& function, const ptx::Body& body, Values& values, Symbols& symbols,
              std::vector<ptx::Unsupported>* refusals = nullptr);

  const ptx::Function& function;
  const ptx::Body& body;
  Values& values;
  Symbols& symbols;
  std::vector<Draft> drafts;

  std::unordered_map<std::string, Value> registers;
  std::map<std::string, size_t> in_frame, in_parameters;  // Offsets, by name.
  size_t frame_bytes = 0;                                 // The arguments of its calls lie behind these.
  size_t stack_bytes = 0;
  std::map<std::string, size_t> realigned;  // Variables that need more alignment than a frame has.
  std::vector<std::pair<const ptx::Statement*, int>>
      needs;  // Statements that older cards lack, and since when.
};

// A call's result and arguments lie at the start of the callee's frame, each in a multiple of this.
constexpr size_t argument_step = 16;

std::vector<std::pair<size_t, size_t>> parameter_places(const ptx::Function& kernel);

}  // namespace sim
