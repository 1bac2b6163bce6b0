"""What one check may use. Each limit is far above what an honest solution needs."""

CPU_SECONDS = 2.0
# Counting can make the barest loop twice as slow, and must cost a program none of its time.
COUNTING_ALLOWANCE = 2

# A step is one pass of one loop. Limits on steps hold for each run of a loop.
STEPS = 200_000_000  # more than the barest loop makes in CPU_SECONDS
STEPS_BETWEEN_LOOKS = 200
STEPS_AT_WHICH_TO_LOOK_FOR_A_REPEAT = (10_000, 100_000, 1_000_000)
EXPERIMENT_STEPS = 2_000  # on code that is not the student's as it stands
REPEAT_STEPS = 2_000  # in a function that has once run away
LAST_STEPS = 200  # in such a function, once many have run away

# Shares of a check's time, for one call or one loop.
REPEAT_SHARE = 0.01  # in a function that has once run away
EXPERIMENT_SHARE = 0.1
MANY_RUNAWAYS = 6  # from here on, a line that has hung beyond the counter's reach is not run again

TRIES = 3_000  # edits that the tutor may try on one stage
# Milliseconds that its experiments may lose to code that runs away. The search for a repair stops
# at the first figure, and all experiments at the second. Each loss counts as at least the third,
# so that the outcome is the same on every machine unless a single one is long.
LOST_IN_SEARCHING, LOST_IN_ALL, LEAST_LOST = 1_500, 3_000, 15

# Processor time for one stage. Past it, work that has failed a check is cut short and held for
# review. The tutor has as much again, but stops searching for a repair sooner.
STAGE_SECONDS, SEARCHING_SECONDS = 20.0, 8.0
LOST_PROCESS_SECONDS = 0.7  # counted for each that dies: as much as it costs on the slowest host

# Waiting uses no processor time. It is counted in the watchdog's own ticks, which a busy machine
# slows down just as it slows the code.
TICK_SECONDS = 0.01
WAITING_TICKS = 450
LEAST_WAITING_TICKS = 8
# A loop inside C code keeps the watchdog out, so the operating system ends it.
FROZEN_CPU_SECONDS = 4.0
REPEAT_FROZEN_CPU_SECONDS = 0.2
BACKSTOP_SECONDS = 120.0  # by the wall clock, since the last check ended

MEMORY_BYTES = 256 * 2**20  # more than the check began with
HARD_MEMORY_BYTES = 416 * 2**20
RESERVE_BYTES = 64 * 2**20  # of that, kept back for reporting that it ran out
OBJECTS_BETWEEN_COLLECTIONS = 50_000  # syntax trees make many, and next to no garbage in circles
THREAD_STACK_BYTES = 512 * 2**10
FILE_BYTES = 10 * 2**20
COPIED_FILES, COPIED_BYTES = 2_000, 20 * 2**20  # of the submission, into the folder where it runs
FAILED_OUTPUT_CHARACTERS = 1_000
PASSED_OUTPUT_CHARACTERS = 200
