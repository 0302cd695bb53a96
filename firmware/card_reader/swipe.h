// Follows one swipe, from the first shadow until the slot has stood empty for a moment.
// A card is reported at its twelfth hole, and once only, however it is waggled after that.
#pragma once

#include "sensors.h"
#include "tape.h"
#include "ticker.h"

class Swipe {
 public:
  enum Outcome { NOTHING, READ, BLANK, SHORT, FAST, MISREAD };

  Holes card;
  bool hasRead = false;

  Outcome see(uint8_t lit) {
    const uint8_t count = countLit(lit);
    if (count >= LIT_AT_EDGE) {
      inside = false;
      tape.erase();
    } else if (count == 0) {
      inside = begun = true;
    }
    if (count < LIT_WHEN_EMPTY) gone.restart();
    if (gone.due()) return finish();

    const bool changed = lit != last;
    if (changed && fresh) fleeting++;
    last = lit;
    // Where holes overlap, as on a slanting card, each still has a moment to itself.
    fresh = changed && inside && count == 1;
    return fresh ? seeHole(__builtin_ctz(lit)) : NOTHING;
  }

 private:
  static const uint8_t LIT_AT_EDGE = 4;

  Tape tape;
  Ticker gone{300};
  uint8_t last = 0;
  bool begun = false;    // the card has covered every sensor
  bool inside = false;   // and no edge has shown since
  bool fresh = false;    // the last scan was a hole's first
  bool muddled = false;  // a hole fitted nowhere, or twelve did not add up
  uint8_t most = 0;      // holes on the tape at once
  uint8_t fleeting = 0;  // holes seen in a single scan

  Outcome seeHole(uint8_t track) {
    if (!tape.see(track)) muddled = true;
    most = max(most, tape.length);
    const uint8_t *seen = tape.whole();
    if (!seen) return NOTHING;
    Holes holes;
    if (!holes.orient(seen) || !holes.addUp()) {
      muddled = true;
      return NOTHING;
    }
    if (hasRead && holes == card) return NOTHING;
    card = holes;
    hasRead = true;
    return READ;
  }

  Outcome finish() {
    const Outcome outcome = !begun || hasRead ? NOTHING
                            : fleeting >= 3   ? FAST
                            : muddled         ? MISREAD
                            : most > 1        ? SHORT
                                              : BLANK;
    begun = hasRead = muddled = false;
    most = fleeting = 0;
    return outcome;
  }
};
