// Restarts a sketch that has not come round its loop for half a second.
//
// The old Nano bootloader, which most clones carry, never comes back from a watchdog reset. So the
// first bark is an interrupt that starts the sketch again without it, and only a second one resets.
#pragma once

#include <Arduino.h>
#include <avr/wdt.h>

inline void stopWatchdog() {
  MCUSR = 0;
  wdt_disable();
}

inline void startWatchdog() {
  stopWatchdog();
  wdt_enable(WDTO_500MS);
  WDTCSR |= _BV(WDIE);
}

ISR(WDT_vect) {
  stopWatchdog();
  UCSR0B = 0;  // or the serial interrupts would fire into a buffer that is being set up
  asm volatile("jmp 0");
}
