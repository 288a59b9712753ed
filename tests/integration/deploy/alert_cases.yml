# For `promtool test rules`: every alert fires on its fault, and none on a healthy site.
rule_files: [../../../deploy/monitoring/alerts.yml]

tests:
  - name: healthy, with a backlog of imports
    interval: 1m
    input_series:
      - { series: 'up{service="gateway"}', values: 1x60 }
      - { series: 'up{service="game"}', values: 1x60 }
      - { series: 'up{service="archive"}', values: 1x60 }
      - { series: 'up{service="analysis"}', values: 1x60 }
      - { series: 'up{service="bots"}', values: 1x60 }
      - { series: 'up{service="tournament"}', values: 1x60 }
      - { series: halfboard_partitions, values: 64x60 }
      - { series: 'halfboard_database_up{service="archive"}', values: 1x60 }
      - { series: 'halfboard_database_up{service="game"}', values: 0x60 }
      - { series: halfboard_disk_free_bytes, values: 5000-1x60 }
      - { series: halfboard_disk_size_bytes, values: 10000x60 }
      - { series: halfboard_errors_total, values: 3x60 }
      - { series: 'halfboard_queue_lag{queue="analysis_imported"}', values: 5000x60 }
      - { series: 'halfboard_command_seconds_bucket{le="0.01"}', values: 0+100x60 }
      - { series: 'halfboard_command_seconds_bucket{le="+Inf"}', values: 0+100x60 }
    promql_expr_test:
      - { expr: ALERTS, eval_time: 50m, exp_samples: [] }

  - name: everything wrong
    interval: 1m
    input_series:
      - { series: halfboard_partitions, values: 32x60 }
      - { series: 'halfboard_database_up{service="archive"}', values: 0x60 }
      - { series: halfboard_disk_free_bytes, values: 900-10x60 }
      - { series: halfboard_disk_size_bytes, values: 10000x60 }
      - { series: halfboard_errors_total, values: 0+1x60 }
      - { series: halfboard_jobs_set_aside_total, values: 0+1x60 }
      - { series: 'halfboard_queue_lag{queue="results"}', values: 100x60 }
      - { series: 'halfboard_command_seconds_bucket{le="0.25"}', values: 0+90x60 }
      - { series: 'halfboard_command_seconds_bucket{le="1.0"}', values: 0+100x60 }
      - { series: 'halfboard_command_seconds_bucket{le="+Inf"}', values: 0+100x60 }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 50m
        exp_samples:
          - { labels: '{alertname="DatabaseDown"}', value: 1 }
          - { labels: '{alertname="DiskFilling"}', value: 1 }
          - { labels: '{alertname="DiskLow"}', value: 1 }
          - { labels: '{alertname="Errors"}', value: 1 }
          - { labels: '{alertname="GamesUnserved"}', value: 1 }
          - { labels: '{alertname="JobsSetAside"}', value: 1 }
          - { labels: '{alertname="QueueLagging"}', value: 1 }
          - { labels: '{alertname="ServiceDown"}', value: 6 }
          - { labels: '{alertname="SlowCommands"}', value: 1 }
