// Decides which sensors see a hole, each against its own level with the slot empty.
#pragma once

#include "head.h"
#include "ticker.h"

// No card shows this many holes at once, and two dead sensors still leave this many lit.
const uint8_t LIT_WHEN_EMPTY = TRACKS - 2;

inline uint8_t countLit(uint8_t lit) {
  uint8_t count = 0;
  for (; lit; lit &= lit - 1) count++;
  return count;
}

class Sensors {
 public:
  int16_t level[TRACKS];  // the lamps' share of the light
  int16_t clear[TRACKS];  // the same with the slot empty
  bool calibrated = false;

  // A bit a track, set where light comes through.
  uint8_t see(const Head &head) {
    for (uint8_t track = 0, bit = 1; track < TRACKS; track++, bit <<= 1) {
      const int16_t room = head.room[track], bright = head.bright[track];
      const int16_t now = level[track] = max(bright - room, 0);
      if (now < least[track]) least[track] = now;
      if (room >= DAZZLED) glare |= bit;
      // Printer paper lets 45% through. A hole starts above 75% and ends below 62%.
      const int16_t needed = clear[track] * (lit & bit ? 5 : 6) >> 3;
      const bool shines = now >= FAINTEST && (now > needed || bright >= SATURATED);
      lit = shines ? lit | bit : lit & ~bit;
    }
    if (window.due()) calibrate();
    return lit;
  }

  char health(uint8_t track) const {
    if (dazzledFor[track] >= SECOND) return '!';
    return clear[track] < FAINTEST || darkFor[track] >= 20 * SECOND ? 'x' : '.';
  }

 private:
  static const int16_t FAINTEST = 60, DAZZLED = 900, SATURATED = 1000;  // ADC counts
  static const uint16_t SECOND = 20;                                    // windows

  Ticker window{1000 / SECOND};
  bool started = false;
  uint8_t windows = 0;
  uint8_t lit = 0;
  uint8_t glare = 0;
  int16_t least[TRACKS];
  uint16_t darkFor[TRACKS];
  uint16_t dazzledFor[TRACKS];
  uint16_t oddFor[TRACKS];  // dark while the slot is empty

  // The least light in a window is what counts, so no flicker or passing edge can raise a level.
  // Levels fall only slowly, with dust and age, lest a card that creeps in should drag them down.
  void calibrate() {
    const bool empty = countLit(lit) >= LIT_WHEN_EMPTY;
    const bool fade = empty && ++windows % 16 == 0;
    for (uint8_t track = 0, bit = 1; track < TRACKS; track++, bit <<= 1) {
      tally(darkFor[track], !(lit & bit));
      tally(dazzledFor[track], glare & bit);
      tally(oddFor[track], empty && !(lit & bit));
      const bool knocked = oddFor[track] >= 5 * SECOND;
      if (least[track] > clear[track] || knocked) {
        clear[track] = least[track];
      } else if (fade && least[track] < clear[track]) {
        clear[track]--;
      }
      least[track] = INT16_MAX;
    }
    glare = 0;
    calibrated = started;  // the first window began with `least` at zero
    started = true;
  }

  static void tally(uint16_t &count, bool goesOn) {
    count = goesOn ? count + (count < UINT16_MAX) : 0;
  }
};
