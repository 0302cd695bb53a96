// Rebuilds a card from its holes as they pass, whichever way it is moving.
//
// No hole shares a track with the two before it. So a track that matches a neighbour of the last
// hole is that neighbour again, and any other is a hole not yet seen.
#pragma once

#include "card.h"

class Tape {
 public:
  uint8_t length = 0;

  void erase() { length = at = 0; }

  // False if the hole fits nowhere; the tape then starts again from it.
  bool see(uint8_t track) {
    if (length && track == holes[at]) return true;
    if (at + 1 < length && track == holes[at + 1]) return ++at, true;
    if (at > 0 && track == holes[at - 1]) return --at, true;
    if (at == 0) turnRound();
    const bool fits = at + 1 >= length && length < sizeof holes;
    if (!fits) erase();
    at = length++;
    holes[at] = track;
    return fits;
  }

  // The last twelve holes, if the card is at the last of them.
  const uint8_t *whole() const {
    return length >= COLUMNS && at + 1 == length ? holes + length - COLUMNS : nullptr;
  }

 private:
  // One more than a card has: the corner of a slanting edge can pass for a hole. The code is such
  // that this one and eleven true holes never add up.
  uint8_t holes[COLUMNS + 1];
  uint8_t at = 0;

  void turnRound() {
    for (uint8_t index = 0; index < length / 2; index++) {
      const uint8_t other = holes[length - 1 - index];
      holes[length - 1 - index] = holes[index];
      holes[index] = other;
    }
    at = length ? length - 1 : 0;
  }
};
