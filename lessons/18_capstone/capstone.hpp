#pragma once

#include <cstddef>
#include <memory>

#include "clinic/portable.hpp"

constexpr std::size_t levels = 64;

/// Square frames, stored by rows and one after another, in device memory.
struct night {
  const float* raw;
  const float* dark;  ///< one frame, for all of them
  float* out;
  std::size_t frames;  ///< from 0 to 1000
  int side;            ///< from 1 to 2048

  std::size_t pixels() const { return frames * side * side; }
};

CLINIC_HOST_DEVICE inline float without_glow(float raw, float dark) {
  const float lit = raw - 0.125F * dark;
  return lit > 0 ? lit : 0;
}

CLINIC_HOST_DEVICE inline unsigned level_of(float pixel) {
  return static_cast<unsigned>(pixel * levels);
}

CLINIC_HOST_DEVICE inline float share_of_frame(unsigned pixels, int side) {
  return static_cast<float>(pixels) / static_cast<float>(side * side);
}

CLINIC_HOST_DEVICE inline float toned(float pixel, float tone) { return 0.5F * (pixel + tone); }

class pipeline {
 public:
  pipeline() = default;
  pipeline(const pipeline&) = delete;
  pipeline& operator=(const pipeline&) = delete;
  virtual ~pipeline() = default;

  /// Each pixel is taken `without_glow`, and then becomes the median of the three by three around
  /// it, with the frame's edges repeated. `out` gets it `toned` with the `share_of_frame` whose
  /// `level_of` is no higher than its own. It need not wait for the GPU.
  virtual void run() = 0;
};

/// Not timed. The pointers stay the same from run to run; the frames behind them do not.
std::unique_ptr<pipeline> make_pipeline(const night& given);
