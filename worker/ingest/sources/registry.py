"""The reader of each `source.kind`."""

from worker.ingest.sources.firehose import Firehose
from worker.ingest.sources.jetstream import Jetstream
from worker.ingest.sources.reader import Reader

READERS: dict[str, type[Reader]] = {"firehose": Firehose, "jetstream": Jetstream}
