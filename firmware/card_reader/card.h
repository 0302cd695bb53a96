// What makes twelve holes a card. The Pi turns them into a number (hal/cardcode.py).
#pragma once

#include <Arduino.h>

const uint8_t TRACKS = 8;
const uint8_t COLUMNS = 12;

struct Holes {
  uint8_t track[COLUMNS];

  bool operator==(const Holes &other) const { return !memcmp(track, other.track, COLUMNS); }

  // Takes holes in the order seen, and turns them so that they run from track 0 to track 3.
  bool orient(const uint8_t *seen) {
    const bool backwards = seen[0] == 3 || seen[0] == 4;
    const bool upsideDown = seen[0] == 7 || seen[0] == 4;
    for (uint8_t column = 0; column < COLUMNS; column++) {
      const uint8_t hole = seen[backwards ? COLUMNS - 1 - column : column];
      track[column] = upsideDown ? TRACKS - 1 - hole : hole;
    }
    return track[0] == 0 && track[COLUMNS - 1] == 3;
  }

  bool addUp() const {
    uint16_t plain = 0, weighted = 0, squared = 0;
    for (uint8_t column = 1; column < COLUMNS - 1; column++) {
      plain += track[column];
      weighted += column * track[column];
      squared += column * column * track[column];
    }
    return plain % 11 == 0 && weighted % 11 == 1 && squared % 11 == 0;
  }
};
