from hypothesis import settings
from hypothesis import strategies as st

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)


@st.composite
def mutations(draw, original):
    """A few bytes changed, cut out or put in."""
    data = bytearray(original)
    for _ in range(draw(st.integers(1, 3))):
        # Drawn as a share, because the length of real data differs from run to run.
        start = len(data) * draw(st.integers(0, 9999)) // 10_000
        length = draw(st.sampled_from([0, 1, 1, 1, 2, 36, 10**6]))
        data[start : start + length] = draw(st.binary(min_size=1, max_size=1) | st.binary(max_size=4))
    return bytes(data)
