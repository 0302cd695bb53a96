// Cards that the Pi has not yet acknowledged.
//
// It lives in memory that a reset leaves alone, since the Pi resets the board whenever it opens
// the port. So it has no constructor, and a checksum tells it from what power-on leaves there.
#pragma once

#include <util/crc16.h>

#include "card.h"

class Outbox {
 public:
  static const uint16_t REPEAT_EVERY = 250;  // milliseconds

  struct Card {
    uint32_t sequence;
    Holes holes;
    int8_t life;  // repeats left
  };

  void begin() {
    if (seal != checksum() || count > CAPACITY) sequence = count = 0;
    age(BOOTLOADER / REPEAT_EVERY);
  }

  const Card *first() const { return count ? cards : nullptr; }

  void add(const Holes &holes) {
    if (count == CAPACITY) dropFirst();
    // The microsecond of the first swipe is a start that the Pi will not have seen before.
    sequence = sequence ? sequence + 1 : micros();
    cards[count++] = {sequence, holes, STALE_AFTER / REPEAT_EVERY};
    seal = checksum();
  }

  bool remove(uint32_t acknowledged) {
    if (!count || cards[0].sequence != acknowledged) return false;
    dropFirst();
    seal = checksum();
    return true;
  }

  // A card that nobody took is forgotten, lest it surprise a later game.
  void age(int8_t repeats) {
    if (!count) return;
    for (uint8_t index = 0; index < count; index++) cards[index].life -= repeats;
    while (count && cards[0].life <= 0) dropFirst();
    seal = checksum();
  }

 private:
  static const uint8_t CAPACITY = 4;
  static const uint16_t STALE_AFTER = 5000, BOOTLOADER = 2000;  // milliseconds

  uint32_t sequence;
  uint8_t count;
  Card cards[CAPACITY];
  uint16_t seal;

  void dropFirst() { memmove(cards, cards + 1, --count * sizeof(Card)); }

  uint16_t checksum() const {
    const uint8_t *bytes = reinterpret_cast<const uint8_t *>(this);
    uint16_t crc = 0xFFFF;
    for (uint8_t index = 0; index < offsetof(Outbox, seal); index++) {
      crc = _crc_xmodem_update(crc, bytes[index]);
    }
    return crc;
  }
};
