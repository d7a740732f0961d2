#include "simcc/refusals.h"

#include "simcc/options.h"
#include "support/text.h"

namespace sim {
namespace {

constexpr std::string_view does_not_support = "the simulator does not support ";

struct Feature {
  const char* prefixes;  // Of its headers and identifiers.
  const char* name;
  const char* instead = "";
};

// The first match wins.
constexpr Feature features[] = {
    {"cublas CUBLAS_", "this part of cuBLAS",
     "include cublas_v2.h and keep to its axpy, dot, scal, gemv, gemm and GemmEx"},
    {"curand CURAND_", "cuRAND", "make the numbers on the host with <random> and copy them in"},
    {"cufft CUFFT_", "cuFFT"},
    {"cusparse CUSPARSE_", "cuSPARSE"},
    {"cusolver CUSOLVER_", "cuSOLVER"},
    {"cudnn CUDNN_", "cuDNN"},
    {"cutlass/ cute/", "CUTLASS"},
    {"nccl", "NCCL"},
    {"npp Npp", "NPP"},
    {"nvml NVML_", "NVML", "ask cudaGetDeviceProperties"},
    {"nvtx NVTX_", "this part of NVTX", "include nvtx3/nvToolsExt.h and keep to its ranges and marks"},
    {"nvfunctional nvstd", "nvstd::function", "make the function's type a template parameter"},
    {"nvrtc NVRTC_", "NVRTC", "put the kernel in a .cu file"},
    {"__nv_fp __nv_cvt_ __NV_E __NV_SAT", "floats narrower than 16 bits", "use half or bfloat16"},
    {"cuda/", "libcu++", "use atomicAdd, __syncthreads and the calls of cuda_pipeline.h"},
    {"texture tex1D tex2D tex3D cudaTexture cudaArray cudaMallocArray cudaMalloc3DArray cudaChannelFormat "
     "cudaResourceDesc cudaCreateChannelDesc",
     "textures", "read an array from cudaMalloc or cudaMallocPitch, as in lesson 03"},
    {"surf2D cudaSurface", "surfaces", "write an array from cudaMalloc or cudaMallocPitch, as in lesson 03"},
    {"cudaGraphics cudaGL", "graphics interoperation", "copy the picture to the host and save it"},
    {"cudaGraph cudaStreamBeginCapture", "graphs", "launch the same work in a stream"},
    {"cuInit cuCtx cuDevice cuMem cuModule CUresult CUdevice CUcontext CUmodule CUfunction", "the driver API",
     "use the runtime's calls, such as cudaMalloc"},
    {"cudaAccessPolicy cudaStreamAttr", "control of the L2 cache", "leave it out, which changes no result"},
    {"cudaLaunchAttribute", "this launch attribute", "launch with <<<...>>>"},
    {"__cluster", "clusters"}};

// The header or identifier that the error says is missing.
std::string missing_name(const std::string& error) {
  const size_t quote = error.find('\'');
  if (const size_t end = error.find(": No such file"); end != std::string::npos) return error.substr(0, end);
  for (const char* wording : {"not declared", "not been declared", "does not name a type",
                              "undeclared identifier", "unknown type name", "file not found",
                              "no template named", "is not a namespace-name", "declaration of"}) {
    if (contains(error, wording) && quote != std::string::npos && !contains(error, "conflicting") &&
        !contains(error, "redeclaration")) {
      return error.substr(quote + 1, error.find('\'', quote + 1) - quote - 1);
    }
  }
  return "";
}

// The same, of a namespace or class of CUDA's. The compilers quote the two names in either order.
std::string missing_member(const std::string& error) {
  const Words parts = split(" " + error.substr(0, error.find("; did you")), "'");
  if (parts.size() < 4 || !(contains(error, "member named") || contains(error, "not a member of"))) return "";
  const bool owner_is_first = contains(parts[2], "has no member");
  const std::string &owner = parts[owner_is_first ? 1 : 3], &member = parts[owner_is_first ? 3 : 1];
  for (const char* ours : {"cooperative_groups", "nvcuda", "cudaDeviceProp", "cudaFuncAttributes"}) {
    if (contains(owner, ours) || owner == "cg" || owner == "wmma") return member;
  }
  return "";
}

void say_unknown(Message& error, const std::string& name) {
  const size_t suggestion = error.title.find("; did you mean");
  error.hint = suggestion != std::string::npos ? error.title.substr(suggestion + 2)
                                               : way_out("check the name against what docs/simcc.md lists");
  error.title = text(does_not_support, name, ", or the name is misspelt");
}

std::string hint_for(const Message& error, const std::string& missing) {
  const std::string line = source_line(error.place);
  const auto says = [&](const char* words) { return contains(error.title, words); };
  const size_t launch = line.find("<<<");
  const bool lacks_a_bracket = line.find(">>(", launch) < line.find(">>>", launch);
  if (says("expected '>>>'") || lacks_a_bracket || says("execution configuration arguments"))
    return "a launch reads kernel<<<blocks, threads>>>(arguments). <<<...>>> may also hold the bytes of "
           "shared "
           "memory, and a stream.";
  if (says("initialization is not supported for __shared__"))
    return "a __shared__ variable has no initial value. Let one thread set it, and then call "
           "__syncthreads().";
  if (contains(line, "__shared__") && (says("variable-length") || says("variable length")))
    return "the size of a __shared__ array must be known when compiling. Use a constant, or declare `extern "
           "__shared__ "
           "float name[];` and give its bytes as the third number in <<<...>>>. See lesson 04.";
  if (says("atomicM") && says("no matching"))
    return "atomicMin and atomicMax take only integers. For floats, loop on atomicCAS, or reduce within each "
           "block first.";
  if (says("'atomic") && says("no matching"))
    return "CUDA has no such atomic. Its first argument is the address of an int, an unsigned or, for some, "
           "a float.";
  if (missing.empty()) return "";
  if (starts_with_any(missing, {"thrust/", "cub/"}))
    return "Thrust and CUB run from their own headers. If the name is right, install the package "
           "`libthrust-dev`. See docs/simcc.md.";
  if (is_among(missing, "__shfl __shfl_up __shfl_down __shfl_xor __ballot __any __all"))
    return text("today's GPUs have only ", missing, "_sync(0xffffffff, ...). See docs/old-advice.md.");
  if (starts_with(missing, "__half") || missing == "half" || missing == "half2" || contains(missing, "2half"))
    return "add #include <cuda_fp16.h>.";
  if (contains(missing, "bfloat16")) return "add #include <cuda_bf16.h>.";
  return missing == "nvcuda" || missing == "wmma" ? "add #include <mma.h>, and write nvcuda::wmma." : "";
}

}  // namespace

std::string way_out(const std::string& instead) {
  return text(instead, instead.empty() ? "" : ", or ",
              "build this program with nvcc and run it on a GPU. docs/setup.md shows how to get a free one.");
}

Message unsupported(const Place& place, const std::string& what, const std::string& instead) {
  return {Topic::refused, place, text(does_not_support, what), way_out(instead)};
}

void explain_error(Message& error) {
  const std::string name = missing_name(error.title);
  error.hint = hint_for(error, name);
  if (!error.hint.empty()) return;
  if (name == "helper_cuda.h" || name == "cutil.h" || name == "helper_functions.h") {
    error.title =
        text(name,
             " is part of NVIDIA's samples, not of CUDA. Add its folder with -I, or use common/cuda_check.h");
    return;
  }
  if (const std::string member = missing_member(error.title); !member.empty())
    return say_unknown(error, member);
  for (const Feature& feature : features) {
    if (!starts_with_any(name == "cuda" ? "cuda/" : name, flags(feature.prefixes))) continue;
    error = unsupported(error.place, text(feature.name, " (", name, ")"), feature.instead);
    return;
  }
  if (starts_with_any(name, {"cuda", "CUDART_", "atomic", "__"})) return say_unknown(error, name);
  if (const size_t at = error.title.find(does_not_support); at != std::string::npos) {
    const size_t what = at + does_not_support.size();
    error = unsupported(error.place, error.title.substr(what, error.title.find('"', what) - what));
  }
}

}  // namespace sim
