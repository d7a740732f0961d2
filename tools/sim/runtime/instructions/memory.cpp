// ld and st.
#include "runtime/instructions/memory.h"

#include "runtime/checks/addresses.h"
#include "runtime/checks/indices.h"

namespace sim {
namespace {

constexpr unsigned half_warp = warp_lanes / 2;

// Copies one lane's bytes out of memory, or into it.
void move_for_lane(Thread& thread, const Access& access, unsigned alignment, char* bytes) {
  Warp& warp = thread.warp;
  const bool reads = access.kind == Kind::read;
  const std::vector<char>& parameters = warp.block.pass->launch.parameter_bytes;
  if (local_window.holds(access.address)) {
    const size_t offset = access.address - first_local_address;
    if (offset >= warp.local_bytes() || offset + access.bytes > warp.local_bytes())
      return explain_local_overrun(thread);
    const size_t part = (offset | access.bytes) % 4 == 0 ? 4 : 1;
    for (size_t at = 0; at < access.bytes; at += part) {
      char* const local = warp.local_byte(thread.lane, offset + at);
      std::memcpy(reads ? bytes + at : local, reads ? local : bytes + at, part);
    }
  } else if (const size_t offset = access.address - parameter_window.begin;
             reads && offset < parameters.size()) {
    std::memcpy(bytes, &parameters[offset], std::min(access.bytes, parameters.size() - offset));
  } else if (access.address % alignment != 0) {
    explain_misaligned(thread, access.address, alignment);
  } else if (char* const memory = warp.block.listener.examine(thread, access)) {
    std::memcpy(reads ? bytes : memory, reads ? memory : bytes, access.bytes);
  }
}

template <class T>
SIM_INLINE bool may_be_fresh(T value) {
  using Word = std::make_unsigned_t<T>;
  const auto bits = static_cast<Word>(value);
  if constexpr (sizeof(T) >= 4) return static_cast<uint32_t>(bits) == fresh_word;
  if constexpr (sizeof(T) == 2) return (bits == (fresh_word & 0xffff)) | (bits == fresh_word >> 16);
  return (bits == fresh_pattern[0]) | (bits == fresh_pattern[1]) | (bits == fresh_pattern[2]) |
         (bits == fresh_pattern[3]);
}

// A lane's bytes lie `step(lane)` behind `from`. Returns whether any look as if nothing had written them.
template <class T, unsigned Count, class Step>
SIM_INLINE bool gather(Warp& warp, const Instruction& instruction, const char* from, Step step) {
  unsigned looks_fresh = 0;
  for (unsigned part = 0; part < Count; ++part) {
    Cell<T>* const results = warp.lanes<Cell<T>>(instruction.at[part]);
    SIM_EACH_LANE(lane) results[lane] = reinterpret_cast<const T*>(from + step(lane))[part];
    SIM_EACH_LANE(lane) looks_fresh |= may_be_fresh(static_cast<T>(results[lane]));
  }
  return looks_fresh != 0;
}

template <class T, unsigned Count, class Step>
SIM_INLINE void scatter(Warp& warp, const Instruction& instruction, char* to, unsigned lane, Step step) {
  for (unsigned part = 0; part < Count; ++part)
    reinterpret_cast<T*>(to + step(lane))[part] =
        static_cast<T>(warp.lanes<Cell<T>>(instruction.at[part + 1])[lane]);
}

// The load may have put its results where its addresses were, as in p = p->next. So they are worked out anew.
template <class AddressOf>
__attribute__((noinline)) void report_fresh_bytes(Warp& warp, WarpAccess access, AddressOf address_of) {
  uint64_t addresses[warp_lanes];
  for (unsigned lane = 0; lane < warp_lanes; ++lane) addresses[lane] = address_of(lane);
  access.bases = addresses;
  warp.block.listener.found_fresh_bytes(warp, access);
}

template <class T, unsigned Count>
__attribute__((noinline)) const Instruction* load_lane_by_lane(Warp& warp, const WarpAccess& access) {
  alignas(64) char bytes[sizeof(T) * Count * warp_lanes] = {};
  move_lane_by_lane(warp, access, access.instruction.alignment, bytes);
  gather<T, Count>(warp, access.instruction, bytes, [](unsigned lane) { return lane * sizeof(T) * Count; });
  return warp.end(0, &access.instruction + 1);
}

// Whole words of local memory, as an array that is indexed by a variable has them. Returns whether that
// served.
template <class T, unsigned Count, bool Loads>
SIM_INLINE bool move_local_words(Warp& warp, const WarpAccess& access, const Steps& steps) {
  const size_t begin = access.begin - first_local_address,
               first = access.address(__builtin_ctz(access.lanes)) - first_local_address;
  if (sizeof(T) < 4 || begin >= warp.local_bytes() ||
      begin + (access.end - access.begin) > warp.local_bytes())
    return false;
  uint32_t odd_bits = first;
  SIM_EACH_LANE(lane) odd_bits |= steps.of_lane[lane];
  if (odd_bits % 4 != 0) return false;
  if (warp.block.is_rehearsal) warp.block.listener.uses_local_memory(warp, access);

  constexpr unsigned words = (sizeof(T) + 3) / 4;
  const bool is_one_row = access.end - access.begin == access.width;
  for (unsigned word = 0; word < words * Count; ++word) {
    uint32_t* const row = &warp.local[(first / 4 + word) * warp_lanes];
    uint32_t* const held = warp.lanes<uint32_t>(access.instruction.at[word / words + !Loads]) + word % words;
    const auto in_memory = [&](unsigned lane) -> uint32_t& {
      return row[steps.of_lane[lane] * int{warp_lanes / 4} + static_cast<int>(lane)];
    };
    if (Loads && is_one_row) {
      SIM_EACH_LANE(lane) held[lane * words] = row[lane];
    } else if (Loads) {
      SIM_EACH_LANE(lane) held[lane * words] = in_memory(lane);
    } else if (is_one_row) {
      SIM_EACH_LANE(lane) {
        const uint32_t taken = (access.lanes & bit_of_lane[lane]) != 0 ? all_lanes : 0;
        row[lane] = (held[lane * words] & taken) | (row[lane] & ~taken);
      }
    } else {
      for_each_bit(access.lanes, [&](unsigned lane) { in_memory(lane) = held[lane * words]; });
    }
  }
  return true;
}

template <class T, unsigned Count>
SIM_INLINE const Instruction* load_scattered(Warp& warp, const Instruction& instruction) {
  constexpr unsigned width = sizeof(T) * Count;
  WarpAccess access{
      instruction, warp.lanes<uint64_t>(instruction.at[Count]), instruction.number, warp.active, width,
      Kind::read};
  Steps steps;
  if (const char* const from = admit(warp, access, instruction.alignment, steps)) {
    const uint64_t first = access.bases[__builtin_ctz(access.lanes)];
    if (gather<T, Count>(warp, instruction, from, [&](unsigned lane) { return steps.of_lane[lane]; }))
      report_fresh_bytes(warp, access,
                         [first, &steps](unsigned lane) { return first + steps.of_lane[lane]; });
    return &instruction + 1;
  }
  return move_local_words<T, Count, true>(warp, access, steps) ? &instruction + 1
                                                               : load_lane_by_lane<T, Count>(warp, access);
}

// Half a warp's lanes, which all read one address, or else one neighbour after another.
template <class T, unsigned Count>
SIM_INLINE unsigned copy_half(Warp& warp, const Instruction& instruction, unsigned first_lane, const T* from,
                              bool is_broadcast) {
  unsigned looks_fresh = 0;
  for (unsigned part = 0; part < Count; ++part) {
    Cell<T>* const results = warp.lanes<Cell<T>>(instruction.at[part]) + first_lane;
    if (is_broadcast) {
      const T value = from[part];
      SIM_EACH_OF(half_warp, lane) results[lane] = value;
      looks_fresh |= may_be_fresh(value);
    } else {
      SIM_EACH_OF(half_warp, lane) results[lane] = from[lane * Count + part];
      SIM_EACH_OF(half_warp, lane) looks_fresh |= may_be_fresh(static_cast<T>(results[lane]));
    }
  }
  return looks_fresh;
}

// Most loads are runs or broadcasts, of the whole warp or, in a block 16 wide, of each half. Those need no
// search for their ends, and no gathering.
template <class T, unsigned Count>
SIM_INLINE const Instruction* load(Warp& warp, const Instruction& instruction) {
  constexpr unsigned width = sizeof(T) * Count;
  const uint64_t* const bases = warp.lanes<uint64_t>(instruction.at[Count]);
  const uint64_t lower = bases[0], upper = bases[half_warp], stride = bases[1] - lower;
  uint64_t irregular =
      ~warp.active | (((lower + instruction.number) | (upper - lower)) & (instruction.alignment - 1));
  if (stride == 0) {
    SIM_EACH_OF(half_warp, lane) irregular |= (bases[lane] ^ lower) | (bases[half_warp + lane] ^ upper);
  } else {
    irregular |= instruction.alignment != width;
    SIM_EACH_OF(half_warp, lane)
    irregular |= ((bases[lane] - lower) ^ lane * width) | ((bases[half_warp + lane] - upper) ^ lane * width);
  }
  const uintptr_t begin = std::min(lower, upper) + instruction.number;
  if (irregular != 0 || local_window.holds(begin))
    return vectorised<load_scattered<T, Count>>()(warp, instruction);

  const uintptr_t end = std::max(lower, upper) + instruction.number + (half_warp - 1) * stride + width;
  const auto access = [&]() -> WarpAccess {
    return {instruction,
            bases,
            instruction.number,
            all_lanes,
            width,
            Kind::read,
            true,
            stride != 0 && upper == lower + half_warp * width,
            warp_lanes * width,
            begin,
            end};
  };
  const char* from = warp.block.listener.read_freely(instruction, begin, end, warp_lanes * width);
  if (from == nullptr) from = warp.block.listener.admit(warp, access());
  if (from == nullptr) return load_lane_by_lane<T, Count>(warp, access());
  const auto half_at = [&](uint64_t base) {
    return reinterpret_cast<const T*>(from + (base + instruction.number - begin));
  };
  if ((copy_half<T, Count>(warp, instruction, 0, half_at(lower), stride == 0) |
       copy_half<T, Count>(warp, instruction, half_warp, half_at(upper), stride == 0)) != 0)
    report_fresh_bytes(warp, access(), [=](unsigned lane) {
      return (lane < half_warp ? lower : upper) + lane % half_warp * stride;
    });
  return &instruction + 1;
}

template <class T, unsigned Count>
SIM_INLINE const Instruction* store(Warp& warp, const Instruction& instruction) {
  constexpr unsigned width = sizeof(T) * Count;
  const auto in_a_run = [](unsigned lane) { return lane * width; };
  WarpAccess access{
      instruction, warp.lanes<uint64_t>(instruction.at[0]), instruction.number, warp.active, width,
      Kind::write};
  Steps steps;
  char* const to = admit(warp, access, instruction.alignment, steps);
  if (to != nullptr && !access.is_run) {
    for (Lanes left = access.lanes; left != 0; left &= left - 1)
      scatter<T, Count>(warp, instruction, to, __builtin_ctz(left),
                        [&](unsigned lane) { return steps.of_lane[lane]; });
    return &instruction + 1;
  }
  if (to == nullptr && move_local_words<T, Count, false>(warp, access, steps)) return &instruction + 1;
  alignas(64) char bytes[width * warp_lanes];
  SIM_EACH_LANE(lane) scatter<T, Count>(warp, instruction, bytes, lane, in_a_run);
  if (to != nullptr) return std::memcpy(to, bytes, sizeof bytes), &instruction + 1;
  move_lane_by_lane(warp, access, instruction.alignment, bytes);
  return warp.end(0, &instruction + 1);
}

template <class T, unsigned Count>
Handler transfer(bool loads) {
  return loads ? vectorised<load<T, Count>>() : vectorised<store<std::make_unsigned_t<T>, Count>>();
}
template <class T>
Handler transfer(bool loads, size_t count) {
  if constexpr (sizeof(T) < 8) {
    if (count == 4) return transfer<T, 4>(loads);
  }
  return count == 1 ? transfer<T, 1>(loads) : transfer<T, 2>(loads);
}
Handler transfer(bool loads, size_t count, Type type) {
  if (type.bits >= 32)
    return type.bits == 64 ? transfer<uint64_t>(loads, count) : transfer<uint32_t>(loads, count);
  if (type.bits == 16)
    return type.is_signed() ? transfer<int16_t>(loads, count) : transfer<uint16_t>(loads, count);
  return type.is_signed() ? transfer<int8_t>(loads, count) : transfer<uint8_t>(loads, count);
}

// It comes before a volatile access, by which threads may be signalling to each other.
const Instruction* before_volatile(Warp& warp, const Instruction& instruction) {
  warp.note_polling();
  warp.block.listener.may_signal(warp.lanes<uint64_t>(instruction.at[0])[__builtin_ctz(warp.active)]);
  return &instruction + 1;
}

// A kernel's parameters are the same for the whole launch, so their loads become preset registers.
bool emit_parameter_load(Decoding& decoding, Type type) {
  const ptx::Operand& address = decoding.operand(1);
  const auto parameter = decoding.translation.in_parameters.find(address.name);
  if (parameter == decoding.translation.in_parameters.end()) return false;
  Preset preset{Preset::Source::parameter, parameter->second + address.bits, type.bits / 8, type.is_signed(),
                type.bits == 64};
  for (const Value result : decoding.output_list(0, type)) {
    decoding.emit_move(result, decoding.translation.values.add(preset));
    preset.value += preset.bytes;
  }
  return true;
}

void decode_transfer(Decoding& decoding) {
  // cg and cv go past the L1 cache, which is how CUB's blocks signal to each other.
  const bool loads = decoding.opcode != "st",
             is_volatile = decoding.one_of({"volatile", "relaxed", "acquire", "release", "cg", "cv"}) >= 0;
  const bool orders =
      contains(decoding.statement.name, ".acquire") || contains(decoding.statement.name, ".release");
  decoding.ignore({"global", "shared", "local", "const", "param", "weak", "cta", "gpu", "sys", "nc", "ca",
                   "cs", "lu", "wb", "wt", "L1", "L2", "v2", "v4"});
  const Type type = decoding.type();
  const size_t count = decoding.parts(loads ? 0 : 1).size(), width = count * type.bits / 8;
  decoding.require(type.bits >= 8 && (count == 1 || count == 2 || count == 4) && width <= 16);
  if (loads && emit_parameter_load(decoding, type)) return;

  const Address address = decoding.address(loads ? 1 : 0);
  if (orders) emit_fence(decoding);
  if (is_volatile) decoding.emit(before_volatile, {}, {address.base}).details.name.clear();
  std::vector<Value> in = loads ? std::vector<Value>() : decoding.input_list(1, {Type::untyped, type.bits});
  in.insert(in.begin(), address.base);
  Draft& draft = decoding.emit(transfer(loads, count, type),
                               loads ? decoding.output_list(0, type) : std::vector<Value>(), in);
  const ptx::AccessFacts facts =
      decoding.statement.access.value_or(ptx::AccessFacts{1, static_cast<unsigned>(width)});
  draft.number = address.offset;
  draft.alignment = std::max<unsigned>(width, std::min(facts.alignment, 16U));
  draft.details.value_bytes = facts.value_bytes;
  draft.details.is_volatile = is_volatile;
}

void decode_prefetch(Decoding& decoding) { decoding.ignore({"global", "local", "L1", "L2"}); }

}  // namespace

void move_lane_by_lane(Warp& warp, const WarpAccess& access, unsigned alignment, char* bytes) {
  if (local_window.holds(access.address(__builtin_ctz(access.lanes))))
    warp.block.listener.uses_local_memory(warp, access);
  for_each_bit(access.lanes, [&](unsigned lane) {
    Thread thread(warp, lane, access.instruction);
    char* const own = bytes + lane * access.width;
    move_for_lane(thread, {access.address(lane), access.width, access.kind, own}, alignment, own);
  });
}

void move_lanes(Warp& warp, WarpAccess access, char* bytes) {
  if (access.lanes == 0) return;
  Steps steps;
  const unsigned alignment = access.width & -access.width;
  char* const memory = admit(warp, access, alignment, steps);
  if (memory == nullptr) return move_lane_by_lane(warp, access, alignment, bytes);
  const bool reads = access.kind == Kind::read;
  bool looks_fresh = false;
  for_each_bit(access.lanes, [&](unsigned lane) {
    char *const own = bytes + lane * access.width, *const there = memory + steps.of_lane[lane];
    std::memcpy(reads ? own : there, reads ? there : own, access.width);
    looks_fresh |= reads && *own == static_cast<char>(fresh_pattern[access.address(lane) % 4]);
  });
  if (looks_fresh) warp.block.listener.found_fresh_bytes(warp, access);
}

Handler load_of_four_words() { return transfer<uint32_t, 4>(true); }

Decoders memory_decoders() {
  return {{"ld", decode_transfer},
          {"ldu", decode_transfer},
          {"st", decode_transfer},
          {"prefetch", decode_prefetch},
          {"prefetchu", decode_prefetch}};
}

}  // namespace sim
