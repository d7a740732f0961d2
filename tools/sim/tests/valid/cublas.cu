// cuBLAS's routines against plain loops. The numbers are small integers, so every result is exact.
#include <cublas_v2.h>

#include "expect.h"

#define OK(call) EXPECT((call) == CUBLAS_STATUS_SUCCESS)

cublasHandle_t handle;

template <class T>
struct Array {
  Array(int count, int seed) : device(zeros<T>(count)) {
    for (int i = 0; i < count; ++i) host.push_back(T(float((i * 7 + i / 5 + seed) % 5 - 2)));
    OK(cublasSetVector(count, sizeof(T), host.data(), 1, device, 1));
  }
  float operator[](int i) const { return float(host[i]); }
  bool agrees() const {
    std::vector<T> got(host.size());
    OK(cublasGetVector(int(got.size()), sizeof(T), device, 1, got.data(), 1));
    for (size_t i = 0; i < got.size(); ++i) {
      if (float(got[i]) != float(host[i])) return false;
    }
    return true;
  }
  std::vector<T> host;
  T* device;
};

// Each matrix has a gap between its columns, which must stay as it is.
template <class In, class Out, class Gemm>
void products(Gemm gemm) {
  const int m = 70, n = 3, k = 9, ld = 72;
  for (const cublasOperation_t op_a : {CUBLAS_OP_N, CUBLAS_OP_T}) {
    for (const cublasOperation_t op_b : {CUBLAS_OP_N, CUBLAS_OP_T}) {
      const Array<In> a(ld * m, 1), b(ld * k, 2);
      Array<Out> c(ld * n, 3);
      for (int row = 0; row < m; ++row) {
        for (int column = 0; column < n; ++column) {
          float sum = 0;
          for (int i = 0; i < k; ++i)
            sum += a[op_a == CUBLAS_OP_N ? i * ld + row : row * ld + i] * b[op_b == CUBLAS_OP_N ? column * ld + i : i * ld + column];
          c.host[column * ld + row] = Out(2 * sum - c[column * ld + row]);
        }
      }
      const Out alpha(2.0f), beta(-1.0f);
      OK(gemm(handle, op_a, op_b, m, n, k, &alpha, a.device, ld, b.device, ld, &beta, c.device, ld));
      EXPECT(c.agrees());
    }
  }
}

template <cudaDataType in, class Compute>
auto mixed(Compute compute) {
  return [=](auto h, auto op_a, auto op_b, int m, int n, int k, auto alpha, auto a, int lda, auto b, int ldb, auto beta, auto c, int ldc) {
    return cublasGemmEx(h, op_a, op_b, m, n, k, alpha, a, in, lda, b, in, ldb, beta, c, CUDA_R_32F, ldc, compute, CUBLAS_GEMM_DEFAULT);
  };
}

template <class T, class Axpy, class Dot, class Scal, class Gemv>
void vectors(Axpy axpy, Dot dot, Scal scal, Gemv gemv) {
  const int n = 100, m = 7;
  const T three = 3, zero = 0;
  Array<T> x(2 * n, 1), y(n, 2), a(m * n, 3), z(m, 4);
  for (int i = 0; i < n; ++i) y.host[i] += 3 * x[2 * (n - 1 - i)];
  OK(axpy(handle, n, &three, x.device, -2, y.device, 1));
  EXPECT(y.agrees());

  for (int i = 0; i < n; ++i) x.host[2 * i] *= 3;
  OK(scal(handle, n, &three, x.device, 2));
  OK(scal(handle, n, &three, x.device, -1));
  EXPECT(x.agrees());

  T sum = 0, result = 1;
  for (int i = 0; i < n; ++i) sum += x[2 * i] * y[i];
  OK(dot(handle, 0, x.device, 2, y.device, 1, &result));
  EXPECT(result == 0);
  OK(dot(handle, n, x.device, 2, y.device, 1, &result));
  EXPECT(result == sum);

  for (int row = 0; row < m; ++row) {
    z.host[row] = 0;
    for (int i = 0; i < n; ++i) z.host[row] += 3 * a[i * m + row] * y[i];
  }
  cudaMalloc(&z.device, m * sizeof(T));  // With a beta of 0 it need hold nothing.
  OK(gemv(handle, CUBLAS_OP_N, m, n, &three, a.device, m, y.device, 1, &zero, z.device, 1));
  EXPECT(z.agrees());
  for (int i = 0; i < n; ++i) {
    y.host[i] *= 3;
    for (int row = 0; row < m; ++row) y.host[i] += 3 * a[i * m + row] * z[row];
  }
  OK(gemv(handle, CUBLAS_OP_T, m, n, &three, a.device, m, z.device, 1, &three, y.device, 1));
  EXPECT(y.agrees());
}

void scalars_on_the_device_in_a_stream() {
  cudaStream_t stream, told;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  const float host[4] = {1, 2, 3, 4};
  float *x, *squares, back[2][3] = {};
  cudaMalloc(&x, sizeof host);
  cudaMalloc(&squares, sizeof(float));
  OK(cublasSetStream(handle, stream));
  OK(cublasGetStream(handle, &told));
  OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
  cublasPointerMode_t mode = CUBLAS_POINTER_MODE_HOST;
  OK(cublasGetPointerMode(handle, &mode));
  EXPECT(mode == CUBLAS_POINTER_MODE_DEVICE);
  OK(cublasSetVectorAsync(4, sizeof(float), host, 1, x, 1, stream));
  OK(cublasSdot(handle, 4, x, 1, x, 1, squares));
  OK(cublasSscal(handle, 4, squares, x, 1));
  cudaStreamSynchronize(stream);
  OK(cublasGetMatrix(2, 2, sizeof(float), x, 2, back, 3));
  EXPECT(told == stream && back[0][1] == 60 && back[0][2] == 0 && back[1][0] == 90);
}

int main() {
  OK(cublasCreate(&handle));
  products<float, float>(cublasSgemm);
  products<double, double>(cublasDgemm);
  products<half, half>(cublasHgemm);
  products<half, float>(mixed<CUDA_R_16F>(CUBLAS_COMPUTE_32F));
  products<nv_bfloat16, float>(mixed<CUDA_R_16BF>(CUDA_R_32F));
  vectors<float>(cublasSaxpy, cublasSdot, cublasSscal, cublasSgemv);
  vectors<double>(cublasDaxpy, cublasDdot, cublasDscal, cublasDgemv);
  scalars_on_the_device_in_a_stream();
  OK(cublasDestroy(handle));
  std::puts("result ok");
}
