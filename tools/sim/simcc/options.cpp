#include "simcc/options.h"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <set>
#include <stdexcept>
#include <utility>

#include "simcc/steps.h"
#include "support/text.h"

namespace sim {

const char* const usage = R"(usage: simcc file.cu [more.cu helper.cpp ...] [-o program] [-DNAME] [-Ifolder]

Compiles CUDA for the CPU simulator, which explains memory mistakes at their line.
Also takes -c, -shared, -lib, -run, -E, -MD, -std=, -include, -l, -L, -Xcompiler, -Xlinker
and --default-stream; -g or -G builds for gdb. -arch=sm_75 sets __CUDA_ARCH__ and refuses what
that card lacks. nvcc's other flags for the GPU's code (-O3, --use_fast_math ...) are ignored.
docs/simcc.md has the whole list. SIMCC_CLANG=clang++-18 chooses the clang that compiles.

When the program runs:
  SIM_PROFILE=out.csv   count each kernel's memory requests; out.html also draws them
  SIM_RUN=sample        run only enough of a large launch to estimate its time
  SIM_CARD=t4           the card to stand in for: a name or a file, as in docs/cards.md (default: h200)
  SIM_TIMEOUT=10        CPU seconds that one block may run (0: no limit)
  SIM_MEMORY_MB=4096    the size of device memory
  SIM_THREADS=N         how many cores to use (default: all)
  SIM_CLOCK=real        let clocks and events give the simulator's own times, not estimates
)";

namespace {

constexpr std::string_view ignored_flags =
    "-Wall -Wextra -lineinfo --generate-line-info -m64 -O -use_fast_math "
    "--use_fast_math -link --link "
    "-Wno-deprecated-gpu-targets --Wno-deprecated-gpu-targets -Wno-deprecated-declarations -Wreorder "
    "-allow-unsupported-compiler "
    "--allow-unsupported-compiler --resource-usage -res-usage -pthread -v --verbose -keep --keep -src-in-ptx "
    "--source-in-ptx "
    "-restrict --restrict -dlto -lto -forward-unknown-to-host-compiler --forward-unknown-to-host-compiler "
    "-extra-device-vectorization --extra-device-vectorization";
constexpr std::string_view ignored_options =
    "-code --gpu-code -Xptxas --ptxas-options -Xnvlink -Xcudafe -Xfatbin "
    "-maxrregcount --maxrregcount -rdc --relocatable-device-code -ccbin --compiler-bindir -cudart --cudart "
    "-fmad --fmad -ftz "
    "--ftz -prec-div --prec-div -prec-sqrt --prec-sqrt -Werror --Werror --threads -t --machine -m -dopt "
    "--dopt "
    "-diag-suppress --diag-suppress --keep-dir";

class Reader {
 public:
  explicit Reader(const Words& arguments) : arguments_(arguments) {}
  bool done() const { return next_ == arguments_.size(); }
  const std::string& next() const { return arguments_[next_]; }
  const std::string& taken() const { return arguments_[next_ - 1]; }
  const std::string& take() { return arguments_[next_++]; }

  // Each list of names is separated by spaces.
  bool flag(std::string_view names) {
    for (const std::string& name : split(names, " ")) {
      if (arguments_[next_] == name) return take(), true;
    }
    return false;
  }

  // `-name value` and `-name=value`, and for one-letter names `-Nvalue`.
  bool option(std::string_view names, std::string& value) {
    for (const std::string& name : split(names, " ")) {
      const std::string& word = arguments_[next_];
      if (word == name) {
        if (take(), done()) throw std::runtime_error(text(name, " needs a value"));
        value = take();
        return true;
      }
      if (starts_with(word, name) && (name.size() == 2 || word[name.size()] == '=')) {
        value = take().substr(name.size() + (word[name.size()] == '='));
        return true;
      }
    }
    return false;
  }

 private:
  const Words& arguments_;
  size_t next_ = 0;
};

[[noreturn]] void refuse_flag(const std::string& flag) {
  throw std::runtime_error(
      text("the simulator does not support the flag ", flag, ". Leave it out, or see simcc --help"));
}

void add_input(Options& options, const std::string& path, bool all_is_cuda) {
  if (starts_with(path, "-")) refuse_flag(path);
  if (!std::filesystem::is_regular_file(path)) throw std::runtime_error(text(path, ": no such file"));
  const std::string extension = std::filesystem::path(path).extension();
  if (extension == ".o" || extension == ".a" || extension == ".so")
    options.link_inputs.push_back(path);
  else if (extension == ".cu" || extension == ".CU" || all_is_cuda)
    options.cuda_sources.push_back(path);
  else if (extension == ".cpp" || extension == ".cc" || extension == ".cxx" || extension == ".c")
    options.plain_sources.push_back(path);
  else
    throw std::runtime_error(text(path, ": expected a .cu, .cpp, .c or .o file"));
}

// The runtime has all that the simulator supports of NVIDIA's libraries, and a use of the rest does not
// compile.
void add_library(Options& options, const std::string& name) {
  if (name == "cublas") options.linker_flags.push_back(support_folder() + "/libcublas.a");
  if (name == "cuda") return;
  for (const std::string& nvidias : flags("cudart cudadevrt cublas cufft curand cusparse cusolver cudnn nccl "
                                          "npp nvrtc nvToolsExt nvidia-ml")) {
    if (starts_with(name, nvidias)) return;
  }
  options.linker_flags.push_back("-l" + name);
}

// The Toolkit's own folder would hide the simulator's headers.
void add_include_folder(Options& options, const std::string& folder) {
  if (!std::filesystem::exists(folder + "/crt/host_config.h"))
    options.preprocessor_flags.push_back("-I" + folder);
}

// nvcc reads -DA=1,B=2 as two macros. A comma in brackets or quotes, or with no name after it, stays.
void add_macros(Options& options, const std::string& list) {
  std::string flag = "-D";
  int depth = 0;
  bool quoted = false;
  for (size_t at = 0; at < list.size(); ++at) {
    const bool is_escaped = list.compare(at, 2, "\\,") == 0;
    const char letter = list[at += is_escaped];
    quoted = quoted != (letter == '"');
    depth += contains("([{<", {&letter, 1}) - contains(")]}>", {&letter, 1});
    const bool name_follows =
        std::isalpha(static_cast<unsigned char>(list[at + 1])) != 0 || list[at + 1] == '_';
    if (letter == ',' && !is_escaped && !quoted && depth == 0 && name_follows)
      options.preprocessor_flags.push_back(std::exchange(flag, "-D"));
    else
      flag += letter;
  }
  options.preprocessor_flags.push_back(flag);
}

Words folders(const std::string& list) {
  return std::filesystem::exists(list) ? Words{list} : split(list, ",");
}

// Each of these returns whether it knew the next flag.
bool read_goal(Reader& reader, Options& options) {
  std::string value;
  const auto sets = [&](bool& goal, std::string_view names) { return reader.flag(names) && (goal = true); };
  if (reader.flag("-ptx --ptx -cubin --cubin -fatbin --fatbin"))
    throw std::runtime_error(
        text("the simulator does not support ", reader.taken(),
             ": it makes no code for a GPU. Use nvcc, or SIM_PROFILE=out.html to read the PTX"));
  // These are nvcc's, and not -o with a name behind it.
  if (is_among(reader.next().substr(0, reader.next().find('=')), "-odir -objtemp -opt-info -optix-ir"))
    refuse_flag(reader.next());
  if (reader.option("-run-args --run-args", value)) return options.run_arguments = split(value, ", "), true;
  return sets(options.help, "-h --help") || sets(options.version, "-V --version") ||
         sets(options.compile_only, "-c --compile -dc --device-c -dw --device-w") ||
         sets(options.preprocess_only, "-E --preprocess") ||
         sets(options.device_link, "-dlink --device-link") || sets(options.archive, "-lib --lib") ||
         sets(options.shared, "-shared --shared") || sets(options.run, "-run --run") ||
         sets(options.debug, "-g -G --debug --device-debug");
}

bool read_dependency_flag(Reader& reader, Options& options) {
  std::string value;
  if (reader.flag("-M -MM")) {
    options.preprocess_only = true;
    options.dependency_flags.push_back(reader.taken());
  } else if (reader.flag("-MD -MMD -MP")) {
    options.writes_dependencies = options.writes_dependencies || reader.taken() != "-MP";
    options.dependency_flags.push_back(reader.taken());
  } else if (reader.option("-MT", value)) {
    options.names_target = true;
    options.dependency_flags.insert(options.dependency_flags.end(), {"-MT", value});
  } else {
    return reader.option("-MF", options.dependency_file);
  }
  return true;
}

bool read_preprocessor_flag(Reader& reader, Options& options) {
  Words& flags = options.preprocessor_flags;
  std::string value;
  if (reader.option("-D --define-macro", value)) {
    add_macros(options, value);
  } else if (reader.option("-U --undefine-macro", value)) {
    for (const std::string& name : split(value, ",")) flags.push_back("-U" + name);
  } else if (reader.option("-I --include-path -isystem --system-include", value)) {
    for (const std::string& folder : folders(value)) add_include_folder(options, folder);
  } else if (reader.option("-include --pre-include", value)) {
    flags.insert(flags.end(), {"-include", value});
  } else if (reader.option("-default-stream --default-stream", value)) {
    if (value != "per-thread" && value != "legacy" && value != "null")
      throw std::runtime_error("--default-stream is legacy or per-thread");
    if (value == "per-thread") flags.emplace_back("-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
  } else if (reader.flag("--extended-lambda -extended-lambda --expt-extended-lambda -expt-extended-lambda")) {
    options.extended_lambda = true;
    flags.emplace_back("-D__CUDACC_EXTENDED_LAMBDA__");
  } else if (reader.flag("--expt-relaxed-constexpr -expt-relaxed-constexpr")) {
    options.relaxed_constexpr = true;
    flags.emplace_back("-D__CUDACC_RELAXED_CONSTEXPR__");
  } else {
    return false;
  }
  return true;
}

bool read_tool_flag(Reader& reader, Options& options) {
  std::string value;
  if (reader.option("-std --std", value)) {
    options.standard = value < "c++17" ? "-std=c++17" : "-std=" + value;
  } else if (reader.option("-Xcompiler --compiler-options", value)) {
    for (const std::string& flag : split(value, ", ")) {
      options.quiet = options.quiet || flag == "-w";
      if (flag != "-w") options.compiler_flags.push_back(flag);
    }
  } else if (reader.flag("-w --disable-warnings")) {
    options.quiet = true;
  } else if (reader.option("-Xlinker --linker-options", value)) {
    options.linker_flags.push_back("-Wl," + value);
  } else if (reader.option("-L --library-path", value)) {
    for (const std::string& folder : folders(value)) options.linker_flags.push_back("-L" + folder);
  } else if (reader.option("-l --library", value)) {
    for (const std::string& name : split(value, ",")) add_library(options, name);
  } else {
    return false;
  }
  return true;
}

// From sm_75, compute_90a or arch=compute_80,code=sm_86. `native` and `all` leave it to the simulator's card.
bool read_architecture(Reader& reader, std::set<int>& architectures) {
  std::string value;
  if (!reader.option("-arch --gpu-architecture -gencode --generate-code", value)) return false;
  const size_t number = value.find('_', contains(value, "arch=") ? value.find("arch=") : 0);
  if (number != std::string::npos && std::atoi(&value[number + 1]) >= 10)
    architectures.insert(std::atoi(&value[number + 1]));
  else if (value != "native" && !starts_with(value, "all"))
    throw std::runtime_error(text(value, " is no GPU architecture. Write it as in -arch=sm_75"));
  return true;
}

// As on a card, the code that runs is the newest that is not too new. All of it must compile.
void choose_architecture(Options& options, const std::set<int>& architectures) {
  if (architectures.empty()) return;
  const auto too_new = architectures.upper_bound(options.architecture);
  options.oldest_architecture = *architectures.begin();
  options.architecture = too_new == architectures.begin() ? *too_new : *std::prev(too_new);
}

// `--options-file name` stands for the words in that file.
Words with_options_files(const Words& arguments) {
  Words all;
  std::string path;
  for (Reader reader(arguments); !reader.done();) {
    if (!reader.option("--options-file -optf", path)) {
      all.push_back(reader.take());
      continue;
    }
    std::ifstream file(path);
    if (!file) throw std::runtime_error(text(path, ": no such file"));
    std::string word;
    bool quoted = false;
    for (char letter = 0; file.get(letter) || !word.empty();) {
      if (!file || (!quoted && std::isspace(static_cast<unsigned char>(letter)) != 0)) {
        if (!word.empty()) all.push_back(std::exchange(word, ""));
      } else if (letter == '"') {
        quoted = !quoted;
      } else {
        word += letter == '\\' ? static_cast<char>(file.get()) : letter;
      }
    }
  }
  return all;
}

void check_output(const std::string& path, const Options& options) {
  for (const Words* inputs : {&options.cuda_sources, &options.plain_sources, &options.link_inputs}) {
    for (const std::string& input : *inputs) refuse_to_overwrite(input, path);
  }
  std::error_code ignored;
  for (const std::filesystem::path& name :
       {std::filesystem::path(path), std::filesystem::weakly_canonical(path, ignored)}) {
    std::string ending = name.extension();
    std::transform(ending.begin(), ending.end(), ending.begin(),
                   [](unsigned char letter) { return std::tolower(letter); });
    if (is_among(ending, ".cu .cuh .c .cc .cpp .cxx .c++ .h .hh .hpp .hxx .inl .inc .ipp .tpp .py"))
      throw std::runtime_error(text("-o names the file to write, and ", name.string(), " is source code"));
  }
}

void check_outputs(const Options& options) {
  if (options.compile_only && options.cuda_sources.size() + options.plain_sources.size() > 1 &&
      !options.output.empty())
    throw std::runtime_error("-c with -o takes one input file");
  const auto check = [&](const std::string& target) {
    check_output(target, options);
    if (options.writes_dependencies || !options.dependency_file.empty())
      check_output(options.dependencies_for(target), options);
  };
  if (!options.compile_only) return check(options.program());
  for (const Words* sources : {&options.cuda_sources, &options.plain_sources}) {
    for (const std::string& source : *sources) check(options.object_for(source));
  }
}

}  // namespace

Words split(std::string_view list, std::string_view separators) {
  Words words;
  for (size_t at = 0; (at = list.find_first_not_of(separators, at)) != std::string_view::npos;
       at += words.back().size())
    words.emplace_back(list.substr(at, list.find_first_of(separators, at) - at));
  return words;
}

Words joined(std::initializer_list<Words> parts) {
  Words whole;
  for (const Words& part : parts) whole.insert(whole.end(), part.begin(), part.end());
  return whole;
}

bool Options::uses_openmp() const {
  return std::count(compiler_flags.begin(), compiler_flags.end(), "-fopenmp") != 0 ||
         std::count(linker_flags.begin(), linker_flags.end(), "-lgomp") != 0;
}

std::string Options::program() const {
  return !output.empty() ? output : device_link ? "a_dlink.o" : archive ? "a.a" : "a.out";
}

std::string Options::object_for(const std::string& source) const {
  return output.empty() ? std::filesystem::path(source).stem().string() + ".o" : output;
}

std::string Options::dependencies_for(const std::string& target) const {
  return dependency_file.empty() ? std::filesystem::path(target).replace_extension("d").string()
                                 : dependency_file;
}

void refuse_to_overwrite(const std::string& input, const std::string& output) {
  if (std::error_code absent; std::filesystem::equivalent(input, output, absent))
    throw std::runtime_error(text("writing ", output, " would overwrite the input ", input));
}

Options parse_options(const Words& command_line) {
  const Words arguments = with_options_files(command_line);
  const bool forwards_unknown = std::any_of(arguments.begin(), arguments.end(), [](const std::string& word) {
    return ends_with(word, "-forward-unknown-to-host-compiler");
  });
  Options options;
  Words inputs;
  std::string language, level, ignored;
  std::set<int> architectures;
  for (Reader reader(arguments); !reader.done();) {
    const bool known = reader.flag(ignored_flags) || read_goal(reader, options) ||
                       reader.option(ignored_options, ignored) || read_dependency_flag(reader, options) ||
                       read_preprocessor_flag(reader, options) || read_tool_flag(reader, options) ||
                       read_architecture(reader, architectures) || reader.option("-O --optimize", level) ||
                       reader.option("-x --x", language) || reader.option("-o --output-file", options.output);
    if (known) continue;
    const std::string& word = reader.take();
    (forwards_unknown && (starts_with(word, "-f") || starts_with(word, "-W")) ? options.compiler_flags
                                                                              : inputs)
        .push_back(word);
  }
  if (options.help || options.version) return options;

  if (inputs.empty()) throw std::runtime_error("no input file; see simcc --help");
  for (const std::string& path : inputs) add_input(options, path, language == "cu");
  check_outputs(options);
  choose_architecture(options, architectures);
  options.optimises_host = level.empty() ? !options.debug : level != "0";
  if (!options.dependency_file.empty() && !options.writes_dependencies && !options.preprocess_only) {
    options.writes_dependencies = true;
    options.dependency_flags.emplace_back("-MD");
  }
  if (options.shared) options.compiler_flags.emplace_back("-fPIC");
  return options;
}

}  // namespace sim
