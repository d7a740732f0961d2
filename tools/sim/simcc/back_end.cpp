#include "simcc/back_end.h"

#include <stdexcept>

#include "simcc/clang.h"
#include "simcc/message.h"
#include "simcc/ptx_repairs.h"
#include "support/subprocess.h"

namespace sim {
namespace {

// Without the driver, which would look for a Toolkit. The .loc lines come from the text's own debug
// information. A `switch` becomes plain branches, where a newer clang would make a table of jumps.
const Words to_nvptx = flags(
    "-cc1 -triple nvptx64-nvidia-cuda -target-cpu sm_86 -target-feature +ptx72 -S -w -x ir "
    "-mllvm -min-jump-table-entries=1000000");

// Two like accesses or barriers in the arms of an `if` stay two, each with its line.
const Words for_checks = flags(
    "-O2 -ffp-contract=off -mllvm -inline-threshold=2000 -mllvm -simplifycfg-hoist-common=false "
    "-mllvm -simplifycfg-sink-common=false -mllvm -enable-tail-merge=false -mllvm -unroll-threshold=400 "
    "-mllvm -unroll-partial-threshold=120");

// nvcc unrolls longer loops whole than clang would, which keeps their arrays in registers.
const Words for_estimates =
    flags("-O3 -ffp-contract=fast -mllvm -inline-threshold=2000 -mllvm -unroll-threshold=1000");

}  // namespace

std::string to_ptx(const std::string& llvm_text, Build build, const std::string& scratch) {
  const bool is_checked = build == Build::checked;
  const std::string name = scratch + (is_checked ? "/checked" : "/optimised");
  const auto run_clang = [&](const std::string& input, const Words& more) {
    write_file(name + ".ll", input);
    const Finished step = run_subprocess(joined({{clang().program},
                                                 to_nvptx,
                                                 is_checked ? for_checks : for_estimates,
                                                 more,
                                                 {name + ".ll", "-o", name + ".out"}}));
    if (step.succeeded) return read_file(name + ".out");
    expect_ptx_back_end();
    throw std::runtime_error("clang could not make PTX of the device code:\n" + step.output);
  };
  if (clang().version != clang_that_compares_whole_ints) return repaired(run_clang(llvm_text, {}));
  return repaired(
      run_clang(with_chars_kept_narrow(run_clang(llvm_text, {"-emit-llvm"})), {"-disable-llvm-passes"}));
}

}  // namespace sim
