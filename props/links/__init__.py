"""What joins a prop to the rest of the room: MQTT, HTTP, OSC and stations."""
