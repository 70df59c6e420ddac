"""Gets records into the store: the source and the rounds fill the inbox, and each record is fetched and validated."""
