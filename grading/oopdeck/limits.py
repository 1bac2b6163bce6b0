"""What one check may use. Each limit is far above what an honest solution needs."""

CPU_SECONDS = 2.0
# A function that has once run away is given this long from then on, so that it costs one timeout.
REPEAT_CPU_SECONDS = 0.04
# Waiting uses no processor time. It is counted in the watchdog's own ticks, which a busy machine
# slows down just as it slows the code.
TICK_SECONDS = 0.01
WAITING_TICKS = 450
REPEAT_WAITING_TICKS = 8
# A loop inside C code keeps the watchdog out, so the operating system ends it.
FROZEN_CPU_SECONDS = 3.0
REPEAT_FROZEN_CPU_SECONDS = 0.25
BACKSTOP_SECONDS = 120.0  # by the wall clock, since the last check ended

MEMORY_BYTES = 256 * 2**20  # more than the check began with
HARD_MEMORY_BYTES = 512 * 2**20
FILE_BYTES = 10 * 2**20
FAILED_OUTPUT_CHARACTERS = 1_000
PASSED_OUTPUT_CHARACTERS = 200
