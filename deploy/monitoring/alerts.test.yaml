# promtool test rules deploy/monitoring/alerts.test.yaml
rule_files: [alerts.yaml]
tests:
  - name: One server of two is enough, and none is an outage
    interval: 1m
    input_series:
      - { series: 'up{job="countersign",instance="a"}', values: 0x20 }
      - { series: 'up{job="countersign",instance="b"}', values: 1x9 0x10 }
    promql_expr_test:
      - { expr: ALERTS, eval_time: 9m, exp_samples: [] }
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 13m
        exp_samples: [{ labels: '{alertname="CountersignDown"}', value: 1 }]

  - name: Two servers that report the same trouble raise each alert once
    interval: 1m
    input_series:
      - { series: 'up{job="countersign",instance="a"}', values: 1x40 }
      - { series: 'countersign_calls_open{instance="a",status="outcome_unknown"}', values: 1x40 }
      - { series: 'countersign_calls_open{instance="b",status="outcome_unknown"}', values: 1x40 }
      - { series: 'countersign_calls_ended_total{instance="a",status="failed"}', values: 0+3x40 }
      - { series: 'countersign_calls_ended_total{instance="b",status="failed"}', values: 0+3x40 }
      - { series: 'countersign_calls_ended_total{instance="a",status="succeeded"}', values: 0+7x40 }
      - { series: 'countersign_calls_ended_total{instance="b",status="succeeded"}', values: 0+7x40 }
      - { series: 'countersign_events_total{instance="a"}', values: 0+600x40 }
      - { series: 'countersign_events_behind{instance="a",reader="seal"}', values: 900x40 }
      - { series: 'countersign_events_behind{instance="a",reader="list"}', values: 300x40 }
    promql_expr_test:
      - expr: count by (alertname, reader) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - { labels: '{alertname="CountersignOutcomeUnknown"}', value: 1 }
          - { labels: '{alertname="CountersignCallsFailing"}', value: 1 }
          - { labels: '{alertname="CountersignLogReaderBehind",reader="seal"}', value: 1 }
