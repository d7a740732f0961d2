// A .cu file's way to an object file. clang compiles it once for each side. The host's side becomes the
// object, and the device's two builds of PTX, which are kept in that object as text.
#include <algorithm>
#include <filesystem>
#include <functional>
#include <future>
#include <utility>

#include "runtime/report/trace.h"
#include "simcc/back_end.h"
#include "simcc/compiled_rules.h"
#include "simcc/compiler_output.h"
#include "simcc/debug_build.h"
#include "simcc/device_code.h"
#include "simcc/device_links.h"
#include "simcc/front_end.h"
#include "simcc/lowering.h"
#include "simcc/nvcc_rules.h"
#include "simcc/static_names.h"
#include "simcc/steps.h"
#include "support/subprocess.h"
#include "support/text.h"

namespace sim {
namespace {

// Library functions that a program calls by way of the runtime: malloc becomes sim_malloc.
const Words clocks = flags(
    "clock clock_gettime gettimeofday time timespec_get omp_get_wtime _ZNSt6chrono3_V212steady_clock3nowEv "
    "_ZNSt6chrono3_V212system_clock3nowEv "
    // Waits, whose deadlines come from those clocks.
    "clock_nanosleep sem_timedwait sem_clockwait pthread_cond_timedwait pthread_cond_clockwait "
    "pthread_mutex_timedlock pthread_mutex_clocklock pthread_rwlock_timedrdlock pthread_rwlock_timedwrlock "
    "pthread_rwlock_clockrdlock pthread_rwlock_clockwrlock pthread_timedjoin_np timerfd_settime syscall "
    "_ZNSt28__atomic_futex_unsigned_base19_M_futex_wait_untilEPjjbNSt6chrono8durationIlSt5ratioILl1ELl1EEEE"
    "NS2_IlS3_ILl1ELl1000000000EEEE "
    "_ZNSt28__atomic_futex_unsigned_base26_M_futex_wait_until_steadyEPjjbNSt6chrono8durationIlSt5ratioILl1E"
    "Ll1EEEENS2_IlS3_ILl1ELl1000000000EEEE "
    "pthread_mutex_lock pthread_cond_wait pthread_join sem_wait _ZNSt6thread4joinEv "
    "_ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE");
const Words memory_functions = flags(
    "memcpy memmove memset memcmp fread fwrite malloc calloc realloc free _Znwm _Znam _ZdlPv _ZdaPv _ZdlPvm "
    "_ZdaPvm");

struct Symbols {
  explicit Symbols(const std::string& object) {
    // Told the format, nm does not load the linker's plugins, which takes most of its time.
    const Finished listed = run_subprocess({SIM_NM, "--target=elf64-little", "-P", object});
    if (!listed.succeeded) throw std::runtime_error(listed.output);
    for (const std::string& line : split(listed.output, "\n")) {
      all.push_back(line.substr(0, line.find(' ')));
      if (contains(line, " U")) undefined.push_back(all.back());
    }
  }
  Words all, undefined;
};

// For objcopy. A program's own function of one of these names keeps it.
Words redirections(const Symbols& symbols, const Words& names) {
  Words renames;
  for (const std::string& name : symbols.undefined) {
    if (starts_with(name, "__cudaRegisterLinkedBinary"))
      renames.push_back(text("--redefine-sym=", name, "=sim_register_module"));
    if (starts_with(name, "_ZN5__sim"))  // See include/sim/sides.h.
      renames.push_back(text("--redefine-sym=", name, "=_ZN3sim", name.substr(sizeof "_ZN5__sim" - 1)));
    if (std::find(names.begin(), names.end(), name) != names.end())
      renames.push_back(text("--redefine-sym=", name, "=sim_", name));
  }
  return renames;
}

void show(const Options& options, const std::vector<Message>& messages) {
  for (const Message& message : messages) {
    if (!options.quiet ||
        (message.topic != Topic::compile_warning && message.topic != Topic::removed_in_cuda_13))
      print(message);
  }
}

void show(const Options& options, const Finished& step) {
  const std::vector<Message> messages = read_compiler_output(step.output);
  show(options, messages);
  if (step.succeeded) return;
  if (std::none_of(messages.begin(), messages.end(), std::mem_fn(&Message::is_error)))
    print({Topic::compile_error, Place{}, "the C++ compiler failed:\n" + step.output});
  throw StepFailed{};
}

// The compiler writes the list into the scratch folder, until it is known that no source lies in its way.
Words dependency_flags(const Options& options, const std::string& target, const std::string& scratch) {
  if (!options.writes_dependencies) return {};
  return joined({options.dependency_flags,
                 {"-MF", scratch + "/source.d"},
                 options.names_target ? Words{} : Words{"-MQ", target}});
}

void write_dependencies(const Options& options, const std::string& target, const std::string& scratch) {
  if (options.writes_dependencies)
    write_file(options.dependencies_for(target), read_file(scratch + "/source.d"));
}

// The files in a rule for make.
Words files_of(const std::string& rule) {
  Words files(1);
  for (size_t at = rule.find(": ") + 1; at != 0 && at < rule.size(); ++at) {
    const bool is_escaped = contains("\\ \\#$$", rule.substr(at, 2)) && contains("\\$", rule.substr(at, 1));
    at += is_escaped;
    if (is_escaped || !contains(" \\\n", rule.substr(at, 1)))
      files.back() += rule[at];
    else if (!files.back().empty())
      files.emplace_back();
  }
  return files;
}

void protect_sources(const Words& sources, const Options& options, const std::string& target) {
  for (const std::string& source : sources) {
    refuse_to_overwrite(source, target);
    if (options.writes_dependencies || !options.dependency_file.empty())
      refuse_to_overwrite(source, options.dependencies_for(target));
  }
}

// In a device variable's first value, nvcc lets any constexpr function run. A newer clang does not.
bool is_at_device_variable(const Message& message, const std::string& llvm_text) {
  const std::string line = text("line: ", message.place.line, ",");
  const Words nodes = split(llvm_text, "\n");
  return !contains(llvm_text, "DILocation(" + line) &&
         std::any_of(nodes.begin(), nodes.end(), [&](const std::string& node) {
           return contains(node, "DIGlobalVariable(") && contains(node, line) &&
                  contains(node, "isLocal: false");
         });
}

class Compilation {
 public:
  Compilation(const Options& options, const std::string& path, const std::string& scratch)
      : options_(options), scratch_(scratch), host_object_(scratch + "/host.o"), front_end_(path, scratch) {}

  void make(const std::string& object) {
    const std::string target = options_.compile_only ? object : options_.program();
    std::future<Finished> host;
    Finished device;
    do {
      host = std::async(std::launch::async | std::launch::deferred, [&] {
        return front_end_.compile(options_, Side::host, dependency_flags(options_, target, scratch_),
                                  host_object_);
      });
      device = compile_device_side(options_);
      if (!device.succeeded) host.wait();
    } while (!device.succeeded && front_end_.respell(device));
    const std::string llvm_text = accept_device_side(device, host);
    const Words files = files_of(read_file(scratch_ + "/device.d"));
    protect_sources(files, options_, target);
    std::string module = make_module(llvm_text, options_);
    show(options_, host.get());
    check_oldest_card();
    const Symbols symbols(host_object_);
    if (has_overloads_on_both_sides(llvm_text, symbols.all)) check_overloads();
    check_architecture_on_host(files);
    write_dependencies(options_, target, scratch_);
    if (options_.debug) module = debug::with_debug_build(module, llvm_text, scratch_ + "/debug.o");
    put_together(module, device_links(llvm_text), symbols, object);
  }

 private:
  // A file that needs them is compiled once more, with the functions for 128-bit integers.
  Finished compile_device_side(const Options& options) const {
    const std::string output = scratch_ + "/device.ll";
    Finished step =
        front_end_.compile(options, Side::device, {"-MMD", "-MF", scratch_ + "/device.d"}, output);
    if (step.succeeded && needs_wide_integers(read_file(output)))
      front_end_.compile(options, Side::device, {"-include", "sim/wide_integers.h"}, scratch_ + "/wide.ll");
    return step;
  }

  std::string device_text(const char* name = "/device.ll") const {
    return lowered(with_one_name_for_each_variable(llvm::with_escaped_strings(read_file(scratch_ + name))));
  }

  Options relaxed() const {
    Options options = options_;
    options.relaxed_constexpr = true;
    return options;
  }

  // Shows its messages, and returns LLVM's text.
  std::string accept_device_side(const Finished& step, std::future<Finished>& host) const {
    std::vector<Message> messages = read_compiler_output(step.output);
    const bool only_nvcc_minds = std::all_of(messages.begin(), messages.end(), [](const Message& message) {
      return !message.is_error() || message.topic == Topic::nvcc_refuses;
    });
    // A kernel that calls std::max or another constexpr function still runs, after its warning.
    if (step.succeeded ||
        (only_nvcc_minds && !options_.relaxed_constexpr && compile_device_side(relaxed()).succeeded)) {
      std::string llvm_text = device_text();
      for (Message& message : messages) {
        if (!std::exchange(message.stops_the_build, false) || !is_at_device_variable(message, llvm_text))
          show(options_, std::vector{message});
      }
      return llvm_text;
    }
    if (messages.empty() || messages[0].place.line == 0) expect_ptx_back_end();
    if (only_nvcc_minds && !messages.empty()) {  // Only the host's side finds some of its own wrong calls.
      show(options_, messages);
      show(options_, read_compiler_output(host.get().output));
    }
    show(options_, step);
    throw StepFailed{};
  }

  // See runtime/ptx/facts.h.
  std::string make_module(const std::string& llvm_text, const Options& options) const {
    if (!contains(llvm_text, "\ndefine ") && !contains(llvm_text, "\n@")) return "\f\f\f";
    const DeviceCode code = prepare_device_code(
        needs_wide_integers(llvm_text) ? device_text("/wide.ll") : llvm_text, support_folder() + "/include");
    std::future<std::string> optimising = std::async(std::launch::async | std::launch::deferred, to_ptx,
                                                     std::cref(code.optimised), Build::optimised, scratch_);
    const auto show_or_fail = [&](const std::vector<Message>& messages) {
      show(options, messages);
      if (std::any_of(messages.begin(), messages.end(), std::mem_fn(&Message::is_error))) throw StepFailed{};
    };
    const std::string checked = to_ptx(code.checked, Build::checked, scratch_);
    show_or_fail(check_compiled_code(llvm_text, checked, code.facts, options, [&] {
      return text_of(relaxed(), Side::device, "-DSIM_MARK_DEVICE_VARIABLES");
    }));
    const std::string optimised = optimising.get();
    show_or_fail(check_instructions(optimised, options));
    return text(code.facts, "\f", checked, "\f", optimised, "\f");
  }

  // LLVM's text with lines, under one more macro. Empty if that does not compile.
  std::string text_of(const Options& options, Side side, const std::string& macro) const {
    const Words goal = flags("-S -emit-llvm -O0 -Xclang -disable-llvm-passes -g1 -w -fdiscard-value-names");
    const std::string output = scratch_ + "/other.ll";
    return front_end_.run(options, side, joined({goal, {macro, "-o", output}})).succeeded ? read_file(output)
                                                                                          : "";
  }

  // nvcc compiles for each card that it is given.
  void check_oldest_card() const {
    if (options_.oldest_architecture == options_.architecture) return;
    Options oldest = relaxed();
    oldest.architecture = oldest.oldest_architecture;
    show(oldest, compile_device_side(oldest));
    make_module(device_text(), oldest);
  }

  // clang passes over an overload that only the host has, where nvcc would choose it and refuse. It does as
  // nvcc does when all device code counts as being for both sides. Its other complaints then mean nothing.
  void check_overloads() const {
    const Finished step =
        front_end_.run(options_, Side::device, flags("-fsyntax-only -w -ferror-limit=0 -DSIM_ONE_SIDE"));
    for (Diagnostic& error : diagnostics_in(step.output)) {
      std::string& title = error.message.title;
      if (!starts_with(title, "reference to __host__ function")) continue;
      title.replace(title.rfind(" in "), std::string::npos, " in __device__ function");
      std::optional<Message> warning = in_cudas_terms(error);
      if (warning && warning->topic == Topic::nvcc_refuses)
        print({warning->topic, {warning->place.file, warning->place.line}, warning->title, warning->hint});
    }
  }

  // Compiles the host's side twice more, so only if __CUDA_ARCH__ could make a difference.
  void check_architecture_on_host(const Words& files) const {
    const auto mentions = [](const std::string& words) { return contains(words, "__CUDA_ARCH__"); };
    if (std::none_of(options_.preprocessor_flags.begin(), options_.preprocessor_flags.end(), mentions) &&
        std::none_of(files.begin(), files.end(), [&](const std::string& file) {
          return !is_library_file(file) && mentions(read_file(file));
        }))
      return;
    const std::string as_meant =
        text_of(options_, Side::host, text("-D__CUDA_ARCH__=", options_.architecture, "0"));
    if (!as_meant.empty())
      show(options_, compare_launchers(text_of(options_, Side::host, "-U__CUDA_ARCH__"), as_meant));
  }

  void put_together(const std::string& module, const std::string& links, const Symbols& symbols,
                    const std::string& object) const {
    write_file(scratch_ + "/module", with_names_as_registered(module, read_file(host_object_)) + '\0');
    write_file(scratch_ + "/links", links + "\n");
    run_step(joined({{SIM_OBJCOPY, text("--update-section=__nv_relfatbin=", scratch_, "/module"),
                      text("--add-section=.sim_links=", scratch_, "/links"), "--wildcard",
                      "--localize-symbol=__fatbinwrap*"},
                     redirections(symbols, joined({clocks, memory_functions})),
                     {host_object_, scratch_ + "/whole.o"}}));
    debug::join_debug_build(scratch_ + "/debug.o", scratch_ + "/whole.o");
    write_file(object, read_file(scratch_ + "/whole.o"));
  }

  const Options& options_;
  const std::string scratch_, host_object_;
  FrontEnd front_end_;
};

}  // namespace

void compile_cuda(const Options& options, const std::string& source, const std::string& object,
                  const std::string& scratch) {
  if (options.uses_openmp() && openmp_library().empty())
    throw std::runtime_error(
        "OpenMP in a .cu file needs clang's library for it. Install the package `libomp-dev`");
  Compilation(options, source, scratch).make(object);
}

void compile_plain(const Options& options, const std::string& source, const std::string& object,
                   const std::string& scratch) {
#ifdef __clang__
  const Words own_flags = joined({plain_messages, {"-fno-addrsig"}});
#else
  const Words own_flags = flags(text("-fno-diagnostics-show-caret -fdiagnostics-color=never ",
                                     __GNUC__ >= 11 ? "-fdiagnostics-column-unit=byte" : ""));
#endif
  const std::string target = options.compile_only ? object : options.program();
  show(options,
       run_subprocess(joined({{SIM_COMPILER, "-c", options.optimises_host ? "-O2" : "-O0",
                               options.debug ? "-g2" : "-g1", "-isystem", support_folder() + "/include"},
                              ends_with(source, ".c") ? Words{"-x", "c"} : Words{options.standard},
                              own_flags,
                              options.preprocessor_flags,
                              options.compiler_flags,
                              dependency_flags(options, target, scratch),
                              {"-fno-lto", source, "-o", object}})));
  write_dependencies(options, target, scratch);
  if (!std::filesystem::is_regular_file(object)) return;
  if (const Words renames = redirections(Symbols(object), clocks); !renames.empty())
    run_step(joined({{SIM_OBJCOPY}, renames, {object}}));
}

void preprocess_only(const Options& options, const std::string& source) {
  const auto preprocess = [&](const Words& goal) {
    const Finished step = FrontEnd(source, "").run(options, Side::device, joined({{"-w", "-E"}, goal}));
    if (!step.succeeded) show(options, step);
    return step.output;
  };
  protect_sources(files_of(preprocess({"-MM"})), options, options.output);
  const Words output = options.output.empty() ? Words{} : Words{"-o", options.output};
  const Words file = options.dependency_file.empty() ? Words{} : Words{"-MF", options.dependency_file};
  std::fputs(preprocess(joined({options.dependency_flags, file, output})).c_str(), stdout);
}

}  // namespace sim
