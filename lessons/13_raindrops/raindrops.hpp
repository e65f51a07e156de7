#pragma once

#include <cstddef>

/// Each is a millisecond long.
constexpr int steps = 1000;

/// For each of `n` drops, sets `metres` to how far it falls from rest. In each step, its speed
/// first gains a millisecond of 9.81 - drag * speed * speed, and then it moves at that speed.
/// Both arrays are in device memory. `n` may be 0.
void fall(const float* drags, float* metres, std::size_t n);
