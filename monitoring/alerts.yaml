# Prometheus alert rules. They expect the nodes to be scraped under a job whose name has "ptxport".
groups:
  - name: ptxport
    rules:
      - alert: PtxportNodeDown
        expr: up{job=~".*ptxport.*"} == 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped."

      - alert: PtxportInternalErrors
        expr: sum by (instance) (rate(http_server_requests_seconds_count{job=~".*ptxport.*", status="500"}[5m])) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} answers 500. Its log has the stack traces."

      - alert: PtxportSheddingLoad
        expr: |
          sum by (job) (rate(http_server_requests_seconds_count{job=~".*ptxport.*", uri="/compile", status="503"}[5m]))
            / sum by (job) (rate(http_server_requests_seconds_count{uri="/compile"}[5m])) > 0.05
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: More than 5% of compiles are refused as overload. Add nodes, cores or heap.

      - alert: PtxportPoolSaturated
        expr: avg_over_time(ptxport_pool_queued[5m]) > 4 * ptxport_pool_threads
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Translations queue up on {{ $labels.instance }}."

      - alert: PtxportDeadlinesMissed
        expr: increase(ptxport_pool_dropped_total{reason="deadline"}[15m]) > 0
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} stopped a translation at its deadline."

      - alert: PtxportHitsSlow
        expr: |
          histogram_quantile(0.99, sum by (instance, le) (
            rate(http_server_requests_seconds_bucket{uri="/artifacts/{key}", status="200"}[5m]))) > 0.25
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "One hit in a hundred on {{ $labels.instance }} takes over 250 ms."

      - alert: PtxportCacheTierFailing
        expr: rate(ptxport_cache_failures_total[5m]) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} cannot use its {{ $labels.tier }} cache, and translates more than it needs to."

      - alert: PtxportCacheDamage
        expr: increase(ptxport_cache_lookups_total{result="damaged"}[1h]) > 5
        labels: { severity: warning }
        annotations:
          summary: "Entries in {{ $labels.instance }}'s {{ $labels.tier }} cache keep failing their checksum."

      - alert: PtxportNoWorkers
        expr: max by (job) (ptxport_executions_workers) == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: No execution worker is connected.

      - alert: PtxportExecutionsFailing
        expr: sum by (instance) (increase(ptxport_executions_seconds_count{status="failed"}[15m])) > 5
        labels: { severity: warning }
        annotations:
          summary: "Executions fail on {{ $labels.instance }}. Check its driver and sandbox."
