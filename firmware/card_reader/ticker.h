// A steady beat that survives the wrap of millis().
#pragma once

#include <Arduino.h>

class Ticker {
 public:
  explicit Ticker(uint16_t milliseconds) : period(milliseconds) {}

  void restart() { last = millis(); }

  bool due() {
    if (uint16_t(uint16_t(millis()) - last) < period) return false;
    restart();
    return true;
  }

 private:
  const uint16_t period;
  uint16_t last = 0;
};
