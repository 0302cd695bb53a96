"""The control loop, and the rig that turns devices into inputs and outputs."""
