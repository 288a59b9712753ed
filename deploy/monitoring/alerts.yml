groups:
  - name: halfboard
    rules:
      - alert: DiskLow
        expr: min(halfboard_disk_free_bytes / halfboard_disk_size_bytes) < 0.1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value | humanizePercentage }} of the disk is free. Play stops when it is full."

      - alert: DiskFilling
        expr: min(predict_linear(halfboard_disk_free_bytes[1h], 6 * 3600)) < 0
        for: 30m
        labels: { severity: critical }
        annotations:
          summary: At this rate the disk is full within six hours.

      # Games that nobody has opened may wait for days, or for good.
      - alert: QueueLagging
        expr: max by (queue) (halfboard_queue_lag{queue!~"analysis_(played|imported)|analyse_.+"}) > 50
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value }} jobs are waiting in {{ $labels.queue }}."

      - alert: JobsSetAside
        expr: sum by (queue) (increase(halfboard_jobs_set_aside_total[2h])) > 0
        labels: { severity: warning }
        annotations:
          summary: "A job in {{ $labels.queue }} keeps failing. The log says why."

      - alert: Errors
        expr: sum by (service) (increase(halfboard_errors_total[10m])) > 0
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.service }} has logged an error."

      - alert: SlowCommands
        expr: histogram_quantile(0.99, sum by (le) (rate(halfboard_command_seconds_bucket[5m]))) > 0.25
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: More than one command in a hundred takes over 250 ms to store.

      - alert: GamesUnserved
        expr: (sum(halfboard_partitions) or vector(0)) < 64
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "Only {{ $value }} of 64 partitions have a game worker."

      - alert: DatabaseDown
        expr: max(halfboard_database_up{service="archive"}) == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: The archive cannot reach the database.

      # A stopped container leaves the DNS, so it is absent and not down.
      - alert: ServiceDown
        expr: >-
          up == 0
          or absent(up{service="gateway"}) or absent(up{service="game"})
          or absent(up{service="archive"}) or absent(up{service="analysis"})
          or absent(up{service="bots"})
          or absent(up{service="tournament"})
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.service }} does not answer."
