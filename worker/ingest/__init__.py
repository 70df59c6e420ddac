"""Gets records into the store: sources and rounds file items in the inbox, and each is fetched and validated."""
