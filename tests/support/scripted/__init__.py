"""A PDS, a PLC directory and a firehose that run in the test's own event loop and follow the test's clock."""
