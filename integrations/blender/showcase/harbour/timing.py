"""The frames at which things happen. The designer's file follows those that `shots.py` marks."""

RATE = 24

PIER_SHOT = 120
WALK_START = 12
HAIL = 56
WALK_END = 180
BOAT_DOCKED = 232
TALK_SHOT = 240
# The designer's file repeats this stretch while the player chooses, so all that is in view has it as its period.
WAITING = 336
ANSWER = 384
PERIOD = ANSWER - WAITING
NIGHTFALL = 468
LAMP_LIT = 496
END = 600
