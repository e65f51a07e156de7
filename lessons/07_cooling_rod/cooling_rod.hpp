#pragma once

#include <memory>

#include "clinic/portable.hpp"

constexpr int most_cells = 1024;

/// All three arrays are in device memory, and hold `cells` temperatures.
struct rod {
  const float* start;
  float* result;
  float* spare;  ///< yours to use
  int cells;     ///< from 1 to `most_cells`
  int steps;     ///< at least 1
};

/// One cell after one step. The ends of the rod are insulated.
CLINIC_HOST_DEVICE inline float next_temperature(const float* now, int i, int cells) {
  const float left = now[i > 0 ? i - 1 : i];
  const float right = now[i + 1 < cells ? i + 1 : i];
  return 0.25F * (left + right) + 0.5F * now[i];
}

class simulation {
 public:
  simulation() = default;
  simulation(const simulation&) = delete;
  simulation& operator=(const simulation&) = delete;
  virtual ~simulation() = default;

  /// Takes the rod from `start` through all steps into `result`. It need not wait for the GPU.
  virtual void run() = 0;
};

/// Not timed. The pointers stay the same from run to run; the temperatures at `start` do not.
std::unique_ptr<simulation> make_simulation(const rod& given);
