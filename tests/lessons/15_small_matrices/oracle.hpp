#pragma once

#include "arrays/inputs.hpp"
#include "harness/workload.hpp"
#include "judge/task.hpp"

/// Element `i` of the products, given the elements of both operands.
template <class Operand>
double product_element(const Operand& operand, std::size_t i, std::size_t side = 32) {
  const std::size_t row_start = i - i % side;
  const std::size_t column_start = i - i % (side * side) + i % side;
  double sum = 0;
  for (std::size_t k = 0; k < side; ++k)
    sum += operand(0, row_start + k) * operand(1, column_start + k * side);
  return sum;
}

inline clinic::task products(const clinic::sizes& size) {
  return {.work = {"products", size},
          .outputs = size.at("count") * 32 * 32,
          .expected = clinic::one_by_one([](std::uint64_t seed, std::size_t i) {
            return product_element(
                [=](std::size_t input, std::size_t at) -> double {
                  return clinic::input_value(seed, at, input);
                },
                i);
          }),
          .tolerance = 4e-6};  // 32 products and sums of floats; too tight for TF32
}
