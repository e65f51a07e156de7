#include <thrust/device_ptr.h>

#include "rainfall.hpp"

double total_rainfall(const float* millimetres, int n) {
  const thrust::device_ptr<const float> readings(millimetres);
  double total = 0;
  for (int i = 0; i < n; ++i) total += static_cast<float>(readings[i]);
  return total;
}
