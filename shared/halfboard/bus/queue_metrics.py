"""What every queue of jobs reports, whether NATS or the database holds it."""

import prometheus_client

set_aside = prometheus_client.Counter(
    "halfboard_jobs_set_aside", "Jobs put off for an hour because they kept failing", ["queue"]
)
lag = prometheus_client.Gauge("halfboard_queue_lag", "Jobs that no worker has taken", ["queue"])
