"""The one HTTP client, with its address guard and its rationing of requests."""
