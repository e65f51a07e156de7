#pragma once

#include <array>

#include "arrays/inputs.hpp"
#include "capstone.hpp"
#include "harness/workload.hpp"
#include "judge/in_parallel.hpp"
#include "judge/task.hpp"

inline float median_of_three(float a, float b, float c) {
  return std::max(std::min(a, b), std::min(std::max(a, b), c));
}

inline std::vector<float> despeckled(const std::vector<float>& lit, int side) {
  std::vector<float> clean;
  for (int row = 0; row < side; ++row)
    for (int column = 0; column < side; ++column) {
      // With each row of three in order, the median is that of three particular values.
      std::array<float, 3> low{}, middle{}, high{};
      for (int i = 0; i < 3; ++i) {
        const auto at = [&](int across) {
          return lit[std::clamp(row + i - 1, 0, side - 1) * side +
                     std::clamp(column + across, 0, side - 1)];
        };
        low[i] = std::min({at(-1), at(0), at(1)});
        middle[i] = median_of_three(at(-1), at(0), at(1));
        high[i] = std::max({at(-1), at(0), at(1)});
      }
      clean.push_back(median_of_three(std::ranges::max(low),
                                      median_of_three(middle[0], middle[1], middle[2]),
                                      std::ranges::min(high)));
    }
  return clean;
}

inline std::vector<float> evened(std::vector<float> frame, int side) {
  std::array<unsigned, levels> no_brighter{};
  for (const float pixel : frame) ++no_brighter.at(level_of(pixel));
  for (std::size_t level = 1; level < levels; ++level) no_brighter[level] += no_brighter[level - 1];
  for (float& pixel : frame)
    pixel = toned(pixel, share_of_frame(no_brighter[level_of(pixel)], side));
  return frame;
}

inline std::vector<float> developed(std::uint64_t seed, std::size_t frame, int side) {
  std::vector<float> lit(static_cast<std::size_t>(side) * side);
  for (std::size_t i = 0; i < lit.size(); ++i)
    lit[i] = without_glow(clinic::input_value(seed, frame * lit.size() + i, 0),
                          clinic::input_value(seed, i, 1));
  return evened(despeckled(lit, side), side);
}

inline clinic::task pictures(const clinic::sizes& size) {
  const std::size_t side = size.at("side");
  return {.work = {"night", size},
          .outputs = pixels_of(size),
          .expected =
              [=](std::uint64_t seed, clinic::indices wanted) {
                std::vector<double> values(wanted.size());
                const std::size_t pixels = side * side;
                clinic::in_parallel(size.at("frames"), [&](std::size_t number) {
                  std::vector<float> frame;
                  for (std::size_t k = 0; k < wanted.size(); ++k) {
                    if (wanted[k] / pixels != number) continue;
                    if (frame.empty()) frame = developed(seed, number, static_cast<int>(side));
                    values[k] = frame[wanted[k] % pixels];
                  }
                });
                return values;
              },
          .tolerance = 3e-7,  // for a tone that is multiplied out instead of divided
          .sampled = 8};      // each costs the oracle a whole frame
}
