"""Converting and resolving files in batches: on several cores or on Ray, into one file or into shards."""
