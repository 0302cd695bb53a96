// Samples every sensor with the lamps off and then on, so that room light can be taken away.
#pragma once

#include "card.h"

class Head {
 public:
  int16_t room[TRACKS];    // lamps off
  int16_t bright[TRACKS];  // lamps on

  void begin() {
    pinMode(LAMPS, OUTPUT);
    // A 1 MHz ADC clock gives about eight good bits, at eight times the stock speed.
    ADCSRA = _BV(ADEN) | _BV(ADPS2);
  }

  // Never waits. True when both rows are fresh.
  bool scan() {
    if (micros() - switched < SETTLE_MICROSECONDS) return false;
    int16_t *row = lampsOn ? bright : room;
    for (uint8_t track = 0; track < TRACKS; track++) row[track] = analogRead(track);
    lampsOn = !lampsOn;
    digitalWrite(LAMPS, lampsOn);
    switched = micros();
    return !lampsOn;
  }

 private:
  static const uint8_t LAMPS = 2;
  // Raise this for slow sensors, or for load resistors over 10 kilohms.
  static const uint16_t SETTLE_MICROSECONDS = 150;

  bool lampsOn = false;
  uint32_t switched = 0;
};
