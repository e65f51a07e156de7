#pragma once

#include "clinic/portable.hpp"

constexpr unsigned hours = 87'600;  ///< ten years
constexpr int opening_stock = 200;

/// Each hour, by luck, a crate arrives or leaves. Gives the hour in which the last one leaves,
/// counted from 1, or 0 if that never happens.
CLINIC_HOST_DEVICE inline unsigned hour_when_empty(float luck) {
  auto dice = static_cast<unsigned>(luck * 0x1p32F);
  int stock = opening_stock;
  for (unsigned hour = 1; hour <= hours; ++hour) {
    dice = dice * 1664525U + 1013904223U;
    stock += dice >> 31 == 0 ? 1 : -1;
    if (stock == 0) return hour;
  }
  return 0;
}
