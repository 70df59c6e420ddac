"""The directions in which entries run."""

# Columns to the right and rows down.
Step = tuple[int, int]

STEPS: dict[str, Step] = {
    "across": (1, 0),
    "down": (0, 1),
    "diagonal": (1, 1),
    "diagonal down": (1, 1),
    "diagonal up": (1, -1),
    "diagonal up left": (-1, -1),
    "diagonal down left": (-1, 1),
}
ACROSS_AND_DOWN = ("across", "down")


def without_heading(name: str) -> str:
    """Returns the direction of a clue list whose name may be `Direction:Heading`."""
    return name.partition(":")[0].strip()


def direction_of(name: str) -> str:
    return without_heading(name).lower()
