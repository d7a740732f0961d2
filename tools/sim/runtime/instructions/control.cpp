// Branches, and the instructions that end a thread.
#include "runtime/instructions/control.h"

#include "runtime/base/settings.h"
#include "runtime/checks/indices.h"
#include "runtime/checks/runaway.h"
#include "runtime/instructions/lanewise.h"

namespace sim {
namespace {

constexpr Check trap_check{"trap", Severity::error, Rank::fault, cudaErrorLaunchFailure};
constexpr Check division_check{"division", Severity::error, Rank::fault, cudaErrorLaunchFailure};

// Lanes that would only wait at the kernel's end leave at once, so that the others have the warp to
// themselves.
const Instruction* part_ways(Warp& warp, const Instruction& instruction, Lanes taken) {
  const Instruction *const target = instruction.target, *const next = &instruction + 1;
  const Lanes others = warp.active & ~taken;
  if (target->run == leave_kernel) return warp.end(taken, next);
  if (next->run == leave_kernel)
    return warp.end(others, target) == nullptr ? nullptr : warp.jump(instruction, target);
  warp.wait(*next, State::ready, others);
  warp.active = taken;
  return warp.jump(instruction, target) == nullptr ? nullptr : warp.wait(*target, State::ready, taken);
}

template <bool Holds>
SIM_INLINE const Instruction* branch(Warp& warp, const Instruction& instruction) {
  const Lanes where = lanes_where(warp.lanes<uint32_t>(instruction.at[0])),
              taken = (Holds ? where : ~where) & warp.active;
  if (taken == 0) return &instruction + 1;
  return taken == warp.active ? warp.jump(instruction, instruction.target)
                              : part_ways(warp, instruction, taken);
}

template <class T>
SIM_INLINE const Instruction* spare_one_result(Warp& warp, const Instruction& instruction) {
  T* const result = warp.lanes<T>(instruction.at[0]);
  const Lanes active = warp.active;
  T before[warp_lanes];
  SIM_EACH_LANE(lane) before[lane] = result[lane];
  const Instruction* const next = instruction.run(warp, instruction);
  SIM_EACH_LANE(lane) result[lane] = (active & bit_of_lane[lane]) != 0 ? result[lane] : before[lane];
  return next;
}

const Instruction* spare_all_results(Warp& warp, const Instruction& instruction) {
  constexpr size_t most_results = 8;
  const Lanes waiting = warp.alive & ~warp.active;
  const unsigned results = instruction.details->results;
  Bits before[most_results][warp_lanes];
  for (unsigned i = 0; i < results; ++i)
    for_each_bit(waiting, [&](unsigned lane) { before[i][lane] = warp.read(instruction, i, lane); });
  const Instruction* const next = instruction.run(warp, instruction);
  for (unsigned i = 0; i < results; ++i)
    for_each_bit(waiting, [&](unsigned lane) { warp.write(instruction, i, lane, before[i][lane]); });
  return next;
}

template <void (*Explain)(Thread&)>
const Instruction* stop_each(Warp& warp, const Instruction& instruction) {
  for_each_bit(warp.active, [&](unsigned lane) {
    Thread thread(warp, lane, instruction);
    Explain(thread);
  });
  return nullptr;
}

void explain_trap(Thread& thread) {
  fault(thread, trap_check, []() -> Message { return {"stops itself", "calls __trap()", ""}; });
}

void explain_division(Thread& thread) {
  fault(thread, division_check, []() -> Message {
    return {"divides an integer by zero", "has a divisor of 0",
            "a GPU would go on with a meaningless result. Test the divisor first."};
  });
}

void explain_index(Thread& thread) {
  explain_bad_index(thread, thread.warp.read(thread.at, 0, thread.lane),
                    thread.warp.read(thread.at, 1, thread.lane));
}

void decode_branch(Decoding& decoding) {
  decoding.ignore({"uni"});
  const std::string& target = decoding.operand(0).name;
  if (decoding.statement.guard) return emit_branch(decoding, *decoding.statement.guard, true, target);
  decoding.emit(jump, {}, {}, Flow::jump).target = target;
}

void decode_exit(Decoding& decoding) { decoding.emit(leave_kernel, {}, {}, Flow::end); }
void decode_trap(Decoding& decoding) { decoding.emit(stop_each<explain_trap>, {}, {}, Flow::end); }

// Its bits are a NaN as any float, so that no result is right by luck.
const Instruction* give_unset_value(Warp& warp, const Instruction& instruction) {
  std::fill_n(warp.lanes<uint32_t>(instruction.at[0]), warp_lanes, all_lanes);
  if (warp.block.is_followed() || settings().debugged) return &instruction + 1;
  warp.block.pass->stop(Ending::for_following);
  return warp.end(0, &instruction + 1);
}

// The simulator's own instructions. simcc/checked_build.cpp puts in all but the last.
void decode_mistake(Decoding& decoding) {
  decoding.ignore({"alloca"});
  if (decoding.has("unset"))
    decoding.emit(give_unset_value, {decoding.output(0, b32)}, {});
  else if (decoding.has("bad_index"))
    decoding.emit(stop_each<explain_index>, {}, {decoding.input(0, b64), decoding.input(1, b64)}, Flow::end);
  else if (decoding.has("divides_by_zero"))
    decoding.emit(stop_each<explain_division>, {}, {}, Flow::end);
  else if (decoding.has("stack_overflow"))
    decoding.emit(stop_each<explain_stack_overflow>, {}, {}, Flow::end);
}

}  // namespace

const Instruction* jump(Warp& warp, const Instruction& instruction) {
  return warp.jump(instruction, instruction.target);
}
const Instruction* leave_kernel(Warp& warp, const Instruction&) { return warp.end(warp.active, nullptr); }
Handler branch_if(bool holds) { return holds ? vectorised<branch<true>>() : vectorised<branch<false>>(); }

Handler sparing_waiting_lanes(const Details& details) {
  if (details.results > 1) return spare_all_results;
  return details.is_wide[0] ? vectorised<spare_one_result<uint64_t>>()
                            : vectorised<spare_one_result<uint32_t>>();
}

void emit_branch(Decoding& decoding, const ptx::Operand& guard, bool is_taken_if, const std::string& target) {
  ptx::Operand predicate = guard;
  const bool holds = is_taken_if != std::exchange(predicate.is_negated, false);
  Draft& draft = decoding.emit(branch_if(holds), {}, {decoding.input(predicate, pred)}, Flow::branch);
  draft.target = target;
  draft.details.name = "bra";
}

Decoders control_decoders() {
  return {{"bra", decode_branch},
          {"exit", decode_exit},
          {"trap", decode_trap},
          {"brkpt", decode_trap},
          {"sim", decode_mistake}};
}

}  // namespace sim
