"""The words on printed sheets, and for a card that the reader rejects."""

PRINT_WORDS: dict[str, str] = {
    "misread.blank": "No holes seen\nPush a punched card right into the slot.",
    "misread.short": "Not far enough\nPush the card right into the slot.",
    "misread.fast": "Too fast\nFeed the card again, more gently.",
    "misread.misread": "Card not read\nSmooth it flat and feed it again.",
    "print.number": "No. {number}",
    "print.placard": "Directions for Use",
    "print.time": "Time allowed: {time}",
    "print.how.next": "Shows the next choice on the screen.",
    "print.how.go": "Takes the choice that is shown.",
    "print.how.dice": "When the screen asks for a die, press its button.",
    "print.how.slot": "Push a card right into the slot, either way round.",
    "print.how.tag": "Show a card to the reader.",
    "print.how.key": "Turn it when the screen calls for it.",
    "print.label.next": "Next",
    "print.label.go": "Go",
    "print.label.dice": "Dice",
    "print.label.die": "d{sides}",
    "print.label.slot": "Cards",
    "print.label.key": "{name} key",
}
