"""Gets puzzles out on time: each is confirmed, released and delivered, and the outputs are audited."""
