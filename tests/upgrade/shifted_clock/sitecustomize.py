"""Moves the wall clock of each Python process that has this folder on its PYTHONPATH by CLOCK_SHIFT seconds."""

import os
import time

import time_machine

time_machine.travel(time.time() + float(os.environ["CLOCK_SHIFT"])).start()
