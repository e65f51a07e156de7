#include <thrust/device_ptr.h>
#include <thrust/reduce.h>

#include "rainfall.hpp"

double total_rainfall(const float* millimetres, int n) {
  const thrust::device_ptr<const float> readings(millimetres);
  return thrust::reduce(readings, readings + n, 0.0);
}
