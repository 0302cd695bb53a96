// Engine Room's punch-card reader, for an Arduino Nano (ATmega328P). It needs no library.
//
//   A0-A7   one phototransistor a track, from 5 V to the pin, with a resistor to ground
//   D2      high switches the lamps on
//   D13     the board's own LED, lit from a good read until the card has gone
//
// The parts, the build and the protocol are in the project's docs/reader.md.

#include "card.h"
#include "frames.h"
#include "head.h"
#include "outbox.h"
#include "sensors.h"
#include "swipe.h"
#include "ticker.h"
#include "watchdog.h"

const uint8_t PROTOCOL = 1;

Head head;
Sensors sensors;
Swipe swipe;
Listener listener;
Ticker beat(2000);
Ticker repeat(Outbox::REPEAT_EVERY);
Outbox outbox __attribute__((section(".noinit")));
char token[9] = "0";
bool lookWanted = false;

void sendBeat() {
  Frame frame(F("BEAT"));
  frame.field().print(PROTOCOL);
  frame.field();
  for (uint8_t track = 0; track < TRACKS; track++) frame.print(sensors.health(track));
  frame.field().print(token);
  frame.end();
}

void sendLight() {
  Frame frame(F("LIGHT"));
  const int16_t *const rows[] = {sensors.level, sensors.clear, head.room};
  for (const int16_t *row : rows) {
    frame.field();
    for (uint8_t track = 0; track < TRACKS; track++) frame.hex(row[track] >> 2, 2);
  }
  frame.end();
}

void sendCard() {
  const Outbox::Card *card = outbox.first();
  if (!card) return;
  Frame frame(F("CARD"));
  frame.field().hex(card->sequence, 8);
  frame.field();
  for (uint8_t track : card->holes.track) frame.print(char('0' + track));
  frame.end();
}

void sendReject(const __FlashStringHelper *reason) {
  Frame frame(F("REJECT"));
  frame.field().print(reason);
  frame.end();
}

void readCard() {
  switch (swipe.see(sensors.see(head))) {
    case Swipe::NOTHING: break;
    case Swipe::BLANK: sendReject(F("blank")); break;
    case Swipe::SHORT: sendReject(F("short")); break;
    case Swipe::FAST: sendReject(F("fast")); break;
    case Swipe::MISREAD: sendReject(F("misread")); break;
    case Swipe::READ:
      outbox.add(swipe.card);
      sendCard();
      break;
  }
  digitalWrite(LED_BUILTIN, swipe.hasRead);
}

void obey() {
  if (const char *given = listener.after(PSTR("PING "))) {
    strlcpy(token, given, sizeof token);
    sendBeat();
    sendCard();
  } else if (const char *sequence = listener.after(PSTR("ACK "))) {
    if (outbox.remove(strtoul(sequence, nullptr, 16))) sendCard();
  } else if (listener.after(PSTR("LOOK"))) {
    lookWanted = true;
  }
}

void setup() {
  startWatchdog();
  pinMode(LED_BUILTIN, OUTPUT);
  Serial.begin(115200);
  head.begin();
  outbox.begin();
  while (!sensors.calibrated) {
    if (head.scan()) sensors.see(head);
  }
  sendBeat();
}

void loop() {
  wdt_reset();
  if (!head.scan()) return;
  // All else is done while the sensors settle after the lamps go out.
  readCard();
  if (listener.heard()) obey();
  if (beat.due()) sendBeat();
  if (repeat.due()) {
    outbox.age(1);
    sendCard();
  }
  // This frame fills the serial buffer, and waiting for room would stop the scan.
  if (lookWanted && Serial.availableForWrite() == SERIAL_TX_BUFFER_SIZE - 1) {
    lookWanted = false;
    sendLight();
  }
}
