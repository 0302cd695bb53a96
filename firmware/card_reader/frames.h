// Frames to and from the Pi: `$KIND field field*CRC`, one to a line.
#pragma once

#include <Arduino.h>
#include <util/crc16.h>

const uint16_t CRC_START = 0xFFFF;

class Frame : public Print {
 public:
  explicit Frame(const __FlashStringHelper *kind) {
    Serial.write('$');
    print(kind);
  }

  size_t write(uint8_t letter) override {
    crc = _crc_xmodem_update(crc, letter);
    return Serial.write(letter);
  }

  Frame &field() {
    write(' ');
    return *this;
  }

  void hex(uint32_t value, uint8_t digits) {
    if (digits > 1) hex(value >> 4, digits - 1);
    write("0123456789ABCDEF"[value & 15]);
  }

  void end() {
    const uint16_t sum = crc;
    write('*');
    hex(sum, 4);
    write('\n');
  }

 private:
  uint16_t crc = CRC_START;
};

class Listener {
 public:
  // Takes what has come in. True when a sound frame is complete; `after` then reads it.
  bool heard() {
    while (Serial.available()) {
      const char letter = Serial.read();
      if (letter == '$') {
        length = 0;
      } else if (letter == '\n' || letter == '\r') {
        if (sound()) return true;
      } else if (length < LONGEST) {
        body[length++] = letter;
      }
    }
    return false;
  }

  // What follows these opening words, or null if the frame opens otherwise.
  const char *after(PGM_P opening) const {
    const size_t size = strlen_P(opening);
    return strncmp_P(body, opening, size) ? nullptr : body + size;
  }

 private:
  static const uint8_t LONGEST = 24;

  char body[LONGEST + 1];
  uint8_t length = 0;

  bool sound() {
    body[length] = '\0';
    length = 0;
    char *star = strchr(body, '*');
    if (!star) return false;
    *star = '\0';
    uint16_t crc = CRC_START;
    for (const char *letter = body; *letter; letter++) crc = _crc_xmodem_update(crc, *letter);
    return crc == strtoul(star + 1, nullptr, 16);
  }
};
