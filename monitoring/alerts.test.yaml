# promtool test rules alerts.test.yaml
rule_files: [alerts.yaml]

tests:
  - name: a node in trouble
    interval: 1m
    input_series:
      - series: http_server_requests_seconds_count{job="ptxport", instance="a", uri="/compile", status="200"}
        values: 0+90x30
      - series: http_server_requests_seconds_count{job="ptxport", instance="a", uri="/compile", status="503"}
        values: 0+10x30
      - series: ptxport_cache_failures_total{instance="a", tier="valkey"}
        values: 0+5x30
      - series: ptxport_cache_failures_total{instance="a", tier="disk"}
        values: 3x30
      - series: ptxport_pool_queued{instance="a"}
        values: 40x30
      - series: ptxport_pool_threads{instance="a"}
        values: 2x30
    alert_rule_test:
      - { eval_time: 5m, alertname: PtxportSheddingLoad }
      - { eval_time: 20m, alertname: PtxportInternalErrors }
      - eval_time: 20m
        alertname: PtxportSheddingLoad
        exp_alerts:
          - exp_labels: { severity: warning, job: ptxport }
            exp_annotations:
              summary: More than 5% of compiles are refused as overload. Add nodes, cores or heap.
      - eval_time: 20m
        alertname: PtxportCacheTierFailing
        exp_alerts:
          - exp_labels: { severity: warning, instance: a, tier: valkey }
            exp_annotations:
              summary: a cannot use its valkey cache, and translates more than it needs to.
      - eval_time: 20m
        alertname: PtxportPoolSaturated
        exp_alerts:
          - exp_labels: { severity: warning, instance: a }
            exp_annotations:
              summary: Translations queue up on a.
