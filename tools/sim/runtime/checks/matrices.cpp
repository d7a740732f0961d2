#include "runtime/checks/matrices.h"

#include "runtime/checks/lifetime.h"
#include "runtime/checks/unwritten.h"

namespace sim {
namespace {

std::string shape_of(const Matrix& matrix) {
  if (matrix.step_name == nullptr)
    return text(matrix.name, " has ", matrix.columns, " elements with an increment of ", matrix.step);
  return text(matrix.name, " is stored as ", matrix.rows, " rows by ", matrix.columns, " columns, with ",
              matrix.step_name, " = ", matrix.step);
}

std::string about_columns(const Matrix& matrix) {
  return text(
      "cuBLAS stores a matrix column by column. ", matrix.step_name,
      " counts the elements from one column's start to the next: ", matrix.rows,
      " if nothing lies between. A row-major array is its transpose, so for a row-major C = A * B ask "
      "for B * A with sizes n, m, k and leading dimensions n, k, n.");
}

std::string why_too_small(const Operand& operand, size_t room) {
  if (!operand.is_dense() && operand.bytes() <= room)
    return operand.step_name != nullptr ? about_columns(operand)
                                        : "an increment counts elements, and 1 takes each.";
  return operand.bytes() == room * operand.element_bytes()
             ? "cudaMalloc counts bytes, not elements: multiply the count by sizeof. See lesson 02."
             : "";
}

bool is_scalar(const Matrix& matrix) { return is_among(matrix.name, "alpha beta result"); }

bool has_routine_for_types(const Product& product) {
  const cudaDataType in = product.a.type, out = product.c.type;
  if (product.b.type != in) return false;
  if (scalar_type(product) != CUDA_R_32F) return in == scalar_type(product) && out == in;
  return in != CUDA_R_64F && (out == in || out == CUDA_R_32F);
}

}  // namespace

Element element_of_type(cudaDataType type) {
  return type == CUDA_R_64F ? element_of<double> : type == CUDA_R_32F ? element_of<float> : element_of<short>;
}

cudaDataType scalar_type(const Product& product) {
  const auto is = [&](auto usual, auto pedantic) {
    return product.compute == usual || product.compute == pedantic;
  };
  if (is(CUBLAS_COMPUTE_16F, CUBLAS_COMPUTE_16F_PEDANTIC)) return CUDA_R_16F;
  return is(CUBLAS_COMPUTE_64F, CUBLAS_COMPUTE_64F_PEDANTIC) ? CUDA_R_64F : CUDA_R_32F;
}

void check_leading_dimension(const Matrix& matrix, cublasStatus_t if_short) {
  if (matrix.rows < 0 || matrix.columns < 0)
    throw BlasFailure{CUBLAS_STATUS_INVALID_VALUE, text("a size of ", matrix.name, " is negative"), ""};
  if (matrix.step < std::max(matrix.rows, 1))
    throw BlasFailure{if_short, text(shape_of(matrix), ", which is less than a column"),
                      about_columns(matrix)};
}

// The routines on vectors alone take any size and any increment.
void check_arguments(const Product& product) {
  if (product.routine != Product::gemv && product.routine != Product::gemm) return;
  for (const Matrix& matrix : {product.a, product.b, product.c}) {
    if (matrix.operation < CUBLAS_OP_N || matrix.operation > CUBLAS_OP_C)
      throw BlasFailure{CUBLAS_STATUS_INVALID_VALUE, text(int{matrix.operation}, " is no operation"),
                        "pass CUBLAS_OP_N or CUBLAS_OP_T."};
    if (matrix.step_name != nullptr)
      check_leading_dimension(matrix, CUBLAS_STATUS_INVALID_VALUE);
    else if (matrix.step == 0 && matrix.name == product.c.name)
      throw BlasFailure{CUBLAS_STATUS_INVALID_VALUE, shape_of(matrix),
                        "an increment of 1 takes each element."};
  }
  if (!has_routine_for_types(product))
    throw BlasFailure{
        CUBLAS_STATUS_NOT_SUPPORTED, "cuBLAS has no product for these types",
        "A and B have one type. C has that too, or float if the arithmetic is CUBLAS_COMPUTE_32F."};
}

bool check_on_device(const char* call, const Operand& operand, bool writes, const Trace& where) {
  const auto fault = [&](const char* check, const char* what, const std::string& detail,
                         const std::string& hint) {
    report(Severity::error, check, where, {text(call, writes ? " writes " : " reads ", what), detail, hint});
    return false;
  };
  const Region* region = operand.region;
  if (operand.start == nullptr)
    return fault("stray-address", "through a null pointer", text("it is ", operand.name),
                 "allocate it first, and check that the allocation succeeded. See lesson 01.");
  if (region == nullptr || !region->address_known) {
    return fault("stray-address", "host memory", text(operand.name, " is no pointer to device memory"),
                 is_scalar(operand)
                     ? "after CUBLAS_POINTER_MODE_DEVICE, alpha, beta and results lie on the device."
                     : "pass the pointer that cudaMalloc set, and copy the data there. See lesson 01.");
  }
  const Element unit = element_of_type(operand.type);
  if (!region->is_live())
    return fault("stray-address", "memory that has been freed",
                 text(operand.name, " is ", region->describe(unit), released_at(*region)),
                 hint_for_freed(*region));
  const auto offset = static_cast<ptrdiff_t>(operand.offset());
  if (region->holds(region->begin + offset, operand.span())) return true;
  return fault("stray-address",
               offset < 0 ? "before the start of a device buffer" : "past the end of a device buffer",
               text(shape_of(operand), ", so it spans ", operand.span() / unit.size, " from ",
                    region->position(offset, unit), " of ", region->describe(unit)),
               region->holds(region->begin + offset, 0) ? why_too_small(operand, region->size - offset) : "");
}

bool check_on_host(const char* call, const Operand& scalar, const Trace& where) {
  if (scalar.start != nullptr && (scalar.region == nullptr || scalar.region->host_may_touch())) return true;
  report(Severity::error, "host-access", where,
         {text(call, " expects ", scalar.name, " in host memory"),
          scalar.region != nullptr ? text("it is in ", scalar.region->describe()) : "it is a null pointer",
          "pass a host variable's address, or call cublasSetPointerMode with CUBLAS_POINTER_MODE_DEVICE."});
  return false;
}

void check_written(const char* call, const Operand& operand, const std::string& hint, const Trace& where) {
  const Region& region = *operand.region;
  const Element unit = element_of_type(operand.type);
  operand.for_each_stretch([&](size_t first, size_t bytes) {
    if (region.contents->surely_written(first, bytes)) return;
    for (size_t offset = first; offset < first + bytes; offset += unit.size) {
      if (!region.contents->is_unwritten(offset, unit.size)) continue;
      report(Severity::error, "unwritten", where,
             {text(call, " reads device memory that nothing has written"),
              text(operand.name, " takes in ", region.position(static_cast<ptrdiff_t>(offset), unit), " of ",
                   region.describe(unit)),
              hint.empty() ? why_unwritten(region, offset) : hint});
      return region.contents->excuse();
    }
  });
}

}  // namespace sim
