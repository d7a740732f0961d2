// simcc: compiles CUDA for the simulator. compile.cpp has the way of one .cu file.
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "simcc/as_nvcc.h"
#include "simcc/clang.h"
#include "simcc/message.h"
#include "simcc/scratch.h"
#include "simcc/steps.h"
#include "support/text.h"

namespace sim {
namespace {

// Returns the exit status.
template <class Work>
int reporting_errors(Work work) {
  try {
    return work();
  } catch (const Message& error) {
    print(error);
  } catch (const std::exception& error) {
    print({Topic::compile_error, Place{}, error.what()});
  } catch (const StepFailed&) {  // The step has printed its own errors.
  }
  return EXIT_FAILURE;
}

void link(const Options& options, const Words& objects) {
  Words command = {SIM_COMPILER, "-o", options.program()};
  if (options.shared) command.emplace_back("-shared");
  if (*SIM_FAST_LINKER != '\0') command.emplace_back(SIM_FAST_LINKER);
  Words openmp;  // It serves what g++ compiled too.
  if (const std::filesystem::path library = options.uses_openmp() ? openmp_library() : ""; !library.empty())
    openmp = {library, "-Wl,-rpath," + library.parent_path().string()};
  link_with_runtime(
      joined({command, objects, options.link_inputs, openmp, options.compiler_flags, options.linker_flags}));
}

void archive(const Options& options, const Words& objects) {
  std::filesystem::remove(options.program());
  run_step(joined({{SIM_AR, "rcs", options.program()}, objects, options.link_inputs}));
}

// Plain objects go first: of two copies of a template the linker keeps the first, and theirs are not watched.
int build(const Options& options, const std::string& scratch) {
  Words objects;
  for (const Words* sources : {&options.plain_sources, &options.cuda_sources}) {
    for (const std::string& source : *sources) {
      refuse_wide_encoding(source);
      const std::string& object = objects.emplace_back(
          options.compile_only ? options.object_for(source) : text(scratch, "/", objects.size(), ".o"));
      if (options.preprocess_only)
        preprocess_only(options, source);
      else if (sources == &options.cuda_sources)
        compile_cuda(options, source, object, scratch);
      else
        compile_plain(options, source, object, scratch);
    }
  }
  if (options.device_link)  // The host's linker does that work here, so this step's object is empty.
    run_step({SIM_COMPILER, "-c", "-x", "c++", "/dev/null", "-o", options.program()});
  else if (!options.compile_only && !options.preprocess_only)
    options.archive ? archive(options, objects) : link(options, objects);
  return EXIT_SUCCESS;
}

int run_command(const Words& arguments) {
  if (!arguments.empty() && arguments[0] == "--link-command") {
    link_with_runtime({arguments.begin() + 1, arguments.end()});
    return EXIT_SUCCESS;
  }
  if (std::count(arguments.begin(), arguments.end(), "-v") +
          std::count(arguments.begin(), arguments.end(), "--verbose") !=
      0)
    std::fputs(toolkit_text().c_str(), stderr);
  const Options options = parse_options(arguments);
  if (options.help || options.version) {
    std::fputs(options.help ? usage : version_text().c_str(), stdout);
    return EXIT_SUCCESS;
  }
  const int status = with_scratch_folder([&](const std::string& scratch) {
    setenv("LC_ALL", "C", 1);  // simcc reads the compiler's English.
    return reporting_errors([&] { return build(options, scratch); });
  });
  if (status != EXIT_SUCCESS || !options.run) return status;

  Words command = options.run_arguments;
  command.insert(command.begin(), std::filesystem::absolute(options.program()));
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  execv(words[0], words.data());
  throw std::runtime_error("cannot run " + command[0]);
}

}  // namespace
}  // namespace sim

int main(int argc, char** argv) {
  return sim::reporting_errors([&] { return sim::run_command({argv + 1, argv + argc}); });
}
