#include "small_matrices.hpp"

void multiply_all(cublasHandle_t cublas, const float* a, const float* b, float* c,
                  std::size_t count) {
  if (count == 0) return;
  const float one = 1;
  const float zero = 0;
  // cuBLAS reads by columns, so it is given b first.
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t at = i * elements;
    CUBLAS_CHECK(cublasSgemm(cublas, CUBLAS_OP_N, CUBLAS_OP_N, side, side, side, &one, b + at, side,
                             a + at, side, &zero, c + at, side));
  }
}
