#pragma once

#include "arrays/inputs.hpp"
#include "harness/workload.hpp"
#include "judge/task.hpp"

inline double metres_fallen(double drag) {
  double speed = 0;
  double distance = 0;
  for (int step = 0; step < steps; ++step) {
    speed += 0.001 * (9.81 - drag * speed * speed);
    distance += 0.001 * speed;
  }
  return distance;
}

inline clinic::task drops(const clinic::sizes& size) {
  return {.work = {"drops", size},
          .outputs = size.at("n"),
          .expected = clinic::one_by_one([](std::uint64_t seed, std::size_t i) {
            return metres_fallen(clinic::input_value(seed, i));
          }),
          .tolerance = 1e-4};  // a thousand roundings of a float
}
