#include "runtime/checks/runaway.h"

#include <ctime>

#include "runtime/base/settings.h"

namespace sim {
namespace {

constexpr Check endless{"endless-kernel", Severity::error, Rank::fault, cudaErrorLaunchTimeout};
constexpr Check stack_overflow{"local-memory", Severity::error, Rank::fault, cudaErrorIllegalAddress};

// CPU time, so that a busy machine does not stop a right kernel.
double cpu_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

// Reported from either pass: running it again would only double the wait.
void stop_endless_kernel(const Thread& thread) {
  Pass& pass = *thread.block.pass;
  const Message message{
      text(pass.launch.kernel(), " does not end in time"),
      text("one block was stopped in this loop after ", settings().timeout_seconds, " s of CPU time"),
      "check that the loop's condition can become false, and that no block waits for another. If the work "
      "really is this long, raise SIM_TIMEOUT."};
  const std::lock_guard lock(pass.mutex);
  if (!pass.stop(Ending::at_once)) return;
  pass.fault = endless.error;
  pass.findings.push_back({&endless, thread.trace(), message});
}

}  // namespace

double Runaway::seconds_so_far() {
  const double now = cpu_seconds();
  if (started_seconds_ == 0) started_seconds_ = now;
  return now - started_seconds_;
}

bool Runaway::ends_rehearsal() {
  if (settings().timeout_seconds == 0 || seconds_so_far() <= settings().timeout_seconds) return false;
  started_seconds_ += settings().timeout_seconds / 4.0;
  return true;
}

// An inner loop of an endless one jumps back too, so the one to blame is the outermost that still does. Its
// jump lies behind the others'.
bool Runaway::look_at_the_time(Warp& warp, const Instruction& jump) {
  constexpr double seconds_to_watch = 0.05;
  constexpr unsigned jumps_between_looks = 256;
  if (outermost_ == nullptr) {
    overdue_since_ = settings().timeout_seconds == 0 ? 0 : seconds_so_far();
    if (overdue_since_ <= settings().timeout_seconds) return true;
  }
  outermost_ = std::max(outermost_, &jump, std::less<>());
  if (++jumps_ % jumps_between_looks == 0 && seconds_so_far() > overdue_since_ + seconds_to_watch)
    stop_endless_kernel(Thread(warp, __builtin_ctz(warp.active), *outermost_));
  return false;
}

void explain_stack_overflow(Thread& thread) {
  fault(thread, stack_overflow, [&]() -> Message {
    if (ends_with(thread.at.details->name, ".alloca")) {
      return {"runs out of local memory",
              text("takes more than the simulator's ", most_alloca_bytes / 1024, " KiB from alloca"),
              "put large arrays in memory from cudaMalloc."};
    }
    return {"runs out of local memory", text("needs more than ", most_local_bytes / 1024, " KiB of stack"),
            "check that a recursion ends, and put large arrays in memory from cudaMalloc. See "
            "docs/old-advice.md."};
  });
}

}  // namespace sim
