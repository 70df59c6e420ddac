"""Gets records into the store: sources and rounds file hints in the inbox, and each is fetched and validated."""
